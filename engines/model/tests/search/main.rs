//! The search, on small generated programs that need no JavaScript engine.

mod against_brute_force;
mod answers;
mod checks;
mod hosts;
mod many_timers;
mod partial;
mod schedules;
mod script;
mod silent_callbacks;
