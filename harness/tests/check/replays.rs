//! `replay` and `lab --schedule`.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
};

use crate::{Tests, common::trials::named, programs::SLEEPER, project::Project, sandbox::Finished};

pub const TESTS: Tests = named![
    repeats_a_failure_and_steps_through_it,
    says_where_a_schedule_no_longer_fits,
    refuses_a_file_that_is_no_schedule,
    lets_a_debugger_stop_without_changing_the_order,
];

const REPLAY: &str = "replay app.cjs --schedule failing.json";

fn save_failure(project: &Project, source: &str) {
    project.write("app.cjs", source);
    project.run("check app.cjs --out failing.json", 1).says(&format!("loopcheck {REPLAY}"));
}

fn repeats_a_failure_and_steps_through_it(project: &Project) {
    save_failure(project, &format!("{SLEEPER}console.error('at', Date.now(), Math.random());"));
    let (first, second) = (project.run(REPLAY, 1), project.run(REPLAY, 1));
    assert_eq!(first.says("TypeError").stdout, "starting\n");
    assert!(first.stderr.starts_with("at "));
    assert_eq!((first.stdout, first.stderr), (second.stdout, second.stderr));

    project.run("lab app.cjs --schedule failing.json", 0).says("the 30 ms timer").says("with code 1");
    project.run("lab app.cjs --schedule failing.json --out lab.html", 0);
    assert!(project.read("lab.html").contains("the 30 ms timer"));
}

fn says_where_a_schedule_no_longer_fits(project: &Project) {
    save_failure(project, SLEEPER);
    project.write("app.cjs", "require('fs').stat(__filename, () => console.log(80));");
    let misfit = project.run(REPLAY, 2);
    misfit.says("no longer fits").says("it runs the 30 ms timer, line 4").says("the `stat` callback, line 1");
    project.run("lab app.cjs --schedule failing.json", 2).says("no longer fits");
    project.write("app.cjs", SLEEPER.replace("config.port", "config?.port"));
    project.run(REPLAY, 2).says("it ends, but the program");
}

fn refuses_a_file_that_is_no_schedule(project: &Project) {
    save_failure(project, SLEEPER);
    let schedule = project.read("failing.json");
    for (text, words) in [
        (schedule.replace("\"version\": 1", "\"version\": 2"), "format version 2"),
        (schedule[..schedule.len() / 2].to_owned(), "not a schedule"),
        ("{}".to_owned(), "not a schedule"),
    ] {
        project.write("failing.json", text);
        project.run(REPLAY, 2).says(words);
    }
}

fn lets_a_debugger_stop_without_changing_the_order(project: &Project) {
    save_failure(project, SLEEPER);
    let mut replay = project.command(&format!("{REPLAY} --inspect=0"));
    let mut replay = replay.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stderr = BufReader::new(replay.stderr.take().unwrap()).lines().map(Result::unwrap);
    let announcement = stderr.next().unwrap();
    let url = announcement.strip_prefix("Debugger listening on ").unwrap();
    assert!(url.starts_with("ws://127.0.0.1:"), "{url}");

    let mut debugger = Command::new("node");
    debugger
        .arg("--experimental-websocket")
        .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/check/debugger.mjs"));
    let seen = Finished::expecting(
        0,
        debugger.args([url, "app.cjs", "4", "config"]).env("PATH", &project.path_variable),
    );
    assert_eq!(seen.stdout, "undefined\n");
    assert!(stderr.any(|line| line.starts_with("TypeError")));
    stderr.for_each(drop);
    let finished = Finished::from(replay.wait_with_output().unwrap());
    assert_eq!((finished.code, finished.stdout.as_str()), (Some(1), "starting\n"));
}
