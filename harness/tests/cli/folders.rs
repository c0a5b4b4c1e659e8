//! Which files of a folder are cases.

use std::os::unix::fs::symlink;

use crate::sandbox::{Sandbox, TICK};

#[test]
fn a_broken_link_stops_a_run_only_if_it_is_named_like_a_case() {
    let sandbox = Sandbox::new();
    sandbox.case("cases/one.yaml", TICK, "[a, b]");
    // An editor marks a file that is open with a link such as the third.
    for name in ["notes.txt", "result", ".#one.yaml", "node_modules"] {
        symlink("gone", sandbox.path("cases").join(name)).unwrap();
    }
    symlink("circle", sandbox.path("cases/circle")).unwrap();
    assert_eq!(
        sandbox.run("run cases -e model --format json", 0).results(&["case", "verdict"]),
        ["one pass"]
    );

    symlink("gone", sandbox.path("cases/two.yaml")).unwrap();
    sandbox.run("run cases -e model", 2).says("two.yaml");
}
