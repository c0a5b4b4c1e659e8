//! `ParentNode` and `ChildNode`, which several classes mix in.

use boa_engine::{Context, JsObject, JsResult, JsValue};
use dom_query::{NodeData, NodeId, NodeRef};

use super::{
    accessors::relative,
    lists::{self, collection},
};
use crate::{
    browser::{
        bindings::idl::{DONE, text_argument, to_text},
        dom::{
            algorithms::{mutation, names},
            data::{
                document::tree,
                live_lists::{self, Filter},
                selectors,
            },
            wrappers::{query, this_node, wrap_or_null},
        },
    },
    js::{Accessor, Method, add_members},
};

const METHODS: &[Method] = &[
    ("append", |this, args, js| {
        mutation::insert(to_node(args, js)?, this_node(this, js)?, None, js).and(DONE)
    }),
    ("prepend", |this, args, js| {
        let (node, first) =
            (to_node(args, js)?, query(this, js, |parent| parent.first_child().map(|first| first.id))?);
        mutation::insert(node, this_node(this, js)?, first, js).and(DONE)
    }),
    ("replaceChildren", |this, args, js| {
        mutation::replace_all(Some(to_node(args, js)?), this_node(this, js)?, js).and(DONE)
    }),
    ("before", before),
    ("after", |this, args, js| after(this, args, false, js)),
    ("replaceWith", |this, args, js| after(this, args, true, js)),
    ("remove", |this, _, js| mutation::remove(this_node(this, js)?, js).and(DONE)),
    ("querySelector", |this, args, js| Ok(wrap_or_null(select(this, args, 1, js)?.pop(), js))),
    ("querySelectorAll", |this, args, js| Ok(lists::fixed(select(this, args, usize::MAX, js)?, js))),
    ("getElementById", |this, args, js| {
        let id = text_argument(args, 0, js)?;
        Ok(wrap_or_null(names::element_by_id(this_node(this, js)?, &id, js), js))
    }),
    ("getElementsByTagName", |this, args, js| {
        lists::live(this, Filter::Tag(text_argument(args, 0, js)?.to_ascii_lowercase()), js)
    }),
    ("getElementsByClassName", |this, args, js| {
        lists::live(this, Filter::Classes(text_argument(args, 0, js)?), js)
    }),
];

const ACCESSORS: &[Accessor] = &[
    collection!("children", Filter::Children),
    (
        "childElementCount",
        |this, _, js| Ok(live_lists::matching(this_node(this, js)?, Filter::Children, js).len().into()),
        None,
    ),
    relative!("firstElementChild", |node| node.first_element_child()),
    relative!("lastElementChild", |node| std::iter::successors(node.last_child(), NodeRef::prev_sibling)
        .find(NodeRef::is_element)),
    relative!("previousElementSibling", |node| node.prev_element_sibling()),
    relative!("nextElementSibling", |node| node.next_element_sibling()),
];

/// Gives a class those of these members that the real one has.
pub(super) fn mix_in(_: &JsObject, prototype: &JsObject, js: &mut Context) {
    add_members(prototype, METHODS, ACCESSORS, js);
}

fn select(this: &JsValue, args: &[JsValue], most: usize, js: &mut Context) -> JsResult<Vec<NodeId>> {
    selectors::select(this_node(this, js)?, &text_argument(args, 0, js)?, most, js)
}

/// "Convert nodes into a node"
fn to_node(args: &[JsValue], js: &mut Context) -> JsResult<NodeId> {
    let tree = tree(js);
    let mut nodes = Vec::new();
    for arg in args {
        nodes.push(match this_node(arg, js) {
            Ok(node) => node,
            Err(_) => tree.new_text(to_text(arg, js)?).id,
        });
    }
    if let [only] = nodes[..] {
        return Ok(only);
    }
    let fragment = tree.create_node(NodeData::Fragment);
    for node in nodes {
        mutation::insert(node, fragment, None, js)?;
    }
    Ok(fragment)
}

/// The parent, and the nearest sibling in one direction that is not among `args`.
fn place(
    this: &JsValue,
    args: &[JsValue],
    forwards: bool,
    js: &mut Context,
) -> JsResult<Option<(NodeId, Option<NodeId>)>> {
    let given: Vec<NodeId> = args.iter().filter_map(|arg| this_node(arg, js).ok()).collect();
    query(this, js, |node| {
        let siblings = std::iter::successors(Some(node), |node| {
            if forwards { node.next_sibling() } else { node.prev_sibling() }
        });
        Some((
            node.parent()?.id,
            siblings.skip(1).map(|sibling| sibling.id).find(|sibling| !given.contains(sibling)),
        ))
    })
}

fn before(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let Some((parent, previous)) = place(this, args, false, js)? else { return DONE };
    let (node, tree) = (to_node(args, js)?, tree(js));
    let next =
        previous.map_or_else(|| tree.first_child_of(&parent), |previous| tree.next_sibling_of(&previous));
    mutation::insert(node, parent, next.map(|next| next.id), js).and(DONE)
}

fn after(this: &JsValue, args: &[JsValue], replaces: bool, js: &mut Context) -> JsResult<JsValue> {
    let Some((parent, next)) = place(this, args, true, js)? else { return DONE };
    let node = to_node(args, js)?;
    // If the child is among `args`, it may have left its parent by now.
    let is_still_there = query(this, js, |child| child.parent().is_some_and(|found| found.id == parent))?;
    if replaces && is_still_there {
        mutation::replace(this_node(this, js)?, node, parent, js)?;
    } else {
        mutation::insert(node, parent, next, js)?;
    }
    DONE
}
