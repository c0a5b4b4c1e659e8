//! `Element` and `HTMLElement`.

use boa_engine::{Context, JsResult, JsValue};
use dom_query::{NodeId, NodeRef};

use super::{
    activation,
    attributes::{self, boolean_attribute, text_attribute},
    focus, geometry, inclusive_ancestors, layout, mutation,
    node::{NODE, text_or_empty},
    parent, query, scroll, selectors, style, tag, this_node, tree, wrap_or_null,
};
use crate::{
    browser::api::{
        exception::throw,
        handlers::HANDLERS,
        store::{DONE, same_object, text, text_argument},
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
        ("insertAdjacentHTML", insert_adjacent_html),
        ("getBoundingClientRect", geometry::get_bounding_client_rect),
    ],
    accessors: &[
        ("tagName", |this, _, js| query(this, js, |element| text(&tag(&element).to_ascii_uppercase())), None),
        ("localName", |this, _, js| query(this, js, |element| text(&tag(&element))), None),
        text_attribute!("id"),
        text_attribute!("className", "class"),
        (
            "classList",
            |this, _, js| same_object(this, "classList", js, attributes::class_list),
            text_attribute!("class").2,
        ),
        (
            "innerHTML",
            |this, _, js| query(this, js, |element| text(&element.inner_html())),
            Some(set_inner_html),
        ),
        (
            "outerHTML",
            |this, _, js| query(this, js, |element| text(&element.html())),
            Some(|_, _, js| Err(refuse(js, "setting `outerHTML`"))),
        ),
        scroll::SCROLL_TOP,
    ],
    finish: |constructor, prototype, js| {
        parent::mix_in(constructor, prototype, js);
        add_members(prototype, attributes::METHODS, geometry::ACCESSORS, js);
    },
    ..Class::EMPTY
};

pub(super) static HTML_ELEMENT: Class = Class {
    name: "HTMLElement",
    parent: Some(&ELEMENT),
    methods: &[("click", activation::click), ("focus", focus::focus), ("blur", focus::blur)],
    accessors: &[
        text_attribute!("title"),
        text_attribute!("lang"),
        boolean_attribute!("hidden"),
        ("dataset", |this, _, js| same_object(this, "dataset", js, attributes::dataset), None),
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

fn insert_adjacent_html(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (position, markup) = (text_argument(args, 0, js)?.to_ascii_lowercase(), text_argument(args, 1, js)?);
    let id = |node: Option<NodeRef>| node.map(|node| node.id);
    let place = query(this, js, |element| -> Result<(Option<NodeId>, Option<NodeId>), ()> {
        match position.as_str() {
            "beforebegin" => Ok((id(element.parent()), Some(element.id))),
            "afterbegin" => Ok((Some(element.id), id(element.first_child()))),
            "beforeend" => Ok((Some(element.id), None)),
            "afterend" => Ok((id(element.parent()), id(element.next_sibling()))),
            _ => Err(()),
        }
    })?;
    let (parent, next) = place.map_err(|()| throw("SyntaxError", js))?;
    let parent = parent.ok_or_else(|| throw("NoModificationAllowedError", js))?;
    mutation::insert(mutation::parse_fragment(&markup, parent, js)?, parent, next, js).and(DONE)
}

/// Only where that is plainly the text itself.
fn inner_text(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (element, tree) = (this_node(this, js)?, tree(js));
    let node = tree.get_unchecked(&element);
    let contents = node.text().to_string();
    let is_collapsed = contents.split_ascii_whitespace().collect::<Vec<_>>().join(" ") == contents;
    if layout::is_rendered(element, js)
        && !(is_collapsed && node.first_element_child().is_none() && layout::has_known_style(&node, js))
    {
        return Err(refuse(js, "`innerText` where it depends on layout"));
    }
    layout::force(element, js).map(|()| text(&contents))
}

fn set_inner_text(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (element, contents, tree) = (this_node(this, js)?, text_or_empty(args, js)?, tree(js));
    let fragment = tree.get_unchecked(&tree.create_node(dom_query::NodeData::Fragment));
    for (at, line) in contents.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
        let (line_break, line) =
            ((at > 0).then(|| tree.new_element("br")), (!line.is_empty()).then(|| tree.new_text(line)));
        line_break.into_iter().chain(line).for_each(|node| fragment.append_child(&node));
    }
    mutation::replace_all(Some(fragment.id), element, js).and(DONE)
}
