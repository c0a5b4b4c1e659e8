//! What a browser's realm is given at its start, and its line to the loop.

use std::sync::Arc;

use boa_engine::{Context, JsObject, JsResult};
use dom_query::{NodeId, NodeRef};
use loopcheck_model::browser::Effect;

use super::nodes::Nodes;
use crate::{
    browser::{
        interests::{Interest, Interests},
        page::Page,
    },
    js::HostState,
};

/// The last three are the only calls upwards. The standards make each of them too.
pub(crate) struct BrowserState {
    pub page: Arc<Page>,
    pub interests: Interests,
    /// An event passes through the tree, whose changes fire events.
    pub nodes: &'static dyn Nodes,
    /// A change to the tree shows its nodes to the program, whose methods change the tree.
    pub create_wrapper: fn(&NodeRef, &mut Context) -> JsObject,
    /// "Prepare the script element": to insert a script runs it.
    pub prepare_script: fn(NodeId, &mut Context) -> JsResult<()>,
}

impl HostState for BrowserState {
    type Effect = Effect;
}

pub(crate) fn browser_state(js: &mut Context) -> &BrowserState {
    BrowserState::of(js)
}

pub(crate) fn emit(js: &mut Context, effect: Effect) {
    BrowserState::emit(js, effect);
}

pub(crate) fn page(js: &mut Context) -> Arc<Page> {
    browser_state(js).page.clone()
}

/// Whether the tasks behind `interest` are being run.
pub(crate) fn attends_to(interest: Interest, js: &mut Context) -> bool {
    browser_state(js).interests.has(interest)
}

/// The program has done something that depends on the tasks behind `interest`.
pub(crate) fn notice(interest: Interest, js: &mut Context) {
    browser_state(js).interests.notice(interest);
}
