//! Runs `tests/cases` on loopcheck's model and on this crate's runtime.

use std::process::ExitCode;

use loopcheck::{Engine, EngineInfo, Host, Outcome, Program, RunError, RunOptions, SourceKind, Trials};

struct Tiny(EngineInfo);

impl Engine for Tiny {
    fn info(&self) -> &EngineInfo {
        &self.0
    }

    fn run(&self, program: &Program, _: &RunOptions) -> Result<Outcome, RunError> {
        if program.kind != SourceKind::Script {
            return Err(RunError::Unsupported("modules and pages".into()));
        }
        let log = loopcheck_embedding_example::run(&program.source);
        log.map(Outcome::idle).map_err(|error| RunError::Failed(error.to_string()))
    }
}

fn main() -> ExitCode {
    let trials = Trials::folder("tests/cases");
    let info = EngineInfo { id: "tiny".into(), version: "0.1.0".into(), host: Host::NEWEST_NODE };
    trials.engine(Tiny(info)).runtimes([]).run()
}
