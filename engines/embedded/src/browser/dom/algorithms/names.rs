//! Finding elements by their id or name, and the properties that those give to other objects.
//!
//! <https://html.spec.whatwg.org/multipage/nav-history-apis.html#named-access-on-the-window-object>

use boa_engine::{Context, JsObject, JsResult, JsValue, property::PropertyDescriptor};
use dom_query::{NodeId, NodeRef};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    browser::{
        bindings::store::own,
        dom::{
            data::{controls, document::tree, nodes::is_in_document},
            wrappers::{self, wrap},
        },
    },
    js::{closure, refuse, string},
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

pub(crate) fn goes_by(node: &NodeRef, name: &str) -> bool {
    has_id(node, name) || has_name(node, name)
}

pub(crate) fn controls_named(form: &NodeRef, name: &str) -> Vec<NodeId> {
    let named = form.descendants_it().filter(|node| controls::is_control(node) && goes_by(node, name));
    named.map(|control| control.id).collect()
}

fn is_form_named(node: &NodeRef, name: &str) -> bool {
    node.has_name("form") && has_name(node, name)
}

/// A node has joined the document, or one of its attributes has changed.
pub(crate) fn index(node: &NodeRef, js: &mut Context) {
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
        wrappers::document(js).insert_property(string(&name), property.enumerable(true).configurable(true));
    }
}

/// In no order.
fn in_document(name: &str, is_wanted: fn(&NodeRef, &str) -> bool, js: &mut Context) -> Vec<NodeId> {
    let tree = tree(js);
    let Some(elements) = own::<Index>(js).0.get_mut(name) else { return Vec::new() };
    elements.retain(|&element| is_in_document(&tree.get_unchecked(&element)));
    elements.iter().copied().filter(|element| is_wanted(&tree.get_unchecked(element), name)).collect()
}

pub(crate) fn element_by_id(scope: NodeId, id: &str, js: &mut Context) -> Option<NodeId> {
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
pub(crate) fn only(elements: &[NodeId], name: &str, js: &mut Context) -> JsResult<Option<JsObject>> {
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
