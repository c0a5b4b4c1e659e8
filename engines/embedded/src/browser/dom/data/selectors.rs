//! Selectors, which `dom_query` matches.

use boa_engine::{Context, JsResult};
use cssparser::{ParseError, Parser, Token};
use dom_query::{Matcher, NodeId};

use super::document::{root, tree};
use crate::js::refuse;

/// Pseudo-classes that the library takes, and answers otherwise than a browser would.
const UNFAITHFUL: &[&str] = &[
    "active",
    "checked",
    "contains",
    "empty",
    "focus",
    "has-text",
    "hover",
    "indeterminate",
    "only-text",
    "scope",
    "visited",
];

/// A browser knows more selectors than the library, so one that fails to parse is refused too.
pub(crate) fn parse(selector: &str, js: &mut Context) -> JsResult<Matcher> {
    match Matcher::new(selector) {
        Ok(matcher) if is_faithful(&mut Parser::new(selector)) => Ok(matcher),
        _ => Err(refuse(js, format!("the selector `{selector}`"))),
    }
}

fn is_faithful(selector: &mut Parser) -> bool {
    let mut follows_colon = false;
    while let Ok(token) = selector.next().cloned() {
        if let Token::Ident(name) | Token::Function(name) = &token
            && follows_colon
            && UNFAITHFUL.iter().any(|pseudo_class| name.eq_ignore_ascii_case(pseudo_class))
        {
            return false;
        }
        if matches!(token, Token::Function(_)) {
            let arguments = selector.parse_nested_block(|inner| Ok::<_, ParseError<()>>(is_faithful(inner)));
            if !matches!(arguments, Ok(true)) {
                return false;
            }
        }
        follows_colon = token == Token::Colon;
    }
    true
}

/// The first `most` elements below `scope` that match.
pub(crate) fn select(scope: NodeId, selector: &str, most: usize, js: &mut Context) -> JsResult<Vec<NodeId>> {
    let (matcher, tree) = (parse(selector, js)?, tree(js));
    let scope = tree.get_unchecked(&scope);
    let matching = scope.descendants_it().filter(|node| node.is_element() && node.is_match(&matcher));
    Ok(matching.take(most).map(|node| node.id).collect())
}

pub(crate) fn first_in_document(selector: &str, js: &mut Context) -> JsResult<Option<NodeId>> {
    Ok(select(root(js), selector, 1, js)?.pop())
}
