//! The built-in suite on the model, and on every runtime that is installed.

use std::{path::Path, process::ExitCode};

/// Only real runtimes check these expectations.
const UNMODELLED: &[&str] = &[
    "model::await/using-disposes-in-reverse::node@26",
    "model::generators/delegation::node@10",
    "model::unhandled/multiple-resolves::node@24",
    "model::unhandled/multiple-resolves::node@26",
    "model::animations/*",
    "model::children/*",
    "model::context/child-events::*",
    "model::context/exec-callback::*",
    "model::context/worker-events::*",
    "model::iframes/*",
    "model::readline/continue-after-suspend::*",
    "model::signals/*",
    "model::threads/*",
    "model::viewport/*",
    "model::web-streams/*::browser",
    "model::workers/*",
];

/// The model runs these on the installed Node, since the embedded engine lacks their APIs.
const NEEDING_NODE: &[&str] = &[
    "model::context/*",
    "model::destroying/*",
    "model::file-streams/*",
    "model::files/opendir-calls-back-later::*",
    "model::http-clients/*",
    "model::http-servers/*",
    "model::pipes/*",
    "model::readables/*",
    "model::readline/*",
    "model::servers/*",
    "model::sockets/*",
    "model::ticks/performance-observer-waits::*",
    "model::ticks/random-int-calls-back-later::*",
    "model::transforms/*",
    "model::web-streams/*",
    "model::writables/*",
    "model::zlib/*",
];

fn main() -> ExitCode {
    let trials = loopcheck::Trials::built_in()
        .thorough(UNMODELLED)
        .needing_a_runtime(NEEDING_NODE)
        .runtimes(loopcheck_runtimes::BUILT_IN);
    // The test doubles run only when LOOPCHECK_ENGINES names them.
    let doubles = Path::new(env!("CARGO_MANIFEST_DIR")).join("../doubles/loopcheck.yaml");
    if doubles.exists() { trials.config(doubles) } else { trials }.run()
}
