//! Properties that an object has by its contents, such as the items of a live list.
//!
//! <https://webidl.spec.whatwg.org/#dfn-legacy-platform-object>
//!
//! They can be read, and asked for with `in`. Any other reflection on them is refused.

use boa_engine::{Context, JsArgs, JsResult, JsValue, object::builtins::JsProxyBuilder};

use crate::js::{key_name, reflect, refuse};

pub(crate) trait OwnProperties {
    /// What a refusal calls the object.
    const WHOSE: &str;

    fn find(object: &JsValue, key: &str, js: &mut Context) -> JsResult<Option<JsValue>>;
}

pub(crate) fn with_own_properties<T: OwnProperties>(proxy: JsProxyBuilder) -> JsProxyBuilder {
    proxy
        .get(|_, args, js| match trapped::<T>(args, js)? {
            Some(value) => Ok(value),
            None => reflect("get", args, js),
        })
        .has(|_, args, js| match trapped::<T>(args, js)? {
            Some(_) => Ok(true.into()),
            None => reflect("has", args, js),
        })
        .get_own_property_descriptor(|_, args, js| match trapped::<T>(args, js)? {
            Some(_) => Err(refuse(js, format!("describing or replacing a property of {}", T::WHOSE))),
            None => reflect("getOwnPropertyDescriptor", args, js),
        })
        .own_keys(|_, _, js| Err(refuse(js, format!("listing the keys of {}", T::WHOSE))))
}

/// The property that the arguments of a trap name.
fn trapped<T: OwnProperties>(args: &[JsValue], js: &mut Context) -> JsResult<Option<JsValue>> {
    match key_name(args) {
        Some(key) => T::find(args.get_or_undefined(0), &key, js),
        None => Ok(None),
    }
}

/// `1` is an index, and `01` is a name.
pub(crate) fn array_index(key: &str) -> Option<usize> {
    key.parse().ok().filter(|at: &usize| at.to_string() == key)
}
