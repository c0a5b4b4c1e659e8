//! `Element` and `HTMLElement`.

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use dom_query::{NodeData, NodeId};

use super::{
    accessors::{boolean_attribute, text_attribute},
    attribute_methods, class_list, dataset, geometry,
    node::NODE,
    parent, style,
};
use crate::{
    browser::{
        bindings::{
            exception::throw,
            idl::{DONE, text, text_argument, text_or_empty},
            store::same_object,
        },
        dom::{
            algorithms::{activation, focus, mutation},
            data::{
                document::tree,
                layout,
                nodes::{inclusive_ancestors, tag},
                selectors,
            },
            wrappers::{element_argument, query, query_text, this_node, wrap_or_null},
        },
        events::handlers::HANDLERS,
    },
    js::{Class, add_members, refuse},
};

pub(super) static ELEMENT: Class = Class {
    name: "Element",
    parent: Some(&NODE),
    methods: &[
        ("matches", |this, args, js| {
            let matcher = selectors::parse(&text_argument(args, 0, js)?, js)?;
            query(this, js, |element| element.is_match(&matcher).into())
        }),
        ("closest", |this, args, js| {
            let (matcher, tree) = (selectors::parse(&text_argument(args, 0, js)?, js)?, tree(js));
            let found = inclusive_ancestors(&tree, this_node(this, js)?)
                .into_iter()
                .find(|node| node.is_element() && node.is_match(&matcher));
            Ok(wrap_or_null(found.map(|found| found.id), js))
        }),
        ("insertAdjacentHTML", |this, args, js| {
            let markup = text_argument(args, 1, js)?;
            let (parent, next) =
                adjacent(this, args, js)?.ok_or_else(|| throw("NoModificationAllowedError", js))?;
            mutation::insert(mutation::parse_fragment(&markup, parent, js)?, parent, next, js).and(DONE)
        }),
        ("insertAdjacentElement", |this, args, js| {
            let element = element_argument(args.get(1..).unwrap_or_default(), js)?;
            let Some((parent, next)) = adjacent(this, args, js)? else { return Ok(JsValue::null()) };
            mutation::insert(element, parent, next, js).map(|()| args.get_or_undefined(1).clone())
        }),
        ("insertAdjacentText", |this, args, js| {
            let node = tree(js).new_text(text_argument(args, 1, js)?).id;
            adjacent(this, args, js)?
                .map_or(DONE, |(parent, next)| mutation::insert(node, parent, next, js).and(DONE))
        }),
        ("getBoundingClientRect", geometry::get_bounding_client_rect),
    ],
    accessors: &[
        ("tagName", |this, _, js| query(this, js, |element| text(&tag(&element).to_ascii_uppercase())), None),
        ("localName", |this, _, js| query(this, js, |element| text(&tag(&element))), None),
        text_attribute!("id"),
        text_attribute!("className", "class"),
        (
            "classList",
            |this, _, js| same_object(this, "classList", js, class_list::class_list),
            text_attribute!("class").2,
        ),
        (
            "innerHTML",
            |this, _, js| query_text(this, js, |element| text(&element.inner_html())),
            Some(set_inner_html),
        ),
        (
            "outerHTML",
            |this, _, js| query_text(this, js, |element| text(&element.html())),
            Some(|_, _, js| Err(refuse(js, "setting `outerHTML`"))),
        ),
        ("scrollTop", geometry::scroll_top, Some(geometry::set_scroll_top)),
    ],
    finish: |constructor, prototype, js| {
        parent::mix_in(constructor, prototype, js);
        add_members(prototype, attribute_methods::METHODS, geometry::ACCESSORS, js);
    },
    ..Class::EMPTY
};

pub(super) static HTML_ELEMENT: Class = Class {
    name: "HTMLElement",
    parent: Some(&ELEMENT),
    methods: &[
        ("click", |this, _, js| activation::click(this_node(this, js)?, js).and(DONE)),
        ("focus", |this, _, js| focus::focus(this_node(this, js)?, js).and(DONE)),
        ("blur", |this, _, js| focus::blur(this_node(this, js)?, js).and(DONE)),
    ],
    accessors: &[
        text_attribute!("title"),
        text_attribute!("lang"),
        boolean_attribute!("hidden"),
        ("dataset", |this, _, js| same_object(this, "dataset", js, dataset::dataset), None),
        ("style", |this, _, js| same_object(this, "style", js, style::style), Some(style::set_style)),
        ("innerText", inner_text, Some(set_inner_text)),
    ],
    finish: |_, prototype, js| {
        add_members(prototype, &[], HANDLERS, js);
        add_members(prototype, &[], geometry::ACCESSORS, js);
    },
    ..Class::EMPTY
};

fn set_inner_html(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let element = this_node(this, js)?;
    let fragment = mutation::parse_fragment(&text_or_empty(args, js)?, element, js)?;
    mutation::replace_all(Some(fragment), element, js).and(DONE)
}

/// The parent and the next sibling at a position such as `beforeend`, unless there is no parent.
fn adjacent(
    this: &JsValue,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<Option<(NodeId, Option<NodeId>)>> {
    let (position, tree) = (text_argument(args, 0, js)?.to_ascii_lowercase(), tree(js));
    let element = tree.get_unchecked(&this_node(this, js)?);
    let (parent, next) = match position.as_str() {
        "beforebegin" => (element.parent(), Some(element)),
        "afterbegin" => (Some(element), element.first_child()),
        "beforeend" => (Some(element), None),
        "afterend" => (element.parent(), element.next_sibling()),
        _ => return Err(throw("SyntaxError", js)),
    };
    Ok(parent.map(|parent| (parent.id, next.map(|next| next.id))))
}

/// Only where that is plainly the text itself.
fn inner_text(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (element, tree) = (this_node(this, js)?, tree(js));
    let node = tree.get_unchecked(&element);
    let contents = query_text(this, js, |node| node.text().to_string())?;
    let is_collapsed = contents.split_ascii_whitespace().collect::<Vec<_>>().join(" ") == contents;
    let is_plain = is_collapsed && node.first_element_child().is_none() && layout::has_known_style(&node, js);
    if layout::is_rendered(element, js) && !is_plain {
        return Err(refuse(js, "`innerText` where it depends on layout"));
    }
    layout::force(element, js)?;
    Ok(text(&contents))
}

fn set_inner_text(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (element, contents, tree) = (this_node(this, js)?, text_or_empty(args, js)?, tree(js));
    let fragment = tree.get_unchecked(&tree.create_node(NodeData::Fragment));
    for (at, line) in contents.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
        if at > 0 {
            fragment.append_child(&tree.new_element("br"));
        }
        if !line.is_empty() {
            fragment.append_child(&tree.new_text(line));
        }
    }
    mutation::replace_all(Some(fragment.id), element, js).and(DONE)
}
