//! The command line. Each command has a module with its `Args` and its `run`.
//!
//! The commands know nothing of this file or of each other. They share `cases`, `files`, `options`,
//! `output`, `page` and `status`.

mod allows;
mod cases;
mod check;
mod diff;
mod engines;
mod explore;
mod export;
mod files;
mod fuzz;
mod lab;
mod new;
mod options;
mod output;
mod page;
mod replay;
mod report;
mod rules;
mod run;
mod status;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::{Case, error::Error, interrupt, serve_if_worker};
use status::Status;

/// Checks the order in which JavaScript runs things.
///
/// A reference model computes every log that the rules permit. Real runtimes are judged against it.
#[derive(Parser)]
#[command(name = "loopcheck", version, max_term_width = 110, after_help = include_str!("cli/after_help.txt"))]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colour; `auto` heeds NO_COLOR and CLICOLOR_FORCE
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    color: clap::ColorChoice,
}

#[derive(Subcommand)]
enum Command {
    /// Run cases on the model and on real runtimes
    Run(run::Args),
    /// List every log that a program may print
    Explore(explore::Args),
    /// Say whether a program may print a given log
    Allows(allows::Args),
    /// Find a schedule in which a program or a test fails
    Check(check::Args),
    /// Run such a schedule again
    Replay(replay::Args),
    /// Compare what real runtimes print for any program
    Diff(diff::Args),
    /// Make a case from a program
    New(new::Args),
    /// Write cases as tests for node:test or WPT, which need no loopcheck
    Export(export::Args),
    /// Merge results files, compare them with earlier ones, and render them
    Report(report::Args),
    /// Step through a program, in a page or in the terminal
    Lab(lab::Args),
    /// Find a runtime's bugs with random programs
    Fuzz(fuzz::Args),
    /// Show which engines were found, and how to get the rest
    Engines(engines::Args),
    /// Show the rules of ordering, with their sources
    Rules(rules::Args),
    /// Print the JSON Schema of a case file, for editors
    #[command(after_help = "Example:\n  loopcheck schema > case.schema.json")]
    Schema,
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  loopcheck completions bash > ~/.local/share/bash-completion/completions/loopcheck"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    serve_if_worker();
    let cli = Cli::parse();
    output::choose_colour(cli.color);
    let status = interrupt::watch().map_err(Error::from).and_then(|()| dispatch(cli.command));
    let status = status.unwrap_or_else(|error| {
        output::complain(error.as_ref());
        Status::Error
    });
    interrupt::clean_up();
    ExitCode::from(interrupt::status().unwrap_or(status.code()))
}

fn dispatch(command: Command) -> Result<Status, Error> {
    match command {
        Command::Run(args) => run::run(&args),
        Command::Explore(args) => explore::run(&args),
        Command::Allows(args) => allows::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Diff(args) => diff::run(&args),
        Command::New(args) => new::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Report(args) => report::run(&args),
        Command::Lab(args) => lab::run(&args),
        Command::Fuzz(args) => fuzz::run(&args),
        Command::Engines(args) => engines::run(&args),
        Command::Rules(args) => rules::run(&args),
        Command::Schema => {
            output::print_plain(&format!("{:#}\n", Case::schema().to_value()))?;
            Ok(Status::Success)
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "loopcheck", &mut script);
            output::print_plain(&String::from_utf8(script)?)?;
            Ok(Status::Success)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_flags_are_consistent() {
        Cli::command().debug_assert();
    }
}
