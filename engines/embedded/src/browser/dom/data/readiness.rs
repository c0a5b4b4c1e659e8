//! How far the page has loaded, as its document shows it.

use std::ops::Range;

use boa_engine::Context;

use crate::browser::{
    bindings::{notice, page, store::own},
    interests::Interest,
};

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(crate) enum Stage {
    #[default]
    Parsing,
    /// Deferred scripts run.
    Interactive,
    /// `DOMContentLoaded` is on its way.
    ContentLoading,
    ContentLoaded,
    Complete,
}

#[derive(Default)]
pub(crate) struct Progress {
    pub stage: Stage,
    /// How many of the page's nodes are in the document.
    pub inserted: usize,
    /// Whether the running task is the parser's.
    pub is_running: bool,
}

pub(crate) fn progress(js: &mut Context) -> &mut Progress {
    own(js)
}

/// The program looks at the document. If the parser is only paused, it matters where.
pub(crate) fn document_is_seen(js: &mut Context) {
    let &mut Progress { inserted, is_running, stage } = progress(js);
    if stage != Stage::Parsing || is_running {
        return;
    }
    let page = page(js);
    let mut before_next_script = page.nodes[inserted..].iter().take_while(|node| node.script.is_none());
    if before_next_script.any(|node| node.is_content) {
        notice(Interest::ParserPauses, js);
    }
}

/// If the parser is paused: the last of the page's nodes that it has inserted, and the next.
pub(crate) fn around_the_pause(js: &mut Context) -> Range<usize> {
    let &mut Progress { inserted, is_running, stage } = progress(js);
    if stage == Stage::Parsing && !is_running { inserted.saturating_sub(1)..inserted + 1 } else { 0..0 }
}

pub(crate) fn ready_state(js: &mut Context) -> &'static str {
    let &mut Progress { stage, is_running, .. } = progress(js);
    if !is_running {
        for &interest in Interest::of_event("readystatechange") {
            notice(interest, js);
        }
    }
    match stage {
        Stage::Parsing => "loading",
        Stage::Complete => "complete",
        _ => "interactive",
    }
}
