//! The connection to the runner's page. `runner/link.js` is the other end.
//!
//! It is a WebSocket that the page opens, since a page can write to one from a callback that never
//! returns, and every browser has them.

use std::{
    io::{self, ErrorKind},
    net::{Ipv4Addr, TcpListener, TcpStream},
    time::Duration,
};

use serde::{
    Serialize,
    de::{DeserializeOwned, IgnoredAny},
};
use tungstenite::{
    Message, WebSocket,
    handshake::server::{Callback, ErrorResponse, Request, Response},
};

const SOCKET_TIMEOUT: Duration = Duration::from_secs(5);

/// Waits on loopback for the page to connect.
pub(super) struct Listener(TcpListener);

/// Lets in only whoever knows this path.
struct Password<'a>(&'a str);

impl Callback for Password<'_> {
    fn on_request(self, request: &Request, response: Response) -> Result<Response, ErrorResponse> {
        if request.uri().path() == self.0 { Ok(response) } else { Err(ErrorResponse::new(None)) }
    }
}

impl Listener {
    pub(super) fn new() -> io::Result<Listener> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        Ok(Listener(listener))
    }

    pub(super) fn port(&self) -> io::Result<u16> {
        Ok(self.0.local_addr()?.port())
    }

    /// The link, if someone has connected by now and asks for `path`.
    pub(super) fn accept(&self, path: &str) -> Option<Link> {
        let (stream, _) = self.0.accept().ok()?;
        stream.set_nonblocking(false).and(stream.set_nodelay(true)).ok()?;
        stream
            .set_read_timeout(Some(SOCKET_TIMEOUT))
            .and(stream.set_write_timeout(Some(SOCKET_TIMEOUT)))
            .ok()?;
        Some(Link { socket: tungstenite::accept_hdr(stream, Password(path)).ok()?, received: 0 })
    }
}

pub(super) struct Link {
    socket: WebSocket<TcpStream>,
    received: u64,
}

impl Link {
    pub(super) fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        self.socket.send(Message::text(serde_json::to_string(message)?)).map_err(|_| lost())
    }

    /// The next message, or `None` if none comes in time.
    pub(super) fn receive<T: DeserializeOwned>(&mut self, timeout: Duration) -> io::Result<Option<T>> {
        self.socket.get_ref().set_read_timeout(Some(timeout))?;
        loop {
            match self.socket.read() {
                Ok(Message::Text(text)) => {
                    self.received += 1;
                    return Ok(Some(serde_json::from_str(&text)?));
                }
                Ok(_) => {}
                Err(tungstenite::Error::Io(cause)) if cause.kind() == ErrorKind::Interrupted => {}
                Err(tungstenite::Error::Io(cause)) if cause.kind() == ErrorKind::WouldBlock => {
                    return Ok(None);
                }
                Err(_) => return Err(lost()),
            }
        }
    }

    /// How many messages have been received.
    pub(super) fn received(&self) -> u64 {
        self.received
    }

    /// Drops the messages that have come, and fails if the other end has gone.
    pub(super) fn check_open(&mut self) -> io::Result<()> {
        self.socket.get_ref().set_nonblocking(true)?;
        while self.receive::<IgnoredAny>(SOCKET_TIMEOUT)?.is_some() {}
        self.socket.get_ref().set_nonblocking(false)
    }
}

fn lost() -> io::Error {
    io::Error::other("the browser crashed, or its page went away")
}
