//! The `loopcheck` binary, as users run it. Runtimes here are shell scripts, so only Rust is needed.

mod answers;
mod baselines;
mod basis;
mod causes;
#[path = "../common/mod.rs"]
mod common;
mod diff;
mod faults;
mod folders;
mod fuzz;
mod gating;
mod generated;
mod input;
mod installed;
mod lab;
mod plain_pages;
mod recorded;
mod reporting;
mod run;
mod runaways;
#[cfg(target_os = "linux")]
mod signals;
mod subsets;
mod walkthroughs;
mod webdriver;

use common::sandbox;
