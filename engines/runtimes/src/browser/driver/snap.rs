//! Browsers that are packaged as snaps, as Ubuntu's Firefox and Chromium are.
//!
//! A snap has a temporary folder of its own, and so cannot read a profile in ours.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

/// Where the commands of snaps are, under `/` or `/var/lib/snapd`.
const COMMANDS: &str = "snap/bin";

/// No script that only starts a snap is longer.
const MOST_SCRIPT_BYTES: u64 = 16 * 1024;

/// If `binary` starts a snap, a folder that both it and we can write to.
pub(super) fn shared_folder(binary: &Path) -> Option<PathBuf> {
    let name =
        snap_at(binary).or_else(|| snap_at(&fs::read_link(binary).ok()?)).or_else(|| started_by(binary))?;
    Some(env::home_dir()?.join("snap").join(name).join("common"))
}

fn snap_at(command: &Path) -> Option<String> {
    let name = command.file_name()?.to_str()?.split('.').next()?;
    command.parent()?.ends_with(COMMANDS).then(|| name.to_owned())
}

/// Ubuntu's `/usr/bin/firefox` is a script that runs `/snap/bin/firefox`.
fn started_by(script: &Path) -> Option<String> {
    if fs::metadata(script).ok()?.len() > MOST_SCRIPT_BYTES {
        return None;
    }
    let text = fs::read_to_string(script).ok()?;
    let words = text.split(|letter: char| letter.is_whitespace() || "\"'".contains(letter));
    words.map(Path::new).filter(|path| path.is_absolute() && path.exists()).find_map(snap_at)
}
