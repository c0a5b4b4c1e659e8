//! Submitting a form, as far as its event. To go further would leave the page.
//!
//! <https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#form-submission-2>

use boa_engine::{Context, JsResult};
use dom_query::{NodeId, NodeRef};
use rustc_hash::FxHashSet;

use crate::{
    browser::{
        bindings::store::own,
        dom::{
            data::{controls, document::is_connected},
            wrappers::{wrap, wrap_or_null},
        },
        events::{
            dispatch::dispatch,
            event::{self, Flags},
            event_kinds::SUBMIT_EVENT,
        },
    },
    js::refuse,
};

/// The forms that are "firing submission events".
#[derive(Default)]
struct Submitting(FxHashSet<NodeId>);

fn is_surely_valid(node: &NodeRef, js: &mut Context) -> bool {
    let is_filled = controls::is_text_field(node) && !controls::value(node.id, js).is_empty();
    !node.has_attr("minlength") && !node.has_attr("pattern") && (is_filled || !node.has_attr("required"))
}

pub(crate) fn submit(form: &NodeRef, submitter: Option<NodeId>, js: &mut Context) -> JsResult<()> {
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
    if dispatch(&event, &wrap(form.id, js), js)? {
        return Err(refuse(js, "submitting a form without `preventDefault()`"));
    }
    own::<Submitting>(js).0.remove(&form.id);
    Ok(())
}
