//! `fs` and `fs/promises`: each call in its three forms, and its trips to the thread pool.

mod contents;
mod failure;
mod operation;
mod store;
mod tree;

use boa_engine::{Context, JsObject, JsResult, JsValue, object::builtins::JsPromise};
use loopcheck_core::Rule;
use loopcheck_model::{
    JobId,
    node::{Effect, Trips},
};
use rustc_hash::FxHashMap;

use super::{
    base::{UNDEFINED, emit},
    errors, stdio, ticks, util,
};
use crate::js::{self, Method};
pub(super) use contents::TRIPS_TO_READ;
use operation::{Form, Operation};
use store::Touch;
pub(super) use store::changed_paths;

type Completion = Box<dyn FnOnce(&mut Context) -> JsResult<()>>;

/// What is on the thread pool, with the files that it uses.
#[derive(Default)]
struct Requests(FxHashMap<JobId, (Completion, Vec<Touch>)>);

macro_rules! forms {
    ($($operation:ident: $name:literal $sync:literal),* $(,)?) => {
        const CALLBACK_FORMS: &[Method] = &[$(($name, |_, args, js| with_callback(Operation::$operation, $name, args, js))),*];
        const SYNC_FORMS: &[Method] = &[$(($sync, |_, args, js| Ok(perform(Operation::$operation, Form::Sync, args, js)?.result?.unwrap_or_default()))),*];
        const PROMISE_FORMS: &[Method] = &[$(($name, |_, args, js| with_promise(Operation::$operation, $name, args, js))),*];
    };
}

forms! {
    Access: "access" "accessSync",
    Append: "appendFile" "appendFileSync",
    Close: "close" "closeSync",
    Copy: "copyFile" "copyFileSync",
    Exists: "exists" "existsSync",
    List: "readdir" "readdirSync",
    MakeFolder: "mkdir" "mkdirSync",
    Open: "open" "openSync",
    Read: "readFile" "readFileSync",
    ReadOpen: "read" "readSync",
    Remove: "rm" "rmSync",
    RemoveFolder: "rmdir" "rmdirSync",
    Rename: "rename" "renameSync",
    Stat: "stat" "statSync",
    StatLink: "lstat" "lstatSync",
    StatOpen: "fstat" "fstatSync",
    Unlink: "unlink" "unlinkSync",
    Write: "writeFile" "writeFileSync",
}

/// The calls whose callbacks `util.promisify` cannot treat as it does others.
const PROMISIFIED: &[Method] = &[
    ("exists", |_, args, js| with_promise(Operation::Exists, "exists", args, js)),
    ("read", |_, _, js| Err(js::refuse(js, "`util.promisify(fs.read)`"))),
];

pub(super) fn add_callback_api(fs: &JsObject, js: &mut Context) -> JsResult<()> {
    js::add_methods(fs, Some("fs"), CALLBACK_FORMS, js);
    js::add_methods(fs, Some("fs"), SYNC_FORMS, js);
    js::add_methods(fs, Some("fs"), &[("writeSync", stdio::write_sync)], js);
    for &(name, body) in PROMISIFIED {
        let (key, promisified) =
            (js::registered_symbol(util::PROMISIFY_CUSTOM, js)?, js::host_function(js, name, body));
        fs.get(js::string(name), js)?.to_object(js)?.create_data_property(key, promisified, js)?;
    }
    Ok(())
}

pub(super) fn add_promise_api(promises: &JsObject, js: &mut Context) {
    js::add_methods(promises, Some("fs/promises"), PROMISE_FORMS, js);
}

pub(super) fn constants(js: &mut Context) -> JsResult<JsValue> {
    let constants = js::new_object(js);
    js::set(&constants, "F_OK", tree::F_OK, js)?;
    js::set(&constants, "R_OK", tree::R_OK, js)?;
    js::hide_keys(&constants, "`fs.constants`");
    js::guard(&constants, "fs.constants", js);
    Ok(constants.into())
}

/// Carries a call out at once. That is sound only while nothing else races for the same file.
fn perform(
    operation: Operation,
    form: Form,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<operation::Done> {
    let done = operation.perform(form, args, js)?;
    let mut pending = js::state::<Requests>(js).0.values().flat_map(|(_, touches)| touches);
    if !done.touches.is_empty() && pending.any(|other| done.touches.iter().any(|touch| touch.races(other))) {
        return Err(js::refuse(js, "a write that races another use of the same file"));
    }
    Ok(done)
}

fn start(
    label: impl FnOnce() -> String,
    trips: Trips,
    touches: Vec<Touch>,
    js: &mut Context,
    completion: Completion,
) {
    let job = js::new_job(js, Rule::ThreadPool, label);
    js::state::<Requests>(js).0.insert(job, (completion, touches));
    emit(js, Effect::Request(job, trips));
}

/// Has the thread pool do something other than a file call.
pub(super) fn submit(label: &str, trips: Trips, js: &mut Context, completion: Completion) {
    start(|| label.to_owned(), trips, Vec::new(), js, completion);
}

pub(super) fn complete(job: JobId, js: &mut Context) -> JsResult<()> {
    js::end_job(js, job);
    let (completion, _) =
        js::state::<Requests>(js).0.remove(&job).expect("the loop completes only what was submitted");
    completion(js)
}

fn with_callback(operation: Operation, name: &str, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (callback, args) = match args.split_last() {
        Some((last, args)) if last.is_callable() => (last.as_callable(), args),
        _ if operation == Operation::Close => (None, args),
        _ => return Err(errors::not_a_callback(js)),
    };
    let done = perform(operation, Form::Callback, args, js)?;
    let outcome = match js::caught(done.result, js)? {
        Ok(value) if operation == Operation::Exists => value.into_iter().collect(),
        Ok(count) if operation == Operation::ReadOpen => {
            vec![JsValue::null(), count.unwrap_or_default(), args[1].clone()]
        }
        Ok(value) => [JsValue::null()].into_iter().chain(value).collect(),
        Err(error) => vec![error],
    };
    let call_back = move |js: &mut Context| {
        callback.map_or(UNDEFINED, |callback| callback.call(&JsValue::undefined(), &outcome, js)).map(drop)
    };
    start(|| format!("the `{name}` callback"), done.trips, done.touches, js, Box::new(call_back));
    UNDEFINED
}

fn with_promise(operation: Operation, name: &str, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let done = perform(operation, Form::Promise, args, js);
    let done = js::caught(done, js)?
        .map_err(|_| js::refuse(js, format!("`fs.promises.{name}` with a wrong argument")))?;
    let (promise, settle) = JsPromise::new_pending(js);
    let (settle, outcome) = match js::caught(done.result, js)? {
        Ok(Some(descriptor)) if operation == Operation::Open => {
            (settle.resolve, file_handle(descriptor, js)?)
        }
        Ok(value) => (settle.resolve, value.unwrap_or_default()),
        Err(error) => (settle.reject, error),
    };
    let finish =
        Box::new(move |js: &mut Context| settle.call(&JsValue::undefined(), &[outcome], js).map(drop));
    let completion =
        |js: &mut Context| ticks::after_unknown_microtasks(1, Rule::ThreadPool, "`fs/promises`", js, finish);
    start(|| format!("the result of `{name}`"), done.trips, done.touches, js, Box::new(completion));
    Ok(promise.into())
}

fn file_handle(descriptor: JsValue, js: &mut Context) -> JsResult<JsValue> {
    let handle = js::new_object(js);
    for (name, operation) in [("close", Operation::Close), ("stat", Operation::StatOpen)] {
        let method = js::closure(js, descriptor.clone(), move |_, _, descriptor, js| {
            with_promise(operation, name, std::slice::from_ref(descriptor), js)
        });
        js::set(&handle, name, method, js)?;
    }
    js::hide_keys(&handle, "a `FileHandle`");
    js::guard(&handle, "FileHandle.prototype", js);
    Ok(handle.into())
}
