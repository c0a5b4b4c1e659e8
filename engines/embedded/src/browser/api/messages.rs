//! `postMessage`, ports and broadcasts.
//!
//! <https://html.spec.whatwg.org/multipage/web-messaging.html>

use std::collections::VecDeque;

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, object::IntegrityLevel};
use loopcheck_core::Rule;
use loopcheck_model::{JobId, browser::Source};

use crate::{
    browser::{
        bindings::{
            exception::throw,
            idl::{DONE, array, items, option, or_null, text, text_argument, to_text, type_error},
            store::{Fields, construct, create, field, inside, own},
            tasks,
        },
        events::{
            dispatch::dispatch,
            event::{self, Flags},
            event_kinds::MESSAGE_EVENT,
            handlers::{get_handler, handler, set_handler},
            target::EVENT_TARGET,
        },
    },
    js::{Class, refuse, structured_clone_with, unknowable},
};

struct Message {
    data: JsValue,
    ports: Vec<JsValue>,
}

/// One end of a channel. It outlives its object, which a transfer replaces.
struct End {
    object: JsObject,
    is_started: bool,
    is_closed: bool,
    /// Oldest first, each with its task if the port is started.
    inbox: VecDeque<(Message, Option<JobId>)>,
}

/// The two ends of a channel are neighbours.
#[derive(Default)]
struct Ends(Vec<End>);

/// A port's place in [`Ends`]. `None` once it has been transferred.
struct Port(Option<usize>);

struct Channel {
    name: String,
    is_closed: bool,
}

/// The broadcast channels, oldest first.
#[derive(Default)]
struct Channels(Vec<JsValue>);

pub(super) static MESSAGE_CHANNEL: Class = Class {
    name: "MessageChannel",
    construct: |new_target, _, js| {
        let ports = ["port1", "port2"].map(|name| {
            let object = create(&MESSAGE_PORT, Port(Some(own::<Ends>(js).0.len())), js);
            own::<Ends>(js).0.push(End {
                object: object.clone(),
                is_started: false,
                is_closed: false,
                inbox: VecDeque::new(),
            });
            (name, object.into())
        });
        construct(new_target, Fields(ports.into()), js).map(Into::into)
    },
    accessors: &[field!("port1"), field!("port2")],
    ..Class::EMPTY
};

pub(super) static MESSAGE_PORT: Class = Class {
    name: "MessagePort",
    parent: Some(&EVENT_TARGET),
    methods: &[("postMessage", post_to_port), ("start", start), ("close", close_port)],
    accessors: &[
        (
            "onmessage",
            |this, _, js| get_handler(this, "message", js),
            Some(|this, args, js| set_handler(this, "message", args, js).and_then(|_| start(this, args, js))),
        ),
        handler!("messageerror"),
    ],
    ..Class::EMPTY
};

pub(super) static BROADCAST_CHANNEL: Class = Class {
    name: "BroadcastChannel",
    parent: Some(&EVENT_TARGET),
    construct: |new_target, args, js| {
        let channel = JsValue::from(construct(
            new_target,
            Channel { name: text_argument(args, 0, js)?, is_closed: false },
            js,
        )?);
        own::<Channels>(js).0.push(channel.clone());
        Ok(channel)
    },
    methods: &[
        ("postMessage", broadcast),
        ("close", |this, _, js| {
            inside::<Channel>(this, js)?.is_closed = true;
            DONE
        }),
    ],
    accessors: &[
        ("name", |this, _, js| Ok(text(&inside::<Channel>(this, js)?.name)), None),
        handler!("message"),
        handler!("messageerror"),
    ],
    ..Class::EMPTY
};

fn end(at: usize, js: &mut Context) -> &mut End {
    &mut own::<Ends>(js).0[at]
}

fn twin_of(at: usize) -> usize {
    if at.is_multiple_of(2) { at + 1 } else { at - 1 }
}

/// The ports to transfer: a list, or a dictionary with one.
fn transfer_list(given: &JsValue, js: &mut Context) -> JsResult<Vec<JsValue>> {
    let is_list = given.as_object().is_some_and(|given| given.is_array());
    let list = if is_list { Some(given.clone()) } else { option(given, "transfer", js)? };
    list.map_or(Ok(Vec::new()), |list| items(&list, js))
}

/// "StructuredSerializeWithTransfer", and its undoing on the other side.
fn serialize(args: &[JsValue], transfer: &[JsValue], js: &mut Context) -> JsResult<Message> {
    let mut moves = Vec::new();
    for (index, port) in transfer.iter().enumerate() {
        let Ok(&mut Port(at)) = inside(port, js) else {
            return Err(refuse(js, "transferring anything but a port"));
        };
        let Some(at) = at.filter(|&at| !end(at, js).is_closed && !transfer[..index].contains(port)) else {
            return Err(throw("DataCloneError", js));
        };
        moves.push((at, port.to_object(js)?, create(&MESSAGE_PORT, Port(Some(at)), js)));
    }
    let replacements = moves.iter().map(|(_, old, new)| (old.clone(), new.clone())).collect();
    let data = structured_clone_with(args.first().ok_or_else(type_error)?, replacements, js)?;
    for (at, old, new) in &moves {
        *inside(&old.clone().into(), js)? = Port(None);
        let end = end(*at, js);
        (end.object, end.is_started) = (new.clone(), false);
        let withdrawn: Vec<JobId> = end.inbox.iter_mut().filter_map(|(_, job)| job.take()).collect();
        for job in withdrawn {
            tasks::cancel(job, js);
        }
    }
    Ok(Message { data, ports: moves.into_iter().map(|(_, _, new)| new.into()).collect() })
}

fn deliver(
    message: Message,
    to: &JsObject,
    origin: &str,
    source: Option<JsObject>,
    js: &mut Context,
) -> JsResult<()> {
    let ports = array(message.ports, js);
    ports.to_object(js)?.set_integrity_level(IntegrityLevel::Frozen, js)?;
    let fields =
        [("data", message.data), ("ports", ports), ("origin", text(origin)), ("source", or_null(source))];
    dispatch(&event::trusted(&MESSAGE_EVENT, "message", Flags::NONE, fields, js), to, js).map(drop)
}

pub(super) fn own_origin() -> String {
    unknowable("the page's origin")
}

/// "The window post message steps"
pub(super) fn post_to_window(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let second = args.get_or_undefined(1);
    let has_options = args.len() < 3 && (second.is_object() || second.is_null_or_undefined());
    let (origin, transfer) = if has_options {
        (option(second, "targetOrigin", js)?.unwrap_or(text("/")), transfer_list(second, js)?)
    } else {
        (second.clone(), transfer_list(args.get_or_undefined(2), js)?)
    };
    if !["*", "/", &own_origin()].contains(&to_text(&origin, js)?.as_str()) {
        return Err(refuse(js, "`postMessage` to an origin other than `*`, `/` or `location.origin`"));
    }
    let message = serialize(args, &transfer, js)?;
    tasks::queue(js, Source::PostedMessage, Rule::MessageOrder, "the window's message", move |js| {
        deliver(message, &js.global_object(), &own_origin(), Some(js.global_object()), js)
    });
    DONE
}

fn post_to_port(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (at, transfer) = (inside::<Port>(this, js)?.0, transfer_list(args.get_or_undefined(1), js)?);
    if transfer.contains(this) {
        return Err(throw("DataCloneError", js));
    }
    let message = serialize(args, &transfer, js)?;
    let Some(at) = at else { return DONE };
    let twin = twin_of(at);
    if !end(at, js).is_closed && !end(twin, js).is_closed {
        let job = if end(twin, js).is_started { Some(queue_delivery(twin, js)) } else { None };
        end(twin, js).inbox.push_back((message, job));
    }
    DONE
}

fn queue_delivery(at: usize, js: &mut Context) -> JobId {
    tasks::queue(js, Source::Port(at), Rule::MessageOrder, "the port's message", move |js| {
        let End { object, inbox, .. } = end(at, js);
        let (to, message) = (object.clone(), inbox.pop_front());
        message.map_or(Ok(()), |(message, _)| deliver(message, &to, "", None, js))
    })
}

fn start(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let Some(at) = inside::<Port>(this, js)?.0 else { return DONE };
    if !end(at, js).is_started {
        end(at, js).is_started = true;
        for held in 0..end(at, js).inbox.len() {
            end(at, js).inbox[held].1 = Some(queue_delivery(at, js));
        }
    }
    DONE
}

fn close_port(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    if let Some(at) = inside::<Port>(this, js)?.0 {
        end(at, js).is_closed = true;
    }
    DONE
}

fn broadcast(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let Channel { name, is_closed } = inside(this, js)?;
    let name = name.clone();
    if *is_closed {
        return Err(throw("InvalidStateError", js));
    }
    let sent = serialize(args, &[], js)?;
    for destination in own::<Channels>(js).0.clone() {
        let channel = inside::<Channel>(&destination, js)?;
        if destination == *this || channel.is_closed || channel.name != name {
            continue;
        }
        let message = serialize(std::slice::from_ref(&sent.data), &[], js)?;
        tasks::queue(js, Source::Broadcast, Rule::MessageOrder, "the broadcast", move |js| {
            if inside::<Channel>(&destination, js)?.is_closed {
                return Ok(());
            }
            deliver(message, &destination.to_object(js)?, &own_origin(), None, js)
        });
    }
    DONE
}
