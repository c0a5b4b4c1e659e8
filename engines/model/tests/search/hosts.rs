//! What a script's actions are to each loop.

use loopcheck_core::{Host, NodeHost, Program};
use loopcheck_model::{
    JobId,
    browser::{self, BrowserLoop, Source, TimerKind},
    node::{self, NodeLoop, Status, TimerEffect, Trips},
};

use crate::script::{Kind, Scriptable};

/// It stands for two versions of libuv, so its loop starts in two states.
const NODE: NodeHost = NodeHost { major: 18, minor: None, libuv: None };

impl Scriptable for NodeLoop {
    const HOST: Host = Host::Node(NODE);

    fn loops() -> Vec<Self> {
        NodeLoop::all_of(NODE, false)
    }

    fn start(job: JobId, kind: Kind) -> node::Effect {
        match kind {
            Kind::Timer(duration) => node::Effect::Timer(TimerEffect::Insert { job, duration }),
            Kind::Soon => node::Effect::QueueImmediate(job),
            Kind::Request => node::Effect::Request(job, Trips { least: 1, most: 1 }),
            Kind::Slow => node::Effect::Request(job, Trips { least: 2, most: 2 }),
            Kind::Interval(..) => unreachable!("no script for Node has an interval"),
        }
    }

    fn repeat(_job: JobId, _delay: u32) -> node::Effect {
        unreachable!("no script for Node has an interval")
    }

    fn cancel(job: JobId, kind: Kind) -> Vec<node::Effect> {
        match kind {
            Kind::Timer(duration) => vec![
                node::Effect::Timer(TimerEffect::Remove { job, duration, may_delete_list: true }),
                node::Effect::Timer(TimerEffect::Cancel(job)),
            ],
            Kind::Soon => vec![node::Effect::ClearImmediate(job)],
            Kind::Request | Kind::Slow | Kind::Interval(..) => Vec::new(),
        }
    }

    fn runs_all(_command: &node::Command, _kind: Kind) -> bool {
        false
    }

    fn finish(waiting: impl Iterator<Item = Kind>) -> Option<node::Effect> {
        let waiting: Vec<Kind> = waiting.collect();
        Some(node::Effect::Finished(Status {
            has_referenced_timers: waiting.iter().any(|kind| matches!(kind, Kind::Timer(_))),
            has_referenced_immediates: waiting.contains(&Kind::Soon),
            ends_silently: true,
            ..Status::default()
        }))
    }
}

impl Scriptable for BrowserLoop {
    const HOST: Host = Host::Browser;

    fn loops() -> Vec<Self> {
        vec![BrowserLoop::new(&Program::default())]
    }

    fn start(job: JobId, kind: Kind) -> browser::Effect {
        match kind {
            Kind::Timer(delay) => browser::Effect::SetTimer { job, kind: TimerKind::Callback, delay },
            Kind::Soon => browser::Effect::Queue(Source::PostedMessage, job),
            Kind::Request => browser::Effect::Queue(Source::Network(job), job),
            Kind::Slow => browser::Effect::RequestFrame(job),
            Kind::Interval(delay, _) => browser::Effect::SetInterval { job, delay },
        }
    }

    fn repeat(job: JobId, delay: u32) -> browser::Effect {
        browser::Effect::Repeat { job, delay }
    }

    fn cancel(job: JobId, kind: Kind) -> Vec<browser::Effect> {
        Vec::from_iter(
            matches!(kind, Kind::Timer(_) | Kind::Interval(..)).then_some(browser::Effect::Cancel(job)),
        )
    }

    fn runs_all(command: &browser::Command, kind: Kind) -> bool {
        *command == browser::Command::UpdateTheRendering && kind == Kind::Slow
    }

    fn finish(_waiting: impl Iterator<Item = Kind>) -> Option<browser::Effect> {
        None
    }
}
