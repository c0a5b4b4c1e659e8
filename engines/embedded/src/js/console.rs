//! `console`, which formats as Node does on every host.

use boa_engine::{
    Context, JsArgs, JsObject, JsResult, JsSymbol, JsValue, native_function::NativeFunctionObject,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    classes::add_methods,
    compiled::sources,
    gaps::{fill_gaps, guard, owner_of},
    inspect::{inspect, inspect_to_depth, inspect_with, is_old_node, number},
    kernel::{host, state},
    objects::{Method, function, get, invoke, new_object, own_value},
    output::print,
    stop::{caught, refuse},
    text::{string, unknowable},
};

#[derive(Default)]
struct Console {
    /// Built on first use. The global may be replaced.
    object: Option<JsObject>,
    find_replaced: Option<FindReplacedStream>,
    open_groups: usize,
    counts: FxHashMap<String, u32>,
    timed: FxHashSet<String>,
}

#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Out,
    Error,
}

/// Gives a stream if the program has replaced its `write`.
type FindReplacedStream = fn(Stream, &mut Context) -> JsResult<Option<JsValue>>;

/// Has `console` ask `find` before each write. Node does so once it has `process`.
pub(crate) fn watch_streams(find: FindReplacedStream, js: &mut Context) {
    state::<Console>(js).find_replaced = Some(find);
}

/// The name of the callback that `console` gives to a `write`. It does nothing.
const CALLBACK: &str = "afterConsoleWrite";

const EVERYWHERE: &[Method] = &[
    ("log", log),
    ("info", log),
    ("debug", log),
    ("warn", to_stderr),
    ("error", to_stderr),
    ("trace", |_, _, js| relay("error", &[string(&unknowable("a stack trace")).into()], js)),
    ("assert", assert),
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
    // Only `timeEnd` and `timeLog` print, and they are refused.
    ("time", |_, args, js| {
        let label = label(args, js)?;
        match state::<Console>(js).timed.insert(label) {
            true => Ok(JsValue::undefined()),
            false => Err(refuse(js, "`console.time` twice with one label")),
        }
    }),
    ("dir", |_, args, js| {
        let text = inspect_with(args.get_or_undefined(0), args.get(1..).unwrap_or_default(), false, js)?;
        output(Stream::Out, |_| Ok(text), js)
    }),
];

pub(super) fn console(js: &mut Context) -> JsObject {
    if let Some(console) = &state::<Console>(js).object {
        return console.clone();
    }
    let console = new_object(js);
    state::<Console>(js).object = Some(console.clone());
    add_methods(&console, None, EVERYWHERE, js);
    if host(js).is_node() {
        add_methods(&console, None, ON_NODE, js);
    }
    guard(&console, "console", js);
    if sources(js)
        .iter()
        .any(|source| source.facts.passes_on("console") || source.facts.may_enumerate(&["console"]))
    {
        fill_gaps(&console, "console", js);
    }
    console
}

/// Standard error is no part of the log, so its text is made only for a `write` of the program's.
fn output(
    stream: Stream,
    text: impl FnOnce(&mut Context) -> JsResult<String>,
    js: &mut Context,
) -> JsResult<JsValue> {
    let replaced = match state::<Console>(js).find_replaced {
        Some(find) => find(stream, js)?,
        None => None,
    };
    if replaced.is_none() && matches!(stream, Stream::Error) {
        return Ok(JsValue::undefined());
    }
    let mut text = text(js)?;
    if let groups @ 1.. = state::<Console>(js).open_groups {
        let indent = "  ".repeat(groups);
        text = format!("{indent}{}", text.replace('\n', &format!("\n{indent}")));
    }
    let Some(stream) = replaced else { return print(js, &text).map(|()| JsValue::undefined()) };
    let args =
        [string(&(text + "\n")).into(), function(js, CALLBACK, |_, _, _| Ok(JsValue::undefined())).into()];
    let written = invoke(&stream, "write", &args, js);
    // `console` swallows a stream's exceptions.
    caught(written, js).map(|_| JsValue::undefined())
}

pub(crate) fn is_console_callback(callback: &JsObject) -> bool {
    own_value(callback, string("name")) == Some(string(CALLBACK).into())
}

fn log(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    output(Stream::Out, |js| format_arguments(args, js), js)
}

fn to_stderr(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    output(Stream::Error, |js| format_arguments(args, js), js)
}

/// Calls a method of Node's `console`, which the program may have replaced. A browser calls none.
pub(crate) fn relay(method: &str, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    if host(js).is_node() {
        invoke(&console(js).into(), method, args, js)?;
    }
    Ok(JsValue::undefined())
}

fn assert(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (heading, rest) = match args {
        [holds, ..] if holds.to_boolean() => return Ok(JsValue::undefined()),
        [] | [_] => ("Assertion failed".to_owned(), &[][..]),
        [_, first, rest @ ..] if first.is_string() => {
            (format!("Assertion failed: {}", text(first, js)?), rest)
        }
        [_, rest @ ..] => (unknowable("the heading of a failed `console.assert`"), rest),
    };
    relay("warn", &[&[string(&heading).into()], rest].concat(), js)
}

fn label(args: &[JsValue], js: &mut Context) -> JsResult<String> {
    args.first()
        .filter(|label| !label.is_undefined())
        .map_or(Ok("default".to_owned()), |label| text(label, js))
}

fn group(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    if !args.is_empty() {
        relay("log", args, js)?;
    }
    state::<Console>(js).open_groups += 1;
    Ok(JsValue::undefined())
}

fn count(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let label = label(args, js)?;
    let count = state::<Console>(js).counts.entry(label.clone()).or_default();
    *count += 1;
    relay("log", &[string(&format!("{label}: {count}")).into()], js)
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
            Some(specifier) => {
                if "sdifjoOc".contains(specifier)
                    && let Some(value) = values.next()
                {
                    text += &convert(specifier, value, js)?;
                } else {
                    text.extend(['%', specifier]);
                }
            }
        }
    }
    Ok(text)
}

fn convert(specifier: char, value: &JsValue, js: &mut Context) -> JsResult<String> {
    let global = JsValue::from(js.global_object());
    let apply =
        |owner: &JsValue, name: &str, js: &mut Context| invoke(owner, name, std::slice::from_ref(value), js);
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
        'j' => {
            let json = apply(&get(&global, "JSON", js)?, "stringify", js);
            // Node tells a cycle from other errors by V8's message.
            let json = caught(json, js)?.map_err(|_| refuse(js, "`%j` of a value that has no JSON"))?;
            text(&json, js)
        }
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
