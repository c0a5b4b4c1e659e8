//! One process of Node's, seen through its socket.

use std::{
    io::{self, BufRead, BufReader, ErrorKind, Write},
    net::Shutdown,
    os::{fd::FromRawFd, unix::net::UnixStream},
    time::Duration,
};

use loopcheck_runtimes::child::Child;
use sendfd::RecvWithFd;
use serde::de::DeserializeOwned;

use super::protocol::Order;

/// How long [`Process::receive`] waits before it lets the caller look at the limits.
pub(super) const LOOK_INTERVAL: Duration = Duration::from_millis(100);

/// It ends when its socket closes, unless it is busy.
pub(super) struct Process {
    socket: BufReader<UnixStream>,
    /// What has come of a line that is not whole yet.
    line: Vec<u8>,
    id: i32,
    /// Its process group, which every fork shares with the first process.
    pub group: u32,
    /// Set unless it is a fork.
    _child: Option<Child>,
}

impl Process {
    pub fn of_child(child: Child, socket: UnixStream) -> io::Result<Process> {
        let group = child.id();
        Process::new(socket, group.cast_signed(), group, Some(child))
    }

    fn new(socket: UnixStream, id: i32, group: u32, child: Option<Child>) -> io::Result<Process> {
        socket.set_read_timeout(Some(LOOK_INTERVAL))?;
        Ok(Process { socket: BufReader::new(socket), line: Vec::new(), id, group, _child: child })
    }

    pub fn send(&mut self, order: &Order) -> io::Result<()> {
        let mut line = serde_json::to_vec(order)?;
        line.push(b'\n');
        self.socket.get_mut().write_all(&line)
    }

    /// The next report, or `None` if none has come for a while.
    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<Option<T>> {
        match self.socket.read_until(b'\n', &mut self.line) {
            Err(error) if is_timeout(&error) => return Ok(None),
            Err(error) => return Err(error),
            Ok(_) if !self.line.ends_with(b"\n") => return Err(ErrorKind::UnexpectedEof.into()),
            Ok(_) => {}
        }
        let report = serde_json::from_slice(&self.line)?;
        self.line.clear();
        Ok(Some(report))
    }

    /// A copy of the process, which must be waiting for an order.
    pub fn fork(&mut self) -> io::Result<Process> {
        self.send(&Order::Fork)?;
        let (mut id, mut fds) = ([0; 4], [-1]);
        let (_, fd_count) = loop {
            match self.socket.get_ref().recv_with_fd(&mut id, &mut fds) {
                Err(error) if is_timeout(&error) || error.kind() == ErrorKind::Interrupted => {}
                received => break received?,
            }
        };
        if fd_count == 0 {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        // SAFETY: the descriptor has just arrived, so nothing else owns it.
        let socket = unsafe { UnixStream::from_raw_fd(fds[0]) };
        match i32::from_ne_bytes(id) {
            ..=0 => Err(io::Error::other("the system would not fork it")),
            id => Process::new(socket, id, self.group, None),
        }
    }

    /// Ends a process that is in the middle of a command.
    pub fn kill(self) {
        // SAFETY: `kill` takes no pointers. The socket was open a moment ago, so the id is still its own.
        unsafe { libc::kill(self.id, libc::SIGKILL) };
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // A process that was started meanwhile may hold a copy of the descriptor.
        self.socket.get_ref().shutdown(Shutdown::Both).ok();
    }
}

fn is_timeout(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut)
}
