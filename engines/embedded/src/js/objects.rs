//! Building host objects, and everyday operations on values.

use boa_engine::{
    Context, JsError, JsNativeError, JsObject, JsResult, JsValue, NativeFunction, Trace,
    object::{FunctionObjectBuilder, NativeObject, builtins::JsFunction},
    property::{PropertyDescriptor, PropertyKey},
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    gaps::{LazyMembers, guard},
    kernel::{check_running, kernel, refuse},
    surface::has_member,
    text::string,
};

pub(crate) type Native = fn(&JsValue, &[JsValue], &mut Context) -> JsResult<JsValue>;
pub(crate) type Method = (&'static str, Native);
/// A name, a getter, and perhaps a setter.
pub(crate) type Accessor = (&'static str, Native, Option<Native>);

/// The host objects that a realm has built.
#[derive(Default)]
pub(super) struct Objects {
    classes: FxHashMap<&'static str, (JsObject, JsObject)>,
    /// The name in the surface of each guarded object.
    pub owners: FxHashMap<JsObject, String>,
    pub lazy: FxHashMap<JsObject, LazyMembers>,
    /// What guarded objects inherit from, by the prototype that it stands in front of.
    pub gap_catchers: FxHashMap<JsObject, JsObject>,
    unknown_length: Option<PropertyDescriptor>,
    pub globals_built: FxHashSet<String>,
}

/// A host class. The surface knows it as `NAME` and `NAME.prototype`, and members that the real
/// host lacks are left out.
pub(crate) struct Class {
    pub name: &'static str,
    pub parent: Option<&'static Class>,
    /// Gets `new.target` in place of `this`.
    pub construct: Native,
    pub methods: &'static [Method],
    pub accessors: &'static [Accessor],
    pub statics: &'static [Method],
    /// Adds anything else to the constructor and the prototype.
    pub finish: fn(&JsObject, &JsObject, &mut Context),
}

impl Class {
    /// For `..Class::EMPTY`. It cannot be constructed.
    pub const EMPTY: Class = Class {
        name: "",
        parent: None,
        construct: |_, _, _| Err(JsNativeError::typ().with_message("Illegal constructor").into()),
        methods: &[],
        accessors: &[],
        statics: &[],
        finish: |_, _, _| (),
    };

    fn build(&self, js: &mut Context) -> (JsObject, JsObject) {
        if let Some(built) = kernel(js).objects.classes.get(self.name) {
            return built.clone();
        }
        let builder = FunctionObjectBuilder::new(js.realm(), NativeFunction::from_fn_ptr(self.construct));
        let constructor: JsObject = builder.name(self.name).constructor(true).build().into();
        hide_length(&constructor, js);
        let prototype = new_object(js);
        if let Some(parent) = self.parent {
            let (parent, parent_prototype) = parent.build(js);
            constructor.set_prototype(Some(parent));
            prototype.set_prototype(Some(parent_prototype));
        }
        define_hidden(&constructor, "prototype", prototype.clone());
        define_hidden(&prototype, "constructor", constructor.clone());
        if !kernel(js).host.is_node() {
            let tag =
                PropertyDescriptor::builder().value(string(self.name)).writable(false).enumerable(false);
            prototype.insert_property(boa_engine::JsSymbol::to_string_tag(), tag.configurable(true));
        }
        let owner = format!("{}.prototype", self.name);
        add_methods(&constructor, Some(self.name), self.statics, js);
        guard(&prototype, &owner, js);
        add_members(&prototype, self.methods, self.accessors, js);
        guard(&constructor, self.name, js);
        kernel(js).objects.classes.insert(self.name, (constructor.clone(), prototype.clone()));
        (self.finish)(&constructor, &prototype, js);
        (constructor, prototype)
    }

    pub fn constructor(&self, js: &mut Context) -> JsObject {
        self.build(js).0
    }

    pub fn prototype(&self, js: &mut Context) -> JsObject {
        self.build(js).1
    }

    /// An instance that the host makes.
    pub fn instance(&self, data: impl NativeObject, js: &mut Context) -> JsObject {
        let prototype = self.prototype(js);
        JsObject::new(js.root_shape(), prototype, data).upcast()
    }

    /// An instance that `new` makes, perhaps of a subclass.
    pub fn instance_for(
        new_target: &JsValue,
        data: impl NativeObject,
        js: &mut Context,
    ) -> JsResult<JsObject> {
        if !new_target.is_object() {
            return Err(JsNativeError::typ()
                .with_message(super::unknowable("this constructor needs `new`"))
                .into());
        }
        let prototype = get(new_target, "prototype", js)?.as_object();
        Ok(JsObject::new(js.root_shape(), prototype, data).upcast())
    }
}

pub(crate) fn new_object(js: &mut Context) -> JsObject {
    JsObject::with_object_proto(js.intrinsics())
}

pub(crate) fn function(js: &mut Context, name: &str, body: Native) -> JsFunction {
    FunctionObjectBuilder::new(js.realm(), NativeFunction::from_fn_ptr(body)).name(string(name)).build()
}

/// The `length` of a browser's function, which refuses to be read.
pub(super) fn unknown_length(js: &mut Context) -> PropertyDescriptor {
    if let Some(property) = &kernel(js).objects.unknown_length {
        return property.clone();
    }
    let getter = function(js, "length", |_, _, js| Err(refuse(js, "the `length` of a host function")));
    let property = PropertyDescriptor::builder().get(getter).set(JsValue::undefined());
    let property = property.enumerable(false).configurable(true).build();
    kernel(js).objects.unknown_length.insert(property).clone()
}

fn hide_length(function: &JsObject, js: &mut Context) {
    if !kernel(js).host.is_node() {
        function.insert_property(string("length"), unknown_length(js));
    }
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

/// Adds the methods that the surface lists for `owner`, or with no owner all of them.
pub(crate) fn add_methods(object: &JsObject, owner: Option<&str>, methods: &[Method], js: &mut Context) {
    let host = kernel(js).host;
    for &(name, body) in
        methods.iter().filter(|(name, _)| owner.is_none_or(|owner| has_member(host, owner, name)))
    {
        let method = function(js, name, body);
        hide_length(&method, js);
        object.insert_property(string(name), data(method, true));
    }
}

/// Adds to a class's prototype those of these members that the real one has.
pub(crate) fn add_members(
    prototype: &JsObject,
    methods: &[Method],
    accessors: &[Accessor],
    js: &mut Context,
) {
    let owner = super::gaps::owner_of(prototype, js).unwrap_or_default();
    add_methods(prototype, Some(&owner), methods, js);
    for &(name, getter, setter) in accessors {
        if has_member(kernel(js).host, &owner, name) {
            prototype.insert_property(string(name), accessor(js, name, getter, setter));
        }
    }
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
    let not_callable = || JsNativeError::typ().with_message(super::unknowable("this is not a function"));
    callee.as_callable().ok_or_else(not_callable)?.call(this, args, js)
}

/// `try`: gives what was thrown as a value. The end of the run passes through.
pub(crate) fn caught<T>(result: Result<T, JsError>, js: &mut Context) -> JsResult<Result<T, JsValue>> {
    check_running(js)?;
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(error) => error.into_opaque(js).map(Err),
    }
}

/// `Symbol.for(name)`
pub(crate) fn registered_symbol(name: &str, js: &mut Context) -> JsResult<PropertyKey> {
    let symbol = js.intrinsics().constructors().symbol().constructor().into();
    call(&get(&symbol, "for", js)?, &symbol, &[string(name).into()], js)?.to_property_key(js)
}
