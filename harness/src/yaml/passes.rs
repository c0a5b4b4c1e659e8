//! From text to a tree.
//!
//! Serde gives a scalar's text only to a reader that knows that a scalar comes next, so one pass finds
//! the document's shape and a second one fills it in.

use std::{cell::Cell, fmt};

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Node, Value};

pub(super) fn parse(text: &str) -> Result<Node, serde_yaml::Error> {
    refuse_deep_nesting(text)?;
    let mut root = shape(text, None)?;
    if !without_comments(text).is_empty() {
        Fill { node: &mut root, file: text, start: None }.deserialize(first_document(text))?;
    }
    Ok(root)
}

/// The parser has a limit on nesting, but first scans the whole text, in time that grows with the
/// square of the depth. So it gets a copy in which brackets far past its limit are letters.
fn refuse_deep_nesting(text: &str) -> Result<(), serde_yaml::Error> {
    const DEEPEST_KEPT: usize = 256;
    let (mut depth, mut previous) = (0_usize, '\n');
    let flatten = |c: char| {
        depth = match (std::mem::replace(&mut previous, c), c) {
            // Brackets that a program or a quotation leaves open end with its top-level key.
            ('\n', 'a'..='z') => 0,
            (_, '[' | '{') => depth + 1,
            (_, ']' | '}') => depth.saturating_sub(1),
            _ => depth,
        };
        if depth > DEEPEST_KEPT && matches!(c, '[' | '{') { 'x' } else { c }
    };
    let flattened: String = text.chars().map(flatten).collect();
    match (flattened != text).then(|| shape(&flattened, None)) {
        Some(Err(error)) if is_too_deep(&error) => Err(error),
        _ => Ok(()),
    }
}

pub(super) fn is_too_deep(error: &serde_yaml::Error) -> bool {
    error.to_string().starts_with("recursion limit exceeded")
}

/// Whether something follows the first document. A `---` on the last line does no harm.
pub(super) fn has_more_documents(text: &str) -> bool {
    let is_empty = |document| serde_yaml::Value::deserialize(document).is_ok_and(|value| value.is_null());
    (text.contains("\n---") || text.contains("\n..."))
        && !serde_yaml::Deserializer::from_str(text).skip(1).all(is_empty)
}

/// A node's line and column. Only errors carry places, so this reads the text again and fails there.
pub(super) fn place(text: &str, node: usize) -> (usize, usize) {
    let place = shape(text, Some(node)).err().and_then(|error| error.location());
    place.map_or((1, 1), |place| (place.line(), place.column()))
}

fn shape(text: &str, stop_at: Option<usize>) -> Result<Node, serde_yaml::Error> {
    Shape { count: &Cell::new(0), stop_at }.deserialize(first_document(text))
}

fn first_document(text: &str) -> serde_yaml::Deserializer<'_> {
    let all = || serde_yaml::Deserializer::from_str(text);
    all().next().unwrap_or_else(all)
}

/// `text` from its first character that is neither space nor comment.
fn without_comments(mut text: &str) -> &str {
    while let Some(comment) = text.trim_start().strip_prefix('#') {
        text = comment.trim_start_matches(|c| !matches!(c, '\n' | '\r'));
    }
    text.trim_start()
}

/// The first pass, which leaves every scalar empty.
#[derive(Clone, Copy)]
struct Shape<'a> {
    count: &'a Cell<usize>,
    stop_at: Option<usize>,
}

impl Shape<'_> {
    fn next_number<E: de::Error>(self) -> Result<usize, E> {
        let number = self.count.replace(self.count.get() + 1);
        if self.stop_at == Some(number) { Err(E::custom("found")) } else { Ok(number) }
    }

    fn scalar<E: de::Error>(self) -> Result<Node, E> {
        Ok(Node { number: self.next_number()?, value: Value::Text(String::new()), is_wrapped: false })
    }
}

impl<'de> DeserializeSeed<'de> for Shape<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($visit:ident($($type:ty)?)),*) => {
        $(fn $visit<E: de::Error>(self $(, _: $type)?) -> Result<Node, E> { self.scalar() })*
    };
}

impl<'de> Visitor<'de> for Shape<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, a list or a map")
    }

    scalars!(visit_str(&str), visit_bool(bool), visit_f64(f64), visit_unit(), visit_none());
    scalars!(visit_i64(i64), visit_u64(u64), visit_i128(i128), visit_u128(u128));

    fn visit_enum<A: de::EnumAccess<'de>>(self, _: A) -> Result<Node, A::Error> {
        Err(de::Error::custom("`!` starts a tag"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let number = self.next_number()?;
        let items = std::iter::from_fn(|| access.next_element_seed(self).transpose());
        Ok(Node { number, is_wrapped: false, value: Value::List(items.collect::<Result<_, _>>()?) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let number = self.next_number()?;
        let entries = std::iter::from_fn(|| access.next_entry_seed(self, self).transpose());
        Ok(Node { number, is_wrapped: false, value: Value::Map(entries.collect::<Result<_, _>>()?) })
    }
}

/// The second pass. For text that stands in the file as it is, it gives the rest of the file.
struct Fill<'a, 'de> {
    node: &'a mut Node,
    file: &'de str,
    /// For a key's value, the file from there on.
    start: Option<&'de str>,
}

impl<'de> DeserializeSeed<'de> for Fill<'_, 'de> {
    type Value = Option<&'de str>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        match self.node.value {
            Value::Text(_) => deserializer.deserialize_str(self),
            _ => deserializer.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for Fill<'_, 'de> {
    type Value = Option<&'de str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("what the first pass found")
    }

    fn visit_borrowed_str<E: de::Error>(self, text: &'de str) -> Result<Self::Value, E> {
        self.node.value = Value::Text(text.to_owned());
        let offset = text.as_ptr().addr().checked_sub(self.file.as_ptr().addr());
        Ok(offset.and_then(|offset| self.file.get(offset + text.len()..)))
    }

    /// Text that is not in the file as it stands: a block, escapes, or joined lines.
    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        let is_unquoted = |start: &str| !start.starts_with(['\'', '"', '|', '>', '&', '*', '!']);
        self.node.is_wrapped = !text.is_empty() && self.start.is_some_and(is_unquoted);
        self.node.value = Value::Text(text.to_owned());
        Ok(None)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Self::Value, A::Error> {
        if let Value::List(items) = &mut self.node.value {
            for node in items {
                access.next_element_seed(Fill { node, file: self.file, start: None })?;
            }
        }
        Ok(None)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Self::Value, A::Error> {
        if let Value::Map(entries) = &mut self.node.value {
            for (key, value) in entries {
                let after_key = access.next_key_seed(Fill { node: key, file: self.file, start: None })?;
                let start =
                    after_key.flatten().and_then(|rest| Some(without_comments(rest.split_once(':')?.1)));
                access.next_value_seed(Fill { node: value, file: self.file, start })?;
            }
        }
        Ok(None)
    }
}
