//! A target's "event handler map". It has a listener for each handler, and for no other.
//!
//! <https://html.spec.whatwg.org/multipage/webappapis.html#event-handler-map>

use std::path::Path;

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, object::builtins::JsProxy};
use rustc_hash::FxHashMap;

use super::listeners::{self, Identity};
use crate::{
    browser::bindings::{browser_state, idl::to_text, store::table},
    js::{Native, call, caught, define_hidden, get, new_object, refuse, run_script},
};

#[derive(Clone)]
pub(super) enum Handler {
    Value(JsObject),
    /// The text of an attribute, which is compiled on first use.
    Raw(String),
}

/// By the type of event.
type Handlers = FxHashMap<String, Handler>;

pub(super) fn store(
    target: &JsObject,
    kind: &str,
    handler: Option<Handler>,
    js: &mut Context,
) -> JsResult<()> {
    let handlers = table::<Handlers>(js).entry(target.clone()).or_default();
    if let Some(handler) = handler {
        handlers.insert(kind.to_owned(), handler);
        listeners::add(target, Identity::of_handler(kind), listeners::Options::default(), js)?;
    } else {
        handlers.remove(kind);
        listeners::remove(target, &Identity::of_handler(kind), js);
    }
    Ok(())
}

/// A handler's value, or the error of an attribute that does not compile and is then dropped.
pub(super) fn compiled(
    target: &JsObject,
    kind: &str,
    js: &mut Context,
) -> JsResult<Result<Option<JsObject>, JsValue>> {
    let body = match table::<Handlers>(js).get(target).and_then(|handlers| handlers.get(kind)).cloned() {
        None => return Ok(Ok(None)),
        Some(Handler::Value(value)) => return Ok(Ok(Some(value))),
        Some(Handler::Raw(body)) => body,
    };
    let outcome = caught(compile(target, kind, &body, js), js)?;
    let function = outcome.as_ref().ok().and_then(JsValue::as_object);
    store(target, kind, function.clone().map(Handler::Value), js)?;
    Ok(outcome.map(|_| function))
}

fn compile(target: &JsObject, kind: &str, body: &str, js: &mut Context) -> JsResult<JsValue> {
    let is_onerror = kind == "error" && *target == js.global_object();
    let parameters = if is_onerror { "event, source, lineno, colno, error" } else { "event" };
    // A property names the function without making that name a variable in it.
    let function = format!("{{ on{kind}: function ({parameters}) {{ {body}\n}} }}.on{kind}");
    let wrapped = format!("(function () {{ with (this) return {function} }})");
    let scope = scope_of(target, js)?;
    let make = run_script(&wrapped, Path::new("(handler)"), js)?;
    call(&make, &scope, &[], js)
}

/// An attribute sees the members of its element, its form and the document as variables. This scope
/// refuses those names, and lets every other through.
fn scope_of(target: &JsObject, js: &mut Context) -> JsResult<JsValue> {
    let holder = new_object(js);
    define_hidden(&holder, "target", target.clone());
    let has: Native = |_, args, js| {
        let target = get(args.get_or_undefined(0), "target", js)?.to_object(js)?;
        let name = to_text(args.get_or_undefined(1), js)?;
        if browser_state(js).nodes.has_member_in_scope(&target, &name, js) {
            return Err(refuse(
                js,
                format!("`{name}` without `this.` or `document.` in a handler's attribute"),
            ));
        }
        Ok(false.into())
    };
    Ok(JsProxy::builder(holder).has(has).build(js)?.into())
}
