//! Changing the document, with all that follows: records for observers, events, and scripts that start.
//! These take nodes, and know no JavaScript class of the DOM's.

pub(crate) mod activation;
pub(crate) mod attributes;
pub(crate) mod editing;
pub(crate) mod focus;
pub(crate) mod forms;
pub(crate) mod inline_style;
pub(crate) mod mutation;
pub(crate) mod names;
pub(crate) mod observers;
pub(crate) mod scroll;
