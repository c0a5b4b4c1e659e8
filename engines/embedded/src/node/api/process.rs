//! `process`.

use boa_engine::{
    Context, JsBigInt, JsObject, JsResult, JsValue, builtins::object::OrdinaryObject,
    object::builtins::JsArray,
};
use loopcheck_core::{Host, NodeHost};

use super::{
    base::{guarded, node},
    emitter, exit, process_state, stdio, ticks, warnings,
};
use crate::js::{self, Method, Native, Stream, string, tag, unknowable};

const METHODS: &[Method] = &[
    ("exit", exit::process_exit),
    ("emitWarning", warnings::emit_warning),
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
        let hrtime = js::host_function(js, "hrtime", hrtime);
        let bigint: Native = |_, _, js| Ok(JsBigInt::from(nanoseconds(js)?).into());
        js::add_methods(&hrtime, None, &[("bigint", bigint)], js);
        Ok(hrtime.into())
    }),
];

/// Called once, by [`process_state::object`].
pub(super) fn build(js: &mut Context) -> JsResult<JsObject> {
    let process = emitter::EMITTER.instance(OrdinaryObject, js);
    emitter::initialize(&process, &JsValue::undefined(), js)?;
    js::add_methods(&process, None, METHODS, js);
    let next_tick = js::host_function(js, "nextTick", ticks::next_tick);
    js::set(&process, "nextTick", next_tick.clone(), js)?;
    process_state::get(js).next_tick = next_tick.into();
    js::watch_streams(stdio::replaced, js);
    js::set(&process, "exitCode", JsValue::undefined(), js)?;
    tag(&process, "process");
    js::guard_with(&process, "process", ON_FIRST_USE, js);
    Ok(process)
}

/// A case runs with next to no variables. A stored program may have been run with ours.
fn environment(js: &mut Context) -> JsResult<JsValue> {
    let environment = guarded("process.env", &[], js)?;
    if !node(js).disk.is_stored() {
        return Ok(environment);
    }
    for (name, _) in std::env::vars_os() {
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

fn nanoseconds(js: &mut Context) -> JsResult<i64> {
    Ok((js::performance_now(js)? * 1e6) as i64)
}

fn hrtime(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    const SECOND: i64 = 1_000_000_000;
    let mut time = nanoseconds(js)?;
    if let Some(earlier) = args.first().filter(|earlier| !earlier.is_undefined()) {
        let Some((seconds, rest)) = pair_of_integers(earlier, js)? else {
            return Err(js::refuse(js, "`process.hrtime` of anything but an earlier result"));
        };
        time -= i64::from(seconds) * SECOND + i64::from(rest);
    }
    Ok(JsArray::from_iter([time.div_euclid(SECOND), time.rem_euclid(SECOND)].map(JsValue::from), js).into())
}

fn pair_of_integers(value: &JsValue, js: &mut Context) -> JsResult<Option<(i32, i32)>> {
    let Some(array) = value.as_object().filter(JsObject::is_array) else { return Ok(None) };
    if js::get(value, "length", js)?.as_i32() != Some(2) {
        return Ok(None);
    }
    Ok(array.get(0, js)?.as_i32().zip(array.get(1, js)?.as_i32()))
}
