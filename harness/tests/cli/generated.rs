//! Files in the repository that must agree with the code.

use std::{fs, path::Path};

use loopcheck::{Baselines, Suite};

use crate::sandbox::Sandbox;

#[test]
fn the_generated_docs_are_current() {
    for (command, file) in [("rules --format markdown", "docs/rules.md"), ("schema", "docs/case.schema.json")]
    {
        assert!(Sandbox::new().run(command, 0).stdout == read(file), "run: cargo run -- {command} > {file}");
    }
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish"] {
        Sandbox::new().run(&format!("completions {shell}"), 0).says("update-baseline");
    }
}

#[test]
fn every_built_in_known_failure_has_a_case_a_rule_and_a_reason() {
    let suite = Suite::built_in().unwrap();
    for known in Baselines::built_in().unwrap().failures() {
        assert!(suite.entries.iter().any(|entry| entry.id == known.case), "no such case: {known:?}");
        assert!(known.rule.is_some() && known.is_explained() && known.file.is_none(), "{known:?}");
    }
}

#[test]
fn every_built_in_cause_explains_some_failure() {
    let baselines = Baselines::built_in().unwrap();
    for (engine, cause) in baselines.causes() {
        let is_named = baselines.failures().any(|known| known.cause.as_ref() == Some(cause));
        assert!(is_named, "no entry for {engine} names {}", cause.name);
    }
}

#[test]
fn the_cases_in_the_manual_pass_on_the_model() {
    let sandbox = Sandbox::new();
    for (index, block) in read("docs/cases.md").split("```yaml\n").skip(1).enumerate() {
        sandbox.write(&format!("c/{index}.yaml"), block.split("```").next().unwrap());
    }
    assert_eq!(sandbox.run("run c -e model --format json", 0).results(&["verdict"]), ["pass"; 3]);
}

#[test]
fn the_manual_states_the_default_limits() {
    let (help, manual) = (Sandbox::new().run("explore -h", 0).stdout, read("docs/limits.md"));
    let help = help.split("Limits:").nth(1).unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
    let stated =
        help.split("--").filter_map(|flag| Some((flag.split(' ').next()?, flag.split_once("[default: ")?.1)));
    let rows: Vec<_> =
        stated.map(|(flag, rest)| format!("| `--{flag}` | {}", rest.split(']').next().unwrap())).collect();
    assert!(rows.len() == 7 && rows.iter().all(|row| manual.contains(row)), "{rows:#?}");
}

fn read(file: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(file)).unwrap()
}
