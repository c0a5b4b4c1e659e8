//! Finding the Nodes that can be executors.

use std::{
    fs::File,
    io::Read,
    ops::RangeInclusive,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use loopcheck_core::Host;
use semver::Version;
use serde::{Deserialize, Serialize};

/// The major versions that the driver knows.
pub const MAJORS: RangeInclusive<u32> = 20..=26;

/// Prints nothing on Bun and Deno, which can be installed under the name `node`.
const ASK_FOR_BINARY: &str = "process.versions.bun || process.versions.deno ? '' : process.execPath";

/// A binary of Node itself.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Installed {
    pub binary: PathBuf,
    /// Such as `24.16.0`.
    pub version: String,
    pub major: u32,
    pub minor: u32,
}

impl Installed {
    /// The Node that `command` runs, without any wrapper or shim between, if it is one.
    pub fn behind(command: &Path) -> Option<Installed> {
        let mut binary = which::which(command).ok()?.canonicalize().ok()?;
        if !is_node_itself(&binary) {
            binary = output_of(command, &["--print", ASK_FOR_BINARY])?.into();
        }
        let version = Version::parse(output_of(&binary, &["--version"])?.strip_prefix('v')?).ok()?;
        let (major, minor) = (version.major.try_into().ok()?, version.minor.try_into().ok()?);
        Some(Installed { binary, version: version.to_string(), major, minor })
    }

    /// Every command called `node` on `PATH`, the one that a shell would run first.
    pub fn commands_on_path() -> Vec<PathBuf> {
        which::which_all("node").into_iter().flatten().collect()
    }

    /// Whether the driver can run on it. Older releases of Node 20 call their bindings in another way.
    pub fn can_execute(&self) -> bool {
        MAJORS.contains(&self.major) && (self.major, self.minor) >= (20, 12)
    }

    /// Its host, if the model has one.
    pub fn host(&self) -> Option<Host> {
        Some(Host::node(self.major, None)?.with_minor(Some(self.minor)))
    }
}

/// A shim is a script, or a link to a binary of another name. Asking it costs a start of Node.
fn is_node_itself(binary: &Path) -> bool {
    let mut start = [0; 2];
    let is_script =
        File::open(binary).and_then(|mut file| file.read_exact(&mut start)).is_err() || start == *b"#!";
    binary.file_name().is_some_and(|name| name == "node") && !is_script
}

fn output_of(binary: &Path, args: &[&str]) -> Option<String> {
    let mut command = Command::new(binary);
    command.args(args).env_remove("NODE_OPTIONS").stdin(Stdio::null()).stderr(Stdio::null());
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8(output.stdout).ok()?.lines().last()?.to_owned())
}
