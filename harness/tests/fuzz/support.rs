//! What the tests share.

use std::{sync::LazyLock, time::Duration};

use loopcheck::{
    Engine, ExploreOptions, Host, Limits, MaxStall, ModelPool, Outcome, Program,
    fuzz::{Fuzzer, Generator},
};
use loopcheck_core::{Completeness, Exploration, Judgement};

pub const SEED: u64 = 1;
pub const EXECUTABLE: &str = env!("CARGO_BIN_EXE_loopcheck");

/// Patient, so that a loaded machine changes no answer.
pub static MODEL: LazyLock<ModelPool> = LazyLock::new(|| {
    ModelPool::with_executable(EXECUTABLE, Limits { timeout: Duration::from_secs(60), ..Limits::default() })
        .executor(loopcheck::Executor::EmbeddedFirst)
        .with_engines(&loopcheck_runtimes::specs_under_test("node"))
});

pub fn programs(generator: &Generator, count: u64) -> impl Iterator<Item = Program> {
    (0..count).map(|index| generator.tree(SEED, index).program())
}

/// A generator over those of `apis` that `host` has.
pub fn generator_of(host: Host, apis: &[&str]) -> Generator {
    let all = Generator::with_library(host);
    let names: Vec<_> =
        all.apis().iter().map(|api| api.name.as_str()).filter(|name| apis.contains(name)).collect();
    all.only(&names).unwrap()
}

pub fn explore(program: &Program, host: Host, max_stall: MaxStall) -> Exploration {
    let options = ExploreOptions { max_stall, explain: false, threads: 1 };
    MODEL.explore(program, host, options).unwrap_or_else(|error| panic!("{error}\n{}", program.source))
}

/// Every ordinary outcome, of a program for which the model must have a whole answer.
pub fn outcomes(program: &Program, host: Host) -> Vec<Outcome> {
    let exploration = explore(program, host, MaxStall::ORDINARY);
    assert_eq!(exploration.status, Completeness::Complete, "on {host}:\n{}", program.source);
    exploration.outcomes.into_iter().map(|permitted| permitted.outcome).collect()
}

pub fn allows(program: &Program, host: Host, outcome: &Outcome) -> Judgement {
    MODEL.allows(program, host, &outcome.log, Some(outcome.end)).unwrap()
}

pub fn fuzzer(engine: &dyn Engine, generator: Generator, count: u64) -> Fuzzer<'_> {
    let (deadline, known) = (None, Vec::new());
    Fuzzer {
        engine,
        reference: None,
        model: &MODEL,
        generator,
        seed: SEED,
        indices: 0..count,
        deadline,
        known,
    }
}
