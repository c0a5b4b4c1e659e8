//! The state of a realm. This is the base of `js`, and knows none of the modules that use it.
//!
//! Each module keeps its own state, in a type that is private to it. Only [`Kernel`] and the host's
//! [`HostState`] must be there from the start, and [`install`] takes both.

use std::{any::Any, path::Path, rc::Rc};

use boa_engine::Context;
use loopcheck_core::{Host, Limits, RuleSet, Thrown};
use loopcheck_model::{Event, ProgramClock, Sampled, Stop, Subject, Variant};

use super::hooks::HostHooks;

/// What is fixed for a run, and what the loop is told after each command.
pub(super) struct Kernel {
    pub host: Host,
    pub limits: Limits,
    /// The path that the entry point is compiled under.
    pub entry: Rc<Path>,
    pub hooks: HostHooks,
    pub variant: Variant,
    pub clock: ProgramClock,
    /// The events of the current command. Effects are kept apart, since their type is the host's.
    pub events: Vec<Event<()>>,
    pub stop: Option<Stop>,
    /// The uncaught error that is ending the run.
    pub error: Option<Box<Thrown>>,
    pub rules: RuleSet,
    pub sampled: Sampled,
    pub has_written_files: bool,
}

/// What a host's APIs are given at the start of a run. Each host has one such type.
pub(crate) trait HostState: Any + Sized {
    /// What the APIs tell the host's loop.
    type Effect: Any;

    fn of(js: &mut Context) -> &mut Self {
        js.host_defined_mut().get_mut().expect("a host's APIs run only in that host's realms")
    }

    /// Tells the loop something, unless the run has been stopped.
    fn emit(js: &mut Context, effect: Self::Effect) {
        let kernel = kernel(js);
        if kernel.stop.is_none() {
            kernel.events.push(Event::Effect(()));
            kernel.clock.note_progress();
            effects::<Self>(js).push(effect);
        }
    }
}

struct Effects<S: HostState>(Vec<S::Effect>);

fn effects<S: HostState>(js: &mut Context) -> &mut Vec<S::Effect> {
    &mut state_or_else(js, |_| Effects::<S>(Vec::new())).0
}

/// The events since this was last called, each effect in its place.
pub(super) fn take_events<S: HostState>(js: &mut Context) -> Vec<Event<S::Effect>> {
    let mut effects = std::mem::take(effects::<S>(js)).into_iter();
    let events = kernel(js).events.drain(..).filter_map(|event| match event {
        Event::Effect(()) => effects.next().map(Event::Effect),
        Event::Read => Some(Event::Read),
        Event::Busy(ms) => Some(Event::Busy(ms)),
    });
    events.collect()
}

/// The first thing that is done to a context in a run.
pub(super) fn install(
    subject: Subject,
    entry: &Path,
    variant: Variant,
    hooks: HostHooks,
    host_state: impl HostState,
    js: &mut Context,
) {
    js.insert_data(host_state);
    js.insert_data(Kernel {
        host: subject.host,
        limits: subject.limits,
        entry: entry.into(),
        hooks,
        variant,
        clock: ProgramClock::new(variant),
        events: Vec::new(),
        stop: None,
        error: None,
        rules: RuleSet::default(),
        sampled: Sampled::default(),
        has_written_files: false,
    });
}

pub(super) fn kernel(js: &mut Context) -> &mut Kernel {
    js.host_defined_mut().get_mut().expect("every run starts with `install`")
}

/// The realm's one `T`, which is made on first use.
pub(crate) fn state<T: Any + Default>(js: &mut Context) -> &mut T {
    state_or_else(js, |_| T::default())
}

/// The same for a type that has no default.
pub(crate) fn state_or_else<T: Any>(js: &mut Context, make: impl FnOnce(&mut Context) -> T) -> &mut T {
    if !js.has_data::<T>() {
        let made = make(js);
        js.insert_data(made);
    }
    js.host_defined_mut().get_mut().expect("it is there, or has just been made")
}

pub(crate) fn host(js: &mut Context) -> Host {
    kernel(js).host
}

pub(super) fn is_node_before(major: u32, js: &mut Context) -> bool {
    matches!(host(js), Host::Node(node) if node.major < major)
}

/// Records that a real run would have changed the disk.
pub(crate) fn note_file_write(js: &mut Context) {
    kernel(js).has_written_files = true;
}
