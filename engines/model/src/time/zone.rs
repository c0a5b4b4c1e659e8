//! Difference constraints over clock readings, kept as a difference-bound matrix.
//!
//! The matrix has a row and a column for each reading, and each entry bounds the difference of the
//! two. As in the checking of timed automata, the set of times that it permits is called a zone.

mod compact;
mod compare;

use std::ops::Add;

use rpds::RedBlackTreeMapSync;
use smallvec::{SmallVec, smallvec};

/// No bound. Small enough that sums do not overflow.
const UNBOUNDED: i64 = i64::MAX / 4;

/// With more readings than this, those that add nothing leave the matrix.
const CROWDED: usize = 10;

/// Held readings are numbered in steps of this, which leaves room for all the others between them.
const HELD_READING_STRIDE: u64 = 1 << 32;

/// The numbers of two times that are not readings, and have no place in their order.
const IDEAL: u64 = 0;
const MARK: u64 = 1;

/// A clock reading plus some milliseconds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Moment {
    reading: u64,
    offset: i64,
}

impl Add<i64> for Moment {
    type Output = Moment;

    fn add(self, ms: i64) -> Moment {
        Moment { offset: self.offset + ms, ..self }
    }
}

impl Moment {
    /// The time on a machine that is never late. It moves, so a loop must not keep it.
    pub(super) const IDEAL: Moment = Moment { reading: IDEAL, offset: 0 };
}

/// All the ways that the readings so far could have turned out.
///
/// Readings are numbered in order and never decrease. One that is missing from the matrix is
/// known only to lie between its neighbours, which keeps a thousand timers set in a row cheap.
#[derive(Debug, Clone)]
pub(crate) struct Zone {
    /// The reading in each row, ascending, after the ideal time and any mark.
    readings: SmallVec<[u64; 8]>,
    /// The difference-bound matrix, row by row: the most that the row's reading exceeds the column's
    /// by. It is canonical, which means that each bound is as tight as the others imply.
    bounds: Vec<i64>,
    /// The readings that keep their numbers, and how often each is held. See [`Zone::hold`].
    held: RedBlackTreeMapSync<u64, usize>,
}

fn sum(a: i64, b: i64) -> i64 {
    if a == UNBOUNDED || b == UNBOUNDED { UNBOUNDED } else { a + b }
}

impl Zone {
    /// One reading, about which nothing is known.
    pub fn new() -> Zone {
        let held = RedBlackTreeMapSync::new_sync();
        Zone { readings: smallvec![IDEAL, MARK + 1], bounds: vec![0, UNBOUNDED, UNBOUNDED, 0], held }
    }

    fn bound(&self, row: usize, column: usize) -> i64 {
        self.bounds[row * self.readings.len() + column]
    }

    /// How many entries the matrix has.
    pub fn size(&self) -> usize {
        self.bounds.len()
    }

    pub fn latest(&self) -> Moment {
        Moment { reading: self.readings[self.readings.len() - 1], offset: 0 }
    }

    /// Takes a new reading, no earlier than any before it.
    pub fn read(&mut self) -> Moment {
        self.read_as(self.latest().reading + 1)
    }

    /// The same, for a reading that will be held. Its number is rounded up, and so is the same in
    /// states that have read the clock more or less often on their way.
    pub fn read_to_hold(&mut self) -> Moment {
        self.read_as((self.latest().reading + 1).next_multiple_of(HELD_READING_STRIDE))
    }

    fn read_as(&mut self, reading: u64) -> Moment {
        self.thin_out();
        self.insert(self.readings.len(), reading);
        self.latest()
    }

    /// The most that `a` can be later than `b`.
    fn most(&self, a: Moment, b: Moment) -> i64 {
        // A reading that is not in the matrix is bounded through its neighbour.
        let above = self.readings.binary_search(&a.reading).unwrap_or_else(|next| next);
        let below = self.readings.binary_search(&b.reading).unwrap_or_else(|next| next - 1);
        let in_order = a.reading == b.reading || (a.reading > MARK && a.reading < b.reading);
        let bound = self.bound(above, below);
        sum(if in_order { bound.min(0) } else { bound }, a.offset - b.offset)
    }

    /// The least that `a` must be later than `b`.
    pub fn least(&self, a: Moment, b: Moment) -> i64 {
        -self.most(b, a)
    }

    pub fn can_order(&self, early: Moment, late: Moment) -> bool {
        self.most(late, early) >= 0
    }

    pub fn must_order(&self, early: Moment, late: Moment) -> bool {
        self.most(early, late) <= 0
    }

    /// Adds `early <= late`. Returns false, and changes nothing, if that cannot be.
    pub fn order(&mut self, early: Moment, late: Moment) -> bool {
        if self.must_order(early, late) {
            return true;
        }
        if !self.can_order(early, late) {
            return false;
        }
        // Both rows must be there before either index is kept, since a new row moves the later ones.
        self.row_of(early);
        let (to, from) = (self.row_of(late), self.row_of(early));
        let (size, gap) = (self.readings.len(), late.offset - early.offset);
        // Keeps the matrix canonical: any bound may now be tighter by way of the new one.
        for row in 0..size {
            let reach = sum(self.bound(row, from), gap);
            if reach < self.bound(row, to) {
                for column in 0..size {
                    let through = sum(reach, self.bound(to, column));
                    let bound = &mut self.bounds[row * size + column];
                    *bound = through.min(*bound);
                }
            }
        }
        true
    }

    pub fn set_ideal(&mut self, to: Moment) {
        self.assign(IDEAL, to);
    }

    /// Gives a moment that equals this one, until the next call. It does not say where among the
    /// readings it lies, so states that differ in that can be joined.
    pub fn mark(&mut self, moment: Moment) -> Moment {
        self.assign(MARK, moment);
        Moment { reading: MARK, offset: 0 }
    }

    fn assign(&mut self, reading: u64, to: Moment) {
        let row = self.row_of(Moment { reading, offset: 0 });
        let (source, size) = (self.row_of(to), self.readings.len());
        for other in (0..size).filter(|&other| other != row) {
            self.bounds[row * size + other] = sum(self.bound(source, other), to.offset);
            self.bounds[other * size + row] = sum(self.bound(other, source), -to.offset);
        }
    }

    /// The row of a moment's reading, which joins the matrix if it was missing.
    fn row_of(&mut self, moment: Moment) -> usize {
        self.readings.binary_search(&moment.reading).unwrap_or_else(|row| {
            self.insert(row, moment.reading);
            row
        })
    }

    /// Adds a row for a reading that lies between its neighbours.
    fn insert(&mut self, at: usize, reading: u64) {
        let old = self.readings.len();
        let mut bounds = Vec::with_capacity((old + 1) * (old + 1));
        for row in 0..=old {
            // The new reading exceeds another by no more than its successor does, and is exceeded by no
            // more than its predecessor is. So it copies the row of the one and the column of the other.
            let source = if row > at { row - 1 } else { row };
            let start = bounds.len();
            match self.bounds.get(source * old..(source + 1) * old) {
                Some(copied) => bounds.extend_from_slice(copied),
                None => bounds.resize(start + old, UNBOUNDED),
            }
            bounds.insert(start + at, if row == at { 0 } else { bounds[start + at - 1] });
        }
        self.bounds = bounds;
        self.readings.insert(at, reading);
    }
}

#[cfg(test)]
mod tests;
