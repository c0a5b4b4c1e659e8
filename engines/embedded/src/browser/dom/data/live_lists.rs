//! What live lists of nodes hold. Each answer is kept until a change may make it untrue.

use std::{collections::VecDeque, rc::Rc};

use boa_engine::Context;
use dom_query::{NodeId, NodeRef};
use rustc_hash::FxHashMap;

use super::{controls, document::tree};
use crate::browser::bindings::store::own;

pub(crate) type NodeIds = Rc<VecDeque<NodeId>>;

/// Which of the nodes below its root a live list holds.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Filter {
    ChildNodes,
    Children,
    Controls,
    Tag(String),
    Classes(String),
}

/// By the root of the lists.
#[derive(Default)]
struct Cache(FxHashMap<NodeId, FxHashMap<Filter, NodeIds>>);

impl Filter {
    fn find(&self, root: &NodeRef) -> NodeIds {
        let below = |is_wanted: &dyn Fn(&NodeRef) -> bool| {
            root.descendants_it().filter(|node| node.is_element() && is_wanted(node)).collect()
        };
        let nodes: Vec<NodeRef> = match self {
            Filter::ChildNodes => root.children(),
            Filter::Children => root.element_children(),
            Filter::Controls => below(&controls::is_control),
            Filter::Tag(name) => below(&|element| name == "*" || element.has_name(name)),
            Filter::Classes(names) => below(&|element| {
                !names.trim().is_empty() && names.split_ascii_whitespace().all(|name| element.has_class(name))
            }),
        };
        Rc::new(nodes.iter().map(|node| node.id).collect())
    }
}

/// Shows `is_kept` each list at a node and above it, with its root. It may bring the list up to date.
fn revise(node: &NodeRef, is_kept: impl Fn(NodeId, &Filter, &mut NodeIds) -> bool, js: &mut Context) {
    let Cache(cache) = own(js);
    for root in std::iter::successors(Some(*node), NodeRef::parent) {
        if let Some(lists) = cache.get_mut(&root.id) {
            lists.retain(|filter, nodes| is_kept(root.id, filter, nodes));
        }
    }
}

/// `child` has just joined `parent`, or is about to leave it.
pub(crate) fn child_moves(child: &NodeRef, parent: &NodeRef, js: &mut Context) {
    let is_kept = |root, filter: &Filter, nodes: &mut NodeIds| match filter {
        Filter::Children if !child.is_element() => true,
        Filter::ChildNodes | Filter::Children => {
            root != parent.id || move_at_an_end(child, Rc::make_mut(nodes))
        }
        Filter::Controls | Filter::Tag(_) | Filter::Classes(_) => !child.is_element(),
    };
    revise(parent, is_kept, js);
}

/// Follows what loops that fill or empty a parent do. False for any other move.
fn move_at_an_end(child: &NodeRef, children: &mut VecDeque<NodeId>) -> bool {
    let is_child = |other: &mut NodeId| *other == child.id;
    if children.pop_front_if(is_child).or_else(|| children.pop_back_if(is_child)).is_some() {
        return true;
    }
    // A last child that was leaving would have been found at the back.
    let is_appended = child.next_sibling().is_none();
    if is_appended {
        children.push_back(child.id);
    }
    is_appended
}

pub(crate) fn class_changes(element: &NodeRef, js: &mut Context) {
    revise(element, |_, filter, _| !matches!(filter, Filter::Classes(_)), js);
}

pub(crate) fn matching(root: NodeId, filter: Filter, js: &mut Context) -> NodeIds {
    let tree = tree(js);
    let lists = own::<Cache>(js).0.entry(root).or_default();
    lists.entry(filter).or_insert_with_key(|filter| filter.find(&tree.get_unchecked(&root))).clone()
}
