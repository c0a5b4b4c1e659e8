//! A parsed value, and how to read it as text, a flag, a list or a map.

use std::{collections::HashSet, fmt, str::FromStr};

use loopcheck_core::UnknownName;

use super::events::Mark;

/// A value, and where it starts.
#[derive(Debug, Clone)]
pub(crate) struct Node {
    pub(super) start: Mark,
    pub(crate) value: Value,
    /// Whether it is a key's unquoted text on several lines, which YAML joins into one.
    pub(crate) is_wrapped: bool,
}

#[derive(Debug, Clone)]
pub(crate) enum Value {
    Text(String),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

/// What is wrong with a node.
pub(crate) struct Fault {
    pub(super) at: Mark,
    pub(super) message: String,
}

/// The entries of a map, by key.
pub(crate) struct Fields<'a>(Vec<(&'a Node, &'a Node)>);

impl Node {
    pub(crate) fn fault(&self, message: impl ToString) -> Fault {
        Fault { at: self.start, message: message.to_string() }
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
            let name = key.text()?;
            if !seen.insert(name) {
                return Err(key.fault(format!("`{name}` is given twice")));
            }
            if name == "<<" {
                merged = value.entries()?.0;
            } else {
                entries.push((key, value));
            }
        }
        for (key, value) in merged {
            if !seen.contains(key.text()?) {
                entries.push((key, value));
            }
        }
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
