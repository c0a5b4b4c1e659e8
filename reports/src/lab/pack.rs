//! The lab's data. `web/lab/types.d.ts` describes it to the page's scripts.
//!
//! Steps repeat their queues and traces repeat their steps, so each is written once and then numbered.

use std::collections::{BTreeMap, HashMap};

use loopcheck_core::{Completeness, End, Host, ORDINARY_STALL_MS, QueueKind, Rule, Step, StepKind, Thrown};
use serde::Serialize;

use super::{
    deciding::{Alternative, deciding_steps},
    lesson::{HostLogs, Lesson},
};
use crate::{Case, pool::Pool};

#[derive(Serialize, Default)]
pub(super) struct LabData<'a> {
    has_editor: bool,
    ordinary_stall_ms: u32,
    lessons: Vec<PackedLesson<'a>>,
    texts: Pool<&'a str>,
    /// Lists of `texts`.
    lists: Pool<Vec<usize>>,
    steps: Pool<PackedStep>,
}

#[derive(Serialize)]
struct PackedLesson<'a> {
    #[serde(flatten)]
    case: &'a Case,
    never_printed: &'a [String],
    hosts: Vec<PackedHost<'a>>,
}

#[derive(Serialize)]
struct PackedHost<'a> {
    host: Host,
    #[serde(flatten)]
    status: &'a Completeness,
    search_finished: bool,
    with_every_stall: bool,
    shows_every_await: bool,
    logs: Vec<PackedLog<'a>>,
}

#[derive(Serialize)]
struct PackedLog<'a> {
    lines: usize,
    #[serde(flatten)]
    end: End,
    stall_ms: u32,
    error: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    schedule: Option<Schedule<'a>>,
}

#[derive(Serialize)]
struct Schedule<'a> {
    queues: Vec<(&'a str, QueueKind)>,
    steps: Vec<usize>,
    deciding: BTreeMap<usize, Vec<Alternative<'a>>>,
}

#[derive(Serialize, PartialEq, Eq, Hash)]
struct PackedStep {
    kind: StepKind,
    say: usize,
    rule: Rule,
    line: Option<u32>,
    stack: usize,
    phase: usize,
    clock_ms: u64,
    queues: Vec<usize>,
    printed: usize,
    painted: Option<usize>,
    error: Option<usize>,
    others: Option<usize>,
}

impl<'a> LabData<'a> {
    pub fn of(lessons: &'a [Lesson]) -> Self {
        let mut data = LabData { ordinary_stall_ms: ORDINARY_STALL_MS, ..LabData::default() };
        for Lesson { case, hosts, never_printed } in lessons {
            let hosts = hosts.iter().map(|host| data.host(host)).collect();
            data.lessons.push(PackedLesson { case, never_printed, hosts });
        }
        data
    }

    pub fn with_editor(self) -> Self {
        LabData { has_editor: true, ..self }
    }

    fn host(&mut self, host: &'a HostLogs) -> PackedHost<'a> {
        let mut logs = Vec::new();
        for log in &host.logs {
            logs.push(PackedLog {
                lines: self.list(&log.outcome.log),
                end: log.outcome.end,
                stall_ms: log.stall_ms,
                error: self.error(&log.error),
                schedule: None,
            });
        }
        let numbers: HashMap<_, usize> = host.logs.iter().map(|log| &log.outcome).zip(0..).collect();
        for trace in &host.traces {
            let Some(&log) = numbers.get(&trace.result.outcome) else { continue };
            let queues = trace.steps.first().into_iter().flat_map(|step| &step.queues);
            logs[log].schedule = Some(Schedule {
                queues: queues.map(|queue| (queue.name.as_str(), queue.kind)).collect(),
                steps: trace.steps.iter().map(|step| self.step(step)).collect(),
                deciding: deciding_steps(trace, &numbers),
            });
        }
        PackedHost {
            host: host.host,
            status: &host.status,
            search_finished: host.search_finished,
            with_every_stall: host.with_every_stall,
            shows_every_await: host.shows_every_await,
            logs,
        }
    }

    fn step(&mut self, step: &'a Step) -> usize {
        let packed = PackedStep {
            kind: step.kind,
            say: self.texts.add(&step.say),
            rule: step.rule,
            line: step.line,
            stack: self.list(&step.stack),
            phase: self.texts.add(&step.phase),
            clock_ms: step.clock_ms,
            queues: step.queues.iter().map(|queue| self.list(&queue.items)).collect(),
            printed: self.list(&step.printed),
            painted: step.painted.as_ref().map(|text| self.texts.add(text)),
            error: self.error(&step.error),
            others: step.choice.as_ref().map(|choice| self.list(&choice.others)),
        };
        self.steps.add(packed)
    }

    /// The first line of its message.
    fn error(&mut self, error: &'a Option<Thrown>) -> Option<usize> {
        Some(self.texts.add(error.as_ref()?.message.lines().next().unwrap_or_default()))
    }

    fn list(&mut self, texts: &'a [String]) -> usize {
        let numbers = texts.iter().map(|text| self.texts.add(text)).collect();
        self.lists.add(numbers)
    }
}
