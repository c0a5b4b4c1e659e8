//! Programs that end, well or badly.

use std::{fs, path::Path, process::Command};

use loopcheck_core::{End, Engine, Input, Outcome, Program, RunError, RunOptions};

use crate::{
    common::{Check, checks, waiting::wait_until},
    patient, run,
};

pub const CHECKS: &[Check] = checks![
    the_log_is_standard_output,
    objects_look_as_in_node,
    a_module_imports_its_files,
    a_stored_program_runs_beside_its_neighbours,
    exits_keep_their_code_and_log,
    deep_nesting_is_no_fault_of_the_engine,
];

pub const ON_NODE: &[Check] = checks![
    later_attempts_print_the_same_lines,
    the_environment_is_clean,
    nothing_is_left_behind,
    files_stay_in_their_folder,
    what_needs_a_browser_is_refused_by_name,
    a_long_log_survives_an_exit,
    invalid_bytes_are_replaced,
    a_closed_output_ends_the_log,
    a_signal_is_an_error,
];

fn the_log_is_standard_output(engine: &dyn Engine) {
    let source = r"setTimeout(() => process.stdout.write('last'));
        console.log('a\n'); console.error('no'); console.warn('no'); console.info('b', 1);";
    assert_eq!(run(engine, source), Outcome::idle(["a", "", "b 1", "last"]));
}

fn objects_look_as_in_node(engine: &dyn Engine) {
    assert_eq!(run(engine, "console.log({ a: ['x', 1] }, '%s')").log, ["{ a: [ 'x', 1 ] } %s"]);
}

fn a_module_imports_its_files(engine: &dyn Engine) {
    let mut program = Program::module("import { n } from './lib/n.mjs'; console.log(await n);");
    program.files.insert("lib/n.mjs".into(), "export const n = 7;".into());
    assert_eq!(engine.run(&program, &patient()), Ok(Outcome::idle(["7"])));
}

fn a_stored_program_runs_beside_its_neighbours(engine: &dyn Engine) {
    let folder = tempfile::Builder::new().prefix("with space").tempdir().unwrap();
    let source = "console.log(require('./n.js'), require('fs').existsSync('Cargo.toml'));";
    fs::write(folder.path().join("-app.js"), source).unwrap();
    fs::write(folder.path().join("n.js"), "module.exports = 7").unwrap();
    let program = Program { path: Some(folder.path().join("-app.js")), ..Program::script(source) };
    assert_eq!(engine.run(&program, &patient()), Ok(Outcome::idle(["7 true"])));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

fn exits_keep_their_code_and_log(engine: &dyn Engine) {
    for (ending, code) in
        [("process.exit(3)", 3), ("undefinedName", 1), ("(function f() { f(); f(); })()", 1)]
    {
        let outcome = run(engine, &format!("console.log('a'); {ending}"));
        assert_eq!(outcome, Outcome { log: vec!["a".into()], end: End::Exit { code } }, "{ending}");
    }
}

/// Node and Bun throw. Deno's parser aborts the process.
fn deep_nesting_is_no_fault_of_the_engine(engine: &dyn Engine) {
    let result = engine.run(&Program::script("[".repeat(50_000) + &"]".repeat(50_000)), &patient());
    match engine.info().id.as_str() {
        "deno" => assert!(matches!(result, Err(RunError::Limit { .. })), "{result:?}"),
        _ => assert!(matches!(result, Ok(Outcome { end: End::Exit { .. }, .. })), "{result:?}"),
    }
}

fn later_attempts_print_the_same_lines(engine: &dyn Engine) {
    let source = "process.nextTick(console.log, 'tick'); Promise.resolve('job').then(console.log);";
    let second = RunOptions { attempt: 1, ..patient() };
    assert_eq!(engine.run(&Program::script(source), &second), Ok(Outcome::idle(["tick", "job"])));
    assert_eq!(engine.run(&Program::module(source), &second), Ok(Outcome::idle(["job", "tick"])));
}

fn the_environment_is_clean(engine: &dyn Engine) {
    assert!(std::env::var_os("CARGO_MANIFEST_DIR").is_some(), "Cargo sets this for tests");
    assert_eq!(run(engine, "console.log(process.env.CARGO_MANIFEST_DIR)").log, ["undefined"]);
}

fn nothing_is_left_behind(engine: &dyn Engine) {
    let source = "const child = require('child_process').spawn('sleep', ['600'], { stdio: 'inherit' });
        child.unref(); console.log(child.pid); console.log(__dirname); console.log(require('os').tmpdir());";
    let [grandchild, folder, temporary] = &run(engine, source).log[..] else {
        panic!("expected three lines")
    };
    assert!(!Path::new(folder).exists() && !Path::new(temporary).exists());
    wait_until("the grandchild has ended", || {
        let state = Command::new("ps").args(["-o", "stat=", "-p", grandchild]).output().unwrap().stdout;
        state.trim_ascii().first().is_none_or(|&state| state == b'Z')
    });
}

fn files_stay_in_their_folder(engine: &dyn Engine) {
    let folder = tempfile::tempdir().unwrap();
    for name in ["../up.txt".to_owned(), folder.path().join("far.txt").display().to_string()] {
        let program = Program { files: [(name, String::new())].into(), ..Program::script("") };
        let error = engine.run(&program, &patient()).unwrap_err().to_string();
        assert!(error.contains("outside the case's folder"), "{error}");
    }
}

fn what_needs_a_browser_is_refused_by_name(engine: &dyn Engine) {
    for (name, program) in [
        ("`input`", Program { input: vec![Input::Key("a".into())], ..Program::default() }),
        ("`html`", Program { html: "<p>".into(), ..Program::default() }),
        ("`hidden`", Program { hidden: true, ..Program::default() }),
    ] {
        let result = engine.run(&program, &patient());
        assert!(matches!(&result, Err(RunError::Unsupported(gap)) if gap.contains(name)), "{result:?}");
    }
}

fn a_long_log_survives_an_exit(engine: &dyn Engine) {
    let log = run(engine, "for (let i = 0; i < 3000; i++) console.log('x'.repeat(999)); process.exit()").log;
    assert_eq!(log.len(), 3000);
}

fn invalid_bytes_are_replaced(engine: &dyn Engine) {
    assert_eq!(run(engine, "process.stdout.write(Buffer.from([97, 255, 98]))").log, ["a\u{fffd}b"]);
}

fn a_closed_output_ends_the_log(engine: &dyn Engine) {
    let outcome =
        run(engine, "console.log('a'); require('fs').closeSync(1); setTimeout(() => process.exit(4), 50)");
    assert_eq!(outcome, Outcome { log: vec!["a".into()], end: End::Exit { code: 4 } });
}

fn a_signal_is_an_error(engine: &dyn Engine) {
    let result = engine.run(&Program::script("process.kill(process.pid, 'SIGKILL')"), &patient());
    assert!(matches!(&result, Err(RunError::Failed(why)) if why.contains("SIGKILL")), "{result:?}");
}
