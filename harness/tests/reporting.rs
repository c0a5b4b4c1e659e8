//! The `report` and `lab` commands, as a user runs them.

use std::{fs, process::Command};

use serde_json::{Value, json};
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    /// Standard output and standard error of a command that must exit with `status`.
    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> (String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_loopcheck"));
        let output =
            command.args(arguments.split(' ')).current_dir(&self.0).env("NO_COLOR", "1").output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{stdout}{stderr}");
        (stdout, stderr)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

const RACE: &str = "setTimeout(() => console.log('timer')); setImmediate(() => console.log('immediate'));";

fn case(expected: &str) -> String {
    format!("source: console.log('a')\nexpect:\n  node: [{expected}]\n")
}

fn verdicts(results: &str) -> Vec<Value> {
    let results: Value = serde_json::from_str(results).unwrap();
    let each = results["results"].as_array().unwrap().iter();
    let mut verdicts: Vec<_> =
        each.map(|result| json!([result["case"], result["host"], result["verdict"]])).collect();
    verdicts.sort_by_key(Value::to_string);
    verdicts
}

#[test]
fn merged_shards_equal_the_whole_run() {
    let folder = Folder::with(&[]);
    let run = "run --engine model --case ticks --format json";
    (1..=3).for_each(|shard| drop(folder.run(&format!("{run} --shard {shard}/3 --out {shard}.json"), 0)));
    let (merged, remarks) = folder.run("report 3.json 1.json 2.json --require-complete --format json", 0);
    assert_eq!(verdicts(&merged), verdicts(&folder.run(run, 0).0));
    assert_eq!(remarks, "");

    let (page, remarks) = folder.run("report 1.json 3.json", 0);
    assert!(
        page.contains("Missing shard 2/3 for model.") && remarks.contains("Missing shard 2/3"),
        "{remarks}"
    );
    folder.run("report 1.json 3.json --require-complete", 2);
    assert!(folder.run("report 1.json 2.json 1.json", 2).1.contains("duplicate results"));
}

#[test]
fn only_a_regression_exits_with_1() {
    let (good, bad) = (Folder::with(&[("a.yaml", &case("a"))]), Folder::with(&[("a.yaml", &case("b"))]));
    let run = "run a.yaml --engine model --format json";
    let folder = Folder::with(&[("good.json", &good.run(run, 0).0), ("bad.json", &bad.run(run, 1).0)]);

    assert!(folder.run("report bad.json --against good.json", 1).1.contains("regressed: a on model"));
    assert!(folder.run("report good.json --against bad.json", 0).0.contains("0 regressed, 1 fixed"));
    folder.run("report bad.json --against bad.json", 0);
    folder.run("report bad.json --out junit.xml", 0);
    assert!(folder.read("junit.xml").contains("<failure"));
}

#[test]
fn bad_input_is_refused_and_costs_no_file() {
    let folder = Folder::with(&[("cut.json", "{\"format\":1,\"eng"), ("old.md", "kept"), ("race.js", RACE)]);
    assert!(
        folder.run("report cut.json --out old.md", 2).1.contains("cut.json: the results file is cut short")
    );
    assert!(folder.run("report cut.json --format html --out ./cut.json", 2).1.contains("also an input"));
    assert!(folder.run("lab race.js --out race.js", 2).1.contains("also an input"));
    assert!(folder.run("lab", 2).1.contains("--out"));
    assert_eq!([folder.read("old.md"), folder.read("race.js")], ["kept", RACE]);
}

#[test]
fn wptreport_takes_an_engine_and_a_revision() {
    let engines = ["node", "bun"].map(|id| json!({"id": id, "version": "1", "host": "node@24"}));
    let folder =
        Folder::with(&[("r.json", &json!({"format": 1, "engines": engines, "results": []}).to_string())]);
    let (report, _) = folder.run("report r.json --format wptreport --engine bun --revision abc", 0);
    let report: Value = serde_json::from_str(&report).unwrap();
    assert_eq!([&report["run_info"]["product"], &report["run_info"]["revision"]], ["bun", "abc"]);
    assert!(folder.run("report r.json --engine bunn", 2).1.contains("did you mean `bun`?"));
}

#[test]
fn the_lab_prints_a_table_for_each_log() {
    let folder = Folder::with(&[("race.js", RACE), ("broken.js", "\nlet (")]);
    let (tables, _) = folder.run("lab race.js --host node@24", 0);
    for part in [
        "race.js on node@24: [immediate, timer]\nstep",
        "race.js on node@24: [timer, immediate]\nstep",
        "or: ",
    ] {
        assert!(tables.contains(part), "{tables}");
    }
    assert!(folder.run("lab race.js --host node@24 --max-traces 1", 0).0.contains("permits 1 more log"));
    assert!(folder.run("lab broken.js", 2).1.contains("broken.js:2"));
}

#[test]
fn the_tour_teaches_what_the_model_says() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_loopcheck"));
    let output =
        command.args(["run", "src/cli/lab/tour", "--engine", "model", "--format", "json"]).output().unwrap();
    let verdicts = verdicts(&String::from_utf8(output.stdout).unwrap());
    assert_eq!(verdicts.len(), 9);
    assert!(verdicts.iter().all(|result| result[2] == "pass"), "{verdicts:?}");
}
