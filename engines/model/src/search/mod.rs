//! The search over schedules.
//!
//! JavaScript's behaviour depends only on the sequence of commands that it is given. So the search
//! walks the tree of those sequences, and holds at each point every loop state that
//! could have led there. JavaScript runs once for each leaf.
//!
//! Where those states are too many, the walk keeps a superset. So a leaf counts only once its
//! commands have been retraced on exact states.

mod allows;
mod brute_force;
mod budget;
mod check;
mod explain;
mod explore;
mod footprint;
mod frontier;
mod history;
mod lineage;
mod replay;
mod route;
mod stall;
mod states;
mod stepper;
mod suspects;
mod trace;
mod traversal;
mod variance;
mod walk;
mod wanted;

pub(crate) use allows::{allows, schedule_of};
pub(crate) use brute_force::enumerate;
pub(crate) use budget::TOO_MANY_STATES;
pub(crate) use check::check;
pub use explore::ExploreOptions;
pub(crate) use explore::{explore, explore_schedules};
pub(crate) use replay::run_again;
pub use trace::TraceOptions;
pub(crate) use trace::trace;
pub(crate) use wanted::Wanted;
