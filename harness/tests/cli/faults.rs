//! Broken engines and unwritable output.

use std::{
    net::Shutdown,
    os::{fd::OwnedFd, unix::net::UnixStream},
};

use crate::sandbox::{Finished, Sandbox, TICK};

#[test]
fn a_closed_standard_output_gets_a_message_and_no_panic() {
    let sandbox = Sandbox::new();
    sandbox.write("a.js", TICK);
    for arguments in [
        "run a.js -e model",
        "run a.js -e model --format json",
        "explore a.js a.js",
        "rules",
        "completions bash",
    ] {
        // A pipe would stay open while a fork on another thread had a copy of its other end.
        let (writer, _reader) = UnixStream::pair().unwrap();
        writer.shutdown(Shutdown::Write).unwrap();
        let finished = Finished::of(sandbox.command(arguments).stdout(OwnedFd::from(writer)));
        assert_eq!(finished.says("standard output was closed").code, Some(2), "{arguments}");
    }
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_run() {
    let sandbox = Sandbox::new();
    sandbox.fake("1", &format!("touch '{}'", sandbox.path("ran").display())).case("a.yaml", TICK, "[a, b]");
    for out in ["a.yaml/results.json", "tmp"] {
        sandbox.run(&format!("run a.yaml -e fake --out {out}"), 2).says(&format!("{out}: cannot be written"));
    }
    assert!(!sandbox.path("ran").exists());
}

#[test]
fn a_missing_engine_is_an_error() {
    Sandbox::new().case("a.yaml", TICK, "[a, b]").run("run a.yaml --engine node=./gone", 2).says("gone");
}

#[test]
fn a_crash_costs_one_case() {
    let sandbox = Sandbox::new();
    sandbox.fake("1", "grep -q crash \"$1\" && kill -SEGV $$; echo a; echo b");
    sandbox.case("c/1.yaml", "'crash'", "[]").case("c/2.yaml", TICK, "[a, b]");
    assert_eq!(sandbox.run("run c -e fake --format json", 2).results(&["verdict"]), ["error", "pass"]);
}

#[test]
fn an_engine_that_misbehaves_never_passes() {
    let sandbox = Sandbox::new();
    sandbox.case("a.yaml", TICK, "[a, b]");
    sandbox.fake("1", r"printf 'a\n\377\n'").run("run a.yaml -e fake", 1).says("+ \u{fffd}");
    sandbox.fake("1", "exec >&-").run("run a.yaml -e fake", 1).says("- a");
    let hangs = sandbox.fake("1", "exec sleep 600").run("run a.yaml -e fake --timeout 1 --format json", 2);
    assert_eq!(hangs.results(&["verdict"]), ["error"]);
}
