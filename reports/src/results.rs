//! The results file.

use std::{
    collections::BTreeMap,
    fmt,
    str::FromStr,
    time::{SystemTime, UNIX_EPOCH},
};

use loopcheck_core::{Basis, Divergence, Host, Input, Outcome, Program, Rule};
use serde::{Deserialize, Serialize};

use crate::{Tally, Verdict, Walkthrough, text::count};

/// The version of the results format. Adding a field does not change it.
pub(crate) const FORMAT_VERSION: u32 = 1;

/// Everything that a run found.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Results {
    /// The version of this format.
    pub format: u32,
    /// The version of loopcheck that ran.
    #[serde(default)]
    pub loopcheck: String,
    /// The revision of the cases, if it was given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub revision: Option<String>,
    /// The operating system, such as `linux`.
    #[serde(default)]
    pub os: String,
    /// When the run began, in ms since 1970.
    #[serde(default)]
    pub started_ms: u64,
    /// When it ended.
    #[serde(default)]
    pub ended_ms: u64,
    /// Whether it stopped before every case had run.
    #[serde(default, skip_serializing_if = "is_default")]
    pub interrupted: bool,
    /// What ran the cases.
    pub engines: Vec<EngineRecord>,
    /// The cases that ran.
    #[serde(default)]
    pub cases: Vec<Case>,
    /// One for each case, engine and host.
    pub results: Vec<CaseResult>,
}

/// An engine that took part.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EngineRecord {
    /// Unique in the file, such as `bun`. Versions of one runtime differ after an `@`: `node@24`.
    pub id: String,
    /// Its own version.
    pub version: String,
    /// The rules that it is judged by. The model, which runs on every host, has none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub host: Option<Host>,
    /// The parts of the suite that it ran; empty if the suite was not split.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shards: Vec<Shard>,
}

/// Part `index` of `count`, from 1, written `2/4`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    /// Which part.
    pub index: u16,
    /// Of how many.
    pub count: u16,
}

/// What a reader needs to know of a case.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Case {
    /// Its path without the extension. The folder is its topic.
    pub id: String,
    /// What it shows.
    pub title: String,
    /// Its file.
    pub path: String,
    /// A short explanation.
    #[serde(skip_serializing_if = "is_default")]
    pub notes: Option<String>,
    /// The rules that it tests.
    pub rules: Vec<Rule>,
    /// The program's text.
    pub source: String,
    /// Whether that is an ES module.
    #[serde(skip_serializing_if = "is_default")]
    pub module: bool,
    /// The page's body.
    #[serde(skip_serializing_if = "is_default")]
    pub html: String,
    /// What the user does.
    #[serde(skip_serializing_if = "is_default")]
    pub input: Vec<Input>,
    /// Whether the page is hidden.
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// The files beside the program.
    #[serde(skip_serializing_if = "is_default")]
    pub files: BTreeMap<String, String>,
    /// Where its expectation comes from, if that was recorded and not worked out.
    #[serde(skip_serializing_if = "is_default")]
    pub recorded: Option<Recorded>,
}

/// The runs from which a case's expectation was recorded.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Recorded {
    /// The engine that ran the program.
    pub engine: String,
    /// Its version.
    #[schemars(extend("type" = ["string", "number"]))]
    pub version: String,
    /// How many runs there were.
    pub runs: u32,
}

/// How one engine did on one case, by one host's rules.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct CaseResult {
    /// The case's id.
    pub case: String,
    /// The engine's id.
    pub engine: String,
    /// The rules, without a libuv version.
    pub host: Host,
    /// The verdict.
    pub verdict: Verdict,
    /// What the case's expectation for this host rests on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub basis: Option<Basis>,
    /// Whether the model refused the case, so that this verdict rests on the expectation alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unmodelled: bool,
    /// Each different log that a runtime printed, or that the model permits.
    #[serde(default)]
    pub observed: Vec<Observed>,
    /// What the case expects on this host.
    #[serde(default, skip_serializing_if = "is_default")]
    pub expected: Expected,
    /// Expected logs that the model does not give.
    #[serde(default, skip_serializing_if = "is_default")]
    pub missing: Vec<Outcome>,
    /// Why the verdict is not `pass`, in a sentence.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reason: Option<String>,
    /// The end of standard error, from the run that gave that verdict.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stderr: Option<String>,
    /// Where the first unexpected log leaves the rules, if the model could tell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub divergence: Option<Divergence>,
    /// The reason in the baseline's entry. On a `pass`, that entry is stale.
    #[serde(default, skip_serializing_if = "is_default")]
    pub baseline: Option<String>,
    /// The cause that the baseline's entry names, if the verdict is `known`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cause: Option<NamedCause>,
    /// How long all its runs took.
    #[serde(default)]
    pub duration_ms: u64,
    /// The arguments of `loopcheck run` that repeat it, if it was tried and did not pass.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rerun: Vec<String>,
    /// For a runtime's failure, the steps of a right order up to where its log parts from them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub walkthrough: Option<Walkthrough>,
}

/// A fault of an engine, as a baseline describes it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NamedCause {
    /// What the baseline's entries call it.
    pub name: String,
    /// What the engine does wrong, in a sentence.
    pub title: String,
    /// A longer explanation.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: Option<String>,
    /// Where the fault is tracked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub url: Option<String>,
}

/// One log, and how often it came.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Observed {
    /// The log and its end.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// How many runs printed it; 1 for each of the model's logs.
    pub count: u32,
    /// Whether this log is a reason for a `fail` or `known`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unexpected: bool,
    /// The stall that it needs, if only a stall explains it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stall_ms: Option<u32>,
    /// The uncaught error that ended it, with its line if that is known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub error: Option<String>,
    /// Whether the run was stopped at a limit. The log is then only a start, and the end is `hung`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stopped: bool,
}

/// What a case expects on one host.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Expected {
    /// The permitted logs.
    #[serde(skip_serializing_if = "is_default")]
    pub any_of: Vec<Outcome>,
    /// Pairs of lines whose order must hold in every log.
    #[serde(skip_serializing_if = "is_default")]
    pub before: Vec<(String, String)>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The time, in ms since 1970.
pub fn now_ms() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_millis() as u64)
}

impl Results {
    /// The empty results of a run that starts now, on this machine.
    pub fn begin(engines: Vec<EngineRecord>) -> Self {
        let now = now_ms();
        Self {
            format: FORMAT_VERSION,
            loopcheck: env!("CARGO_PKG_VERSION").to_owned(),
            revision: None,
            os: std::env::consts::OS.to_owned(),
            started_ms: now,
            ended_ms: now,
            interrupted: false,
            engines,
            cases: Vec::new(),
            results: Vec::new(),
        }
    }

    /// The count of each verdict.
    pub fn tally(&self) -> Tally {
        self.results.iter().map(|result| result.verdict).collect()
    }

    /// The same for the engine with this id.
    pub fn tally_of(&self, engine: &str) -> Tally {
        self.results.iter().filter(|result| result.engine == engine).map(|result| result.verdict).collect()
    }

    /// The engines that have results, of which none is `pass`, `fail` or `known`.
    pub fn unjudged_engines(&self) -> impl Iterator<Item = &EngineRecord> {
        self.engines.iter().filter(|engine| {
            let tally = self.tally_of(&engine.id);
            tally.total() > 0 && tally.judged() == 0
        })
    }
}

impl EngineRecord {
    /// Its id without a version.
    pub fn product(&self) -> &str {
        self.id.split_once('@').map_or(&self.id, |(product, _)| product)
    }
}

impl Case {
    /// A case that shows `program`, with no title, path, notes or rules yet.
    pub fn new(id: impl Into<String>, program: &Program) -> Self {
        Self {
            id: id.into(),
            source: program.source.clone(),
            module: program.kind == loopcheck_core::SourceKind::Module,
            html: program.html.clone(),
            input: program.input.clone(),
            hidden: program.hidden,
            files: program.files.clone(),
            ..Self::default()
        }
    }
}

impl CaseResult {
    /// A bare verdict, with no logs or reasons yet.
    pub fn new(case: impl Into<String>, engine: impl Into<String>, host: Host, verdict: Verdict) -> Self {
        Self {
            case: case.into(),
            engine: engine.into(),
            host: host.major_only(),
            verdict,
            basis: None,
            unmodelled: false,
            observed: Vec::new(),
            expected: Expected::default(),
            missing: Vec::new(),
            reason: None,
            stderr: None,
            divergence: None,
            baseline: None,
            cause: None,
            duration_ms: 0,
            rerun: Vec::new(),
            walkthrough: None,
        }
    }

    /// Whether a baseline lists this as a failure, though it passed.
    pub fn is_stale(&self) -> bool {
        self.verdict == Verdict::Pass && self.baseline.is_some()
    }
}

impl fmt::Display for Recorded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "recorded from {} of {} {}", count(self.runs as usize, "run"), self.engine, self.version)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split_once('/')
            .and_then(|(index, count)| Some(Shard { index: index.parse().ok()?, count: count.parse().ok()? }))
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or("a shard is I/N with I from 1 to N, such as 2/4")
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}
