//! `explore`, `allows` and `new`.

use serde_json::json;

use crate::sandbox::{RACE, Sandbox, TICK};

const FAR_TIMERS: &str = "setTimeout(() => console.log('a'), 60);\nsetTimeout(() => console.log('b'), 0);\n";

#[test]
fn explore_prints_a_line_of_json_for_each_file_and_host_in_order() {
    let sandbox = Sandbox::new();
    sandbox.write("race.js", RACE).write("tick.js", TICK);
    let lines =
        sandbox.run("explore tick.js race.js --host node@24 --host node@20 --format json", 0).json_lines();
    let asked: Vec<_> =
        lines.iter().map(|line| json!([line["file"], line["host"], line["status"]])).collect();
    let wanted =
        ["tick.js", "race.js"].map(|file| ["node@24", "node@20"].map(|host| json!([file, host, "complete"])));
    assert_eq!(asked, wanted.concat());
    assert_eq!(lines[0]["outcomes"], json!([{"log": ["a", "b"], "end": "idle", "stall_ms": 0}]));
}

#[test]
fn explore_shows_forks_and_whether_stalls_give_more() {
    let sandbox = Sandbox::new();
    sandbox.write("race.js", RACE).write("far.cjs", FAR_TIMERS);
    sandbox
        .run("explore race.js", 0)
        .says("2 ordinary logs")
        .says("[immediate, timer]")
        .says("Logs part at the first line");
    sandbox.run("explore far.cjs", 0).says("1 ordinary log\n").says("Longer stalls give more");
    sandbox.run("explore far.cjs --max-stall any", 0).says("[a, b]  after a stall of");
}

#[test]
fn an_answer_that_is_not_whole_exits_with_3() {
    let sandbox = Sandbox::new();
    sandbox.write("a.js", "require('node:child_process').exec('true')").write("race.js", RACE);
    sandbox.run("explore a.js race.js", 3).says("unsupported").says("child").says("2 ordinary logs");
    sandbox.run("allows a.js", 3).says("child");
    sandbox.run("explore race.js --max-schedules 1", 3).says("incomplete");
    sandbox.run("new a.js", 3);
    assert!(!sandbox.path("a.yaml").exists());
}

#[test]
fn allows_reads_a_log_however_it_was_saved() {
    let sandbox = Sandbox::new();
    sandbox.write("tick.js", TICK);
    for log in ["a\nb\n", "a\nb", "a\r\nb\r\n", "\u{feff}a\nb\n"] {
        sandbox.feed(log, "allows tick.js --host node@24", 0).says("permitted");
        sandbox.write("seen.txt", log).run("allows tick.js --host node@24 --log seen.txt", 0);
    }
    sandbox.write("seen.txt", b"\xff\xfea\0").run("allows tick.js --log seen.txt", 2).says("UTF-8");
}

#[test]
fn allows_names_a_difference_that_cannot_be_seen() {
    let sandbox = Sandbox::new();
    sandbox.write("tick.js", TICK);
    for (log, words) in [
        ("a\nb\n\n", "line 3 is blank"),
        ("a\n \nb\n", "line 2 is blank"),
        ("a\nb \n", "line 2 differs from a possible one only in spaces"),
        ("\x1b[33ma\x1b[39m\nb\n", "or colour codes"),
        ("a\rb\r", "line 1 holds a carriage return"),
        ("", "the log is empty"),
    ] {
        sandbox.feed(log, "allows tick.js", 1).says(words);
    }
    assert!(!sandbox.feed("b \na\n", "allows tick.js", 1).stdout.contains("note:"));
}

#[test]
fn a_program_on_the_other_kind_of_host_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("race.js", RACE).run("explore race.js --host browser", 0).says("written for Node");
    assert_eq!(sandbox.run("explore race.js --host node@20", 0).stderr, "");
}

#[test]
fn new_copies_a_built_in_case_into_the_current_folder() {
    Sandbox::new()
        .run("new builtin:entry/module-microtasks-first", 0)
        .says("wrote module-microtasks-first.yaml");
}

#[test]
fn allows_explains_a_forbidden_log() {
    let sandbox = Sandbox::new();
    sandbox.write("tick.js", TICK);
    sandbox.feed("b\na\n", "allows tick.js", 1).says("`b` as line 1").says("`a`, from").says("https://");
    assert_eq!(sandbox.feed("a\n", "allows tick.js --format json", 1).json()["verdict"], "forbidden");
    sandbox.feed("a\nb\n", "allows tick.js --exit-code 1", 1);
}

#[test]
fn allows_reports_a_stall_and_shows_a_schedule() {
    let sandbox = Sandbox::new();
    sandbox.write("far.js", FAR_TIMERS);
    let json = sandbox.feed("a\nb\n", "allows far.js --host node --format json", 0).json();
    assert!(json["verdict"] == "permitted" && json["stall_ms"].as_u64() > Some(50), "{json}");
    sandbox
        .feed("a\nb\n", "allows far.js --host node --trace", 0)
        .says("stall of")
        .says("what happens")
        .says("> a");
    sandbox.feed("a\nb\n", "allows far.js", 2).says("--host");
}

#[test]
fn new_writes_a_case_that_passes_and_never_overwrites() {
    let sandbox = Sandbox::new();
    sandbox.write("race.js", RACE).run("new race.js", 0).says("race.yaml");
    assert!(sandbox.read("race.yaml").contains("any_of"));
    assert_eq!(sandbox.run("run race.yaml -e model --format json", 0).results(&["verdict"]), ["pass"]);
    sandbox.write("race.yaml", "mine").run("new race.js", 2).says("exists already");
    assert_eq!(sandbox.read("race.yaml"), "mine");
}

#[test]
fn new_takes_a_program_that_throws() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cjs", "console.log('before');\nthrow new Error('stop');").run("new a.cjs", 0);
    assert!(sandbox.read("a.yaml").contains("end: exit"));
}

#[test]
fn new_refuses_a_program_that_needs_its_neighbours() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cjs", "require('./b.cjs')").write("b.cjs", "console.log('b')");
    sandbox.run("new a.cjs", 2).says("files around");
}
