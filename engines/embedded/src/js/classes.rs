//! Building a host's classes and methods, with only the members that the real host has.

use boa_engine::{
    Context, JsNativeError, JsObject, JsResult, JsValue, NativeFunction,
    object::{FunctionObjectBuilder, NativeObject, builtins::JsFunction},
    property::PropertyDescriptor,
};
use rustc_hash::FxHashMap;

use super::{
    gaps::{guard, owner_of},
    kernel::{kernel, state, state_or_else},
    objects::{
        Accessor, Method, Native, accessor, call, data, define_hidden, function, get, new_object,
        own_property, tag,
    },
    stop::refuse,
    surface::has_member,
    text::{string, unknowable},
};

/// The constructor and the prototype of each class that has been built.
#[derive(Default)]
struct Built(FxHashMap<&'static str, (JsObject, JsObject)>);

struct UnknownLength(PropertyDescriptor);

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
        if let Some(built) = state::<Built>(js).0.get(self.name) {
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
            tag(&prototype, self.name);
        }
        let owner = format!("{}.prototype", self.name);
        add_methods(&constructor, Some(self.name), self.statics, js);
        guard(&prototype, &owner, js);
        add_members(&prototype, self.methods, self.accessors, js);
        guard(&constructor, self.name, js);
        state::<Built>(js).0.insert(self.name, (constructor.clone(), prototype.clone()));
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
            return Err(JsNativeError::typ().with_message(unknowable("this constructor needs `new`")).into());
        }
        let prototype = get(new_target, "prototype", js)?.as_object();
        Ok(JsObject::new(js.root_shape(), prototype, data).upcast())
    }
}

/// The `length` of a host's function, which refuses to be read.
fn unknown_length(js: &mut Context) -> PropertyDescriptor {
    let make = |js: &mut Context| {
        let getter = function(js, "length", |_, _, js| Err(refuse(js, "the `length` of a host function")));
        let property = PropertyDescriptor::builder().get(getter).set(JsValue::undefined());
        UnknownLength(property.enumerable(false).configurable(true).build())
    };
    state_or_else(js, make).0.clone()
}

pub(crate) fn hide_length(function: &JsObject, js: &mut Context) {
    function.insert_property(string("length"), unknown_length(js));
}

/// A function that a program can get hold of, and whose real `length` the model does not know.
pub(crate) fn host_function(js: &mut Context, name: &str, body: Native) -> JsFunction {
    let function = function(js, name, body);
    hide_length(&function, js);
    function
}

/// `bind` reads the `length` of its function. If that is unknown, so is the bound function's.
pub(super) fn bind(
    original: &JsValue,
    this: &JsValue,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<JsValue> {
    let unknown = unknown_length(js);
    let has_unknown_length = |function: &JsObject| {
        own_property(function, string("length")).is_some_and(|length| length.get() == unknown.get())
    };
    let Some(function) = this.as_object().filter(has_unknown_length) else {
        return call(original, this, args, js);
    };
    function.delete_property_or_throw(string("length"), js)?;
    let bound = call(original, this, args, js);
    function.define_property_or_throw(string("length"), unknown.clone(), js)?;
    let bound = bound?;
    bound.to_object(js)?.define_property_or_throw(string("length"), unknown, js)?;
    Ok(bound)
}

/// Adds the methods that the surface lists for `owner`, or with no owner all of them.
pub(crate) fn add_methods(object: &JsObject, owner: Option<&str>, methods: &[Method], js: &mut Context) {
    let host = kernel(js).host;
    for &(name, body) in
        methods.iter().filter(|(name, _)| owner.is_none_or(|owner| has_member(host, owner, name)))
    {
        let method = host_function(js, name, body);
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
    let owner = owner_of(prototype, js).unwrap_or_default();
    add_methods(prototype, Some(&owner), methods, js);
    for &(name, getter, setter) in accessors {
        if has_member(kernel(js).host, &owner, name) {
            prototype.insert_property(string(name), accessor(js, name, getter, setter));
        }
    }
}
