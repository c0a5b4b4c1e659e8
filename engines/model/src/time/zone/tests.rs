use std::collections::BTreeSet;

use super::*;

/// Gives numbers below its argument.
fn seeded(mut state: usize) -> impl FnMut(usize) -> usize {
    move |bound| {
        state = state * 48_271 % 2_147_483_647;
        state % bound
    }
}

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
fn a_long_row_of_readings_stays_small() {
    let mut zone = Zone::new();
    let all: Vec<Moment> = (0..500).map(|_| zone.read()).collect();
    assert!(zone.order(all[499], all[0] + 5) && zone.order(all[100] + 3, all[200]));
    assert!(zone.readings.len() <= CROWDED + 3);
    assert_eq!(zone.most(all[400], all[300]), 2);
}

/// Every bound between every two readings, with nothing ever left out.
#[derive(Clone)]
struct Plain(Vec<Vec<i64>>);

impl Plain {
    fn read(&mut self) -> usize {
        let new = self.0.len();
        self.0.iter_mut().for_each(|row| row.push(UNBOUNDED));
        self.0.push_mut(vec![UNBOUNDED; new + 1])[new] = 0;
        self.bound(new.saturating_sub(1), new, 0);
        new
    }

    /// Adds `a - b <= most`.
    fn bound(&mut self, a: usize, b: usize, most: i64) {
        let old = self.0.clone();
        for (row, bounds) in self.0.iter_mut().enumerate() {
            for (column, bound) in bounds.iter_mut().enumerate() {
                *bound = sum(sum(old[row][a], most), old[b][column]).min(*bound);
            }
        }
    }
}

/// A zone beside its plain twin. Each moment in use has its plain index, and whether it is held.
#[derive(Clone)]
struct Twins {
    zone: Zone,
    plain: Plain,
    used: Vec<(Moment, usize, bool)>,
}

impl Twins {
    fn read(&mut self, is_held: bool) {
        let moment = if is_held { self.zone.read_to_hold() } else { self.zone.read() };
        if is_held {
            self.zone.hold(moment);
        }
        self.used.push((moment, self.plain.read(), is_held));
    }

    /// Moves the mark, which comes first, to any moment.
    fn mark(&mut self, random: &mut impl FnMut(usize) -> usize) {
        self.used.retain(|used| used.0.reading != MARK);
        let (moment, plain, _) = self.used[random(self.used.len())];
        self.used.insert(0, (self.zone.mark(moment), plain, false));
    }

    fn constrain(&mut self, random: &mut impl FnMut(usize) -> usize) {
        let [(a, plain_a, _), (b, plain_b, _)] = [(); 2].map(|()| self.used[random(self.used.len())]);
        let most = random(24) as i64 - 6;
        let is_possible = sum(self.plain.0[plain_b][plain_a], most) >= 0;
        assert_eq!(self.zone.order(a, b + most), is_possible);
        if is_possible {
            self.plain.bound(plain_a, plain_b, most);
        }
    }

    fn compact(&mut self) {
        let used = &mut self.used;
        self.zone.compact(|visit| used.iter_mut().filter(|used| !used.2).for_each(|used| visit(&mut used.0)));
    }

    fn bounds(&self) -> Vec<i64> {
        let pairs = self.used.iter().flat_map(|a| self.used.iter().map(move |b| (a, b)));
        let checked = pairs.map(|(a, b)| {
            assert_eq!(self.zone.most(a.0, b.0), self.plain.0[a.1][b.1]);
            self.plain.0[a.1][b.1]
        });
        checked.collect()
    }
}

#[test]
fn leaving_readings_out_changes_no_answer() {
    let mut inclusions = [0; 2];
    for seed in 1..=200_usize {
        let mut random = seeded(seed);
        let mut twins = Twins { zone: Zone::new(), plain: Plain(Vec::new()), used: Vec::new() };
        for _ in 0..30 {
            twins.read(random(2) == 0);
            if random(6) == 0 {
                twins.mark(&mut random);
            }
            (0..random(3)).for_each(|_| twins.constrain(&mut random));
            if twins.used.len() > 1 && random(3) == 0 {
                twins.zone.release(twins.used.remove(random(twins.used.len() - 1)).0);
            }
            if random(2) == 0 {
                twins.compact();
            }
            twins.bounds();
        }
        let [first, second] = [(); 2].map(|()| {
            let mut copy = twins.clone();
            copy.constrain(&mut random);
            copy.compact();
            copy
        });
        let includes = first.bounds().iter().zip(second.bounds()).all(|(&a, b)| a >= b);
        assert_eq!(first.zone.includes(&second.zone), includes, "seed {seed}");
        inclusions[usize::from(includes)] += 1;
    }
    assert!(inclusions.iter().all(|&count| count > 20), "{inclusions:?}");
}

#[test]
fn a_union_has_just_what_either_zone_has() {
    const SPAN: i64 = 4;
    let mut whole = Zone::new();
    let moments = [(); 4].map(|()| whole.read());
    whole.order(moments[3], moments[0] + SPAN);
    let times = (0..(SPAN + 1).pow(3)).map(|n| [0, n % 5, n / 5 % 5, n / 25]);
    let pairs = || (0..16).map(|n| (n / 4, n % 4));
    let points = |most: &dyn Fn(Moment, Moment) -> i64| -> BTreeSet<_> {
        times
            .clone()
            .filter(|time| pairs().all(|(a, b)| time[a] - time[b] <= most(moments[a], moments[b])))
            .collect()
    };
    let (mut random, mut outcomes) = (seeded(1), [0; 2]);
    for _ in 0..2_000 {
        let [first, second] = [(); 2].map(|()| {
            let mut zone = whole.clone();
            for _ in 0..4 {
                zone.order(moments[random(4)], moments[random(4)] + (random(6) as i64 - 2));
            }
            zone
        });
        let either = &points(&|a, b| first.most(a, b)) | &points(&|a, b| second.most(a, b));
        let hull = points(&|a, b| first.most(a, b).max(second.most(a, b)));
        let union = first.union(&second, true).map(|union| points(&|a, b| union.most(a, b)));
        outcomes[usize::from(union.is_some())] += 1;
        assert_eq!(union, (hull == either).then_some(either));
    }
    assert!(outcomes.iter().all(|&count| count > 200), "{outcomes:?}");
}
