//! `console`, which formats as Node does on every host.

use boa_engine::{
    Context, JsArgs, JsObject, JsResult, JsSymbol, JsValue, native_function::NativeFunctionObject,
};
use rustc_hash::FxHashMap;

use super::{
    gaps::{guard, owner_of},
    inspect::{inspect, inspect_to_depth, inspect_with, is_old_node, number},
    kernel::{host, insert_state, print, refuse, state},
    objects::{Method, add_methods, call, get, new_object},
};

#[derive(Default)]
struct Console {
    open_groups: usize,
    counts: FxHashMap<String, u32>,
}

const EVERYWHERE: &[Method] = &[
    ("log", log),
    ("info", log),
    ("debug", log),
    ("warn", to_stderr),
    ("error", to_stderr),
    ("trace", to_stderr),
    ("assert", to_stderr),
];

/// A browser shows these in its tools, and not as text.
const ON_NODE: &[Method] = &[
    ("group", group),
    ("groupCollapsed", group),
    ("groupEnd", |_, _, js| {
        let Console { open_groups, .. } = state(js);
        *open_groups = open_groups.saturating_sub(1);
        Ok(JsValue::undefined())
    }),
    ("count", count),
    ("dir", |_, args, js| {
        let text = inspect_with(args.get_or_undefined(0), args.get(1..).unwrap_or_default(), false, js)?;
        print_indented(&text, js)
    }),
];

pub(super) fn console(js: &mut Context) -> JsObject {
    insert_state(js, Console::default());
    let console = new_object(js);
    add_methods(&console, None, EVERYWHERE, js);
    if host(js).is_node() {
        add_methods(&console, None, ON_NODE, js);
    }
    guard(&console, "console", js);
    console
}

fn print_indented(text: &str, js: &mut Context) -> JsResult<JsValue> {
    let indent = "  ".repeat(state::<Console>(js).open_groups);
    text.split('\n').try_for_each(|line| print(js, &format!("{indent}{line}")))?;
    Ok(JsValue::undefined())
}

fn log(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    print_indented(&format_arguments(args, js)?, js)
}

/// Standard error is no part of the log.
fn to_stderr(_: &JsValue, _: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    Ok(JsValue::undefined())
}

/// `console.log`, which the program may have replaced.
fn relay_to_log(args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let console = get(&js.global_object().into(), "console", js)?;
    call(&get(&console, "log", js)?, &console, args, js).map(|_| JsValue::undefined())
}

fn group(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    if !args.is_empty() {
        relay_to_log(args, js)?;
    }
    state::<Console>(js).open_groups += 1;
    Ok(JsValue::undefined())
}

fn count(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let label = match args.get_or_undefined(0) {
        label if label.is_undefined() => "default".to_owned(),
        label => text(label, js)?,
    };
    let count = state::<Console>(js).counts.entry(label.clone()).or_default();
    *count += 1;
    relay_to_log(&[super::string(&format!("{label}: {count}")).into()], js)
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
    // Node 10 goes by the first argument: after text it converts primitives and functions, and
    // after anything else it inspects even strings.
    let (is_old, starts_with_text) = (is_old_node(js), args.get_or_undefined(0).is_string());
    let is_converted = |value: &JsValue| match is_old {
        true => starts_with_text && (value.is_callable() || !(value.is_object() || value.is_symbol())),
        false => value.is_string(),
    };
    for value in rest {
        parts.push(if is_converted(value) { text(value, js)? } else { inspect(value, js)? });
    }
    Ok(parts.join(" "))
}

fn text(value: &JsValue, js: &mut Context) -> JsResult<String> {
    Ok(value.to_string(js)?.to_std_string_lossy())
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
    let is_unusual = specifier == 'c'
        || value.is_bigint()
        || value.as_number().is_some_and(|it| it == 0.0 && it.is_sign_negative());
    match specifier {
        _ if is_unusual && is_old_node(js) => {
            Err(refuse(js, "`%c`, or formatting a BigInt or -0, on Node 10"))
        }
        'c' => Ok(String::new()),
        'o' if value.is_object() => Err(refuse(js, "`%o` of an object")),
        'o' | 'O' => inspect(value, js),
        'j' => text(&apply(&get(&global, "JSON", js)?, "stringify", js)?, js),
        's' if value.is_string() || value.is_callable() => text(value, js),
        's' if has_own_text(value, js)? => text(value, js),
        's' => inspect_to_depth(value, 0.0, js),
        'd' | 'i' if value.is_bigint() => inspect(value, js),
        _ if value.is_symbol() => Ok("NaN".to_owned()),
        'd' => number(value.to_number(js)?, js),
        _ => inspect(&apply(&global, if specifier == 'i' { "parseInt" } else { "parseFloat" }, js)?, js),
    }
}

/// Whether `%s` converts a value to a string, where it would otherwise inspect it.
fn has_own_text(value: &JsValue, js: &mut Context) -> JsResult<bool> {
    let Some(object) = value.as_object() else { return Ok(false) };
    let is_written =
        |method: JsValue| method.as_object().is_some_and(|method| !method.is::<NativeFunctionObject>());
    if is_old_node(js) || is_written(get(value, "toString", js)?) {
        return Ok(true);
    }
    if owner_of(&object, js).is_some() || is_written(object.get(JsSymbol::to_primitive(), js)?) {
        return Err(refuse(js, "`%s` of a host object, or of one with `Symbol.toPrimitive`"));
    }
    Ok(false)
}
