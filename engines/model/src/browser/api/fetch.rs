//! `fetch`, of the files beside the page.
//!
//! <https://fetch.spec.whatwg.org/#fetch-method>

use std::path::Path;

use boa_engine::{Context, JsArgs, JsError, JsResult, JsValue, property::PropertyKey};
use loopcheck_core::Rule;

use super::{
    abort, page,
    promises::{Settler, promising},
    store::{Fields, create, field, inside, option, table, text, text_argument, to_text, type_error},
    tasks,
};
use crate::{
    browser::page::resolve,
    js::{Class, call, caught, enumerable_keys, get, pass_time, refuse},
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

pub(super) fn fetch(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    promising(js, |settler, js| {
        let address = text_argument(args, 0, js)?;
        let file = resolve(&address, Path::new("")).ok_or_else(|| {
            refuse(js, format!("`fetch` of `{address}`, which is not a file beside the page"))
        })?;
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
    for key in options.as_object().map_or(Ok(Vec::new()), |options| enumerable_keys(&options, js))? {
        let PropertyKey::String(name) = key else { continue };
        let name = name.to_std_string_lossy();
        let is_get = name == "method" && to_text(&get(options, &name, js)?, js)?.eq_ignore_ascii_case("get");
        if !is_get && !matches!(name.as_str(), "signal" | "cache" | "priority") {
            return Err(refuse(js, format!("the `{name}` option of `fetch`")));
        }
    }
    Ok(option(options, "signal", js)?.filter(|signal| !signal.is_null()))
}

/// Settles a promise in a task of the network's, or at once when `signal` is aborted.
fn after_transfer(
    signal: &JsValue,
    label: String,
    settler: Settler,
    js: &mut Context,
    result: impl FnOnce(&mut Context) -> JsResult<JsValue> + 'static,
) -> JsResult<()> {
    if let Some(reason) = abort::reason(signal, js)? {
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
    abort::on_abort(signal, js, move |reason, js| {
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
