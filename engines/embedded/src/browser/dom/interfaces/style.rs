//! `element.style`.

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use dom_query::NodeId;
use loopcheck_core::Host;

use crate::{
    browser::{
        bindings::{
            idl::{DONE, text, text_argument, text_or_empty},
            own_properties::{OwnProperties, array_index, with_own_properties},
            store::{exotic, inside},
        },
        dom::{
            algorithms::inline_style,
            data::css,
            wrappers::{ViewOf, this_node},
        },
    },
    js::{Class, hand_over, has_member, key_name, reflect, refuse, unknowable},
};

const OWNER: &str = "CSSStyleDeclaration.prototype";

/// How the dashed form of a key such as `MozAnimation` or `webkitFilter` starts.
const VENDOR_PREFIXES: &[&str] = &["-", "epub-", "webkit-"];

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
        ("getPropertyValue", |this, args, js| value(element(this, js)?, &name_argument(args, js)?, js)),
        ("setProperty", set_property),
        ("removeProperty", remove_property),
    ],
    accessors: &[(
        "cssText",
        |this, _, js| hand_over(text(&inline_style::css_text(element(this, js)?, js)), js),
        Some(|this, args, js| {
            inline_style::replace_all(element(this, js)?, &text_or_empty(args, js)?, js).and(DONE)
        }),
    )],
    ..Class::EMPTY
};

fn element(style: &JsValue, js: &mut Context) -> JsResult<NodeId> {
    inside::<ViewOf>(style, js).map(|view| view.0)
}

fn name_argument(args: &[JsValue], js: &mut Context) -> JsResult<String> {
    Ok(css::canonical_name(&text_argument(args, 0, js)?))
}

fn value(element: NodeId, name: &str, js: &mut Context) -> JsResult<JsValue> {
    match inline_style::value(element, name, js) {
        Some(value) => Ok(text(&value)),
        None => Err(refuse(js, format!("reading this value of the CSS property `{name}`"))),
    }
}

fn set_property(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    if args.get_or_undefined(2).to_boolean() {
        return Err(refuse(js, "the priority of a CSS declaration"));
    }
    let (element, name) = (element(this, js)?, name_argument(args, js)?);
    inline_style::set(element, &name, &text_or_empty(&args[1..], js)?, js).and(DONE)
}

fn remove_property(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (element, name) = (element(this, js)?, name_argument(args, js)?);
    let old = inline_style::value(element, &name, js);
    inline_style::set(element, &name, "", js)?;
    // Few programs use the old value, so an unknown one is not refused yet.
    hand_over(text(&old.unwrap_or_else(|| unknowable(&format!("the CSS value of {name}")))), js)
}

/// The CSS property that a key such as `marginTop` or `margin-top` names.
pub(super) fn property_named(key: &str) -> Option<String> {
    let member = css::camel_cased(key);
    let is_property = has_member(Host::Browser, OWNER, &member) && !NOT_PROPERTIES.contains(&member.as_str());
    is_property.then(|| css::dashed(key))
}

struct Properties;

impl OwnProperties for Properties {
    const WHOSE: &str = "a style";

    fn find(style: &JsValue, key: &str, js: &mut Context) -> JsResult<Option<JsValue>> {
        if array_index(key).is_some() {
            return Err(refuse(js, "a style's properties by number"));
        }
        let Some(name) = property_named(key) else { return Ok(None) };
        if VENDOR_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) {
            return Err(refuse(js, format!("reading `{key}` of a style, which only some engines have")));
        }
        value(element(style, js)?, &name, js).map(Some)
    }
}

/// The surface lists every property that any engine has, so it cannot answer a feature test.
fn has_trap(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    match key_name(args) {
        Some(key) if property_named(&key).is_some() || array_index(&key).is_some() => {
            Err(refuse(js, format!("`'{key}' in` a style")))
        }
        _ => reflect("has", args, js),
    }
}

fn set_trap(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let Some(name) = key_name(args).and_then(|key| property_named(&key)) else {
        return reflect("set", args, js);
    };
    inline_style::set(element(args.get_or_undefined(0), js)?, &name, &text_or_empty(&args[2..], js)?, js)?;
    Ok(true.into())
}

pub(super) fn style(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let view = ViewOf(this_node(this, js)?);
    let traps = |proxy| with_own_properties::<Properties>(proxy).set(set_trap).has(has_trap);
    Ok(exotic(&CSS_STYLE_DECLARATION, view, traps, js).into())
}

pub(super) fn set_style(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    inline_style::replace_all(this_node(this, js)?, &text_or_empty(args, js)?, js).and(DONE)
}
