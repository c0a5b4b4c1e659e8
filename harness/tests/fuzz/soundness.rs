//! The model against real runtimes.

use loopcheck::{Engine, RunOptions, fuzz::Generator};

use crate::{
    support::{MODEL, fuzzer, generator_of},
    tightness,
};

/// Node defines its rules. Other engines break some, as their baselines say, so those APIs stay out.
fn conforming_part(engine: &dyn Engine) -> Generator {
    let host = engine.info().host;
    match engine.info().id.as_str() {
        "node" => Generator::new(host),
        "bun" | "deno" => {
            generator_of(host, &["promises", "microtasks", "await", "thenables", "combinators"])
        }
        browser => {
            let own: &[&str] = match browser {
                "firefox" => &["idle", "resize", "scheduler", "thenables", "timer-nesting"],
                "webkit" => &[
                    "async-generators",
                    "fetch",
                    "for-await",
                    "idle",
                    "intervals",
                    "mutations",
                    "resize",
                    "scheduler",
                    "timer-nesting",
                ],
                _ => &[],
            };
            let common = ["exceptions", "hidden", "layout", "modules", "scripts"];
            Generator::new(host).without(&[&common, own].concat()).unwrap()
        }
    }
}

pub fn no_log_is_forbidden(engine: &dyn Engine) {
    const COUNT: u64 = 40;
    let summary = fuzzer(engine, conforming_part(engine), COUNT).run(|_| ());
    let notes: String =
        summary.groups.iter().map(|group| group.finding.note("cargo test --test fuzz")).collect();
    assert!(notes.is_empty(), "{notes}");
    assert!(summary.errors.is_empty() && summary.permitted >= COUNT * 2 / 3, "{summary:?}");
}

pub fn impossible_variants_of_real_logs_are_forbidden(engine: &dyn Engine) {
    let options = RunOptions { attempt: 0, limits: MODEL.limits() };
    let run = |program: &_| engine.run(program, &options).unwrap();
    tightness::impossible_variants_are_forbidden(engine.info().host, 15, run);
}
