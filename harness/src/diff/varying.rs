//! Words that change from run to run, such as process ids, ports, times and temporary names.
//!
//! They are learnt from the reference's logs. A line's *shape* is its text less the words that may be
//! values: those with a digit, and those that at most one log has. Each such word fills a *slot*. A
//! slot varies if the logs fill it in many ways, so `timer 1` and `timer 2` stay apart in any order.

use std::collections::{HashMap, HashSet};

use loopcheck_core::Outcome;

use super::sample::Seen;

/// What stands for a word that varies.
pub(crate) const PLACEHOLDER: &str = "<varies>";

/// A slot that is filled in fewer ways may tell the winner of a race.
const FEWEST_WAYS: usize = 4;

/// The text around a line's slots.
type Shape<'a> = Vec<&'a str>;

#[derive(Debug, Default)]
pub(super) struct VaryingWords<'a> {
    /// The words that several logs have.
    common: HashSet<&'a str>,
    /// The slots that vary, by shape and position, and whether each only ever held a number.
    slots: HashMap<(Shape<'a>, usize), bool>,
}

impl<'a> VaryingWords<'a> {
    pub(super) fn learn(logs: &'a [Seen]) -> Self {
        let mut logs_with: HashMap<&str, usize> = HashMap::new();
        for seen in logs {
            let words: HashSet<_> =
                seen.outcome.log.iter().flat_map(|line| words(line)).map(|(_, word)| word).collect();
            for word in words {
                *logs_with.entry(word).or_default() += 1;
            }
        }
        let common = logs_with.into_iter().filter(|(_, logs)| *logs > 1).map(|(word, _)| word).collect();
        let mut learnt = Self { common, slots: HashMap::new() };

        let mut fillings: HashMap<_, HashSet<Vec<&str>>> = HashMap::new();
        for seen in logs {
            for (slot, values) in learnt.fillings(&seen.outcome.log) {
                fillings.entry(slot).or_default().insert(values);
            }
        }
        for (slot, ways) in fillings {
            // Logs that merely have more or fewer such lines do not show that a value changes.
            let ways_of_length = |length| ways.iter().filter(|values| values.len() == length).count();
            if ways.iter().any(|values| ways_of_length(values.len()) >= FEWEST_WAYS) {
                learnt.slots.insert(slot, ways.iter().flatten().all(|value| is_number(value)));
            }
        }
        learnt
    }

    /// What `log` has in each slot, in no order.
    fn fillings(&self, log: &'a [String]) -> HashMap<(Shape<'a>, usize), Vec<&'a str>> {
        let mut fillings: HashMap<_, Vec<_>> = HashMap::new();
        for (shape, values) in log.iter().map(|line| self.split(line)) {
            for (position, value) in values.into_iter().enumerate() {
                fillings.entry((shape.clone(), position)).or_default().push(value);
            }
        }
        fillings.values_mut().for_each(|values| values.sort_unstable());
        fillings
    }

    /// A line's shape, and the words in its slots.
    fn split<'line>(&self, line: &'line str) -> (Shape<'line>, Vec<&'line str>) {
        /// A line of data, with more values than this, is compared as it is from there on.
        const MOST_SLOTS: usize = 64;
        let may_be_value =
            |word: &str| word.contains(|c: char| c.is_ascii_digit()) || !self.common.contains(word);
        let (mut shape, mut values, mut rest) = (Vec::new(), Vec::new(), 0);
        for (start, word) in words(line).into_iter().filter(|(_, word)| may_be_value(word)).take(MOST_SLOTS) {
            shape.push(&line[rest..start]);
            values.push(word);
            rest = start + word.len();
        }
        shape.push(&line[rest..]);
        (shape, values)
    }

    /// `logs` with the placeholder for each word that varies. Those that are then equal become one.
    pub(super) fn mask(&self, logs: &[Seen]) -> Vec<Seen> {
        let mut masked: Vec<Seen> = Vec::new();
        for seen in logs {
            let log = seen.outcome.log.iter().map(|line| self.mask_line(line)).collect();
            let outcome = Outcome { log, end: seen.outcome.end };
            match masked.iter_mut().find(|other| other.outcome == outcome) {
                Some(other) => {
                    other.count += seen.count;
                    other.disturbed += seen.disturbed;
                }
                None => masked.push(Seen { outcome, ..seen.clone() }),
            }
        }
        masked
    }

    fn mask_line(&self, line: &str) -> String {
        if self.slots.is_empty() {
            return line.to_owned();
        }
        let (shape, values) = self.split(line);
        let mut masked = shape[0].to_owned();
        for (position, value) in values.into_iter().enumerate() {
            // `pid undefined` is not one more process id.
            let slot = self.slots.get(&(shape.clone(), position));
            let varies = slot.is_some_and(|holds_numbers| !holds_numbers || is_number(value));
            masked += if varies { PLACEHOLDER } else { value };
            masked += shape[position + 1];
        }
        masked
    }
}

/// The runs of letters and digits in `line`, with where each starts. A decimal number is one word.
fn words(line: &str) -> Vec<(usize, &str)> {
    let is_digit_at = |at: usize| line.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let (mut words, mut start) = (Vec::new(), None);
    for (at, c) in line.char_indices().chain([(line.len(), ' ')]) {
        let is_decimal_point = c == '.' && at > 0 && is_digit_at(at - 1) && is_digit_at(at + 1);
        if c.is_alphanumeric() || is_decimal_point {
            start.get_or_insert(at);
        } else if let Some(start) = start.take() {
            words.push((start, &line[start..at]));
        }
    }
    words
}

fn is_number(word: &str) -> bool {
    word.chars().all(|c| c.is_ascii_digit() || c == '.')
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each log is written with `|` between its lines.
    fn masked(reference: &[&str], log: &str) -> String {
        let seen = |log: &str| Seen { outcome: Outcome::idle(log.split('|')), ..Seen::default() };
        let reference: Vec<_> = reference.iter().map(|log| seen(log)).collect();
        VaryingWords::learn(&reference).mask(&[seen(log)])[0].outcome.log.join("|").replace(PLACEHOLDER, "*")
    }

    #[test]
    fn only_the_word_that_changes_is_masked() {
        let reference = [70, 71, 72, 73].map(|pid| format!("worker 1 pid {pid}|worker 2 pid 1{pid}|code 0"));
        let reference = reference.each_ref().map(String::as_str);
        assert_eq!(masked(&reference, "worker 2 pid 9|code 1"), "worker 2 pid *|code 1");
        assert_eq!(masked(&reference, "worker 1 pid undefined"), "worker 1 pid undefined");
    }

    #[test]
    fn times_and_names_without_digits_vary_too() {
        let reference = ["1.5 ms in /a-qWe", "2 ms in /a-x1z", "0.25 ms in /a-Rty", "3 ms in /a-uiO"];
        assert_eq!(masked(&reference, "11.125 ms in /a-Zzz"), "* ms in /a-*");
    }

    #[test]
    fn labels_that_race_are_not_values() {
        let orders = ["t 1|t 2|t 3", "t 2|t 1|t 3", "t 3|t 2|t 1", "t 1|t 3|t 2", "t 1", "t 1|t 2"];
        assert_eq!(masked(&orders, "t 3|t 4"), "t 3|t 4");
        assert_eq!(masked(&["won 1", "won 2", "won 3"], "won 4"), "won 4");
    }
}
