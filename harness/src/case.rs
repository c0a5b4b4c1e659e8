//! A program, and what it may print.

mod draft;
mod expect;
mod read;
mod write;

pub(crate) use draft::Draft;
pub use expect::{Expect, Expectation, HostKey};
use loopcheck_core::{Basis, Host, Outcome, Program, Rule};
use loopcheck_reports::Recorded;
pub(crate) use read::read_outcome;
pub(crate) use write::written_outcome;

/// The contents of one case file.
///
/// ```
/// use loopcheck::{Case, Expectation, Host, Outcome};
///
/// let case = Case::from_yaml("a.yaml", "source: console.log('1.10')\nexpect: [1.10]")?;
/// let expected = Expectation::AnyOf(vec![Outcome::idle(["1.10"])]);
/// assert_eq!(case.expect.on(Host::Browser), Some(&expected));
/// assert_eq!(Case::from_yaml("b.yaml", &case.to_yaml())?, case);
/// # Ok::<(), loopcheck::InputError>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Case {
    /// The claim that it makes.
    pub title: String,
    /// A short explanation.
    pub notes: Option<String>,
    /// The rules that it tests.
    pub rules: Vec<Rule>,
    /// What it rests on, if that is not what its rules do. See [`Case::basis_on`].
    pub basis: Option<Basis>,
    /// What runs.
    pub program: Program,
    /// What it may print, by host.
    pub expect: Expect,
    /// What a web standard prescribes, where a host departs from it. A runtime may print that too.
    pub web_standard: Option<Outcome>,
    /// Where `expect` comes from, if it was recorded and not worked out.
    pub recorded: Option<Recorded>,
}

impl Case {
    /// What the expectation for `host` rests on: the stated basis, or else the weakest among the
    /// rules that hold there. An expectation that departs from a web standard is always internal.
    pub fn basis_on(&self, host: Host) -> Option<Basis> {
        if let (Some(standard), Some(expectation)) = (&self.web_standard, self.expect.on(host))
            && !expectation.accepts(standard)
        {
            return Some(Basis::Internal);
        }
        let rules = self.rules.iter().filter(|rule| rule.holds_on(host));
        self.basis.or_else(|| rules.map(|rule| rule.basis()).max())
    }

    /// Whether `--basis` lets it through on `host`. With no `bases`, it does.
    pub(crate) fn rests_on_any(&self, bases: &[Basis], host: Host) -> bool {
        bases.is_empty() || self.basis_on(host).is_some_and(|basis| bases.contains(&basis))
    }
}
