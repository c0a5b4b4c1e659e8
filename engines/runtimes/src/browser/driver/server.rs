//! A WebDriver server, and what to ask it for.

use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use serde_json::{Map, Value};
use ureq::http::Uri;

use crate::password::HIDDEN;

/// The credentials are kept apart from the address, so that no error can show them.
#[derive(Clone)]
pub(in crate::browser) struct Server {
    url: String,
    /// `user:password`, decoded.
    credentials: Option<String>,
    capabilities: Map<String, Value>,
}

impl Server {
    /// An error never repeats `url`, since a slip in it may have moved the password anywhere.
    pub(in crate::browser) fn new(
        url: &str,
        capabilities: Map<String, Value>,
    ) -> Result<Server, &'static str> {
        let rest = url
            .strip_prefix("http://")
            .ok_or("the address must start with `http://`: https is not supported")?;
        let (credentials, rest) =
            rest.rsplit_once('@').map_or((None, rest), |(user, rest)| (Some(user), rest));
        let url = format!("http://{}", rest.trim_end_matches('/'));
        if !url.parse::<Uri>().is_ok_and(|uri| is_plain(&uri)) {
            return Err("the address must look like `http://[USER:PASSWORD@]HOST[:PORT][/PATH]`; \
                write a comma in a password as %2C");
        }
        let credentials = credentials.map(|typed| {
            let colon = if typed.contains(':') { "" } else { ":" };
            format!("{}{colon}", percent_decode_str(typed).decode_utf8_lossy())
        });
        Ok(Server { url, credentials, capabilities })
    }

    /// The value of the `Authorization` header.
    pub(super) fn authorization(&self) -> Option<String> {
        self.credentials.as_ref().map(|credentials| format!("Basic {}", BASE64_STANDARD.encode(credentials)))
    }

    /// What the server said, without any echo of the password.
    pub(super) fn censor(&self, said: &str) -> String {
        let Some(credentials) = &self.credentials else { return said.to_owned() };
        let said = said.replace(&BASE64_STANDARD.encode(credentials), HIDDEN);
        // A token can stand alone, in the place of the user.
        let (user, password) = credentials.split_once(':').unwrap_or_default();
        match [password, user].into_iter().find(|secret| !secret.is_empty()) {
            Some(secret) => said.replace(secret, HIDDEN),
            None => said,
        }
    }

    /// `ours`, with the user's capabilities on top.
    pub(super) fn capabilities(&self, mut ours: Value) -> Value {
        merge(&mut ours, self.capabilities.clone().into());
        ours
    }
}

/// Whether it has a host, no query, and nothing but a number in the place of the port.
fn is_plain(uri: &Uri) -> bool {
    let is_host = |authority: &ureq::http::uri::Authority| {
        !authority.host().is_empty() && (authority.as_str() == authority.host() || authority.port().is_some())
    };
    uri.query().is_none() && uri.authority().is_some_and(is_host)
}

/// Maps are merged and lists joined, so that one more flag for a browser does not take ours away.
fn merge(ours: &mut Value, theirs: Value) {
    match (ours, theirs) {
        (Value::Object(ours), Value::Object(theirs)) => {
            for (key, value) in theirs {
                merge(ours.entry(key).or_insert(Value::Null), value);
            }
        }
        (Value::Array(ours), Value::Array(theirs)) => ours.extend(theirs),
        (ours, theirs) => *ours = theirs,
    }
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.url)
    }
}
