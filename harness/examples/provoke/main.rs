//! Measures how tight the model is: of the ordinary logs that an engine does not print by itself,
//! how many does it print once busy-waits are put into the program, or all its timers are slowed?
//!
//! `cargo run --example provoke -- --engine node`

use std::{
    collections::{BTreeMap, BTreeSet},
    error::Error,
};

use clap::Parser;
use fastrand::Rng;
use loopcheck::{Engine, Limits, ModelPool, Outcome, Program, RunOptions, fuzz::Generator};
use loopcheck_core::{Completeness, Judgement};
use rayon::prelude::*;

#[derive(Parser)]
struct Args {
    #[arg(long)]
    engine: String,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many programs
    #[arg(long, default_value_t = 100)]
    count: u64,
    #[arg(long, default_value_t = 5)]
    callbacks: usize,
    /// APIs to leave out
    #[arg(long, value_delimiter = ',')]
    without: Vec<String>,
    /// Runs of each program as it is
    #[arg(long, default_value_t = 10)]
    plain_runs: u32,
    /// Unseen logs to sample from each program
    #[arg(long, default_value_t = 3)]
    sample: usize,
    /// The most runs with delays, for each program
    #[arg(long, default_value_t = 120)]
    delayed_runs: u32,
}

/// Milliseconds to wait, by the number of a source line or by the text of a printed one.
type Plan = BTreeMap<String, f64>;

/// In a plan, the factor by which every wait is longer.
const TIME_SCALE: &str = "time scale";

#[derive(Default)]
struct Tally {
    ordinary: usize,
    seen: usize,
    sampled: usize,
    missed: Vec<Outcome>,
    forbidden: Vec<Outcome>,
}

fn main() -> Result<(), Box<dyn Error>> {
    loopcheck::serve_if_worker();
    let args = Args::parse();
    let engine = loopcheck_runtimes::open(&args.engine, &loopcheck_runtimes::Config::default())?;
    let generator = Generator::new(engine.info().host).callbacks(args.callbacks).without(&args.without)?;
    let study = Study { args: &args, engine: engine.as_ref(), model: ModelPool::new(Limits::default()) };

    let examine = |index| {
        let program = generator.tree(args.seed, index).program();
        let tally = study.examine(&program, Rng::with_seed(index))?;
        let missed = tally.missed.iter().map(|outcome| format!("// never seen: {:?}\n", outcome.log));
        let forbidden = tally.forbidden.iter().map(|outcome| format!("// FORBIDDEN: {:?}\n", outcome.log));
        let remarks: String = missed.chain(forbidden).collect();
        if !remarks.is_empty() {
            println!("// program {index}, {}\n{}{remarks}", program.file_name(), program.source);
        }
        Some(tally)
    };
    let tallies: Vec<_> = (0..args.count).into_par_iter().filter_map(examine).collect();

    let sum = |figure: fn(&Tally) -> usize| tallies.iter().map(figure).sum::<usize>();
    let (sampled, missed) = (sum(|tally| tally.sampled), sum(|tally| tally.missed.len()));
    println!("{} programs have {} ordinary logs", tallies.len(), sum(|tally| tally.ordinary));
    println!("{} came by themselves", sum(|tally| tally.seen));
    println!("{} of a sample of {sampled} others came with delays", sampled - missed);
    println!("{} logs came that the model forbids", sum(|tally| tally.forbidden.len()));
    Ok(())
}

struct Study<'a> {
    args: &'a Args,
    engine: &'a dyn Engine,
    model: ModelPool,
}

/// A log to provoke, and the plan that has come closest.
struct Target {
    outcome: Outcome,
    plan: Plan,
    lines_right: usize,
}

impl Study<'_> {
    /// `None` if the model or the engine has no whole answer for `program`.
    fn examine(&self, program: &Program, mut rng: Rng) -> Option<Tally> {
        let host = self.engine.info().host;
        let exploration = self.model.ordinary_logs(program, host, 1).ok()?;
        if exploration.status != Completeness::Complete {
            return None;
        }
        let mut unseen: Vec<_> =
            exploration.outcomes.into_iter().map(|permitted| permitted.outcome).collect();
        let ordinary = unseen.len();

        let mut printed = BTreeSet::new();
        for attempt in 0..self.args.plain_runs {
            let outcome = self.run(program, attempt)?;
            unseen.retain(|wanted| !wanted.accepts(&outcome));
            printed.insert(outcome);
            if unseen.is_empty() {
                break;
            }
        }
        let seen = ordinary - unseen.len();
        let sample = rng.choose_multiple(unseen, self.args.sample);
        let sampled = sample.len();
        let missed = self.provoke(program, sample, &mut printed, &mut rng)?;

        let is_forbidden = |outcome: &Outcome| {
            matches!(
                self.model.allows(program, host, &outcome.log, Some(outcome.end)),
                Ok(Judgement::Forbidden(_))
            )
        };
        Some(Tally {
            ordinary,
            seen,
            sampled,
            missed,
            forbidden: printed.into_iter().filter(is_forbidden).collect(),
        })
    }

    /// Climbs towards each log by changing one delay at a time. Gives the logs that never came.
    fn provoke(
        &self,
        program: &Program,
        wanted: Vec<Outcome>,
        printed: &mut BTreeSet<Outcome>,
        rng: &mut Rng,
    ) -> Option<Vec<Outcome>> {
        const DELAYS_MS: [f64; 9] = [0.0, 0.0, 0.3, 0.7, 1.0, 2.0, 4.0, 7.0, 18.0];
        let mut targets: Vec<_> =
            wanted.into_iter().map(|outcome| Target { outcome, plan: Plan::new(), lines_right: 0 }).collect();
        for attempt in 0..self.args.delayed_runs {
            let Some(target) = rng.choice(&targets) else { break };
            let statements = (0..program.source.lines().count()).map(|line| line.to_string());
            let points: Vec<_> = statements.chain(target.outcome.log.iter().cloned()).collect();
            // Starting over now and then gets out of a dead end.
            let mut plan = if rng.u8(..5) == 0 { Plan::new() } else { target.plan.clone() };
            plan.insert(rng.choice(points)?, rng.choice(DELAYS_MS)?);

            if self.can_stretch(program) && rng.u8(..3) == 0 {
                plan.insert(TIME_SCALE.into(), rng.choice([1.0, 3.0, 15.0])?);
            }

            let outcome = self.run(&with_delays(program, &plan), attempt)?;
            targets.retain(|target| !target.outcome.accepts(&outcome));
            for target in &mut targets {
                let right = target.outcome.log.iter().zip(&outcome.log).take_while(|(a, b)| a == b).count();
                if right >= target.lines_right {
                    (target.lines_right, target.plan) = (right, plan.clone());
                }
            }
            printed.insert(outcome);
        }
        Some(targets.into_iter().map(|target| target.outcome).collect())
    }

    /// Only if every timer of the program comes from the two globals.
    fn can_stretch(&self, program: &Program) -> bool {
        let texts = || std::iter::once(&program.source).chain(program.files.values());
        let has = |word| texts().any(|text| text.contains(word));
        self.engine.info().host.is_node()
            && !["timers/promises", "promisify", "AbortSignal.timeout", "import './"].into_iter().any(has)
    }

    fn run(&self, program: &Program, attempt: u32) -> Option<Outcome> {
        self.engine.run(program, &RunOptions { attempt, limits: self.model.limits() }).ok()
    }
}

/// The generator puts one statement on each line, so a line that ends in `;` is a place to wait.
fn with_delays(program: &Program, plan: &Plan) -> Program {
    let mut source =
        format!("{}Object.assign(plannedDelays, {});\n", include_str!("delays.js"), serde_json::json!(plan));
    if let Some(scale) = plan.get(TIME_SCALE) {
        source += &format!("stretchTime({scale});\n");
    }
    for (number, line) in program.source.lines().enumerate() {
        source += &match line.ends_with(';') && plan.contains_key(&number.to_string()) {
            true => format!("{line} injectDelay('{number}');\n"),
            false => format!("{line}\n"),
        };
    }
    Program { source, ..program.clone() }
}
