//! A real user's clicks and keys.
//!
//! A press and its release are separate tasks. One that the program cannot notice joins the other.

use boa_engine::{Context, JsResult};
use dom_query::NodeId;
use loopcheck_core::{Input, Rule};
use loopcheck_model::browser::Source;

use super::{
    keyboard::{key_down, key_press, key_up},
    user::{USERS_TIME_MS, fire_for_user},
};
use crate::{
    browser::{
        bindings::{attends_to, page, store::own, tasks},
        dom::{
            algorithms::focus,
            data::{controls, document::tree, hit_testing, layout, nodes::inclusive_ancestors, selectors},
            wrappers::wrap,
        },
        events::{
            dispatch::dispatch_disputed,
            event_kinds::{MOUSE_EVENT, POINTER_EVENT},
        },
        interests::Interest,
    },
    js::{Class, pass_time, refuse},
};

/// The press of the mouse that is under way.
#[derive(Default)]
struct Press {
    element: Option<NodeId>,
    /// Whether its first event was cancelled, which holds back some of the others.
    is_canceled: bool,
    /// Left out if no code can run before the release.
    surroundings: Option<layout::BoxesUpTo>,
}

/// Sends the user's input on its way.
pub(super) fn begin(js: &mut Context) {
    for input in &page(js).program.input {
        let (Input::Click(what) | Input::Key(what)) = input;
        for (label, steps) in tasks_of(input, js) {
            let what = what.clone();
            tasks::queue(
                js,
                Source::UserInteraction,
                Rule::UserInput,
                &format!("the user's {label} `{what}`"),
                move |js| {
                    pass_time(js, USERS_TIME_MS);
                    steps.into_iter().try_for_each(|step| step(&what, js))
                },
            );
        }
    }
}

/// The tasks of one input: what to call each, and its steps.
fn tasks_of(input: &Input, js: &mut Context) -> Vec<(&'static str, Vec<InputStep>)> {
    let mut attends = |interest| attends_to(interest, js);
    match input {
        Input::Click(_) if attends(Interest::MouseDown) => {
            vec![("press on", vec![mouse_down]), ("click on", vec![mouse_up])]
        }
        Input::Click(_) => vec![("click on", vec![mouse_down, mouse_up])],
        Input::Key(_) => {
            let mut tasks: Vec<(_, Vec<InputStep>)> = vec![("press of", vec![key_down])];
            for (interest, label, step) in [
                (Interest::KeyPress, "typing of", key_press as InputStep),
                (Interest::KeyUp, "release of", key_up),
            ] {
                match tasks.last_mut().filter(|_| !attends(interest)) {
                    Some((_, joined)) => joined.push(step),
                    None => tasks.push((label, vec![step])),
                }
            }
            tasks
        }
    }
}

/// Takes the selector or the key.
type InputStep = fn(&str, &mut Context) -> JsResult<()>;

fn fire_mouse(class: &Class, kind: &str, at: NodeId, js: &mut Context) -> JsResult<bool> {
    fire_for_user(class, kind, &[("button", 0.into())], at, js)
}

fn check_clickable(element: NodeId, selector: &str, js: &mut Context) -> JsResult<()> {
    if let Some(style) = hit_testing::style_that_may_obstruct(element, js) {
        return Err(refuse(js, format!("a click on `{selector}`, which {style} could hide or cover")));
    }
    let tree = tree(js);
    let is_disabled = inclusive_ancestors(&tree, element).iter().any(controls::is_disabled);
    if !layout::is_rendered(element, js) || is_disabled {
        let what =
            format!("a click on `{selector}`, which is hidden, disabled or removed before the click is over");
        return Err(refuse(js, what));
    }
    Ok(())
}

fn mouse_down(selector: &str, js: &mut Context) -> JsResult<()> {
    let element = selectors::first_in_document(selector, js)?;
    let element =
        element.ok_or_else(|| refuse(js, format!("a click on `{selector}`, which matches no element")))?;
    if controls::is_disabled(&tree(js).get_unchecked(&element)) && !focus::is_attended_to(js) {
        // Only pointer events reach it, and only those of the release can have a listener.
        return dispatch_disputed("pointerup", &wrap(element, js), "a click on a disabled control", js);
    }
    check_clickable(element, selector, js)?;
    let surroundings = attends_to(Interest::MouseDown, js).then(|| layout::boxes_up_to(element, js));
    let is_canceled = !fire_mouse(&POINTER_EVENT, "pointerdown", element, js)?;
    *own(js) = Press { element: Some(element), is_canceled, surroundings };
    if !is_canceled && fire_mouse(&MOUSE_EVENT, "mousedown", element, js)? {
        focus::follow_press(element, js)?;
    }
    Ok(())
}

fn mouse_up(selector: &str, js: &mut Context) -> JsResult<()> {
    let Press { element: Some(element), is_canceled, surroundings } = std::mem::take(own(js)) else {
        return Ok(());
    };
    check_clickable(element, selector, js)?;
    if surroundings.is_some_and(|before| before != layout::boxes_up_to(element, js)) {
        return Err(refuse(js, format!("a click on `{selector}`, which may move while the button is down")));
    }
    fire_mouse(&POINTER_EVENT, "pointerup", element, js)?;
    if !is_canceled {
        fire_mouse(&MOUSE_EVENT, "mouseup", element, js)?;
    }
    check_clickable(element, selector, js)?;
    fire_mouse(&POINTER_EVENT, "click", element, js).map(drop)
}
