//! What `ecmascript` and `wintertc` leave out of a browser.
//!
//! A runtime may have more than its host asks for. So what lies outside the host is neither there
//! nor absent, and even a test for it is refused.

use boa_engine::{Context, JsError, JsResult};
use loopcheck_core::Host;

use super::{
    compiled::sources,
    kernel::host,
    stop::{refuse, refuse_at},
    surface::{GLOBAL_OBJECT, has_member},
};

/// Each line is a host, and then some of the globals that it adds to the next narrower one.
const GLOBALS: &str = include_str!("surface/subsets.txt");

fn has_global(subset: Host, name: &str) -> bool {
    let is_within = |owner: &str| owner == "ecmascript" || subset == Host::Wintertc;
    let lines = GLOBALS.lines().filter_map(|line| line.split_once(' '));
    lines.filter(|(owner, _)| is_within(owner)).any(|(_, names)| names.split(' ').any(|known| known == name))
}

/// Whether `name` is a global of browsers or of Node that the program's host leaves out.
pub(crate) fn is_global_left_out(name: &str, js: &mut Context) -> bool {
    let subset = host(js);
    subset.is_subset()
        && [Host::Browser, Host::NEWEST_NODE].into_iter().any(|wider| has_member(wider, GLOBAL_OBJECT, name))
        && !has_global(subset, name)
}

/// Ends the run at something that the program's host leaves out.
pub(crate) fn refuse_left_out(js: &mut Context, what: &str) -> JsError {
    let what = left_out(what, js);
    refuse(js, what)
}

/// Ends the run if the program's host leaves this global out.
pub(super) fn check_global(name: &str, js: &mut Context) -> JsResult<()> {
    if !is_global_left_out(name, js) {
        return Ok(());
    }
    let what = left_out(&format!("`{name}`"), js);
    // Boa keeps no position for the reading of a variable.
    match sources(js).iter().find_map(|source| Some((source.path.clone(), source.facts.first_read_of(name)?)))
    {
        Some((path, line)) => Err(refuse_at(js, what, &path, line)),
        None => Err(refuse(js, what)),
    }
}

fn left_out(what: &str, js: &mut Context) -> String {
    format!("{what}, which is not part of {}", host(js))
}
