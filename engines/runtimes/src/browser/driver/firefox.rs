//! Firefox, over WebDriver BiDi.

use std::{
    fs, io,
    net::{SocketAddr, TcpStream},
    path::Path,
};

use serde_json::{Map, Value, json};

use super::{
    control::{ANSWER_TIMEOUT, Action, Driver},
    input_sources::input_sources,
    processes::Processes,
    rpc::{Rpc, Wire},
};
use crate::browser::site::Site;

pub(super) struct Firefox {
    rpc: Rpc,
    tab: Value,
}

/// Preferences that keep Firefox from calling home, and send all else to a proxy that refuses it.
pub(super) fn preferences(proxy: SocketAddr) -> Map<String, Value> {
    let mut preferences: Map<_, _> =
        serde_json::from_str(include_str!("firefox-preferences.json")).expect("the file is an object");
    for scheme in ["http", "ssl"] {
        preferences.insert(format!("network.proxy.{scheme}"), proxy.ip().to_string().into());
        preferences.insert(format!("network.proxy.{scheme}_port"), proxy.port().into());
    }
    preferences
}

pub(super) fn start(binary: &Path, processes: &mut Processes, site: &Site) -> io::Result<Firefox> {
    let profile = processes.home().join("profile");
    let line = |(name, value)| format!("user_pref(\"{name}\", {value});\n");
    fs::create_dir(&profile)?;
    fs::write(
        profile.join("user.js"),
        preferences(site.address()).into_iter().map(line).collect::<String>(),
    )?;

    let mut command = processes.command(binary)?;
    command.args(["--headless", "--no-remote", "--remote-debugging-port", "0", "--profile"]).arg(profile);
    // The first lets a preference switch off the settings server.
    command.env("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1").env("MOZ_CRASHREPORTER_DISABLE", "1");
    processes.spawn(&mut command)?;
    let address: SocketAddr = processes
        .wait_for_line(|line| line.strip_prefix("WebDriver BiDi listening on ws://")?.parse().ok())?;

    let stream = TcpStream::connect(address)?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(ANSWER_TIMEOUT))?;
    let (socket, _) =
        tungstenite::client(format!("ws://{address}/session"), stream).map_err(io::Error::other)?;
    let rpc = Rpc::new(Wire::Socket(Box::new(socket)));
    let capabilities = json!({ "alwaysMatch": { "unhandledPromptBehavior": { "default": "accept" } } });
    rpc.call("session.new", json!({ "capabilities": capabilities }))?;
    let tab = rpc.call("browsingContext.create", json!({ "type": "tab" }))?["context"].take();
    rpc.call("browsingContext.navigate", json!({ "context": tab, "url": site.host_url(), "wait": "none" }))?;
    Ok(Firefox { rpc, tab })
}

impl Driver for Firefox {
    fn act(&self, action: Action) -> io::Result<()> {
        let params = json!({ "context": self.tab, "actions": input_sources(action) });
        self.rpc.call("input.performActions", params).map(drop)
    }

    /// Hides the page behind the tab that Firefox started with.
    fn set_hidden(&self, hidden: bool) -> io::Result<()> {
        let tabs = self.rpc.call("browsingContext.getTree", json!({ "maxDepth": 0 }))?;
        let mut tabs = tabs["contexts"].as_array().into_iter().flatten().map(|tab| &tab["context"]);
        let front =
            if hidden { tabs.find(|tab| **tab != self.tab) } else { tabs.find(|tab| **tab == self.tab) };
        self.rpc.call("browsingContext.activate", json!({ "context": front })).map(drop)
    }
}
