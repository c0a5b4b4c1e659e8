//! Telling of an error that nothing catches.

use std::path::Path;

use boa_engine::{Context, JsError, JsObject, JsValue, builtins::error::Error};
use loopcheck_core::{Location, Thrown};

use super::{
    compiled::sources, kernel::kernel, location, objects::inherited_property, text::is_unknowable,
    text_watch::is_in_doubt,
};

pub(crate) fn note_fatal_error(error: &JsValue, js: &mut Context) {
    kernel(js).error = Some(Box::new(describe(error, js)));
}

/// Runs none of the program's code.
pub(super) fn describe(error: &JsValue, js: &mut Context) -> Thrown {
    let at = where_made(error, js).or_else(|| location::current(js));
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

/// Boa gives an error's frames only as text, innermost first: "at name (path:line:column)".
fn where_made(error: &JsValue, js: &mut Context) -> Option<Location> {
    error.as_object().filter(|object| object.is::<Error>())?;
    let report = JsError::from_opaque(error.clone()).to_string();
    let paths: Vec<_> = sources(js).iter().map(|source| source.path.display().to_string()).collect();
    report.lines().find_map(|frame| {
        let mut parts = frame.strip_prefix("    at ")?.strip_suffix(')')?.rsplitn(3, ':').skip(1);
        let (line, rest) = (parts.next()?.parse().ok()?, parts.next()?);
        let path = paths.iter().find(|path| rest.ends_with(&format!("({path}")))?;
        location::in_file(Path::new(path), line, js)
    })
}
