//! Comparing real runtimes with one another, on any program.
//!
//! The reference may have more logs than a few runs show. Where the model can run the program, it
//! says which. Elsewhere a log is called different only if the reference does not print it even with
//! its timing disturbed, and the other engine prints it too often for that to be chance.

mod by_model;
mod comparer;
mod evidence;
mod record;
mod sample;
mod varying;
mod verdict;

pub(crate) use comparer::Comparer;
pub(crate) use record::{NoRecording, Recording, record};
pub(crate) use sample::Sample;
pub(crate) use varying::PLACEHOLDER;
pub(crate) use verdict::{Comparison, DecidedBy, DiffVerdict, EngineLogs, Log, Standing};
