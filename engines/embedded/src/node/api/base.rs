//! What all of Node's APIs use. This is the base of `api`, and knows none of them.

use std::sync::Arc;

use boa_engine::{Context, JsObject, JsResult, JsSymbol, JsValue};
use loopcheck_model::node::Effect;

use crate::{
    js::{self, HostState, Method, Native},
    node::{disk::Disk, loader::Loader, version::Version},
};

/// What the APIs are given at the start of a run. Each keeps the rest of its state itself.
pub(crate) struct NodeState {
    pub(super) version: Version,
    pub(super) disk: Arc<Disk>,
    pub(super) loader: Arc<Loader>,
    /// What the files in `lib/` may call. They call the APIs that call them.
    pub(super) internals: &'static [Method],
    /// `process` is made of the APIs that emit events on it.
    pub(super) build_process: fn(&mut Context) -> JsResult<JsObject>,
}

impl HostState for NodeState {
    type Effect = Effect;
}

pub(super) fn node(js: &mut Context) -> &NodeState {
    NodeState::of(js)
}

pub(super) fn emit(js: &mut Context, effect: Effect) {
    NodeState::emit(js, effect);
}

pub(super) const UNDEFINED: JsResult<JsValue> = Ok(JsValue::undefined());

/// Adds what `Timeout` and `Immediate` have in common.
pub(super) fn finish_handle(prototype: &JsObject, clear: js::Native, js: &mut Context) {
    // A real handle is in a linked list, on which `JSON.stringify` may throw.
    prototype.insert_property(js::string("toJSON"), js::refusal("the JSON of a timer".to_owned(), js));
    if js::has_member(js::host(js), "Symbol", "dispose") {
        let dispose = js::closure(js, (), move |this, _, (), js| clear(this, std::slice::from_ref(this), js));
        prototype.create_data_property(JsSymbol::dispose(), dispose, js).ok();
    }
}

/// An object with these members, which refuses the others of `owner`.
pub(super) fn guarded(owner: &str, members: &[(&str, JsValue)], js: &mut Context) -> JsResult<JsValue> {
    let object = js::new_object(js);
    members.iter().try_for_each(|(name, value)| js::set(&object, name, value.clone(), js))?;
    js::hide_keys(&object, &format!("`{owner}`"));
    js::guard(&object, owner, js);
    Ok(object.into())
}

/// If a listener returned a thenable, has `handle` called with `owner` and any rejection.
pub(super) fn catch_rejection(
    result: &JsValue,
    owner: JsValue,
    handle: Native,
    js: &mut Context,
) -> JsResult<()> {
    if !result.is_null_or_undefined()
        && let Some(then) = js::get(result, "then", js)?.as_callable()
    {
        let on_rejected = js::closure(js, owner, move |_, args, owner, js| handle(owner, args, js));
        then.call(result, &[JsValue::undefined(), on_rejected.into()], js)?;
    }
    Ok(())
}
