//! Telling of an error that nothing catches.

use std::path::PathBuf;

use boa_engine::{Context, JsError, JsObject, JsValue, builtins::error::Error};
use loopcheck_core::Thrown;

use super::{
    compiled::sources, kernel::kernel, location, objects::inherited_property, text::is_unknowable,
    text_watch::is_in_doubt,
};

pub(crate) fn note_fatal_error(error: &JsValue, js: &mut Context) {
    kernel(js).error = Some(Box::new(describe(error, js)));
}

/// Runs none of the program's code.
pub(super) fn describe(error: &JsValue, js: &mut Context) -> Thrown {
    let at = match innermost_frame(error, js) {
        Some(frame) => line_in(&frame, error, js).and_then(|line| location::in_file(&frame.path, line, js)),
        None => location::current(js),
    };
    Thrown { message: message(error, js), at, report: String::new() }
}

/// Such as "TypeError: no name". Words that a real engine would choose otherwise are left out.
fn message(error: &JsValue, js: &mut Context) -> String {
    let Some(object) = error.as_object() else {
        if is_in_doubt(error, js) {
            return "a string".to_owned();
        }
        return error
            .as_string()
            .map_or_else(|| error.display().to_string(), |text| text.to_std_string_lossy());
    };
    let mut heading = known_text(&object, "name", js).unwrap_or_else(|| "an object".to_owned());
    match known_text(&object, "message", js) {
        Some(message) => heading += &format!(": {message}"),
        None => heading.extend(known_text(&object, "code", js).map(|code| format!(" [{code}]"))),
    }
    heading
}

fn known_text(object: &JsObject, name: &str, js: &mut Context) -> Option<String> {
    let value = inherited_property(object, name)?.value()?.clone();
    let text = value.as_string()?.to_std_string_lossy();
    let is_known = !text.is_empty() && !is_unknowable(&text) && !is_in_doubt(&value, js);
    is_known.then_some(text)
}

/// A call that was running when an error was made.
struct Frame {
    path: PathBuf,
    /// Its line and column, if Boa has any.
    position: Option<(u32, u32)>,
}

/// The innermost frame that is in one of the program's files. Boa gives an error's frames only as
/// text: "at name (path:line:column)".
fn innermost_frame(error: &JsValue, js: &mut Context) -> Option<Frame> {
    error.as_object().filter(|object| object.is::<Error>())?;
    let report = JsError::from_opaque(error.clone()).to_string();
    let files: Vec<_> = sources(js).iter().filter(|source| location::is_file(&source.path)).collect();
    report.lines().find_map(|frame| {
        let mut parts = frame.strip_prefix("    at ")?.strip_suffix(')')?.rsplitn(3, ':');
        let (column, line, rest) = (parts.next()?, parts.next()?, parts.next()?);
        let file = files.iter().find(|file| rest.ends_with(&format!("({}", file.path.display())))?;
        Some(Frame { path: file.path.clone(), position: line.parse().ok().zip(column.parse().ok()) })
    })
}

/// The line that made an error. Boa's is that of the nearest call, assignment or function around
/// the place, so there is no line rather than that of a function.
fn line_in(frame: &Frame, error: &JsValue, js: &mut Context) -> Option<u32> {
    let variable = undeclared_variable(error, js);
    // A page's inline scripts share one path.
    let scripts: Vec<_> = sources(js).iter().filter(|source| source.path == frame.path).collect();
    let is_body =
        |&(line, column): &(u32, u32)| scripts.iter().any(|it| it.body_starts.contains(line, column));
    let boas_line = frame.position.filter(|position| !is_body(position)).map(|(line, _)| line);
    let Some(variable) = variable else { return boas_line };
    let lines: Vec<_> = scripts.iter().flat_map(|script| script.facts.lines_with(&variable)).collect();
    match lines[..] {
        // The program has made such an error itself.
        [] => boas_line,
        [only] => Some(only),
        _ => boas_line.filter(|line| lines.contains(line)),
    }
}

/// The variable that a `ReferenceError` is about, which only its message names.
fn undeclared_variable(error: &JsValue, js: &mut Context) -> Option<String> {
    let error = error.as_object()?;
    known_text(&error, "name", js).filter(|name| name == "ReferenceError")?;
    known_text(&error, "message", js)?.strip_suffix(" is not defined").map(str::to_owned)
}
