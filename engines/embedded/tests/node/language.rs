//! Where Boa, left alone, would differ from V8. The logs are those of real Node.

use loopcheck_core::{Completeness, MaxStall, Program};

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

#[test]
fn this_is_kept_through_several_arrows() {
    for holder in [
        "({ v: 1, m() { setTimeout(() => queueMicrotask(() => console.log(this.v))) } }).m()",
        "new (class { v = 1; async m() { await 0; (async () => () => console.log(this.v))().then((f) => f()) } })().m()",
        "function f(g = () => () => this.v) { console.log(g()()) // note\n} f.call({ v: 1 })",
        "(class { static v = 1; static { (() => () => console.log(this.v))()() } })",
        "exports.v = 1; (() => () => console.log(this.v))()()",
    ] {
        assert_eq!(logs(holder, "node"), ["1"], "{holder}");
    }
}

#[test]
fn a_shorter_length_drops_items_every_time() {
    for shorten in ["list.length = 0", "list.length--", "list.length -= 1"] {
        let source = format!(
            "const list = []; for (const n of [1, 2]) {{ list.push(n); {shorten}; console.log(list[0]) }}"
        );
        assert_eq!(logs(&source, "node"), ["undefined,undefined"], "{shorten}");
    }
}

#[test]
fn a_left_operand_is_read_before_the_right_one_changes_it() {
    let source =
        "function f(n) { return n ? n * f(--n) : 1 } let x = 1; console.log(f(4), x + (x + (x = 5)))";
    assert_eq!(logs(source, "node"), ["24 7"]);
    assert_eq!(logs("{ let s = 1; console.log(s + ([s] = [7])[0]) }", "node"), ["8"]);
}

#[test]
fn a_map_or_set_can_change_during_an_iteration() {
    let refilled = "const s = new Set('ab'); for (const x of s) { s.clear(); if (x == 'a') s.add('z'); console.log(x, s) }";
    assert_eq!(logs(refilled, "node"), ["a Set(1) { 'z' },z Set(0) {}"]);
    let evicted = "const m = new Map([[1, 1], [2, 2]]); m.delete(m.keys().next().value); console.log(m)";
    assert_eq!(logs(evicted, "node"), ["Map(1) { 2 => 2 }"]);
}

#[test]
fn what_boa_would_run_wrongly_is_refused() {
    for (source, what) in [
        ("const { a: { b }, ...rest } = { a: {} }", "`...rest`"),
        ("function f(x, y = 1) { var x }", "parameter"),
        ("outer: for (const a of []) for (const b of []) break outer", "`break` to a label"),
        ("class A extends Map { get = () => super.get() }", "`super`"),
        ("function* g() { for (const x of []) { const y = yield } } g().return()", "`return()`"),
        (
            "for (const x of [0, 1]) try { try { if (!x) continue; return } finally {} } finally {}",
            "`finally`",
        ),
    ] {
        let status = status(source, "node");
        assert!(
            matches!(&status, loopcheck_core::Completeness::Unsupported(it) if it.contains(what)),
            "{status:?}"
        );
    }
}

#[test]
fn iterators_have_helpers_from_node_22() {
    assert_eq!(logs("console.log(typeof [].values().map)", "node@20"), ["undefined"]);
    assert_eq!(logs("console.log(typeof [].values().map)", "node@22"), ["function"]);
}

#[test]
fn an_exception_from_catch_survives_whatever_finally_does() {
    for cleanup in ["await 0", "try { throw 3 } catch {}"] {
        let source = format!(
            "'😀 try {{'; (async () => {{ try {{ throw 1 }} catch {{ throw 2 }} finally {{ {cleanup} }} }})().catch(console.log)"
        );
        assert_eq!(logs(&source, "node"), ["2"], "{cleanup}");
    }
}

#[test]
fn a_generators_return_closes_the_loops_around_its_yield() {
    let source = "function* inner(n) { try { yield } finally { console.log(n) } }
        function* outer() { for (const a of inner(1)) for (const b of inner(2)) if (!b) yield; else yield 0 }
        const it = outer(); it.next(); console.log(it.return(7).value)";
    assert_eq!(logs(source, "node"), ["2,1,7"]);
}

#[test]
fn a_rewritten_expression_may_end_with_a_bracket() {
    let source = "const a = [[0]]; function* g() { for (const x of a[0]) for (const k in a[a[0][0]]) yield a[x][ (k) ] }
        console.log(...g())";
    assert_eq!(logs(source, "node"), ["0"]);
}

#[test]
fn a_loop_goes_on_after_an_exception_from_a_for_in_inside_it() {
    let source = "for (const n of [1, 2]) try { for (const k in { a: 0, b: 0 }) throw k } catch (k) { console.log(n, k) }";
    assert_eq!(logs(source, "node"), ["1 a,2 a"]);
}

#[test]
fn an_exception_caught_inside_finally_never_replaces_the_value_returned() {
    let source = |body: &str| {
        format!(
            "const close = () => {{ {body} }}; console.log((() => {{ try {{ return 1 }} finally {{ try {{ close(2) }} catch {{}} }} }})())"
        )
    };
    assert_eq!(logs(&source(""), "node"), ["1"]);
    assert!(matches!(status(&source("throw 3"), "node"), loopcheck_core::Completeness::Unsupported(_)));
}

#[test]
fn variables_that_boa_mishandles_are_refused_with_their_line() {
    for (source, what) in [
        ("try { x = 1; let x } catch {}", "before its declaration"),
        ("function f() { let a; const a = 1 }", "twice"),
        ("{ [x] = [1]; let x }", "before its declaration"),
        ("switch (1) { case 0: let x = 1; case 1: console.log(x) }", "an earlier `case`"),
        ("(function f() { 'use strict'; f = 1 })()", "own name"),
        ("const k = 'a'; (() => class { [k]() {} })()", "computed name"),
        ("(function f() { return f.caller })()", "`caller`"),
    ] {
        let reason = refusal(&format!("\n{source}"), "node");
        assert!(reason.contains(what) && reason.ends_with(":2)"), "{source}: {reason}");
    }
    for source in [
        "for (let x = 0; x < 1; x++); let x = 1; console.log(x)",
        "const set = () => (x = 1); let x; set(); console.log(x)",
        "switch (1) { case 0: { let x = 0 } case 1: let y = 1; console.log(y) }",
        "(function f(f) { f = 1; console.log(f) })()",
        "const k = 'a'; console.log((() => new (class { [k]() { return 1 } })()[k]())())",
    ] {
        assert_eq!(logs(source, "node"), ["1"], "{source}");
    }
}

#[test]
fn the_value_of_a_postfix_update_is_a_number() {
    let source = "let x = '1', y = 1n, z = 5; z = z++; console.log(x++, y--, x, z)";
    assert_eq!(logs(source, "node"), ["1 1n 2 5"]);
}

#[test]
fn a_deleted_method_is_gone_for_patterns_and_for_other_files() {
    let pattern = "class A { m() {} n() {} } const a = new A();
        const read = () => { const { m, 'n': n } = a; return [typeof m, n.name] };
        read(); delete A.prototype.m; console.log(...read())";
    assert_eq!(logs(pattern, "node"), ["undefined n"]);
    let defaults = "delete {}.a; const f = ({ a = 1, b: { c }, d }) => [a, c, d]; console.log(...f({ b: { c: 2 }, d: 3 }))";
    assert_eq!(logs(defaults, "node"), ["1 2 3"]);
    let reader = "class A { m() {} n() {} } const a = new A(), read = () => typeof a.m;
        read(); require('./remove')(A.prototype); console.log(read())";
    let program = with_files(Program::script(reader), &[("remove.js", "module.exports = (o) => delete o.m")]);
    assert_eq!(logs_of(&program, "node"), ["undefined"]);
}

#[test]
fn what_each_engine_settles_for_itself_decides_nothing() {
    for source in [
        "let calls = 0; [3, 1, 2].sort((a, b) => (calls++, a - b)); console.log(calls)",
        "console.log([3, 1, 2].sort((a, b) => a > b))",
        "console.log(Math.sin(1))",
        "console.log(1.1 ** 7 === 1.9487171000000012 || 1.1 ** 7)",
    ] {
        assert!(matches!(status(source, "node"), Completeness::Incomplete(_)), "{source}");
    }
    let source = "console.log([3, 1, 2].sort((a, b) => a - b).join(''), Math.sin(1).toFixed(2), 1.5 ** 3)";
    assert_eq!(logs(source, "node"), ["123 0.84 3.375"]);
}

#[test]
fn code_from_a_string_runs_only_if_it_needs_no_rewrite() {
    assert_eq!(
        logs("console.log(new Function('return \"housing\"')(), eval('1 + 1'))", "node"),
        ["housing 2"]
    );
    let faulty = "new Function('function f(n) { return n ? n * f(--n) : 1 } return f(4)')()";
    assert!(refusal(faulty, "node").contains("`Function`"));
}

#[test]
fn valid_code_that_boa_cannot_parse_is_not_the_users_error() {
    for source in [
        "import { of } from 'rxjs'",
        "const a = class of {}",
        "export default async () => { await 0 }",
        "function async() {} async(1)",
        "const f = (using) => 1",
        "let a; [(a)] = [1]",
        "const f = ({ [0]: a = 1 }) => a",
    ] {
        let program = Program::module(source);
        let status = explore(model(&program, "node"), MaxStall::ORDINARY).status;
        assert!(
            matches!(&status, Completeness::Unsupported(what) if what.contains("cannot parse")),
            "{source}: {status:?}"
        );
    }
    for source in [
        "for (const a of b) { 1 +* 2 }",
        "async function f() { { let a; let a } }",
        "// using\n1 = 2",
        "function f() { await g() }",
    ] {
        assert!(model(&Program::module(source), "node").check_syntax().is_err(), "{source}");
    }
}

#[test]
fn a_crowded_scope_keeps_the_functions_that_are_used() {
    let functions: String = (0..600).map(|n| format!("function f{n}() {{ return '😀{n}' }}\n")).collect();
    assert_eq!(
        logs(&format!("console.log(f599())\n{functions}(() => console.log(f0()))()"), "node"),
        ["😀599,😀0"]
    );
}

#[test]
fn a_pattern_that_could_read_a_stale_property_is_refused() {
    for setup in [
        "class A { m() {} n() {} } const a = new A(), change = () => delete A.prototype.m",
        "const a = { get m() { delete this.m; return (this.m = 2) } }, change = () => {}",
    ] {
        let source =
            format!("{setup};\nconst read = ({{ m = 1 }}) => m;\nread(a); change(); console.log(read(a))");
        let reason = refusal(&source, "node");
        assert!(reason.contains("nested pattern") && reason.ends_with(":2)"), "{reason}");
    }
}
