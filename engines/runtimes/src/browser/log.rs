//! The lines of one run, as they arrive.

use std::{iter, mem};

use loopcheck_core::Limits;

use crate::stop::Stop;

#[derive(Default)]
pub(super) struct Log {
    pub(super) lines: Vec<String>,
    bytes: usize,
    unfinished: String,
    /// For each read of geometry, the number of lines before it.
    reads: Vec<usize>,
}

impl Log {
    pub(super) fn add(&mut self, text: &str) {
        self.bytes += text.len();
        self.unfinished.push_str(text);
    }

    pub(super) fn print(&mut self, text: &str) {
        self.add(text);
        self.lines.extend(mem::take(&mut self.unfinished).split('\n').map(str::to_owned));
    }

    pub(super) fn note_read(&mut self) {
        self.reads.push(self.lines.len());
    }

    pub(super) fn excess(&self, limits: &Limits) -> Option<Stop> {
        Stop::for_output(self.lines.len(), self.bytes as u64, limits)
    }

    /// `counts` has the browser's count of layouts before and after each read.
    pub(super) fn insert_layouts(&mut self, counts: &[u64]) {
        let reads = self.reads.iter().zip(counts.chunks_exact(2));
        let mut forced = reads.filter(|(_, pair)| pair[1] > pair[0]).map(|(&at, _)| at).peekable();
        let lines = mem::take(&mut self.lines).into_iter().map(Some).chain([None]);
        for (index, line) in lines.enumerate() {
            let layouts = iter::from_fn(|| forced.next_if_eq(&index));
            self.lines.extend(layouts.map(|_| "[layout]".to_owned()).chain(line));
        }
    }
}
