//! Searches in a message or a stack trace whose real text the model cannot know.
//!
//! `error.message.includes('…')` gets one answer in the first run and the opposite in another, so
//! that a log which depends on it is never taken for the only one.

use boa_engine::{Context, JsArgs, JsResult, JsValue, builtins::error::Error, object::builtins::JsArray};

use super::{UNKNOWABLE, boa};
use crate::js::{
    kernel::{insert_state, refuse},
    objects::{Interceptor, call, intercept},
    readings::either,
};

const STRING_SEARCHES: [&str; 6] = ["includes", "startsWith", "endsWith", "indexOf", "search", "match"];

/// Longer text is taken not to be an error's, so that searching it costs nothing more.
const LONGEST_MESSAGE: usize = 1_000;

/// Marks a realm whose methods are wrapped.
struct Watching;

/// Wraps the methods that look into an error, once a source seems to do that. Not before, since a
/// context whose built-ins have changed cannot be reused.
pub(in crate::js) fn watch_error_text(source: &str, js: &mut Context) -> JsResult<()> {
    let handles_errors =
        ["catch", "message", "onerror", "stack", "style"].iter().any(|word| source.contains(word));
    let mut wrapped = STRING_SEARCHES.iter().chain(&["test", "split", "getOwnPropertyNames"]);
    if js.has_data::<Watching>()
        || !handles_errors
        || !wrapped.any(|name| source.contains(&format!(".{name}(")))
    {
        return Ok(());
    }
    insert_state(js, Watching);
    let constructors = js.intrinsics().constructors();
    let (strings, patterns) = (constructors.string().prototype(), constructors.regexp().prototype());
    let objects = constructors.object().constructor();
    for name in STRING_SEARCHES {
        intercept(
            &strings,
            name,
            |search, this, args, js| doubt(this, call(search, this, args, js)?, js),
            js,
        )?;
    }
    let split: Interceptor = |split, this, args, js| {
        let by_lines = args.get_or_undefined(0).as_string().is_some_and(|separator| separator == "\n");
        match by_lines && is_in_doubt(this, js) {
            true => Err(refuse(js, "splitting a stack trace into lines")),
            false => call(split, this, args, js),
        }
    };
    intercept(&strings, "split", split, js)?;
    let test: Interceptor =
        |test, this, args, js| doubt(args.get_or_undefined(0), call(test, this, args, js)?, js);
    intercept(&patterns, "test", test, js)?;
    let list_names: Interceptor = |list, this, args, js| match args.get_or_undefined(0).as_object() {
        // Engines differ on whether `stack` is one.
        Some(error) if error.is::<Error>() => Err(refuse(js, "`Object.getOwnPropertyNames` of an error")),
        _ => call(list, this, args, js),
    };
    intercept(&objects, "getOwnPropertyNames", list_names, js)
}

fn is_in_doubt(text: &JsValue, js: &mut Context) -> bool {
    let Some(text) = text.as_string().filter(|text| text.len() <= LONGEST_MESSAGE) else { return false };
    let text = text.to_std_string_lossy();
    // What programs ask about a path does not depend on the name of a temporary folder.
    text.match_indices(UNKNOWABLE.0).any(|(at, _)| !text[..at].ends_with('/')) || boa::has_message(&text, js)
}

fn doubt(searched: &JsValue, found: JsValue, js: &mut Context) -> JsResult<JsValue> {
    if !is_in_doubt(searched, js) {
        return Ok(found);
    }
    let opposite = match (found.as_boolean(), found.as_number()) {
        (Some(holds), _) => (!holds).into(),
        (_, Some(index)) => if index < 0.0 { 0 } else { -1 }.into(),
        _ if found.is_null() => JsArray::from_iter([searched.clone()], js).into(),
        _ => JsValue::null(),
    };
    Ok(either(found, opposite, js))
}
