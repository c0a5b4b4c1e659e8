//! The versions of an engine for which an entry holds.

use std::{fmt, str::FromStr};

use semver::{Comparator, Op, Version, VersionReq};
use serde::{Serialize, Serializer};

/// Ranges joined by `||`, such as `1.3 || >=1.5, <2`. With no range, every version.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Versions(Vec<VersionReq>);

impl Versions {
    /// The releases that share the major and minor numbers of `version`.
    pub(super) fn like(version: &str) -> Self {
        match numbers(version) {
            Some(version) => Self(vec![VersionReq::from_iter([series(Op::Exact, &version)])]),
            None => Self::default(),
        }
    }

    pub(super) fn is_any(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn contains(&self, version: &str) -> bool {
        self.is_any()
            || numbers(version).is_some_and(|version| self.0.iter().any(|range| range.matches(&version)))
    }

    pub(super) fn add(&mut self, version: &str) {
        let like = Self::like(version);
        if like.is_any() {
            *self = like;
        } else {
            self.0.extend(like.0);
        }
    }

    /// Ends each range that holds `version` before it, as after a fix. Says whether any version is left.
    pub(super) fn remove(&mut self, version: &str) -> bool {
        let Some(version) = numbers(version) else { return false };
        self.0 = self.0.iter().filter_map(|range| ended_before(range, &version)).collect();
        !self.0.is_empty()
    }
}

/// What is left of `range` once the series of `version`, if it holds that, and all later ones are gone.
fn ended_before(range: &VersionReq, version: &Version) -> Option<VersionReq> {
    if !range.matches(version) {
        return Some(range.clone());
    }
    let lower_bounds = || range.comparators.iter().filter(|bound| !matches!(bound.op, Op::Less | Op::LessEq));
    let start = lower_bounds().map(|bound| (bound.major, bound.minor.unwrap_or(0))).max();
    let starts_earlier = start.is_none_or(|start| start < (version.major, version.minor));
    let is_one_series = range.comparators.iter().all(|bound| matches!(bound.op, Op::Exact | Op::Wildcard));
    if !starts_earlier || is_one_series {
        return None;
    }
    Some(lower_bounds().cloned().chain([series(Op::Less, version)]).collect())
}

fn series(op: Op, version: &Version) -> Comparator {
    Comparator {
        op,
        major: version.major,
        minor: Some(version.minor),
        patch: None,
        pre: semver::Prerelease::EMPTY,
    }
}

/// The first three numbers of a version, as browsers have four and some add words.
fn numbers(version: &str) -> Option<Version> {
    let mut numbers = version.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
    Some(Version::new(numbers.next()?, numbers.next().unwrap_or(0), numbers.next().unwrap_or(0)))
}

impl FromStr for Versions {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let range = |range: &str| {
            // To Cargo, a plain `1.5` would also mean 1.6.
            let operator = if range.starts_with(|c: char| c.is_ascii_digit()) { "=" } else { "" };
            VersionReq::parse(&format!("{operator}{range}"))
                .map_err(|error| format!("{error}; versions look like `1.5`, `>=1.3, <2` or `20 || 22`"))
        };
        text.split("||").map(str::trim).map(range).collect::<Result<_, _>>().map(Self)
    }
}

impl fmt::Display for Versions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ranges: Vec<_> =
            self.0.iter().map(|range| range.to_string().trim_start_matches('=').to_owned()).collect();
        f.write_str(&ranges.join(" || "))
    }
}

impl Serialize for Versions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_version_means_its_series() {
        let versions: Versions = "1.10 || 156".parse().unwrap();
        for (version, holds) in
            [("1.10.3", true), ("1.1.0", false), ("1.11.0", false), ("156.0.7.12", true), ("dev", false)]
        {
            assert_eq!(versions.contains(version), holds, "{version}");
        }
    }

    #[test]
    fn a_fix_ends_a_range_and_keeps_the_earlier_versions() {
        for (before, after) in [
            (">=1.3", Some(">=1.3, <1.6")),
            ("1.5 || 1.6", Some("1.5")),
            (">=1.6", None),
            ("1", None),
            ("*", None),
        ] {
            let mut versions: Versions = before.parse().unwrap();
            assert_eq!(versions.remove("1.6.2").then(|| versions.to_string()).as_deref(), after, "{before}");
        }
    }
}
