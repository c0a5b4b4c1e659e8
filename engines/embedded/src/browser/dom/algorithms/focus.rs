//! The focus, in a page that has the system's.
//!
//! <https://html.spec.whatwg.org/multipage/interaction.html#focus-update-steps>

use boa_engine::{Context, JsResult};
use dom_query::{NodeId, NodeRef};
use loopcheck_core::Input;

use super::editing;
use crate::{
    browser::{
        bindings::{attends_to, notice, page, store::own},
        dom::{
            data::{
                controls,
                document::tree,
                layout,
                nodes::{inclusive_ancestors, is_inside},
            },
            wrappers::{wrap, wrap_or_null},
        },
        events::{
            dispatch::{dispatch, dispatch_disputed},
            event::{self, Flags},
            event_kinds::FOCUS_EVENT,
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

pub(crate) fn active_element_seen(js: &mut Context) -> Option<NodeId> {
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
    if let Some(old) = old {
        fire_pair("blur", "focusout", old, new, js)?;
    }
    own::<Focus>(js).element = new;
    if let Some(new) = new {
        fire_pair("focus", "focusin", new, old, js)?;
    }
    own::<Focus>(js).is_moving = false;
    Ok(())
}

/// Fires an event of the focus, and then its twin that bubbles.
fn fire_pair(kind: &str, twin: &str, at: NodeId, related: Option<NodeId>, js: &mut Context) -> JsResult<()> {
    for (kind, bubbles) in [(kind, false), (twin, true)] {
        let flags = Flags { bubbles, cancelable: false, composed: true };
        let fields = [("relatedTarget", wrap_or_null(related, js))];
        dispatch(&event::trusted(&FOCUS_EVENT, kind, flags, fields, js), &wrap(at, js), js)?;
    }
    Ok(())
}

pub(crate) fn follow_press(pressed: NodeId, js: &mut Context) -> JsResult<()> {
    editing::forget_caret(js);
    move_to(inclusive_ancestors(&tree(js), pressed).into_iter().find(is_focusable).map(|node| node.id), js)
}

pub(crate) fn focus(element: NodeId, js: &mut Context) -> JsResult<()> {
    let tree = tree(js);
    let node = tree.get_unchecked(&element);
    attend(js);
    if !layout::has_known_style(&node, js) || page(js).program.hidden || page(js).program.watch.layout {
        return Err(refuse(
            js,
            "`focus()` under styles that are not modelled, in a hidden page, or while layouts are watched",
        ));
    }
    if is_focusable(&node) { move_to(Some(element), js) } else { Ok(()) }
}

pub(crate) fn blur(element: NodeId, js: &mut Context) -> JsResult<()> {
    attend(js);
    if own::<Focus>(js).element == Some(element) { move_to(None, js) } else { Ok(()) }
}

/// A dialog takes the focus and gives it back. Only some engines tell the element that had it.
pub(crate) fn lend_to_dialog(js: &mut Context) -> JsResult<()> {
    let Some(element) = own::<Focus>(js).element else { return Ok(()) };
    for kind in ["blur", "focusout", "focus", "focusin"] {
        dispatch_disputed(kind, &wrap(element, js), "a dialog", js)?;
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

pub(crate) fn check_removal(removed: NodeId, js: &mut Context) -> JsResult<()> {
    let holds_focus =
        own::<Focus>(js).element.is_some_and(|focused| is_inside(&tree(js).get_unchecked(&focused), removed));
    if holds_focus { fix_up(js) } else { Ok(()) }
}

pub(crate) fn check_still_focusable(js: &mut Context) -> JsResult<()> {
    let has_lost =
        own::<Focus>(js).element.is_some_and(|focused| !is_focusable(&tree(js).get_unchecked(&focused)));
    if has_lost { fix_up(js) } else { Ok(()) }
}
