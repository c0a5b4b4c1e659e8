//! Buttons, check boxes, radio buttons and text fields.

use boa_engine::{Context, JsArgs};
use dom_query::{NodeId, NodeRef};
use rustc_hash::FxHashMap;

use super::{
    attributes::{self, text_attribute},
    dom, editing, forms, inclusive_ancestors, layout,
    node::text_or_empty,
    query, this_node, tree,
};
use crate::{
    browser::bindings::{
        idl::{DONE, text},
        store::own,
    },
    js::Accessor,
};

/// What has come apart from the attributes.
#[derive(Default)]
struct Controls {
    checked: FxHashMap<NodeId, bool>,
    values: FxHashMap<NodeId, String>,
}

pub(super) const TYPE: Accessor =
    ("type", |this, _, js| query(this, js, |input| text(&input_type(&input))), text_attribute!("type").2);

pub(super) const CHECKED: Accessor = (
    "checked",
    |this, _, js| Ok(is_checked(this_node(this, js)?, js).into()),
    Some(|this, args, js| {
        this_node(this, js)
            .map(|input| set_checked(input, args.get_or_undefined(0).to_boolean(), js))
            .and(DONE)
    }),
);

pub(super) const VALUE: Accessor = (
    "value",
    |this, _, js| Ok(text(&value(this_node(this, js)?, js))),
    Some(|this, args, js| {
        let (element, given, tree) = (this_node(this, js)?, text_or_empty(args, js)?, tree(js));
        let node = tree.get_unchecked(&element);
        if !is_text_field(&node) {
            return attributes::set(element, "value", Some(&given), js).and(DONE);
        }
        let given = if node.has_name("input") { given.replace(['\n', '\r'], "") } else { given };
        editing::script_sets_value(element, &given, js);
        set_value(element, given, js);
        DONE
    }),
);

pub(crate) fn input_type(control: &NodeRef) -> String {
    match control.attr_or("type", "").to_ascii_lowercase() {
        kind if control.has_name("button") && kind != "button" && kind != "reset" => "submit".to_owned(),
        kind if kind.is_empty() => "text".to_owned(),
        kind => kind,
    }
}

pub(super) fn is_control(node: &NodeRef) -> bool {
    ["button", "input", "textarea"].iter().any(|name| node.has_name(name))
}

pub(crate) fn is_disabled(node: &NodeRef) -> bool {
    is_control(node) && node.has_attr("disabled")
}

pub(super) fn is_checkable(node: &NodeRef) -> bool {
    node.has_name("input") && matches!(input_type(node).as_str(), "checkbox" | "radio")
}

pub(crate) fn is_radio(node: &NodeRef) -> bool {
    node.has_name("input") && input_type(node) == "radio"
}

pub(crate) fn is_text_field(node: &NodeRef) -> bool {
    node.has_name("textarea")
        || (node.has_name("input") && matches!(input_type(node).as_str(), "text" | "search" | "password"))
}

pub(super) fn is_checked(input: NodeId, js: &mut Context) -> bool {
    let by_default = dom(js).tree.get_unchecked(&input).has_attr("checked");
    own::<Controls>(js).checked.get(&input).copied().unwrap_or(by_default)
}

pub(super) fn set_checked(input: NodeId, is_checked: bool, js: &mut Context) {
    own::<Controls>(js).checked.insert(input, is_checked);
    uncheck_rivals(&tree(js).get_unchecked(&input), js);
}

/// The other checked members of a "radio button group".
pub(super) fn checked_rivals(radio: &NodeRef, js: &mut Context) -> Vec<NodeId> {
    let group = |node: &NodeRef| {
        let name = node.attr("name").filter(|name| is_radio(node) && !name.is_empty())?;
        Some((name, forms::owner(node).map(|form| form.id)))
    };
    let Some(own_group) = group(radio) else { return Vec::new() };
    let root = inclusive_ancestors(radio.tree, radio.id).pop().unwrap_or(*radio);
    let rivals =
        root.descendants_it().filter(|node| node.id != radio.id && group(node).as_ref() == Some(&own_group));
    rivals.map(|rival| rival.id).filter(|&rival| is_checked(rival, js)).collect()
}

/// A node may have become the checked one of its group.
pub(super) fn uncheck_rivals(node: &NodeRef, js: &mut Context) {
    if is_radio(node) && is_checked(node.id, js) {
        for rival in checked_rivals(node, js) {
            own::<Controls>(js).checked.insert(rival, false);
        }
    }
}

pub(super) fn value(element: NodeId, js: &mut Context) -> String {
    let tree = tree(js);
    let node = tree.get_unchecked(&element);
    let default = if node.has_name("textarea") {
        node.text()
    } else {
        node.attr_or("value", if is_checkable(&node) { "on" } else { "" })
    };
    own::<Controls>(js).values.get(&element).map_or_else(|| default.to_string(), String::clone)
}

pub(super) fn set_value(field: NodeId, value: String, js: &mut Context) {
    layout::may_have_changed(&tree(js).get_unchecked(&field), js);
    own::<Controls>(js).values.insert(field, value);
}
