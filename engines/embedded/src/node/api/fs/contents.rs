//! The calls that read and write a file's bytes, and the trips that they take.

use std::rc::Rc;

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use loopcheck_model::node::Trips;

use super::{
    failure::{Code, Failure},
    operation::{Call, Form, Outcome},
    store::{self, Entry},
};
use crate::{
    js::{self, string},
    node::api::{base::node, buffer},
};

/// Open, stat, read and close.
pub(in crate::node::api) const TRIPS_TO_READ: u8 = 4;
/// Open, write and close.
const TRIPS_TO_WRITE: u8 = 3;

/// Refuses a flag other than the one that the call has anyway.
fn check_flag(flag: &JsValue, usual: &str, js: &mut Context) -> JsResult<()> {
    match flag.is_undefined() || *flag == string(usual).into() {
        true => Ok(()),
        false => Err(js::refuse(js, format!("a flag other than '{usual}' in this file call"))),
    }
}

impl Call<'_> {
    /// `trips` for a small file. A large one is moved in pieces, a trip each.
    fn take_trips(&mut self, trips: u8, is_read: bool, size: usize, js: &mut Context) {
        let version = node(js).version;
        let is_single = if is_read { version.single_trip_reads } else { version.single_trip_writes };
        let least = if is_single { 1 } else { trips };
        self.trips = Trips { least, most: if size < version.bytes_in_one_trip { least } else { u8::MAX } };
    }

    pub fn read(&mut self, js: &mut Context) -> Outcome {
        let [encoding, flag] = self.options(1, ["encoding", "flag"], js)?;
        let as_text = !encoding.is_null_or_undefined();
        buffer::check_utf8(&encoding, js)?;
        check_flag(&flag, "r", js)?;
        self.must_exist("open")?;
        if self.entry == Entry::Folder {
            self.take_trips(TRIPS_TO_READ, true, 0, js);
            return Err(Failure::of(Code::IsFolder, "read"));
        }
        let bytes = store::bytes(&self.path, js)?;
        let reads_again =
            self.form == Form::Promise && node(js).version.promises_read_to_the_end && !bytes.is_empty();
        self.take_trips(TRIPS_TO_READ + u8::from(reads_again), true, bytes.len(), js);
        Ok(Some(if as_text { buffer::text(&bytes) } else { buffer::new_buffer(&bytes, js)? }))
    }

    pub fn write(&mut self, appends: bool, js: &mut Context) -> Outcome {
        let [encoding, flag] = self.options(2, ["encoding", "flag"], js)?;
        buffer::check_utf8(&encoding, js)?;
        check_flag(&flag, if appends { "a" } else { "w" }, js)?;
        let new = buffer::bytes(self.args.get_or_undefined(1), js)?;
        if self.entry == Entry::Folder {
            return Err(Failure::of(Code::IsFolder, "open"));
        }
        if !store::has_parent(&self.path, js)? {
            return Err(Failure::missing("open"));
        }
        let skips_write = new.is_empty() && self.form == Form::Promise;
        self.take_trips(TRIPS_TO_WRITE - u8::from(skips_write), false, new.len(), js);
        let keeps_old = appends && self.entry != Entry::Missing;
        let old = if keeps_old { store::bytes(&self.path, js)? } else { Rc::default() };
        self.put(self.path.clone(), Entry::File([&old[..], &new].concat().into()), js);
        Ok(None)
    }

    pub fn open(&mut self, js: &mut Context) -> Outcome {
        check_flag(self.args.get_or_undefined(1), "r", js)?;
        self.must_exist("open")?;
        Ok(Some(store::open(self.path.clone(), js)))
    }

    /// `read(descriptor, buffer, offset, length, position)`, with all five.
    pub fn read_open(&mut self, js: &mut Context) -> Outcome {
        let number = |at: usize| usize::try_from(self.args.get(at)?.as_i32()?).ok();
        let (Some(offset), Some(length @ 1..), Some(position)) = (number(2), number(3), number(4)) else {
            return Err(js::refuse(js, "`fs.read` without an offset, a length and a position").into());
        };
        if self.args[1].is_string() || offset + length > buffer::bytes(&self.args[1], js)?.len() {
            return Err(js::refuse(js, "`fs.read` of more than its buffer holds").into());
        }
        let (bytes, buffer) = (store::bytes(&self.path, js)?, self.args[1].to_object(js)?);
        let read = bytes.iter().skip(position).take(length);
        for (at, byte) in read.clone().enumerate() {
            buffer.set(offset + at, *byte, true, js)?;
        }
        Ok(Some(read.count().into()))
    }
}
