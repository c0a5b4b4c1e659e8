//! What cases cannot say about the model of browsers: stalls, refusals, scale and explanations.

#[path = "../common/mod.rs"]
mod common;
mod dom;
mod explanations;
mod inexact;
mod input;
mod modules;
mod readings;
mod refusals;
mod scale;
mod silent_timers;
mod stalls;
mod window;

use loopcheck_core::{Completeness, MaxStall, Program, SourceKind};

const HOST: &str = "browser";

/// A script, with `log` and `busy` to hand, after some markup.
fn script(html: &str, source: &str) -> Program {
    let tools = "const log = console.log, busy = (ms) => { const start = Date.now(); while (Date.now() - start < ms); };";
    Program { html: html.to_owned(), ..Program::script(format!("{tools} {source}")) }
}

fn page(markup: &str) -> Program {
    Program { kind: SourceKind::Html, ..Program::script(markup) }
}

fn logs(program: &Program) -> Vec<String> {
    common::logs_of(program, HOST)
}

fn status(program: &Program) -> Completeness {
    common::explore(common::model(program, HOST), MaxStall::ORDINARY).status
}
