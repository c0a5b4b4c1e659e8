//! libyaml's events, with their positions. It is the parser behind `serde_yaml`, which hides both
//! the positions and the text of a scalar such as `007`.

use std::{ffi::CStr, marker::PhantomData, mem::MaybeUninit, slice};

use libyaml_rs as libyaml;

/// A line and a column, both from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Mark {
    pub(super) line: usize,
    pub(super) column: usize,
}

pub(super) struct Event {
    pub(super) kind: Kind,
    pub(super) start: Mark,
    pub(super) anchor: Option<String>,
    pub(super) tag: Option<String>,
}

pub(super) enum Kind {
    StreamStart,
    DocumentStart,
    Scalar {
        text: String,
        /// Whether it is unquoted and spans several lines.
        is_wrapped: bool,
    },
    Alias(String),
    ListStart,
    MapStart,
    /// The end of a list, a map or a document.
    End,
    StreamEnd,
}

pub(super) struct SyntaxError {
    pub(super) problem: String,
    pub(super) at: Mark,
}

pub(super) struct Parser<'text> {
    /// It points at itself, so it is never moved and no `Box` claims it.
    state: *mut libyaml::yaml_parser_t,
    text: PhantomData<&'text str>,
}

impl<'text> Parser<'text> {
    pub(super) fn new(text: &'text str) -> Self {
        let state = Box::into_raw(Box::<libyaml::yaml_parser_t>::new_uninit()).cast();
        // SAFETY: `state` has room for a parser, and `text` outlives it.
        unsafe {
            assert!(libyaml::yaml_parser_initialize(state).ok, "out of memory");
            libyaml::yaml_parser_set_encoding(state, libyaml::YAML_UTF8_ENCODING);
            libyaml::yaml_parser_set_input_string(state, text.as_ptr(), text.len() as u64);
        }
        Self { state, text: PhantomData }
    }

    pub(super) fn next(&mut self) -> Result<Event, SyntaxError> {
        let mut raw = MaybeUninit::uninit();
        // SAFETY: the parser is initialised. A call that succeeds fills `raw`, which is freed once.
        unsafe {
            if libyaml::yaml_parser_parse(self.state, raw.as_mut_ptr()).fail {
                return Err(self.error());
            }
            let event = copy_event(raw.assume_init_ref());
            libyaml::yaml_event_delete(raw.as_mut_ptr());
            Ok(event)
        }
    }

    fn error(&self) -> SyntaxError {
        // SAFETY: the parser is initialised, and its messages are null or static C strings.
        let (state, problem, context) = unsafe {
            let state = &*self.state;
            (state, copy_text(state.problem.cast()), copy_text(state.context.cast()))
        };
        let (mut problem, at) = (problem.unwrap_or_default(), Mark::from(state.problem_mark));
        if let Some(context) = context {
            problem += &format!(", {context}");
            let start = Mark::from(state.context_mark);
            if start != at {
                problem += &format!(" at line {} column {}", start.line, start.column);
            }
        }
        SyntaxError { problem, at }
    }
}

impl Drop for Parser<'_> {
    fn drop(&mut self) {
        // SAFETY: `new` took `state` from a box and initialised it, and nothing uses it after this.
        unsafe {
            libyaml::yaml_parser_delete(self.state);
            drop(Box::from_raw(self.state));
        }
    }
}

impl From<libyaml::yaml_mark_t> for Mark {
    fn from(mark: libyaml::yaml_mark_t) -> Self {
        Self { line: mark.line as usize + 1, column: mark.column as usize + 1 }
    }
}

/// # Safety
///
/// `raw` must come from the parser, and not be freed yet.
unsafe fn copy_event(raw: &libyaml::yaml_event_t) -> Event {
    let start = Mark::from(raw.start_mark);
    let bare = |kind| Event { kind, start, anchor: None, tag: None };
    // SAFETY: the event's type says which member of `data` is set.
    unsafe {
        let node = |kind, anchor, tag| Event { kind, start, anchor: copy_text(anchor), tag: copy_text(tag) };
        match raw.type_ {
            libyaml::YAML_STREAM_START_EVENT => bare(Kind::StreamStart),
            libyaml::YAML_DOCUMENT_START_EVENT => bare(Kind::DocumentStart),
            libyaml::YAML_SCALAR_EVENT => {
                let scalar = raw.data.scalar;
                let bytes = slice::from_raw_parts(scalar.value, scalar.length as usize);
                let is_wrapped = scalar.style == libyaml::YAML_PLAIN_SCALAR_STYLE
                    && scalar.anchor.is_null()
                    && scalar.tag.is_null()
                    && raw.end_mark.line > raw.start_mark.line;
                let text = String::from_utf8_lossy(bytes).into_owned();
                node(Kind::Scalar { text, is_wrapped }, scalar.anchor, scalar.tag)
            }
            libyaml::YAML_ALIAS_EVENT => {
                bare(Kind::Alias(copy_text(raw.data.alias.anchor).unwrap_or_default()))
            }
            libyaml::YAML_SEQUENCE_START_EVENT => {
                node(Kind::ListStart, raw.data.sequence_start.anchor, raw.data.sequence_start.tag)
            }
            libyaml::YAML_MAPPING_START_EVENT => {
                node(Kind::MapStart, raw.data.mapping_start.anchor, raw.data.mapping_start.tag)
            }
            libyaml::YAML_SEQUENCE_END_EVENT
            | libyaml::YAML_MAPPING_END_EVENT
            | libyaml::YAML_DOCUMENT_END_EVENT => bare(Kind::End),
            _ => bare(Kind::StreamEnd),
        }
    }
}

/// # Safety
///
/// `text` must be null or a C string.
unsafe fn copy_text(text: *const u8) -> Option<String> {
    if text.is_null() {
        return None;
    }
    // SAFETY: the caller promises it.
    Some(unsafe { CStr::from_ptr(text.cast()) }.to_string_lossy().into_owned())
}
