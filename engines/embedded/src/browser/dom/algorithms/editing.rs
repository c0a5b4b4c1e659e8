//! What a user types into a field, and the `change` event that commits it.

use boa_engine::{Context, JsResult, JsValue};
use dom_query::NodeId;

use crate::{
    browser::{
        bindings::{idl::text, store::own},
        dom::{
            data::{controls, document::tree},
            wrappers::wrap,
        },
        events::{
            dispatch::{dispatch, dispatch_disputed},
            event::{self, EVENT, Flags},
            event_kinds::INPUT_EVENT,
        },
    },
    js::refuse,
};

#[derive(Default)]
struct Editing {
    /// The field whose caret is known to be at its end. After a click, that depends on where it fell.
    at_end_of: Option<NodeId>,
    /// Only the focused field can have one.
    edit: Option<Edit>,
}

/// Typing that no `change` has announced yet.
struct Edit {
    field: NodeId,
    before: String,
    /// A script has set the value since, and engines disagree on whether that cancels the `change`.
    is_overwritten: bool,
}

pub(crate) fn forget_caret(js: &mut Context) {
    own::<Editing>(js).at_end_of = None;
}

pub(crate) fn script_sets_value(field: NodeId, value: &str, js: &mut Context) {
    let editing = own::<Editing>(js);
    let Some(edit) = editing.edit.as_mut().filter(|edit| edit.field == field) else { return };
    if edit.before == value {
        editing.edit = None;
    } else {
        edit.is_overwritten = true;
    }
}

/// Types a character at the end of a field or, given none, deletes the last one.
pub(crate) fn type_at_end(field: NodeId, typed: Option<&str>, js: &mut Context) -> JsResult<()> {
    let target = wrap(field, js);
    if tree(js).get_unchecked(&field).has_attr("readonly") {
        return Err(refuse(js, "typing in a field that is read-only"));
    }
    if typed.is_none() && controls::value(field, js).is_empty() {
        return dispatch_disputed("beforeinput", &target, "Backspace in an empty field", js);
    }
    let kind = if typed.is_some() { "insertText" } else { "deleteContentBackward" };
    let fields = [("data", typed.map_or(JsValue::null(), text)), ("inputType", text(kind))];
    let announcement = event::trusted(&INPUT_EVENT, "beforeinput", Flags::ALL, fields.clone(), js);
    if !dispatch(&announcement, &target, js)? {
        return Ok(());
    }
    let before = controls::value(field, js);
    let is_at_end = before.is_empty() || own::<Editing>(js).at_end_of == Some(field);
    let after = match typed {
        Some(typed) => Some(format!("{before}{typed}")),
        // Beyond ASCII, engines delete different amounts.
        None => before.strip_suffix(|last: char| last.is_ascii()).map(str::to_owned),
    };
    let after = after
        .filter(|_| is_at_end)
        .ok_or_else(|| refuse(js, "typing in a field that holds text, with the caret at an unknown place"))?;
    controls::set_value(field, after, js);
    let editing = own::<Editing>(js);
    editing.at_end_of = Some(field);
    editing.edit.get_or_insert(Edit { field, before, is_overwritten: false });
    let input = event::trusted(&INPUT_EVENT, "input", Flags { cancelable: false, ..Flags::ALL }, fields, js);
    dispatch(&input, &target, js).map(drop)
}

pub(crate) fn is_under_way(js: &mut Context) -> bool {
    own::<Editing>(js).edit.is_some()
}

/// The user leaves the field, or presses Enter in it.
pub(crate) fn commit(js: &mut Context) -> JsResult<()> {
    let Some(Edit { field, before, is_overwritten }) = own::<Editing>(js).edit.take() else { return Ok(()) };
    let target = wrap(field, js);
    if is_overwritten {
        return dispatch_disputed("change", &target, "typing that a script has overwritten", js);
    }
    if before != controls::value(field, js) {
        dispatch(&event::trusted(&EVENT, "change", Flags::BUBBLES, [], js), &target, js)?;
    }
    Ok(())
}
