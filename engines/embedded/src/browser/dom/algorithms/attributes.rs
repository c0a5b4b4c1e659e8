//! Changing an attribute.

use boa_engine::{Context, JsResult};
use dom_query::NodeId;

use super::{
    focus, names,
    observers::{self, Change},
};
use crate::{
    browser::{
        dom::{
            data::{controls, document::tree, layout, live_lists, script_elements, tags},
            wrappers::wrap,
        },
        events::{handlers, modelled_events::is_handler_name},
    },
    js::refuse,
};

/// Sets or removes an attribute, and does all that follows from that.
pub(crate) fn set(element: NodeId, name: &str, value: Option<&str>, js: &mut Context) -> JsResult<()> {
    let tree = tree(js);
    let node = tree.get_unchecked(&element);
    let old = node.attr(name).map(|old| old.to_string());
    if old.is_none() && value.is_none() {
        return Ok(());
    }
    if old.as_deref() != value {
        layout::attribute_changes(&node, name, value, js);
    }
    observers::queue_record(element, Change::Attribute { name: name.to_owned(), old }, js);
    match value {
        Some(value) => node.set_attr(name, value),
        None => node.remove_attr(name),
    }
    if let Some(what) = tags::unmodelled(&node) {
        return Err(refuse(js, what));
    }
    match name {
        "class" => live_lists::class_changes(&node, js),
        "id" | "name" => names::index(&node, js),
        _ => update_handler(element, name, value, js)?,
    }
    controls::uncheck_rivals(&node, js);
    focus::check_still_focusable(js)?;
    script_elements::prepare(element, js)
}

pub(crate) fn set_boolean(element: NodeId, name: &str, is_on: bool, js: &mut Context) -> JsResult<()> {
    set(element, name, is_on.then_some(""), js)
}

pub(crate) fn update_handler(
    element: NodeId,
    name: &str,
    value: Option<&str>,
    js: &mut Context,
) -> JsResult<()> {
    if !is_handler_name(name) {
        return Ok(());
    }
    handlers::set_from_attribute(wrap(element, js), &name["on".len()..], value, js)
}
