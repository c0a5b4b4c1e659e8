//! Which mutation observers hear of a change, and when.
//!
//! <https://dom.spec.whatwg.org/#mutation-observers>

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use boa_engine::{Context, JsResult};
use dom_query::NodeId;
use loopcheck_core::Rule;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    browser::{
        bindings::store::own,
        dom::data::{document::tree_unseen, nodes::inclusive_ancestors},
    },
    js::{queue_microtask, rule},
};

#[derive(Clone)]
pub(crate) enum Change {
    Attribute { name: String, old: Option<String> },
    Data { old: String },
    Children { added: Vec<NodeId>, removed: Vec<NodeId>, previous: Option<NodeId>, next: Option<NodeId> },
}

pub(crate) struct Record {
    pub target: NodeId,
    pub change: Change,
    /// Whether the old value shows.
    pub with_old: bool,
}

pub(crate) struct Options {
    pub children: bool,
    pub subtree: bool,
    /// For each that is observed: whether to keep the old value.
    pub attributes: Option<bool>,
    pub data: Option<bool>,
    pub filter: Option<Vec<String>>,
}

type Callback = Rc<dyn Fn(Vec<Record>, &mut Context) -> JsResult<()>>;

/// An observer's index in [`Observers::all`].
#[derive(Clone, Copy)]
pub(crate) struct ObserverId(usize);

struct Observer {
    callback: Callback,
    /// The nodes that it was asked to observe.
    nodes: FxHashSet<NodeId>,
    /// The removed subtrees that it follows until it is next notified.
    transient_nodes: Vec<NodeId>,
    records: Vec<Record>,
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

#[derive(Default)]
struct Observers {
    /// Oldest first.
    all: Vec<Observer>,
    /// Each node's "registered observer list".
    registrations: FxHashMap<NodeId, Vec<Registration>>,
    /// DOM calls them in the order in which they became pending. Every engine goes by age.
    pending: BTreeSet<usize>,
}

pub(crate) fn add(callback: Callback, js: &mut Context) -> ObserverId {
    let all = &mut own::<Observers>(js).all;
    all.push(Observer {
        callback,
        nodes: FxHashSet::default(),
        transient_nodes: Vec::new(),
        records: Vec::new(),
    });
    ObserverId(all.len() - 1)
}

pub(crate) fn observe(ObserverId(observer): ObserverId, node: NodeId, options: Options, js: &mut Context) {
    let observers = own::<Observers>(js);
    let is_new = observers.all[observer].nodes.insert(node);
    if !is_new {
        let nodes = [&[node], &observers.all[observer].transient_nodes[..]].concat();
        observers.unregister(observer, &nodes, |_, source| source == node);
    }
    let registration = Registration { observer, options: Rc::new(options), source: node };
    observers.registrations.entry(node).or_default().push(registration);
}

pub(crate) fn disconnect(ObserverId(observer): ObserverId, js: &mut Context) {
    let observers = own::<Observers>(js);
    let Observer { nodes, transient_nodes, records, .. } = &mut observers.all[observer];
    records.clear();
    let nodes: Vec<_> = nodes.drain().chain(transient_nodes.drain(..)).collect();
    observers.unregister(observer, &nodes, |_, _| true);
}

pub(crate) fn take_records(ObserverId(observer): ObserverId, js: &mut Context) -> Vec<Record> {
    std::mem::take(&mut own::<Observers>(js).all[observer].records)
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
    let (tree, registrations) = (tree_unseen(js), &own::<Observers>(js).registrations);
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

pub(crate) fn is_attribute_observed(element: NodeId, name: &str, js: &mut Context) -> bool {
    !interested(element, &Change::Attribute { name: name.to_owned(), old: None }, js).is_empty()
}

/// "Queue a mutation record". False if no observer wants it.
pub(crate) fn queue_record(target: NodeId, change: Change, js: &mut Context) -> bool {
    let interested = interested(target, &change, js);
    for (&observer, &with_old) in &interested {
        own::<Observers>(js).all[observer].records.push(Record { target, change: change.clone(), with_old });
        make_pending(observer, js);
    }
    !interested.is_empty()
}

/// A subtree that is removed stays observed until its observers are next notified.
pub(crate) fn follow_removed(node: NodeId, parent: NodeId, js: &mut Context) {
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
    for observer in std::mem::take(&mut own::<Observers>(js).pending) {
        let observers = own::<Observers>(js);
        let transient_nodes = std::mem::take(&mut observers.all[observer].transient_nodes);
        observers.unregister(observer, &transient_nodes, |node, source| node != source);
        let callback = observers.all[observer].callback.clone();
        callback(take_records(ObserverId(observer), js), js)?;
    }
    Ok(())
}
