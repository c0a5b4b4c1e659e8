//! What the test targets share.

#![allow(dead_code, unused_imports, unused_macros, reason = "each target uses only a part of this")]

pub mod processes;
pub mod sandbox;
pub mod trials;
