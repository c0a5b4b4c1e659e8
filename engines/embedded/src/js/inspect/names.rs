//! Strings, keys, functions and classes, as Node names them.

use boa_engine::{
    Context, JsObject, JsResult, JsValue, builtins::function::OrdinaryFunction, property::PropertyKey,
};

use crate::js::{
    kernel::is_node_before,
    objects::{get, own_property, own_value},
    text::string,
};

pub(super) fn quote(text: &str) -> String {
    let free = |mark: &char| !text.contains(*mark) && (*mark != '`' || !text.contains("${"));
    let mark = ['\'', '"', '`'].into_iter().find(free).unwrap_or('\'');
    let escaped = text.chars().map(|character| match character {
        '\n' => "\\n".to_owned(),
        '\t' => "\\t".to_owned(),
        '\r' => "\\r".to_owned(),
        '\u{8}' => "\\b".to_owned(),
        '\u{c}' => "\\f".to_owned(),
        _ if character == '\\' || character == mark => format!("\\{character}"),
        _ if character.is_control() => format!("\\x{:02X}", u32::from(character)),
        _ => character.to_string(),
    });
    format!("{mark}{}{mark}", escaped.collect::<String>())
}

pub(super) fn property_label(key: &PropertyKey, js: &mut Context) -> String {
    let name = match key {
        PropertyKey::Symbol(symbol) => {
            let name = symbol.descriptive_string().to_std_string_lossy();
            return if is_node_before(24, js) { format!("[{name}]") } else { name };
        }
        PropertyKey::String(name) => name.to_std_string_lossy(),
        PropertyKey::Index(index) => index.get().to_string(),
    };
    let is_word = name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    match name.as_str() {
        "__proto__" => "['__proto__']".to_owned(),
        _ if is_word => name,
        _ => quote(&name),
    }
}

/// The name of the nearest constructor that the object is an instance of.
pub(super) fn constructor_name(object: &JsObject, js: &mut Context) -> JsResult<Option<String>> {
    for holder in std::iter::successors(object.prototype(), JsObject::prototype) {
        if let Some(constructor) = &own_value(&holder, string("constructor")).filter(JsValue::is_callable) {
            let name = get(constructor, "name", js)?.to_string(js)?.to_std_string_lossy();
            if !name.is_empty() && JsValue::from(object.clone()).instance_of(constructor, js)? {
                return Ok(Some(name));
            }
        }
    }
    Ok(None)
}

pub(super) fn function(value: &JsValue, js: &mut Context) -> JsResult<String> {
    let name_of = |value: &JsValue, js: &mut Context| {
        JsResult::Ok(get(value, "name", js)?.to_string(js)?.to_std_string_lossy())
    };
    let name = name_of(value, js)?;
    let prototype = own_property(&value.to_object(js)?, string("prototype"));
    let is_written = value.as_object().is_some_and(|function| function.is::<OrdinaryFunction>());
    if is_written && prototype.is_some_and(|prototype| prototype.writable() == Some(false)) {
        let parent =
            value.to_object(js)?.prototype().map(|parent| name_of(&parent.into(), js)).transpose()?;
        let extends =
            parent.filter(|name| !name.is_empty()).map_or(String::new(), |name| format!(" extends {name}"));
        return Ok(format!("[class {}{extends}]", if name.is_empty() { "(anonymous)" } else { &name }));
    }
    let kind = name_of(&get(value, "constructor", js)?, js)?;
    Ok(if name.is_empty() { format!("[{kind} (anonymous)]") } else { format!("[{kind}: {name}]") })
}
