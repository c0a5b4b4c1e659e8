//! `Document` and `DocumentFragment`.

use boa_engine::{Context, JsResult, JsValue};
use dom_query::{NodeData, NodeId};

use super::{
    accessors::relative,
    lists::collection,
    node::{self, NODE},
    parent,
};
use crate::{
    browser::{
        bindings::{
            exception::throw,
            idl::{DONE, text, text_argument},
            page,
            store::own,
        },
        dom::{
            algorithms::{focus, mutation},
            data::{
                document::{check_text_is_whole, tree},
                live_lists::Filter,
                readiness,
                script_elements::Scripts,
            },
            wrappers::{query, this_node, wrap, wrap_or_null},
        },
        events::{event_kinds::create_event, handlers::HANDLERS},
    },
    js::{Class, add_members, refuse},
};

pub(super) static DOCUMENT: Class = Class {
    name: "Document",
    parent: Some(&NODE),
    construct: |_, _, js| Err(refuse(js, "`new Document`")),
    methods: &[
        ("createElement", create_element),
        ("createTextNode", |this, args, js| {
            this_node(this, js)?;
            Ok(node::new_text(text_argument(args, 0, js)?, js))
        }),
        ("createComment", |this, args, js| {
            this_node(this, js)?;
            Ok(node::new_comment(text_argument(args, 0, js)?, js))
        }),
        ("createEvent", |this, args, js| this_node(this, js).and_then(|_| create_event(args, js))),
        ("hasFocus", |this, _, js| this_node(this, js).map(|_| (!page(js).program.hidden).into())),
        ("createDocumentFragment", |this, args, js| {
            this_node(this, js).and_then(|_| create_fragment(this, args, js))
        }),
    ],
    accessors: &[
        relative!("documentElement", |document| document.first_element_child()),
        relative!("head", |document| document.tree.head()),
        relative!("body", |document| document.tree.body()),
        ("activeElement", |_, _, js| Ok(wrap_or_null(focus::active_element_seen(js), js)), None),
        ("currentScript", |_, _, js| Ok(wrap_or_null(own::<Scripts>(js).current, js)), None),
        collection!("forms", Filter::Tag("form".to_owned())),
        collection!("scripts", Filter::Tag("script".to_owned())),
        ("defaultView", |_, _, js| Ok(js.global_object().into()), None),
        ("readyState", |_, _, js| Ok(text(readiness::ready_state(js))), None),
        ("hidden", |_, _, js| Ok(page(js).program.hidden.into()), None),
        (
            "visibilityState",
            |_, _, js| Ok(text(if page(js).program.hidden { "hidden" } else { "visible" })),
            None,
        ),
        ("title", title, Some(set_title)),
    ],
    finish: |constructor, prototype, js| {
        parent::mix_in(constructor, prototype, js);
        add_members(prototype, &[], HANDLERS, js);
    },
    ..Class::EMPTY
};

pub(super) static HTML_DOCUMENT: Class =
    Class { name: "HTMLDocument", parent: Some(&DOCUMENT), ..Class::EMPTY };

pub(super) static DOCUMENT_FRAGMENT: Class = Class {
    name: "DocumentFragment",
    parent: Some(&NODE),
    construct: create_fragment,
    finish: parent::mix_in,
    ..Class::EMPTY
};

fn create_fragment(_: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    Ok(wrap(tree(js).create_node(NodeData::Fragment), js).into())
}

fn create_element(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    this_node(this, js)?;
    let (name, tree) = (text_argument(args, 0, js)?.to_ascii_lowercase(), tree(js));
    if name.is_empty() || name.contains([' ', '<', '>', '/']) {
        return Err(throw("InvalidCharacterError", js));
    }
    let element = tree.new_element(&name);
    if name == "script" {
        own::<Scripts>(js).unstarted.insert(element.id);
    }
    mutation::adopt(&[element], js).map(|()| wrap(element.id, js).into())
}

fn title_element(document: &JsValue, js: &mut Context) -> JsResult<Option<NodeId>> {
    query(document, js, |document| {
        document.descendants_it().find(|node| node.has_name("title")).map(|title| title.id)
    })
}

fn title(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let Some(title) = title_element(this, js)? else { return Ok(text("")) };
    check_text_is_whole(title, js)?;
    let contents = tree(js).get_unchecked(&title).text();
    Ok(text(&contents.split_ascii_whitespace().collect::<Vec<_>>().join(" ")))
}

fn set_title(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (contents, tree) = (text_argument(args, 0, js)?, tree(js));
    let title = match (title_element(this, js)?, tree.head()) {
        (Some(title), _) => title,
        (None, Some(head)) => {
            let title = tree.new_element("title").id;
            mutation::insert(title, head.id, None, js)?;
            title
        }
        (None, None) => return DONE,
    };
    mutation::replace_with_text(&contents, title, js).and(DONE)
}
