//! Promise reactions: what each remembers from when it was made, and how it is called.

use boa_engine::{
    Context, Finalize, JsData, JsResult, JsValue, Trace, job::JobCallback, js_string,
    native_function::NativeFunctionObject, object::builtins::JsFunction,
};

use super::{
    boa_messages,
    delegation::{self, Delegated},
    location::{self, Site},
    microtasks::{inherited, set_inherited},
    objects::own_value,
    recording, runaway,
};

/// What a promise reaction remembers from when it was made.
#[derive(Trace, Finalize, JsData)]
#[boa_gc(unsafe_empty_trace)]
struct Reaction {
    inherited: u32,
    delegated: Option<Delegated>,
    /// Its label in a recording.
    label: Option<usize>,
    /// Where a host's function was handed over, since it has no line of its own.
    origin: Option<Site>,
}

/// Such as `console.log`. The functions that Boa makes for `await` and for resolving have no name.
fn is_hosts_function(callback: &JsFunction) -> bool {
    callback.is::<NativeFunctionObject>()
        && own_value(callback, js_string!("name"))
            .and_then(|name| name.as_string())
            .is_some_and(|name| !name.is_empty())
}

pub(super) fn make(callback: JsFunction, js: &mut Context) -> JobCallback {
    let label = recording::reaction_made(js, &callback);
    let origin = if is_hosts_function(&callback) { location::current_site(js) } else { None };
    let delegated = delegation::reaction_made(js);
    JobCallback::new(callback, Reaction { inherited: inherited(js), delegated, label, origin })
}

pub(super) fn call(
    job: &JobCallback,
    this: &JsValue,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<JsValue> {
    let reaction = job.host_defined().downcast_ref::<Reaction>().expect("`make` made it");
    recording::reaction_started(js, reaction.label);
    if let Some(origin) = &reaction.origin {
        location::restore_origin(origin.clone(), js);
    }
    boa_messages::reword_as_v8(args, js);
    let callback = job.callback();
    let outer = set_inherited(js, reaction.inherited);
    let result = match reaction.delegated {
        Some(delegated) => delegation::resume(delegated, callback, args, js),
        None if callback.is::<NativeFunctionObject>() => {
            runaway::without_limits(js, |js| callback.call(this, args, js))
        }
        None => callback.call(this, args, js),
    };
    set_inherited(js, outer);
    result
}
