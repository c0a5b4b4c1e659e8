//! YAML as a tree of text: in a log, `1.10`, `007` and `null` are what was typed.

mod passes;

use std::{collections::HashSet, fmt, path::Path, str::FromStr};

use loopcheck_core::UnknownName;
use passes::{has_more_documents, is_too_deep, parse, place};

use crate::InputError;

/// A value, with its number in reading order, from which its place can be found.
#[derive(Debug, Clone)]
pub(crate) struct Node {
    number: usize,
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
    refuse_control_characters(file, text)?;
    let root = parse(text).map_err(|error| syntax_error(file, text, &error))?;
    if has_more_documents(text) {
        let breaks =
            text.lines().zip(1..).filter(|(line, _)| line.starts_with("---") || line.starts_with("..."));
        let line = breaks.map(|(_, number)| number).find(|number| *number > place(text, 0).0);
        let error = InputError::new(file, "a second YAML document starts here; give each a file of its own");
        return Err(error.at(text, line.unwrap_or(1), 1));
    }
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

/// The parser refuses them too, but does not say on which line.
fn refuse_control_characters(file: &Path, text: &str) -> Result<(), InputError> {
    let is_refused = |c: char| c.is_control() && !matches!(c, '\t' | '\r' | '\u{85}');
    let found = text
        .lines()
        .zip(1..)
        .find_map(|(line, number)| Some((number, line.chars().position(is_refused)? + 1)));
    found.map_or(Ok(()), |(line, column)| {
        let message = r#"YAML cannot hold this control character; write an escape, such as "\e" or "\x07""#;
        Err(InputError::new(file, message).at(text, line, column))
    })
}

fn syntax_error(file: &Path, text: &str, error: &serde_yaml::Error) -> InputError {
    let Some(place) = error.location() else {
        return InputError::new(file, format!("invalid YAML: {error}"));
    };
    let (line, column) = (place.line(), place.column());
    if is_too_deep(error) {
        let message =
            "YAML's lists and maps nest too deeply here; if this is text, put it in quotes or under `|`";
        return InputError::new(file, message).at(text, line, column);
    }
    let nearby: Vec<_> = text.lines().skip(line.saturating_sub(2)).take(2).collect();
    let hint = if nearby.iter().any(|line| line.starts_with("```")) {
        "remove the Markdown fence around the file"
    } else if nearby.iter().any(|line| line.contains('\u{a0}')) {
        "replace the no-break spaces (U+00A0) with plain ones"
    } else if nearby.iter().any(|line| line.trim_start_matches(' ').starts_with('\t')) {
        "indent with spaces, not tabs"
    } else {
        "check the indentation, and put quotes around text that starts with a symbol or holds `: `"
    };
    let problem = error.to_string().replace(&format!(" at line {line} column {column}"), "");
    InputError::new(file, format!("invalid YAML: {problem}; {hint}")).at(text, line, column)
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
