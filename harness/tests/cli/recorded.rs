//! `loopcheck new --record`, and the cases that it writes.

use loopcheck::{Case, Expectation, Host, Outcome};
use serde_json::json;

use crate::{
    diff::{UNMODELLED, engines},
    sandbox::{RACE, Sandbox, TICK},
};

const RECORD: &str = "new a.cjs --record a";

fn expectation(sandbox: &Sandbox) -> Expectation {
    let case = Case::from_yaml("a.yaml", &sandbox.read("a.yaml")).unwrap();
    case.expect.on(Host::NEWEST_NODE).unwrap().clone()
}

#[test]
fn a_recorded_case_holds_every_log_and_is_marked_in_every_report() {
    let sandbox = engines(UNMODELLED, "[ $run = 5 ] && echo rare || echo usual", "echo other");
    sandbox.run(RECORD, 0);
    assert_eq!(
        expectation(&sandbox),
        Expectation::AnyOf(vec![Outcome::idle(["rare"]), Outcome::idle(["usual"])])
    );
    let json = sandbox.run("run a.yaml -e a --format json", 0).json();
    assert_eq!(json["cases"][0]["recorded"], json!({ "engine": "a", "version": "1.0", "runs": 64 }));
    sandbox.run("run a.yaml -e b", 1).says("a (recorded)").says("was recorded from 64 runs of a 1.0");
    for (format, mark) in
        [("markdown", "## Recorded cases"), ("junit", "name=\"recorded\""), ("wptreport", "\"recorded\":{")]
    {
        sandbox.run(&format!("run a.yaml -e a --format {format}"), 0).says(mark);
    }
}

#[test]
fn of_too_many_logs_the_orders_that_they_share_are_recorded() {
    let sandbox = engines(UNMODELLED, "echo first; yes tick | head -n $((run % 14)); echo last", "");
    sandbox.run(RECORD, 0);
    let pairs = vec![("first".to_owned(), "last".to_owned())];
    assert_eq!(expectation(&sandbox), Expectation::Before { pairs, end: loopcheck::End::Idle });
}

#[test]
fn the_model_checks_a_recording_and_permits_what_it_missed() {
    let case = |source: &str, log: &str| {
        let source = source.trim_end().replace('\n', " ");
        format!(
            "source: |\n  {source}\nexpect: {{node: {log}}}\nrecorded: {{engine: a, version: '1', runs: 60}}"
        )
    };
    let sandbox = engines(RACE, "echo immediate; echo timer", "");
    sandbox.write("race.yaml", case(RACE, "[timer, immediate]")).run("run race.yaml -e model -e a", 0);
    sandbox
        .write("wrong.yaml", case(TICK, "[b, a]"))
        .run("run wrong.yaml -e model", 1)
        .says("has recorded a log");
    assert!(!sandbox.run("new race.yaml --out -", 0).stdout.contains("recorded"));
}

#[test]
fn runs_that_make_no_expectation_write_no_case() {
    for (script, code, reason) in [
        ("echo pid $$", 3, "`pid <varies>` changes from run to run"),
        ("yes", 3, "a run was stopped"),
        ("kill -KILL $$", 2, "was killed"),
    ] {
        let sandbox = engines(UNMODELLED, script, "");
        sandbox.run(&format!("{RECORD} --max-lines 5"), code).says(reason);
        assert!(!sandbox.path("a.yaml").exists());
    }
    let sandbox = engines(UNMODELLED, "[ -e \"$(dirname \"$1\")/a.sh\" ] && echo found || echo missing", "");
    sandbox.run(RECORD, 2).says("depends on the files around this program");
    sandbox.run("new a.cjs --record model", 2).says("takes a real runtime");
}
