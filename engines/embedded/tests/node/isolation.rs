//! Runs share one of Boa's contexts, and none may see what another did to it.

use crate::common::*;

/// Two orders, so that the program runs twice.
const RACE: &str = "setTimeout(console.log, 0, 'timer'); setImmediate(console.log, 'immediate')";

/// `change` makes `look` print something else, but not in the next schedule, nor in the next program.
fn assert_forgotten(look: &str, change: &str) {
    let source = format!(
        "const look = () => String({look}), seen = look(); {change}; console.log(seen, look() === seen); {RACE}"
    );
    let fresh = std::thread::scope(|scope| {
        scope.spawn(|| logs(&format!("console.log(String({look}))"), "node")).join()
    });
    let fresh = fresh.unwrap().remove(0);
    let expected = ["immediate,timer", "timer,immediate"].map(|race| format!("{fresh} false,{race}"));
    assert_eq!(logs(&source, "node"), expected, "{change}");
    assert_eq!(logs(&format!("console.log(String({look}))"), "node"), [fresh], "{change}");
}

#[test]
fn a_mark_on_any_builtin_is_forgotten() {
    let inherited = [
        "async () => {}",
        "function* () {}",
        "async function* () {}",
        "Object.getPrototypeOf((function* () {})())",
        "Object.getPrototypeOf((async function* () {})())",
        "[].values()",
        "''[Symbol.iterator]()",
        "new Map().keys()",
        "new Set().keys()",
        "'a'.matchAll(/a/g)",
        "[].values().take(1)",
        "Iterator.from({ next() {} })",
        "Uint8Array",
        "globalThis",
    ];
    let named = [
        "globalThis",
        "Object.prototype",
        "Promise.prototype.then",
        "Date.now",
        "console",
        "require('path')",
        "Object.getOwnPropertyDescriptor(Map.prototype, 'size').get",
    ];
    let inherited = inherited.map(|value| format!("Object.getPrototypeOf({value})"));
    for object in inherited.iter().map(String::as_str).chain(named) {
        assert_forgotten(&format!("{object}.mark"), &format!("{object}.mark = 1"));
    }
}

#[test]
fn every_kind_of_change_is_forgotten() {
    for (look, change) in [
        ("Math.abs(-1)", "Math.abs = () => 0"),
        ("typeof Map", "Map = 1"),
        ("typeof Set", "delete globalThis.Set"),
        ("typeof [].at", "delete Array.prototype.at"),
        ("Math.abs.name", "delete Math.abs.name"),
        ("Math.abs[0]", "Math.abs[0] = 1"),
        ("Array.prototype.length", "Array.prototype.length = 3"),
        ("Object.getOwnPropertyNames(Math)", "const { abs } = Math; delete Math.abs; Math.abs = abs"),
        ("Object.keys(Math)", "Object.defineProperty(Math, 'abs', { enumerable: true })"),
        ("Math.abs.name", "Object.defineProperty(Math.abs, 'name', { value: 'x' })"),
        ("Math.abs.name", "Object.defineProperties(Math.abs, { name: { value: 'x' } })"),
        ("Math.abs.length", "Reflect.defineProperty(new Proxy(Math.abs, {}), 'length', { value: 9 })"),
        ("new Map().size", "Map.prototype.__defineGetter__('size', () => 9)"),
        ("typeof Math.abs.call", "Object.setPrototypeOf(Math.abs, null)"),
        ("typeof Math.valueOf", "Object.setPrototypeOf(Math, null)"),
        ("Object.isExtensible(Math.abs)", "Object.preventExtensions(Math.abs)"),
        ("typeof fixed", "Object.defineProperty(globalThis, 'fixed', { value: 1 })"),
        ("typeof declared", "(0, eval)('var declared = 1')"),
    ] {
        assert_forgotten(look, change);
    }
}

#[test]
fn a_private_field_on_a_builtin_is_forgotten() {
    // Adding the field twice throws. Boa names it by an address, which a later run may get again.
    let source =
        "class Stamp extends function (it) { return it } { #mark }; new Stamp(Math); console.log('once')";
    for _ in 0..300 {
        assert_eq!(logs(source, "node"), ["once"]);
    }
}

#[test]
fn a_variable_declared_outside_the_module_wrapper_is_forgotten() {
    let escaping = loopcheck_core::Program::script("}); let escaped = 1; (function () {");
    model(&escaping, "node").allows(&[], None).ok();
    assert_eq!(logs("console.log(typeof escaped)", "node"), ["undefined"]);
}

#[test]
fn one_host_does_not_get_the_builtins_of_another() {
    let on = |host| logs("console.log(typeof Promise.withResolvers, typeof document)", host).remove(0);
    let seen = ["node@24", "node@20", "browser", "node@24"].map(on);
    assert_eq!(seen, ["function undefined", "undefined undefined", "function object", "function undefined"]);
}
