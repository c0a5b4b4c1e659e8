//! Small pages on much-used frameworks, in the model and in real browsers.
//!
//! `npm ci` in this folder installs the frameworks, and `bundle.mjs` builds the pages.

#[path = "../common/mod.rs"]
mod common;
mod logs;
mod races;
mod site;

use std::sync::{Arc, LazyLock};

use common::{sandbox, trials::trial};
use libtest_mimic::Arguments;
use loopcheck_runtimes::{required_specs, specs_under_test};

use site::Site;

fn main() {
    let has_runtimes = ["chromium", "node"].iter().all(|id| !specs_under_test(id).is_empty());
    let has_packages = site::folder().join("node_modules").is_dir() || !required_specs().is_empty();
    let site = Arc::new(LazyLock::<Site>::new(Site::build));
    let on_site = |name: String, test: Box<dyn FnOnce(&Site) + Send>| {
        let site = site.clone();
        trial(name, move || test(&site)).with_ignored_flag(!has_runtimes || !has_packages)
    };

    let mut trials = Vec::new();
    for page in site::page_names() {
        trials.push(on_site(
            format!("logs::{page}"),
            Box::new(move |site| logs::agree_with_browsers(site, &page)),
        ));
    }
    for &(name, test) in logs::EXAMPLES {
        trials.push(on_site(format!("examples::{name}"), Box::new(test)));
    }
    for &(page, error) in races::RACES {
        let test = move |site: &Site| races::is_found_and_its_twin_passes(site, page, error);
        trials.push(on_site(format!("races::{page}"), Box::new(test)));
    }
    let conclusion = libtest_mimic::run(&Arguments::from_args(), trials);
    drop(site);
    loopcheck_runtimes::shutdown();
    conclusion.exit();
}
