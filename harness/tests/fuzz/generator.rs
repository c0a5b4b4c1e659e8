//! What the generator promises of its programs.

use std::collections::BTreeSet;

use loopcheck::{
    Host, MaxStall,
    fuzz::{Api, Generator},
};
use loopcheck_core::{Completeness, Rule, RuleSet};

use crate::{
    library::SOCKET_RULES,
    support::{MODEL, SEED, explore, programs},
};

/// The grammar has no forms for these.
const UNGENERATED: [Rule; 12] = [
    Rule::Dialogs,
    Rule::WebStreamReads,
    Rule::WebStreamWrites,
    Rule::WebStreamPipes,
    Rule::WebWorkers,
    Rule::ChildFrames,
    Rule::WindowChanges,
    Rule::AnimationEvents,
    Rule::HandleContext,
    Rule::SignalEvents,
    Rule::Readline,
    Rule::FileStreams,
];

pub fn programs_parse_and_vary() {
    for host in Host::all() {
        let sources: BTreeSet<_> = programs(&Generator::new(host), 150)
            .inspect(|program| assert_eq!(MODEL.check_syntax(program, host), Ok(()), "{}", program.source))
            .map(|program| program.source)
            .collect();
        assert_eq!(sources.len(), 150, "on {host}");
    }
}

pub fn each_api_works_alone() {
    for host in [Host::Browser, Host::NEWEST_NODE] {
        for api in Api::all(host) {
            for program in programs(&Generator::with_unmodelled(host).only(&[&api.name]).unwrap(), 5) {
                assert_eq!(MODEL.check_syntax(&program, host), Ok(()), "{}", program.source);
            }
        }
    }
}

pub fn old_hosts_get_no_new_apis() {
    for program in programs(&Generator::new("node@10".parse().unwrap()), 300) {
        for word in ["queueMicrotask", "allSettled", "MessageChannel", "AbortController", "import"] {
            assert!(!program.source.contains(word), "{}", program.source);
        }
    }
}

/// Also that they end, print no line twice, and nearly always get a whole answer.
pub fn programs_reach_every_rule(host: Host) {
    const COUNT: usize = 250;
    let (mut reached, mut whole) = (RuleSet::default(), 0);
    let generator = Generator::new(host).callbacks(5);
    for tree in (0..COUNT as u64).map(|index| generator.tree(SEED, index)) {
        let program = tree.program();
        reached.merge(tree.language_rules());
        let exploration = explore(&program, host, MaxStall::ORDINARY);
        reached.merge(exploration.rules);
        whole += usize::from(exploration.status == Completeness::Complete);
        for outcome in exploration.outcomes.iter().map(|permitted| &permitted.outcome) {
            assert!(!outcome.end.is_runaway(), "{}", program.source);
            let own_lines = || outcome.log.iter().filter(|line| *line != "[layout]");
            assert_eq!(own_lines().collect::<BTreeSet<_>>().len(), own_lines().count(), "{}", program.source);
        }
    }
    // `library` tries the programs that need a real Node, and the test `diff` those that need a reference.
    let library =
        Api::all(host).filter(|api| api.needs_real_node || api.needs_reference).flat_map(|api| &api.rules);
    reached.merge(library.chain(&SOCKET_RULES).chain(&UNGENERATED).copied().collect::<Vec<_>>().into());
    assert_eq!(Rule::of(host).filter(|rule| !reached.contains(*rule)).collect::<Vec<_>>(), []);
    assert!(whole * 100 >= COUNT * 95, "only {whole} of {COUNT} answers are whole");
}

pub fn shrinking_keeps_what_is_needed_and_little_else() {
    let generator = Generator::new(Host::NEWEST_NODE).callbacks(12);
    let has_it = |source: &str| source.contains(".refresh()") && source.contains("nextTick");
    let trees = (0..200).map(|index| generator.tree(SEED, index));
    let trees: Vec<_> = trees.filter(|tree| has_it(&tree.program().source)).collect();
    assert!(trees.len() >= 3);
    for tree in trees {
        let shrunk = tree.shrink(|smaller| {
            let program = smaller.program();
            assert_eq!(MODEL.check_syntax(&program, Host::NEWEST_NODE), Ok(()), "{}", program.source);
            has_it(&program.source)
        });
        let source = shrunk.program().source;
        assert!(has_it(&source) && source.lines().count() <= 6, "{source}");
    }
}
