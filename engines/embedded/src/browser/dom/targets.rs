//! Nodes as the targets of events.

use boa_engine::{Context, JsObject, JsResult};
use dom_query::NodeRef;
use loopcheck_core::Host;

use super::{
    algorithms::{activation, names},
    data::{
        controls,
        document::{is_connected, root, tree, tree_unseen},
        nodes::{has_tag, inclusive_ancestors},
    },
    interfaces,
    wrappers::{node_of, wrap},
};
use crate::{
    browser::bindings::nodes::{FinishActivation, Nodes},
    js::has_member,
};

pub(crate) struct Targets;

impl Nodes for Targets {
    fn event_path(&self, target: &JsObject, kind: &str, js: &mut Context) -> Vec<JsObject> {
        let Some(node) = node_of(target, js) else { return vec![target.clone()] };
        let tree = tree_unseen(js);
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
        node_of(object, js).is_some_and(|node| has_tag(&tree_unseen(js).get_unchecked(&node), names))
    }

    fn has_member_in_scope(&self, object: &JsObject, name: &str, js: &mut Context) -> bool {
        let Some(element) = node_of(object, js) else { return false };
        let tree = tree(js);
        let element = tree.get_unchecked(&element);
        let has_name = |node: &NodeRef| {
            has_real_member(node, name)
                || (node.has_name("form") && !names::controls_named(node, name).is_empty())
        };
        let form = controls::form_owner(&element).filter(|_| controls::is_control(&element));
        has_name(&element) || form.is_some_and(|form| has_name(&form)) || has_name(&tree.root())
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

fn has_real_member(node: &NodeRef, name: &str) -> bool {
    let mut classes = std::iter::successors(Some(interfaces::class_of(node)), |class| class.parent);
    classes.any(|class| has_member(Host::Browser, &format!("{}.prototype", class.name), name))
}
