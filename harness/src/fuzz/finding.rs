//! One bug, as a case and as a note for a tracker.

use std::fmt::Write;

use anstyle::Style;
use loopcheck_core::{Divergence, EngineInfo, Host, Input, Next, ORDINARY_STALL_MS, Program, SourceKind};
use loopcheck_reports::{Observed, visible};

use super::{cause::Cause, trial::Trial};
use crate::{
    Case, Expect, Expectation, HostKey, ModelPool,
    case::Draft,
    text::{self, plain},
};

/// A small program on which an engine prints a forbidden log.
#[derive(Debug, Clone)]
pub struct Finding {
    /// Which generated program it was shrunk from.
    pub index: u64,
    /// Who printed it.
    pub engine: EngineInfo,
    /// What it is about.
    pub cause: Cause,
    /// A case that a correct runtime passes.
    pub case: Case,
    /// What fresh runs printed. The forbidden logs are `unexpected`.
    pub observed: Vec<Observed>,
    /// Where one of those leaves the rules.
    pub divergence: Divergence,
    /// Whether shrinking ran to its end. If not, the program may use more than its bug needs.
    pub is_shrunk: bool,
}

/// The case for `program`, which lists the model's logs unless there are too many.
pub(super) fn case_of(program: Program, host: Host, model: &ModelPool) -> Case {
    let mut draft = Draft::default();
    let is_listed = [Draft::key_for(host), HostKey::Only(host.without_libuv())]
        .into_iter()
        .any(|key| draft.add(key, |host| model.ordinary_logs(&program, host, 1)) == Ok(None));
    let expect = if is_listed { draft.expect } else { Expect::any_permitted(host) };
    Case { program, expect, ..Case::default() }
}

pub(super) fn tally(trials: &[Trial]) -> Vec<Observed> {
    let mut observed: Vec<Observed> = Vec::new();
    for (trial, outcome) in trials.iter().filter_map(|trial| Some((trial, trial.outcome()?))) {
        match observed.iter_mut().find(|seen| seen.outcome == *outcome) {
            Some(seen) => seen.count += 1,
            None => {
                let unexpected = trial.divergence().is_some();
                observed.push(Observed {
                    outcome: outcome.clone(),
                    count: 1,
                    unexpected,
                    ..Observed::default()
                });
            }
        }
    }
    observed
}

/// What the rules say, where the log says otherwise.
pub(super) fn claim(divergence: &Divergence) -> String {
    let lines = divergence.possible.iter().filter_map(|next| match next {
        Next::Line { line, .. } => Some(format!("`{line}`")),
        Next::End(_) => None,
    });
    let lines = lines.collect::<Vec<_>>().join(" or ");
    let claim = match (&divergence.found, divergence.possible.first()) {
        (Some(found), _) if lines.is_empty() => format!("The program ends before it prints `{found}`"),
        (Some(found), _) => format!("{lines} comes before `{found}`"),
        (None, Some(Next::End(end))) if lines.is_empty() => format!("The program ends as `{end}`"),
        (None, _) => format!("{lines} comes before the program ends"),
    };
    visible(&claim).into_owned()
}

impl Finding {
    /// How many fresh runs were forbidden, and how many there were.
    pub fn frequency(&self) -> (u32, u32) {
        let forbidden = self.observed.iter().filter(|seen| seen.unexpected).map(|seen| seen.count).sum();
        (forbidden, self.observed.iter().map(|seen| seen.count).sum())
    }

    /// A Markdown note for the runtime's tracker. `replay` is the command that finds it again.
    pub fn note(&self, replay: &str) -> String {
        let line = |outcome| text::inline_outcome(outcome, usize::MAX);
        let permitted: String = match self.case.expect.on(self.engine.host) {
            Some(Expectation::AnyOf(outcomes)) => {
                outcomes.iter().map(|outcome| line(outcome) + "\n").collect()
            }
            _ => "too many to list\n".into(),
        };
        let row = |seen: &Observed| {
            let verdict = if seen.unexpected { "forbidden" } else { "permitted" };
            let cells =
                [format!("{}×", seen.count), verdict.into(), text::inline_outcome(&seen.outcome, 200)];
            cells.map(|cell| (Style::new(), cell)).to_vec()
        };
        let rule = self.cause.rule;
        format!(
            include_str!("note.md"),
            engine = visible(&self.engine.id),
            version = visible(&self.engine.version),
            title = self.case.title,
            program = describe(&self.case.program, self.engine.host),
            host = self.engine.host.without_libuv(),
            stall = ORDINARY_STALL_MS,
            permitted = plain(&permitted),
            runs = text::count(self.frequency().1 as usize, "run"),
            os = std::env::consts::OS,
            seen = plain(&text::table(&self.observed.iter().map(row).collect::<Vec<_>>())),
            departure = visible(&text::departure(&self.divergence)),
            rule = rule,
            rule_text = rule.text(),
            rule_source = rule.source(),
            rule_url = rule.url(),
            loopcheck = env!("CARGO_PKG_VERSION"),
            origin = if self.is_shrunk { "shrank it" } else { "could not fully shrink it," },
            replay = replay,
        )
    }
}

/// All that it takes to run `program` without loopcheck.
fn describe(program: &Program, host: Host) -> String {
    let mut text = match host {
        Host::Node(_) => format!("`{}`:\n\n```js\n{}```\n", program.file_name(), program.source),
        Host::Browser => {
            let kind = if program.kind == SourceKind::Module { r#" type="module""# } else { "" };
            format!(
                "```html\n<!doctype html>\n<body>\n{}<script{kind}>\n{}</script>\n```\n",
                program.html, program.source
            )
        }
    };
    let mut add = |paragraph: String| write!(text, "\n{paragraph}\n").expect("a string takes any text");
    for (name, contents) in &program.files {
        add(format!("`{name}`:\n\n```\n{contents}```"));
    }
    for input in &program.input {
        add(match input {
            Input::Click(selector) => format!("After `load`, the user clicks `{selector}`."),
            Input::Key(key) => format!("After `load`, the user presses `{key}`."),
        });
    }
    if program.hidden {
        add("The page is hidden throughout.".into());
    }
    if let Some(selector) = &program.watch.paint {
        add(format!("`[paint]` marks a frame that shows new text in `{selector}`."));
    }
    if program.watch.layout {
        add("`[layout]` marks a forced layout.".into());
    }
    text
}
