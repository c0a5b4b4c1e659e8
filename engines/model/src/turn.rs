//! The freedoms of a loop: explicit choices, and questions about the time.

use loopcheck_core::{Rule, RuleSet};
use smallvec::SmallVec;

use crate::time::{Clock, Moment};

/// The choices made so far contradict each other.
#[derive(Debug, Clone, Copy)]
pub struct Impossible;

pub type Possible<T> = Result<T, Impossible>;

/// The answers to the choices of one step, so that it can be replayed with the next ones.
#[derive(Debug, Clone, Default)]
pub(crate) struct Decisions(SmallVec<[Decision; 6]>);

#[derive(Debug, Clone, Copy)]
struct Decision {
    taken: usize,
    options: usize,
}

impl Decisions {
    /// Moves to the next set of answers, depth first. False when all have been tried.
    pub fn advance(&mut self) -> bool {
        while let Some(Decision { taken, options }) = self.0.pop() {
            if taken + 1 < options {
                self.0.push(Decision { taken: taken + 1, options });
                return true;
            }
        }
        false
    }
}

/// Something that the loop did by itself, for a trace.
#[derive(Debug, Clone)]
pub(crate) struct Note {
    pub rule: Rule,
    pub say: String,
    pub phase: &'static str,
    pub clock_ms: u64,
}

/// What a loop may ask during one step. Code that uses it reads as if there were one future.
pub struct Turn<'a> {
    clock: &'a mut Clock,
    decisions: &'a mut Decisions,
    next_decision: usize,
    pub rules: RuleSet,
    /// Unless it has, the stall bound made no difference to this step.
    pub has_read_clock: bool,
    /// Kept only for a trace.
    pub(crate) notes: Option<Vec<Note>>,
}

impl<'a> Turn<'a> {
    pub(crate) fn new(clock: &'a mut Clock, decisions: &'a mut Decisions) -> Self {
        Self {
            clock,
            decisions,
            next_decision: 0,
            rules: RuleSet::default(),
            has_read_clock: false,
            notes: None,
        }
    }

    /// Any number below `options`.
    pub fn choose(&mut self, options: usize) -> usize {
        if options < 2 {
            return 0;
        }
        if self.next_decision == self.decisions.0.len() {
            self.decisions.0.push(Decision { taken: 0, options });
        }
        self.next_decision += 1;
        self.decisions.0[self.next_decision - 1].taken
    }

    /// Either answer; true is tried first.
    pub fn maybe(&mut self) -> bool {
        self.choose(2) == 0
    }

    /// Reads the clock.
    pub fn read(&mut self) -> Moment {
        self.has_read_clock = true;
        self.clock.read()
    }

    /// Reads the clock, for a moment that is likely to be held.
    pub fn read_to_hold(&mut self) -> Moment {
        self.has_read_clock = true;
        self.clock.read_to_hold()
    }

    /// Keeps a moment valid until [`release`](Self::release), however many others wait with it.
    pub fn hold(&mut self, moment: Moment) {
        self.clock.zone.hold(moment);
    }

    pub fn release(&mut self, moment: Moment) {
        self.clock.zone.release(moment);
    }

    /// The same time, for a loop that keeps it while many others are read. It keeps one at most.
    pub fn mark(&mut self, moment: Moment) -> Moment {
        self.clock.zone.mark(moment)
    }

    /// Whether `early <= late`: both answers, if the readings leave it open.
    pub fn at_or_before(&mut self, early: Moment, late: Moment) -> bool {
        let yes = self.must_order(early, late) || (self.can_order(early, late) && self.maybe());
        if yes {
            self.clock.zone.order(early, late);
        } else {
            self.clock.zone.order(late + 1, early);
        }
        yes
    }

    /// Goes on only with the readings in which `early <= late`.
    pub fn require(&mut self, early: Moment, late: Moment) -> Possible<()> {
        if self.clock.zone.order(early, late) { Ok(()) } else { Err(Impossible) }
    }

    pub fn can_order(&self, early: Moment, late: Moment) -> bool {
        self.clock.zone.can_order(early, late)
    }

    pub fn must_order(&self, early: Moment, late: Moment) -> bool {
        self.clock.zone.must_order(early, late)
    }

    /// The index of the earliest of `moments`, which must not be empty. The first wins a tie.
    pub fn earliest(&mut self, moments: &[Moment]) -> Possible<usize> {
        // To win, a moment must be strictly before those that precede it in the list.
        let due = |winner: usize, other: usize| moments[winner] + i64::from(other < winner);
        let can_beat = |winner: usize, other: usize| self.can_order(due(winner, other), moments[other]);
        // Most moments are surely later than a likely winner, and need no choice.
        let likely = (1..moments.len()).fold(0, |best, next| if can_beat(best, next) { best } else { next });
        let rivals: SmallVec<[usize; 8]> = (0..moments.len()).filter(|&at| can_beat(at, likely)).collect();
        let winner = rivals[self.choose(rivals.len())];
        for (other, &moment) in moments.iter().enumerate() {
            self.require(due(winner, other), moment)?;
        }
        Ok(winner)
    }

    /// How many ms late anything may be, unless that is unbounded. It may bear only on times that were read.
    pub fn stall(&self) -> Option<i64> {
        self.clock.stall
    }

    /// Waits for a deadline with nothing else ready, and reads the clock. If that takes any time
    /// the machine has caught up, and lateness counts afresh.
    pub fn sleep_until(&mut self, deadline: Moment) -> Possible<Moment> {
        if self.stall().is_some() && !self.at_or_before(deadline, self.clock.zone.latest()) {
            self.clock.catch_up(deadline);
        }
        let now = self.read();
        self.require(deadline, now)?;
        Ok(now)
    }

    /// Either stays awake, or sleeps with nothing ready until any time up to the first of
    /// `deadlines`. True if it slept, and so has caught up. The stall must be bounded.
    pub fn may_sleep(&mut self, deadlines: &[Moment]) -> Possible<bool> {
        let later = self.clock.zone.latest() + 1;
        if !deadlines.iter().all(|&deadline| self.can_order(later, deadline)) || self.maybe() {
            return Ok(false);
        }
        let waking = self.clock.zone.read();
        self.require(later, waking)?;
        for &deadline in deadlines {
            self.require(waking, deadline)?;
        }
        self.clock.catch_up(waking);
        Ok(true)
    }

    /// Lets any time pass, of which none counts as lateness.
    pub fn wait_any_time(&mut self) {
        if self.stall().is_some() {
            let until = self.clock.zone.read();
            self.clock.catch_up(until);
        }
    }

    /// The least time that can have passed from `early` to `late`.
    pub fn least_between(&self, early: Moment, late: Moment) -> i64 {
        self.clock.zone.least(late, early).max(0)
    }

    /// The program reads the clock.
    pub fn program_reads(&mut self) {
        self.clock.anchor = Some(self.read());
    }

    /// The program waits until its clock shows `ms` more than at its last reading.
    pub fn program_waits(&mut self, ms: u32) -> Possible<()> {
        let until = self.clock.anchor.ok_or(Impossible)? + i64::from(ms);
        if self.clock.ideal().is_some_and(|ideal| self.at_or_before(ideal, until)) {
            self.clock.catch_up(until);
        }
        let now = self.read();
        // The program's clock and the loop's round to different instants.
        self.require(until + -1, now)
    }

    /// The least time since the start, for a trace.
    pub fn elapsed_ms(&self) -> u64 {
        self.clock.elapsed_ms()
    }

    /// Records that a rule was reached.
    pub fn rule(&mut self, rule: Rule) {
        self.rules.insert(rule);
    }

    /// Records a rule, and in a trace adds a step with one plain sentence.
    pub fn note(&mut self, phase: &'static str, rule: Rule, say: impl FnOnce() -> String) {
        self.rule(rule);
        if let Some(notes) = &mut self.notes {
            notes.push(Note { rule, say: say(), phase, clock_ms: self.clock.elapsed_ms() });
        }
    }
}
