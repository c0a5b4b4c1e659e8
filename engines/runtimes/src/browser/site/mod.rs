//! The loopback server of one page: the runner's scripts, and the files of the current program.
//!
//! Other users and other pages can read nothing, since a request needs a random path or a cookie.

mod content;
mod runner_files;

use std::{
    io,
    net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream},
    os::fd::OwnedFd,
    sync::Arc,
    thread,
};

use loopcheck_core::Program;
use tiny_http::Server;

use self::{content::Content, runner_files::HOST_PAGE};
use super::guest::{AllowedScript, Guest};

pub(super) struct Site {
    server: Arc<Server>,
    content: Arc<Content>,
}

impl Site {
    pub(super) fn start(link_port: u16, guest: Option<&'static Guest>) -> io::Result<Site> {
        // Connections inherit the option. Without it a response can wait 40 ms for an acknowledgement.
        let socket = TcpStream::from(OwnedFd::from(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?));
        socket.set_nodelay(true)?;
        let content = Arc::new(Content::new(socket.local_addr()?, link_port, guest));
        let listener = TcpListener::from(OwnedFd::from(socket));
        let server = Arc::new(Server::from_listener(listener, None).map_err(io::Error::other)?);
        let site = Site { server: server.clone(), content: content.clone() };
        thread::Builder::new().spawn(move || {
            for request in server.incoming_requests() {
                // A browser may hang up on any response, which is no fault of ours.
                let _ = content.answer(request);
            }
        })?;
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
        self.content.publish(program, in_pieces)
    }

    pub(super) fn guest(&self) -> Option<&'static Guest> {
        self.content.guest
    }

    /// Answers the requests for this script from now on, and keeps the others back.
    pub(super) fn allow_script(&self, script: Option<AllowedScript>) {
        self.content.allow_script(script);
    }

    /// Releases a page that waits for its first `count` messages to be read.
    pub(super) fn note_received(&self, count: u64) {
        self.content.note_received(count);
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.server.unblock();
    }
}
