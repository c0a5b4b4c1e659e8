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

const INDEX: &str = "index.html";

const NOT_STORED: &str = "no-store";
const LASTING: &str = "max-age=86400";

/// Long enough for a browser to parse what it has, and well within an ordinary stall.
const PAUSE: Duration = Duration::from_millis(2);
const RECEIPT_TIMEOUT: Duration = Duration::from_secs(5);

pub(super) struct Content {
    pub(super) address: SocketAddr,
    /// `/TOKEN/`
    pub(super) root: String,
    /// `NAME=TOKEN`, by which our browser is known outside `root`.
    cookie: String,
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
            cookie: format!("loopcheck{}={:032x}", address.port(), secret()),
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
        // A frame that the runner writes has the address of the runner's page, and so a script lives there.
        if program.kind != SourceKind::Html && self.guest.is_none() {
            return format!("{}{name}", self.root);
        }
        // As on its own site, which is what a router expects.
        if name == INDEX { "/".to_owned() } else { format!("/{name}") }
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
        let (name, query) = name_and_query(relative);
        let name = name.as_str();

        if let Some(script) = runner_files::script(name) {
            return request.respond(self.file(name, script));
        }
        if let Some(module) = self.guest.and_then(|guest| guest.module(name)) {
            return request.respond(self.file(name, module));
        }
        let response = match name {
            HOST_PAGE => self.host_page(),
            ".loopcheck/scripts" => {
                self.file(name, serde_json::to_vec(&lock(&self.current).requested_scripts)?)
            }
            ".loopcheck/receipt.js" => {
                self.wait_until_received(query.parse().unwrap_or(0));
                self.file(name, "")
            }
            _ => return self.answer_program(request, relative),
        };
        request.respond(response)
    }

    fn host_page(&self) -> Response<io::Cursor<Vec<u8>>> {
        let page = match self.guest {
            Some(_) => self
                .file(HOST_PAGE, Guest::host_page(HOST_MARKUP))
                .with_header(new_header("Content-Security-Policy-Report-Only", REPORTING_POLICY)),
            None => self.file(HOST_PAGE, HOST_MARKUP),
        };
        let cookie = format!("{}; Path=/; HttpOnly; SameSite=Strict", self.cookie);
        page.with_header(new_header("Set-Cookie", &cookie))
    }

    /// The program's files are also at the root, for the browser that has our cookie.
    fn answer_outsider(&self, request: Request) -> io::Result<()> {
        let cookies = header(&request, "Cookie").unwrap_or_default();
        let is_our_browser = cookies.split("; ").any(|cookie| cookie == self.cookie);
        match request.url().to_owned().strip_prefix('/') {
            Some(relative) if is_our_browser => self.answer_program(request, relative),
            _ => request.respond(Response::empty(403)),
        }
    }

    /// `relative` is the request's address from the program's folder.
    fn answer_program(&self, request: Request, relative: &str) -> io::Result<()> {
        let (name, _) = name_and_query(relative);
        let name = if name.is_empty() { INDEX } else { &name };
        let mut current = lock(&self.current);
        let destination = header(&request, "Sec-Fetch-Dest");
        let is_script = destination == Some("script");
        let is_allowed = current.allowed_script.as_ref().is_some_and(|it| it.path == relative);
        if is_script {
            if self.guest.is_some() && !is_allowed {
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
        let allowed = current.allowed_script.as_ref().filter(|_| is_script && is_allowed);
        let response = match (body, allowed) {
            (Some(body), Some(script)) => {
                let edited = (script.edit)(&String::from_utf8_lossy(&body));
                let caching = if script.may_be_cached { LASTING } else { NOT_STORED };
                self.response(name, edited.map_or(body, String::into_bytes), caching)
            }
            (Some(body), None) => self.file(name, body),
            (None, _) => self.file("", "").with_status_code(404),
        };
        drop(current);
        request.respond(response)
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

fn name_and_query(relative: &str) -> (String, &str) {
    let (path, query) = relative.split_once('?').unwrap_or((relative, ""));
    (percent_decode_str(path).decode_utf8_lossy().into_owned(), query)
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
