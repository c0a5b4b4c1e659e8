//! The structured clone of plain data.

use boa_engine::{
    Context, JsArgs, JsObject, JsResult, JsValue,
    builtins::date::Date,
    object::builtins::{JsArray, JsMap, JsSet},
    property::PropertyKey,
};
use rustc_hash::FxHashMap;

use super::{
    collections,
    gaps::owner_of,
    objects::{call, enumerable_keys, get, new_object},
    stop::refuse,
    text::string,
};

pub(super) fn clone_function(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    if args.len() > 1 {
        return Err(refuse(js, "`structuredClone` with options"));
    }
    structured_clone(args.get_or_undefined(0), js)
}

/// Copies primitives, arrays, maps, sets, dates and plain objects, and refuses the rest.
pub(crate) fn structured_clone(value: &JsValue, js: &mut Context) -> JsResult<JsValue> {
    copy(value, &mut FxHashMap::default(), js)
}

/// The same, for a value whose transferred objects each have a successor.
pub(crate) fn structured_clone_with(
    value: &JsValue,
    successors: Vec<(JsObject, JsObject)>,
    js: &mut Context,
) -> JsResult<JsValue> {
    copy(value, &mut successors.into_iter().collect(), js)
}

fn copy(value: &JsValue, copies: &mut FxHashMap<JsObject, JsObject>, js: &mut Context) -> JsResult<JsValue> {
    const WHAT: &str = "cloning anything but primitives, arrays, maps, sets, dates and plain objects";
    let Some(object) = value.as_object() else {
        return if value.is_symbol() { Err(refuse(js, WHAT)) } else { Ok(value.clone()) };
    };
    if let Some(copy) = copies.get(&object) {
        return Ok(copy.clone().into());
    }
    if object.is::<Date>() {
        let constructor = js.intrinsics().constructors().date().constructor();
        let date = constructor.construct(std::slice::from_ref(value), None, js)?;
        copies.insert(object, date.clone());
        return Ok(date.into());
    }
    if let Some(entries) = collections::entries(&object, js)? {
        let is_map = JsMap::from_object(object.clone()).is_ok();
        let result: JsObject = if is_map { JsMap::new(js).into() } else { JsSet::new(js).into() };
        copies.insert(object, result.clone());
        let add = get(&result.clone().into(), if is_map { "set" } else { "add" }, js)?;
        for entry in entries {
            let entry = entry.iter().map(|part| copy(part, copies, js)).collect::<JsResult<Vec<_>>>()?;
            call(&add, &result.clone().into(), &entry, js)?;
        }
        return Ok(result.into());
    }
    let result = if object.is_array() {
        let array: JsObject = JsArray::new(js)?.into();
        array.set(string("length"), get(value, "length", js)?, true, js)?;
        array
    } else if object.is_ordinary() && owner_of(&object, js).is_none() {
        new_object(js)
    } else {
        return Err(refuse(js, WHAT));
    };
    copies.insert(object.clone(), result.clone());
    for key in enumerable_keys(&object, js)?.into_iter().filter(|key| !matches!(key, PropertyKey::Symbol(_)))
    {
        let member = copy(&object.get(key.clone(), js)?, copies, js)?;
        result.create_data_property_or_throw(key, member, js)?;
    }
    Ok(result.into())
}
