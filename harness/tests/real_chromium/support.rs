//! The model, on either executor.

use std::time::Duration;

use loopcheck::{Executor, Host, Limits, ModelPool, Program};
use loopcheck_core::{Completeness, Exploration, SourceKind};

/// Patient, so that a loaded machine changes no answer.
pub fn patient() -> Limits {
    Limits { timeout: Duration::from_secs(600), ..Limits::default() }
}

pub fn pool(executor: Executor, limits: Limits) -> ModelPool {
    ModelPool::with_executable(env!("CARGO_BIN_EXE_loopcheck"), limits).executor(executor)
}

pub fn explore(model: &ModelPool, program: &Program) -> Exploration {
    model.ordinary_logs(program, Host::Browser, 1).unwrap()
}

/// A page with `code` on its second line.
pub fn page(code: &str) -> Program {
    Program { kind: SourceKind::Html, ..Program::script(format!("<script>\n{code}\n</script>")) }
}

#[track_caller]
pub fn refusal(model: &ModelPool, program: &Program) -> String {
    match explore(model, program).status {
        Completeness::Unsupported(reason) => reason,
        other => panic!("{} is {other:?}", program.source),
    }
}
