//! `fetch`, of the files beside the page.
//!
//! <https://fetch.spec.whatwg.org/#fetch-method>

use std::path::Path;

use boa_engine::{Context, JsArgs, JsError, JsResult, JsValue};
use loopcheck_core::Rule;

use crate::{
    browser::{
        bindings::{
            idl::{option, text, text_argument, this_window, to_text, type_error},
            page,
            promises::{Settler, promising},
            store::{Fields, create, field, inside, table},
            tasks,
        },
        events::{abort, signals},
        page::resolve,
    },
    js::{Class, call, caught, enumerable_keys, get, host, pass_time, refuse, refuse_left_out, rule},
};

/// How long a request may seem to take, for a program that times it.
const SLOW_MS: u64 = 30;

#[derive(Clone)]
struct Body {
    /// `None` if the file is missing.
    text: Option<String>,
    is_used: bool,
    signal: JsValue,
}

pub(super) static RESPONSE: Class = Class {
    name: "Response",
    construct: |_, _, js| Err(refuse(js, "`new Response`")),
    methods: &[
        ("text", |this, _, js| consume(this, js, |body, _| Ok(body))),
        ("json", |this, _, js| {
            consume(this, js, |body, js| {
                let json = js.intrinsics().objects().json().into();
                call(&get(&json, "parse", js)?, &json, &[body], js)
            })
        }),
    ],
    accessors: &[
        field!("ok"),
        field!("status"),
        ("bodyUsed", |this, _, js| Ok(inside::<Body>(this, js)?.is_used.into()), None),
    ],
    ..Class::EMPTY
};

pub(super) fn fetch(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    rule(js, Rule::FetchTasks);
    promising(js, |settler, js| {
        this_window(this, js)?;
        let address = text_argument(args, 0, js)?;
        let file = resolve(&address, Path::new("")).ok_or_else(|| {
            refuse(js, format!("`fetch` of `{address}`, which is not a file beside the page"))
        })?;
        if host(js).is_subset() {
            return Err(refuse_left_out(js, "`fetch` of an address relative to a page"));
        }
        let signal = abort::dependant(check_options(args.get_or_undefined(1), js)?.as_slice(), js)?;
        let body = Body { text: page(js).read(&file), is_used: false, signal: signal.clone() };
        after_transfer(&signal, format!("the response for `{address}`"), settler, js, move |js| {
            let (ok, status) = if body.text.is_some() { (true, 200) } else { (false, 404) };
            let response = create(&RESPONSE, body, js);
            table(js).insert(response.clone(), Fields(vec![("ok", ok.into()), ("status", status.into())]));
            Ok(response.into())
        })
    })
}

/// Gives the signal, and refuses every option that could change the result.
fn check_options(options: &JsValue, js: &mut Context) -> JsResult<Option<JsValue>> {
    for (name, value) in members(options, js)? {
        let mut is_any_of =
            |harmless: &[&str]| to_text(&value, js).map(|given| harmless.contains(&given.as_str()));
        let is_harmless = match name.as_str() {
            "method" => is_any_of(&["GET", "get"])?,
            "cache" => is_any_of(&["default", "force-cache", "no-cache", "no-store", "reload"])?,
            "credentials" => is_any_of(&["include", "omit", "same-origin"])?,
            "mode" => is_any_of(&["cors", "no-cors", "same-origin"])?,
            "priority" => is_any_of(&["auto", "high", "low"])?,
            "headers" => are_harmless_headers(&value, js)?,
            other => other == "signal",
        };
        if !is_harmless {
            return Err(refuse(js, format!("the `{name}` option of `fetch`")));
        }
    }
    Ok(option(options, "signal", js)?.filter(|signal| !signal.is_null()))
}

/// Those that are valid, and that a server of files ignores.
fn are_harmless_headers(headers: &JsValue, js: &mut Context) -> JsResult<bool> {
    for (name, value) in members(headers, js)? {
        let is_ignored =
            ["accept", "authorization", "content-type"].contains(&name.to_ascii_lowercase().as_str());
        if !is_ignored || !to_text(&value, js)?.chars().all(|character| matches!(character, ' '..='~')) {
            return Ok(false);
        }
    }
    Ok(headers.is_object())
}

/// The members of a dictionary that are given.
fn members(dictionary: &JsValue, js: &mut Context) -> JsResult<Vec<(String, JsValue)>> {
    let Some(dictionary) = dictionary.as_object() else { return Ok(Vec::new()) };
    let mut members = Vec::new();
    for key in enumerable_keys(&dictionary, js)? {
        members.push((key.to_string(), dictionary.get(key, js)?));
    }
    members.retain(|(_, value)| !value.is_undefined());
    Ok(members)
}

/// Settles a promise in a task of the network's, or at once when `signal` is aborted.
fn after_transfer(
    signal: &JsValue,
    label: String,
    settler: Settler,
    js: &mut Context,
    result: impl FnOnce(&mut Context) -> JsResult<JsValue> + 'static,
) -> JsResult<()> {
    if let Some(reason) = signals::reason(signal, js)? {
        return Err(JsError::from_opaque(reason));
    }
    let on_arrival = settler.clone();
    let job = tasks::on_arrival(
        js,
        Rule::FetchTasks,
        || label,
        move |js| {
            pass_time(js, [1, 0, SLOW_MS]);
            on_arrival.settle(caught(result(js), js)?, js)
        },
    );
    signals::on_abort(signal, js, move |reason, js| {
        tasks::cancel(job, js);
        settler.settle(Err(reason.clone()), js)
    })
}

/// "Consume body"
fn consume(
    this: &JsValue,
    js: &mut Context,
    convert: fn(JsValue, &mut Context) -> JsResult<JsValue>,
) -> JsResult<JsValue> {
    promising(js, |settler, js| {
        let Body { text: contents, is_used, signal } = inside(this, js)?;
        if std::mem::replace(is_used, true) {
            return Err(type_error());
        }
        let (contents, signal) = (contents.as_deref().map(text), signal.clone());
        let contents = contents.ok_or_else(|| refuse(js, "the body of the response for a missing file"))?;
        after_transfer(&signal, "the body of the response".to_owned(), settler, js, move |js| {
            convert(contents, js)
        })
    })
}
