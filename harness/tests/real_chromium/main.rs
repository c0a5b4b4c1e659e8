//! The executor on real Chromium.

mod agreement;
mod autofocus;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod imports;
mod pages;
mod support;
mod world;

use common::{
    sandbox,
    trials::{Named, named, trial_on},
};
use libtest_mimic::Arguments;

const TESTS: Named<fn()> = named![
    agreement::both_executors_give_the_same_logs_for_every_case,
    agreement::both_executors_give_the_same_logs_for_generated_programs,
    autofocus::a_frame_gives_the_focus_once,
    autofocus::the_user_types_into_the_field_that_takes_the_focus,
    autofocus::an_attribute_that_is_added_late_gives_no_focus,
    commands::what_the_embedded_executor_refuses_goes_to_chromium,
    commands::without_chromium_a_refusal_says_what_to_install,
    commands::a_built_in_case_never_goes_to_chromium,
    commands::allows_run_new_and_lab_work,
    commands::check_finds_a_stale_response_and_replay_shows_it,
    commands::check_fails_only_on_what_nothing_handles,
    imports::an_import_settles_at_the_standards_microtask,
    imports::an_import_whose_timing_cannot_be_had_is_refused,
    pages::the_model_and_chromium_itself_give_what_the_rules_do,
    pages::what_is_not_held_is_refused_by_name,
    pages::a_replay_that_does_something_else_is_no_answer,
    pages::a_value_that_varies_never_forbids_a_log,
    pages::an_animation_stops_wherever_it_is_listened_to,
    pages::nothing_is_left_from_an_earlier_program,
    pages::runaways_end_at_a_limit_with_what_they_printed,
    world::nothing_is_fetched_but_the_pages_own_files,
    world::no_browser_outlives_a_search,
];

fn main() {
    let trials = TESTS.iter().map(|&(name, test)| trial_on("chromium", name, move |_| test()));
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}
