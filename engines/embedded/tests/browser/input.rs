//! A user's keys and clicks in forms.

use loopcheck_core::{Input, Program};

use crate::{logs, refusals::assert_refused, script};

/// A step that starts with `#` is a click, and any other is a key. `hear` logs types of events.
fn used(html: &str, source: &str, steps: &[&str]) -> Program {
    let hear =
        "const hear = (...types) => types.forEach((type) => document.addEventListener(type, (event) => {
        log(type, event.target.id); if (type === 'submit') event.preventDefault(); }));";
    let input = |step: &&str| if step.starts_with('#') { Input::Click } else { Input::Key }(step.to_string());
    Program { input: steps.iter().map(input).collect(), ..script(html, &format!("{hear} {source}")) }
}

const FIELD: &str = "<input id=a><button id=b>Go</button>";

#[test]
fn keys_have_their_codes() {
    let source =
        "onkeydown = onkeypress = (event) => log(event.code, event.keyCode, event.which, event.charCode)";
    let expected = "KeyA 65 65 0,KeyA 97 97 97,Enter 13 13 0,Enter 13 13 13,ArrowUp 38 38 0";
    assert_eq!(logs(&used("", source, &["a", "Enter", "ArrowUp"])), [expected]);
    assert_refused(&used("", source, &[";"]), "`code`");
}

#[test]
fn typing_that_leaves_the_value_as_it_was_is_no_change() {
    let steps = ["#a", "x", "Backspace", "#b"];
    assert_eq!(logs(&used(FIELD, "hear('input', 'change')", &steps)), ["input a,input a"]);
    assert_eq!(
        logs(&used(FIELD, "hear('change'); a.onkeyup = () => a.value = ''", &["#a", "x", "#b"])),
        [""]
    );
}

#[test]
fn typing_goes_on_after_a_script_rewrites_it() {
    let source = "a.oninput = () => log(a.value = a.value.toUpperCase());";
    let steps = ["#a", "x", "y", "#b"];
    assert_eq!(logs(&used(FIELD, source, &steps)), ["X,XY"]);
    assert_refused(&used(FIELD, &format!("{source} hear('change')"), &steps), "overwritten");
}

#[test]
fn a_second_click_loses_the_caret() {
    assert_refused(&used(FIELD, "", &["#a", "x", "#a", "y"]), "caret");
}

#[test]
fn a_timer_from_keydown_may_come_before_the_character() {
    let source = "onkeydown = () => setTimeout(() => log(a.value.length))";
    assert_eq!(logs(&used(FIELD, source, &["#a", "x"])), ["0", "1"]);
}

#[test]
fn enter_submits_by_the_default_button_or_a_lone_field() {
    for (others, expected) in [
        ("<button id=b></button>", "click a,click b,submit f"),
        ("<button disabled></button>", "click a"),
        ("", "click a,submit f"),
        ("<input>", "click a"),
    ] {
        let html = format!("<form id=f><input id=a>{others}</form>");
        assert_eq!(logs(&used(&html, "hear('click', 'submit')", &["#a", "Enter"])), [expected], "{others}");
    }
    assert_refused(&used(FIELD, "hear('beforeinput')", &["#a", "Enter"]), "Enter in a field");
}

#[test]
fn a_required_field_that_is_filled_lets_a_form_be_submitted() {
    let source =
        "hear('submit'); document.forms[0].elements.user.value = 'ada'; f.requestSubmit(); log('after')";
    assert_eq!(logs(&used("<form id=f><input name=user required></form>", source, &[])), ["submit f,after"]);
}

#[test]
fn a_space_clicks_on_its_release() {
    let steps = [" "];
    let check_box = used("<input id=c type=checkbox>", "c.focus(); hear('keyup', 'change')", &steps);
    assert_eq!(logs(&check_box), ["keyup c,change c"]);
    assert_eq!(logs(&used(FIELD, "b.focus(); hear('keyup', 'click')", &steps)), ["keyup b,click b"]);
    assert_eq!(logs(&used(FIELD, "b.focus(); hear('click'); onkeyup = () => false", &steps)), [""]);
}

#[test]
fn a_disabled_button_gets_no_click() {
    let source = "b.onclick = () => { b.disabled = true; log('once'); };";
    assert_eq!(logs(&used(FIELD, source, &["#b", "#b"])), ["once"]);
    assert_refused(&used(FIELD, &format!("{source} hear('pointerup')"), &["#b", "#b"]), "disabled");
}

#[test]
fn a_label_passes_its_click_on() {
    let html = "<label id=l for=c>Agree</label><input id=c type=checkbox>";
    assert_eq!(logs(&used(html, "hear('click', 'change')", &["#l"])), ["click l,click c,change c"]);
    assert_refused(&used(html, "hear('focusin')", &["#l"]), "<label>");
}

#[test]
fn one_radio_button_of_a_group_is_checked() {
    let html = "<input id=a type=radio name=r checked><input id=b type=radio name=r>
        <form><input id=c type=radio name=r checked></form>";
    let source = "const show = () => log([a, b, c].map((radio) => +radio.checked).join(''));
        hear('change'); b.onclick = () => { show(); return false; }; b.click(); show();
        b.onclick = null; b.click(); b.click(); a.checked = true; show();";
    assert_eq!(logs(&used(html, source, &[])), ["011,101,change b,101"]);
}

#[test]
fn a_button_that_may_move_from_under_the_mouse_is_refused() {
    let after_blur =
        |change: &str| used(FIELD, &format!("a.onblur = () => {change}; hear('click')"), &["#a", "#b"]);
    assert_refused(&after_blur("a.after('This is required')"), "may move");
    assert_refused(&after_blur("b.textContent = ''"), "may move");
    assert_eq!(logs(&after_blur("b.after('This is required')")), ["click a,click b"]);
    assert_eq!(logs(&after_blur("a.style.color = 'red'")), ["click a,click b"]);
}
