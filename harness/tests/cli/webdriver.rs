//! What a user of a WebDriver server sends it, and is shown.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpListener,
    sync::mpsc::{Receiver, channel},
    thread,
};

use serde_json::{Value, json};

use crate::sandbox::{Finished, Sandbox};

/// Answers every request in one way. Gives its address, and the headers and body of each request.
fn server(status: &'static str, answer: &'static str) -> (String, Receiver<(String, Value)>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let (requests, received) = channel();
    thread::spawn(move || {
        for stream in listener.incoming() {
            let (mut stream, mut head) = (BufReader::new(stream.unwrap()), String::new());
            while stream.read_line(&mut head).unwrap() > 2 {}
            let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
            let mut body = vec![0; length.unwrap().parse().unwrap()];
            stream.read_exact(&mut body).unwrap();
            let _ = requests.send((head, serde_json::from_slice(&body).unwrap()));
            let reply = format!("HTTP/1.1 {status}\r\ncontent-length: {}\r\n\r\n{answer}", answer.len());
            stream.get_mut().write_all(reply.as_bytes()).unwrap();
        }
    });
    (address, received)
}

#[track_caller]
fn assert_secret_is_kept(finished: &Finished) {
    assert!(!finished.stdout.contains("sesame") && !finished.stderr.contains("sesame"), "{finished:?}");
}

#[test]
fn a_refused_password_is_named_as_such_and_is_sent_decoded() {
    let (address, requests) = server("401 Unauthorized", "<h1>Who are you?</h1>");
    let finished = Sandbox::new().run(&format!("run -e webdriver=http://ali:sesame%2C@1/@{address}"), 2);
    assert_secret_is_kept(finished.says("401 Unauthorized").says("refused the user name and password"));
    assert!(requests.recv().unwrap().0.contains("authorization: Basic YWxpOnNlc2FtZSxAMS8=\r\n"));
    Sandbox::new().run(&format!("run -e webdriver=http://{address}"), 2).says("USER:PASSWORD@");
}

#[test]
fn an_answer_that_is_not_json_is_named_by_its_status() {
    for (status, words) in [("502 Bad Gateway", "502 Bad Gateway"), ("200 OK", "not a WebDriver server")] {
        let (address, _) = server(status, "<html>");
        Sandbox::new().run(&format!("run -e webdriver=http://{address}"), 2).says(words);
    }
}

#[test]
fn no_slip_shows_the_password() {
    let (address, _) = server("500 Internal Server Error", r#"{"value": {"message": "no sesame here"}}"#);
    let sandbox = Sandbox::new();
    for spec in [
        "webdriver=http://ali:sesame@",
        "webdriver=http://sesame@",
        "webdriver=https://ali:sesame@",
        "webdriver=ali:sesame@",
        "chromium=http://ali:sesame@",
        "http://ali:sesame@",
        "http://ali:sesame=@",
    ] {
        assert_secret_is_kept(&sandbox.run(&format!("run -e {spec}{address}"), 2));
        assert_secret_is_kept(&sandbox.run(&format!("fuzz -e {spec}{address}"), 2));
    }
    // A comma parts engines, and so cuts this address short.
    assert_secret_is_kept(
        sandbox.run(&format!("run -e webdriver=http://ali:sesame,sesame@{address}"), 2).says("%2C"),
    );
    for entry in ["URL", "{base: webdriver, url: URL, [}", "{base: webdriver, url: 'URL', args: 'URL'}"] {
        let entry = entry.replace("URL", &format!("http://ali:sesame@{address}"));
        sandbox.write("engines.yaml", format!("engines:\n  grid: {entry}\n"));
        assert_secret_is_kept(sandbox.run("run -e grid", 2).says("engines.yaml:2"));
    }
}

#[test]
fn a_config_names_the_browser_and_adds_to_our_capabilities() {
    let (address, requests) =
        server("500 Internal Server Error", r#"{"value": {"message": "no such slot"}}"#);
    let capabilities = "{browserName: firefox, 'moz:firefoxOptions': {args: [--safe-mode]}}";
    let sandbox = Sandbox::new();
    sandbox.write(
        "engines.yaml",
        format!("engines:\n  grid: {{base: webdriver, url: 'http://{address}/wd/hub', capabilities: {capabilities}}}"),
    );
    sandbox.run("run -e grid", 2).says("grid cannot be used").says("no such slot");
    let (head, body) = requests.recv().unwrap();
    assert!(head.starts_with("POST /wd/hub/session "), "{head}");
    let asked = &body["capabilities"]["alwaysMatch"];
    assert_eq!(asked["browserName"], "firefox");
    assert_eq!(asked["moz:firefoxOptions"]["args"], json!(["--headless", "--safe-mode"]));

    sandbox.run(&format!("run -e grid=http://{address}/other"), 2);
    assert!(requests.recv().unwrap().0.starts_with("POST /other/session "));
}
