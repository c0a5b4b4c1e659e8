//! The tree of one run.
//!
//! It holds all of the page's nodes from the start, each without a parent until the parser inserts it.

use std::rc::Rc;

use boa_engine::{Context, JsResult};
use dom_query::{NodeId, NodeRef, Tree};

use super::{
    nodes::{inclusive_ancestors, is_in_document, is_inside},
    readiness,
};
use crate::{
    browser::{bindings::page, page::parsed_nodes},
    js::{refuse, state_or_else},
};

struct DocumentTree {
    tree: Rc<Tree>,
    /// In the order of the page's nodes, each with the parent that the parser gives it.
    parsed: Vec<(NodeId, NodeId)>,
}

fn document_tree(js: &mut Context) -> &DocumentTree {
    state_or_else(js, parse)
}

fn parse(js: &mut Context) -> DocumentTree {
    let document = page(js).parse();
    let with_parent = |node: &NodeRef| Some((node.id, node.parent()?.id));
    let parsed: Vec<_> = parsed_nodes(&document).iter().filter_map(with_parent).collect();
    for (node, _) in &parsed {
        document.tree.remove_from_parent(node);
    }
    DocumentTree { tree: Rc::new(document.tree), parsed }
}

/// The tree, for the program to look at. That can show where the parser has paused.
pub(crate) fn tree(js: &mut Context) -> Rc<Tree> {
    readiness::document_is_seen(js);
    tree_unseen(js)
}

/// The tree, for the model's own work.
pub(crate) fn tree_unseen(js: &mut Context) -> Rc<Tree> {
    document_tree(js).tree.clone()
}

pub(crate) fn root(js: &mut Context) -> NodeId {
    tree_unseen(js).root().id
}

/// One of the page's nodes, by its place among them.
pub(crate) fn parsed_node(at: usize, js: &mut Context) -> NodeId {
    document_tree(js).parsed[at].0
}

pub(crate) fn parsed_parent(at: usize, js: &mut Context) -> NodeId {
    document_tree(js).parsed[at].1
}

pub(crate) fn is_connected(node: NodeId, js: &mut Context) -> bool {
    is_in_document(&tree_unseen(js).get_unchecked(&node))
}

pub(crate) fn depth(node: NodeId, js: &mut Context) -> usize {
    inclusive_ancestors(&tree_unseen(js), node).len()
}

/// The program reads the text in `node`. A real parser may pause in the middle of a text, and this
/// one never does.
pub(crate) fn check_text_is_whole(node: NodeId, js: &mut Context) -> JsResult<()> {
    let tree = tree_unseen(js);
    for at in readiness::around_the_pause(js) {
        let Some(&(text, parent)) = document_tree(js).parsed.get(at) else { continue };
        let is_read = node == text || is_inside(&tree.get_unchecked(&parent), node);
        if is_read && tree.get_unchecked(&text).is_nonempty_text() {
            return Err(refuse(js, "reading a text that the parser may have inserted only in part"));
        }
    }
    Ok(())
}
