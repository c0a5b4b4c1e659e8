//! `check` and `replay` on each real Node under test.

#[path = "../common/mod.rs"]
mod common;
mod programs;
mod project;
mod races;
mod replays;
mod runners;

use common::{
    sandbox,
    trials::{Named, executor_nodes, trial},
};
use libtest_mimic::{Arguments, Trial};
use loopcheck_runtimes::required_specs;
use project::Project;

type Tests = Named<fn(&Project)>;

fn main() {
    let nodes = executor_nodes();
    let lacks_packages = required_specs().is_empty() && !races::folder().join("node_modules").is_dir();

    let mut trials = Vec::new();
    let plain = [programs::TESTS, runners::TESTS, replays::TESTS].concat();
    for (tests, is_ignored) in [(&plain[..], false), (runners::NEEDING_MOCHA, lacks_packages)] {
        for &(name, test) in tests {
            for node in nodes.clone() {
                let name = format!("node@{}::{name}", node.major);
                trials.push(trial(name, move || test(&Project::new(&node))).with_ignored_flag(is_ignored));
            }
            if nodes.is_empty() {
                trials.push(Trial::test(name, || Err("this test needs Node".into())).with_ignored_flag(true));
            }
        }
    }
    let runs_typescript = nodes.iter().find(|node| node.major >= 24).filter(|_| !lacks_packages);
    trials.extend(races::trials(runs_typescript));
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
