use loopcheck_reports::{Changes, Format, Results, Tally, Verdict};
use quick_junit::Report;
use serde_json::{Value, json};

use crate::samples::{every_verdict, page_data, result, run, runtime};

#[test]
fn markdown_reads_as_a_conformance_page() {
    insta::assert_snapshot!(Format::Markdown.render(&every_verdict()));
}

#[test]
fn only_passes_raise_a_score_and_it_never_rounds_up_to_all() {
    assert_eq!(Tally::from_iter(Verdict::ALL).score(), Some(33.3));
    assert_eq!(Tally::from_iter([Verdict::Unsupported, Verdict::Inconclusive]).score(), None);
    let nearly: Tally = std::iter::repeat_n(Verdict::Pass, 9999).chain([Verdict::Known]).collect();
    assert_eq!(nearly.score(), Some(99.9));
}

#[test]
fn markdown_fits_a_job_summary_however_much_fails() {
    let results = (0..6000).map(|n| {
        let mut result = result(&format!("topic-{n}/case"), "bun", Verdict::ALL[n % 6]);
        result.divergence = None;
        result.reason = Some(format!("{n} {}", "<".repeat(900)));
        result
    });
    let results = run(vec![runtime("bun", "1.5.0")], results.collect());
    let changes = Changes::between(&every_verdict(), &results);
    let page = Format::Markdown.render_with_changes(&results, Some(&changes));
    assert!(page.len() < 1024 * 1024, "{} bytes", page.len());
    assert!(page.contains("more left out for size"));
    assert!(page.contains("| **33.3%** | 1000 | 1000 | 1000 | 1000 | 1000 | 1000 |"));
}

#[test]
fn junit_counts_only_passes_as_successes() {
    let xml = Format::Junit.render(&every_verdict());
    let report = Report::deserialize_from_str(&xml).unwrap();
    assert_eq!((report.tests, report.failures, report.errors), (12, 1, 1));
    assert_eq!(report.test_suites[1].name.as_str(), "bun");
    assert_eq!(xml.matches("<skipped").count(), 3);
    for part in [
        "Line 1 of the log is `timer`, where the rules allow only `tick`.",
        "Rule tick-drain",
        "\n+ ",
        "Drains ticks late.",
    ] {
        assert!(xml.contains(part), "{part} is not in {xml}");
    }
}

#[test]
fn wptreport_names_products_as_wpt_fyi_does() {
    for (id, version, expected) in [
        ("node@24", "24.1.0", ["node.js", "24.1.0"]),
        ("webkit", "2.50.1", ["webkitgtk", "2.50.1"]),
        ("chromium", "156.0", ["chromium", "156.0"]),
        ("webdriver", "Safari 26.0", ["safari", "26.0"]),
        ("my-grid", "MicrosoftEdge 150.0", ["edge", "150.0"]),
        ("mine", "nightly build", ["mine", "nightly build"]),
    ] {
        let mut results = every_verdict();
        (results.engines[0].id, results.engines[0].version) = (id.into(), version.into());
        let text = Format::Wptreport.render(&results);
        let report: Value = serde_json::from_str(text.lines().next().unwrap()).unwrap();
        assert_eq!([&report["run_info"]["product"], &report["run_info"]["browser_version"]], expected);
    }
}

#[test]
fn wptreport_has_a_line_for_each_engine() {
    let text = Format::Wptreport.render(&every_verdict());
    let reports: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let [_, bun] = &reports[..] else { panic!("{text}") };
    let sha1_of_version = "6f9f33482da53ff8cae20b0359720e365ffcc25c";
    assert_eq!(
        bun["run_info"],
        json!({"product": "bun", "browser_version": "1.5.0", "os": "linux", "revision": sha1_of_version})
    );
    assert_eq!([&bun["time_start"], &bun["time_end"]], [1000, 3000]);

    let tests = bun["results"].as_array().unwrap();
    let statuses: Vec<_> =
        tests.iter().map(|t| json!([t["test"], t["status"], t["subtests"][0]["status"]])).collect();
    let expected = json!([
        ["/ticks/error", "ERROR", "NOTRUN"],
        ["/ticks/fail", "OK", "FAIL"],
        ["/ticks/inconclusive", "TIMEOUT", "TIMEOUT"],
        ["/ticks/known", "OK", "FAIL"],
        ["/ticks/pass", "OK", "PASS"],
        ["/ticks/unsupported", "PRECONDITION_FAILED", "PRECONDITION_FAILED"],
    ]);
    assert_eq!(json!(statuses), expected);
    assert_eq!(tests[0]["message"], "error: the engine crashed");
    assert_eq!(tests[0]["duration"], 40);
}

#[test]
fn json_reads_back() {
    let results = every_verdict();
    assert_eq!(serde_json::from_str::<Results>(&Format::Json.render(&results)).unwrap(), results);
}

#[test]
fn html_holds_each_log_once() {
    let data = page_data(&Format::Html.render(&every_verdict()));
    let tallies = [0, 1].map(|engine| data["engines"][engine]["tally"].clone());
    assert_eq!(tallies, [json!([6, 0, 0, 0, 0, 0]), json!([1, 1, 1, 1, 1, 1])]);
    assert_eq!(data["logs"].as_array().unwrap().len(), 2);
}

#[test]
fn an_empty_or_stopped_run_renders_and_says_so() {
    let stopped = Results { interrupted: true, ..run(vec![runtime("bun", "1.5.0")], Vec::new()) };
    for format in Format::ALL {
        let report = format.render(&stopped);
        assert!(report.ends_with('\n'), "{format}");
        let has_prose = matches!(format, Format::Junit | Format::Markdown | Format::Html);
        assert_eq!(report.contains("stopped before every case"), has_prose, "{format}");
    }
}
