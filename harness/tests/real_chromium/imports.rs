//! `import()` settles as the standard says, which is sooner than in Chromium itself.

use loopcheck::{Executor, Program};
use loopcheck_core::{Completeness, SourceKind};

use crate::support::{explore, patient, pool, refusal};

/// Prints a line in each of the next four microtasks.
const RULER: &str = "
    let ruler = Promise.resolve();
    for (const step of [1, 2, 3, 4]) ruler = ruler.then(() => console.log(step));";

fn module(source: &str, files: &[(&str, &str)]) -> Program {
    let files = files.iter().map(|&(name, text)| (name.to_owned(), text.to_owned())).collect();
    Program { kind: SourceKind::Module, files, ..Program::script(source) }
}

pub fn an_import_settles_at_the_standards_microtask() {
    let model = pool(Executor::Real, patient());
    let import = "import('./a.js').then(() => console.log('imported'));";
    let after_await = format!("await 0; {RULER}");
    for (source, a, log) in [
        // One microtask reacts to the evaluation, and the next is the program's.
        (import.to_owned(), RULER, "1 2 imported 3 4"),
        // The change to the call must not make the callback seem to read its frame's time.
        (format!("requestAnimationFrame(() => {{ {import} }});"), RULER, "1 2 imported 3 4"),
        // A module with `await` takes one more to be marked as done.
        (import.to_owned(), &after_await, "1 2 3 imported 4"),
        // One that is loaded takes one more at the start, to be linked.
        (format!("import './a.js'; {import} {RULER}"), "", "1 2 imported 3 4"),
        (format!("await import('./a.js'); {RULER} {import}"), "", "1 2 3 imported 4"),
    ] {
        let exploration = explore(&model, &module(&source, &[("a.js", a)]));
        let logs: Vec<_> = exploration.outcomes.iter().map(|it| it.outcome.log.join(" ")).collect();
        assert_eq!(
            (exploration.status, logs),
            (Completeness::Complete, vec![log.to_owned()]),
            "{source}\n{a}"
        );
    }
}

pub fn an_import_whose_timing_cannot_be_had_is_refused() {
    let model = pool(Executor::Real, patient());
    for (source, a, why) in [
        ("import('./a.js').catch(() => {});", "throw 1;", "which throws or does not compile (main.mjs:1)"),
        (
            "import('./a.js'); import('./b.js');",
            "import './b.js';",
            "may need a file that another `import()`",
        ),
        (
            "import './a.js';",
            "import('./a.js'); await new Promise(() => {});",
            "has not run to its end (a.js:1)",
        ),
        ("import('./a.js');", "export function then() {}", "which exports `then`"),
    ] {
        let reason = refusal(&model, &module(source, &[("a.js", a), ("b.js", "")]));
        assert!(reason.contains(why), "{source}: {reason}");
    }
}
