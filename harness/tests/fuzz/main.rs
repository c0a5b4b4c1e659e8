//! The generator and the fuzzer, and through them the model's soundness and tightness.

#[path = "../common/mod.rs"]
mod common;
mod generator;
mod library;
mod planted;
mod soundness;
mod support;
mod tightness;

use common::trials::{Named, named, trial};
use libtest_mimic::Arguments;
use loopcheck::{Engine, Host};
use loopcheck_runtimes::{BUILT_IN, Config, open, specs_under_test};

const ONCE: Named<fn()> = named![
    generator::programs_parse_and_vary,
    generator::each_api_works_alone,
    generator::old_hosts_get_no_new_apis,
    generator::shrinking_keeps_what_is_needed_and_little_else,
    planted::a_bug_is_found_shrunk_and_grouped,
    planted::a_note_names_the_fault_and_shows_what_a_correct_runtime_prints,
    planted::a_recorded_log_sets_its_bug_aside_whatever_rule_its_case_names,
    planted::a_bug_that_shows_in_some_runs_is_shrunk,
    planted::a_baseline_sets_aside_its_own_bug_and_no_other,
];
const ON_HOSTS: Named<fn(Host)> = named![
    generator::programs_reach_every_rule,
    tightness::promises_and_ticks_have_one_log,
    tightness::impossible_variants_of_permitted_logs_are_forbidden,
    tightness::explore_and_allows_agree,
];
const ON_ENGINES: Named<fn(&dyn Engine)> =
    named![soundness::no_log_is_forbidden, soundness::impossible_variants_of_real_logs_are_forbidden,];
const ON_NODES: Named<fn(&dyn Engine)> =
    named![library::no_log_is_forbidden, library::swapped_events_are_forbidden,];

fn main() {
    let mut trials: Vec<_> = ONCE.iter().map(|&(name, test)| trial(name, test)).collect();
    for host in [Host::Browser, Host::NEWEST_NODE] {
        for &(name, test) in ON_HOSTS {
            trials.push(trial(format!("{name}::{host}"), move || test(host)));
        }
    }
    for (id, spec, is_present) in engines() {
        let own = if id == "node" { ON_NODES } else { &[] };
        for &(name, test) in ON_ENGINES.iter().chain(own) {
            let (name, spec) = (format!("{name}::{spec}"), spec.clone());
            let run =
                move || test(&*open(&spec, &Config::default()).unwrap_or_else(|error| panic!("{error}")));
            trials.push(trial(name, run).with_ignored_flag(!is_present));
        }
    }
    let conclusion = libtest_mimic::run(&Arguments::from_args(), trials);
    loopcheck_runtimes::shutdown();
    conclusion.exit();
}

/// The built-in engines, each with its id, its spec and whether to run it.
fn engines() -> Vec<(&'static str, String, bool)> {
    let specs_of = |id: &'static str| match specs_under_test(id) {
        specs if specs.is_empty() => vec![(id, id.to_owned(), false)],
        specs => specs.into_iter().map(|spec| (id, spec, true)).collect(),
    };
    BUILT_IN.into_iter().flat_map(specs_of).collect()
}
