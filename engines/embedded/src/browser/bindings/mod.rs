//! What every browser API is made of: Web IDL, the insides of objects, tasks, and the page.

pub(super) mod exception;
pub(super) mod idl;
pub(super) mod promises;
pub(super) mod store;
pub(super) mod tasks;

use std::sync::Arc;

use boa_engine::Context;

use super::{
    interests::{Interest, Interests},
    page::Page,
};
use crate::js::state;

pub(super) fn page(js: &mut Context) -> Arc<Page> {
    state::<Arc<Page>>(js).clone()
}

/// Whether the tasks behind `interest` are being run.
pub(super) fn attends_to(interest: Interest, js: &mut Context) -> bool {
    state::<Interests>(js).has(interest)
}

/// The program has done something that depends on the tasks behind `interest`.
pub(super) fn notice(interest: Interest, js: &mut Context) {
    state::<Interests>(js).notice(interest);
}
