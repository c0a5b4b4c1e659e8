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
    "model::context/*",
    "model::destroying/*",
    "model::file-streams/*",
    "model::http-clients/*",
    "model::http-servers/*",
    "model::iframes/*",
    "model::pipes/*",
    "model::readables/*",
    "model::readline/*",
    "model::servers/*",
    "model::signals/*",
    "model::sockets/*",
    "model::threads/*",
    "model::transforms/*",
    "model::viewport/*",
    "model::web-streams/*",
    "model::workers/*",
    "model::writables/*",
    "model::zlib/*",
];

fn main() -> ExitCode {
    let trials = loopcheck::Trials::built_in().thorough(UNMODELLED).runtimes(loopcheck_runtimes::BUILT_IN);
    // The test doubles run only when LOOPCHECK_ENGINES names them.
    let doubles = Path::new(env!("CARGO_MANIFEST_DIR")).join("../doubles/loopcheck.yaml");
    if doubles.exists() { trials.config(doubles) } else { trials }.run()
}
