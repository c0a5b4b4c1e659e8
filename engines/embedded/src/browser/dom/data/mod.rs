//! What the document holds, and what can be read off it. Nothing here makes a JavaScript object or
//! fires an event.

pub(crate) mod controls;
pub(crate) mod css;
pub(crate) mod document;
pub(crate) mod hit_testing;
pub(crate) mod layout;
pub(crate) mod live_lists;
pub(crate) mod nodes;
pub(crate) mod readiness;
pub(crate) mod script_elements;
pub(crate) mod selectors;
pub(crate) mod tags;
