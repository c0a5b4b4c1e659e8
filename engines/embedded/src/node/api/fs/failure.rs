//! How a file call fails.

use boa_engine::{Context, JsArgs, JsError, JsNativeError, JsResult, JsValue};

use super::store;
use crate::{
    js::{self, string, unknowable},
    node::api::{base::node, errors},
};

pub(super) enum Failure {
    /// It goes to the callback or the promise.
    System(SystemError),
    /// A wrong argument or a refusal, which leaves the call at once.
    Thrown(JsError),
}

#[derive(Clone, Copy)]
pub(super) enum Code {
    Missing,
    Exists,
    IsFolder,
    NotEmpty,
}

pub(super) struct SystemError {
    code: Code,
    system_call: &'static str,
}

impl From<JsError> for Failure {
    fn from(error: JsError) -> Failure {
        Failure::Thrown(error)
    }
}

impl Failure {
    pub fn of(code: Code, system_call: &'static str) -> Failure {
        Failure::System(SystemError { code, system_call })
    }

    pub fn missing(system_call: &'static str) -> Failure {
        Failure::of(Code::Missing, system_call)
    }
}

impl SystemError {
    /// The error that the program gets from a call with these arguments.
    pub fn describe(self, is_sync: bool, args: &[JsValue], js: &mut Context) -> JsResult<JsError> {
        let SystemError { code, system_call } = self;
        let (code, number, meaning): (_, JsValue, _) = match code {
            Code::Missing => ("ENOENT", (-2).into(), "no such file or directory"),
            Code::Exists => ("EEXIST", (-17).into(), "file already exists"),
            Code::IsFolder => ("EISDIR", (-21).into(), "illegal operation on a directory"),
            Code::NotEmpty => {
                ("ENOTEMPTY", string(&unknowable("this error's number")).into(), "directory not empty")
            }
        };
        let mut name = |at| store::name_of(args.get_or_undefined(at), js);
        let places = match system_call {
            // Whether this error has a path depends on the version and on the form.
            "read" => vec![("path", unknowable("this error's path"))],
            "rename" | "copyfile" => vec![("path", name(0)?), ("dest", name(1)?)],
            _ => vec![("path", name(0)?)],
        };
        let quoted: Vec<_> = places.iter().map(|(_, place)| format!("'{place}'")).collect();
        let message = format!("{code}: {meaning}, {system_call} {}", quoted.join(" -> "));
        let error = JsNativeError::error().with_message(message).into_opaque(js);
        js::set(&error, "errno", number, js)?;
        let mut members = [("code", code), ("syscall", system_call)];
        if is_sync && node(js).version.makes_sync_errors_in_javascript {
            members.reverse();
        }
        for (key, text) in members.into_iter().chain(places.iter().map(|(key, place)| (*key, place.as_str())))
        {
            js::set(&error, key, string(text), js)?;
        }
        Ok(errors::thrown(error))
    }
}
