//! Which of the browser's own events a program may listen for.

use boa_engine::{Context, JsObject, JsResult};

use super::{
    handlers::{HANDLERS, is_handler_name},
    listeners::Identity,
    nodes,
};
use crate::{
    browser::{
        bindings::{notice, page},
        interests::Interest,
    },
    js::{host, refuse, refuse_left_out},
};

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
pub(crate) fn check_listener(target: &JsObject, listener: &Identity, js: &mut Context) -> JsResult<()> {
    if *target != js.global_object() && !nodes::is_node(target, js) {
        return Ok(());
    }
    if host(js).is_subset() && is_only_for_pages(&listener.kind) {
        return Err(refuse_left_out(js, &format!("the `{}` event", listener.kind)));
    }
    if let Some(what) = unmodelled(target, listener, js) {
        return Err(refuse(js, what));
    }
    for &interest in Interest::of_event(&listener.kind) {
        let can_happen = match interest {
            Interest::Load => nodes::of(js).is_whole_page(target, js),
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

fn unmodelled(target: &JsObject, listener: &Identity, js: &mut Context) -> Option<String> {
    let (kind, handler) = (listener.kind.as_str(), format!("on{}", listener.kind));
    let is_modelled = match kind {
        // The page itself gains and loses the focus as the desktop pleases.
        "focus" | "blur" if nodes::of(js).is_whole_page(target, js) => {
            return Some(format!("the `{kind}` event of the page"));
        }
        "load" | "error" if may_hear_a_style_sheet(target, listener, js) => {
            return Some(format!("the `{kind}` event of a style sheet, or a listener that could capture it"));
        }
        // These can come with a user's clicks and keys.
        "scroll" | "mousemove" | "dblclick" => !page(js).has_input(),
        "focusin" | "focusout" => true,
        _ if NEVER_FIRED.contains(&kind) => true,
        _ if is_handler_name(&handler) => HANDLERS.iter().any(|(modelled, ..)| *modelled == handler),
        _ => !WITHOUT_HANDLER.contains(&kind),
    };
    (!is_modelled).then(|| format!("the `{kind}` event"))
}

/// Any sheet fires `load`, which never reaches the window. Only a linked one can fail.
fn may_hear_a_style_sheet(target: &JsObject, listener: &Identity, js: &mut Context) -> bool {
    let can_pass = if listener.kind == "load" { *target != js.global_object() } else { page(js).has_links };
    nodes::of(js).has_tag(target, &["link", "style"], js) || (listener.capture && can_pass)
}
