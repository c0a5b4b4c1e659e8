//! `console.log`. The text is that of real Node.

use crate::common::*;

fn printed(arguments: &str) -> String {
    let program = loopcheck_core::Program::script(format!(
        "class A {{ x = 1 }} class B extends A {{}} console.log({arguments})"
    ));
    explore(model(&program, "node"), loopcheck_core::MaxStall::ORDINARY).outcomes[0].outcome.log.join("\n")
}

#[test]
fn values_on_one_line() {
    for (arguments, text) in [
        ("'a', 1, -0, 2n, null, undefined, Symbol('s'), 1e21", "a 1 -0 2n null undefined Symbol(s) 1e+21"),
        (
            "['a', \"it's\", , , 1], { 'b-c': { d: { e: { f: 1 } } } }",
            "[ 'a', \"it's\", <2 empty items>, 1 ] { 'b-c': { d: { e: [Object] } } }",
        ),
        (
            "new Map([[1, {}]]), new Set('a'), new B(), Object.create(null)",
            "Map(1) { 1 => {} } Set(1) { 'a' } B { x: 1 } [Object: null prototype] {}",
        ),
        (
            "() => {}, async function f() {}, B",
            "[Function (anonymous)] [AsyncFunction: f] [class B extends A]",
        ),
        (
            "Promise.resolve(4), new Promise(() => {}), { get a() { return 1 } }",
            "Promise { 4 } Promise { <pending> } { a: [Getter] }",
        ),
        (
            "'%s %d %i %f %j %O%c %% %x', { a: { b: 1 } }, '4', '4.5px', '1.5', [1], 's', 'css', 'more'",
            "{ a: [Object] } 4 4 1.5 [1] 's' % %x more",
        ),
        ("'%s and %s', 1", "1 and %s"),
        ("'100%%'", "100%%"),
    ] {
        assert_eq!(printed(arguments), text);
    }
}

#[test]
fn long_values_break_as_in_node() {
    assert_eq!(printed("[1, 2, 3, 4, 5, 6, 70]"), "[\n  1, 2,  3, 4,\n  5, 6, 70\n]");
    let long = "x".repeat(70);
    assert_eq!(printed(&format!("{{ a: '{long}', b: [1] }}")), format!("{{\n  a: '{long}',\n  b: [ 1 ]\n}}"));
}

#[test]
fn cycles_lists_and_objects_that_choose_their_text() {
    for (arguments, text) in [
        (
            "((a) => Object.assign(a, { self: a, list: [a] }))({})",
            "<ref *1> { self: [Circular *1], list: [ [Circular *1] ] }",
        ),
        ("new Date(NaN), structuredClone([new Date(0)])", "Invalid Date [ 1970-01-01T00:00:00.000Z ]"),
        ("(function () { return arguments })(1, 'a')", "[Arguments] { '0': 1, '1': 'a' }"),
        ("new Uint8Array([1, 2]), [Buffer.from('hi')]", "Uint8Array(2) [ 1, 2 ] [ <Buffer 68 69> ]"),
        ("[{ [require('util').inspect.custom]: (depth) => `at ${depth}` }]", "[ at 1 ]"),
        ("require('util').inspect([[[[1]]]], { depth: null })", "[\n  [ [ [ 1 ] ] ]\n]"),
        ("require('util').inspect({ a: { b: 1 } }, false, 0)", "{ a: [Object] }"),
    ] {
        assert_eq!(printed(arguments), text);
    }
}

#[test]
fn a_symbol_key_lost_its_brackets_in_node_24() {
    let source = "console.log({ [Symbol('k')]: 1 })";
    assert_eq!(logs(source, "node@22"), ["{ [Symbol(k)]: 1 }"]);
    assert_eq!(logs(source, "node@24"), ["{ Symbol(k): 1 }"]);
}

#[test]
fn node_10_quotes_strings_unless_the_first_argument_is_one() {
    assert_eq!(
        logs("console.log(1, 'a'); console.log('a', 1, 'b', -0, () => 1)", "node@10"),
        ["1 'a',a 1 b 0 () => 1"]
    );
}

#[test]
fn groups_indent_and_counts_count() {
    let source = "console.group('a'); console.log('b\\nc'); console.count(); console.groupEnd();
        console.groupEnd(); console.count(); console.dir('s')";
    assert_eq!(logs(source, "node"), ["a,  b,  c,  default: 1,default: 2,'s'"]);
}

#[test]
fn writes_join_into_lines() {
    assert_eq!(
        logs(
            "process.stdout.write('a'); console.log('b\\nc'); console.error('no'); process.stdout.write('d')",
            "node"
        ),
        ["ab,c,d"]
    );
}

#[test]
fn a_tag_is_left_out_where_it_says_nothing() {
    let source = "console.log(class MyPromise extends Promise {}.resolve(1), { [Symbol.toStringTag]: 'T' })";
    assert_eq!(logs(source, "node@24"), ["MyPromise { 1 } { Symbol(Symbol.toStringTag): 'T' }"]);
    assert_eq!(logs(source, "node@26"), ["MyPromise [Promise] { 1 } { Symbol(Symbol.toStringTag): 'T' }"]);
}
