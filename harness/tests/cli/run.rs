//! `run`: choosing cases, engines and hosts, and what it prints.

use crate::sandbox::{Finished, RACE, Sandbox, TICK};

#[test]
fn a_rerun_keeps_the_executor() {
    let sandbox = Sandbox::new();
    sandbox.case("a.yaml", "console.log('a');", "[b]");
    sandbox.run("run a.yaml -e model --executor embedded", 1).says("--executor=embedded");
}

#[test]
fn a_failure_shows_the_diff_the_counts_the_rule_and_the_rerun() {
    let sandbox = Sandbox::new();
    sandbox.fake("1.0", "echo b; echo a").case("my cases/tick.yaml", TICK, "[a, b]");
    let failed = sandbox.run("run 'my cases' --engine model --engine fake --repeat 2", 1);
    for words in [
        "tick  pass   fail",
        "FAIL my cases/tick.yaml on fake (node@24)",
        "--- expected\n  +++ fake\n  + b\n    a\n  - b\n",
        "2 of 2  [b, a]  unexpected",
        "no schedule has `b` as line 1 of the log",
        "https://",
    ] {
        failed.says(words);
    }
    let rerun = failed.stdout.lines().find_map(|line| line.strip_prefix("  rerun: loopcheck ")).unwrap();
    sandbox.run(rerun, 1).says("2 of 2");
}

#[test]
fn json_has_the_documented_fields() {
    let sandbox = Sandbox::new();
    sandbox.fake("1.2.3", "echo a; echo b").case("cases/ticks/one.yaml", TICK, "[a, b]");
    let json = sandbox.run("run cases --engine fake --format json --repeat 3", 0).json();
    assert_eq!(json["format"], 1);
    assert_eq!(json["engines"], serde_json::json!([{"id": "fake", "version": "1.2.3", "host": "node@24"}]));
    assert_eq!(json["results"][0]["case"], "ticks/one");
    assert_eq!(
        json["results"][0]["observed"],
        serde_json::json!([{"log": ["a", "b"], "end": "idle", "count": 3}])
    );
}

#[test]
fn out_picks_its_format_from_the_extension() {
    let sandbox = Sandbox::new();
    sandbox.case("a.yaml", TICK, "[a, b]");
    for (out, start) in [("new/r.json", "{"), ("r.xml", "<?xml"), ("r.txt", "case")] {
        assert_eq!(sandbox.run(&format!("run a.yaml --engine model --out {out}"), 0).stdout, "");
        assert!(sandbox.read(out).starts_with(start), "{out}");
    }
}

#[test]
fn a_dash_is_standard_output() {
    let sandbox = Sandbox::new();
    let results = sandbox.case("a.yaml", TICK, "[a, b]").run("run a.yaml -e model --format json --out -", 0);
    sandbox.write("r.json", results.stdout).run("report r.json --out -", 0).says("# Conformance report");
    sandbox.run("lab a.yaml --out -", 0).says("<!doctype html>");
    assert!(!sandbox.path("-").exists());
}

#[test]
fn host_narrows_a_case_and_overrides_the_guess_for_a_program() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.yaml", "source: console.log(1)\nexpect: {browser: [1], node: [1], node@10: [1]}")
        .write("b.js", RACE);
    let hosts = |arguments| {
        sandbox.run(&format!("run --engine model --format json {arguments}"), 0).results(&["host"])
    };
    assert_eq!(hosts("a.yaml"), ["browser", "node@10", "node@26"]);
    assert_eq!(hosts("a.yaml --host node"), ["node@10", "node@26"]);
    assert_eq!(hosts("a.yaml --host node@20"), ["node@20"]);
    sandbox.write("c.yaml", "source: console.log(1)\nexpect: {node: [1], node@22+: [1]}");
    assert_eq!(hosts("c.yaml"), ["node@20", "node@26"]);
    assert_eq!(sandbox.run("run a.yaml c.yaml --list --host browser", 0).stdout, "a\n");
    assert!(matches!(hosts("b.js").as_slice(), [host] if host.starts_with("node@")));
    assert_eq!(hosts("b.js --host browser"), ["browser"]);
}

#[test]
fn a_run_that_checks_nothing_is_an_error() {
    Sandbox::new()
        .case("a.yaml", TICK, "[a, b]")
        .run("run a.yaml --engine model --host browser", 2)
        .says("nothing to run");
}

#[test]
fn versions_of_one_runtime_get_distinct_ids() {
    let sandbox = Sandbox::new();
    sandbox.fake("1.2", "echo a; echo b").case("a.yaml", TICK, "[a, b]");
    let ids = sandbox.run("run a.yaml -e fake -e fake -e fake=/bin/sh --format json", 0).results(&["engine"]);
    assert_eq!(ids, ["fake@1.2-1", "fake@1.2-2"]);
}

#[test]
fn shards_cover_every_case_once_and_keep_their_cases() {
    let sandbox = Sandbox::new();
    let ids = |shard| {
        sandbox.run(&format!("run cases -e model --format json --shard {shard}/3"), 0).results(&["case"])
    };
    for name in 'b'..='m' {
        sandbox.case(&format!("cases/{name}.yaml"), TICK, "[a, b]");
    }
    let before = [1, 2, 3].map(ids);
    let mut all = before.concat();
    all.sort();
    assert_eq!(all.concat(), "bcdefghijklm");
    assert!(before.iter().all(|shard| !shard.is_empty()), "{before:?}");

    sandbox.case("cases/a.yaml", TICK, "[a, b]");
    let after = [1, 2, 3].map(|shard| ids(shard).concat().replace('a', ""));
    assert_eq!(after, before.map(|shard| shard.concat()));
}

#[test]
fn fail_fast_stops_at_the_first_failure() {
    let sandbox = Sandbox::new();
    sandbox
        .case("c/1.yaml", TICK, "[a, b]")
        .case("c/2.yaml", TICK, "[b, a]")
        .case("c/3.yaml", TICK, "[a, b]");
    let stopped = sandbox.run("run c -e model --jobs 1 --fail-fast --format json", 1);
    assert_eq!(stopped.says("1 not run").results(&["verdict"]), ["pass", "fail"]);
}

#[test]
fn built_in_cases_are_picked_by_id_or_topic() {
    let sandbox = Sandbox::new();
    let listed = sandbox.run("run --list --case timers/", 0).stdout;
    assert!(listed.lines().count() > 1 && listed.lines().all(|line| line.starts_with("timers/")), "{listed}");
    let id = listed.split(' ').next().unwrap();
    assert_eq!(
        sandbox.run(&format!("run -e model --format json --case {id}"), 0).json()["cases"][0]["id"],
        id
    );
    sandbox.run(&format!("explore builtin:{id}"), 0);
    assert_eq!(sandbox.run("run --list builtin:timers", 0).stdout, listed);
    sandbox.run("run timers", 2).says("--case timers");
    sandbox.run("run --case timres", 2).says("did you mean `timers`?");
}

#[test]
fn colour_follows_the_conventions_and_logs_cannot_steer_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.case("a.yaml", r"console.log('\x1b[2J\x07\x9b')", "[a]");
    let output = |arguments: &str, variables: &[(&str, &str)]| {
        let mut command = sandbox.command(&format!("run a.yaml -e model {arguments}"));
        String::from_utf8(command.envs(variables.iter().copied()).output().unwrap().stdout).unwrap()
    };
    let coloured = output("--color always", &[("NO_COLOR", "1")]);
    assert!(coloured.contains("\x1b[31m") && coloured.contains(r"\u{1b}[2J\u{7}\u{9b}"), "{coloured}");
    assert!(!coloured.contains("\x1b[2J") && !coloured.contains(['\x07', '\u{9b}']));
    assert!(output("", &[("CLICOLOR_FORCE", "1")]).contains('\x1b'));
    assert!(!output("", &[]).contains('\x1b'));
}

#[test]
fn engines_lists_what_is_found_and_how_to_get_the_rest() {
    let sandbox = Sandbox::new();
    let output = sandbox.command("engines --format json").env("PATH", "").output().unwrap();
    let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let row = |id: &str| json["engines"].as_array().unwrap().iter().find(|row| row["id"] == id).unwrap();
    assert_eq!((&row("model")["found"], &row("bun")["found"]), (&true.into(), &false.into()));
    assert!(row("bun")["hint"].as_str().unwrap().contains("npm"));
}

#[test]
fn a_built_in_case_that_the_model_refuses_says_which_node_it_takes() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("run -e model --case writables/cork-holds-writes --host node@24");
    command.env("PATH", "").env_remove("LOOPCHECK_ENGINES");
    Finished::expecting(2, &mut command).says("it takes Node 24 (24.16 or later) on PATH");
}
