//! A target's "event listener list".
//!
//! <https://dom.spec.whatwg.org/#concept-event-listener>

use std::{cell::Cell, collections::BTreeMap, rc::Rc};

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use rustc_hash::FxHashMap;

use super::{abort, modelled_events, nodes, target::this_target};
use crate::{
    browser::bindings::{
        idl::{DONE, flag, option, text_argument, type_error},
        store::table,
    },
    js::current_line,
};

/// A target has at most one listener with the same of these.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Identity {
    pub kind: String,
    /// `None` stands for the target's event handler, such as `onclick`.
    pub callback: Option<JsObject>,
    pub capture: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Options {
    pub once: bool,
    pub passive: bool,
}

pub(crate) struct Listener {
    pub identity: Identity,
    pub options: Options,
    pub is_removed: Cell<bool>,
    /// Where it was added, for a trace.
    pub line: Option<u32>,
    serial: u64,
}

/// Indexed, so that no operation has to pass listeners that it is not about.
#[derive(Default)]
struct List {
    by_identity: FxHashMap<Identity, Rc<Listener>>,
    /// Each type's listeners, by their serial.
    by_kind: FxHashMap<String, BTreeMap<u64, Rc<Listener>>>,
    next_serial: u64,
}

impl Identity {
    pub fn of_handler(kind: &str) -> Identity {
        Identity { kind: kind.to_owned(), callback: None, capture: false }
    }

    /// What the arguments of `addEventListener` and `removeEventListener` have in common.
    fn given(args: &[JsValue], js: &mut Context) -> JsResult<Option<Identity>> {
        let kind = text_argument(args, 0, js)?;
        let (callback, options) = (args.get(1).ok_or_else(type_error)?, args.get_or_undefined(2));
        let capture = if options.is_object() { flag(options, "capture", js)? } else { options.to_boolean() };
        if callback.is_null_or_undefined() {
            return Ok(None);
        }
        Ok(Some(Identity { kind, callback: Some(callback.as_object().ok_or_else(type_error)?), capture }))
    }
}

/// "Add an event listener". Gives it back, unless it was there already.
pub(crate) fn add(
    target: &JsObject,
    identity: Identity,
    options: Options,
    js: &mut Context,
) -> JsResult<Option<Rc<Listener>>> {
    modelled_events::check_listener(target, &identity, js)?;
    let line = current_line(js);
    let list = table::<List>(js).entry(target.clone()).or_default();
    if list.by_identity.contains_key(&identity) {
        return Ok(None);
    }
    list.next_serial += 1;
    let serial = list.next_serial;
    let listener = Rc::new(Listener { identity, options, is_removed: Cell::new(false), line, serial });
    list.by_kind.entry(listener.identity.kind.clone()).or_default().insert(serial, listener.clone());
    list.by_identity.insert(listener.identity.clone(), listener.clone());
    Ok(Some(listener))
}

/// "Remove an event listener"
pub(crate) fn remove(target: &JsObject, identity: &Identity, js: &mut Context) {
    if let Some(list) = table::<List>(js).get_mut(target)
        && let Some(listener) = list.by_identity.remove(identity)
        && let Some(alike) = list.by_kind.get_mut(&identity.kind)
    {
        listener.is_removed.set(true);
        alike.remove(&listener.serial);
    }
}

/// The listeners for one type of event as they are now, oldest first.
pub(crate) fn snapshot(target: &JsObject, kind: &str, js: &mut Context) -> Vec<Rc<Listener>> {
    let alike = table::<List>(js).get(target).and_then(|list| list.by_kind.get(kind));
    alike.into_iter().flat_map(BTreeMap::values).cloned().collect()
}

/// The "default passive value"
fn is_passive_by_default(target: &JsObject, kind: &str, js: &mut Context) -> bool {
    matches!(kind, "touchstart" | "touchmove" | "wheel")
        && (nodes::of(js).is_whole_page(target, js) || nodes::of(js).has_tag(target, &["html", "body"], js))
}

pub(crate) fn add_event_listener(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let target = this_target(this, js)?;
    let identity = Identity::given(args, js)?;
    let given = args.get(2).filter(|given| given.is_object()).cloned().unwrap_or_default();
    let (once, passive) = (flag(&given, "once", js)?, option(&given, "passive", js)?);
    let signal = abort::signal_option(&given, js)?;
    // Feature tests give no callback, and watch which options are read.
    let Some(identity) = identity else { return DONE };
    let passive =
        passive.map_or_else(|| is_passive_by_default(&target, &identity.kind, js), |on| on.to_boolean());
    let options = Options { once, passive };
    let Some(signal) = signal else { return add(&target, identity, options, js).and(DONE) };
    if abort::reason(&signal, js)?.is_none()
        && let Some(listener) = add(&target, identity, options, js)?
    {
        abort::on_abort(&signal, js, move |_, js| {
            if !listener.is_removed.get() {
                remove(&target, &listener.identity, js);
            }
            Ok(())
        })?;
    }
    DONE
}

pub(crate) fn remove_event_listener(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let target = this_target(this, js)?;
    if let Some(identity) = Identity::given(args, js)? {
        remove(&target, &identity, js);
    }
    DONE
}
