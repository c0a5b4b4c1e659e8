//! When a frame is needed, and when the browser may lay the page out between frames.
//!
//! <https://html.spec.whatwg.org/multipage/webappapis.html#rendering-opportunity>

use loopcheck_core::Program;

use crate::{job_queue::JobQueue, time::Moment};

/// A frame may come at any time, and is late this long after it was needed.
const FRAME_MS: i64 = 17;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Rendering {
    pub is_hidden: bool,
    pub callbacks: JobQueue,
    /// The callbacks that the running frame has yet to call, for a trace.
    pub due: JobQueue,
    pub needs_rendering: bool,
    pub needs_layout: bool,
    /// Whether the loop has yet to sleep, so that the page may still be loading. It is kept only
    /// if layouts are watched, since it stops states from merging.
    pub may_be_loading: bool,
    /// When the frame that is needed becomes late.
    pub deadline: Option<Moment>,
}

impl Rendering {
    pub fn new(program: &Program) -> Self {
        Rendering { is_hidden: program.hidden, may_be_loading: program.watch.layout, ..Self::default() }
    }

    /// A frame that would do nothing that shows is left out, as HTML's "unnecessary rendering" is.
    pub fn needs_frame(&self) -> bool {
        !self.is_hidden && (self.needs_rendering || self.needs_layout || !self.callbacks.is_empty())
    }

    /// Engines lay the page out while it loads, and to aim a click.
    pub fn may_lay_out(&self, has_input: bool) -> bool {
        self.needs_layout && (self.may_be_loading || has_input)
    }

    /// The wait for a frame counts from the first task that needs it. `now` is that task's time.
    pub fn update_deadline(&mut self, now: impl FnOnce() -> Moment) {
        if !self.needs_frame() {
            self.deadline = None;
        } else if self.deadline.is_none() {
            self.deadline = Some(now() + FRAME_MS);
        }
    }

    pub fn start_frame(&mut self) {
        self.due = std::mem::take(&mut self.callbacks);
        self.deadline = None;
    }
}
