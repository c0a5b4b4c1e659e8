//! "Update the rendering", and `requestAnimationFrame`.
//!
//! <https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering>

use std::collections::BTreeMap;

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use loopcheck_core::{Rule, StepKind};
use loopcheck_model::{JobId, browser::Effect};
use rustc_hash::FxHashMap;

use super::{intersection, resize};
use crate::{
    browser::{
        bindings::{
            emit,
            idl::{DONE, callback_argument},
            page,
            store::own,
        },
        dom::{
            algorithms::scroll,
            data::{document::tree, layout, selectors},
        },
        events::callbacks::invoke_reporting,
    },
    js::{
        self, Method, announce_job, by_variant, clock_now, end_job, function_source, new_job, painted,
        pass_time, performance_now, print,
    },
};

/// The time between frames that a program may see: on a usual screen, a fast one and a slow one.
const FRAME_MS: [u64; 3] = [16, 1, 17];

#[derive(Default)]
struct Frames {
    /// By the source of a callback.
    sees_arguments: FxHashMap<String, bool>,
    last_handle: u32,
    /// "The map of animation frame callbacks"
    callbacks: BTreeMap<u32, (JobId, JsObject)>,
    /// What the loop was last told.
    needs_rendering: bool,
    needs_layout: bool,
    /// The watched text on the screen, once it has been asked for.
    shown: Option<Option<String>>,
}

pub(super) const GLOBALS: &[Method] = &[("requestAnimationFrame", request), ("cancelAnimationFrame", cancel)];

fn request(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let callback = callback_argument(args)?;
    let job = new_job(js, Rule::AnimationFrames, || "the frame callback".to_owned());
    emit(js, Effect::RequestFrame(job));
    let frames = own::<Frames>(js);
    frames.last_handle += 1;
    frames.callbacks.insert(frames.last_handle, (job, callback));
    Ok(frames.last_handle.into())
}

fn cancel(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let handle = args.get_or_undefined(0).to_u32(js)?;
    if let Some((job, _)) = own::<Frames>(js).callbacks.remove(&handle) {
        end_job(js, job);
        emit(js, Effect::Cancel(job));
    }
    DONE
}

pub(super) fn update_the_rendering(js: &mut Context) -> JsResult<()> {
    pass_time(js, FRAME_MS);
    scroll::run_steps(js)?;
    run_callbacks(js)?;
    resize::lay_out_and_notify(js)?;
    intersection::update(js)?;
    paint(js)
}

/// "Run the animation frame callbacks"
fn run_callbacks(js: &mut Context) -> JsResult<()> {
    // A frame's time can lie before readings that the program took earlier.
    let started = clock_now(js) as f64 - by_variant(js, [0, FRAME_MS[0], 0]) as f64;
    let handles: Vec<u32> = own::<Frames>(js).callbacks.keys().copied().collect();
    let mut timestamp = None;
    for handle in handles {
        let Some((job, callback)) = own::<Frames>(js).callbacks.remove(&handle) else { continue };
        end_job(js, job);
        emit(js, Effect::Cancel(job));
        announce_job(js, StepKind::Task, job);
        if timestamp.is_none() && can_see_arguments(&callback, js)? {
            timestamp = Some(performance_now(js)? - clock_now(js) as f64 + started);
        }
        invoke_reporting(&callback, &JsValue::undefined(), &[timestamp.unwrap_or_default().into()], js)?;
    }
    Ok(())
}

/// A run that reads the clock has to be repeated with other readings. This spares most of them.
fn can_see_arguments(callback: &JsObject, js: &mut Context) -> JsResult<bool> {
    let source = function_source(callback, js)?;
    let known = &mut own::<Frames>(js).sees_arguments;
    Ok(*known.entry(source).or_insert_with_key(|source| js::can_see_arguments(source)))
}

/// The watched text, if it is not what the screen shows.
fn new_text(js: &mut Context) -> JsResult<Option<String>> {
    let page = page(js);
    let Some(selector) = &page.program.watch.paint else { return Ok(None) };
    let text = selectors::first_in_document(selector, js)?
        .map(|element| tree(js).get_unchecked(&element).text().to_string());
    let at_first =
        || page.parse().select_single(selector).nodes().first().map(|element| element.text().to_string());
    let shown = own::<Frames>(js).shown.get_or_insert_with(at_first);
    Ok(text.filter(|text| Some(text) != shown.as_ref()))
}

fn paint(js: &mut Context) -> JsResult<()> {
    let text = new_text(js)?;
    painted(js, |js| text.clone().unwrap_or_else(|| layout::visible_text(js)));
    let Some(text) = text else { return Ok(()) };
    print(js, &format!("[paint] {text}"))?;
    own::<Frames>(js).shown = Some(Some(text));
    Ok(())
}

/// Tells the loop whether a frame without callbacks would do anything that shows.
pub(super) fn report_need(js: &mut Context) -> JsResult<()> {
    let is_needed = !page(js).program.hidden
        && (new_text(js)?.is_some()
            || scroll::has_events(js)?
            || resize::has_news(js)?
            || intersection::has_news(js)?);
    if std::mem::replace(&mut own::<Frames>(js).needs_rendering, is_needed) != is_needed {
        emit(js, Effect::NeedsRendering(is_needed));
    }
    let is_dirty = layout::is_watched_and_dirty(js);
    if std::mem::replace(&mut own::<Frames>(js).needs_layout, is_dirty) != is_dirty {
        emit(js, Effect::NeedsLayout(is_dirty));
    }
    Ok(())
}
