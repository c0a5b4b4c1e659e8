//! Where Boa, left alone, would differ from V8. The logs are those of real Node.

use loopcheck_core::Completeness;

use crate::common::*;

/// Counts microtasks, for `at` to print.
const RULER: &str = "let n = 0; const at = (what) => () => console.log(what + n);
    const ruler = () => { n = 0; (function step() { Promise.resolve().then(() => ++n < 20 && step()) })() };";

#[test]
fn a_return_passes_through_delegation_on_time() {
    let source = format!(
        "{RULER} async function* inner() {{ try {{ yield 1 }} finally {{ at('inner')() }} }}
        async function* outer() {{ try {{ yield* inner() }} finally {{ at('outer')() }} }}
        const generator = outer();
        generator.next().then(() => {{ ruler(); generator.return().then(at('done')) }});"
    );
    assert_eq!(logs(&source, "node@24"), ["inner2,outer3,done4"]);
}

#[test]
fn node_10_wraps_an_awaited_promise() {
    let source = format!(
        "{RULER} async function ready() {{}} ruler(); (async () => {{ await ready(); at('resumed')() }})()"
    );
    assert_eq!(logs(&source, "node@10"), ["resumed3"]);
    assert_eq!(logs(&source, "node@18"), ["resumed1"]);
}

#[test]
fn using_is_refused_and_never_skipped() {
    for source in [
        "{ using a = { [Symbol.dispose]() { console.log('a') } } }",
        "(async () => { await using a = null })()",
    ] {
        assert!(
            matches!(status(source, "node"), Completeness::Unsupported(what) if what.contains("`using`")),
            "{source}"
        );
    }
}

#[test]
fn wrapped_operands_keep_their_meaning() {
    let source = "class Numbers { *[Symbol.iterator]() { yield 1; yield 2 } }
        async function* all() { yield* new Numbers(); yield* /* é 😀 */ [3].map((n) => n), yield *(`4`) }
        (async () => { for await (const n of new Numbers) console.log(-n); for await (const n of all()) console.log(n) })()";
    assert_eq!(logs(source, "node@18"), ["-1,-2,1,2,3,4"]);
}

#[test]
fn a_property_is_found_anew_after_objects_change_their_layout() {
    let redefine = "const made = {}; Object.defineProperty(this, 'v', { value: made }); return made";
    for (setup, change, expected) in [
        (format!("o = {{ get v() {{ {redefine} }} }}"), "", "object"),
        (format!("o = new (class {{ get v() {{ {redefine} }} }})"), "", "object"),
        ("o = { get v() { delete this.v; return (this.v = {}) } }".into(), "", "object"),
        ("p = { v() {}, w: 1 }, o = Object.create(p)".into(), "delete p.v", "undefined"),
        (
            "p = { u: 1, v: 'text' }, o = Object.create(p)".into(),
            "p.__defineGetter__('u', () => 1)",
            "string",
        ),
    ] {
        for read in ["o.v", "o?.v", "[o]?.[0].v", "o // note.\n  . v"] {
            let source =
                format!("const {setup}, read = () => {read}; read(); {change}; console.log(typeof read())");
            assert_eq!(logs(&source, "node"), [expected], "{source}");
        }
    }
}

#[test]
fn the_source_of_a_function_that_the_model_has_changed_is_not_printed() {
    let printed = status("console.log(String((o) => delete o.v))", "node");
    assert!(matches!(printed, loopcheck_core::Completeness::Unsupported(_)), "{printed:?}");
    assert_eq!(logs("console.log(String((o) => o.v))", "node"), ["(o) => o.v"]);
}

#[test]
fn a_class_is_told_by_its_source() {
    let source = "for (const it of [class {}, class B extends Map { constructor() {} }, function () {}, Map]) console.log(/^class/.test(it))";
    assert_eq!(logs(source, "node"), ["true,true,false,false"]);
}
