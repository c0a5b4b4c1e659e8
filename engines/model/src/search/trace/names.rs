//! Names that tell apart callbacks which come from one line.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::recording::{Frame, Recording, Topic};

pub(super) struct Names<'a> {
    recording: &'a Recording,
    /// What follows the label's own words, for those that share them with another.
    endings: FxHashMap<usize, String>,
}

impl<'a> Names<'a> {
    /// Callbacks with the same words are known by what started each or, where that is alike too, by number.
    pub fn of(recording: &'a Recording) -> Self {
        let mut starters: BTreeMap<usize, Option<usize>> = BTreeMap::new();
        starters.extend(recording.jobs.values().map(|label| (*label, None)));
        for happening in recording.commands.iter().flatten() {
            if let Topic::Queued(label) = happening.topic
                && recording.is_shown(label)
            {
                starters.insert(label, Some(happening.running));
            }
        }
        let mut groups: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for &label in starters.keys() {
            groups.entry(recording.labels[label].text()).or_default().push(label);
        }

        let mut endings = FxHashMap::default();
        for group in groups.values().filter(|group| group.len() > 1) {
            // A group is in ascending order, and may have a label for each of thousands of tasks.
            let outside =
                |label: &usize| starters[label].filter(|starter| group.binary_search(starter).is_err());
            let by: Vec<String> =
                group.iter().map_while(outside).map(|starter| recording.labels[starter].name()).collect();
            let are_distinct = by.iter().collect::<FxHashSet<_>>().len() == group.len();
            for (index, &label) in group.iter().enumerate() {
                let ending = if are_distinct {
                    format!(", started by {}", by[index])
                } else {
                    format!(" #{}", index + 1)
                };
                endings.insert(label, ending);
            }
        }
        Names { recording, endings }
    }

    /// As an item of a queue or of the stack.
    pub fn text(&self, label: usize) -> String {
        self.recording.labels[label].text() + self.ending(label)
    }

    /// As part of a sentence.
    pub fn name(&self, label: usize) -> String {
        self.recording.labels[label].name() + self.ending(label)
    }

    pub fn stack(&self, frames: &[Frame]) -> Vec<String> {
        let text = |frame: &Frame| match frame {
            Frame::Label(label) => self.text(*label),
            Frame::Function(name) => name.clone(),
        };
        frames.iter().map(text).collect()
    }

    fn ending(&self, label: usize) -> &str {
        self.endings.get(&label).map_or("", String::as_str)
    }
}
