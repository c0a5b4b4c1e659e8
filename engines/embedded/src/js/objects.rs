//! Everyday operations on values and functions. None of them depends on the host.

use boa_engine::{
    Context, JsNativeError, JsObject, JsResult, JsSymbol, JsValue, NativeFunction, Trace,
    object::{FunctionObjectBuilder, builtins::JsFunction},
    property::{PropertyDescriptor, PropertyKey},
};

use super::text::{string, unknowable};

pub(crate) type Native = fn(&JsValue, &[JsValue], &mut Context) -> JsResult<JsValue>;
pub(crate) type Method = (&'static str, Native);
/// A name, a getter, and perhaps a setter.
pub(crate) type Accessor = (&'static str, Native, Option<Native>);

pub(crate) fn new_object(js: &mut Context) -> JsObject {
    JsObject::with_object_proto(js.intrinsics())
}

pub(crate) fn function(js: &mut Context, name: &str, body: Native) -> JsFunction {
    FunctionObjectBuilder::new(js.realm(), NativeFunction::from_fn_ptr(body)).name(string(name)).build()
}

/// An unnamed function that holds `captures`.
pub(crate) fn closure<T: Trace + 'static>(
    js: &mut Context,
    captures: T,
    body: impl Fn(&JsValue, &[JsValue], &T, &mut Context) -> JsResult<JsValue> + Copy + 'static,
) -> JsFunction {
    FunctionObjectBuilder::new(js.realm(), NativeFunction::from_copy_closure_with_captures(body, captures))
        .build()
}

/// Gets the method that it stands in front of, and the `this` and arguments of a call.
pub(super) type Interceptor = fn(&JsValue, &JsValue, &[JsValue], &mut Context) -> JsResult<JsValue>;

/// Puts `interceptor` in the place of a built-in method, under its name and length.
pub(super) fn intercept(
    holder: &JsObject,
    name: &str,
    interceptor: Interceptor,
    js: &mut Context,
) -> JsResult<()> {
    let original = holder.get(string(name), js)?;
    let length = get(&original, "length", js)?.to_u32(js)? as usize;
    let body = move |this: &_, args: &_, original: &_, js: &mut _| interceptor(original, this, args, js);
    let body = NativeFunction::from_copy_closure_with_captures(body, original);
    define_hidden(
        holder,
        name,
        FunctionObjectBuilder::new(js.realm(), body).name(name).length(length).build(),
    );
    Ok(())
}

pub(super) fn accessor(
    js: &mut Context,
    name: &str,
    getter: Native,
    setter: Option<Native>,
) -> PropertyDescriptor {
    let setter = setter.map_or(JsValue::undefined(), |setter| function(js, name, setter).into());
    PropertyDescriptor::builder()
        .get(function(js, name, getter))
        .set(setter)
        .enumerable(true)
        .configurable(true)
        .build()
}

pub(super) fn data(value: impl Into<JsValue>, enumerable: bool) -> PropertyDescriptor {
    PropertyDescriptor::builder()
        .value(value)
        .writable(true)
        .enumerable(enumerable)
        .configurable(true)
        .build()
}

/// Adds a property that is not enumerable.
pub(crate) fn define_hidden(object: &JsObject, name: &str, value: impl Into<JsValue>) {
    object.insert_property(string(name), data(value, false));
}

/// `value[name]`
pub(crate) fn get(value: &JsValue, name: &str, js: &mut Context) -> JsResult<JsValue> {
    value.to_object(js)?.get(string(name), js)
}

/// An own property, read without running a getter or a proxy's trap.
pub(crate) fn own_property(object: &JsObject, key: impl Into<PropertyKey>) -> Option<PropertyDescriptor> {
    object.borrow().properties().get(&key.into())
}

/// The value of an [`own_property`], unless it is an accessor.
pub(crate) fn own_value(object: &JsObject, key: impl Into<PropertyKey>) -> Option<JsValue> {
    own_property(object, key)?.value().cloned()
}

/// The nearest [`own_property`] of the object or its prototypes.
pub(super) fn inherited_property(object: &JsObject, name: &str) -> Option<PropertyDescriptor> {
    std::iter::successors(Some(object.clone()), JsObject::prototype)
        .find_map(|holder| own_property(&holder, string(name)))
}

/// Defines an ordinary own property, whatever the object inherits.
pub(crate) fn set(
    object: &JsObject,
    name: &str,
    value: impl Into<JsValue>,
    js: &mut Context,
) -> JsResult<()> {
    object.create_data_property_or_throw(string(name), value, js).map(drop)
}

pub(crate) fn call(
    callee: &JsValue,
    this: &JsValue,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<JsValue> {
    let not_callable = || JsNativeError::typ().with_message(unknowable("this is not a function"));
    callee.as_callable().ok_or_else(not_callable)?.call(this, args, js)
}

/// `Symbol.for(name)`
pub(crate) fn registered_symbol(name: &str, js: &mut Context) -> JsResult<PropertyKey> {
    let symbol = js.intrinsics().constructors().symbol().constructor().into();
    call(&get(&symbol, "for", js)?, &symbol, &[string(name).into()], js)?.to_property_key(js)
}

/// The enumerable own keys of an object that is not a proxy.
pub(crate) fn enumerable_keys(object: &JsObject, js: &mut Context) -> JsResult<Vec<PropertyKey>> {
    let mut keys = object.own_property_keys(js)?;
    keys.retain(|key| {
        own_property(object, key.clone()).is_some_and(|property| property.enumerable() == Some(true))
    });
    Ok(keys)
}

/// Sets the name that `Object.prototype.toString` shows.
pub(crate) fn tag(object: &JsObject, name: &str) {
    let property = PropertyDescriptor::builder().value(string(name)).writable(false).enumerable(false);
    object.insert_property(JsSymbol::to_string_tag(), property.configurable(true));
}

/// `object[method](...args)`, so that a method which the program has replaced is the one called.
pub(crate) fn invoke(
    object: &JsValue,
    method: &str,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<JsValue> {
    call(&get(object, method, js)?, object, args, js)
}
