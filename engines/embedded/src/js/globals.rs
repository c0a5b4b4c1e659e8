//! The global object, whose properties are built on first use.

use boa_engine::{
    Context, JsArgs, JsResult, JsValue, NativeFunction,
    object::{FunctionObjectBuilder, builtins::JsProxy},
    property::PropertyDescriptor,
};
use rustc_hash::FxHashSet;

use super::{
    base64,
    classes::{add_methods, hide_length},
    clone, console,
    facts::Facts,
    gaps::{guard, inherited_keys, key_name, owner_of, placeholder, reflect},
    kernel::{kernel, state},
    objects::{Native, accessor, data, new_object},
    readings::performance_now,
    rewrite::HIDDEN_GLOBAL,
    shims,
    stop::refuse,
    subsets::{check_global, is_global_left_out},
    surface::{GLOBAL_OBJECT, has_member, member_names},
    text::string,
};

/// The globals that have been built. One that is then deleted does not come back.
#[derive(Default)]
struct Built(FxHashSet<String>);

/// What programs call the global object.
const NAMES: &[&str] = &["global", "globalThis", "self", "window"];

/// The methods that tell an own property from an inherited one.
const INSPECTORS: &[&str] = &[
    "getOwnPropertyDescriptor",
    "getOwnPropertyDescriptors",
    "getOwnPropertyNames",
    "hasOwn",
    "hasOwnProperty",
    "ownKeys",
    "propertyIsEnumerable",
];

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
            add_methods(&performance, None, &[("now", now)], js);
            guard(&performance, "performance", js);
            value_global(performance)
        }
        "structuredClone" => window_method(name, clone::clone_function, js),
        "btoa" => window_method(name, base64::btoa, js),
        "atob" => window_method(name, base64::atob, js),
        HIDDEN_GLOBAL => value_global(shims::hidden_global(js)),
        _ => Ok(None),
    }
}

fn now(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    match this.as_object().and_then(|this| owner_of(&this, js)).as_deref() {
        Some("performance") => performance_now(js).map(Into::into),
        _ => Err(refuse(js, "`performance.now` called without `performance`")),
    }
}

/// A global function that, in a browser, is a method of the window.
fn window_method(name: &str, body: Native, js: &mut Context) -> JsResult<Option<PropertyDescriptor>> {
    let what = format!("`{name}` called as a method of another object");
    let method = NativeFunction::from_copy_closure_with_captures(
        move |this, args, what: &String, js| {
            let is_foreign = !this.is_null_or_undefined() && this.as_object() != Some(js.global_object());
            if is_foreign && !kernel(js).host.is_node() {
                Err(refuse(js, what))
            } else {
                body(this, args, js)
            }
        },
        what,
    );
    let method = FunctionObjectBuilder::new(js.realm(), method).name(name).build();
    hide_length(&method, js);
    value_global(method)
}

/// Builds every global now if a source could tell that they are missing from the object itself.
pub(super) fn build_all_if_inspected(facts: &Facts, js: &mut Context) -> JsResult<()> {
    let can_inspect = facts.deletes || facts.mentions(INSPECTORS) || facts.may_enumerate(NAMES);
    if facts.mentions(NAMES) && can_inspect {
        for name in member_names(kernel(js).host, GLOBAL_OBJECT) {
            if js.global_object().has_own_property(string(name), js)? {
                // Once deleted, it must not come back as a placeholder.
                state::<Built>(js).0.insert(name.to_owned());
            } else if !is_global_left_out(name, js) {
                build(Some(name.to_owned()), js)?;
            }
        }
    }
    Ok(())
}

fn exists(name: &str, js: &mut Context) -> bool {
    name == HIDDEN_GLOBAL || has_member(kernel(js).host, GLOBAL_OBJECT, name)
}

/// Builds a global, if the host has it and it has not been built before. Gives the name if it did.
pub(crate) fn build(name: Option<String>, js: &mut Context) -> JsResult<Option<String>> {
    let Some(name) = name else { return Ok(None) };
    check_global(&name, js)?;
    if !exists(&name, js) || !state::<Built>(js).0.insert(name.clone()) {
        return Ok(None);
    }
    let mut property = (kernel(js).hooks.global)(&name, js)?;
    if property.is_none() {
        property = shared(&name, js)?;
    }
    if property.is_none() {
        property = placeholder(GLOBAL_OBJECT, &name, js)?;
    }
    let Some(property) = property else { return Ok(None) };
    js.global_object().insert_property(string(&name), property);
    Ok(Some(name))
}

fn unlisted(args: &[JsValue], js: &mut Context) -> Option<JsValue> {
    (kernel(js).hooks.unlisted_global)(&key_name(args)?, js).map(Into::into)
}

/// Puts a proxy below the global object, to see the look-ups that miss.
pub(super) fn install(js: &mut Context) -> JsResult<()> {
    let has: Native = |_, args, js| {
        let name = key_name(args).unwrap_or_default();
        check_global(&name, js)?;
        if (exists(&name, js) && !state::<Built>(js).0.contains(&name)) || unlisted(args, js).is_some() {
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
    let proxy =
        JsProxy::builder(new_object(js)).has(has).get(get).set(set).own_keys(inherited_keys).build(js)?;
    js.global_object().set_prototype(Some(proxy.into()));
    Ok(())
}
