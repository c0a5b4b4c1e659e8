//! The executor on real Chromium.

mod agreement;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod pages;
mod support;
mod world;

use common::sandbox;
use libtest_mimic::{Arguments, Trial};
use loopcheck_runtimes::specs_under_test;

macro_rules! tests {
    ($($module:ident::$name:ident),* $(,)?) => {
        &[$((concat!(stringify!($module), "::", stringify!($name)), $module::$name)),*]
    };
}

const TESTS: &[(&str, fn())] = tests![
    agreement::both_executors_give_the_same_logs_for_every_case,
    agreement::both_executors_give_the_same_logs_for_generated_programs,
    commands::what_the_embedded_executor_refuses_goes_to_chromium,
    commands::without_chromium_a_refusal_says_what_to_install,
    commands::a_built_in_case_never_goes_to_chromium,
    commands::allows_run_new_and_lab_work,
    commands::check_finds_a_stale_response_and_replay_shows_it,
    commands::check_fails_only_on_what_nothing_handles,
    pages::the_model_and_chromium_itself_give_what_the_rules_do,
    pages::what_is_not_held_is_refused_by_name,
    pages::a_replay_that_does_something_else_is_no_answer,
    pages::a_value_that_varies_never_forbids_a_log,
    pages::nothing_is_left_from_an_earlier_program,
    pages::runaways_end_at_a_limit_with_what_they_printed,
    world::nothing_is_fetched_but_the_pages_own_files,
    world::no_browser_outlives_a_search,
];

fn main() {
    let is_missing = specs_under_test("chromium").is_empty();
    let trial = |&(name, test): &(&str, fn())| {
        let run = move || {
            test();
            Ok(())
        };
        Trial::test(name, run).with_ignored_flag(is_missing)
    };
    libtest_mimic::run(&Arguments::from_args(), TESTS.iter().map(trial).collect()).exit();
}
