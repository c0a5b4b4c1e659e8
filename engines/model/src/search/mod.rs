//! The search over schedules.
//!
//! JavaScript's behaviour depends only on the sequence of commands that it is given. So the search
//! walks the tree of those sequences, depth first, and holds at each point every loop state that
//! could have led there. JavaScript runs once for each leaf.
//!
//! Where those states are too many, the walk keeps a superset. So a leaf counts only once its
//! commands have been retraced on exact states.

mod allows;
mod budget;
mod explain;
mod explore;
mod footprint;
mod history;
mod stall;
mod states;
mod stepper;
mod trace;
mod variance;
mod walk;

pub(crate) use allows::{Wanted, allows};
pub(crate) use explore::explore;
pub(crate) use trace::trace;
