//! The command that runs one result's case again.

use crate::{Case, CaseResult, EngineRecord, Verdict, shell_command};

impl CaseResult {
    /// Whether a reader may want to run it again: it was tried, and did not pass.
    pub fn is_worth_rerunning(&self) -> bool {
        !matches!(self.verdict, Verdict::Pass | Verdict::Unsupported)
    }

    /// A command for a POSIX shell. Results that record no arguments get a command that
    /// finds the engine by its name.
    pub fn rerun_command(&self, case: &Case, engine: &EngineRecord) -> String {
        let mut words = vec!["loopcheck", "run"];
        let host = self.host.to_string();
        if self.rerun.is_empty() {
            words.extend(["--engine", engine.product(), "--host", &host, "--no-baseline"]);
            words.extend(if case.path.is_empty() { ["--case", &case.id] } else { ["--", &case.path] });
        } else {
            words.extend(self.rerun.iter().map(String::as_str));
        }
        shell_command(&words)
    }
}
