//! The global object, whose properties are built on first use.

use boa_engine::{
    Context, JsArgs, JsResult, JsValue, object::builtins::JsProxy, property::PropertyDescriptor,
};

use super::{
    clone, console,
    gaps::{guard, key_name, placeholder, reflect},
    kernel::kernel,
    objects::{Native, accessor, add_methods, data, function, new_object},
    readings::performance_now,
    rewrite::HIDDEN_GLOBAL,
    shims,
    surface::{has_member, member_names},
    text::{self, string},
};

/// The owner of globals in the surface.
pub(super) const OWNER: &str = "globalThis";

/// An ordinary global, for [`HostHooks::global`](super::HostHooks).
pub(crate) fn value_global(value: impl Into<JsValue>) -> JsResult<Option<PropertyDescriptor>> {
    Ok(Some(data(value, true)))
}

pub(crate) fn accessor_global(
    js: &mut Context,
    name: &str,
    getter: Native,
    setter: Option<Native>,
) -> JsResult<Option<PropertyDescriptor>> {
    Ok(Some(accessor(js, name, getter, setter)))
}

/// The globals that are the same on every host.
fn shared(name: &str, js: &mut Context) -> JsResult<Option<PropertyDescriptor>> {
    match name {
        "console" => value_global(console::console(js)),
        "performance" => {
            let performance = new_object(js);
            add_methods(&performance, None, &[("now", |_, _, js| performance_now(js).map(Into::into))], js);
            guard(&performance, "performance", js);
            value_global(performance)
        }
        "structuredClone" => value_global(function(js, name, clone::clone_function)),
        "btoa" => value_global(function(js, name, text::btoa)),
        "atob" => value_global(function(js, name, text::atob)),
        HIDDEN_GLOBAL => value_global(shims::hidden_global(js)),
        _ => Ok(None),
    }
}

/// Builds every global now if a source could tell that they are missing from the object itself.
pub(super) fn build_all_if_inspected(source: &str, js: &mut Context) -> JsResult<()> {
    let mentions = |words: &[&str]| words.iter().any(|word| source.contains(word));
    if mentions(&["global", "window", "self"]) && mentions(&["Own", "ownKeys", "delete "]) {
        for name in member_names(kernel(js).host, OWNER) {
            if js.global_object().has_own_property(string(name), js)? {
                // Once deleted, it must not come back as a placeholder.
                kernel(js).objects.globals_built.insert(name.to_owned());
            } else {
                build(Some(name.to_owned()), js)?;
            }
        }
    }
    Ok(())
}

/// Builds a global, if the host has it and it has not been built before.
pub(crate) fn build(name: Option<String>, js: &mut Context) -> JsResult<Option<String>> {
    let Some(name) = name else { return Ok(None) };
    let exists = name == HIDDEN_GLOBAL || has_member(kernel(js).host, OWNER, &name);
    if !exists || !kernel(js).objects.globals_built.insert(name.clone()) {
        return Ok(None);
    }
    let mut property = (kernel(js).hooks.global)(&name, js)?;
    if property.is_none() {
        property = shared(&name, js)?;
    }
    if property.is_none() {
        property = placeholder(OWNER, &name, js)?;
    }
    Ok(property.map(|property| js.global_object().insert_property(string(&name), property)).map(|_| name))
}

fn unlisted(args: &[JsValue], js: &mut Context) -> Option<JsValue> {
    (kernel(js).hooks.unlisted_global)(&key_name(args)?, js).map(Into::into)
}

/// Puts a proxy below the global object, to see the look-ups that miss.
pub(super) fn install(js: &mut Context) -> JsResult<()> {
    let has: Native = |_, args, js| {
        let name = key_name(args).unwrap_or_default();
        let exists = name == HIDDEN_GLOBAL || has_member(kernel(js).host, OWNER, &name);
        if (exists && !kernel(js).objects.globals_built.contains(&name)) || unlisted(args, js).is_some() {
            Ok(true.into())
        } else {
            reflect("has", args, js)
        }
    };
    let get: Native = |_, args, js| match build(key_name(args), js)? {
        Some(name) => js.global_object().get(string(&name), js),
        None => unlisted(args, js).map_or_else(|| reflect("get", args, js), Ok),
    };
    let set: Native = |_, args, js| match build(key_name(args), js)? {
        Some(name) => {
            js.global_object().set(string(&name), args.get_or_undefined(2).clone(), false, js).map(Into::into)
        }
        None => reflect("set", args, js),
    };
    let proxy = JsProxy::builder(new_object(js)).has(has).get(get).set(set).build(js)?;
    js.global_object().set_prototype(Some(proxy.into()));
    Ok(())
}
