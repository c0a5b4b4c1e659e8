//! A queue of jobs that is cheap to copy.

use std::collections::VecDeque;

use crate::event_loop::JobId;

/// A first-in, first-out queue of jobs. Jobs made in a row take no extra room, so that copying
/// a state stays cheap however many wait.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct JobQueue {
    /// The first and the last id of each run of consecutive ids.
    runs: VecDeque<(u64, u64)>,
}

impl JobQueue {
    pub fn push(&mut self, JobId(id): JobId) {
        match self.runs.back_mut() {
            Some((_, last)) if last.checked_add(1) == Some(id) => *last = id,
            _ => self.runs.push_back((id, id)),
        }
    }

    pub fn first(&self) -> Option<JobId> {
        self.runs.front().map(|&(first, _)| JobId(first))
    }

    pub fn pop(&mut self) -> Option<JobId> {
        let job = self.first()?;
        self.remove(job);
        Some(job)
    }

    pub fn remove(&mut self, JobId(id): JobId) {
        let Some(at) = self.runs.iter().position(|&(first, last)| (first..=last).contains(&id)) else {
            return;
        };
        let (first, last) = self.runs[at];
        self.runs.remove(at);
        if id < last {
            self.runs.insert(at, (id + 1, last));
        }
        if first < id {
            self.runs.insert(at, (first, id - 1));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = JobId> {
        self.runs.iter().flat_map(|&(first, last)| (first..=last).map(JobId))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_queue_keeps_its_order_through_removals() {
        let mut queue = JobQueue::default();
        for id in [1, 2, 3, 4, 9, 5] {
            queue.push(JobId(id));
        }
        queue.remove(JobId(3));
        assert_eq!(queue.pop(), Some(JobId(1)));
        assert_eq!(queue.iter().map(|job| job.0).collect::<Vec<_>>(), [2, 4, 9, 5]);
    }
}
