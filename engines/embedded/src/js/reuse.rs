//! Using one of Boa's contexts for run after run.
//!
//! Making the built-in objects and compiling the program cost more than the rest of a run. So a
//! thread keeps its last context, and uses it again if the run has provably left no trace in it.

use std::{
    cell::Cell,
    mem::ManuallyDrop,
    path::{Path, PathBuf},
    sync::Arc,
};

use boa_engine::{Context, JsArgs, JsObject, JsResult, Script, builtins::proxy::Proxy};
use loopcheck_core::Host;

use super::{
    kernel::kernel,
    objects::{Interceptor, call, intercept},
    snapshot::Snapshot,
};

/// Enough for a program, its imports and Node's libraries. Each makes garbage collection slower.
const MOST_SCRIPTS: usize = 12;

/// Boa's interner and table of shapes only ever grow.
const MOST_RUNS: usize = 500;

thread_local! {
    /// Never dropped with its thread, by when Boa's heap may be gone. See [`drop_spare_context`].
    static SPARE: ManuallyDrop<Cell<Option<Box<Context>>>> = const { ManuallyDrop::new(Cell::new(None)) };
}

/// What stays in a context from one run to the next.
struct Kept {
    host: Host,
    snapshot: Snapshot,
    runs: usize,
    /// The most recently used last.
    scripts: Vec<KeptScript>,
}

struct KeptScript {
    text: Arc<str>,
    path: PathBuf,
    /// A run that loads one file twice must get two sets of template objects.
    is_free: bool,
    made: Script,
}

/// A context that is as it was at [`allow`], if this thread has one.
pub(super) fn take(host: Host) -> Option<Box<Context>> {
    let mut js = SPARE.with(|spare| spare.take())?;
    let mut kept = js.remove_data::<Kept>().filter(|kept| kept.host == host && kept.runs < MOST_RUNS)?;
    let has_declarations = js.realm().scope().num_bindings() > 0;
    if has_declarations || !kept.snapshot.restore(&mut js) {
        return None;
    }
    kept.runs += 1;
    kept.scripts.drain(..kept.scripts.len().saturating_sub(MOST_SCRIPTS));
    kept.scripts.iter_mut().for_each(|script| script.is_free = true);
    js.host_defined_mut().clear();
    js.clear_kept_objects();
    js.insert_data(*kept);
    Some(js)
}

/// Makes a new context fit for reuse.
pub(super) fn allow(js: &mut Context) -> JsResult<()> {
    let forbid_on_builtins: Interceptor = |define, this, args, js| {
        let is_builtin = |it: &JsObject| js.get_data::<Kept>().is_some_and(|kept| kept.snapshot.contains(it));
        if args.get_or_undefined(0).as_object().is_some_and(|it| it.is::<Proxy>() || is_builtin(&it)) {
            forbid(js);
        }
        call(define, this, args, js)
    };
    let object = js.intrinsics().constructors().object().constructor();
    intercept(&object, "defineProperty", forbid_on_builtins, js)?;
    intercept(&object, "defineProperties", forbid_on_builtins, js)?;
    intercept(&js.intrinsics().objects().reflect(), "defineProperty", forbid_on_builtins, js)?;
    let kept = Kept { host: kernel(js).host, snapshot: Snapshot::take(js), runs: 0, scripts: Vec::new() };
    js.insert_data(kept);
    Ok(())
}

/// The run is about to do something whose traces a snapshot would not show.
pub(super) fn forbid(js: &mut Context) {
    js.remove_data::<Kept>();
}

/// Offers the context of a run that is over.
pub(super) fn give_back(js: Box<Context>) {
    if js.has_data::<Kept>() {
        SPARE.with(|spare| spare.set(Some(js)));
    }
}

/// For a thread that is about to end.
pub(crate) fn drop_spare_context() {
    SPARE.with(|spare| spare.take());
}

/// The script that an earlier run made of this source, or else the one that `compile` makes.
pub(super) fn script(
    text: &Arc<str>,
    path: &Path,
    js: &mut Context,
    compile: impl FnOnce(&mut Context) -> JsResult<Script>,
) -> JsResult<Script> {
    let Some(Kept { scripts, .. }) = js.host_defined_mut().get_mut() else { return compile(js) };
    let fits = |it: &KeptScript| it.is_free && it.path == path && it.text == *text;
    let mut script = match scripts.iter().position(fits) {
        Some(at) => scripts.remove(at),
        None => KeptScript { text: text.clone(), path: path.to_owned(), is_free: false, made: compile(js)? },
    };
    script.is_free = false;
    let made = script.made.clone();
    if let Some(Kept { scripts, .. }) = js.host_defined_mut().get_mut() {
        scripts.push(script);
    }
    Ok(made)
}
