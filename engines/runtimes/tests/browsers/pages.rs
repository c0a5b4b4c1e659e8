//! How a program gets into its page, what it can reach there, and what it prints.

use std::{
    fs,
    io::{ErrorKind, Read, Write},
    net::{TcpListener, TcpStream},
    os::unix::fs::symlink,
    thread,
};

use loopcheck_core::{Engine, Outcome, Program, SourceKind};
use loopcheck_runtimes::{Config, scratch::Scratch};

use crate::{
    ATTEMPTS, assert_log, assert_refused, attempt,
    common::{Check, checks, spec},
    with_files, with_html,
};

pub const CHECKS: &[Check] = checks![
    every_kind_of_program_is_parsed_in_place,
    values_are_printed_as_node_prints_them,
    what_cannot_be_followed_is_refused_by_name,
    nothing_is_left_for_the_next_program,
    a_program_reaches_no_other_server,
    a_deep_chain_of_timers_is_clamped,
];
pub const ON_CHROMIUM: &[Check] = checks![
    a_bare_program_reads_its_own_folder_only,
    the_files_are_not_served_without_the_secret,
    parallel_pages_do_not_hear_each_other,
    a_preload_changes_what_the_program_sees,
];
pub const ON_WEBKIT: &[Check] = checks![a_missing_api_is_refused_unless_it_is_tested_for];

fn every_kind_of_program_is_parsed_in_place(engine: &dyn Engine) {
    let script = "'use strict'; const parent = document.currentScript.parentNode;
        console.log(parent.nodeName, parent.firstChild.textContent, (function () { return this; })()) // no line end";
    let page = "<!DOCTYPE html><title>ü</title><script type=module>console.log('deferred')</script>
        <script>console.log(document.title, document.scripts.length)</script>";
    let programs = [
        (with_html("<p>é</p>", script), vec!["BODY é undefined"]),
        (Program::script("console.log(String.raw`</ScRiPt><!--<script>`)"), vec!["</ScRiPt><!--<script>"]),
        (Program::module("await null; console.log(this, document.currentScript)"), vec!["undefined null"]),
        (Program { kind: SourceKind::Html, ..Program::script(page) }, vec!["ü 2", "deferred"]),
    ];
    for (program, log) in programs {
        for number in ATTEMPTS {
            assert_eq!(attempt(engine, &program, number), Ok(Outcome::idle(log.clone())), "attempt {number}");
        }
    }
}

fn values_are_printed_as_node_prints_them(engine: &dyn Engine) {
    let printed: Vec<_> = include_str!("fixtures/formats.txt").lines().collect();
    assert_log(engine, &Program::script(include_str!("fixtures/formats.js")), &printed);
    let long = format!("x{}", "😀".repeat(100_000));
    assert_log(engine, &Program::script("console.log('x' + '😀'.repeat(100_000))"), &[&long]);
}

fn what_cannot_be_followed_is_refused_by_name(engine: &dyn Engine) {
    for (source, name) in [
        ("try { console.log(document.body) } catch {}", "HTMLBodyElement"),
        ("console.log(new Error('boom'))", "an error"),
        ("console.log([Promise.resolve()])", "Promise"),
        ("console.log([1, 2, 3, 4, 5, 6, 7])", "several lines"),
        ("console.log({ text: 'x'.repeat(80) })", "several lines"),
        ("console.table([1])", "console.table"),
        ("print()", "print"),
        ("new Worker('data:,')", "Worker"),
        ("new Worker('data:,').terminate(); new BroadcastChannel('a')", "BroadcastChannel"),
        ("document.body.append(document.createElement('iframe'))", "iframe"),
        ("location.reload(); setTimeout(() => {}, 20_000)", "navigation"),
        ("document.body.innerHTML = '<input autofocus>'", "autofocus"),
    ] {
        assert_refused(engine, &Program::script(source), name);
    }
}

fn nothing_is_left_for_the_next_program(engine: &dyn Engine) {
    let program = Program::script(
        "console.log(window.mark, [].mark, localStorage.length, sessionStorage.length, [document.cookie], [name]);
         window.mark = Array.prototype.mark = localStorage.mark = sessionStorage.mark = name = 'left';
         document.cookie = 'mark=left';",
    );
    for _ in 0..3 {
        assert_log(engine, &program, &["undefined undefined 0 0 [ '' ] [ '' ]"]);
    }
}

fn a_program_reaches_no_other_server(engine: &dyn Engine) {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/", server.local_addr().unwrap());
    let html = format!("<img src='{url}'><script src='{url}'></script>");
    let source = format!(
        "fetch('{url}', {{ mode: 'no-cors' }}).catch(() => import('{url}')).catch(() => console.log('refused'))"
    );
    for number in ATTEMPTS {
        assert_eq!(attempt(engine, &with_html(&html, &source), number), Ok(Outcome::idle(["refused"])));
    }
    server.set_nonblocking(true).unwrap();
    assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

/// Only lower bounds hold on a loaded machine, so the unclamped timer is shown by its order.
fn a_deep_chain_of_timers_is_clamped(engine: &dyn Engine) {
    let source = "let start;
        (function chain(depth) {
          if (depth === 12) start = performance.now();
          if (depth < 32) return setTimeout(chain, 0, depth + 1);
          console.log('20 links take about 80 ms:', performance.now() - start > 60);
          setTimeout(() => console.log('3 ms, clamped'), 3);
          setTimeout(() => console.log('0 ms, clamped alike'), 0);
        })(0)";
    let log = ["20 links take about 80 ms: true", "3 ms, clamped", "0 ms, clamped alike"];
    assert_log(engine, &Program::script(source), &log);
}

fn a_bare_program_reads_its_own_folder_only(engine: &dyn Engine) {
    let scratch = Scratch::new().unwrap();
    let folder = scratch.path().join("my programs");
    fs::create_dir(&folder).unwrap();
    fs::write(scratch.path().join("secret"), "outside").unwrap();
    fs::write(folder.join("a b.mjs"), "export default 'neighbour'").unwrap();
    symlink("../secret", folder.join("link")).unwrap();
    let source = format!(
        "console.log((await import('./a b.mjs')).default);
         for (const name of ['../secret', '..%2Fsecret', 'link', encodeURIComponent({:?})]) console.log((await fetch(name)).status)",
        scratch.path().join("secret")
    );
    let program = Program { path: Some(folder.join("main.mjs")), ..Program::module(source) };
    assert_log(engine, &program, &["neighbour", "404", "404", "404", "404"]);
}

fn the_files_are_not_served_without_the_secret(_: &dyn Engine) {
    // An engine of its own, so that no other check takes the page.
    let engine = loopcheck_runtimes::open(&spec("chromium").unwrap(), &Config::default()).unwrap();
    let program = with_files(
        &[("data.txt", "private")],
        "console.log(`${location.host}\n${new URL('.', location).pathname}`)",
    );
    let [address, root] = &attempt(&*engine, &program, 0).unwrap().log[..] else { panic!("two lines") };
    let get = |path: &str| {
        let (mut stream, mut response) = (TcpStream::connect(address).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.0\r\nReferer: http://{address}/\r\n\r\n").unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    };
    assert!(get(&format!("{root}data.txt")).ends_with("private"));
    assert!(get("/data.txt").starts_with("HTTP/1.0 403"));
}

fn parallel_pages_do_not_hear_each_other(engine: &dyn Engine) {
    let program = Program::script(
        "const channel = new BroadcastChannel('shared');
         if (channel.name !== 'shared') console.log('renamed');
         channel.onmessage = onstorage = () => console.log('overheard');
         for (let n = 0; n < 10; n++) setTimeout(() => channel.postMessage(localStorage.n = n), 10 * n);",
    );
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| (0..4).for_each(|_| assert_log(engine, &program, &[])));
        }
    });
}

fn a_preload_changes_what_the_program_sees(_: &dyn Engine) {
    let scratch = Scratch::new().unwrap();
    let config = scratch.path().join("loopcheck.yaml");
    fs::write(scratch.path().join("slow.js"), "queueMicrotask = (callback) => setTimeout(callback, 30)")
        .unwrap();
    fs::write(&config, "engines:\n  broken:\n    base: chromium\n    preload: slow.js\n").unwrap();
    let spec = spec("chromium").unwrap().replacen("chromium", "broken", 1);
    let engine = loopcheck_runtimes::open(&spec, &Config::load(&config).unwrap()).unwrap();
    let source =
        "queueMicrotask(() => console.log('microtask')); Promise.resolve().then(() => console.log('then'))";
    assert_log(&*engine, &Program::script(source), &["then", "microtask"]);
}

fn a_missing_api_is_refused_unless_it_is_tested_for(engine: &dyn Engine) {
    assert_refused(
        engine,
        &Program::script("try { scheduler.yield() } catch { console.log('caught') }"),
        "scheduler",
    );
    assert_refused(
        engine,
        &Program::script("typeof scheduler; (async () => scheduler.yield())()"),
        "scheduler",
    );
    assert_log(
        engine,
        &Program::script("console.log(typeof scheduler, 'scheduler' in self)"),
        &["undefined false"],
    );
}
