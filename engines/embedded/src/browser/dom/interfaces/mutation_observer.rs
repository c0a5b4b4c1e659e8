//! `MutationObserver` and `MutationRecord`.
//!
//! <https://dom.spec.whatwg.org/#interface-mutationobserver>

use std::rc::Rc;

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use loopcheck_core::{Rule, StepKind};

use super::lists;
use crate::{
    browser::{
        bindings::{
            idl::{DONE, array, flag, items, option, text, to_text, type_error},
            store::{construct, field, inside, record, table},
        },
        dom::{
            algorithms::observers::{self, Change, Record},
            wrappers::{this_node, wrap, wrap_or_null},
        },
        events::callbacks::ObserverCallback,
    },
    js::Class,
};

pub(super) static MUTATION_OBSERVER: Class = Class {
    name: "MutationObserver",
    construct: construct_observer,
    methods: &[
        ("observe", observe),
        ("takeRecords", |this, _, js| {
            let records = observers::take_records(*inside(this, js)?, js);
            Ok(array(to_objects(records, js), js))
        }),
        ("disconnect", |this, _, js| {
            observers::disconnect(*inside(this, js)?, js);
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

fn construct_observer(new_target: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let callback =
        ObserverCallback::given(args, "MutationObserver", StepKind::Microtask, Rule::MutationObservers, js)?;
    let object = construct(new_target, (), js)?;
    let this = JsValue::from(object.clone());
    let id =
        observers::add(Rc::new(move |records, js| callback.call(&this, to_objects(records, js), js)), js);
    table(js).insert(object.clone(), id);
    Ok(object.into())
}

fn observe(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (node, init) = (this_node(args.get_or_undefined(0), js)?, args.get_or_undefined(1));
    let filter = attribute_filter(init, js)?;
    let options = observers::Options {
        attributes: observed(init, "attributes", "attributeOldValue", filter.is_some(), js)?,
        data: observed(init, "characterData", "characterDataOldValue", false, js)?,
        children: flag(init, "childList", js)?,
        subtree: flag(init, "subtree", js)?,
        filter,
    };
    if !options.children && options.attributes.is_none() && options.data.is_none() {
        return Err(type_error());
    }
    observers::observe(*inside(this, js)?, node, options, js);
    DONE
}

fn attribute_filter(init: &JsValue, js: &mut Context) -> JsResult<Option<Vec<String>>> {
    let Some(given) = option(init, "attributeFilter", js)? else { return Ok(None) };
    let mut names = Vec::new();
    for name in items(&given, js)? {
        names.push(to_text(&name, js)?);
    }
    Ok(Some(names))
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

fn to_objects(records: Vec<Record>, js: &mut Context) -> Vec<JsValue> {
    records.into_iter().map(|record| to_object(record, js)).collect()
}

fn to_object(Record { target, change, with_old }: Record, js: &mut Context) -> JsValue {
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
