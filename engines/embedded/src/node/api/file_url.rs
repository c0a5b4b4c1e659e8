//! `file:` URLs, by which an ES module names itself and the files beside it.

use std::path::Path;

use boa_engine::{Context, Finalize, JsArgs, JsData, JsResult, JsValue, Trace};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::errors;
use crate::{
    js::{self, Class, string, tag},
    node::disk::normalize,
};

const SCHEME: &str = "file://";
const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'%').add(b'#').add(b'?');

/// A `URL`, as its escaped path.
#[derive(Trace, Finalize, JsData)]
struct FileUrl(String);

pub(super) static URL: Class = Class {
    name: "URL",
    construct,
    methods: &[("toString", href), ("toJSON", href)],
    accessors: &[
        ("href", href, Some(|_, _, js| Err(js::refuse(js, "changing a `URL`")))),
        (
            "pathname",
            |this, _, js| Ok(string(&escaped_path(this).ok_or_else(|| errors::wrong_this(js))?).into()),
            Some(|_, _, js| Err(js::refuse(js, "changing a `URL`"))),
        ),
    ],
    finish: |_, prototype, _| tag(prototype, "URL"),
    ..Class::EMPTY
};

fn escaped_path(url: &JsValue) -> Option<String> {
    Some(url.as_object()?.downcast_ref::<FileUrl>()?.0.clone())
}

fn href(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let path = escaped_path(this).ok_or_else(|| errors::wrong_this(js))?;
    Ok(string(&format!("{SCHEME}{path}")).into())
}

/// The escaped path in a URL, or in the text of one.
fn parse(url: &JsValue, js: &mut Context) -> JsResult<String> {
    let text = url.to_string(js)?.to_std_string_lossy();
    let is_plain = |name: &str| {
        js::is_unknowable(name) || !(name.contains([' ', '?', '#', '\\']) || matches!(name, "." | ".."))
    };
    let path =
        text.strip_prefix(SCHEME).filter(|path| path.starts_with('/') && path.split('/').all(is_plain));
    path.map(str::to_owned).ok_or_else(|| js::refuse(js, "a `URL` that is not a plain `file:` URL"))
}

fn construct(new_target: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let path = match args {
        [relative, base] => {
            let (relative, base) = (relative.to_string(js)?.to_std_string_lossy(), parse(base, js)?);
            join(&base, &relative)
                .ok_or_else(|| js::refuse(js, "a relative `URL` that is not a plain path"))?
        }
        _ => parse(args.get_or_undefined(0), js)?,
    };
    Class::instance_for(new_target, FileUrl(path), js).map(Into::into)
}

fn join(base: &str, relative: &str) -> Option<String> {
    let is_plain = |character: char| character.is_ascii_alphanumeric() || "._-/".contains(character);
    if relative.is_empty() || relative.contains("//") || !relative.chars().all(is_plain) {
        return None;
    }
    let folder = &base[..=base.rfind('/')?];
    let path = normalize(&Path::new(folder).join(relative)).to_string_lossy().into_owned();
    let is_folder = matches!(relative.rsplit('/').next(), Some("" | "." | ".."));
    Some(if is_folder && path != "/" { path + "/" } else { path })
}

fn unescape(path: &str) -> String {
    percent_decode_str(path).decode_utf8_lossy().into_owned()
}

/// The path that a `URL` object names.
pub(super) fn path_in(url: &JsValue) -> Option<String> {
    escaped_path(url).map(|path| unescape(&path))
}

pub(super) fn file_url_to_path(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    Ok(string(&unescape(&parse(args.get_or_undefined(0), js)?)).into())
}

pub(super) fn url_of(path: &Path) -> String {
    let escape = |name: &str| match js::is_unknowable(name) {
        true => name.to_owned(),
        false => utf8_percent_encode(name, ESCAPED).to_string(),
    };
    format!("{SCHEME}{}", path.to_string_lossy().split('/').map(escape).collect::<Vec<_>>().join("/"))
}
