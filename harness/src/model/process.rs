//! A worker process, seen from outside.

use std::{
    collections::BTreeMap,
    io::{self, BufRead, BufReader, ErrorKind},
    os::{
        fd::OwnedFd,
        unix::{net::UnixStream, process::CommandExt},
    },
    path::Path,
    process::{Child, Command, Output, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use loopcheck_core::Limits;
use serde::de::DeserializeOwned;

use super::protocol::{Message, OUT_OF_MEMORY, Reply, Request, WORKER_VARIABLE, send};

/// The model stops by itself at its timeout, with a better answer than ours; this lets it.
const GRACE: Duration = Duration::from_millis(1500);

const STACK_BYTES: usize = 256 << 20;

/// Every live worker, by process id; `None` once no more may start.
static CHILDREN: Mutex<Option<BTreeMap<u32, Child>>> = Mutex::new(Some(BTreeMap::new()));

fn children() -> MutexGuard<'static, Option<BTreeMap<u32, Child>>> {
    CHILDREN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the workers of every pool. None starts afterwards.
pub(crate) fn end_all_workers() {
    // The lock is held to the end, so that a second caller does not exit while workers are left.
    let mut children = children();
    for child in children.take().unwrap_or_default().into_values() {
        end(child);
    }
}

fn end(mut child: Child) -> Option<Output> {
    child.kill().and_then(|()| child.wait_with_output()).ok()
}

#[derive(Debug)]
pub(super) struct Worker {
    id: u32,
    socket: BufReader<UnixStream>,
}

impl Worker {
    pub(super) fn start(executable: &Path, limits: Limits) -> io::Result<Worker> {
        let (ours, theirs) = UnixStream::pair()?;
        let patience = Some(limits.timeout.saturating_add(GRACE));
        ours.set_read_timeout(patience)?;
        ours.set_write_timeout(patience)?;
        let mut children = children();
        let children = children.as_mut().ok_or_else(|| io::Error::other("loopcheck is shutting down"))?;
        let child = Command::new(executable)
            .env(WORKER_VARIABLE, format!("{} {}", std::process::id(), limits.memory_mb))
            .env("RUST_MIN_STACK", STACK_BYTES.to_string())
            .env("RUST_BACKTRACE", "0")
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            // Out of reach of Ctrl-C, which would look like a crash.
            .process_group(0)
            .spawn()?;
        let id = child.id();
        children.insert(id, child);
        Ok(Worker { id, socket: BufReader::new(ours) })
    }

    /// The reply, or why the worker died.
    pub(super) fn ask<T: DeserializeOwned>(&mut self, request: &Request<'_>) -> Result<Reply<T>, String> {
        let exchange = send(self.socket.get_ref(), request).and_then(|()| self.read_reply(request));
        match exchange.map_err(|error| error.kind()) {
            Ok(reply) => reply.map_err(|error| format!("the model's answer is unreadable: {error}")),
            Err(ErrorKind::WouldBlock | ErrorKind::TimedOut) => Err(format!(
                "the model did not finish in {} s; --timeout raises the limit",
                request.limits.timeout.as_secs_f64()
            )),
            _ => Err(self.cause_of_death(request.limits)),
        }
    }

    fn read_reply<T: DeserializeOwned>(
        &mut self,
        request: &Request,
    ) -> io::Result<serde_json::Result<Reply<T>>> {
        loop {
            let mut line = String::new();
            self.socket.read_line(&mut line)?;
            if !line.ends_with('\n') {
                return Err(ErrorKind::UnexpectedEof.into());
            }
            match (serde_json::from_str(&line), request.on_note) {
                (Ok(Message::Note(note)), Some(on_note)) => on_note(note),
                (Ok(Message::Note(_)), None) => {}
                (Ok(Message::Reply(reply)), _) => return Ok(Ok(reply)),
                (Err(error), _) => return Ok(Err(error)),
            }
        }
    }

    fn cause_of_death(&self, limits: Limits) -> String {
        let Some(Output { status, stderr, .. }) = self.end() else { return "the model was stopped".into() };
        let last_words = String::from_utf8_lossy(&stderr);
        if status.code() == Some(OUT_OF_MEMORY) || last_words.contains("memory allocation of") {
            format!(
                "the model needed more than {} MiB of memory; --memory raises the limit",
                limits.memory_mb
            )
        } else if last_words.contains("overflowed its stack") {
            "the program nests too deeply for the model's stack".into()
        } else {
            let lines = last_words.lines().filter(|line| !line.is_empty() && !line.starts_with("note:"));
            let detail = lines.take(2).collect::<Vec<_>>().join(" ");
            format!("the model crashed: {}", if detail.is_empty() { status.to_string() } else { detail })
        }
    }

    fn end(&self) -> Option<Output> {
        let child = children().as_mut()?.remove(&self.id)?;
        end(child)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.end();
    }
}
