//! "Did you mean" for names that users type.

use std::fmt;

/// The Jaro-Winkler similarity, from 0 to 1, above which a name may be a misspelling of another.
const LEAST_LIKENESS: f64 = 0.8;

/// The candidate that `typed` is most likely a misspelling of, if any is close.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    candidates
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&typed, candidate), candidate))
        .filter(|(likeness, _)| *likeness > LEAST_LIKENESS)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, candidate)| candidate)
}

/// A name that is not among the known ones.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UnknownName {
    what: &'static str,
    typed: String,
    known: Vec<String>,
}

impl UnknownName {
    /// `what` is the kind of name, such as "host".
    pub fn new(what: &'static str, typed: &str, known: impl IntoIterator<Item = impl ToString>) -> Self {
        let known = known.into_iter().map(|name| name.to_string()).collect();
        Self { what, typed: typed.to_owned(), known }
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_LISTED: usize = 16;
        write!(f, "unknown {} `{}`", self.what, self.typed)?;
        // Another number is another thing, not a slip.
        let digits = |name: &str| name.replace(|it: char| !it.is_ascii_digit(), "");
        let alike = self.known.iter().map(String::as_str).filter(|name| digits(name) == digits(&self.typed));
        if let Some(likely) = nearest(&self.typed, alike) {
            write!(f, "; did you mean `{likely}`?")?;
        }
        if (1..=MOST_LISTED).contains(&self.known.len()) {
            write!(f, " (known: {})", self.known.join(", "))?;
        }
        Ok(())
    }
}

impl std::error::Error for UnknownName {}
