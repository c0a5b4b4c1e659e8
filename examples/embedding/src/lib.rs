//! A very small JavaScript runtime: Boa, its promise jobs, and `console.log`.

use std::cell::RefCell;

use boa_engine::{
    Context, JsResult, JsValue, NativeFunction, Source, js_string, object::ObjectInitializer,
    property::Attribute,
};

thread_local! {
    static LOG: RefCell<Vec<String>> = RefCell::default();
}

/// Runs a script and its promise jobs, and gives the lines that it logged.
pub fn run(script: &str) -> JsResult<Vec<String>> {
    let context = &mut Context::default();
    let console = ObjectInitializer::new(context)
        .function(NativeFunction::from_fn_ptr(log), js_string!("log"), 0)
        .build();
    context.register_global_property(js_string!("console"), console, Attribute::all())?;
    let finished = context.eval(Source::from_bytes(script)).and_then(|_| context.run_jobs());
    let log = LOG.take();
    finished.map(|()| log)
}

fn log(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let words = arguments.iter().map(|value| Ok(value.to_string(context)?.to_std_string_lossy()));
    let line = words.collect::<JsResult<Vec<_>>>()?.join(" ");
    LOG.with_borrow_mut(|log| log.push(line));
    Ok(JsValue::undefined())
}
