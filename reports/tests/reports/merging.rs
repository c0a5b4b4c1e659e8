use loopcheck_reports::{EngineRecord, Results, Shard, Verdict};

use crate::samples::{result, run, runtime};

/// A file in which `engine` passes one case, named after the shard.
fn shard(engine: &str, shard: &str) -> (String, Results) {
    let record = EngineRecord { shards: vec![shard.parse().unwrap()], ..runtime(engine, "1.0.0") };
    let case = format!("case-{}", shard.replace('/', "-of-"));
    (format!("{engine}-{}.json", &shard[..1]), run(vec![record], vec![result(&case, engine, Verdict::Pass)]))
}

fn refusal(files: Vec<(String, Results)>) -> String {
    Results::merge(files).unwrap_err().to_string()
}

#[test]
fn shards_join_in_any_order() {
    let mut late = shard("bun", "2/2");
    (late.1.started_ms, late.1.ended_ms) = (2000, 9000);
    let merged = Results::merge(vec![late.clone(), shard("bun", "1/2")]).unwrap();
    assert_eq!((merged.engines.len(), merged.cases.len(), merged.results.len()), (1, 2, 2));
    assert_eq!((merged.started_ms, merged.ended_ms), (1000, 9000));
    assert_eq!(merged.gaps(), [""; 0]);
    assert_eq!(Results::merge(vec![shard("bun", "1/2"), late]).unwrap(), merged);
}

#[test]
fn missing_shards_are_named_for_each_engine_until_they_arrive() {
    let files = vec![shard("bun", "1/4"), shard("node", "1/4"), shard("node", "2/4")];
    let partial = Results::merge(files).unwrap();
    assert_eq!(partial.gaps(), ["Missing shard 2/4 for bun.", "Missing shards 3/4, 4/4 for bun, node."]);
    assert_eq!(partial.cases.len(), 2);

    let later = Results::merge(vec![("partial.json".into(), partial), shard("bun", "2/4")]).unwrap();
    assert_eq!(later.gaps(), ["Missing shards 3/4, 4/4 for bun, node."]);
}

#[test]
fn duplicates_are_refused() {
    let twice = refusal(vec![shard("bun", "1/2"), ("again.json".into(), shard("bun", "1/2").1)]);
    assert_eq!(twice, "duplicate results: bun-1.json and again.json both hold shard 1/2 on bun");

    let whole = run(vec![runtime("bun", "1.0.0")], vec![result("case-1-of-2", "bun", Verdict::Fail)]);
    let overlap = refusal(vec![shard("bun", "1/2"), ("whole.json".into(), whole)]);
    assert!(overlap.ends_with("both hold the case case-1-of-2 on bun"), "{overlap}");
}

#[test]
fn different_splits_and_different_suites_are_refused() {
    assert!(refusal(vec![shard("bun", "1/2"), shard("bun", "2/3")]).contains("shards 1/2 and 2/3"));

    let mut edited = shard("node", "1/2");
    edited.1.cases[0].source = "stop()".into();
    assert!(
        refusal(vec![shard("bun", "1/2"), edited]).contains("different programs for the case case-1-of-2")
    );
}

#[test]
fn a_program_includes_its_page_and_its_files() {
    let with = |engine: &str, html: &str, file: &str| {
        let (name, mut results) = shard(engine, "1/2");
        results.cases[0].html = html.into();
        results.cases[0].files.insert("a.js".into(), file.into());
        (name, results)
    };
    let first = || with("bun", "<p>", "f()\n");
    assert!(Results::merge(vec![first(), with("node", "<p>", "f()\r\n")]).is_ok());
    assert!(refusal(vec![first(), with("node", "<div>", "f()\n")]).contains("different programs"));
    assert!(refusal(vec![first(), with("node", "<p>", "g()\n")]).contains("different programs"));
}

#[test]
fn each_system_is_named_once() {
    let on = |os: &str, part: &str| {
        let (name, results) = shard("bun", part);
        (name, Results { os: os.into(), ..results })
    };
    let merged = Results::merge(vec![on("", "1/3"), on("linux", "2/3"), on("macos, linux", "3/3")]).unwrap();
    assert_eq!(merged.os, "linux, macos");
}

#[test]
fn versions_of_one_runtime_stay_apart() {
    let file = |version: &str| {
        (version.to_owned(), run(vec![runtime("node", version)], vec![result("a", "node", Verdict::Pass)]))
    };
    let merged = Results::merge(vec![file("22.1.0"), file("24.2.0")]).unwrap();
    let engines: Vec<_> = merged.results.iter().map(|result| &result.engine).collect();
    assert_eq!(engines, ["node@22.1.0", "node@24.2.0"]);
    assert_eq!(merged.engines[1].id, "node@24.2.0");
}

#[test]
fn a_shard_is_within_its_count() {
    for bad in ["0/2", "3/2", "1/0", "2", "a/b", "-1/2"] {
        assert!(bad.parse::<Shard>().is_err(), "{bad}");
    }
}
