//! Finding the end of a run, without changing its order.

use loopcheck_core::{Engine, Outcome, Program};

use crate::{
    ATTEMPTS, assert_log, attempt,
    common::{Check, checks},
    with_files,
};

pub const CHECKS: &[Check] = checks![
    the_last_line_is_never_lost,
    work_that_cannot_come_is_not_waited_for,
    the_order_is_that_of_a_plain_page
];

/// The paragraphs of a fixture, each a program.
fn programs(fixture: &str) -> impl Iterator<Item = Program> {
    let files = [
        ("data.txt", "text"),
        ("late.js", "console.log('late')"),
        ("outer.js", "import './inner.js'"),
        ("inner.js", "export {}"),
    ];
    fixture
        .split("\n\n")
        .map(move |source| Program { html: "<p>text</p>".into(), ..with_files(&files, source) })
}

fn the_last_line_is_never_lost(engine: &dyn Engine) {
    for (index, program) in programs(include_str!("fixtures/late.js")).enumerate() {
        if engine.info().id != "webkit" || !program.source.contains("scheduler") {
            assert_eq!(
                attempt(engine, &program, index as u32),
                Ok(Outcome::idle(["late"])),
                "{}",
                program.source
            );
        }
    }
}

fn work_that_cannot_come_is_not_waited_for(engine: &dyn Engine) {
    for program in programs(include_str!("fixtures/never.js")) {
        assert_log(engine, &program, &[]);
    }
}

/// The plain page is an iframe inside the program's: the runner does not touch its window.
fn the_order_is_that_of_a_plain_page(engine: &dyn Engine) {
    for program in programs(include_str!("fixtures/orders.js")) {
        let source = format!("const done = () => {{}};\n{}", program.source);
        let mut plain = Program { source: include_str!("fixtures/plain-page.js").into(), ..program.clone() };
        let page = format!(
            "<!doctype html><script>var {{ done }} = parent; console.log = parent.console.log</script>\
             <body>{}<script>{}</script>",
            program.html, program.source
        );
        plain.files.insert("plain.html".into(), page);

        let expected = attempt(engine, &plain, 0).unwrap();
        assert!(expected.log.len() > 2, "{expected:?} from {source}");
        for number in ATTEMPTS {
            let instrumented = Program { source: source.clone(), ..program.clone() };
            assert_eq!(
                attempt(engine, &instrumented, number).as_ref(),
                Ok(&expected),
                "attempt {number} of {source}"
            );
        }
    }
}
