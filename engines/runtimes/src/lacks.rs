//! The names that a config says its engine lacks. A program that mentions one is not run there.
//!
//! This is a search for words, as `docs/engines.md` tells users. A match only ever makes a case unsupported.

use std::collections::HashSet;

use regex_lite::Regex;

/// Finds the names, each with any `typeof` before it.
pub(crate) struct Lacks(Regex);

impl Lacks {
    /// `None` if there are no names.
    pub(crate) fn new(names: &[String]) -> Result<Option<Lacks>, regex_lite::Error> {
        if names.is_empty() {
            return Ok(None);
        }
        let names: Vec<_> = names.iter().map(|name| regex_lite::escape(name)).collect();
        let pattern = format!(r"(?<test>typeof\s+)?\b(?<name>{})\b", names.join("|"));
        Ok(Some(Lacks(Regex::new(&pattern)?)))
    }

    /// The first name that `text` uses without testing for it anywhere.
    pub(crate) fn first_in<'a>(&self, text: &'a str) -> Option<&'a str> {
        let mut tested = HashSet::new();
        let mut used = Vec::new();
        for mention in self.0.captures_iter(text) {
            let name = mention.name("name")?.as_str();
            if mention.name("test").is_some() {
                tested.insert(name);
            } else {
                used.push(name);
            }
        }
        used.into_iter().find(|name| !tested.contains(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_counts_only_as_a_whole_word_that_is_not_tested_for() {
        let lacks = Lacks::new(&["fetch".into(), "scheduler.yield".into()]).unwrap().unwrap();
        assert_eq!(lacks.first_in("await scheduler.yield()"), Some("scheduler.yield"));
        assert_eq!(lacks.first_in("prefetch(); scheduler.postTask(f)"), None);
        assert_eq!(lacks.first_in("if (typeof fetch === 'function') fetch('a')"), None);
    }
}
