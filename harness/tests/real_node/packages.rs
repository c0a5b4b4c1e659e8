//! One typical use of each of 100 much-used packages. `npm ci` in `tests/packages` installs them.

use std::path::Path;

use crate::support::{Node, files_in};

/// It asks which handles are open.
const REFUSED: &[&str] = &["tape.cjs"];

pub fn are_installed() -> bool {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/packages/node_modules").is_dir()
}

/// The model permits what each prints on Node.
pub fn one_use_of_each_is_answered(node: &Node) {
    let programs = files_in("packages/fixtures");
    assert_eq!(programs.len(), 100);
    for program in programs {
        let name = program.file_name().unwrap().to_str().unwrap();
        let plain = node.run_plainly(&program);
        assert!(plain.code == Some(0) && !plain.stdout.is_empty(), "{name} fails on Node: {}", plain.stderr);
        node.write("log.txt", &plain.stdout);
        let host = node.host.to_string();
        let answer = node.loopcheck(&[
            "allows",
            program.to_str().unwrap(),
            "--host",
            &host,
            "--log=log.txt",
            "--exit-code=0",
        ]);
        let expected = if REFUSED.contains(&name) { "unsupported" } else { "permitted" };
        assert!(answer.stdout.starts_with(expected), "{name}: {}{}", answer.stdout, answer.stderr);
    }
}
