//! Events, and calling the program's code. What these need of the tree comes through [`nodes::Nodes`].

pub(super) mod abort;
pub(super) mod callbacks;
pub(super) mod event;
pub(super) mod event_kinds;
pub(super) mod handlers;
mod listeners;
mod modelled_events;
pub(super) mod nodes;
pub(super) mod rejections;
pub(super) mod target;
