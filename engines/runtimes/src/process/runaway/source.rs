//! What a program's text says about a copy of it, and the text of that copy.
//!
//! Patterns are enough. A false alarm only withholds a finding, and a false rewrite gives a syntax
//! error or another log, so that the copy is not believed.

use std::sync::LazyLock;

use loopcheck_core::{Limits, Program, SourceKind};
use regex_lite::Regex;

/// Starts the copy's own lines.
pub(super) const MARK: &str = "\u{1}loopcheck ";

/// Two nested counts to this would pass the limit on tasks.
const LARGE: f64 = 100.0;

macro_rules! patterns {
    ($($(#[$doc:meta])* $name:ident = $text:literal;)*) => {$(
        $(#[$doc])*
        static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new($text).expect("the pattern is valid"));
    )*};
}

patterns! {
    /// A loop with an empty body, whose test only a task could change.
    EMPTY_LOOP = r"(?x) \b (?: while \s* \( (?<test> [\s!]* [\w$]+ \s* ) \) | for \s* \( \s* ; \s* ; \s* \) )
        \s* (?: ; | \{ (?: \s | //.*\n | /\*[^*]*\*/ )* \} )";
    /// An `await` of a simple operand, which no wrapper sees unless it is a promise.
    SIMPLE_AWAIT = r"\bawait +(?<operand>(?:void )?[\w$.]+(?:\([\w$., ]*\))?)(?<end> *[;,)}\n])";
    /// Ways to queue a microtask that the copy may miss.
    UNSEEN_MICROTASK = r"\bawait\b|[^.]\bthen\b|\.then *=";
    /// Clocks that the copy cannot wind on.
    OTHER_CLOCK = r"\b(hrtime|uptime|cpuUsage|timeStamp|perf_hooks|Temporal|new +Date)\b";
    /// Whatever could answer from outside, later than a copy that skips its waits would wait for.
    OUTSIDE = r"(?x) \b (require|import|getBuiltinModule|fetch|Worker|Atomics|WebSocket|Deno|Bun|stdin|SIG[A-Z]+) \b
        | \.timeout\b | \bwatch | (write|append)File";
    /// Loading one of the modules that bring in nothing from outside.
    INSIDE = r#"\b(require\(|import [^'"]*)['"](node:)?(assert|events|fs|fs/promises|path|util|worker_threads)['"]"#;
    /// A delay after a function, an operator that makes large numbers, or any other number.
    NUMBER = r"(?<delay>[})],\s*\d[\w.]*\s*\))|[^/]\*\*|<<|\b\d[\w.]*";
}

fn texts(program: &Program) -> impl Iterator<Item = &String> {
    std::iter::once(&program.source).chain(program.files.values())
}

/// Whether a copy that shows no sign of life may be running microtasks.
pub(super) fn may_hide_microtasks(program: &Program) -> bool {
    texts(program).any(|text| UNSEEN_MICROTASK.is_match(text))
}

/// Whether the program may be counting to a number beyond the limits.
pub(super) fn may_count_far(program: &Program) -> bool {
    let mut numbers = texts(program).flat_map(|text| NUMBER.captures_iter(text));
    numbers.any(|found| found.name("delay").is_none() && !found[0].parse().is_ok_and(|n: f64| n <= LARGE))
}

/// The program behind the counting script, unless that could not follow it.
pub(super) fn instrument(program: &Program, limits: &Limits) -> Option<Program> {
    if program.kind == SourceKind::Html || texts(program).any(|text| OTHER_CLOCK.is_match(text)) {
        return None;
    }
    let settings = serde_json::json!({
        "mark": MARK,
        "microtasks": limits.microtasks,
        "tasks": limits.tasks,
        "iterations": limits.iterations,
        "timeoutMs": limits.timeout.as_secs_f64() * 1000.0,
        "skipsWaits": !OUTSIDE.is_match(&INSIDE.replace_all(&program.source, "")),
    });
    let source = SIMPLE_AWAIT.replace_all(&program.source, "await loopcheckProbe.awaiting($operand)$end");
    let source = EMPTY_LOOP.replace_all(&source, "for (;$test;) loopcheckProbe.spinning();");
    let shebang = if source.starts_with("#!") { "//" } else { "" };
    let strict = if source.contains("use strict") { "'use strict';" } else { "" };
    let counter = include_str!("../scripts/runaway.js");
    let source = format!("{strict}{counter}\nloopcheckInstall({settings});\n{shebang}{source}");
    Some(Program { source, path: None, ..program.clone() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_number_is_a_count_unless_it_is_a_delay() {
        let counts = |source| may_count_far(&Program::script(source));
        assert!(
            ["n < 5e6", "n < 50_000", "n < 2 ** 24", "n < 0xffffff", "f(n, 101)"].into_iter().all(counts)
        );
        assert!(!["setTimeout(() => {}, 1500)", "/** port1 */ n === 100"].into_iter().any(counts));
    }
}
