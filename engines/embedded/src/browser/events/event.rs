//! `Event`.
//!
//! <https://dom.spec.whatwg.org/#interface-event>

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, property::PropertyDescriptor};

use crate::{
    browser::bindings::{
        idl::{DONE, array, flag, or_null, text, text_argument},
        store::{Fields, construct, create, inside, table},
    },
    js::{Class, clock_now, define_hidden, function, pass_time, performance_now, string},
};

#[derive(Clone, Copy)]
pub(crate) struct Flags {
    pub bubbles: bool,
    pub cancelable: bool,
    pub composed: bool,
}

impl Flags {
    pub const NONE: Flags = Flags { bubbles: false, cancelable: false, composed: false };
    pub const BUBBLES: Flags = Flags { bubbles: true, ..Flags::NONE };
    pub const CANCELABLE: Flags = Flags { cancelable: true, ..Flags::NONE };
    /// Those of what a user does.
    pub const ALL: Flags = Flags { bubbles: true, cancelable: true, composed: true };
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Phase {
    None,
    Capturing,
    AtTarget,
    Bubbling,
}

pub(crate) struct Event {
    pub kind: String,
    pub flags: Flags,
    pub is_trusted: bool,
    pub is_initialized: bool,
    pub is_canceled: bool,
    pub is_stopped: bool,
    pub is_stopped_immediately: bool,
    pub is_in_passive_listener: bool,
    pub phase: Phase,
    pub target: Option<JsObject>,
    pub current_target: Option<JsObject>,
    /// From the target outwards. It is empty except during dispatch.
    pub path: Vec<JsObject>,
    /// By [`clock_now`].
    created: u64,
}

impl Event {
    fn new(kind: &str, flags: Flags, is_trusted: bool, js: &mut Context) -> Event {
        pass_time(js, [0; 3]);
        Event {
            kind: kind.to_owned(),
            flags,
            is_trusted,
            is_initialized: true,
            is_canceled: false,
            is_stopped: false,
            is_stopped_immediately: false,
            is_in_passive_listener: false,
            phase: Phase::None,
            target: None,
            current_target: None,
            path: Vec::new(),
            created: clock_now(js),
        }
    }

    /// "Set the canceled flag"
    pub fn cancel(&mut self) {
        self.is_canceled |= self.flags.cancelable && !self.is_in_passive_listener;
    }
}

fn read<T: Into<JsValue>>(
    this: &JsValue,
    js: &mut Context,
    attribute: impl FnOnce(&Event) -> T,
) -> JsResult<JsValue> {
    Ok(attribute(inside::<Event>(this, js)?).into())
}

fn change(this: &JsValue, js: &mut Context, act: impl FnOnce(&mut Event)) -> JsResult<JsValue> {
    act(inside(this, js)?);
    DONE
}

pub(crate) static EVENT: Class = Class {
    name: "Event",
    construct: |new_target, args, js| construct_event(new_target, args, js).map(Into::into),
    methods: &[
        ("preventDefault", |this, _, js| change(this, js, Event::cancel)),
        ("stopPropagation", |this, _, js| change(this, js, |event| event.is_stopped = true)),
        ("stopImmediatePropagation", |this, _, js| {
            change(this, js, |event| (event.is_stopped, event.is_stopped_immediately) = (true, true))
        }),
        ("initEvent", |this, args, js| initialize(this, args, js).and(DONE)),
        ("composedPath", |this, _, js| {
            Ok(array(inside::<Event>(this, js)?.path.clone().into_iter().map(Into::into), js))
        }),
    ],
    accessors: &[
        ("type", |this, _, js| read(this, js, |event| text(&event.kind)), None),
        ("target", |this, _, js| read(this, js, |event| or_null(event.target.clone())), None),
        ("srcElement", |this, _, js| read(this, js, |event| or_null(event.target.clone())), None),
        ("currentTarget", |this, _, js| read(this, js, |event| or_null(event.current_target.clone())), None),
        ("eventPhase", |this, _, js| read(this, js, |event| event.phase as u8), None),
        ("bubbles", |this, _, js| read(this, js, |event| event.flags.bubbles), None),
        ("cancelable", |this, _, js| read(this, js, |event| event.flags.cancelable), None),
        ("composed", |this, _, js| read(this, js, |event| event.flags.composed), None),
        ("defaultPrevented", |this, _, js| read(this, js, |event| event.is_canceled), None),
        (
            "cancelBubble",
            |this, _, js| read(this, js, |event| event.is_stopped),
            Some(|this, args, js| {
                change(this, js, |event| event.is_stopped |= args.get_or_undefined(0).to_boolean())
            }),
        ),
        (
            "returnValue",
            |this, _, js| read(this, js, |event| !event.is_canceled),
            Some(
                |this, args, js| {
                    if args.get_or_undefined(0).to_boolean() { DONE } else { change(this, js, Event::cancel) }
                },
            ),
        ),
        ("timeStamp", time_stamp, None),
    ],
    finish: |constructor, prototype, _| {
        for (value, name) in
            ["NONE", "CAPTURING_PHASE", "AT_TARGET", "BUBBLING_PHASE"].into_iter().enumerate()
        {
            define_hidden(constructor, name, value);
            define_hidden(prototype, name, value);
        }
    },
    ..Class::EMPTY
};

fn time_stamp(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (created, now) = (inside::<Event>(this, js)?.created, performance_now(js)?);
    Ok((now - (clock_now(js) - created) as f64).into())
}

/// "Initialize" an event. False if it is being dispatched, and so stays as it is.
pub(crate) fn initialize(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<bool> {
    let kind = text_argument(args, 0, js)?;
    let [bubbles, cancelable] = [1, 2].map(|at| args.get_or_undefined(at).to_boolean());
    let Event { flags, created, ref path, .. } = *inside(this, js)?;
    let is_idle = path.is_empty();
    if is_idle {
        let fresh = Event::new(&kind, Flags { bubbles, cancelable, ..flags }, false, js);
        *inside(this, js)? = Event { created, ..fresh };
    }
    Ok(is_idle)
}

/// What the constructors of all events do.
pub(crate) fn construct_event(
    new_target: &JsValue,
    args: &[JsValue],
    js: &mut Context,
) -> JsResult<JsObject> {
    let (kind, init) = (text_argument(args, 0, js)?, args.get_or_undefined(1));
    let flags = Flags {
        bubbles: flag(init, "bubbles", js)?,
        cancelable: flag(init, "cancelable", js)?,
        composed: flag(init, "composed", js)?,
    };
    let event = construct(new_target, Event::new(&kind, flags, false, js), js)?;
    Ok(finish(event, Vec::new(), js))
}

/// An event that the browser makes.
pub(crate) fn trusted(
    class: &Class,
    kind: &str,
    flags: Flags,
    fields: impl Into<Vec<(&'static str, JsValue)>>,
    js: &mut Context,
) -> JsObject {
    let event = create(class, Event::new(kind, flags, true, js), js);
    finish(event, fields.into(), js)
}

fn finish(event: JsObject, fields: Vec<(&'static str, JsValue)>, js: &mut Context) -> JsObject {
    table(js).insert(event.clone(), Fields(fields));
    // It cannot be forged, so each event has its own.
    let is_trusted = function(js, "isTrusted", |this, _, js| read(this, js, |event| event.is_trusted));
    let property = PropertyDescriptor::builder().get(is_trusted).set(JsValue::undefined());
    event.insert_property(string("isTrusted"), property.enumerable(true).configurable(false));
    event
}
