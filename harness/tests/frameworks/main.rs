//! Small pages on much-used frameworks, in the model and in real browsers.
//!
//! `npm ci` in this folder installs the frameworks, and `bundle.mjs` builds the pages.

mod logs;
mod races;
#[path = "../cli/sandbox.rs"]
#[allow(dead_code)]
mod sandbox;
mod site;

use std::sync::{Arc, LazyLock};

use libtest_mimic::{Arguments, Trial};
use loopcheck_runtimes::{required_specs, specs_under_test};

use site::Site;

fn main() {
    let has_runtimes = ["chromium", "node"].iter().all(|id| !specs_under_test(id).is_empty());
    let has_packages = site::folder().join("node_modules").is_dir() || !required_specs().is_empty();
    let site = Arc::new(LazyLock::<Site>::new(Site::build));
    let trial = |name: String, test: Box<dyn FnOnce(&Site) + Send>| {
        let site = site.clone();
        let run = move || {
            test(&site);
            Ok(())
        };
        Trial::test(name, run).with_ignored_flag(!has_runtimes || !has_packages)
    };

    let mut trials = Vec::new();
    for page in site::page_names() {
        trials.push(trial(
            format!("logs::{page}"),
            Box::new(move |site| logs::agree_with_browsers(site, &page)),
        ));
    }
    for &(name, test) in logs::EXAMPLES {
        trials.push(trial(format!("examples::{name}"), Box::new(test)));
    }
    for &(page, error) in races::RACES {
        let test = move |site: &Site| races::is_found_and_its_twin_passes(site, page, error);
        trials.push(trial(format!("races::{page}"), Box::new(test)));
    }
    let conclusion = libtest_mimic::run(&Arguments::from_args(), trials);
    drop(site);
    loopcheck_runtimes::shutdown();
    conclusion.exit();
}
