//! Refusing, by name, what the real host has and the model lacks.
//!
//! A missing function or object is replaced by a stand-in that has the right `typeof` and refuses
//! any use, so that feature tests take the path that they take on the real host.

use boa_engine::{
    Context, JsArgs, JsObject, JsResult, JsValue, NativeFunction,
    object::{FunctionObjectBuilder, builtins::JsProxy},
    property::PropertyDescriptor,
};
use rustc_hash::FxHashMap;

use super::{
    kernel::{host, state, state_or_else},
    objects::{Native, call, closure, data, define_hidden, function, get, new_object, own_property},
    stop::refuse,
    surface::{GLOBAL_OBJECT, Kind, has_member, kind_of, member_names},
    text::{string, unknowable},
};

/// The objects that refuse the members which they lack.
#[derive(Default)]
struct Guarded {
    /// The name in the surface of each.
    owners: FxHashMap<JsObject, String>,
    lazy: FxHashMap<JsObject, LazyMembers>,
    /// What they inherit from, by the prototype that it stands in front of.
    catchers: FxHashMap<JsObject, JsObject>,
}

fn guarded(js: &mut Context) -> &mut Guarded {
    state(js)
}

pub(super) fn is_guarded(object: &JsObject, js: &mut Context) -> bool {
    guarded(js).owners.contains_key(object)
}

/// Whether an object is the proxy that the model has put into a prototype chain.
pub(super) fn is_catcher(object: &JsObject, js: &mut Context) -> bool {
    guarded(js).catchers.values().any(|catcher| catcher == object)
}

/// The handler that the stand-ins of a run share. Importing `fs` makes a hundred of them.
struct StandInHandler(JsObject);

const TRAPS: [&str; 10] = [
    "apply",
    "construct",
    "defineProperty",
    "deleteProperty",
    "get",
    "getOwnPropertyDescriptor",
    "getPrototypeOf",
    "has",
    "ownKeys",
    "set",
];

fn refuse_use(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let name = get(args.get_or_undefined(0), "stands for", js)?.to_string(js)?;
    Err(refuse(js, name.to_std_string_lossy()))
}

/// Something that refuses every use as `name`.
pub(crate) fn stand_in(name: &str, callable: bool, js: &mut Context) -> JsResult<JsValue> {
    let function = |js: &mut Context| {
        FunctionObjectBuilder::new(js.realm(), NativeFunction::from_fn_ptr(refuse_use))
            .constructor(true)
            .build()
    };
    let make_handler = |js: &mut Context| {
        let (handler, trap) = (JsObject::with_null_proto(), function(js));
        TRAPS.iter().for_each(|name| define_hidden(&handler, name, trap.clone()));
        StandInHandler(handler)
    };
    let handler = state_or_else(js, make_handler).0.clone();
    let target = if callable { function(js).into() } else { new_object(js) };
    define_hidden(&target, "stands for", string(name));
    let args = [target.into(), handler.into()];
    js.intrinsics().constructors().proxy().constructor().construct(&args, None, js).map(Into::into)
}

fn full_name(owner: &str, name: &str) -> String {
    if owner == GLOBAL_OBJECT { format!("`{name}`") } else { format!("`{owner}.{name}`") }
}

/// The property that replaces an unmodelled member, if the real host has that member.
pub(super) fn placeholder(owner: &str, name: &str, js: &mut Context) -> JsResult<Option<PropertyDescriptor>> {
    let Some(kind) = kind_of(host(js), owner, name) else { return Ok(None) };
    let name = full_name(owner, name);
    if kind != Kind::Other {
        // The members of modules are enumerable, and those of classes are not.
        return Ok(Some(data(
            stand_in(&name, kind == Kind::Function, js)?,
            owner.starts_with(char::is_lowercase),
        )));
    }
    Ok(Some(refusal(name, js)))
}

/// A property that refuses to be read or set.
pub(crate) fn refusal(what: String, js: &mut Context) -> PropertyDescriptor {
    let refuse = closure(js, what, |_, _, what, js| Err(refuse(js, what)));
    PropertyDescriptor::builder().get(refuse.clone()).set(refuse).enumerable(false).configurable(true).build()
}

/// Members that are modelled, but built only on first use.
pub(crate) type LazyMembers = &'static [(&'static str, BuildMember)];
type BuildMember = fn(&mut Context) -> JsResult<JsValue>;

fn lazy_member(holder: &JsObject, name: &str, js: &mut Context) -> Option<BuildMember> {
    guarded(js).lazy.get(holder)?.iter().find(|(known, _)| *known == name).map(|(_, build)| *build)
}

/// The property for a member that `holder` does not have yet.
fn late_member(
    holder: &JsObject,
    owner: &str,
    name: &str,
    js: &mut Context,
) -> JsResult<Option<PropertyDescriptor>> {
    match lazy_member(holder, name, js) {
        Some(build) if has_member(host(js), owner, name) => Ok(Some(data(build(js)?, true))),
        _ => placeholder(owner, name, js),
    }
}

/// `module[name]` for a named import, which must not be refused until it is used.
pub(crate) fn member_or_stand_in(
    module: &JsValue,
    label: &str,
    name: &str,
    js: &mut Context,
) -> JsResult<JsValue> {
    let module = module.to_object(js)?;
    let found = reflect("getOwnPropertyDescriptor", &[module.clone().into(), string(name).into()], js)?;
    if found.is_object() && !get(&found, "get", js)?.is_callable() {
        return get(&found, "value", js);
    }
    if lazy_member(&module, name, js).is_some() {
        return module.get(string(name), js);
    }
    let host = host(js);
    let kind = guarded(js).owners.get(&module).and_then(|owner| kind_of(host, owner, name));
    stand_in(&format!("`{name}` of `{label}`"), kind == Some(Kind::Function), js)
}

/// Gives `object` a placeholder for each member of `owner` that it lacks.
pub(crate) fn fill_gaps(object: &JsObject, owner: &str, js: &mut Context) {
    for name in member_names(host(js), owner) {
        if own_property(object, string(name)).is_none()
            && let Ok(Some(property)) = late_member(object, owner, name, js)
        {
            object.insert_property(string(name), property);
        }
    }
}

/// Makes `object` refuse the members of `owner` that it lacks. It must be a plain object or
/// function, or inherit from another guarded object.
pub(crate) fn guard(object: &JsObject, owner: &str, js: &mut Context) {
    guarded(js).owners.insert(object.clone(), owner.to_owned());
    if !host(js).is_node() {
        refuse_copying(object, js);
    }
    let constructors = js.intrinsics().constructors();
    let roots = [constructors.object().prototype(), constructors.function().prototype()];
    if let Some(root) = object.prototype().filter(|inherited| roots.contains(inherited)) {
        object.set_prototype(Some(catcher(root, js)));
    }
}

pub(super) const LISTING: &str = "listing the properties of the window or of a host object";

/// Spreading and `Object.assign` call nothing that could refuse them, so a getter has to.
pub(super) fn refuse_copying(object: &JsObject, js: &mut Context) {
    let getter = function(js, "", |_, _, js| Err(refuse(js, LISTING)));
    if let Some(key) = boa_engine::JsSymbol::new(None) {
        object.insert_property(
            key,
            PropertyDescriptor::builder().get(getter).enumerable(true).configurable(true),
        );
    }
}

/// Makes it a refusal to print the keys or the JSON of an object whose real own keys the model lacks.
pub(crate) fn hide_keys(object: &JsObject, what: &str) {
    object.insert_property(string(&unknowable(&format!("the keys of {what}"))), data(JsValue::null(), true));
}

/// Has the prototype of a class inherit from a built-in one, and still refuse what it lacks.
pub(crate) fn inherit(prototype: &JsObject, built_in: JsObject, js: &mut Context) {
    prototype.set_prototype(Some(catcher(built_in, js)));
}

pub(crate) fn guard_with(object: &JsObject, owner: &str, lazy: LazyMembers, js: &mut Context) {
    guarded(js).lazy.insert(object.clone(), lazy);
    guard(object, owner, js);
}

/// A guarded object that also lists its placeholders, for programs that copy a module.
pub(crate) fn namespace(
    object: JsObject,
    owner: &str,
    lazy: LazyMembers,
    js: &mut Context,
) -> JsResult<JsObject> {
    guard_with(&object, owner, lazy, js);
    let own_keys: Native = |_, args, js| {
        let target = args.get_or_undefined(0).to_object(js)?;
        if let Some(owner) = guarded(js).owners.get(&target).cloned() {
            fill_gaps(&target, &owner, js);
        }
        reflect("ownKeys", args, js)
    };
    let proxy: JsObject = JsProxy::builder(object).own_keys(own_keys).build(js)?.into();
    guarded(js).owners.insert(proxy.clone(), owner.to_owned());
    guarded(js).lazy.insert(proxy.clone(), lazy);
    Ok(proxy)
}

/// Does what a proxy does without a trap.
pub(crate) fn reflect(trap: &str, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let reflect = js.intrinsics().objects().reflect().into();
    call(&get(&reflect, trap, js)?, &reflect, args, js)
}

pub(crate) fn key_name(args: &[JsValue]) -> Option<String> {
    args.get_or_undefined(1).as_string().map(|name| name.to_std_string_lossy())
}

/// The owner of the guarded object that `value` is or inherits from.
pub(super) fn owner_of(value: &JsObject, js: &mut Context) -> Option<String> {
    let owners = &guarded(js).owners;
    std::iter::successors(Some(value.clone()), JsObject::prototype)
        .find_map(|object| owners.get(&object).cloned())
}

/// Gives the placeholder for a trap's key to whatever `receiver` should have inherited it from.
fn define_late_member(
    args: &[JsValue],
    receiver: &JsValue,
    js: &mut Context,
) -> JsResult<Option<(JsObject, String)>> {
    let Some(name) = key_name(args) else { return Ok(None) };
    for holder in std::iter::successors(receiver.as_object(), JsObject::prototype) {
        if let Some(owner) = guarded(js).owners.get(&holder).cloned()
            && let Some(property) = late_member(&holder, &owner, &name, js)?
        {
            holder.define_property_or_throw(string(&name), property, js)?;
            return Ok(Some((holder, name)));
        }
    }
    Ok(None)
}

/// The trap that `for…in` reaches. Node's modules list their own gaps, and compiled code copies them so.
pub(super) fn inherited_keys(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    if host(js).is_node() {
        reflect("ownKeys", args, js)
    } else {
        Err(refuse(js, "`for…in` over a host object"))
    }
}

/// The object between guarded ones and their `root` prototype, which sees each look-up that they miss.
fn catcher(root: JsObject, js: &mut Context) -> JsObject {
    if let Some(catcher) = guarded(js).catchers.get(&root) {
        return catcher.clone();
    }
    let get_trap: Native = |_, args, js| match define_late_member(args, args.get_or_undefined(2), js)? {
        Some((holder, name)) => holder.get(string(&name), js),
        None => reflect("get", args, js),
    };
    let set_trap: Native = |_, args, js| match define_late_member(args, args.get_or_undefined(3), js)? {
        Some((_, name)) => args
            .get_or_undefined(3)
            .to_object(js)?
            .set(string(&name), args[2].clone(), false, js)
            .map(Into::into),
        None => reflect("set", args, js),
    };
    // `in` does not say whose member it asks for.
    let has_trap: Native = |_, args, js| {
        let (name, host) = (key_name(args).unwrap_or_default(), host(js));
        if guarded(js).owners.values().any(|owner| has_member(host, owner, &name)) {
            return Err(refuse(js, format!("`'{name}' in` a host object that lacks it in the model")));
        }
        reflect("has", args, js)
    };
    let target = new_object(js);
    target.set_prototype(Some(root.clone()));
    let builder = JsProxy::builder(target).get(get_trap).set(set_trap).has(has_trap).own_keys(inherited_keys);
    let catcher: JsObject = builder.build(js).expect("a proxy over a fresh object is valid").into();
    guarded(js).catchers.insert(root, catcher.clone());
    catcher
}
