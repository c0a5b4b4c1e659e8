//! Programs as tables of callbacks, and an executor that runs them.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::atomic::{AtomicUsize, Ordering},
};

use loopcheck_core::{End, Host, Limits, Program};
use loopcheck_model::{
    Accesses, Command, Event, EventLoop, Execution, Executor, JobId, Mode, Ran, Stop, Subject,
    recording::Recording,
};

/// How a callback is handed to the loop. Each host reads these in its own terms.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Timer(u32),
    /// A period and a number of turns. Only a browser has these.
    Interval(u32, u64),
    /// An immediate, or a posted message.
    Soon,
    /// A request to the thread pool, or to the network.
    Request,
    /// A request of several trips, or a frame callback.
    Slow,
}

#[derive(Debug, Clone, Copy)]
pub enum Action {
    Print,
    Start(usize),
    /// Starts the first callback only if the second has run.
    StartAfter(usize, usize),
    /// Exits with status 1 unless this callback has run.
    Require(usize),
    Cancel(usize),
    BusyWait(u32),
    /// Enters a race, as a promise does in `Promise.race`. The first callback to enter wins.
    Enter(usize),
    /// Prints the winner of a race so far.
    PrintWinner(usize),
}

/// Callback 0 is the entry point. Each of the others is started in one place.
#[derive(Debug, Clone)]
pub struct Script(pub Vec<(Kind, Vec<Action>)>);

impl Script {
    pub fn generate(seed: u64) -> Script {
        let mut random = fastrand::Rng::with_seed(seed);
        let count = random.usize(3..=5);
        let mut callbacks = vec![(Kind::Soon, vec![Action::Print])];
        for new in 1..count {
            let kinds =
                [Kind::Timer(1), Kind::Timer(2), Kind::Timer(4), Kind::Soon, Kind::Request, Kind::Slow];
            let mut actions = Vec::new();
            if random.usize(..5) > 0 {
                actions.push(Action::Print);
            }
            let other = random.usize(1..count);
            match random.usize(..10) {
                0 => actions.push(Action::Cancel(other)),
                1 => actions.push(Action::Require(other)),
                _ => {}
            }
            callbacks.push((kinds[random.usize(..kinds.len())], actions));
            let parent = if random.bool() { 0 } else { random.usize(..new) };
            let is_conditional = parent > 0 && random.usize(..4) == 0;
            let actions = &mut callbacks[parent].1;
            actions.push(if is_conditional { Action::StartAfter(new, other) } else { Action::Start(new) });
            if random.usize(..8) == 0 {
                actions.push(Action::BusyWait(random.u32(1..=4)));
            }
        }
        Script(callbacks)
    }

    /// Mostly silent timers. In half of these programs some enter a race, whose winner is printed much later.
    pub fn generate_silent(seed: u64) -> Script {
        let mut random = fastrand::Rng::with_seed(seed);
        let has_race = random.bool();
        let count = if has_race { 5 } else { 6 };
        let mut callbacks = vec![(Kind::Soon, Vec::new())];
        for new in 1..count {
            let is_silent = random.usize(..5) < 3;
            let kinds = [Kind::Timer(1), Kind::Timer(2), Kind::Timer(3), Kind::Soon, Kind::Request];
            let kind = kinds[random.usize(..if is_silent { 4 } else { 5 })];
            let mut actions = if is_silent { Vec::new() } else { vec![Action::Print] };
            let other = random.usize(1..count);
            match random.usize(..12) {
                0 => actions.push(Action::Cancel(other)),
                1 => actions.push(Action::Require(other)),
                2..10 if has_race => actions.push(Action::Enter(0)),
                _ => {}
            }
            callbacks.push((kind, actions));
            let parent = random.choice([0, new - 1]).unwrap();
            let is_conditional = parent > 0 && random.usize(..8) == 0;
            callbacks[parent].1.push(if is_conditional {
                Action::StartAfter(new, other)
            } else {
                Action::Start(new)
            });
        }
        if has_race {
            callbacks.push((Kind::Timer(50), vec![Action::PrintWinner(0)]));
            callbacks[0].1.push(Action::Start(count));
        }
        Script(callbacks)
    }
}

/// A loop's words for what a script does.
pub trait Scriptable: EventLoop {
    const HOST: Host;

    fn loops() -> Vec<Self>;
    fn start(job: JobId, kind: Kind) -> Self::Effect;
    /// Sets an interval again.
    fn repeat(job: JobId, delay: u32) -> Self::Effect;
    /// Nothing, if such a callback cannot be cancelled.
    fn cancel(job: JobId, kind: Kind) -> Vec<Self::Effect>;
    /// Whether a command that names no job runs every callback of this kind.
    fn runs_all(command: &Self::Command, kind: Kind) -> bool;
    fn finish(waiting: impl Iterator<Item = Kind>) -> Option<Self::Effect>;
}

pub struct Scripted {
    pub script: Script,
    pub limits: Limits,
    /// Whether it tells what each callback uses, so that the search can be reduced.
    pub can_observe: bool,
    /// A planted fault: it does not tell who enters a race.
    pub hides_races: bool,
    /// Another: it panics as it starts this run, counted from 0.
    pub panics_in_run: Option<usize>,
    pub runs: AtomicUsize,
    program: Program,
}

impl Scripted {
    pub fn new(script: Script) -> Scripted {
        let limits = Limits { timeout: std::time::Duration::from_secs(600), ..Limits::default() };
        Scripted {
            script,
            limits,
            can_observe: false,
            hides_races: false,
            panics_in_run: None,
            runs: AtomicUsize::new(0),
            program: Program::default(),
        }
    }
}

impl<L: Scriptable> Executor<L> for Scripted {
    fn subject(&self) -> Subject<'_> {
        Subject { program: &self.program, host: L::HOST, limits: self.limits }
    }

    fn loops(&self) -> Vec<L> {
        L::loops()
    }

    fn can_observe(&self) -> bool {
        self.can_observe
    }

    fn start(&self, _mode: Mode) -> Box<dyn Execution<L> + '_> {
        let run = self.runs.fetch_add(1, Ordering::Relaxed);
        assert_ne!(Some(run), self.panics_in_run, "a planted panic");
        Box::new(Run {
            hides_races: self.hides_races,
            winners: BTreeMap::new(),
            accesses: Accesses::default(),
            script: &self.script,
            waiting: BTreeMap::new(),
            has_run: BTreeSet::new(),
        })
    }
}

struct Run<'a> {
    script: &'a Script,
    /// Each with the turns that it has had.
    waiting: BTreeMap<usize, u64>,
    has_run: BTreeSet<usize>,
    winners: BTreeMap<usize, usize>,
    accesses: Accesses,
    hides_races: bool,
}

/// Each turn of an interval is a job of its own.
fn job_of(callback: usize, turns: u64) -> JobId {
    JobId(turns << 32 | callback as u64)
}

fn callback_of(JobId(job): JobId) -> usize {
    job as u32 as usize
}

impl Run<'_> {
    fn kind(&self, callback: usize) -> Kind {
        self.script.0[callback].0
    }

    fn note_accesses(&mut self, action: Action) {
        match action {
            Action::StartAfter(_, other) | Action::Require(other) => {
                _ = self.accesses.reads.insert(format!("callback {other}"))
            }
            Action::Cancel(other) => self.accesses.update(&format!("callback {other}")),
            Action::Enter(_) if self.hides_races => {}
            Action::Enter(race) => self.accesses.update(&format!("race {race}")),
            Action::PrintWinner(race) => _ = self.accesses.reads.insert(format!("race {race}")),
            Action::Print | Action::Start(_) | Action::BusyWait(_) => {}
        }
    }

    fn act<L: Scriptable>(&mut self, callback: usize, action: Action, ran: &mut Ran<L::Effect>) {
        self.note_accesses(action);
        match action {
            Action::Print => ran.lines.push(callback.to_string()),
            Action::Enter(race) => _ = self.winners.entry(race).or_insert(callback),
            Action::PrintWinner(race) => ran.lines.push(format!("{:?} won", self.winners.get(&race))),
            Action::StartAfter(_, earlier) if !self.has_run.contains(&earlier) => {}
            Action::Start(new) | Action::StartAfter(new, _) => {
                self.accesses.update(&format!("callback {new}"));
                self.waiting.insert(new, 0);
                ran.events.push(Event::Effect(L::start(job_of(new, 0), self.kind(new))));
            }
            Action::Require(earlier) if self.has_run.contains(&earlier) => {}
            Action::Require(_) => ran.stop = Some(Stop::End(End::Exit { code: 1 })),
            Action::Cancel(other) => {
                let Some(&turns) = self.waiting.get(&other) else { return };
                let effects = L::cancel(job_of(other, turns), self.kind(other));
                if !effects.is_empty() {
                    self.waiting.remove(&other);
                    ran.events.extend(effects.into_iter().map(Event::Effect));
                }
            }
            Action::BusyWait(ms) => ran.events.extend([Event::Read, Event::Busy(ms)]),
        }
    }
}

impl<L: Scriptable> Execution<L> for Run<'_> {
    fn run(&mut self, command: &L::Command) -> Ran<L::Effect> {
        let callbacks = match command.job() {
            Some(job) => vec![callback_of(job)],
            None if self.has_run.is_empty() => vec![0],
            None => {
                self.waiting.keys().copied().filter(|&job| L::runs_all(command, self.kind(job))).collect()
            }
        };
        let mut ran = Ran::default();
        self.accesses = Accesses { is_exhaustive: true, ..Accesses::default() };
        for callback in callbacks {
            self.accesses.update(&format!("callback {callback}"));
            let turns = self.waiting.remove(&callback).unwrap_or(0) + 1;
            self.has_run.insert(callback);
            for &action in &self.script.0[callback].1 {
                self.act::<L>(callback, action, &mut ran);
                if ran.stop.is_some() {
                    return ran;
                }
            }
            if let Kind::Interval(period, most_turns) = self.kind(callback)
                && turns < most_turns
            {
                self.waiting.insert(callback, turns);
                ran.events.push(Event::Effect(L::repeat(job_of(callback, turns), period)));
            }
        }
        let waiting = self.waiting.keys().map(|&callback| self.kind(callback));
        ran.events.extend(L::finish(waiting).map(Event::Effect));
        ran
    }

    fn accesses(&mut self) -> Option<Accesses> {
        Some(self.accesses.clone())
    }

    fn recording(self: Box<Self>) -> Recording {
        Recording::new("script", L::HOST)
    }
}
