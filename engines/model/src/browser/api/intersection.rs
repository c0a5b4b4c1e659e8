//! `IntersectionObserver`, against the viewport.
//!
//! <https://w3c.github.io/IntersectionObserver/#processing-model>

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use dom_query::NodeId;
use loopcheck_core::{Rule, StepKind};

use super::{
    callbacks::invoke_reporting,
    store::{DONE, array, callback_argument, construct, field, inside, option, own, record},
    tasks,
};
use crate::{
    browser::{
        dom::{
            self,
            layout::{self, Seen},
        },
        protocol::{Effect, Source},
    },
    js::{Class, announce_from, current_line, refuse},
};

type InView = Seen<Option<bool>>;

struct Observer {
    callback: JsObject,
    /// Where it was made, for a trace.
    line: Option<u32>,
    /// Each element, with what was last reported of it.
    targets: Vec<(NodeId, Option<InView>)>,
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
        let callback = callback_argument(args)?;
        for name in ["root", "rootMargin", "scrollMargin", "delay", "trackVisibility"] {
            if option(args.get_or_undefined(1), name, js)?.is_some_and(|value| !value.is_null()) {
                return Err(refuse(js, format!("the `{name}` option of `IntersectionObserver`")));
            }
        }
        let observer = JsValue::from(construct(
            new_target,
            Observer { callback, line: current_line(js), targets: Vec::new(), entries: Vec::new() },
            js,
        )?);
        own::<Observers>(js).all.push(observer.clone());
        Ok(observer)
    },
    methods: &[
        ("observe", |this, args, js| {
            let element = dom::element_argument(args, js)?;
            let Observer { targets, .. } = inside(this, js)?;
            if !targets.iter().any(|(other, _)| *other == element) {
                targets.push((element, None));
            }
            DONE
        }),
        ("unobserve", |this, args, js| {
            let element = dom::element_argument(args, js)?;
            stop_observing(this, |other| other == element, js)
        }),
        ("disconnect", |this, _, js| stop_observing(this, |_| true, js)),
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

/// Entries that are queued already are still delivered.
fn stop_observing(
    this: &JsValue,
    is_dropped: impl Fn(NodeId) -> bool,
    js: &mut Context,
) -> JsResult<JsValue> {
    inside::<Observer>(this, js)?.targets.retain(|(element, _)| !is_dropped(*element));
    DONE
}

/// The observations that have changed: an observer, a place among its targets, and what is seen.
fn changes(js: &mut Context) -> JsResult<Vec<(JsValue, usize, InView)>> {
    let mut changes = Vec::new();
    for observer in own::<Observers>(js).all.clone() {
        for (at, (element, reported)) in
            inside::<Observer>(&observer, js)?.targets.clone().into_iter().enumerate()
        {
            let seen = layout::is_in_view(element, js);
            if seen.differs_from(reported, "an `IntersectionObserver` on an element whose place depends on layout, once the page changes", js)? {
                changes.push((observer.clone(), at, seen));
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
    for (observer, at, seen) in changes(js)? {
        let (element, reported) = &mut inside::<Observer>(&observer, js)?.targets[at];
        *reported = Some(seen);
        let mut fields = vec![("target", dom::wrap(*element, js).into())];
        fields.extend(seen.value.into_iter().flat_map(|is_in| {
            [("isIntersecting", is_in.into()), ("intersectionRatio", u8::from(is_in).into())]
        }));
        let entry = record(&INTERSECTION_OBSERVER_ENTRY, fields, js);
        inside::<Observer>(&observer, js)?.entries.push(entry);
        if !std::mem::replace(&mut own::<Observers>(js).is_task_queued, true) {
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
    if entries.is_empty() {
        return Ok(());
    }
    let line = inside::<Observer>(observer, js)?.line;
    announce_from(js, StepKind::Task, Rule::IntersectionObservers, line, || {
        "the `IntersectionObserver` callback".to_owned()
    });
    invoke_reporting(&callback, observer, &[array(entries, js), observer.clone()], js)
}
