//! One file call: which it is, what it is given, and what comes of it.

use std::path::PathBuf;

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use loopcheck_model::node::Trips;

use super::{
    failure::Failure,
    store::{self, Entry, Touch},
};
use crate::js;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Operation {
    Access,
    Append,
    Close,
    Copy,
    Exists,
    List,
    MakeFolder,
    Open,
    Read,
    ReadOpen,
    Remove,
    RemoveFolder,
    Rename,
    Stat,
    StatLink,
    StatOpen,
    Unlink,
    Write,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Form {
    Sync,
    Callback,
    Promise,
}

pub(super) struct Done {
    /// What the callback gets: an error, a value, or nothing.
    pub result: JsResult<Option<JsValue>>,
    pub trips: Trips,
    pub touches: Vec<Touch>,
}

/// A call with its first argument looked up. `contents` and `tree` have its methods.
pub(super) struct Call<'a> {
    pub args: &'a [JsValue],
    pub form: Form,
    pub path: PathBuf,
    pub entry: Entry,
    pub trips: Trips,
    touches: Vec<Touch>,
}

pub(super) type Outcome = Result<Option<JsValue>, Failure>;

impl Operation {
    pub fn perform(self, form: Form, args: &[JsValue], js: &mut Context) -> JsResult<Done> {
        let first = args.get_or_undefined(0);
        let path = match self {
            Operation::Close => store::descriptor(first, js)?.take().unwrap_or_default(),
            Operation::ReadOpen | Operation::StatOpen => {
                store::descriptor(first, js)?.clone().unwrap_or_default()
            }
            Operation::Exists if !first.is_string() && !first.is_object() && form == Form::Sync => {
                return Ok(Done { result: Ok(Some(false.into())), trips: ONE_TRIP, touches: Vec::new() });
            }
            _ => store::path_of(first, js)?,
        };
        let touches = match self {
            Operation::Close => Vec::new(),
            Operation::List | Operation::RemoveFolder => vec![Touch::Lists(path.clone())],
            _ => vec![Touch::Reads(path.clone())],
        };
        let mut call = Call { args, form, entry: store::entry(&path, js)?, path, trips: ONE_TRIP, touches };
        let is_about_a_file = match call.entry {
            Entry::Folder => false,
            Entry::Missing => matches!(self, Operation::Append | Operation::Write),
            Entry::File(_) | Entry::Stored => true,
        };
        // A descriptor has no name.
        if is_about_a_file && !first.is_number() {
            store::check_file_name(first, js)?;
        }
        let result = match self.run(&mut call, js) {
            Ok(value) => Ok(value),
            Err(Failure::System(error)) => Err(error.describe(form == Form::Sync, args, js)?),
            Err(Failure::Thrown(error)) => return Err(error),
        };
        Ok(Done { result, trips: call.trips, touches: call.touches })
    }

    fn run(self, call: &mut Call, js: &mut Context) -> Outcome {
        match self {
            Operation::Access => call.access(js),
            Operation::Append => call.write(true, js),
            Operation::Close => Ok(None),
            Operation::Copy => call.copy(js),
            Operation::Exists => Ok(Some((call.entry != Entry::Missing).into())),
            Operation::List => call.list(js),
            Operation::MakeFolder => call.make_folder(js),
            Operation::Open => call.open(js),
            Operation::Read => call.read(js),
            Operation::ReadOpen => call.read_open(js),
            Operation::Remove => call.remove(js),
            Operation::RemoveFolder => call.remove_folder(js),
            Operation::Rename => call.rename(js),
            Operation::Stat => call.stat("stat", js),
            Operation::StatLink => call.stat("lstat", js),
            Operation::StatOpen if call.entry == Entry::Missing => {
                Err(js::refuse(js, "`fstat` of a file that has been removed").into())
            }
            Operation::StatOpen => call.stat("fstat", js),
            Operation::Unlink => call.unlink(js),
            Operation::Write => call.write(false, js),
        }
    }
}

const ONE_TRIP: Trips = Trips { least: 1, most: 1 };

impl Call<'_> {
    /// The `known` options at an argument, where a string is the `encoding`. Others are refused.
    pub fn options<const N: usize>(
        &self,
        at: usize,
        known: [&str; N],
        js: &mut Context,
    ) -> JsResult<[JsValue; N]> {
        let given = self.args.get_or_undefined(at);
        let mut values = known.map(|_| JsValue::undefined());
        let Some(options) = given.as_object() else {
            match known.iter().position(|name| *name == "encoding") {
                _ if given.is_null_or_undefined() => {}
                Some(at) => values[at] = given.clone(),
                None => return Err(js::refuse(js, "a mode or an option of this file call")),
            }
            return Ok(values);
        };
        for key in js::enumerable_keys(&options, js)? {
            let Some(at) = known.iter().position(|name| *name == key.to_string()) else {
                return Err(js::refuse(js, format!("the option `{key}` of a file call")));
            };
            values[at] = options.get(key, js)?;
        }
        Ok(values)
    }

    /// Fails as `system_call` does if there is nothing at the path.
    pub fn must_exist(&self, system_call: &'static str) -> Result<(), Failure> {
        if self.entry == Entry::Missing { Err(Failure::missing(system_call)) } else { Ok(()) }
    }

    pub fn put(&mut self, path: PathBuf, entry: Entry, js: &mut Context) {
        store::put(path.clone(), entry, js);
        self.touches.push(Touch::Writes(path));
    }
}
