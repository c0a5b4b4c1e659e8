//! Programs that use Node's library, which the model runs on the Node that it judges.

use loopcheck::{Engine, Outcome, RunOptions};
use loopcheck_core::{Judgement, Rule};

use crate::support::{MODEL, allows, fuzzer, generator_of, programs};

pub const SOCKET_RULES: [Rule; 2] = [Rule::SocketPolling, Rule::PendingCallbacks];

/// The starts of two lines that Node always prints in this order, in a program with one connection.
const ORDERED: [(&str, &str); 5] = [
    ("request", "response"),
    ("request", "fetched"),
    ("request", "body end"),
    ("response", "end"),
    ("response", "close"),
];

pub fn no_log_is_forbidden(engine: &dyn Engine) {
    const COUNT: u64 = 20;
    let apis = ["streams", "context", "zlib", "sockets", "http", "ticks", "timers", "immediates"];
    let summary = fuzzer(engine, generator_of(engine.info().host, &apis), COUNT).run(|_| ());
    let notes: String =
        summary.groups.iter().map(|group| group.finding.note("cargo test --test fuzz")).collect();
    assert!(notes.is_empty(), "{notes}");
    assert!(summary.errors.is_empty() && summary.permitted >= COUNT * 4 / 5, "{summary:?}");
    assert!(SOCKET_RULES.iter().all(|rule| summary.rules.contains(*rule)), "{summary:?}");
}

pub fn swapped_events_are_forbidden(engine: &dyn Engine) {
    let (host, options) = (engine.info().host, RunOptions { attempt: 0, limits: MODEL.limits() });
    let mut tried = 0;
    let generator = generator_of(host, &["http"]).callbacks(1);
    for program in programs(&generator, 12) {
        let real = engine.run(&program, &options).unwrap();
        let judgement = allows(&program, host, &real);
        assert!(matches!(judgement, Judgement::Permitted { .. }), "{judgement:?}\n{}", program.source);
        let Some(swapped) = with_ordered_events_swapped(&real) else { continue };
        let judgement = allows(&program, host, &swapped);
        assert!(
            matches!(judgement, Judgement::Forbidden(_)),
            "{swapped:?}: {judgement:?}\n{}",
            program.source
        );
        tried += 1;
    }
    assert!(tried >= 3, "only {tried} logs had such events");
}

fn with_ordered_events_swapped(real: &Outcome) -> Option<Outcome> {
    let is_of =
        |line: &str, event: &str| line.rsplit_once(' ').is_some_and(|(words, _number)| words == event);
    let position = |event| real.log.iter().position(|line| is_of(line, event));
    let (early, late) = ORDERED.iter().rev().find_map(|(early, late)| position(early).zip(position(late)))?;
    let mut swapped = real.clone();
    swapped.log.swap(early, late);
    Some(swapped)
}
