//! What a click does besides calling listeners.
//!
//! <https://dom.spec.whatwg.org/#eventtarget-activation-behavior>

use boa_engine::{Context, JsObject, JsResult, JsValue};
use dom_query::{NodeId, NodeRef};
use rustc_hash::FxHashSet;

use super::{controls, focus, forms, is_connected, names, node_of, query, root, tag, this_node, tree, wrap};
use crate::{
    browser::{
        bindings::{
            idl::DONE,
            store::{Fields, inside, own},
        },
        events::{
            event::{self, EVENT, Event, Flags},
            event_kinds::{MOUSE_EVENT, POINTER_EVENT, no_modifiers},
            target,
        },
    },
    js::refuse,
};

/// The elements whose "click in progress flag" is set.
#[derive(Default)]
struct Clicking(FxHashSet<NodeId>);

/// The "activation target" of a click that is being dispatched.
pub(crate) struct Activated {
    element: NodeId,
    /// What a check box or radio button was before.
    was_checked: Option<bool>,
    /// The radio buttons that it unchecked.
    rivals: Vec<NodeId>,
    is_by_user: bool,
}

pub(crate) fn has_behaviour(node: &NodeRef) -> bool {
    node.has_name("button")
        || node.has_name("input")
        || node.has_name("label")
        || (node.has_name("a") && node.has_attr("href"))
}

/// Finds the activation target among `candidates`, and runs its "legacy-pre-activation behavior".
pub(crate) fn begin(
    event: &JsObject,
    kind: &str,
    candidates: &[JsObject],
    js: &mut Context,
) -> JsResult<Option<Activated>> {
    if kind != "click" || node_of(&candidates[0], js).is_none() {
        return Ok(None);
    }
    let (tree, is_mouse_event) =
        (tree(js), JsValue::from(event.clone()).instance_of(&MOUSE_EVENT.constructor(js).into(), js)?);
    let nodes: Vec<_> = candidates
        .iter()
        .filter_map(|candidate| node_of(candidate, js))
        .map(|node| tree.get_unchecked(&node))
        .collect();
    if nodes.iter().any(controls::is_disabled) {
        return Err(refuse(js, "dispatching a click through a disabled control"));
    }
    let Some(node) = nodes.into_iter().find(has_behaviour).filter(|_| is_mouse_event) else {
        return Ok(None);
    };
    let was_checked = controls::is_checkable(&node).then(|| controls::is_checked(node.id, js));
    let rivals = controls::checked_rivals(&node, js);
    was_checked
        .inspect(|was_checked| controls::set_checked(node.id, !was_checked || controls::is_radio(&node), js));
    let is_by_user = inside::<Event>(&event.clone().into(), js)?.is_trusted;
    Ok(Some(Activated { element: node.id, was_checked, rivals, is_by_user }))
}

impl Activated {
    pub fn finish(self, goes_ahead: bool, js: &mut Context) -> JsResult<()> {
        let (Activated { element, was_checked, rivals, is_by_user }, tree) = (self, tree(js));
        let node = tree.get_unchecked(&element);
        match was_checked {
            Some(was_checked) if !goes_ahead => {
                controls::set_checked(element, was_checked, js);
                rivals.into_iter().for_each(|rival| controls::set_checked(rival, true, js));
            }
            Some(true) if controls::is_radio(&node) => {}
            Some(_) if is_connected(element, js) => {
                for (kind, flags) in
                    [("input", Flags { composed: true, ..Flags::BUBBLES }), ("change", Flags::BUBBLES)]
                {
                    target::dispatch(&event::trusted(&EVENT, kind, flags, [], js), &wrap(element, js), js)?;
                }
            }
            None if goes_ahead && is_by_user && node.has_name("label") => follow_label(&node, js)?,
            None if goes_ahead => match (controls::input_type(&node).as_str(), forms::owner(&node)) {
                _ if !controls::is_control(&node) => {
                    return Err(refuse(js, format!("what a click on `<{}>` does", tag(&node))));
                }
                ("submit", Some(form)) if !controls::is_disabled(&node) => {
                    forms::submit(&form, Some(element), js)?
                }
                ("reset", Some(_)) => return Err(refuse(js, "resetting a form")),
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }
}

/// Passes a user's click on to the "labeled control".
fn follow_label(label: &NodeRef, js: &mut Context) -> JsResult<()> {
    // Engines disagree on whether the control gets the focus or the click first.
    if focus::is_attended_to(js) {
        return Err(refuse(js, "a click on a `<label>`, in a program that attends to the focus"));
    }
    let control = match label.attr("for") {
        Some(id) => names::element_by_id(root(js), &id, js).map(|control| label.tree.get_unchecked(&control)),
        None => label.descendants_it().find(controls::is_control),
    };
    match control.filter(|control| controls::is_control(control) && !controls::is_disabled(control)) {
        Some(control) => click_for_user(control.id, js),
        None => Ok(()),
    }
}

fn synthetic_click(js: &mut Context) -> JsObject {
    let fields = [&no_modifiers()[..], &[("button", 0.into())]].concat();
    event::trusted(&POINTER_EVENT, "click", Flags::ALL, fields, js)
}

/// The click that a key or a label makes.
pub(crate) fn click_for_user(element: NodeId, js: &mut Context) -> JsResult<()> {
    target::dispatch(&synthetic_click(js), &wrap(element, js), js).map(drop)
}

/// `element.click()`
pub(super) fn click(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let element = this_node(this, js)?;
    if query(this, js, |node| controls::is_disabled(&node))? || !own::<Clicking>(js).0.insert(element) {
        return DONE;
    }
    let event = synthetic_click(js);
    Fields::set(&event, "detail", 0, js);
    inside::<Event>(&event.clone().into(), js)?.is_trusted = false;
    target::dispatch(&event, &wrap(element, js), js)?;
    own::<Clicking>(js).0.remove(&element);
    DONE
}
