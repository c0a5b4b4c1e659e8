//! The benchmark's races: each is found and repeated, and its mended twin does not fail.

use std::{
    fs,
    path::{Path, PathBuf},
};

use libtest_mimic::Trial;
use loopcheck_hosted::node::Installed;

use crate::{project::Project, sandbox::Finished};

/// Enough for a whole search of most twins. The bound is on schedules so that load changes nothing.
const SCHEDULES_FOR_A_TWIN: usize = 400;

pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../bench/fixtures/races")
}

/// They are ignored if there is no `node`.
pub fn trials(node: Option<&Installed>) -> Vec<Trial> {
    let mut names: Vec<_> = fs::read_dir(folder())
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.retain(|name| [".cjs", ".mjs", ".ts"].iter().any(|extension| name.ends_with(extension)));
    names.sort();
    let trial = |name: String| {
        let (node, is_ignored) = (node.cloned(), node.is_none());
        let trial = Trial::test(format!("races::{name}"), move || {
            try_race(&Project::new(&node.ok_or("this test needs Node 24 or later, and `npm ci`")?), &name);
            Ok(())
        });
        trial.with_ignored_flag(is_ignored)
    };
    names.into_iter().map(trial).collect()
}

fn try_race(project: &Project, name: &str) {
    let file = folder().join(name);
    let file = shlex::try_quote(file.to_str().unwrap()).unwrap();
    let found = project.run(&format!("check {file} --out failing.json --format json"), 1).json_lines();
    let failed: Vec<_> = found.iter().filter(|finding| finding["verdict"] != "passed").collect();
    assert!(failed.len() == 1 && failed[0]["verdict"] == "flaky", "{found:#?}");

    let race = &failed[0]["failure"]["race"];
    assert!(race["failing"]["at"]["line"].is_u64() && race["passing"]["at"]["line"].is_u64(), "{race:#}");

    let outcome = &failed[0]["failure"]["outcome"];
    let code = outcome["code"].as_i64().unwrap() as i32;
    let replayed = project.run(&format!("replay {file} --schedule failing.json"), code);
    assert_eq!(outcome["log"], serde_json::json!(replayed.stdout.lines().collect::<Vec<_>>()));

    let mut twin =
        project.command(&format!("check {file} --max-schedules {SCHEDULES_FOR_A_TWIN} --format json"));
    let findings = Finished::of(twin.env("MENDED", "1")).json_lines();
    assert_eq!(findings.len(), found.len());
    for finding in findings {
        let has_searched = finding["verdict"] == "incomplete" && finding["coverage"]["whole_within"].is_u64();
        let has_sampled = finding["verdict"] == "incomplete" && finding["samples"].as_u64() > Some(1);
        assert!(finding["verdict"] == "passed" || has_searched || has_sampled, "{finding:#}");
    }
}
