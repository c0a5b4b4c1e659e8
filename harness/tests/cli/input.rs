//! Finding files, reading them as people save them, and refusing bad ones.

use serde_json::json;

use crate::sandbox::{Sandbox, TICK};

#[test]
fn a_folder_yields_its_cases_and_programs() {
    let sandbox = Sandbox::new();
    let windows = "\u{feff}source: |\r\n  console.log('é');\r\nexpect:\r\n  node: |\r\n    é\r\n";
    sandbox.write("c/with space.YML", windows).case("c/тема/順序.v2.yaml", TICK, "[a, b]");
    sandbox.case("c/same.yaml", TICK, "[a, b]").write("c/same.js", TICK).write("c/notes.txt", "no case");
    sandbox.write("c/node_modules/x/index.js", "(").write("c/.github/ci.yml", "on: push");
    let results = sandbox.run("run c c/same.js -e model --format json", 0).results(&["case", "verdict"]);
    assert_eq!(results, ["same pass", "same.js pass", "with space pass", "тема/順序.v2 pass"]);
}

#[test]
fn a_js_file_is_a_module_by_nodes_rules() {
    let source = "process.nextTick(() => console.log('tick'));\nqueueMicrotask(() => console.log('job'));\n";
    let sandbox = Sandbox::new();
    sandbox.write("package.json", "{}").write("esm/package.json", r#"{"type": "module"}"#);
    sandbox.write("cjs/package.json", r#"{"type": "commonjs"}"#);
    for (file, more, first) in [
        ("plain.js", "// import nothing", "tick"),
        ("detected.js", "export {};", "job"),
        ("awaits.js", "await 0;", "job"),
        ("named.mjs", "", "job"),
        ("esm/deep/a.js", "", "job"),
        ("esm/a.cjs", "", "tick"),
    ] {
        let explored =
            sandbox.write(file, format!("{source}{more}")).run(&format!("explore {file} --format json"), 0);
        assert_eq!(explored.json()["outcomes"][0]["log"][0], json!(first), "{file}");
    }
    sandbox.write("cjs/a.js", "export {};").run("explore cjs/a.js", 2).says("syntax error");
    sandbox.run("explore detected.js --host node@18", 3).says(".mjs");
}

#[test]
fn a_syntax_error_points_at_the_line_of_the_file() {
    let sandbox = Sandbox::new();
    sandbox.write("a.yaml", "title: t\nsource: |\n  f();\n\n  let = = 1;\nexpect: {node: []}\n");
    sandbox.write("b.yaml", "expect: {node: []}\nsource: 'f('\n").write("c.cjs", "f();\n)\n");
    for command in ["run -e model", "explore", "allows", "new"] {
        for (file, place) in [("a.yaml", "a.yaml:5:"), ("b.yaml", "b.yaml:2:"), ("c.cjs", "c.cjs:2:")] {
            sandbox.run(&format!("{command} {file}"), 2).says("syntax error").says(place);
        }
    }
}

#[test]
fn every_bad_file_is_named_and_nothing_runs() {
    let sandbox = Sandbox::new();
    sandbox
        .case("c/good.yaml", TICK, "[a, b]")
        .write("c/empty.yaml", "")
        .write("c/invalid.yaml", "title: a\nsource: [\n");
    sandbox.write("c/latin.yaml", b"source: f()\ntitle: \xe9\n").write("c/open.yaml", "source: f()");
    let refused = sandbox.run("run c -e model --format json", 2);
    for words in [
        "c/empty.yaml: the file is empty",
        "c/invalid.yaml:2:",
        "c/latin.yaml:2:",
        "c/open.yaml: a case needs `expect`",
    ] {
        refused.says(words);
    }
    assert_eq!(refused.stdout, "");
}

#[test]
fn a_path_that_holds_no_case_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("docs/a.txt", "text");
    sandbox.run("run docs", 2).says("docs: this folder holds no case");
    sandbox.run("run docs/a.txt", 2).says("docs/a.txt: unknown kind of file");
    sandbox.run("run gone.yaml", 2).says("gone.yaml: cannot be read");
}

#[test]
fn explore_goes_on_after_a_bad_file() {
    let explored = Sandbox::new().write("a.js", TICK).run("explore gone.js a.js --format json", 2);
    assert_eq!(explored.says("gone.js").json()["file"], "a.js");
}

#[test]
fn a_config_gets_the_same_advice_as_a_case() {
    let sandbox = Sandbox::new();
    sandbox.write("engines.yaml", "engines:\n\ta: {base: node}\n");
    sandbox.run("engines", 2).says("engines.yaml:2:").says("not tabs");
}

#[test]
fn bad_flags_exit_with_2() {
    let sandbox = Sandbox::new();
    sandbox.run("run --engine nodee", 2).says("did you mean `node`?");
    sandbox.run("run --host broswer", 2).says("did you mean `browser`?");
    for flags in [
        "--repeat 0",
        "--jobs 0",
        "--shard 3/2",
        "--timeout 0",
        "--timeout inf",
        "--format pdf",
        "--update-baseline",
    ] {
        sandbox.run(&format!("run {flags}"), 2);
    }
}
