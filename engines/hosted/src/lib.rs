//! Executors on real runtimes: the model's loop decides what runs next, and the runtime runs it.

pub mod node;
