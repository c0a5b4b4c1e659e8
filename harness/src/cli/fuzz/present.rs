//! What `loopcheck fuzz` shows while it runs, and at the end.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anstyle::Style;
use indicatif::{ProgressBar, ProgressFinish};
use loopcheck_core::{Program, Rule};
use loopcheck_reports::visible;
use serde_json::{Value, json};

use super::args::Args;
use crate::{
    cli::{options::TextOrJson, output},
    error::Error,
    fuzz::{Api, Fuzzer, Generator, Group, Summary},
    interrupt,
    text::{self, BOLD, DIM, RED, count, paint},
};

pub(super) fn apis(generator: &Generator, format: TextOrJson) -> Result<(), Error> {
    let apis = generator.apis().iter().copied();
    let row = |api: &Api| vec![(BOLD, api.name.clone()), (Style::new(), api.about.clone())];
    let record = |api: &Api| json!({ "name": api.name, "about": api.about });
    match format {
        TextOrJson::Text => output::print(&text::table(&apis.map(row).collect::<Vec<_>>())),
        TextOrJson::Json => output::print_json(&apis.map(record).collect::<Value>()),
    }
}

/// A bar of programs or, if only time bounds the run, of seconds.
pub(super) struct Progress {
    bar: ProgressBar,
    counts_seconds_since: Option<Instant>,
}

impl Progress {
    pub(super) fn new(args: &Args, started: Instant) -> Self {
        let seconds = args.time.filter(|_| args.count.is_none());
        let indices = args.indices();
        let length = seconds.map_or(indices.end - indices.start, |seconds| seconds.ceil() as u64);
        let bar = output::progress(length as usize).with_finish(ProgressFinish::AndClear);
        // Shrinking can hold every thread for a while.
        bar.enable_steady_tick(Duration::from_millis(500));
        Self { bar, counts_seconds_since: seconds.map(|_| started) }
    }

    pub(super) fn announce(&self, Group { finding, variant_of, .. }: &Group) {
        let what = if variant_of.is_some() { "a variant" } else { "found" };
        self.bar.suspend(|| output::note(&format!("{what} in program {}: {}", finding.index, finding.cause)));
    }

    pub(super) fn update(&self, summary: &Summary) {
        let seconds = self.counts_seconds_since.map(|started| started.elapsed().as_secs());
        self.bar.set_position(seconds.unwrap_or(summary.programs));
        let (findings, rules) = (count(summary.originals().count(), "finding"), summary.rules.iter().count());
        self.bar.set_message(format!("{} programs, {findings}, {rules} rules reached", summary.programs));
    }
}

pub(super) struct Report<'a> {
    pub fuzzer: &'a Fuzzer<'a>,
    pub summary: &'a Summary,
    /// One for each group.
    pub files: &'a [PathBuf],
    pub took: Duration,
}

impl Report<'_> {
    pub(super) fn print(&self, format: TextOrJson) -> Result<(), Error> {
        match format {
            TextOrJson::Text => output::print(&self.text()),
            TextOrJson::Json => output::print_json(&self.json()),
        }
    }

    fn json(&self) -> Value {
        let Summary { programs, permitted, rules, .. } = self.summary;
        let engine = self.fuzzer.engine.info();
        let finding = |(Group { finding, programs, .. }, file): (&Group, &PathBuf)| {
            json!({
                "file": file.to_string_lossy(), "engine": engine.id, "note": file.with_extension("md").to_string_lossy(),
                "title": finding.case.title, "rule": finding.cause.rule, "needs": finding.cause.needs,
                "index": finding.index, "programs": programs, "observed": finding.observed, "shrunk": finding.is_shrunk,
                "recorded": finding.case.recorded,
            })
        };
        let with_variants = |(number, group): (usize, &Group)| {
            let mut record = finding((group, &self.files[number]));
            record["variants"] = self.variants_of(number).map(finding).collect();
            record
        };
        let by_reason = self.by_reason();
        let mut report = json!({
            "programs": programs,
            "findings": self.summary.originals().map(with_variants).collect::<Value>(),
            "engine": { "id": engine.id, "version": engine.version, "host": engine.host.major_only() },
            "seed": self.fuzzer.seed, "interrupted": interrupt::is_requested(),
            "duration_ms": self.took.as_millis(),
            "rules": rules, "rules_missed": self.missed_rules(),
            "permitted": permitted, "forbidden": self.forbidden(), "compared": self.summary.compared,
            // Readers may expect these, though every program runs in a fresh environment.
            "screened": false, "unconfirmed": 0,
        });
        for (name, reasons) in by_reason {
            report[name] = reasons.values().sum::<u64>().into();
        }
        report["reasons"] = by_reason.into_iter().map(|(name, reasons)| (name, json!(reasons))).collect();
        report
    }

    fn text(&self) -> String {
        let with_variants = |(number, original)| {
            let variants = self
                .variants_of(number)
                .map(|(_, file)| format!("  variant:  {}\n", visible(&file.to_string_lossy())));
            group(original, &self.files[number]) + &variants.collect::<String>()
        };
        let mut sections: Vec<_> = self.summary.originals().map(with_variants).collect();
        sections
            .extend(self.by_reason().into_iter().filter(|(_, reasons)| !reasons.is_empty()).map(commonest));
        sections.extend(self.comparisons());
        let (reached, missed) = (self.summary.rules.iter().count(), self.missed_rules());
        let mut rules = format!("reached {reached} of {} rules", reached + missed.len());
        if !missed.is_empty() {
            rules += &format!("; not {}", Vec::from_iter(missed.iter().map(|rule| rule.id())).join(", "));
        }
        sections.push(format!("{}\n{}\n", paint(DIM, rules), self.last_line()));
        sections.join("\n")
    }

    /// Says so, if some answers are sampled.
    fn comparisons(&self) -> Option<String> {
        let reference = self.fuzzer.reference.filter(|_| self.summary.compared > 0)?.info();
        let mut text = format!(
            "The model cannot run {}. They were compared with {} {}, so those answers are sampled.\n",
            count(self.summary.compared as usize, "program"),
            visible(&reference.id),
            visible(&reference.version),
        );
        let host = self.fuzzer.engine.info().host.major_only();
        if reference.host.major_only() != host {
            text +=
                &format!("The engine follows {host}, so a difference may be one between versions of Node.\n");
        }
        Some(text)
    }

    fn last_line(&self) -> String {
        let Summary { programs, permitted, groups, .. } = self.summary;
        let counts = [("permitted", *permitted), ("forbidden", self.forbidden())];
        let counts =
            counts.into_iter().chain(self.by_reason().map(|(name, reasons)| (name, reasons.values().sum())));
        let counts =
            counts.filter(|(_, number)| *number > 0).map(|(name, number)| format!("{number} {name}"));
        format!(
            "{} in {}, seed {}, {:.1} s{}: {}",
            paint(
                if groups.is_empty() { BOLD } else { RED.bold() },
                count(self.summary.originals().count(), "finding")
            ),
            count(*programs as usize, "program"),
            self.fuzzer.seed,
            self.took.as_secs_f64(),
            if interrupt::is_requested() { ", interrupted" } else { "" },
            counts.collect::<Vec<_>>().join(", "),
        )
    }

    fn variants_of(&self, original: usize) -> impl Iterator<Item = (&Group, &PathBuf)> {
        self.summary
            .groups
            .iter()
            .zip(self.files)
            .filter(move |(group, _)| group.variant_of == Some(original))
    }

    fn forbidden(&self) -> u64 {
        self.summary.groups.iter().map(|group| group.programs).sum()
    }

    fn by_reason(&self) -> [(&'static str, &BTreeMap<String, u64>); 4] {
        let Summary { known, unsupported, inconclusive, errors, .. } = self.summary;
        [("known", known), ("unsupported", unsupported), ("inconclusive", inconclusive), ("error", errors)]
    }

    fn missed_rules(&self) -> Vec<Rule> {
        let host = self.fuzzer.engine.info().host;
        Rule::of(host).filter(|rule| !self.summary.rules.contains(*rule)).collect()
    }
}

fn group(Group { finding, programs, .. }: &Group, file: &Path) -> String {
    let (forbidden, runs) = finding.frequency();
    let facts = format!(
        "{}; from {}; in {forbidden} of {runs} runs{}{}",
        finding.cause,
        count(*programs as usize, "program"),
        if finding.is_shrunk { "" } else { "; not fully shrunk" },
        finding
            .case
            .recorded
            .as_ref()
            .map(|recorded| format!("; {}", visible(&recorded.to_string())))
            .unwrap_or_default(),
    );
    let seen = finding.observed.iter().filter(|seen| seen.unexpected).take(1);
    let seen: String =
        seen.map(|seen| format!("printed:  {}\n", text::inline_outcome(&seen.outcome, 20))).collect();
    let Program { source, files, .. } = &finding.case.program;
    let files = files.iter().map(|(name, text)| format!("{}\n{text}", paint(DIM, format!("// {name}"))));
    let source = text::indent(&files.fold(source.clone(), |all, file| all + &file));
    let body = format!("{}\n{source}{seen}expected: {}\n", paint(DIM, facts), finding.case.title);
    format!("{}\n{}", paint(RED.bold(), visible(&file.to_string_lossy())), text::indent(&body))
}

fn commonest((name, reasons): (&str, &BTreeMap<String, u64>)) -> String {
    const MOST: usize = 8;
    let mut reasons: Vec<_> = reasons.iter().collect();
    reasons.sort_by_key(|(_, programs)| std::cmp::Reverse(**programs));
    let lines =
        reasons.iter().take(MOST).map(|(reason, programs)| format!("{programs:>6}  {}\n", visible(reason)));
    let more = (reasons.len() > MOST)
        .then(|| format!("     …  {} more, which --format json lists\n", reasons.len() - MOST));
    format!("{}\n{}", paint(BOLD, name), lines.chain(more).collect::<String>())
}
