//! The elements that are modelled, and their classes.

use std::path::Path;

use boa_engine::{Context, JsArgs};
use dom_query::{NodeData, NodeId, NodeRef};
use loopcheck_core::Host;

use super::{
    attributes::{boolean_attribute, set_boolean, text_attribute},
    controls, document,
    element::HTML_ELEMENT,
    forms, lists, node,
    script_elements::Scripts,
    tag, this_node,
};
use crate::{
    browser::{
        bindings::{idl::DONE, store::own},
        page::resolve,
    },
    js::{Accessor, Class, has_member, refuse},
};

const fn class(name: &'static str, accessors: &'static [Accessor]) -> Class {
    Class { name, parent: Some(&HTML_ELEMENT), accessors, ..Class::EMPTY }
}

/// Those that have no class of their own.
const PLAIN: &[&str] = &[
    "abbr",
    "address",
    "article",
    "aside",
    "b",
    "cite",
    "code",
    "dd",
    "dt",
    "em",
    "figcaption",
    "figure",
    "footer",
    "header",
    "i",
    "kbd",
    "main",
    "mark",
    "nav",
    "s",
    "samp",
    "section",
    "small",
    "strong",
    "sub",
    "sup",
    "u",
    "var",
];

static CLASSES: [(&[&str], Class); 30] = [
    (&["a"], class("HTMLAnchorElement", &[])),
    (&["blockquote", "q"], class("HTMLQuoteElement", &[])),
    (&["body"], class("HTMLBodyElement", &[])),
    (&["br"], class("HTMLBRElement", &[])),
    (
        &["button"],
        class(
            "HTMLButtonElement",
            &[
                boolean_attribute!("disabled"),
                text_attribute!("name"),
                text_attribute!("value"),
                controls::TYPE,
            ],
        ),
    ),
    (&["div"], class("HTMLDivElement", &[])),
    (&["dl"], class("HTMLDListElement", &[])),
    (
        &["form"],
        Class {
            methods: &[("requestSubmit", forms::request_submit)],
            ..class("HTMLFormElement", &[lists::collection!("elements", lists::Filter::Controls)])
        },
    ),
    (&["h1", "h2", "h3", "h4", "h5", "h6"], class("HTMLHeadingElement", &[])),
    (&["head"], class("HTMLHeadElement", &[])),
    (&["hr"], class("HTMLHRElement", &[])),
    (&["html"], class("HTMLHtmlElement", &[])),
    (
        &["input"],
        class(
            "HTMLInputElement",
            &[
                boolean_attribute!("disabled"),
                text_attribute!("name"),
                text_attribute!("placeholder"),
                controls::TYPE,
                controls::VALUE,
                controls::CHECKED,
            ],
        ),
    ),
    (&["label"], class("HTMLLabelElement", &[text_attribute!("htmlFor", "for")])),
    (&["li"], class("HTMLLIElement", &[])),
    (&["link"], class("HTMLLinkElement", &[])),
    (&["meta"], class("HTMLMetaElement", &[])),
    (&["ol"], class("HTMLOListElement", &[])),
    (&["p"], class("HTMLParagraphElement", &[])),
    (&["pre"], class("HTMLPreElement", &[])),
    (&["script"], class("HTMLScriptElement", SCRIPT)),
    (&["span"], class("HTMLSpanElement", &[])),
    (&["style"], class("HTMLStyleElement", &[])),
    (&["table"], class("HTMLTableElement", &[])),
    (&["tbody", "tfoot", "thead"], class("HTMLTableSectionElement", &[])),
    (&["td", "th"], class("HTMLTableCellElement", &[])),
    (&["textarea"], class("HTMLTextAreaElement", &[boolean_attribute!("disabled"), controls::VALUE])),
    (&["title"], class("HTMLTitleElement", &[])),
    (&["tr"], class("HTMLTableRowElement", &[])),
    (&["ul"], class("HTMLUListElement", &[])),
];

const SCRIPT: &[Accessor] = &[
    text_attribute!("type"),
    boolean_attribute!("defer"),
    ("text", node::text_content, Some(node::set_text_content)),
    ("src", |_, _, js| Err(refuse(js, "reading the `src` of a script")), text_attribute!("src").2),
    (
        "async",
        |this, _, js| {
            let element = this_node(this, js)?;
            let is_forced = own::<Scripts>(js).unstarted.contains(&element)
                && !own::<Scripts>(js).in_order.contains(&element);
            super::query(this, js, |script| (is_forced || script.has_attr("async")).into())
        },
        Some(|this, args, js| {
            let element = this_node(this, js)?;
            own::<Scripts>(js).in_order.insert(element);
            set_boolean(element, "async", args.get_or_undefined(0).to_boolean(), js).and(DONE)
        }),
    ),
];

/// Attributes that give an element behaviour.
const UNMODELLED_ATTRIBUTES: &[&str] = &[
    "autofocus",
    "command",
    "contenteditable",
    "draggable",
    "form",
    "http-equiv",
    "inert",
    "integrity",
    "is",
    "maxlength",
    "popover",
    "popovertarget",
];

const INPUT_TYPES: &[&str] = &["", "button", "checkbox", "password", "radio", "search", "submit", "text"];

pub(super) fn classes() -> impl Iterator<Item = &'static Class> {
    CLASSES.iter().map(|(_, class)| class)
}

fn class_of_tag(tag: &str) -> Option<&'static Class> {
    let own = CLASSES.iter().find(|(tags, _)| tags.contains(&tag)).map(|(_, class)| class);
    // No custom element can be defined, so each stays a plain one.
    own.or((PLAIN.contains(&tag) || tag.contains('-')).then_some(&HTML_ELEMENT))
}

pub(super) fn class_of(node: &NodeRef) -> &'static Class {
    node.query_or(&node::NODE, |inner| match &inner.data {
        NodeData::Document => &document::HTML_DOCUMENT,
        NodeData::Fragment => &document::DOCUMENT_FRAGMENT,
        NodeData::Text { .. } => &node::TEXT,
        NodeData::Doctype { .. } => &node::DOCUMENT_TYPE,
        NodeData::Comment { .. } | NodeData::ProcessingInstruction { .. } => &node::COMMENT,
        NodeData::Element(element) => class_of_tag(&element.name.local).unwrap_or(&HTML_ELEMENT),
    })
}

pub(super) fn is_linked_sheet(node: &NodeRef) -> bool {
    node.has_name("link") && node.attr_or("rel", "").eq_ignore_ascii_case("stylesheet")
}

/// What an element has that is not modelled.
pub(crate) fn unmodelled(node: &NodeRef) -> Option<String> {
    if !node.is_element() {
        return None;
    }
    let tag = tag(node);
    let kind = node.attr_or("type", "").to_ascii_lowercase();
    if class_of_tag(&tag).is_none() {
        return Some(format!("the `<{tag}>` element"));
    }
    if (tag == "input" && !INPUT_TYPES.contains(&kind.as_str()))
        || (tag == "script" && matches!(kind.as_str(), "importmap" | "speculationrules"))
    {
        return Some(format!("`<{tag} type={kind}>`"));
    }
    if tag == "style" && node.text().contains("@import") {
        return Some("`@import` in a style sheet".to_owned());
    }
    let is_local = || resolve(&node.attr_or("href", ""), Path::new("")).is_some();
    if tag == "link" && !(node.attr_or("rel", "").ends_with("icon") || (is_linked_sheet(node) && is_local()))
    {
        return Some("a `<link>` to anything but an icon, or a style sheet beside the page".to_owned());
    }
    UNMODELLED_ATTRIBUTES
        .iter()
        .find(|name| node.has_attr(name))
        .map(|name| format!("the `{name}` attribute"))
}

/// Whether the element or the document has this member in a real browser.
pub(crate) fn has_member_in_scope(element: NodeId, name: &str, js: &mut Context) -> bool {
    let classes = [class_of(&super::tree(js).get_unchecked(&element)), &document::HTML_DOCUMENT];
    let mut all =
        classes.into_iter().flat_map(|class| std::iter::successors(Some(class), |class| class.parent));
    all.any(|class| has_member(Host::Browser, &format!("{}.prototype", class.name), name))
}
