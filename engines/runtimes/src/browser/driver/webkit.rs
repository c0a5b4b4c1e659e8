//! WebKitGTK's MiniBrowser, under its WebDriver server, on an X server of its own.

use std::{
    fs, io,
    net::{Ipv4Addr, TcpListener, TcpStream},
    path::Path,
    process::Command,
};

use serde_json::{Map, json};

use super::{processes::Processes, server::Server, webdriver::Session};
use crate::{browser::site::Site, secret};

pub(super) fn start(
    driver: &Path,
    browser: &Path,
    display_server: &Path,
    processes: &mut Processes,
    site: &Site,
) -> io::Result<Session> {
    let mut command = on_display(driver, display_server, processes)?;
    // The server cannot pick a port and tell us.
    let address = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?;
    processes
        .spawn(command.arg(format!("--host={}", address.ip())).arg(format!("--port={}", address.port())))?;
    processes.wait_for(|_| TcpStream::connect(address).ok())?;

    let proxy = site.address().to_string();
    let capabilities = json!({
        "proxy": { "proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy, "noProxy": [address.ip()] },
        "webkitgtk:browserOptions": { "binary": browser, "args": ["--automation", "--features=+RequestIdleCallback"] },
    });
    let server = Server::new(&format!("http://{address}"), Map::new()).map_err(io::Error::other)?;
    let session = Session::new(&server, capabilities)?;
    session.open(site)?;
    Ok(session)
}

/// Starts an X server, and gives a command that runs `binary` on it.
pub(super) fn on_display(
    binary: &Path,
    display_server: &Path,
    processes: &mut Processes,
) -> io::Result<Command> {
    let authority = processes.home().join("Xauthority");
    fs::write(&authority, authority_record())?;
    // With only the abstract socket, and a number that it picks itself, it leaves no file behind.
    let mut server = processes.command(display_server)?;
    server.args(["-displayfd", "1", "-nolisten", "tcp", "-nolisten", "unix", "-screen", "0", "1024x768x24"]);
    processes.spawn(server.args(["-noreset", "-extension", "GLX", "-auth"]).arg(&authority))?;
    let display: u32 = processes.wait_for_line(|line| line.parse().ok())?;
    processes.forget_output()?;

    let mut command = processes.command(binary)?;
    command.env("DISPLAY", format!(":{display}")).env("XAUTHORITY", authority).env("GDK_BACKEND", "x11");
    command.env("NO_AT_BRIDGE", "1").env("WEBKIT_DISABLE_COMPOSITING_MODE", "1");
    Ok(command)
}

/// A random cookie for any display, so that no other user can watch or type.
fn authority_record() -> Vec<u8> {
    const ANY_FAMILY: [u8; 2] = [0xff, 0xff];
    let (address, number, cookie) = (b"", b"", secret().to_be_bytes());
    let fields: [&[u8]; 4] = [address, number, b"MIT-MAGIC-COOKIE-1", &cookie];
    let counted = fields.into_iter().flat_map(|field| [&(field.len() as u16).to_be_bytes(), field].concat());
    ANY_FAMILY.into_iter().chain(counted).collect()
}
