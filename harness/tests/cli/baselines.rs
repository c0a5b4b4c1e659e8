//! Known failures.

use crate::{
    common::processes::wait_until,
    sandbox::{Sandbox, TICK},
};

const WRONG: &str = "echo b; echo a";
const RIGHT: &str = "echo a; echo b";

fn sandbox(entry: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.case("cases/ticks/one.yaml", TICK, "[a, b]");
    sandbox.write(
        "known/fake.yaml",
        format!("# Ours.\nfailures:\n  - {{case: ticks/one, reason: Ticks run at once., {entry}}}\n"),
    );
    sandbox
}

const RUN: &str = "run cases -e fake --baseline known";
const UPDATE: &str = "run cases -e fake --baseline known --update-baseline";

#[test]
fn an_entry_excuses_only_its_versions() {
    let sandbox = sandbox("versions: 1.10");
    let known = sandbox.fake("1.10.2", WRONG).run(&format!("{RUN} --format json"), 0);
    assert_eq!(known.results(&["verdict", "baseline"]), ["known Ticks run at once."]);
    sandbox.run("run cases/ticks/one.yaml -e fake --baseline known/fake.yaml", 0);
    sandbox.case("other/one.yaml", TICK, "[a, b]").run("run other -e fake --baseline known", 1);
    sandbox.fake("1.1.0", WRONG).run(RUN, 1);
}

#[test]
fn a_listed_failure_that_passes_is_reported_unless_it_shows_only_sometimes() {
    sandbox("").fake("1.0", RIGHT).run(RUN, 0).says("stale: ticks/one now passes on fake");
    let sometimes = sandbox("sometimes: true");
    assert!(
        !sometimes.fake("1.0", RIGHT).run(&format!("{RUN} --update-baseline"), 0).stdout.contains("stale")
    );
    assert!(sometimes.read("known/fake.yaml").contains("ticks/one"));
}

#[test]
fn an_update_adds_versions_and_cases_and_keeps_the_reasons() {
    let sandbox = sandbox("versions: 1.3");
    sandbox
        .case("cases/two.yaml", TICK, "[a, b]")
        .fake("1.5.1", WRONG)
        .run(&format!("{RUN} --update-baseline"), 0);
    let updated = sandbox.read("known/fake.yaml");
    for words in [
        "# Ours.\n",
        "versions: 1.3 || 1.5\n  reason: Ticks run at once.",
        "case: two\n  file: ../cases/two.yaml\n  versions: '1.5'\n  rule: ",
    ] {
        assert!(updated.contains(words), "{updated}");
    }
    sandbox.run(RUN, 0);

    sandbox.fake("1.5.2", RIGHT).run(&format!("{RUN} --update-baseline"), 0);
    let updated = sandbox.read("known/fake.yaml");
    assert!(
        updated.contains("versions: '1.3'\n  reason: Ticks run at once.") && !updated.contains("two"),
        "{updated}"
    );
}

#[test]
fn an_update_creates_a_file_or_a_folder() {
    let sandbox = sandbox("");
    sandbox.fake("2.0", WRONG);
    for (path, file) in [("fresh", "fresh/fake.yaml"), ("any-name.yaml", "any-name.yaml")] {
        sandbox.run(&format!("run cases -e fake --baseline {path}"), 2).says(path);
        sandbox.run(&format!("run cases -e fake --baseline {path} --update-baseline"), 0);
        assert!(sandbox.read(file).starts_with("engine: fake"));
        sandbox.run(&format!("run cases -e fake --baseline {path}"), 0);
    }
}

#[test]
fn an_update_with_no_failure_leaves_a_baseline_for_the_next_run() {
    let sandbox = sandbox("");
    sandbox.fake("2.0", RIGHT).run("run cases -e fake --baseline fresh --update-baseline", 0);
    assert_eq!(sandbox.read("fresh/fake.yaml"), "engine: fake\nfailures: []\n");
    sandbox.run("run cases -e fake --baseline fresh", 0);
}

#[test]
fn a_baseline_never_excuses_an_error() {
    sandbox("").fake("1.0", "kill -SEGV $$").run(RUN, 2);
}

#[test]
fn a_bad_baseline_is_refused_with_its_line() {
    sandbox("versions: newest").fake("1.0", RIGHT).run(RUN, 2).says("known/fake.yaml:3:");
}

#[test]
fn an_entry_that_narrowly_misses_is_explained() {
    let sandbox = sandbox("versions: 1.3");
    sandbox.fake("1.5.0", WRONG).run(RUN, 1).says("lists this for fake 1.3, and this is 1.5.0");
    for typed in ["Ticks/one", "ticks/one.yaml", "cases/ticks/one.yaml"] {
        sandbox.write("known/fake.yaml", format!("failures: [{{case: {typed}, reason: why}}]"));
        sandbox.run(RUN, 1).says(&format!("lists `{typed}`, and this case's id is `ticks/one`"));
    }
    sandbox.write("ours.yaml", "failures: [{case: ticks/one, reason: why}]");
    sandbox.run("run cases -e fake --baseline ours.yaml", 1).says("its `engine` is `ours`");
}

#[test]
fn baselines_and_a_config_may_lie_among_the_cases() {
    let sandbox = sandbox("");
    sandbox.fake("1.0", WRONG).write("known/fake.yaml", "failures: [{case: cases/ticks/one, reason: why}]");
    for baseline in ["known", "known/fake.yaml"] {
        let finished = sandbox.run(&format!("run . -e fake --baseline {baseline} --format json"), 0);
        assert_eq!(finished.results(&["case", "verdict"]), ["cases/ticks/one known"]);
    }
}

#[test]
fn an_update_records_the_log_and_then_any_other_failure_fails() {
    let sandbox = sandbox("");
    sandbox.fake("1.0", WRONG).run(UPDATE, 0);
    let updated = sandbox.read("known/fake.yaml");
    assert!(
        updated.ends_with("reason: Ticks run at once.\n  excuses:\n  - log:\n    - b\n    - a\n"),
        "{updated}"
    );
    sandbox.run(RUN, 0);
    for other in ["echo a", "echo b; echo a; echo a", "echo b; echo a; exit 3"] {
        sandbox.fake("1.0", other).run(RUN, 1).says("lists another failure of this case: Ticks run at once.");
    }
}

#[test]
fn one_new_log_among_recorded_ones_fails() {
    let alternating = |sandbox: &Sandbox| {
        let mark = sandbox.path("mark").display().to_string();
        sandbox
            .fake("1.0", &format!("echo b; if [ -e {mark} ]; then rm {mark}; else touch {mark}; echo a; fi"));
    };
    for (excuses, status) in [("[[b, a]]", 1), ("[[b, a], [b]]", 0), ("any", 0), ("[]", 1)] {
        let sandbox = sandbox(&format!("excuses: {excuses}"));
        alternating(&sandbox);
        sandbox.run(&format!("{RUN} --repeat 2"), status);
    }
    sandbox("excuses: all").fake("1.0", WRONG).run(RUN, 2).says("known/fake.yaml:3:");
}

#[test]
fn a_recorded_log_reads_back_whatever_it_holds() {
    let sandbox = sandbox("");
    sandbox.fake("1.0", r"printf '1.10\n\n  null\n- a: #\033[0m\n'; exit 4").run(UPDATE, 0);
    sandbox.run(RUN, 0);
    sandbox.fake("1.0", "true").run(UPDATE, 0);
    sandbox.run(RUN, 0);
}

#[test]
fn a_new_failure_does_not_inherit_the_reason_of_an_old_one() {
    let sandbox = sandbox("versions: '1.0', excuses: [[b, a]]");
    for version in ["1.0", "2.0"] {
        let updated = sandbox.fake(version, "echo a").run(&format!("{UPDATE} --format json"), 0);
        assert!(updated.results(&["baseline"])[0].starts_with("Not yet explained"));
    }
    sandbox.fake("2.0", WRONG).run(RUN, 1);
    let old = sandbox.fake("1.0", WRONG).run(&format!("{RUN} --format json"), 0);
    assert_eq!(old.results(&["baseline"]), ["Ticks run at once."]);
}

#[test]
fn an_entry_with_no_record_excuses_no_crash_that_its_rule_cannot_be_about() {
    let crash = "echo a; exit 1";
    sandbox("rule: timer-lists").fake("1.0", WRONG).run(RUN, 0);
    sandbox("rule: timer-lists").fake("1.0", crash).run(RUN, 1);
    sandbox("").fake("1.0", crash).run(RUN, 0);

    let sandbox = sandbox("rule: timer-lists");
    sandbox.write("cases/ticks/one.yaml", sandbox.read("cases/ticks/one.yaml") + "rules: [timer-lists]\n");
    sandbox.fake("1.0", crash).run(RUN, 0);
}

/// Three cases that are each `one` in a run of their own folder. The engine fails those in `failing`.
fn namesakes(failing: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for id in ["one", "left/one", "right/one"] {
        let mark = if failing.contains(&id) { "// fails\n" } else { "" };
        sandbox.case(&format!("cases/{id}.yaml"), &format!("{mark}{TICK}"), "[a, b]");
    }
    sandbox.fake("1.0", &format!("if grep -q fails \"$1\"; then {WRONG}; else {RIGHT}; fi"));
    sandbox
}

#[test]
fn an_id_means_the_outermost_case_that_has_it() {
    let baseline = "failures: [{case: one, reason: About the outer one.}]";
    let sandbox = namesakes(&["one", "right/one"]);
    sandbox.write("known/fake.yaml", baseline);
    let passed = sandbox.run("run cases/left -e fake --baseline known --update-baseline", 0);
    assert!(!passed.stdout.contains("stale"));
    assert_eq!(sandbox.read("known/fake.yaml"), baseline);
    sandbox.run("run cases/right -e fake --baseline known", 1).says("is about").says("cases/one.yaml");
    sandbox.run("run cases/one.yaml -e fake --baseline known", 0);
}

#[test]
fn what_a_run_of_a_subfolder_records_holds_for_that_file_in_every_run() {
    let sandbox = namesakes(&["one", "left/one"]);
    for folder in ["left", "right"] {
        sandbox.run(&format!("run cases/{folder} -e fake --baseline known --update-baseline"), 0);
    }
    let verdicts = sandbox.run(&format!("{RUN} --format json"), 1).results(&["case", "verdict"]);
    assert_eq!(verdicts, ["left/one known", "one fail", "right/one pass"]);
    let mut from_inside = sandbox.command("run . -e fake --baseline ../../known --config ../../engines.yaml");
    assert!(from_inside.current_dir(sandbox.path("cases/left")).output().unwrap().status.success());
}

#[test]
fn a_baseline_that_was_moved_goes_by_its_ids() {
    let sandbox = sandbox("");
    sandbox.fake("1.0", WRONG).run(UPDATE, 0);
    sandbox.write("far/away/fake.yaml", sandbox.read("known/fake.yaml"));
    sandbox.run("run cases -e fake --baseline far/away", 0);
}

/// Makes the engine leave a file in `started`, and fail only once there is a file `go`.
fn hold_engine(sandbox: &Sandbox) {
    let (started, go) = (sandbox.path("started"), sandbox.path("go"));
    std::fs::create_dir(&started).unwrap();
    let wait = format!("touch {}/$$; until [ -e {} ]; do sleep 0.05; done", started.display(), go.display());
    sandbox.fake("1.0", &format!("{wait}; {WRONG}"));
}

fn wait_for_engines(sandbox: &Sandbox, count: usize) {
    wait_until("the engines run", || std::fs::read_dir(sandbox.path("started")).unwrap().count() >= count);
}

#[test]
fn updates_at_the_same_time_keep_each_others_entries() {
    let sandbox = Sandbox::new();
    hold_engine(&sandbox);
    let start = |id| {
        sandbox.case(&format!("cases/{id}.yaml"), TICK, "[a, b]");
        sandbox.start(&format!("run cases/{id}.yaml -e fake --timeout 60 --baseline known --update-baseline"))
    };
    let runs = ["p", "q", "r", "s"].map(start);
    wait_for_engines(&sandbox, runs.len());
    sandbox.write("go", "");
    for run in runs {
        assert!(run.wait_with_output().unwrap().status.success());
    }
    assert_eq!(sandbox.run(&format!("{RUN} --format json"), 0).results(&["verdict"]), ["known"; 4]);
}

#[test]
fn an_edit_that_is_saved_during_an_update_is_kept_even_if_it_is_broken() {
    let whole = "failures: [{case: ticks/one, reason: Reworded.}, {case: other, reason: Added.}]";
    for (edit, status, kept) in
        [(whole, 0, ["Reworded.", "Added."]), ("failures: [{case: oth", 2, ["[{", "oth"])]
    {
        let sandbox = sandbox("");
        hold_engine(&sandbox);
        let run = sandbox.start(&format!("{UPDATE} --timeout 60"));
        wait_for_engines(&sandbox, 1);
        sandbox.write("known/fake.yaml", edit).write("go", "");
        assert_eq!(run.wait_with_output().unwrap().status.code(), Some(status));
        let updated = sandbox.read("known/fake.yaml");
        assert!(kept.iter().all(|words| updated.contains(words)), "{updated}");
    }
}

#[test]
fn an_entry_for_a_wrong_log_does_not_excuse_a_gap_in_a_strict_run() {
    let sandbox = sandbox("excuses: [[b, a]]");
    sandbox.case("cases/two.yaml", &format!("// has it\n{TICK}"), "[a, b]");
    sandbox.fake("1.0", &format!("grep -q 'has it' \"$1\" || echo 'loopcheck: lacks it' >&2; {RIGHT}"));
    sandbox.run(&format!("{RUN} --strict"), 1);
    sandbox.run(&format!("{UPDATE} --strict"), 0);
    sandbox.run(&format!("{RUN} --strict"), 0);
}
