//! Making Boa's standard library look like the host's.

use std::sync::{LazyLock, Mutex};

use boa_engine::{
    Context, JsArgs, JsObject, JsResult, JsValue, builtins::function::OrdinaryFunction, property::PropertyKey,
};
use loopcheck_core::Host;
use rustc_hash::FxHashMap;

use super::{
    classes, collections,
    compiled::sources,
    engine_details, error_stack,
    gaps::{placeholder, refusal},
    kernel::kernel,
    objects::{call, define_hidden, function, intercept, own_value},
    stop::refuse,
    surface::{GLOBAL_OBJECT, has_member, member_names},
    text::{string, unknowable},
    text_watch,
};

/// The built-in objects on which hosts differ, by their paths from the global object.
const OWNERS: &[&str] = &[
    "Array",
    "Array.prototype",
    "Error",
    "Iterator",
    "JSON",
    "Map",
    "Map.prototype",
    "Math",
    "Object",
    "Promise",
    "RegExp",
    "Set.prototype",
    "String.prototype",
    "Symbol",
    "WeakMap.prototype",
    GLOBAL_OBJECT,
];

/// What Boa has, but not as a host does: it depends on a locale, or on garbage collection.
const UNFAITHFUL: &[(&str, &str)] = &[
    (GLOBAL_OBJECT, "Atomics"),
    (GLOBAL_OBJECT, "FinalizationRegistry"),
    ("Number.prototype", "toLocaleString"),
    ("String.prototype", "localeCompare"),
];

/// The members of one built-in object that Boa has wrong.
struct Difference {
    owner: &'static str,
    extra: Vec<String>,
    missing: Vec<&'static str>,
}

fn find(owner: &str, js: &mut Context) -> JsResult<JsObject> {
    owner.split('.').try_fold(js.global_object(), |object, name| object.get(string(name), js)?.to_object(js))
}

fn differences(host: Host, js: &mut Context) -> JsResult<Vec<Difference>> {
    let mut differences = Vec::new();
    for &(owner, name) in UNFAITHFUL {
        if owner != GLOBAL_OBJECT {
            differences.push(Difference { owner, extra: Vec::new(), missing: vec![name] });
        } else if has_member(host, owner, name) {
            // A global gets its placeholder on first use.
            differences.push(Difference { owner, extra: vec![name.to_owned()], missing: Vec::new() });
        }
    }
    for &owner in OWNERS {
        let real = member_names(host, owner);
        let own = find(owner, js)?.own_property_keys(js)?.into_iter().filter_map(|key| match key {
            PropertyKey::String(name) => Some(name.to_std_string_lossy()),
            _ => None,
        });
        let own: Vec<String> = own.collect();
        let automatic = |name: &str| matches!(name, "name" | "length" | "prototype" | "constructor");
        let extra: Vec<_> =
            own.iter().filter(|name| !automatic(name) && !real.contains(&name.as_str())).cloned().collect();
        // Globals are filled in on first use.
        let missing =
            real.iter().filter(|name| owner != GLOBAL_OBJECT && !own.iter().any(|own| own == *name));
        let missing: Vec<_> = missing.copied().collect();
        if !real.is_empty() && extra.len() + missing.len() > 0 {
            differences.push(Difference { owner, extra, missing });
        }
    }
    Ok(differences)
}

/// Removes what the host lacks, and puts placeholders for what Boa lacks.
pub(super) fn align(js: &mut Context) -> JsResult<()> {
    static KNOWN: LazyLock<Mutex<FxHashMap<Host, &[Difference]>>> = LazyLock::new(Mutex::default);
    let host = kernel(js).host;
    let mut known = KNOWN.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    let differences = match known.get(&host) {
        Some(differences) => *differences,
        None => *known.entry(host).or_insert(differences(host, js)?.leak()),
    };
    drop(known);
    error_stack::install(js)?;
    let functions = js.intrinsics().constructors().function().prototype();
    intercept(&functions, "toString", source_of, js)?;
    intercept(&functions, "bind", classes::bind, js)?;
    collections::mend_clear(js)?;
    engine_details::install(js)?;
    text_watch::install(js)?;
    refuse_faults(js)?;
    if !has_member(host, GLOBAL_OBJECT, "Iterator") {
        let iterators = js.intrinsics().constructors().iterator().prototype();
        for key in iterators.own_property_keys(js)? {
            if key != PropertyKey::from(boa_engine::JsSymbol::iterator()) {
                iterators.delete_property_or_throw(key, js)?;
            }
        }
    }
    for Difference { owner, extra, missing } in differences {
        let object = find(owner, js)?;
        for name in extra {
            object.delete_property_or_throw(string(name), js).ok();
        }
        for name in missing {
            match *name {
                "captureStackTrace" => {
                    define_hidden(&object, name, function(js, name, error_stack::capture_stack_trace))
                }
                "stackTraceLimit" => define_hidden(&object, name, 10),
                _ => {
                    if let Some(property) = placeholder(owner, name, js)? {
                        object.insert_property(string(name), property);
                    }
                }
            }
        }
    }
    Ok(())
}

/// Refuses the uses of built-ins that Boa gets wrong.
fn refuse_faults(js: &mut Context) -> JsResult<()> {
    let functions = js.intrinsics().constructors().function().prototype();
    for name in ["caller", "arguments"] {
        functions.insert_property(string(name), refusal(format!("a function's `{name}`"), js));
    }
    let objects = js.intrinsics().objects();
    for generators in [objects.generator(), objects.async_generator()] {
        intercept(&generators, "return", generator_return, js)?;
    }
    intercept(&js.intrinsics().constructors().object().constructor(), "defineProperty", define_property, js)
}

/// Boa does not close the loops around a `yield`, and a rewrite does so only in some statements.
fn generator_return(
    original: &JsValue,
    this: &JsValue,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<JsValue> {
    if sources(js).iter().any(|source| source.facts.has_unclosed_yield) {
        return Err(refuse(
            js,
            "a generator's `return()`, where a `yield` inside `for…of` has its value used",
        ));
    }
    call(original, this, args, js)
}

/// Boa caches the getter of a global, and misses that it has replaced itself.
fn define_property(
    original: &JsValue,
    this: &JsValue,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<JsValue> {
    if args.get_or_undefined(0).as_object() == Some(js.global_object())
        && let Some(name) = args.get_or_undefined(1).as_string()
        && !has_member(kernel(js).host, GLOBAL_OBJECT, &name.to_std_string_lossy())
        && let Some(descriptor) = args.get_or_undefined(2).as_object()
        && own_value(&descriptor, string("get")).is_some_and(|getter| getter.is_callable())
        && own_value(&descriptor, string("configurable")).is_some_and(|it| it.to_boolean())
    {
        return Err(refuse(js, "a configurable getter on the global object"));
    }
    call(original, this, args, js)
}

/// Boa shows a class as a native function. Programs tell a class by the first word of its source.
fn source_of(to_string: &JsValue, this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let text = call(to_string, this, args, js)?;
    let is_class = this.as_object().is_some_and(|function| function.is::<OrdinaryFunction>())
        && text.to_string(js)?.to_std_string_lossy().ends_with("{ [native code] }");
    Ok(if is_class { string(&format!("class {}", unknowable("the source of a class"))).into() } else { text })
}
