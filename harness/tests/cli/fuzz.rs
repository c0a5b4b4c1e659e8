//! `loopcheck fuzz`.

use std::fs;

use crate::{
    common::processes::{signal, wait_until},
    sandbox::{Finished, Sandbox},
};

/// Prints each string of a program in the order of the text, as if every callback ran at once.
const EAGER: &str = r#"sed -n "s/.*console.log('\([^']*\)').*/\1/p" "$1""#;
const FUZZ: &str = "fuzz --engine fake --seed 1 --only ticks --callbacks 4 --jobs 1 --out found";

fn eager() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.fake("1.0.0", EAGER);
    sandbox
}

fn first_file(finished: &Finished) -> String {
    finished.json()["findings"][0]["file"].as_str().unwrap().to_owned()
}

#[test]
fn a_finding_is_a_case_that_the_model_passes_and_the_engine_fails() {
    let sandbox = eager();
    let finished = sandbox.run(&format!("{FUZZ} --count 6 --format json"), 1);
    let (json, file) = (finished.json(), first_file(&finished));
    assert_eq!((&json["programs"], &json["findings"][0]["engine"]), (&6.into(), &"fake".into()));
    sandbox.run(&format!("run {file} --engine model"), 0);
    sandbox.run(&format!("run {file} --engine fake"), 1);

    let note = sandbox.read(&file.replace(".yaml", ".md"));
    let replay = note.lines().find_map(|line| line.strip_prefix("loopcheck fuzz")).unwrap();
    let again = first_file(&sandbox.run(&format!("fuzz {replay} --out again --format json"), 1));
    assert_eq!(sandbox.read(&again), sandbox.read(&file));
}

#[test]
fn findings_overwrite_nothing_and_are_not_written_twice() {
    let sandbox = eager();
    let fuzz = || first_file(&sandbox.run(&format!("{FUZZ} --count 6 --format json"), 1));
    let file = fuzz();
    assert_eq!(fuzz(), file);
    sandbox.write(&file, "my own");
    assert_eq!(fuzz(), file.replace(".yaml", "-2.yaml"));
    assert_eq!(sandbox.read(&file), "my own");
}

#[test]
fn a_baseline_of_earlier_findings_sets_them_aside() {
    let sandbox = eager();
    sandbox.run(&format!("{FUZZ} --count 6"), 1).says("process.nextTick");
    sandbox.run("run found --engine fake --baseline fake.yaml --update-baseline", 0);
    let json = sandbox.run(&format!("{FUZZ} --count 6 --baseline fake.yaml --format json"), 0).json();
    assert!(json["known"].as_u64().unwrap() > 0 && json["findings"] == serde_json::json!([]), "{json}");
}

#[test]
fn a_variant_is_kept_apart_and_a_baseline_covers_it_too() {
    let sandbox = Sandbox::new();
    let two_triggers = r#"grep -q unref "$1" && grep -qF -e refresh -e setInterval "$1" && echo stray"#;
    sandbox.fake("1.0.0", &format!("{two_triggers} || echo 'loopcheck: lacks the rest' >&2"));
    let fuzz = "fuzz -e fake --seed 4 --only unref,refresh,intervals -j 1 --count 10 --format json";
    let json = sandbox.run(fuzz, 1).json();
    let findings = json["findings"].as_array().unwrap();
    let variants: Vec<_> =
        findings.iter().flat_map(|finding| finding["variants"].as_array().unwrap()).collect();
    assert!(!variants.is_empty(), "{json}");
    assert!(
        variants.iter().all(|variant| variant["file"].as_str().unwrap().starts_with("findings/variants/"))
    );
    let run = sandbox.run("run findings -e fake --baseline fake.yaml --update-baseline --format json", 0);
    assert_eq!(run.results(&["verdict"]), vec!["known"; findings.len() + variants.len()]);
    sandbox.run(&format!("{fuzz} --baseline fake.yaml"), 0);
}

#[test]
fn the_reference_judges_what_the_model_lacks() {
    let wrong = r#"echo usual; if grep -q terminate "$1"; then echo stray; fi"#;
    let sandbox = crate::diff::engines("", "echo usual", wrong);
    let fuzz = "fuzz -e b --reference a --only workers --callbacks 2 --seed 1 --count 5 -j 1 --format json";
    let finished = sandbox.run(fuzz, 1);
    let (json, file) = (finished.json(), first_file(&finished));
    assert!(json["compared"] == 5 && json["permitted"].as_u64() > Some(0), "{json}");
    assert_eq!(json["findings"][0]["recorded"]["engine"], "a");
    sandbox.run(&format!("run {file} -e a"), 0);
    sandbox.run(&format!("run {file} -e b"), 1);
    let note = sandbox.read(&file.replace(".yaml", ".md"));
    for part in
        ["prints `stray` where the program should have ended", "rests on this sample", "--reference=a"]
    {
        assert!(note.contains(part), "no `{part}` in:\n{note}");
    }
}

#[test]
fn ctrl_c_keeps_the_findings() {
    let sandbox = eager();
    let fuzz = sandbox.start(&format!("{FUZZ} --time 600 --format json"));
    let is_case = |file: fs::DirEntry| file.path().extension().is_some_and(|extension| extension == "yaml");
    let files = || fs::read_dir(sandbox.path("found")).into_iter().flatten().flatten();
    wait_until("a finding is written", || files().any(is_case));
    signal(fuzz.id(), libc::SIGINT);
    let finished = Finished::from(fuzz.wait_with_output().unwrap());
    assert_eq!((finished.code, &finished.json()["interrupted"]), (Some(130), &true.into()));
    sandbox.run(&format!("run {} --engine fake", first_file(&finished)), 1);
}

#[test]
fn time_bounds_a_run_and_one_that_judges_nothing_does_not_pass() {
    let sandbox = Sandbox::new();
    sandbox.fake("1.0.0", "echo 'loopcheck: lacks ticks' >&2");
    let json =
        sandbox.run(&format!("{FUZZ} --time 0.3 --format json"), 2).says("no program was judged").json();
    assert_eq!((&json["unsupported"], &json["permitted"]), (&json["programs"], &0.into()));
}

#[test]
fn an_engine_that_keeps_crashing_ends_the_run() {
    let sandbox = Sandbox::new();
    sandbox.fake("1.0.0", "kill -KILL $$");
    assert_eq!(sandbox.run(&format!("{FUZZ} --format json"), 2).json()["error"], 5);
}

#[test]
fn programs_can_be_printed_or_written() {
    let sandbox = Sandbox::new();
    let generate = "fuzz --host node --generate --seed 4 --count 3 --only ticks,timers";
    let printed = sandbox.run(generate, 0).stdout;
    sandbox.run(&format!("{generate} --out programs"), 0);
    assert!(printed.contains(&sandbox.read("programs/4-2.cjs")));
    sandbox.run(&format!("{generate} --out programs"), 2).says("exists already");
    assert!(!sandbox.run(&format!("{generate} --without ticks"), 0).stdout.contains("nextTick"));
}

#[test]
fn a_generated_case_is_judged_by_the_model() {
    let sandbox = eager();
    sandbox.run("fuzz --host node@24 --generate --seed 1 --count 8 --only require,ticks --out programs", 0);
    let mut files = fs::read_dir(sandbox.path("programs")).unwrap().map(|file| file.unwrap().path());
    let case = files.find(|file| file.extension().unwrap() == "yaml").unwrap();
    assert!(fs::read_to_string(case).unwrap().ends_with("expect:\n  node@24+:\n    any_permitted: true\n"));
    assert_eq!(sandbox.run("run programs -e model --format json", 0).results(&["verdict"]), ["pass"; 8]);
    let silent = sandbox.fake("1", "true").run("run programs -e fake --format json", 1);
    assert_eq!(silent.results(&["verdict"]), ["fail"; 8]);
}

#[test]
fn bad_usage_is_explained() {
    let sandbox = eager();
    sandbox.run("fuzz --host browser --list-apis", 0).says("MutationObserver");
    sandbox.run("fuzz --engine fake --only tick", 2).says("did you mean `ticks`?");
    sandbox.run("fuzz --engine fake --only ticks --without ticks", 2).says("leave no API");
    sandbox.run("fuzz --engine model", 2).says("name a runtime");
    sandbox.write("found", "a file").run(FUZZ, 2).says("cannot be written");
}
