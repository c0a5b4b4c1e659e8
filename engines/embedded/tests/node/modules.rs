use loopcheck_core::Program;

use crate::common::*;

fn with_files(program: Program, files: &[(&str, &str)]) -> Program {
    Program {
        files: files.iter().map(|(name, text)| (name.to_string(), text.to_string())).collect(),
        ..program
    }
}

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
