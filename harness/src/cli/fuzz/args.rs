//! The flags of `loopcheck fuzz`.

use std::{ops::Range, path::PathBuf};

use loopcheck_core::Host;
use loopcheck_runtimes::hide_passwords;

use crate::{
    cli::options::{ConfigArg, JobsArg, LimitArgs, TextOrJson, seconds},
    error::Error,
    fuzz::Generator,
    text,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  loopcheck fuzz --engine bun --out findings          300 programs from a new seed
  loopcheck fuzz --engine bun --seed 7 --time 600 --without modules,ports
  loopcheck fuzz --engine deno --baseline builtin     only what the suite does not show
  loopcheck fuzz --engine deno --reference node       children and workers too
  loopcheck fuzz --host browser --list-apis
  loopcheck fuzz --host node --generate --count 3     print programs, and run nothing")]
pub(crate) struct Args {
    /// A name that `loopcheck engines` lists, NAME=PATH or webdriver=URL
    #[arg(short, long, value_name = "ENGINE", required_unless_present = "host")]
    pub(super) engine: Option<String>,
    /// Which series of programs [default: a new one]
    #[arg(long, value_name = "S")]
    pub(super) seed: Option<u64>,
    /// How many programs [default: 300, or with --time no limit]
    #[arg(short = 'n', long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub(super) count: Option<u64>,
    /// Stop after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(super) time: Option<f64>,
    /// Start at this program of the series
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(super) start: u64,
    /// The folder for findings; no file in it is overwritten [default: findings]
    #[arg(short, long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
    /// Use only these APIs
    #[arg(long, value_name = "API", value_delimiter = ',')]
    pub(super) only: Vec<String>,
    /// Leave these APIs out
    #[arg(long, value_name = "API", value_delimiter = ',')]
    pub(super) without: Vec<String>,
    /// About how many callbacks a program has
    #[arg(long, value_name = "N", default_value_t = Generator::USUAL_CALLBACKS as u8, value_parser = clap::value_parser!(u8).range(1..=100))]
    pub(super) callbacks: u8,
    /// Set aside what this baseline knows: a file, a folder of them, or `builtin`
    #[arg(long = "baseline", value_name = "PATH")]
    pub(super) baselines: Vec<PathBuf>,
    /// Where the baselines' cases are, besides the built-in suite and --out
    #[arg(long, value_name = "PATH", requires = "baselines")]
    pub(super) cases: Vec<PathBuf>,
    /// A correct runtime, which judges what the model cannot run; naming one adds children and workers to the programs [default: `node`, for an engine that imitates it]
    #[arg(long, value_name = "ENGINE")]
    pub(super) reference: Option<String>,
    /// Does nothing, and is accepted for scripts that pass it
    #[arg(long = "no-screen", hide = true)]
    _no_screen: bool,
    #[command(flatten)]
    pub(super) jobs: JobsArg,
    /// How to print the summary
    #[arg(long, default_value = "text")]
    pub(super) format: TextOrJson,
    /// Print the programs, or write them to --out, and run nothing
    #[arg(long, group = "dry", conflicts_with = "time")]
    pub(super) generate: bool,
    /// List the APIs that --only and --without take
    #[arg(long, group = "dry")]
    pub(super) list_apis: bool,
    /// With --generate or --list-apis, in place of an engine: `ecmascript`, `wintertc`, `browser`, `node` or a version such as `node@24`
    #[arg(long, value_name = "HOST", requires = "dry", conflicts_with = "engine")]
    pub(super) host: Option<Host>,
    #[command(flatten)]
    pub(super) config: ConfigArg,
    #[command(flatten)]
    pub(super) limits: LimitArgs,
}

const USUAL_COUNT: u64 = 300;

impl Args {
    pub(super) fn generator(&self, host: Host) -> Result<Generator, Error> {
        // Comparing takes many runs, so what the model lacks is there only if it is asked for.
        let is_asked_for = self.reference.is_some() || !self.only.is_empty() || self.list_apis;
        let generator =
            if is_asked_for { Generator::with_unmodelled(host) } else { Generator::with_library(host) };
        let mut generator = generator.callbacks(self.callbacks.into()).without(&self.without)?;
        if !self.only.is_empty() {
            generator = generator.only(&self.only)?;
        }
        match generator.apis() {
            [] => Err("--only and --without leave no API".into()),
            _ => Ok(generator),
        }
    }

    pub(super) fn indices(&self) -> Range<u64> {
        let count = self.count.unwrap_or(if self.time.is_some() { u64::MAX } else { USUAL_COUNT });
        self.start..self.start.saturating_add(count)
    }

    /// The command that runs program `index` alone.
    pub(super) fn replay_command(&self, seed: u64, index: u64) -> String {
        let mut words = vec!["loopcheck".to_owned(), "fuzz".to_owned()];
        words.extend(self.engine.iter().map(|engine| format!("--engine={}", hide_passwords(engine))));
        words.extend(self.reference.iter().map(|engine| format!("--reference={}", hide_passwords(engine))));
        words.extend(self.config.path.iter().map(|path| format!("--config={}", path.display())));
        words.extend([format!("--seed={seed}"), format!("--start={index}"), "--count=1".into()]);
        words.extend(self.only.iter().map(|api| format!("--only={api}")));
        words.extend(self.without.iter().map(|api| format!("--without={api}")));
        if usize::from(self.callbacks) != Generator::USUAL_CALLBACKS {
            words.push(format!("--callbacks={}", self.callbacks));
        }
        words.extend(self.limits.flags());
        text::command(&words)
    }
}
