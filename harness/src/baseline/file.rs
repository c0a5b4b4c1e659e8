//! The baseline of one engine.

use std::path::Path;

use serde::Serialize;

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
    pub(super) failures: Vec<KnownFailure>,
}

impl BaselineFile {
    /// A baseline for `engine`, or else for the engine after which the file is named.
    pub(super) fn empty(path: &Path, engine: Option<&str>) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        Self { heading: String::new(), engine: engine.unwrap_or(&stem).to_owned(), failures: Vec::new() }
    }

    pub(super) fn read(path: &Path, text: &str) -> Result<Self, InputError> {
        yaml::read(path, text, |root| {
            let fields = root.fields(&["engine", "failures"])?;
            Ok(Self {
                heading: text
                    .lines()
                    .take_while(|line| line.starts_with('#'))
                    .flat_map(|line| [line, "\n"])
                    .collect(),
                failures: fields.read("failures", |failures| failures.each(failure))?.unwrap_or_default(),
                ..Self::empty(path, fields.read("engine", Node::text)?)
            })
        })
    }

    pub(super) fn to_yaml(&self) -> String {
        self.heading.clone() + &serde_yaml::to_string(self).expect("a baseline is plain data")
    }

    /// Notes that `version` fails a case: in the case's entry if it has one, and else as `fresh`.
    pub(super) fn learn(&mut self, fresh: KnownFailure, version: &str) {
        match self.failures.iter_mut().find(|known| known.case == fresh.case) {
            Some(known) => known.versions.add(version),
            None => {
                let position = self.failures.partition_point(|known| known.case < fresh.case);
                self.failures.insert(position, KnownFailure { versions: Versions::like(version), ..fresh });
            }
        }
    }

    /// Notes that `version` passes a case.
    pub(super) fn forget(&mut self, entry: &Entry, version: &str) {
        self.failures.retain_mut(|known| {
            let is_stale = known.is_about(entry) && known.versions.contains(version) && !known.sometimes;
            !is_stale || known.versions.remove(version)
        });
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
