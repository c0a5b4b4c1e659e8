//! Which runtime a binary is, by its own account.

use std::path::{Path, PathBuf};

use loopcheck_core::{Host, Libuv};
use serde::Deserialize;

use super::{family::Family, launch::Launch};

/// What `identify.cjs` prints.
#[derive(Deserialize)]
pub(super) struct Identity {
    /// The runtime's own binary, which a wrapper may have started.
    pub(super) binary: PathBuf,
    node: String,
    uv: Option<String>,
    deno: Option<String>,
    bun: Option<String>,
}

impl Identity {
    /// Runs `identify.cjs`, which is in `home`, on a runtime that should be of `family`.
    pub(super) fn ask(family: Family, launch: &Launch, home: &Path) -> Result<Identity, String> {
        let answer = launch.with([home.join("identify.cjs")]).ask()?;
        let identity = answer.lines().find_map(|line| serde_json::from_str(line).ok());
        identity.ok_or_else(|| wrong_runtime(family, &launch.binary))
    }

    /// Its version, if it is of `family`.
    pub(super) fn version_of(&self, family: Family) -> Option<String> {
        match family {
            Family::Node if self.deno.is_some() || self.bun.is_some() => None,
            Family::Node => Some(self.node.clone()),
            Family::Deno => self.deno.clone(),
            Family::Bun => self.bun.clone(),
        }
    }

    /// The host that it follows, if that is modelled.
    pub(super) fn host(&self, family: Family) -> Option<Host> {
        // Deno and Bun report a minor version and a libuv too, but their loops are their own.
        let (libuv, minor) = match family {
            Family::Node => (self.uv.as_deref().and_then(Libuv::parse), self.minor()),
            Family::Deno | Family::Bun => (None, None),
        };
        Some(Host::node(self.major()?, libuv)?.with_minor(minor))
    }

    /// What to tell a user whose runtime has no [`host`](Self::host).
    pub(super) fn unmodelled(&self, family: Family, binary: &Path) -> String {
        let major = self.major().unwrap_or(u32::MAX);
        let nearest =
            Host::NODE_MAJORS.into_iter().min_by_key(|known| known.abs_diff(major)).unwrap_or_default();
        let name = family.name();
        let modelled = Host::NODE_MAJORS.map(|major| major.to_string()).join(", ");
        format!(
            "it follows Node {}, and the modelled versions are {modelled}. To judge it by one of them, give \
             `--config` a file with `engines: {{my-{name}: {{base: {name}, path: {binary:?}, host: node@{nearest}}}}}`",
            self.node,
        )
    }

    fn major(&self) -> Option<u32> {
        self.node.split('.').next()?.parse().ok()
    }

    fn minor(&self) -> Option<u32> {
        self.node.split('.').nth(1)?.parse().ok()
    }
}

/// What to tell a user whose `binary` is not of `family`.
pub(super) fn wrong_runtime(family: Family, binary: &Path) -> String {
    format!(
        "`{}` is not {}; describe any other runtime in a `--config` file",
        binary.display(),
        family.name()
    )
}
