//! `ResizeObserver`.
//!
//! <https://drafts.csswg.org/resize-observer/#processing-model>

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use dom_query::NodeId;
use loopcheck_core::{Rule, StepKind};

use super::{
    callbacks::{invoke_reporting, report_as},
    store::{DONE, array, callback_argument, construct, field, inside, option, own, record, to_text},
};
use crate::{
    browser::dom::{
        self,
        geometry::{DOM_RECT_READ_ONLY, known},
        layout::{self, Seen, Size},
    },
    js::{Class, announce, refuse},
};

const LOOP_MESSAGE: &str = "ResizeObserver loop completed with undelivered notifications.";

struct Observer {
    callback: JsObject,
    /// Each element, with what was last reported of it.
    observations: Vec<(NodeId, Option<Seen<Size>>)>,
}

/// Oldest first.
#[derive(Default)]
struct Observers(Vec<JsValue>);

pub(super) static RESIZE_OBSERVER: Class = Class {
    name: "ResizeObserver",
    construct: |new_target, args, js| {
        let observer = JsValue::from(construct(
            new_target,
            Observer { callback: callback_argument(args)?, observations: Vec::new() },
            js,
        )?);
        own::<Observers>(js).0.push(observer.clone());
        Ok(observer)
    },
    methods: &[
        ("observe", observe),
        ("unobserve", |this, args, js| {
            let element = dom::element_argument(args, js)?;
            inside::<Observer>(this, js)
                .map(|observer| observer.observations.retain(|(other, _)| *other != element))
                .and(DONE)
        }),
        ("disconnect", |this, _, js| {
            inside::<Observer>(this, js).map(|observer| observer.observations.clear()).and(DONE)
        }),
    ],
    ..Class::EMPTY
};

pub(super) static RESIZE_OBSERVER_ENTRY: Class = Class {
    name: "ResizeObserverEntry",
    accessors: &[field!("target"), field!("contentRect"), field!("contentBoxSize"), field!("borderBoxSize")],
    ..Class::EMPTY
};

pub(super) static RESIZE_OBSERVER_SIZE: Class = Class {
    name: "ResizeObserverSize",
    accessors: &[field!("inlineSize"), field!("blockSize")],
    ..Class::EMPTY
};

fn observe(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let element = dom::element_argument(args, js)?;
    if let Some(kind) = option(args.get_or_undefined(1), "box", js)?
        && !matches!(to_text(&kind, js)?.as_str(), "content-box" | "border-box")
    {
        return Err(refuse(js, "observing a box in device pixels"));
    }
    let Observer { observations, .. } = inside(this, js)?;
    if !observations.iter().any(|(other, _)| *other == element) {
        observations.push((element, None));
    }
    DONE
}

/// The observations that are active, by observer.
fn gather(js: &mut Context) -> JsResult<Vec<(JsValue, Vec<NodeId>)>> {
    let mut active = Vec::new();
    for observer in own::<Observers>(js).0.clone() {
        let mut changed = Vec::new();
        for (element, reported) in inside::<Observer>(&observer, js)?.observations.clone() {
            let size = layout::size(element, js);
            if size.differs_from(
                reported,
                "a `ResizeObserver` on an element whose size is not set in pixels, once the page changes",
                js,
            )? {
                changed.push(element);
            }
        }
        active.push((observer, changed));
    }
    active.retain(|(_, changed)| !changed.is_empty());
    Ok(active)
}

pub(super) fn has_news(js: &mut Context) -> JsResult<bool> {
    Ok(!gather(js)?.is_empty())
}

/// The loop of layout and observers, which goes on only for ever deeper elements.
pub(super) fn lay_out_and_notify(js: &mut Context) -> JsResult<()> {
    let mut depth = 0;
    loop {
        layout::lay_out(js);
        let mut active = gather(js)?;
        let has_any = !active.is_empty();
        active
            .iter_mut()
            .for_each(|(_, elements)| elements.retain(|element| dom::depth(*element, js) > depth));
        if active.iter().all(|(_, elements)| elements.is_empty()) {
            return if has_any { report_as(LOOP_MESSAGE, None, js) } else { Ok(()) };
        }
        depth = usize::MAX;
        for (observer, elements) in active {
            depth = depth.min(broadcast(&observer, &elements, js)?);
        }
    }
}

/// Calls one observer. Gives the least depth of the elements that it told of.
fn broadcast(observer: &JsValue, elements: &[NodeId], js: &mut Context) -> JsResult<usize> {
    let (mut entries, mut shallowest) = (Vec::new(), usize::MAX);
    for &element in elements {
        let size = layout::size(element, js);
        let observations = &mut inside::<Observer>(observer, js)?.observations;
        let Some((_, reported)) = observations.iter_mut().find(|(other, _)| *other == element) else {
            continue;
        };
        *reported = Some(size);
        shallowest = shallowest.min(dom::depth(element, js));
        entries.push(entry(element, size.value, js));
    }
    if !entries.is_empty() {
        announce(js, StepKind::Task, Rule::ResizeObservers, || "the `ResizeObserver` callback".to_owned());
        let callback = inside::<Observer>(observer, js)?.callback.clone();
        invoke_reporting(&callback, observer, &[array(entries, js), observer.clone()], js)?;
    }
    Ok(shallowest)
}

fn entry(element: NodeId, Size { width, height }: Size, js: &mut Context) -> JsValue {
    let rectangle = record(&DOM_RECT_READ_ONLY, known([("width", width), ("height", height)]), js);
    let size = record(&RESIZE_OBSERVER_SIZE, known([("inlineSize", width), ("blockSize", height)]), js);
    let sizes = array([size], js);
    let fields = [
        ("target", dom::wrap(element, js).into()),
        ("contentRect", rectangle),
        ("contentBoxSize", sizes.clone()),
        ("borderBoxSize", sizes),
    ];
    record(&RESIZE_OBSERVER_ENTRY, fields, js)
}
