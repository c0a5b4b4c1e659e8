//! `ResizeObserver`.
//!
//! <https://drafts.csswg.org/resize-observer/#processing-model>

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use dom_query::NodeId;
use indexmap::IndexMap;
use loopcheck_core::{Rule, StepKind};

use crate::{
    browser::{
        bindings::{
            idl::{DONE, array, option, to_text},
            store::{construct, field, inside, own, record},
        },
        dom::{
            data::{
                document,
                layout::{self, Seen, Size},
            },
            interfaces::geometry::{DOM_RECT_READ_ONLY, known},
            wrappers::{element_argument, wrap},
        },
        events::{callbacks::ObserverCallback, dispatch::report_as},
    },
    js::{Class, refuse},
};

const LOOP_MESSAGE: &str = "ResizeObserver loop completed with undelivered notifications.";

struct Observer {
    callback: ObserverCallback,
    /// Each element, with what was last reported of it.
    observations: IndexMap<NodeId, Option<Seen<Size>>>,
    /// The "active targets", with their sizes at the start of this round.
    active: Vec<(NodeId, Seen<Size>)>,
}

/// Oldest first.
#[derive(Default)]
struct Observers(Vec<JsValue>);

pub(super) static RESIZE_OBSERVER: Class = Class {
    name: "ResizeObserver",
    construct: |new_target, args, js| {
        let callback =
            ObserverCallback::given(args, "ResizeObserver", StepKind::Task, Rule::ResizeObservers, js)?;
        let insides = Observer { callback, observations: IndexMap::new(), active: Vec::new() };
        let observer = JsValue::from(construct(new_target, insides, js)?);
        own::<Observers>(js).0.push(observer.clone());
        Ok(observer)
    },
    methods: &[
        ("observe", observe),
        ("unobserve", |this, args, js| {
            let element = element_argument(args, js)?;
            inside::<Observer>(this, js)?.observations.shift_remove(&element);
            DONE
        }),
        ("disconnect", |this, _, js| {
            let observer = inside::<Observer>(this, js)?;
            observer.observations.clear();
            observer.active.clear();
            DONE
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
    let element = element_argument(args, js)?;
    if let Some(kind) = option(args.get_or_undefined(1), "box", js)?
        && !matches!(to_text(&kind, js)?.as_str(), "content-box" | "border-box")
    {
        return Err(refuse(js, "observing a box in device pixels"));
    }
    inside::<Observer>(this, js)?.observations.entry(element).or_default();
    DONE
}

/// The elements whose size is not what an observer last reported.
fn changes(observer: &JsValue, js: &mut Context) -> JsResult<Vec<(NodeId, Seen<Size>)>> {
    const UNKNOWN: &str =
        "a `ResizeObserver` on an element whose size is not set in pixels, once the page changes";
    let mut changed = Vec::new();
    for (element, reported) in inside::<Observer>(observer, js)?.observations.clone() {
        let size = layout::size(element, js);
        if size.differs_from(reported, UNKNOWN, js)? {
            changed.push((element, size));
        }
    }
    Ok(changed)
}

pub(super) fn has_news(js: &mut Context) -> JsResult<bool> {
    for observer in own::<Observers>(js).0.clone() {
        if !changes(&observer, js)?.is_empty() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The loop of layout and observers, which goes on only for ever deeper elements.
pub(super) fn lay_out_and_notify(js: &mut Context) -> JsResult<()> {
    let mut depth = 0;
    loop {
        layout::lay_out(js);
        let (observers, gathered_at) = (own::<Observers>(js).0.clone(), layout::version(js));
        let (mut has_active, mut has_skipped) = (false, false);
        for observer in &observers {
            let (active, skipped): (Vec<_>, Vec<_>) = changes(observer, js)?
                .into_iter()
                .partition(|(element, _)| document::depth(*element, js) > depth);
            has_active |= !active.is_empty();
            has_skipped |= !skipped.is_empty();
            inside::<Observer>(observer, js)?.active = active;
        }
        if !has_active {
            return if has_skipped { report_as(LOOP_MESSAGE, None, js) } else { Ok(()) };
        }
        depth = usize::MAX;
        for observer in &observers {
            depth = depth.min(broadcast(observer, gathered_at, js)?);
        }
    }
}

/// Calls one observer. Gives the least depth of the elements that it told of.
fn broadcast(observer: &JsValue, gathered_at: u64, js: &mut Context) -> JsResult<usize> {
    let (mut entries, mut shallowest) = (Vec::new(), usize::MAX);
    for (element, gathered) in std::mem::take(&mut inside::<Observer>(observer, js)?.active) {
        // What an earlier observer changed shows only if it also forced a layout.
        let size = match layout::laid_out_version(js) {
            version if version == gathered_at => gathered,
            version if version == layout::version(js) => layout::size(element, js),
            _ => {
                return Err(refuse(
                    js,
                    "a `ResizeObserver` that forces a layout, and changes the page again before the next one",
                ));
            }
        };
        inside::<Observer>(observer, js)?
            .observations
            .entry(element)
            .and_modify(|reported| *reported = Some(size));
        shallowest = shallowest.min(document::depth(element, js));
        entries.push(entry(element, size.value, js));
    }
    inside::<Observer>(observer, js)?.callback.clone().call(observer, entries, js)?;
    Ok(shallowest)
}

fn entry(element: NodeId, Size { width, height }: Size, js: &mut Context) -> JsValue {
    let rectangle = record(&DOM_RECT_READ_ONLY, known([("width", width), ("height", height)]), js);
    let size = record(&RESIZE_OBSERVER_SIZE, known([("inlineSize", width), ("blockSize", height)]), js);
    let sizes = array([size], js);
    let fields = [
        ("target", wrap(element, js).into()),
        ("contentRect", rectangle),
        ("contentBoxSize", sizes.clone()),
        ("borderBoxSize", sizes),
    ];
    record(&RESIZE_OBSERVER_ENTRY, fields, js)
}
