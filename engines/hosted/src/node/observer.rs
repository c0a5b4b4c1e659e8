//! Gives a process one command, and makes sense of its reports.

use std::{
    hash::BuildHasher,
    io::{self, ErrorKind},
    time::Instant,
};

use loopcheck_core::{Rule, SyntaxError};
use loopcheck_model::{
    Event, EventLoop, JobId, ProgramClock, Ran, Stop, Variant,
    node::{Command, Effect, NodeLoop, TimerEffect},
};
use loopcheck_runtimes::child::Usage;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    process::{LOOK_INTERVAL, Process},
    protocol::{Order, Report},
    recorder::Recorder,
};
use crate::bounds::Bounds;

/// More than this of one command's standard error is dropped.
const MOST_STDERR_BYTES: usize = 1 << 20;

/// What the model keeps of one run between commands. A fork gets a copy.
#[derive(Clone)]
pub(super) struct Observer {
    bounds: Bounds,
    clock: ProgramClock,
    /// When each timer is due, on that clock.
    deadlines: FxHashMap<JobId, u64>,
    /// The time at which the running interval started.
    interval_start: u64,
    /// Output since the last line break.
    unfinished_line: String,
    lines_printed: usize,
    has_written_files: bool,
    pub syntax_error: Option<SyntaxError>,
    pub must_unjoin: bool,
}

impl Observer {
    pub fn new(variant: Variant, bounds: Bounds) -> Observer {
        Observer {
            bounds,
            clock: ProgramClock::new(variant),
            deadlines: FxHashMap::default(),
            interval_start: 0,
            unfinished_line: String::new(),
            lines_printed: 0,
            has_written_files: false,
            syntax_error: None,
            must_unjoin: false,
        }
    }

    /// Runs a command. Gives the process back, unless the run is over.
    pub fn run(
        &mut self,
        mut process: Process,
        command: Command,
        mut recorder: Option<&mut Recorder>,
    ) -> (Ran<Effect>, Option<Process>) {
        let mut ran = Ran::default();
        ran.rules.insert(if command == Command::Main { Rule::EntryPoint } else { Rule::RunToCompletion });
        if let Some(recorder) = &mut recorder {
            recorder.command_started(&command);
        }
        let followed = self.follow(&mut process, command, &mut ran, recorder);
        ran.has_written_files = self.has_written_files;
        match followed {
            Ok(None) if ran.stop.is_none() => return (ran, Some(process)),
            Ok(None) => {}
            Ok(Some(limit)) => {
                process.kill();
                ran.stop = Some(limit);
            }
            // It may be busy still, and would then never notice that its socket has closed.
            Err(cause) if cause.kind() == ErrorKind::InvalidData => {
                process.kill();
                ran.stop =
                    Some(Stop::Incomplete(format!("the model's driver sent an unreadable report: {cause}")));
            }
            Err(cause) => ran.stop = Some(Stop::Incomplete(format!("Node ended unexpectedly: {cause}"))),
        }
        (ran, None)
    }

    /// Takes in reports until the command is over, or gives the limit that it reached.
    fn follow(
        &mut self,
        process: &mut Process,
        command: Command,
        ran: &mut Ran<Effect>,
        mut recorder: Option<&mut Recorder>,
    ) -> io::Result<Option<Stop>> {
        self.clock.note_progress();
        if let Command::Timer(job) = command
            && let Some(due) = self.deadlines.remove(&job)
        {
            self.clock.advance_to(due);
        }
        process.send(&Order::Run { command, time: self.clock.now_ms() })?;
        let start = Instant::now();
        let mut last_look = start;
        loop {
            match process.receive()? {
                Some(Report::Done) => return Ok(None),
                Some(report) => self.take_in(report, process, ran, recorder.as_deref_mut())?,
                None => {}
            }
            if let Some(limit) = self.bounds.on_lines(self.lines_printed) {
                return Ok(Some(limit));
            }
            if last_look.elapsed() >= LOOK_INTERVAL {
                last_look = Instant::now();
                if let Some(limit) = self.bounds.reached(start, Usage::of_group(process.group).largest_mb) {
                    return Ok(Some(limit));
                }
            }
        }
    }

    fn take_in(
        &mut self,
        report: Report,
        process: &mut Process,
        ran: &mut Ran<Effect>,
        recorder: Option<&mut Recorder>,
    ) -> io::Result<()> {
        match report {
            Report::Effect(effect) => {
                self.clock.note_progress();
                self.note_deadline(&effect);
                ran.events.push(Event::Effect(effect));
            }
            Report::Stdout(text) => self.print(&text, ran, recorder),
            Report::Stderr(text) if ran.stderr.len() < MOST_STDERR_BYTES => ran.stderr += &text,
            Report::Read(frames) => {
                self.clock.read(FxBuildHasher.hash_one(frames), &mut ran.events);
                process.send(&Order::Time(self.clock.now_ms()))?;
            }
            Report::Wait(ms) => {
                self.clock.wait(ms, &mut ran.events);
                process.send(&Order::Time(self.clock.now_ms()))?;
            }
            Report::Sample(sample) => ran.sampled.add(sample),
            Report::Rule(rule) => ran.rules.insert(rule),
            Report::WroteFiles => self.has_written_files = true,
            Report::Test(test) => ran.tests.push(test),
            Report::Unjoin => self.must_unjoin = true,
            Report::Note(note) => {
                if let Some(recorder) = recorder {
                    recorder.note(note, ran.events.len());
                }
            }
            Report::Error(error) => ran.error = Some(Box::new(error)),
            Report::SyntaxError(error) => self.syntax_error = Some(error),
            Report::Stop(stop) => {
                if !self.unfinished_line.is_empty() {
                    self.print("\n", ran, recorder);
                }
                ran.stop = Some(stop);
            }
            Report::Stderr(_) | Report::Done => {}
        }
        Ok(())
    }

    fn note_deadline(&mut self, effect: &Effect) {
        let start = match effect {
            Effect::Timer(TimerEffect::Reinsert { .. }) => self.interval_start,
            _ => self.clock.now_ms(),
        };
        if *effect == Effect::Timer(TimerEffect::Restart) {
            self.interval_start = start;
        }
        if let Some((job, delay)) = NodeLoop::delay_in(effect) {
            self.deadlines.insert(job, start + u64::from(delay));
        }
    }

    fn print(&mut self, text: &str, ran: &mut Ran<Effect>, mut recorder: Option<&mut Recorder>) {
        self.clock.note_progress();
        let mut parts = text.split('\n');
        self.unfinished_line.extend(parts.next());
        for part in parts {
            let line = std::mem::replace(&mut self.unfinished_line, part.to_owned());
            if let Some(recorder) = &mut recorder {
                recorder.line_printed(&line, ran.events.len());
            }
            self.lines_printed += 1;
            ran.lines.push(line);
        }
    }
}
