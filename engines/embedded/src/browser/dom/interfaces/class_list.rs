//! `classList`.
//!
//! <https://dom.spec.whatwg.org/#interface-domtokenlist>

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use indexmap::IndexSet;

use super::{attribute_methods, lists};
use crate::{
    browser::{
        bindings::{
            exception::throw,
            idl::{DONE, text, text_argument, to_text, type_error},
            own_properties::{OwnProperties, array_index, with_own_properties},
            store::{exotic, inside},
        },
        dom::{
            algorithms::attributes,
            data::document::tree,
            wrappers::{ViewOf, this_node},
        },
    },
    js::Class,
};

pub(super) static DOM_TOKEN_LIST: Class = Class {
    name: "DOMTokenList",
    methods: &[
        ("contains", |this, args, js| Ok(tokens(this, js)?.contains(&text_argument(args, 0, js)?).into())),
        ("add", |this, args, js| update_tokens(this, &token_arguments(args, js)?, true, js).and(DONE)),
        ("remove", |this, args, js| update_tokens(this, &token_arguments(args, js)?, false, js).and(DONE)),
        ("toggle", |this, args, js| {
            let token = token_arguments(std::slice::from_ref(args.get_or_undefined(0)), js)?;
            let was_on = tokens(this, js)?.contains(&token[0]);
            let is_on = attribute_methods::forced(args).unwrap_or(!was_on);
            if is_on != was_on {
                update_tokens(this, &token, is_on, js)?;
            }
            Ok(is_on.into())
        }),
        ("replace", replace),
        ("toString", class_text),
    ],
    accessors: &[
        ("length", |this, _, js| Ok(tokens(this, js)?.len().into()), None),
        (
            "value",
            class_text,
            Some(|this, args, js| {
                attributes::set(
                    inside::<ViewOf>(this, js)?.0,
                    "class",
                    Some(&text_argument(args, 0, js)?),
                    js,
                )
                .and(DONE)
            }),
        ),
    ],
    finish: lists::make_iterable,
    ..Class::EMPTY
};

pub(super) fn class_list(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let view = ViewOf(this_node(this, js)?);
    Ok(exotic(&DOM_TOKEN_LIST, view, with_own_properties::<Tokens>, js).into())
}

/// The tokens, by their place.
struct Tokens;

impl OwnProperties for Tokens {
    const WHOSE: &str = "`classList`";

    fn find(list: &JsValue, key: &str, js: &mut Context) -> JsResult<Option<JsValue>> {
        let Some(at) = array_index(key) else { return Ok(None) };
        Ok(tokens(list, js)?.get_index(at).map(|token| text(token)))
    }
}

fn class_text(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let ViewOf(element) = *inside(this, js)?;
    Ok(text(&tree(js).get_unchecked(&element).attr_or("class", "")))
}

fn tokens(list: &JsValue, js: &mut Context) -> JsResult<IndexSet<String>> {
    Ok(to_text(&class_text(list, &[], js)?, js)?.split_ascii_whitespace().map(str::to_owned).collect())
}

fn token_arguments(args: &[JsValue], js: &mut Context) -> JsResult<Vec<String>> {
    let token = |arg| match to_text(arg, js)? {
        token if token.is_empty() => Err(throw("SyntaxError", js)),
        token if token.contains(|character: char| character.is_ascii_whitespace()) => {
            Err(throw("InvalidCharacterError", js))
        }
        token => Ok(token),
    };
    args.iter().map(token).collect()
}

fn update_tokens(list: &JsValue, given: &[String], adds: bool, js: &mut Context) -> JsResult<()> {
    let mut tokens = tokens(list, js)?;
    if adds {
        tokens.extend(given.iter().cloned());
    } else {
        tokens.retain(|token| !given.contains(token));
    }
    write(list, tokens, js)
}

fn replace(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (given, tokens) = (token_arguments(args.get(..2).ok_or_else(type_error)?, js)?, tokens(this, js)?);
    if !tokens.contains(&given[0]) {
        return Ok(false.into());
    }
    let replaced = tokens.into_iter().map(|token| if token == given[0] { given[1].clone() } else { token });
    write(this, replaced.collect(), js).map(|()| true.into())
}

/// The "update steps", which set the attribute even to what it was.
fn write(list: &JsValue, tokens: IndexSet<String>, js: &mut Context) -> JsResult<()> {
    let ViewOf(element) = *inside(list, js)?;
    if tokens.is_empty() && !tree(js).get_unchecked(&element).has_attr("class") {
        return Ok(());
    }
    attributes::set(element, "class", Some(&Vec::from_iter(tokens).join(" ")), js)
}
