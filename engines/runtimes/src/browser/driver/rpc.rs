//! Commands and answers in JSON, as both the DevTools protocol and WebDriver BiDi have them.

use std::{
    io::{self, BufRead, BufReader, ErrorKind, Write},
    mem,
    net::TcpStream,
    os::unix::net::UnixStream,
    sync::Mutex,
};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use super::control::ANSWER_TIMEOUT;
use crate::lock;

/// What carries the messages.
pub(super) enum Wire {
    /// Each message ends in a NUL.
    Pipe(BufReader<UnixStream>),
    Socket(Box<WebSocket<TcpStream>>),
}

pub(super) struct Rpc(Mutex<State>);

struct State {
    wire: Wire,
    last_id: u64,
    /// The only events that are kept, since a browser may live for thousands of runs.
    metrics: Vec<Value>,
}

impl Rpc {
    pub(super) fn new(wire: Wire) -> Rpc {
        Rpc(Mutex::new(State { wire, last_id: 0, metrics: Vec::new() }))
    }

    pub(super) fn call(&self, method: &str, params: Value) -> io::Result<Value> {
        self.exchange(json!({ "method": method, "params": params }))
    }

    /// Sends `command` under a new id, and gives its result.
    pub(super) fn exchange(&self, mut command: Value) -> io::Result<Value> {
        let mut state = lock(&self.0);
        state.last_id += 1;
        command["id"] = state.last_id.into();
        let method = &command["method"];
        let unanswered = |cause: io::Error| {
            io::Error::other(match cause.kind() {
                ErrorKind::WouldBlock => {
                    format!("the browser did not answer {method} within {ANSWER_TIMEOUT:?}")
                }
                ErrorKind::InvalidData => format!("the browser's answer to {method} is not JSON"),
                _ => format!("the browser crashed, or closed its connection, before it answered {method}"),
            })
        };
        state.wire.send(command.to_string()).map_err(unanswered)?;
        loop {
            let mut message = state.wire.receive().map_err(unanswered)?;
            if message["method"] == "Page.javascriptDialogOpening" {
                // The command that we wait for may be the click that opened it.
                let accept = json!({
                    "id": 0, "sessionId": message["sessionId"],
                    "method": "Page.handleJavaScriptDialog", "params": { "accept": true },
                });
                state.wire.send(accept.to_string()).map_err(unanswered)?;
            } else if message["method"] == "Performance.metrics" {
                state.metrics.push(message["params"].take());
            } else if message["id"] != command["id"] {
                continue;
            } else if message["error"].is_null() {
                return Ok(message["result"].take());
            } else {
                return Err(io::Error::other(format!("the browser refused {method}: {message}")));
            }
        }
    }

    /// What Chromium measured at each `console.timeStamp` that came before the last answer.
    pub(super) fn take_metrics(&self) -> Vec<Value> {
        mem::take(&mut lock(&self.0).metrics)
    }
}

fn unwrap_io(cause: tungstenite::Error) -> io::Error {
    match cause {
        tungstenite::Error::Io(cause) => cause,
        other => io::Error::other(other),
    }
}

impl Wire {
    fn send(&mut self, text: String) -> io::Result<()> {
        match self {
            Wire::Pipe(pipe) => pipe.get_mut().write_all((text + "\0").as_bytes()),
            Wire::Socket(socket) => socket.send(Message::text(text)).map_err(unwrap_io),
        }
    }

    fn receive(&mut self) -> io::Result<Value> {
        let bytes = match self {
            Wire::Pipe(pipe) => {
                let mut bytes = Vec::new();
                pipe.read_until(0, &mut bytes)?;
                bytes.pop_if(|last| *last == 0).ok_or(ErrorKind::UnexpectedEof)?;
                bytes
            }
            Wire::Socket(socket) => socket.read().map_err(unwrap_io)?.into_data().to_vec(),
        };
        Ok(serde_json::from_slice(&bytes)?)
    }
}
