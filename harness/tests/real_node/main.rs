//! The executor on real Node, once for each Node under test.

mod agreement;
mod choosing;
#[path = "../common/mod.rs"]
mod common;
mod packages;
mod programs;
mod races;
mod sockets;
mod support;
mod world;

use common::trials::{Named, executor_nodes, named, trial};
use libtest_mimic::{Arguments, Trial};

use support::Node;

/// The packages take long, so only the first Node runs them.
const ON_THE_FIRST: Named<fn(&Node)> = named![packages::one_use_of_each_is_answered];

const ON_EACH: Named<fn(&Node)> = named![
    agreement::both_executors_give_the_same_logs_for_every_case,
    agreement::both_executors_give_the_same_logs_for_generated_programs,
    agreement::fresh_processes_give_the_same_logs_as_forks,
    choosing::the_lesson_on_streams_teaches_what_the_model_says,
    choosing::a_bare_program_is_for_the_users_node,
    choosing::a_wrapper_and_its_flags_never_reach_the_executor,
    choosing::a_refusal_says_which_node_would_answer,
    programs::what_node_prints_is_the_only_ordinary_log,
    programs::a_printed_stack_is_permitted_and_never_forbidden,
    programs::a_value_that_varies_never_forbids_a_log,
    programs::a_late_line_feed_is_a_line_break_of_its_own,
    programs::an_uncaught_error_has_its_file_and_line,
    programs::only_an_entry_point_that_does_not_parse_is_bad_input,
    programs::typescript_runs_as_that_node_runs_it,
    programs::a_trace_names_files_and_folds_nodes_own_steps,
    programs::runaways_end_at_a_limit_with_what_they_printed,
    races::a_request_takes_effect_at_any_moment_before_its_callback,
    races::the_steps_of_one_request_do_not_multiply_the_orders,
    races::fifty_reads_under_promise_all_take_one_schedule,
    races::joining_requests_loses_no_log,
    sockets::what_node_prints_is_the_only_ordinary_log,
    sockets::nagles_algorithm_may_hold_a_second_write_past_a_timer,
    sockets::a_long_write_waits_for_the_reader_and_forbids_nothing,
    sockets::a_long_write_to_a_peer_that_has_gone_fails,
    sockets::a_spy_on_a_handle_sees_only_the_calls_of_node,
    sockets::an_idle_connection_times_out_but_not_by_a_stall_alone,
    sockets::fetch_may_take_many_turns_to_send,
    sockets::an_order_that_silent_look_ups_decide_is_found,
    world::every_route_out_is_refused_by_name,
    world::writes_stay_in_memory,
    world::no_process_outlives_a_search,
];

fn main() {
    let nodes = executor_nodes();
    let mut trials = Vec::new();
    let groups = [(ON_THE_FIRST, 1, !packages::are_installed()), (ON_EACH, nodes.len(), false)];
    for (tests, most_nodes, is_ignored) in groups {
        for &(name, test) in tests {
            for node in nodes.iter().take(most_nodes).cloned() {
                let name = format!("{name}::node@{}", node.version);
                trials.push(trial(name, move || test(&Node::new(node))).with_ignored_flag(is_ignored));
            }
            if nodes.is_empty() {
                let missing = Trial::test(name, || Err("this needs Node 20.12 or later".into()));
                trials.push(missing.with_ignored_flag(true));
            }
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
