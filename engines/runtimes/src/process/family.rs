//! What is particular to Node, Deno and Bun.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
};

use loopcheck_core::{EngineInfo, Host, Libuv};
use serde::Deserialize;

use super::{Launch, LogStream, ProcessEngine, find, launch::Wrapper};
use crate::{OpenError, scratch::Scratch};

/// A runtime that we know how to start.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Family {
    Node,
    Deno,
    Bun,
}

/// What a config file may change about a family's runtime.
#[derive(Debug, Default)]
pub(crate) struct Changes {
    pub(crate) args: Vec<OsString>,
    pub(crate) preload: Option<PathBuf>,
    pub(crate) env: BTreeMap<String, String>,
    pub(crate) host: Option<Host>,
}

/// The other ways in which a family's runtime is started.
pub(super) struct Variants {
    pub(super) family: Family,
    /// With `console.log` already compiled, so that its first call decides no race.
    pub(super) warm_console: Option<Launch>,
    /// With objects formatted as in Node.
    pub(super) node_format: Option<Launch>,
    /// Holds the scripts, and the runtime's caches.
    pub(super) home: Scratch,
}

/// What `identify.cjs` prints.
#[derive(Deserialize)]
struct Identity {
    binary: PathBuf,
    node: String,
    uv: Option<String>,
    deno: Option<String>,
    bun: Option<String>,
}

impl Family {
    pub(crate) fn named(name: &str) -> Option<Family> {
        [Family::Node, Family::Deno, Family::Bun].into_iter().find(|family| family.name() == name)
    }

    fn name(self) -> &'static str {
        match self {
            Family::Node => "node",
            Family::Deno => "deno",
            Family::Bun => "bun",
        }
    }

    /// The arguments that keep a run off the network and away from config files.
    fn args(self) -> &'static [&'static str] {
        match self {
            Family::Node => &[],
            Family::Deno => &[
                "run",
                "--allow-all",
                "--quiet",
                "--no-config",
                "--no-lock",
                "--cached-only",
                "--unstable-detect-cjs",
            ],
            Family::Bun => &["--no-install", "--no-env-file", "--config=/dev/null"],
        }
    }

    /// The binary given, or else the one on `PATH`.
    pub(crate) fn find(self, id: &str, binary: Option<&Path>) -> Result<PathBuf, OpenError> {
        let name = self.name();
        let source = match self {
            Family::Node => "install it from https://nodejs.org".to_owned(),
            Family::Deno | Family::Bun => format!("install it with `npm install --global {name}`"),
        };
        let hint = format!("{source}, or give `--engine {id}=PATH`");
        match binary {
            Some(binary) => find(id, binary),
            None => find(id, Path::new(name)).map_err(|_| OpenError::NotFound { id: id.to_owned(), hint }),
        }
    }

    pub(crate) fn open(
        self,
        id: &str,
        binary: Option<&Path>,
        changes: Changes,
    ) -> Result<ProcessEngine, OpenError> {
        let failed = |reason| OpenError::failed(id, reason);
        let binary = self.find(id, binary)?;
        let home = home().map_err(|cause| failed(format!("cannot write a temporary folder: {cause}")))?;
        let script = |name: &str| home.path().join(name);
        let private = |name: &str| (name.to_owned(), home.path().to_string_lossy().into_owned());
        let off = |name: &str| (name.to_owned(), "1".to_owned());
        let mut env = BTreeMap::from([
            private("DENO_DIR"),
            private("BUN_RUNTIME_TRANSPILER_CACHE_PATH"),
            off("DENO_NO_UPDATE_CHECK"),
            off("DO_NOT_TRACK"),
        ]);
        env.extend(changes.env);
        let preloading = |launch: &Launch, script: PathBuf| launch.with(["--require".into(), script]);
        let args = self.args().iter().map(OsString::from).chain(changes.args).collect();
        let mut found = Launch { binary, args, env, wrapper: None, log: LogStream::Stdout, is_paused: false };
        if let Some(preload) = changes.preload {
            found = preloading(&found, preload);
        }

        let identity = self.identify(&found.with([script("identify.cjs")])).map_err(failed)?;
        let version = identity.version_of(self).ok_or_else(|| failed(self.impostor(&found.binary)))?;
        let host = changes.host.or_else(|| identity.host(self));
        let host = host.ok_or_else(|| failed(self.unmodelled(&identity, &found.binary)))?;

        // Older versions of Deno lack the flags.
        let if_accepted = |flag: &str, name: &str| {
            let args = [flag.into(), script(name).into_os_string()];
            self.identify(&found.with(&args).with([script("identify.cjs")])).is_ok().then_some(args)
        };
        let mut launch = found.clone();
        if found.binary.canonicalize().ok() == identity.binary.canonicalize().ok() {
            launch.env.entry("HOME".into()).or_insert(private("HOME").1);
        } else {
            let enter_folder = match self {
                Family::Node | Family::Bun => if_accepted("--require", "enter-folder.cjs"),
                Family::Deno => if_accepted("--preload", "enter-folder-deno.mjs"),
            };
            launch.wrapper = Some(Wrapper { enter_folder });
        }
        let is_node = self == Family::Node;
        let node_format = if is_node { None } else { if_accepted("--preload", "node-format.mjs") };
        let variants = Variants {
            family: self,
            warm_console: is_node.then(|| preloading(&launch, script("warm-console.cjs"))),
            node_format: node_format.map(|args| launch.with(args)),
            home,
        };
        let info = EngineInfo { id: id.to_owned(), version, host };
        Ok(ProcessEngine { variants: Some(variants), ..ProcessEngine::of_command(info, launch) })
    }

    fn identify(self, launch: &Launch) -> Result<Identity, String> {
        let answer = launch.ask()?;
        answer
            .lines()
            .find_map(|line| serde_json::from_str(line).ok())
            .ok_or_else(|| self.impostor(&launch.binary))
    }

    fn impostor(self, binary: &Path) -> String {
        format!(
            "`{}` is not {}; describe any other runtime in a `--config` file",
            binary.display(),
            self.name()
        )
    }

    fn unmodelled(self, identity: &Identity, binary: &Path) -> String {
        let major = identity.major().unwrap_or(u32::MAX);
        let nearest =
            Host::NODE_MAJORS.into_iter().min_by_key(|known| known.abs_diff(major)).unwrap_or_default();
        let (name, modelled) = (self.name(), Host::NODE_MAJORS.map(|major| major.to_string()).join(", "));
        format!(
            "it follows Node {}, and the modelled versions are {modelled}. To judge it by one of them, give \
             `--config` a file with `engines: {{my-{name}: {{base: {name}, path: {binary:?}, host: node@{nearest}}}}}`",
            identity.node,
        )
    }
}

impl Identity {
    fn major(&self) -> Option<u32> {
        self.node.split('.').next()?.parse().ok()
    }

    fn version_of(&self, family: Family) -> Option<String> {
        match family {
            Family::Node => (self.deno.is_none() && self.bun.is_none()).then(|| self.node.clone()),
            Family::Deno => self.deno.clone(),
            Family::Bun => self.bun.clone(),
        }
    }

    /// Deno and Bun report a minor version and a libuv too, but their loops are their own.
    fn host(&self, family: Family) -> Option<Host> {
        let libuv = self.uv.as_deref().filter(|_| family == Family::Node).and_then(Libuv::parse);
        let minor = self
            .node
            .split('.')
            .nth(1)
            .filter(|_| family == Family::Node)
            .and_then(|minor| minor.parse().ok());
        Some(Host::node(self.major()?, libuv)?.with_minor(minor))
    }
}

fn home() -> io::Result<Scratch> {
    let home = Scratch::new()?;
    for (name, text) in [
        ("package.json", "{}"),
        ("enter-folder.cjs", include_str!("scripts/enter-folder.cjs")),
        ("enter-folder-deno.mjs", include_str!("scripts/enter-folder-deno.mjs")),
        ("identify.cjs", include_str!("scripts/identify.cjs")),
        ("node-format.mjs", include_str!("scripts/node-format.mjs")),
        ("warm-console.cjs", include_str!("scripts/warm-console.cjs")),
    ] {
        fs::write(home.path().join(name), text)?;
    }
    Ok(home)
}
