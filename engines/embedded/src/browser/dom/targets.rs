//! Nodes as the targets of events.

use boa_engine::{Context, JsObject, JsResult};

use super::{activation, dom, inclusive_ancestors, is_connected, node_of, root, tags, wrap};
use crate::browser::events::nodes::{FinishActivation, Nodes};

pub(super) struct Targets;

impl Nodes for Targets {
    fn event_path(&self, target: &JsObject, kind: &str, js: &mut Context) -> Vec<JsObject> {
        let Some(node) = node_of(target, js) else { return vec![target.clone()] };
        let tree = dom(js).tree.clone();
        let mut path: Vec<_> =
            inclusive_ancestors(&tree, node).iter().map(|node| wrap(node.id, js)).collect();
        if is_connected(node, js) && kind != "load" {
            path.push(js.global_object());
        }
        path
    }

    fn is_whole_page(&self, object: &JsObject, js: &mut Context) -> bool {
        *object == js.global_object() || node_of(object, js).is_some_and(|node| node == root(js))
    }

    fn has_tag(&self, object: &JsObject, names: &[&str], js: &mut Context) -> bool {
        node_of(object, js)
            .is_some_and(|node| names.iter().any(|name| dom(js).tree.get_unchecked(&node).has_name(name)))
    }

    fn has_member_in_scope(&self, object: &JsObject, name: &str, js: &mut Context) -> bool {
        node_of(object, js).is_some_and(|element| tags::has_member_in_scope(element, name, js))
    }

    fn begin_activation(
        &self,
        event: &JsObject,
        kind: &str,
        candidates: &[JsObject],
        js: &mut Context,
    ) -> JsResult<Option<FinishActivation>> {
        let Some(activated) = activation::begin(event, kind, candidates, js)? else { return Ok(None) };
        Ok(Some(Box::new(move |goes_ahead, js| activated.finish(goes_ahead, js))))
    }
}
