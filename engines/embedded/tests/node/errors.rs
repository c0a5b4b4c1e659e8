//! What programs see of errors. The logs are those of real Node.

use loopcheck_core::{Completeness, Host, Judgement, Limits, Program};
use loopcheck_model::{Mode, Subject, node::Command};

use crate::common::*;

fn catching(code: &str, handler: &str) -> String {
    format!("try {{ {code} }} catch (error) {{ {handler} }}")
}

#[test]
fn boas_own_words_are_never_printed() {
    for code in [
        "[].reduce((a) => a)",
        "(class {})()",
        "1n + 1",
        "(1).toFixed(200)",
        "new Array(-1)",
        "new Promise()",
        "const a = 1; a = 2",
        "a; let a",
        "const { a } = null",
        "[...1]",
        "JSON.parse('[\\n\\n!')",
        "const it = (function* () { it.next() })(); it.next()",
    ] {
        let status = status(&catching(code, "console.log({ text: `${error}` })"), "node");
        assert!(
            matches!(&status, Completeness::Unsupported(what) if what.contains("that the engine made")),
            "{code}: {status:?}"
        );
    }
    assert_eq!(logs("console.log('not a callable function')", "node"), ["not a callable function"]);
}

#[test]
fn errors_about_promises_have_v8s_words() {
    let source = "const show = (error) => console.log(error.message);
        Promise.any([]).catch(show);
        const cycle = Promise.resolve().then(() => cycle);
        cycle.catch(show);";
    assert_eq!(
        logs(source, "node"),
        ["All promises were rejected,Chaining cycle detected for promise #<Promise>"]
    );
}

#[test]
fn a_search_in_text_that_the_model_cannot_know_decides_nothing() {
    for (code, test) in [
        ("null.a", "error.message.includes('Cannot read')"),
        ("process.nextTick(1)", "/must be of type/.test(error.message)"),
        ("throw new Error('a')", "error.stack.indexOf('Error') === 0"),
        ("throw new Error('a')", "Boolean(error.stack.match(/at /))"),
        ("throw 0", "process.versions.node.split('.')[1] < 50"),
    ] {
        let source = catching(code, &format!("console.log({test})"));
        assert!(matches!(status(&source, "node"), Completeness::Incomplete(_)), "{source}");
        assert!(!matches!(judge(&source, "node", "true"), Judgement::Forbidden(_)), "{source}");
    }
    let known = catching("throw new Error('rate limit')", "console.log(error.message.includes('rate'))");
    assert_eq!(logs(&known, "node"), ["true"]);
    let unused = catching("null.a", "error.stack.includes('a'); console.log(__filename.endsWith('js'))");
    assert_eq!(logs(&unused, "node"), ["true"]);
}

#[test]
fn nodes_errors_have_their_members() {
    for (code, shown, text) in [
        (
            "new (require('events'))().emit('error', 'a')",
            "error.code, error.context",
            "ERR_UNHANDLED_ERROR a",
        ),
        ("new (require('events'))().emit('error', AbortSignal.abort().reason)", "error.name", "AbortError"),
        ("throw new DOMException('', 'NotFoundError')", "error.code, error instanceof Error", "8 true"),
        (
            "require('assert').equal(1, 2, 'mine')",
            "String(error), error.operator, error.generatedMessage",
            "AssertionError [ERR_ASSERTION]: mine == false",
        ),
    ] {
        assert_eq!(logs(&catching(code, &format!("console.log({shown})")), "node"), [text]);
    }
    let aborted = "require('timers/promises').setTimeout(1, 0, { signal: AbortSignal.abort() })
        .catch((error) => console.log(error.constructor.name, error instanceof Error, 'status' in error))";
    assert_eq!(logs(aborted, "node"), ["AbortError true false"]);
    let warned = "process.on('warning', (it) => console.log(it.code, it.detail));
        process.emitWarning('a', { code: 'b', detail: 'c' })";
    assert_eq!(logs(warned, "node"), ["b c"]);
}

#[test]
fn text_that_the_model_cannot_know_is_never_compared_or_measured() {
    for test in [
        "error.message === \"Cannot read properties of null (reading 'a')\"",
        "((text) => text.length)(error.message)",
        "(({ message }) => message[0])(error)",
        "/null/.exec(error?.message) !== null",
        "`${error}`.slice(11, 14)",
        "['a b'].includes(error.stack)",
        "Object.keys(setTimeout(() => {})).length",
    ] {
        let reason = refusal(&catching("null.a", &format!("console.log({test})")), "node");
        assert!(reason.starts_with("comparing") || reason.starts_with("counting"), "{test}: {reason}");
    }
    let passed = "const kept = [error.message]; console.error(kept[0]); console.log(error.message === 'timeout', kept.length)";
    assert_eq!(logs(&catching("null.a", passed), "node"), ["false 1"]);
}

/// How the error that ends a program is told, with `name` for its file.
fn uncaught_error(program: &Program, name: &str) -> String {
    let subject = Subject { program, host: Host::NEWEST_NODE, limits: Limits::default() };
    let error = loopcheck_embedded::ask(subject, |model| {
        let loopcheck_model::Model::Node(executor) = model else { unreachable!("the host is Node") };
        let mut execution = executor.start(Mode::default());
        [Command::Main, Command::Drain].iter().find_map(|command| execution.run(command).error)
    });
    error.unwrap().unwrap().to_string().replace(program.file_name(), name)
}

#[test]
fn an_uncaught_error_is_told_with_its_place() {
    for (source, told) in [
        (
            "process.nextTick(() => {\n  throw new RangeError('too late')\n})",
            "RangeError: too late (main.cjs:2)",
        ),
        ("\n\nPromise.reject(new Error('lost'))", "Error: lost (main.cjs:3)"),
        ("1;\n\nconst a = missing", "ReferenceError: missing is not defined (main.cjs:3)"),
        ("Array.of(\n1,\nmissing)", "ReferenceError: missing is not defined (main.cjs:3)"),
        ("1;\nconst a = missing;\nconst b = missing", "ReferenceError: missing is not defined"),
        ("1;\nconst { a } = null", "TypeError"),
        ("process.nextTick(() => {\n  for (const a of 1);\n})", "TypeError"),
        ("\nprocess.nextTick(() => { for (const a of 1); })", "TypeError (main.cjs:2)"),
        ("const f = 1;\nf()", "TypeError (main.cjs:2)"),
        ("\nprocess.nextTick(1)", "TypeError [ERR_INVALID_ARG_TYPE] (main.cjs:2)"),
    ] {
        assert_eq!(uncaught_error(&Program::script(source), "main.cjs"), told);
    }
}

#[test]
fn an_error_at_the_top_of_a_module_has_its_line_or_none() {
    for (source, told) in [
        ("import 'node:os';\nconst a = missing", "ReferenceError: missing is not defined (main.mjs:2)"),
        ("import 'node:os';\nconst { a } = null", "TypeError"),
    ] {
        assert_eq!(uncaught_error(&Program::module(source), "main.mjs"), told);
    }
}
