//! The two executors check each other.

use std::env;

use loopcheck::{Executor, ExploreOptions, MaxStall, ModelPool, Program, Suite, fuzz::Generator};
use loopcheck_core::{Completeness, Exploration, Outcome};
use loopcheck_hosted::node::{self, Environment, Invocation};
use loopcheck_model::Subject;

use crate::support::{Node, patient};

/// The logs, each with its least stall.
fn logs(exploration: &Exploration) -> Vec<(&Outcome, u32)> {
    exploration.outcomes.iter().map(|permitted| (&permitted.outcome, permitted.stall_ms)).collect()
}

/// How many of `programs` were compared. The real executor must answer all that the embedded one does.
fn compare(node: &Node, programs: impl Iterator<Item = Program>) -> usize {
    let embedded = node.pool(Executor::Embedded, patient());
    let explore = |model: &ModelPool, program: &Program| model.ordinary_logs(program, node.host, 1).unwrap();
    let (mut compared, mut differences) = (0, String::new());
    for program in programs {
        let expected = explore(&embedded, &program);
        // A runaway is stopped by another limit on each.
        if expected.status != Completeness::Complete
            || expected.outcomes.iter().any(|log| log.outcome.end.is_runaway())
        {
            continue;
        }
        let real = explore(&node.model, &program);
        compared += 1;
        if real.status != Completeness::Complete || logs(&real) != logs(&expected) {
            differences += &format!(
                "{}\nembedded: {:?}\nreal: {:?} {:?}\n\n",
                program.source,
                logs(&expected),
                real.status,
                logs(&real)
            );
        }
    }
    assert!(differences.is_empty(), "of {compared} programs:\n{differences}");
    compared
}

pub fn both_executors_give_the_same_logs_for_every_case(node: &Node) {
    let suite = Suite::built_in().unwrap();
    let cases = suite.entries.into_iter().filter(|entry| entry.case.expect.on(node.host).is_some());
    assert!(compare(node, cases.map(|entry| entry.case.program)) > 300);
}

/// `LOOPCHECK_PROGRAMS` raises the count.
pub fn both_executors_give_the_same_logs_for_generated_programs(node: &Node) {
    let count: u64 = env::var("LOOPCHECK_PROGRAMS").map_or(100, |count| count.parse().unwrap());
    let generator = Generator::new(node.host);
    let seed = u64::from(node.installed.major);
    let compared = compare(node, (0..count).map(|index| generator.tree(seed, index).program()));
    println!("compared {compared} of {count} programs on Node {}", node.installed.version);
    assert!(compared as u64 > count / 3);
}

pub fn fresh_processes_give_the_same_logs_as_forks(node: &Node) {
    let source = "
        setTimeout(() => console.log('timer'));
        setImmediate(() => console.log('immediate'));
        require('node:fs').stat('.', () => console.log('stat'));";
    let unforked = node::Node::start_without_forking(node.installed.binary.clone()).unwrap();
    let subject = Subject { program: &Program::script(source), host: node.host, limits: patient() };
    let options = ExploreOptions { max_stall: MaxStall::ORDINARY, explain: false, threads: 1 };
    let slow = unforked
        .ask(subject, Environment::Plain, &Invocation::default(), |model| model.explore(options))
        .unwrap();
    // The check phase follows the poll phase, so a timer cannot come between `stat` and the immediate.
    assert_eq!(slow.outcomes.len(), 5);
    assert_eq!(logs(&slow), logs(&node.explore(source)));
}
