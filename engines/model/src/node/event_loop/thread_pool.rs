//! Requests on libuv's thread pool, and `uv__work_done`.
//!
//! The trips between a request and its callback run none of the program's code. So instead of
//! following each, a request holds the soonest and the latest poll that can deliver it.

use std::sync::Arc;

use loopcheck_core::Rule;

use super::js::Js;
use crate::{
    event_loop::JobId,
    node::protocol::{Command, Trips},
    turn::Turn,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Request {
    job: JobId,
    /// `least` counts down at every poll, and `most` only when a trip would otherwise be late.
    trips: Trips,
    /// What `trips.least` was at first.
    least_trips: u8,
    /// How long the program has busy-waited during the current trip.
    waited_ms: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct ThreadPool {
    requests: Arc<Vec<Request>>,
    /// The request whose callback is running. It is taken out later, which makes choosing it cheap.
    delivered: Option<JobId>,
    in_callback: bool,
}

impl ThreadPool {
    pub fn submit(&mut self, job: JobId, trips: Trips) {
        Arc::make_mut(&mut self.requests).push(Request {
            job,
            trips,
            least_trips: trips.least,
            waited_ms: 0,
        });
    }

    /// Lets any later poll deliver a request, and perhaps any sooner one but that in which it was made.
    pub fn forget_trips(&mut self, job: JobId, may_end_early: bool) {
        if let Some(request) = Arc::make_mut(&mut self.requests).iter_mut().find(|request| request.job == job)
        {
            let has_seen_a_poll = request.trips.least < request.least_trips;
            let least = if may_end_early { u8::from(!has_seen_a_poll) } else { request.trips.least };
            request.trips = Trips { least, most: u8::MAX };
        }
    }

    pub fn remove(&mut self, job: JobId) {
        Arc::make_mut(&mut self.requests).retain(|request| request.job != job);
    }

    pub fn is_empty(&self) -> bool {
        self.requests.is_empty()
    }

    pub fn pass_time(&mut self, ms: u32) {
        for request in Arc::make_mut(&mut self.requests) {
            request.waited_ms = request.waited_ms.saturating_add(ms);
        }
    }

    /// Acts as if the entry point were a completion.
    pub fn deliver_main(&mut self) {
        self.in_callback = true;
    }

    /// A poll starts.
    pub fn collect(&mut self, turn: &Turn) {
        if self.requests.iter().all(|request| request.trips.least == 0 && request.waited_ms == 0) {
            return;
        }
        for Request { trips, waited_ms, .. } in Arc::make_mut(&mut self.requests) {
            trips.least = trips.least.saturating_sub(1);
            match turn.stall() {
                Some(stall) if i64::from(*waited_ms) > stall => {
                    trips.most -= 1;
                    *waited_ms = 0;
                }
                Some(_) => {}
                None => *waited_ms = 0,
            }
        }
    }

    /// Delivers any of the requests that can be done, in any order.
    pub fn deliver(&mut self, js: &mut Js, turn: &mut Turn) -> Option<Command> {
        if let Some(job) = self.delivered.take() {
            self.remove(job);
        }
        if std::mem::take(&mut self.in_callback)
            && let Some(drain) = js.close_callback_scope()
        {
            return Some(drain);
        }
        // After an exception, even a trip that the program does not see brings the missed drain.
        if js.status.needs_drain && self.requests.iter().any(|request| request.trips.most > 1) && turn.maybe()
        {
            return js.drain();
        }
        let ready = || self.requests.iter().filter(|request| request.trips.least == 0);
        let can_stop = self.requests.iter().all(|request| request.trips.most > 0);
        // The option after the last request is to deliver no more in this poll.
        let option = turn.choose(ready().count() + usize::from(can_stop));
        let job = ready().nth(option)?.job;
        turn.note("poll", Rule::ThreadPool, || "The thread pool has finished a request.".to_owned());
        self.delivered = Some(job);
        self.in_callback = true;
        js.threw = false;
        Some(Command::Done(job))
    }

    pub fn waiting(&self) -> impl Iterator<Item = JobId> {
        self.requests.iter().map(|request| request.job).filter(|job| Some(*job) != self.delivered)
    }
}
