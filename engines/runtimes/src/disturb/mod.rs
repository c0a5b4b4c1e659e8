//! Scripts that disturb a program's timing from inside its runtime.
//!
//! They only wait, and queue nothing. So they give only logs that the runtime could print by itself,
//! on some other machine.

/// Stalls at random. It runs in any runtime, as a script or as a module.
pub(crate) const STALLS: &str = include_str!("stalls.cjs");

/// A script for Node that makes its timers and clocks `factor` times slower.
pub(crate) fn slow_clocks(factor: u32) -> String {
    format!("{}slowClocks({factor});\n", include_str!("slow-clocks.cjs"))
}
