//! What each file call does, and how many trips it takes.

use std::{
    path::{Path, PathBuf},
    rc::Rc,
};

use boa_engine::{Context, JsArgs, JsNativeError, JsResult, JsValue, object::builtins::JsArray};

use super::store::Entry;
use crate::{
    js::{self, string},
    node::{
        api::{buffer, errors, node},
        disk::normalize,
        protocol::Trips,
    },
};

/// Some version of Node reads a larger file in pieces.
const ONE_READ_BYTES: usize = 8 * 1024;
const ONE_READ_BYTES_SINCE_18: usize = 64 * 1024;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Operation {
    Access,
    Append,
    Close,
    Copy,
    Exists,
    List,
    MakeFolder,
    Open,
    Read,
    ReadOpen,
    Remove,
    RemoveFolder,
    Rename,
    Stat,
    StatOpen,
    Unlink,
    Write,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Form {
    Sync,
    Callback,
    Promise,
}

/// A use of a path.
pub(super) struct Touch {
    path: PathBuf,
    writes: bool,
    /// It depends on what the folder holds, too.
    lists: bool,
}

impl Touch {
    pub fn races(&self, other: &Touch) -> bool {
        let disturbs = |writer: &Touch, user: &Touch| {
            writer.writes
                && (user.path.starts_with(&writer.path) || user.lists && writer.path.starts_with(&user.path))
        };
        disturbs(self, other) || disturbs(other, self)
    }
}

pub(super) struct Done {
    /// What the callback gets: an error, a value, or nothing.
    pub result: JsResult<Option<JsValue>>,
    pub trips: Trips,
    pub touches: Vec<Touch>,
}

/// One call, with its first argument looked up.
struct Call<'a> {
    args: &'a [JsValue],
    form: Form,
    path: PathBuf,
    entry: Entry,
    trips: Trips,
    touches: Vec<Touch>,
}

/// A failed system call: its error's name, and its own.
struct Failure(&'static str, &'static str);

type Outcome = JsResult<Result<Option<JsValue>, Failure>>;

const NOTHING: Outcome = Ok(Ok(None));

fn path_of(name: &JsValue, js: &mut Context) -> JsResult<PathBuf> {
    match name.as_string() {
        Some(name) if !name.is_empty() => {
            Ok(normalize(&node(js).disk.working_folder.join(name.to_std_string_lossy())))
        }
        None if name.is_null_or_undefined() => Err(errors::wrong_type(js)),
        _ => Err(js::refuse(js, "a file named by anything but a plain path")),
    }
}

fn entry(path: &Path, js: &mut Context) -> JsResult<Entry> {
    let state = node(js);
    match state.fs.store.entry(path, &state.disk.files) {
        Entry::Odd => Err(js::refuse(js, "a symbolic link, a device or an unreadable file")),
        entry => Ok(entry),
    }
}

fn bytes(path: &Path, js: &mut Context) -> JsResult<Rc<[u8]>> {
    let state = node(js);
    state.fs.store.bytes(path, &state.disk.files).ok_or_else(|| js::refuse(js, "a file that cannot be read"))
}

fn list(path: &Path, js: &mut Context) -> Vec<String> {
    let state = node(js);
    state.fs.store.list(path, &state.disk.files)
}

fn has_parent(path: &Path, js: &mut Context) -> JsResult<bool> {
    Ok(matches!(entry(path.parent().unwrap_or(path), js)?, Entry::Folder))
}

fn descriptor_index(descriptor: &JsValue, js: &mut Context) -> JsResult<usize> {
    let open = node(js).fs.store.descriptors.iter().map(Option::is_some).collect::<Vec<_>>();
    let found =
        (0..open.len()).find(|&at| open[at] && descriptor.as_number() == Some(js::arbitrary_id(at + 1, js)));
    found.ok_or_else(|| js::refuse(js, "a file descriptor that the program does not have open"))
}

impl Operation {
    pub fn perform(self, form: Form, args: &[JsValue], js: &mut Context) -> JsResult<Done> {
        let first = args.get_or_undefined(0);
        let path = match self {
            Operation::Close | Operation::ReadOpen | Operation::StatOpen => {
                let at = descriptor_index(first, js)?;
                let slot = &mut node(js).fs.store.descriptors[at];
                if self == Operation::Close { slot.take() } else { slot.clone() }.unwrap_or_default()
            }
            _ => path_of(first, js)?,
        };
        let lists = matches!(self, Operation::List | Operation::RemoveFolder);
        let touches = Vec::from_iter((self != Operation::Close).then(|| Touch {
            path: path.clone(),
            writes: false,
            lists,
        }));
        let mut call =
            Call { args, form, entry: entry(&path, js)?, path, trips: Trips { least: 1, most: 1 }, touches };
        let result = match call.run(self, js)? {
            Ok(value) => Ok(value),
            Err(failure) => Err(call.error(failure, js)?),
        };
        Ok(Done { result, trips: call.trips, touches: call.touches })
    }
}

impl Call<'_> {
    fn run(&mut self, operation: Operation, js: &mut Context) -> Outcome {
        use {Entry::*, Operation::*};
        let fail = |code, system_call| Ok(Err(Failure(code, system_call)));
        if matches!(operation, Access | List | RemoveFolder | Stat | StatOpen | Unlink) {
            self.options(1, &[], js)?;
        }
        match (operation, self.entry.clone()) {
            (Exists, entry) => Ok(Ok(Some((!matches!(entry, Missing)).into()))),
            (Write | Append, _) => self.write(operation == Append, js),
            (MakeFolder, _) => self.make_folder(js),
            (Open, _) => self.open(js),
            (Read, _) => self.read(js),
            (ReadOpen, _) => self.read_open(js),
            (Rename, Folder) if list(&self.path, js).is_empty() => self.copy(true, js),
            (Remove, _) => self.remove(js),
            (Copy | Rename, File(_) | Stored) => self.copy(operation == Rename, js),
            (Copy | Rename, _)
            | (Unlink, Folder)
            | (List | RemoveFolder, File(_) | Stored)
            | (StatOpen, Missing) => {
                Err(js::refuse(js, "a file call on the wrong kind of thing, whose error varies"))
            }
            (Close, _) => NOTHING,
            (Access, Missing) => fail("ENOENT", "access"),
            (List, Missing) => fail("ENOENT", "scandir"),
            (RemoveFolder, Missing) => fail("ENOENT", "rmdir"),
            (Stat, Missing) => fail("ENOENT", "stat"),
            (Unlink, Missing) => fail("ENOENT", "unlink"),
            (Access, _) => NOTHING,
            (List, _) => Ok(Ok(Some(
                JsArray::from_iter(list(&self.path, js).iter().map(|name| string(name).into()), js).into(),
            ))),
            (Stat | StatOpen, _) => Ok(Ok(Some(self.stats(js)?))),
            (RemoveFolder, _) if !list(&self.path, js).is_empty() => fail("ENOTEMPTY", "rmdir"),
            (RemoveFolder | Unlink, _) => self.put(self.path.clone(), Missing, js),
        }
    }

    /// The values of the `known` options at an argument. A string there is the first of them.
    fn options(&self, at: usize, known: &[&str], js: &mut Context) -> JsResult<Vec<JsValue>> {
        let given = self.args.get_or_undefined(at);
        let Some(options) = given.as_object() else {
            if !given.is_null_or_undefined() && known.first() != Some(&"encoding") {
                return Err(js::refuse(js, "a mode or an option of this file call"));
            }
            return Ok((0..known.len())
                .map(|at| if at == 0 && !given.is_null() { given.clone() } else { JsValue::undefined() })
                .collect());
        };
        if let Some(unknown) =
            js::enumerable_keys(&options, js)?.iter().find(|key| !known.contains(&key.to_string().as_str()))
        {
            return Err(js::refuse(js, format!("the option `{unknown}` of a file call")));
        }
        known.iter().map(|name| js::get(given, name, js)).collect()
    }

    fn put(&mut self, path: PathBuf, entry: Entry, js: &mut Context) -> Outcome {
        node(js).fs.store.put(&path, entry);
        self.touches.push(Touch { path, writes: true, lists: false });
        NOTHING
    }

    /// Opening, the transfer in between, and closing.
    fn take_trips(&mut self, trips: u8, size: usize, js: &mut Context) {
        let version = node(js).version;
        let least = if version.single_trip_files { 1 } else { trips };
        let one_read =
            if version.drains_only_between_lists { ONE_READ_BYTES } else { ONE_READ_BYTES_SINCE_18 };
        self.trips = Trips { least, most: if size < one_read { least } else { u8::MAX } };
    }

    fn read(&mut self, js: &mut Context) -> Outcome {
        let encoding = self.options(1, &["encoding"], js)?;
        buffer::check_encoding(&encoding, js)?;
        if matches!(self.entry, Entry::Missing) {
            return Ok(Err(Failure("ENOENT", "open")));
        }
        if matches!(self.entry, Entry::Folder) {
            self.take_trips(4, 0, js);
            return Ok(Err(Failure("EISDIR", "read")));
        }
        let bytes = bytes(&self.path, js)?;
        let reads_again =
            self.form == Form::Promise && node(js).version.drains_only_between_lists && !bytes.is_empty();
        self.take_trips(4 + u8::from(reads_again), bytes.len(), js);
        Ok(Ok(Some(if encoding[0].is_undefined() {
            buffer::new_buffer(bytes.to_vec(), js)?
        } else {
            buffer::text(&bytes)
        })))
    }

    /// `read(descriptor, buffer, offset, length, position)`, with all five.
    fn read_open(&mut self, js: &mut Context) -> Outcome {
        let number = |at: usize| {
            self.args.get(at).and_then(JsValue::as_i32).and_then(|value| usize::try_from(value).ok())
        };
        let (Some(offset), Some(length @ 1..), Some(position)) = (number(2), number(3), number(4)) else {
            return Err(js::refuse(js, "`fs.read` without an offset, a length and a position"));
        };
        let (bytes, buffer) = (bytes(&self.path, js)?, self.args[1].to_object(js)?);
        let read = bytes.iter().skip(position).take(length);
        read.clone()
            .enumerate()
            .try_for_each(|(at, byte)| buffer.set(offset + at, *byte, true, js).map(drop))?;
        Ok(Ok(Some(read.count().into())))
    }

    fn check_writable(
        &self,
        path: &Path,
        system_call: &'static str,
        js: &mut Context,
    ) -> JsResult<Option<Failure>> {
        let is_folder = matches!(entry(path, js)?, Entry::Folder);
        let code = if is_folder { Some("EISDIR") } else { (!has_parent(path, js)?).then_some("ENOENT") };
        Ok(code.map(|code| Failure(code, system_call)))
    }

    fn write(&mut self, append: bool, js: &mut Context) -> Outcome {
        buffer::check_encoding(&self.options(2, &["encoding"], js)?, js)?;
        let new = buffer::bytes(self.args.get_or_undefined(1), js)?;
        if let Some(failure) = self.check_writable(&self.path, "open", js)? {
            return Ok(Err(failure));
        }
        self.take_trips(if new.is_empty() && self.form == Form::Promise { 2 } else { 3 }, new.len(), js);
        let old = if append && !matches!(self.entry, Entry::Missing) {
            bytes(&self.path, js)?
        } else {
            Rc::default()
        };
        self.put(self.path.clone(), Entry::File([&old[..], &new].concat().into()), js)
    }

    fn open(&mut self, js: &mut Context) -> Outcome {
        let flags = self.args.get_or_undefined(1);
        if !flags.is_undefined() && *flags != string("r").into() {
            return Err(js::refuse(js, "opening a file for anything but reading"));
        }
        if matches!(self.entry, Entry::Missing) {
            return Ok(Err(Failure("ENOENT", "open")));
        }
        let descriptors = &mut node(js).fs.store.descriptors;
        descriptors.push(Some(self.path.clone()));
        Ok(Ok(Some(js::arbitrary_id(descriptors.len(), js).into())))
    }

    fn copy(&mut self, moves: bool, js: &mut Context) -> Outcome {
        self.options(2, &[], js)?;
        let target = path_of(self.args.get_or_undefined(1), js)?;
        let moved = if matches!(self.entry, Entry::Folder) {
            Entry::Folder
        } else {
            Entry::File(bytes(&self.path, js)?)
        };
        if self.check_writable(&target, "", js)?.is_some() {
            return Err(js::refuse(js, "a copy or a move that fails"));
        }
        if moves {
            self.put(self.path.clone(), Entry::Missing, js)?.ok();
        }
        self.put(target, moved, js)
    }

    fn make_folder(&mut self, js: &mut Context) -> Outcome {
        let recursive = self.options(1, &["recursive"], js)?[0].to_boolean();
        match self.entry {
            Entry::Folder if recursive => return NOTHING,
            Entry::Missing if recursive || has_parent(&self.path, js)? => {}
            Entry::Missing => return Ok(Err(Failure("ENOENT", "mkdir"))),
            _ => return Ok(Err(Failure("EEXIST", "mkdir"))),
        }
        for folder in self.path.clone().ancestors() {
            if matches!(entry(folder, js)?, Entry::Missing) {
                self.put(folder.to_owned(), Entry::Folder, js)?.ok();
            }
        }
        if !recursive {
            return NOTHING;
        }
        // It tries, climbs and comes back down, a trip each time.
        self.trips.most = u8::MAX;
        Ok(Ok(Some(string(&js::unknowable("the first folder that `mkdir` made")).into())))
    }

    fn remove(&mut self, js: &mut Context) -> Outcome {
        let forced = self.options(1, &["force", "recursive"], js)?[0].to_boolean();
        self.trips = Trips { least: 2, most: 3 };
        match self.entry {
            Entry::Missing if forced => NOTHING,
            Entry::File(_) | Entry::Stored => self.put(self.path.clone(), Entry::Missing, js),
            _ => Err(js::refuse(js, "`rm` of a folder, or of a missing file without `force`")),
        }
    }

    fn stats(&self, js: &mut Context) -> JsResult<JsValue> {
        let (stats, is_folder) = (js::new_object(js), matches!(self.entry, Entry::Folder));
        for (name, answer) in [("isFile", !is_folder), ("isDirectory", is_folder), ("isSymbolicLink", false)]
        {
            js::set(&stats, name, js::closure(js, (), move |_, _, (), _| Ok(answer.into())), js)?;
        }
        if !is_folder {
            js::set(&stats, "size", bytes(&self.path, js)?.len(), js)?;
        }
        js::guard(&stats, "Stats.prototype", js);
        Ok(stats.into())
    }

    fn error(&self, Failure(code, system_call): Failure, js: &mut Context) -> JsResult<boa_engine::JsError> {
        let meaning = match code {
            "ENOENT" => "no such file or directory",
            "EEXIST" => "file already exists",
            "EISDIR" => "illegal operation on a directory",
            _ => "directory not empty",
        };
        let name = self.args[0].to_string(js)?;
        let place = if system_call == "read" {
            js::unknowable("this error's path")
        } else {
            name.to_std_string_lossy()
        };
        let error = errors::coded(
            JsNativeError::error(),
            code,
            &format!("{code}: {meaning}, {system_call} '{place}'"),
            js,
        );
        js::set(&error, "errno", string(&js::unknowable("an error's number")), js)?;
        js::set(&error, "syscall", string(system_call), js)?;
        js::set(&error, "path", name, js)?;
        Ok(errors::thrown(error))
    }
}
