//! The hosts that a program seems to be written for. This is only a default, which `--host` overrides.

use loopcheck_core::{Host, Program};

use super::{
    file_kind::FileKind,
    tokens::{Token, tokens},
};
use crate::HostKey;

/// A global, and the tokens that follow it where it is put to its usual use.
type Usage = (&'static str, &'static [Token<'static>]);

const CALLED: &[Token] = &[Token::Symbol('(')];
const DOTTED: &[Token] = &[Token::Symbol('.')];

const NODE_ONLY: &[Usage] = &[
    ("require", CALLED),
    ("process", DOTTED),
    ("setImmediate", CALLED),
    ("Buffer", DOTTED),
    ("module", &[Token::Symbol('.'), Token::Word("exports")]),
    ("__dirname", &[]),
    ("__filename", &[]),
];

const BROWSER_ONLY: &[Usage] = &[
    ("document", DOTTED),
    ("window", DOTTED),
    ("scheduler", DOTTED),
    ("requestAnimationFrame", CALLED),
    ("requestIdleCallback", CALLED),
    ("MutationObserver", CALLED),
    ("ResizeObserver", CALLED),
    ("IntersectionObserver", CALLED),
    ("addEventListener", CALLED),
    ("postMessage", CALLED),
    ("onmessage", &[]),
    ("onmessageerror", &[]),
    ("reportError", CALLED),
];

pub(super) fn likely_hosts(program: &Program) -> HostKey {
    if program.part_for_a_page().is_some() {
        return HostKey::Only(Host::Browser);
    }
    if program.is_typescript {
        return HostKey::Node;
    }
    let code = tokens(&program.source);
    let uses_any = |usages: &[Usage]| usages.iter().any(|usage| uses(&code, *usage));
    let is_cjs = program.path.as_deref().and_then(FileKind::of) == Some(FileKind::CommonJs);
    let is_for_node = is_cjs || uses_any(NODE_ONLY) || imports_a_package(&code);
    match (is_for_node, uses_any(BROWSER_ONLY)) {
        (true, false) => HostKey::Node,
        (false, true) => HostKey::Only(Host::Browser),
        _ => HostKey::Every,
    }
}

/// A program that tests for the global with `typeof` does not need it.
fn uses(code: &[Token], (global, following): Usage) -> bool {
    let mut is_used = false;
    for (at, token) in code.iter().enumerate() {
        if *token != Token::Word(global) {
            continue;
        }
        match code[..at].last() {
            Some(Token::Word("typeof")) => return false,
            Some(Token::Symbol('.')) => {}
            _ => is_used |= code[at + 1..].starts_with(following),
        }
    }
    is_used
}

/// A page without an import map cannot import a bare name, nor one of Node's own modules.
fn imports_a_package(code: &[Token]) -> bool {
    (0..code.len()).any(|at| match code[at..] {
        [Token::Word("import" | "from"), Token::String(name), ..] => {
            name.starts_with("node:") || !(name.starts_with(['.', '/']) || name.contains(':'))
        }
        [Token::Word("import"), Token::Symbol('('), Token::String(name), ..] => name.starts_with("node:"),
        _ => false,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hosts_follow_the_globals_in_use() {
        let browser = HostKey::Only(Host::Browser);
        for (source, hosts) in [
            ("setTimeout(f)", HostKey::Every),
            ("process.nextTick(f)", HostKey::Node),
            ("import limit from 'p-limit'", HostKey::Node),
            ("import a from './a.js'", HostKey::Every),
            ("requestAnimationFrame(f) // unlike setImmediate()", browser),
            ("postMessage(1, '*')", browser),
            ("port.postMessage(1); subprocess.run()", HostKey::Every),
            ("console.log('close the window.', { node: 1 })", HostKey::Every),
            ("/* unlike\n process.nextTick */ document.title", browser),
            ("fetch('http://localhost').then(() => process.exit())", HostKey::Node),
            ("f(`the document. ${ { a: process.pid }.a } the window.`)", HostKey::Node),
            (r#"text.replace(/['"/]/g, '\''); setImmediate(f)"#, HostKey::Node),
            ("import {\n  a } from 'node:a'", HostKey::Node),
            ("await import('node:fs')", HostKey::Node),
            ("import 'data:text/javascript,f()'", HostKey::Every),
            ("f('never closed", HostKey::Every),
            ("if (typeof setImmediate === 'function') setImmediate(f)", HostKey::Every),
        ] {
            assert_eq!(likely_hosts(&Program::script(source)), hosts, "{source}");
        }
    }
}
