//! Values as text, as Node's `util.inspect` gives them. What it would show differently is refused.

mod layout;
mod names;
mod outline;

use boa_engine::{
    Context, JsObject, JsResult, JsValue, JsVariant,
    builtins::{promise::PromiseState, proxy::Proxy, typed_array::TypedArray},
    property::PropertyKey,
};

use super::{
    gaps::stand_in,
    kernel::is_node_before,
    objects::{enumerable_keys, get, own_property, own_value, registered_symbol},
    stop::refuse,
};
use layout::{LINE_WIDTH, Shape};
use names::{property_label, quote};
use outline::Outline;

/// The registered symbol of the method by which an object chooses its own text.
pub(crate) const CUSTOM_INSPECT: &str = "nodejs.util.inspect.custom";

const USUAL_DEPTH: f64 = 2.0;
/// Keeps an unlimited `depth` from overflowing our own stack.
const MOST_LEVELS: usize = 100;
const MOST_ITEMS: usize = 100;
const LONGEST_STRING: usize = 10_000;
/// Node 10 breaks an object over lines from about this length, in a way of its own.
const LONGEST_ON_NODE_10: usize = 60;
/// The default of the `compact` option.
const MOST_LEVELS_ON_A_LINE: usize = 3;

pub(super) fn inspect(value: &JsValue, js: &mut Context) -> JsResult<String> {
    inspect_to_depth(value, USUAL_DEPTH, js)
}

pub(super) fn inspect_to_depth(value: &JsValue, depth: f64, js: &mut Context) -> JsResult<String> {
    Inspector { depth, calls_custom: true, ..Inspector::default() }.run(value, js)
}

/// `util.inspect(value, ...options)`. Of the options, only `depth` is modelled.
pub(crate) fn inspect_with(
    value: &JsValue,
    options: &[JsValue],
    calls_custom: bool,
    js: &mut Context,
) -> JsResult<String> {
    let depth = match options {
        [] => JsValue::undefined(),
        [shows_hidden, depth] if !shows_hidden.to_boolean() => depth.clone(),
        [options] if options.is_object() => {
            let keys = enumerable_keys(&options.to_object(js)?, js)?;
            if let Some(other) = keys.iter().find(|key| key.to_string() != "depth") {
                return Err(refuse(js, format!("the option `{other}` of `inspect`")));
            }
            get(options, "depth", js)?
        }
        _ => return Err(refuse(js, "`inspect` with these options")),
    };
    let depth = match depth.variant() {
        JsVariant::Undefined => USUAL_DEPTH,
        JsVariant::Null => f64::INFINITY,
        _ => depth.to_number(js)?,
    };
    Inspector { depth, calls_custom, ..Inspector::default() }.run(value, js)
}

/// Node 12 changed much of the format.
pub(super) fn is_old_node(js: &mut Context) -> bool {
    is_node_before(12, js)
}

pub(super) fn number(value: f64, js: &mut Context) -> JsResult<String> {
    if value == 0.0 && value.is_sign_negative() {
        return Ok("-0".to_owned());
    }
    Ok(JsValue::from(value).to_string(js)?.to_std_string_lossy())
}

#[derive(Default)]
struct Inspector {
    depth: f64,
    calls_custom: bool,
    ancestors: Vec<JsObject>,
    /// The objects that were found inside themselves, which are numbered from 1.
    circular: Vec<JsObject>,
    /// The level of the object that was opened last.
    last_opened: usize,
}

impl Inspector {
    fn run(mut self, value: &JsValue, js: &mut Context) -> JsResult<String> {
        let text = self.value(value, js)?;
        let is_unusual = || {
            text.len() > LONGEST_ON_NODE_10
                || text.contains(['\n', '(', '"', '`', '*'])
                || text.contains("[class")
        };
        if is_old_node(js) && value.is_object() && is_unusual() {
            return Err(refuse(js, "printing long or unusual objects on Node 10"));
        }
        Ok(text)
    }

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
        if let Some(text) = self.custom(object, js)? {
            return Ok(text);
        }
        if self.ancestors.contains(object) {
            if !self.circular.contains(object) {
                self.circular.push(object.clone());
            }
            return Ok(format!("[Circular *{}]", self.reference(object).unwrap_or_default()));
        }
        let Outline { summary, base, open, length, entries, keys } = Outline::of(object, js)?;
        let close = if length.is_some() { ']' } else { '}' };
        let promise = JsValue::from(object.clone()).as_promise();
        if keys.is_empty() && entries.is_empty() && length.unwrap_or(0) == 0 && promise.is_none() {
            return Ok(base.unwrap_or_else(|| format!("{open}{close}")));
        }
        let level = self.ancestors.len();
        if level as f64 > self.depth {
            return Ok(summary);
        }
        if level == MOST_LEVELS || entries.len() > MOST_ITEMS {
            return Err(refuse(js, "printing a very deep object, or a very large map or set"));
        }

        self.ancestors.push(object.clone());
        self.last_opened = level;
        let mut items = self.elements(object, length.unwrap_or(0), js)?;
        let more = items.len() > MOST_ITEMS;
        if let Some(promise) = promise {
            items.push(self.state(promise.state(), js)?);
        }
        for entry in entries {
            let parts = entry.iter().map(|part| self.value(part, js)).collect::<JsResult<Vec<_>>>()?;
            items.push(parts.join(" => "));
        }
        for key in keys {
            items.push(format!("{}: {}", property_label(&key, js), self.property(object, &key, js)?));
        }
        self.ancestors.pop();

        let reference = self.reference(object).map(|number| format!("<ref *{number}>"));
        let prefixes: Vec<_> = reference.into_iter().chain(base).collect();
        let shape = Shape {
            has_base: !prefixes.is_empty(),
            open: [prefixes, vec![open]].concat().join(" "),
            close,
            indent: 2 * level,
            shallow: self.last_opened - level < MOST_LEVELS_ON_A_LINE,
            array: length.map(|_| layout::Array { more, numeric: holds_numbers(object, items.len()) }),
        };
        shape.arrange(items).ok_or_else(|| refuse(js, "printing a long array of text that is not ASCII"))
    }

    fn reference(&self, object: &JsObject) -> Option<usize> {
        self.circular.iter().position(|known| known == object).map(|at| at + 1)
    }

    /// The text that an object's own method chooses, if it has one.
    fn custom(&mut self, object: &JsObject, js: &mut Context) -> JsResult<Option<String>> {
        if !self.calls_custom || object.is::<Proxy>() {
            return Ok(None);
        }
        let this = JsValue::from(object.clone());
        let Some(method) = object.get(registered_symbol(CUSTOM_INSPECT, js)?, js)?.as_callable() else {
            return Ok(None);
        };
        let constructor = get(&this, "constructor", js)?;
        if constructor.is_object() && get(&constructor, "prototype", js)? == this {
            return Ok(None);
        }
        let level = self.ancestors.len();
        let args = [
            if self.depth.is_finite() { (self.depth - level as f64).into() } else { JsValue::null() },
            stand_in("the options of an object's own `inspect`", false, js)?,
            stand_in("the third argument of an object's own `inspect`", true, js)?,
        ];
        let chosen = method.call(&this, &args, js)?;
        match chosen.as_string() {
            Some(text) => {
                Ok(Some(text.to_std_string_lossy().replace('\n', &format!("\n{}", "  ".repeat(level)))))
            }
            None if chosen == this => Ok(None),
            None => self.value(&chosen, js).map(Some),
        }
    }

    fn state(&mut self, state: PromiseState, js: &mut Context) -> JsResult<String> {
        match state {
            PromiseState::Pending => Ok("<pending>".to_owned()),
            PromiseState::Fulfilled(value) => self.value(&value, js),
            PromiseState::Rejected(reason) => Ok(format!("<rejected> {}", self.value(&reason, js)?)),
        }
    }

    fn elements(&mut self, array: &JsObject, length: usize, js: &mut Context) -> JsResult<Vec<String>> {
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        let is_hole = |at: &usize| own_property(array, *at).is_none();
        let (mut items, mut at) = (Vec::new(), 0);
        while at < length && items.len() < MOST_ITEMS {
            let holes = if array.is_array() { (at..length).take_while(is_hole).count() } else { 0 };
            items.push(match holes {
                0 => self.property(array, &at.into(), js)?,
                _ => format!("<{holes} empty item{}>", plural(holes)),
            });
            at += holes.max(1);
        }
        if at < length {
            items.push(format!("... {} more item{}", length - at, plural(length - at)));
        }
        Ok(items)
    }

    fn property(&mut self, object: &JsObject, key: &PropertyKey, js: &mut Context) -> JsResult<String> {
        let property = own_property(object, key.clone()).unwrap_or_default();
        let has = |half: Option<&JsValue>| half.is_some_and(JsValue::is_object);
        match (has(property.get()), has(property.set())) {
            (true, true) => Ok("[Getter/Setter]".to_owned()),
            (true, false) => Ok("[Getter]".to_owned()),
            (false, true) => Ok("[Setter]".to_owned()),
            (false, false) => self.value(&object.get(key.clone(), js)?, js),
        }
    }
}

/// Whether the first `count` elements are all numbers.
fn holds_numbers(array: &JsObject, count: usize) -> bool {
    let is_number = |at: usize| own_value(array, at).is_some_and(|item| item.is_number() || item.is_bigint());
    array.is::<TypedArray>() || (0..count).all(is_number)
}
