//! The model lists the logs of each page, and forbids none that a browser prints.

use std::{collections::BTreeMap, fs};

use loopcheck::{End, Host, RunOptions};
use loopcheck_core::{Completeness, Exploration, Judgement};

use crate::site::{Site, folder};

/// Where a browser breaks a rule: the page, the browser, and the case in its baseline that shows why.
const EXPLAINED: &[(&str, &str, &str)] = &[
    ("preact-import-map", "webkit", "scripts/module-microtasks-before-load"),
    ("svelte-bound-field", "firefox", "input/microtask-between-input-listeners"),
];

type Log = Vec<String>;

/// Logs that real browsers have printed. A page that reads a clock can have no log forbidden, so
/// these, which have to be permitted outright, are what tests the model on it.
fn recorded_logs(page: &str) -> Vec<Log> {
    let text = fs::read_to_string(folder().join("fixtures/recorded-logs.json")).unwrap();
    let mut by_page: BTreeMap<String, Vec<Log>> = serde_json::from_str(&text).unwrap();
    by_page.remove(page).unwrap_or_default()
}

fn is_explained(page: &str, browser: &str) -> bool {
    let Some((.., case)) = EXPLAINED.iter().find(|known| (known.0, known.1) == (page, browser)) else {
        return false;
    };
    let baseline = fs::read_to_string(folder().join(format!("../../../reports/baselines/{browser}.yaml")));
    assert!(baseline.unwrap().contains(&format!("case: {case}\n")), "{browser}'s baseline lacks {case}");
    true
}

fn explore(site: &Site, page: &str) -> Exploration {
    site.model.ordinary_logs(&site.program(page), Host::Browser, 1).unwrap()
}

pub fn agree_with_browsers(site: &Site, page: &str) {
    let program = site.program(page);
    let options = RunOptions { attempt: 0, limits: site.model.limits() };
    let mut printed = Vec::new();
    for browser in &site.browsers {
        let id = &browser.info().id;
        let outcome = browser.run(&program, &options).unwrap_or_else(|error| panic!("on {id}: {error}"));
        println!("{page} on {id}: {:?}", outcome.log);
        assert!(outcome.end == End::Idle && !outcome.log.is_empty(), "on {id}: {outcome:?}");
        if !is_explained(page, id) {
            printed.push((id, outcome.log));
        }
    }

    let exploration = explore(site, page);
    // Only a search that a limit has cut short has a coverage.
    let is_answered =
        !matches!(exploration.status, Completeness::Unsupported(_)) && exploration.coverage.is_none();
    assert!(is_answered && !exploration.outcomes.is_empty(), "not answered: {:?}", exploration.status);
    println!("{page} in the model: {} logs, {:?}", exploration.outcomes.len(), exploration.status);

    let is_ordinary = |log: &Log| exploration.outcomes.iter().any(|permitted| permitted.outcome.log == *log);
    let judge = |log: &Log| site.model.allows(&program, Host::Browser, log, Some(End::Idle)).unwrap();
    let recorded = recorded_logs(page);
    assert!(!recorded.is_empty(), "no log of this page is recorded");
    for log in recorded.iter().filter(|log| !is_ordinary(log)) {
        let judgement = judge(log);
        assert!(matches!(judgement, Judgement::Permitted { .. }), "{log:?} is {judgement:?}");
    }
    for (id, log) in printed.iter().filter(|(_, log)| !is_ordinary(log) && !recorded.contains(log)) {
        let judgement = judge(log);
        assert!(
            !matches!(judgement, Judgement::Forbidden(_)),
            "{id} printed {log:?}, which is {judgement:?}"
        );
    }
}

type Example = (&'static str, fn(&Site));

/// Pages whose whole set of logs follows from the rules and from what the framework documents.
pub const EXAMPLES: &[Example] = &[
    // Preact runs effects after a frame, which may come at any time.
    ("preact_prints_two_orders", |site| {
        assert_logs(site, "preact-effect-and-timer", &["effect, timer", "timer, effect"]);
    }),
    // React runs effects in the task that rendered or, if its time is up, from a message that races the timer.
    ("a_react_effect_may_come_at_three_places", |site| {
        let ends = ["effect, promise, timer", "promise, effect, timer", "promise, timer, effect"];
        let logs = ends.map(|end| format!("script, render, layout effect, {end}"));
        assert_logs(site, "react18-effect-and-timer", &logs.each_ref().map(String::as_str));
    }),
    // With no `--executor`, the command has to find its way to Chromium.
    ("the_command_answers_a_page_from_its_flags", |site| {
        let answer = site
            .sandbox
            .run("explore preact-signals.html --click button --timeout 120 --format json", 0)
            .json();
        assert_eq!(
            answer["outcomes"][0]["log"],
            serde_json::json!(["total 2", "total 6", "page shows 2", "later 6"])
        );
    }),
    // Vue updates the page in a microtask that the first change queues.
    ("vue_prints_one_order", |site| {
        assert_logs(site, "vue-next-tick", &["at once 0, earlier promise 0, next tick 1"]);
    }),
];

#[track_caller]
fn assert_logs(site: &Site, page: &str, expected: &[&str]) {
    let mut logs: Vec<_> =
        explore(site, page).outcomes.iter().map(|found| found.outcome.log.join(", ")).collect();
    logs.sort();
    assert_eq!(logs, expected);
}
