//! Checking one log, by a search that stops at the first line that differs.

use indexmap::IndexMap;
use loopcheck_core::{End, Judgement, MaxStall, RuleSet};
use rustc_hash::FxHashMap;

use super::{
    budget::Budget,
    explain,
    history::History,
    stall::least_stall,
    variance,
    walk::{Branch, Reached, Walker},
};
use crate::{
    event_loop::{Command, EventLoop, Step},
    executor::{Executor, Stop},
};

/// Schedules spent on looking for a smaller stall, once a log is known to be permitted.
const SCHEDULES_FOR_LESS_STALL: usize = 500;

/// With more branches than this, learning what each prints is cheaper than trying them in turn.
const BRANCHES_WORTH_SCOUTING: usize = 3;

/// A runaway that has printed more than this is taken to be printing still.
const LINES_OF_A_QUIET_RUNAWAY: usize = 500;

/// The log to look for.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    pub log: &'a [String],
    /// `None` accepts any end.
    pub end: Option<End>,
}

/// A schedule that gives the wanted log.
pub(super) struct Witness<L: EventLoop> {
    pub history: History<L>,
    pub end: End,
    pub stall_ms: u32,
    /// Whether another schedule may give the log with a lesser stall.
    pub may_need_less: bool,
}

/// The schedules that came closest.
pub(super) struct Closest<L: EventLoop> {
    /// How many of the wanted lines they print.
    pub matched: usize,
    /// What they do next, which is a line or an end, each with a history that does it.
    pub instead: IndexMap<Result<String, End>, History<L>>,
    /// A history that prints the next wanted line, but later.
    pub later: Option<History<L>>,
}

pub(super) enum Answer<L: EventLoop> {
    Found(Witness<L>),
    Absent(Closest<L>),
    Unknown(Stop),
}

struct Seeker<'a, L: EventLoop> {
    executor: &'a dyn Executor<L>,
    wanted: Wanted<'a>,
    /// The first line that each callback led to when it last ran, if any.
    hints: FxHashMap<L::Command, Option<String>>,
    rules: RuleSet,
    /// Whether some schedule was given a made-up value.
    has_sampled: bool,
}

pub(crate) fn allows<L: EventLoop>(executor: &dyn Executor<L>, wanted: Wanted) -> Judgement {
    let (answer, rules) = seek(executor, wanted);
    match answer {
        Answer::Found(Witness { stall_ms, may_need_less, .. }) => {
            Judgement::Permitted { stall_ms, may_need_less, rules }
        }
        Answer::Absent(closest) => Judgement::Forbidden(explain::divergence(executor, wanted, closest)),
        Answer::Unknown(Stop::Unsupported(reason)) => Judgement::Unsupported { reason },
        Answer::Unknown(Stop::Incomplete(reason)) => Judgement::Inconclusive { reason },
        Answer::Unknown(Stop::End(_) | Stop::Presumed(_)) => unreachable!("an end is an outcome"),
    }
}

/// Looks for the schedule with the least stall that gives the wanted log.
pub(super) fn seek<L: EventLoop>(executor: &dyn Executor<L>, wanted: Wanted) -> (Answer<L>, RuleSet) {
    let limits = executor.subject().limits;
    let budget = Budget::new(limits);
    let mut seeker = Seeker {
        executor,
        wanted,
        hints: FxHashMap::default(),
        rules: RuleSet::default(),
        has_sampled: false,
    };
    let mut answer = seeker.search(MaxStall::ORDINARY, &budget);
    if !matches!(answer, Answer::Found(_)) {
        answer = seeker.search(MaxStall::Any, &budget.renewed());
    }
    let budget = budget.aside(SCHEDULES_FOR_LESS_STALL);
    while let Answer::Found(witness @ Witness { stall_ms: 1.., .. }) = &mut answer {
        match seeker.search(MaxStall::Ms(witness.stall_ms - 1), &budget) {
            better @ Answer::Found(_) => answer = better,
            other => {
                witness.may_need_less = seeker.has_sampled || matches!(other, Answer::Unknown(_));
                break;
            }
        }
    }
    (answer, seeker.rules)
}

impl<L: EventLoop> Seeker<'_, L> {
    fn search(&mut self, max_stall: MaxStall, budget: &Budget) -> Answer<L> {
        let mut walker = Walker::new(self.executor, budget);
        let mut closest = Closest { matched: 0, instead: IndexMap::new(), later: None };
        // A schedule that cannot be followed leaves the answer open, unless another gives the log.
        let mut doubt = None;
        let mut unvisited = match walker.roots(max_stall) {
            Ok(roots) => vec![roots],
            Err(stop) => return Answer::Unknown(stop),
        };
        while let Some(siblings) = unvisited.last_mut() {
            let crowded = siblings.len() > BRANCHES_WORTH_SCOUTING;
            let Some(branch) = self.most_promising(siblings) else {
                unvisited.pop();
                continue;
            };
            let unknown = matches!(&branch.step, Step::Run(command) if !self.hints.contains_key(command));
            let tried = match walker.take(&branch) {
                Ok(()) => self.advance(&mut walker, branch, max_stall, &mut closest, crowded && unknown),
                Err(stop @ Stop::Incomplete(_)) => return Answer::Unknown(doubt.unwrap_or(stop)),
                Err(stop) => Err(stop),
            };
            self.rules.merge(walker.stepper.rules);
            match tried {
                Ok(Some(Reached::Branches(branches))) if !branches.is_empty() => {
                    unvisited.push(branches);
                    continue;
                }
                Ok(Some(Reached::End(end))) => {
                    match least_stall(self.executor, (&walker.history, end), max_stall, true, budget) {
                        Ok(Some(stall_ms)) => {
                            return Answer::Found(Witness {
                                history: walker.history,
                                end,
                                stall_ms,
                                may_need_less: false,
                            });
                        }
                        Ok(None) => {}
                        Err(stop) => return Answer::Unknown(stop),
                    }
                }
                Ok(_) => {}
                Err(stop) => doubt = doubt.or(Some(stop)),
            }
            walker.restart();
        }
        doubt.map_or(Answer::Absent(closest), Answer::Unknown)
    }

    /// Takes out the branch most likely to print the next wanted line.
    fn most_promising(&self, siblings: &mut Vec<Branch<L>>) -> Option<Branch<L>> {
        let wanted = self.wanted.log.get(siblings.first()?.history.lines());
        let rank = |branch: &Branch<L>| match &branch.step {
            Step::Run(command) => match self.hints.get(command) {
                Some(Some(line)) if Some(line) == wanted => 0,
                None | Some(None) => 1,
                Some(Some(_)) => 2,
            },
            _ => 0,
        };
        let best = (0..siblings.len()).min_by_key(|&at| rank(&siblings[at]))?;
        Some(siblings.remove(best))
    }

    /// Judges the branch just taken. `None` if it has left the wanted log.
    fn advance(
        &mut self,
        walker: &mut Walker<L>,
        branch: Branch<L>,
        max_stall: MaxStall,
        closest: &mut Closest<L>,
        scout: bool,
    ) -> Result<Option<Reached<L>>, Stop> {
        let history = walker.history.clone();
        self.has_sampled |= history.last().is_some_and(|entry| entry.ran.sampled.iter().next().is_some());
        let before = branch.history.lines();
        let printed = history.last().map_or(&[][..], |entry| &entry.ran.lines[..history.lines() - before]);
        self.learn(&branch, printed);
        let agreed = printed.iter().zip(&self.wanted.log[before..]).take_while(|(a, b)| a == b).count();
        let matched = before + agreed;
        let instead = if let Some(line) = printed.get(agreed) {
            let explaining = max_stall == MaxStall::Any && matched >= closest.matched;
            if matched == self.wanted.log.len() && self.wanted.end.is_none_or(End::is_runaway) {
                // A program that prints without end has to be stopped somewhere.
                if self.wanted.end.is_some() || !self.scout(walker, branch, usize::MAX) {
                    return Err(cut_short());
                }
            } else if scout || (explaining && (closest.later.is_none() || matched > closest.matched)) {
                self.scout(walker, branch, 100 + 4 * self.wanted.log.len());
            }
            Ok(line.clone())
        } else {
            match walker.follow(branch)? {
                Reached::End(end) if self.is_wanted(matched, end) => return Ok(Some(Reached::End(end))),
                Reached::End(End::Starved | End::Endless) if may_go_on(&history) => return Err(cut_short()),
                Reached::End(end) => Err(end),
                branches => return Ok(Some(branches)),
            }
        };
        if max_stall == MaxStall::Any {
            walker.restart();
            variance::check(self.executor, &history, max_stall)?;
            closest.record(matched, instead, history, &walker.history, self.wanted);
        }
        Ok(None)
    }

    fn is_wanted(&self, matched: usize, end: End) -> bool {
        matched == self.wanted.log.len() && self.wanted.end.is_none_or(|seen| end.accepts(seen))
    }

    fn learn(&mut self, branch: &Branch<L>, printed: &[String]) {
        let Step::Run(command) = &branch.step else { return };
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

/// Whether a schedule that was stopped as a runaway might have printed more, or ended after all.
fn may_go_on<L: EventLoop>(history: &History<L>) -> bool {
    history.lines() > LINES_OF_A_QUIET_RUNAWAY
        || history.last().is_some_and(|entry| matches!(entry.ran.stop, Some(Stop::Presumed(_))))
}

fn cut_short() -> Stop {
    Stop::Incomplete("it runs past a limit, so the log may have been cut short".to_owned())
}

impl<L: EventLoop> Closest<L> {
    fn record(
        &mut self,
        matched: usize,
        instead: Result<String, End>,
        history: History<L>,
        scouted: &History<L>,
        wanted: Wanted,
    ) {
        if matched > self.matched {
            *self = Closest { matched, instead: IndexMap::new(), later: None };
        }
        if matched == self.matched {
            self.instead.entry(instead).or_insert(history);
            let prints_it = |line: &String| scouted.log()[matched..].contains(line);
            if self.later.is_none() && wanted.log.get(matched).is_some_and(prints_it) {
                self.later = Some(scouted.clone());
            }
        }
    }
}
