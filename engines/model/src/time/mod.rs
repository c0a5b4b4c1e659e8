//! Symbolic time: clock readings that are known only by the constraints between them.

mod clock;
mod zone;

pub(crate) use clock::Clock;
pub(crate) use zone::Moment;
