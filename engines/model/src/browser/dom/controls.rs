//! Buttons, check boxes and text fields.

use boa_engine::{Context, JsArgs, JsResult};
use dom_query::{NodeId, NodeRef};
use rustc_hash::FxHashMap;

use super::{
    attributes::{self, text_attribute},
    layout,
    node::text_or_empty,
    query, this_node, tree,
};
use crate::{
    browser::api::{
        idl::{DONE, text},
        store::own,
    },
    js::{Accessor, refuse},
};

/// What has come apart from the attributes.
#[derive(Default)]
struct Controls {
    checked: FxHashMap<NodeId, bool>,
    /// A value, and whether the user typed the last of it.
    values: FxHashMap<NodeId, (String, bool)>,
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
        layout::may_have_changed(&node, js);
        own::<Controls>(js).values.insert(element, (given, false));
        DONE
    }),
);

pub(super) fn input_type(control: &NodeRef) -> String {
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

pub(super) fn is_check_box(node: &NodeRef) -> bool {
    node.has_name("input") && input_type(node) == "checkbox"
}

pub(crate) fn is_text_field(node: &NodeRef) -> bool {
    node.has_name("textarea")
        || (node.has_name("input") && matches!(input_type(node).as_str(), "text" | "search" | "password"))
}

pub(super) fn is_checked(input: NodeId, js: &mut Context) -> bool {
    own::<Controls>(js)
        .checked
        .get(&input)
        .copied()
        .unwrap_or_else(|| tree(js).get_unchecked(&input).has_attr("checked"))
}

pub(super) fn set_checked(input: NodeId, is_checked: bool, js: &mut Context) {
    own::<Controls>(js).checked.insert(input, is_checked);
}

fn value(element: NodeId, js: &mut Context) -> String {
    let tree = tree(js);
    let node = tree.get_unchecked(&element);
    let default = if node.has_name("textarea") {
        node.text()
    } else {
        node.attr_or("value", if is_check_box(&node) { "on" } else { "" })
    };
    own::<Controls>(js).values.get(&element).map_or_else(|| default.to_string(), |(value, _)| value.clone())
}

pub(super) fn was_typed_in(field: NodeId, js: &mut Context) -> bool {
    own::<Controls>(js).values.get(&field).is_some_and(|(_, is_typed)| *is_typed)
}

/// The user types at the end of a field. Elsewhere the caret would depend on where the click fell.
pub(crate) fn type_text(field: NodeId, typed: &str, js: &mut Context) -> JsResult<()> {
    let (old, tree) = (value(field, js), tree(js));
    if !(old.is_empty() || was_typed_in(field, js)) || tree.get_unchecked(&field).has_attr("readonly") {
        return Err(refuse(js, "typing in a field that is read-only, or holds text already"));
    }
    layout::may_have_changed(&tree.get_unchecked(&field), js);
    own::<Controls>(js).values.insert(field, (old + typed, true));
    Ok(())
}
