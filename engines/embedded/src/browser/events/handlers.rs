//! The properties and attributes, such as `onclick`, that set event handlers.
//!
//! <https://html.spec.whatwg.org/multipage/webappapis.html#event-handler-attributes>

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use loopcheck_core::Host;

use super::{
    dispatch::current_handler,
    handler_map::{self, Handler},
    target::this_target,
};
use crate::{
    browser::bindings::{
        browser_state,
        idl::{DONE, or_null},
    },
    js::{Accessor, has_member},
};

/// The accessor of the handler for one type of event.
macro_rules! handler {
    ($kind:literal) => {
        (
            concat!("on", $kind),
            |this, _, js| $crate::browser::events::handlers::get_handler(this, $kind, js),
            Some(|this, args, js| $crate::browser::events::handlers::set_handler(this, $kind, args, js)),
        )
    };
}
pub(crate) use handler;

/// The handlers of windows, documents and elements. Each gets those that the real one has.
pub(crate) const HANDLERS: &[Accessor] = &[
    handler!("beforeinput"),
    handler!("blur"),
    handler!("change"),
    handler!("click"),
    handler!("error"),
    handler!("focus"),
    handler!("input"),
    handler!("keydown"),
    handler!("keypress"),
    handler!("keyup"),
    handler!("load"),
    handler!("message"),
    handler!("messageerror"),
    handler!("mousedown"),
    handler!("mousemove"),
    handler!("mouseup"),
    handler!("pageshow"),
    handler!("pointerdown"),
    handler!("pointerup"),
    handler!("readystatechange"),
    handler!("rejectionhandled"),
    handler!("resize"),
    handler!("scroll"),
    handler!("submit"),
    handler!("unhandledrejection"),
    handler!("visibilitychange"),
];

/// "Determine the target of an event handler": some of the body's stand for the window's.
fn owner(target: JsObject, kind: &str, js: &mut Context) -> JsObject {
    let is_windows = matches!(kind, "blur" | "error" | "focus" | "load" | "resize" | "scroll")
        || has_member(Host::Browser, "HTMLBodyElement.prototype", &format!("on{kind}"));
    if is_windows && browser_state(js).nodes.has_tag(&target, &["body"], js) {
        js.global_object()
    } else {
        target
    }
}

pub(crate) fn set_handler(
    this: &JsValue,
    kind: &str,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<JsValue> {
    let target = owner(this_target(this, js)?, kind, js);
    let handler = args.get_or_undefined(0).as_object().map(Handler::Value);
    handler_map::store(&target, kind, handler, js)?;
    DONE
}

/// An attribute such as `onclick` was set or removed.
pub(crate) fn set_from_attribute(
    element: JsObject,
    kind: &str,
    body: Option<&str>,
    js: &mut Context,
) -> JsResult<()> {
    let handler = body.map(|body| Handler::Raw(body.to_owned()));
    handler_map::store(&owner(element, kind, js), kind, handler, js)
}

pub(crate) fn get_handler(this: &JsValue, kind: &str, js: &mut Context) -> JsResult<JsValue> {
    let target = owner(this_target(this, js)?, kind, js);
    current_handler(&target, kind, js).map(or_null)
}
