//! The objects that stand for nodes. A node gets its one object when the program first meets it.

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use dom_query::{NodeId, NodeRef};
use rustc_hash::FxHashMap;

use super::data::document::{self, root, tree, tree_unseen};
use crate::browser::bindings::{
    browser_state,
    idl::{or_null, type_error},
    store::{inside, own, table},
};

#[derive(Default)]
struct Wrappers(FxHashMap<NodeId, JsObject>);

/// The element that a `classList`, a `dataset` or a `style` belongs to.
#[derive(Clone, Copy)]
pub(super) struct ViewOf(pub NodeId);

pub(crate) fn wrap(node: NodeId, js: &mut Context) -> JsObject {
    if let Some(wrapper) = own::<Wrappers>(js).0.get(&node) {
        return wrapper.clone();
    }
    let create = browser_state(js).create_wrapper;
    let wrapper = create(&tree_unseen(js).get_unchecked(&node), js);
    own::<Wrappers>(js).0.insert(node, wrapper.clone());
    wrapper
}

pub(super) fn wrap_or_null(node: Option<NodeId>, js: &mut Context) -> JsValue {
    or_null(node.map(|node| wrap(node, js)))
}

pub(crate) fn document(js: &mut Context) -> JsObject {
    wrap(root(js), js)
}

pub(super) fn node_of(object: &JsObject, js: &mut Context) -> Option<NodeId> {
    table(js).get(object).copied()
}

/// The node that a value stands for, or a `TypeError`.
pub(super) fn this_node(value: &JsValue, js: &mut Context) -> JsResult<NodeId> {
    inside(value, js).copied()
}

/// Asks something of the node that a value stands for.
pub(super) fn query<T>(value: &JsValue, js: &mut Context, ask: impl FnOnce(NodeRef) -> T) -> JsResult<T> {
    let node = this_node(value, js)?;
    Ok(ask(tree(js).get_unchecked(&node)))
}

/// The same for its text.
pub(super) fn query_text<T>(
    value: &JsValue,
    js: &mut Context,
    ask: impl FnOnce(NodeRef) -> T,
) -> JsResult<T> {
    document::check_text_is_whole(this_node(value, js)?, js)?;
    query(value, js, ask)
}

pub(crate) fn element_argument(args: &[JsValue], js: &mut Context) -> JsResult<NodeId> {
    query(args.get_or_undefined(0), js, |node| node.is_element().then_some(node.id))?.ok_or_else(type_error)
}
