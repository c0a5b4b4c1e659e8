//! What the document knows of its script elements.

use boa_engine::{Context, JsResult};
use dom_query::NodeId;
use rustc_hash::FxHashSet;

use crate::browser::bindings::browser_state;

#[derive(Default)]
pub(crate) struct Scripts {
    /// Elements that `createElement` made, and that have not started. No other runs on insertion.
    pub unstarted: FxHashSet<NodeId>,
    /// Those whose `async` was set to false.
    pub in_order: FxHashSet<NodeId>,
    /// `document.currentScript`
    pub current: Option<NodeId>,
}

/// A node was inserted or changed in a way that would start it, if it is a script.
pub(crate) fn prepare(element: NodeId, js: &mut Context) -> JsResult<()> {
    let prepare = browser_state(js).prepare_script;
    prepare(element, js)
}
