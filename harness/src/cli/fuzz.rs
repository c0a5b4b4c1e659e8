//! `loopcheck fuzz`.

mod args;
mod present;
mod programs;

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

pub(super) use args::Args;
use loopcheck_core::{Engine, EngineInfo};
use loopcheck_reports::visible;
use loopcheck_runtimes::Config;

use super::{
    files, output,
    status::{Status, refuse},
};
use crate::{
    Baselines, KnownFailure, ModelPool, Suite,
    error::Error,
    fuzz::{Finding, Fuzzer, Generator, KnownCause, Summary},
    interrupt,
    roster::Member,
};

pub(super) fn run(args: &Args) -> Result<Status, Error> {
    args.jobs.apply()?;
    let engine = open_engine(args)?;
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
    let known = known_causes(args, engine.info(), out, model)?;
    files::check_writable(&out.join("finding.yaml"))?;
    let reference = open_reference(args, engine.info())?;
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
    status(&summary)
}

fn status(summary: &Summary) -> Result<Status, Error> {
    if !summary.errors.is_empty() {
        Ok(Status::Error)
    } else if !summary.groups.is_empty() {
        Ok(Status::Failure)
    } else if summary.permitted == 0 && summary.known.is_empty() && !interrupt::is_requested() {
        Err("no program was judged, so finding nothing says nothing about the engine".into())
    } else {
        Ok(Status::Success)
    }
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

fn open_engine(args: &Args) -> Result<Option<Box<dyn Engine>>, Error> {
    let Some(spec) = &args.engine else { return Ok(None) };
    let runtime = Member::open(spec, &args.config.load()?)?.runtime;
    Ok(Some(runtime.ok_or("the model is the judge of fuzzing; name a runtime, such as --engine node")?))
}

fn open_reference(args: &Args, tested: &EngineInfo) -> Result<Option<Box<dyn Engine>>, Error> {
    const NODE: &str = "node";
    let Some(spec) = &args.reference else {
        let imitates_node = tested.host.is_node() && tested.id != NODE;
        // A note is of use even where Node is not installed.
        return Ok(imitates_node.then(|| loopcheck_runtimes::open(NODE, &Config::default()).ok()).flatten());
    };
    match Member::open(spec, &args.config.load()?)?.runtime {
        Some(reference) if reference.info().host.is_node() == tested.host.is_node() => Ok(Some(reference)),
        _ => {
            Err(format!("--reference must be a runtime with a host like {}", tested.host.major_only()).into())
        }
    }
}

fn known_causes(
    args: &Args,
    engine: &EngineInfo,
    out: &Path,
    model: &ModelPool,
) -> Result<Vec<KnownCause>, Error> {
    if args.baselines.is_empty() {
        return Ok(Vec::new());
    }
    let baselines = Baselines::named(&args.baselines)?;

    let mut entries = Suite::built_in().map_err(refuse)?.entries;
    for path in &args.cases {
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
