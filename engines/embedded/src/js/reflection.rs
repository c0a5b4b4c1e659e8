//! Refusing the reflection that would show how the model builds a browser's objects.
//!
//! They get their members on first use, so their keys are incomplete. A proxy in their prototype
//! chain sees the look-ups that miss.

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, property::PropertyDescriptor};

use super::{
    gaps::{LISTING, is_catcher, is_guarded, refuse_copying},
    objects::{call, closure, intercept, own_property},
    stop::refuse,
    text::string,
};

/// For a browser's realm, before any script runs.
pub(crate) fn refuse_reflection(js: &mut Context) -> JsResult<()> {
    let constructors = js.intrinsics().constructors();
    let (object, objects) = (constructors.object().constructor(), constructors.object().prototype());
    let reflect = js.intrinsics().objects().reflect();

    let listers = [
        "entries",
        "getOwnPropertyDescriptors",
        "getOwnPropertyNames",
        "getOwnPropertySymbols",
        "keys",
        "values",
    ];
    for name in listers {
        intercept(&object, name, list, js)?;
    }
    intercept(&reflect, "ownKeys", list, js)?;
    intercept(&object, "getPrototypeOf", get_prototype, js)?;
    intercept(&reflect, "getPrototypeOf", get_prototype, js)?;

    if let Some(proto) = own_property(&objects, string("__proto__")) {
        let getter = proto.expect_get().clone();
        let getter = closure(js, getter, |this, args, getter, js| get_prototype(getter, this, args, js));
        let property = PropertyDescriptor::builder().get(getter).maybe_set(proto.set().cloned());
        objects.insert_property(string("__proto__"), property.enumerable(false).configurable(true));
    }
    refuse_copying(&js.global_object(), js);
    Ok(())
}

/// Whether the real object has own properties that this one may lack.
fn is_incomplete(object: &JsObject, js: &mut Context) -> bool {
    *object == js.global_object() || is_guarded(object, js)
}

fn list(original: &JsValue, this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    if args.get_or_undefined(0).as_object().is_some_and(|object| is_incomplete(&object, js)) {
        return Err(refuse(js, LISTING));
    }
    call(original, this, args, js)
}

fn get_prototype(
    original: &JsValue,
    this: &JsValue,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<JsValue> {
    let prototype = call(original, this, args, js)?;
    let Some(found) = prototype.as_object() else { return Ok(prototype) };
    let is_windows = js.global_object().prototype().as_ref() == Some(&found);
    if is_windows || is_catcher(&found, js) {
        return Err(refuse(js, "the end of the prototype chain of the window or of a host object"));
    }
    Ok(prototype)
}
