//! The kinds of accessor that several classes have.

use boa_engine::{Context, JsArgs, JsResult, JsValue};

use crate::browser::{
    bindings::idl::{DONE, text, text_argument},
    dom::{
        algorithms::attributes,
        wrappers::{query, this_node},
    },
};

/// The accessor that reflects an attribute as a string.
macro_rules! text_attribute {
    ($name:literal) => {
        $crate::browser::dom::interfaces::accessors::text_attribute!($name, $name)
    };
    ($property:literal, $name:literal) => {{
        use $crate::browser::dom::interfaces::accessors;
        const ACCESSOR: $crate::js::Accessor = (
            $property,
            |this, _, js| accessors::get_text(this, $name, js),
            Some(|this, args, js| accessors::set_text(this, $name, args, js)),
        );
        ACCESSOR
    }};
}

/// The accessor that reflects whether an attribute is there.
macro_rules! boolean_attribute {
    ($name:literal) => {{
        use $crate::browser::dom::interfaces::accessors;
        const ACCESSOR: $crate::js::Accessor = (
            $name,
            |this, _, js| accessors::get_boolean(this, $name, js),
            Some(|this, args, js| accessors::set_boolean(this, $name, args, js)),
        );
        ACCESSOR
    }};
}

/// The accessor of a neighbour in the tree.
macro_rules! relative {
    ($name:literal, |$node:ident| $find:expr) => {
        (
            $name,
            |this, _, js| {
                use $crate::browser::dom::wrappers;
                let found = wrappers::query(this, js, |$node| $find.map(|found| found.id))?;
                Ok(wrappers::wrap_or_null(found, js))
            },
            None,
        )
    };
}
pub(super) use {boolean_attribute, relative, text_attribute};

pub(super) fn get_text(this: &JsValue, name: &str, js: &mut Context) -> JsResult<JsValue> {
    query(this, js, |element| text(&element.attr_or(name, "")))
}

pub(super) fn set_text(this: &JsValue, name: &str, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    attributes::set(this_node(this, js)?, name, Some(&text_argument(args, 0, js)?), js).and(DONE)
}

pub(super) fn get_boolean(this: &JsValue, name: &str, js: &mut Context) -> JsResult<JsValue> {
    query(this, js, |element| element.has_attr(name).into())
}

pub(super) fn set_boolean(
    this: &JsValue,
    name: &str,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<JsValue> {
    let is_on = args.get_or_undefined(0).to_boolean();
    attributes::set_boolean(this_node(this, js)?, name, is_on, js).and(DONE)
}
