//! Node's loop: `SpinEventLoopInternal` around libuv's `uv_run`.
//!
//! Each phase is a small machine that yields the commands it wants run, and `None` when it is over.

mod check;
mod closing;
mod distant_timers;
mod explain;
mod js;
mod list_timers;
mod ports;
mod stream;
mod streams;
mod thread_pool;
mod timer_list;
mod timers;

use loopcheck_core::{End, NodeHost, QueueKind, Rule};

use super::{
    protocol::{Command, Effect, Status, StreamEffect, TimerEffect},
    version::{Uv, Version},
};
use crate::{
    event_loop::{EventLoop, JobId, LoopQueue, LoopStep},
    time::Moment,
    turn::{Possible, Turn},
};
use check::Immediates;
use closing::{Closing, Handle};
use distant_timers::DistantTimers;
use js::Js;
use ports::Ports;
use streams::Streams;
use thread_pool::ThreadPool;
use timers::Timers;

/// How often `uv_run` empties the pending queue after a poll.
const PENDING_ROUNDS: u8 = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Phase {
    Start,
    AfterMain,
    /// `uv_run` is entered.
    Run,
    Timers {
        then_poll: bool,
    },
    Pending,
    Poll,
    /// The descriptors that poll found ready. One of them stands for the next three phases.
    Descriptors {
        has_woken: bool,
    },
    Completions,
    /// Tasks of V8's own, which come at any time and end with a drain.
    EngineTasks,
    Messages,
    /// Requests that io_uring has finished.
    RingCompletions,
    PendingAfterPoll {
        rounds_left: u8,
    },
    Check,
    Close,
    LivenessTest,
    BeforeExit,
    AfterBeforeExit,
    RestartOrExit,
    Exited,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct NodeLoop {
    uv: Uv,
    /// The entry point is a module that is read on the thread pool.
    main_in_poll: bool,
    main_script_drains: bool,
    may_use_io_uring: bool,
    phase: Phase,
    js: Js,
    /// The number of options that JavaScript waits to be told one of.
    choosing: Option<usize>,
    timers: Timers,
    pool: ThreadPool,
    ports: Ports,
    streams: Streams,
    closing: Closing,
    distant_timers: DistantTimers,
    immediates: Immediates,
}

impl NodeLoop {
    /// The loop at its start, once for each libuv that `host` stands for.
    pub fn all_of(host: NodeHost, is_module: bool) -> Vec<NodeLoop> {
        let version = Version::of(host);
        Uv::all_of(host).into_iter().map(|uv| NodeLoop::new(version, uv, is_module)).collect()
    }

    fn new(version: Version, uv: Uv, is_module: bool) -> NodeLoop {
        NodeLoop {
            uv,
            main_in_poll: is_module && version.loads_modules_on_pool,
            main_script_drains: version.main_script_drains,
            may_use_io_uring: version.may_use_io_uring,
            phase: Phase::Start,
            js: Js::default(),
            choosing: None,
            timers: Timers::new(version.drains_only_between_lists),
            pool: ThreadPool::default(),
            ports: Ports::default(),
            streams: Streams::default(),
            closing: Closing::default(),
            distant_timers: DistantTimers::default(),
            immediates: Immediates::new(version),
        }
    }

    fn start_in_poll(&mut self) {
        self.phase = Phase::Completions;
        self.pool.deliver_main();
        self.ports.start_visits();
    }

    /// `uv__loop_alive`, but for handles that are closing.
    fn has_referenced_work(&self) -> bool {
        let Status { has_referenced_timers, has_referenced_immediates, .. } = self.js.status;
        has_referenced_timers
            || has_referenced_immediates
            || !self.pool.is_empty()
            || self.ports.any_referenced()
            || self.streams.keep_loop_alive()
    }

    fn has_closing_handles(&self) -> bool {
        !self.closing.is_empty() || self.timers.any_closing()
    }

    fn is_alive(&self) -> bool {
        self.has_referenced_work() || self.has_closing_handles() || self.streams.any_pending()
    }

    /// `uv__io_poll`, up to where it has something to deliver. False if it would wait for ever.
    fn wait(&mut self, turn: &mut Turn) -> Possible<bool> {
        self.distant_timers.stay_awake();
        let blocks = self.has_referenced_work()
            && !self.js.status.has_referenced_immediates
            && !self.has_closing_handles()
            && !self.streams.any_pending();
        // Waiting for the thread pool is lateness, which any reading of the clock allows for.
        if !blocks || self.ports.any_signalled() || !self.pool.is_empty() || self.streams.any_surely_ready() {
            return Ok(true);
        }
        if self.streams.any_may_be_ready() {
            let next_timer = self.timers.next_due(turn)?;
            self.streams.wait_for_delayed_input(next_timer, turn)?;
            return Ok(true);
        }
        // V8's own tasks wake the loop at times, which shows only in unreferenced immediates.
        if !self.immediates.is_empty() && turn.maybe() {
            turn.note("poll", Rule::TimerHandles, || {
                "The loop happens to wake with nothing to deliver.".to_owned()
            });
            return Ok(true);
        }
        if self.distant_timers.leave_nothing_to_wait_for(&self.timers.lists) {
            return Ok(false);
        }
        let Some(due) = self.timers.next_due(turn)? else { return Ok(false) };
        turn.sleep_until(due)?;
        self.distant_timers.sleep();
        turn.note("poll", Rule::LoopPhases, || {
            "Nothing is ready, so the loop waits for the next timer.".to_owned()
        });
        Ok(true)
    }

    /// Goes on in the current phase. `None` when it has moved to another.
    fn advance(&mut self, turn: &mut Turn) -> Possible<Option<LoopStep<Command>>> {
        let (next, command) = match self.phase {
            Phase::Start if self.main_in_poll => {
                self.start_in_poll();
                (Phase::Completions, Some(Command::Main))
            }
            Phase::Start => (Phase::AfterMain, Some(Command::Main)),
            Phase::AfterMain if self.main_script_drains => (Phase::Run, self.js.close_callback_scope()),
            Phase::AfterMain => (Phase::Run, self.js.drain()),
            Phase::Run if self.is_alive() => (Phase::Timers { then_poll: true }, None),
            Phase::Run => (Phase::BeforeExit, None),
            Phase::Timers { then_poll } => match self.timers.run(&mut self.js, self.uv, turn)? {
                None if then_poll => (Phase::Pending, None),
                None => (Phase::LivenessTest, None),
                Some(Command::Timer(job)) => {
                    self.distant_timers.admit(job, &self.timers.lists)?;
                    (self.phase, Some(Command::Timer(job)))
                }
                command => (self.phase, command),
            },
            Phase::Pending => self.stay_or(Phase::Poll, |this| this.run_pending(turn)),
            Phase::Poll => {
                if !self.wait(turn)? {
                    return Ok(Some(LoopStep::End(End::Idle)));
                }
                self.streams.poll(turn);
                (Phase::Descriptors { has_woken: false }, None)
            }
            Phase::Descriptors { has_woken } => self.visit_descriptors(has_woken, turn),
            Phase::EngineTasks if self.js.status.needs_drain && turn.maybe() => {
                (Phase::Messages, self.js.drain())
            }
            Phase::EngineTasks => (Phase::Messages, None),
            Phase::Completions => {
                self.stay_or(Phase::EngineTasks, |this| this.pool.deliver(&mut this.js, turn))
            }
            Phase::Messages => {
                let next = if self.may_use_io_uring {
                    Phase::RingCompletions
                } else {
                    Phase::Descriptors { has_woken: true }
                };
                self.stay_or(next, |this| this.ports.deliver(&mut this.js, &mut this.closing, turn))
            }
            Phase::RingCompletions => self.stay_or(Phase::Descriptors { has_woken: true }, |this| {
                this.pool.deliver(&mut this.js, turn)
            }),
            Phase::PendingAfterPoll { rounds_left } => match self.run_pending(turn) {
                None if rounds_left > 1 && self.streams.any_pending() => {
                    (Phase::PendingAfterPoll { rounds_left: rounds_left - 1 }, None)
                }
                None => (Phase::Check, None),
                command => (self.phase, command),
            },
            Phase::Check => match self.immediates.run(&mut self.js, turn) {
                Ok(None) => (Phase::Close, None),
                Ok(command) => (Phase::Check, command),
                Err(what) => return Ok(Some(LoopStep::Unsupported(what))),
            },
            Phase::Close => {
                self.timers.finish_closing();
                let next = if self.uv.timers_after_poll {
                    Phase::Timers { then_poll: false }
                } else {
                    Phase::LivenessTest
                };
                self.stay_or(next, |this| this.run_closing_handles(turn))
            }
            Phase::LivenessTest if !self.is_alive() => (Phase::BeforeExit, None),
            Phase::LivenessTest if self.uv.timers_after_poll => (Phase::Pending, None),
            Phase::LivenessTest => (Phase::Timers { then_poll: true }, None),
            Phase::BeforeExit if self.js.status.ends_silently && !self.js.status.needs_drain => {
                (Phase::Exited, None)
            }
            Phase::BeforeExit => (Phase::AfterBeforeExit, Some(Command::BeforeExit)),
            Phase::AfterBeforeExit => (Phase::RestartOrExit, self.js.close_callback_scope()),
            Phase::RestartOrExit if self.is_alive() => (Phase::Run, None),
            Phase::RestartOrExit => (Phase::Exited, Some(Command::Exit)),
            Phase::Exited => return Ok(Some(LoopStep::End(End::Idle))),
        };
        if next == Phase::Poll {
            turn.rule(Rule::LoopPhases);
        }
        if command.is_none() {
            self.js.threw = false;
        }
        self.phase = next;
        Ok(match command {
            Some(command) => Some(LoopStep::Run(command)),
            // Every turn comes to poll, so that is where equal states merge.
            None if next == Phase::Poll => Some(LoopStep::Continue),
            None => None,
        })
    }

    /// Goes through the ready descriptors in any order. The one that other threads wake the loop by
    /// may always be among them, since V8 uses it too.
    fn visit_descriptors(&mut self, has_woken: bool, turn: &mut Turn) -> (Phase, Option<Command>) {
        if let Some(command) = self.streams.continue_visit(&mut self.js, &mut self.uv, turn) {
            return (self.phase, Some(command));
        }
        if !has_woken && (!self.streams.any_ready() || turn.maybe()) {
            self.pool.collect(turn);
            self.ports.start_visits();
            return (Phase::Completions, None);
        }
        if !self.streams.any_ready() {
            return (Phase::PendingAfterPoll { rounds_left: PENDING_ROUNDS }, None);
        }
        self.streams.visit_any_ready(turn);
        (self.phase, None)
    }

    fn run_pending(&mut self, turn: &mut Turn) -> Option<Command> {
        self.streams.run_pending(&mut self.js, &mut self.uv, turn)
    }

    /// `uv__run_closing_handles`
    fn run_closing_handles(&mut self, turn: &mut Turn) -> Option<Command> {
        if let Some(drain) = self.closing.after_callback(&mut self.js) {
            return Some(drain);
        }
        while let Some(handle) = self.closing.current() {
            let command = match handle {
                Handle::Port(id) => self.ports.finish_closing(id, &self.js, turn),
                Handle::Stream(id) => self.streams.finish_closing(id, turn),
            };
            if command.is_some() {
                self.closing.before_callback(&mut self.js);
                return command;
            }
            self.closing.finish_current();
        }
        None
    }

    fn waiting_for_poll(&self) -> Vec<JobId> {
        self.pool.waiting().chain(self.ports.waiting()).chain(self.streams.waiting(self.uv)).collect()
    }

    fn waiting_for_close(&self) -> Vec<JobId> {
        let mut jobs = Vec::new();
        for handle in self.closing.handles() {
            match handle {
                Handle::Port(id) if self.ports.contains(id) => jobs.push(id),
                Handle::Port(_) => {}
                Handle::Stream(id) => jobs.extend(self.streams.waiting_to_close(id)),
            }
        }
        jobs.extend(self.ports.about_to_close());
        jobs
    }

    /// The command that `run` gives, with the current phase. If it gives none, the `next` phase.
    fn stay_or(
        &mut self,
        next: Phase,
        run: impl FnOnce(&mut Self) -> Option<Command>,
    ) -> (Phase, Option<Command>) {
        let command = run(self);
        (if command.is_some() { self.phase } else { next }, command)
    }
}

impl EventLoop for NodeLoop {
    type Command = Command;
    type Effect = Effect;

    fn step(&mut self, turn: &mut Turn) -> Possible<LoopStep<Command>> {
        if let Some(options) = self.choosing.take() {
            turn.rule(Rule::ThreadPool);
            return Ok(LoopStep::Run(Command::Pick(turn.choose(options))));
        }
        loop {
            if let Some(step) = self.advance(turn)? {
                return Ok(step);
            }
        }
    }

    fn apply(&mut self, effect: &Effect, turn: &mut Turn) -> Possible<()> {
        match *effect {
            Effect::Timer(effect) => self.timers.apply(effect, turn),
            Effect::QueueImmediate(job) => self.immediates.push(job),
            Effect::ClearImmediate(job) => self.immediates.remove(job),
            Effect::Request(job, trips) => self.pool.submit(job, trips),
            Effect::ForgetTrips { job, may_end_early } => self.pool.forget_trips(job, may_end_early),
            Effect::Withdraw(job) => self.pool.remove(job),
            Effect::Choose(options) => self.choosing = Some(options),
            Effect::StartedInPoll => self.start_in_poll(),
            Effect::Port(port, effect) => self.ports.apply(port, effect, &mut self.closing),
            Effect::Stream(stream, effect) => self.streams.apply(stream, effect, &mut self.closing),
            Effect::DistantTimer(job, timer) => self.distant_timers.set(job, timer),
            Effect::Threw => {
                self.js.threw = true;
                self.immediates.pin_next();
            }
            Effect::Finished(status) => self.js.status = status,
        }
        Ok(())
    }

    fn busy_wait(&mut self, ms: u32) {
        self.pool.pass_time(ms);
    }

    fn unexplored_stall_ms(effect: &Effect) -> Option<u32> {
        matches!(effect, Effect::DistantTimer(_, Some(timer)) if !timer.is_inert)
            .then_some(distant_timers::LEAST_STALL_MS)
    }

    fn delay_in(effect: &Effect) -> Option<(JobId, u32)> {
        match *effect {
            Effect::Timer(
                TimerEffect::Insert { job, duration }
                | TimerEffect::Reinsert { job, duration }
                | TimerEffect::Detach { job, duration },
            ) => Some((job, duration)),
            _ => None,
        }
    }

    fn sources_started_by(effect: &Effect) -> impl Iterator<Item = JobId> {
        let sources = match *effect {
            Effect::Timer(TimerEffect::Insert { job, .. })
            | Effect::QueueImmediate(job)
            | Effect::Request(job, _) => [Some(job), None],
            Effect::Stream(stream, StreamEffect::Connect { peer, .. }) => [Some(stream), peer],
            _ => [None, None],
        };
        sources.into_iter().flatten()
    }

    fn stays_open(&self) -> bool {
        self.ports.any_referenced() || self.streams.keep_loop_alive()
    }

    fn moments(&mut self, visit: &mut dyn FnMut(&mut Moment)) {
        self.timers.moments(visit);
        self.streams.moments(visit);
    }

    fn phase(&self) -> &'static str {
        match self.phase {
            Phase::Start | Phase::AfterMain | Phase::Run => "main",
            Phase::Timers { .. } => "timers",
            Phase::Pending
            | Phase::Poll
            | Phase::Descriptors { .. }
            | Phase::Completions
            | Phase::EngineTasks
            | Phase::Messages
            | Phase::RingCompletions
            | Phase::PendingAfterPoll { .. } => "poll",
            Phase::Check => "check",
            Phase::Close | Phase::LivenessTest => "close",
            Phase::BeforeExit | Phase::AfterBeforeExit | Phase::RestartOrExit | Phase::Exited => "exit",
        }
    }

    fn queues(&self) -> Vec<LoopQueue> {
        let queue = |name, kind, jobs| LoopQueue { name, kind, jobs };
        vec![
            queue("timers", QueueKind::Timers, self.timers.lists.jobs()),
            queue("poll", QueueKind::Tasks, self.waiting_for_poll()),
            queue("check", QueueKind::Tasks, self.immediates.waiting()),
            queue("close", QueueKind::Tasks, self.waiting_for_close()),
        ]
    }

    fn rule_of_end(end: End) -> Rule {
        explain::rule_of_end(end)
    }

    fn rule_within(command: &Command, due: Option<Rule>, found: Option<Rule>) -> Option<Rule> {
        // Only an ES module's microtasks run as part of the entry point.
        (*command == Command::Main && due != Some(Rule::EntryPoint) && found == Some(Rule::TickDrain))
            .then_some(Rule::EntryPoint)
    }

    fn rule_that_permits(rivals: &[Rule]) -> Rule {
        explain::rule_that_permits(rivals)
    }

    fn rule_that_forbids(due: Option<Rule>, found: Option<Rule>) -> Rule {
        explain::rule_that_forbids(due, found)
    }
}
