//! Finding a runtime's bugs with random programs.
//!
//! A [`Generator`] grows a [`Tree`] from the forms of a grammar. A [`Fuzzer`] runs each one on an
//! engine and asks the model about the log. It shrinks a program whose log is forbidden, and
//! reports one [`Finding`] for each [`Cause`]. Where the model cannot run a program, a reference
//! runtime stands in for it.

mod campaign;
mod cause;
mod compared;
mod finding;
mod form;
mod generate;
mod grammar;
mod judged_run;
mod known;
mod print;
mod reduce;
mod shrink;
mod tree;
mod variant;

pub use campaign::{Fuzzer, Group, Summary};
pub use cause::Cause;
pub use finding::{Finding, Reference};
pub use generate::Generator;
pub use grammar::Api;
pub use known::KnownCause;
pub use tree::Tree;
