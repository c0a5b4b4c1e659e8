use loopcheck_core::{Completeness, Judgement, Program};

use crate::common::*;

#[test]
fn what_node_has_and_the_model_lacks_is_refused_by_name_even_inside_try() {
    for (code, name) in [
        ("fetch('x')", "`fetch`"),
        ("new Intl.NumberFormat()", "`Intl`"),
        ("require('net').createServer()", "`node:net`"),
        ("require('fs').watch('.')", "`fs.watch`"),
        ("({ ...require('fs') }).watch('.')", "`fs.watch`"),
        ("new Error().stack.split('\\n')[2].trim()", "taking apart"),
        ("try { require('./missing') } catch (error) { error.requireStack }", "`requireStack`"),
        ("require('crypto').createHash('sha1')", "`crypto.createHash`"),
        ("require('crypto').randomBytes(1)", "no callback"),
        ("console.time(); console.timeEnd()", "`console.timeEnd`"),
        ("console.log(Object.create(Object.create(null)))", "of no class"),
        ("setTimeout.length", "`length` of a host function"),
        ("require('util').promisify(require('fs').stat).bind(null).length", "`length` of a host function"),
        ("new Error().hasOwnProperty('stack')", "`stack` of its own"),
        ("Reflect.ownKeys(new Error())", "properties of an error"),
        ("require('fs').writeFileSync('a.js', ''); require('./a')", "written itself"),
        ("require('fs').readFileSync(__filename + '/')", "slash at its end"),
        ("require('fs').writeFileSync('a/', '')", "slash at its end"),
        (
            "const fs = require('fs'); fs.readSync(fs.openSync(__filename), Buffer.alloc(2), 0, 9, 0)",
            "buffer holds",
        ),
        ("Buffer.alloc(-1)", "whole number"),
        ("process.hrtime([1e18, 0])", "earlier result"),
        ("const a = {}; a.a = a; console.log('%j', a)", "`%j`"),
        ("process.pid", "`process.pid`"),
        ("console.table([])", "`console.table`"),
        ("setTimeout(() => {})._idleTimeout", "`Timeout.prototype._idleTimeout`"),
        ("(1234).toLocaleString()", "toLocaleString"),
        ("console.log(new Error('x'))", "stack trace"),
        ("console.log(new Error('x').stack)", "stack trace"),
        ("console.log(new Error('x').stack.slice(3))", "taking apart"),
        ("console.log(`${new Date(0)}`)", "time zone"),
        ("console.log(new WeakMap())", "`WeakMap`"),
        ("console.log(String(class {}))", "the source of a class"),
        ("console.log(new AbortController().signal)", "`AbortSignal`"),
        ("console.log(Object.keys(setImmediate(() => {})))", "keys of an immediate"),
        ("console.log(JSON.stringify(require('fs').statSync('.')))", "keys of a `Stats`"),
        ("JSON.stringify(setTimeout(() => {}))", "JSON of a timer"),
        ("process.listenerCount('warning')", "Node's own listeners"),
        ("new URL('https://example.com')", "`URL`"),
        ("require('util').promisify(require('fs').read)()", "promisify(fs.read)"),
        ("require('fs').statSync(__filename + '/a')", "through a file"),
        ("console.log(__dirname)", "temporary folder"),
        ("try { null.x } catch (error) { console.log(error.message) }", "message of an error"),
        ("const fs = require('fs'); fs.writeFile('a', '1', () => {}); fs.readFile('a', () => {})", "races"),
    ] {
        for source in [
            format!("try {{ {code} }} catch {{ console.log('caught') }}"),
            format!("(async () => {{ await 0; {code} }})().catch(() => console.log('caught'))"),
            format!("(async function* () {{ {code} }})().next().catch(() => console.log('caught'))"),
        ] {
            let status = status(&source, "node@24");
            assert!(
                matches!(&status, Completeness::Unsupported(what) if what.contains(name)),
                "{source}: {status:?}"
            );
        }
    }
}

#[test]
fn feature_tests_take_the_real_path() {
    let source = "console.log(typeof fetch, typeof window, typeof Intl, typeof require('fs').watch, typeof Promise.withResolvers, typeof queueMicrotask)";
    assert_eq!(logs(source, "node@24"), ["function undefined object function function function"]);
    assert_eq!(logs(source, "node@20"), ["function undefined object function undefined function"]);
    assert_eq!(logs(source, "node@10"), ["undefined undefined object function undefined undefined"]);
    assert_eq!(logs("console.log(Object.hasOwn(globalThis, 'setInterval'))", "node"), ["true"]);
}

#[test]
fn what_node_lacks_too_is_the_programs_own_error() {
    assert_eq!(
        logs("try { requestAnimationFrame() } catch (error) { console.log(error.message) }", "node"),
        ["requestAnimationFrame is not defined"]
    );
}

#[test]
fn only_the_runs_that_reach_a_gap_are_refused() {
    assert_eq!(logs("const net = require('net'); if (false) fetch(); console.log('fine')", "node"), ["fine"]);
    let source = "let late; setTimeout(() => { late = true; console.log('t') }); setImmediate(() => late ? fetch() : console.log('i'))";
    assert!(matches!(judge(source, "node", "i,t"), Judgement::Permitted { .. }));
    assert!(matches!(judge(source, "node", "t,x"), Judgement::Unsupported { .. }));
}

#[test]
fn writes_never_reach_the_disk() {
    let target = format!("{}/written-by-the-model", env!("CARGO_TARGET_TMPDIR"));
    let source = format!(
        "const fs = require('fs'); fs.writeFile({target:?}, 'text', () => console.log(fs.readFileSync({target:?}, 'utf8')))"
    );
    assert_eq!(logs(&source, "node"), ["text"]);
    assert!(!std::path::Path::new(&target).exists());
}

#[test]
fn a_syntax_error_has_its_place() {
    let place = |source: &str| {
        model(&Program::script(source), "node").check_syntax().map_err(|error| (error.line, error.column))
    };
    assert_eq!(place("let a = ;"), Err((1, 9)));
    assert_eq!(place("1;\n  let b = ;\n"), Err((2, 11)));
    assert_eq!(place("f(() => {\n  1;\n"), Err((2, 1)));
    assert!(place("const a = 1;\nconst a = 2;").is_err());
    assert_eq!(place("#!/usr/bin/env node\nreturn"), Ok(()));
}
