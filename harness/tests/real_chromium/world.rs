//! Exploring a page has no effect on the world.

use std::{fs, io::ErrorKind, net::TcpListener, path::Path, process::Stdio};

use loopcheck::Executor;

use crate::{
    common::processes::{signal, wait_until},
    sandbox::Sandbox,
    support::{page, patient, pool, refusal},
};

pub fn nothing_is_fetched_but_the_pages_own_files() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let address = format!("http://{}/a.js", server.local_addr().unwrap());
    let model = pool(Executor::Real, patient());
    for code in [
        "fetch(address)",
        "import(address)",
        "new XMLHttpRequest().open('GET', address)",
        "new Image().src = address",
        "document.head.append(Object.assign(document.createElement('script'), { src: address }))",
        "document.head.append(Object.assign(document.createElement('link'), { rel: 'stylesheet', href: address }))",
    ] {
        let reason = refusal(&model, &page(&format!("const address = '{address}'; {code}")));
        assert!(reason.ends_with("which is not a file beside the page (main.html:2)"), "{code}: {reason}");
    }
    assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

/// The command lines of the live processes that were started with a home inside `folder`.
fn browsers_in(folder: &Path) -> Vec<String> {
    let processes = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
    let inside = processes
        .filter(|process| fs::read_link(process.join("cwd")).is_ok_and(|cwd| cwd.starts_with(folder)));
    inside.filter_map(|process| fs::read_to_string(process.join("cmdline")).ok()).collect()
}

pub fn no_browser_outlives_a_search() {
    if !cfg!(target_os = "linux") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("stuck.html", "<script>for (;;);</script>").write("quick.html", "<script></script>");
    let temporary = sandbox.path("tmp").canonicalize().unwrap();
    for (file, sent) in
        [("quick.html", None), ("stuck.html", Some(libc::SIGINT)), ("stuck.html", Some(libc::SIGKILL))]
    {
        let mut command = sandbox.command(&format!("explore {file} --executor real --timeout 600"));
        let mut explore = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        if let Some(sent) = sent {
            wait_until("the browser runs", || {
                browsers_in(&temporary).iter().any(|line| line.contains("--remote-debugging-pipe"))
            });
            signal(explore.id(), sent);
        }
        let status = explore.wait().unwrap();
        assert!(sent.is_some() || status.success());
        let is_cleared = || fs::read_dir(&temporary).unwrap().count() == 0;
        assert!(sent == Some(libc::SIGKILL) || is_cleared(), "a browser's folder outlived the command");
        wait_until("every process has ended", || browsers_in(&temporary).is_empty() && is_cleared());
    }
}
