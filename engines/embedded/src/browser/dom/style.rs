//! `element.style`.
//!
//! A browser checks each value, and rewrites it. The model can do that for a few. It stores the
//! rest as unknown, and refuses whatever would depend on them.

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use dom_query::NodeId;
use loopcheck_core::Host;

use super::{
    attributes::{self, ViewOf, dashed},
    css::{self, Declarations},
    node::text_or_empty,
    observers, this_node, tree,
};
use crate::{
    browser::bindings::{
        idl::{DONE, text, text_argument},
        store::{exotic, inside},
    },
    js::{Class, Native, hand_over, has_member, key_name, reflect, refuse, unknowable},
};

const OWNER: &str = "CSSStyleDeclaration.prototype";

/// The members of the real class that are not CSS properties.
const NOT_PROPERTIES: &[&str] = &[
    "cssText",
    "getPropertyCSSValue",
    "getPropertyPriority",
    "getPropertyShorthand",
    "getPropertyValue",
    "isPropertyImplicit",
    "item",
    "length",
    "parentRule",
    "removeProperty",
    "setProperty",
];

static CSS_STYLE_DECLARATION: Class = Class {
    name: "CSSStyleDeclaration",
    methods: &[
        ("getPropertyValue", |this, args, js| value(element(this, js)?, &text_argument(args, 0, js)?, js)),
        ("setProperty", |this, args, js| {
            if args.get_or_undefined(2).to_boolean() {
                return Err(refuse(js, "the priority of a CSS declaration"));
            }
            set(
                element(this, js)?,
                &text_argument(args, 0, js)?,
                &text_or_empty(args.get(1..).unwrap_or_default(), js)?,
                js,
            )
            .and(DONE)
        }),
        ("removeProperty", |this, args, js| {
            let (element, name) = (element(this, js)?, text_argument(args, 0, js)?);
            let old = declarations(element, js).get(&name).map_or(text(""), |old| text(old));
            set(element, &name, "", js).map(|()| old)
        }),
    ],
    accessors: &[(
        "cssText",
        |this, _, js| hand_over(text(&serialize(&declarations(element(this, js)?, js))), js),
        Some(|this, args, js| replace_all(element(this, js)?, args, js)),
    )],
    ..Class::EMPTY
};

fn element(style: &JsValue, js: &mut Context) -> JsResult<NodeId> {
    inside::<ViewOf>(style, js).map(|view| view.0)
}

fn declarations(element: NodeId, js: &mut Context) -> Declarations {
    css::declarations(&tree(js).get_unchecked(&element))
}

/// The CSS property that the key of a trap names.
pub(super) fn trapped_property(args: &[JsValue]) -> Option<String> {
    let is_property = |key: &String| {
        key.contains('-')
            || (has_member(Host::Browser, OWNER, key) && !NOT_PROPERTIES.contains(&key.as_str()))
    };
    key_name(args).filter(is_property).map(|key| dashed(&key))
}

pub(super) fn style(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let view = ViewOf(this_node(this, js)?);
    let get: Native = |_, args, js| match trapped_property(args) {
        Some(name) => value(element(args.get_or_undefined(0), js)?, &name, js),
        None => reflect("get", args, js),
    };
    let set: Native = |_, args, js| match trapped_property(args) {
        Some(name) => set(element(args.get_or_undefined(0), js)?, &name, &text_or_empty(&args[2..], js)?, js)
            .map(|()| true.into()),
        None => reflect("set", args, js),
    };
    Ok(exotic(&CSS_STYLE_DECLARATION, view, |traps| traps.get(get).set(set), js).into())
}

pub(super) fn set_style(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    replace_all(this_node(this, js)?, args, js)
}

fn replace_all(element: NodeId, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    attributes::set(element, "style", Some(&serialize(&css::parse(&text_or_empty(args, js)?))), js).and(DONE)
}

fn serialize(declarations: &Declarations) -> String {
    let value = |name: &str, value: &str| {
        if css::reads_back(name, value) {
            value.to_owned()
        } else {
            unknowable(&format!("the CSS value of {name}"))
        }
    };
    declarations
        .iter()
        .map(|(name, given)| format!("{name}: {};", value(name, given)))
        .collect::<Vec<_>>()
        .join(" ")
}

/// Whether a shorthand could tie another declaration to this property.
fn is_entangled(name: &str, declarations: &Declarations) -> bool {
    let family = |name: &str| name.split('-').next().map(str::to_owned);
    declarations.keys().any(|other| {
        other != name && (family(other) == family(name) || matches!(other.as_str(), "all" | "inset" | "font"))
    })
}

fn value(element: NodeId, name: &str, js: &mut Context) -> JsResult<JsValue> {
    let declarations = declarations(element, js);
    let value = declarations.get(name);
    match is_entangled(name, &declarations) || value.is_some_and(|value| !css::reads_back(name, value)) {
        true => Err(refuse(js, format!("reading this value of the CSS property `{name}`"))),
        false => Ok(text(value.map_or("", String::as_str))),
    }
}

fn set(element: NodeId, name: &str, value: &str, js: &mut Context) -> JsResult<()> {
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
        Ok(())
    } else {
        attributes::set(element, "style", Some(&serialize(&declarations)), js)
    }
}
