//! Events, and calling the program's code. What these need of the tree comes through `bindings::nodes`.
//!
//! Each group below knows only those before it.

// State, which calls none of the program's functions.
pub(super) mod event;
pub(super) mod event_kinds;
mod handler_map;
mod listeners;
pub(super) mod modelled_events;

pub(super) mod signals;

// These three call each other, as HTML's algorithms do: a listener ends in a microtask checkpoint,
// which may queue an `unhandledrejection` event for more listeners.
pub(super) mod dispatch;
pub(super) mod rejections;
pub(super) mod stack;

// The JavaScript interfaces.
pub(super) mod abort;
pub(super) mod callbacks;
pub(super) mod handlers;
pub(super) mod target;
