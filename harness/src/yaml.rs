//! YAML as a tree of text.
//!
//! In a log, `1.10`, `007` and `null` are text. Serde gives a scalar's text only to a reader that knows
//! that a scalar comes next, so one pass finds the document's shape and a second one fills it in.

use std::{cell::Cell, collections::HashSet, fmt, path::Path, str::FromStr};

use loopcheck_core::UnknownName;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::InputError;

/// A value, with its number in reading order, from which its place can be found.
#[derive(Debug, Clone)]
pub(crate) struct Node {
    number: usize,
    pub(crate) value: Value,
}

#[derive(Debug, Clone)]
pub(crate) enum Value {
    Text(String),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

/// What is wrong with a node.
pub(crate) struct Fault {
    node: usize,
    message: String,
}

/// The entries of a map, by key.
pub(crate) struct Fields<'a>(Vec<(&'a Node, &'a Node)>);

/// Parses `text` and gives its root to `read`, turning any fault into an error with a place.
pub(crate) fn read<T>(
    file: &Path,
    text: &str,
    read: impl FnOnce(&Node) -> Result<T, Fault>,
) -> Result<T, InputError> {
    let root = parse(text).map_err(|error| syntax_error(file, text, &error))?;
    if root.is_blank() {
        return Err(InputError::new(file, "the file is empty"));
    }
    read(&root).map_err(|fault| {
        let (line, column) = place(text, fault.node);
        InputError::new(file, fault.message).at(text, line, column)
    })
}

/// The line and column at which the value of a top-level key starts.
pub(crate) fn place_of_value(text: &str, key: &str) -> Option<(usize, usize)> {
    let root = parse(text).ok()?;
    Some(place(text, root.entries().ok()?.get(key)?.number))
}

fn parse(text: &str) -> Result<Node, serde_yaml::Error> {
    let shape = Shape { count: &Cell::new(0), stop_at: None };
    let mut root = shape.deserialize(serde_yaml::Deserializer::from_str(text))?;
    if !matches!(root.value, Value::Text(_)) || text.lines().any(|line| !is_comment(line)) {
        Fill(&mut root).deserialize(serde_yaml::Deserializer::from_str(text))?;
    }
    Ok(root)
}

fn is_comment(line: &str) -> bool {
    line.trim_start().chars().next().is_none_or(|first| first == '#')
}

/// Only errors carry places, so this reads the text again and fails at the node.
fn place(text: &str, node: usize) -> (usize, usize) {
    let shape = Shape { count: &Cell::new(0), stop_at: Some(node) };
    let error = shape.deserialize(serde_yaml::Deserializer::from_str(text)).err();
    error.and_then(|error| error.location()).map_or((1, 1), |place| (place.line(), place.column()))
}

fn syntax_error(file: &Path, text: &str, error: &serde_yaml::Error) -> InputError {
    let Some(place) = error.location() else {
        return InputError::new(file, format!("invalid YAML: {error}"));
    };
    let line = text.lines().nth(place.line() - 1).unwrap_or_default();
    let hint = if line.trim_start_matches(' ').starts_with('\t') {
        "indent with spaces, not tabs"
    } else {
        "check the indentation, and put quotes around text that starts with a symbol or holds `: `"
    };
    let problem =
        error.to_string().replace(&format!(" at line {} column {}", place.line(), place.column()), "");
    InputError::new(file, format!("invalid YAML: {problem}; {hint}")).at(text, place.line(), place.column())
}

impl Node {
    pub(crate) fn fault(&self, message: impl ToString) -> Fault {
        Fault { node: self.number, message: message.to_string() }
    }

    pub(crate) fn is_blank(&self) -> bool {
        matches!(&self.value, Value::Text(text) if text.is_empty())
    }

    pub(crate) fn text(&self) -> Result<&str, Fault> {
        match &self.value {
            Value::Text(text) => Ok(text),
            Value::List(_) => {
                Err(self.fault("expected text, but YAML reads `[…]` or `- …` as a list; put it in quotes"))
            }
            Value::Map(entries) => {
                let typed = match entries.as_slice() {
                    [(key, value)] => key.text().ok().zip(value.text().ok()),
                    _ => None,
                };
                let example =
                    typed.map(|(key, value)| format!(": '{}'", format!("{key}: {value}").trim_end()));
                let example = example.unwrap_or_default();
                Err(self
                    .fault(format!("expected text, but YAML reads this as a map; put it in quotes{example}")))
            }
        }
    }

    pub(crate) fn string(&self) -> Result<String, Fault> {
        self.text().map(str::to_owned)
    }

    pub(crate) fn parse<T: FromStr<Err: fmt::Display>>(&self) -> Result<T, Fault> {
        self.text()?.parse().map_err(|error| self.fault(error))
    }

    pub(crate) fn flag(&self) -> Result<bool, Fault> {
        match self.text()?.to_lowercase().as_str() {
            "true" | "yes" | "on" => Ok(true),
            "false" | "no" | "off" => Ok(false),
            other => Err(self.fault(format!("expected `true` or `false`, found `{other}`"))),
        }
    }

    /// Reads each item of a list. Anything else is a list of one, or of none if it is blank.
    pub(crate) fn each<T>(&self, read: impl FnMut(&Node) -> Result<T, Fault>) -> Result<Vec<T>, Fault> {
        match &self.value {
            Value::List(items) => items.iter().map(read).collect(),
            _ if self.is_blank() => Ok(Vec::new()),
            _ => [self].into_iter().map(read).collect(),
        }
    }

    /// The entries of a map with any keys, and those that `<<` merges in.
    pub(crate) fn entries(&self) -> Result<Fields<'_>, Fault> {
        let own = match &self.value {
            Value::Map(entries) => entries.as_slice(),
            _ if self.is_blank() => &[],
            _ => {
                return Err(self.fault("expected a map: lines of `key: value`, with a space after the colon"));
            }
        };
        let (mut entries, mut merged, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for (key, value) in own {
            match key.text()? {
                name if !seen.insert(name) => return Err(key.fault(format!("`{name}` is given twice"))),
                "<<" => merged = value.entries()?.0,
                _ => entries.push((key, value)),
            }
        }
        entries.extend(merged.into_iter().filter(|(key, _)| key.text().is_ok_and(|name| seen.insert(name))));
        Ok(Fields(entries))
    }

    /// The entries of a map whose keys must be among `known`.
    pub(crate) fn fields(&self, known: &[&str]) -> Result<Fields<'_>, Fault> {
        let fields = self.entries()?;
        for (key, _) in fields.iter() {
            if !known.contains(&key.text()?) {
                return Err(key.fault(UnknownName::new("key", key.text()?, known)));
            }
        }
        Ok(fields)
    }
}

impl<'a> Fields<'a> {
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&'a Node, &'a Node)> {
        self.0.iter().copied()
    }

    pub(crate) fn get(&self, name: &str) -> Option<&'a Node> {
        self.iter().find(|(key, _)| key.text().is_ok_and(|key| key == name)).map(|(_, value)| value)
    }

    /// Reads the value of a key, if the key is there.
    pub(crate) fn read<T>(
        &self,
        name: &str,
        read: impl FnOnce(&'a Node) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        self.get(name).map(read).transpose()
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
        Ok(Node { number: self.next_number()?, value: Value::Text(String::new()) })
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
        Ok(Node { number, value: Value::List(items.collect::<Result<_, _>>()?) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let number = self.next_number()?;
        let entries = std::iter::from_fn(|| access.next_entry_seed(self, self).transpose());
        Ok(Node { number, value: Value::Map(entries.collect::<Result<_, _>>()?) })
    }
}

/// The second pass.
struct Fill<'a>(&'a mut Node);

impl<'de> DeserializeSeed<'de> for Fill<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match &mut self.0.value {
            Value::Text(text) => String::deserialize(deserializer).map(|typed| *text = typed),
            _ => deserializer.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for Fill<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("what the first pass found")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<(), A::Error> {
        if let Value::List(items) = &mut self.0.value {
            for item in items {
                access.next_element_seed(Fill(item))?;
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
