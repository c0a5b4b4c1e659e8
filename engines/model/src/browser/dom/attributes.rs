//! Attributes, and their views `classList` and `dataset`.

use boa_engine::{Context, JsArgs, JsResult, JsSymbol, JsValue, object::builtins::JsProxy};
use dom_query::NodeId;

use super::{
    focus, layout,
    observers::{self, Change},
    query, tags, this_node, tree, wrap,
};
use crate::{
    browser::api::{
        exception::throw,
        handlers, scripts,
        store::{DONE, array, create, inside, table, text, text_argument, to_text},
    },
    js::{Class, Method, Native, call, closure, get, key_name, new_object, reflect, refuse},
};

/// The accessor that reflects an attribute as a string.
macro_rules! text_attribute {
    ($name:literal) => {
        $crate::browser::dom::attributes::text_attribute!($name, $name)
    };
    ($property:literal, $name:literal) => {{
        use $crate::browser::{api::store, dom};
        const ACCESSOR: $crate::js::Accessor = (
            $property,
            |this, _, js| dom::query(this, js, |element| store::text(&element.attr_or($name, ""))),
            Some(|this, args, js| {
                dom::attributes::set(
                    dom::this_node(this, js)?,
                    $name,
                    Some(&store::text_argument(args, 0, js)?),
                    js,
                )
                .and(store::DONE)
            }),
        );
        ACCESSOR
    }};
}

/// The accessor that reflects whether an attribute is there.
macro_rules! boolean_attribute {
    ($name:literal) => {{
        use $crate::browser::{api::store, dom};
        const ACCESSOR: $crate::js::Accessor = (
            $name,
            |this, _, js| dom::query(this, js, |element| element.has_attr($name).into()),
            Some(|this, args, js| {
                let is_on = args.first().is_some_and(boa_engine::JsValue::to_boolean);
                dom::attributes::set_boolean(dom::this_node(this, js)?, $name, is_on, js).and(store::DONE)
            }),
        );
        ACCESSOR
    }};
}
pub(super) use {boolean_attribute, text_attribute};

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
        set(this_node(this, js)?, &name_argument(args, js)?, Some(&text_argument(args, 1, js)?), js).and(DONE)
    }),
    ("removeAttribute", |this, args, js| {
        set(this_node(this, js)?, &name_argument(args, js)?, None, js).and(DONE)
    }),
    ("toggleAttribute", |this, args, js| {
        let name = name_argument(args, js)?;
        let was_on = query(this, js, |element| element.has_attr(&name))?;
        let is_on = forced(args).unwrap_or(!was_on);
        if is_on != was_on {
            set_boolean(this_node(this, js)?, &name, is_on, js)?;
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
fn forced(args: &[JsValue]) -> Option<bool> {
    args.get(1).filter(|force| !force.is_undefined()).map(JsValue::to_boolean)
}

/// Sets or removes an attribute, and does all that follows from that.
pub(super) fn set(element: NodeId, name: &str, value: Option<&str>, js: &mut Context) -> JsResult<()> {
    let tree = tree(js);
    let node = tree.get_unchecked(&element);
    let old = node.attr(name).map(|old| old.to_string());
    if old.is_none() && value.is_none() {
        return Ok(());
    }
    if old.as_deref() != value {
        layout::attribute_changes(&node, name, value, js);
    }
    observers::queue_record(element, Change::Attribute { name: name.to_owned(), old }, js);
    match value {
        Some(value) => node.set_attr(name, value),
        None => node.remove_attr(name),
    }
    if let Some(what) = tags::unmodelled(&node) {
        return Err(refuse(js, what));
    }
    update_handler(element, name, value, js)?;
    focus::check_still_focusable(js)?;
    scripts::prepare(element, js)
}

pub(super) fn set_boolean(element: NodeId, name: &str, is_on: bool, js: &mut Context) -> JsResult<()> {
    set(element, name, is_on.then_some(""), js)
}

pub(super) fn update_handler(
    element: NodeId,
    name: &str,
    value: Option<&str>,
    js: &mut Context,
) -> JsResult<()> {
    match handlers::is_handler_name(name) {
        true => handlers::set_from_attribute(wrap(element, js), &name["on".len()..], value, js),
        false => Ok(()),
    }
}

/// The element that a `classList`, a `dataset` or a `style` belongs to.
#[derive(Clone, Copy)]
pub(super) struct ViewOf(pub NodeId);

pub(super) static DOM_TOKEN_LIST: Class = Class {
    name: "DOMTokenList",
    methods: &[
        ("contains", |this, args, js| Ok(tokens(this, js)?.contains(&text_argument(args, 0, js)?).into())),
        ("add", |this, args, js| update_tokens(this, &token_arguments(args, js)?, true, js).and(DONE)),
        ("remove", |this, args, js| update_tokens(this, &token_arguments(args, js)?, false, js).and(DONE)),
        ("toggle", |this, args, js| {
            let token = token_arguments(std::slice::from_ref(args.get_or_undefined(0)), js)?;
            let was_on = tokens(this, js)?.contains(&token[0]);
            let is_on = forced(args).unwrap_or(!was_on);
            if is_on != was_on {
                update_tokens(this, &token, is_on, js)?;
            }
            Ok(is_on.into())
        }),
        ("toString", class_text),
    ],
    accessors: &[
        ("length", |this, _, js| Ok(tokens(this, js)?.len().into()), None),
        (
            "value",
            class_text,
            Some(|this, args, js| {
                set(inside::<ViewOf>(this, js)?.0, "class", Some(&text_argument(args, 0, js)?), js).and(DONE)
            }),
        ),
    ],
    finish: |_, prototype, js| {
        let iterate = closure(js, (), |this, _, (), js| {
            let copy = array(tokens(this, js)?.iter().map(|token| text(token)), js);
            call(&get(&copy, "values", js)?, &copy, &[], js)
        });
        prototype.create_data_property(JsSymbol::iterator(), iterate, js).ok();
    },
    ..Class::EMPTY
};

pub(super) fn class_list(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let view = ViewOf(this_node(this, js)?);
    let get: Native = |_, args, js| match key_name(args).and_then(|key| key.parse::<usize>().ok()) {
        Some(at) => Ok(tokens(args.get_or_undefined(0), js)?
            .get_index(at)
            .map_or(JsValue::undefined(), |token| text(token))),
        None => reflect("get", args, js),
    };
    let list = JsProxy::builder(create(&DOM_TOKEN_LIST, view, js)).get(get).build(js)?;
    table(js).insert(list.clone().into(), view);
    Ok(list.into())
}

fn class_text(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let ViewOf(element) = *inside(this, js)?;
    Ok(text(&tree(js).get_unchecked(&element).attr_or("class", "")))
}

fn tokens(list: &JsValue, js: &mut Context) -> JsResult<indexmap::IndexSet<String>> {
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

/// Adds or removes tokens, and runs the "update steps", which set the attribute even to what it was.
fn update_tokens(list: &JsValue, given: &[String], adds: bool, js: &mut Context) -> JsResult<()> {
    let (ViewOf(element), mut tokens) = (*inside(list, js)?, tokens(list, js)?);
    match adds {
        true => tokens.extend(given.iter().cloned()),
        false => tokens.retain(|token| !given.contains(token)),
    }
    if tokens.is_empty() && !tree(js).get_unchecked(&element).has_attr("class") {
        return Ok(());
    }
    set(element, "class", Some(&tokens.into_iter().collect::<Vec<_>>().join(" ")), js)
}

/// `fooBar` as `foo-bar`.
pub(super) fn dashed(name: &str) -> String {
    name.chars()
        .flat_map(|letter| {
            letter.is_ascii_uppercase().then_some('-').into_iter().chain([letter.to_ascii_lowercase()])
        })
        .collect()
}

/// The element and the attribute that a trap of `dataset` is about.
fn data_attribute(args: &[JsValue], js: &mut Context) -> JsResult<(NodeId, String)> {
    Ok((
        inside::<ViewOf>(args.get_or_undefined(0), js)?.0,
        format!("data-{}", dashed(&key_name(args).unwrap_or_default())),
    ))
}

fn data_value(args: &[JsValue], js: &mut Context) -> JsResult<Option<JsValue>> {
    let (element, name) = data_attribute(args, js)?;
    Ok(tree(js).get_unchecked(&element).attr(&name).map(|value| text(&value)))
}

pub(super) fn dataset(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (view, target) = (ViewOf(this_node(this, js)?), new_object(js));
    table(js).insert(target.clone(), view);
    let proxy = JsProxy::builder(target)
        .get(|_, args, js| data_value(args, js)?.map_or_else(|| reflect("get", args, js), Ok))
        .has(|_, args, js| {
            data_value(args, js)?.map_or_else(|| reflect("has", args, js), |_| Ok(true.into()))
        })
        .set(|_, args, js| {
            let (element, name) = data_attribute(args, js)?;
            set(element, &name, Some(&text_argument(args, 2, js)?), js).map(|()| true.into())
        })
        .delete_property(|_, args, js| {
            let (element, name) = data_attribute(args, js)?;
            set(element, &name, None, js).map(|()| true.into())
        })
        .own_keys(|_, _, js| Err(refuse(js, "listing the keys of `dataset`")));
    Ok(proxy.build(js)?.into())
}
