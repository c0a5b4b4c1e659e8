//! Cases as the tests of `cargo test`.

mod absent;
mod fixture;

use std::{
    env,
    path::PathBuf,
    process::ExitCode,
    slice,
    sync::{Arc, PoisonError},
};

use absent::{Absent, name_in};
use fixture::{Fixture, Tallies};
use libtest_mimic::{Arguments, Trial};
use loopcheck_core::{Engine, Limits};
use loopcheck_reports::Tally;
use loopcheck_runtimes::OpenError;

use crate::{
    Baselines, ModelPool, Suite,
    error::Error,
    interrupt,
    judge::MODEL,
    roster::{self, Member},
    serve_if_worker,
};

/// A test for each case and engine, named `ENGINE::CASE`, or `model::CASE::HOST`.
///
/// Use it as the `main` of a test with `harness = false`. The model runs in further copies of that
/// test's executable, which stop in the constructor, so call the constructor before anything else.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     loopcheck::Trials::folder("tests/cases").runtimes(["node"]).run()
/// }
/// ```
#[must_use]
pub struct Trials {
    /// `None` for the built-in suite.
    folder: Option<PathBuf>,
    own_engines: Vec<Member>,
    runtimes: Option<Vec<String>>,
    config: Option<PathBuf>,
    baselines: Vec<PathBuf>,
    limits: Limits,
    repeat: u32,
    strict: bool,
    /// If thorough, the tests that the model may refuse.
    refusable: Option<Vec<String>>,
    /// Those that it may refuse only on a host with no real executor.
    hosted: Vec<String>,
}

impl Trials {
    /// The built-in suite, with the built-in baselines.
    pub fn built_in() -> Self {
        serve_if_worker();
        Self {
            folder: None,
            own_engines: Vec::new(),
            runtimes: None,
            config: env::var_os("LOOPCHECK_CONFIG").map(PathBuf::from),
            baselines: Vec::new(),
            limits: Limits::default(),
            repeat: 1,
            strict: false,
            refusable: None,
            hosted: Vec::new(),
        }
    }

    /// The cases and programs in a folder. A relative path starts at the package's root.
    pub fn folder(path: impl Into<PathBuf>) -> Self {
        Self { folder: Some(path.into()), ..Self::built_in() }
    }

    /// Adds an engine of your own.
    pub fn engine(mut self, engine: impl Engine + 'static) -> Self {
        self.own_engines.push(Member::runtime(&engine.info().id.clone(), Box::new(engine)));
        self
    }

    /// Looks for these runtimes in place of all. `LOOPCHECK_ENGINES` overrides this.
    pub fn runtimes<'a>(self, specs: impl IntoIterator<Item = &'a str>) -> Self {
        Self { runtimes: Some(specs.into_iter().map(str::to_owned).collect()), ..self }
    }

    /// Reads further runtimes from a config file, in place of the one that `LOOPCHECK_CONFIG` names.
    pub fn config(self, path: impl Into<PathBuf>) -> Self {
        Self { config: Some(path.into()), ..self }
    }

    /// Adds a baseline file, or a folder of them.
    pub fn baseline(mut self, path: impl Into<PathBuf>) -> Self {
        self.baselines.push(path.into());
        self
    }

    /// Sets the bounds on each program.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Has each runtime run each case this many times.
    pub fn repeat(self, times: u32) -> Self {
        Self { repeat: times.max(1), ..self }
    }

    /// Fails any `unsupported` or `inconclusive` that no baseline lists, as `run --strict` does.
    pub fn strict(self) -> Self {
        Self { strict: true, ..self }
    }

    /// Checks a `node` key on the model of every version from 18, and fails a case for which the
    /// model has no whole answer on a host that the case names, unless `refusable` names that test.
    /// A `*` there stands for any text, as in `model::signals/*`.
    pub fn thorough(self, refusable: &[&str]) -> Self {
        Self { refusable: Some(refusable.iter().map(ToString::to_string).collect()), ..self }
    }

    /// With [`Trials::thorough`]: the model must answer these tests only on the hosts whose runtime
    /// is installed, but on each of those, whether or not the case names it.
    pub fn needing_a_runtime(self, tests: &[&str]) -> Self {
        Self { hosted: tests.iter().map(ToString::to_string).collect(), ..self }
    }

    /// Runs the tests that the process's arguments select.
    pub fn run(self) -> ExitCode {
        let arguments = Arguments::from_args();
        // nextest starts a process for each test, which should load one case and open one engine.
        let only = arguments.filter.as_deref().filter(|name| arguments.exact && *name != SETUP_TRIAL);
        let tallies = Tallies::default();
        let trials = self.trials(only, &tallies).and_then(|trials| check_exact(trials, &arguments));
        let trials = trials.unwrap_or_else(|error| {
            let name = only.unwrap_or(SETUP_TRIAL);
            vec![Trial::test(name, move || Err(error.into()))]
        });
        let conclusion = libtest_mimic::run(&arguments, trials);
        interrupt::clean_up();
        // A filter may well pick only cases that an engine cannot run.
        if arguments.filter.is_none() && !conclusion.has_failed() {
            let tallies = tallies.lock().unwrap_or_else(PoisonError::into_inner);
            let has_judged = tallies.values().any(|tally| tally.judged() > 0);
            let is_at_fault =
                |(id, tally): &(&String, &Tally)| tally.judged() == 0 && (*id != MODEL || !has_judged);
            if let Some((id, _)) = tallies.iter().find(is_at_fault) {
                eprintln!("error: nothing was judged on {id}: every result is unsupported or inconclusive");
                return ExitCode::from(FAILED_TESTS);
            }
        }
        conclusion.exit_code()
    }

    fn trials(self, only: Option<&str>, tallies: &Tallies) -> Result<Vec<Trial>, Error> {
        interrupt::watch()?;
        let model = ModelPool::new(self.limits);
        let suite = self.load(&model, only)?;
        let mut baselines = if self.folder.is_none() { Baselines::built_in()? } else { Baselines::default() };
        self.baselines.iter().try_for_each(|path| baselines.load(path))?;
        let (runtimes, absent) = self.open(only)?;
        let mut members: Vec<_> =
            [Member::model()].into_iter().chain(self.own_engines).chain(runtimes).collect();
        roster::tell_apart(&mut members);

        let fixture = Arc::new(Fixture {
            model,
            baselines,
            repeat: self.repeat,
            strict: self.strict,
            refusable: self.refusable,
            hosted: self.hosted,
            tallies: tallies.clone(),
        });
        let entries: Vec<_> = suite.entries.into_iter().map(Arc::new).collect();
        let mut trials = Vec::new();
        for member in members.into_iter().map(Arc::new) {
            trials.extend(entries.iter().flat_map(|entry| fixture.trials(&member, entry)));
        }
        trials
            .extend(absent.iter().flat_map(|absent| entries.iter().filter_map(|entry| absent.trial(entry))));
        Ok(trials)
    }

    fn load(&self, model: &ModelPool, only: Option<&str>) -> Result<Suite, Error> {
        let is_wanted = |id: &str| only.is_none_or(|name| name.contains(&format!("::{id}")));
        let suite = match &self.folder {
            Some(folder) => Suite::load_where(slice::from_ref(folder), model, |id, _| is_wanted(id)),
            None => Suite::built_in_where(is_wanted),
        };
        suite.map_err(|errors| errors.iter().map(|error| format!("{error}\n")).collect::<String>().into())
    }

    fn open(&self, only: Option<&str>) -> Result<(Vec<Member>, Vec<Absent>), Error> {
        let config = roster::config(self.config.as_deref())?;
        let named = loopcheck_runtimes::required_specs();
        let is_required = !named.is_empty();
        let usual = || self.runtimes.clone().unwrap_or_else(|| loopcheck_runtimes::names(&config));
        let mut specs = if is_required { named } else { usual() };
        specs.retain(|spec| {
            let is_own = self.own_engines.iter().any(|own| own.id == *spec);
            spec != MODEL
                && !is_own
                && only.is_none_or(|name| name.starts_with(name_in(spec)) || name_in(spec) == "webdriver")
        });
        if !specs.is_empty() {
            roster::check_temporary_folder()?;
        }
        let (mut members, mut absent) = (Vec::new(), Vec::new());
        for (spec, member) in roster::open_each(&specs, &config) {
            match member {
                Ok(member) => members.push(member),
                Err(error @ OpenError::Unknown(_)) => return Err(error.into()),
                Err(error) => {
                    absent.push(Absent { spec: loopcheck_runtimes::hide_passwords(spec), error, is_required })
                }
            }
        }
        Ok((members, absent))
    }
}

/// The status with which Rust's test harness fails.
const FAILED_TESTS: u8 = 101;

/// The one test that there is when the cases, the config or a baseline cannot be read.
const SETUP_TRIAL: &str = "setup";

/// nextest lists the tests in one process and runs each in another, where it takes a test that is
/// ignored or missing for one that passed. That happens if a runtime opens only for the listing.
fn check_exact(trials: Vec<Trial>, arguments: &Arguments) -> Result<Vec<Trial>, Error> {
    let Some(name) = arguments.filter.as_deref().filter(|_| arguments.exact && !arguments.list) else {
        return Ok(trials);
    };
    let is_named = |trial: &Trial| trial.name() == name;
    if env::var_os("NEXTEST").is_some() && !trials.iter().any(is_named) {
        return Err("this test was listed, but its case or its engine is no longer there".into());
    }
    // An absent runtime's test fails with the cause.
    let is_wanted = |trial: &Trial| is_named(trial) && !arguments.ignored;
    Ok(trials
        .into_iter()
        .map(|trial| if is_wanted(&trial) { trial.with_ignored_flag(false) } else { trial })
        .collect())
}
