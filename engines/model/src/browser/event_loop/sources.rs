//! The task sources that are plain queues.

use std::collections::BTreeMap;

use crate::{browser::protocol::Source, event_loop::JobId, job_queue::JobQueue};

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Sources {
    /// None of them is empty.
    queues: BTreeMap<Source, JobQueue>,
    /// Jobs in the DOM manipulation source that may not have joined it yet. Later ones can pass them.
    coming: Vec<JobId>,
    /// Whether a response may take any time without being late.
    pub is_network_slow: bool,
}

impl Sources {
    pub fn push(&mut self, source: Source, job: JobId) {
        self.queues.entry(source).or_default().push(job);
    }

    pub fn push_soon(&mut self, job: JobId) {
        self.push(Source::DomManipulation, job);
        self.coming.push(job);
    }

    pub fn remove(&mut self, source: Source, job: JobId) {
        self.coming.retain(|coming| *coming != job);
        let Some(queue) = self.queues.get_mut(&source) else { return };
        queue.remove(job);
        if queue.is_empty() {
            self.queues.remove(&source);
        }
    }

    pub fn cancel(&mut self, job: JobId) {
        let sources: Vec<Source> = self.queues.keys().copied().collect();
        for source in sources {
            self.remove(source, job);
        }
    }

    /// The jobs that can be the oldest of their source.
    pub fn oldest(&self) -> impl Iterator<Item = (Source, JobId)> {
        self.queues.iter().flat_map(|(&source, queue)| {
            let first = queue.first();
            let passing =
                queue.iter().find(|job| !self.coming.contains(job)).filter(|job| Some(*job) != first);
            first.into_iter().chain(passing).map(move |job| (source, job))
        })
    }

    pub fn is_empty(&self) -> bool {
        self.queues.is_empty()
    }

    pub fn has_input(&self) -> bool {
        self.queues.contains_key(&Source::UserInteraction)
    }

    /// Whether something is queued or on its way, so that to wait would be lateness.
    pub fn has_ready_work(&self) -> bool {
        self.queues.keys().any(|source| match source {
            Source::UserInteraction => false,
            Source::Network(_) => !self.is_network_slow,
            _ => true,
        })
    }

    /// Whether a task is surely runnable. What comes from outside may not have arrived.
    pub fn has_queued_task(&self) -> bool {
        self.oldest().any(|(source, job)| match source {
            Source::DomManipulation => !self.coming.contains(&job),
            Source::PostedMessage | Source::Port(_) | Source::IntersectionObserver => true,
            Source::Parser(_)
            | Source::Broadcast
            | Source::Network(_)
            | Source::OrderedScripts
            | Source::UserInteraction => false,
        })
    }

    pub fn jobs(&self, wanted: impl Fn(Source) -> bool) -> Vec<JobId> {
        self.queues
            .iter()
            .filter(|(source, _)| wanted(**source))
            .flat_map(|(_, queue)| queue.iter())
            .collect()
    }
}
