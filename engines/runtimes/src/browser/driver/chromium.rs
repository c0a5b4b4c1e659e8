//! Chromium, over the DevTools protocol on a pipe.

use std::{
    io::{self, BufReader, Write},
    os::{fd::OwnedFd, unix::net::UnixStream},
    path::Path,
};

use serde_json::{Value, json};

use super::{
    control::{ANSWER_TIMEOUT, Action, Driver, Gesture},
    keys::Key,
    processes::Processes,
    rpc::{Rpc, Wire},
};
use crate::browser::site::Site;

/// Chromium reads commands from descriptor 3 and answers on 4. It starts only after an empty line,
/// which says that it is on record. So it cannot be left behind if we are killed as we start it.
const LAUNCH: &str = r#"read -r _ && exec "$0" "$@" 3<&0 4>&0 </dev/null"#;

const FLAGS: &[&str] = &[
    "--headless",
    "--disable-gpu",
    "--no-first-run",
    "--use-mock-keychain",
    "--password-store=basic",
    "--disable-crash-reporter",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    // Every order and every report passes through the network service.
    "--enable-features=NetworkServiceInProcess2",
];

/// The sandbox refuses to start as root. Only the sandbox needs the zygote, and cases run faster without it.
const ROOT_FLAGS: &[&str] = &["--no-sandbox", "--no-zygote"];

pub(super) struct Chromium {
    rpc: Rpc,
    target: Value,
    session: Value,
}

/// The flags for any Chromium on this machine.
pub(super) fn flags() -> Vec<&'static str> {
    // SAFETY: `geteuid` takes nothing, and cannot fail.
    let is_root = unsafe { libc::geteuid() } == 0;
    if is_root { [FLAGS, ROOT_FLAGS].concat() } else { FLAGS.to_vec() }
}

pub(super) fn start(binary: &Path, processes: &mut Processes, site: &Site) -> io::Result<Chromium> {
    let (ours, theirs) = UnixStream::pair()?;
    ours.set_read_timeout(Some(ANSWER_TIMEOUT))?;
    let mut command = processes.command("/bin/sh")?;
    command.args(["-c", LAUNCH]).arg(binary).args(flags()).stdin(OwnedFd::from(theirs));
    command.args(["--remote-debugging-pipe", "--no-startup-window"]);
    command.args(site.guest().map_or(&[][..], |guest| guest.flags));
    command.arg(format!("--user-data-dir={}", processes.home().join("profile").display()));
    // Chromium binds a socket under `TMPDIR`, and the path of a socket has at most 107 bytes.
    command.current_dir(processes.home()).env("TMPDIR", ".");
    processes.spawn(&mut command)?;
    // It holds our copy of the other end, which would keep us from noticing a crash.
    drop(command);
    (&ours).write_all(b"\n")?;

    // The address is a secret, and a command line is public.
    let rpc = Rpc::new(Wire::Pipe(BufReader::new(ours)));
    let target = rpc.call("Target.createTarget", json!({ "url": site.host_url() }))?["targetId"].take();
    let attach = json!({ "targetId": target, "flatten": true });
    let session = rpc.call("Target.attachToTarget", attach)?["sessionId"].take();
    Ok(Chromium { rpc, target, session })
}

impl Chromium {
    fn call_page(&self, method: &str, params: Value) -> io::Result<()> {
        self.rpc.exchange(json!({ "sessionId": self.session, "method": method, "params": params })).map(drop)
    }

    // A move would wait for a frame, and the press brings the mouse with it.
    fn mouse(&self, step: &str, x: i64, y: i64) -> io::Result<()> {
        let event = json!({ "type": step, "x": x, "y": y, "button": "left", "clickCount": 1 });
        self.call_page("Input.dispatchMouseEvent", event)
    }

    fn key(&self, step: &str, key: &Key) -> io::Result<()> {
        let text =
            key.text.filter(|_| matches!(step, "keyDown" | "char")).map(String::from).unwrap_or_default();
        let event = json!({
            "type": step, "key": key.name, "code": key.code, "text": text,
            "windowsVirtualKeyCode": key.key_code,
        });
        self.call_page("Input.dispatchKeyEvent", event)
    }
}

impl Driver for Chromium {
    fn act(&self, action: Action) -> io::Result<()> {
        match action {
            Action::Move(x, y) => {
                self.call_page("Input.dispatchMouseEvent", json!({ "type": "mouseMoved", "x": x, "y": y }))
            }
            Action::Click(x, y) => {
                self.mouse("mousePressed", x, y)?;
                self.mouse("mouseReleased", x, y)
            }
            Action::Press(key) => {
                self.key("keyDown", &key)?;
                self.key("keyUp", &key)
            }
        }
    }

    fn make(&self, gesture: &Gesture) -> io::Result<()> {
        let named = |name: &str| name.parse::<Key>().map_err(io::Error::other);
        match gesture {
            Gesture::MouseDown(x, y) => self.mouse("mousePressed", *x, *y),
            Gesture::MouseUp(x, y) => self.mouse("mouseReleased", *x, *y),
            Gesture::KeyDown(name) => self.key("rawKeyDown", &named(name)?),
            Gesture::KeyText(name) => self.key("char", &named(name)?),
            Gesture::KeyUp(name) => self.key("keyUp", &named(name)?),
        }
    }

    fn clear_cache(&self) -> io::Result<()> {
        // Only turning the cache off empties the part of it that is in the page's own process.
        for is_disabled in [true, false] {
            self.call_page("Network.setCacheDisabled", json!({ "cacheDisabled": is_disabled }))?;
        }
        self.call_page("Network.clearBrowserCache", json!({}))
    }

    fn set_hidden(&self, hidden: bool) -> io::Result<()> {
        let window = self.rpc.call("Browser.getWindowForTarget", json!({ "targetId": self.target }))?;
        let bounds = json!({ "windowState": if hidden { "minimized" } else { "normal" } });
        self.rpc
            .call("Browser.setWindowBounds", json!({ "windowId": window["windowId"], "bounds": bounds }))
            .map(drop)
    }

    fn expect_dialogs(&self, expected: bool) -> io::Result<()> {
        self.call_page(if expected { "Page.enable" } else { "Page.disable" }, json!({}))
    }

    /// The page answers only once its dialog is closed, which [`Rpc`] sees to while it waits.
    fn close_dialog(&self) -> io::Result<()> {
        self.call_page("Runtime.evaluate", json!({ "expression": "0" }))
    }

    fn take_layout_counts(&self) -> io::Result<Vec<u64>> {
        // The answer to this comes after every earlier event.
        self.call_page("Performance.enable", json!({}))?;
        let metrics = self.rpc.take_metrics();
        let stamps = metrics.iter().filter(|stamp| stamp["title"] == "loopcheck");
        let count = |stamp: &Value| {
            let metric =
                stamp["metrics"].as_array()?.iter().find(|metric| metric["name"] == "LayoutCount")?;
            metric["value"].as_u64()
        };
        stamps
            .map(|stamp| count(stamp).ok_or_else(|| io::Error::other("it gave no count of layouts")))
            .collect()
    }

    fn parses_written_pages(&self) -> bool {
        true
    }
}
