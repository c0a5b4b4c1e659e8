//! The suite's strength: some case must catch each of the faults in `faults/`, and the
//! failure must point to the rule that the fault breaks.

use std::{
    fs,
    sync::{Arc, LazyLock, Mutex, OnceLock},
};

use libtest_mimic::{Arguments, Completion, Failed, Trial};
use loopcheck::{Baselines, CaseResult, End, Engine, Entry, Host, Judge, Limits, ModelPool, Suite, Verdict};
use loopcheck_core::{Divergence, Rule};
use rayon::prelude::*;
use tempfile::TempDir;

static SUITE: LazyLock<Suite> = LazyLock::new(|| Suite::built_in().expect("the built-in cases load"));
static MODEL: LazyLock<ModelPool> = LazyLock::new(|| ModelPool::new(Limits::default()));

/// For each fault whose log was forbidden: its place among the suspects, from 0, and how many they were.
static NAMINGS: Mutex<Vec<(Option<usize>, usize)>> = Mutex::new(Vec::new());

/// With fewer faults than this, as under a filter, the share that is named rightly says little.
const FAULTS_FOR_A_SHARE: usize = 100;

/// A file of faults.
#[derive(Clone, Copy)]
struct List {
    /// The engine that they break.
    base: &'static str,
    source: &'static str,
    /// The model runs Node's library as it is, and names only the rules of the loop beneath it.
    is_about_the_library: bool,
}

const LANGUAGE: List =
    List { base: "node", source: include_str!("faults/language.js"), is_about_the_library: false };
const LIBRARY: List =
    List { base: "node", source: include_str!("faults/node-library.js"), is_about_the_library: true };
const NODE: List = List { base: "node", source: include_str!("faults/node.js"), is_about_the_library: false };
const BROWSER: List =
    List { base: "chromium", source: include_str!("faults/browser.js"), is_about_the_library: false };

/// The first modelled Node with each of the newer APIs.
const SINCE: [(&str, u32); 3] = [("withResolvers", 22), ("fromAsync", 22), ("Promise.try", 24)];

/// A fault may show only when a race goes one way, so the likely cases get several tries.
const ROUNDS: usize = 4;

/// One `fault(…)` call of a list.
#[derive(Clone, Copy)]
struct Fault {
    name: &'static str,
    rule: Rule,
    /// Text that the likeliest cases contain.
    word: &'static str,
}

/// A real engine behind a preload.
struct Preloaded {
    engine: Box<dyn Engine>,
    _folder: TempDir,
}

/// A list on the engine under test.
struct Subject {
    list: List,
    /// `None` if the engine is not under test.
    spec: Option<String>,
    /// The engine with no fault switched on. The list's tests share it, since a browser is slow to start.
    sound: OnceLock<Result<Preloaded, Failed>>,
}

fn main() {
    loopcheck::serve_if_worker();
    let [language, library, node, browser] =
        [LANGUAGE, LIBRARY, NODE, BROWSER].map(Subject::new).map(Arc::new);
    let mut trials = Vec::new();
    for subject in [language, library, node.clone(), browser.clone()] {
        for fault in subject.list.source.lines().filter_map(Fault::declared_by) {
            let (name, is_missing) =
                (format!("{}::{}", subject.list.base, fault.name), subject.spec.is_none());
            let subject = subject.clone();
            let trial = Trial::ignorable_test(name, move || is_caught(&subject, fault));
            trials.push(trial.with_ignored_flag(is_missing));
        }
    }
    for subject in [node, browser] {
        let (name, is_missing) =
            (format!("{}::passes-with-no-fault", subject.list.base), subject.spec.is_none());
        trials.push(Trial::test(name, move || passes_with_no_fault(&subject)).with_ignored_flag(is_missing));
    }
    let conclusion = libtest_mimic::run(&Arguments::from_args(), trials);
    loopcheck_runtimes::shutdown();
    check_namings();
    conclusion.exit();
}

/// Fails if the failure singles out a rule that is not the fault's.
fn note_naming(fault: Fault, divergence: Option<&Divergence>) -> Result<(), Failed> {
    // A case that reads the clock fails by its own expectation, and then the model names nothing.
    let Some(divergence) = divergence else {
        println!("{} breaks {}, and the model does not forbid its log", fault.name, fault.rule);
        return Ok(());
    };
    let suspects = [&[divergence.rule], &divergence.other_suspects[..]].concat();
    let place = suspects.iter().position(|rule| *rule == fault.rule);
    NAMINGS.lock()?.push((place, suspects.len()));
    match (&suspects[..], place) {
        ([named], None) => Err(format!("`{named}` is singled out, but `{}` is broken", fault.rule).into()),
        (_, Some(0)) => Ok(()),
        _ => {
            println!("{} breaks {}, and the suspects are {suspects:?}", fault.name, fault.rule);
            Ok(())
        }
    }
}

fn check_namings() {
    let namings = NAMINGS.lock().expect("no trial panics while it holds the lock");
    if namings.len() < FAULTS_FOR_A_SHARE {
        return;
    }
    let first = namings.iter().filter(|(place, _)| *place == Some(0)).count();
    let listed = namings.iter().filter(|(place, _)| place.is_some()).count();
    let alone = namings.iter().filter(|naming| **naming == (Some(0), 1)).count();
    let faults = namings.len();
    println!(
        "of {faults} faults, the broken rule is named first for {first}, alone for {alone}, and at all for {listed}"
    );
    assert!(first * 100 >= faults * 90, "the broken rule is named first too seldom");
}

fn is_caught(subject: &Subject, fault: Fault) -> Result<Completion, Failed> {
    let sound = subject.sound()?;
    let host = sound.engine.info().host;
    if let Host::Node(node) = host
        && SINCE.iter().any(|&(api, since)| api == fault.word && node.major < since)
    {
        return Ok(Completion::ignored_with(format!("{host} has no {}", fault.word)));
    }
    let broken = subject.with_fault(fault.name)?;
    let mut cases: Vec<_> = cases_for(host).collect();
    cases.sort_by_key(|entry| std::cmp::Reverse(fault.likelihood_in(entry)));
    let (likely, others) = cases.split_at(cases.partition_point(|entry| fault.likelihood_in(entry).0));
    for entry in likely.iter().cycle().take(likely.len() * ROUNDS).chain(others) {
        let result = broken.judge(entry);
        if result.verdict != Verdict::Fail {
            continue;
        }
        // A crash would show a slip in the fault's own code, and a failure that does not come back, luck.
        let control = sound.judge(entry);
        if control.verdict == Verdict::Pass
            && (has_crashed(&control) || !has_crashed(&result))
            && (0..ROUNDS).any(|_| broken.judge(entry).verdict == Verdict::Fail)
        {
            let log = result.observed.iter().find(|seen| seen.unexpected).map(|seen| &seen.outcome);
            println!("{} is caught by {}: {log:?}", fault.name, entry.id);
            if !subject.list.is_about_the_library {
                note_naming(fault, result.divergence.as_ref())?;
            }
            return Ok(Completion::Completed);
        }
    }
    Err(format!("no case notices that `{}` is broken; add one", fault.rule).into())
}

fn passes_with_no_fault(subject: &Subject) -> Result<(), Failed> {
    let sound = subject.sound()?;
    let (base, info, baselines) = (subject.list.base, sound.engine.info(), Baselines::built_in()?);
    let cases: Vec<_> =
        cases_for(info.host).filter(|entry| baselines.find(base, &info.version, entry).is_none()).collect();
    let results: Vec<_> = cases.into_par_iter().map(|entry| sound.judge(entry)).collect();
    let wrong: Vec<_> =
        results.iter().filter(|result| matches!(result.verdict, Verdict::Fail | Verdict::Error)).collect();
    let wrong: Vec<_> = wrong.iter().map(|result| (&result.case, &result.reason)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(results.iter().filter(|result| result.verdict == Verdict::Pass).count() > results.len() / 2);
    Ok(())
}

fn has_crashed(result: &CaseResult) -> bool {
    result.observed.iter().any(|seen| matches!(seen.outcome.end, End::Exit { .. }))
}

fn cases_for(host: Host) -> impl Iterator<Item = &'static Entry> {
    SUITE.entries.iter().filter(move |entry| entry.case.expect.on(host).is_some())
}

impl Fault {
    fn declared_by(line: &'static str) -> Option<Fault> {
        let mut arguments =
            line.strip_prefix("fault(")?.split(", ").map(|quoted| &quoted[1..quoted.len() - 1]);
        let mut next = || arguments.next().expect("a fault has a name, a rule and a word");
        Some(Fault { name: next(), rule: next().parse().expect("the rule exists"), word: next() })
    }

    /// Whether the case has the word, and whether it names the rule.
    fn likelihood_in(self, entry: &Entry) -> (bool, bool) {
        (entry.case.program.source.contains(self.word), entry.case.rules.contains(&self.rule))
    }
}

impl Subject {
    fn new(list: List) -> Subject {
        let spec = loopcheck_runtimes::specs_under_test(list.base).into_iter().next();
        Subject { list, spec, sound: OnceLock::new() }
    }

    fn sound(&self) -> Result<&Preloaded, Failed> {
        self.sound.get_or_init(|| self.with_fault("")).as_ref().map_err(Failed::clone)
    }

    /// The engine with one fault of the list, or with none if none has this name.
    fn with_fault(&self, name: &str) -> Result<Preloaded, Failed> {
        let List { base, source, .. } = self.list;
        let folder = tempfile::tempdir()?;
        let tools = include_str!("faults/tools.js");
        let preload = format!("(() => {{\nconst activeFault = '{name}';\n{tools}\n{source}\n}})();");
        fs::write(folder.path().join("preload.cjs"), preload)?;
        let config = folder.path().join("config.yaml");
        fs::write(&config, format!("engines: {{broken: {{base: {base}, preload: preload.cjs}}}}"))?;
        let spec = self.spec.as_deref().unwrap_or(base).replacen(base, "broken", 1);
        let engine = loopcheck_runtimes::open(&spec, &loopcheck_runtimes::Config::load(config)?)?;
        Ok(Preloaded { engine, _folder: folder })
    }
}

impl Preloaded {
    fn judge(&self, entry: &Entry) -> CaseResult {
        Judge::new(&MODEL).on_engine(entry, &*self.engine)
    }
}
