//! `check` and `replay` on each real Node under test.

mod programs;
mod project;
mod races;
mod replays;
mod runners;
#[path = "../cli/sandbox.rs"]
#[allow(dead_code)]
mod sandbox;

use std::path::PathBuf;

use libtest_mimic::{Arguments, Trial};
use loopcheck_hosted::node::Installed;
use loopcheck_runtimes::{required_specs, specs_under_test};
use project::Project;

/// A name, whether it needs the packages of the races, and the test.
type Test = (&'static str, bool, fn(&Project));

fn main() {
    let command = |spec: String| PathBuf::from(spec.strip_prefix("node=").unwrap_or("node"));
    let commands = specs_under_test("node").into_iter().filter_map(|spec| which::which(command(spec)).ok());
    let mut nodes: Vec<_> = commands.filter_map(|command| Installed::behind(&command)).collect();
    nodes.retain(Installed::can_execute);
    let lacks_packages = required_specs().is_empty() && !races::folder().join("node_modules").is_dir();

    let mut trials = Vec::new();
    for (name, needs_packages, test) in [programs::TESTS, runners::TESTS, replays::TESTS].concat() {
        for node in nodes.clone() {
            let trial = Trial::test(format!("node@{}::{name}", node.major), move || {
                test(&Project::new(&node));
                Ok(())
            });
            trials.push(trial.with_ignored_flag(needs_packages && lacks_packages));
        }
        if nodes.is_empty() {
            trials.push(Trial::test(name, || Err("this test needs Node".into())).with_ignored_flag(true));
        }
    }
    let runs_typescript = nodes.iter().find(|node| node.major >= 24).filter(|_| !lacks_packages);
    trials.extend(races::trials(runs_typescript));
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
