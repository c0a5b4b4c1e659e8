//! What a click does besides calling listeners.
//!
//! <https://dom.spec.whatwg.org/#eventtarget-activation-behavior>

use boa_engine::{Context, JsObject, JsResult, JsValue};
use dom_query::{NodeId, NodeRef};
use rustc_hash::FxHashSet;

use super::{controls, inclusive_ancestors, is_connected, node_of, query, tag, this_node, tree, wrap};
use crate::{
    browser::api::{
        event::{self, EVENT, Event, Flags},
        event_kinds::{MOUSE_EVENT, POINTER_EVENT, SUBMIT_EVENT, no_modifiers},
        idl::DONE,
        store::{inside, own},
        target,
    },
    js::refuse,
};

/// The elements whose "click in progress flag" is set.
#[derive(Default)]
struct Clicking(FxHashSet<NodeId>);

/// The forms that are "firing submission events".
#[derive(Default)]
struct Submitting(FxHashSet<NodeId>);

/// The "activation target" of a click that is being dispatched.
pub(crate) struct Activated {
    element: NodeId,
    /// What a check box was before.
    was_checked: Option<bool>,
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
    let was_checked = controls::is_check_box(&node).then(|| controls::is_checked(node.id, js));
    was_checked.inspect(|was_checked| controls::set_checked(node.id, !was_checked, js));
    Ok(Some(Activated { element: node.id, was_checked }))
}

impl Activated {
    pub fn finish(self, goes_ahead: bool, js: &mut Context) -> JsResult<()> {
        let (Activated { element, was_checked }, tree) = (self, tree(js));
        let node = tree.get_unchecked(&element);
        let form = inclusive_ancestors(&tree, element).into_iter().find(|ancestor| ancestor.has_name("form"));
        match was_checked {
            Some(was_checked) if !goes_ahead => controls::set_checked(element, was_checked, js),
            Some(_) if is_connected(element, js) => {
                for (kind, flags) in
                    [("input", Flags { composed: true, ..Flags::BUBBLES }), ("change", Flags::BUBBLES)]
                {
                    target::dispatch(&event::trusted(&EVENT, kind, flags, [], js), &wrap(element, js), js)?;
                }
            }
            None if goes_ahead => match (controls::input_type(&node).as_str(), form) {
                _ if !controls::is_control(&node) => {
                    return Err(refuse(js, format!("what a click on `<{}>` does", tag(&node))));
                }
                ("submit", Some(form)) if !controls::is_disabled(&node) => submit(&form, element, js)?,
                ("reset", Some(_)) => return Err(refuse(js, "resetting a form")),
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }
}

/// "Submit" a form, as far as its event. To go further would leave the page.
fn submit(form: &NodeRef, submitter: NodeId, js: &mut Context) -> JsResult<()> {
    let is_validated =
        |node: NodeRef| ["minlength", "pattern", "required"].iter().any(|name| node.has_attr(name));
    if !is_connected(form.id, js) || form.descendants_it().any(is_validated) {
        return Err(refuse(js, "submitting a form that has constraints, or is outside the document"));
    }
    if !own::<Submitting>(js).0.insert(form.id) {
        return Ok(());
    }
    let fields = [("submitter", wrap(submitter, js).into())];
    let event = event::trusted(&SUBMIT_EVENT, "submit", Flags { composed: false, ..Flags::ALL }, fields, js);
    if target::dispatch(&event, &wrap(form.id, js), js)? {
        return Err(refuse(js, "submitting a form without `preventDefault()`"));
    }
    own::<Submitting>(js).0.remove(&form.id);
    Ok(())
}

/// `element.click()`
pub(super) fn click(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let element = this_node(this, js)?;
    if query(this, js, |node| controls::is_disabled(&node))? || !own::<Clicking>(js).0.insert(element) {
        return DONE;
    }
    let event = event::trusted(
        &POINTER_EVENT,
        "click",
        Flags::ALL,
        [&no_modifiers()[..], &[("button", 0.into()), ("detail", 0.into())]].concat(),
        js,
    );
    inside::<Event>(&event.clone().into(), js)?.is_trusted = false;
    target::dispatch(&event, &wrap(element, js), js)?;
    own::<Clicking>(js).0.remove(&element);
    DONE
}
