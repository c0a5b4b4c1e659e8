//! The browser's event loop, as plain data.
//!
//! <https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model>
//!
//! HTML has timers, frames and the network queue their tasks "in parallel". Here that moment is
//! left open until it matters: a turn picks what runs, and then requires times that allow it.

mod explain;
mod foreseen;
mod idle;
mod lateness;
mod next;
mod rendering;
mod scheduler;
mod sources;
mod timers;

use loopcheck_core::{End, Program, QueueKind, Rule};
use smallvec::SmallVec;

use super::protocol::{Command, Effect, Source, TimerKind};
use crate::{
    event_loop::{EventLoop, JobId, LoopQueue, LoopStep},
    job_queue::JobQueue,
    time::Moment,
    turn::{Impossible, Possible, Turn},
};
use foreseen::Foreseen;
use idle::Idle;
use lateness::require_put_off;
use next::Next;
use rendering::Rendering;
use scheduler::Scheduler;
use sources::Sources;
use timers::Timers;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct BrowserLoop {
    is_open: bool,
    /// What the running task came from, for a trace.
    phase: Option<&'static str>,
    /// The clock in the running task. Timers set side by side share one reading, since to start
    /// later and to be queued later come to the same.
    now: Option<Moment>,
    /// Parts of the running task that have no order: the callbacks of intersection observers.
    unfinished: Vec<JobId>,
    sources: Sources,
    timers: Timers,
    scheduler: Scheduler,
    idle: Idle,
    rendering: Rendering,
    foreseen: Foreseen,
}

impl BrowserLoop {
    pub fn new(program: &Program) -> Self {
        BrowserLoop { rendering: Rendering::new(program), ..Self::default() }
    }

    /// The same, where a response may take any time, as a real server's does. That is no stall.
    pub fn with_slow_network(mut self) -> Self {
        self.sources.is_network_slow = true;
        self
    }

    /// One round of the processing model. A task's steps and the microtask checkpoint after them
    /// are the command, which `api::run` carries out.
    fn spin(&mut self, turn: &mut Turn) -> Possible<LoopStep<Command>> {
        let now = turn.read();
        // Which task queue goes next is "implementation-defined", so each is tried.
        let mut options = self.runnable(now, turn);
        // With no runnable task, an idle period may start.
        let is_idle = !self.sources.has_queued_task() && !self.scheduler.has_task();
        if is_idle && self.idle.has_pending() {
            options.push(Next::IdlePeriod);
        }
        let next = *options.get(turn.choose(options.len())).ok_or(Impossible)?;

        // The oldest task leaves its queue, and runs.
        let step = match next {
            Next::Task(source, job) => {
                self.sources.remove(source, job);
                LoopStep::Run(Command::Task(job))
            }
            Next::Scheduler => LoopStep::Run(Command::Task(self.scheduler.take(now, turn)?)),
            Next::Timer(at) => self.run_timer(at, now, turn)?,
            Next::Frame => {
                self.rendering.start_frame();
                LoopStep::Run(Command::UpdateTheRendering)
            }
            Next::Layout => LoopStep::Run(Command::LayOut),
            Next::IdleCallback => LoopStep::Run(Command::Task(self.idle.take().ok_or(Impossible)?)),
            Next::IdleTimeout => LoopStep::Run(Command::IdleTimeout(self.idle.take_timed_out(now, turn)?)),
            Next::IdlePeriod => {
                // What waits for the clock would be a runnable task, had it been queued.
                for due in self.deadlines() {
                    require_put_off(due, now, turn)?;
                }
                self.idle.start_period();
                LoopStep::Continue
            }
        };

        let (phase, rule, say) = explain::turn(next);
        turn.rule(Rule::TaskSources);
        turn.note(phase, rule, || say.to_owned());
        self.phase = (step != LoopStep::Continue).then_some(phase);
        Ok(step)
    }

    fn run_timer(&mut self, line: usize, now: Moment, turn: &mut Turn) -> Possible<LoopStep<Command>> {
        let job = self.timers.take(line, now, turn)?;
        let Some(effects) = self.foreseen.effects_of(job) else {
            return Ok(LoopStep::Run(Command::Task(job)));
        };
        for effect in effects.iter() {
            self.apply(effect, turn)?;
        }
        Ok(LoopStep::Continue)
    }

    /// The task queues that may have a runnable task at `now`.
    fn runnable(&mut self, now: Moment, turn: &mut Turn) -> SmallVec<[Next; 8]> {
        let mut queues: SmallVec<_> =
            self.sources.oldest().map(|(source, job)| Next::Task(source, job)).collect();
        if !self.scheduler.is_empty() {
            queues.push(Next::Scheduler);
        }
        queues.extend(self.timers.may_be_first(now, turn).into_iter().map(Next::Timer));
        if self.rendering.needs_frame() {
            queues.push(Next::Frame);
        }
        if self.rendering.may_lay_out(self.sources.has_input()) {
            queues.push(Next::Layout);
        }
        if self.idle.has_runnable() {
            queues.push(Next::IdleCallback);
        }
        if self.idle.has_timeout() {
            queues.push(Next::IdleTimeout);
        }
        queues
    }

    fn end_task(&mut self, turn: &mut Turn) {
        let now = self.now.take();
        self.phase = None;
        self.timers.end_task();
        self.rendering.due = JobQueue::default();
        if turn.stall().is_some() {
            self.rendering.update_deadline(|| now.unwrap_or_else(|| turn.read()));
        }
    }

    /// With nothing ready the loop may sleep, until any time up to its first deadline. HTML has no
    /// such step. It is here to tell waiting from lateness.
    fn may_sleep(&mut self, turn: &mut Turn) -> Possible<()> {
        let mut deadlines = self.deadlines();
        let is_ready = self.sources.has_ready_work() || self.scheduler.has_task();
        if turn.stall().is_none() || deadlines.is_empty() || is_ready {
            return Ok(());
        }
        deadlines.extend(self.idle.patience(turn));
        if turn.may_sleep(&deadlines)? {
            self.rendering.may_be_loading = false;
            turn.note(explain::WAITING, Rule::TaskSources, || {
                "No task is ready, so the loop waits.".to_owned()
            });
        }
        Ok(())
    }

    /// When each thing that waits for the clock is due at the latest.
    fn deadlines(&self) -> SmallVec<[Moment; 8]> {
        let timers = self.timers.deadlines().chain(self.scheduler.deadlines());
        timers.chain(self.idle.deadlines()).chain(self.rendering.deadline).collect()
    }

    fn is_finished(&self) -> bool {
        self.sources.is_empty()
            && self.timers.is_empty()
            && self.scheduler.is_empty()
            && self.idle.is_empty()
            && !self.rendering.needs_frame()
    }

    fn now(&mut self, turn: &mut Turn) -> Moment {
        *self.now.get_or_insert_with(|| turn.read_to_hold())
    }
}

impl EventLoop for BrowserLoop {
    type Command = Command;
    type Effect = Effect;

    fn step(&mut self, turn: &mut Turn) -> Possible<LoopStep<Command>> {
        if !self.is_open {
            self.is_open = true;
            self.phase = Some(explain::queue_name(Source::Parser(0)));
            return Ok(LoopStep::Run(Command::Open));
        }
        if !self.unfinished.is_empty() {
            let job = self.unfinished.remove(turn.choose(self.unfinished.len()));
            return Ok(LoopStep::Run(Command::Task(job)));
        }
        if self.rendering.is_hidden {
            turn.rule(Rule::HiddenPages);
        }
        self.end_task(turn);
        if self.is_finished() {
            return Ok(LoopStep::End(End::Idle));
        }
        self.may_sleep(turn)?;
        self.spin(turn)
    }

    fn apply(&mut self, effect: &Effect, turn: &mut Turn) -> Possible<()> {
        match *effect {
            Effect::Queue(source, job) => self.sources.push(source, job),
            Effect::QueueSoon(job) => self.sources.push_soon(job),
            Effect::FinishTaskWith(job) => self.unfinished.push(job),
            Effect::SetTimer { job, kind, delay } => {
                let now = self.now(turn);
                self.timers.set(job, kind, delay, now, turn);
            }
            Effect::SetInterval { job, delay } => {
                let now = self.now(turn);
                self.timers.set(job, TimerKind::Callback, delay, now, turn);
                // Whether its grid passes a later timer depends on how much later that was set.
                self.now = None;
            }
            Effect::Repeat { job, delay } => {
                let now = self.now(turn);
                self.timers.repeat(job, delay, now, turn)?;
            }
            Effect::PostTask { job, priority, is_continuation, delay } => {
                let now = self.now(turn);
                self.scheduler.post(job, (priority, is_continuation), delay, now, turn)?;
            }
            Effect::SetPriority(job, priority) => self.scheduler.set_priority(job, priority),
            Effect::RequestIdle { job, timeout } => self.idle.request(job, timeout, turn),
            Effect::RequestFrame(job) => self.rendering.callbacks.push(job),
            Effect::NeedsRendering(needed) => self.rendering.needs_rendering = needed,
            Effect::NeedsLayout(needed) => self.rendering.needs_layout = needed,
            Effect::Pause => {
                turn.rule(Rule::Dialogs);
                turn.wait_any_time();
                self.busy_wait(0);
            }
            Effect::Foresee { job, ref effects } => self.foreseen.insert(job, effects),
            Effect::Cancel(job) => {
                self.sources.cancel(job);
                self.timers.cancel(job, turn);
                self.scheduler.cancel(job, turn);
                self.idle.cancel(job);
                self.rendering.callbacks.remove(job);
                self.rendering.due.remove(job);
            }
        }
        Ok(())
    }

    fn busy_wait(&mut self, _ms: u32) {
        self.now = None;
        self.timers.loop_is_busy();
        self.idle.loop_is_busy();
    }

    /// A frame, an idle period or a response.
    const LONGEST_UNTIMED_WAIT_MS: u32 = 100;

    fn delay_in(effect: &Effect) -> Option<(JobId, u32)> {
        match *effect {
            Effect::SetTimer { job, delay, .. }
            | Effect::SetInterval { job, delay }
            | Effect::Repeat { job, delay }
            | Effect::PostTask { job, delay, .. }
            | Effect::RequestIdle { job, timeout: delay } => Some((job, delay)),
            _ => None,
        }
    }

    fn foreseen_in(effect: &Effect) -> Option<(JobId, &[Effect])> {
        let Effect::Foresee { job, effects } = effect else { return None };
        Some((*job, effects))
    }

    fn has_foreseen_jobs(&self) -> bool {
        !self.foreseen.is_empty()
    }

    fn moments(&mut self, visit: &mut dyn FnMut(&mut Moment)) {
        self.now.iter_mut().chain(&mut self.rendering.deadline).for_each(&mut *visit);
        self.timers.moments(visit);
        self.scheduler.moments(visit);
        self.idle.moments(visit);
    }

    fn phase(&self) -> &'static str {
        self.phase.unwrap_or(explain::WAITING)
    }

    fn queues(&self) -> Vec<LoopQueue> {
        let tasks = |name, jobs| LoopQueue { name, kind: QueueKind::Tasks, jobs };
        let mut queues =
            vec![LoopQueue { name: explain::TIMERS, kind: QueueKind::Timers, jobs: self.timers.jobs() }];
        queues.extend(
            explain::SOURCE_NAMES
                .map(|name| tasks(name, self.sources.jobs(|source| explain::queue_name(source) == name))),
        );
        let intersections = explain::queue_name(Source::IntersectionObserver);
        if let Some(queue) = queues.iter_mut().find(|queue| queue.name == intersections) {
            queue.jobs.splice(..0, self.unfinished.iter().copied());
        }
        queues.push(tasks(explain::SCHEDULER, self.scheduler.jobs()));
        queues.push(tasks(explain::IDLE, self.idle.jobs()));
        let jobs = self.rendering.due.iter().chain(self.rendering.callbacks.iter()).collect();
        queues.push(LoopQueue { name: explain::FRAMES, kind: QueueKind::Rendering, jobs });
        queues
    }

    fn rule_of_end(end: End) -> Rule {
        match end {
            End::Starved => Rule::MicrotaskCheckpoint,
            End::Hung => Rule::RunToCompletion,
            End::Idle | End::Endless | End::Exit { .. } => Rule::TaskSources,
        }
    }

    fn rule_that_permits(rivals: &[Rule]) -> Rule {
        explain::rule_that_permits(rivals)
    }

    fn rule_that_forbids(due: Option<Rule>, found: Option<Rule>) -> Rule {
        explain::rule_that_forbids(due, found)
    }
}
