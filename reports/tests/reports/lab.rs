use loopcheck_core::{
    Change, Choice, Completeness, Outcome, Permitted, Program, Queue, QueueKind, Rule, Step, StepKind, Trace,
};
use loopcheck_reports::{Case, HostLogs, Lesson, lab_page, trace_table};
use serde_json::json;

use crate::samples::{host, page_data};

/// A step for each word: `?idle` is the loop's choice, `?due=b,a` is one whose other way
/// prints `b` and `a`, and any other word is a task that prints it.
fn trace(story: &str) -> Trace {
    let steps = story.split(' ').map(|word| {
        let chosen = word.starts_with('?');
        let changes = word.split('=').skip(1).map(|log| Change {
            other: "wait".into(),
            outcome: Outcome::idle(log.split(',')),
            needs_stall: false,
        });
        Step {
            kind: if chosen { StepKind::Loop } else { StepKind::Task },
            say: word.into(),
            rule: Rule::LoopPhases,
            line: (!chosen).then_some(1),
            stack: Vec::new(),
            phase: "poll".into(),
            clock_ms: 0,
            queues: vec![Queue {
                name: "timers".into(),
                kind: QueueKind::Timers,
                items: vec!["a long label".into()],
            }],
            printed: if chosen { Vec::new() } else { vec![word.into()] },
            painted: None,
            error: None,
            choice: chosen.then(|| Choice { others: vec!["wait".into()], changes: changes.collect() }),
        }
    });
    let steps: Vec<Step> = steps.collect();
    let outcome = Outcome::idle(steps.iter().flat_map(|step| step.printed.clone()));
    Trace { host: host("node@24"), result: Permitted { outcome, stall_ms: 0, error: None }, steps }
}

fn page(name: &str, stories: &[&str]) -> String {
    let traces: Vec<_> = stories.iter().copied().map(trace).collect();
    let logs = traces.iter().map(|trace| trace.result.clone()).collect();
    let hosts = vec![HostLogs {
        host: host("node@24"),
        status: Completeness::Complete,
        search_finished: true,
        with_every_stall: true,
        shows_every_await: true,
        logs,
        traces,
    }];
    lab_page(&[Lesson { case: Case::new(name, &Program::script(name)), hosts, never_printed: Vec::new() }])
}

#[test]
fn a_deciding_choice_leads_to_the_log_that_its_other_way_gives() {
    let data = page_data(&page("race", &["?idle a ?due=a,c,b b ?due=a,b c", "?rush a ?early c b"]));
    let deciding = &data["lessons"][0]["hosts"][0]["logs"][0]["schedule"]["deciding"];
    let expected = json!({
        "2": [{"other": "wait", "needs_stall": false, "log": 1, "shared_lines": 1, "next_line": "c"}],
        "4": [{"other": "wait", "needs_stall": false, "log": null, "shared_lines": 2, "next_line": null}],
    });
    assert_eq!(deciding, &expected);
}

#[test]
fn a_label_is_written_once_however_many_steps_show_it() {
    assert_eq!(page("race", &["?due a b c", "?early b a c"]).matches("a long label").count(), 1);
}

#[test]
fn a_programs_name_and_text_stay_text() {
    let text = "</title></script><!--<script>";
    let tags = |page: &str| page.matches('<').count();
    let hostile = page(text, &[text]);
    assert_eq!(tags(&hostile), tags(&page("plain", &["plain"])));
    assert_eq!(page_data(&hostile)["lessons"][0]["source"], text);
}

#[test]
fn the_table_shows_choices_and_lines_safely() {
    insta::assert_snapshot!(trace_table(&trace("?due timer \u{1b}[2J")));
}

#[test]
fn an_endless_cycle_is_told_three_times_and_loses_no_line() {
    let mut endless = trace(&format!("start {}cut", "?due tick ".repeat(500)));
    endless.steps[0].line = Some(9);
    assert_eq!(endless.clone().fold_repeats(), endless, "a trace that is not cut stays whole");

    endless.steps.last_mut().unwrap().kind = StepKind::Elided;
    let folded = endless.fold_repeats();
    let story: Vec<_> = folded.steps.iter().map(|step| &step.say).collect();
    assert_eq!(story, ["start", "?due", "tick", "?due", "tick", "?due", "tick", "cut"]);
    assert!(folded.steps.iter().flat_map(|step| &step.printed).eq(&folded.result.outcome.log));
    assert!(trace_table(&folded).ends_with("… 478 more lines\n"));
}
