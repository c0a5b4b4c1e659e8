//! The members of forms and their controls.

use boa_engine::{Context, JsArgs, JsResult, JsValue};

use super::accessors::text_attribute;
use crate::{
    browser::{
        bindings::{
            idl::{DONE, text, text_or_empty},
            own_properties::{OwnProperties, array_index},
        },
        dom::{
            algorithms::{attributes, editing, forms, names},
            data::{controls, document::tree},
            wrappers::{query, this_node},
        },
    },
    js::{Accessor, refuse},
};

pub(super) const TYPE: Accessor = (
    "type",
    |this, _, js| query(this, js, |input| text(&controls::input_type(&input))),
    text_attribute!("type").2,
);

pub(super) const CHECKED: Accessor =
    ("checked", |this, _, js| Ok(controls::is_checked(this_node(this, js)?, js).into()), Some(set_checked));

pub(super) const VALUE: Accessor =
    ("value", |this, _, js| Ok(text(&controls::value(this_node(this, js)?, js))), Some(set_value));

fn set_checked(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    controls::set_checked(this_node(this, js)?, args.get_or_undefined(0).to_boolean(), js);
    DONE
}

fn set_value(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (element, given, tree) = (this_node(this, js)?, text_or_empty(args, js)?, tree(js));
    let node = tree.get_unchecked(&element);
    if !controls::is_text_field(&node) {
        return attributes::set(element, "value", Some(&given), js).and(DONE);
    }
    let line_break = if node.has_name("input") { "" } else { "\n" };
    let value = given.replace("\r\n", "\n").replace(['\n', '\r'], line_break);
    editing::script_sets_value(element, &value, js);
    controls::set_value(element, value, js);
    DONE
}

pub(super) fn request_submit(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    if !args.get_or_undefined(0).is_null_or_undefined() {
        return Err(refuse(js, "`requestSubmit` with a submitter"));
    }
    forms::submit(&tree(js).get_unchecked(&this_node(this, js)?), None, js).and(DONE)
}

/// A form's controls are properties of its own, which hide even its members.
pub(super) struct NamedControls;

impl OwnProperties for NamedControls {
    const WHOSE: &str = "a form";

    fn find(form: &JsValue, name: &str, js: &mut Context) -> JsResult<Option<JsValue>> {
        if array_index(name).is_some() {
            return Err(refuse(js, "a form's controls by number"));
        }
        let named = query(form, js, |form| names::controls_named(&form, name))?;
        Ok(names::only(&named, name, js)?.map(JsValue::from))
    }
}
