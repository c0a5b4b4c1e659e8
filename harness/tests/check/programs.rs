//! `check` on plain programs.

use serde_json::json;

use crate::{Tests, common::trials::named, project::Project};

pub const TESTS: Tests = named![
    tells_the_error_the_race_and_the_least_stall,
    calls_a_program_broken_that_always_fails,
    knows_each_kind_of_failure,
    names_both_sides_of_a_race_on_a_file,
    finds_what_needs_a_clock_or_chance,
    tells_a_limit_from_a_bound,
    passes_arguments_and_leaves_no_file,
    works_on_the_embedded_executor,
];

/// It fails if `stat` takes longer than the timer.
pub const SLEEPER: &str = "let config;
require('fs').stat(__filename, () => { config = { port: 80 }; });
console.log('starting');
setTimeout(() => console.log(config.port), 30);
";

fn tells_the_error_the_race_and_the_least_stall(project: &Project) {
    project.write("src/app.cjs", SLEEPER);
    (project.run("check src/app.cjs", 1).says("src/app.cjs: flaky"))
        .says("TypeError: Cannot read properties of undefined (reading 'port')")
        .says("app.cjs:4:")
        .says("It fails if this comes first:   the 30 ms timer, from src/app.cjs:4")
        .says("It passes if this comes first:  the `stat` callback, from src/app.cjs:2")
        .says("It then prints [starting, 80].")
        .says("a stall of 30 ms, and 1 departure");
    project.run("check src/app.cjs --max-stall 29", 0).says("passed");
    project.run("check src/app.cjs --max-stall 30", 1);
    let failure = &project.run("check src/app.cjs --max-stall any --format json", 1).json()["failure"];
    assert_eq!((&failure["stall_ms"], &failure["departures"]), (&json!(30), &json!(1)));
    assert_eq!(failure["error"]["at"], json!({ "file": "src/app.cjs", "line": 4 }));
    project
        .run("check src/app.cjs --format junit", 1)
        .says("<failure message=\"TypeError")
        .says("type=\"flaky\"");
}

fn calls_a_program_broken_that_always_fails(project: &Project) {
    project.write("app.cjs", "setImmediate(() => {});\nsetTimeout(() => { throw new Error('always'); });");
    project.run("check app.cjs", 1).says("app.cjs: broken").says("Error: always");
}

fn knows_each_kind_of_failure(project: &Project) {
    let start = "import { stat } from 'fs';\nlet ready;\nstat('.', () => { ready = true; });\nawait new Promise((go) => setTimeout(go));\n";
    for (ending, words) in [
        ("Promise.reject(new Error('unhandled'))", "Error: unhandled"),
        ("process.exitCode = 4", "It exits with status 4."),
        ("await new Promise(() => {})", "A top-level `await` never settles"),
    ] {
        project.write("app.mjs", format!("{start}if (ready) {ending};"));
        project.run("check app.mjs", 1).says("flaky").says(words);
    }
    project.write("app.mjs", format!("{start}process.exit(0);"));
    project.run("check app.mjs", 0);
}

fn names_both_sides_of_a_race_on_a_file(project: &Project) {
    let source = "const fs = require('fs');\nfs.unlink('data', () => {});\nfs.readFileSync('data');";
    project.write("data", "").write("app.cjs", source);
    let race = &project.run("check app.cjs --format json", 1).json()["failure"]["race"];
    assert_eq!(
        (&race["failing"]["at"]["line"], &race["passing"]["at"]["line"]),
        (&json!(2), &json!(3)),
        "{race}"
    );
    assert!(project.path("data").exists());
}

fn finds_what_needs_a_clock_or_chance(project: &Project) {
    project.write(
        "chance.cjs",
        "const n = Math.random();\nconsole.log(n);\nif (n > 0.6 && n < 0.7) throw new Error('unlucky');",
    );
    let finding = project.run("check chance.cjs --out chance.json --format json", 1).json();
    assert!(finding["failure"]["needs"].as_str().unwrap().starts_with("random numbers"));
    let replayed = project.run("replay chance.cjs --schedule chance.json", 1);
    assert_eq!(finding["failure"]["outcome"]["log"][0], replayed.stdout.trim());

    let timed = |most| {
        format!(
            "const start = Date.now();\nsetTimeout(() => require('assert').ok(Date.now() - start < {most}), 10);"
        )
    };
    project.write("clock.cjs", timed(50));
    project.run("check clock.cjs --out clock.json", 1).says("flaky").says("20 ms late");
    project.run("replay clock.cjs --schedule clock.json", 1).says("AssertionError");
    project.write("clock.cjs", timed(5000));
    project.run("check clock.cjs --max-samples 3", 0).says("3 sets of clock readings");

    for rare in ["new Date().getDate() === 31", "require('os').freemem() === 7"] {
        project.write("rare.cjs", format!("if ({rare}) throw new Error('missed');"));
        project.run("check rare.cjs", 3).says("at rare.cjs:1").says("--max-samples");
    }

    project.write("rare.cjs", "if (Math.random() === 0.123) throw new Error('missed');");
    project.run("check rare.cjs", 3).says("`Math.random()` at rare.cjs:1").says("--max-samples");
    project.run("check rare.cjs --max-samples 4", 0);
}

fn tells_a_limit_from_a_bound(project: &Project) {
    project.write("many.cjs", "for (let n = 0; n < 7; n++) require('fs').stat('.', () => console.log(n));");
    project
        .run("check many.cjs --max-schedules 60", 3)
        .says("60 schedules, with every one within 1 departure");
    project.run("check many.cjs --max-departures 1", 0).says("22 schedules");
    project.run("check many.cjs --max-schedules 5 --format junit", 3).says("<error");
    project.write("endless.cjs", "setInterval(() => {}, 10);");
    project.run("check endless.cjs --max-tasks 50", 3).says("--max-tasks");
    project.write("child.cjs", "require('child_process').execSync('true');");
    project.run("check child.cjs", 3).says("unsupported").says("a child process");
    project.write("typo.cjs", "let let = ;");
    project.run("check typo.cjs", 2).says("syntax error");
    project.run("check many.cjs --out many.cjs", 2).says("also an input");
}

fn passes_arguments_and_leaves_no_file(project: &Project) {
    project.write(
        "app.cjs",
        "require('fs').writeFileSync('made', '');\nprocess.exit(Number(process.argv[2] ?? 0));",
    );
    project.run("check app.cjs --out failing.json", 0);
    assert!(!project.path("failing.json").exists());
    project.run("check app.cjs --out failing.json -- 5", 1).says("status 5");
    project.run("replay app.cjs --schedule failing.json", 5);
    assert!(!project.path("made").exists());
}

fn works_on_the_embedded_executor(project: &Project) {
    project.write("app.cjs", SLEEPER);
    project
        .run("check app.cjs --executor embedded --out failing.json", 1)
        .says("the 30 ms timer, from app.cjs:4");
    assert_eq!(project.run("replay app.cjs --schedule failing.json", 1).stdout, "starting\n");
}
