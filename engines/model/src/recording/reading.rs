//! What explanations ask of a recording.

use loopcheck_core::{Cause, Location};

use super::{Label, Recording};
use crate::{
    checked::Rival,
    event_loop::{Command, JobId, LoopStep},
};

impl Recording {
    /// The callback, tick or microtask that printed a line.
    pub fn cause_of_line(&self, index: usize) -> Cause {
        self.labels[self.lines.get(index).map_or(0, |(_, running)| *running)].cause()
    }

    /// The task in whose wake a line was printed.
    pub fn task_of_line(&self, index: usize) -> Cause {
        self.labels[self.lines.get(index).map_or(0, |(task, _)| *task)].cause()
    }

    pub fn label_of_job(&self, job: JobId) -> usize {
        self.jobs.get(&job).copied().unwrap_or(0)
    }

    /// A step that the loop did not take.
    pub fn rival<C: Command>(&self, step: &LoopStep<C>) -> String {
        let LoopStep::Run(command) = step else { return "the end".to_owned() };
        let unnamed = || command.cause().map_or("waiting ticks and microtasks", |(noun, _)| noun).to_owned();
        command.job().map_or_else(unnamed, |job| self.labels[self.label_of_job(job)].text())
    }

    /// The label of the file access that `command` would pick, in place of the command at `index`.
    pub(crate) fn picked_by<C: Command>(&self, command: &C, index: usize) -> Option<usize> {
        self.pick_options.get(&index)?.get(command.option()?).copied()
    }

    /// The command at `index` in the run, as one side of a race. `None` stands for the end.
    pub fn command_as_rival<C: Command>(&self, command: Option<&C>, index: usize) -> Rival {
        let Some(command) = command else { return Rival { what: "the end".to_owned(), at: None, nth: 1 } };
        let of_job = || self.jobs.get(&command.job()?).copied();
        let pick = self.picked_by(command, index);
        let Some(label) = pick.or_else(of_job) else {
            return Rival { what: self.rival(&LoopStep::Run(command.clone())), at: None, nth: 1 };
        };
        let text = self.labels[label].text();
        let is_earlier_twin = |other: &&usize| **other < label && self.labels[**other].text() == text;
        let nth = 1 + self.jobs.values().filter(is_earlier_twin).count();
        let noun = &self.labels[label].noun;
        let what = if pick.is_some() { format!("the file access behind {noun}") } else { noun.clone() };
        Rival { what, at: self.place_of(label), nth }
    }

    pub fn place_of(&self, label: usize) -> Option<Location> {
        let Label { line, file, .. } = &self.labels[label];
        Some(Location { file: file.as_ref().unwrap_or(&self.entry_name).clone(), line: (*line)? })
    }
}
