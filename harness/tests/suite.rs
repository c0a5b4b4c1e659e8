//! The built-in suite on the model, and on every runtime that is installed.

use std::{path::Path, process::ExitCode};

fn main() -> ExitCode {
    let trials = loopcheck::Trials::built_in().thorough().runtimes(loopcheck_runtimes::BUILT_IN);
    // The test doubles run only when LOOPCHECK_ENGINES names them.
    let doubles = Path::new(env!("CARGO_MANIFEST_DIR")).join("../doubles/loopcheck.yaml");
    if doubles.exists() { trials.config(doubles) } else { trials }.run()
}
