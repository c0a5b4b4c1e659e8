//! The calls that look at, make, move and remove names.

use boa_engine::{Context, JsArgs, JsObject, JsValue, object::builtins::JsArray};
use loopcheck_model::node::Trips;

use super::{
    failure::{Code, Failure},
    operation::{Call, Outcome},
    store::{self, Entry},
};
use crate::{
    js::{self, string},
    node::api::buffer,
};

/// The modes of `access` that can be answered from what the model sees.
pub(super) const F_OK: i32 = 0;
pub(super) const R_OK: i32 = 4;

fn wrong_kind(js: &mut Context) -> Failure {
    js::refuse(js, "a file call on the wrong kind of thing, whose error varies").into()
}

/// A `Stats` or a `Dirent`, with the methods that both have.
fn description(class: &str, entry: &Entry, js: &mut Context) -> JsObject {
    let (object, is_folder) = (js::new_object(js), *entry == Entry::Folder);
    for (name, answer) in [("isFile", !is_folder), ("isDirectory", is_folder), ("isSymbolicLink", false)] {
        js::define_hidden(&object, name, js::closure(js, (), move |_, _, (), _| Ok(answer.into())));
    }
    js::hide_keys(&object, &format!("a `{class}`"));
    js::guard(&object, &format!("{class}.prototype"), js);
    object
}

impl Call<'_> {
    pub fn access(&mut self, js: &mut Context) -> Outcome {
        let mode = self.args.get_or_undefined(1);
        let mode = if mode.is_undefined() { Some(F_OK) } else { mode.as_i32() };
        if !matches!(mode, Some(F_OK | R_OK)) {
            return Err(js::refuse(js, "a mode of `access` other than `F_OK` and `R_OK`").into());
        }
        self.must_exist("access")?;
        if mode == Some(R_OK) {
            store::bytes(&self.path, js)?;
        }
        Ok(None)
    }

    pub fn stat(&mut self, system_call: &'static str, js: &mut Context) -> Outcome {
        self.options(1, [], js)?;
        self.must_exist(system_call)?;
        let stats = description("Stats", &self.entry, js);
        if self.entry != Entry::Folder {
            js::set(&stats, "size", store::bytes(&self.path, js)?.len(), js)?;
        }
        Ok(Some(stats.into()))
    }

    pub fn list(&mut self, js: &mut Context) -> Outcome {
        let [encoding, with_types] = self.options(1, ["encoding", "withFileTypes"], js)?;
        buffer::check_utf8(&encoding, js)?;
        self.must_exist("scandir")?;
        if self.entry != Entry::Folder {
            return Err(wrong_kind(js));
        }
        let mut items = Vec::new();
        for name in store::list(&self.path, js) {
            items.push(if with_types.to_boolean() {
                let item = description("Dirent", &store::entry(&self.path.join(&name), js)?, js);
                js::set(&item, "name", string(&name), js)?;
                JsValue::from(item)
            } else {
                string(&name).into()
            });
        }
        Ok(Some(JsArray::from_iter(items, js).into()))
    }

    pub fn make_folder(&mut self, js: &mut Context) -> Outcome {
        let [recursive] = self.options(1, ["recursive"], js)?.map(|option| option.to_boolean());
        match self.entry {
            Entry::Folder if recursive => return Ok(None),
            Entry::Missing if recursive || store::has_parent(&self.path, js)? => {}
            Entry::Missing => return Err(Failure::missing("mkdir")),
            _ => return Err(Failure::of(Code::Exists, "mkdir")),
        }
        for folder in self.path.clone().ancestors() {
            if store::entry(folder, js)? == Entry::Missing {
                self.put(folder.to_owned(), Entry::Folder, js);
            }
        }
        if !recursive {
            return Ok(None);
        }
        // It tries, climbs and comes back down, a trip each time.
        self.trips.most = u8::MAX;
        Ok(Some(string(&js::unknowable("the first folder that `mkdir` made")).into()))
    }

    pub fn copy(&mut self, js: &mut Context) -> Outcome {
        self.options(2, [], js)?;
        self.must_exist("copyfile")?;
        if self.entry == Entry::Folder {
            return Err(wrong_kind(js));
        }
        let bytes = store::bytes(&self.path, js)?;
        self.put_at_target(Entry::File(bytes), js)
    }

    pub fn rename(&mut self, js: &mut Context) -> Outcome {
        self.must_exist("rename")?;
        let moved = match self.entry {
            Entry::Folder if store::list(&self.path, js).is_empty() => Entry::Folder,
            Entry::Folder => return Err(js::refuse(js, "moving a folder that is not empty").into()),
            _ => Entry::File(store::bytes(&self.path, js)?),
        };
        self.delete(js)?;
        self.put_at_target(moved, js)
    }

    /// Puts an entry at the path that is the second argument.
    fn put_at_target(&mut self, entry: Entry, js: &mut Context) -> Outcome {
        if entry != Entry::Folder {
            store::check_file_name(self.args.get_or_undefined(1), js)?;
        }
        let target = store::path_of(self.args.get_or_undefined(1), js)?;
        let fits = match store::entry(&target, js)? {
            Entry::Missing => store::has_parent(&target, js)?,
            replaced => replaced != Entry::Folder && entry != Entry::Folder,
        };
        if !fits {
            return Err(js::refuse(js, "a copy or a move onto a folder, or into a missing one").into());
        }
        self.put(target, entry, js);
        Ok(None)
    }

    fn delete(&mut self, js: &mut Context) -> Outcome {
        self.put(self.path.clone(), Entry::Missing, js);
        Ok(None)
    }

    pub fn unlink(&mut self, js: &mut Context) -> Outcome {
        self.must_exist("unlink")?;
        if self.entry == Entry::Folder { Err(wrong_kind(js)) } else { self.delete(js) }
    }

    pub fn remove_folder(&mut self, js: &mut Context) -> Outcome {
        self.options(1, [], js)?;
        self.must_exist("rmdir")?;
        match self.entry {
            Entry::Folder if store::list(&self.path, js).is_empty() => self.delete(js),
            Entry::Folder => Err(Failure::of(Code::NotEmpty, "rmdir")),
            _ => Err(wrong_kind(js)),
        }
    }

    pub fn remove(&mut self, js: &mut Context) -> Outcome {
        let [forced, _] = self.options(1, ["force", "recursive"], js)?;
        self.trips = Trips { least: 2, most: 3 };
        match self.entry {
            Entry::Missing if forced.to_boolean() => Ok(None),
            Entry::File(_) | Entry::Stored => self.delete(js),
            _ => Err(js::refuse(js, "`rm` of a folder, or of a missing file without `force`").into()),
        }
    }
}
