//! Where host objects keep their insides, and the reading of arguments.
//!
//! The insides live in tables of the realm's, by object, and go when the realm does. Boa's
//! collector need know nothing of them, and an object can have several: a port is also a target.

use std::any::Any;

use boa_engine::{
    Context, Finalize, JsArgs, JsData, JsError, JsNativeError, JsObject, JsResult, JsValue, Trace,
    object::builtins::JsArray,
};
use rustc_hash::FxHashMap;

use crate::js::{Class, call, get, insert_state, state, string, unknowable};

/// Tells a host object from an ordinary one.
#[derive(Trace, Finalize, JsData)]
struct HostObject;

/// The realm's one `T`, which is made on first use.
pub(crate) fn own<T: Any + Default>(js: &mut Context) -> &mut T {
    if !js.has_data::<T>() {
        insert_state(js, T::default());
    }
    state(js)
}

/// Every object's `T`.
pub(crate) fn table<T: Any>(js: &mut Context) -> &mut FxHashMap<JsObject, T> {
    own(js)
}

/// The `T` inside a value, or the `TypeError` of a method that was given the wrong thing.
pub(crate) fn inside<'a, T: Any>(value: &JsValue, js: &'a mut Context) -> JsResult<&'a mut T> {
    value.as_object().and_then(|object| table(js).get_mut(&object)).ok_or_else(type_error)
}

/// An instance that the host makes.
pub(crate) fn create<T: Any>(class: &Class, insides: T, js: &mut Context) -> JsObject {
    let object = class.instance(HostObject, js);
    table(js).insert(object.clone(), insides);
    object
}

/// An instance that `new` makes.
pub(crate) fn construct<T: Any>(new_target: &JsValue, insides: T, js: &mut Context) -> JsResult<JsObject> {
    let object = Class::instance_for(new_target, HostObject, js)?;
    table(js).insert(object.clone(), insides);
    Ok(object)
}

/// The read-only attributes of an object, for [`field!`].
#[derive(Default)]
pub(crate) struct Fields(pub Vec<(&'static str, JsValue)>);

impl Fields {
    pub fn set(object: &JsObject, name: &'static str, value: impl Into<JsValue>, js: &mut Context) {
        let Fields(fields) = table(js).entry(object.clone()).or_default();
        fields.retain(|(other, _)| *other != name);
        fields.push((name, value.into()));
    }

    /// An attribute that was given no value is one that the model does not know.
    pub fn get(this: &JsValue, name: &str, js: &mut Context) -> JsResult<JsValue> {
        let value = inside::<Fields>(this, js)?
            .0
            .iter()
            .find(|(other, _)| *other == name)
            .map(|(_, value)| value.clone());
        value.ok_or_else(|| {
            crate::js::refuse(js, format!("`{name}` where it depends on the screen or the engine"))
        })
    }
}

/// Web IDL's `[SameObject]`: makes an attribute's value once.
pub(crate) fn same_object(
    this: &JsValue,
    name: &'static str,
    js: &mut Context,
    make: crate::js::Native,
) -> JsResult<JsValue> {
    let object = this.as_object().ok_or_else(type_error)?;
    if !table::<Fields>(js)
        .get(&object)
        .is_some_and(|Fields(fields)| fields.iter().any(|(other, _)| *other == name))
    {
        Fields::set(&object, name, make(this, &[], js)?, js);
    }
    Fields::get(this, name, js)
}

/// The accessor of one of an object's [`Fields`].
macro_rules! field {
    ($name:literal) => {
        ($name, |this, _, js| $crate::browser::api::store::Fields::get(this, $name, js), None)
    };
}
pub(crate) use field;

/// An object that is nothing but read-only attributes.
pub(crate) fn record(
    class: &Class,
    fields: impl Into<Vec<(&'static str, JsValue)>>,
    js: &mut Context,
) -> JsValue {
    create(class, Fields(fields.into()), js).into()
}

pub(crate) const DONE: JsResult<JsValue> = Ok(JsValue::undefined());

pub(crate) fn type_error() -> JsError {
    JsNativeError::typ().with_message(unknowable("the message of a `TypeError`")).into()
}

pub(crate) fn text(text: &str) -> JsValue {
    string(text).into()
}

pub(crate) fn array(items: impl IntoIterator<Item = JsValue>, js: &mut Context) -> JsValue {
    JsArray::from_iter(items, js).into()
}

pub(crate) fn or_null(object: Option<JsObject>) -> JsValue {
    object.map_or(JsValue::null(), JsValue::from)
}

pub(crate) fn to_text(value: &JsValue, js: &mut Context) -> JsResult<String> {
    Ok(value.to_string(js)?.to_std_string_lossy())
}

/// A string argument that must be there.
pub(crate) fn text_argument(args: &[JsValue], at: usize, js: &mut Context) -> JsResult<String> {
    to_text(args.get(at).ok_or_else(type_error)?, js)
}

pub(crate) fn callback_argument(args: &[JsValue]) -> JsResult<JsObject> {
    args.get_or_undefined(0).as_callable().ok_or_else(type_error)
}

/// A member of a dictionary, if both are there.
pub(crate) fn option(options: &JsValue, name: &str, js: &mut Context) -> JsResult<Option<JsValue>> {
    if options.is_null_or_undefined() {
        return Ok(None);
    }
    let value = options.as_object().ok_or_else(type_error)?.get(string(name), js)?;
    Ok((!value.is_undefined()).then_some(value))
}

pub(crate) fn flag(options: &JsValue, name: &str, js: &mut Context) -> JsResult<bool> {
    Ok(option(options, name, js)?.is_some_and(|value| value.to_boolean()))
}

/// The items of a sequence.
pub(crate) fn items(sequence: &JsValue, js: &mut Context) -> JsResult<Vec<JsValue>> {
    sequence.as_object().ok_or_else(type_error)?;
    let arrays = js.intrinsics().constructors().array().constructor().into();
    let copy =
        call(&get(&arrays, "from", js)?, &arrays, std::slice::from_ref(sequence), js)?.to_object(js)?;
    (0..copy.get(string("length"), js)?.to_length(js)?).map(|at| copy.get(at, js)).collect()
}

/// Web IDL's `[EnforceRange] unsigned long long`, as a delay. No run gets past 49 days.
pub(crate) fn enforced_delay(value: &JsValue, js: &mut Context) -> JsResult<u32> {
    let ms = value.to_number(js)?.trunc();
    if ms.is_finite() && ms >= 0.0 { Ok(ms as u32) } else { Err(type_error()) }
}
