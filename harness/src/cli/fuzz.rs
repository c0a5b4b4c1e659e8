//! `loopcheck fuzz`.

mod present;
mod programs;

use std::{
    collections::BTreeSet,
    fs,
    ops::Range,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use loopcheck_core::{Engine, EngineInfo, Host};
use loopcheck_reports::visible;
use loopcheck_runtimes::{Config, hide_passwords};

use super::{
    Error, Status, files,
    options::{ConfigArg, JobsArg, LimitArgs, TextOrJson, seconds},
    output, refuse,
};
use crate::{
    Baselines, KnownFailure, ModelPool, Suite,
    fuzz::{Finding, Fuzzer, Generator, KnownCause},
    interrupt,
    roster::Member,
    text,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  loopcheck fuzz --engine bun --out findings          300 programs from a new seed
  loopcheck fuzz --engine bun --seed 7 --time 600 --without modules,ports
  loopcheck fuzz --engine deno --baseline builtin     only what the suite does not show
  loopcheck fuzz --engine deno --reference node       children and workers too
  loopcheck fuzz --host browser --list-apis
  loopcheck fuzz --host node --generate --count 3     print programs, and run nothing")]
pub(super) struct Args {
    /// A name that `loopcheck engines` lists, NAME=PATH or webdriver=URL
    #[arg(short, long, value_name = "ENGINE", required_unless_present = "host")]
    engine: Option<String>,
    /// Which series of programs [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many programs [default: 300, or with --time no limit]
    #[arg(short = 'n', long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
    /// Stop after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<f64>,
    /// Start at this program of the series
    #[arg(long, value_name = "N", default_value_t = 0)]
    start: u64,
    /// The folder for findings; no file in it is overwritten [default: findings]
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Use only these APIs
    #[arg(long, value_name = "API", value_delimiter = ',')]
    only: Vec<String>,
    /// Leave these APIs out
    #[arg(long, value_name = "API", value_delimiter = ',')]
    without: Vec<String>,
    /// About how many callbacks a program has
    #[arg(long, value_name = "N", default_value_t = Generator::USUAL_CALLBACKS as u8, value_parser = clap::value_parser!(u8).range(1..=100))]
    callbacks: u8,
    /// Set aside what this baseline knows: a file, a folder of them, or `builtin`
    #[arg(long = "baseline", value_name = "PATH")]
    baselines: Vec<PathBuf>,
    /// Where the baselines' cases are, besides the built-in suite and --out
    #[arg(long, value_name = "PATH", requires = "baselines")]
    cases: Vec<PathBuf>,
    /// A correct runtime, which judges what the model cannot run; naming one adds children and workers to the programs [default: `node`, for an engine that imitates it]
    #[arg(long, value_name = "ENGINE")]
    reference: Option<String>,
    /// Does nothing, and is accepted for scripts that pass it
    #[arg(long = "no-screen", hide = true)]
    _no_screen: bool,
    #[command(flatten)]
    jobs: JobsArg,
    /// How to print the summary
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    /// Print the programs, or write them to --out, and run nothing
    #[arg(long, group = "dry", conflicts_with = "time")]
    generate: bool,
    /// List the APIs that --only and --without take
    #[arg(long, group = "dry")]
    list_apis: bool,
    /// With --generate or --list-apis, in place of an engine: `ecmascript`, `wintertc`, `browser`, `node` or a version such as `node@24`
    #[arg(long, value_name = "HOST", requires = "dry", conflicts_with = "engine")]
    host: Option<Host>,
    #[command(flatten)]
    config: ConfigArg,
    #[command(flatten)]
    limits: LimitArgs,
}

const USUAL_COUNT: u64 = 300;

pub(super) fn run(args: &Args) -> Result<Status, Error> {
    args.jobs.apply()?;
    let engine = args.open_engine()?;
    let host = engine.as_ref().map(|engine| engine.info().host).or(args.host).ok_or("name an --engine")?;
    let generator = args.generator(host)?;
    // Short enough to retype, and for JavaScript to read from the JSON.
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000));
    match engine {
        _ if args.list_apis => present::apis(&generator, args.format)?,
        Some(engine) if !args.generate => return fuzz(args, engine.as_ref(), generator, seed),
        _ => programs::emit(args, &generator, seed)?,
    }
    Ok(Status::Success)
}

fn fuzz(args: &Args, engine: &dyn Engine, generator: Generator, seed: u64) -> Result<Status, Error> {
    let model = &ModelPool::new(args.limits.limits())
        .executor(crate::Executor::EmbeddedFirst)
        .with_engines(args.reference.as_slice())
        .with_engines(args.engine.as_slice());
    let out = args.out.as_deref().unwrap_or(Path::new("findings"));
    let known = args.known_causes(engine.info(), out, model)?;
    files::check_writable(&out.join("finding.yaml"))?;
    let reference = args.open_reference(engine.info())?;
    let reference = reference.as_deref();
    if reference.is_none()
        && let Some(api) = generator.apis().iter().find(|api| api.needs_reference)
    {
        return Err(format!(
            "the model lacks {}; name a runtime to compare with, such as --reference node",
            api.name
        )
        .into());
    }
    let started = Instant::now();
    let deadline = args.time.map(|seconds| started + Duration::from_secs_f64(seconds));
    let indices = args.indices();
    let fuzzer = Fuzzer { engine, reference, model, generator, seed, indices, deadline, known };

    let EngineInfo { id, version, host } = engine.info();
    output::note(&visible(&format!("fuzzing {id} {version} as {host}, with seed {seed}")));
    let progress = present::Progress::new(args, started);
    let mut saved = Vec::new();
    interrupt::defer();
    let summary = fuzzer.run(|summary| {
        // Each finding is saved at once, so that it outlasts even a kill.
        for group in &summary.groups[saved.len()..] {
            let finding = &group.finding;
            let folder = if group.variant_of.is_some() { &out.join("variants") } else { out };
            saved.push(save(finding, folder, &args.replay_command(seed, finding.index)));
            progress.announce(group);
        }
        progress.update(summary);
    });
    drop(progress);

    let files: Vec<_> = saved.into_iter().collect::<Result<_, _>>()?;
    present::Report { fuzzer: &fuzzer, summary: &summary, files: &files, took: started.elapsed() }
        .print(args.format)?;
    Ok(match (summary.errors.is_empty(), summary.groups.is_empty()) {
        (false, _) => Status::Error,
        (true, false) => Status::Failure,
        (true, true) => Status::Success,
    })
}

/// Writes the case and its note under a name that is free, unless the same case is there already.
/// Gives the path of the case.
fn save(finding: &Finding, folder: &Path, replay: &str) -> Result<PathBuf, Error> {
    let yaml = finding.case.to_yaml();
    let stem = finding.cause.slug();
    let mut case = folder.join(format!("{stem}.yaml"));
    let is_taken = |path: &Path| path.symlink_metadata().is_ok();
    for number in 2.. {
        if fs::read_to_string(&case).is_ok_and(|existing| existing == yaml) {
            return Ok(case);
        }
        if !is_taken(&case) && !is_taken(&case.with_extension("md")) {
            break;
        }
        case.set_file_name(format!("{stem}-{number}.yaml"));
    }
    files::create(&case.with_extension("md"), &finding.note(replay))?;
    files::create(&case, &yaml)?;
    Ok(case)
}

impl Args {
    fn open_engine(&self) -> Result<Option<Box<dyn Engine>>, Error> {
        let Some(spec) = &self.engine else { return Ok(None) };
        let runtime = Member::open(spec, &self.config.load()?)?.runtime;
        Ok(Some(runtime.ok_or("the model is the judge of fuzzing; name a runtime, such as --engine node")?))
    }

    fn open_reference(&self, tested: &EngineInfo) -> Result<Option<Box<dyn Engine>>, Error> {
        const NODE: &str = "node";
        let Some(spec) = &self.reference else {
            let imitates_node = tested.host.is_node() && tested.id != NODE;
            // A note is of use even where Node is not installed.
            return Ok(imitates_node
                .then(|| loopcheck_runtimes::open(NODE, &Config::default()).ok())
                .flatten());
        };
        match Member::open(spec, &self.config.load()?)?.runtime {
            Some(reference) if reference.info().host.is_node() == tested.host.is_node() => {
                Ok(Some(reference))
            }
            _ => {
                Err(format!("--reference must be a runtime with a host like {}", tested.host.major_only())
                    .into())
            }
        }
    }

    fn generator(&self, host: Host) -> Result<Generator, Error> {
        // Comparing takes many runs, so what the model lacks is there only if it is asked for.
        let is_asked_for = self.reference.is_some() || !self.only.is_empty() || self.list_apis;
        let generator =
            if is_asked_for { Generator::with_unmodelled(host) } else { Generator::with_library(host) };
        let mut generator = generator.callbacks(self.callbacks.into()).without(&self.without)?;
        if !self.only.is_empty() {
            generator = generator.only(&self.only)?;
        }
        match generator.apis() {
            [] => Err("--only and --without leave no API".into()),
            _ => Ok(generator),
        }
    }

    fn indices(&self) -> Range<u64> {
        let count = self.count.unwrap_or(if self.time.is_some() { u64::MAX } else { USUAL_COUNT });
        self.start..self.start.saturating_add(count)
    }

    fn known_causes(
        &self,
        engine: &EngineInfo,
        out: &Path,
        model: &ModelPool,
    ) -> Result<Vec<KnownCause>, Error> {
        if self.baselines.is_empty() {
            return Ok(Vec::new());
        }
        let baselines = Baselines::named(&self.baselines)?;

        let mut entries = Suite::built_in().map_err(refuse)?.entries;
        for path in &self.cases {
            entries.extend(Suite::load(std::slice::from_ref(path), model).map_err(refuse)?.entries);
        }
        // The folder may be new, or hold other things than findings.
        entries.extend(Suite::load(&[out.to_owned()], model).unwrap_or_default().entries);
        let known = KnownCause::all(&baselines, &entries, engine);
        let found: BTreeSet<_> = known.iter().map(|known| &known.case).collect();
        for KnownFailure { case, .. } in baselines.of(&engine.id, &engine.version) {
            if !found.contains(case) {
                output::warn(&format!(
                    "the baseline's case {case} was not found, so it sets nothing aside; --cases names its folder"
                ));
            }
        }
        Ok(known)
    }

    /// The command that runs program `index` alone.
    fn replay_command(&self, seed: u64, index: u64) -> String {
        let mut words = vec!["loopcheck".to_owned(), "fuzz".to_owned()];
        words.extend(self.engine.iter().map(|engine| format!("--engine={}", hide_passwords(engine))));
        words.extend(self.reference.iter().map(|engine| format!("--reference={}", hide_passwords(engine))));
        words.extend(self.config.path.iter().map(|path| format!("--config={}", path.display())));
        words.extend([format!("--seed={seed}"), format!("--start={index}"), "--count=1".into()]);
        words.extend(self.only.iter().map(|api| format!("--only={api}")));
        words.extend(self.without.iter().map(|api| format!("--without={api}")));
        if usize::from(self.callbacks) != Generator::USUAL_CALLBACKS {
            words.push(format!("--callbacks={}", self.callbacks));
        }
        words.extend(self.limits.flags());
        text::command(&words)
    }
}
