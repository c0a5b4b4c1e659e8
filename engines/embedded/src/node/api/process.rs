//! `process`.

use boa_engine::{
    Context, JsArgs, JsBigInt, JsNativeError, JsObject, JsResult, JsValue, builtins::object::OrdinaryObject,
    js_string, object::builtins::JsArray, property::PropertyKey,
};
use loopcheck_core::{Host, NodeHost};

use super::{UNDEFINED, drain, emitter, errors, exit, invoke, node, stdio};
use crate::js::{self, Method, Native, ReplacedStreams, Stream, string, unknowable};

#[derive(Default)]
pub(super) struct Process {
    /// Built on first use. Until then it has no listeners.
    pub object: Option<JsObject>,
    pub exiting: bool,
    /// `process.nextTick` as it was built.
    next_tick: JsValue,
}

const METHODS: &[Method] = &[
    ("exit", exit::process_exit),
    ("emitWarning", emit_warning),
    ("cwd", |_, _, js| Ok(string(&node(js).disk.working_folder.to_string_lossy()).into())),
    ("uptime", |_, _, js| Ok((js::performance_now(js)? / 1000.0).into())),
];

/// Members that few programs use.
const ON_FIRST_USE: js::LazyMembers = &[
    ("stdout", |js| stdio::stream(Stream::Out, js)),
    ("stderr", |js| stdio::stream(Stream::Error, js)),
    ("env", environment),
    ("versions", |js| {
        let version = version(js);
        guarded("process.versions", &[("node", string(&version).into())], js)
    }),
    ("release", |js| guarded("process.release", &[("name", string("node").into())], js)),
    ("version", |js| Ok(string(&format!("v{}", version(js))).into())),
    ("argv", |js| {
        let args = [string(&unknowable("the path of Node")), string(&node(js).disk.entry.to_string_lossy())];
        Ok(JsArray::from_iter(args.map(JsValue::from), js).into())
    }),
    ("hrtime", |js| {
        let hrtime = js::function(js, "hrtime", hrtime);
        let bigint: Native = |_, _, js| Ok(JsBigInt::from(nanoseconds(js)?).into());
        js::add_methods(&hrtime, None, &[("bigint", bigint)], js);
        Ok(hrtime.into())
    }),
];

pub(super) fn object(js: &mut Context) -> JsResult<JsObject> {
    if let Some(process) = &node(js).process.object {
        return Ok(process.clone());
    }
    let process = emitter::EMITTER.instance(OrdinaryObject, js);
    emitter::initialize(&process, &JsValue::undefined(), js)?;
    js::add_methods(&process, None, METHODS, js);
    let next_tick = js::function(js, "nextTick", drain::next_tick);
    js::set(&process, "nextTick", next_tick.clone(), js)?;
    node(js).process.next_tick = next_tick.into();
    js::insert_state(js, ReplacedStreams(stdio::replaced));
    js::set(&process, "exitCode", JsValue::undefined(), js)?;
    super::tag(&process, "process");
    js::guard_with(&process, "process", ON_FIRST_USE, js);
    Ok(node(js).process.object.insert(process).clone())
}

/// A case runs with next to no variables. A stored program may have been run with ours.
fn environment(js: &mut Context) -> JsResult<JsValue> {
    let environment = guarded("process.env", &[], js)?;
    for (name, _) in std::env::vars_os().filter(|_| node(js).disk.is_stored()).collect::<Vec<_>>() {
        let name = name.to_string_lossy();
        environment
            .to_object(js)?
            .insert_property(string(&name), js::refusal(format!("`process.env.{name}`"), js));
    }
    Ok(environment)
}

fn version(js: &mut Context) -> String {
    // Programs compare the minor version as a number.
    let minor = match js::host(js) {
        Host::Node(NodeHost { minor: Some(minor), .. }) => minor,
        _ => js::either(99, 0, js),
    };
    format!("{}.{minor}.{}", node(js).version.major, unknowable("Node's exact version"))
}

pub(super) fn guarded(owner: &str, members: &[(&str, JsValue)], js: &mut Context) -> JsResult<JsValue> {
    let object = js::new_object(js);
    members.iter().try_for_each(|(name, value)| js::set(&object, name, value.clone(), js))?;
    js::hide_keys(&object, &format!("`{owner}`"));
    js::guard(&object, owner, js);
    Ok(object.into())
}

/// Refuses what would queue a tick of Node's own through a `nextTick` of the program's.
pub(super) fn check_next_tick(user: &str, js: &mut Context) -> JsResult<()> {
    let Process { object: Some(process), next_tick, .. } = &node(js).process else { return Ok(()) };
    let found = js::own_property(process, js_string!("nextTick"));
    match found.is_some_and(|found| found.value() == Some(next_tick)) {
        true => Ok(()),
        false => Err(js::refuse(js, format!("{user} while `process.nextTick` is replaced"))),
    }
}

fn nanoseconds(js: &mut Context) -> JsResult<i64> {
    Ok((js::performance_now(js)? * 1e6) as i64)
}

fn hrtime(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    const SECOND: i64 = 1_000_000_000;
    let mut time = nanoseconds(js)?;
    if let Some(since) = args.get_or_undefined(0).as_object() {
        time -= since.get(0, js)?.to_number(js)? as i64 * SECOND + since.get(1, js)?.to_number(js)? as i64;
    }
    Ok(JsArray::from_iter([time / SECOND, time % SECOND].map(JsValue::from), js).into())
}

/// `process.emit`, which a program may have replaced. True if there were listeners.
pub(super) fn emit(name: &str, args: &[JsValue], js: &mut Context) -> JsResult<bool> {
    if emitter::is_emit_replaced(js) {
        object(js)?;
    }
    let Some(process) = node(js).process.object.clone() else { return Ok(false) };
    Ok(invoke(&process.into(), "emit", &[&[string(name).into()], args].concat(), js)?.to_boolean())
}

pub(super) fn listens(name: &str, js: &mut Context) -> JsResult<bool> {
    node(js).process.object.clone().map_or(Ok(false), |process| emitter::listens(&process, name, js))
}

pub(super) fn is(object: &JsObject, js: &mut Context) -> bool {
    node(js).process.object.as_ref() == Some(object)
}

/// Refuses a look at the listeners of one event, or of all, if some would be Node's own.
pub(super) fn check_listable(
    emitter: &JsObject,
    event: Option<&PropertyKey>,
    js: &mut Context,
) -> JsResult<()> {
    let has_own =
        |event: &PropertyKey| ["warning", "newListener", "removeListener"].contains(&&*event.to_string());
    match is(emitter, js) && event.is_none_or(has_own) {
        true => Err(js::refuse(js, "listing Node's own listeners on `process`")),
        false => Ok(()),
    }
}

fn queue_warning(warning: JsValue, js: &mut Context) {
    drain::queue_tick(js, "the `warning` event", move |js| {
        // Node's own listener, which is the first.
        js::call_console("error", &[string(&unknowable("the text of a warning")).into()], js)?;
        emit("warning", &[warning], js).map(drop)
    });
}

fn new_warning(name: JsValue, message: &str, js: &mut Context) -> JsObject {
    let warning = JsNativeError::error().with_message(message.to_owned()).into_opaque(js);
    warning.create_data_property(string("name"), name, js).ok();
    warning
}

/// One of Node's own warnings. The caller may still add to it.
pub(super) fn warn(name: &str, js: &mut Context) -> JsObject {
    let warning = new_warning(string(name).into(), &unknowable("the message of one of Node's warnings"), js);
    queue_warning(warning.clone().into(), js);
    warning
}

/// `source` is an emitter or a target, under that name.
pub(super) fn warn_of_listeners(
    source: (&str, JsValue),
    event: JsValue,
    count: JsValue,
    js: &mut Context,
) -> JsResult<()> {
    let warning = warn("MaxListenersExceededWarning", js);
    [source, ("type", event), ("count", count)]
        .into_iter()
        .try_for_each(|(name, value)| js::set(&warning, name, value, js))
}

fn emit_warning(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (warning, kind) = (args.get_or_undefined(0), args.get_or_undefined(1));
    let Some(message) = warning.as_string() else {
        if !warning.is_object() {
            return Err(errors::wrong_type(js));
        }
        queue_warning(warning.clone(), js);
        return UNDEFINED;
    };
    let (name, code, detail) = match kind.is_object() && !kind.is_callable() {
        true => (js::get(kind, "type", js)?, js::get(kind, "code", js)?, js::get(kind, "detail", js)?),
        false => (kind.clone(), args.get_or_undefined(2).clone(), JsValue::undefined()),
    };
    let name = if name.is_string() && name.to_boolean() { name } else { string("Warning").into() };
    let warning = new_warning(name, &message.to_std_string_lossy(), js);
    for (name, value) in
        [("code", code), ("detail", detail)].into_iter().filter(|(_, value)| value.is_string())
    {
        js::set(&warning, name, value, js)?;
    }
    queue_warning(warning.into(), js);
    UNDEFINED
}
