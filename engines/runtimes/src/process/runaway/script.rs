//! The text of a program's copy: `runaway.js`, and then the program with its probes.

use loopcheck_core::{Limits, Program, SourceKind};

use crate::runaway::{self, patterns};

/// Starts the copy's own lines.
pub(super) const MARK: &str = "\u{1}loopcheck ";

patterns! {
    /// Clocks that the copy cannot wind on.
    OTHER_CLOCK = r"\b(hrtime|uptime|cpuUsage|timeStamp|perf_hooks|Temporal|new +Date)\b";
    /// Whatever could answer from outside, later than a copy that skips its waits would wait for.
    OUTSIDE = r"(?x) \b (require|import|getBuiltinModule|fetch|Worker|Atomics|WebSocket|Deno|Bun|stdin|SIG[A-Z]+) \b
        | \.timeout\b | \bwatch | (write|append)File";
    /// Loading one of the modules that bring in nothing from outside.
    INSIDE = r#"\b(require\(|import [^'"]*)['"](node:)?(assert|events|fs|fs/promises|path|util|worker_threads)['"]"#;
}

/// The copy, unless the counting script could not follow the program or could find nothing.
pub(super) fn copy_of(program: &Program, limits: &Limits) -> Option<Program> {
    let trusts_counts = !runaway::may_count_far(program);
    if program.kind == SourceKind::Html
        || runaway::texts(program).any(|text| OTHER_CLOCK.is_match(text))
        || !(trusts_counts || runaway::has_closed_loop(program))
    {
        return None;
    }
    let settings = serde_json::json!({
        "mark": MARK,
        "trustsCounts": trusts_counts,
        "microtasks": limits.microtasks,
        "tasks": limits.tasks,
        "iterations": limits.iterations,
        "timeoutMs": limits.timeout.as_secs_f64() * 1000.0,
        "skipsWaits": !OUTSIDE.is_match(&INSIDE.replace_all(&program.source, "")),
    });
    let source = runaway::with_probes(&program.source);
    let shebang = if source.starts_with("#!") { "//" } else { "" };
    let strict = if source.contains("use strict") { "'use strict';" } else { "" };
    let counter = include_str!("../scripts/runaway.js");
    let source = format!("{strict}{counter}\nloopcheckInstall({settings});\n{shebang}{source}");
    Some(Program { source, path: None, ..program.clone() })
}
