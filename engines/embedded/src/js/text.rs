//! Strings, and text that the model cannot know.

use boa_engine::JsString;

/// Around text that stands for something which differs on the real host. They are noncharacters.
pub(super) const UNKNOWABLE: (char, char) = ('\u{fdd0}', '\u{fdd1}');

pub(crate) fn string(text: &str) -> JsString {
    JsString::from(text)
}

/// Text that a program may pass around, and that is refused as `what` if it is ever printed.
pub(crate) fn unknowable(what: &str) -> String {
    format!("{}{what}{}", UNKNOWABLE.0, UNKNOWABLE.1)
}

pub(crate) fn is_unknowable(text: &str) -> bool {
    text.contains([UNKNOWABLE.0, UNKNOWABLE.1])
}
