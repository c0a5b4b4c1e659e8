//! `process.stdout` and `process.stderr`, and what `console` does with them.

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};

use super::{
    base::{guarded, node},
    process_state, ticks,
};
use crate::js::{self, Native, Stream};

#[derive(Default)]
struct Stdio {
    /// Each stream that has been built, and the `write` that it was built with.
    streams: [Option<(JsObject, JsValue)>; 2],
    /// The callback of the last `write`, until it has been called.
    last_callback: Option<JsObject>,
    wrote_to_stdout: bool,
}

fn stdio(js: &mut Context) -> &mut Stdio {
    js::state(js)
}

/// Whether output may have been left without its line break.
pub(super) fn has_written_to_stdout(js: &mut Context) -> bool {
    stdio(js).wrote_to_stdout
}

pub(super) fn stream(which: Stream, js: &mut Context) -> JsResult<JsValue> {
    let write: Native = match which {
        Stream::Out => |_, args, js| write_to_stdout(args, js).and_then(|_| finish_write(args, js)),
        Stream::Error => |_, args, js| finish_write(args, js),
    };
    let write = JsValue::from(js::host_function(js, "write", write));
    let stream = guarded("process.stdout", &[("write", write.clone())], js)?;
    stdio(js).streams[which as usize] = Some((stream.to_object(js)?, write));
    Ok(stream)
}

/// The stream, if `console` has to call a `write` of the program's.
pub(super) fn replaced(which: Stream, js: &mut Context) -> JsResult<Option<JsValue>> {
    if let Some((stream, write)) = stdio(js).streams[which as usize].clone()
        && stream.get(js::string("write"), js)? != write
    {
        return Ok(Some(stream.into()));
    }
    process_state::check_next_tick("`console`", js).map(|()| None)
}

/// Gives the number of bytes.
fn write_to_stdout(args: &[JsValue], js: &mut Context) -> JsResult<usize> {
    let text = args.get_or_undefined(0).as_string().map(|text| text.to_std_string_lossy());
    let text = text.ok_or_else(|| js::refuse(js, "writing anything but a string to standard output"))?;
    stdio(js).wrote_to_stdout = true;
    js::write(js, &text).map(|()| text.len())
}

fn finish_write(args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    process_state::check_next_tick("a stream's `write`", js)?;
    let callback = args.last().and_then(JsValue::as_callable).filter(|it| !js::is_console_callback(it));
    let last = std::mem::replace(&mut stdio(js).last_callback, callback.clone());
    let Some(callback) = callback else { return Ok(true.into()) };
    if last.is_some_and(|last| last == callback) {
        // Node then calls both from one tick, unless `console` has written in between.
        return Err(js::refuse(js, "two writes in a row with the same callback"));
    }
    ticks::queue_tick(js, "the callback of `write`", move |js| {
        stdio(js).last_callback.take_if(|last| *last == callback);
        let no_error = if node(js).version.writes_report_null { vec![JsValue::null()] } else { Vec::new() };
        callback.call(&JsValue::undefined(), &no_error, js).map(drop)
    });
    Ok(true.into())
}

/// `fs.writeSync`, for text to standard output.
pub(super) fn write_sync(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    match args {
        [descriptor, _] if descriptor.as_i32() == Some(1) => write_to_stdout(&args[1..], js).map(Into::into),
        _ => Err(js::refuse(js, "`fs.writeSync` of anything but text to standard output")),
    }
}
