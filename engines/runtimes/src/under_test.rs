//! Which runtimes a `cargo test` is to use.

use std::env;

use crate::{Config, is_installed};

/// What `LOOPCHECK_ENGINES` lists, with commas between. A test fails if one of these is missing.
pub fn required_specs() -> Vec<String> {
    let list = env::var("LOOPCHECK_ENGINES").unwrap_or_default();
    list.split(',').map(str::trim).filter(|spec| !spec.is_empty()).map(str::to_owned).collect()
}

/// The ways to open the built-in engine `id` in tests: as required, or if nothing is, as installed.
pub fn specs_under_test(id: &str) -> Vec<String> {
    let mut specs = required_specs();
    if specs.is_empty() && is_installed(id, &Config::default()) {
        specs.push(id.to_owned());
    }
    specs.retain(|spec| spec.split('=').next() == Some(id));
    specs
}
