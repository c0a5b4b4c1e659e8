//! The state of every built-in object, for telling whether a program has changed any.
//!
//! It misses two changes, which the caller must rule out: a private field, and a new value that
//! `defineProperty` gives to the name or length of a function.

use boa_engine::{
    Context, JsObject, JsValue,
    object::shape::Shape,
    property::{PropertyDescriptor, PropertyKey},
};
use rustc_hash::FxHashSet;

use super::objects::own_property;

pub(super) struct Snapshot {
    /// The global object comes first.
    objects: Vec<Recorded>,
    seen: FxHashSet<JsObject>,
}

struct Recorded {
    object: JsObject,
    shape: Shape,
    prototype: Option<JsObject>,
    is_extensible: bool,
    properties: Vec<(PropertyKey, PropertyDescriptor)>,
    /// A function whose properties are all read-only, and whose shape would change with any other.
    is_told_by_shape: bool,
}

/// The objects that syntax or a method can hand to a program, though no global leads to them.
fn unnamed_builtins(js: &Context) -> [JsObject; 10] {
    let (constructors, objects) = (js.intrinsics().constructors(), js.intrinsics().objects());
    let iterators = objects.iterator_prototypes();
    [
        constructors.async_function().constructor(),
        constructors.generator_function().constructor(),
        constructors.async_generator_function().constructor(),
        iterators.array(),
        iterators.map(),
        iterators.set(),
        iterators.string(),
        iterators.regexp_string(),
        iterators.iterator_helper(),
        iterators.wrap_for_valid_iterator(),
    ]
}

impl Snapshot {
    pub fn take(js: &mut Context) -> Snapshot {
        let mut unvisited = Vec::from(unnamed_builtins(js));
        unvisited.push(js.global_object());
        let (mut seen, mut objects) = (FxHashSet::default(), Vec::new());
        while let Some(object) = unvisited.pop() {
            if seen.insert(object.clone()) {
                let recorded = Recorded::of(object, js);
                unvisited.extend(recorded.neighbours());
                objects.push(recorded);
            }
        }
        Snapshot { objects, seen }
    }

    pub fn contains(&self, object: &JsObject) -> bool {
        self.seen.contains(object)
    }

    /// Takes away the globals that a run has added. True if all is then as it was.
    pub fn restore(&self, js: &mut Context) -> bool {
        let global = &self.objects[0];
        global.object.set_prototype(global.prototype.clone());
        let keys = global.object.borrow().shape().keys();
        for added in keys.into_iter().skip(global.properties.len()).rev() {
            if global.object.delete_property_or_throw(added, js).is_err() {
                return false;
            }
        }
        self.objects.iter().all(|recorded| recorded.is_unchanged(js))
    }
}

impl Recorded {
    fn of(object: JsObject, js: &mut Context) -> Recorded {
        let shape = object.borrow().shape().clone();
        let property = |key| own_property(&object, PropertyKey::clone(&key)).map(|property| (key, property));
        let properties: Vec<_> = shape.keys().into_iter().filter_map(property).collect();
        Recorded {
            is_told_by_shape: object.is_callable()
                && shape.is_shared()
                && properties.iter().all(|(_, it)| it.writable() == Some(false)),
            properties,
            prototype: object.prototype(),
            is_extensible: object.is_extensible(js).unwrap_or(false),
            shape,
            object,
        }
    }

    fn neighbours(&self) -> impl Iterator<Item = JsObject> {
        let values = self.properties.iter().flat_map(|(_, property)| values(property));
        values.flatten().filter_map(JsValue::as_object).chain(self.prototype.clone())
    }

    fn is_unchanged(&self, js: &mut Context) -> bool {
        let is_extensible = self.object.is_extensible(js).unwrap_or(false);
        let object = self.object.borrow();
        let (shape, properties) = (object.shape(), object.properties());
        if is_extensible != self.is_extensible || properties.index_property_keys().next().is_some() {
            return false;
        }
        if self.is_told_by_shape {
            return shape.to_addr_usize() == self.shape.to_addr_usize();
        }
        shape.prototype() == self.prototype
            && shape.keys().iter().eq(self.properties.iter().map(|(key, _)| key))
            && self
                .properties
                .iter()
                .all(|(key, old)| properties.get(key).is_some_and(|new| alike(old, &new)))
    }
}

fn values(property: &PropertyDescriptor) -> [Option<&JsValue>; 3] {
    [property.value(), property.get(), property.set()]
}

fn alike(old: &PropertyDescriptor, new: &PropertyDescriptor) -> bool {
    let flags = |it: &PropertyDescriptor| [it.writable(), it.enumerable(), it.configurable()];
    flags(old) == flags(new)
        && values(old).into_iter().zip(values(new)).all(|pair| match pair {
            (Some(old), Some(new)) if old.is_object() => old.as_object() == new.as_object(),
            (Some(old), Some(new)) => JsValue::same_value(old, new),
            (old, new) => old.is_none() && new.is_none(),
        })
}
