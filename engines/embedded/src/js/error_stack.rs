//! An error's `stack`, which Boa lacks.
//!
//! Boa has no hook for the errors that it makes, so all inherit one `stack`. V8 gives each its own,
//! and a program that asks which it is gets a refusal.

use boa_engine::{Context, JsArgs, JsResult, JsString, JsValue, builtins::error::Error};

use super::{
    objects::{call, define_hidden, intercept, own_property},
    stop::refuse,
    text::{string, unknowable},
};

fn stack_trace() -> JsString {
    string(&unknowable("a stack trace"))
}

pub(super) fn install(js: &mut Context) -> JsResult<()> {
    let constructors = js.intrinsics().constructors();
    define_hidden(&constructors.error().prototype(), "stack", stack_trace());
    let (object, objects) = (constructors.object().constructor(), constructors.object().prototype());
    let reflect = js.intrinsics().objects().reflect();
    intercept(&objects, "hasOwnProperty", ask_about_this, js)?;
    intercept(&object, "hasOwn", ask_about_argument, js)?;
    intercept(&object, "getOwnPropertyDescriptor", ask_about_argument, js)?;
    intercept(&reflect, "getOwnPropertyDescriptor", ask_about_argument, js)?;
    intercept(&object, "getOwnPropertyDescriptors", list, js)?;
    intercept(&object, "getOwnPropertyNames", list, js)?;
    intercept(&reflect, "ownKeys", list, js)
}

pub(super) fn capture_stack_trace(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    define_hidden(&args.get_or_undefined(0).to_object(js)?, "stack", stack_trace());
    Ok(JsValue::undefined())
}

fn check_question(object: &JsValue, key: &JsValue, js: &mut Context) -> JsResult<()> {
    if let Some(error) = object.as_object().filter(|object| object.is::<Error>())
        && key.as_string().is_some_and(|key| key == "stack")
        && own_property(&error, string("stack")).is_none()
    {
        return Err(refuse(js, "asking whether an error has a `stack` of its own"));
    }
    Ok(())
}

fn ask_about_this(
    original: &JsValue,
    this: &JsValue,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<JsValue> {
    check_question(this, args.get_or_undefined(0), js)?;
    call(original, this, args, js)
}

fn ask_about_argument(
    original: &JsValue,
    this: &JsValue,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<JsValue> {
    check_question(args.get_or_undefined(0), args.get_or_undefined(1), js)?;
    call(original, this, args, js)
}

fn list(original: &JsValue, this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    if args.get_or_undefined(0).as_object().is_some_and(|object| object.is::<Error>()) {
        return Err(refuse(
            js,
            "listing all the properties of an error, as `Object.getOwnPropertyNames` does",
        ));
    }
    call(original, this, args, js)
}
