//! Changing the tree.
//!
//! <https://dom.spec.whatwg.org/#mutation-algorithms>

use std::ops::Range;

use boa_engine::{Context, JsResult};
use dom_query::{NodeData, NodeId, NodeRef};

use super::{
    attributes, focus, names,
    observers::{self, Change},
};
use crate::{
    browser::{
        bindings::{exception::throw, notice, page},
        dom::data::{
            controls,
            document::{self, is_connected, parsed_node, tree, tree_unseen},
            layout, live_lists,
            nodes::{character_data, inclusive_descendants, is_inside, tag},
            script_elements, tags,
        },
        interests::Interest,
    },
    js::refuse,
};

/// Takes in elements that a script has made.
pub(crate) fn adopt(nodes: &[NodeRef], js: &mut Context) -> JsResult<()> {
    for element in nodes.iter().filter(|node| node.is_element()) {
        if element.has_name("link") {
            // It would hold back frames and scripts at a time of its own.
            return Err(refuse(js, "a `<link>` that a script makes"));
        }
        if let Some(what) = tags::unmodelled(element) {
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
pub(crate) fn parse_fragment(markup: &str, context: NodeId, js: &mut Context) -> JsResult<NodeId> {
    let tree = tree(js);
    let (name, fragment) = (tag(&tree.get_unchecked(&context)), tree.create_node(NodeData::Fragment));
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
    adopt(&tree.get_unchecked(&fragment).descendants(), js)?;
    Ok(fragment)
}

/// Puts nodes of the page into the document, as the parser does.
pub(crate) fn insert_parsed(range: Range<usize>, js: &mut Context) -> JsResult<()> {
    if page(js).nodes[range.clone()].iter().any(|node| node.is_content) {
        layout::nodes_changed(js);
    }
    for at in range {
        append_parsed(parsed_node(at, js), document::parsed_parent(at, js), js)?;
    }
    Ok(())
}

fn append_parsed(node: NodeId, parent: NodeId, js: &mut Context) -> JsResult<()> {
    let tree = tree_unseen(js);
    let previous = tree.last_child_of(&parent).map(|previous| previous.id);
    tree.append_child_of(&parent, &node);
    let child = tree.get_unchecked(&node);
    live_lists::child_moves(&child, &tree.get_unchecked(&parent), js);
    connected(&child, js);
    let change = Change::Children { added: vec![node], removed: Vec::new(), previous, next: None };
    let is_observed = observers::queue_record(parent, change, js);
    if is_observed {
        notice(Interest::ParserPauses, js);
        notice(Interest::ParserBatches, js);
    }
    set_handlers(&child, js)
}

/// "Ensure pre-insert validity"
fn check(node: NodeId, parent: NodeId, child: Option<NodeId>, js: &mut Context) -> JsResult<()> {
    let tree = tree(js);
    let (node, parent) = (tree.get_unchecked(&node), tree.get_unchecked(&parent));
    if parent.is_document() {
        return Err(refuse(js, "changing the children of the document itself"));
    }
    let holds_parent = is_inside(&parent, node.id);
    if !parent.may_have_children() || holds_parent || node.is_document() || node.is_doctype() {
        return Err(throw("HierarchyRequestError", js));
    }
    if let Some(child) = child
        && tree.parent_of(&child).is_none_or(|found| found.id != parent.id)
    {
        return Err(throw("NotFoundError", js));
    }
    Ok(())
}

/// Takes a node out of its parent, without a record.
fn detach(node: NodeId, js: &mut Context) -> JsResult<()> {
    let tree = tree(js);
    let Some(parent) = tree.parent_of(&node) else { return Ok(()) };
    focus::check_removal(node, js)?;
    layout::content_changed(&parent, js);
    live_lists::child_moves(&tree.get_unchecked(&node), &parent, js);
    observers::follow_removed(node, parent.id, js);
    tree.remove_from_parent(&node);
    Ok(())
}

/// "Remove"
pub(crate) fn remove(node: NodeId, js: &mut Context) -> JsResult<()> {
    let tree = tree(js);
    let node = tree.get_unchecked(&node);
    let Some(parent) = node.parent() else { return Ok(()) };
    splice(parent.id, Vec::new(), vec![node.id], node.next_sibling().map(|next| next.id), js)
}

/// Takes a node from where it is, or a fragment's children from the fragment.
fn release(node: NodeId, js: &mut Context) -> JsResult<Vec<NodeId>> {
    let tree = tree(js);
    if !tree.get_unchecked(&node).is_fragment() {
        remove(node, js)?;
        return Ok(vec![node]);
    }
    let children = tree.child_ids_of(&node);
    splice(node, Vec::new(), children.clone(), None, js)?;
    Ok(children)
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
    for &node in &removed {
        detach(node, js)?;
    }
    let previous = match next {
        Some(next) => tree.prev_sibling_of(&next),
        None => tree.last_child_of(&parent),
    };
    let previous = previous.map(|previous| previous.id);
    let mut newcomers = Vec::new();
    for node in &added {
        match next {
            Some(next) => tree.insert_before_of(&next, node),
            None => tree.append_child_of(&parent, node),
        }
        live_lists::child_moves(&tree.get_unchecked(node), &tree.get_unchecked(&parent), js);
        newcomers.extend(inclusive_descendants(&tree, *node));
    }
    layout::content_changed(&tree.get_unchecked(&parent), js);
    observers::queue_record(parent, Change::Children { added, removed, previous, next }, js);
    if !is_connected(parent, js) {
        return Ok(());
    }
    for node in &newcomers {
        connected(node, js);
    }
    script_elements::prepare(parent, js)?;
    newcomers.iter().try_for_each(|node| script_elements::prepare(node.id, js))
}

/// "Pre-insert"
pub(crate) fn insert(node: NodeId, parent: NodeId, child: Option<NodeId>, js: &mut Context) -> JsResult<()> {
    check(node, parent, child, js)?;
    let next = if child == Some(node) { tree(js).next_sibling_of(&node).map(|next| next.id) } else { child };
    splice(parent, release(node, js)?, Vec::new(), next, js)
}

/// "Replace"
pub(crate) fn replace(child: NodeId, node: NodeId, parent: NodeId, js: &mut Context) -> JsResult<()> {
    if child == node {
        return insert(node, parent, Some(child), js);
    }
    check(node, parent, Some(child), js)?;
    let added = release(node, js)?;
    let next = tree(js).next_sibling_of(&child).map(|next| next.id);
    splice(parent, added, vec![child], next, js)
}

/// "Replace all"
pub(crate) fn replace_all(node: Option<NodeId>, parent: NodeId, js: &mut Context) -> JsResult<()> {
    let mut added = Vec::new();
    if let Some(node) = node {
        check(node, parent, None, js)?;
        added = release(node, js)?;
    }
    splice(parent, added, tree(js).child_ids_of(&parent), None, js)
}

/// "String replace all"
pub(crate) fn replace_with_text(text: &str, parent: NodeId, js: &mut Context) -> JsResult<()> {
    let tree = tree(js);
    let holder = tree.get_unchecked(&parent);
    if holder.children().len() == 1 && holder.has_only_text() && *holder.text() == *text {
        // Chromium keeps a text node that would not change.
        layout::may_have_changed(&holder, js);
    }
    replace_all((!text.is_empty()).then(|| tree.new_text(text).id), parent, js)
}

/// "Replace data"
pub(crate) fn set_data(node: NodeId, text: &str, js: &mut Context) {
    let tree = tree(js);
    let node = tree.get_unchecked(&node);
    let Some(old) = character_data(&node) else { return };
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
