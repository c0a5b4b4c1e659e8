//! Checking one log, by a search that stops at the first line that differs.

use std::{
    collections::VecDeque,
    mem::discriminant,
    ops::ControlFlow,
    sync::{Mutex, MutexGuard},
};

use loopcheck_core::{End, Judgement, MaxStall, RuleSet};
use rustc_hash::FxHashMap;

use super::{
    budget::{Budget, limit_reached},
    explain,
    history::Witness,
    lineage::Lineage,
    traversal::{Plan, Strategy, Visitor, traverse},
    variance,
    walk::{Branch, Reached, Scope, Walker},
    wanted::{Closest, Sequel, Wanted},
};
use crate::{
    event_loop::{Command, EventLoop, LoopStep},
    executor::{Executor, Stop},
    schedule::Schedule,
};

/// Schedules spent on looking for a smaller stall, once a log is known to be permitted.
const SCHEDULES_FOR_LESS_STALL: usize = 500;

/// With more branches than this, learning what each prints is cheaper than trying them in turn.
const BRANCHES_WORTH_SCOUTING: usize = 3;

/// With this many silent branches of one kind, it pays to learn what each leads to.
const SILENT_BRANCHES_WORTH_GUIDING: usize = 3;

/// How far a schedule that has gone wrong is run on, to learn what leads to each wanted line.
const SCOUTING_FOR_LINEAGE: StepLimit = StepLimit { base: 1000, per_line: 40 };

/// The same, to learn only what each callback prints.
const SCOUTING_FOR_HINTS: StepLimit = StepLimit { base: 100, per_line: 4 };

/// A number of commands that grows with the wanted log.
struct StepLimit {
    base: usize,
    per_line: usize,
}

impl StepLimit {
    fn for_log(self, wanted: Wanted) -> usize {
        self.base + self.per_line * wanted.log.len()
    }
}

/// What a branch is expected to do, the most promising first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Prospect {
    /// It printed the next wanted line before, or is an end, which costs nothing to try.
    Wanted,
    /// It is not known to print anything.
    Silent,
    OtherLine,
}

enum Answer<L: EventLoop> {
    Found(Witness<L>),
    Absent(Closest<L>),
    Unknown(Stop),
}

/// What is known of the order in which to try silent callbacks.
enum Guidance<'a> {
    Unneeded,
    /// One has been picked from several like it, blindly.
    Needed,
    /// A schedule has gone wrong since. The search must start again to gain from what that showed.
    JustLearnt(Lineage<'a>),
    Learnt(Lineage<'a>),
}

struct LogSearch<'a, L: EventLoop> {
    executor: &'a dyn Executor<L>,
    wanted: Wanted<'a>,
    /// The first line that each callback led to when it last ran, if any.
    hints: FxHashMap<L::Command, Option<String>>,
    guidance: Guidance<'a>,
    rules: RuleSet,
    /// Whether some schedule was given a made-up value.
    has_sampled: bool,
    /// Whether another schedule may give the log with a lesser stall than the one found.
    may_need_less: bool,
    unexplored_stall_ms: Option<u32>,
    closest: Closest<L>,
    found: Option<Witness<L>>,
}

pub(crate) fn allows<L: EventLoop>(executor: &dyn Executor<L>, wanted: Wanted) -> Judgement {
    let (answer, LogSearch { rules, may_need_less, unexplored_stall_ms, .. }) = seek(executor, wanted);
    match answer {
        Answer::Found(Witness { stall_ms, .. }) => Judgement::Permitted { stall_ms, may_need_less, rules },
        Answer::Absent(closest) => {
            Judgement::Forbidden(explain::divergence(executor, wanted, closest, unexplored_stall_ms))
        }
        Answer::Unknown(Stop::Unsupported(reason)) => Judgement::Unsupported { reason },
        Answer::Unknown(Stop::Incomplete(reason)) => Judgement::Inconclusive { reason },
        Answer::Unknown(Stop::End(_)) => unreachable!("an end is an outcome"),
    }
}

pub(crate) fn schedule_of<L: EventLoop>(executor: &dyn Executor<L>, wanted: Wanted) -> Option<Schedule> {
    let Answer::Found(witness) = seek(executor, wanted).0 else { return None };
    Some(witness.schedule())
}

/// Looks for the schedule with the least stall that gives the wanted log.
fn seek<'a, L: EventLoop>(
    executor: &'a dyn Executor<L>,
    wanted: Wanted<'a>,
) -> (Answer<L>, LogSearch<'a, L>) {
    let limits = executor.subject().limits;
    let budget = Budget::new(limits);
    let state = Mutex::new(LogSearch {
        executor,
        wanted,
        hints: FxHashMap::default(),
        guidance: Guidance::Unneeded,
        rules: RuleSet::default(),
        has_sampled: false,
        may_need_less: false,
        unexplored_stall_ms: None,
        closest: Closest::default(),
        found: None,
    });
    let mut answer = search(&state, MaxStall::ORDINARY, &budget);
    if !matches!(answer, Answer::Found(_)) {
        answer = search(&state, MaxStall::Any, &budget.renewed());
    }
    let budget = budget.aside(SCHEDULES_FOR_LESS_STALL);
    while let Answer::Found(Witness { stall_ms: stall @ 1.., .. }) = answer {
        match search(&state, MaxStall::Ms(stall - 1), &budget) {
            better @ Answer::Found(_) => answer = better,
            other => {
                let mut state = lock(&state);
                state.may_need_less = state.has_sampled || matches!(other, Answer::Unknown(_));
                break;
            }
        }
    }
    (answer, state.into_inner().expect("only one thread seeks"))
}

fn search<L: EventLoop>(shared: &Mutex<LogSearch<L>>, max_stall: MaxStall, budget: &Budget) -> Answer<L> {
    let executor = lock(shared).executor;
    let traversed = traverse(executor, Plan::new(Scope::within(max_stall), Strategy::Guided), budget, shared);
    let mut state = lock(shared);
    state.rules.merge(traversed.rules);
    let closest = std::mem::take(&mut state.closest);
    if let Guidance::JustLearnt(lineage) = &mut state.guidance {
        state.guidance = Guidance::Learnt(std::mem::take(lineage));
        drop(state);
        return search(shared, max_stall, budget);
    }
    match (state.found.take(), traversed.stop) {
        (Some(witness), _) => Answer::Found(witness),
        (None, Some(stop)) => Answer::Unknown(stop),
        (None, None) => Answer::Absent(closest),
    }
}

fn lock<T>(state: &Mutex<T>) -> MutexGuard<'_, T> {
    state.lock().expect("only one thread seeks")
}

impl<L: EventLoop> Visitor<L> for Mutex<LogSearch<'_, L>> {
    fn pick(&self, siblings: &VecDeque<Branch<L>>) -> usize {
        lock(self).pick(siblings)
    }

    fn follow(&self, walker: &mut Walker<L>, branch: Branch<L>, siblings: usize) -> Result<Reached<L>, Stop> {
        let mut state = lock(self);
        let is_unknown = matches!(&branch.step, LoopStep::Run(command) if !state.hints.contains_key(command));
        let reached = state.advance(walker, branch, is_unknown && siblings > BRANCHES_WORTH_SCOUTING)?;
        if matches!(state.guidance, Guidance::JustLearnt(_)) {
            return Err(Stop::Incomplete("the search starts again".to_owned()));
        }
        Ok(reached.unwrap_or(Reached::Branches(Vec::new())))
    }

    fn visit(&self, walker: &mut Walker<L>, end: End) -> Result<ControlFlow<()>, Stop> {
        let Some(witness) = walker.witness(end)? else { return Ok(ControlFlow::Continue(())) };
        lock(self).found = Some(witness);
        Ok(ControlFlow::Break(()))
    }

    /// A schedule that cannot be followed leaves the answer open, unless another gives the log.
    fn goes_on_after(&self, _stop: &Stop) -> bool {
        !matches!(lock(self).guidance, Guidance::JustLearnt(_))
    }
}

impl<L: EventLoop> LogSearch<'_, L> {
    fn pick(&mut self, siblings: &VecDeque<Branch<L>>) -> usize {
        let best = (0..siblings.len()).min_by_key(|&at| self.prospect(&siblings[at])).unwrap_or(0);
        let silent = |at: usize| match &siblings.get(at)?.step {
            LoopStep::Run(command) if self.prospect(&siblings[at]) == Prospect::Silent => Some((at, command)),
            _ => None,
        };
        let Some((_, usual)) = silent(best) else { return best };
        // Between callbacks of different kinds, the loop's own order is the better guess.
        let alike = (0..siblings.len())
            .filter_map(silent)
            .filter(|(_, command)| discriminant(*command) == discriminant(usual));
        if let Guidance::Learnt(lineage) = &self.guidance {
            let next_line = |command: &L::Command| {
                lineage.next_line(command, siblings[best].history.lines()).unwrap_or(usize::MAX)
            };
            return alike.min_by_key(|(_, command)| next_line(command)).map_or(best, |(at, _)| at);
        }
        if alike.count() >= SILENT_BRANCHES_WORTH_GUIDING {
            self.guidance = Guidance::Needed;
        }
        best
    }

    fn prospect(&self, branch: &Branch<L>) -> Prospect {
        let LoopStep::Run(command) = &branch.step else { return Prospect::Wanted };
        match self.hints.get(command) {
            Some(Some(line)) if Some(line) == self.wanted.log.get(branch.history.lines()) => Prospect::Wanted,
            None | Some(None) => Prospect::Silent,
            Some(Some(_)) => Prospect::OtherLine,
        }
    }

    /// Judges the branch just taken. `None` if it has left the wanted log.
    fn advance(
        &mut self,
        walker: &mut Walker<L>,
        branch: Branch<L>,
        is_worth_scouting: bool,
    ) -> Result<Option<Reached<L>>, Stop> {
        let (history, max_stall) = (walker.history.clone(), walker.scope.max_stall);
        if let Some(entry) = history.last() {
            self.has_sampled |= !entry.ran.sampled.is_empty();
            if self.unexplored_stall_ms.is_none() {
                self.unexplored_stall_ms = entry.ran.effects().find_map(L::unexplored_stall_ms);
            }
        }
        let before = branch.history.lines();
        let printed = history.last().map_or(&[][..], |entry| &entry.ran.lines[..history.lines() - before]);
        self.learn(&branch, printed);
        let agreed = printed.iter().zip(&self.wanted.log[before..]).take_while(|(a, b)| a == b).count();
        let matched = before + agreed;
        let instead = if let Some(line) = printed.get(agreed) {
            let closest = &self.closest;
            let explaining = max_stall == MaxStall::Any && matched >= closest.matched;
            if matched == self.wanted.log.len() && self.wanted.end.is_none_or(End::is_runaway) {
                // A program that prints without end has to be stopped somewhere.
                if self.wanted.end.is_some() || !self.scout(walker, branch, usize::MAX) {
                    return Err(cut_short());
                }
            } else if matches!(self.guidance, Guidance::Needed) {
                self.scout(walker, branch, SCOUTING_FOR_LINEAGE.for_log(self.wanted));
                let mut lineage = Lineage::new(self.wanted.log);
                lineage.learn(&walker.history);
                self.guidance = Guidance::JustLearnt(lineage);
                return Ok(None);
            } else if is_worth_scouting
                || (explaining && (closest.later.is_none() || matched > closest.matched))
            {
                self.scout(walker, branch, SCOUTING_FOR_HINTS.for_log(self.wanted));
            }
            Sequel::Line(line.clone())
        } else {
            match walker.follow(branch)? {
                Reached::End(end) if self.is_wanted(matched, end) => return Ok(Some(Reached::End(end))),
                Reached::End(end) => {
                    // Neither this run nor the wanted one shows what would have come after a limit.
                    if let Some(reason) = limit_reached(end, self.executor.subject().limits) {
                        return Err(Stop::Incomplete(reason));
                    }
                    if matched == self.wanted.log.len() && self.wanted.end.is_some_and(End::is_runaway) {
                        return Err(cut_short());
                    }
                    Sequel::End(end)
                }
                branches => return Ok(Some(branches)),
            }
        };
        // Only the search without a bound can forbid the log, so only its misses are checked and kept.
        if max_stall == MaxStall::Any {
            walker.restart();
            variance::check(self.executor, &history, max_stall)?;
            self.closest.record(matched, instead, history, &walker.history, self.wanted);
        }
        Ok(None)
    }

    fn is_wanted(&self, matched: usize, end: End) -> bool {
        matched == self.wanted.log.len() && self.wanted.end.is_none_or(|seen| end.accepts(seen))
    }

    fn learn(&mut self, branch: &Branch<L>, printed: &[String]) {
        let LoopStep::Run(command) = &branch.step else { return };
        // A line from the microtasks after a silent callback is that callback's doing.
        let earlier =
            branch.history.last().filter(|entry| command.is_continuation() && entry.ran.lines.is_empty());
        let credited = earlier.map_or(command, |entry| &entry.command);
        self.hints.insert(credited.clone(), printed.first().cloned());
    }

    /// Runs on along a schedule that has gone wrong, to learn what its callbacks print.
    /// True if it comes to an end by itself.
    fn scout(&mut self, walker: &mut Walker<L>, mut branch: Branch<L>, most_steps: usize) -> bool {
        for _ in 0..most_steps {
            let branches = match walker.follow(branch) {
                Ok(Reached::Branches(branches)) => branches,
                reached => return matches!(reached, Ok(Reached::End(end)) if !end.is_runaway()),
            };
            let Some(next) = branches.into_iter().next().filter(|next| walker.take(next).is_ok()) else {
                break;
            };
            if let Some(entry) = walker.history.last() {
                self.learn(&next, &entry.ran.lines);
            }
            branch = next;
        }
        false
    }
}

fn cut_short() -> Stop {
    Stop::Incomplete("it runs past a limit, so the log may have been cut short".to_owned())
}
