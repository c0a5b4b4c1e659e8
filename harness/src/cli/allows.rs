//! `loopcheck allows`.

use std::{
    io::{self, IsTerminal, Read},
    path::{Path, PathBuf},
};

use loopcheck_core::{End, Host, Judgement, ORDINARY_STALL_MS, Trace};
use loopcheck_reports::{trace_table, visible};
use serde::Serialize;

use super::{
    files,
    options::{ExecutorArg, LimitArgs, TextOrJson},
    output,
    page::PageArgs,
    status::Status,
};
use crate::{
    Entry, InputError,
    error::{Error, decode, read_text},
    text::{self, GREEN, RED, YELLOW, paint},
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  node app.js | loopcheck allows app.js --host node@24
  loopcheck allows app.js --host browser --log seen.txt --trace")]
pub(super) struct Args {
    /// A program or a case; `builtin:ID` names a built-in case
    file: PathBuf,
    /// `ecmascript`, `wintertc`, `browser`, `node` or a version such as `node@24`; needed unless the file is for one host
    #[arg(long)]
    host: Option<Host>,
    /// The whole log, one line a line [default: standard input]
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Also require that the run ended with this status
    #[arg(long, value_name = "N")]
    exit_code: Option<u8>,
    /// Show a schedule that gives the log
    #[arg(long)]
    trace: bool,
    /// How to print the answer
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    executor: ExecutorArg,
    #[command(flatten)]
    page: PageArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Serialize)]
struct LogAnswer {
    #[serde(flatten)]
    judgement: Judgement,
    /// What ran the JavaScript, if anything did.
    #[serde(skip_serializing_if = "String::is_empty")]
    executor: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<Trace>,
}

pub(super) fn run(args: &Args) -> Result<Status, Error> {
    let model = args.executor.pool(args.limits.limits()).with_own_environment();
    let entry = args.page.apply(Entry::load(&args.file, &model)?)?;
    let host = match (args.host, entry.hosts().as_slice()) {
        (Some(host), _) | (None, &[host]) => host,
        _ => return Err("say by whose rules to judge: --host browser, or --host node@24 for instance".into()),
    };
    let log = read_log(args)?;
    let end = args.exit_code.map(|code| if code == 0 { End::Idle } else { End::Exit { code: code.into() } });
    let program = &entry.case.program;
    let (judgement, executor) = match entry.lack_of(host) {
        Some(reason) => (Judgement::Unsupported { reason }, String::new()),
        None if log.len() > model.limits().lines => {
            let reason =
                format!("the log has more than {} lines; --max-lines raises the limit", model.limits().lines);
            (Judgement::Inconclusive { reason }, String::new())
        }
        None => model.allows_and_executor(program, host, &log, end).map_err(|error| entry.blame(&error))?,
    };
    let status = match judgement {
        Judgement::Permitted { .. } => Status::Success,
        Judgement::Forbidden(_) => Status::Failure,
        Judgement::Inconclusive { .. } | Judgement::Unsupported { .. } => Status::Partial,
    };
    let wants_trace = args.trace && status == Status::Success;
    let trace = if wants_trace { model.trace(program, host, &log, end)? } else { None };
    let answer = LogAnswer { judgement, executor, trace };
    match args.format {
        TextOrJson::Json => output::print_json(&answer)?,
        TextOrJson::Text => output::print(&describe(&answer, host))?,
    }
    if status == Status::Failure && log.is_empty() {
        output::note("the log is empty; it comes from standard input, or from the file that --log names");
    } else if status == Status::Failure && args.host.is_none() && host.is_node() {
        output::note("if another version of Node printed this log, name it with --host");
    }
    if wants_trace && answer.trace.is_none() {
        output::note("no schedule could be recorded within the limits");
    }
    Ok(status)
}

/// At most one line more than the limit, which is enough to tell that it was passed.
fn read_log(args: &Args) -> Result<Vec<String>, InputError> {
    let limits = args.limits.limits();
    let text = match args.log.as_deref().filter(|path| !files::is_stream(path)) {
        Some(path) => read_text(path)?,
        None => decode(Path::new("standard input"), read_standard_input(limits.memory_mb))?,
    };
    Ok(text.lines().take(limits.lines.saturating_add(1)).map(str::to_owned).collect())
}

/// A program that prints for ever must not fill our memory, so its log may take only a part of that.
fn read_standard_input(memory_mb: u64) -> io::Result<Vec<u8>> {
    const MIB: u64 = 1 << 20;
    const LOGS_IN_THE_MEMORY: u64 = 16;
    if io::stdin().is_terminal() {
        output::note("reading the log from the terminal; end it with Ctrl-D");
    }
    let most_bytes = memory_mb * MIB / LOGS_IN_THE_MEMORY;
    let mut bytes = Vec::new();
    io::stdin().take(most_bytes).read_to_end(&mut bytes)?;
    if bytes.len() as u64 == most_bytes {
        return Err(io::Error::other(format!(
            "it has over {} MiB; --memory raises the limit",
            most_bytes / MIB
        )));
    }
    Ok(bytes)
}

fn describe(LogAnswer { judgement, executor, trace }: &LogAnswer, host: Host) -> String {
    let verdict = match judgement {
        Judgement::Permitted { stall_ms, .. } => {
            let stall =
                (*stall_ms > ORDINARY_STALL_MS).then(|| format!(", but only after a stall of {stall_ms} ms"));
            format!("{} on {host}{}\n", paint(GREEN.bold(), "permitted"), stall.unwrap_or_default())
        }
        Judgement::Forbidden(divergence) => {
            format!(
                "{} on {host}\n{}",
                paint(RED.bold(), "forbidden"),
                text::indent(&text::divergence(divergence))
            )
        }
        Judgement::Inconclusive { reason } => {
            format!("{}: {}\n", paint(YELLOW, "inconclusive"), visible(reason))
        }
        Judgement::Unsupported { reason } => {
            format!("{}: {}\n", paint(YELLOW, "unsupported"), visible(reason))
        }
    };
    verdict
        + &text::executor(executor)
        + &trace.as_ref().map(|trace| format!("\n{}", trace_table(trace))).unwrap_or_default()
}
