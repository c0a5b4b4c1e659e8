//! Known failures.

use crate::sandbox::{Sandbox, TICK};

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
        "case: two\n  versions: '1.5'\n  rule: ",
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
