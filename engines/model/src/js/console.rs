//! `console`, which formats as Node does on every host.

use boa_engine::{Context, JsObject, JsResult, JsValue, native_function::NativeFunctionObject};

use super::{
    gaps::guard,
    inspect::{inspect, inspect_to_depth, number},
    kernel::{print, refuse},
    objects::{Native, add_methods, call, get, new_object},
};

pub(super) fn console(js: &mut Context) -> JsObject {
    let log: Native = |_, args, js| {
        let line = format_arguments(args, js)?;
        print(js, &line).map(|()| JsValue::undefined())
    };
    // Standard error is no part of the log.
    let aside: Native = |_, _, _| Ok(JsValue::undefined());
    let console = new_object(js);
    let methods = [
        ("log", log),
        ("info", log),
        ("debug", log),
        ("warn", aside),
        ("error", aside),
        ("trace", aside),
        ("assert", aside),
    ];
    add_methods(&console, None, &methods, js);
    guard(&console, "console", js);
    console
}

/// `util.format`
pub(crate) fn format_arguments(args: &[JsValue], js: &mut Context) -> JsResult<String> {
    let mut rest = args.iter();
    let mut parts = Vec::new();
    if let [first, _, ..] = args
        && let Some(template) = first.as_string()
    {
        rest.next();
        parts.push(fill_in(&template.to_std_string_lossy(), &mut rest, js)?);
    }
    for value in rest {
        parts.push(match value.as_string() {
            Some(text) => text.to_std_string_lossy(),
            None => inspect(value, js)?,
        });
    }
    Ok(parts.join(" "))
}

fn fill_in(template: &str, values: &mut std::slice::Iter<JsValue>, js: &mut Context) -> JsResult<String> {
    let mut text = String::new();
    let mut characters = template.chars();
    while let Some(character) = characters.next() {
        if character != '%' {
            text.push(character);
            continue;
        }
        match characters.next() {
            None | Some('%') => text.push('%'),
            Some(specifier) => match "sdifjoOc".contains(specifier).then(|| values.next()).flatten() {
                Some(value) => text += &convert(specifier, value, js)?,
                None => text.extend(['%', specifier]),
            },
        }
    }
    Ok(text)
}

fn convert(specifier: char, value: &JsValue, js: &mut Context) -> JsResult<String> {
    let global = JsValue::from(js.global_object());
    let apply = |owner: &JsValue, name: &str, js: &mut Context| {
        call(&get(owner, name, js)?, owner, std::slice::from_ref(value), js)
    };
    let text = |value: &JsValue, js: &mut Context| Ok(value.to_string(js)?.to_std_string_lossy());
    match specifier {
        'c' => Ok(String::new()),
        'o' if value.is_object() => Err(refuse(js, "`%o` of an object")),
        'o' | 'O' => inspect(value, js),
        'j' => text(&apply(&get(&global, "JSON", js)?, "stringify", js)?, js),
        's' if value.is_string() || value.is_callable() => text(value, js),
        's' if value.is_object()
            && get(value, "toString", js)?
                .as_object()
                .is_some_and(|method| !method.is::<NativeFunctionObject>()) =>
        {
            text(value, js)
        }
        's' => inspect_to_depth(value, 0, js),
        'd' | 'i' if value.is_bigint() => inspect(value, js),
        _ if value.is_symbol() => Ok("NaN".to_owned()),
        'd' => number(value.to_number(js)?, js),
        _ => inspect(&apply(&global, if specifier == 'i' { "parseInt" } else { "parseFloat" }, js)?, js),
    }
}
