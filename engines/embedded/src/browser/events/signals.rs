//! The state of an abort signal, for the APIs that take one.

use boa_engine::{Context, JsResult, JsValue};

use crate::browser::bindings::{idl::option, store::inside};

type Algorithm = Box<dyn FnOnce(&JsValue, &mut Context) -> JsResult<()>>;

#[derive(Default)]
pub(crate) struct Signal {
    pub reason: Option<JsValue>,
    pub algorithms: Vec<Algorithm>,
    /// The signals that this one follows, if it is a dependant.
    pub sources: Option<Vec<JsValue>>,
    pub dependants: Vec<JsValue>,
}

/// Why a signal was aborted, if it was.
pub(crate) fn reason(signal: &JsValue, js: &mut Context) -> JsResult<Option<JsValue>> {
    Ok(inside::<Signal>(signal, js)?.reason.clone())
}

/// The `signal` member of a dictionary.
pub(crate) fn signal_option(options: &JsValue, js: &mut Context) -> JsResult<Option<JsValue>> {
    let Some(signal) = option(options, "signal", js)? else { return Ok(None) };
    inside::<Signal>(&signal, js)?;
    Ok(Some(signal))
}

/// Adds an algorithm, which gets the reason and runs before the `abort` event.
pub(crate) fn on_abort(
    signal: &JsValue,
    js: &mut Context,
    algorithm: impl FnOnce(&JsValue, &mut Context) -> JsResult<()> + 'static,
) -> JsResult<()> {
    inside::<Signal>(signal, js)?.algorithms.push(Box::new(algorithm));
    Ok(())
}
