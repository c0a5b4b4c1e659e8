//! One engine of a config file, and which of its keys go together.

use std::collections::BTreeMap;

use loopcheck_core::{Host, UnknownName};
use serde::{Deserialize, Deserializer, de::DeserializeSeed};
use serde_json::{Map, Value};

use super::name::Name;
use crate::{
    BUILT_IN,
    built_in::WEBDRIVER,
    process::{Family, LogStream},
};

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

impl Entry {
    pub(crate) fn is_remote(&self) -> bool {
        self.base.as_deref() == Some(WEBDRIVER)
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let kind = match self.base.as_deref() {
            None if self.command.is_empty() => {
                return Err("give a `command`, or a built-in engine as `base`".into());
            }
            None if self.host.is_none() => {
                return Err(
                    "a `command` needs the `host` that it claims, such as `node@24` or `browser`".into()
                );
            }
            None => "command".to_owned(),
            Some(_) if !self.command.is_empty() => return Err("give `command` or `base`, not both".into()),
            Some(base) if BUILT_IN.contains(&base) || self.is_remote() => format!("base: {base}"),
            Some(base) => {
                let known = BUILT_IN.into_iter().chain([WEBDRIVER]);
                return Err(UnknownName::new("base", base, known).to_string());
            }
        };
        match self.misplaced_key() {
            Some(key) => Err(format!("`{key}` does not go with `{kind}`")),
            None => Ok(()),
        }
    }

    /// The first key that is given, and that this kind of engine would not use.
    fn misplaced_key(&self) -> Option<&'static str> {
        let is_command = self.base.is_none();
        let is_family = self.base.as_deref().and_then(Family::named).is_some();
        let is_remote = self.is_remote();
        // Each key, whether it is given, and whether it may be.
        let keys = [
            ("log", self.log.is_some(), is_command),
            ("path", self.path.is_some(), !is_command && !is_remote),
            ("args", !self.args.is_empty(), is_family),
            ("preload", self.preload.is_some(), !is_command),
            ("env", !self.env.is_empty(), is_command || is_family),
            ("host", self.host.is_some(), is_command || is_family),
            ("url", self.url.is_some(), is_remote),
            ("capabilities", !self.capabilities.is_empty(), is_remote),
        ];
        keys.into_iter().find(|&(_, is_given, is_allowed)| is_given && !is_allowed).map(|(key, ..)| key)
    }
}

fn host<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Host>, D::Error> {
    Name(|name: &str| name.parse::<Host>().map_err(|error| error.to_string()))
        .deserialize(deserializer)
        .map(Some)
}
