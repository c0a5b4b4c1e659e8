//! The built-in cases of loopcheck.

/// The path, such as `timers/race.yaml`, and the text of every case.
pub static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
