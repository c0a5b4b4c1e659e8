//! How a runtime is started for one run with its timing disturbed.

use std::{ffi::OsString, fs, io};

use super::{family::Family, launch::Launch, variants::Variants};
use crate::{disturb, scratch::Scratch};

pub(super) struct DisturbedLaunch {
    pub(super) launch: Launch,
    /// Holds the script.
    _folder: Scratch,
}

impl DisturbedLaunch {
    /// A runtime that takes a preload stalls itself. Any other is paused from outside.
    pub(super) fn new(plain: &Launch, variants: Option<&Variants>, slowdown: u32) -> io::Result<Self> {
        let folder = Scratch::new()?;
        let mut launch = match variants {
            Some(Variants { family: Family::Node, .. }) => for_node(plain, &folder, slowdown)?,
            Some(Variants { node_format: Some(formatted), .. }) => {
                let script = folder.path().join("disturb.mjs");
                fs::write(&script, disturb::STALLS)?;
                formatted.with([OsString::from("--preload"), script.into()])
            }
            _ => Launch { is_paused: true, ..plain.clone() },
        };
        // Each engine has a temporary home of its own. One for each run shows that its name means nothing.
        if let (Some(variants), Some(home)) = (variants, launch.env.get_mut("HOME"))
            && variants.home.path().as_os_str() == home.as_str()
        {
            *home = folder.path().to_string_lossy().into_owned();
        }
        Ok(Self { launch, _folder: folder })
    }
}

fn for_node(plain: &Launch, folder: &Scratch, slowdown: u32) -> io::Result<Launch> {
    let script = folder.path().join("disturb.cjs");
    let slow_clocks = if slowdown > 1 { disturb::slow_clocks(slowdown) } else { String::new() };
    fs::write(&script, [disturb::STALLS, &slow_clocks].concat())?;
    let mut launch = plain.requiring(script.clone());
    // The argument reaches workers and forks, and the variable any other Node that the program starts.
    let quoted = serde_json::Value::from(script.to_string_lossy());
    *launch.env.entry("NODE_OPTIONS".into()).or_default() += &format!(" --require {quoted}");
    Ok(launch)
}
