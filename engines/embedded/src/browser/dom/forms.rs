//! Submitting a form, as far as its event. To go further would leave the page.
//!
//! <https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#form-submission-2>

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use dom_query::{NodeId, NodeRef};
use rustc_hash::FxHashSet;

use super::{activation, controls, is_connected, this_node, tree, wrap, wrap_or_null};
use crate::{
    browser::{
        bindings::{idl::DONE, store::own},
        events::{
            event::{self, Flags},
            event_kinds::SUBMIT_EVENT,
            target,
        },
    },
    js::refuse,
};

/// The forms that are "firing submission events".
#[derive(Default)]
struct Submitting(FxHashSet<NodeId>);

/// The "form owner"
pub(super) fn owner<'a>(control: &NodeRef<'a>) -> Option<NodeRef<'a>> {
    std::iter::successors(control.parent(), NodeRef::parent).find(|ancestor| ancestor.has_name("form"))
}

fn is_submit_button(node: &NodeRef) -> bool {
    controls::is_control(node) && controls::input_type(node) == "submit"
}

fn is_surely_valid(node: &NodeRef, js: &mut Context) -> bool {
    let is_filled = controls::is_text_field(node) && !controls::value(node.id, js).is_empty();
    !node.has_attr("minlength") && !node.has_attr("pattern") && (is_filled || !node.has_attr("required"))
}

pub(super) fn submit(form: &NodeRef, submitter: Option<NodeId>, js: &mut Context) -> JsResult<()> {
    let is_valid =
        form.has_attr("novalidate") || form.descendants_it().all(|node| is_surely_valid(&node, js));
    if !is_valid || !is_connected(form.id, js) {
        return Err(refuse(
            js,
            "submitting a form that may fail its constraints, or is outside the document",
        ));
    }
    if !own::<Submitting>(js).0.insert(form.id) {
        return Ok(());
    }
    let fields = [("submitter", wrap_or_null(submitter, js))];
    let event = event::trusted(&SUBMIT_EVENT, "submit", Flags { composed: false, ..Flags::ALL }, fields, js);
    if target::dispatch(&event, &wrap(form.id, js), js)? {
        return Err(refuse(js, "submitting a form without `preventDefault()`"));
    }
    own::<Submitting>(js).0.remove(&form.id);
    Ok(())
}

/// "Implicit submission", by Enter in a field.
pub(crate) fn submit_implicitly(field: &NodeRef, js: &mut Context) -> JsResult<()> {
    let Some(form) = owner(field) else { return Ok(()) };
    let is_blocking = |node: &NodeRef| node.has_name("input") && controls::is_text_field(node);
    match form.descendants_it().find(is_submit_button) {
        Some(button) if controls::is_disabled(&button) => Ok(()),
        Some(button) => activation::click_for_user(button.id, js),
        None if form.descendants_it().filter(is_blocking).count() > 1 => Ok(()),
        None => submit(&form, None, js),
    }
}

pub(super) fn request_submit(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    if !args.get_or_undefined(0).is_null_or_undefined() {
        return Err(refuse(js, "`requestSubmit` with a submitter"));
    }
    submit(&tree(js).get_unchecked(&this_node(this, js)?), None, js).and(DONE)
}
