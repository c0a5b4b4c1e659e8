//! What a real user's clicks, keys and answers have in common.

use boa_engine::{Context, JsResult, JsValue};
use dom_query::NodeId;

use crate::{
    browser::{
        dom::wrappers::wrap,
        events::{
            dispatch::dispatch,
            event::{self, Flags},
            event_kinds::no_modifiers,
        },
    },
    js::Class,
};

/// How long a user may seem to take, for a program that times it: usually, at least and at most.
pub(super) const USERS_TIME_MS: [u64; 3] = [1, 0, 1_000];

/// Fires an event of the mouse or the keyboard. False if it was cancelled.
pub(super) fn fire_for_user(
    class: &Class,
    kind: &str,
    fields: &[(&'static str, JsValue)],
    at: NodeId,
    js: &mut Context,
) -> JsResult<bool> {
    let event = event::trusted(class, kind, Flags::ALL, [fields, &no_modifiers()].concat(), js);
    dispatch(&event, &wrap(at, js), js)
}
