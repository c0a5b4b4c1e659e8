//! `report` and `lab`.

use serde_json::json;

use crate::sandbox::{RACE, Sandbox, TICK};

#[test]
fn merged_shards_equal_the_whole_run() {
    let sandbox = Sandbox::new();
    let run = "run --engine model --case ticks --format json";
    for shard in 1..=3 {
        sandbox.run(&format!("{run} --shard {shard}/3 --out {shard}.json"), 0);
    }
    let merged = sandbox.run("report 3.json 1.json 2.json --require-complete --format json", 0);
    let fields = ["case", "host", "verdict"];
    assert_eq!(merged.results(&fields), sandbox.run(run, 0).results(&fields));
    assert_eq!(merged.stderr, "");

    let partial = sandbox.run("report 1.json 3.json", 0);
    for output in [partial.stdout, partial.stderr] {
        assert!(output.contains("Missing shard 2/3 for model."), "{output}");
    }
    sandbox.run("report 1.json 3.json --require-complete", 2);
    sandbox.run("report 1.json 2.json 1.json", 2).says("duplicate results");
}

#[test]
fn only_a_regression_exits_with_1() {
    let sandbox = Sandbox::new();
    sandbox.case("a.yaml", TICK, "[a, b]").run("run a.yaml --engine model --out good.json", 0);
    sandbox.case("a.yaml", TICK, "[b, a]").run("run a.yaml --engine model --out bad.json", 1);

    sandbox.run("report bad.json --against good.json", 1).says("regressed: a on model");
    sandbox.run("report good.json --against bad.json", 0).says("0 regressed, 1 fixed");
    sandbox.run("report bad.json --against bad.json", 0);
    sandbox.run("report bad.json --out junit.xml", 0);
    assert!(sandbox.read("junit.xml").contains("<failure"));
}

#[test]
fn bad_input_is_refused_and_costs_no_file() {
    let sandbox = Sandbox::new();
    sandbox.write("cut.json", "{\"format\":1,\"eng").write("old.md", "kept").write("race.js", RACE);
    sandbox.run("report cut.json --out old.md", 2).says("cut.json: the results file is cut short");
    sandbox.run("report cut.json --format html --out ./cut.json", 2).says("also an input");
    sandbox.run("lab race.js --out race.js", 2).says("also an input");
    sandbox.run("lab", 2).says("--out");
    sandbox.write("broken.js", "\nlet (").run("lab broken.js --out old.md", 2).says("broken.js:2");
    assert_eq!([sandbox.read("old.md"), sandbox.read("race.js")], ["kept", RACE]);
}

#[test]
fn wptreport_takes_an_engine_and_a_revision() {
    let sandbox = Sandbox::new();
    let engines = ["node", "bun"].map(|id| json!({"id": id, "version": "1", "host": "node@24"}));
    sandbox.write("r.json", json!({"format": 1, "engines": engines, "results": []}).to_string());
    let (command, commit) =
        ("report r.json --format wptreport --engine bun --revision", "c0ffee12".repeat(5));
    let report = sandbox.run(&format!("{command} {commit}"), 0).json();
    assert_eq!([&report["run_info"]["product"], &report["run_info"]["revision"]], ["bun", &commit]);
    sandbox.run(&format!("{command} c0ffee12"), 2).says("40 hex digits");
    sandbox.run("report r.json --engine bunn", 2).says("did you mean `bun`?");
}

#[test]
fn the_lab_prints_a_table_for_each_log() {
    let sandbox = Sandbox::new();
    (sandbox.write("race.js", RACE).run("lab race.js --host node@24", 0))
        .says("race.js on node@24: [immediate, timer]\nstep")
        .says("race.js on node@24: [timer, immediate]\nstep")
        .says("  or: ");
    sandbox.run("lab race.js --host node@24 --max-traces 1", 0).says("permits 1 more log");
}

#[test]
fn the_tour_teaches_what_the_model_says() {
    let sandbox = Sandbox::new();
    let tour = shlex::try_quote(concat!(env!("CARGO_MANIFEST_DIR"), "/src/cli/lab/tour")).unwrap();
    let run = format!("run {tour} --engine model --executor embedded --max-microtasks 5000 --format json");
    let results = sandbox.run(&run, 0).results(&["case", "verdict"]);
    let (passed, others): (Vec<_>, Vec<_>) = results.iter().partition(|result| result.ends_with(" pass"));
    // The tests of the real executor check the lesson on streams.
    assert_eq!(others, ["streams unsupported"]);
    assert_eq!(passed.len(), 15);
}
