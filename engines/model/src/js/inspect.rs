//! Values as text, as Node's `util.inspect` gives them. What it would show differently is refused.

mod layout;

use boa_engine::{
    Context, JsObject, JsResult, JsSymbol, JsValue, JsVariant,
    builtins::{
        async_generator::AsyncGenerator, date::Date, error::Error, function::OrdinaryFunction,
        generator::Generator, promise::PromiseState, proxy::Proxy,
    },
    property::PropertyKey,
};
use loopcheck_core::Host;

use super::{
    clone::{collection_entries, enumerable_keys},
    gaps::owner_of,
    kernel::{kernel, refuse},
    objects::{call, get},
    text::string,
};
use layout::{LINE_WIDTH, Shape};

const MOST_ITEMS: usize = 100;
const LONGEST_STRING: usize = 10_000;

pub(crate) fn inspect(value: &JsValue, js: &mut Context) -> JsResult<String> {
    inspect_to_depth(value, 2, js)
}

pub(super) fn inspect_to_depth(value: &JsValue, depth: usize, js: &mut Context) -> JsResult<String> {
    let text = Inspector { depth, ancestors: Vec::new(), last_opened: 0 }.value(value, js)?;
    let old = matches!(kernel(js).host, Host::Node(node) if node.major < 12);
    if old
        && value.is_object()
        && (text.len() > 60 || text.contains(['\n', '(', '"', '`']) || text.contains("[class"))
    {
        return Err(refuse(js, "printing long or unusual objects on Node 10"));
    }
    Ok(text)
}

pub(super) fn number(value: f64, js: &mut Context) -> JsResult<String> {
    if value == 0.0 && value.is_sign_negative() {
        return Ok("-0".to_owned());
    }
    Ok(JsValue::from(value).to_string(js)?.to_std_string_lossy())
}

fn quote(text: &str) -> String {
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

struct Inspector {
    depth: usize,
    ancestors: Vec<JsObject>,
    /// The level of the object that was opened last.
    last_opened: usize,
}

impl Inspector {
    fn value(&mut self, value: &JsValue, js: &mut Context) -> JsResult<String> {
        match value.variant() {
            JsVariant::Object(object) => self.object(&object, js),
            JsVariant::Float64(value) => number(value, js),
            JsVariant::BigInt(value) => Ok(format!("{value}n")),
            JsVariant::Symbol(symbol) => Ok(symbol.descriptive_string().to_std_string_lossy()),
            JsVariant::String(text) => match text.to_std_string() {
                Ok(text) if text.len() <= LONGEST_STRING => Ok(self.string(&text)),
                _ => Err(refuse(js, "printing a very long or ill-formed string inside a value")),
            },
            _ => Ok(value.to_string(js)?.to_std_string_lossy()),
        }
    }

    fn string(&self, text: &str) -> String {
        let indent = 2 * self.ancestors.len();
        if layout::length(text) + indent + 4 <= LINE_WIDTH {
            return quote(text);
        }
        let lines: Vec<_> = text.split_inclusive('\n').map(quote).collect();
        lines.join(&format!(" +\n{}", " ".repeat(indent + 2)))
    }

    fn object(&mut self, object: &JsObject, js: &mut Context) -> JsResult<String> {
        self.check_printable(object, js)?;
        let name = constructor_name(object, js)?;
        let tag = object.get(JsSymbol::to_string_tag(), js)?.as_string().map(|tag| tag.to_std_string_lossy());
        let tag = tag.filter(|tag| !tag.is_empty() && Some(tag) != name.as_ref());
        let plain = object.is_ordinary() && tag.is_none();
        let Some(name) = name.or_else(|| plain.then(|| "[Object: null prototype]".to_owned())) else {
            return Err(refuse(js, "printing an object without a prototype"));
        };
        let tagged = tag.map_or(String::new(), |tag| format!(" [{tag}]"));
        let mut keys = enumerable_keys(object, js)?;
        let (value, entries) = (JsValue::from(object.clone()), collection_entries(object));
        let length = if object.is_array() { get(&value, "length", js)?.to_length(js)? as usize } else { 0 };

        let base = if object.is_callable() {
            Some(function(&value, js)?)
        } else if object.is::<Date>() {
            Some(
                call(&get(&value, "toISOString", js)?, &value, &[], js)?.to_string(js)?.to_std_string_lossy(),
            )
        } else {
            value.is_regexp().then(|| value.to_string(js)).transpose()?.map(|text| text.to_std_string_lossy())
        };
        let open = match (&base, &entries) {
            (Some(base), _) if keys.is_empty() => return Ok(base.clone()),
            (Some(base), _) => format!("{base} {{"),
            (_, Some(entries)) => format!("{name}({}){tagged} {{", entries.len()),
            _ if object.is_array() && name == "Array" => "[".to_owned(),
            _ if object.is_array() => format!("{name}({length}){tagged} ["),
            _ if plain && name == "Object" => "{".to_owned(),
            _ => format!("{name}{tagged} {{"),
        };
        let close = if object.is_array() { ']' } else { '}' };
        keys.retain(|key| !(object.is_array() && matches!(key, PropertyKey::Index(_))));
        if keys.len() + length + entries.as_ref().map_or(0, Vec::len) == 0 && !value.is_promise() {
            return Ok(format!("{open}{close}"));
        }
        let level = self.ancestors.len();
        if level > self.depth {
            return Ok(if name.starts_with('[') { name } else { format!("[{name}{tagged}]") });
        }

        self.ancestors.push(object.clone());
        self.last_opened = level;
        let mut items = self.contents(object, length, entries, js)?;
        let more = length > MOST_ITEMS && items.len() > MOST_ITEMS;
        for key in keys {
            let label = property_label(&key, js)?;
            items.push(format!("{label}: {}", self.property(object, &key, js)?));
        }
        self.ancestors.pop();
        let numeric = |at: usize| {
            object
                .borrow()
                .properties()
                .get(&at.into())
                .is_some_and(|item| item.value().is_some_and(|item| item.is_number() || item.is_bigint()))
        };
        let array = object.is_array().then(|| layout::Array { more, numeric: (0..items.len()).all(numeric) });
        let shape = Shape {
            open,
            close,
            indent: 2 * level,
            shallow: self.last_opened - level < 3,
            array,
            has_base: base.is_some(),
        };
        shape.arrange(items).ok_or_else(|| refuse(js, "printing a long array of text that is not ASCII"))
    }

    fn check_printable(&self, object: &JsObject, js: &mut Context) -> JsResult<()> {
        let value = JsValue::from(object.clone());
        let understood = object.is_ordinary()
            || object.is_array()
            || object.is_callable()
            || value.is_promise()
            || value.is_regexp()
            || object.is::<Date>()
            || object.is::<Generator>()
            || object.is::<AsyncGenerator>()
            || collection_entries(object).is_some();
        let errors = js.intrinsics().constructors().error().prototype();
        let mut chain = std::iter::successors(Some(object.clone()), JsObject::prototype);
        let what = if object.is::<Error>() || chain.any(|inherited| inherited == errors) {
            "an error with its stack trace"
        } else if !understood
            || object.is::<Proxy>()
            || owner_of(object, js).is_some()
            || *object == js.global_object()
        {
            "a host object, a proxy, or a built-in object of an unusual kind"
        } else if self.ancestors.contains(object) {
            "an object that contains itself"
        } else if object
            .has_property(super::objects::registered_symbol("nodejs.util.inspect.custom", js)?, js)?
        {
            "an object with its own `inspect`"
        } else {
            return Ok(());
        };
        Err(refuse(js, format!("printing {what}")))
    }

    /// What an array, a collection or a promise holds.
    fn contents(
        &mut self,
        object: &JsObject,
        length: usize,
        entries: Option<Vec<Vec<JsValue>>>,
        js: &mut Context,
    ) -> JsResult<Vec<String>> {
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        let mut items = Vec::new();
        if let Some(promise) = JsValue::from(object.clone()).as_promise() {
            items.push(match promise.state() {
                PromiseState::Pending => "<pending>".to_owned(),
                PromiseState::Fulfilled(value) => self.value(&value, js)?,
                PromiseState::Rejected(reason) => format!("<rejected> {}", self.value(&reason, js)?),
            });
        }
        if entries.as_ref().is_some_and(|entries| entries.len() > MOST_ITEMS) {
            return Err(refuse(js, "printing a very large map or set"));
        }
        for entry in entries.into_iter().flatten() {
            items.push(
                entry.iter().map(|part| self.value(part, js)).collect::<JsResult<Vec<_>>>()?.join(" => "),
            );
        }
        let mut at = 0;
        while at < length && items.len() < MOST_ITEMS {
            let holes = (at..length)
                .take_while(|at| !object.borrow().properties().contains_key(&(*at).into()))
                .count();
            items.push(match holes {
                0 => self.property(object, &at.into(), js)?,
                _ => format!("<{holes} empty item{}>", plural(holes)),
            });
            at += holes.max(1);
        }
        items.extend((at < length).then(|| format!("... {} more item{}", length - at, plural(length - at))));
        Ok(items)
    }

    fn property(&mut self, object: &JsObject, key: &PropertyKey, js: &mut Context) -> JsResult<String> {
        let property = object.borrow().properties().get(key).unwrap_or_default();
        let has = |half: Option<&JsValue>| half.is_some_and(JsValue::is_object);
        match (has(property.get()), has(property.set())) {
            (true, true) => Ok("[Getter/Setter]".to_owned()),
            (true, false) => Ok("[Getter]".to_owned()),
            (false, true) => Ok("[Setter]".to_owned()),
            (false, false) => self.value(property.value().unwrap_or(&JsValue::undefined()), js),
        }
    }
}

fn property_label(key: &PropertyKey, js: &mut Context) -> JsResult<String> {
    let name = match key {
        PropertyKey::Symbol(_) => return Err(refuse(js, "printing a property whose key is a symbol")),
        PropertyKey::String(name) => name.to_std_string_lossy(),
        PropertyKey::Index(index) => index.get().to_string(),
    };
    let is_word = name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    Ok(if name == "__proto__" {
        "['__proto__']".to_owned()
    } else if is_word {
        name
    } else {
        quote(&name)
    })
}

/// The name of the nearest constructor that the object is an instance of.
fn constructor_name(object: &JsObject, js: &mut Context) -> JsResult<Option<String>> {
    for holder in std::iter::successors(object.prototype(), JsObject::prototype) {
        let property = holder.borrow().properties().get(&string("constructor").into());
        if let Some(constructor) =
            property.as_ref().and_then(|property| property.value()).filter(|value| value.is_callable())
        {
            let name = get(constructor, "name", js)?.to_string(js)?.to_std_string_lossy();
            if !name.is_empty() && JsValue::from(object.clone()).instance_of(constructor, js)? {
                return Ok(Some(name));
            }
        }
    }
    Ok(None)
}

fn function(value: &JsValue, js: &mut Context) -> JsResult<String> {
    let name_of = |value: &JsValue, js: &mut Context| {
        JsResult::Ok(get(value, "name", js)?.to_string(js)?.to_std_string_lossy())
    };
    let name = name_of(value, js)?;
    let prototype = value.to_object(js)?.borrow().properties().get(&string("prototype").into());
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
