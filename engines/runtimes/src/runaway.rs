//! Telling a program that never ends from one that is slow: the part that all engines share.
//!
//! Time cannot tell them apart. A copy of the program does, with probes in it that count turns of loops,
//! microtasks and tasks. What the probes find must agree with whatever the real run has printed.
//!
//! Patterns are enough to read the program. A false alarm only withholds a finding, and a false
//! rewrite gives a syntax error or another log, so that the copy is not believed.

use std::{sync::LazyLock, time::Duration};

use loopcheck_core::Program;
use regex_lite::{Captures, Regex};

/// A busy program that ends within this much processor time is finite, whatever the counts say.
pub(crate) const BENEFIT_OF_DOUBT: Duration = Duration::from_secs(1);

/// The global that a copy calls.
pub(crate) const PROBE: &str = "loopcheckProbe";

/// Two nested counts to this would pass the limit on tasks.
const LARGE: f64 = 100.0;

/// Declares patterns that are compiled on first use.
macro_rules! patterns {
    ($($(#[$doc:meta])* $name:ident = $text:literal;)*) => {$(
        $(#[$doc])*
        static $name: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($text).expect("the pattern is valid"));
    )*};
}
pub(crate) use patterns;

patterns! {
    /// An `await` of a simple operand, which no wrapper sees unless it is a promise.
    SIMPLE_AWAIT = r"\bawait +(?<operand>(?:void )?[\w$.]+(?:\([\w$., ]*\))?)(?<end> *[;,)}\n])";
    /// The start of a `do … while`, whose end looks like a loop with an empty body.
    DO = r"\bdo(\s*\{|\s+.*;)";
    /// A delay after a function or its name, an operator that makes large numbers, or any other number.
    NUMBER = r"(?x) (?<delay> (?: [})] | \bset(?:Timeout|Interval)\([\w$.]+ ) , \s* \d[\w.]* \s* \) )
        | [^/]\*\* | << | \b\d[\w.]*";
}

/// A loop that tests a constant or a flag, and whose body at most counts.
static IDLE_LOOP: LazyLock<Regex> = LazyLock::new(|| {
    let head = r"\b(?:while\s*\((?<test>[\s!]*(?<flag>[\w$]+)\s*)\)|for\s*\(\s*;\s*;\s*\))";
    let count = r"(?:[\w$]+ *(?:\+\+|--|[+-]= *\d+)|(?:\+\+|--)[\w$]+)";
    let block = format!(r"\{{(?:[\s;]|//.*\n|/\*[^*]*\*/|{count})*\}}");
    Regex::new(&format!(r"{head}\s*(?<body>{count}? *;|{block})")).expect("the pattern is valid")
});

/// Tells whether only another callback could end a match of [`IDLE_LOOP`] in `code`, unlike `while (n) n--`.
fn closedness(code: &str) -> impl Fn(&Captures) -> bool {
    let has_do = DO.is_match(code);
    move |found| {
        let Some(flag) = found.name("flag").map(|flag| flag.as_str()) else { return true };
        let is_break = |letter: char| !letter.is_alphanumeric() && !"_$".contains(letter);
        let statements = found["body"].lines().filter(|line| !line.trim_start().starts_with("//"));
        let mut names = statements.flat_map(|line| line.split(is_break));
        !has_do && (flag == "1" || names.all(|name| name != flag))
    }
}

/// All that a case gives of the program's code.
pub(crate) fn texts(program: &Program) -> impl Iterator<Item = &str> {
    let markup = crate::markup::has_script(&program.html).then_some(&program.html);
    [&program.source].into_iter().chain(markup).chain(program.files.values()).map(String::as_str)
}

/// Whether the program has a loop that, once entered, is never left.
pub(crate) fn has_closed_loop(program: &Program) -> bool {
    texts(program).any(|text| {
        let is_closed = closedness(text);
        IDLE_LOOP.captures_iter(text).any(|found| is_closed(&found))
    })
}

/// Whether the program may be counting to a number beyond the limits, so that passing them shows nothing.
pub(crate) fn may_count_far(program: &Program) -> bool {
    let mut numbers = texts(program).flat_map(|text| NUMBER.captures_iter(text));
    numbers.any(|found| found.name("delay").is_none() && !found[0].parse().is_ok_and(|n: f64| n <= LARGE))
}

/// `code` with calls to [`PROBE`], which the engine's own script must define.
pub(crate) fn with_probes(code: &str) -> String {
    let code = SIMPLE_AWAIT.replace_all(code, format!("await {PROBE}.awaiting($operand)$end"));
    let is_closed = closedness(&code);
    let probed =
        |found: &Captures| match (is_closed(found), found.name("test").map_or("", |test| test.as_str())) {
            (true, test) => format!("for (;{test};{PROBE}.spinning()) {}", &found["body"]),
            (false, _) => found[0].to_owned(),
        };
    IDLE_LOOP.replace_all(&code, probed).into_owned()
}

/// Whether a copy printed what the real run did. The two may have settled a race differently.
pub(crate) fn have_same_lines(real: &[String], copy: &[String]) -> bool {
    let [mut real, mut copy] = [real, copy].map(Vec::from_iter);
    real.sort_unstable();
    copy.sort_unstable();
    real == copy
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_number_is_a_count_unless_it_is_a_delay() {
        for source in ["n < 5e6", "n < 50_000", "n < 2 ** 24", "n < 0xffffff", "f(n, 101)"] {
            assert!(may_count_far(&Program::script(source)), "{source}");
        }
        for source in ["setTimeout(() => {}, 1500)", "setInterval(tick, 1000)", "/** port1 */ n === 100"] {
            assert!(!may_count_far(&Program::script(source)), "{source}");
        }
    }

    #[test]
    fn a_loop_is_closed_if_nothing_in_it_can_end_it() {
        for source in [
            "for (;;);",
            "while (1) { n += 1; }",
            "while (!done) turns++;",
            "while (!done) {\n  // until done\n}",
        ] {
            assert!(has_closed_loop(&Program::script(source)), "{source}");
        }
        for source in [
            "while (n) n--;",
            "while (n--);",
            "do { n--; } while (n);",
            "do n--; while (n);",
            "while (true) { n++; break; }",
            "while (true) { if (++n > 9) return; }",
            "while (!done) step();",
            "while (queue.length);",
        ] {
            assert!(!has_closed_loop(&Program::script(source)), "{source}");
            assert_eq!(with_probes(source), source);
        }
    }
}
