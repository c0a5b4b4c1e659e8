//! Changing the tree.
//!
//! <https://dom.spec.whatwg.org/#mutation-algorithms>

use boa_engine::{Context, JsResult};
use dom_query::{NodeData, NodeId, NodeRef};

use super::{
    attributes, controls, dom, focus, inclusive_ancestors, inclusive_descendants, is_connected, layout,
    lists, names,
    observers::{self, Change},
    script_elements, tags, tree,
};
use crate::{
    browser::{
        bindings::{exception::throw, notice},
        interests::Interest,
    },
    js::refuse,
};

/// Takes in elements that a script has made.
pub(super) fn adopt(nodes: &[NodeRef], js: &mut Context) -> JsResult<()> {
    for element in nodes.iter().filter(|node| node.is_element()) {
        // It would hold back frames and scripts at a time of its own.
        let link = element.has_name("link").then(|| "a `<link>` that a script makes".to_owned());
        if let Some(what) = link.or_else(|| tags::unmodelled(element)) {
            return Err(refuse(js, what));
        }
        set_handlers(element, js)?;
    }
    Ok(())
}

fn set_handlers(node: &NodeRef, js: &mut Context) -> JsResult<()> {
    node.attrs().iter().try_for_each(|attribute| {
        attributes::update_handler(node.id, &attribute.name.local, Some(&attribute.value), js)
    })
}

/// A node has joined the document.
fn connected(node: &NodeRef, js: &mut Context) {
    layout::inserted(node, js);
    names::index(node, js);
    controls::uncheck_rivals(node, js);
}

/// Parses markup as the contents of `context`, into a fragment. Its scripts never run.
pub(super) fn parse_fragment(markup: &str, context: NodeId, js: &mut Context) -> JsResult<NodeId> {
    let tree = tree(js);
    let (name, fragment) = (super::tag(&tree.get_unchecked(&context)), tree.create_node(NodeData::Fragment));
    let holder = tree.new_element(&name);
    match name.as_str() {
        "html" | "head" | "textarea" | "title" => {
            return Err(refuse(js, format!("parsing markup as the contents of `<{name}>`")));
        }
        "script" | "style" => holder.set_text(markup),
        _ => {
            // Only in replacing a child does the library heed the context, which tables need.
            let child = tree.new_text("");
            holder.append_child(&child);
            child.replace_with_html(markup);
            // It stays if the markup gives no nodes.
            child.remove_from_parent();
        }
    }
    tree.reparent_children_of(&holder.id, Some(fragment));
    adopt(&tree.get_unchecked(&fragment).descendants(), js).map(|()| fragment)
}

pub(super) fn insert_by_parser(node: NodeId, parent: NodeId, js: &mut Context) -> JsResult<()> {
    let tree = dom(js).tree.clone();
    let previous = tree.last_child_of(&parent).map(|previous| previous.id);
    tree.append_child_of(&parent, &node);
    lists::child_moves(&tree.get_unchecked(&node), &tree.get_unchecked(&parent), js);
    connected(&tree.get_unchecked(&node), js);
    if observers::queue_record(
        parent,
        Change::Children { added: vec![node], removed: Vec::new(), previous, next: None },
        js,
    ) {
        notice(Interest::ParserPauses, js);
        notice(Interest::ParserBatches, js);
    }
    set_handlers(&tree.get_unchecked(&node), js)
}

/// "Ensure pre-insert validity"
fn check(node: NodeId, parent: NodeId, child: Option<NodeId>, js: &mut Context) -> JsResult<()> {
    let tree = tree(js);
    let (node, parent) = (tree.get_unchecked(&node), tree.get_unchecked(&parent));
    if parent.is_document() {
        return Err(refuse(js, "changing the children of the document itself"));
    }
    let holds_parent = inclusive_ancestors(&tree, parent.id).iter().any(|ancestor| ancestor.id == node.id);
    if !parent.may_have_children() || holds_parent || node.is_document() || node.is_doctype() {
        return Err(throw("HierarchyRequestError", js));
    }
    match child.is_none_or(|child| tree.parent_of(&child).is_some_and(|found| found.id == parent.id)) {
        true => Ok(()),
        false => Err(throw("NotFoundError", js)),
    }
}

/// Takes a node out of its parent, without a record.
fn detach(node: NodeId, js: &mut Context) -> JsResult<()> {
    let tree = tree(js);
    let Some(parent) = tree.parent_of(&node) else { return Ok(()) };
    focus::check_removal(node, js)?;
    layout::content_changed(&parent, js);
    lists::child_moves(&tree.get_unchecked(&node), &parent, js);
    observers::follow_removed(node, parent.id, js);
    tree.remove_from_parent(&node);
    Ok(())
}

/// "Remove"
pub(super) fn remove(node: NodeId, js: &mut Context) -> JsResult<()> {
    let tree = tree(js);
    let node = tree.get_unchecked(&node);
    let Some(parent) = node.parent() else { return Ok(()) };
    splice(parent.id, Vec::new(), vec![node.id], node.next_sibling().map(|next| next.id), js)
}

/// Takes a node from where it is, or a fragment's children from the fragment.
fn release(node: NodeId, js: &mut Context) -> JsResult<Vec<NodeId>> {
    let tree = tree(js);
    if !tree.get_unchecked(&node).is_fragment() {
        return remove(node, js).map(|()| vec![node]);
    }
    let children = tree.child_ids_of(&node);
    splice(node, Vec::new(), children.clone(), None, js).map(|()| children)
}

/// Swaps the children `removed` for the parentless `added`, before `next`, with one record.
fn splice(
    parent: NodeId,
    added: Vec<NodeId>,
    removed: Vec<NodeId>,
    next: Option<NodeId>,
    js: &mut Context,
) -> JsResult<()> {
    if added.is_empty() && removed.is_empty() {
        return Ok(());
    }
    let tree = tree(js);
    removed.iter().try_for_each(|node| detach(*node, js))?;
    let previous = next
        .map_or_else(|| tree.last_child_of(&parent), |next| tree.prev_sibling_of(&next))
        .map(|previous| previous.id);
    let mut newcomers = Vec::new();
    for node in &added {
        match next {
            Some(next) => tree.insert_before_of(&next, node),
            None => tree.append_child_of(&parent, node),
        }
        lists::child_moves(&tree.get_unchecked(node), &tree.get_unchecked(&parent), js);
        newcomers.extend(inclusive_descendants(&tree, *node));
    }
    layout::content_changed(&tree.get_unchecked(&parent), js);
    observers::queue_record(parent, Change::Children { added, removed, previous, next }, js);
    if !is_connected(parent, js) {
        return Ok(());
    }
    newcomers.iter().for_each(|node| connected(node, js));
    [parent]
        .into_iter()
        .chain(newcomers.iter().map(|node| node.id))
        .try_for_each(|node| script_elements::prepare(node, js))
}

/// "Pre-insert"
pub(super) fn insert(node: NodeId, parent: NodeId, child: Option<NodeId>, js: &mut Context) -> JsResult<()> {
    check(node, parent, child, js)?;
    let next = if child == Some(node) { tree(js).next_sibling_of(&node).map(|next| next.id) } else { child };
    splice(parent, release(node, js)?, Vec::new(), next, js)
}

/// "Replace"
pub(super) fn replace(child: NodeId, node: NodeId, parent: NodeId, js: &mut Context) -> JsResult<()> {
    if child == node {
        return insert(node, parent, Some(child), js);
    }
    check(node, parent, Some(child), js)?;
    let added = release(node, js)?;
    let next = tree(js).next_sibling_of(&child).map(|next| next.id);
    splice(parent, added, vec![child], next, js)
}

/// "Replace all"
pub(super) fn replace_all(node: Option<NodeId>, parent: NodeId, js: &mut Context) -> JsResult<()> {
    let added =
        node.map(|node| check(node, parent, None, js).and_then(|()| release(node, js))).transpose()?;
    splice(parent, added.unwrap_or_default(), tree(js).child_ids_of(&parent), None, js)
}

/// "String replace all"
pub(super) fn replace_with_text(text: &str, parent: NodeId, js: &mut Context) -> JsResult<()> {
    let tree = tree(js);
    let holder = tree.get_unchecked(&parent);
    if holder.children().len() == 1 && holder.has_only_text() && *holder.text() == *text {
        // Chromium keeps a text node that would not change.
        layout::may_have_changed(&holder, js);
    }
    replace_all((!text.is_empty()).then(|| tree.new_text(text).id), parent, js)
}

pub(super) fn data(node: &NodeRef) -> Option<String> {
    node.query_or(None, |inner| match &inner.data {
        NodeData::Text { contents } | NodeData::Comment { contents } => Some(contents.to_string()),
        _ => None,
    })
}

/// "Replace data"
pub(super) fn set_data(node: NodeId, text: &str, js: &mut Context) {
    let tree = tree(js);
    let node = tree.get_unchecked(&node);
    let Some(old) = data(&node) else { return };
    if old != text && node.is_text() {
        layout::content_changed(&node, js);
    }
    observers::queue_record(node.id, Change::Data { old }, js);
    node.update(|inner| {
        if let NodeData::Text { contents } | NodeData::Comment { contents } = &mut inner.data {
            *contents = text.into();
        }
    });
}
