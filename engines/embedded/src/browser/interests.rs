//! Which of the browser's own tasks the program could notice.
//!
//! Most programs cannot tell when `load` fires, or when a mouse button goes down. To run such a
//! task in every position would multiply the schedules for nothing. So the model starts by leaving
//! them all out. When a run shows that the program attends to one, the question is put again with
//! that task in. An answer stands only if none of its runs attended to anything new.

use std::sync::{
    Arc,
    atomic::{AtomicU16, Ordering},
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Interest {
    /// The parser stopping between any two nodes.
    ParserPauses,
    /// How many nodes the parser inserts in one task.
    ParserBatches,
    /// The end of parsing.
    ReadyState,
    DomContentLoaded,
    Load,
    Rejections,
    MouseDown,
    KeyPress,
    KeyUp,
    /// The arrival of each file of a module's graph.
    ModuleFiles,
}

impl Interest {
    /// What a listener for this type of event attends to.
    pub fn of_event(kind: &str) -> &'static [Interest] {
        match kind {
            "readystatechange" => &[Interest::ReadyState, Interest::Load],
            "DOMContentLoaded" => &[Interest::DomContentLoaded],
            "load" | "pageshow" => &[Interest::Load],
            "unhandledrejection" | "rejectionhandled" => &[Interest::Rejections],
            "pointerdown" | "mousedown" | "focus" | "blur" | "focusin" | "focusout" => &[Interest::MouseDown],
            "keypress" | "beforeinput" | "input" => &[Interest::KeyPress],
            "keyup" => &[Interest::KeyUp],
            _ => &[],
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Interests {
    assumed: u16,
    /// Shared by every run.
    noticed: Arc<AtomicU16>,
}

impl Interests {
    pub fn has(&self, interest: Interest) -> bool {
        self.assumed & 1 << interest as u16 != 0
    }

    pub fn notice(&self, interest: Interest) {
        self.noticed.fetch_or(1 << interest as u16, Ordering::Relaxed);
    }

    /// What to assume next time, if any run has noticed more than was assumed.
    pub fn widened(&self) -> Option<Interests> {
        let assumed = self.assumed | self.noticed.load(Ordering::Relaxed);
        (assumed != self.assumed).then(|| Interests { assumed, noticed: Arc::default() })
    }
}
