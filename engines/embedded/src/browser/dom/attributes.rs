//! Attributes, and `dataset`.

use boa_engine::{Context, JsArgs, JsResult, JsValue, object::builtins::JsProxy};
use dom_query::NodeId;

use super::{
    controls, focus, layout, lists, names,
    observers::{self, Change},
    query, script_elements, tags, this_node, tree, wrap,
};
use crate::{
    browser::{
        bindings::{
            idl::{DONE, text, text_argument},
            store::{inside, table},
        },
        events::handlers,
    },
    js::{Method, key_name, new_object, reflect, refuse},
};

/// The accessor that reflects an attribute as a string.
macro_rules! text_attribute {
    ($name:literal) => {
        $crate::browser::dom::attributes::text_attribute!($name, $name)
    };
    ($property:literal, $name:literal) => {{
        use $crate::browser::{bindings::idl, dom};
        const ACCESSOR: $crate::js::Accessor = (
            $property,
            |this, _, js| dom::query(this, js, |element| idl::text(&element.attr_or($name, ""))),
            Some(|this, args, js| {
                dom::attributes::set(
                    dom::this_node(this, js)?,
                    $name,
                    Some(&idl::text_argument(args, 0, js)?),
                    js,
                )
                .and(idl::DONE)
            }),
        );
        ACCESSOR
    }};
}

/// The accessor that reflects whether an attribute is there.
macro_rules! boolean_attribute {
    ($name:literal) => {{
        use $crate::browser::{bindings::idl, dom};
        const ACCESSOR: $crate::js::Accessor = (
            $name,
            |this, _, js| dom::query(this, js, |element| element.has_attr($name).into()),
            Some(|this, args, js| {
                let is_on = args.first().is_some_and(boa_engine::JsValue::to_boolean);
                dom::attributes::set_boolean(dom::this_node(this, js)?, $name, is_on, js).and(idl::DONE)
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
pub(super) fn forced(args: &[JsValue]) -> Option<bool> {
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
    match name {
        "class" => lists::class_changes(&node, js),
        "id" | "name" => names::index(&node, js),
        _ => update_handler(element, name, value, js)?,
    }
    controls::uncheck_rivals(&node, js);
    focus::check_still_focusable(js)?;
    script_elements::prepare(element, js)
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
