//! One bug, as a case and as a note for a tracker.

use std::fmt::Write;

use anstyle::Style;
use loopcheck_core::{Divergence, EngineInfo, Host, Input, Next, ORDINARY_STALL_MS, Program, SourceKind};
use loopcheck_reports::{Observed, visible};

use super::{cause::Cause, judged_run::JudgedRun};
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
    /// What a correct runtime printed, if one was at hand.
    pub reference: Option<Reference>,
    /// If the reference judged it in place of the model: how many of its runs had their timing disturbed.
    pub disturbed_runs: Option<u32>,
    /// Where one of the forbidden logs leaves the rules.
    pub divergence: Divergence,
    /// Whether shrinking ran to its end. If not, the program may use more than its bug needs.
    pub is_shrunk: bool,
}

/// The runs of a finding's program on a runtime that is taken to be right.
#[derive(Debug, Clone)]
pub struct Reference {
    /// Which runtime.
    pub engine: EngineInfo,
    /// What it printed, judged by the rules of its own host.
    pub observed: Vec<Observed>,
}

/// The case for `program`, which lists the model's logs unless there are too many.
pub(super) fn case_of(program: Program, host: Host, model: &ModelPool) -> Case {
    let mut draft = Draft::default();
    let is_listed = [Draft::key_for(host), HostKey::Only(host.major_only())]
        .into_iter()
        .any(|key| draft.add(key, |host| model.ordinary_logs(&program, host, 1)) == Ok(None));
    let expect = if is_listed { draft.expect } else { Expect::any_permitted(host) };
    Case { program, expect, ..Case::default() }
}

pub(super) fn tally(judged_runs: &[JudgedRun]) -> Vec<Observed> {
    let mut observed: Vec<Observed> = Vec::new();
    for (run, outcome) in judged_runs.iter().filter_map(|run| Some((run, run.outcome()?))) {
        match observed.iter_mut().find(|seen| seen.outcome == *outcome) {
            Some(seen) => seen.count += 1,
            None => {
                let unexpected = run.divergence().is_some();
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
    let lines = lines_due(divergence);
    let claim = match (&divergence.found, divergence.possible.first()) {
        (Some(found), _) if lines.is_empty() => format!("The program ends before it prints `{found}`"),
        (Some(found), _) => format!("{lines} comes before `{found}`"),
        (None, Some(Next::End(end))) if lines.is_empty() => format!("The program ends as `{end}`"),
        (None, _) => format!("{lines} comes before the program ends"),
    };
    visible(&claim).into_owned()
}

fn lines_due(divergence: &Divergence) -> String {
    let lines = divergence.possible.iter().filter_map(|next| match next {
        Next::Line { line, .. } => Some(format!("`{line}`")),
        Next::End(_) => None,
    });
    lines.collect::<Vec<_>>().join(" or ")
}

/// What the engine does wrong, to follow its name.
fn fault(divergence: &Divergence) -> String {
    let lines = lines_due(divergence);
    let fault = match (&divergence.found, divergence.possible.first()) {
        (Some(found), _) if lines.is_empty() => {
            format!("prints `{found}` where the program should have ended")
        }
        (Some(found), _) => format!("prints `{found}` where {lines} should come"),
        (None, Some(Next::End(end))) if lines.is_empty() => format!("does not end the program as `{end}`"),
        (None, _) => format!("ends the program where {lines} should come"),
    };
    visible(&fault).into_owned()
}

/// A sentence and a table of what `engine` printed, with a word for a right log and one for a wrong log.
fn runs(engine: &EngineInfo, observed: &[Observed], [right, wrong]: [&str; 2]) -> String {
    let row = |seen: &Observed| {
        let verdict = if seen.unexpected { wrong } else { right };
        let cells = [format!("{}×", seen.count), verdict.into(), text::inline_outcome(&seen.outcome, 200)];
        cells.map(|cell| (Style::new(), cell)).to_vec()
    };
    format!(
        "In {} of {} {} on {}, each in a fresh environment:\n\n```text\n{}```\n",
        text::count(observed.iter().map(|seen| seen.count as usize).sum(), "run"),
        visible(&engine.id),
        visible(&engine.version),
        std::env::consts::OS,
        plain(&text::table(&observed.iter().map(row).collect::<Vec<_>>())),
    )
}

impl Finding {
    /// How many fresh runs were forbidden, and how many there were.
    pub fn frequency(&self) -> (u32, u32) {
        let forbidden = self.observed.iter().filter(|seen| seen.unexpected).map(|seen| seen.count).sum();
        (forbidden, self.observed.iter().map(|seen| seen.count).sum())
    }

    /// A Markdown note for the runtime's tracker. `replay` is the command that finds it again.
    pub fn note(&self, replay: &str) -> String {
        const VERDICTS: [&str; 2] = ["permitted", "forbidden"];
        if let (Some(reference), Some(disturbed)) = (&self.reference, self.disturbed_runs) {
            return self.note_of_comparison(reference, disturbed, replay);
        }
        let line = |outcome| text::inline_outcome(outcome, usize::MAX);
        let permitted: String = match self.case.expect.on(self.engine.host) {
            Some(Expectation::AnyOf(outcomes)) => {
                outcomes.iter().map(|outcome| line(outcome) + "\n").collect()
            }
            _ => "too many to list\n".into(),
        };
        let reference = self.reference.as_ref().map(|Reference { engine, observed }| {
            let mut text = format!("\n## For comparison\n\n{}", runs(engine, observed, VERDICTS));
            if engine.host.major_only() != self.engine.host.major_only() {
                text += &format!("\nThese are judged by the rules of `{}`.\n", engine.host.major_only());
            }
            text
        });
        let doubt = self.divergence.doubt_about_rule().map(|doubt| format!("\nHowever, {doubt}.\n"));
        let rule = self.cause.rule;
        format!(
            include_str!("note.md"),
            engine = visible(&self.engine.id),
            version = visible(&self.engine.version),
            fault = fault(&self.divergence),
            program = describe(&self.case.program, self.engine.host),
            host = self.engine.host.major_only(),
            stall = ORDINARY_STALL_MS,
            permitted = plain(&permitted),
            seen = runs(&self.engine, &self.observed, VERDICTS),
            reference = reference.unwrap_or_default(),
            departure = visible(&text::departure(&self.divergence)),
            rule = rule,
            rule_text = rule.text(),
            rule_source = rule.source(),
            rule_url = rule.url(),
            doubt = doubt.unwrap_or_default(),
            loopcheck = env!("CARGO_PKG_VERSION"),
            origin = self.origin(),
            replay = replay,
        )
    }

    fn note_of_comparison(&self, reference: &Reference, disturbed: u32, replay: &str) -> String {
        const STANDINGS: [&str; 2] = ["seen", "different"];
        let rule = self.cause.rule;
        format!(
            include_str!("note-compared.md"),
            engine = visible(&self.engine.id),
            version = visible(&self.engine.version),
            fault = fault(&self.divergence),
            program = describe(&self.case.program, self.engine.host),
            seen = runs(&self.engine, &self.observed, STANDINGS),
            reference_runs = runs(&reference.engine, &reference.observed, STANDINGS),
            disturbed = disturbed,
            rule = rule,
            rule_text = rule.text(),
            rule_source = rule.source(),
            rule_url = rule.url(),
            loopcheck = env!("CARGO_PKG_VERSION"),
            origin = self.origin(),
            replay = replay,
        )
    }

    fn origin(&self) -> &'static str {
        if self.is_shrunk { "shrank it" } else { "could not fully shrink it," }
    }
}

/// All that it takes to run `program` without loopcheck.
fn describe(program: &Program, host: Host) -> String {
    let mut text = match host {
        Host::Ecmascript | Host::Wintertc | Host::Node(_) => {
            format!("`{}`:\n\n```js\n{}```\n", program.file_name(), program.source)
        }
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
