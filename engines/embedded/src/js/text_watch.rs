//! Noticing when a program examines text that the model cannot know.
//!
//! Nothing is watched until the program gets hold of such text, by reading an error's `message`, say.
//! From then on, a search such as `includes` gets one answer in one run and the opposite in another,
//! and any other look at the text is refused. `rewrite::checks` puts in the calls.

use boa_engine::{
    Context, JsArgs, JsResult, JsValue, native_function::NativeFunctionObject, object::builtins::JsArray,
    property::PropertyKey,
};

use super::{
    boa_messages,
    kernel::state,
    objects::{Interceptor, call, intercept, own_value},
    precautions::{self, Precaution},
    readings::either,
    stop::refuse,
    text::{UNKNOWABLE, is_unknowable},
};

const SEARCHES: &[&str] =
    &["endsWith", "includes", "indexOf", "lastIndexOf", "match", "search", "startsWith"];

/// The methods of strings that leave the text whole.
const HARMLESS: &[&str] = &["concat", "constructor", "toString", "trim", "trimEnd", "trimStart", "valueOf"];

/// Longer text is taken not to be one of Boa's messages, so that examining it stays cheap.
const LONGEST_MESSAGE: usize = 1_000;

const EXAMINING: &str = "comparing, measuring or taking apart text that differs between runs or engines";

/// Whether a search is under way, which calls `exec` by itself.
#[derive(Default)]
struct Searching(bool);

/// Whether a value is a string with a part that a real engine words otherwise.
pub(super) fn is_in_doubt(text: &JsValue, js: &mut Context) -> bool {
    let Some(text) = text.as_string().filter(|text| text.len() <= LONGEST_MESSAGE) else { return false };
    let text = text.to_std_string_lossy();
    has_stand_in(&text) || boa_messages::has_message(&text, js)
}

/// What programs ask about a path does not depend on the name of a temporary folder.
fn has_stand_in(text: &str) -> bool {
    text.match_indices(UNKNOWABLE.0).any(|(at, _)| !text[..at].ends_with('/'))
}

/// Gives the program a value that may be such text.
pub(crate) fn hand_over(value: JsValue, js: &mut Context) -> JsResult<JsValue> {
    if is_in_doubt(&value, js) {
        start_watching(js)?;
    }
    Ok(value)
}

pub(super) fn start_watching(js: &mut Context) -> JsResult<()> {
    if !precautions::taken(js).watched_text {
        precautions::take(Precaution::WatchedText, js)?;
        watch_methods(js)?;
    }
    Ok(())
}

fn check(value: &JsValue, js: &mut Context) -> JsResult<()> {
    if is_in_doubt(value, js) { Err(refuse(js, EXAMINING)) } else { Ok(()) }
}

/// An operand of a comparison, or what has its length or a character read.
pub(super) fn examined(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let value = args.get_or_undefined(0);
    check(value, js)?;
    Ok(value.clone())
}

/// What is tested for equality with a single word, which no engine's own message is.
pub(super) fn compared_with_word(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let value = args.get_or_undefined(0);
    if value.as_string().is_some_and(|text| has_stand_in(&text.to_std_string_lossy())) {
        return Err(refuse(js, EXAMINING));
    }
    Ok(value.clone())
}

/// A list of keys that has its length read.
pub(super) fn counted(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let value = args.get_or_undefined(0);
    if let Some(list) = value.as_object() {
        let mut keys = (0_u32..).map_while(|at| own_value(&list, at)?.as_string());
        if keys.any(|key| is_unknowable(&key.to_std_string_lossy())) {
            return Err(refuse(js, "counting the keys of a host's object"));
        }
    }
    Ok(value.clone())
}

/// Watches `toString`, which gives an error's text without naming one of its members.
pub(super) fn install(js: &mut Context) -> JsResult<()> {
    let errors = js.intrinsics().constructors().error().prototype();
    let to_string: Interceptor = |original, this, args, js| hand_over(call(original, this, args, js)?, js);
    intercept(&errors, "toString", to_string, js)
}

/// Wraps the methods that look into text. A context whose built-ins have changed cannot be reused.
pub(super) fn watch_methods(js: &mut Context) -> JsResult<()> {
    let constructors = js.intrinsics().constructors();
    let (strings, patterns) = (constructors.string().prototype(), constructors.regexp().prototype());
    let comparers = [
        (patterns.clone(), &["exec"][..]),
        (constructors.array().prototype(), &["includes", "indexOf", "lastIndexOf"]),
        (constructors.map().prototype(), &["get", "has"]),
        (constructors.set().prototype(), &["has"]),
        (constructors.object().constructor(), &["is"]),
    ];
    for key in strings.own_property_keys(js)? {
        let PropertyKey::String(name) = &key else { continue };
        let name = name.to_std_string_lossy();
        if SEARCHES.contains(&name.as_str()) {
            intercept(
                &strings,
                &name,
                |original, this, args, js| search(original, this, args, this, js),
                js,
            )?;
        } else if !HARMLESS.contains(&name.as_str())
            && own_value(&strings, key).is_some_and(|it| is_built_in_function(&it))
        {
            intercept(&strings, &name, check_receiver, js)?;
        }
    }
    intercept(
        &patterns,
        "test",
        |test, this, args, js| search(test, this, args, args.get_or_undefined(0), js),
        js,
    )?;
    for (holder, names) in comparers {
        for name in names {
            intercept(&holder, name, check_arguments, js)?;
        }
    }
    Ok(())
}

/// Not a stand-in, which refuses every use anyway.
fn is_built_in_function(value: &JsValue) -> bool {
    value.as_object().is_some_and(|object| object.is::<NativeFunctionObject>())
}

fn check_receiver(
    original: &JsValue,
    this: &JsValue,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<JsValue> {
    check(this, js)?;
    call(original, this, args, js)
}

fn check_arguments(
    original: &JsValue,
    this: &JsValue,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<JsValue> {
    if !state::<Searching>(js).0 {
        for argument in args {
            check(argument, js)?;
        }
    }
    call(original, this, args, js)
}

fn search(
    original: &JsValue,
    this: &JsValue,
    args: &[JsValue],
    searched: &JsValue,
    js: &mut Context,
) -> JsResult<JsValue> {
    if !is_in_doubt(searched, js) {
        return call(original, this, args, js);
    }
    state::<Searching>(js).0 = true;
    let found = call(original, this, args, js);
    state::<Searching>(js).0 = false;
    let found = found?;
    let opposite = match (found.as_boolean(), found.as_number()) {
        (Some(holds), _) => (!holds).into(),
        (_, Some(index)) => if index < 0.0 { 0 } else { -1 }.into(),
        _ if found.is_null() => JsArray::from_iter([searched.clone()], js).into(),
        _ => JsValue::null(),
    };
    Ok(either(found, opposite, js))
}
