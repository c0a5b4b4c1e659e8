//! Reading the map of engines.
//!
//! Checks are made inside visitors, because only their errors get the line of the node at fault.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeSeed, MapAccess, Visitor, value::MapAccessDeserializer},
};

use super::{entry::Entry, name::Name};
use crate::{BUILT_IN, built_in::WEBDRIVER};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a map with the key `engines`")]
pub(super) struct File {
    #[serde(deserialize_with = "engines")]
    pub(super) engines: Vec<(String, Entry)>,
}

fn engines<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(String, Entry)>, D::Error> {
    struct Engines;

    impl<'de> Visitor<'de> for Engines {
        type Value = Vec<(String, Entry)>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a map from each engine's name to its settings")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut engines = Vec::new();
            while let Some(name) = map.next_key_seed(Name(|name: &str| new_name(name, &engines)))? {
                engines.push((name, map.next_value_seed(CheckedEntry)?));
            }
            Ok(engines)
        }
    }

    deserializer.deserialize_map(Engines)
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
