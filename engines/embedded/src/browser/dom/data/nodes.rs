//! Questions about a node that the tree alone answers.

use dom_query::{NodeData, NodeId, NodeRef, Tree};

pub(crate) fn tag(node: &NodeRef) -> String {
    node.node_name().unwrap_or_default().to_string()
}

pub(crate) fn has_tag(node: &NodeRef, tags: &[&str]) -> bool {
    tags.iter().any(|tag| node.has_name(tag))
}

/// From the node outwards.
pub(crate) fn inclusive_ancestors(tree: &Tree, node: NodeId) -> Vec<NodeRef<'_>> {
    std::iter::successors(Some(tree.get_unchecked(&node)), NodeRef::parent).collect()
}

pub(crate) fn inclusive_descendants(tree: &Tree, node: NodeId) -> Vec<NodeRef<'_>> {
    let node = tree.get_unchecked(&node);
    [vec![node], node.descendants()].concat()
}

/// Whether `node` is `outer`, or below it.
pub(crate) fn is_inside(node: &NodeRef, outer: NodeId) -> bool {
    std::iter::successors(Some(*node), NodeRef::parent).any(|ancestor| ancestor.id == outer)
}

pub(crate) fn is_in_document(node: &NodeRef) -> bool {
    std::iter::successors(Some(*node), NodeRef::parent).any(|ancestor| ancestor.is_document())
}

/// The contents of a text or a comment.
pub(crate) fn character_data(node: &NodeRef) -> Option<String> {
    node.query_or(None, |inner| match &inner.data {
        NodeData::Text { contents } | NodeData::Comment { contents } => Some(contents.to_string()),
        _ => None,
    })
}
