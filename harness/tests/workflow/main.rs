//! loopcheck among other tools: exported tests on their real runners, and the recipe for `git bisect`.

mod bisect;
#[path = "../common/mod.rs"]
mod common;
mod node_test;
mod wpt;

use common::{sandbox, trials::trial};
use libtest_mimic::Arguments;
use loopcheck_runtimes::{required_specs, specs_under_test};

fn main() {
    let has = |binary: &str| which::which(binary).is_ok();
    // A test for an engine that LOOPCHECK_ENGINES requires runs even if its tools are missing, and fails.
    let can_test = |engine: &str, has_tools: bool| {
        !specs_under_test(engine).is_empty() && (has_tools || !required_specs().is_empty())
    };
    let groups = [
        ("node_test", node_test::TESTS, can_test("node", has("node"))),
        ("wpt", wpt::TESTS, can_test("chromium", has("node") && wpt::has_tools())),
        ("bisect", bisect::TESTS, has("git")),
    ];
    let mut trials = Vec::new();
    for (group, tests, can_run) in groups {
        for &(name, test) in tests {
            trials.push(trial(format!("{group}::{name}"), test).with_ignored_flag(!can_run));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
