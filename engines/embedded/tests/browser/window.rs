//! The window, and what its functions take.

use loopcheck_core::Program;

use crate::{logs, page, script};

#[test]
fn a_var_is_the_windows_own_property() {
    let source = "var name = 5, length = 2, setTimeout = window.setTimeout, onmessage = () => log('message');
        log(typeof name, length, typeof setTimeout); postMessage(0);";
    assert_eq!(logs(&script("", source)), ["string 2 function,message"]);
}

#[test]
fn a_function_that_is_called_on_another_object_fails() {
    for (function, arguments) in [
        ("setTimeout", "log"),
        ("requestAnimationFrame", "log"),
        ("queueMicrotask", "log"),
        ("addEventListener", "'a', log"),
        ("document.createElement", "'p'"),
        ("document.createTextNode", "'a'"),
        ("fetch", "'a'"),
        ("scheduler.postTask", "log"),
        ("scheduler.yield", ""),
    ] {
        let source =
            format!("(async () => {function}.call({{}}, {arguments}))().catch((error) => log(error.name))");
        assert_eq!(logs(&script("", &source)), ["TypeError"], "{function}");
    }
}

#[test]
fn the_window_and_its_functions_describe_themselves() {
    let source = "log(String(window), setTimeout.name, setTimeout.length, clearTimeout.length, fetch.length)";
    assert_eq!(logs(&script("", source)), ["[object Window] setTimeout 1 0 1"]);
}

#[test]
fn the_window_inherits_a_wrapped_listener_method() {
    let source = "addEventListener('a', log); EventTarget.prototype.addEventListener = (type) => log(type);
        window.addEventListener('b'); addEventListener('c');";
    assert_eq!(logs(&script("", source)), ["b,c"]);
}

#[test]
fn a_message_can_name_and_check_the_pages_origin() {
    let source = "onmessage = (event) => log(event.origin === location.origin, event.origin === origin);
        postMessage(0, location.origin);";
    assert_eq!(logs(&script("", source)), ["true true"]);
}

#[test]
fn only_the_program_fires_events_that_nothing_else_causes() {
    let source = "for (const type of ['resize', 'mousemove', 'wheel', 'beforeunload']) {
            addEventListener(type, (event) => { event.preventDefault(); log(type, event.defaultPrevented); });
        }
        for (const type of ['resize', 'wheel']) dispatchEvent(new Event(type, { cancelable: true }));";
    assert_eq!(logs(&script("", source)), ["resize true,wheel false"]);
}

#[test]
fn an_address_may_start_at_the_pages_folder() {
    let markup = "<link rel=stylesheet href=/a.css><script type=module src=/lib/a.js></script>";
    let files = [
        (
            "lib/a.js",
            "import { name } from '/b.js'; console.log((await fetch(name, { headers: { Accept: '*/*' } })).status);",
        ),
        ("b.js", "export const name = '/b.js';"),
    ];
    let files = files.into_iter().map(|(name, text)| (name.to_owned(), text.to_owned())).collect();
    assert_eq!(logs(&Program { files, ..page(markup) }), ["200"]);
}

#[test]
fn a_listeners_options_are_read_even_without_a_callback() {
    let source = "const options = new Proxy({}, { get: (_, name) => log(name) });
        addEventListener('test', null, options); removeEventListener('test', null, options);";
    assert_eq!(logs(&script("", source)), ["capture,once,passive,signal,capture"]);
}

#[test]
fn a_handlers_attribute_names_its_function() {
    assert_eq!(logs(&script("<p id=p onclick=''></p>", "log(p.onclick.name)")), ["onclick"]);
}

#[test]
fn an_event_can_be_made_in_the_old_way() {
    let source = "const event = document.createEvent('CustomEvent');
        try { dispatchEvent(event); } catch (error) { log(error.name); }
        addEventListener('a', () => { event.initCustomEvent('b'); event.returnValue = false; });
        event.initCustomEvent('a', false, true, 7);
        log(dispatchEvent(event), event.type, event.detail, event.returnValue);
        event.initEvent('c'); log(event.type, event.returnValue);";
    assert_eq!(logs(&script("", source)), ["InvalidStateError,false a 7 false,c true"]);
}
