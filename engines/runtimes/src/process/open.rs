//! From a binary of Node, Deno or Bun to an engine.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    path::{Path, PathBuf},
};

use loopcheck_core::{EngineInfo, Host};

use super::{
    engine::ProcessEngine,
    family::Family,
    identity::{Identity, wrong_runtime},
    launch::{Launch, Wrapper},
    variants::{Variants, new_home},
};
use crate::OpenError;

/// What a config file may change about a family's runtime.
#[derive(Debug, Default)]
pub(crate) struct Overrides {
    pub(crate) args: Vec<OsString>,
    pub(crate) preload: Option<PathBuf>,
    pub(crate) env: BTreeMap<String, String>,
    pub(crate) host: Option<Host>,
}

/// Opens the binary given, or else the one on `PATH`. It is run to learn its version and its flags.
pub(crate) fn open(
    family: Family,
    id: &str,
    binary: Option<&Path>,
    overrides: Overrides,
) -> Result<ProcessEngine, OpenError> {
    let failed = |reason| OpenError::failed(id, reason);
    let binary = family.find(id, binary)?;
    let home = new_home().map_err(|cause| failed(format!("cannot write a temporary folder: {cause}")))?;
    let found = launch_of(family, binary, home.path(), &overrides);

    let identity = Identity::ask(family, &found, home.path()).map_err(failed)?;
    let version = identity.version_of(family).ok_or_else(|| failed(wrong_runtime(family, &found.binary)))?;
    let host = overrides.host.or_else(|| identity.host(family));
    let host = host.ok_or_else(|| failed(identity.unmodelled(family, &found.binary)))?;

    // Older versions of Deno lack the flags.
    let if_accepted = |flag: &str, script: &str| {
        let args = [flag.into(), home.path().join(script).into_os_string()];
        Identity::ask(family, &found.with(&args), home.path()).is_ok().then_some(args)
    };
    let mut launch = found.clone();
    let is_wrapper = found.binary.canonicalize().ok() != identity.binary.canonicalize().ok();
    if is_wrapper {
        let enter_folder = match family {
            Family::Node | Family::Bun => if_accepted("--require", "enter-folder.cjs"),
            Family::Deno => if_accepted("--preload", "enter-folder-deno.mjs"),
        };
        launch.wrapper = Some(Wrapper { enter_folder });
    } else {
        launch.env.entry("HOME".into()).or_insert(home.path().to_string_lossy().into_owned());
    }
    let (warm_console, node_format) = match family {
        Family::Node => (Some(launch.requiring(home.path().join("warm-console.cjs"))), None),
        Family::Deno | Family::Bun => {
            (None, if_accepted("--preload", "node-format.mjs").map(|args| launch.with(args)))
        }
    };
    let info = EngineInfo { id: id.to_owned(), version, host };
    Ok(ProcessEngine::of_family(info, launch, Variants { family, warm_console, node_format, home }))
}

/// How to start `binary` so that it keeps its caches in `home`, and sends nothing to its makers.
fn launch_of(family: Family, binary: PathBuf, home: &Path, overrides: &Overrides) -> Launch {
    let home = home.to_string_lossy();
    let ours = [
        ("DENO_DIR", &*home),
        ("BUN_RUNTIME_TRANSPILER_CACHE_PATH", &*home),
        ("DENO_NO_UPDATE_CHECK", "1"),
        ("DO_NOT_TRACK", "1"),
    ];
    let mut env = BTreeMap::from(ours.map(|(name, value)| (name.to_owned(), value.to_owned())));
    env.extend(overrides.env.clone());
    let launch = Launch::new(binary, env).with(family.args()).with(&overrides.args);
    match &overrides.preload {
        Some(preload) => launch.requiring(preload.clone()),
        None => launch,
    }
}
