//! The results of a run, and everything that shows them.
//!
//! [`Results`] holds all that a report needs, so a [`Format`] renders it without the cases or the
//! engines. Nothing here runs a program.

mod baselines;
mod basis;
mod causes;
mod changes;
mod diff;
mod file;
mod finding;
mod lab;
mod merge;
mod overview;
mod page;
mod pool;
mod render;
mod rerun;
mod results;
mod symptom;
mod text;
mod trace_table;
mod walkthrough;

pub use baselines::built_in_baselines;
pub use basis::Scores;
pub use causes::Cause;
pub use changes::{Change, ChangeKind, Changes};
pub use diff::{DiffLine, diff, longest_agreeing, nearest, shared_lines};
pub use file::ReadError;
pub use lab::{HostLogs, Lesson, lab_data, lab_page, lab_page_with_editor};
pub use loopcheck_core::{Tally, Verdict};
pub use merge::MergeError;
pub use render::{Format, is_full_revision};
pub use results::{
    Case, CaseResult, EngineRecord, Expected, NamedCause, Observed, Recorded, Results, Shard, now_ms,
};
pub use text::{count, shell_command, some_of, visible, visible_lines};
pub use trace_table::trace_table;
pub use walkthrough::{Walkthrough, WalkthroughStep};
