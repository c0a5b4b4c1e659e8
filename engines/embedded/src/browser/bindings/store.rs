//! Where host objects keep their insides.
//!
//! The insides live in tables of the realm's, by object, and go when the realm does. Boa's
//! collector need know nothing of them, and an object can have several: a port is also a target.

use std::any::Any;

use boa_engine::{
    Context, Finalize, JsData, JsObject, JsResult, JsValue, Trace,
    object::builtins::{JsProxy, JsProxyBuilder},
};
use rustc_hash::FxHashMap;

use super::idl::type_error;
use crate::js::{Class, Native, refuse, state};

/// Tells a host object from an ordinary one.
#[derive(Trace, Finalize, JsData)]
pub(crate) struct HostObject;

/// The realm's one `T`, which is made on first use.
pub(crate) fn own<T: Any + Default>(js: &mut Context) -> &mut T {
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

/// An instance with properties of its own making, such as a list's items. Traps get the plain
/// instance as their target, and both have the same insides.
pub(crate) fn exotic<T: Any + Clone>(
    class: &Class,
    insides: T,
    traps: impl FnOnce(JsProxyBuilder) -> JsProxyBuilder,
    js: &mut Context,
) -> JsObject {
    let builder = traps(JsProxy::builder(create(class, insides.clone(), js)));
    let proxy: JsObject = builder.build(js).expect("a proxy over a fresh object is valid").into();
    // JavaScript never sees this prototype. By it the model finds the members that it must refuse.
    proxy.set_prototype(Some(class.prototype(js)));
    table(js).insert(proxy.clone(), insides);
    proxy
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

    pub fn find(&self, name: &str) -> Option<JsValue> {
        self.0.iter().find(|(other, _)| *other == name).map(|(_, value)| value.clone())
    }

    /// An attribute that was given no value is one that the model does not know.
    pub fn get(this: &JsValue, name: &str, js: &mut Context) -> JsResult<JsValue> {
        let value = inside::<Fields>(this, js)?.find(name);
        value.ok_or_else(|| refuse(js, format!("`{name}` where it depends on the screen or the engine")))
    }
}

/// Web IDL's `[SameObject]`: makes an attribute's value once.
pub(crate) fn same_object(
    this: &JsValue,
    name: &'static str,
    js: &mut Context,
    make: Native,
) -> JsResult<JsValue> {
    let object = this.as_object().ok_or_else(type_error)?;
    if table::<Fields>(js).get(&object).and_then(|fields| fields.find(name)).is_none() {
        Fields::set(&object, name, make(this, &[], js)?, js);
    }
    Fields::get(this, name, js)
}

/// The accessor of one of an object's [`Fields`].
macro_rules! field {
    ($name:literal) => {
        ($name, |this, _, js| $crate::browser::bindings::store::Fields::get(this, $name, js), None)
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
