//! The call stack, with the host's callbacks laid over the frames that an engine reports.
//!
//! An engine knows only functions. The recording knows which of them the host called, and as what.
//! Each such call owns the frames from its own depth up to that of the next call.

/// One entry of the stack that a trace shows.
#[derive(Debug, Clone)]
pub(crate) enum Frame {
    Label(usize),
    Function(String),
}

/// How a call's label relates to its frames.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// The label names the first frame.
    Callback,
    /// The runtime's own JavaScript, which lies under the frames.
    RuntimeScript,
    /// The browser's own steps, which are on no JavaScript stack.
    Native,
}

#[derive(Debug)]
struct Call {
    label: usize,
    role: Role,
    /// How many frames lie under it.
    depth: usize,
    is_microtask: bool,
    has_returned: bool,
}

/// The first call is the running task, which stays until the next one starts.
#[derive(Debug)]
pub(super) struct CallStack(Vec<Call>);

impl CallStack {
    pub fn of_task(label: usize, role: Role) -> CallStack {
        CallStack(vec![Call { label, role, depth: 0, is_microtask: false, has_returned: false }])
    }

    pub fn task(&self) -> usize {
        self.0[0].label
    }

    pub fn running(&self) -> usize {
        self.0[self.0.len() - 1].label
    }

    pub fn labels(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|call| call.label)
    }

    pub fn is_in_microtask(&self) -> bool {
        self.0.iter().any(|call| call.is_microtask)
    }

    /// Starts a call above `depth` frames. Any that started there or higher is over.
    pub fn push(&mut self, label: usize, role: Role, depth: usize, is_microtask: bool) {
        let under = self.0[1..].iter().take_while(|call| call.depth < depth).count();
        self.0.truncate(1 + under);
        self.0[0].has_returned |= depth == 0;
        self.0.push(Call { label, role, depth, is_microtask, has_returned: false });
    }

    /// Goes back to the call with this label or, if that is over too, to the one under the innermost.
    pub fn return_to(&mut self, label: usize) {
        let found = self.0.iter().rposition(|call| call.label == label);
        self.0.truncate(1 + found.unwrap_or(self.0.len().saturating_sub(2)));
    }

    /// An exception has unwound the stack to `depth` frames.
    pub fn unwind_to(&mut self, depth: usize) {
        for call in &mut self.0 {
            call.has_returned |= call.depth >= depth;
        }
    }

    /// What to show while the engine has `functions` on its stack, outermost first.
    pub fn frames(&self, functions: &[String]) -> Vec<Frame> {
        let mut frames = Vec::new();
        for (index, call) in self.0.iter().enumerate() {
            let above = self.0.get(index + 1);
            let end = above.map_or(functions.len(), |above| above.depth.min(functions.len()));
            let own = &functions[call.depth.min(end)..end];
            // A callback has no frame when it is about to start, or is one of the host's functions.
            if own.is_empty() && (above.is_some() || call.has_returned) {
                continue;
            }
            if call.role != Role::Native {
                frames.push(Frame::Label(call.label));
            }
            let named_by_label = usize::from(call.role == Role::Callback);
            frames.extend(own.iter().skip(named_by_label).cloned().map(Frame::Function));
        }
        frames
    }

    /// The calls that are under way when a run is cut off, where the engine's frames are not known.
    pub fn unfinished(&self) -> Vec<Frame> {
        let under_way = self.0.iter().filter(|call| !call.has_returned && call.role != Role::Native);
        let mut frames: Vec<Frame> = under_way.map(|call| Frame::Label(call.label)).collect();
        if frames.is_empty() {
            frames.push(Frame::Label(self.running()));
        }
        frames
    }
}
