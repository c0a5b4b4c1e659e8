//! One page on one Chromium, as the search sees it.

use std::{
    io,
    sync::atomic::{AtomicU64, Ordering},
};

use loopcheck_core::SourceKind;
use loopcheck_model::{
    Execution, Executor, Mode, Ran, Stop, Subject,
    browser::{BrowserLoop, Command, Effect},
    recording::Recording,
};
use loopcheck_runtimes::{Tab, Tabs};

use super::{
    interests::Interests,
    observer::{Observer, SeesArguments},
    protocol::{Order, Start},
    recorder::Recorder,
};
use crate::bounds::Bounds;

/// What every question to one Chromium shares.
pub(super) struct Browser {
    pub tabs: Tabs,
    pub sees_arguments: SeesArguments,
    /// How many editions of a page's files there have been.
    pub editions: AtomicU64,
}

/// What an uncaught error or an unhandled rejection means to a question.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The page goes on, as in a browser.
    Logs,
    /// The run has failed, and ends. A response may also take any time.
    Failures,
}

/// [`Purpose::Failures`] is kept among the interests, so that a stored schedule brings it back.
const FAILURES: &str = "failures";

pub(super) struct ChromiumExecutor<'a> {
    browser: &'a Browser,
    subject: Subject<'a>,
    bounds: Bounds,
    /// Stands for the page's files as they are served. The browser's cache lasts only as long as it does.
    edition: u64,
    pub interests: Interests,
}

impl<'a> ChromiumExecutor<'a> {
    pub fn new(browser: &'a Browser, subject: Subject<'a>, purpose: Purpose) -> Self {
        let bounds = Bounds::new(subject.limits);
        let interests = Interests::assuming((purpose == Purpose::Failures).then(|| FAILURES.to_owned()));
        let edition = browser.editions.fetch_add(1, Ordering::Relaxed);
        ChromiumExecutor { browser, subject, bounds, edition, interests }
    }

    /// Gets ready for the question to be put again.
    pub fn assume(&mut self, interests: Interests) {
        if interests.modules().ne(self.interests.modules()) {
            self.edition = self.browser.editions.fetch_add(1, Ordering::Relaxed);
        }
        self.interests = interests;
    }

    fn looks_for_failures(&self) -> bool {
        self.interests.assumed().contains(FAILURES)
    }

    /// Why no run can go on, if none can.
    fn obstacle(&self) -> Option<Stop> {
        if self.subject.program.watch.layout {
            // The browser's real frames lay the page out at times of their own.
            return Some(Stop::Unsupported("watching layouts, on the Chromium executor".to_owned()));
        }
        self.interests.widened().map(|_| Stop::Unsupported("a search that is being started again".to_owned()))
    }

    /// A browser with the page in a fresh frame.
    fn open(&self, mode: Mode) -> io::Result<Tab<'a>> {
        let Subject { program, limits, .. } = self.subject;
        let mut tab = self.browser.tabs.take()?;
        let document = tab.publish(program, self.edition)?;
        tab.send(&Order::Start(Start {
            markup: document.markup,
            address: document.address,
            entry: program.file_name(),
            is_page: program.kind == SourceKind::Html,
            input: &program.input,
            answers: &program.answers,
            hidden: program.hidden,
            paint: program.watch.paint.as_deref(),
            interests: self.interests.assumed(),
            ends_at_error: self.looks_for_failures(),
            most_microtasks: limits.microtasks,
            variant: mode.variant,
            is_detailed: mode.detailed,
        }))?;
        Ok(tab)
    }
}

impl Executor<BrowserLoop> for ChromiumExecutor<'_> {
    fn subject(&self) -> Subject<'_> {
        self.subject
    }

    fn loops(&self) -> Vec<BrowserLoop> {
        let event_loop = BrowserLoop::new(self.subject.program);
        vec![if self.looks_for_failures() { event_loop.with_slow_network() } else { event_loop }]
    }

    fn start(&self, mode: Mode) -> Box<dyn Execution<BrowserLoop> + '_> {
        let Subject { program, host, .. } = self.subject;
        let recorder = mode.detailed.then(|| Recorder::new(program.file_name(), host));
        let observer = Observer::new(self.bounds, self.browser.sees_arguments, recorder);
        Box::new(ChromiumRun { executor: self, mode, frame: Frame::Unopened, observer })
    }

    fn has_costly_runs(&self) -> bool {
        true
    }

    fn interests(&self) -> Vec<String> {
        self.interests.assumed().iter().cloned().collect()
    }

    fn attend_to(&self, interests: &[String]) {
        self.interests.notice(interests);
    }
}

enum Frame<'a> {
    Unopened,
    /// It waits for a command.
    Open(Box<Tab<'a>>),
    /// The run has stopped for this reason.
    Closed(Stop),
}

struct ChromiumRun<'a> {
    executor: &'a ChromiumExecutor<'a>,
    mode: Mode,
    frame: Frame<'a>,
    observer: Observer,
}

impl<'a> ChromiumRun<'a> {
    /// Leaves the frame to be set again.
    fn take_tab(&mut self) -> Result<Tab<'a>, Stop> {
        if let Some(stop) = self.executor.obstacle() {
            return Err(stop);
        }
        match std::mem::replace(&mut self.frame, Frame::Unopened) {
            Frame::Unopened => {
                self.executor.open(self.mode).map_err(|cause| Stop::Incomplete(cause.to_string()))
            }
            Frame::Open(tab) => Ok(*tab),
            Frame::Closed(stop) => Err(stop),
        }
    }

    fn close(&mut self, why: Stop) {
        if let Frame::Open(tab) = std::mem::replace(&mut self.frame, Frame::Closed(why)) {
            // A browser that does not answer is ended, and the next run starts another.
            tab.give_back(&Order::End).ok();
        }
    }
}

impl Execution<BrowserLoop> for ChromiumRun<'_> {
    fn run(&mut self, command: &Command) -> Ran<Effect> {
        let mut ran = Ran::default();
        match self.take_tab() {
            Ok(mut tab) => {
                if let Some(noticed) = self.observer.run(&mut tab, command, &mut ran) {
                    self.executor.interests.notice(&noticed);
                    self.frame = Frame::Open(Box::new(tab));
                }
                ran.stop = self.executor.obstacle().or(ran.stop);
            }
            Err(stop) => ran.stop = Some(stop),
        }
        if let Some(stop) = &ran.stop {
            self.close(stop.clone());
        }
        ran
    }

    fn recording(mut self: Box<Self>) -> Recording {
        self.observer.recorder.take().expect("the mode was detailed").finish()
    }
}

impl Drop for ChromiumRun<'_> {
    fn drop(&mut self) {
        self.close(Stop::Incomplete("it was run on after its end".to_owned()));
    }
}
