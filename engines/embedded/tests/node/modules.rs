use loopcheck_core::Program;

use crate::common::*;

const MUTEX: &[(&str, &str)] = &[
    (
        "node_modules/mutex/package.json",
        r#"{ "exports": { "require": "./lib/lock.js", "import": "./lock.mjs" } }"#,
    ),
    (
        "node_modules/mutex/lib/lock.js",
        "let last = Promise.resolve(); exports.lock = (job) => (last = last.then(job));",
    ),
    ("node_modules/mutex/lock.mjs", "export { lock } from './lib/lock.js';"),
];

#[test]
fn a_race_in_code_built_on_a_package_is_explored() {
    let update = "let count = 0;
        const add = async () => { const seen = count; await fs.stat('.'); console.log((count = seen + 1)) };";
    let racing = format!("const fs = require('fs/promises'); {update} add(); fs.access('.').then(add);");
    assert_eq!(logs(&racing, "node"), ["1,1", "1,2"]);
    let locked = format!("{update} lock(add); fs.access('.').then(() => lock(add));");
    let required = Program::script(format!(
        "const fs = require('fs/promises'), {{ lock }} = require('mutex'); {locked}"
    ));
    let imported = Program::module(format!(
        "import fs from 'node:fs/promises'; import {{ lock }} from 'mutex'; {locked}"
    ));
    for program in [required, imported] {
        assert_eq!(logs_of(&with_files(program, MUTEX), "node"), ["1,2"]);
    }
}

#[test]
fn json_and_cycles_load_as_in_node() {
    let files = [
        ("a.js", "exports.early = 1; exports.seen = require('./b').seen;"),
        ("b.js", "exports.seen = Object.keys(require('./a'));"),
        ("c.json", "[2]"),
    ];
    let program =
        Program::script("console.log(require('./a').seen, require('./c'), require.main === module)");
    assert_eq!(logs_of(&with_files(program, &files), "node"), ["[ 'early' ] [ 2 ] true"]);
    assert_eq!(
        logs("try { require('absent') } catch (error) { console.log(error.code) }", "node"),
        ["MODULE_NOT_FOUND"]
    );
}

#[test]
fn path_and_assert_give_nodes_answers() {
    let source = "const path = require('path'), assert = require('assert');
        console.log(path.join('a', '..', 'b/'), path.dirname('/a/b/'), path.basename('/a/b.c', '.c'), path.extname('a.b.c'), path.relative('/a/b', '/a/c/d'));
        assert.deepStrictEqual({ a: [1] }, { a: [1] });
        try { assert.strict.equal(1, '1') } catch (error) { console.log(error.code) }";
    assert_eq!(logs(source, "node"), ["b/ /a b .c ../c/d,ERR_ASSERTION"]);
}

#[test]
fn a_promisified_function_has_the_members_of_its_original() {
    let source =
        "const wrapped = require('util').promisify(Object.assign(function get(key, done) {}, { extra: 1 }));
        console.log(wrapped.name, wrapped.length, wrapped.extra)";
    assert_eq!(logs(source, "node"), ["get 2 1"]);
}

const ES_PACKAGE: (&str, &str) = ("package.json", r#"{ "type": "module" }"#);

#[test]
fn a_required_es_module_is_marked_for_compiled_code() {
    let files = [
        ("a.mjs", "export default 1; export let n = 0; export const up = () => n++"),
        ("b.mjs", "const b = 2; export { b as 'module.exports' }"),
    ];
    let source = "const a = require('./a.mjs'); a.up(); console.log(a.__esModule, a.default, a.n, a === require('./a.mjs'), require('./b.mjs'))";
    assert_eq!(logs_of(&with_files(Program::script(source), &files), "node@24"), ["true 1 1 true 2"]);
}

#[test]
fn a_packages_type_stops_at_node_modules() {
    let files = [ES_PACKAGE, ("node_modules/p/index.js", "console.log(typeof module)")];
    assert_eq!(logs_of(&with_files(Program::module("import 'p'"), &files), "node"), ["object"]);
}

#[test]
fn the_plain_exports_of_commonjs_can_be_imported() {
    for dependency in [
        "exports.a = 1; module.exports['b'] = 2",
        "const a = 1, c = 2; module.exports = { a, b: c }",
        "const m = { b: 2 }; Object.defineProperty(exports, 'a', { value: 1 });
        Object.defineProperty(exports, 'b', { enumerable: true, get: function () { return m.b } })",
    ] {
        let main = Program::module(
            "import * as all from './dep.cjs'; import { a } from './dep.cjs'; console.log(a, all.b)",
        );
        assert_eq!(logs_of(&with_files(main, &[("dep.cjs", dependency)]), "node"), ["1 2"], "{dependency}");
    }
}

#[test]
fn loading_that_may_differ_from_nodes_is_refused_at_its_line() {
    let mapped = ("node_modules/p/package.json", r#"{ "exports": "./lib" }"#);
    let require = "(await import('node:module')).createRequire(import.meta.url)";
    for (source, files, what) in [
        (
            "import { b } from './a.cjs'",
            &[("a.cjs", "module.exports = { a: 1, b: () => {} }")][..],
            "importing `b`",
        ),
        ("await import('./a.cjs')", &[("a.cjs", "module.exports = require('fs')")], "importing all"),
        ("import '#t'", &[("package.json", r##"{ "imports": { "#t": "timers" } }"##)], "resolving `#t`"),
        ("import './a%20b.mjs'", &[("a b.mjs", "")], "an escape"),
        ("await import('./a.txt')", &[("a.txt", "")], "extension"),
        ("import './a'", &[("a/index.js", "")], "resolving `./a`"),
        (&format!("{require}('./a.ts')"), &[("a.ts", "")], "TypeScript"),
        (&format!("{require}('p')"), &[mapped, ("node_modules/p/lib.js", "")], "resolving `p`"),
    ] {
        let reason = refusal_of(&with_files(Program::module(format!("\n{source}")), files), "node");
        assert!(reason.contains(what) && reason.ends_with(":2)"), "{source}: {reason}");
    }
    let cycle = with_files(
        Program::script("require('./a.cjs')"),
        &[("a.cjs", "require('./b.mjs')"), ("b.mjs", "import './a.cjs'")],
    );
    assert!(refusal_of(&cycle, "node").contains("cycle"));
}

#[test]
fn a_module_starts_in_the_poll_phase_until_its_majors_own_release() {
    let program = Program::module(
        "setTimeout(() => console.log('timer')); setImmediate(() => console.log('immediate'));
        const start = Date.now(); while (Date.now() - start < 20);",
    );
    for host in ["node@20", "node@22.17", "node@24.2"] {
        assert_eq!(logs_of(&program, host), ["immediate,timer"], "{host}");
    }
    for host in ["node@22", "node@22.18", "node@24.3", "node@26.0"] {
        assert_eq!(logs_of(&program, host), ["timer,immediate"], "{host}");
    }
}

#[test]
fn a_module_can_be_loaded_in_the_middle_of_a_call() {
    let source = "console.log(1, require('./a.mjs').a); Promise.all([import('./b.mjs')]).then(([b]) => console.log(b.a))";
    let files = [("a.mjs", "export const a = 2"), ("b.mjs", "const a = 3; export { a }")];
    assert_eq!(logs_of(&with_files(Program::script(source), &files), "node"), ["1 2,3"]);
}
