//! Promises that the browser settles.

use boa_engine::{
    Context, JsResult, JsValue, builtins::promise::ResolvingFunctions, object::builtins::JsPromise,
};

use crate::js::caught;

/// A value, or what was thrown in its place.
pub(crate) type Settled = Result<JsValue, JsValue>;

/// The means to settle one promise. Only the first use counts.
#[derive(Clone)]
pub(crate) struct Settler(ResolvingFunctions);

impl Settler {
    pub fn settle(&self, result: Settled, js: &mut Context) -> JsResult<()> {
        let (function, value) = match result {
            Ok(value) => (&self.0.resolve, value),
            Err(reason) => (&self.0.reject, reason),
        };
        function.call(&JsValue::undefined(), &[value], js).map(drop)
    }
}

/// Runs the steps of an operation that returns a promise. What they throw rejects it.
pub(crate) fn promising(
    js: &mut Context,
    steps: impl FnOnce(Settler, &mut Context) -> JsResult<()>,
) -> JsResult<JsValue> {
    let (promise, functions) = JsPromise::new_pending(js);
    let settler = Settler(functions);
    if let Err(reason) = caught(steps(settler.clone(), js), js)? {
        settler.settle(Err(reason), js)?;
    }
    Ok(promise.into())
}
