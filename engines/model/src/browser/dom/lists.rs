//! `NodeList` and `HTMLCollection`.

use std::rc::Rc;

use boa_engine::{Context, JsArgs, JsResult, JsSymbol, JsValue, object::builtins::JsProxy};
use dom_query::{NodeId, Tree};

use super::{tree, wrap, wrap_or_null};
use crate::{
    browser::api::store::{create, inside, table},
    js::{Accessor, Class, Method, Native, define_hidden, get, key_name, reflect, refuse, string},
};

/// Finds the nodes of a list, as the tree is now.
#[derive(Clone)]
struct List(Rc<dyn Fn(&Tree) -> Nodes>);

type Nodes = Rc<[NodeId]>;

const LENGTH: Accessor = ("length", |this, _, js| Ok(nodes(this, js)?.len().into()), None);
const ITEM: Method = ("item", |this, args, js| {
    let at = args.get_or_undefined(0).to_u32(js)? as usize;
    Ok(wrap_or_null(nodes(this, js)?.get(at).copied(), js))
});

pub(super) static NODE_LIST: Class = Class {
    name: "NodeList",
    methods: &[ITEM],
    accessors: &[LENGTH],
    finish: |_, prototype, js| borrow_from_arrays(prototype, &["forEach", "entries", "keys", "values"], js),
    ..Class::EMPTY
};

pub(super) static HTML_COLLECTION: Class = Class {
    name: "HTMLCollection",
    methods: &[ITEM],
    accessors: &[LENGTH],
    finish: |_, prototype, js| borrow_from_arrays(prototype, &[], js),
    ..Class::EMPTY
};

/// Web IDL gives lists the very functions that arrays have.
pub(super) fn borrow_from_arrays(prototype: &boa_engine::JsObject, names: &[&str], js: &mut Context) {
    let arrays = js.intrinsics().constructors().array().prototype();
    for name in names {
        define_hidden(prototype, name, arrays.get(string(name), js).unwrap_or_default());
    }
    if let Some(iterator) = arrays.borrow().properties().get(&JsSymbol::iterator().into()) {
        prototype.insert_property(JsSymbol::iterator(), iterator);
    }
}

fn nodes(list: &JsValue, js: &mut Context) -> JsResult<Nodes> {
    let List(find) = inside::<List>(list, js)?.clone();
    Ok(find(&tree(js)))
}

/// A list that never changes.
pub(super) fn fixed(nodes: Vec<NodeId>, js: &mut Context) -> JsValue {
    let nodes: Nodes = nodes.into();
    let items = nodes.clone();
    let list = create(&NODE_LIST, List(Rc::new(move |_| items.clone())), js);
    for (at, node) in nodes.iter().enumerate() {
        let item = boa_engine::property::PropertyDescriptor::builder().value(wrap(*node, js));
        list.insert_property(at, item.writable(false).enumerable(true).configurable(true));
    }
    list.into()
}

/// The node that the key of a trap names.
fn trapped(args: &[JsValue], js: &mut Context) -> JsResult<Option<NodeId>> {
    let (list, Some(key)) = (args.get_or_undefined(0), key_name(args)) else { return Ok(None) };
    if key == "length" {
        return Ok(None);
    }
    let (nodes, tree) = (nodes(list, js)?, tree(js));
    let is_named = |node: &&NodeId| {
        ["id", "name"]
            .iter()
            .any(|name| tree.get_unchecked(node).attr(name).is_some_and(|value| *value == *key))
    };
    let has_names = get(list, "forEach", js)?.is_undefined();
    Ok(key
        .parse()
        .map_or_else(|_| nodes.iter().find(is_named).filter(|_| has_names), |at: usize| nodes.get(at))
        .copied())
}

/// A list that follows the tree.
pub(super) fn live(
    class: &Class,
    find: impl Fn(&Tree) -> Vec<NodeId> + 'static,
    js: &mut Context,
) -> JsResult<JsValue> {
    let list = List(Rc::new(move |tree| find(tree).into()));
    let get: Native = |_, args, js| match trapped(args, js)? {
        Some(node) => Ok(wrap(node, js).into()),
        None => reflect("get", args, js),
    };
    let has: Native =
        |_, args, js| if trapped(args, js)?.is_some() { Ok(true.into()) } else { reflect("has", args, js) };
    let own_keys: Native = |_, _, js| Err(refuse(js, "listing the keys of a live list of nodes"));
    let proxy =
        JsProxy::builder(create(class, list.clone(), js)).get(get).has(has).own_keys(own_keys).build(js)?;
    table(js).insert(proxy.clone().into(), list);
    Ok(proxy.into())
}
