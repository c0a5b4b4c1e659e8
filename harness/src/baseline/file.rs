//! The baseline of one engine.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use serde::{Serialize, Serializer};

use super::{KnownFailure, causes::Causes, location};
use crate::{
    Entry, InputError,
    error::read_text,
    yaml::{self, Node},
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(super) struct BaselineFile {
    /// The comment at the top, which an update keeps.
    #[serde(skip)]
    heading: String,
    /// Its real path, unless it is built in or its folder is still to be made.
    #[serde(skip)]
    location: Option<PathBuf>,
    pub(super) engine: String,
    /// An update keeps them all, even those that no entry names any more.
    #[serde(skip_serializing_if = "Causes::is_empty")]
    pub(super) causes: Causes,
    /// By [`key`], so that a case is compared with few entries.
    #[serde(serialize_with = "by_id")]
    failures: BTreeMap<String, Vec<KnownFailure>>,
}

/// What all ids and paths of one case share: its name, up to any dot.
fn key(id_or_path: impl AsRef<Path>) -> String {
    let name = id_or_path.as_ref().file_name().unwrap_or_default().to_string_lossy();
    name.split('.').next().unwrap_or_default().to_owned()
}

fn by_id<S: Serializer>(
    failures: &BTreeMap<String, Vec<KnownFailure>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut failures: Vec<_> = failures.values().flatten().collect();
    failures.sort_by_key(|known| (&known.case, &known.file));
    serializer.collect_seq(failures)
}

impl BaselineFile {
    /// A baseline for `engine`, or else for the engine after which the file is named.
    fn empty(path: &Path, engine: Option<&str>) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let engine = engine.unwrap_or(&stem).to_owned();
        Self {
            heading: String::new(),
            location: None,
            engine,
            causes: Causes::default(),
            failures: BTreeMap::new(),
        }
    }

    /// An empty baseline that is to be written to `path`.
    pub(super) fn planned(path: &Path, engine: Option<&str>) -> Self {
        let folder = Path::new(".").join(path).parent().and_then(|folder| fs::canonicalize(folder).ok());
        let location = folder.zip(path.file_name()).map(|(folder, name)| folder.join(name));
        Self { location, ..Self::empty(path, engine) }
    }

    pub(super) fn load(path: &Path) -> Result<Self, InputError> {
        Ok(Self { location: fs::canonicalize(path).ok(), ..Self::parse(path, &read_text(path)?)? })
    }

    pub(super) fn parse(path: &Path, text: &str) -> Result<Self, InputError> {
        yaml::read(path, text, |root| {
            let fields = root.fields(&["engine", "causes", "failures"])?;
            let mut file = Self::empty(path, fields.read("engine", Node::text)?);
            let lines = text.split(['\r', '\n']).filter(|line| !line.is_empty());
            file.heading =
                lines.take_while(|line| line.starts_with('#')).flat_map(|line| [line, "\n"]).collect();
            file.causes = fields.read("causes", Causes::read)?.unwrap_or_default();
            let read_entry = |entry: &Node| KnownFailure::read(entry, &file.causes);
            let failures = fields.read("failures", |failures| failures.each(read_entry))?;
            failures.into_iter().flatten().for_each(|known| file.add(known));
            Ok(file)
        })
    }

    pub(super) fn to_yaml(&self) -> String {
        self.heading.clone() + &serde_yaml::to_string(self).expect("a baseline is plain data")
    }

    pub(super) fn failures(&self) -> impl Iterator<Item = &KnownFailure> {
        self.failures.values().flatten()
    }

    /// An entry that comes from another file brings its cause along.
    pub(super) fn add(&mut self, known: KnownFailure) {
        if let Some(cause) = &known.cause {
            self.causes.add(cause);
        }
        let key = known.file.as_ref().map_or_else(|| key(&known.case), key);
        self.failures.entry(key).or_default().push(known);
    }

    /// The entries for this case, of any version.
    pub(super) fn about(&self, entry: &Entry) -> Vec<&KnownFailure> {
        self.named_like(entry).filter(|known| self.is_about(known, entry)).collect()
    }

    /// Takes out the entries for this case.
    pub(super) fn take(&mut self, entry: &Entry) -> Vec<KnownFailure> {
        let named_alike = self.failures.remove(&key(&entry.id)).unwrap_or_default();
        let (taken, others): (Vec<_>, Vec<_>) =
            named_alike.into_iter().partition(|known| self.is_about(known, entry));
        others.into_iter().for_each(|known| self.add(known));
        taken
    }

    /// The file of another case, for which there is an entry with an id that this case has too.
    pub(super) fn namesake(&self, entry: &Entry) -> Option<PathBuf> {
        let mut alike = self.named_like(entry).filter(|known| has_id(entry, &known.case));
        alike.find_map(|known| self.other_file(known, entry))
    }

    /// The `file` of an entry for this case.
    pub(super) fn way_to(&self, entry: &Entry) -> Option<PathBuf> {
        let way = location::relative(&location_of(entry)?, self.location.as_ref()?.parent()?);
        // YAML holds only Unicode.
        way.to_str().is_some().then_some(way)
    }

    fn named_like(&self, entry: &Entry) -> impl Iterator<Item = &KnownFailure> {
        self.failures.get(&key(&entry.id)).into_iter().flatten()
    }

    /// An entry's `file` decides. Where there is none, or the baseline has been moved away from it, its id does.
    fn is_about(&self, known: &KnownFailure, entry: &Entry) -> bool {
        match self.stated_file(known) {
            Some(stated) => Some(stated) == location_of(entry),
            None => has_id(entry, &known.case) && self.other_file(known, entry).is_none(),
        }
    }

    fn stated_file(&self, known: &KnownFailure) -> Option<PathBuf> {
        location::of(&self.location.as_ref()?.with_file_name(known.file.as_ref()?))
    }

    /// The file that `known` is about, if it can be found and is not that of `entry`.
    fn other_file(&self, known: &KnownFailure, entry: &Entry) -> Option<PathBuf> {
        let own = location_of(entry);
        match self.stated_file(known) {
            Some(stated) => Some(stated).filter(|stated| Some(stated) != own.as_ref()),
            None => location::rival(&known.case, &own?, self.location.as_ref()?),
        }
    }
}

fn location_of(entry: &Entry) -> Option<PathBuf> {
    if entry.is_built_in() { None } else { location::of(&entry.path) }
}

/// Whether the case has this id in this run, or in a run of a larger folder.
fn has_id(entry: &Entry, id: &str) -> bool {
    let is_longer = Path::new(id).ends_with(&entry.id);
    id == entry.id || (is_longer && entry.is_stored_as(id))
}
