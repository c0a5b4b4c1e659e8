//! Difference constraints over clock readings.

use std::ops::Add;

use smallvec::{SmallVec, smallvec};

/// No bound. Small enough that sums do not overflow.
const UNBOUNDED: i64 = i64::MAX / 4;

/// With more readings than this, those that add nothing leave the matrix.
const CROWDED: usize = 10;

/// The row and column of the ideal time, which is not a reading.
const IDEAL: usize = 0;

/// A clock reading plus some milliseconds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Moment {
    reading: u32,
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
    pub(super) const IDEAL: Moment = Moment { reading: 0, offset: 0 };
}

/// All the ways that the readings so far could have turned out.
///
/// Readings are numbered in order and never decrease. One that is missing from the matrix is
/// known only to lie between its neighbours, which keeps a thousand timers set in a row cheap.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Zone {
    /// The reading in each row, ascending, after the ideal time.
    readings: SmallVec<[u32; 8]>,
    /// The most that the row's reading exceeds the column's by. Always as tight as it can be.
    bounds: Vec<i64>,
}

fn sum(a: i64, b: i64) -> i64 {
    if a == UNBOUNDED || b == UNBOUNDED { UNBOUNDED } else { a + b }
}

impl Zone {
    /// One reading, about which nothing is known.
    pub fn new() -> Zone {
        Zone { readings: smallvec![0, 1], bounds: vec![0, UNBOUNDED, UNBOUNDED, 0] }
    }

    fn bound(&self, row: usize, column: usize) -> i64 {
        self.bounds[row * self.readings.len() + column]
    }

    pub fn latest(&self) -> Moment {
        Moment { reading: self.readings[self.readings.len() - 1], offset: 0 }
    }

    /// Takes a new reading, no earlier than any before it.
    pub fn read(&mut self) -> Moment {
        if self.readings.len() > CROWDED {
            self.drop_implied();
        }
        self.insert(self.readings.len(), self.latest().reading + 1);
        self.latest()
    }

    /// The most that `a` can be later than `b`.
    fn most(&self, a: Moment, b: Moment) -> i64 {
        let above = self.readings.binary_search(&a.reading).unwrap_or_else(|next| next);
        let below = self.readings.binary_search(&b.reading).unwrap_or_else(|next| next - 1);
        let in_order = a.reading == b.reading || (a.reading != 0 && a.reading < b.reading);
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
        self.row_of(early);
        let (to, from) = (self.row_of(late), self.row_of(early));
        let (size, gap) = (self.readings.len(), late.offset - early.offset);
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
        let (source, size) = (self.row_of(to), self.readings.len());
        for other in 1..size {
            self.bounds[IDEAL * size + other] = sum(self.bound(source, other), to.offset);
            self.bounds[other * size + IDEAL] = sum(self.bound(other, source), -to.offset);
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
    fn insert(&mut self, at: usize, reading: u32) {
        let old = self.readings.len();
        let mut bounds = Vec::with_capacity((old + 1) * (old + 1));
        for row in 0..=old {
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

    fn keep_rows(&mut self, kept: &[usize]) {
        let size = self.readings.len();
        if kept.len() == size {
            return;
        }
        let mut written = 0;
        for row in kept {
            for column in kept {
                self.bounds[written] = self.bounds[row * size + column];
                written += 1;
            }
        }
        self.bounds.truncate(written);
        self.readings = kept.iter().map(|&row| self.readings[row]).collect();
    }

    /// Removes the readings whose bounds all follow from lying between their neighbours.
    fn drop_implied(&mut self) {
        let size = self.readings.len();
        let mut kept = vec![IDEAL, 1];
        for row in 2..size - 1 {
            let before = kept[kept.len() - 1];
            let implied = kept.iter().copied().chain(row + 1..size).all(|other| {
                self.bound(row, other) == self.bound(row + 1, other)
                    && self.bound(other, row) == self.bound(other, before)
            });
            if !implied {
                kept.push(row);
            }
        }
        kept.push(size - 1);
        self.keep_rows(&kept);
    }

    /// Forgets the readings that no moment uses, and renumbers the rest, so that states with
    /// the same future look the same. `moments` must show its visitor every moment in use.
    pub fn compact(&mut self, mut moments: impl FnMut(&mut dyn FnMut(&mut Moment))) {
        let mut rank: SmallVec<[u32; 32]> = smallvec![0; self.latest().reading as usize + 1];
        moments(&mut |moment| rank[moment.reading as usize] = 1);
        let size = self.readings.len();
        let used_between =
            |row: usize| rank[self.readings[row] as usize + 1..self.readings[row + 1] as usize].contains(&1);
        let needed = |&row: &usize| {
            row == IDEAL
                || row == size - 1
                || rank[self.readings[row] as usize] == 1
                || used_between(row - 1)
                || used_between(row)
        };
        let kept: SmallVec<[usize; 16]> = (0..size).filter(needed).collect();
        self.keep_rows(&kept);
        self.readings.iter().for_each(|&reading| rank[reading as usize] = 1);
        if !rank.contains(&0) {
            return;
        }
        let mut next = 0;
        for slot in &mut rank {
            next += std::mem::replace(slot, next);
        }
        self.readings.iter_mut().for_each(|reading| *reading = rank[*reading as usize]);
        moments(&mut |moment| moment.reading = rank[moment.reading as usize]);
    }

    /// Whether everything possible in `other` is possible here. Both must be compact.
    pub fn includes(&self, other: &Zone) -> bool {
        self.readings == other.readings && self.bounds.iter().zip(&other.bounds).all(|(a, b)| a >= b)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn readings_never_decrease() {
        let mut zone = Zone::new();
        let (first, second) = (zone.read(), zone.read());
        assert!(zone.must_order(first, second));
        assert!(zone.can_order(second, first));
        assert!(!zone.can_order(second + 1, first));
    }

    #[test]
    fn constraints_add_up() {
        let mut zone = Zone::new();
        let (a, b, c) = (zone.read(), zone.read(), zone.read());
        assert!(zone.order(a + 3, b) && zone.order(b + 4, c));
        assert_eq!(zone.least(c, a), 7);
        assert!(!zone.order(c, a + 6));
    }

    #[test]
    fn a_long_row_of_readings_stays_small_and_exact() {
        let mut zone = Zone::new();
        let mut all: Vec<Moment> = (0..500).map(|_| zone.read()).collect();
        assert!(zone.readings.len() <= CROWDED + 1);
        assert!(zone.order(all[499], all[0] + 5) && zone.order(all[100] + 3, all[200]));
        let mut used = all.split_off(50);
        zone.compact(|visit| used.iter_mut().for_each(visit));
        let at = |index: usize| used[index - 50];
        assert_eq!(zone.least(at(300), at(60)), 3);
        assert_eq!(zone.most(at(400), at(300)), 2);
        assert_eq!(zone.most(at(160), at(150)), 5);
    }
}
