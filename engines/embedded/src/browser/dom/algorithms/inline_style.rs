//! Reading and changing the declarations of an element's `style` attribute.
//!
//! A browser checks each value, and rewrites it. The model can do that for a few. It stores the
//! rest as unknown, and refuses whatever would depend on them.

use boa_engine::{Context, JsResult};
use dom_query::NodeId;

use super::{attributes, observers};
use crate::{
    browser::dom::data::{
        css::{self, Declarations},
        document::tree,
    },
    js::{refuse, unknowable},
};

fn declarations(element: NodeId, js: &mut Context) -> Declarations {
    css::declarations(&tree(js).get_unchecked(&element))
}

/// A value as a browser would give it back.
fn serialize_value(name: &str, value: &str) -> String {
    if css::reads_back(name, value) {
        value.to_owned()
    } else {
        unknowable(&format!("the CSS value of {name}"))
    }
}

fn serialize(declarations: &Declarations) -> String {
    let each = declarations.iter().map(|(name, value)| format!("{name}: {};", serialize_value(name, value)));
    each.collect::<Vec<_>>().join(" ")
}

pub(crate) fn css_text(element: NodeId, js: &mut Context) -> String {
    serialize(&declarations(element, js))
}

pub(crate) fn replace_all(element: NodeId, css_text: &str, js: &mut Context) -> JsResult<()> {
    attributes::set(element, "style", Some(&serialize(&css::parse(css_text))), js)
}

/// Whether a shorthand or an alias could tie another declaration to this property.
fn is_entangled(name: &str, declarations: &Declarations) -> bool {
    let family = |name: &str| name.split('-').next().map(str::to_owned);
    let is_tied = |other: &str| {
        let are_both_unknown = !css::READABLE.contains(&name) && !css::READABLE.contains(&other);
        family(other) == family(name) || matches!(other, "all" | "inset" | "font") || are_both_unknown
    };
    declarations.keys().any(|other| other != name && is_tied(other))
}

/// A property's value, if the model knows it.
pub(crate) fn value(element: NodeId, name: &str, js: &mut Context) -> Option<String> {
    let declarations = declarations(element, js);
    if is_entangled(name, &declarations) {
        return None;
    }
    match declarations.get(name) {
        Some(value) => css::reads_back(name, value).then(|| value.clone()),
        None => Some(String::new()),
    }
}

/// An empty value removes the property.
pub(crate) fn set(element: NodeId, name: &str, value: &str, js: &mut Context) -> JsResult<()> {
    let (mut declarations, value) = (declarations(element, js), value.trim());
    let is_plain = !is_entangled(name, &declarations) && (value.is_empty() || css::reads_back(name, value));
    // There is a record only if the value is valid, and new.
    if !is_plain && observers::is_attribute_observed(element, "style", js) {
        return Err(refuse(js, format!("`{name}: {value}` under a `MutationObserver`")));
    }
    let old = if value.is_empty() {
        declarations.shift_remove(name)
    } else {
        declarations.insert(name.to_owned(), value.to_owned())
    };
    if old.unwrap_or_default() == value {
        return Ok(());
    }
    attributes::set(element, "style", Some(&serialize(&declarations)), js)
}
