//! Enough of the DOM for programs about order. `dom_query` holds the tree.
//!
//! Imports go one way. Each of these knows only those before it: `data`, `wrappers`, `algorithms`,
//! `interfaces`, `targets`.

pub(super) mod algorithms;
pub(super) mod data;
pub(super) mod interfaces;
pub(super) mod targets;
pub(super) mod wrappers;
