//! Which elements and attributes are modelled.

use std::path::Path;

use dom_query::NodeRef;

use super::{css, nodes::tag};
use crate::browser::page::resolve;

const TAGS: &[&str] = &[
    "a",
    "abbr",
    "address",
    "article",
    "aside",
    "b",
    "blockquote",
    "body",
    "br",
    "button",
    "cite",
    "code",
    "dd",
    "div",
    "dl",
    "dt",
    "em",
    "figcaption",
    "figure",
    "footer",
    "form",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "head",
    "header",
    "hr",
    "html",
    "i",
    "input",
    "kbd",
    "label",
    "li",
    "link",
    "main",
    "mark",
    "meta",
    "nav",
    "ol",
    "p",
    "pre",
    "q",
    "s",
    "samp",
    "script",
    "section",
    "small",
    "span",
    "strong",
    "style",
    "sub",
    "sup",
    "table",
    "tbody",
    "td",
    "textarea",
    "tfoot",
    "th",
    "thead",
    "title",
    "tr",
    "u",
    "ul",
    "var",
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

pub(crate) fn is_linked_sheet(node: &NodeRef) -> bool {
    node.has_name("link") && node.attr_or("rel", "").eq_ignore_ascii_case("stylesheet")
}

/// What an element has that is not modelled.
pub(crate) fn unmodelled(node: &NodeRef) -> Option<String> {
    if !node.is_element() {
        return None;
    }
    let tag = tag(node);
    let kind = node.attr_or("type", "").to_ascii_lowercase();
    // No custom element can be defined, so each stays a plain one.
    if !TAGS.contains(&tag.as_str()) && !tag.contains('-') {
        return Some(format!("the `<{tag}>` element"));
    }
    if (tag == "input" && !INPUT_TYPES.contains(&kind.as_str()))
        || (tag == "script" && matches!(kind.as_str(), "importmap" | "speculationrules"))
    {
        return Some(format!("`<{tag} type={kind}>`"));
    }
    if tag == "style" && css::has_import(&node.text()) {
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
