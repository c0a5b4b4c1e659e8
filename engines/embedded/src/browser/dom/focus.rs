//! The focus, in a page that has the system's.
//!
//! <https://html.spec.whatwg.org/multipage/interaction.html#focus-update-steps>

use boa_engine::{Context, JsResult, JsValue};
use dom_query::{NodeId, NodeRef};
use loopcheck_core::Input;

use super::{controls, editing, inclusive_ancestors, layout, this_node, tree, wrap, wrap_or_null};
use crate::{
    browser::{
        bindings::{attends_to, idl::DONE, notice, page, store::own},
        events::{
            event::{self, Flags},
            event_kinds::FOCUS_EVENT,
            target,
        },
        interests::Interest,
    },
    js::refuse,
};

#[derive(Default)]
struct Focus {
    element: Option<NodeId>,
    is_moving: bool,
}

/// Engines disagree on when such an element loses the focus, and on whether `blur` fires.
const FIXUP: &str =
    "removing, hiding or disabling the element that has the focus, in a program that attends to the focus";

fn is_focusable(node: &NodeRef) -> bool {
    let by_nature = controls::is_control(node) || (node.has_name("a") && node.has_attr("href"));
    (by_nature || node.has_attr("tabindex")) && !controls::is_disabled(node) && layout::has_box(node)
}

/// The element that gets the user's keys.
pub(crate) fn active_element(js: &mut Context) -> Option<NodeId> {
    own::<Focus>(js).element.or_else(|| tree(js).body().map(|body| body.id))
}

/// The program asks or changes where the focus is, which a press of the mouse changes too.
fn attend(js: &mut Context) {
    if page(js).has_input() {
        notice(Interest::MouseDown, js);
    }
}

pub(super) fn active_element_seen(js: &mut Context) -> Option<NodeId> {
    attend(js);
    active_element(js)
}

fn move_to(new: Option<NodeId>, js: &mut Context) -> JsResult<()> {
    let Focus { element: old, is_moving } = *own(js);
    if old == new {
        return Ok(());
    }
    if is_moving {
        return Err(refuse(js, "moving the focus from a listener of its events"));
    }
    *own(js) = Focus { element: None, is_moving: true };
    editing::forget_caret(js);
    if editing::is_under_way(js) {
        attend(js);
        editing::commit(js)?;
    }
    for (element, other, holder, kinds) in
        [(old, new, None, ["blur", "focusout"]), (new, old, new, ["focus", "focusin"])]
    {
        *own(js) = Focus { element: holder, is_moving: true };
        let Some(element) = element else { continue };
        for (kind, bubbles) in kinds.into_iter().zip([false, true]) {
            let (flags, fields) = (
                Flags { bubbles, cancelable: false, composed: true },
                [("relatedTarget", wrap_or_null(other, js))],
            );
            target::dispatch(&event::trusted(&FOCUS_EVENT, kind, flags, fields, js), &wrap(element, js), js)?;
        }
    }
    own::<Focus>(js).is_moving = false;
    Ok(())
}

pub(crate) fn follow_press(pressed: NodeId, js: &mut Context) -> JsResult<()> {
    editing::forget_caret(js);
    move_to(inclusive_ancestors(&tree(js), pressed).into_iter().find(is_focusable).map(|node| node.id), js)
}

pub(super) fn focus(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (element, tree) = (this_node(this, js)?, tree(js));
    let node = tree.get_unchecked(&element);
    attend(js);
    if !layout::has_known_style(&node, js) || page(js).program.hidden || page(js).program.watch.layout {
        return Err(refuse(
            js,
            "`focus()` under styles that are not modelled, in a hidden page, or while layouts are watched",
        ));
    }
    if is_focusable(&node) { move_to(Some(element), js).and(DONE) } else { DONE }
}

pub(super) fn blur(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    attend(js);
    if Some(this_node(this, js)?) == own::<Focus>(js).element { move_to(None, js).and(DONE) } else { DONE }
}

/// A dialog takes the focus and gives it back. Only some engines tell the element that had it.
pub(crate) fn lend_to_dialog(js: &mut Context) -> JsResult<()> {
    let Some(element) = own::<Focus>(js).element else { return Ok(()) };
    for kind in ["blur", "focusout", "focus", "focusin"] {
        target::dispatch_disputed(kind, &wrap(element, js), "a dialog", js)?;
    }
    Ok(())
}

/// Whether the program could tell where the focus is.
pub(crate) fn is_attended_to(js: &mut Context) -> bool {
    let input = &page(js).program.input;
    let has_keys = input.iter().any(|input| matches!(input, Input::Key(_)));
    input.is_empty() || has_keys || attends_to(Interest::MouseDown, js)
}

/// The focused element can no longer hold the focus.
fn fix_up(js: &mut Context) -> JsResult<()> {
    own::<Focus>(js).element = None;
    if is_attended_to(js) { Err(refuse(js, FIXUP)) } else { Ok(()) }
}

pub(super) fn check_removal(removed: NodeId, js: &mut Context) -> JsResult<()> {
    let holds_focus = own::<Focus>(js)
        .element
        .is_some_and(|focused| inclusive_ancestors(&tree(js), focused).iter().any(|node| node.id == removed));
    if holds_focus { fix_up(js) } else { Ok(()) }
}

pub(super) fn check_still_focusable(js: &mut Context) -> JsResult<()> {
    let has_lost =
        own::<Focus>(js).element.is_some_and(|focused| !is_focusable(&tree(js).get_unchecked(&focused)));
    if has_lost { fix_up(js) } else { Ok(()) }
}
