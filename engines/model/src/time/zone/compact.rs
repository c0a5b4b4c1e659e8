//! Keeping a zone small, and making zones with the same future look the same.

use smallvec::{SmallVec, smallvec};

use super::{CROWDED, MARK, Moment, Zone};

/// Readings in ascending order.
type Readings = SmallVec<[u64; 16]>;

impl Zone {
    /// Keeps a moment valid without its being shown to [`compact`](Self::compact), whose work
    /// then does not grow with the number of timers that wait.
    pub fn hold(&mut self, moment: Moment) {
        let count = self.held.get(&moment.reading).map_or(1, |count| count + 1);
        self.held.insert_mut(moment.reading, count);
    }

    /// Undoes one hold.
    pub fn release(&mut self, moment: Moment) {
        match self.held.get(&moment.reading) {
            Some(&count @ 2..) => self.held.insert_mut(moment.reading, count - 1),
            _ => _ = self.held.remove_mut(&moment.reading),
        }
    }

    /// Forgets the readings that nothing uses, and renumbers those that are not held.
    /// `moments` must show its visitor every moment that is in use and not held.
    pub fn compact(&mut self, mut moments: impl FnMut(&mut dyn FnMut(&mut Moment))) {
        let mut shown: Readings = smallvec![self.latest().reading];
        moments(&mut |moment| shown.push(moment.reading));
        shown.sort_unstable();
        shown.dedup();
        self.drop_unused(&shown);
        self.thin_out();
        let numbers = self.canonical_numbers(&shown);
        if numbers != shown {
            let renumber = |reading: &mut u64| {
                *reading = shown.binary_search(reading).map_or(*reading, |at| numbers[at])
            };
            self.readings.iter_mut().for_each(renumber);
            moments(&mut |moment| renumber(&mut moment.reading));
        }
    }

    /// A held reading keeps its number. Each of the others gets the lowest that keeps them all in order.
    fn canonical_numbers(&self, shown: &Readings) -> Readings {
        let mut numbers = Readings::new();
        let mut last = 0;
        for &reading in shown {
            let held = self.held_up_to(reading).unwrap_or(MARK);
            last = if held == reading { reading } else { last.max(held) + 1 };
            numbers.push(last);
        }
        numbers
    }

    /// The last held reading that is not after this one.
    fn held_up_to(&self, reading: u64) -> Option<u64> {
        // A range allocates, and most readings come after all that are held.
        let last = *self.held.last()?.0;
        if last <= reading {
            Some(last)
        } else {
            self.held.range(..=reading).next_back().map(|(held, _)| *held)
        }
    }

    /// What is known of an unused reading passes to the used ones on either side of it.
    fn drop_unused(&mut self, shown: &Readings) {
        let is_unused =
            |reading: &u64| shown.binary_search(reading).is_err() && !self.held.contains_key(reading);
        let unused: Readings = self.readings[1..].iter().copied().filter(is_unused).collect();
        for &reading in unused.iter().filter(|&&reading| reading != MARK) {
            let next = shown.partition_point(|&other| other < reading);
            let before = next.checked_sub(1).map(|at| shown[at]).max(self.held_up_to(reading));
            let after = self.held.range(reading..shown[next]).next().map_or(shown[next], |(held, _)| *held);
            for reading in before.into_iter().chain([after]) {
                self.row_of(Moment { reading, offset: 0 });
            }
        }
        let is_kept = |row: &usize| unused.binary_search(&self.readings[*row]).is_err();
        self.keep_rows(&(0..self.readings.len()).filter(is_kept).collect::<SmallVec<[usize; 16]>>());
    }

    pub(super) fn thin_out(&mut self) {
        if self.readings.len() > CROWDED {
            self.drop_implied(true);
        }
    }

    /// Removes the readings whose bounds all follow from lying between their neighbours. Unless
    /// `exact`, their bounds against other readings in the middle do not count, and are lost.
    pub(super) fn drop_implied(&mut self, exact: bool) {
        let size = self.readings.len();
        // The ideal time, the mark, the first reading and the latest always stay.
        let second = self.readings.partition_point(|&reading| reading <= MARK) + 1;
        let mut kept = Vec::from_iter(0..second);
        for row in second..size - 1 {
            let before = kept[kept.len() - 1];
            let (early, late) = if exact { (&kept[..], row + 1) } else { (&kept[..second], size - 1) };
            let implied = early.iter().copied().chain(late..size).all(|other| {
                self.bound(row, other) == self.bound(row + 1, other)
                    && self.bound(other, row) == self.bound(other, before)
            });
            if !implied {
                kept.push(row);
            }
        }
        if size > second {
            kept.push(size - 1);
        }
        self.keep_rows(&kept);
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
}
