//! The other ways in which a family's runtime is started, and the scripts that they preload.

use std::{fs, io};

use super::{family::Family, launch::Launch};
use crate::scratch::Scratch;

pub(super) struct Variants {
    pub(super) family: Family,
    /// With `console.log` already compiled, so that its first call decides no race.
    pub(super) warm_console: Option<Launch>,
    /// With objects formatted as in Node.
    pub(super) node_format: Option<Launch>,
    /// Holds the scripts, and the runtime's caches.
    pub(super) home: Scratch,
}

/// A temporary folder with the scripts in it.
pub(super) fn new_home() -> io::Result<Scratch> {
    let home = Scratch::new()?;
    for (name, text) in [
        ("package.json", "{}"),
        ("enter-folder.cjs", include_str!("scripts/enter-folder.cjs")),
        ("enter-folder-deno.mjs", include_str!("scripts/enter-folder-deno.mjs")),
        ("identify.cjs", include_str!("scripts/identify.cjs")),
        ("node-format.mjs", include_str!("scripts/node-format.mjs")),
        ("warm-console.cjs", include_str!("scripts/warm-console.cjs")),
    ] {
        fs::write(home.path().join(name), text)?;
    }
    Ok(home)
}
