//! The file that describes further engines. `docs/engines.md` is its manual.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    fmt, fs,
    path::{self, Path, PathBuf},
};

use loopcheck_core::{Host, UnknownName};
use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeSeed, MapAccess, Visitor, value::MapAccessDeserializer},
};
use serde_json::{Map, Value};

use crate::{BUILT_IN, built_in::WEBDRIVER, hide_passwords, process::LogStream};

/// Engines beyond the built-in ones. The default has none.
#[derive(Debug, Clone, Default)]
pub struct Config {
    /// Where the file is; its paths start here.
    folder: PathBuf,
    engines: Vec<(String, Entry)>,
}

/// A config file that cannot be used. Its text starts with the file, and the line if there is one.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}{}: {message}", path.display(), line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct ConfigError {
    /// The config file.
    pub path: PathBuf,
    /// The line at fault, from 1.
    pub line: Option<usize>,
    /// What is wrong.
    pub message: String,
}

/// One engine. It has either a `base`, or a `command` and a `host`.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Entry {
    pub(crate) command: Vec<String>,
    pub(crate) base: Option<String>,
    pub(crate) path: Option<String>,
    pub(crate) url: Option<String>,
    pub(crate) capabilities: Map<String, Value>,
    pub(crate) args: Vec<String>,
    pub(crate) preload: Option<String>,
    #[serde(deserialize_with = "host")]
    pub(crate) host: Option<Host>,
    pub(crate) version: Option<String>,
    pub(crate) version_command: Vec<String>,
    pub(crate) env: BTreeMap<String, String>,
    pub(crate) lacks: Vec<String>,
    pub(crate) modules: Option<bool>,
    pub(crate) log: Option<LogStream>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a map with the key `engines`")]
struct File {
    #[serde(deserialize_with = "engines")]
    engines: Vec<(String, Entry)>,
}

impl Config {
    /// Reads a config file. Nothing that it names is run yet.
    pub fn load(path: impl AsRef<Path>) -> Result<Config, ConfigError> {
        let path = path.as_ref();
        let error = |line, message| ConfigError { path: path.to_owned(), line, message };
        let unreadable = |cause| error(None, format!("cannot read this config: {cause}"));
        let text = fs::read_to_string(path).map_err(unreadable)?;
        let mut folder = path::absolute(path).map_err(unreadable)?;
        folder.pop();
        let file: File = serde_yaml::from_str(text.trim_start_matches('\u{feff}')).map_err(|cause| {
            let message = hide_passwords(&cause.to_string());
            let Some(at) = cause.location() else { return error(None, message) };
            let place = format!(" at line {} column {}", at.line(), at.column());
            error(Some(at.line()), message.replacen(&place, "", 1) + advice(&message))
        })?;
        Ok(Config { folder, engines: file.engines })
    }

    /// The engines that the file describes, in its order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.engines.iter().map(|(name, _)| name.as_str())
    }

    pub(crate) fn entry(&self, name: &str) -> Option<&Entry> {
        self.engines.iter().find(|(known, _)| known == name).map(|(_, entry)| entry)
    }

    /// A file named in the config.
    pub(crate) fn file(&self, path: &str) -> PathBuf {
        self.folder.join(path).components().collect()
    }

    /// A program named in the config. A bare name is left to be found on `PATH`.
    pub(crate) fn executable(&self, word: &str) -> PathBuf {
        if word.contains('/') { self.file(word) } else { word.into() }
    }

    /// An argument, which is a file if it starts with `./` or `../`.
    pub(crate) fn argument(&self, word: &str) -> OsString {
        if word.starts_with("./") || word.starts_with("../") { self.file(word).into() } else { word.into() }
    }
}

/// What to do about the two slips that YAML invites here.
fn advice(message: &str) -> &'static str {
    if message.contains("expected a sequence") {
        "; write a list, as in `[first, second]`"
    } else if message.contains("invalid type: map, expected a string") {
        r#"; put a placeholder in quotes, as in "{file}""#
    } else {
        ""
    }
}

impl Entry {
    pub(crate) fn is_remote(&self) -> bool {
        self.base.as_deref() == Some(WEBDRIVER)
    }

    fn check(&self) -> Result<(), String> {
        let first_given = |keys: &[(&'static str, bool)]| keys.iter().find(|key| key.1).map(|key| key.0);
        let misplaced = match self.base.as_deref() {
            None if self.command.is_empty() => {
                return Err("give a `command`, or a built-in engine as `base`".into());
            }
            None if self.host.is_none() => {
                return Err(
                    "a `command` needs the `host` that it claims, such as `node@24` or `browser`".into()
                );
            }
            None => first_given(&[
                ("path", self.path.is_some()),
                ("args", !self.args.is_empty()),
                ("preload", self.preload.is_some()),
            ]),
            Some(_) if !self.command.is_empty() => return Err("give `command` or `base`, not both".into()),
            Some(_) if self.log.is_some() => Some("log"),
            Some("node" | "deno" | "bun") => None,
            Some(base) if BUILT_IN.contains(&base) || self.is_remote() => first_given(&[
                ("path", self.path.is_some() && self.is_remote()),
                ("args", !self.args.is_empty()),
                ("env", !self.env.is_empty()),
                ("host", self.host.is_some()),
            ]),
            Some(base) => {
                return Err(
                    UnknownName::new("base", base, BUILT_IN.into_iter().chain([WEBDRIVER])).to_string()
                );
            }
        };
        let remote_key =
            first_given(&[("url", self.url.is_some()), ("capabilities", !self.capabilities.is_empty())]);
        let misplaced = misplaced.or(remote_key.filter(|_| !self.is_remote()));
        let kind = self.base.as_ref().map_or("command".into(), |base| format!("base: {base}"));
        misplaced.map_or(Ok(()), |key| Err(format!("`{key}` does not go with `{kind}`")))
    }
}

// Checks are made inside visitors, because only their errors get the line of the node at fault.
fn engines<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(String, Entry)>, D::Error> {
    struct Engines;

    impl<'de> Visitor<'de> for Engines {
        type Value = Vec<(String, Entry)>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a map from each engine's name to its settings")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut engines = Vec::new();
            while let Some(name) = map.next_key_seed(Word(|name: &str| new_name(name, &engines)))? {
                engines.push((name, map.next_value_seed(CheckedEntry)?));
            }
            Ok(engines)
        }
    }

    deserializer.deserialize_map(Engines)
}

fn host<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Host>, D::Error> {
    Word(|name: &str| name.parse::<Host>().map_err(|error| error.to_string()))
        .deserialize(deserializer)
        .map(Some)
}

fn new_name(name: &str, earlier: &[(String, Entry)]) -> Result<String, String> {
    // A name also names a baseline file, and stands in `--engine NAME=PATH` and in lists.
    let is_plain = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|letter| letter.is_alphanumeric() || "-_.@".contains(letter));
    let fault = if !is_plain {
        "cannot be a name: use letters, digits, `-`, `_`, `.` and `@`"
    } else if BUILT_IN.contains(&name) || ["model", WEBDRIVER].contains(&name) {
        "is a built-in engine: choose another name"
    } else if earlier.iter().any(|(taken, _)| taken == name) {
        "is described twice"
    } else {
        return Ok(name.to_owned());
    };
    Err(format!("`{name}` {fault}"))
}

/// A name, read by a function that may refuse it.
struct Word<F>(F);

impl<'de, T, F: FnOnce(&str) -> Result<T, String>> DeserializeSeed<'de> for Word<F> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<T, F: FnOnce(&str) -> Result<T, String>> Visitor<'_> for Word<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<T, E> {
        self.0(name).map_err(E::custom)
    }
}

struct CheckedEntry;

impl<'de> DeserializeSeed<'de> for CheckedEntry {
    type Value = Entry;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Entry, D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for CheckedEntry {
    type Value = Entry;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map with `command` and `host`, or with `base`")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Entry, A::Error> {
        let entry = Entry::deserialize(MapAccessDeserializer::new(map))?;
        entry.check().map_err(de::Error::custom)?;
        Ok(entry)
    }
}
