//! Whether a style could keep a user's click from its element. Without a layout engine, only
//! styles that can neither hide a box nor put one over another are let through.

use std::path::Path;

use boa_engine::Context;
use cssparser::{ParseError, Parser, Token};
use dom_query::{NodeId, NodeRef};

use super::{css, document::tree, nodes::inclusive_ancestors, tags};
use crate::browser::{bindings::page, page::resolve};

/// Properties, or their first words, that are harmless with any value.
const HARMLESS: &[&str] = &[
    "align",
    "background",
    "border",
    "box",
    "color",
    "cursor",
    "gap",
    "justify",
    "list",
    "opacity",
    "outline",
    "padding",
];

/// Those that are harmless unless a number in them is zero or less.
const SIZES: &[&str] = &["font", "height", "line", "max", "min", "width"];

/// Names the first style in the document that could hide or cover `element`.
pub(crate) fn style_that_may_obstruct(element: NodeId, js: &mut Context) -> Option<String> {
    let (page, tree) = (page(js), tree(js));
    let ancestors = inclusive_ancestors(&tree, element);
    tree.root().descendants_it().filter(NodeRef::is_element).find_map(|node| {
        if node.has_name("style") {
            return in_sheet(&node.text());
        }
        if tags::is_linked_sheet(&node) {
            return in_sheet(&page.read(&resolve(&node.attr_or("href", ""), Path::new(""))?)?);
        }
        let mut inline = css::declarations(&node);
        if ancestors.iter().any(|ancestor| ancestor.id == node.id) {
            // What a plain value of `display` hides is known.
            inline.retain(|name, value| name != "display" || !css::reads_back(name, value));
        } else {
            // Other elements matter only if they can leave their place.
            inline.retain(|name, _| {
                !is_among(name, SIZES) && !is_among(name, &["display", "overflow", "visibility"])
            });
        }
        first_harmful(inline)
    })
}

fn in_sheet(sheet: &str) -> Option<String> {
    let mut parser = Parser::new(sheet);
    while let Ok(token) = parser.next().cloned() {
        match token {
            Token::AtKeyword(name) => return Some(format!("the style sheet's `@{name}`")),
            Token::CurlyBracketBlock => {
                let block = parser.parse_nested_block(|block| {
                    let (start, mut is_nested) = (block.position(), false);
                    while let Ok(token) = block.next() {
                        is_nested |= *token == Token::CurlyBracketBlock;
                    }
                    Ok::<_, ParseError<()>>((is_nested, css::parse(block.slice_from(start))))
                });
                let Ok((false, declarations)) = block else { return Some("a nested style rule".to_owned()) };
                if let Some(style) = first_harmful(declarations) {
                    return Some(style);
                }
            }
            _ => {}
        }
    }
    None
}

fn first_harmful(declarations: css::Declarations) -> Option<String> {
    let (name, value) = declarations.into_iter().find(|(name, value)| !is_harmless(name, value))?;
    Some(format!("the style `{name}: {value}`"))
}

fn is_among(name: &str, first_words: &[&str]) -> bool {
    first_words.contains(&name.split('-').next().unwrap_or(name))
}

fn is_harmless(name: &str, value: &str) -> bool {
    match name {
        "display" => matches!(value, "block" | "inline-block" | "flex" | "inline-flex"),
        "flex-direction" | "flex-wrap" | "text-align" | "text-decoration" | "text-transform" => true,
        _ if is_among(name, &["margin"]) => least_number(value).is_some_and(|least| least >= 0.0),
        _ if is_among(name, SIZES) => least_number(value).is_some_and(|least| least > 0.0),
        _ => is_among(name, HARMLESS),
    }
}

/// `None` if a function such as `calc()` hides the numbers.
fn least_number(value: &str) -> Option<f32> {
    let (mut parser, mut least) = (Parser::new(value), f32::INFINITY);
    while let Ok(token) = parser.next() {
        match *token {
            Token::Function(_) => return None,
            Token::Number { value, .. }
            | Token::Dimension { value, .. }
            | Token::Percentage { unit_value: value, .. } => least = least.min(value),
            _ => {}
        }
    }
    Some(least)
}
