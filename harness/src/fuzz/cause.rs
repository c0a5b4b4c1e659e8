//! Telling one bug from another.
//!
//! A shrunk program holds only what its bug needs. So two findings have the same cause when they
//! break the same rule and call the same APIs, apart from those that merely watch the order.

use std::{collections::BTreeSet, fmt};

use loopcheck_core::{Host, Program, Rule, SourceKind};
use serde::Serialize;

use super::grammar::Api;

/// These only count in a program that uses nothing else.
const PLAIN_WORDS: [&str; 5] = ["nextTick", "queueMicrotask", "setImmediate", "setTimeout", "then"];

/// What a finding is about.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Cause {
    /// The rule that the log breaks.
    pub rule: Rule,
    /// What the program needs to break it, such as `refresh` or `throw`.
    pub needs: BTreeSet<&'static str>,
}

/// The names of APIs that a program uses.
#[derive(Debug, Clone)]
pub(super) struct Words {
    pub(super) telling: BTreeSet<&'static str>,
    pub(super) plain: BTreeSet<&'static str>,
}

impl Cause {
    pub(super) fn new(rule: Rule, program: &Program, host: Host) -> Self {
        let Words { telling, plain } = Words::of(program, host);
        Self { rule, needs: if telling.is_empty() { plain } else { telling } }
    }

    /// A name for files, such as `timer-handles-refresh`.
    pub fn slug(&self) -> String {
        let words = std::iter::once(self.rule.id()).chain(self.needs.iter().copied().take(4));
        words.collect::<Vec<_>>().join("-").replace('/', "-").to_lowercase()
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.rule)?;
        if !self.needs.is_empty() {
            write!(f, ", with {}", Vec::from_iter(self.needs.iter().copied()).join(" + "))?;
        }
        Ok(())
    }
}

impl Words {
    pub(super) fn of(program: &Program, host: Host) -> Self {
        let texts = [&program.source, &program.html].into_iter().chain(program.files.values());
        let code: Vec<_> = texts.flat_map(|text| without_printed_text(text)).collect();
        let is_in_word = |c: char| c.is_alphanumeric() || c == '/';
        let words: BTreeSet<_> = code.iter().flat_map(|code| code.split(|c| !is_in_word(c))).collect();

        let telling = Api::all(host).flat_map(|api| &api.words).map(String::as_str);
        let mut telling: BTreeSet<_> = telling.filter(|word| words.contains(word)).collect();
        if program.kind == SourceKind::Module {
            telling.insert("module");
        }
        Self { telling, plain: PLAIN_WORDS.into_iter().filter(|word| words.contains(word)).collect() }
    }
}

/// The pieces of `code` around the strings that it prints, whose words mean nothing.
fn without_printed_text(code: &str) -> impl Iterator<Item = &str> {
    code.split("console.log(").map(|piece| {
        let after = |quote: char| Some(piece.strip_prefix(quote)?.split_once(quote)?.1);
        ['\'', '"', '`'].into_iter().find_map(after).unwrap_or(piece)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cause(rule: Rule, source: &str) -> Cause {
        Cause::new(rule, &Program::script(source), Host::NEWEST_NODE)
    }

    #[test]
    fn printed_text_and_plain_callbacks_do_not_tell_causes_apart() {
        let one = cause(Rule::TimerHandles, "setTimeout(() => console.log('no unref')).refresh();");
        let other = cause(Rule::TimerHandles, "setImmediate(f);\nsetTimeout(g).refresh();");
        assert_eq!(one, other);
        assert_eq!(one.slug(), "timer-handles-refresh");
    }

    #[test]
    fn plain_callbacks_count_when_there_is_nothing_else() {
        let in_timer = cause(Rule::TickDrain, "setTimeout(() => process.nextTick(f));");
        let in_immediate = cause(Rule::TickDrain, "setImmediate(() => process.nextTick(f));");
        assert_ne!(in_timer, in_immediate);
    }
}
