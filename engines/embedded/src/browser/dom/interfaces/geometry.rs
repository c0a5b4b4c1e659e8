//! Reading geometry. It always forces a layout, and has a value only where that is set in pixels.

use boa_engine::{Context, JsArgs, JsResult, JsValue, object::builtins::JsProxy};

use super::style;
use crate::{
    browser::{
        bindings::{
            idl::{DONE, text},
            page,
            store::{field, inside, record, table},
        },
        dom::{
            algorithms::scroll,
            data::layout::{self, Size},
            wrappers::{ViewOf, element_argument, this_node},
        },
    },
    js::{Accessor, Class, Native, is_only_read_for_effect, key_name, new_object, refuse, stand_in},
};

macro_rules! measure {
    ($name:literal, $pick:expr) => {
        ($name, |this, _, js| measure(this, $name, $pick, js), None)
    };
}

/// Each class gets those that the real one has.
pub(super) const ACCESSORS: &[Accessor] = &[
    measure!("offsetWidth", |size| size.width),
    measure!("offsetHeight", |size| size.height),
    measure!("clientWidth", |size| size.width),
    measure!("clientHeight", |size| size.height),
    measure!("offsetTop", |_| None),
    measure!("offsetLeft", |_| None),
    measure!("scrollWidth", |_| None),
    measure!("scrollHeight", |_| None),
];

pub(crate) static DOM_RECT_READ_ONLY: Class =
    Class { name: "DOMRectReadOnly", accessors: &[field!("width"), field!("height")], ..Class::EMPTY };

static DOM_RECT: Class = Class {
    name: "DOMRect",
    parent: Some(&DOM_RECT_READ_ONLY),
    accessors: &[field!("width"), field!("height")],
    ..Class::EMPTY
};

/// The fields whose lengths are known.
pub(crate) fn known<const N: usize>(
    lengths: [(&'static str, Option<u32>); N],
) -> Vec<(&'static str, JsValue)> {
    lengths.into_iter().filter_map(|(name, length)| Some((name, length?.into()))).collect()
}

/// A value that depends on real layout. A program may ask for one only to throw it away.
fn unknown(name: &str, js: &mut Context) -> JsResult<JsValue> {
    let what = format!("`{name}` where it depends on layout");
    if is_only_read_for_effect(name, js) { stand_in(&what, false, js) } else { Err(refuse(js, what)) }
}

fn laid_out_size(this: &JsValue, js: &mut Context) -> JsResult<Size> {
    let element = this_node(this, js)?;
    layout::force(element, js)?;
    Ok(layout::size(element, js).value)
}

fn measure(this: &JsValue, name: &str, pick: fn(Size) -> Option<u32>, js: &mut Context) -> JsResult<JsValue> {
    pick(laid_out_size(this, js)?).map_or_else(|| unknown(name, js), |length| Ok(length.into()))
}

pub(super) fn get_bounding_client_rect(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let Size { width, height } = laid_out_size(this, js)?;
    Ok(record(&DOM_RECT, known([("width", width), ("height", height)]), js))
}

/// Only `width` and `height` are known. Any other property would need the cascade.
pub(crate) fn get_computed_style(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let view = ViewOf(element_argument(args, js)?);
    if !args.get_or_undefined(1).is_null_or_undefined() {
        return Err(refuse(js, "the computed style of a pseudo-element"));
    }
    let target = new_object(js);
    table(js).insert(target.clone(), view);
    let other: Native = |_, _, js| Err(refuse(js, "this use of a computed style"));
    let traps = JsProxy::builder(target).get(computed_value).set(other).has(other).own_keys(other);
    Ok(traps.get_own_property_descriptor(other).build(js)?.into())
}

/// The `get` trap of a computed style.
fn computed_value(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let ViewOf(element) = *inside(args.get_or_undefined(0), js)?;
    let name = key_name(args).unwrap_or_default();
    if !matches!(name.as_str(), "width" | "height") || !layout::is_rendered(element, js) {
        // Whether such a read lays the page out is each engine's choice.
        if style::property_named(&name).is_none() || page(js).program.watch.layout {
            return Err(refuse(js, format!("`{name}` of a computed style")));
        }
        return unknown(&name, js);
    }
    layout::force(element, js)?;
    let Size { width, height } = layout::size(element, js).value;
    match if name == "width" { width } else { height } {
        Some(length) => Ok(text(&format!("{length}px"))),
        None => unknown(&name, js),
    }
}

pub(super) fn scroll_top(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let element = this_node(this, js)?;
    layout::force(element, js)?;
    // The user's keys, and the aiming of a click, can scroll too.
    if page(js).has_input() {
        return unknown("scrollTop", js);
    }
    Ok(scroll::offset(element, js).into())
}

pub(super) fn set_scroll_top(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    scroll::scroll_to(this_node(this, js)?, args.get_or_undefined(0).to_number(js)?, js).and(DONE)
}
