//! The tour, and the server behind `lab --serve`. The pages themselves are tested in browsers.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::Child,
};

use serde_json::{Value, json};

use crate::{
    common::processes::signal,
    sandbox::{Finished, Sandbox, TICK},
};

type Headers<'a> = &'a [(&'a str, &'a str)];

/// A running `lab --serve`, which ends with the test.
struct Served {
    child: Child,
    host: String,
    root: String,
}

impl Served {
    fn start(sandbox: &Sandbox, arguments: &str) -> Served {
        let mut child = sandbox.start(&format!("lab --serve --timeout 240 {arguments}"));
        let mut url = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut url).unwrap();
        let address = url.trim_end().strip_prefix("http://").unwrap();
        let (host, root) = address.split_at(address.find('/').unwrap());
        Served { child, host: host.to_owned(), root: root.to_owned() }
    }

    /// The status and the body. HTTP/1.0 keeps the body in one piece.
    fn ask(&self, method: &str, path: &str, headers: Headers, body: &str) -> (u16, String) {
        let headers: String = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let mut socket = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        write!(socket, "{method} {path} HTTP/1.0\r\n{headers}Content-Length: {length}\r\n\r\n{body}")
            .unwrap();
        let mut answer = String::new();
        socket.read_to_string(&mut answer).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        (head.split(' ').nth(1).unwrap().parse().unwrap(), body.to_owned())
    }

    /// As the page does.
    fn post(&self, body: &str) -> (u16, String) {
        let headers = [("Host", &*self.host), ("Origin", &format!("http://{}", self.host))];
        self.ask("POST", &format!("{}explore", self.root), &headers, body)
    }

    fn explore(&self, source: &str) -> Value {
        let (status, body) = self.post(&json!({ "lesson": "tick", "source": source }).to_string());
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        signal(self.child.id(), libc::SIGTERM);
        self.child.wait().unwrap();
    }
}

#[test]
fn the_server_answers_only_its_own_page() {
    let sandbox = Sandbox::new();
    let served = Served::start(sandbox.write("tick.js", TICK), "tick.js");
    assert!(served.host.starts_with("127.0.0.1:"), "{}", served.host);
    assert_ne!(served.root, Served::start(&sandbox, "tick.js").root);

    let (host, origin) = (("Host", &*served.host), format!("http://{}", served.host));
    let (status, page) = served.ask("GET", &served.root, &[host], "");
    assert!(status == 200 && page.contains("process.nextTick"));

    let (explore, edit) = (format!("{}explore", served.root), r#"{"lesson": "tick", "source": ""}"#);
    let refused: [(&str, &str, Headers); 8] = [
        ("GET", "/", &[host]),
        ("GET", &served.root, &[]),
        ("GET", &served.root, &[("Host", "other.example")]),
        ("POST", "/explore", &[host, ("Origin", &origin)]),
        ("POST", &explore, &[host]),
        ("POST", &explore, &[host, ("Origin", "null")]),
        ("POST", &explore, &[host, ("Origin", "http://other.example")]),
        ("POST", &explore, &[("Host", "other.example"), ("Origin", &origin)]),
    ];
    for (method, path, headers) in refused {
        let (status, body) = served.ask(method, path, headers, edit);
        assert!(status == 403 && !body.contains(&served.root), "{method} {path} {headers:?}: {status}");
    }
    assert_eq!(served.ask("GET", &format!("{}tick.js", served.root), &[host], "").0, 404);
    assert_eq!(served.post(edit).0, 200);
}

#[test]
fn the_server_keeps_to_the_limits_and_outlasts_bad_input() {
    let sandbox = Sandbox::new();
    let served = Served::start(
        sandbox.write("tick.js", TICK),
        "tick.js --host node --executor embedded --max-lines 5",
    );
    assert_eq!(served.post("not JSON").0, 400);
    assert_eq!(served.post(&" ".repeat((1 << 20) + 1)).0, 413);
    assert_eq!(served.explore("\n\nlet let;")["line"], 3);

    let flood = served.explore("for (;;) console.log('again');");
    let reason = flood["lessons"][0]["hosts"][0]["reason"].as_str().unwrap();
    assert!(reason.contains("--max-lines"), "{reason}");
    let module = served.explore("import 'node:fs';\nconsole.log(await 'module');");
    assert_eq!(module["lessons"][0]["hosts"][0]["status"], "complete");
    assert_eq!(sandbox.read("tick.js"), TICK);
}

#[test]
fn the_tour_is_written_without_node_and_says_which_lesson_needs_it() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("lab --timeout 240 --out tour.html");
    let finished = Finished::of(command.env("PATH", "").env_remove("LOOPCHECK_ENGINES"));
    assert_eq!(finished.code, Some(0), "{}", finished.stderr);
    assert_eq!(finished.says("builtin:streams").stderr.lines().count(), 2, "{}", finished.stderr);
    assert!(sandbox.read("tour.html").contains("streams, without a real Node"));
}

#[test]
fn check_finds_the_race_of_the_lesson() {
    let sandbox = Sandbox::new();
    sandbox.write("race.yaml", include_str!("../../src/cli/lab/tour/race.yaml"));
    sandbox
        .run("check race.yaml --executor embedded --out race.json", 1)
        .says("the old text replaced the new");
    sandbox
        .run("lab race.yaml --schedule race.json", 0)
        .says("started by the main module, which changes the log");
}
