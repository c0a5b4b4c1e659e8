//! The adapters for Node, Deno, Bun and plain commands, against the real runtimes.

mod configs;
mod runaways;
mod runs;
mod screening;

use std::{env, time::Duration};

use libtest_mimic::{Arguments, Trial};
use loopcheck_core::{Engine, Limits, Outcome, Program, RunError, RunOptions};
use loopcheck_runtimes::Config;

/// A check's name, and the check.
type Check = (&'static str, fn(&dyn Engine));

/// Lists functions under their own names.
macro_rules! checks {
    ($($check:ident),* $(,)?) => { &[$((stringify!($check), $check)),*] };
}
pub(crate) use checks;

fn main() {
    let mut trials = Vec::new();
    for id in ["node", "deno", "bun"] {
        let on_node =
            if id == "node" { [runs::ON_NODE, runaways::ON_NODE, configs::ON_NODE].concat() } else { vec![] };
        let checks = [runs::CHECKS, runaways::CHECKS, screening::CHECKS, &on_node].concat();
        trials.extend(checks.into_iter().map(|check| trial(id, check)));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn trial(id: &'static str, (name, check): Check) -> Trial {
    let required = env::var("LOOPCHECK_ENGINES").ok();
    let named = |list: &str| {
        list.split(',').map(str::trim).find(|spec| spec.split('=').next() == Some(id)).map(String::from)
    };
    let spec = match required.as_deref() {
        Some(list) => named(list),
        None => loopcheck_runtimes::is_installed(id, &Config::default()).then(|| id.to_owned()),
    };
    let is_ignored = spec.is_none();
    let test = move || {
        check(&*loopcheck_runtimes::open(spec.as_deref().unwrap_or(id), &Config::default())?);
        Ok(())
    };
    Trial::test(format!("{id}::{name}"), test).with_ignored_flag(is_ignored)
}

/// Limits that a loaded machine does not reach by being slow.
fn patient() -> RunOptions {
    within(Limits { timeout: Duration::from_secs(40), ..Limits::default() })
}

fn within(limits: Limits) -> RunOptions {
    RunOptions { attempt: 0, limits }
}

fn run(engine: &dyn Engine, source: &str) -> Outcome {
    engine.run(&Program::script(source), &patient()).unwrap()
}

/// The reason and log of a run that must hit a limit.
fn limit(engine: &dyn Engine, source: &str, limits: Limits) -> (String, Vec<String>) {
    match engine.run(&Program::script(source), &within(limits)) {
        Err(RunError::Limit { reason, log }) => (reason, log),
        other => panic!("expected a limit, got {other:?}"),
    }
}
