//! What cases cannot say about the model of Node: stalls, refusals, limits and explanations.

#[path = "../common/mod.rs"]
mod common;
mod errors;
mod events;
mod explanations;
mod files;
mod isolation;
mod language;
mod limits;
mod modules;
mod patching;
mod printing;
mod refusals;
mod samples;
mod stalls;
