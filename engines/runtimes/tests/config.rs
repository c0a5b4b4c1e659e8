//! Config files and engine names, which need no runtime.

use std::{fs, time::Duration};

use loopcheck_core::{End, Limits, Outcome, Program, RunError, RunOptions};
use loopcheck_runtimes::{Config, ConfigError, is_installed, names, open};

fn load(text: &str) -> Result<Config, ConfigError> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("engines.yaml"), text).unwrap();
    Config::load(folder.path().join("engines.yaml"))
}

#[test]
fn a_file_from_windows_loads_in_its_own_order() {
    let text = "\u{feff}engines:\r\n  z:\r\n    command: [sh]\r\n    host: node\r\n    version: 1.10\r\n  a:\r\n    base: bun\r\n";
    let config = load(text).unwrap();
    assert_eq!(names(&config)[6..], ["z", "a"]);
    assert_eq!(open("z", &config).unwrap().info().version, "1.10");
}

#[test]
fn each_mistake_has_its_line() {
    for (entry, line, message) in [
        ("  b:\n    comand: [x]\n", 5, "unknown field `comand`"),
        ("  b:\n    command: [x]\n    host: nod@24\n", 6, "did you mean `node@24`?"),
        ("  b:\n    command: [x]\n", 5, "needs the `host`"),
        ("  b:\n    command: x --flag\n", 5, "a list"),
        ("  b:\n    command: [x, {file}]\n", 5, "quotes"),
        ("  b:\n    base: chromum\n", 5, "did you mean `chromium`?"),
        ("  b:\n    base: node\n    command: [x]\n", 5, "not both"),
        ("  b:\n    command: [x]\n    host: node\n    preload: p.js\n", 5, "`preload` does not go with"),
        ("  b:\n    base: node\n    log: stderr\n", 5, "`log` does not go with"),
        ("  b:\n    command: [x]\n    log: file\n", 6, "`stdout` or `stderr`"),
        ("  a:\n    base: bun\n", 4, "described twice"),
        ("  node:\n    base: bun\n", 4, "built-in"),
        ("  ../b:\n    base: bun\n", 4, "cannot be a name"),
    ] {
        let error = load(&format!("engines:\n  a:\n    base: node\n{entry}")).unwrap_err().to_string();
        assert!(error.contains(&format!("engines.yaml:{line}: ")) && error.contains(message), "{error}");
    }
}

#[test]
fn an_empty_or_absent_file_is_named() {
    assert!(load("").unwrap_err().to_string().contains("engines.yaml"));
    assert!(Config::load("absent.yaml").unwrap_err().to_string().starts_with("absent.yaml: cannot read"));
}

fn run_by_shell(script: &str, source: &str, timeout: Duration) -> Result<Outcome, RunError> {
    let config = load(&format!("engines: {{mine: {{command: [sh, -c, {script:?}], host: node}}}}")).unwrap();
    let options = RunOptions { attempt: 0, limits: Limits { timeout, ..Limits::default() } };
    open("mine", &config).unwrap().run(&Program::script(source), &options)
}

#[test]
fn a_command_that_never_gets_to_the_program_is_an_error() {
    let (long, short) = (Duration::from_secs(40), Duration::from_secs(2));
    for (script, timeout, cause) in [
        ("echo no such module >&2; exit 1", long, "status 1: no such module"),
        ("sleep 600", short, "still waiting"),
    ] {
        let result = run_by_shell(script, "f()", timeout);
        assert!(matches!(&result, Err(RunError::Failed(why)) if why.contains(cause)), "{result:?}");
    }
    let crash = Outcome { log: vec![], end: End::Exit { code: 1 } };
    assert_eq!(run_by_shell("! grep -q throw $0", "throw 1", long), Ok(crash));
}

#[test]
fn a_misspelt_engine_gets_a_suggestion() {
    let config = load("engines: {quickjs: {command: [absent-qjs], host: node}}").unwrap();
    let error = |spec| open(spec, &config).err().unwrap().to_string();
    assert!(error("chromum").contains("did you mean `chromium`?"));
    assert!(error("quikjs").contains("did you mean `quickjs`?"));
    assert_eq!(error("quickjs"), "quickjs was not found: `absent-qjs` is not on PATH");
    assert!(!is_installed("quickjs", &config) && is_installed("quickjs=sh", &config));
}

#[test]
fn a_command_may_print_its_log_on_standard_error() {
    let run = |setting: &str, lines: usize| {
        let command = "[sh, -c, 'echo banner; echo a >&2; echo b >&2']";
        let config =
            load(&format!("engines: {{mine: {{command: {command}, host: node, {setting}}}}}")).unwrap();
        let limits = Limits { lines, timeout: Duration::from_secs(40), ..Limits::default() };
        open("mine", &config).unwrap().run(&Program::script("f()"), &RunOptions { attempt: 0, limits })
    };
    assert_eq!(run("log: stderr", 9), Ok(Outcome::idle(["a", "b"])));
    assert_eq!(run("", 9), Ok(Outcome::idle(["banner"])));
    assert!(matches!(run("log: stderr", 1), Err(RunError::Limit { .. })));
}
