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
    Deserialize, Serialize,
    de::{DeserializeOwned, IgnoredAny},
};
use tungstenite::{
    Message, WebSocket,
    handshake::server::{Callback, ErrorResponse, Request, Response},
};

use super::job::Job;

const HANDSHAKE: Duration = Duration::from_secs(5);

/// What we tell the page.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Order<'a> {
    Run(&'a Job<'a>),
    /// Asks for [`Report::Alive`].
    Ping,
}

/// What the page tells us.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Report {
    /// It can take a job.
    Ready,
    /// The last program left something behind in it.
    Spoilt,
    /// The program is about to load.
    Started,
    /// Its event loop turns.
    Alive,
    /// The program has run tasks since the last ping.
    Tasks,
    /// It is in a long run of microtasks.
    Microtasks,
    /// The start of a long text.
    Piece(String),
    /// The text of one `console.log`, or the rest of it.
    Print(String),
    /// The program read geometry.
    Read,
    /// It wants a click at this point.
    Click(i64, i64),
    /// It wants this key pressed.
    Key(String),
    /// A dialog is about to open (true), or has closed (false).
    Dialog(bool),
    /// The run is over.
    End(Ending),
    /// The run is over: the program uses this.
    Unsupported(String),
}

/// The ends that a page can see for itself.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Ending {
    Idle,
    /// All that is left is due after the timeout.
    OutOfTime,
}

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
        stream.set_read_timeout(Some(HANDSHAKE)).and(stream.set_write_timeout(Some(HANDSHAKE))).ok()?;
        Some(Link { socket: tungstenite::accept_hdr(stream, Password(path)).ok()?, heard: 0 })
    }
}

pub(super) struct Link {
    socket: WebSocket<TcpStream>,
    heard: u64,
}

impl Link {
    pub(super) fn send(&mut self, order: &impl Serialize) -> io::Result<()> {
        self.socket.send(Message::text(serde_json::to_string(order)?)).map_err(|_| lost())
    }

    /// The next report, or `None` if none comes in time.
    pub(super) fn receive<T: DeserializeOwned>(&mut self, patience: Duration) -> io::Result<Option<T>> {
        self.socket.get_ref().set_read_timeout(Some(patience))?;
        loop {
            match self.socket.read() {
                Ok(Message::Text(text)) => {
                    self.heard += 1;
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

    /// How many reports have been received.
    pub(super) fn heard(&self) -> u64 {
        self.heard
    }

    /// Drops the reports that have come, and fails if the other end has gone.
    pub(super) fn check_open(&mut self) -> io::Result<()> {
        self.socket.get_ref().set_nonblocking(true)?;
        while self.receive::<IgnoredAny>(HANDSHAKE)?.is_some() {}
        self.socket.get_ref().set_nonblocking(false)
    }
}

fn lost() -> io::Error {
    io::Error::other("the browser crashed, or its page went away")
}
