//! No answer rests on the few values of the clock and of chance that the model tries.

use loopcheck_core::{Completeness, Exploration, Judgement, MaxStall, Program};

use crate::common::*;

const DICE: &str = "const roll = () => Math.floor(Math.random() * 6);
    console.log(roll() === 1 && roll() === 1 && roll() === 1 && roll() === 4 ? 'rare' : 'usual');";
const WEEKDAY: &str = "console.log('start');
    setTimeout(() => console.log(new Date().getTime() % 997 === 2 ? 'rare' : 'usual'));";

fn exploration(source: &str) -> Exploration {
    explore(model(&Program::script(source), "node"), MaxStall::ORDINARY)
}

#[test]
fn a_log_that_no_sample_gives_is_not_forbidden() {
    for (source, log, place) in [(DICE, "rare", "main.cjs:1"), (WEEKDAY, "start,rare", "main.cjs:2")] {
        let judgement = judge(source, "node", log);
        assert!(
            matches!(&judgement, Judgement::Inconclusive { reason } if reason.contains(place)),
            "{judgement:?}"
        );
        let exploration = exploration(source);
        assert!(matches!(&exploration.status, Completeness::Incomplete(reason) if reason.contains(place)));
        assert_eq!(sorted_logs(&exploration), [log.replace("rare", "usual")]);
    }
}

#[test]
fn a_line_before_the_sample_can_be_forbidden() {
    assert!(matches!(judge(WEEKDAY, "node", "usual,start"), Judgement::Forbidden(_)));
}

#[test]
fn a_busy_wait_is_no_sample() {
    let source = "setTimeout(console.log, 1, 'timer'); setImmediate(console.log, 'immediate');
        const end = Date.now() + 5; while (Date.now() < end);";
    assert_eq!(exploration(source).status, Completeness::Complete);
    assert!(matches!(judge(source, "node", "immediate,timer"), Judgement::Forbidden(_)));
}

#[test]
fn every_order_is_listed_for_the_other_values_too() {
    let exploration = exploration(
        "setTimeout(console.log, 1, 'timer');
        setImmediate(() => console.log(Math.random() < 0.5 ? 'heads' : 'tails'));",
    );
    assert_eq!(sorted_logs(&exploration), ["heads,timer", "tails,timer", "timer,heads", "timer,tails"]);
    let reason = "what it does depends on `Math.random()` at main.cjs:2";
    assert_eq!(exploration.status, Completeness::Incomplete(reason.to_owned()));
    assert!(!exploration.search_finished);
}
