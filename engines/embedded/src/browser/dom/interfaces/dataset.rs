//! `element.dataset`.
//!
//! <https://html.spec.whatwg.org/multipage/dom.html#domstringmap>

use boa_engine::{Context, JsArgs, JsResult, JsValue, object::builtins::JsProxy};

use crate::{
    browser::{
        bindings::{
            idl::{text, text_argument},
            own_properties::{OwnProperties, with_own_properties},
            store::{inside, table},
        },
        dom::{
            algorithms::attributes,
            data::{css, document::tree},
            wrappers::{ViewOf, this_node},
        },
    },
    js::{key_name, new_object, refuse},
};

struct DataAttributes;

impl OwnProperties for DataAttributes {
    const WHOSE: &str = "`dataset`";

    fn find(dataset: &JsValue, key: &str, js: &mut Context) -> JsResult<Option<JsValue>> {
        let ViewOf(element) = *inside(dataset, js)?;
        let Some(name) = attribute_name(key) else { return Ok(None) };
        Ok(tree(js).get_unchecked(&element).attr(&name).map(|value| text(&value)))
    }
}

/// `None` for a key such as `foo-bar`, which no attribute has.
fn attribute_name(key: &str) -> Option<String> {
    let dashed = css::dashed(key);
    (css::camel_cased(&dashed) == key).then(|| format!("data-{dashed}"))
}

/// Sets or removes the attribute that the key of a trap names.
fn change(args: &[JsValue], value: Option<&str>, js: &mut Context) -> JsResult<JsValue> {
    let ViewOf(element) = *inside(args.get_or_undefined(0), js)?;
    let Some(name) = key_name(args).and_then(|key| attribute_name(&key)) else {
        return Err(refuse(js, "changing `dataset` by a key that names no attribute"));
    };
    attributes::set(element, &name, value, js)?;
    Ok(true.into())
}

pub(super) fn dataset(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (view, target) = (ViewOf(this_node(this, js)?), new_object(js));
    table(js).insert(target.clone(), view);
    let proxy = with_own_properties::<DataAttributes>(JsProxy::builder(target))
        .set(|_, args, js| change(args, Some(&text_argument(args, 2, js)?), js))
        .delete_property(|_, args, js| change(args, None, js));
    Ok(proxy.build(js)?.into())
}
