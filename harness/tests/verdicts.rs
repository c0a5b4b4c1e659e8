//! The verdict for each thing that a runtime may do. The model is real; the runtime follows a script.

use std::{fs, time::Duration};

use loopcheck::{
    CaseResult, End, Engine, EngineInfo, Entry, Host, Judge, Limits, ModelPool, Observation, Outcome,
    Program, RunError, RunOptions, Timing, Verdict,
};

/// Ordinarily prints `b`, `a`. Only a stall of about 59 ms gives `a`, `b`.
const FAR_TIMERS: &str = "setTimeout(() => console.log('a'), 60); setTimeout(() => console.log('b'), 0);";
const RACE: &str = "setTimeout(() => console.log('a')); setImmediate(() => console.log('b'));";
const TICK: &str = "process.nextTick(() => console.log('b')); console.log('a');";
const UNMODELLED: &str = "require('node:child_process').spawn('true'); console.log('a');";

/// Gives its answers in turn, and the last one from then on.
struct Scripted {
    info: EngineInfo,
    answers: Vec<Result<Outcome, RunError>>,
    /// How long each run seems to have taken.
    elapsed: Duration,
}

impl Scripted {
    /// Its runs take long enough for the stalls that these tests need.
    fn new(answers: &[Result<Outcome, RunError>]) -> Self {
        let info = EngineInfo { id: "scripted".into(), version: "1".into(), host: Host::NEWEST_NODE };
        Self { info, answers: answers.into(), elapsed: Duration::from_millis(100) }
    }
}

impl Engine for Scripted {
    fn info(&self) -> &EngineInfo {
        &self.info
    }

    fn run(&self, _: &Program, options: &RunOptions) -> Result<Outcome, RunError> {
        self.answers[(options.attempt as usize).min(self.answers.len() - 1)].clone()
    }

    fn observe(&self, program: &Program, options: &RunOptions) -> Observation {
        let timing = Timing { elapsed: self.elapsed, ..Timing::default() };
        Observation { timing, ..self.run(program, options).into() }
    }
}

fn log(letters: &str) -> Result<Outcome, RunError> {
    ending(letters, End::Idle)
}

fn ending(letters: &str, end: End) -> Result<Outcome, RunError> {
    Ok(Outcome { end, ..Outcome::idle(letters.chars()) })
}

/// With no `expect`, the program is bare.
fn with_case<T>(source: &str, expect: Option<&str>, test: impl FnOnce(Judge<'_>, &Entry) -> T) -> T {
    let model = ModelPool::with_executable(env!("CARGO_BIN_EXE_loopcheck"), Limits::default());
    let folder = tempfile::tempdir().unwrap();
    let (name, text) = match expect {
        Some(expect) => ("case.yaml", format!("source: |\n  {source}\nexpect: {expect}")),
        None => ("case.cjs", source.to_owned()),
    };
    fs::write(folder.path().join(name), text).unwrap();
    test(Judge::new(&model), &Entry::load(&folder.path().join(name), &model).unwrap())
}

fn on_runtime(
    source: &str,
    expect: Option<&str>,
    repeat: u32,
    answers: &[Result<Outcome, RunError>],
) -> CaseResult {
    with_case(source, expect, |judge, entry| {
        Judge { repeat, ..judge }.on_engine(entry, &Scripted::new(answers))
    })
}

fn on_model(source: &str, expect: &str) -> CaseResult {
    with_case(source, Some(expect), |judge, entry| judge.on_model(entry, Host::NEWEST_NODE))
}

#[track_caller]
fn assert_verdict(result: &CaseResult, verdict: Verdict, words: &str) {
    let reason = result.reason.as_deref().unwrap_or_default();
    assert!(result.verdict == verdict && reason.contains(words), "{result:#?}");
}

fn counts(result: &CaseResult) -> Vec<(String, u32)> {
    result.observed.iter().map(|seen| (seen.outcome.log.concat(), seen.count)).collect()
}

#[test]
fn an_expected_log_passes_without_the_model() {
    assert_verdict(&on_runtime(UNMODELLED, Some("[a]"), 1, &[log("a")]), Verdict::Pass, "");
}

#[test]
fn a_forbidden_log_is_never_rerun_away() {
    let result = on_runtime(TICK, Some("[a, b]"), 3, &[log("ba"), log("ab")]);
    assert_verdict(&result, Verdict::Fail, "forbid");
    assert_eq!(counts(&result), [("ba".into(), 1), ("ab".into(), 2)]);
    assert_eq!(result.divergence.unwrap().line, 1);
}

#[test]
fn a_stalled_log_is_rerun() {
    let result = on_runtime(FAR_TIMERS, Some("[b, a]"), 1, &[log("ab"), log("ab"), log("ba")]);
    assert_verdict(&result, Verdict::Pass, "");
    assert_eq!(counts(&result), [("ab".into(), 2), ("ba".into(), 1)]);
    assert!(result.observed[0].stall_ms > Some(50) && !result.observed[0].unexpected);
}

#[test]
fn a_stall_that_stays_is_inconclusive() {
    for expect in [Some("[b, a]"), None] {
        assert_verdict(&on_runtime(FAR_TIMERS, expect, 1, &[log("ab")]), Verdict::Inconclusive, "stall");
    }
}

#[test]
fn an_ordinary_log_that_is_not_expected_blames_the_case() {
    assert_verdict(&on_runtime(RACE, Some("[a, b]"), 1, &[log("ba")]), Verdict::Fail, "too narrow");
    assert_verdict(
        &on_runtime(RACE, Some("{before: [[a, b]]}"), 1, &[log("ba")]),
        Verdict::Fail,
        "`a` does not come before `b`",
    );
}

#[test]
fn without_the_model_only_an_expectation_can_fail_a_log() {
    assert_verdict(&on_runtime(UNMODELLED, Some("[a]"), 1, &[log("x")]), Verdict::Fail, "cannot judge");
    assert_verdict(&on_runtime(UNMODELLED, None, 1, &[log("x")]), Verdict::Unsupported, "child");
}

#[test]
fn a_log_beyond_the_models_bounds_fails_only_if_it_stays() {
    let chance = "console.log(Math.random())";
    assert_verdict(&on_runtime(chance, Some("[a]"), 1, &[log("x")]), Verdict::Fail, "cannot judge");
    assert_verdict(
        &on_runtime(chance, Some("[a]"), 1, &[log("x"), log("a")]),
        Verdict::Inconclusive,
        "stall",
    );
}

#[test]
fn a_bare_program_may_print_what_the_model_permits() {
    assert_verdict(&on_runtime(RACE, None, 2, &[log("ab"), log("ba")]), Verdict::Pass, "");
    assert_verdict(&on_runtime("console.log('a'); process.exit(0)", None, 1, &[log("a")]), Verdict::Pass, "");
    let result = on_runtime(TICK, None, 1, &[log("ba")]);
    assert_verdict(&result, Verdict::Fail, "forbid");
    assert_eq!(result.expected.any_of, [Outcome::idle(["a", "b"])]);
}

#[test]
fn a_case_may_leave_its_logs_to_the_model() {
    let expect = Some("{any_permitted: true}");
    assert_verdict(&on_runtime(RACE, expect, 2, &[log("ab"), log("ba")]), Verdict::Pass, "");
    assert_verdict(&on_runtime(TICK, expect, 1, &[log("ba")]), Verdict::Fail, "forbid");
    assert_verdict(&on_runtime(UNMODELLED, expect, 1, &[log("a")]), Verdict::Unsupported, "child");
}

#[test]
fn a_runaway_passes_only_as_expected() {
    let spin = "console.log('a'); (function spin() { process.nextTick(spin); })();";
    let starved = [ending("a", End::Starved)];
    assert_verdict(&on_runtime(spin, Some("{log: [a], end: starved}"), 1, &starved), Verdict::Pass, "");
    assert_verdict(&on_runtime(spin, Some("[a]"), 1, &starved), Verdict::Inconclusive, "`end: starved`");
    assert_eq!(on_runtime(spin, None, 1, &starved).verdict, Verdict::Inconclusive);
    assert_verdict(
        &on_runtime(TICK, Some("[a, b]"), 1, &[ending("ab", End::Endless)]),
        Verdict::Inconclusive,
        "still running tasks",
    );
    assert_verdict(
        &on_runtime(TICK, Some("[a, b]"), 1, &[ending("ba", End::Endless)]),
        Verdict::Fail,
        "forbid",
    );
}

#[test]
fn a_runaway_that_keeps_printing_is_inconclusive() {
    let expect = Some("{log: [a, a], end: endless}");
    for printed in ["a", "aaa"] {
        let result = on_runtime(
            "setInterval(() => console.log('a'), 10)",
            expect,
            1,
            &[ending(printed, End::Endless)],
        );
        assert_eq!(result.verdict, Verdict::Inconclusive, "{result:#?}");
    }
}

#[test]
fn a_run_with_no_outcome_keeps_its_reason() {
    for (error, verdict) in [
        (RunError::Unsupported("why".into()), Verdict::Unsupported),
        (RunError::Limit { reason: "why".into(), log: vec!["a".into(), "b".into()] }, Verdict::Inconclusive),
        (RunError::Failed("why".into()), Verdict::Error),
    ] {
        assert_verdict(&on_runtime(TICK, Some("[a, b]"), 2, &[log("ab"), Err(error)]), verdict, "why");
    }
}

#[test]
fn the_model_passes_only_the_exact_set() {
    assert_verdict(&on_model(RACE, "{any_of: [[b, a], [a, b]]}"), Verdict::Pass, "");
    assert_verdict(&on_model(RACE, "[a, b]"), Verdict::Fail, "1 log that the case does not expect");
    assert_verdict(&on_model(FAR_TIMERS, "{any_of: [[b, a], [a, b]]}"), Verdict::Fail, "needs a stall");
    let too_wide = on_model(TICK, "{any_of: [[b, a], [a, b]]}");
    assert_verdict(&too_wide, Verdict::Fail, "the rules do not give");
    assert_eq!(too_wide.missing, [Outcome::idle(["b", "a"])]);
}

#[test]
fn the_model_checks_before_in_every_log() {
    assert_verdict(&on_model(TICK, "{before: [[a, b]]}"), Verdict::Pass, "");
    assert_verdict(&on_model(RACE, "{before: [[a, b]]}"), Verdict::Fail, "does not come before");
    assert_verdict(&on_model(TICK, "{before: [[a, c]]}"), Verdict::Fail, "`c` is missing");
}

#[test]
fn reruns_together_keep_to_the_timeout() {
    let slow = Scripted { elapsed: Limits::default().timeout * 3 / 5, ..Scripted::new(&[log("ab")]) };
    let result = with_case(FAR_TIMERS, Some("[b, a]"), |judge, entry| judge.on_engine(entry, &slow));
    assert_verdict(&result, Verdict::Inconclusive, "no time to rerun");
    assert_eq!(counts(&result), [("ab".into(), 1)]);
}
