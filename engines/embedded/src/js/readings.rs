//! The values that a program gets from clocks and from chance.

use std::hash::{Hash, Hasher};

use boa_engine::{Context, JsObject, JsResult, JsValue, NativeFunction, object::FunctionObjectBuilder};
use loopcheck_model::{Sample, SampleKind};
use rustc_hash::FxHasher;

use super::{
    kernel::kernel,
    location,
    objects::{define_hidden, function, get, set},
    stop::{check_running, refuse},
};

/// How many calls tell one place that reads the clock from another.
const FRAMES_OF_A_PLACE: usize = 8;

/// The time that the program would see, without its asking.
pub(crate) fn clock_now(js: &mut Context) -> u64 {
    kernel(js).clock.now_ms()
}

/// A timer that was set for `due`, by [`clock_now`], is about to run.
pub(crate) fn advance_clock_to(js: &mut Context, due: u64) {
    kernel(js).clock.advance_to(due);
}

/// Of a usual, a least and a most length of time, the one for this run.
pub(crate) fn by_variant(js: &mut Context, lengths_ms: [u64; 3]) -> u64 {
    lengths_ms[kernel(js).variant.pace as usize]
}

/// A wait that no deadline fixes has passed. See [`by_variant`].
pub(crate) fn pass_time(js: &mut Context, lengths_ms: [u64; 3]) {
    let waited = by_variant(js, lengths_ms);
    kernel(js).clock.pass(waited);
}

fn note_sample(kind: SampleKind, js: &mut Context) {
    if !kernel(js).sampled.has(kind) {
        let at = location::on_stack(js);
        kernel(js).sampled.add(Sample { kind, at });
    }
}

/// Reads the clock for the program, as `Date.now()` and `performance.now()`.
fn read(js: &mut Context) -> JsResult<(f64, f64)> {
    check_running(js)?;
    note_sample(SampleKind::Clock, js);
    let mut place = FxHasher::default();
    js.stack_trace().take(FRAMES_OF_A_PLACE).for_each(|frame| frame.position().position.hash(&mut place));
    let kernel = kernel(js);
    kernel.clock.read(place.finish(), &mut kernel.events);
    let now = kernel.clock.now_ms() as f64;
    let (date, performance) = kernel.variant.epoch;
    Ok((date + now, performance + now))
}

pub(crate) fn performance_now(js: &mut Context) -> JsResult<f64> {
    Ok(read(js)?.1)
}

/// The `nth` of some ids whose real values are the host's own business.
pub(crate) fn arbitrary_id(nth: usize, js: &mut Context) -> f64 {
    note_sample(SampleKind::Id, js);
    f64::from(kernel(js).variant.first_id) + nth as f64
}

/// One of two answers about text that the model cannot know. Another run gets the other.
pub(crate) fn either<T>(usual: T, other: T, js: &mut Context) -> T {
    note_sample(SampleKind::Unknowable, js);
    if kernel(js).variant.is_contrary { other } else { usual }
}

/// Whether this run goes the other way, in a detail that each engine settles for itself.
pub(super) fn is_another_engine(js: &mut Context) -> bool {
    note_sample(SampleKind::Engine, js);
    kernel(js).variant.is_another_engine
}

fn random(_: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    note_sample(SampleKind::Chance, js);
    let variant = &mut kernel(js).variant;
    let (value, step) = variant.chance;
    variant.chance.0 = (value + step).fract();
    Ok(value.into())
}

/// Takes over `Math.random` and `Date`.
pub(super) fn install(js: &mut Context) -> JsResult<()> {
    let math = js.intrinsics().objects().math();
    set(&math, "random", function(js, "random", random), js)?;
    define_hidden(&js.global_object(), "Date", date(js)?);
    Ok(())
}

/// Boa's `Date`, but on our clock.
fn date(js: &mut Context) -> JsResult<JsObject> {
    let construct = |new_target: &JsValue, args: &[JsValue], js: &mut Context| {
        let Some(new_target) = new_target.as_object() else {
            return Err(refuse(js, "`Date()` without `new`"));
        };
        let args = if args.is_empty() { vec![read(js)?.0.into()] } else { args.to_vec() };
        let original = js.intrinsics().constructors().date().constructor();
        original.construct(&args, Some(&new_target), js).map(JsValue::from)
    };
    let builder = FunctionObjectBuilder::new(js.realm(), NativeFunction::from_fn_ptr(construct));
    let date: JsObject = builder.name("Date").length(7).constructor(true).build().into();
    let original = js.intrinsics().constructors().date().clone();
    for name in ["prototype", "parse", "UTC"] {
        define_hidden(&date, name, get(&original.constructor().into(), name, js)?);
    }
    define_hidden(&date, "now", function(js, "now", |_, _, js| Ok(read(js)?.0.into())));
    define_hidden(&original.prototype(), "constructor", date.clone());
    Ok(date)
}
