use std::fs;

use loopcheck_reports::{Format, Results};

use crate::samples::every_verdict;

fn read(text: &str) -> Result<Results, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("results.json");
    fs::write(&path, text).unwrap();
    Results::read(&path).map_err(|error| error.to_string())
}

#[test]
fn a_file_cut_anywhere_says_so() {
    let whole = Format::Json.render(&every_verdict());
    for length in (0..whole.len() - 1).step_by(13) {
        let error = read(&whole[..length]).unwrap_err();
        assert!(error.contains("results.json: the results file is cut short"), "{error}");
    }
}

#[test]
fn other_faults_are_named() {
    let faults = [
        (r#"{"format": 2, "shape": "new"}"#, "unknown results format 2; this loopcheck reads format 1"),
        (r#"{"name": "a package"}"#, "missing field `format`"),
        ("<testsuites/>", "not a results file"),
        (
            r#"{"format":1,"engines":[],"results":[{"case":"a","engine":"x","host":"node","verdict":"pass"}]}"#,
            "`x`",
        ),
        (
            r#"{"format":1,"engines":[{"id":"x","version":"1"},{"id":"x","version":"2"}],"results":[]}"#,
            "same id",
        ),
    ];
    for (text, wanted) in faults {
        let error = read(text).unwrap_err();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn the_fewest_fields_suffice_and_a_byte_order_mark_does_no_harm() {
    let results = read(
        "\u{feff}{\"format\":1,\"later\":true,\"engines\":[{\"id\":\"node\",\"version\":\"24.16.0\"}],\r\n\
         \"results\":[{\"case\":\"timers/race\",\"engine\":\"node\",\"host\":\"node@24\",\"verdict\":\"fail\"}]}",
    );
    let results = results.unwrap();
    for format in Format::ALL {
        assert!(format.render(&results).contains("timers/race"), "{format}");
    }
}
