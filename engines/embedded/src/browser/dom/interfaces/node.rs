//! `Node`, and the nodes that hold text.

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use dom_query::{NodeData, NodeId, NodeRef, Tree};

use super::{accessors::relative, lists::collection, parent};
use crate::{
    browser::{
        bindings::{
            exception::throw,
            idl::{DONE, optional_text, text, text_or_empty, to_text},
        },
        dom::{
            algorithms::mutation,
            data::{
                document::{is_connected, root, tree},
                live_lists::Filter,
                nodes::{character_data, has_tag, inclusive_descendants, is_inside},
            },
            wrappers::{query, query_text, this_node, wrap, wrap_or_null},
        },
        events::target::EVENT_TARGET,
    },
    js::{Class, define_hidden, refuse},
};

const ELEMENT_NODE: u8 = 1;
const TEXT_NODE: u8 = 3;
const COMMENT_NODE: u8 = 8;
const DOCUMENT_NODE: u8 = 9;
const DOCUMENT_TYPE_NODE: u8 = 10;
const DOCUMENT_FRAGMENT_NODE: u8 = 11;

const NODE_TYPES: [(&str, u8); 6] = [
    ("ELEMENT_NODE", ELEMENT_NODE),
    ("TEXT_NODE", TEXT_NODE),
    ("COMMENT_NODE", COMMENT_NODE),
    ("DOCUMENT_NODE", DOCUMENT_NODE),
    ("DOCUMENT_TYPE_NODE", DOCUMENT_TYPE_NODE),
    ("DOCUMENT_FRAGMENT_NODE", DOCUMENT_FRAGMENT_NODE),
];

pub(super) static NODE: Class = Class {
    name: "Node",
    parent: Some(&EVENT_TARGET),
    methods: &[
        ("appendChild", |this, args, js| {
            insert_before(this, &[args.get_or_undefined(0).clone(), JsValue::null()], js)
        }),
        ("insertBefore", insert_before),
        ("removeChild", remove_child),
        ("replaceChild", |this, args, js| {
            let (node, child) =
                (this_node(args.get_or_undefined(0), js)?, this_node(args.get_or_undefined(1), js)?);
            mutation::replace(child, node, this_node(this, js)?, js).map(|()| wrap(child, js).into())
        }),
        ("cloneNode", clone_node),
        ("hasChildNodes", |this, _, js| query(this, js, |node| node.first_child().is_some().into())),
        ("contains", |this, args, js| {
            let (node, Some(other)) = (this_node(this, js)?, node_or_null(args.get_or_undefined(0), js)?)
            else {
                return Ok(false.into());
            };
            Ok(is_inside(&tree(js).get_unchecked(&other), node).into())
        }),
    ],
    accessors: &[
        ("nodeType", |this, _, js| query(this, js, |node| type_and_name(&node).0.into()), None),
        ("nodeName", |this, _, js| query(this, js, |node| text(&type_and_name(&node).1)), None),
        ("nodeValue", data, Some(set_data)),
        ("textContent", text_content, Some(set_text_content)),
        ("isConnected", |this, _, js| Ok(is_connected(this_node(this, js)?, js).into()), None),
        (
            "ownerDocument",
            |this, _, js| {
                let (node, document) = (this_node(this, js)?, root(js));
                Ok(wrap_or_null((node != document).then_some(document), js))
            },
            None,
        ),
        collection!("childNodes", Filter::ChildNodes),
        relative!("parentNode", |node| node.parent()),
        relative!("parentElement", |node| node.parent().filter(NodeRef::is_element)),
        relative!("firstChild", |node| node.first_child()),
        relative!("lastChild", |node| node.last_child()),
        relative!("previousSibling", |node| node.prev_sibling()),
        relative!("nextSibling", |node| node.next_sibling()),
    ],
    finish: |constructor, prototype, _| {
        for (name, value) in NODE_TYPES {
            define_hidden(constructor, name, value);
            define_hidden(prototype, name, value);
        }
    },
    ..Class::EMPTY
};

pub(super) static CHARACTER_DATA: Class = Class {
    name: "CharacterData",
    parent: Some(&NODE),
    methods: &[("appendData", |this, args, js| {
        let joined = to_text(&data(this, &[], js)?, js)? + &to_text(args.get_or_undefined(0), js)?;
        set_data(this, &[text(&joined)], js)
    })],
    accessors: &[
        ("data", data, Some(set_data)),
        ("length", |this, _, js| Ok(data(this, &[], js)?.to_string(js)?.len().into()), None),
    ],
    finish: parent::mix_in,
    ..Class::EMPTY
};

pub(super) static TEXT: Class = Class {
    name: "Text",
    parent: Some(&CHARACTER_DATA),
    construct: |_, args, js| Ok(new_text(optional_text(args, 0, js)?, js)),
    ..Class::EMPTY
};

pub(super) static COMMENT: Class = Class {
    name: "Comment",
    parent: Some(&CHARACTER_DATA),
    construct: |_, args, js| Ok(new_comment(optional_text(args, 0, js)?, js)),
    ..Class::EMPTY
};

pub(super) static DOCUMENT_TYPE: Class = Class { name: "DocumentType", parent: Some(&NODE), ..Class::EMPTY };

pub(super) fn new_text(contents: String, js: &mut Context) -> JsValue {
    wrap(tree(js).create_node(NodeData::Text { contents: contents.into() }), js).into()
}

pub(super) fn new_comment(contents: String, js: &mut Context) -> JsValue {
    wrap(tree(js).create_node(NodeData::Comment { contents: contents.into() }), js).into()
}

fn type_and_name(node: &NodeRef) -> (u8, String) {
    node.query_or((COMMENT_NODE, String::new()), |inner| match &inner.data {
        NodeData::Element(element) => (ELEMENT_NODE, str::to_ascii_uppercase(&element.name.local)),
        NodeData::Text { .. } => (TEXT_NODE, "#text".to_owned()),
        NodeData::Document => (DOCUMENT_NODE, "#document".to_owned()),
        NodeData::Doctype { .. } => (DOCUMENT_TYPE_NODE, "html".to_owned()),
        NodeData::Fragment => (DOCUMENT_FRAGMENT_NODE, "#document-fragment".to_owned()),
        NodeData::Comment { .. } | NodeData::ProcessingInstruction { .. } => {
            (COMMENT_NODE, "#comment".to_owned())
        }
    })
}

fn node_or_null(value: &JsValue, js: &mut Context) -> JsResult<Option<NodeId>> {
    (!value.is_null_or_undefined()).then(|| this_node(value, js)).transpose()
}

fn data(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    query_text(this, js, |node| character_data(&node).map_or(JsValue::null(), |data| text(&data)))
}

fn set_data(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    mutation::set_data(this_node(this, js)?, &text_or_empty(args, js)?, js);
    DONE
}

fn has_text_of_children(this: &JsValue, js: &mut Context) -> JsResult<bool> {
    query(this, js, |node| node.is_element() || node.is_fragment())
}

pub(super) fn text_content(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    if !has_text_of_children(this, js)? {
        return data(this, args, js);
    }
    let texts = |node: NodeRef| {
        node.descendants_it()
            .filter(NodeRef::is_text)
            .filter_map(|text| character_data(&text))
            .collect::<String>()
    };
    query_text(this, js, texts).map(|joined| text(&joined))
}

pub(super) fn set_text_content(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let contents =
        if args.get_or_undefined(0).is_undefined() { String::new() } else { text_or_empty(args, js)? };
    if !has_text_of_children(this, js)? {
        return set_data(this, &[text(&contents)], js);
    }
    mutation::replace_with_text(&contents, this_node(this, js)?, js).and(DONE)
}

fn insert_before(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (node, child) =
        (this_node(args.get_or_undefined(0), js)?, node_or_null(args.get_or_undefined(1), js)?);
    mutation::insert(node, this_node(this, js)?, child, js).map(|()| wrap(node, js).into())
}

fn remove_child(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (parent, child) = (this_node(this, js)?, this_node(args.get_or_undefined(0), js)?);
    if tree(js).parent_of(&child).map(|found| found.id) != Some(parent) {
        return Err(throw("NotFoundError", js));
    }
    mutation::remove(child, js).map(|()| wrap(child, js).into())
}

fn copy(tree: &Tree, node: &NodeRef, is_deep: bool) -> NodeId {
    let made = tree.create_node(node.query_or(NodeData::Fragment, |inner| inner.data.clone()));
    if is_deep {
        for child in node.children() {
            tree.append_child_of(&made, &copy(tree, &child, true));
        }
    }
    made
}

fn clone_node(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (node, tree) = (this_node(this, js)?, tree(js));
    let made = copy(&tree, &tree.get_unchecked(&node), args.get_or_undefined(0).to_boolean());
    let copies = inclusive_descendants(&tree, made);
    if copies.iter().any(|copy| copy.is_document() || has_tag(copy, &["script", "input", "textarea"])) {
        return Err(refuse(js, "cloning a document, a script or a field"));
    }
    mutation::adopt(&copies, js).map(|()| wrap(made, js).into())
}
