//! The browser adapters, against the real browsers.

mod endings;
mod faults;
mod pages;
mod runaways;
mod user;

use std::{
    collections::BTreeMap,
    env,
    sync::{Arc, Mutex},
    time::Duration,
};

use libtest_mimic::{Arguments, Trial};
use loopcheck_core::{Engine, Limits, Outcome, Program, RunError, RunOptions};
use loopcheck_runtimes::Config;

/// A check's name, and the check.
type Check = (&'static str, fn(&dyn Engine));

/// Lists functions under their own names.
macro_rules! checks {
    ($($check:ident),* $(,)?) => { &[$((stringify!($check), $check)),*] };
}
pub(crate) use checks;

/// Browsers are slow to start, so the checks share them.
static ENGINES: Mutex<BTreeMap<&str, Arc<dyn Engine>>> = Mutex::new(BTreeMap::new());

fn main() {
    let mut trials = Vec::new();
    for id in ["chromium", "firefox", "webkit"] {
        // What is the same code in every browser is checked in one.
        let own = match id {
            "chromium" => {
                [pages::ON_CHROMIUM, user::ON_CHROMIUM, runaways::ON_CHROMIUM, faults::ON_CHROMIUM].concat()
            }
            "firefox" => user::ON_OTHERS.to_vec(),
            _ => [user::ON_OTHERS, pages::ON_WEBKIT].concat(),
        };
        let checks = [pages::CHECKS, endings::CHECKS, user::CHECKS, &own, runaways::CHECKS].concat();
        trials.extend(checks.into_iter().map(|check| trial(id, check)));
    }
    trials.extend(faults::remote_trials());
    let conclusion = libtest_mimic::run(&Arguments::from_args(), trials);
    loopcheck_runtimes::shutdown();
    conclusion.exit();
}

/// How to open the engine, unless its tests are to be ignored.
fn spec(id: &str) -> Option<String> {
    match env::var("LOOPCHECK_ENGINES") {
        Ok(list) => {
            list.split(',').map(str::trim).find(|spec| spec.split('=').next() == Some(id)).map(String::from)
        }
        Err(_) => loopcheck_runtimes::is_installed(id, &Config::default()).then(|| id.to_owned()),
    }
}

fn trial(id: &'static str, (name, check): Check) -> Trial {
    let test = move || {
        let mut engines = ENGINES.lock()?;
        if !engines.contains_key(id) {
            engines.insert(
                id,
                loopcheck_runtimes::open(spec(id).as_deref().unwrap_or(id), &Config::default())?.into(),
            );
        }
        let engine = engines[id].clone();
        drop(engines);
        check(&*engine);
        Ok(())
    };
    Trial::test(format!("{id}::{name}"), test).with_ignored_flag(spec(id).is_none())
}

/// The first three attempts arrive in the three ways there are.
const ATTEMPTS: std::ops::Range<u32> = 0..3;

/// Limits that a loaded machine does not reach by being slow.
fn patient() -> Limits {
    Limits { timeout: Duration::from_secs(40), ..Limits::default() }
}

fn attempt(engine: &dyn Engine, program: &Program, attempt: u32) -> Result<Outcome, RunError> {
    engine.run(program, &RunOptions { attempt, limits: patient() })
}

#[track_caller]
fn assert_log(engine: &dyn Engine, program: &Program, log: &[&str]) {
    assert_eq!(attempt(engine, program, 0), Ok(Outcome::idle(log.iter().copied())), "{}", program.source);
}

#[track_caller]
fn assert_refused(engine: &dyn Engine, program: &Program, name: &str) {
    let result = attempt(engine, program, 0);
    assert!(matches!(&result, Err(RunError::Unsupported(what)) if what.contains(name)), "{name}: {result:?}");
}

fn with_html(html: &str, source: &str) -> Program {
    Program { html: html.to_owned(), ..Program::script(source) }
}

fn with_files(files: &[(&str, &str)], source: &str) -> Program {
    let files = files.iter().map(|&(name, text)| (name.to_owned(), text.to_owned())).collect();
    Program { files, ..Program::script(source) }
}
