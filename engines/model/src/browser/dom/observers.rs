//! `MutationObserver`.
//!
//! <https://dom.spec.whatwg.org/#mutation-observers>

use std::collections::BTreeSet;

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use dom_query::NodeId;
use loopcheck_core::{Rule, StepKind};

use super::{dom, inclusive_ancestors, lists, this_node, wrap, wrap_or_null};
use crate::{
    browser::api::{
        callbacks::invoke_reporting,
        store::{
            DONE, array, callback_argument, construct, field, flag, inside, items, option, own, record, text,
            to_text, type_error,
        },
    },
    js::{Class, announce_from, current_line, queue_microtask, rule},
};

#[derive(Clone)]
pub(super) enum Change {
    Attribute { name: String, old: Option<String> },
    Data { old: String },
    Children { added: Vec<NodeId>, removed: Vec<NodeId>, previous: Option<NodeId>, next: Option<NodeId> },
}

#[derive(Clone)]
struct Options {
    children: bool,
    subtree: bool,
    /// For each that is observed: whether to keep the old value.
    attributes: Option<bool>,
    data: Option<bool>,
    filter: Option<Vec<String>>,
}

struct Registration {
    node: NodeId,
    options: Options,
    /// If it is transient: the node whose registration followed a removed subtree here.
    source: Option<NodeId>,
}

struct Observer {
    object: JsValue,
    callback: JsObject,
    /// Where it was made, for a trace.
    line: Option<u32>,
    registrations: Vec<Registration>,
    /// A target, its change, and whether the old value shows.
    records: Vec<(NodeId, Change, bool)>,
}

#[derive(Default)]
struct Observers {
    /// Oldest first.
    all: Vec<Observer>,
    /// DOM calls them in the order in which they became pending. Every engine goes by age.
    pending: BTreeSet<usize>,
}

/// An observer's place in [`Observers::all`].
struct Place(usize);

pub(super) static MUTATION_OBSERVER: Class = Class {
    name: "MutationObserver",
    construct: |new_target, args, js| {
        let (callback, line) = (callback_argument(args)?, current_line(js));
        let object = JsValue::from(construct(new_target, Place(own::<Observers>(js).all.len()), js)?);
        own::<Observers>(js).all.push(Observer {
            object: object.clone(),
            callback,
            line,
            registrations: Vec::new(),
            records: Vec::new(),
        });
        Ok(object)
    },
    methods: &[
        ("observe", observe),
        ("takeRecords", |this, _, js| Ok(take_records(inside::<Place>(this, js)?.0, js))),
        ("disconnect", |this, _, js| {
            let observer = observer(this, js)?;
            (observer.registrations, observer.records) = (Vec::new(), Vec::new());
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

fn observer<'a>(this: &JsValue, js: &'a mut Context) -> JsResult<&'a mut Observer> {
    let Place(at) = *inside(this, js)?;
    Ok(&mut own::<Observers>(js).all[at])
}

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
    let registrations = &mut observer(this, js)?.registrations;
    registrations.retain(|other| other.source.unwrap_or(other.node) != node);
    registrations.push(Registration { node, options, source: None });
    DONE
}

impl Observer {
    /// Its registrations that cover the first of `ancestors`.
    fn covering(&self, ancestors: &[NodeId]) -> impl Iterator<Item = &Registration> {
        let covers = |found: &&Registration| {
            if found.options.subtree { ancestors.contains(&found.node) } else { ancestors[0] == found.node }
        };
        self.registrations.iter().filter(covers)
    }

    /// Whether it wants a change, and if so whether with the old value.
    fn interest(&self, ancestors: &[NodeId], change: &Change) -> Option<bool> {
        let wanted = self.covering(ancestors).filter_map(|Registration { options, .. }| match change {
            Change::Attribute { name, .. } => options
                .attributes
                .filter(|_| options.filter.as_ref().is_none_or(|names| names.contains(name))),
            Change::Data { .. } => options.data,
            Change::Children { .. } => options.children.then_some(false),
        });
        wanted.max()
    }
}

fn ancestor_ids(node: NodeId, js: &mut Context) -> Vec<NodeId> {
    inclusive_ancestors(&dom(js).tree, node).iter().map(|node| node.id).collect()
}

pub(super) fn is_attribute_observed(element: NodeId, name: &str, js: &mut Context) -> bool {
    let (ancestors, change) =
        (ancestor_ids(element, js), Change::Attribute { name: name.to_owned(), old: None });
    own::<Observers>(js).all.iter().any(|observer| observer.interest(&ancestors, &change).is_some())
}

/// "Queue a mutation record". False if no observer wants it.
pub(super) fn queue_record(target: NodeId, change: Change, js: &mut Context) -> bool {
    let ancestors = ancestor_ids(target, js);
    let Observers { all, pending } = own(js);
    let (is_queued, mut is_wanted) = (!pending.is_empty(), false);
    for (at, observer) in all.iter_mut().enumerate() {
        if let Some(with_old) = observer.interest(&ancestors, &change) {
            observer.records.push((target, change.clone(), with_old));
            pending.insert(at);
            is_wanted = true;
        }
    }
    if is_wanted && !is_queued {
        queue_microtask(js, Rule::MutationObservers, "the microtask for mutation observers", notify);
    }
    is_wanted
}

/// A subtree that is removed stays observed until its observers are next notified.
pub(super) fn follow_removed(node: NodeId, parent: NodeId, js: &mut Context) {
    let ancestors = ancestor_ids(parent, js);
    let Observers { all, pending } = own(js);
    let is_queued = !pending.is_empty();
    for (at, observer) in all.iter_mut().enumerate() {
        let following = observer.covering(&ancestors).filter(|found| found.options.subtree);
        let transient = |found: &Registration| Registration {
            node,
            options: found.options.clone(),
            source: found.source.or(Some(found.node)),
        };
        let transients: Vec<_> = following.map(transient).collect();
        pending.extend((!transients.is_empty()).then_some(at));
        observer.registrations.extend(transients);
    }
    if !is_queued && !pending.is_empty() {
        queue_microtask(js, Rule::MutationObservers, "the microtask for mutation observers", notify);
    }
}

/// "Notify mutation observers"
fn notify(js: &mut Context) -> JsResult<()> {
    rule(js, Rule::MutationObservers);
    for at in std::mem::take(&mut own::<Observers>(js).pending) {
        let Observer { object, callback, line, registrations, records } = &mut own::<Observers>(js).all[at];
        registrations.retain(|registration| registration.source.is_none());
        if !records.is_empty() {
            let (object, callback, line) = (object.clone(), callback.clone(), *line);
            announce_from(js, StepKind::Microtask, Rule::MutationObservers, line, || {
                "the `MutationObserver` callback".to_owned()
            });
            invoke_reporting(&callback, &object, &[take_records(at, js), object.clone()], js)?;
        }
    }
    Ok(())
}

fn take_records(at: usize, js: &mut Context) -> JsValue {
    let records = std::mem::take(&mut own::<Observers>(js).all[at].records);
    let records: Vec<_> = records
        .into_iter()
        .map(|(target, change, with_old)| to_record(target, change, with_old, js))
        .collect();
    array(records, js)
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
