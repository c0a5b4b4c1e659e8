//! `check` on the tests of `node:test` and of mocha.

use std::{fs, path::Path, process::Command};

use crate::{Tests, common::trials::named, project::Project, sandbox::Finished};

pub const TESTS: Tests = named![
    searches_tests_of_node_one_at_a_time,
    knows_how_a_test_of_node_can_fail,
    says_which_runners_work,
    finds_the_tests_of_a_folder,
    the_example_passes_until_its_fix_is_undone,
];

/// Mocha comes with the packages of the races.
pub const NEEDING_MOCHA: Tests =
    named![searches_tests_of_mocha_one_at_a_time, passes_no_test_that_did_not_run,];

/// It reads the same to both runners.
const SUITE: &str = "const { stat } = require('fs/promises');
const three = () => Promise.all([stat('.'), stat('.'), stat('.')]);
describe('store', () => {
  let isOpen = false;
  before(() => { isOpen = true; });
  it('reads', async () => { require('assert').ok(isOpen); await three(); });
  it('reads again', three);
  it.skip('is skipped', () => { throw new Error('ran'); });
  it('sleeps', async () => {
    let stats;
    stat('.').then((found) => { stats = found; });
    await new Promise((wake) => setTimeout(wake, 20));
    stats.isDirectory();
  });
});
";

fn verdicts(finished: &Finished) -> Vec<String> {
    let name = |finding: &serde_json::Value| {
        finding["test"].as_str().or(finding["file"].as_str()).unwrap().to_owned()
    };
    finished
        .json_lines()
        .iter()
        .map(|each| format!("{}: {}", name(each), each["verdict"].as_str().unwrap()))
        .collect()
}

fn searches_one_at_a_time(project: &Project) {
    let all = project.run("check store.test.cjs --format json", 1);
    let expected = [
        "store > reads: passed",
        "store > reads again: passed",
        "store > is skipped: skipped",
        "store > sleeps: flaky",
    ];
    assert_eq!(verdicts(&all), expected);
    let findings = all.json_lines();
    assert!(findings[0]["coverage"]["schedules"].as_u64() <= Some(6), "{}", findings[0]);
    assert_eq!(findings[0]["samples"], 1, "the runner's own clock is no sample");
    let failure = &findings[3]["failure"];
    assert_eq!(failure["error"]["at"]["line"], 13, "{failure:#}");
    assert_eq!(failure["race"]["failing"]["at"]["line"], 12, "{failure:#}");
    assert_eq!(failure["race"]["passing"]["at"]["line"], 11, "{failure:#}");

    assert_eq!(verdicts(&project.run("check store.test.cjs --test reads --format json", 0)), expected[..1]);
    project.run("check store.test.cjs --test sleeep", 2).says("unknown test");
    project.run("check store.test.cjs --test skipped", 2).says("nothing was checked");
    let shards = [("1/2", 0), ("2/2", 1)].map(|(shard, code)| {
        verdicts(&project.run(&format!("check store.test.cjs --shard {shard} --format json"), code))
    });
    assert_eq!(shards, [[expected[0], expected[2]], [expected[1], expected[3]]]);

    project.run("check store.test.cjs --test sleeps --out failing.json", 1);
    let replayed = project.run("replay store.test.cjs --schedule failing.json", 1);
    replayed.says("sleeps").says("isDirectory");
    assert_eq!(project.run("replay store.test.cjs --schedule failing.json", 1).stdout, replayed.stdout);
}

fn searches_tests_of_node_one_at_a_time(project: &Project) {
    project
        .write("store.test.cjs", format!("const {{ before, describe, it }} = require('node:test'); {SUITE}"));
    searches_one_at_a_time(project);
}

fn searches_tests_of_mocha_one_at_a_time(project: &Project) {
    project.link_packages();
    project.write("store.test.cjs", SUITE);
    searches_one_at_a_time(project);

    project.write(".mocharc.json", r#"{"ui": "tdd", "require": "./setup.cjs"}"#);
    project.write("setup.cjs", "globalThis.answer = 42;");
    project.write(
        "tdd.cjs",
        "suite('a', () => { test('b', () => { answer; }); test('c', () => { missing; }); });",
    );
    assert_eq!(verdicts(&project.run("check tdd.cjs --format json", 1)), ["a > b: passed", "a > c: broken"]);
}

fn knows_how_a_test_of_node_can_fail(project: &Project) {
    let source = "import { test } from 'node:test';
test('subtest', (t) => t.test('inner', () => { throw new Error('inside'); }));
test('late', () => { setTimeout(() => { throw new Error('too late'); }, 5); });
test('leaves an interval', () => { setInterval(() => {}, 100); throw new Error('early'); });
test('waits for ever', () => new Promise(() => new MessageChannel().port1.on('message', () => {})));
test('never settles', () => new Promise(() => {}));
test('todo', (t) => { t.todo(); throw new Error('known'); });
test('fake timers', (t) => { t.mock.timers.enable(); setTimeout(() => {}, 1e6); t.mock.timers.runAll(); });
";
    project.write("all.test.mjs", source);
    let finished = project.run("check all.test.mjs --format json", 1);
    let broken = ["subtest", "late", "leaves an interval", "waits for ever", "never settles"]
        .map(|name| format!("{name}: broken"));
    assert_eq!(
        verdicts(&finished),
        [&broken[..], &["todo: passed".into(), "fake timers: passed".into()]].concat()
    );
    for (finding, message) in
        finished.json_lines().iter().zip(["Error: inside", "Error: too late", "Error: early"])
    {
        assert_eq!(finding["failure"]["error"]["message"], message);
    }
}

fn passes_no_test_that_did_not_run(project: &Project) {
    let source = "const { test } = require('node:test');
test.only('only', () => {});
test('other', () => { throw new Error('ran'); });
test('skips itself', (t) => t.skip());
";
    project
        .write("only.cjs", source)
        .write("named.cjs", "require('node:test')(`at ${Date.now()}`, () => {});");
    let expected = ["only: passed", "other: broken", "skips itself: skipped"];
    assert_eq!(verdicts(&project.run("check only.cjs --format json", 1)), expected);
    project.run("check named.cjs", 3).says("whose name changes between runs");

    project.link_packages();
    project.write(
        "hook.cjs",
        "describe('a', () => { before(function () { this.skip(); }); it('b', () => {}); });",
    );
    project.run("check hook.cjs", 2).says("a > b: skipped");
    project.write("stuck.cjs", "it('a', () => new Promise(() => {})).timeout(0);");
    project.run("check stuck.cjs", 1).says("never finishes");
}

fn says_which_runners_work(project: &Project) {
    project.write("sum.test.js", "test('adds', () => expect(1 + 1).toBe(2));");
    project
        .run("check sum.test.js", 3)
        .says("a runner that is not installed")
        .says("`node:test` and of mocha");
    project.write("package.json", r#"{"devDependencies": {"jest": "*"}}"#);
    project.run("check sum.test.js", 3).says("tests for jest");
}

fn finds_the_tests_of_a_folder(project: &Project) {
    let throws = "throw new Error('not a test');";
    project.write("app/index.js", throws).write("app/node_modules/dep/test.js", throws);
    project
        .write("app/a.test.js", "require('node:test')('a', () => {});")
        .write("app/test/b.cjs", "console.log(1);");
    let finished = project.run("check app --format json", 0);
    assert_eq!(verdicts(finished.says("1 other file")), ["a: passed", "app/test/b.cjs: passed"]);
    project.write("programs/one.js", throws).write("programs/two.js", throws);
    project.run("check programs --out schedules/", 1).says("2 broken");
    project.run("replay programs/two.js --schedule schedules/two-2.json", 1).says("not a test");
    project.run("check tmp", 2).says("holds no JavaScript");
}

fn the_example_passes_until_its_fix_is_undone(project: &Project) {
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/npm-test");
    for file in ["package.json", "src/settings.mjs", "test/settings.test.mjs"] {
        project.write(file, fs::read(example.join(file)).unwrap());
    }
    let mut npm = Command::new("npm");
    npm.args(["test", "--", "--timeout=120"])
        .current_dir(project.path(""))
        .env("PATH", &project.path_variable);
    Finished::expecting(0, npm.env("npm_config_update_notifier", "false")).says("2 passed");

    let unfixed = project.read("src/settings.mjs").replace("if (saves === this.#saves) ", "");
    project.write("src/settings.mjs", unfixed);
    project.run("check test", 1).says("loads what was saved: flaky").says("from src/settings.mjs:17");
}
