//! The state of buttons, check boxes, radio buttons and text fields.

use boa_engine::Context;
use dom_query::{NodeId, NodeRef};
use rustc_hash::FxHashMap;

use super::{
    document::{tree, tree_unseen},
    layout,
    nodes::{has_tag, inclusive_ancestors},
};
use crate::browser::bindings::store::own;

/// What has come apart from the attributes.
#[derive(Default)]
struct Controls {
    checked: FxHashMap<NodeId, bool>,
    values: FxHashMap<NodeId, String>,
}

pub(crate) fn input_type(control: &NodeRef) -> String {
    match control.attr_or("type", "").to_ascii_lowercase() {
        kind if control.has_name("button") && kind != "button" && kind != "reset" => "submit".to_owned(),
        kind if kind.is_empty() => "text".to_owned(),
        kind => kind,
    }
}

pub(crate) fn is_control(node: &NodeRef) -> bool {
    has_tag(node, &["button", "input", "textarea"])
}

pub(crate) fn is_disabled(node: &NodeRef) -> bool {
    is_control(node) && node.has_attr("disabled")
}

pub(crate) fn is_checkable(node: &NodeRef) -> bool {
    node.has_name("input") && matches!(input_type(node).as_str(), "checkbox" | "radio")
}

pub(crate) fn is_radio(node: &NodeRef) -> bool {
    node.has_name("input") && input_type(node) == "radio"
}

pub(crate) fn is_text_field(node: &NodeRef) -> bool {
    node.has_name("textarea")
        || (node.has_name("input") && matches!(input_type(node).as_str(), "text" | "search" | "password"))
}

pub(crate) fn is_checked(input: NodeId, js: &mut Context) -> bool {
    let by_default = tree_unseen(js).get_unchecked(&input).has_attr("checked");
    own::<Controls>(js).checked.get(&input).copied().unwrap_or(by_default)
}

pub(crate) fn set_checked(input: NodeId, is_checked: bool, js: &mut Context) {
    own::<Controls>(js).checked.insert(input, is_checked);
    uncheck_rivals(&tree(js).get_unchecked(&input), js);
}

/// The other checked members of a "radio button group".
pub(crate) fn checked_rivals(radio: &NodeRef, js: &mut Context) -> Vec<NodeId> {
    let group = |node: &NodeRef| {
        let name = node.attr("name").filter(|name| is_radio(node) && !name.is_empty())?;
        Some((name, form_owner(node).map(|form| form.id)))
    };
    let Some(own_group) = group(radio) else { return Vec::new() };
    let root = inclusive_ancestors(radio.tree, radio.id).pop().unwrap_or(*radio);
    let rivals =
        root.descendants_it().filter(|node| node.id != radio.id && group(node).as_ref() == Some(&own_group));
    rivals.map(|rival| rival.id).filter(|&rival| is_checked(rival, js)).collect()
}

/// A node may have become the checked one of its group.
pub(crate) fn uncheck_rivals(node: &NodeRef, js: &mut Context) {
    if is_radio(node) && is_checked(node.id, js) {
        for rival in checked_rivals(node, js) {
            own::<Controls>(js).checked.insert(rival, false);
        }
    }
}

pub(crate) fn value(element: NodeId, js: &mut Context) -> String {
    let tree = tree(js);
    let node = tree.get_unchecked(&element);
    let default = if node.has_name("textarea") {
        node.text()
    } else {
        node.attr_or("value", if is_checkable(&node) { "on" } else { "" })
    };
    own::<Controls>(js).values.get(&element).map_or_else(|| default.to_string(), String::clone)
}

pub(crate) fn set_value(field: NodeId, value: String, js: &mut Context) {
    layout::may_have_changed(&tree(js).get_unchecked(&field), js);
    own::<Controls>(js).values.insert(field, value);
}

/// The "form owner"
pub(crate) fn form_owner<'a>(control: &NodeRef<'a>) -> Option<NodeRef<'a>> {
    std::iter::successors(control.parent(), NodeRef::parent).find(|ancestor| ancestor.has_name("form"))
}
