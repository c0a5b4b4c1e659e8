//! The fuzzer against runtimes with bugs that we put there.

use loopcheck::{
    Baselines, Engine, EngineInfo, Host, Outcome, Program, RunError, RunOptions, Suite,
    fuzz::{Fuzzer, KnownCause, Summary},
};

use crate::support::{MODEL, fuzzer, generator_of, outcomes};

const HOST: Host = Host::NEWEST_NODE;

/// A runtime that runs what `rewrite` makes of a program, exactly as the model would.
struct Planted {
    info: EngineInfo,
    rewrite: Rewrite,
}

/// From a source and the number of the attempt to another source.
type Rewrite = fn(&str, u32) -> String;

fn microtasks_are_ticks(source: &str, _: u32) -> String {
    source.replace("queueMicrotask", "process.nextTick")
}

fn clearing_does_nothing(source: &str, _: u32) -> String {
    source.replace("clearImmediate", "void ").replace("clearTimeout", "void ")
}

impl Planted {
    fn new(rewrite: Rewrite) -> Self {
        Self { info: EngineInfo { id: "planted".into(), version: "1.0.0".into(), host: HOST }, rewrite }
    }

    fn fuzzer(&self, apis: &[&str], count: u64) -> Fuzzer<'_> {
        fuzzer(self, generator_of(HOST, apis).callbacks(6), count)
    }
}

impl Engine for Planted {
    fn info(&self) -> &EngineInfo {
        &self.info
    }

    fn run(&self, program: &Program, options: &RunOptions) -> Result<Outcome, RunError> {
        let program = Program { source: (self.rewrite)(&program.source, options.attempt), ..program.clone() };
        Ok(outcomes(&program, HOST).remove(0))
    }
}

const JOBS: [&str; 3] = ["promises", "microtasks", "ticks"];

fn assert_small_findings(summary: &Summary, word: &str) {
    assert!(!summary.groups.is_empty(), "{summary:?}");
    for finding in summary.groups.iter().map(|group| &group.finding) {
        let source = &finding.case.program.source;
        assert!(source.contains(word) && source.lines().count() <= 5, "{source}");
    }
}

pub fn a_bug_is_found_shrunk_and_grouped() {
    let engine = Planted::new(microtasks_are_ticks);
    let summary = engine.fuzzer(&JOBS, 20).run(|_| ());
    assert_small_findings(&summary, "queueMicrotask");
    let forbidden: u64 = summary.groups.iter().map(|group| group.programs).sum();
    assert!(forbidden >= 2 * summary.groups.len() as u64, "{summary:?}");
    assert_eq!(forbidden + summary.permitted, 20);

    let finding = &summary.groups[0].finding;
    let expectation = finding.case.expect.on(HOST).unwrap();
    assert!(expectation.accepts(&outcomes(&finding.case.program, HOST)[0]));
    assert!(!expectation.accepts(&finding.observed[0].outcome));
    assert_eq!(finding.frequency(), (10, 10));
    let note = finding.note("the command");
    for part in ["planted 1.0.0", &finding.case.program.source, "10×  forbidden", finding.cause.rule.text()]
    {
        assert!(note.contains(part), "no `{part}` in:\n{note}");
    }
}

pub fn a_bug_that_shows_in_some_runs_is_shrunk() {
    let sometimes: Rewrite = |source, attempt| match attempt % 3 {
        2 => microtasks_are_ticks(source, attempt),
        _ => source.into(),
    };
    let summary = Planted::new(sometimes).fuzzer(&JOBS, 40).run(|_| ());
    assert_small_findings(&summary, "queueMicrotask");
    assert_eq!(summary.groups[0].finding.frequency(), (3, 10));
}

pub fn a_baseline_sets_aside_its_own_bug_and_no_other() {
    let engine = Planted::new(clearing_does_nothing);
    let search = || engine.fuzzer(&["timers", "immediates"], 25);
    let groups = search().run(|_| ()).groups;
    let needs = |word| move |group: &loopcheck::fuzz::Group| group.finding.cause.needs.contains(word);
    assert!(
        groups.iter().any(needs("clearTimeout")) && groups.iter().any(needs("clearImmediate")),
        "{groups:?}"
    );

    let folder = tempfile::tempdir().unwrap();
    let (cases, baseline) = (folder.path().join("cases"), folder.path().join("planted.yaml"));
    std::fs::create_dir(&cases).unwrap();
    let mut failures = String::new();
    for finding in groups.into_iter().filter(needs("clearTimeout")).map(|group| group.finding) {
        let id = finding.cause.slug();
        std::fs::write(cases.join(format!("{id}.yaml")), finding.case.to_yaml()).unwrap();
        failures += &format!("- {{ case: {id}, reason: It clears nothing. }}\n");
    }
    std::fs::write(&baseline, format!("engine: planted\nfailures:\n{failures}")).unwrap();
    let mut baselines = Baselines::default();
    baselines.load(&baseline).unwrap();
    let known = KnownCause::all(&baselines, &Suite::load(&[cases], &MODEL).unwrap().entries, &engine.info);

    let summary = Fuzzer { known, ..search() }.run(|_| ());
    assert!(!summary.known.is_empty() && !summary.groups.iter().any(needs("clearTimeout")), "{summary:?}");
    assert_small_findings(&summary, "clearImmediate");
}
