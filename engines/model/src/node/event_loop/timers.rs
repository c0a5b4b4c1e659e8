//! The timers phase: `Environment::RunTimers`, `processTimers` and `listOnTimeout`.

use loopcheck_core::Rule;

use super::{
    js::Js,
    timer_list::{Lists, Timer},
};
use crate::{
    event_loop::JobId,
    node::{
        protocol::{Command, TimerEffect},
        version::Uv,
    },
    time::Moment,
    turn::{Possible, Turn},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum At {
    Outside,
    /// `uv__run_timers` compares libuv's timers with its cached time.
    Native,
    PickList {
        first: bool,
    },
    PickTimer {
        first: bool,
    },
    /// The picked timer runs, unless the drain before it has cleared it.
    Fire(Option<JobId>),
    AfterPass,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Timers {
    /// Node 10's scheme, in `list_timers`.
    pub timer_per_list: bool,
    pub at: At,
    pub lists: Lists,
    /// When the one libuv timer is due, if it is running.
    native: Option<Moment>,
    /// `nextExpiry`: a new list sets the libuv timer only if it expires before this.
    next_expiry: Option<Moment>,
    /// libuv's cached time, within the phase.
    pub cached: Option<Moment>,
    /// The one reading by which a pass judges what is due.
    pub now: Option<Moment>,
    pub interval_start: Option<Moment>,
    /// Node 10 has closed a list's libuv timer.
    pub closing: bool,
}

impl Timers {
    pub fn new(timer_per_list: bool) -> Timers {
        Timers {
            timer_per_list,
            at: At::Outside,
            lists: Lists::default(),
            native: None,
            next_expiry: None,
            cached: None,
            now: None,
            interval_start: None,
            closing: false,
        }
    }

    /// `getLibuvNow`, which also updates libuv's cached time.
    pub fn read(&mut self, turn: &mut Turn) -> Moment {
        self.cache(turn.read())
    }

    /// The same, for the start of a timer.
    fn read_start(&mut self, turn: &mut Turn) -> Moment {
        self.cache(turn.read_to_hold())
    }

    fn cache(&mut self, now: Moment) -> Moment {
        if self.cached.is_some() {
            self.cached = Some(now);
        }
        now
    }

    pub fn apply(&mut self, effect: TimerEffect, turn: &mut Turn) {
        match effect {
            TimerEffect::Insert { job, duration } => {
                turn.rule(Rule::TimerClock);
                let start = self.read_start(turn);
                self.insert(Timer { job, start }, duration, start, turn);
            }
            TimerEffect::Remove { job, duration, may_delete_list } => {
                self.remove(job, duration, may_delete_list, turn);
            }
            TimerEffect::Cancel(job) if self.at == At::Fire(Some(job)) => self.at = At::Fire(None),
            TimerEffect::Cancel(job) => self.cancel_detached(job, turn),
            TimerEffect::Restart => self.interval_start = Some(self.read_start(turn)),
            TimerEffect::Reinsert { job, duration } => {
                let mut start =
                    self.interval_start.take().expect("an interval restarts before it is reinserted");
                if self.timer_per_list {
                    start = self.catch_up_interval(start, duration, turn);
                }
                self.insert(Timer { job, start }, duration, self.cached.unwrap_or(start), turn);
            }
            TimerEffect::Detach { job, duration } => self.detach(job, duration, turn),
        }
    }

    fn insert(&mut self, timer: Timer, duration: u32, cached: Moment, turn: &mut Turn) {
        let native = cached + i64::from(duration);
        let expiry = if self.timer_per_list { native } else { timer.start + i64::from(duration) };
        let is_new_list = self.lists.append(duration, timer, expiry, turn);
        if !is_new_list || self.timer_per_list {
            return;
        }
        if self.next_expiry.is_none_or(|next| !turn.at_or_before(next, expiry)) {
            self.native = Some(native);
            self.next_expiry = Some(expiry);
        }
    }

    pub fn remove(
        &mut self,
        job: JobId,
        duration: u32,
        may_delete_list: bool,
        turn: &mut Turn,
    ) -> Option<Timer> {
        let at = self.lists.find(duration, turn)?;
        let timer = self.lists.all[at].timers.remove(job, turn);
        if may_delete_list && self.lists.all[at].timers.is_empty() {
            self.lists.delete(at);
            self.closing = self.timer_per_list;
        }
        timer
    }

    /// When libuv next has a timer to run.
    pub fn next_due(&mut self, turn: &mut Turn) -> Possible<Option<Moment>> {
        if self.timer_per_list {
            return Ok(self.lists.earliest(turn)?.map(|at| self.lists.all[at].expiry));
        }
        Ok(self.native)
    }

    pub fn run(&mut self, js: &mut Js, uv: Uv, turn: &mut Turn) -> Possible<Option<Command>> {
        if self.at == At::Outside {
            if self.native.is_none() && self.lists.is_empty() {
                return Ok(None);
            }
            self.at = At::Native;
            self.cached = Some(turn.read());
        }
        self.interval_start = None;
        while self.at != At::Outside {
            let command = if self.timer_per_list {
                self.advance_per_list(js, turn)?
            } else {
                self.advance(js, uv, turn)?
            };
            if command.is_some() {
                return Ok(command);
            }
        }
        self.cached = None;
        Ok(None)
    }

    fn advance(&mut self, js: &mut Js, uv: Uv, turn: &mut Turn) -> Possible<Option<Command>> {
        // `RunTimers` calls `processTimers` again, with the same reading, until it returns.
        if js.take_threw() && self.now.is_some() {
            // A list that was being run is still the earliest.
            let resumes = self.lists.current.is_some();
            self.at = if resumes { At::PickTimer { first: true } } else { At::PickList { first: true } };
            self.next_expiry = None;
        }
        let (next, command) = match (self.at, self.now) {
            (At::PickList { first }, Some(now)) => self.pick_list(first, now, js, turn)?,
            (At::PickTimer { first }, Some(now)) => self.pick_timer(first, now, js, turn),
            (At::Fire(picked), _) => {
                if let Some(job) = picked {
                    self.lists.remove_picked(job, turn);
                }
                (At::PickTimer { first: false }, picked.map(Command::Timer))
            }
            (At::AfterPass, _) if !uv.rechecks_timers => (At::Outside, None),
            _ => (self.start_pass_if_due(turn), None),
        };
        self.at = next;
        Ok(command)
    }

    /// `uv__run_timers`, and the start of `RunTimers`.
    fn start_pass_if_due(&mut self, turn: &mut Turn) -> At {
        if let (Some(due), Some(time)) = (self.native, self.cached)
            && turn.at_or_before(due, time)
        {
            turn.note("timers", Rule::TimerLists, || {
                "A timer is due, so the loop reads the clock and starts a pass.".to_owned()
            });
            let now = self.read(turn);
            self.now = Some(turn.mark(now));
            self.native = None;
            self.next_expiry = None;
            return At::PickList { first: true };
        }
        if self.at == At::Native && !self.lists.is_empty() {
            turn.note("timers", Rule::LoopPhases, || "No timer is due yet, so the loop moves on.".to_owned());
        }
        At::Outside
    }

    /// The loop of `processTimers`.
    fn pick_list(
        &mut self,
        first: bool,
        now: Moment,
        js: &mut Js,
        turn: &mut Turn,
    ) -> Possible<(At, Option<Command>)> {
        self.lists.current = None;
        if let Some(at) = self.lists.earliest(turn)? {
            let expiry = self.lists.all[at].expiry;
            if turn.at_or_before(expiry, now) {
                self.lists.current = Some(at);
                // Nothing looks at it again, and to keep it would stop states from merging.
                self.lists.all[at].expiry = now;
                return Ok((At::PickTimer { first: true }, if first { None } else { js.drain() }));
            }
            turn.rule(Rule::TimerRearm);
            let soonest = self.cached.unwrap_or(now) + 1;
            self.native = Some(if turn.at_or_before(soonest, expiry) { expiry } else { soonest });
            self.next_expiry = Some(expiry);
        }
        self.now = None;
        Ok((At::AfterPass, js.drain()))
    }

    /// The loop of `listOnTimeout`.
    fn pick_timer(
        &mut self,
        first: bool,
        now: Moment,
        js: &mut Js,
        turn: &mut Turn,
    ) -> (At, Option<Command>) {
        if let Some(at) = self.lists.current {
            match self.lists.all[at].head() {
                Some((job, due)) if turn.at_or_before(due, now) => {
                    if !first {
                        turn.rule(Rule::TimerDrain);
                    }
                    return (At::Fire(Some(job)), if first { None } else { js.drain() });
                }
                Some((_, due)) => self.lists.postpone(at, due),
                None => {
                    self.lists.delete(at);
                }
            }
        }
        (At::PickList { first: false }, None)
    }

    pub fn any_closing(&self) -> bool {
        self.closing
    }

    pub fn finish_closing(&mut self) {
        self.closing = false;
    }

    pub fn moments(&mut self, visit: &mut dyn FnMut(&mut Moment)) {
        let single = [
            &mut self.native,
            &mut self.next_expiry,
            &mut self.cached,
            &mut self.now,
            &mut self.interval_start,
        ];
        single.into_iter().flatten().for_each(&mut *visit);
        self.lists.moments(visit);
    }
}
