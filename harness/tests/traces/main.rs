//! The lab's traces are true at every step, on each executor.

mod choices;
mod consistency;
mod endings;
mod everywhere;
mod queues;
mod stacks;
mod support;

use libtest_mimic::{Arguments, Trial};
use loopcheck::{Executor, Host};
use loopcheck_hosted::node::Installed;
use loopcheck_runtimes::specs_under_test;

use support::Setting;

/// Lists functions under their own names.
macro_rules! named {
    ($($check:path),* $(,)?) => { vec![$((stringify!($check), $check as fn(&Setting))),*] };
}

fn main() {
    let everywhere = named![
        everywhere::each_lesson_has_its_logs_and_is_consistent,
        everywhere::generated_programs_are_consistent,
        everywhere::a_spoilt_trace_is_noticed,
        everywhere::each_log_of_a_random_program_has_a_trace,
        stacks::a_listener_is_above_the_function_that_dispatches,
        stacks::a_deep_stack_says_that_frames_are_missing,
        choices::a_log_that_needs_a_stall_is_decided_from_both_sides,
        endings::an_error_is_shown_with_its_line,
        endings::a_rejection_is_shown_with_its_line,
        endings::the_clock_is_right_after_steps_are_left_out,
    ];
    let in_a_browser = named![
        stacks::a_scripts_click_keeps_the_script_and_a_users_empties_the_stack,
        queues::intersection_observers_wait_within_their_task,
    ];
    let on_node = named![
        choices::a_silent_choice_does_not_decide,
        choices::callbacks_from_one_line_are_told_apart,
        queues::a_message_to_a_closed_port_is_not_queued,
        queues::a_port_whose_peer_has_closed_waits_to_close,
        stacks::a_module_is_at_the_bottom_of_its_own_stack,
    ];
    let on_real_node = named![
        queues::a_cancelled_connection_waits_for_the_close_phase,
        queues::a_read_waits_beside_a_shutdown,
        queues::each_part_of_a_long_write_waits,
    ];
    let on_embedded_node = named![queues::an_interval_of_node_10_waits_for_each_turn];
    // A real runtime is only known to hang once seconds have passed.
    let embedded = named![endings::a_hung_run_keeps_its_stack];

    let mut trials = Vec::new();
    for (name, setting) in settings() {
        let is_node = name.contains("node");
        let is_embedded = setting.as_ref().is_some_and(|setting| setting.executor == Executor::Embedded);
        let groups = match (is_node, is_embedded) {
            (true, true) => vec![&everywhere, &on_node, &on_embedded_node, &embedded],
            (true, false) => vec![&everywhere, &on_node, &on_real_node],
            (false, true) => vec![&everywhere, &in_a_browser, &embedded],
            (false, false) => vec![&everywhere, &in_a_browser],
        };
        for &(check_name, check) in groups.into_iter().flatten() {
            let (setting, is_missing) = (setting.clone(), setting.is_none());
            let trial = Trial::test(format!("{check_name}::{name}"), move || {
                check(&setting.ok_or("the runtime is not under test")?);
                Ok(())
            });
            trials.push(trial.with_ignored_flag(is_missing));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

/// The embedded executor on both loops, Chromium, and the oldest and the newest Node that can be an executor.
fn settings() -> Vec<(String, Option<Setting>)> {
    let embedded = |host| Some(Setting { host, executor: Executor::Embedded, specs: Vec::new() });
    let mut settings = vec![
        ("embedded-browser".to_owned(), embedded(Host::Browser)),
        ("embedded-node".to_owned(), embedded(Host::NEWEST_NODE)),
    ];
    let specs = specs_under_test("chromium");
    let chromium =
        (!specs.is_empty()).then_some(Setting { host: Host::Browser, executor: Executor::Real, specs });
    settings.push(("real-browser".to_owned(), chromium));
    let real = |spec: String| {
        let node = Installed::behind(spec.strip_prefix("node=").unwrap_or(&spec).as_ref())?;
        Some(Setting {
            host: node.host().filter(|_| node.can_execute())?,
            executor: Executor::Real,
            specs: vec![spec],
        })
    };
    let mut nodes: Vec<Setting> = specs_under_test("node").into_iter().filter_map(real).collect();
    nodes.sort_by_key(|node| node.host);
    nodes.dedup_by_key(|node| node.host);
    if nodes.len() > 2 {
        nodes.drain(1..nodes.len() - 1);
    }
    if nodes.is_empty() {
        settings.push(("real-node".to_owned(), None));
    }
    settings.extend(nodes.into_iter().map(|node| (format!("real-{}", node.host), Some(node))));
    settings
}
