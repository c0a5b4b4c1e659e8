//! What a user does and sees: clicks, keys, hidden pages, paints and layouts.

use loopcheck_core::{Engine, Input, Outcome, Program, Watch};

use crate::{
    ATTEMPTS, assert_log, assert_refused, attempt,
    common::{Check, checks},
    with_html,
};

pub const CHECKS: &[Check] = checks![
    clicks_and_keys_are_real,
    a_click_waits_for_its_element,
    a_click_that_cannot_hit_is_refused,
    a_dialog_may_open_while_a_key_or_the_button_is_down,
    a_dialog_that_cannot_be_answered_is_refused,
    a_hidden_page_is_throttled,
    a_paint_comes_at_the_end_of_its_frame,
];
pub const ON_CHROMIUM: &[Check] = checks![each_forced_layout_is_logged];
pub const ON_OTHERS: &[Check] = checks![layouts_are_not_counted];

fn click(selector: &str) -> Input {
    Input::Click(selector.to_owned())
}

fn a_dialog_may_open_while_a_key_or_the_button_is_down(engine: &dyn Engine) {
    let source = "onmousedown = () => alert('down'); onkeydown = ({ key }) => console.log(prompt(key))";
    let input = vec![click("button"), Input::Key("a".to_owned()), Input::Key("b".to_owned())];
    let program =
        Program { input, answers: vec!["typed".to_owned()], ..with_html("<button>Go</button>", source) };
    if engine.info().id == "webkit" {
        assert_refused(engine, &program, "is down");
    } else {
        assert_log(engine, &program, &["[alert] down", "[prompt] a", "typed", "[prompt] b", ""]);
    }
}

fn a_dialog_that_cannot_be_answered_is_refused(engine: &dyn Engine) {
    assert_refused(
        engine,
        &Program { answers: vec!["no".to_owned()], ..Program::script("confirm()") },
        "`no`",
    );
    assert_refused(engine, &Program::script("window['al' + 'ert']()"), "`alert`");
}

pub fn clicks_and_keys_are_real(engine: &dyn Engine) {
    let html = "<div style='padding: 3px'><button style='width: 100%'>inner</button></div><input style='margin-top: 2000px'>";
    let source = "const log = (event) => {
          console.log(event.type, event.target.localName, event.key ?? event.isTrusted);
          queueMicrotask(() => console.log('microtask'));
        };
        document.querySelector('div').onclick = document.onclick = onkeydown = log;
        oninput = ({ target }) => console.log('typed', target.value);";
    let keys = ["a", "Enter"].map(|key| Input::Key(key.to_owned()));
    let input = [click("button"), click("div"), click("input")].into_iter().chain(keys).collect();
    let log = [
        ["click button true", "microtask", "click button true", "microtask"].as_slice(),
        &["click div true", "microtask", "click div true", "microtask"],
        &[
            "click input true",
            "microtask",
            "keydown input a",
            "microtask",
            "typed a",
            "keydown input Enter",
            "microtask",
        ],
    ];
    assert_log(engine, &Program { input, ..with_html(html, source) }, &log.concat());

    let hovering = "onmouseover = () => console.log('hover'); setTimeout(() => {}, 150)";
    assert_log(engine, &with_html("<p style='height: 2000px'>", hovering), &[]);
}

fn a_click_waits_for_its_element(engine: &dyn Engine) {
    let source = "onclick = ({ target }) => console.log(target.id);
        setTimeout(() => document.body.insertAdjacentHTML('beforeend', '<button id=late hidden>Go</button>'), 30);
        setTimeout(() => (late.hidden = false), 60);";
    assert_log(engine, &Program { input: vec![click("#late")], ..Program::script(source) }, &["late"]);
}

fn a_click_that_cannot_hit_is_refused(engine: &dyn Engine) {
    for (input, name) in [
        (click("button"), "matches no element"),
        (click("span"), "empty"),
        (click("div"), "covered"),
        (click("::::"), "::::"),
    ] {
        let program = with_html("<span></span><div><p style='margin: 0'>child</p></div>", "");
        assert_refused(engine, &Program { input: vec![input], ..program }, name);
    }
}

pub fn a_hidden_page_is_throttled(engine: &dyn Engine) {
    // WebKit throttles only from the eleventh timer of a chain, and the others from the start.
    let source = "console.log(document.visibilityState);
        const start = performance.now();
        (function chain(links) {
          const isThrottled = performance.now() - start > 600;
          if (isThrottled || links === 20) console.log('throttled', isThrottled);
          else setTimeout(chain, 5, links + 1);
        })(0)";
    assert_log(engine, &Program { hidden: true, ..Program::script(source) }, &["hidden", "throttled true"]);
    let source = "requestAnimationFrame(() => console.log(document.visibilityState))";
    assert_log(engine, &Program::script(source), &["visible"]);
}

fn a_paint_comes_at_the_end_of_its_frame(engine: &dyn Engine) {
    let source = "const [outer, label] = document.querySelectorAll('div');
        const show = (text) => console.log(label.textContent = text);
        show('script');
        requestAnimationFrame(() => {
          show('frame');
          onmessage = () => show('task');
          postMessage('');
        });
        new ResizeObserver(() => {
          show('outer');
          new ResizeObserver(() => queueMicrotask(() => show('inner'))).observe(label);
        }).observe(outer);";
    let html = "<div><div style='height: 20px'>start</div></div>";
    let watch = Watch { paint: Some("div div".to_owned()), layout: false };
    let log = ["script", "frame", "outer", "inner", "[paint] inner", "task", "[paint] task"];
    let program = Program { watch, ..with_html(html, source) };
    for number in ATTEMPTS {
        assert_eq!(attempt(engine, &program, number), Ok(Outcome::idle(log)), "attempt {number}");
    }
    assert_log(engine, &Program { source: String::new(), ..program }, &[]);
}

fn watching_layouts(source: &str) -> Program {
    Program { watch: Watch { paint: None, layout: true }, ..with_html("<p>text</p>", source) }
}

fn each_forced_layout_is_logged(engine: &dyn Engine) {
    let source = "const box = document.querySelector('p');
        const reads = [() => box.offsetWidth, () => box.getBoundingClientRect().width, () => getComputedStyle(box).width];
        reads.forEach((read, index) => {
          box.style.width = `${index + 1}0px`;
          console.log(read(), read());
        });
        box.title = 'no geometry';
        console.log(box.offsetWidth);
        box.style.width = '40px';
        box.clientWidth;";
    let log = ["[layout]", "10 10", "[layout]", "20 20", "[layout]", "30px 30px", "30", "[layout]"];
    for number in ATTEMPTS {
        assert_eq!(attempt(engine, &watching_layouts(source), number), Ok(Outcome::idle(log)));
    }
}

fn layouts_are_not_counted(engine: &dyn Engine) {
    assert_refused(engine, &watching_layouts(""), "layouts");
}
