//! The server behind `lab --serve`.
//!
//! Whoever can post to it can run code that reads the user's files. So it listens on loopback, lies
//! under a secret path, and answers only requests that name it as their host and its page as their origin.

use std::{
    io::{self, Cursor, Read},
    net::{Ipv4Addr, TcpListener},
    thread,
};

use tiny_http::{Header, Method, Request, Response, Server};

use super::editor::Editor;
use crate::error::Error;

const MOST_BODY_BYTES: usize = 1 << 20;

/// The page has at most two explorations under way, and a reload needs one more answer.
const THREADS: usize = 3;

type TextResponse = Response<Cursor<Vec<u8>>>;

pub(super) struct LabServer {
    server: Server,
    /// `127.0.0.1:PORT`
    host: String,
    /// `/SECRET/`
    root: String,
}

impl LabServer {
    pub fn start() -> Result<LabServer, Error> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))
            .map_err(|error| format!("the lab cannot listen on the loopback address: {error}"))?;
        Ok(LabServer {
            host: listener.local_addr()?.to_string(),
            root: format!("/{:032x}/", loopcheck_runtimes::secret()),
            server: Server::from_listener(listener, None)?,
        })
    }

    /// The address of the page, with the secret.
    pub fn url(&self) -> String {
        format!("{}{}", self.origin(), self.root)
    }

    /// Returns only if the socket fails. A signal ends the process.
    pub fn serve(&self, editor: &Editor) -> io::Error {
        let answer_all = || loop {
            let mut request = match self.server.recv() {
                Ok(request) => request,
                Err(error) => {
                    self.server.unblock();
                    return error;
                }
            };
            let answer = self.answer(&mut request, editor);
            // A page that was closed no longer wants its answer.
            request.respond(answer).ok();
        };
        thread::scope(|scope| {
            for _ in 1..THREADS {
                scope.spawn(answer_all);
            }
            answer_all()
        })
    }

    fn origin(&self) -> String {
        format!("http://{}", self.host)
    }

    fn answer(&self, request: &mut Request, editor: &Editor) -> TextResponse {
        let is_own_origin = match header(request, "Origin") {
            Some(origin) => origin == self.origin(),
            // A browser names no origin when it opens a page.
            None => *request.method() == Method::Get,
        };
        let is_own = is_own_origin && header(request, "Host") == Some(&self.host);
        let Some(path) = request.url().strip_prefix(&self.root).filter(|_| is_own) else {
            return refusal(403, "Open the address that `loopcheck lab --serve` printed.");
        };
        match (request.method(), path) {
            (Method::Get, "") => answer_of("text/html", editor.page()),
            (Method::Post, "explore") => explore(request, editor),
            _ => refusal(404, "The lab has nothing at this address."),
        }
    }
}

fn explore(request: &mut Request, editor: &Editor) -> TextResponse {
    let mut body = Vec::new();
    let read = request.as_reader().take(MOST_BODY_BYTES as u64 + 1).read_to_end(&mut body);
    if body.len() > MOST_BODY_BYTES {
        return refusal(413, "The lab takes a program of at most 1 MiB.");
    }
    match read.and_then(|_| Ok(serde_json::from_slice(&body)?)) {
        Ok(edit) => answer_of("application/json", editor.explore(edit)),
        Err(error) => refusal(400, &format!("The request cannot be read: {error}.")),
    }
}

fn refusal(status: u16, reason: &str) -> TextResponse {
    answer_of("text/plain", reason.to_owned()).with_status_code(status)
}

fn answer_of(media_type: &str, body: String) -> TextResponse {
    let headers = [
        ("Content-Type", &*format!("{media_type}; charset=utf-8")),
        ("Cache-Control", "no-store"),
        ("Content-Security-Policy", "frame-ancestors 'none'"),
        // Under `no-referrer`, Firefox would hide the page's origin from us too.
        ("Referrer-Policy", "same-origin"),
        ("X-Content-Type-Options", "nosniff"),
    ]
    .map(|(name, value)| Header::from_bytes(name, value).expect("these headers are ASCII"));
    headers.into_iter().fold(Response::from_data(body), Response::with_header)
}

fn header<'a>(request: &'a Request, name: &'static str) -> Option<&'a str> {
    request.headers().iter().find(|header| header.field.equiv(name)).map(|header| header.value.as_str())
}
