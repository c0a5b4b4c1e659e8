//! What is not modelled is refused by name.

use loopcheck_core::{Completeness, Input, Program, Watch};

use crate::{logs, page, script, status};

const HTML: &str = "<div id=d>Text</div><button id=b>Go</button>";

#[track_caller]
pub(crate) fn assert_refused(program: &Program, name: &str) {
    match status(program) {
        Completeness::Unsupported(reason) => assert!(reason.contains(name), "{}: {reason}", program.source),
        other => panic!("{}: {other:?}", program.source),
    }
}

#[test]
fn gaps_are_named_even_inside_try() {
    for (source, name) in [
        ("new Worker('w.js')", "`Worker`"),
        ("location = 'elsewhere'", "`location`"),
        ("innerWidth", "`innerWidth`"),
        ("document.write('x')", "write"),
        ("d.animate([], 1)", "animate"),
        ("for (const key in d) log(key)", "`for…in`"),
        ("for (const key in window) log(key)", "`for…in`"),
        ("document.createElement('a').href", "href"),
        ("document.createElement('img')", "<img>"),
        ("d.innerHTML = '<iframe></iframe>'", "<iframe>"),
        ("d.setAttribute('contenteditable', '')", "contenteditable"),
        ("d.addEventListener('transitionend', log)", "transitionend"),
        ("d.setAttribute('onmouseover', 'log(1)')", "mouseover"),
        ("onmouseover = log", "onmouseover"),
        ("Object.keys(window)", "listing"),
        ("location.href", "`location`"),
        ("window.constructor.name", "`Window`"),
        ("d.classList.supports('a')", "supports"),
        ("d.children.namedItem('a')", "namedItem"),
        ("d.style.length", "length"),
        ("b.id = 'd'; d", "several elements"),
        ("document.createElement('link')", "<link>"),
        ("document.createElement('style').onload = log", "style sheet"),
        ("document.addEventListener('load', log, true)", "style sheet"),
        ("d.innerHTML = '<form><button>'; d.querySelector('button').click()", "preventDefault"),
        ("d.innerHTML = '<form><input required><button>'; d.querySelector('button').click()", "constraints"),
        ("fetch('a', { headers: { Range: 'bytes=0-1' } })", "headers"),
        ("fetch('//example.com/a')", "example.com"),
        ("fetch('/../secret')", "secret"),
        ("document.querySelector(':hover')", ":hover"),
        ("fetch('https://example.com/')", "example.com"),
        ("fetch('../secret')", "../secret"),
        ("fetch('%2e%2e%2fsecret')", "secret"),
        ("fetch('a', { method: 'POST' })", "method"),
        ("import('react')", "react"),
        ("postMessage(0, 'https://example.com')", "origin"),
        ("new IntersectionObserver(log, { rootMargin: '9px' })", "rootMargin"),
        ("d.style.color = '#f00'; d.style.color === 'x'", "color"),
        ("new MutationObserver(log).observe(d, { attributes: true }); d.style.left = 'far'", "left"),
        ("d.innerHTML = '<a href=x></a>'; d.firstChild.click()", "<a>"),
    ] {
        assert_refused(&script(HTML, &format!("try {{ {source} }} catch {{}}")), name);
    }
}

#[test]
fn markup_with_behaviour_is_refused_before_anything_runs() {
    for (markup, name) in [
        ("<link rel=preload href=a.js>", "<link>"),
        ("<link rel=stylesheet href=https://example.com/a.css>", "<link>"),
        ("<input autofocus>", "autofocus"),
        ("<script type=importmap>{}</script>", "importmap"),
    ] {
        assert_refused(&page(markup), name);
    }
    assert_refused(&script("<!-- open", "log(1)"), "open");
}

#[test]
fn feature_tests_take_the_real_path() {
    let source = "log(typeof Worker, typeof setImmediate, typeof process, typeof d.animate, d.nothing, 'onclick' in d)";
    assert_eq!(logs(&script(HTML, source)), ["function undefined undefined function undefined true"]);
}

#[test]
fn unknown_geometry_may_be_read_but_not_used() {
    let watch = Watch { paint: None, layout: true };
    let forcing = script(
        HTML,
        "d.append('x'); d.offsetHeight; d.append('y'); void d.offsetTop; d.getBoundingClientRect()",
    );
    assert_eq!(logs(&Program { watch, ..forcing }), ["[layout],[layout]"]);
    for (source, name) in [
        ("if (d.offsetHeight) log(1)", "offsetHeight"),
        ("d.offsetHeight; log(d['offset' + 'Height'] + 1)", "offsetHeight"),
        ("d.getBoundingClientRect().top > 0", "top"),
        ("d.style.width = '9px'; d.style.padding = '1px'; log(d.offsetWidth)", "offsetWidth"),
        ("new ResizeObserver(() => d.append('more')).observe(d)", "ResizeObserver"),
    ] {
        assert_refused(&script(HTML, source), name);
    }
}

#[test]
fn a_style_sheet_makes_sizes_unknown_and_nothing_else() {
    for sheet in ["<style>div { padding: 5px }</style>", "<link rel=stylesheet href=a.css>"] {
        let html = format!("{sheet}<div id=d style='width: 10px'></div>");
        assert_eq!(logs(&script(&html, "d.className = 'on'; log(d.className)")), ["on"]);
        assert_refused(&script(&html, "log(d.offsetWidth)"), "offsetWidth");
    }
}

#[test]
fn input_that_cannot_be_followed_is_refused() {
    for (input, name) in [(Input::Click("#none".into()), "#none"), (Input::Key("Tab".into()), "Tab")] {
        assert_refused(&Program { input: vec![input], ..script(HTML, "") }, name);
    }
}

#[test]
fn text_that_engines_word_differently_is_not_printed() {
    assert_refused(&script("", "onerror = (message) => log(message); throw new Error('x')"), "message");
    assert_refused(&script("", "log(AbortSignal.abort().reason.message)"), "AbortError");
}
