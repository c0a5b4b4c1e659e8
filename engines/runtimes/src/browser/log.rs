//! The lines of one run, as they arrive.

use std::mem;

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
    /// Takes the start of a long text.
    pub(super) fn add(&mut self, text: &str) {
        self.bytes += text.len();
        self.unfinished.push_str(text);
    }

    /// Takes the text of one `console.log`, or the rest of it.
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
        // Each `[layout]` goes before the line with this index.
        let mut places = Vec::new();
        for (&place, pair) in self.reads.iter().zip(counts.chunks_exact(2)) {
            if pair[1] > pair[0] {
                places.push(place);
            }
        }
        let mut lines = mem::take(&mut self.lines).into_iter();
        let mut copied = 0;
        for place in places {
            self.lines.extend(lines.by_ref().take(place - copied));
            self.lines.push("[layout]".to_owned());
            copied = place;
        }
        self.lines.extend(lines);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layout_stands_where_a_read_raised_the_count() {
        let mut log = Log::default();
        log.note_read();
        log.print("a\nb");
        log.note_read();
        log.note_read();
        log.note_read();
        log.print("c");
        log.note_read();
        log.insert_layouts(&[0, 1, 1, 2, 2, 2, 2, 3, 4, 5]);
        assert_eq!(log.lines, ["[layout]", "a", "b", "[layout]", "[layout]", "c", "[layout]"]);
    }
}
