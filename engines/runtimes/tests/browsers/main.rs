//! The browser adapters, against the real browsers.

#[path = "../common/mod.rs"]
mod common;
mod endings;
mod faults;
mod pages;
mod runaways;
mod user;

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use common::{Check, patient, spec};
use libtest_mimic::{Arguments, Trial};
use loopcheck_core::{Engine, Outcome, Program, RunError, RunOptions};
use loopcheck_runtimes::Config;

/// Browsers are slow to start, so the checks share them.
static ENGINES: Mutex<BTreeMap<&str, Arc<dyn Engine>>> = Mutex::new(BTreeMap::new());

fn main() {
    let mut trials = Vec::new();
    for id in ["chromium", "firefox", "webkit"] {
        // What is the same code in every browser is checked in one.
        let own = match id {
            "chromium" => [
                pages::ON_CHROMIUM,
                user::ON_CHROMIUM,
                common::runaways::ON_ONE,
                runaways::ON_CHROMIUM,
                faults::ON_CHROMIUM,
            ]
            .concat(),
            "firefox" => user::ON_OTHERS.to_vec(),
            _ => [user::ON_OTHERS, pages::ON_WEBKIT].concat(),
        };
        let checks =
            [pages::CHECKS, endings::CHECKS, user::CHECKS, &own, common::runaways::CHECKS, runaways::CHECKS]
                .concat();
        trials.extend(checks.into_iter().map(|check| trial(id, check)));
    }
    trials.extend(faults::trials());
    let conclusion = libtest_mimic::run(&Arguments::from_args(), trials);
    loopcheck_runtimes::shutdown();
    conclusion.exit();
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
