//! `getAttribute` and the other methods of an element that name an attribute.

use boa_engine::{Context, JsResult, JsValue};

use crate::{
    browser::{
        bindings::idl::{DONE, text, text_argument},
        dom::{
            algorithms::attributes,
            wrappers::{query, this_node},
        },
    },
    js::{Method, refuse},
};

pub(super) const METHODS: &[Method] = &[
    ("getAttribute", |this, args, js| {
        let name = name_argument(args, js)?;
        query(this, js, |element| element.attr(&name).map_or(JsValue::null(), |value| text(&value)))
    }),
    ("hasAttribute", |this, args, js| {
        let name = name_argument(args, js)?;
        query(this, js, |element| element.has_attr(&name).into())
    }),
    ("setAttribute", |this, args, js| {
        attributes::set(
            this_node(this, js)?,
            &name_argument(args, js)?,
            Some(&text_argument(args, 1, js)?),
            js,
        )
        .and(DONE)
    }),
    ("removeAttribute", |this, args, js| {
        attributes::set(this_node(this, js)?, &name_argument(args, js)?, None, js).and(DONE)
    }),
    ("toggleAttribute", |this, args, js| {
        let name = name_argument(args, js)?;
        let was_on = query(this, js, |element| element.has_attr(&name))?;
        let is_on = forced(args).unwrap_or(!was_on);
        if is_on != was_on {
            attributes::set_boolean(this_node(this, js)?, &name, is_on, js)?;
        }
        Ok(is_on.into())
    }),
];

fn name_argument(args: &[JsValue], js: &mut Context) -> JsResult<String> {
    let name = text_argument(args, 0, js)?.to_ascii_lowercase();
    let is_plain = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    if is_plain { Ok(name) } else { Err(refuse(js, format!("an attribute named `{name}`"))) }
}

/// The second argument of a `toggle`.
pub(super) fn forced(args: &[JsValue]) -> Option<bool> {
    args.get(1).filter(|force| !force.is_undefined()).map(JsValue::to_boolean)
}
