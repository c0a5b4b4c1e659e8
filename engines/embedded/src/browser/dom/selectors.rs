//! Selectors, which `dom_query` matches.

use boa_engine::{Context, JsResult};
use dom_query::{Matcher, NodeId};

use super::{root, tree};
use crate::js::refuse;

/// Pseudo-classes that the library takes, and answers otherwise than a browser would.
const UNFAITHFUL: &[&str] = &[
    ":active",
    ":checked",
    ":contains",
    ":focus",
    ":has-text",
    ":hover",
    ":indeterminate",
    ":only-text",
    ":scope",
    ":visited",
];

/// A browser knows more selectors than the library, so one that fails to parse is refused too.
pub(super) fn parse(selector: &str, js: &mut Context) -> JsResult<Matcher> {
    let lower = selector.to_ascii_lowercase();
    let matcher =
        Matcher::new(selector).ok().filter(|_| !UNFAITHFUL.iter().any(|pseudo| lower.contains(pseudo)));
    matcher.ok_or_else(|| refuse(js, format!("the selector `{selector}`")))
}

/// The first `most` elements below `scope` that match.
pub(super) fn select(scope: NodeId, selector: &str, most: usize, js: &mut Context) -> JsResult<Vec<NodeId>> {
    let (matcher, tree) = (parse(selector, js)?, tree(js));
    let scope = tree.get_unchecked(&scope);
    let matching = scope.descendants_it().filter(|node| node.is_element() && node.is_match(&matcher));
    Ok(matching.take(most).map(|node| node.id).collect())
}

pub(crate) fn first_in_document(selector: &str, js: &mut Context) -> JsResult<Option<NodeId>> {
    Ok(select(root(js), selector, 1, js)?.pop())
}
