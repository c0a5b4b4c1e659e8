//! The function that Node puts around a CommonJS file.

use loopcheck_core::SyntaxError;

use crate::js;

/// On the source's first line, so that line numbers hold.
const WRAPPER: &str = "(function (exports, require, module, __filename, __dirname) {";

pub(super) fn wrap(source: &str) -> String {
    let source = source.trim_start_matches('\u{feff}');
    let (comment, source) = source.strip_prefix("#!").map_or(("", source), |rest| ("//", rest));
    format!("{WRAPPER}{comment}{source}\n}})")
}

pub(in crate::node) fn check_commonjs(source: &str) -> Result<(), SyntaxError> {
    // Boa misses a name declared twice in a function's body, so the source is tried bare first.
    match js::check_script(source) {
        Err(error) if !error.message.contains("declared") => {}
        checked => return checked,
    }
    js::check_script(&wrap(source)).map_err(|error| {
        let last_line = source.trim_end().lines().count().max(1) as u32;
        match error.line {
            1 => SyntaxError { column: error.column.saturating_sub(WRAPPER.len() as u32).max(1), ..error },
            // The parser has run into the wrapper's end.
            line if line > last_line => {
                SyntaxError { message: "unexpected end of input".to_owned(), line: last_line, column: 1 }
            }
            _ => error,
        }
    })
}
