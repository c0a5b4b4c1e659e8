//! From text to a tree.
//!
//! Serde gives a scalar's text only to a reader that knows that a scalar comes next, so one pass finds
//! the document's shape and a second one fills it in.

use std::{cell::Cell, fmt};

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Node, Value};

pub(super) fn parse(text: &str) -> Result<Node, serde_yaml::Error> {
    let mut root = Shape { count: &Cell::new(0), stop_at: None }.deserialize(first_document(text))?;
    if !text.lines().map(str::trim_start).all(|line| line.is_empty() || line.starts_with('#')) {
        Fill(&mut root).deserialize(first_document(text))?;
    }
    confirm_wrapping(&mut root, text);
    Ok(root)
}

/// Whether something follows the first document. A `---` on the last line does no harm.
pub(super) fn has_more_documents(text: &str) -> bool {
    let is_empty = |document| serde_yaml::Value::deserialize(document).is_ok_and(|value| value.is_null());
    (text.contains("\n---") || text.contains("\n..."))
        && !serde_yaml::Deserializer::from_str(text).skip(1).all(is_empty)
}

/// A node's line and column. Only errors carry places, so this reads the text again and fails there.
pub(super) fn place(text: &str, node: usize) -> (usize, usize) {
    let error = Shape { count: &Cell::new(0), stop_at: Some(node) }.deserialize(first_document(text)).err();
    error.and_then(|error| error.location()).map_or((1, 1), |place| (place.line(), place.column()))
}

/// The character at a line and column.
pub(crate) fn character_at(text: &str, (line, column): (usize, usize)) -> Option<char> {
    text.lines().nth(line - 1)?.chars().nth(column - 1)
}

fn first_document(text: &str) -> serde_yaml::Deserializer<'_> {
    let all = || serde_yaml::Deserializer::from_str(text);
    all().next().unwrap_or_else(all)
}

/// Clears `is_wrapped` on each value of a map that has quotes or a block's sign, and so is as meant.
fn confirm_wrapping(node: &mut Node, text: &str) {
    match &mut node.value {
        Value::Map(entries) => entries.iter_mut().for_each(|(_, value)| confirm_wrapping(value, text)),
        Value::List(items) => items.iter_mut().for_each(|item| confirm_wrapping(item, text)),
        Value::Text(_) if node.is_wrapped => {
            node.is_wrapped =
                character_at(text, place(text, node.number)).is_some_and(|first| !"'\"|>&!".contains(first));
        }
        Value::Text(_) => {}
    }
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

/// The second pass.
struct Fill<'a>(&'a mut Node);

impl<'de> DeserializeSeed<'de> for Fill<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match self.0.value {
            Value::Text(_) => deserializer.deserialize_str(self),
            _ => deserializer.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for Fill<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("what the first pass found")
    }

    fn visit_borrowed_str<E: de::Error>(self, text: &'de str) -> Result<(), E> {
        self.0.value = Value::Text(text.to_owned());
        Ok(())
    }

    /// Text that is not in the file as it stands: a block, escapes, or joined lines.
    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.0.is_wrapped = !text.is_empty() && !text.ends_with('\n');
        self.visit_borrowed_str(text)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<(), A::Error> {
        if let Value::List(items) = &mut self.0.value {
            for item in items {
                access.next_element_seed(Fill(item))?;
                item.is_wrapped = false;
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<(), A::Error> {
        if let Value::Map(entries) = &mut self.0.value {
            for (key, value) in entries {
                access.next_entry_seed(Fill(key), Fill(value))?;
            }
        }
        Ok(())
    }
}
