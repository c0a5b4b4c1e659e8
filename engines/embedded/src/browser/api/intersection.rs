//! `IntersectionObserver`, against the viewport.
//!
//! <https://w3c.github.io/IntersectionObserver/#processing-model>

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use dom_query::NodeId;
use indexmap::IndexMap;
use loopcheck_core::{Rule, StepKind};
use loopcheck_model::browser::{Effect, Source};

use crate::{
    browser::{
        bindings::{
            idl::{DONE, array, option, to_text},
            store::{construct, field, inside, own, record},
            tasks,
        },
        dom::{
            data::layout::{self, Seen},
            wrappers::{element_argument, wrap},
        },
        events::callbacks::ObserverCallback,
    },
    js::{Class, refuse},
};

type InView = Seen<Option<bool>>;

struct Observer {
    callback: ObserverCallback,
    /// Each element, with what was last reported of it.
    targets: IndexMap<NodeId, Option<InView>>,
    entries: Vec<JsValue>,
}

#[derive(Default)]
struct Observers {
    all: Vec<JsValue>,
    is_task_queued: bool,
}

pub(super) static INTERSECTION_OBSERVER: Class = Class {
    name: "IntersectionObserver",
    construct: |new_target, args, js| {
        let callback = ObserverCallback::given(
            args,
            "IntersectionObserver",
            StepKind::Task,
            Rule::IntersectionObservers,
            js,
        )?;
        check_options(args.get_or_undefined(1), js)?;
        let insides = Observer { callback, targets: IndexMap::new(), entries: Vec::new() };
        let observer = JsValue::from(construct(new_target, insides, js)?);
        own::<Observers>(js).all.push(observer.clone());
        Ok(observer)
    },
    methods: &[
        ("observe", |this, args, js| {
            let element = element_argument(args, js)?;
            inside::<Observer>(this, js)?.targets.entry(element).or_default();
            DONE
        }),
        // After these two, entries that are queued already are still delivered.
        ("unobserve", |this, args, js| {
            let element = element_argument(args, js)?;
            inside::<Observer>(this, js)?.targets.shift_remove(&element);
            DONE
        }),
        ("disconnect", |this, _, js| {
            inside::<Observer>(this, js)?.targets.clear();
            DONE
        }),
        ("takeRecords", |this, _, js| {
            Ok(array(std::mem::take(&mut inside::<Observer>(this, js)?.entries), js))
        }),
    ],
    ..Class::EMPTY
};

pub(super) static INTERSECTION_OBSERVER_ENTRY: Class = Class {
    name: "IntersectionObserverEntry",
    accessors: &[field!("target"), field!("isIntersecting"), field!("intersectionRatio")],
    ..Class::EMPTY
};

/// Refuses every option that would change what counts as in view.
fn check_options(options: &JsValue, js: &mut Context) -> JsResult<()> {
    let defaults = [
        ("root", "null"),
        ("rootMargin", "0px"),
        ("scrollMargin", "0px"),
        ("delay", "0"),
        ("trackVisibility", "false"),
    ];
    for (name, default) in defaults {
        if let Some(given) = option(options, name, js)?
            && to_text(&given, js)? != default
        {
            return Err(refuse(js, format!("the `{name}` option of `IntersectionObserver`")));
        }
    }
    Ok(())
}

/// The observations that have changed: an observer, an element, and what is seen.
fn changes(js: &mut Context) -> JsResult<Vec<(JsValue, NodeId, InView)>> {
    const UNKNOWN: &str =
        "an `IntersectionObserver` on an element whose place depends on layout, once the page changes";
    let mut changes = Vec::new();
    for observer in own::<Observers>(js).all.clone() {
        for (element, reported) in inside::<Observer>(&observer, js)?.targets.clone() {
            let seen = layout::is_in_view(element, js);
            if seen.differs_from(reported, UNKNOWN, js)? {
                changes.push((observer.clone(), element, seen));
            }
        }
    }
    Ok(changes)
}

pub(super) fn has_news(js: &mut Context) -> JsResult<bool> {
    Ok(!changes(js)?.is_empty())
}

/// "Run the update intersection observations steps"
pub(super) fn update(js: &mut Context) -> JsResult<()> {
    for (observer, element, seen) in changes(js)? {
        inside::<Observer>(&observer, js)?.targets.insert(element, Some(seen));
        let mut fields = vec![("target", wrap(element, js).into())];
        if let Some(is_in) = seen.value {
            fields.push(("isIntersecting", is_in.into()));
            fields.push(("intersectionRatio", u8::from(is_in).into()));
        }
        let entry = record(&INTERSECTION_OBSERVER_ENTRY, fields, js);
        inside::<Observer>(&observer, js)?.entries.push(entry);
        if !own::<Observers>(js).is_task_queued {
            own::<Observers>(js).is_task_queued = true;
            tasks::queue(
                js,
                Source::IntersectionObserver,
                Rule::IntersectionObservers,
                "the task for intersection observers",
                notify,
            );
        }
    }
    Ok(())
}

/// "Notify intersection observers". The standard gives them no order, so the loop picks one.
fn notify(js: &mut Context) -> JsResult<()> {
    own::<Observers>(js).is_task_queued = false;
    let mut observers = own::<Observers>(js).all.clone();
    observers.retain(|observer| {
        inside::<Observer>(observer, js).is_ok_and(|observer| !observer.entries.is_empty())
    });
    if let [only] = &observers[..] {
        return deliver(only, js);
    }
    for observer in observers {
        let label = || "an intersection observer".to_owned();
        tasks::add(js, Rule::IntersectionObservers, label, Effect::FinishTaskWith, move |js| {
            deliver(&observer, js)
        });
    }
    Ok(())
}

fn deliver(observer: &JsValue, js: &mut Context) -> JsResult<()> {
    let Observer { callback, entries, .. } = inside(observer, js)?;
    let (callback, entries) = (callback.clone(), std::mem::take(entries));
    callback.call(observer, entries, js)
}
