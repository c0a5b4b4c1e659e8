//! Two zones as one. Both must be compact, and have the same readings in use.

use smallvec::SmallVec;

use super::{Moment, Zone, sum};

impl Zone {
    fn rows(&self) -> impl Iterator<Item = Moment> {
        self.readings.iter().map(|&reading| Moment { reading, offset: 0 })
    }

    /// This zone's bounds, laid out as the matrix of `other` is.
    fn bounds_like(&self, other: &Zone) -> impl Iterator<Item = i64> {
        other.rows().flat_map(move |a| other.rows().map(move |b| self.most(a, b)))
    }

    /// Whether everything possible in `other` is possible here.
    pub fn includes(&self, other: &Zone) -> bool {
        if self.readings == other.readings {
            return self.bounds.iter().zip(&other.bounds).all(|(a, b)| a >= b);
        }
        self.latest() == other.latest()
            && self.bounds.iter().zip(other.bounds_like(self)).all(|(&a, b)| a >= b)
    }

    /// A small zone that includes both. With `exact`, only if it has nothing more.
    pub fn union(&self, other: &Zone, exact: bool) -> Option<Zone> {
        if self.latest() != other.latest() {
            return None;
        }
        let mut hull = self.clone();
        for row in other.rows() {
            hull.row_of(row);
        }
        let size = hull.readings.len();
        let their_bounds: Vec<i64> = other.bounds_like(&hull).collect();
        // The bounds that only one of the two has, each as its row, its column and its value.
        let mut only_ours = SmallVec::<[(usize, usize, i64); 16]>::new();
        let mut only_theirs = SmallVec::<[(usize, usize, i64); 16]>::new();
        for (at, (bound, theirs)) in hull.bounds.iter_mut().zip(their_bounds).enumerate() {
            if *bound < theirs {
                only_ours.push((at / size, at % size, *bound));
                *bound = theirs;
            } else if theirs < *bound {
                only_theirs.push((at / size, at % size, theirs));
            }
        }
        // The hull has more than the two if its readings can break a bound of each at once, by 1 ms each.
        let can_break_both = |&(i, j, ours): &(usize, usize, i64)| {
            only_theirs
                .iter()
                .any(|&(k, l, theirs)| ours + theirs + 2 <= sum(hull.bound(i, l), hull.bound(k, j)))
        };
        if exact && only_ours.iter().any(can_break_both) {
            return None;
        }
        hull.drop_implied(exact);
        Some(hull)
    }
}
