//! What a click does besides calling listeners.
//!
//! <https://dom.spec.whatwg.org/#eventtarget-activation-behavior>

use boa_engine::{Context, JsObject, JsResult, JsValue};
use dom_query::{NodeId, NodeRef};
use rustc_hash::FxHashSet;

use super::{focus, forms, names};
use crate::{
    browser::{
        bindings::store::{Fields, inside, own},
        dom::{
            data::{
                controls,
                document::{is_connected, root, tree},
                nodes::tag,
            },
            wrappers::{node_of, wrap},
        },
        events::{
            dispatch::dispatch,
            event::{self, EVENT, Event, Flags},
            event_kinds::{MOUSE_EVENT, POINTER_EVENT, no_modifiers},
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
    let tree = tree(js);
    let event = JsValue::from(event.clone());
    let is_mouse_event = event.instance_of(&MOUSE_EVENT.constructor(js).into(), js)?;
    let nodes: Vec<_> = candidates
        .iter()
        .filter_map(|candidate| node_of(candidate, js))
        .map(|node| tree.get_unchecked(&node))
        .collect();
    if nodes.iter().any(controls::is_disabled) {
        return Err(refuse(js, "dispatching a click through a disabled control"));
    }
    if !is_mouse_event {
        return Ok(None);
    }
    let Some(node) = nodes.into_iter().find(has_behaviour) else { return Ok(None) };
    let was_checked = controls::is_checkable(&node).then(|| controls::is_checked(node.id, js));
    let rivals = controls::checked_rivals(&node, js);
    if let Some(was_checked) = was_checked {
        controls::set_checked(node.id, !was_checked || controls::is_radio(&node), js);
    }
    let is_by_user = inside::<Event>(&event, js)?.is_trusted;
    Ok(Some(Activated { element: node.id, was_checked, rivals, is_by_user }))
}

impl Activated {
    pub fn finish(self, goes_ahead: bool, js: &mut Context) -> JsResult<()> {
        let tree = tree(js);
        let node = tree.get_unchecked(&self.element);
        if !goes_ahead {
            self.undo(js);
            return Ok(());
        }
        match self.was_checked {
            Some(true) if controls::is_radio(&node) => Ok(()),
            Some(_) => announce_change(node.id, js),
            None if self.is_by_user && node.has_name("label") => follow_label(&node, js),
            None => press_button(&node, js),
        }
    }

    /// The "legacy-canceled-activation behavior"
    fn undo(self, js: &mut Context) {
        let Some(was_checked) = self.was_checked else { return };
        controls::set_checked(self.element, was_checked, js);
        for rival in self.rivals {
            controls::set_checked(rival, true, js);
        }
    }
}

fn announce_change(input: NodeId, js: &mut Context) -> JsResult<()> {
    if !is_connected(input, js) {
        return Ok(());
    }
    for (kind, flags) in [("input", Flags { composed: true, ..Flags::BUBBLES }), ("change", Flags::BUBBLES)] {
        dispatch(&event::trusted(&EVENT, kind, flags, [], js), &wrap(input, js), js)?;
    }
    Ok(())
}

fn press_button(node: &NodeRef, js: &mut Context) -> JsResult<()> {
    if !controls::is_control(node) {
        return Err(refuse(js, format!("what a click on `<{}>` does", tag(node))));
    }
    match (controls::input_type(node).as_str(), controls::form_owner(node)) {
        ("submit", Some(form)) if !controls::is_disabled(node) => forms::submit(&form, Some(node.id), js),
        ("reset", Some(_)) => Err(refuse(js, "resetting a form")),
        _ => Ok(()),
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
    dispatch(&synthetic_click(js), &wrap(element, js), js).map(drop)
}

/// `element.click()`
pub(crate) fn click(element: NodeId, js: &mut Context) -> JsResult<()> {
    if controls::is_disabled(&tree(js).get_unchecked(&element)) || own::<Clicking>(js).0.contains(&element) {
        return Ok(());
    }
    own::<Clicking>(js).0.insert(element);
    let event = synthetic_click(js);
    Fields::set(&event, "detail", 0, js);
    inside::<Event>(&event.clone().into(), js)?.is_trusted = false;
    dispatch(&event, &wrap(element, js), js)?;
    own::<Clicking>(js).0.remove(&element);
    Ok(())
}

fn is_submit_button(node: &NodeRef) -> bool {
    controls::is_control(node) && controls::input_type(node) == "submit"
}

/// "Implicit submission", by Enter in a field.
pub(crate) fn submit_implicitly(field: &NodeRef, js: &mut Context) -> JsResult<()> {
    let Some(form) = controls::form_owner(field) else { return Ok(()) };
    let is_blocking = |node: &NodeRef| node.has_name("input") && controls::is_text_field(node);
    match form.descendants_it().find(is_submit_button) {
        Some(button) if controls::is_disabled(&button) => Ok(()),
        Some(button) => click_for_user(button.id, js),
        None if form.descendants_it().filter(is_blocking).count() > 1 => Ok(()),
        None => forms::submit(&form, None, js),
    }
}
