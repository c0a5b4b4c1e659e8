//! What kind of thing an object is to `util.inspect`, and how its text opens.

use boa_engine::{
    Context, JsObject, JsResult, JsSymbol, JsValue,
    builtins::{
        async_generator::AsyncGenerator, date::Date, error::Error, generator::Generator, proxy::Proxy,
        typed_array::TypedArray,
    },
    property::PropertyKey,
};

use super::names::{constructor_name, function};
use crate::js::{
    collections,
    gaps::owner_of,
    kernel::is_node_before,
    objects::{call, enumerable_keys, get, own_property},
    stop::refuse,
    text::string,
};

pub(super) struct Outline {
    /// All that is shown beyond the depth limit.
    pub summary: String,
    /// The text of a function, a date or a regular expression.
    pub base: Option<String>,
    /// Up to and including the opening bracket.
    pub open: String,
    /// The length of an array or a typed array.
    pub length: Option<usize>,
    /// Those of a map or a set.
    pub entries: Vec<Vec<JsValue>>,
    /// The properties that are shown after any items.
    pub keys: Vec<PropertyKey>,
}

impl Outline {
    pub fn of(object: &JsObject, js: &mut Context) -> JsResult<Outline> {
        let (value, entries) = (JsValue::from(object.clone()), collections::entries(object, js)?);
        if entries.is_none() {
            check_printable(object, js)?;
        }
        let name = constructor_name(object, js)?;
        let tag = object.get(JsSymbol::to_string_tag(), js)?.as_string().map(|tag| tag.to_std_string_lossy());
        let mut keys = enumerable_keys(object, js)?;
        let is_listed = keys.contains(&JsSymbol::to_string_tag().into());
        let tag = tag.filter(|tag| {
            !tag.is_empty() && !is_listed && !name.as_ref().is_some_and(|name| implies(name, tag, js))
        });
        let is_plain = object.is_ordinary() && tag.is_none();
        let tag = tag.map_or(String::new(), |tag| format!(" [{tag}]"));
        let (name, summary) = match name {
            Some(name) => (name.clone(), format!("[{name}{tag}]")),
            None if is_plain && object.prototype().is_none() => {
                (NO_PROTOTYPE.to_owned(), NO_PROTOTYPE.to_owned())
            }
            None => return Err(refuse(js, "printing an object of no class")),
        };
        let length = match object.is_array() || object.is::<TypedArray>() {
            true => Some(get(&value, "length", js)?.to_length(js)? as usize),
            false => None,
        };
        let base = base(object, js)?;
        let open = match (&entries, length) {
            _ if base.is_some() => "{".to_owned(),
            (Some(entries), _) => format!("{name}({}){tag} {{", entries.len()),
            (_, Some(_)) if name == "Array" => "[".to_owned(),
            (_, Some(length)) => format!("{name}({length}){tag} ["),
            _ if is_arguments(object) => "[Arguments] {".to_owned(),
            _ if is_plain && name == "Object" => "{".to_owned(),
            _ => format!("{name}{tag} {{"),
        };
        keys.retain(|key| length.is_none() || !matches!(key, PropertyKey::Index(_)));
        Ok(Outline { summary, base, open, length, entries: entries.unwrap_or_default(), keys })
    }
}

const NO_PROTOTYPE: &str = "[Object: null prototype]";

/// Whether a class's name makes its tag needless. For Node 22 and 24 a whole word of it does.
fn implies(name: &str, tag: &str, js: &mut Context) -> bool {
    match name.split_once(tag).filter(|_| !is_node_before(22, js) && is_node_before(26, js)) {
        Some((_, rest)) => rest.chars().next().is_none_or(char::is_uppercase),
        None => name == tag,
    }
}

fn base(object: &JsObject, js: &mut Context) -> JsResult<Option<String>> {
    let value = JsValue::from(object.clone());
    let text = if object.is_callable() {
        return function(&value, js).map(Some);
    } else if value.is_regexp() {
        value
    } else if !object.is::<Date>() {
        return Ok(None);
    } else if value.to_number(js)?.is_nan() {
        string("Invalid Date").into()
    } else {
        let dates = js.intrinsics().constructors().date().prototype().into();
        call(&get(&dates, "toISOString", js)?, &value, &[], js)?
    };
    Ok(Some(text.to_string(js)?.to_std_string_lossy()))
}

/// Boa keeps the type of `arguments` to itself.
fn is_arguments(object: &JsObject) -> bool {
    !object.is_ordinary() && own_property(object, string("callee")).is_some()
}

fn check_printable(object: &JsObject, js: &mut Context) -> JsResult<()> {
    let value = JsValue::from(object.clone());
    let is_understood = object.is_ordinary()
        || object.is_array()
        || object.is_callable()
        || value.is_promise()
        || value.is_regexp()
        || object.is::<Date>()
        || object.is::<TypedArray>()
        || object.is::<Generator>()
        || object.is::<AsyncGenerator>()
        || is_arguments(object);
    let errors = js.intrinsics().constructors().error().prototype();
    let mut chain = std::iter::successors(Some(object.clone()), JsObject::prototype);
    let what = if object.is::<Error>() || chain.any(|inherited| inherited == errors) {
        "an error with its stack trace (print its `message`)".to_owned()
    } else if *object == js.global_object() {
        "the global object".to_owned()
    } else if let Some(owner) = owner_of(object, js) {
        format!("the host's `{}`", owner.trim_end_matches(".prototype"))
    } else if object.is::<Proxy>() {
        "a proxy".to_owned()
    } else if is_understood {
        return Ok(());
    } else {
        let tag = object.get(JsSymbol::to_string_tag(), js)?.as_string().map(|tag| tag.to_std_string_lossy());
        format!("a built-in `{}` object", tag.or(constructor_name(object, js)?).unwrap_or_default())
    };
    Err(refuse(js, format!("printing {what}")))
}
