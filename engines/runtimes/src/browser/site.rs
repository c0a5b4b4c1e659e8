//! The loopback server of one page: the runner's scripts, and the files of the current program.
//!
//! Everything lies under a random path, so that other users and other pages cannot read it.

use std::{
    collections::BTreeSet,
    io,
    net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream},
    os::fd::OwnedFd,
    sync::{Arc, Condvar, Mutex},
    thread,
    time::Duration,
};

use loopcheck_core::{Program, SourceKind};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use tiny_http::{Header, Request, Response, Server};

use super::{
    document,
    guest::{AllowedScript, Guest, REPORTING_POLICY},
};
use crate::{lock, markup, secret};

macro_rules! runner_files {
    ($($name:literal),*) => { &[$((concat!(".loopcheck/", $name), include_str!(concat!("runner/", $name)))),*] };
}

const RUNNER: &[(&str, &str)] = runner_files![
    "format.js",
    "host.js",
    "input.js",
    "link.js",
    "modules.js",
    "paint.js",
    "run.js",
    "storage.js",
    "turns.js",
    "frame/absent.js",
    "frame/console.js",
    "frame/dialogs.js",
    "frame/events.js",
    "frame/layout.js",
    "frame/loading.js",
    "frame/messages.js",
    "frame/timers.js",
    "frame/tools.js",
    "frame/workers.js"
];
/// Beside the program's files, because a frame that is written takes its address from this page.
const HOST_PAGE: &str = ".loopcheck.html";

const NOT_STORED: &str = "no-store";
const LASTING: &str = "max-age=86400";

/// Long enough for a browser to parse what it has, and well within an ordinary stall.
const PAUSE: Duration = Duration::from_millis(2);
const LONGEST_WAIT_TO_BE_HEARD: Duration = Duration::from_secs(5);

pub(super) struct Site {
    server: Arc<Server>,
    content: Arc<Content>,
}

struct Content {
    address: SocketAddr,
    /// `/TOKEN/`
    root: String,
    link_port: u16,
    guest: Option<&'static Guest>,
    current: Mutex<Current>,
    heard: Mutex<u64>,
    heard_more: Condvar,
}

#[derive(Default)]
struct Current {
    program: Program,
    in_pieces: bool,
    requested_scripts: BTreeSet<String>,
    /// For a guest: the script that may be served now, and the requests for others.
    allowed_script: Option<AllowedScript>,
    kept_back: Vec<Request>,
}

impl Site {
    pub(super) fn start(link_port: u16, guest: Option<&'static Guest>) -> io::Result<Site> {
        // Connections inherit the option. Without it a response can wait 40 ms for an acknowledgement.
        let socket = TcpStream::from(OwnedFd::from(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?));
        socket.set_nodelay(true)?;
        let content = Arc::new(Content {
            address: socket.local_addr()?,
            root: format!("/{:032x}/", secret()),
            link_port,
            guest,
            current: Mutex::default(),
            heard: Mutex::default(),
            heard_more: Condvar::new(),
        });
        let listener = TcpListener::from(OwnedFd::from(socket));
        let server = Arc::new(Server::from_listener(listener, None).map_err(io::Error::other)?);
        let site = Site { server: server.clone(), content: content.clone() };
        // A browser may hang up on any response, which is no fault of ours.
        thread::spawn(move || server.incoming_requests().for_each(|request| drop(content.answer(request))));
        Ok(site)
    }

    /// Where we listen. As a proxy, we refuse everything.
    pub(super) fn address(&self) -> SocketAddr {
        self.content.address
    }

    pub(super) fn host_path(&self) -> String {
        format!("{}{HOST_PAGE}", self.content.root)
    }

    pub(super) fn host_url(&self) -> String {
        format!("http://{}{}?{}", self.address(), self.host_path(), self.content.link_port)
    }

    /// Serves `program` from now on, and gives the address of its page.
    pub(super) fn publish(&self, program: &Program, in_pieces: bool) -> String {
        *lock(&self.content.current) = Current { program: program.clone(), in_pieces, ..Current::default() };
        let name = utf8_percent_encode(page_name(program), NON_ALPHANUMERIC).to_string().replace("%2E", ".");
        format!("{}{name}", self.content.root)
    }

    pub(super) fn guest(&self) -> Option<&'static Guest> {
        self.content.guest
    }

    /// Answers the requests for this script from now on, and keeps the others back.
    pub(super) fn allow_script(&self, script: Option<AllowedScript>) {
        let mut current = lock(&self.content.current);
        current.allowed_script = script;
        let requests = std::mem::take(&mut current.kept_back);
        drop(current);
        for request in requests {
            self.content.answer(request).ok();
        }
    }

    /// Releases a page that waits for its first `count` reports to be read.
    pub(super) fn note_heard(&self, count: u64) {
        *lock(&self.content.heard) = count;
        self.content.heard_more.notify_one();
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

impl Content {
    fn answer(&self, request: Request) -> io::Result<()> {
        let url = request.url().to_owned();
        let Some(relative) = url.strip_prefix(&self.root) else { return self.answer_outsider(request) };
        let (path, query) = relative.split_once('?').unwrap_or((relative, ""));
        let name = &*percent_decode_str(path).decode_utf8_lossy();

        if let Some((_, script)) = RUNNER.iter().find(|(known, _)| *known == name) {
            return request.respond(self.file(name, *script));
        }
        if let Some(module) = self.guest.and_then(|guest| guest.module(name)) {
            return request.respond(self.file(name, module));
        }
        let response = match name {
            HOST_PAGE if self.guest.is_some() => self
                .file(name, Guest::host_page(include_str!("runner/host.html")))
                .with_header(new_header("Content-Security-Policy-Report-Only", REPORTING_POLICY)),
            HOST_PAGE => self.file(name, include_str!("runner/host.html")),
            ".loopcheck/scripts" => {
                self.file(name, serde_json::to_vec(&lock(&self.current).requested_scripts)?)
            }
            ".loopcheck/receipt.js" => {
                let count = query.parse().unwrap_or(0);
                let is_behind = |heard: &mut u64| *heard < count;
                drop(self.heard_more.wait_timeout_while(
                    lock(&self.heard),
                    LONGEST_WAIT_TO_BE_HEARD,
                    is_behind,
                ));
                self.file(name, "")
            }
            _ => return self.answer_program(request, name),
        };
        request.respond(response)
    }

    /// A program may name its files from the root, as `/data.json`.
    fn answer_outsider(&self, request: Request) -> io::Result<()> {
        let inside = format!("http://{}{}", self.address, self.root);
        let is_ours = header(&request, "Referer").is_some_and(|referrer| referrer.starts_with(&inside));
        let response = match request.url().strip_prefix('/') {
            Some(relative) if is_ours => {
                let caching = if self.guest.is_some() { LASTING } else { NOT_STORED };
                Response::empty(307)
                    .with_header(new_header("Location", &format!("{inside}{relative}")))
                    .with_header(new_header("Cache-Control", caching))
            }
            _ => Response::empty(403),
        };
        request.respond(response)
    }

    fn answer_program(&self, request: Request, name: &str) -> io::Result<()> {
        let mut current = lock(&self.current);
        let destination = header(&request, "Sec-Fetch-Dest");
        let allowed =
            current.allowed_script.as_ref().filter(|it| it.path == request.url()[self.root.len()..]);
        let may_be_cached = allowed.is_some_and(|it| it.may_be_cached);
        if destination == Some("script") {
            if self.guest.is_some() && allowed.is_none() {
                current.kept_back.push(request);
                return Ok(());
            }
            current.requested_scripts.insert(request.url().to_owned());
        }
        let program = &current.program;
        let body = if name == page_name(program) && destination != Some("empty") {
            let parts = document::parts(program);
            if current.in_pieces {
                drop(current);
                return self.send_in_pieces(request, &parts);
            }
            return request.respond(self.file(HOST_PAGE, parts.concat()));
        } else if name == markup::SCRIPT_NAME {
            Some(document::script(program).into_bytes())
        } else {
            program.site_file(name)
        };
        drop(current);
        request.respond(match body {
            Some(body) if may_be_cached => self.response(name, body, LASTING),
            Some(body) => self.file(name, body),
            None => self.file("", "").with_status_code(404),
        })
    }

    /// Pauses around the program, so that tasks and frames can come while the page is being parsed.
    fn send_in_pieces(&self, request: Request, parts: &[String]) -> io::Result<()> {
        let headers: String =
            self.headers(HOST_PAGE, NOT_STORED).iter().map(|header| format!("{header}\r\n")).collect();
        let mut writer = request.into_writer();
        write!(writer, "HTTP/1.1 200 OK\r\n{headers}Transfer-Encoding: chunked\r\n\r\n")?;
        for part in parts.iter().filter(|part| !part.is_empty()) {
            write!(writer, "{:x}\r\n{part}\r\n", part.len())?;
            writer.flush()?;
            thread::sleep(PAUSE);
        }
        writer.write_all(b"0\r\n\r\n")?;
        writer.flush()
    }

    fn file(&self, name: &str, body: impl Into<Vec<u8>>) -> Response<io::Cursor<Vec<u8>>> {
        self.response(name, body, NOT_STORED)
    }

    fn response(&self, name: &str, body: impl Into<Vec<u8>>, caching: &str) -> Response<io::Cursor<Vec<u8>>> {
        self.headers(name, caching).into_iter().fold(Response::from_data(body), Response::with_header)
    }

    fn headers(&self, name: &str, caching: &str) -> [Header; 3] {
        let media_type = match name.ends_with(".cjs") {
            true => mime_guess::mime::TEXT_JAVASCRIPT,
            false => mime_guess::from_path(name).first_or_text_plain(),
        };
        let link = SocketAddr::new(self.address.ip(), self.link_port);
        let only_us = format!(
            "default-src 'self' ws://{link} data: blob: 'unsafe-inline' 'unsafe-eval'; form-action 'self'"
        );
        [
            new_header("Content-Type", &format!("{media_type}; charset=utf-8")),
            new_header("Cache-Control", caching),
            new_header("Content-Security-Policy", &only_us),
        ]
    }
}

fn page_name(program: &Program) -> &str {
    if program.kind == SourceKind::Html { program.file_name() } else { "main.html" }
}

fn header<'a>(request: &'a Request, name: &'static str) -> Option<&'a str> {
    request.headers().iter().find(|header| header.field.equiv(name)).map(|header| header.value.as_str())
}

fn new_header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("our headers, and the addresses that we are sent, are ASCII")
}
