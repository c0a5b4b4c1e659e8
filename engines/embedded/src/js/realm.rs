//! One run of a program.

use std::{
    any::Any,
    panic::{AssertUnwindSafe, catch_unwind},
    rc::Rc,
};

use boa_engine::{Context, JsResult, optimizer::OptimizerOptions};
use loopcheck_core::Rule;
use loopcheck_model::{
    Accesses, Command, Execution, Executor, Mode, Ran, Stop, Subject, recording::Recording,
};

use super::{
    bridge::Bridge,
    globals, jobs,
    kernel::{self, kernel, state},
    language, microtasks, observer, output,
    precautions::{self, Precautions},
    promise_rules, readings, recording, reuse, runaway, text_watch,
};
use crate::platform::{CommandOf, EffectOf, Platform};

/// The executor for a platform.
pub(crate) struct OnBoa<'a, P> {
    platform: &'a P,
    precautions: Precautions,
}

impl<'a, P> OnBoa<'a, P> {
    /// Puts `question` until none of its runs has needed a precaution that it did not start with.
    pub fn ask<T>(platform: &'a P, question: impl Fn(&Self) -> T) -> T {
        let mut executor = OnBoa { platform, precautions: Precautions::default() };
        loop {
            let answer = question(&executor);
            match executor.precautions.widened() {
                Some(precautions) => executor.precautions = precautions,
                None => return answer,
            }
        }
    }
}

impl<P: Platform> Executor<P::Loop> for OnBoa<'_, P> {
    fn subject(&self) -> Subject<'_> {
        self.platform.subject()
    }

    fn loops(&self) -> Vec<P::Loop> {
        self.platform.loops()
    }

    fn start(&self, mode: Mode) -> Box<dyn Execution<P::Loop> + '_> {
        Box::new(Realm::new(self.platform, self.precautions.clone(), mode, false))
    }

    /// Observing changes a built-in object, and only Node's contexts are used again.
    fn can_observe(&self) -> bool {
        !self.subject().host.is_node()
    }

    fn start_observed(&self, mode: Mode) -> Box<dyn Execution<P::Loop> + '_> {
        Box::new(Realm::new(self.platform, self.precautions.clone(), mode, true))
    }

    fn leave_thread(&self) {
        reuse::drop_spare_context();
    }
}

/// A global environment that is as good as new, and which does as it is told.
struct Realm<'a, P: Platform> {
    platform: &'a P,
    /// Empty only once it has been given back.
    js: Option<Box<Context>>,
    /// Those of the last command.
    accesses: Option<Accesses>,
}

fn new_context() -> Box<Context> {
    let bridge = Rc::new(Bridge);
    let builder = Context::builder().host_hooks(bridge.clone()).job_executor(bridge.clone());
    let mut js = builder.module_loader(bridge).build().expect("nothing in this context can fail to build");
    // Folding constants takes longer than it saves in code that runs once.
    js.set_optimizer_options(OptimizerOptions::empty());
    Box::new(js)
}

/// A panic does not carry its place, so it may be Boa's or ours. The panic hook has printed which.
fn stop_for_panic(panic: &(dyn Any + Send)) -> Stop {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
    // Boa asserts that no error leaves an async generator, and a limit's error does.
    Stop::Incomplete(format!(
        "the embedded executor panicked ({message}): either an async generator hit a limit, \
         or this is a bug in loopcheck or in Boa"
    ))
}

impl<P: Platform> Drop for Realm<'_, P> {
    fn drop(&mut self) {
        if let Some(js) = self.js.take() {
            reuse::give_back(js);
        }
    }
}

impl<'a, P: Platform> Realm<'a, P> {
    fn new(platform: &'a P, precautions: Precautions, mode: Mode, is_observed: bool) -> Self {
        let subject = platform.subject();
        let Subject { program, host, limits } = subject;
        let spare = reuse::take(host);
        let is_new = spare.is_none();
        let mut js = spare.unwrap_or_else(new_context);
        runaway::limit(&mut js, limits);
        kernel::install(subject, platform.entry(), mode.variant, P::HOOKS, platform.new_state(), &mut js);
        *state(&mut js) = precautions;
        if mode.detailed {
            recording::keep(Recording::new(program.file_name(), host), &mut js);
        }
        let mut realm = Realm { platform, js: Some(js), accesses: None };
        realm.guarded(|js| {
            if is_new {
                language::align(js)?;
                readings::install(js)?;
            }
            // A page's scripts declare their variables in a scope that cannot be emptied.
            if is_new && host.is_node() {
                reuse::allow(js)?;
            }
            globals::install(js)?;
            if precautions::taken(js).watched_text {
                text_watch::watch_methods(js)?;
            }
            if mode.detailed {
                promise_rules::install(js)?;
            }
            if is_observed {
                observer::install(js)?;
            }
            platform.install(js)
        });
        realm
    }

    fn js(&mut self) -> &mut Context {
        self.js.as_mut().expect("the realm has not been dropped")
    }

    /// Runs `act`, and turns any way that it fails into a stop.
    fn guarded(&mut self, act: impl FnOnce(&mut Context) -> JsResult<()>) {
        let stop = match catch_unwind(AssertUnwindSafe(|| act(self.js()))) {
            Ok(Ok(())) => return,
            Ok(Err(_)) if kernel(self.js()).stop.is_some() => return,
            Ok(Err(error)) => runaway::stop_for(&error),
            Err(panic) => stop_for_panic(&*panic),
        };
        reuse::forbid(self.js());
        kernel(self.js()).stop.get_or_insert(stop);
    }

    fn start(&mut self, command: &CommandOf<P>) {
        let js = self.js();
        microtasks::command_started(js);
        recording::command_started(js, command);
        if let Some(job) = command.job() {
            jobs::job_started(job, js);
        }
        let kernel = kernel(js);
        kernel.clock.note_progress();
        kernel.rules.insert(Rule::RunToCompletion);
    }

    fn finish(&mut self) -> Ran<EffectOf<P>> {
        let js = self.js();
        let events = kernel::take_events::<P::State>(js);
        let lines = output::take_lines(js);
        let kernel = kernel(js);
        Ran {
            events,
            lines,
            stop: kernel.stop.clone(),
            error: kernel.error.take(),
            rules: kernel.rules,
            has_written_files: kernel.has_written_files,
            sampled: std::mem::take(&mut kernel.sampled),
            ..Ran::default()
        }
    }
}

impl<P: Platform> Execution<P::Loop> for Realm<'_, P> {
    fn run(&mut self, command: &CommandOf<P>) -> Ran<EffectOf<P>> {
        let platform = self.platform;
        self.start(command);
        if kernel(self.js()).stop.is_none() {
            self.guarded(|js| platform.run(command, js));
        }
        // A run that has been stopped is best left to a search without observation.
        self.accesses = observer::end_command(self.js()).filter(|_| kernel(self.js()).stop.is_none());
        self.finish()
    }

    fn accesses(&mut self) -> Option<Accesses> {
        self.accesses.take()
    }

    fn recording(mut self: Box<Self>) -> Recording {
        recording::take(self.js()).expect("the mode was detailed")
    }
}
