//! Node's built-in modules.
//!
//! What is on the path of a typical puzzle is native. The rest is a [`Library`].

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, property::PropertyDescriptor};
use loopcheck_core::Rule;

use super::{
    base::{UNDEFINED, node},
    buffer, crypto, emitter, errors, file_url, fs, immediates,
    library::{Library, once},
    listeners, ports, process_state, promise_timers, signals, ticks, timeouts, util,
};
use crate::js::{self, Method, Native, string};

const TIMERS: &[(Method, Option<Native>)] = &[
    (("setTimeout", timeouts::set_timer::<false>), Some(promise_timers::set_timeout)),
    (("setInterval", timeouts::set_timer::<true>), None),
    (("setImmediate", immediates::set_immediate), Some(promise_timers::set_immediate)),
    (("clearTimeout", timeouts::clear_timeout), None),
    (("clearInterval", timeouts::clear_timeout), None),
    (("clearImmediate", immediates::clear_immediate), None),
];

const PROMISE_TIMERS: &[Method] = &[
    ("setTimeout", promise_timers::set_timeout),
    ("setImmediate", promise_timers::set_immediate),
    ("setInterval", |_, args, js| Library::Timers.call("setInterval", args, js)),
];

const SCHEDULER: &[Method] = &[
    ("yield", |this, _, js| promise_timers::set_immediate(this, &[], js)),
    ("wait", |this, args, js| {
        let args = [args.get_or_undefined(0).clone(), JsValue::undefined(), args.get_or_undefined(1).clone()];
        promise_timers::set_timeout(this, &args, js)
    }),
];

/// What the files in `lib/` may call. `lib/internals.d.ts` describes it.
pub(super) const INTERNALS: &[Method] = &[
    ("nextTick", |this, args, js| {
        process_state::check_next_tick("`util.callbackify`", js)?;
        ticks::next_tick(this, args, js)
    }),
    ("setInterval", timeouts::set_timer::<true>),
    ("clearInterval", timeouts::clear_timeout),
    ("abortError", |_, args, js| Ok(errors::abort_error(args.get_or_undefined(0).clone(), js).into())),
    ("wrongType", |_, _, js| errors::wrong_type(js).into_opaque(js)),
    ("unknowable", |_, args, js| Ok(string(&js::unknowable(&text(args, js)?)).into())),
    ("refuse", |_, args, js| text(args, js).and_then(|what| Err(js::refuse(js, what)))),
    ("reach", |_, args, js| {
        let rule: Rule = text(args, js)?.parse().expect("`lib/` names only rules that exist");
        js::rule(js, rule);
        UNDEFINED
    }),
    ("cwd", |_, _, js| Ok(string(&node(js).disk.working_folder.to_string_lossy()).into())),
    ("signalOf", |_, args, js| {
        Ok(signals::signal_option(args.get_or_undefined(0), js)?.map(Into::into).unwrap_or_default())
    }),
    ("onAbort", |_, args, js| {
        listeners::add_internal(&args[0].to_object(js)?, "abort", args[1].clone(), js).and(UNDEFINED)
    }),
    ("checkTimer", |_, args, js| {
        promise_timers::check_delay(args.get_or_undefined(0), js)?;
        promise_timers::options(args.get_or_undefined(1), js).and(UNDEFINED)
    }),
];

fn text(args: &[JsValue], js: &mut Context) -> JsResult<String> {
    Ok(args.get_or_undefined(0).to_string(js)?.to_std_string_lossy())
}

/// `setTimeout` and its kin, which are globals and members of `timers` alike.
pub(super) fn timer_function(name: &str, js: &mut Context) -> JsResult<Option<JsValue>> {
    let Some(&((_, body), promisified)) = TIMERS.iter().find(|((known, _), _)| *known == name) else {
        return Ok(None);
    };
    let build = |js: &mut Context| {
        let function = js::host_function(js, name, body);
        if let Some(promisified) = promisified {
            let getter = js::closure(js, name.to_owned(), move |_, _, name, js| {
                match js::has_member(js::host(js), "builtins", "timers/promises") {
                    true => js::get(&builtin("timers/promises", js)?, name, js),
                    false => Ok(js::host_function(js, name, promisified).into()),
                }
            });
            let property = PropertyDescriptor::builder().get(getter).enumerable(true).configurable(false);
            function.insert_property(js::registered_symbol(util::PROMISIFY_CUSTOM, js)?, property);
        }
        Ok(function.into())
    };
    once(&format!("global/{name}"), js, build).map(Some)
}

/// The name of the built-in module that a specifier means, if it means one.
pub(super) fn builtin_name<'a>(specifier: &'a str, js: &mut Context) -> Option<&'a str> {
    specifier
        .strip_prefix("node:")
        .or_else(|| js::has_member(js::host(js), "builtins", specifier).then_some(specifier))
}

/// The name under which the surface lists a module's members.
pub(super) fn owner_of(name: &str) -> &str {
    match name {
        "events" => "EventEmitter",
        "assert/strict" => "assert",
        "path/posix" => "path",
        _ => name,
    }
}

/// Any built-in module but `module`, which is the loader's.
pub(super) fn builtin(name: &str, js: &mut Context) -> JsResult<JsValue> {
    once(name, js, |js| build(name, js))
}

fn build(name: &str, js: &mut Context) -> JsResult<JsValue> {
    let global = JsValue::from(js.global_object());
    let module = js::new_object(js);
    let owner = Some(owner_of(name));
    if !js::has_member(js::host(js), "builtins", name) {
        return Err(js::refuse(js, format!("the module `node:{name}`")));
    }
    let mut lazy: js::LazyMembers = &[];
    match name {
        "events" => return Ok(emitter::EMITTER.constructor(js).into()),
        "process" => return process_state::object(js).map(Into::into),
        "console" => return js::get(&global, name, js),
        "path/posix" => return builtin("path", js),
        "assert/strict" => return js::get(&builtin("assert", js)?, "strict", js),
        "assert" => return from_library(Library::Assert, name, js),
        "path" => return from_library(Library::Path, name, js),
        "buffer" => js::set(&module, "Buffer", buffer::BUFFER.constructor(js), js)?,
        "fs" => {
            fs::add_callback_api(&module, js)?;
            lazy = &[("promises", |js| builtin("fs/promises", js)), ("constants", fs::constants)];
        }
        "fs/promises" => {
            fs::add_promise_api(&module, js);
            lazy = &[("constants", fs::constants)];
        }
        "crypto" => js::add_methods(&module, owner, crypto::METHODS, js),
        "perf_hooks" if js::has_member(js::host(js), "globalThis", "performance") => {
            js::set(&module, "performance", js::get(&global, "performance", js)?, js)?
        }
        "timers" => {
            for ((name, _), _) in TIMERS {
                js::set(&module, name, timer_function(name, js)?.unwrap_or_default(), js)?;
            }
            lazy = &[("promises", |js| builtin("timers/promises", js))];
        }
        "timers/promises" => {
            let scheduler = js::new_object(js);
            js::add_methods(&scheduler, None, SCHEDULER, js);
            js::add_methods(&module, owner, PROMISE_TIMERS, js);
            js::set(&module, "scheduler", scheduler, js)?;
        }
        "url" => {
            js::add_methods(&module, owner, &[("fileURLToPath", file_url::file_url_to_path)], js);
            js::set(&module, "URL", file_url::URL.constructor(js), js)?;
        }
        "util" => {
            js::add_methods(&module, owner, util::METHODS, js);
            util::add_symbols(&module, js)?;
            lazy = &[("types", util::types)];
        }
        "worker_threads" => {
            for class in [&ports::CHANNEL, &ports::PORT, &ports::BROADCAST_CHANNEL] {
                js::set(&module, class.name, class.constructor(js), js)?;
            }
            js::add_methods(&module, owner, &[("receiveMessageOnPort", ports::receive_message_on_port)], js);
            js::set(&module, "isMainThread", true, js)?;
            js::set(&module, "parentPort", JsValue::null(), js)?;
        }
        "os" => js::set(&module, "EOL", string("\n"), js)?,
        _ => return js::stand_in(&format!("the module `node:{name}`"), matches!(name, "stream"), js),
    }
    js::namespace(module, owner_of(name), lazy, js).map(Into::into)
}

/// A module that `lib/` exports whole, as `default`.
fn from_library(library: Library, name: &str, js: &mut Context) -> JsResult<JsValue> {
    let module: JsObject = js::get(&library.exports(js)?, "default", js)?.to_object(js)?;
    let strict = module.get(string("strict"), js)?.as_object();
    for object in strict.iter().chain([&module]) {
        js::fill_gaps(object, name, js);
    }
    Ok(module.into())
}
