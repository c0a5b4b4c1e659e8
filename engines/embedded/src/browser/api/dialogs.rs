//! `alert`, `confirm` and `prompt`.
//!
//! <https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#simple-dialogs>

use boa_engine::{Context, JsResult, JsValue};
use loopcheck_core::{Rule, StepKind};
use loopcheck_model::browser::Effect;

use super::user::USERS_TIME_MS;
use crate::{
    browser::{
        bindings::{
            emit,
            idl::{DONE, optional_text, text, to_text},
            page,
            store::own,
        },
        dom::algorithms::focus,
    },
    js::{Method, announce, pass_time, print, refuse, resume},
};

pub(super) const GLOBALS: &[Method] = &[("alert", alert), ("confirm", confirm), ("prompt", prompt)];

/// How many of the program's `answers` have been given.
#[derive(Default)]
struct Answered(usize);

fn alert(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let message = match args.first() {
        Some(message) => to_text(message, js)?,
        None => String::new(),
    };
    show("alert", &message, js)?;
    DONE
}

fn confirm(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let message = optional_text(args, 0, js)?;
    let answer = next_answer(js);
    if answer != "ok" && answer != "cancel" {
        return Err(refuse(js, format!("the answer `{answer}` to `confirm`, which takes `ok` or `cancel`")));
    }
    show("confirm", &message, js)?;
    Ok((answer == "ok").into())
}

fn prompt(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let message = optional_text(args, 0, js)?;
    let suggestion = optional_text(args, 1, js)?;
    show("prompt", &message, js)?;
    Ok(match next_answer(js).as_str() {
        "ok" => text(&suggestion),
        "cancel" => JsValue::null(),
        typed => text(typed),
    })
}

fn next_answer(js: &mut Context) -> String {
    let page = page(js);
    let Answered(count) = own(js);
    let answer = page.program.answers.get(*count);
    *count += 1;
    answer.map_or("ok", String::as_str).to_owned()
}

/// Logs the dialog, and "pauses" until the user has closed it.
fn show(kind: &str, message: &str, js: &mut Context) -> JsResult<()> {
    focus::lend_to_dialog(js)?;
    let caller = announce(js, StepKind::Render, Rule::Dialogs, || format!("the `{kind}` dialog"));
    let separator = if message.is_empty() { "" } else { " " };
    print(js, &format!("[{kind}]{separator}{message}"))?;
    emit(js, Effect::Pause);
    pass_time(js, USERS_TIME_MS);
    resume(js, caller);
    Ok(())
}
