//! Gives a page one command, and makes sense of its reports.

use std::{
    io, mem,
    sync::mpsc::{Receiver, RecvTimeoutError},
    time::{Duration, Instant},
};

use loopcheck_core::Rule;
use loopcheck_model::{
    Event, Ran, Sample, SampleKind, Stop,
    browser::{Command, Effect},
};
use loopcheck_runtimes::Tab;

use super::{
    protocol::{Order, Report, Summary},
    recorder::Recorder,
};
use crate::bounds::Bounds;

/// How often the limits are looked at.
const LOOK_INTERVAL: Duration = Duration::from_millis(100);

/// How long to wait for a gesture before reading what its listeners have printed.
const GESTURE_INTERVAL: Duration = Duration::from_millis(20);

/// Tells from the source of a function whether it can see its arguments. To say yes is always safe.
pub type SeesArguments = fn(&str) -> bool;

/// What the model keeps of one run between commands.
pub(super) struct Observer {
    pub recorder: Option<Recorder>,
    bounds: Bounds,
    sees_arguments: SeesArguments,
    unfinished_text: String,
    lines_printed: usize,
    /// Whether a callback of this command has been given a time that it can see.
    has_read_frame_time: bool,
    /// The result of the gesture that is being made.
    gesture: Option<Receiver<io::Result<()>>>,
}

impl Observer {
    pub fn new(bounds: Bounds, sees_arguments: SeesArguments, recorder: Option<Recorder>) -> Observer {
        Observer {
            recorder,
            bounds,
            sees_arguments,
            unfinished_text: String::new(),
            lines_printed: 0,
            has_read_frame_time: false,
            gesture: None,
        }
    }

    /// Runs a command. Gives the interests that it showed, or nothing if the browser is of no more use.
    pub fn run(&mut self, tab: &mut Tab, command: &Command, ran: &mut Ran<Effect>) -> Option<Vec<String>> {
        ran.rules.insert(Rule::RunToCompletion);
        if let Some(recorder) = &mut self.recorder {
            recorder.command_started(command);
        }
        let stop = match self.follow(tab, command, ran) {
            Ok(Ok(summary)) => return Some(self.conclude(summary, ran)),
            Ok(Err(limit)) => limit,
            Err(cause) => Stop::Incomplete(format!("Chromium failed: {cause}")),
        };
        ran.stop.get_or_insert(stop);
        None
    }

    /// Takes in reports until the command is over, or gives the limit that it reached.
    fn follow(
        &mut self,
        tab: &mut Tab,
        command: &Command,
        ran: &mut Ran<Effect>,
    ) -> io::Result<Result<Summary, Stop>> {
        tab.send(&Order::Run(command))?;
        let start = Instant::now();
        let mut last_look = start;
        let mut has_more = false;
        loop {
            if !has_more {
                self.wait_for_gesture(tab)?;
            }
            let patience = if self.gesture.is_some() { Duration::from_micros(1) } else { LOOK_INTERVAL };
            let report = tab.receive(patience)?;
            has_more = matches!(report, Some(Report::Piece(_) | Report::Print(_) | Report::Note(..)));
            match report {
                Some(Report::Done(summary)) => return Ok(Ok(summary)),
                Some(report) => self.take_in(report, tab, ran)?,
                None => {}
            }
            if let Some(limit) = self.bounds.on_lines(self.lines_printed) {
                return Ok(Err(limit));
            }
            if last_look.elapsed() >= LOOK_INTERVAL {
                last_look = Instant::now();
                let largest_mb = tab.usage().map_or(0, |usage| usage.largest_mb);
                if let Some(limit) = self.bounds.reached(start, largest_mb) {
                    return Ok(Err(limit));
                }
            }
        }
    }

    fn wait_for_gesture(&mut self, tab: &mut Tab) -> io::Result<()> {
        let Some(gesture) = &self.gesture else { return Ok(()) };
        match gesture.recv_timeout(GESTURE_INTERVAL) {
            Err(RecvTimeoutError::Timeout) => Ok(()),
            result => {
                self.gesture = None;
                result.map_err(io::Error::other)??;
                tab.send(&Order::Answer(None))
            }
        }
    }

    fn take_in(&mut self, report: Report, tab: &mut Tab, ran: &mut Ran<Effect>) -> io::Result<()> {
        match report {
            Report::Piece(text) => self.unfinished_text += &text,
            Report::Print(text) => self.print(&text, ran),
            Report::Note(note, events) => {
                if let Some(recorder) = &mut self.recorder {
                    recorder.note(note, events);
                }
            }
            Report::FrameCallback(source) => self.has_read_frame_time |= (self.sees_arguments)(&source),
            Report::Serve(script) => tab.allow_script(script.map(Into::into)),
            Report::Edit(rest, edit) => {
                let source = mem::take(&mut self.unfinished_text) + &rest;
                tab.send(&Order::Answer(edit.apply(&source)))?;
            }
            Report::Act(gesture) => match gesture.lack() {
                Some(lack) => {
                    ran.stop = Some(Stop::Unsupported(lack));
                    tab.send(&Order::Answer(None))?;
                }
                None => self.gesture = Some(tab.start_gesture(gesture)?),
            },
            Report::Error(error) => ran.error = Some(Box::new(error)),
            Report::Stop(stop) => _ = ran.stop.get_or_insert(stop),
            Report::Fault(error) => return Err(io::Error::other(error)),
            Report::Done(_) => {}
        }
        Ok(())
    }

    fn print(&mut self, rest: &str, ran: &mut Ran<Effect>) {
        let text = mem::take(&mut self.unfinished_text) + rest;
        for line in text.split('\n') {
            if let Some(recorder) = &mut self.recorder {
                recorder.line_printed(line);
            }
            self.lines_printed += 1;
            ran.lines.push(line.to_owned());
        }
    }

    fn conclude(&mut self, summary: Summary, ran: &mut Ran<Effect>) -> Vec<String> {
        ran.events = summary.events;
        ran.rules.merge(summary.rules.into());
        ran.sampled = summary.sampled;
        if mem::take(&mut self.has_read_frame_time) {
            ran.events.push(Event::Read);
            ran.sampled.add(Sample { kind: SampleKind::Clock, at: None });
        }
        summary.noticed
    }
}
