//! The answer to each request that a site gets.

use std::{
    collections::BTreeSet,
    io,
    net::SocketAddr,
    sync::{Condvar, Mutex},
    thread,
    time::Duration,
};

use loopcheck_core::{Program, SourceKind};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use tiny_http::{Header, Request, Response};

use super::runner_files::{self, HOST_MARKUP, HOST_PAGE};
use crate::{
    browser::{
        document,
        guest::{AllowedScript, Guest, REPORTING_POLICY},
    },
    lock, markup, secret,
};

const NOT_STORED: &str = "no-store";
const LASTING: &str = "max-age=86400";

/// Long enough for a browser to parse what it has, and well within an ordinary stall.
const PAUSE: Duration = Duration::from_millis(2);
const RECEIPT_TIMEOUT: Duration = Duration::from_secs(5);

pub(super) struct Content {
    pub(super) address: SocketAddr,
    /// `/TOKEN/`
    pub(super) root: String,
    pub(super) link_port: u16,
    pub(super) guest: Option<&'static Guest>,
    current: Mutex<Current>,
    /// How many of the page's messages have been read from the link.
    received: Mutex<u64>,
    received_more: Condvar,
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

impl Content {
    pub(super) fn new(address: SocketAddr, link_port: u16, guest: Option<&'static Guest>) -> Content {
        Content {
            address,
            root: format!("/{:032x}/", secret()),
            link_port,
            guest,
            current: Mutex::default(),
            received: Mutex::default(),
            received_more: Condvar::new(),
        }
    }

    pub(super) fn publish(&self, program: &Program, in_pieces: bool) -> String {
        *lock(&self.current) = Current { program: program.clone(), in_pieces, ..Current::default() };
        let name = utf8_percent_encode(page_name(program), NON_ALPHANUMERIC).to_string().replace("%2E", ".");
        format!("{}{name}", self.root)
    }

    pub(super) fn allow_script(&self, script: Option<AllowedScript>) {
        let mut current = lock(&self.current);
        current.allowed_script = script;
        let requests = std::mem::take(&mut current.kept_back);
        drop(current);
        for request in requests {
            self.answer(request).ok();
        }
    }

    pub(super) fn note_received(&self, count: u64) {
        *lock(&self.received) = count;
        self.received_more.notify_one();
    }

    /// Returns once `count` of the page's messages have been read, or that has taken too long.
    fn wait_until_received(&self, count: u64) {
        let is_behind = |received: &mut u64| *received < count;
        drop(self.received_more.wait_timeout_while(lock(&self.received), RECEIPT_TIMEOUT, is_behind));
    }

    pub(super) fn answer(&self, request: Request) -> io::Result<()> {
        let url = request.url().to_owned();
        let Some(relative) = url.strip_prefix(&self.root) else { return self.answer_outsider(request) };
        let (path, query) = relative.split_once('?').unwrap_or((relative, ""));
        let name = &*percent_decode_str(path).decode_utf8_lossy();

        if let Some(script) = runner_files::script(name) {
            return request.respond(self.file(name, script));
        }
        if let Some(module) = self.guest.and_then(|guest| guest.module(name)) {
            return request.respond(self.file(name, module));
        }
        let response = match name {
            HOST_PAGE if self.guest.is_some() => self
                .file(name, Guest::host_page(HOST_MARKUP))
                .with_header(new_header("Content-Security-Policy-Report-Only", REPORTING_POLICY)),
            HOST_PAGE => self.file(name, HOST_MARKUP),
            ".loopcheck/scripts" => {
                self.file(name, serde_json::to_vec(&lock(&self.current).requested_scripts)?)
            }
            ".loopcheck/receipt.js" => {
                self.wait_until_received(query.parse().unwrap_or(0));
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
        // `fetch` has the destination `empty`, and gets the file as the user wrote it.
        if name == page_name(program) && destination != Some("empty") {
            let parts = document::parts(program);
            if current.in_pieces {
                drop(current);
                return self.send_in_pieces(request, &parts);
            }
            return request.respond(self.file(HOST_PAGE, parts.concat()));
        }
        let body = if name == markup::SCRIPT_NAME {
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
