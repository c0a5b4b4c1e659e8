//! What every browser API is made of: Web IDL, the insides of objects, tasks, and the page.

pub(super) mod exception;
pub(super) mod idl;
pub(super) mod nodes;
pub(super) mod own_properties;
pub(super) mod promises;
pub(super) mod realm;
pub(super) mod store;
pub(super) mod tasks;

pub(super) use realm::{attends_to, browser_state, emit, notice, page};
