//! The search, on small generated programs that need no JavaScript engine.

mod against_brute_force;
mod checks;
mod hosts;
mod partial;
mod schedules;
mod script;
