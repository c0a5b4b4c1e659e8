//! Event handlers such as `onclick`.
//!
//! <https://html.spec.whatwg.org/multipage/webappapis.html#event-handler-attributes>

use std::path::Path;

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, object::builtins::JsProxy};
use loopcheck_core::Host;
use rustc_hash::FxHashMap;

use super::{
    callbacks::{invoke, report},
    event::Event,
    event_kinds::ERROR_EVENT,
    listeners::{self, Identity, Options},
    nodes,
    target::this_target,
};
use crate::{
    browser::bindings::{
        idl::{DONE, or_null, text, to_text},
        store::{Fields, inside, table},
    },
    js::{
        self, Accessor, caught, define_hidden, get, has_member, new_object, refuse, run_script, stand_in,
        unknowable,
    },
};

#[derive(Clone)]
enum Handler {
    Value(JsObject),
    /// The text of an attribute, which is compiled on first use.
    Raw(String),
}

type Handlers = FxHashMap<String, Handler>;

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

/// Whether windows, documents or elements have a handler of this name.
pub(crate) fn is_handler_name(name: &str) -> bool {
    let owners = ["globalThis", "Document.prototype", "Element.prototype", "HTMLElement.prototype"];
    name.starts_with("on") && owners.iter().any(|owner| has_member(Host::Browser, owner, name))
}

/// "Determine the target of an event handler": some of the body's stand for the window's.
fn owner(target: JsObject, kind: &str, js: &mut Context) -> JsObject {
    let is_windows = matches!(kind, "blur" | "error" | "focus" | "load" | "resize" | "scroll")
        || has_member(Host::Browser, "HTMLBodyElement.prototype", &format!("on{kind}"));
    if is_windows && nodes::of(js).has_tag(&target, &["body"], js) { js.global_object() } else { target }
}

fn store(target: JsObject, kind: &str, handler: Option<Handler>, js: &mut Context) -> JsResult<()> {
    let target = owner(target, kind, js);
    let handlers = table::<Handlers>(js).entry(target.clone()).or_default();
    if let Some(handler) = handler {
        handlers.insert(kind.to_owned(), handler);
        listeners::add(&target, Identity::of_handler(kind), Options::default(), js)?;
    } else {
        handlers.remove(kind);
        listeners::remove(&target, &Identity::of_handler(kind), js);
    }
    Ok(())
}

pub(crate) fn set_handler(
    this: &JsValue,
    kind: &str,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<JsValue> {
    store(this_target(this, js)?, kind, args.get_or_undefined(0).as_object().map(Handler::Value), js)
        .and(DONE)
}

/// An attribute such as `onclick` was set or removed.
pub(crate) fn set_from_attribute(
    element: JsObject,
    kind: &str,
    body: Option<&str>,
    js: &mut Context,
) -> JsResult<()> {
    store(element, kind, body.map(|body| Handler::Raw(body.to_owned())), js)
}

pub(crate) fn get_handler(this: &JsValue, kind: &str, js: &mut Context) -> JsResult<JsValue> {
    let target = owner(this_target(this, js)?, kind, js);
    current_value(&target, kind, js).map(or_null)
}

/// "Get the current value of the event handler"
fn current_value(target: &JsObject, kind: &str, js: &mut Context) -> JsResult<Option<JsObject>> {
    let body = match table::<Handlers>(js).get(target).and_then(|handlers| handlers.get(kind)).cloned() {
        None => return Ok(None),
        Some(Handler::Value(value)) => return Ok(Some(value)),
        Some(Handler::Raw(body)) => body,
    };
    let is_onerror = kind == "error" && *target == js.global_object();
    let parameters = if is_onerror { "event, source, lineno, colno, error" } else { "event" };
    // A property names the function without making that name a variable in it.
    let function = format!("{{ on{kind}: function ({parameters}) {{ {body}\n}} }}.on{kind}");
    let wrapped = format!("(function () {{ with (this) return {function} }})");
    let scope = handler_scope(target, js)?;
    let compiled =
        run_script(&wrapped, Path::new("(handler)"), js).and_then(|make| js::call(&make, &scope, &[], js));
    let function = match caught(compiled, js)? {
        Ok(function) => function.as_object(),
        Err(error) => report(error, js).map(|()| None)?,
    };
    store(target.clone(), kind, function.clone().map(Handler::Value), js).map(|()| function)
}

/// A handler's attribute sees the members of its element and of the document as variables.
fn handler_scope(target: &JsObject, js: &mut Context) -> JsResult<JsValue> {
    let holder = new_object(js);
    define_hidden(&holder, "target", target.clone());
    let has = |_: &JsValue, args: &[JsValue], js: &mut Context| {
        let (target, name) = (
            get(args.get_or_undefined(0), "target", js)?.to_object(js)?,
            to_text(args.get_or_undefined(1), js)?,
        );
        match nodes::of(js).has_member_in_scope(&target, &name, js) {
            true => {
                Err(refuse(js, format!("`{name}` without `this.` or `document.` in a handler's attribute")))
            }
            false => Ok(false.into()),
        }
    };
    Ok(JsProxy::builder(holder).has(has).build(js)?.into())
}

/// "The event handler processing algorithm"
pub(crate) fn call(target: &JsObject, kind: &str, event: &JsValue, js: &mut Context) -> JsResult<()> {
    let Some(callback) = current_value(target, kind, js)?.filter(JsObject::is_callable) else {
        return Ok(());
    };
    let is_onerror = kind == "error"
        && *target == js.global_object()
        && event.instance_of(&ERROR_EVENT.constructor(js).into(), js)?;
    let mut args = vec![event.clone()];
    if is_onerror {
        let place = stand_in("the line and column that `onerror` gets", false, js)?;
        let fields = inside::<Fields>(event, js)?;
        let field = |name| fields.find(name).unwrap_or(place.clone());
        let (message, error) = (field("message"), field("error"));
        args = vec![
            message,
            js::hand_over(text(&unknowable("the address of a script")), js)?,
            place.clone(),
            place.clone(),
            error,
        ];
    }
    match invoke(&callback, &target.clone().into(), &args, js)? {
        Ok(returned) if returned.as_boolean() == Some(is_onerror) => inside(event, js).map(Event::cancel),
        Ok(_) => Ok(()),
        Err(error) => report(error, js),
    }
}
