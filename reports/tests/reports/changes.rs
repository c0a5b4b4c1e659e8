use loopcheck_reports::{CaseResult, ChangeKind, Changes, EngineRecord, Results, Verdict, Verdict::*};

use crate::samples::{host, result, run, runtime};

fn on_bun(results: Vec<CaseResult>) -> Results {
    run(vec![runtime("bun", "1.5.0")], results)
}

fn kinds(earlier: &Results, present: &Results) -> Vec<ChangeKind> {
    Changes::between(earlier, present).0.iter().map(|change| change.kind).collect()
}

#[test]
fn each_pair_of_verdicts_has_its_kind() {
    // Rows are the earlier verdict and columns the present one, in the order of `Verdict::ALL`.
    let table = [". R R R c R", "F . c c c c", "F R . c c R", "F R c . c R", "c R c c . R", "F c c c c ."];
    for (before, row) in Verdict::ALL.into_iter().zip(table) {
        for (after, cell) in Verdict::ALL.into_iter().zip(row.split(' ')) {
            let expected = match cell {
                "R" => vec![ChangeKind::Regressed],
                "F" => vec![ChangeKind::Fixed],
                "c" => vec![ChangeKind::Changed],
                _ => vec![],
            };
            let [earlier, present] = [before, after].map(|verdict| on_bun(vec![result("a", "bun", verdict)]));
            assert_eq!(kinds(&earlier, &present), expected, "{before} to {after}");
        }
    }
}

#[test]
fn a_listed_failure_that_comes_and_goes_is_no_regression() {
    let lucky = CaseResult { baseline: Some("a race".into()), ..result("a", "bun", Pass) };
    assert_eq!(kinds(&on_bun(vec![lucky]), &on_bun(vec![result("a", "bun", Known)])), [ChangeKind::Changed]);
}

#[test]
fn new_and_gone_cases_are_listed_after_regressions() {
    let earlier = on_bun(vec![result("a", "bun", Pass), result("z", "bun", Pass)]);
    let changes =
        Changes::between(&earlier, &on_bun(vec![result("b", "bun", Fail), result("z", "bun", Fail)]));
    assert_eq!(changes.summary(), "1 regressed, 0 fixed, 1 new, 1 gone");
    let lines: Vec<_> = changes.0.iter().map(ToString::to_string).collect();
    assert_eq!(
        lines,
        ["z on bun (node@24): pass → fail", "b on bun (node@24): fail", "a on bun (node@24): pass"]
    );
}

#[test]
fn an_upgraded_runtime_is_compared_with_its_old_self_but_the_models_hosts_stay_apart() {
    let newer = |engine| CaseResult { host: host("node@26"), ..result("a", engine, Fail) };
    assert_eq!(
        kinds(&on_bun(vec![result("a", "bun", Pass)]), &on_bun(vec![newer("bun")])),
        [ChangeKind::Regressed]
    );

    let on_model = |results| run(vec![EngineRecord { host: None, ..runtime("model", "1") }], results);
    let passing = result("a", "model", Pass);
    assert_eq!(
        kinds(&on_model(vec![passing.clone()]), &on_model(vec![passing, newer("model")])),
        [ChangeKind::New]
    );
}
