//! Where the embedded executor differs from a browser, a program that could tell is refused.

use loopcheck_core::{Input, Program};

use crate::{logs, page, refusals::assert_refused, script};

fn clicked(html: &str, source: &str) -> Program {
    Program { input: vec![Input::Click("#b".to_owned())], ..script(html, source) }
}

#[test]
fn reflection_on_host_objects_is_refused() {
    for (source, name) in [
        ("log(document.querySelector.length)", "`length`"),
        ("log(MutationObserver.length)", "`length`"),
        ("log(document.querySelector.bind(document).length)", "`length`"),
        ("const view = self; log(Object.keys(view))", "listing"),
        ("Reflect.ownKeys(Node.prototype)", "listing"),
        ("Object.getOwnPropertyNames(console)", "listing"),
        ("({ ...globalThis })", "listing"),
        ("Object.assign({}, console)", "listing"),
        ("Object.getPrototypeOf(EventTarget.prototype)", "prototype chain"),
        ("for (let link = document; link; link = link.__proto__);", "prototype chain"),
        ("Reflect.getPrototypeOf(window)", "prototype chain"),
    ] {
        assert_refused(&script("", source), name);
    }
}

#[test]
fn reflection_that_is_exact_goes_on_working() {
    let source =
        "const find = document.querySelector.bind(document), say = console.log.bind(console, 'said');
        say(find('p').id, Object.keys(find('p')).length, ((a, b) => {}).bind(null, 1).length,
            find('p').__proto__ === HTMLParagraphElement.prototype, Object.keys({ a: 1 })[0])";
    assert_eq!(logs(&script("<p id=x></p>", source)), ["said x 0 1 true a"]);
}

#[test]
fn a_text_is_not_read_while_the_parser_could_be_inside_it() {
    let reading = |what: &str| {
        page(&format!("<p id=a>Early</p><script>setTimeout(() => console.log({what}))</script><p>Late</p>"))
    };
    assert_refused(&reading("document.body.textContent.length"), "only in part");
    assert_eq!(logs(&reading("a.textContent")), ["Early"]);
}

#[test]
fn a_script_does_not_run_before_markup_is_repaired() {
    let script = "<script>console.log(document.querySelectorAll('b').length)</script>";
    assert_refused(&page(&format!("<b><p>{script}</b></p>")), "misnested");
    assert_eq!(logs(&page(&format!("<b><p>text</b></p>{script}"))), ["2"]);
}

#[test]
fn a_click_is_refused_if_a_style_could_keep_it_from_its_element() {
    let with =
        |markup: &str| clicked(&format!("<button id=b>Go</button>{markup}"), "b.onclick = () => log('hit')");
    for (markup, name) in [
        ("<style>button { display: none }</style>", "display: none"),
        ("<style>p { color: red } #b { pointer-events: none }</style>", "pointer-events"),
        ("<style>#b { font-size: 0; padding: 0; border: 0 }</style>", "font-size"),
        ("<style>@media screen { #b { display: none } }</style>", "@media"),
        ("<style>body { & #b { display: none } }</style>", "nested"),
        ("<div style='position: fixed; inset: 0'></div>", "position"),
        ("<div style='margin-top: -50px; height: 50px'></div>", "margin-top"),
    ] {
        assert_refused(&with(markup), name);
    }
    let harmless =
        "<style>body { margin: 0 auto; font: 16px serif } #b:hover { color: red; padding: 1em }</style>";
    assert_eq!(logs(&with(harmless)), ["hit"]);
}

#[test]
fn a_dialog_is_refused_if_the_focused_element_could_notice_it() {
    assert_refused(
        &clicked("<button id=b>Go</button>", "b.onblur = log; b.onclick = () => alert()"),
        "a dialog",
    );
    assert_refused(&Program { answers: vec!["no".to_owned()], ..script("", "confirm()") }, "`no`");
}

const VIEWS: &str =
    "<p id=p class=a data-foo-bar=1 style='color: #f00'> </p><form id=f><input name=user></form>";

#[test]
fn reflection_on_properties_that_come_from_the_page_is_refused() {
    for (source, name) in [
        ("Object.keys(p.classList)", "listing the keys of `classList`"),
        ("({ ...p.style })", "listing the keys of a style"),
        ("Object.keys(f)", "listing the keys of a form"),
        ("Object.hasOwn(p.dataset, 'fooBar')", "a property of `dataset`"),
        ("Object.hasOwn(f.children, 0)", "a property of a live list"),
        ("f.children[0] = p", "a property of a live list"),
        ("p.dataset['foo-bar'] = 2", "names no attribute"),
    ] {
        assert_refused(&script(VIEWS, source), name);
    }
}

#[test]
fn only_exact_keys_name_properties_that_come_from_the_page() {
    let source = "f.mine = 1; p.style.setProperty('WIDTH', '1px');
        log(f.mine, 'user' in f, p.dataset.fooBar, p.dataset['foo-bar'], f.children['00'], p.style['foo-bar'],
            p.style.width, p.style['margin-top'] === '')";
    assert_eq!(logs(&script(VIEWS, source)), ["1 true 1 undefined undefined undefined 1px true"]);
}

#[test]
fn a_style_that_engines_rewrite_or_lack_is_not_read() {
    for (source, name) in [
        ("log(p.style.removeProperty('color'))", "the CSS value of color"),
        ("p.style.wordWrap = 'break-word'; p.style.overflowWrap", "overflow-wrap"),
        ("p.style.MozAnimation", "only some engines"),
        ("'margin-top' in p.style", "in` a style"),
        ("p.style[0]", "by number"),
    ] {
        assert_refused(&script(VIEWS, source), name);
    }
}

#[test]
fn css_is_read_by_its_tokens() {
    for selector in [":empty", "p:not(:HOVER)", r"p:\\68over"] {
        assert_refused(&script(VIEWS, &format!("p.matches('{selector}')")), "the selector");
    }
    assert_refused(&page("<style>@IMPORT 'a.css';</style>"), "@import");
    assert_refused(&clicked("<button id=b style='display: none !important'>Go</button>", ""), "display");
    let html = "<style>/* @import */</style><p id=p title=:hover></p>";
    assert_eq!(logs(&script(html, r#"log(p.matches('[title=":hover"]'))"#)), ["true"]);
}

#[test]
fn half_of_a_surrogate_pair_is_not_lost() {
    assert_refused(&script(VIEWS, "for (const unit of '😀'.split('')) p.textContent += unit"), "surrogate");
    assert_eq!(logs(&script(VIEWS, "p.textContent = '😀'; log(p.textContent)")), ["😀"]);
}

#[test]
fn a_handlers_attribute_does_not_overlook_its_form() {
    let with = |code: &str| {
        let html =
            format!("<form><input name=user><button id=b type=button onclick='{code}'></button></form>");
        script(&html, "function reset() {} b.click()")
    };
    assert_refused(&with("log(typeof user)"), "`user` without");
    assert_refused(&with("reset()"), "`reset` without");
    assert_eq!(logs(&with("log(this.id)")), ["b"]);
}
