//! `MutationObserver`.
//!
//! <https://dom.spec.whatwg.org/#mutation-observers>

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use dom_query::NodeId;
use loopcheck_core::{Rule, StepKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{dom, inclusive_ancestors, lists, this_node, wrap, wrap_or_null};
use crate::{
    browser::{
        bindings::{
            idl::{DONE, array, flag, items, option, text, to_text, type_error},
            store::{construct, field, inside, own, record},
        },
        events::callbacks::ObserverCallback,
    },
    js::{Class, queue_microtask, rule},
};

#[derive(Clone)]
pub(super) enum Change {
    Attribute { name: String, old: Option<String> },
    Data { old: String },
    Children { added: Vec<NodeId>, removed: Vec<NodeId>, previous: Option<NodeId>, next: Option<NodeId> },
}

struct Options {
    children: bool,
    subtree: bool,
    /// For each that is observed: whether to keep the old value.
    attributes: Option<bool>,
    data: Option<bool>,
    filter: Option<Vec<String>>,
}

/// A "registered observer"
#[derive(Clone)]
struct Registration {
    /// Its index in [`Observers::all`].
    observer: usize,
    options: Rc<Options>,
    /// The node that it was asked for. On any other it is transient, and has followed a removed subtree.
    source: NodeId,
}

struct Observer {
    object: JsValue,
    callback: ObserverCallback,
    /// The nodes that have a registration of its, for good or for now.
    nodes: FxHashSet<NodeId>,
    transient_nodes: Vec<NodeId>,
    /// A target, its change, and whether the old value shows.
    records: Vec<(NodeId, Change, bool)>,
}

#[derive(Default)]
struct Observers {
    /// Oldest first.
    all: Vec<Observer>,
    /// Each node's "registered observer list".
    registrations: FxHashMap<NodeId, Vec<Registration>>,
    /// DOM calls them in the order in which they became pending. Every engine goes by age.
    pending: BTreeSet<usize>,
}

/// An observer's index in [`Observers::all`].
#[derive(Clone, Copy)]
struct ObserverIndex(usize);

pub(super) static MUTATION_OBSERVER: Class = Class {
    name: "MutationObserver",
    construct: |new_target, args, js| {
        let callback = ObserverCallback::given(
            args,
            "MutationObserver",
            StepKind::Microtask,
            Rule::MutationObservers,
            js,
        )?;
        let object = JsValue::from(construct(new_target, ObserverIndex(own::<Observers>(js).all.len()), js)?);
        own::<Observers>(js).all.push(Observer {
            object: object.clone(),
            callback,
            nodes: FxHashSet::default(),
            transient_nodes: Vec::new(),
            records: Vec::new(),
        });
        Ok(object)
    },
    methods: &[
        ("observe", observe),
        ("takeRecords", |this, _, js| Ok(array(take_records(inside::<ObserverIndex>(this, js)?.0, js), js))),
        ("disconnect", |this, _, js| {
            let (ObserverIndex(at), observers) = (*inside(this, js)?, own::<Observers>(js));
            let Observer { nodes, transient_nodes, records, .. } = &mut observers.all[at];
            records.clear();
            let nodes: Vec<_> = nodes.drain().chain(transient_nodes.drain(..)).collect();
            observers.unregister(at, &nodes, |_, _| true);
            DONE
        }),
    ],
    ..Class::EMPTY
};

pub(super) static MUTATION_RECORD: Class = Class {
    name: "MutationRecord",
    accessors: &[
        field!("type"),
        field!("target"),
        field!("addedNodes"),
        field!("removedNodes"),
        field!("previousSibling"),
        field!("nextSibling"),
        field!("attributeName"),
        field!("oldValue"),
    ],
    ..Class::EMPTY
};

/// Whether one kind of change is observed, and if so whether with its old value.
fn observed(
    init: &JsValue,
    name: &str,
    old_name: &str,
    is_implied: bool,
    js: &mut Context,
) -> JsResult<Option<bool>> {
    let old = option(init, old_name, js)?.map(|old| old.to_boolean());
    let is_on = option(init, name, js)?.map_or(is_implied || old.is_some(), |given| given.to_boolean());
    if !is_on && (is_implied || old == Some(true)) {
        Err(type_error())
    } else {
        Ok(is_on.then_some(old == Some(true)))
    }
}

fn observe(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (node, init) = (this_node(args.get_or_undefined(0), js)?, args.get_or_undefined(1));
    let names = option(init, "attributeFilter", js)?
        .map(|names| items(&names, js)?.iter().map(|name| to_text(name, js)).collect());
    let filter: Option<Vec<String>> = names.transpose()?;
    let options = Options {
        attributes: observed(init, "attributes", "attributeOldValue", filter.is_some(), js)?,
        data: observed(init, "characterData", "characterDataOldValue", false, js)?,
        children: flag(init, "childList", js)?,
        subtree: flag(init, "subtree", js)?,
        filter,
    };
    if !options.children && options.attributes.is_none() && options.data.is_none() {
        return Err(type_error());
    }
    let (ObserverIndex(observer), observers) = (*inside(this, js)?, own::<Observers>(js));
    if !observers.all[observer].nodes.insert(node) {
        let nodes = [&[node], &observers.all[observer].transient_nodes[..]].concat();
        observers.unregister(observer, &nodes, |_, source| source == node);
    }
    observers.registrations.entry(node).or_default().push(Registration {
        observer,
        options: Rc::new(options),
        source: node,
    });
    DONE
}

impl Observers {
    /// Drops registrations of an observer's from `nodes`. `is_dropped` gets the node and the source.
    fn unregister(&mut self, observer: usize, nodes: &[NodeId], is_dropped: impl Fn(NodeId, NodeId) -> bool) {
        for &node in nodes {
            let list = self.registrations.entry(node).or_default();
            list.retain(|found| found.observer != observer || !is_dropped(node, found.source));
        }
    }
}

impl Options {
    /// Whether a change is wanted, and if so whether with the old value.
    fn interest(&self, change: &Change) -> Option<bool> {
        match change {
            Change::Attribute { name, .. } => {
                self.attributes.filter(|_| self.filter.as_ref().is_none_or(|names| names.contains(name)))
            }
            Change::Data { .. } => self.data,
            Change::Children { .. } => self.children.then_some(false),
        }
    }
}

/// The registrations on a node, and those above it that take in their subtree.
fn covering(node: NodeId, js: &mut Context) -> Vec<Registration> {
    let (tree, registrations) = (dom(js).tree.clone(), &own::<Observers>(js).registrations);
    let on = |holder: NodeId| {
        registrations
            .get(&holder)
            .into_iter()
            .flatten()
            .filter(move |found| holder == node || found.options.subtree)
    };
    inclusive_ancestors(&tree, node).iter().flat_map(|ancestor| on(ancestor.id)).cloned().collect()
}

/// The "interested observers", each with whether it wants the old value.
fn interested(target: NodeId, change: &Change, js: &mut Context) -> BTreeMap<usize, bool> {
    let mut interested = BTreeMap::new();
    for Registration { observer, options, .. } in covering(target, js) {
        if let Some(with_old) = options.interest(change) {
            *interested.entry(observer).or_default() |= with_old;
        }
    }
    interested
}

pub(super) fn is_attribute_observed(element: NodeId, name: &str, js: &mut Context) -> bool {
    !interested(element, &Change::Attribute { name: name.to_owned(), old: None }, js).is_empty()
}

/// "Queue a mutation record". False if no observer wants it.
pub(super) fn queue_record(target: NodeId, change: Change, js: &mut Context) -> bool {
    let interested = interested(target, &change, js);
    for (&observer, &with_old) in &interested {
        own::<Observers>(js).all[observer].records.push((target, change.clone(), with_old));
        make_pending(observer, js);
    }
    !interested.is_empty()
}

/// A subtree that is removed stays observed until its observers are next notified.
pub(super) fn follow_removed(node: NodeId, parent: NodeId, js: &mut Context) {
    for registration in covering(parent, js).into_iter().filter(|found| found.options.subtree) {
        make_pending(registration.observer, js);
        let Observers { all, registrations, .. } = own(js);
        all[registration.observer].transient_nodes.push(node);
        registrations.entry(node).or_default().push(registration);
    }
}

/// "Queue a mutation observer microtask", unless one is queued.
fn make_pending(observer: usize, js: &mut Context) {
    if own::<Observers>(js).pending.is_empty() {
        queue_microtask(js, Rule::MutationObservers, "the microtask for mutation observers", notify);
    }
    own::<Observers>(js).pending.insert(observer);
}

/// "Notify mutation observers"
fn notify(js: &mut Context) -> JsResult<()> {
    rule(js, Rule::MutationObservers);
    for at in std::mem::take(&mut own::<Observers>(js).pending) {
        let observers = own::<Observers>(js);
        let Observer { object, callback, transient_nodes, .. } = &mut observers.all[at];
        let (object, callback, nodes) = (object.clone(), callback.clone(), std::mem::take(transient_nodes));
        observers.unregister(at, &nodes, |node, source| node != source);
        callback.call(&object, take_records(at, js), js)?;
    }
    Ok(())
}

fn take_records(at: usize, js: &mut Context) -> Vec<JsValue> {
    let records = std::mem::take(&mut own::<Observers>(js).all[at].records);
    records.into_iter().map(|(target, change, with_old)| to_record(target, change, with_old, js)).collect()
}

fn to_record(target: NodeId, change: Change, with_old: bool, js: &mut Context) -> JsValue {
    let (kind, name, old, (added, removed, previous, next)) = match change {
        Change::Attribute { name, old } => ("attributes", Some(name), old, Default::default()),
        Change::Data { old } => ("characterData", None, Some(old), Default::default()),
        Change::Children { added, removed, previous, next } => {
            ("childList", None, None, (added, removed, previous, next))
        }
    };
    let fields = [
        ("type", text(kind)),
        ("target", wrap(target, js).into()),
        ("addedNodes", lists::fixed(added, js)),
        ("removedNodes", lists::fixed(removed, js)),
        ("previousSibling", wrap_or_null(previous, js)),
        ("nextSibling", wrap_or_null(next, js)),
        ("attributeName", name.map_or(JsValue::null(), |name| text(&name))),
        ("oldValue", old.filter(|_| with_old).map_or(JsValue::null(), |old| text(&old))),
    ];
    record(&MUTATION_RECORD, fields, js)
}
