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
        let (size, theirs) = (hull.readings.len(), other.bounds_like(&hull).collect::<Vec<_>>());
        // The bounds that only one of the two has.
        let mut own: [SmallVec<[(usize, usize, i64); 16]>; 2] = Default::default();
        for (at, (bound, theirs)) in
            hull.bounds.iter_mut().zip(theirs).enumerate().filter(|(_, (a, b))| **a != *b)
        {
            own[usize::from(theirs < *bound)].push((at / size, at % size, theirs.min(*bound)));
            *bound = theirs.max(*bound);
        }
        // The hull has more than the two if its readings can break a bound of each at once.
        let breaks_both = exact
            && own[0].iter().any(|&(i, j, first)| {
                own[1]
                    .iter()
                    .any(|&(k, l, second)| first + second + 2 <= sum(hull.bound(i, l), hull.bound(k, j)))
            });
        (!breaks_both).then(|| {
            hull.drop_implied(exact);
            hull
        })
    }
}
