//! What the document knows of its script elements.

use boa_engine::{Context, JsResult};
use dom_query::NodeId;
use rustc_hash::FxHashSet;

use super::parsed_node;
use crate::{browser::bindings::store::own, js::state};

/// "Prepare the script element"
pub(crate) type Prepare = fn(NodeId, &mut Context) -> JsResult<()>;

/// Finds a script's element, which builds the document.
#[derive(Clone, Copy)]
pub(crate) enum Element {
    /// Its place in the page's nodes.
    Parsed(usize),
    Inserted(NodeId),
}

#[derive(Default)]
pub(crate) struct Scripts {
    /// Elements that `createElement` made, and that have not started. No other runs on insertion.
    pub unstarted: FxHashSet<NodeId>,
    /// Those whose `async` was set to false.
    pub in_order: FxHashSet<NodeId>,
    pub current: Option<Element>,
}

impl Element {
    pub fn node(self, js: &mut Context) -> NodeId {
        match self {
            Element::Parsed(at) => parsed_node(at, js),
            Element::Inserted(element) => element,
        }
    }
}

/// `document.currentScript`
pub(super) fn current(js: &mut Context) -> Option<NodeId> {
    own::<Scripts>(js).current.map(|element| element.node(js))
}

/// A node was inserted or changed in a way that would start it, if it is a script.
pub(super) fn prepare(element: NodeId, js: &mut Context) -> JsResult<()> {
    let prepare = *state::<Prepare>(js);
    prepare(element, js)
}
