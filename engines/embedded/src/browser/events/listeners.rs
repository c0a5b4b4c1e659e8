//! A target's "event listener list".
//!
//! <https://dom.spec.whatwg.org/#concept-event-listener>

use std::{cell::Cell, collections::BTreeMap, rc::Rc};

use boa_engine::{Context, JsObject, JsResult};
use rustc_hash::FxHashMap;

use super::modelled_events;
use crate::{browser::bindings::store::table, js::current_line};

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
}

/// "Add an event listener". Gives it back, unless it was there already.
pub(crate) fn add(
    target: &JsObject,
    identity: Identity,
    options: Options,
    js: &mut Context,
) -> JsResult<Option<Rc<Listener>>> {
    modelled_events::check_listener(target, &identity.kind, identity.capture, js)?;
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
