//! The steps of a real user's key, on a US keyboard.

use boa_engine::{Context, JsResult, JsValue};
use dom_query::{NodeId, NodeRef};

use super::user::fire_for_user;
use crate::{
    browser::{
        bindings::{idl::text, notice, store::own},
        dom::{
            algorithms::{activation, editing, focus},
            data::{controls, document::tree, nodes::tag},
            wrappers::wrap,
        },
        events::{
            dispatch::{dispatch_disputed, is_heard},
            event_kinds::KEYBOARD_EVENT,
        },
        interests::Interest,
    },
    js::refuse,
};

/// The keys that have a name, with their `keyCode`.
const NAMED_KEYS: &[(&str, u32)] = &[
    ("Backspace", 8),
    ("Enter", 13),
    ("Escape", 27),
    ("End", 35),
    ("Home", 36),
    ("ArrowLeft", 37),
    ("ArrowUp", 38),
    ("ArrowRight", 39),
    ("ArrowDown", 40),
    ("Delete", 46),
];

/// Engines give these different codes.
const PUNCTUATION: &str = ",./;'[]-=`\\";

/// Where the key that is held went down, unless that event was cancelled.
#[derive(Default)]
struct Held(Option<NodeId>);

fn character(key: &str) -> Option<char> {
    key.parse().ok()
}

/// A key's `code` and `keyCode`.
fn codes(key: &str) -> Option<(String, u32)> {
    match character(key).map(|typed| (typed, typed.to_ascii_uppercase())) {
        Some(('a'..='z', capital)) => Some((format!("Key{capital}"), capital.into())),
        Some(('0'..='9', digit)) => Some((format!("Digit{digit}"), digit.into())),
        Some((' ', space)) => Some(("Space".to_owned(), space.into())),
        _ => NAMED_KEYS.iter().find(|(name, _)| *name == key).map(|&(name, code)| (name.to_owned(), code)),
    }
}

fn is_clicked_by_space(node: &NodeRef) -> bool {
    node.has_name("button") || (node.has_name("input") && controls::input_type(node) == "checkbox")
}

fn focused(js: &mut Context) -> JsResult<NodeId> {
    focus::active_element(js).ok_or_else(|| refuse(js, "a key in a page without a body"))
}

fn fire_key(kind: &str, key: &str, at: NodeId, js: &mut Context) -> JsResult<bool> {
    let mut fields: Vec<(_, JsValue)> = vec![("key", text(key)), ("repeat", false.into())];
    if let Some((code, number)) = codes(key) {
        let typed = (kind == "keypress").then(|| character(key).map_or(number, u32::from));
        let number = JsValue::from(typed.unwrap_or(number));
        fields.extend([("code", text(&code)), ("charCode", typed.unwrap_or(0).into())]);
        fields.extend([("keyCode", number.clone()), ("which", number)]);
    }
    fields.push(("isComposing", false.into()));
    fire_for_user(&KEYBOARD_EVENT, kind, &fields, at, js)
}

pub(super) fn key_down(key: &str, js: &mut Context) -> JsResult<()> {
    if codes(key).is_none() && !character(key).is_some_and(|typed| PUNCTUATION.contains(typed)) {
        return Err(refuse(js, format!("the key `{key}`")));
    }
    let element = focused(js)?;
    *own(js) = Held(fire_key("keydown", key, element, js)?.then_some(element));
    Ok(())
}

pub(super) fn key_press(key: &str, js: &mut Context) -> JsResult<()> {
    let Held(Some(pressed_on)) = *own(js) else { return Ok(()) };
    let (element, tree, types) = (focused(js)?, tree(js), character(key).is_some());
    let goes_ahead = !(types || key == "Enter") || fire_key("keypress", key, element, js)?;
    let node = tree.get_unchecked(&element);
    let is_field = controls::is_text_field(&node);
    if !(is_field || activation::has_behaviour(&node)) {
        return Ok(());
    }
    // What `keydown` queued may come before the key takes effect.
    if is_heard("keydown", &wrap(pressed_on, js), js) {
        notice(Interest::KeyPress, js);
    }
    match key {
        " " if goes_ahead && is_clicked_by_space(&node) => {
            notice(Interest::KeyUp, js);
            Ok(())
        }
        // Engines disagree on whether a cancelled `keypress` holds back a space's click.
        _ if !goes_ahead && (is_field || key != " ") => Ok(()),
        "Enter" if node.has_name("button") => activation::click_for_user(element, js),
        "Enter" if is_field && node.has_name("input") => {
            dispatch_disputed("beforeinput", &wrap(element, js), "Enter in a field", js)?;
            editing::commit(js)?;
            activation::submit_implicitly(&node, js)
        }
        "Backspace" if is_field => editing::type_at_end(element, None, js),
        _ if is_field && types => editing::type_at_end(element, Some(key), js),
        "Escape" if controls::input_type(&node) != "search" => Ok(()),
        _ if !is_field && !controls::is_radio(&node) && !matches!(key, "Enter" | " ") => Ok(()),
        _ => Err(refuse(js, format!("what the key `{key}` does in `<{}>`", tag(&node)))),
    }
}

pub(super) fn key_up(key: &str, js: &mut Context) -> JsResult<()> {
    let element = focused(js)?;
    let is_click = key == " "
        && own::<Held>(js).0 == Some(element)
        && is_clicked_by_space(&tree(js).get_unchecked(&element));
    if fire_key("keyup", key, element, js)? && is_click {
        activation::click_for_user(element, js)
    } else {
        Ok(())
    }
}
