//! The baseline of one engine.

use std::{collections::BTreeMap, path::Path};

use serde::{Serialize, Serializer};

use super::{KnownFailure, Versions};
use crate::{
    Entry, InputError,
    yaml::{self, Fault, Node},
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(super) struct BaselineFile {
    /// The comment at the top, which an update keeps.
    #[serde(skip)]
    heading: String,
    pub(super) engine: String,
    #[serde(serialize_with = "by_id")]
    failures: Failures,
}

/// By the parts of their ids, last first, so that the ids that end alike stand together.
type Failures = BTreeMap<Vec<String>, Vec<KnownFailure>>;

fn key(id: &str) -> Vec<String> {
    id.rsplit('/').map(str::to_owned).collect()
}

fn by_id<S: Serializer>(failures: &Failures, serializer: S) -> Result<S::Ok, S::Error> {
    let mut failures: Vec<_> = failures.values().flatten().collect();
    failures.sort_by_key(|known| &known.case);
    serializer.collect_seq(failures)
}

impl BaselineFile {
    /// A baseline for `engine`, or else for the engine after which the file is named.
    pub(super) fn empty(path: &Path, engine: Option<&str>) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        Self { heading: String::new(), engine: engine.unwrap_or(&stem).to_owned(), failures: Failures::new() }
    }

    pub(super) fn read(path: &Path, text: &str) -> Result<Self, InputError> {
        yaml::read(path, text, |root| {
            let fields = root.fields(&["engine", "failures"])?;
            let mut file = Self::empty(path, fields.read("engine", Node::text)?);
            let lines = text.split(['\r', '\n']).filter(|line| !line.is_empty());
            file.heading =
                lines.take_while(|line| line.starts_with('#')).flat_map(|line| [line, "\n"]).collect();
            for known in fields.read("failures", |failures| failures.each(failure))?.unwrap_or_default() {
                file.failures.entry(key(&known.case)).or_default().push(known);
            }
            Ok(file)
        })
    }

    pub(super) fn to_yaml(&self) -> String {
        self.heading.clone() + &serde_yaml::to_string(self).expect("a baseline is plain data")
    }

    pub(super) fn failures(&self) -> impl Iterator<Item = &KnownFailure> {
        self.failures.values().flatten()
    }

    /// The entries for this case, of any version. A run of one file or subfolder has shorter ids
    /// than the run that wrote the baseline.
    pub(super) fn about<'a>(&'a self, entry: &Entry) -> Vec<&'a KnownFailure> {
        let own = key(&entry.id);
        let ending_alike = self.failures.range(own.clone()..).take_while(|(key, _)| key.starts_with(&own));
        let is_same = |known: &&KnownFailure| known.case == entry.id || entry.is_stored_as(&known.case);
        ending_alike.flat_map(|(_, failures)| failures).filter(is_same).collect()
    }

    /// Notes that `version` fails a case: in the case's entry if it has one, and else as `fresh`.
    pub(super) fn learn(&mut self, fresh: KnownFailure, version: &str) {
        let failures = self.failures.entry(key(&fresh.case)).or_default();
        match failures.first_mut() {
            Some(known) => known.versions.add(version),
            None => failures.push(KnownFailure { versions: Versions::like(version), ..fresh }),
        }
    }

    /// Notes that `version` passes a case.
    pub(super) fn forget(&mut self, entry: &Entry, version: &str) {
        let keys: Vec<_> = self.about(entry).into_iter().map(|known| key(&known.case)).collect();
        for key in keys {
            self.failures.entry(key).or_default().retain_mut(|known| {
                let is_stale = known.versions.contains(version) && !known.sometimes;
                !is_stale || known.versions.remove(version)
            });
        }
    }
}

fn failure(node: &Node) -> Result<KnownFailure, Fault> {
    let fields = node.fields(&["case", "versions", "rule", "sometimes", "reason"])?;
    let required = |key| {
        let value = fields.get(key).filter(|value| !value.is_blank());
        value.ok_or_else(|| node.fault(format!("each known failure needs a `{key}`")))?.string()
    };
    Ok(KnownFailure {
        case: required("case")?,
        versions: fields.read("versions", Node::parse)?.unwrap_or_default(),
        rule: fields.read("rule", Node::parse)?,
        sometimes: fields.read("sometimes", Node::flag)?.unwrap_or_default(),
        reason: required("reason")?,
    })
}
