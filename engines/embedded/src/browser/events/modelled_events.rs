//! Which of the browser's own events a program may listen for.

use boa_engine::{Context, JsObject, JsResult};
use loopcheck_core::Host;

use crate::{
    browser::{
        bindings::{browser_state, nodes, notice, page},
        interests::Interest,
    },
    js::{has_member, host, refuse, refuse_left_out},
};

/// Events that the model fires whenever a browser would, which for some is never.
const MODELLED: &[&str] = &[
    "beforeinput",
    "blur",
    "change",
    "click",
    "error",
    "focus",
    "focusin",
    "focusout",
    "input",
    "keydown",
    "keypress",
    "keyup",
    "load",
    "message",
    "messageerror",
    "mousedown",
    "mouseup",
    "pageshow",
    "pointerdown",
    "pointerup",
    "readystatechange",
    "rejectionhandled",
    "resize",
    "submit",
    "unhandledrejection",
    "visibilitychange",
];

/// Events that the browser fires, that have no handler, and that are not modelled.
const WITHOUT_HANDLER: &[&str] = &[
    "DOMActivate",
    "DOMFocusIn",
    "DOMFocusOut",
    "DOMNodeInserted",
    "DOMNodeRemoved",
    "DOMSubtreeModified",
    "textInput",
];

/// Events that need more than a user's clicks and keys, or something that the model refuses.
/// Only the program can dispatch them.
const NEVER_FIRED: &[&str] = &[
    "beforeunload",
    "contextmenu",
    "hashchange",
    "offline",
    "online",
    "pagehide",
    "popstate",
    "reset",
    "touchend",
    "touchmove",
    "touchstart",
    "wheel",
];

/// Refuses a listener that the real browser might call when the model would not, and notices the
/// tasks that it attends to.
pub(crate) fn check_listener(target: &JsObject, kind: &str, capture: bool, js: &mut Context) -> JsResult<()> {
    if *target != js.global_object() && !nodes::is_node(target, js) {
        return Ok(());
    }
    if host(js).is_subset() && is_only_for_pages(kind) {
        return Err(refuse_left_out(js, &format!("the `{kind}` event")));
    }
    if let Some(what) = unmodelled(target, kind, capture, js) {
        return Err(refuse(js, what));
    }
    for &interest in Interest::of_event(kind) {
        let can_happen = match interest {
            Interest::Load => browser_state(js).nodes.is_whole_page(target, js),
            Interest::MouseDown | Interest::KeyPress | Interest::KeyUp => page(js).has_input(),
            _ => true,
        };
        if can_happen {
            notice(interest, js);
        }
    }
    Ok(())
}

/// Whether a page fires this event, and the global object of any other runtime need not.
fn is_only_for_pages(kind: &str) -> bool {
    let is_the_browsers = is_handler_name(&format!("on{kind}")) || !Interest::of_event(kind).is_empty();
    is_the_browsers && !["error", "rejectionhandled", "unhandledrejection"].contains(&kind)
}

fn unmodelled(target: &JsObject, kind: &str, capture: bool, js: &mut Context) -> Option<String> {
    let is_modelled = match kind {
        // The page itself gains and loses the focus as the desktop pleases.
        "focus" | "blur" if browser_state(js).nodes.is_whole_page(target, js) => {
            return Some(format!("the `{kind}` event of the page"));
        }
        "load" | "error" if may_hear_a_style_sheet(target, kind, capture, js) => {
            return Some(format!("the `{kind}` event of a style sheet, or a listener that could capture it"));
        }
        // These can come with a user's clicks and keys.
        "scroll" | "mousemove" | "dblclick" => !page(js).has_input(),
        _ if MODELLED.contains(&kind) || NEVER_FIRED.contains(&kind) => true,
        // Any other name is the program's own.
        _ => !is_handler_name(&format!("on{kind}")) && !WITHOUT_HANDLER.contains(&kind),
    };
    (!is_modelled).then(|| format!("the `{kind}` event"))
}

/// Any sheet fires `load`, which never reaches the window. Only a linked one can fail.
fn may_hear_a_style_sheet(target: &JsObject, kind: &str, capture: bool, js: &mut Context) -> bool {
    let can_pass = if kind == "load" { *target != js.global_object() } else { page(js).has_links };
    browser_state(js).nodes.has_tag(target, &["link", "style"], js) || (capture && can_pass)
}

/// Whether windows, documents or elements have a handler of this name.
pub(crate) fn is_handler_name(name: &str) -> bool {
    let owners = ["globalThis", "Document.prototype", "Element.prototype", "HTMLElement.prototype"];
    name.starts_with("on") && owners.iter().any(|owner| has_member(Host::Browser, owner, name))
}
