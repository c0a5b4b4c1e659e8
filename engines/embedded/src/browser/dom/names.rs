//! Finding elements by their id or name, and the properties that those give to other objects.
//!
//! <https://html.spec.whatwg.org/multipage/nav-history-apis.html#named-access-on-the-window-object>

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, property::PropertyDescriptor};
use dom_query::{NodeId, NodeRef};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{controls, document, inclusive_ancestors, this_node, tree, wrap};
use crate::{
    browser::bindings::store::own,
    js::{closure, key_name, reflect, refuse, string},
};

/// The elements of the document that go by each name. Some may since have left, or been renamed.
#[derive(Default)]
struct Index(FxHashMap<String, FxHashSet<NodeId>>);

fn has_id(node: &NodeRef, id: &str) -> bool {
    !id.is_empty() && node.id_attr().is_some_and(|own| *own == *id)
}

fn has_name(node: &NodeRef, name: &str) -> bool {
    !name.is_empty() && node.attr("name").is_some_and(|own| *own == *name)
}

fn is_form_named(node: &NodeRef, name: &str) -> bool {
    node.has_name("form") && has_name(node, name)
}

/// A node has joined the document, or one of its attributes has changed.
pub(super) fn index(node: &NodeRef, js: &mut Context) {
    let form_name = node.attr("name").filter(|_| node.has_name("form"));
    for name in node.id_attr().iter().chain(&form_name) {
        own::<Index>(js).0.entry(name.to_string()).or_default().insert(node.id);
    }
    if let Some(name) = form_name {
        let getter = closure(js, name.to_string(), |_, _, name, js| {
            let forms = in_document(name, is_form_named, js);
            Ok(only(&forms, name, js)?.map(JsValue::from).unwrap_or_default())
        });
        let property = PropertyDescriptor::builder().get(getter).set(JsValue::undefined());
        document(js).insert_property(string(&name), property.enumerable(true).configurable(true));
    }
}

/// In no order.
fn in_document(name: &str, is_wanted: fn(&NodeRef, &str) -> bool, js: &mut Context) -> Vec<NodeId> {
    let tree = tree(js);
    let Some(elements) = own::<Index>(js).0.get_mut(name) else { return Vec::new() };
    elements.retain(|&element| inclusive_ancestors(&tree, element).last().is_some_and(NodeRef::is_document));
    elements.iter().copied().filter(|element| is_wanted(&tree.get_unchecked(element), name)).collect()
}

pub(super) fn element_by_id(scope: NodeId, id: &str, js: &mut Context) -> Option<NodeId> {
    let tree = tree(js);
    let scope = tree.get_unchecked(&scope);
    if scope.is_document()
        && let found @ ([] | [_]) = &in_document(id, has_id, js)[..]
    {
        return found.first().copied();
    }
    scope.descendants_it().find(|node| has_id(node, id)).map(|found| found.id)
}

/// The value of a named property. Several elements would make a list.
fn only(elements: &[NodeId], name: &str, js: &mut Context) -> JsResult<Option<JsObject>> {
    match *elements {
        [] => Ok(None),
        [element] => Ok(Some(wrap(element, js))),
        _ => Err(refuse(js, format!("`{name}` as a property, when several elements go by that name"))),
    }
}

/// An element's id, and a form's name, is a global.
pub(crate) fn named_global(name: &str, js: &mut Context) -> Option<JsObject> {
    let elements = in_document(name, |node, name| has_id(node, name) || is_form_named(node, name), js);
    // A refusal stops the run by itself.
    only(&elements, name, js).ok()?
}

/// The `get` trap of a form, whose controls hide even its own members.
pub(super) fn get_from_form(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (name, tree) = (key_name(args).unwrap_or_default(), tree(js));
    if name.parse::<u32>().is_ok() {
        return Err(refuse(js, "a form's controls by number"));
    }
    let form = tree.get_unchecked(&this_node(args.get_or_undefined(0), js)?);
    let is_named =
        |node: &NodeRef| controls::is_control(node) && (has_id(node, &name) || has_name(node, &name));
    let named: Vec<_> = form.descendants_it().filter(is_named).map(|control| control.id).collect();
    only(&named, &name, js)?.map_or_else(|| reflect("get", args, js), |control| Ok(control.into()))
}
