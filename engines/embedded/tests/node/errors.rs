//! What programs see of errors. The logs are those of real Node.

use loopcheck_core::{Completeness, Judgement};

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
