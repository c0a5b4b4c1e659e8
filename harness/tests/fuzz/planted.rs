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

/// On several threads, chance would decide which program comes to stand for a cause, and which cause is first.
fn run_in_order(fuzzer: &Fuzzer<'_>) -> Summary {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    one_thread.install(|| fuzzer.run(|_| ()))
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
    let summary = run_in_order(&engine.fuzzer(&JOBS, 20));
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

pub fn a_note_names_the_fault_and_shows_what_a_correct_runtime_prints() {
    let mut correct = Planted::new(|source, _| source.into());
    correct.info.id = "correct".into();
    let engine = Planted::new(microtasks_are_ticks);
    let summary = run_in_order(&Fuzzer { reference: Some(&correct), ..engine.fuzzer(&JOBS, 10) });
    let finding = &summary.groups[0].finding;
    let (right, wrong) = (&outcomes(&finding.case.program, HOST)[0].log, &finding.observed[0].outcome.log);
    let (due, early) = right.iter().zip(wrong).find(|(due, early)| due != early).unwrap();

    let note = finding.note("the command");
    assert!(
        note.starts_with(&format!("# planted 1.0.0 prints `{early}` where `{due}` should come\n")),
        "{note}"
    );
    let (_, comparison) = note.split_once("In 10 runs of correct 1.0.0").unwrap();
    assert!(comparison.contains(&format!("10×  permitted  [{}]", right.join(", "))), "{note}");
}

pub fn a_recorded_log_sets_its_bug_aside_whatever_rule_its_case_names() {
    let folder = tempfile::tempdir().unwrap();
    let (case, baseline) = (folder.path().join("pending.yaml"), folder.path().join("planted.yaml"));
    let source = "clearImmediate(setImmediate(() => console.log('cleared'))); process.on('exit', () => {});";
    std::fs::write(&case, format!("rules: [event-target]\nsource: |\n  {source}\nexpect: {{node: []}}"))
        .unwrap();
    let entries = Suite::load(&[case], &MODEL).unwrap().entries;
    let engine = Planted::new(clearing_does_nothing);
    for (excuses, is_known) in [("[[cleared]]", true), ("[{log: [], end: exit, code: 1}]", false)] {
        std::fs::write(&baseline, format!("failures: [{{case: pending, reason: why, excuses: {excuses}}}]"))
            .unwrap();
        let mut baselines = Baselines::default();
        baselines.load(&baseline).unwrap();
        let known = KnownCause::all(&baselines, &entries, &engine.info);
        let summary = run_in_order(&Fuzzer { known, ..engine.fuzzer(&["immediates"], 15) });
        assert_eq!(summary.known.contains_key("pending"), is_known, "{summary:?}");
    }
}

pub fn a_bug_that_shows_in_some_runs_is_shrunk() {
    let sometimes: Rewrite = |source, attempt| match attempt % 3 {
        2 => microtasks_are_ticks(source, attempt),
        _ => source.into(),
    };
    let summary = run_in_order(&Planted::new(sometimes).fuzzer(&JOBS, 40));
    assert_small_findings(&summary, "queueMicrotask");
    assert_eq!(summary.groups[0].finding.frequency(), (3, 10));
}

pub fn a_baseline_sets_aside_its_own_bug_and_no_other() {
    let engine = Planted::new(clearing_does_nothing);
    let search = || engine.fuzzer(&["timers", "immediates"], 25);
    let groups = run_in_order(&search()).groups;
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

    let summary = run_in_order(&Fuzzer { known, ..search() });
    assert!(!summary.known.is_empty() && !summary.groups.iter().any(needs("clearTimeout")), "{summary:?}");
    assert_small_findings(&summary, "clearImmediate");
}
