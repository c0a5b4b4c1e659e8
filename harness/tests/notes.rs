//! The notes in `reports/notes` are true: each program prints what its note says, on the versions that it names.

use std::{fs, path::Path, time::Duration};

use libtest_mimic::{Arguments, Completion, Failed, Trial};
use loopcheck::Baselines;
use loopcheck_core::{Limits, Program, RunOptions};
use loopcheck_runtimes::Config;

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// A note's text, and its three fenced blocks.
#[derive(Clone)]
struct Note {
    text: String,
    program: String,
    on_node: String,
    on_engine: String,
}

impl Note {
    fn read(path: &Path) -> Self {
        let text = fs::read_to_string(path).expect("a note can be read");
        let fenced = text.split("```").skip(1).step_by(2);
        let blocks: Vec<_> = fenced.filter_map(|block| Some(block.split_once('\n')?.1.to_owned())).collect();
        let Ok([program, on_node, on_engine]) = <[String; 3]>::try_from(blocks) else {
            panic!("{} needs a program, Node's log and the engine's log", path.display());
        };
        Self { text, program, on_node, on_engine }
    }

    fn is_about_a_cause(&self, engine: &str, name: &str) -> Result<(), Failed> {
        assert_ne!(self.on_node, self.on_engine);
        let baselines = Baselines::built_in()?;
        let is_described = baselines.causes().any(|(of, cause)| of == engine && cause.name == name);
        if is_described { Ok(()) } else { Err(format!("{engine}'s baseline has no cause {name}").into()) }
    }

    fn holds_on(&self, spec: &str, log: &str) -> Result<Completion, Failed> {
        let engine = loopcheck_runtimes::open(spec, &Config::default())?;
        let version = &engine.info().version;
        if !self.text.split([' ', ',']).any(|word| word == version) {
            return Ok(Completion::ignored_with(format!("the note is not about version {version}")));
        }
        let limits = Limits { timeout: PATIENCE, ..Limits::default() };
        let outcome = engine.run(&Program::script(&self.program), &RunOptions { attempt: 0, limits })?;
        assert_eq!(outcome.log, log.lines().collect::<Vec<_>>());
        Ok(Completion::Completed)
    }
}

/// A trial for each way to open `engine`, or an ignored one if there is none.
fn runs_on(engine: &str, name: &str, note: &Note, log: &str) -> Vec<Trial> {
    let specs = loopcheck_runtimes::specs_under_test(engine);
    if specs.is_empty() {
        return vec![Trial::test(format!("{name}::{engine}"), || Ok(())).with_ignored_flag(true)];
    }
    let trial = |spec: String| {
        let (note, log) = (note.clone(), log.to_owned());
        Trial::ignorable_test(format!("{name}::{spec}"), move || note.holds_on(&spec, &log))
    };
    specs.into_iter().map(trial).collect()
}

fn main() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../reports/notes");
    let mut trials = Vec::new();
    for engine in ["bun", "deno"] {
        for file in fs::read_dir(folder.join(engine)).expect("the notes can be listed") {
            let path = file.expect("the notes can be listed").path();
            let note = Note::read(&path);
            let cause = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let name = format!("{engine}/{cause}");
            trials.extend(runs_on("node", &name, &note, &note.on_node));
            trials.extend(runs_on(engine, &name, &note, &note.on_engine));
            trials.push(Trial::test(format!("{name}::cause"), move || note.is_about_a_cause(engine, &cause)));
        }
    }
    let conclusion = libtest_mimic::run(&Arguments::from_args(), trials);
    loopcheck_runtimes::shutdown();
    conclusion.exit();
}
