//! One step of JavaScript, as it is recorded.

use loopcheck_core::{StepKind, Thrown};

use super::call_stack::Frame;

/// Where a program is when it does something.
#[derive(Debug, Clone, Default)]
pub struct Position {
    /// The innermost line of the entry point that is on the stack.
    pub line: Option<u32>,
    /// The names of the program's functions on the stack, outermost first.
    pub frames: Vec<String>,
    /// How many events the current command has had.
    pub events: usize,
}

impl Position {
    /// A function with no name has an empty one. With `is_partial`, the outermost frames are missing.
    pub fn new(line: Option<u32>, functions: Vec<String>, is_partial: bool, events: usize) -> Position {
        // The first frame gives way to the label of the task.
        let missing: &[&str] = if is_partial { &["", "…"] } else { &[] };
        let names = missing.iter().map(|name| (*name).to_owned()).chain(functions);
        let frames =
            names.map(|name| if name.is_empty() { "(anonymous)".to_owned() } else { name }).collect();
        Position { line, frames, events }
    }

    /// With nothing on the stack.
    pub fn outside(events: usize) -> Position {
        Position { events, ..Position::default() }
    }
}

/// What a happening is about. A promise job's label is known only once it runs.
#[derive(Debug, Clone)]
pub(crate) enum Topic {
    Queued(usize),
    Started(StepKind, usize),
    /// Of several file accesses, that of this label takes effect first.
    Picked(usize),
    Printed(String),
    Painted(String),
    Threw {
        error: Thrown,
        is_rejection: bool,
    },
}

#[derive(Debug, Clone)]
pub(crate) struct Happening {
    pub topic: Topic,
    pub line: Option<u32>,
    pub stack: Vec<Frame>,
    /// The label of what is running.
    pub running: usize,
    /// Whether that is the task itself.
    pub is_task: bool,
    pub is_in_microtask: bool,
    /// How many of the command's events the loop has seen by now.
    pub events: usize,
    /// The labels that wait: ticks, and then microtasks.
    pub waiting: [Vec<usize>; 2],
}

impl Happening {
    /// The label of what is queued or started.
    pub fn subject(&self) -> Option<usize> {
        match self.topic {
            Topic::Queued(label) | Topic::Started(_, label) => Some(label),
            _ => None,
        }
    }
}
