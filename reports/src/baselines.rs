//! The baselines that ship with loopcheck.

use include_dir::{Dir, include_dir};

static BASELINES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/baselines");

/// The name, such as `bun.yaml`, and the text of each file in `reports/baselines`.
pub fn built_in_baselines() -> impl Iterator<Item = (&'static str, &'static str)> {
    BASELINES
        .files()
        .filter_map(|file| Some((file.path().to_str()?, file.contents_utf8()?)))
        .filter(|(name, _)| name.ends_with(".yaml"))
}
