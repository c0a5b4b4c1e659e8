//! `check` finds the usual races of pages, `replay` repeats them, and their mended twins pass.

use crate::site::Site;

/// Each page, and a part of the error that it fails with.
pub const RACES: &[(&str, &str)] = &[
    ("react19-stale-search", "stale results for"),
    ("react19-double-submit", "placed twice"),
    ("react19-update-after-unmounting", "Cannot set properties of null"),
    ("vue-stale-search", "stale results for"),
    ("vue-double-submit", "placed twice"),
    ("vue-update-after-unmounting", "Cannot set properties of null"),
];

pub fn is_found_and_its_twin_passes(site: &Site, page: &str, error: &str) {
    let (sandbox, page) = (&site.sandbox, format!("race-{page}"));
    // This one has hundreds of orders. The race is found within the same bound.
    let bound = if page == "race-react19-stale-search" { "--max-departures 2" } else { "" };
    // Frameworks read the clock, so a pass is only as good as the readings that were tried.
    let flags = format!("{} --max-samples 1 {bound} --timeout 120 --format json", site.user_of(&page));

    let found = sandbox.run(&format!("check {page}.html {flags} --out {page}.json"), 1).json();
    assert_eq!(found["verdict"], "flaky", "{found}");
    assert!(found["failure"]["error"].to_string().contains(error), "{found}");
    sandbox.run(&format!("replay {page}.html --schedule {page}.json --timeout 120"), 1).says(error);

    let mended = sandbox.run(&format!("check {page}-mended.html {flags}"), 0).json();
    assert_eq!(mended["verdict"], "passed", "{mended}");
    assert!(mended["coverage"]["schedules"].as_u64().unwrap() > 1, "{mended}");
}
