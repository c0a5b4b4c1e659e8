//! `MessageChannel`, `MessagePort` and `BroadcastChannel`.

use std::collections::VecDeque;

use boa_engine::{
    Context, Finalize, JsArgs, JsData, JsObject, JsResult, JsValue, Trace, builtins::object::OrdinaryObject,
};
use indexmap::IndexMap;
use loopcheck_core::Rule;
use loopcheck_model::{
    JobId,
    node::{Effect, PortEffect, PortId},
};
use rustc_hash::FxBuildHasher;

use super::{
    base::{UNDEFINED, emit},
    errors, event, event_target,
    listeners::{self, Watcher},
};
use crate::js::{self, Accessor, Class, string};

#[derive(Default)]
struct Ports(IndexMap<PortId, Port, FxBuildHasher>);

struct Port {
    object: JsObject,
    link: Link,
    messages: VecDeque<(JobId, JsValue)>,
    listening: bool,
    referenced: bool,
    /// The program has closed it. When its peer's closing closes it, only the loop knows.
    closed: bool,
}

#[derive(Clone, PartialEq)]
enum Link {
    Peer(PortId),
    Broadcast(String),
}

#[derive(Trace, Finalize, JsData)]
#[boa_gc(unsafe_empty_trace)]
struct Handle(PortId);

const ON_MESSAGE: Accessor = (
    "onmessage",
    |this, _, js| listeners::handler(this, "message", js),
    Some(|this, args, js| listeners::set_handler(this, "message", args, js)),
);

pub(super) static CHANNEL: Class = Class {
    name: "MessageChannel",
    construct: |new_target, _, js| {
        let channel = Class::instance_for(new_target, OrdinaryObject, js)?;
        let ids = [new_id(js), new_id(js)];
        for (name, id, peer) in [("port1", ids[0], ids[1]), ("port2", ids[1], ids[0])] {
            let port = PORT.instance(Handle(id), js);
            open(id, port.clone(), Link::Peer(peer), js);
            listeners::watch(port.clone(), WATCHER, js);
            js::set(&channel, name, port, js)?;
        }
        Ok(channel.into())
    },
    ..Class::EMPTY
};

pub(super) static PORT: Class = Class {
    name: "MessagePort",
    parent: Some(&event_target::EVENT_TARGET),
    methods: &[
        ("postMessage", post_message),
        ("start", |this, _, js| {
            tell(id_of(this, js)?, PortEffect::Started(true), js);
            UNDEFINED
        }),
        ("close", |this, args, js| {
            if let Some(callback) = args.first().filter(|callback| callback.is_callable()) {
                event_target::add_node_style::<true>(this, &[string("close").into(), callback.clone()], js)?;
            }
            close(this, js)
        }),
        ("ref", |this, _, js| set_referenced(this, true, js).and(UNDEFINED)),
        ("unref", |this, _, js| set_referenced(this, false, js).and(UNDEFINED)),
        ("hasRef", |this, _, js| {
            let id = id_of(this, js)?;
            refuse_if_closing(id, "`hasRef()`", js).map(|()| port(id, js).referenced.into())
        }),
    ],
    accessors: &[ON_MESSAGE],
    finish: |_, prototype, js| js::add_methods(prototype, None, event_target::NODE_STYLE_METHODS, js),
    ..Class::EMPTY
};

pub(super) static BROADCAST_CHANNEL: Class = Class {
    name: "BroadcastChannel",
    parent: Some(&event_target::EVENT_TARGET),
    construct: |new_target, args, js| {
        let name = args.first().ok_or_else(|| errors::wrong_type(js))?.to_string(js)?;
        let id = new_id(js);
        let channel = Class::instance_for(new_target, Handle(id), js)?;
        js::define_hidden(&channel, "name", name.clone());
        open(id, channel.clone(), Link::Broadcast(name.to_std_string_lossy()), js);
        set_listening(id, true, js);
        Ok(channel.into())
    },
    methods: &[
        ("postMessage", post_message),
        ("close", |this, _, js| {
            set_listening(id_of(this, js)?, false, js);
            close(this, js)
        }),
        ("ref", |this, _, js| set_referenced(this, true, js).map(|()| this.clone())),
        ("unref", |this, _, js| set_referenced(this, false, js).map(|()| this.clone())),
    ],
    accessors: &[ON_MESSAGE],
    ..Class::EMPTY
};

fn new_id(js: &mut Context) -> PortId {
    let id = js::new_quiet_job(js, Rule::CloseCallbacks, || "the `close` event of the port".to_owned());
    // An open port is not work that waits.
    js::end_job(js, id);
    id
}

fn id_of(this: &JsValue, js: &mut Context) -> JsResult<PortId> {
    this.as_object()
        .and_then(|object| Some(object.downcast_ref::<Handle>()?.0))
        .ok_or_else(|| errors::wrong_this(js))
}

fn port(id: PortId, js: &mut Context) -> &mut Port {
    &mut js::state::<Ports>(js).0[&id]
}

fn tell(id: PortId, effect: PortEffect, js: &mut Context) {
    emit(js, Effect::Port(id, effect));
}

fn open(id: PortId, object: JsObject, link: Link, js: &mut Context) {
    let peer = if let Link::Peer(peer) = link { Some(peer) } else { None };
    js::state::<Ports>(js).0.insert(
        id,
        Port { object, link, messages: VecDeque::new(), listening: false, referenced: false, closed: false },
    );
    tell(id, PortEffect::Open { peer }, js);
}

fn close(this: &JsValue, js: &mut Context) -> JsResult<JsValue> {
    let id = id_of(this, js)?;
    port(id, js).closed = true;
    tell(id, PortEffect::Close, js);
    UNDEFINED
}

fn refuse_if_closing(id: PortId, what: &str, js: &mut Context) -> JsResult<()> {
    let peer_closed = matches!(port(id, js).link.clone(), Link::Peer(peer) if port(peer, js).closed);
    if peer_closed || port(id, js).closed {
        Err(js::refuse(js, format!("{what} on a port that is closing")))
    } else {
        Ok(())
    }
}

fn set_referenced(this: &JsValue, referenced: bool, js: &mut Context) -> JsResult<()> {
    let id = id_of(this, js)?;
    port(id, js).referenced = referenced;
    tell(id, PortEffect::Referenced(referenced), js);
    Ok(())
}

/// `setupPortReferencing`: the first listener starts and references a port, and the last undoes that.
fn set_listening(id: PortId, listening: bool, js: &mut Context) {
    let port = port(id, js);
    if std::mem::replace(&mut port.listening, listening) != listening {
        port.referenced = listening;
        tell(id, PortEffect::Referenced(listening), js);
        tell(id, PortEffect::Started(listening), js);
    }
}

/// A `MessagePort` starts and stops with its listeners.
const WATCHER: Watcher = Watcher {
    adding: |_, _, _| Ok(()),
    changed: |port, kind, listening, js| {
        let id = id_of(&port.clone().into(), js)?;
        match kind {
            "message" => set_listening(id, listening, js),
            "close" => tell(id, PortEffect::Watched, js),
            _ => {}
        }
        Ok(())
    },
};

fn post_message(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let id = id_of(this, js)?;
    let message = args.first().ok_or_else(|| errors::wrong_type(js))?;
    if !args.get_or_undefined(1).is_null_or_undefined() {
        return Err(js::refuse(js, "`postMessage` with a transfer list"));
    }
    let (link, closed) = (port(id, js).link.clone(), port(id, js).closed);
    let receivers: Vec<PortId> = match link {
        Link::Peer(_) if closed => Vec::new(),
        Link::Peer(peer) => vec![peer],
        Link::Broadcast(_) if closed => {
            return Err(errors::thrown(errors::dom_exception(
                "InvalidStateError",
                "BroadcastChannel is closed.",
                js,
            )));
        }
        Link::Broadcast(_) => {
            let is_sibling =
                |(other, port): &(&PortId, &Port)| **other != id && port.link == link && !port.closed;
            js::state::<Ports>(js).0.iter().filter(is_sibling).map(|(other, _)| *other).collect()
        }
    };
    for receiver in receivers {
        let copy = js::structured_clone(message, js)?;
        let job = js::new_job(js, Rule::PortDelivery, || "the message".to_owned());
        port(receiver, js).messages.push_back((job, copy));
        tell(receiver, PortEffect::Receive(job), js);
    }
    UNDEFINED
}

fn take_message(id: PortId, js: &mut Context) -> Option<JsValue> {
    let (job, message) = port(id, js).messages.pop_front()?;
    js::end_job(js, job);
    Some(message)
}

pub(super) fn receive_message_on_port(_: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let id = id_of(args.get_or_undefined(0), js)?;
    if port(id, js).closed {
        refuse_if_closing(id, "`receiveMessageOnPort`", js)?;
    }
    tell(id, PortEffect::Take, js);
    let Some(message) = take_message(id, js) else { return UNDEFINED };
    let result = js::new_object(js);
    js::set(&result, "message", message, js).map(|()| result.into())
}

pub(super) fn deliver(id: PortId, js: &mut Context) -> JsResult<()> {
    let message = take_message(id, js).expect("the loop delivers only what was posted");
    let event = event::fired("message", Some(message.clone()), js);
    listeners::dispatch(&port(id, js).object.clone(), &event, &message, js)
}

pub(super) fn report_closed(id: PortId, js: &mut Context) -> JsResult<()> {
    if matches!(port(id, js).link, Link::Broadcast(_)) {
        return Ok(());
    }
    let event = event::fired("close", None, js);
    listeners::dispatch(&port(id, js).object.clone(), &event, &event, js)
}
