//! What each command of an observed run uses. `rewrite::observed` inserts the calls that tell.
//!
//! A command's accesses are exhaustive only if the host [starts](observe_callback) it so, and only
//! until it does something that is not followed step by step. All that such a command can share
//! with another is variables, which are known by name, and what the host notes itself.

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, builtins::function::OrdinaryFunction};
use loopcheck_model::Accesses;
use rustc_hash::FxHashMap;

use super::{
    compiled::sources,
    objects::{Method, call, closure, get, intercept, own_value},
    rewrite::is_simple_source,
    text::string,
};

struct Observer {
    accesses: Accesses,
    /// The variables that have been used step by step, each with the value of any global of its name.
    /// Anything can assign a global as a property of the window, so only its value shows that.
    followed: FxHashMap<String, Option<JsValue>>,
    /// The host's functions that note all that they use.
    trusted: Vec<JsObject>,
    /// Whether nothing will use the result of the trusted function that is being called.
    drops_result: bool,
    /// The program has done what observation cannot follow, or what could show it the inserted calls.
    has_lost_track: bool,
    /// How many sources the earlier commands compiled.
    sources: usize,
    to_string: JsValue,
}

fn observer(js: &mut Context) -> Option<&mut Observer> {
    js.host_defined_mut().get_mut::<Observer>()
}

pub(crate) fn is_observed(js: &mut Context) -> bool {
    observer(js).is_some()
}

fn is_exhaustive(js: &mut Context) -> bool {
    observer(js).is_some_and(|observer| observer.accesses.is_exhaustive)
}

/// Makes a new realm an observed one.
pub(super) fn install(js: &mut Context) -> JsResult<()> {
    let functions = js.intrinsics().constructors().function().prototype();
    let to_string = get(&functions.clone().into(), "toString", js)?;
    js.insert_data(Observer {
        accesses: Accesses::default(),
        followed: FxHashMap::default(),
        trusted: Vec::new(),
        drops_result: false,
        has_lost_track: false,
        sources: 0,
        to_string,
    });
    intercept(
        &functions,
        "toString",
        |to_string, this, args, js| {
            lose_track(js);
            call(to_string, this, args, js)
        },
        js,
    )
}

/// The source of a function, for the host's own use.
pub(crate) fn function_source(function: &JsObject, js: &mut Context) -> JsResult<String> {
    let to_string = match observer(js) {
        Some(observer) => observer.to_string.clone(),
        None => get(&js.intrinsics().constructors().function().prototype().into(), "toString", js)?,
    };
    Ok(call(&to_string, &function.clone().into(), &[], js)?.to_string(js)?.to_std_string_lossy())
}

/// Says that a global function of the host's notes all that it uses.
pub(crate) fn trust_global(name: &str, js: &mut Context) -> JsResult<()> {
    if is_observed(js) {
        let function = js.global_object().get(string(name), js)?.as_object();
        if let Some(observer) = observer(js) {
            observer.trusted.extend(function);
        }
    }
    Ok(())
}

/// The command will do nothing but call `callback`, apart from what the host notes.
pub(crate) fn observe_callback(callback: &JsValue, js: &mut Context) -> JsResult<()> {
    let is_simple = is_observed(js) && is_simple_function(callback, js)?;
    note_accesses(js, |accesses| accesses.is_exhaustive = is_simple);
    Ok(())
}

/// Records what the host uses for the command, if the run is observed.
pub(crate) fn note_accesses(js: &mut Context, note: impl FnOnce(&mut Accesses)) {
    if let Some(observer) = observer(js) {
        note(&mut observer.accesses);
    }
}

/// The command does something that is not followed step by step.
pub(crate) fn note_unknown_access(js: &mut Context) {
    note_accesses(js, |accesses| accesses.is_exhaustive = false);
}

/// Whether nothing will use the result of this call. A trusted function must ask before it runs other code.
pub(crate) fn is_result_dropped(js: &mut Context) -> bool {
    observer(js).is_some_and(|observer| std::mem::take(&mut observer.drops_result))
}

pub(super) fn lose_track(js: &mut Context) {
    if let Some(observer) = observer(js) {
        observer.has_lost_track = true;
    }
}

/// What the command that has just ended used.
pub(super) fn end_command(js: &mut Context) -> Option<Accesses> {
    if !is_observed(js) {
        return None;
    }
    let (global, sources) = (js.global_object(), sources(js).clone());
    let observer = observer(js)?;
    let mut accesses = std::mem::take(&mut observer.accesses);
    let new_sources = &sources[observer.sources..];
    observer.sources = sources.len();
    let unobserved: Vec<_> =
        sources.iter().map(|source| source.unobserved.as_ref()).collect::<Option<_>>()?;
    if accesses.is_exhaustive {
        return (!observer.has_lost_track).then_some(accesses);
    }
    for (name, old) in &mut observer.followed {
        let new = own_value(&global, string(name));
        let has_changed = match (&*old, &new) {
            (Some(old), Some(new)) => !JsValue::same_value(old, new),
            (old, new) => old.is_some() != new.is_some(),
        };
        *old = new;
        // A new script can declare a variable that hides a global.
        let may_be_hidden = new_sources.iter().any(|source| source.facts.mentions(&[name]));
        if has_changed
            || may_be_hidden
            || unobserved.iter().any(|variables| variables.assigned.contains(name))
        {
            accesses.update(name);
        } else if unobserved.iter().any(|variables| variables.read.contains(name)) {
            accesses.reads.insert(name.clone());
        }
    }
    (!observer.has_lost_track).then_some(accesses)
}

/// The methods of the hidden global. Those that come before an expression give a function to pass it through.
pub(super) const HOOKS: &[Method] = &[
    ("reads", reads),
    ("assigns", assigns),
    ("assignsOwn", assigns_own),
    ("uses", uses),
    ("operand", operand),
    ("callee", |_, args, js| callee(args, false, js)),
    ("calleeOfDropped", |_, args, js| callee(args, true, js)),
    ("calleeOfReturned", |_, args, js| {
        // The host drops what the command's own callback returns.
        let is_dropped = is_exhaustive(js) && js.stack_trace().count() == 1;
        callee(args, is_dropped, js)
    }),
];

fn pass_through(js: &mut Context) -> JsResult<JsValue> {
    Ok(closure(js, (), |_, args, (), _| Ok(args.get_or_undefined(0).clone())).into())
}

fn text_of(value: &JsValue) -> String {
    value.as_string().map(|text| text.to_std_string_lossy()).unwrap_or_default()
}

/// Follows a name that may be a variable, or else a global. True if it can only be a variable.
fn follow(name: &str, js: &mut Context) -> JsResult<bool> {
    let global = js.global_object();
    let value = own_value(&global, string(name));
    let is_global = global.has_property(string(name), js)?;
    // It has a getter, or is an element, or has yet to be built.
    if is_global && value.is_none() {
        note_unknown_access(js);
    }
    if let Some(observer) = observer(js) {
        observer.followed.entry(name.to_owned()).or_insert(value);
    }
    Ok(!is_global)
}

fn reads(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let name = text_of(args.get_or_undefined(0));
    if is_exhaustive(js) {
        follow(&name, js)?;
    }
    note_accesses(js, |accesses| _ = accesses.reads.insert(name));
    pass_through(js)
}

fn assigns(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let name = text_of(args.get_or_undefined(1));
    // Anything can read a global as a property of the window.
    if is_exhaustive(js) && !follow(&name, js)? {
        note_unknown_access(js);
    }
    note_accesses(js, |accesses| accesses.update(&name));
    assigns_own(this, args, js)
}

/// The old value may be an operand. If it cannot be read, the variable has not been declared.
fn assigns_own(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    if is_exhaustive(js)
        && !call(args.get_or_undefined(0), &JsValue::undefined(), &[], js).is_ok_and(|old| !old.is_object())
    {
        note_unknown_access(js);
    }
    pass_through(js)
}

fn uses(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    note_unknown_access(js);
    note_accesses(js, |accesses| {
        accesses.reads.extend(text_of(args.get_or_undefined(0)).split_terminator(' ').map(str::to_owned));
        accesses.writes.extend(text_of(args.get_or_undefined(1)).split_terminator(' ').map(str::to_owned));
    });
    pass_through(js)
}

fn operand(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let value = args.get_or_undefined(0);
    if value.is_object() {
        note_unknown_access(js);
    }
    Ok(value.clone())
}

fn callee(args: &[JsValue], is_dropped: bool, js: &mut Context) -> JsResult<JsValue> {
    let callee = args.get_or_undefined(0).clone();
    let is_trusted =
        callee.as_object().zip(observer(js)).is_some_and(|(it, observer)| observer.trusted.contains(&it));
    if !is_trusted && is_exhaustive(js) && !is_simple_function(&callee, js)? {
        note_unknown_access(js);
    }
    if !is_trusted || !is_dropped {
        return Ok(callee);
    }
    let set_dropped = |is_dropped, js: &mut Context| {
        if let Some(observer) = observer(js) {
            observer.drops_result = is_dropped;
        }
    };
    let dropping = closure(js, callee, move |this, args, callee, js| {
        set_dropped(true, js);
        let result = call(callee, this, args, js);
        set_dropped(false, js);
        result
    });
    Ok(dropping.into())
}

fn is_simple_function(value: &JsValue, js: &mut Context) -> JsResult<bool> {
    match value.as_object().filter(JsObject::is::<OrdinaryFunction>) {
        Some(function) => Ok(is_simple_source(&function_source(&function, js)?)),
        None => Ok(false),
    }
}
