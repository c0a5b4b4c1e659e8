//! Recognising the messages of Boa's own errors, which real engines word otherwise.
//!
//! Boa has no hook for the errors that it makes. So `tools/surface/boa.mjs` lists a fingerprint of
//! the first three or four words of each sentence in its source, and text is checked against those.

use std::sync::LazyLock;

use boa_engine::{Context, JsValue, builtins::error::Error};
use rustc_hash::FxHashSet;

use super::{
    compiled::is_in_program,
    kernel::kernel,
    objects::{define_hidden, own_value},
    text::string,
};

static FINGERPRINTS: LazyLock<FxHashSet<u64>> = LazyLock::new(|| {
    let parse = |line| u64::from_str_radix(line, 16).expect("the tool writes hexadecimal");
    include_str!("surface/boa.txt").lines().map(parse).collect()
});

/// Messages that puzzles about promises print, in Boa's words and in V8's.
const IN_V8: &[(&str, &str)] = &[
    ("no promise in Promise.any was fulfilled.", "All promises were rejected"),
    ("SameValue(resolution, promise) is true", "Chaining cycle detected for promise #<Promise>"),
];

/// FNV-1a of the words, each with a space after it.
fn fingerprint(words: &[(usize, &str)]) -> u64 {
    let bytes = words.iter().flat_map(|(_, word)| word.bytes().chain([b' ']));
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// Each run of letters and digits, with its offset.
fn words_of(text: &str) -> Vec<(usize, &str)> {
    let is_separator = |character: char| !character.is_ascii_alphanumeric();
    let mut words = Vec::new();
    let mut offset = 0;
    for part in text.split_inclusive(is_separator) {
        let word = part.trim_end_matches(is_separator);
        if !word.is_empty() {
            words.push((offset, word));
        }
        offset += part.len();
    }
    words
}

/// Whether the text has words of Boa's that are not in the program too.
pub(super) fn has_message(text: &str, js: &mut Context) -> bool {
    let words = words_of(text);
    words.windows(3).chain(words.windows(4)).any(|words| match words {
        // The parsers of JSON and of `eval` are other crates. Their messages end with a position.
        [(_, "at"), (_, "line"), _, (_, "col" | "column")] => !is_in_program("at line ", js),
        [(start, _), .., (last, word)] => {
            FINGERPRINTS.contains(&fingerprint(words)) && !is_in_program(&text[*start..last + word.len()], js)
        }
        _ => false,
    })
}

/// On Node, gives V8's message to an error of Boa's that a promise reaction is about to get.
pub(super) fn reword_as_v8(args: &[JsValue], js: &mut Context) {
    let Some(error) = args.first().and_then(JsValue::as_object).filter(|error| error.is::<Error>()) else {
        return;
    };
    let message = own_value(&error, string("message")).and_then(|message| message.as_string());
    if let Some((_, in_v8)) =
        IN_V8.iter().find(|(in_boa, _)| message.as_ref().is_some_and(|text| text == in_boa))
        && kernel(js).host.is_node()
    {
        define_hidden(&error, "message", string(in_v8));
    }
}
