//! `NodeList` and `HTMLCollection`.

use std::{collections::VecDeque, rc::Rc};

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsSymbol, JsValue, property::PropertyDescriptor};
use dom_query::{NodeId, NodeRef};
use rustc_hash::FxHashMap;

use super::{controls, this_node, tree, wrap, wrap_or_null};
use crate::{
    browser::bindings::store::{create, exotic, inside, own},
    js::{Accessor, Class, Method, Native, define_hidden, key_name, own_property, reflect, refuse, string},
};

type Nodes = Rc<VecDeque<NodeId>>;

#[derive(Clone)]
enum List {
    Fixed(Nodes),
    Live(NodeId, Filter),
}

/// Which of the nodes below its root a live list holds.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Filter {
    ChildNodes,
    Children,
    Controls,
    Tag(String),
    Classes(String),
}

/// What live lists hold, by their root, until a change may make that untrue.
#[derive(Default)]
struct Cache(FxHashMap<NodeId, FxHashMap<Filter, Nodes>>);

const LENGTH: Accessor = ("length", |this, _, js| Ok(nodes(this, js)?.len().into()), None);
const ITEM: Method = ("item", |this, args, js| {
    let at = args.get_or_undefined(0).to_u32(js)? as usize;
    Ok(wrap_or_null(nodes(this, js)?.get(at).copied(), js))
});

pub(super) static NODE_LIST: Class =
    Class { name: "NodeList", methods: &[ITEM], accessors: &[LENGTH], finish: make_iterable, ..Class::EMPTY };

pub(super) static HTML_COLLECTION: Class = Class {
    name: "HTMLCollection",
    methods: &[ITEM],
    accessors: &[LENGTH],
    finish: |_, prototype, js| borrow_from_arrays(prototype, &[], js),
    ..Class::EMPTY
};

static CONTROLS_COLLECTION: Class =
    Class { name: "HTMLFormControlsCollection", parent: Some(&HTML_COLLECTION), ..Class::EMPTY };

/// The accessor of a node's one live list of some kind.
macro_rules! collection {
    ($name:literal, $filter:expr) => {
        (
            $name,
            |this, _, js| {
                $crate::browser::bindings::store::same_object(this, $name, js, |this, _, js| {
                    $crate::browser::dom::lists::live(this, $filter, js)
                })
            },
            None,
        )
    };
}
pub(super) use collection;

/// Web IDL's `iterable<T>`
pub(super) fn make_iterable(_: &JsObject, prototype: &JsObject, js: &mut Context) {
    borrow_from_arrays(prototype, &["forEach", "entries", "keys", "values"], js);
}

/// Web IDL gives lists the very functions that arrays have.
fn borrow_from_arrays(prototype: &JsObject, names: &[&str], js: &mut Context) {
    let arrays = js.intrinsics().constructors().array().prototype();
    for name in names {
        define_hidden(prototype, name, arrays.get(string(name), js).unwrap_or_default());
    }
    if let Some(iterator) = own_property(&arrays, JsSymbol::iterator()) {
        prototype.insert_property(JsSymbol::iterator(), iterator);
    }
}

impl Filter {
    fn find(&self, root: &NodeRef) -> Nodes {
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
fn revise(node: &NodeRef, is_kept: impl Fn(NodeId, &Filter, &mut Nodes) -> bool, js: &mut Context) {
    let Cache(cache) = own(js);
    for root in std::iter::successors(Some(*node), NodeRef::parent) {
        if let Some(lists) = cache.get_mut(&root.id) {
            lists.retain(|filter, nodes| is_kept(root.id, filter, nodes));
        }
    }
}

/// `child` has just joined `parent`, or is about to leave it.
pub(super) fn child_moves(child: &NodeRef, parent: &NodeRef, js: &mut Context) {
    let is_kept = |root, filter: &Filter, nodes: &mut Nodes| match filter {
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
    children.extend(is_appended.then_some(child.id));
    is_appended
}

pub(super) fn class_changes(element: &NodeRef, js: &mut Context) {
    revise(element, |_, filter, _| !matches!(filter, Filter::Classes(_)), js);
}

pub(super) fn matching(root: NodeId, filter: Filter, js: &mut Context) -> Nodes {
    let tree = tree(js);
    let lists = own::<Cache>(js).0.entry(root).or_default();
    lists.entry(filter).or_insert_with_key(|filter| filter.find(&tree.get_unchecked(&root))).clone()
}

fn nodes(list: &JsValue, js: &mut Context) -> JsResult<Nodes> {
    Ok(match inside::<List>(list, js)?.clone() {
        List::Fixed(nodes) => nodes,
        List::Live(root, filter) => matching(root, filter, js),
    })
}

/// A list that never changes.
pub(super) fn fixed(nodes: Vec<NodeId>, js: &mut Context) -> JsValue {
    let list = create(&NODE_LIST, List::Fixed(Rc::new(nodes.clone().into())), js);
    for (at, node) in nodes.into_iter().enumerate() {
        let item = PropertyDescriptor::builder().value(wrap(node, js));
        list.insert_property(at, item.writable(false).enumerable(true).configurable(true));
    }
    list.into()
}

/// The node that the key of a trap names: by its place or, in a collection, by its id or name.
fn trapped(args: &[JsValue], js: &mut Context) -> JsResult<Option<NodeId>> {
    let list = args.get_or_undefined(0);
    let Some(key) = key_name(args).filter(|key| key != "length" && key != "item") else { return Ok(None) };
    let (nodes, tree) = (nodes(list, js)?, tree(js));
    if let Ok(at) = key.parse::<usize>() {
        return Ok(nodes.get(at).copied());
    }
    if matches!(inside(list, js)?, List::Live(_, Filter::ChildNodes)) {
        return Ok(None);
    }
    let is_named = |node: &NodeId| {
        ["id", "name"]
            .iter()
            .any(|name| tree.get_unchecked(node).attr(name).is_some_and(|value| *value == *key))
    };
    let mut named = nodes.iter().copied().filter(is_named);
    let first = named.next();
    if matches!(inside(list, js)?, List::Live(_, Filter::Controls)) && named.next().is_some() {
        return Err(refuse(js, format!("`elements.{key}`, when several controls go by that name")));
    }
    Ok(first)
}

/// A list that follows the tree below `root`.
pub(super) fn live(root: &JsValue, filter: Filter, js: &mut Context) -> JsResult<JsValue> {
    let class = match filter {
        Filter::ChildNodes => &NODE_LIST,
        Filter::Controls => &CONTROLS_COLLECTION,
        _ => &HTML_COLLECTION,
    };
    let get: Native = |_, args, js| match trapped(args, js)? {
        Some(node) => Ok(wrap(node, js).into()),
        None => reflect("get", args, js),
    };
    let has: Native =
        |_, args, js| if trapped(args, js)?.is_some() { Ok(true.into()) } else { reflect("has", args, js) };
    let own_keys: Native = |_, _, js| Err(refuse(js, "listing the keys of a live list of nodes"));
    let list = List::Live(this_node(root, js)?, filter);
    Ok(exotic(class, list, |traps| traps.get(get).has(has).own_keys(own_keys), js).into())
}
