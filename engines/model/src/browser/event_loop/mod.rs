//! The browser's event loop, as plain data.
//!
//! <https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model>
//!
//! HTML has timers, frames and the network queue their tasks "in parallel". Here that moment is
//! left open until it matters: a turn picks what runs, and then requires times that allow it.

mod explain;
mod idle;
mod scheduler;
mod sources;
mod timers;

use loopcheck_core::{End, Program, QueueKind, Rule};
use smallvec::SmallVec;

use super::protocol::{Command, Effect, Source, TimerKind};
use crate::{
    event_loop::{EventLoop, JobId, JobQueue, LoopQueue, Step},
    time::Moment,
    turn::{Impossible, Possible, Turn},
};
use idle::Idle;
use scheduler::Scheduler;
use sources::Sources;
use timers::Timers;

/// A frame may come at any time, and is late this long after it was needed.
const FRAME_MS: i64 = 17;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct BrowserLoop {
    hidden: bool,
    /// What the running task came from. `None` until the page is opened.
    phase: Option<&'static str>,
    /// The clock in the running task. Timers set side by side share one reading, since to start
    /// later and to be queued later come to the same.
    now: Option<Moment>,
    /// Parts of the running task that have no order.
    unfinished: Vec<JobId>,
    sources: Sources,
    timers: Timers,
    scheduler: Scheduler,
    idle: Idle,
    frame_callbacks: JobQueue,
    needs_rendering: bool,
    needs_layout: bool,
    /// Whether the loop has slept, so that the page has surely loaded. Kept only if layouts are watched.
    has_settled: Option<bool>,
    /// When the frame that is needed becomes late.
    frame_deadline: Option<Moment>,
}

/// What a turn can do.
#[derive(Clone, Copy)]
enum Next {
    Task(Source, JobId),
    Scheduler,
    Timer(usize),
    Frame,
    Layout,
    IdleCallback,
    IdleTimeout,
    IdlePeriod,
}

/// Goes on only if something that was due at `due` can still be unqueued at `now`.
fn require_put_off(due: Moment, now: Moment, turn: &mut Turn) -> Possible<()> {
    turn.stall().map_or(Ok(()), |stall| turn.require(now, due + stall))
}

impl BrowserLoop {
    pub fn new(program: &Program) -> Self {
        BrowserLoop {
            hidden: program.hidden,
            has_settled: program.watch.layout.then_some(false),
            ..Self::default()
        }
    }

    fn now(&mut self, turn: &mut Turn) -> Moment {
        *self.now.get_or_insert_with(|| turn.read())
    }

    fn needs_frame(&self) -> bool {
        !self.hidden && (self.needs_rendering || self.needs_layout || !self.frame_callbacks.is_empty())
    }

    /// When each thing that waits for the clock is due at the latest.
    fn deadlines(&self) -> SmallVec<[Moment; 8]> {
        let timers = self.timers.deadlines().chain(self.scheduler.deadlines());
        timers.chain(self.idle.deadlines()).chain(self.frame_deadline).collect()
    }

    /// With nothing ready the loop may sleep, until any time up to its first deadline.
    fn sleep(&mut self, turn: &mut Turn) -> Possible<()> {
        let mut deadlines = self.deadlines();
        if deadlines.is_empty() || self.sources.has_ready_work() || self.scheduler.has_task() {
            return Ok(());
        }
        deadlines.extend(self.idle.patience(turn));
        if turn.may_sleep(&deadlines)? {
            self.has_settled = self.has_settled.and(Some(true));
            turn.note("waiting", Rule::TaskSources, || "No task is ready, so the loop waits.".to_owned());
        }
        Ok(())
    }

    /// Everything that could come next, if the clock agrees.
    fn options(&self, now: Moment, turn: &Turn) -> SmallVec<[Next; 8]> {
        let mut options: SmallVec<_> =
            self.sources.oldest().map(|(source, job)| Next::Task(source, job)).collect();
        options.extend((!self.scheduler.is_empty()).then_some(Next::Scheduler));
        options.extend(
            self.timers.unblocked().filter(|&at| self.timers.may_be_due(at, now, turn)).map(Next::Timer),
        );
        options.extend(self.needs_frame().then_some(Next::Frame));
        let may_lay_out = self.has_settled == Some(false) || self.sources.has_input();
        options.extend((self.needs_layout && may_lay_out).then_some(Next::Layout));
        options.extend(self.idle.has_runnable().then_some(Next::IdleCallback));
        options.extend(self.idle.has_timeout().then_some(Next::IdleTimeout));
        let is_idle = !self.sources.has_queued_task() && !self.scheduler.has_task();
        options.extend((is_idle && self.idle.has_pending()).then_some(Next::IdlePeriod));
        options
    }

    fn is_finished(&self) -> bool {
        self.sources.is_empty()
            && self.timers.is_empty()
            && self.scheduler.is_empty()
            && self.idle.is_empty()
            && !self.needs_frame()
    }

    fn take(&mut self, next: Next, now: Moment, turn: &mut Turn) -> Possible<Option<Command>> {
        Ok(Some(match next {
            Next::Task(source, job) => {
                self.sources.remove(source, job);
                Command::Task(job)
            }
            Next::Scheduler => Command::Task(self.scheduler.take(now, turn)?),
            Next::Timer(at) => Command::Task(self.timers.take(at, now, turn)?),
            Next::Frame => {
                (self.frame_callbacks, self.frame_deadline) = (JobQueue::default(), None);
                Command::UpdateTheRendering
            }
            Next::Layout => Command::LayOut,
            Next::IdleCallback => Command::Task(self.idle.take().ok_or(Impossible)?),
            Next::IdleTimeout => Command::IdleTimeout(self.idle.take_timed_out(now, turn)?),
            Next::IdlePeriod => {
                self.deadlines().into_iter().try_for_each(|due| require_put_off(due, now, turn))?;
                self.idle.start_period();
                return Ok(None);
            }
        }))
    }
}

impl EventLoop for BrowserLoop {
    type Command = Command;
    type Effect = Effect;

    fn step(&mut self, turn: &mut Turn) -> Possible<Step<Command>> {
        if self.phase.replace("waiting").is_none() {
            self.phase = Some(explain::queue_name(Source::Parser(0)));
            return Ok(Step::Run(Command::Open));
        }
        if !self.unfinished.is_empty() {
            self.phase = Some(explain::queue_name(Source::IntersectionObserver));
            return Ok(Step::Run(Command::Task(self.unfinished.remove(turn.choose(self.unfinished.len())))));
        }
        if self.hidden {
            turn.rule(Rule::HiddenPages);
        }
        if self.is_finished() {
            return Ok(Step::End(End::Idle));
        }
        self.timers.end_task();
        if turn.stall().is_some() {
            let deadline = self.frame_deadline.take();
            self.frame_deadline =
                self.needs_frame().then(|| deadline.unwrap_or_else(|| self.now(turn) + FRAME_MS));
            self.sleep(turn)?;
        }
        self.now = None;
        let now = turn.read();
        let options = self.options(now, turn);
        let next = *options.get(turn.choose(options.len())).ok_or(Impossible)?;
        let command = self.take(next, now, turn)?;
        let (phase, rule, say) = explain::turn(next);
        turn.rule(Rule::TaskSources);
        turn.note(phase, rule, || say.to_owned());
        Ok(command.map_or(Step::Continue, |command| {
            self.phase = Some(phase);
            Step::Run(command)
        }))
    }

    fn apply(&mut self, effect: &Effect, turn: &mut Turn) -> Possible<()> {
        match *effect {
            Effect::Queue(source, job) => self.sources.push(source, job),
            Effect::QueueSoon(job) => self.sources.push_soon(job),
            Effect::FinishTaskWith(job) => self.unfinished.push(job),
            Effect::SetTimer { job, kind, delay } => {
                let now = self.now(turn);
                self.timers.set(job, kind, delay, now);
            }
            Effect::SetInterval { job, delay } => {
                let now = self.now(turn);
                self.timers.set(job, TimerKind::Callback, delay, now);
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
            Effect::RequestFrame(job) => self.frame_callbacks.push(job),
            Effect::NeedsRendering(needed) => self.needs_rendering = needed,
            Effect::NeedsLayout(needed) => self.needs_layout = needed,
            Effect::Cancel(job) => {
                self.sources.cancel(job);
                self.timers.cancel(job);
                self.scheduler.cancel(job);
                self.idle.cancel(job);
                self.frame_callbacks.remove(job);
            }
        }
        Ok(())
    }

    fn busy_wait(&mut self, _ms: u32) {
        self.now = None;
        self.timers.loop_is_busy();
        self.idle.loop_is_busy();
    }

    fn moments(&mut self, visit: &mut dyn FnMut(&mut Moment)) {
        self.now.iter_mut().chain(&mut self.frame_deadline).for_each(&mut *visit);
        self.timers.moments(visit);
        self.scheduler.moments(visit);
        self.idle.moments(visit);
    }

    fn phase(&self) -> &'static str {
        self.phase.unwrap_or("waiting")
    }

    fn queues(&self) -> Vec<LoopQueue> {
        let tasks = |name, jobs| LoopQueue { name, kind: QueueKind::Tasks, jobs };
        let mut queues =
            vec![LoopQueue { name: explain::TIMERS, kind: QueueKind::Timers, jobs: self.timers.jobs() }];
        queues.extend(
            explain::SOURCE_NAMES
                .map(|name| tasks(name, self.sources.jobs(|source| explain::queue_name(source) == name))),
        );
        queues.push(tasks(explain::SCHEDULER, self.scheduler.jobs()));
        queues.push(tasks(explain::IDLE, self.idle.jobs()));
        let jobs = self.frame_callbacks.iter().collect();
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
