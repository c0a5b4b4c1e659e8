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
fn writes_join_into_lines() {
    assert_eq!(
        logs(
            "process.stdout.write('a'); console.log('b\\nc'); console.error('no'); process.stdout.write('d')",
            "node"
        ),
        ["ab,c,d"]
    );
}
