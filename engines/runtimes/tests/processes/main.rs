//! The adapters for Node, Deno, Bun and plain commands, against the real runtimes.

#[path = "../common/mod.rs"]
mod common;
mod configs;
mod runaways;
mod runs;

use common::{Check, spec};
use libtest_mimic::{Arguments, Trial};
use loopcheck_core::{Engine, Outcome, Program, RunOptions};
use loopcheck_runtimes::Config;

fn main() {
    let mut trials = Vec::new();
    for id in ["node", "deno", "bun"] {
        let on_node = [runs::ON_NODE, common::runaways::ON_ONE, runaways::ON_NODE, configs::ON_NODE].concat();
        let own = if id == "node" { &on_node[..] } else { &[] };
        let checks = [runs::CHECKS, common::runaways::CHECKS, own].concat();
        trials.extend(checks.into_iter().map(|check| trial(id, check)));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn trial(id: &'static str, (name, check): Check) -> Trial {
    let test = move || {
        check(&*loopcheck_runtimes::open(spec(id).as_deref().unwrap_or(id), &Config::default())?);
        Ok(())
    };
    Trial::test(format!("{id}::{name}"), test).with_ignored_flag(spec(id).is_none())
}

/// A first run, within limits that a loaded machine does not reach.
fn patient() -> RunOptions {
    RunOptions { attempt: 0, limits: common::patient() }
}

fn run(engine: &dyn Engine, source: &str) -> Outcome {
    engine.run(&Program::script(source), &patient()).unwrap()
}
