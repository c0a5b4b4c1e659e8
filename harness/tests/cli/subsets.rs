//! The hosts `ecmascript` and `wintertc`: which rules and cases they have, and what they refuse.

use crate::sandbox::Sandbox;

fn listed(sandbox: &Sandbox, host: &str) -> Vec<String> {
    let list = sandbox.run(&format!("run cases --list --host {host}"), 0).stdout;
    list.lines().map(|line| line.trim().to_owned()).collect()
}

fn cases() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, rest, source) in [
        ("promise", "expect: [a]", "Promise.resolve('a').then(console.log)"),
        // Neither a word in the text nor a variable of the program's own is a use of a global.
        (
            "words",
            "expect: {browser: [a]}",
            "var name = 'a', top; let document = 'setTimeout()'; console.log(name)",
        ),
        ("timer", "expect: [a]", "globalThis['set' + 'Timeout'](() => console.log('a'))"),
        ("stream", "expect: [a]", "new ReadableStream(); console.log('a')"),
        ("frame", "expect: {browser: [a]}", "self['requestAnimation' + 'Frame'](() => console.log('a'))"),
        ("loaded", "expect: {browser: [a]}", "addEventListener('DOMContentLoaded', () => console.log('a'))"),
        ("ruled-out", "rules: [paint]\nexpect: {browser: [a]}", "console.log('a')"),
        ("internal", "basis: internal\nexpect: {browser: [a]}", "console.log('a')"),
        ("page", "html: <p>\nexpect: {browser: [a]}", "console.log('a')"),
        ("node", "expect: {node: [a]}", "console.log('a')"),
        ("named", "expect: {wintertc: [a]}", "queueMicrotask(() => console.log('a'))"),
    ] {
        sandbox.write(&format!("cases/{name}.yaml"), format!("source: |\n  {source}\n{rest}\n"));
    }
    sandbox
}

#[test]
fn a_subset_takes_the_cases_that_keep_to_its_rules_and_its_globals() {
    let sandbox = cases();
    assert_eq!(listed(&sandbox, "ecmascript"), ["promise", "words"]);
    assert_eq!(listed(&sandbox, "wintertc"), ["named", "promise", "stream", "timer", "words"]);
    assert!(!listed(&sandbox, "browser").contains(&"named".to_owned()));
}

#[test]
fn an_engine_of_a_subset_runs_only_those_cases() {
    let sandbox = cases();
    for (script, status, verdict) in [("echo a", 0, "pass"), ("echo b", 1, "fail")] {
        let config = format!("engines: {{bare: {{command: [sh, -c, {script}], host: ecmascript}}}}");
        sandbox.write("engines.yaml", config);
        let run = sandbox.run("run cases --engine bare --strict --format json", status);
        let expected = ["promise", "words"].map(|case| format!("{case} ecmascript {verdict}"));
        assert_eq!(run.results(&["case", "host", "verdict"]), expected);
    }
}

#[test]
fn what_a_subset_leaves_out_is_refused_by_name() {
    let sandbox = Sandbox::new();
    for (host, source, what) in [
        (
            "ecmascript",
            "\nqueueMicrotask(() => {})",
            "`queueMicrotask`, which is not part of ecmascript (a.js:2",
        ),
        ("ecmascript", "throw 1", "an uncaught exception"),
        ("ecmascript", "Promise.reject(1)", "an unhandled rejection"),
        ("wintertc", "console.log(typeof document)", "`document`, which is not part of wintertc"),
        ("wintertc", "console.log('setImmediate' in self)", "`setImmediate`"),
        ("wintertc", "import('./a.js')", "`import()`"),
        ("wintertc", "fetch('a.js')", "relative to a page"),
    ] {
        sandbox.write("a.js", source).run(&format!("explore a.js --host {host}"), 3).says(what);
    }
    sandbox.write(
        "a.js",
        "const late = Promise.reject('a'); Promise.resolve().then(() => late.catch(console.log))",
    );
    sandbox.feed("a\n", "allows a.js --host ecmascript", 0);
    sandbox.write("a.html", "<p>").run("explore a.html --host wintertc", 3).says("a page, which is not part");
}

#[test]
fn a_new_case_can_be_for_a_subset() {
    let sandbox = Sandbox::new();
    sandbox.write("a.js", "Promise.resolve('a').then(console.log)").run("new a.js --host ecmascript", 0);
    let run = sandbox.run("run a.yaml --engine model --format json", 0);
    assert_eq!(run.results(&["host", "verdict"]), ["ecmascript pass"]);
}

#[test]
fn each_subset_has_only_rules_of_the_next_wider_host() {
    let rules = |host: &str| {
        let listed = Sandbox::new().run(&format!("rules --host {host} --format json"), 0).json();
        listed["rules"].as_array().unwrap().clone()
    };
    for (narrow, wide) in [("ecmascript", "wintertc"), ("wintertc", "browser"), ("ecmascript", "node")] {
        let (narrow, wide) = (rules(narrow), rules(wide));
        assert!(!narrow.is_empty() && narrow.len() < wide.len());
        assert!(narrow.iter().all(|rule| wide.contains(rule) && rule["basis"] == "standard"));
    }
}

#[test]
fn the_fuzzers_programs_keep_within_a_subset() {
    for host in ["ecmascript", "wintertc"] {
        let sandbox = Sandbox::new();
        sandbox
            .run(&format!("fuzz --host {host} --generate --seed 1 --count 30 --callbacks 5 --out made"), 0);
        let run = sandbox.run(&format!("run made --engine model --host {host} --format json"), 0);
        let verdicts = run.results(&["verdict"]);
        assert!(verdicts.len() == 30 && !verdicts.contains(&"unsupported".to_owned()), "{}", run.stdout);
    }
}
