//! What events ask of the targets that are nodes. The DOM answers.

use boa_engine::{Context, JsObject, JsResult};
use dom_query::NodeId;

use super::store::table;

/// Ends an activation. It is told whether the event went uncancelled.
pub(crate) type FinishActivation = Box<dyn FnOnce(bool, &mut Context) -> JsResult<()>>;

pub(crate) trait Nodes {
    /// The targets that an event passes, from `target` outwards.
    fn event_path(&self, target: &JsObject, kind: &str, js: &mut Context) -> Vec<JsObject>;

    /// Whether an object is the window or the document.
    fn is_whole_page(&self, object: &JsObject, js: &mut Context) -> bool;

    /// Whether an object stands for an element with one of these names.
    fn has_tag(&self, object: &JsObject, names: &[&str], js: &mut Context) -> bool;

    /// Whether an object is an element, and it, its form or the document has this member in a real browser.
    fn has_member_in_scope(&self, object: &JsObject, name: &str, js: &mut Context) -> bool;

    /// Finds the activation target among `candidates`, and runs its "legacy-pre-activation behavior".
    fn begin_activation(
        &self,
        event: &JsObject,
        kind: &str,
        candidates: &[JsObject],
        js: &mut Context,
    ) -> JsResult<Option<FinishActivation>>;
}

pub(crate) fn is_node(object: &JsObject, js: &mut Context) -> bool {
    table::<NodeId>(js).contains_key(object)
}
