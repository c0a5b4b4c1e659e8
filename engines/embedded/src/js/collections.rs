//! Maps and sets, where Boa's mishandle a change during an iteration.

use boa_engine::{
    Context, JsArgs, JsObject, JsResult, JsValue,
    object::builtins::{JsMap, JsSet},
};

use super::{
    objects::{call, closure, define_hidden, get},
    text::string,
};

/// The keys and values of a map, or the values of a set.
pub(super) fn entries(object: &JsObject, js: &mut Context) -> JsResult<Option<Vec<Vec<JsValue>>>> {
    // Boa's `for_each_native` never returns from a deleted entry.
    let (iterator, is_map): (JsValue, _) =
        match (JsMap::from_object(object.clone()), JsSet::from_object(object.clone())) {
            (Ok(map), _) => (map.entries(js)?.into(), true),
            (_, Ok(set)) => (set.values(js)?.into(), false),
            _ => return Ok(None),
        };
    let (next, mut entries) = (get(&iterator, "next", js)?, Vec::new());
    loop {
        let step = call(&next, &iterator, &[], js)?;
        if get(&step, "done", js)?.to_boolean() {
            return Ok(Some(entries));
        }
        let value = get(&step, "value", js)?;
        entries.push(if is_map { vec![get(&value, "0", js)?, get(&value, "1", js)?] } else { vec![value] });
    }
}

/// Has `clear` delete each entry. After Boa's own, an iteration misses what is added next.
pub(super) fn mend_clear(js: &mut Context) -> JsResult<()> {
    let constructors = js.intrinsics().constructors();
    for prototype in [constructors.map().prototype(), constructors.set().prototype()] {
        let delete = prototype.get(string("delete"), js)?;
        let delete = closure(js, delete, |_, args, delete, js| {
            call(delete, args.get_or_undefined(2), &args[1..2], js)
        });
        let methods = (prototype.get(string("forEach"), js)?, JsValue::from(delete));
        let clear = closure(js, methods, |this, _, (for_each, delete), js| {
            call(for_each, this, std::slice::from_ref(delete), js)
        });
        define_hidden(&clear, "name", string("clear"));
        define_hidden(&prototype, "clear", clear);
    }
    Ok(())
}
