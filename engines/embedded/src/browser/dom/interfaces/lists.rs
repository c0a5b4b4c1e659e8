//! `NodeList` and `HTMLCollection`.

use std::rc::Rc;

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsSymbol, JsValue, property::PropertyDescriptor};
use dom_query::NodeId;

use crate::{
    browser::{
        bindings::{
            own_properties::{OwnProperties, array_index, with_own_properties},
            store::{create, exotic, inside},
        },
        dom::{
            algorithms::names,
            data::{
                document::tree,
                live_lists::{self, Filter, NodeIds},
            },
            wrappers::{this_node, wrap, wrap_or_null},
        },
    },
    js::{Accessor, Class, Method, define_hidden, own_property, refuse, string},
};

#[derive(Clone)]
enum List {
    Fixed(NodeIds),
    Live(NodeId, Filter),
}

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
                    $crate::browser::dom::interfaces::lists::live(this, $filter, js)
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

fn nodes(list: &JsValue, js: &mut Context) -> JsResult<NodeIds> {
    Ok(match inside::<List>(list, js)?.clone() {
        List::Fixed(nodes) => nodes,
        List::Live(root, filter) => live_lists::matching(root, filter, js),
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

/// The nodes of a live list: by their place or, in a collection, by their id or name.
struct Items;

impl OwnProperties for Items {
    const WHOSE: &str = "a live list of nodes";

    fn find(list: &JsValue, key: &str, js: &mut Context) -> JsResult<Option<JsValue>> {
        Ok(item_by_key(list, key, js)?.map(|node| wrap(node, js).into()))
    }
}

fn item_by_key(list: &JsValue, key: &str, js: &mut Context) -> JsResult<Option<NodeId>> {
    if matches!(key, "" | "length" | "item") {
        return Ok(None);
    }
    let (nodes, tree) = (nodes(list, js)?, tree(js));
    if let Some(at) = array_index(key) {
        return Ok(nodes.get(at).copied());
    }
    if matches!(inside(list, js)?, List::Live(_, Filter::ChildNodes)) {
        return Ok(None);
    }
    let mut named = nodes.iter().copied().filter(|node| names::goes_by(&tree.get_unchecked(node), key));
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
    let list = List::Live(this_node(root, js)?, filter);
    Ok(exotic(class, list, with_own_properties::<Items>, js).into())
}
