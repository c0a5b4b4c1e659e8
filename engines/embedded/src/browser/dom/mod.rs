//! Enough of the DOM for programs about order. `dom_query` holds the tree.

pub(super) mod activation;
mod attributes;
mod class_list;
pub(super) mod controls;
mod css;
mod document;
pub(super) mod editing;
mod element;
pub(super) mod focus;
pub(super) mod forms;
pub(super) mod geometry;
pub(super) mod hit_testing;
pub(super) mod layout;
mod lists;
mod mutation;
pub(super) mod names;
mod node;
mod observers;
mod parent;
pub(super) mod readiness;
pub(super) mod script_elements;
pub(super) mod scroll;
pub(super) mod selectors;
mod style;
pub(super) mod tags;
mod targets;

use std::{ops::Range, rc::Rc};

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use dom_query::{NodeId, NodeRef, Tree};
use rustc_hash::FxHashMap;

use super::{
    bindings::{
        idl::{or_null, type_error},
        page,
        store::{create, exotic, inside, table},
    },
    events::nodes::Nodes,
    page::parsed_nodes,
};
use crate::js::{Class, insert_state, refuse, state};

struct Dom {
    tree: Rc<Tree>,
    /// The page's nodes, each with the parent that the parser gives it.
    parsed: Vec<(NodeId, NodeId)>,
    wrappers: FxHashMap<NodeId, JsObject>,
}

pub(super) fn install(prepare_script: script_elements::Prepare, js: &mut Context) {
    insert_state(js, prepare_script);
    insert_state::<&'static dyn Nodes>(js, &targets::Targets);
}

fn is_built(js: &Context) -> bool {
    js.has_data::<Dom>()
}

/// The document is built on first use, as far as the parser has come.
fn dom(js: &mut Context) -> &mut Dom {
    if !is_built(js) {
        let document = page(js).parse();
        let with_parent = |node: &NodeRef| Some((node.id, node.parent()?.id));
        let parsed: Vec<_> = parsed_nodes(&document).iter().filter_map(with_parent).collect();
        parsed.iter().for_each(|(node, _)| document.tree.remove_from_parent(node));
        insert_state(js, Dom { tree: Rc::new(document.tree), parsed, wrappers: FxHashMap::default() });
        // Nothing observes the document yet, and a refusal stops the run by itself.
        insert_parsed(0..readiness::progress(js).inserted, js).ok();
    }
    state(js)
}

/// The tree, for the program to look at.
pub(super) fn tree(js: &mut Context) -> Rc<Tree> {
    readiness::document_is_seen(js);
    dom(js).tree.clone()
}

/// Puts nodes of the page into the document, as the parser does.
pub(super) fn insert_parsed(range: Range<usize>, js: &mut Context) -> JsResult<()> {
    if page(js).nodes[range.clone()].iter().any(|node| node.is_content) {
        layout::nodes_changed(js);
    }
    if !is_built(js) {
        return Ok(());
    }
    for at in range {
        let (node, parent) = dom(js).parsed[at];
        mutation::insert_by_parser(node, parent, js)?;
    }
    Ok(())
}

pub(super) fn parsed_node(at: usize, js: &mut Context) -> NodeId {
    dom(js).parsed[at].0
}

/// `None` for any other node, and while no script has looked at the document.
pub(super) fn parsed_script_markup(at: usize, js: &mut Context) -> Option<String> {
    if !is_built(js) {
        return None;
    }
    let node = parsed_node(at, js);
    let node = dom(js).tree.get_unchecked(&node);
    node.has_name("script").then(|| node.html().to_string())
}

pub(super) fn is_parsed_node_connected(at: usize, js: &mut Context) -> bool {
    !is_built(js) || is_connected(parsed_node(at, js), js)
}

/// The object that stands for a node.
pub(super) fn wrap(node: NodeId, js: &mut Context) -> JsObject {
    if let Some(wrapper) = dom(js).wrappers.get(&node) {
        return wrapper.clone();
    }
    let tree = dom(js).tree.clone();
    let found = tree.get_unchecked(&node);
    let wrapper = match tags::class_of(&found) {
        class if found.has_name("form") => exotic(class, node, |traps| traps.get(names::get_from_form), js),
        class => create(class, node, js),
    };
    dom(js).wrappers.insert(node, wrapper.clone());
    wrapper
}

fn wrap_or_null(node: Option<NodeId>, js: &mut Context) -> JsValue {
    or_null(node.map(|node| wrap(node, js)))
}

pub(super) fn node_of(object: &JsObject, js: &mut Context) -> Option<NodeId> {
    table(js).get(object).copied()
}

fn this_node(value: &JsValue, js: &mut Context) -> JsResult<NodeId> {
    inside(value, js).copied()
}

/// Asks something of the node that a value stands for.
fn query<T>(value: &JsValue, js: &mut Context, ask: impl FnOnce(NodeRef) -> T) -> JsResult<T> {
    let node = this_node(value, js)?;
    Ok(ask(tree(js).get_unchecked(&node)))
}

/// The same for its text. A real parser may pause in the middle of a text, and this one never does.
fn query_text<T>(value: &JsValue, js: &mut Context, ask: impl FnOnce(NodeRef) -> T) -> JsResult<T> {
    let (node, tree) = (this_node(value, js)?, tree(js));
    for at in readiness::around_the_pause(js) {
        let Some(&(text, parent)) = dom(js).parsed.get(at) else { continue };
        let is_inside =
            node == text || inclusive_ancestors(&tree, parent).iter().any(|outer| outer.id == node);
        if is_inside && tree.get_unchecked(&text).is_nonempty_text() {
            return Err(refuse(js, "reading a text that the parser may have inserted only in part"));
        }
    }
    Ok(ask(tree.get_unchecked(&node)))
}

pub(super) fn element_argument(args: &[JsValue], js: &mut Context) -> JsResult<NodeId> {
    query(args.get_or_undefined(0), js, |node| node.is_element().then_some(node.id))?.ok_or_else(type_error)
}

pub(super) fn root(js: &mut Context) -> NodeId {
    dom(js).tree.root().id
}

pub(super) fn document(js: &mut Context) -> JsObject {
    wrap(root(js), js)
}

pub(super) fn tag(node: &NodeRef) -> String {
    node.node_name().unwrap_or_default().to_string()
}

/// From the node outwards.
pub(super) fn inclusive_ancestors(tree: &Tree, node: NodeId) -> Vec<NodeRef<'_>> {
    std::iter::successors(Some(tree.get_unchecked(&node)), NodeRef::parent).collect()
}

fn inclusive_descendants(tree: &Tree, node: NodeId) -> Vec<NodeRef<'_>> {
    let node = tree.get_unchecked(&node);
    [vec![node], node.descendants()].concat()
}

pub(super) fn is_connected(node: NodeId, js: &mut Context) -> bool {
    inclusive_ancestors(&dom(js).tree, node).last().is_some_and(NodeRef::is_document)
}

pub(super) fn depth(node: NodeId, js: &mut Context) -> usize {
    inclusive_ancestors(&dom(js).tree, node).len()
}

/// The words on the screen, for a trace.
pub(super) fn visible_text(js: &mut Context) -> String {
    let tree = dom(js).tree.clone();
    let texts =
        tree.root().descendants().into_iter().filter(|node| node.is_nonempty_text() && layout::has_box(node));
    texts.map(|node| node.text().trim().to_owned()).collect::<Vec<_>>().join(" ")
}

/// The classes that are globals.
pub(super) fn classes() -> impl Iterator<Item = &'static Class> {
    let classes = [
        &node::NODE,
        &node::CHARACTER_DATA,
        &node::TEXT,
        &node::COMMENT,
        &node::DOCUMENT_TYPE,
        &document::DOCUMENT,
        &document::HTML_DOCUMENT,
        &document::DOCUMENT_FRAGMENT,
        &element::ELEMENT,
        &element::HTML_ELEMENT,
        &class_list::DOM_TOKEN_LIST,
        &lists::NODE_LIST,
        &lists::HTML_COLLECTION,
        &observers::MUTATION_OBSERVER,
        &observers::MUTATION_RECORD,
    ];
    classes.into_iter().chain(tags::classes())
}
