//! The named causes of a baseline, which its entries share.

use std::collections::BTreeMap;

use loopcheck_core::UnknownName;
use loopcheck_reports::NamedCause;
use serde::{Serialize, Serializer};

use crate::yaml::{Fault, Node};

/// The value of a baseline's `causes`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Causes(BTreeMap<String, NamedCause>);

impl Causes {
    pub(super) fn read(node: &Node) -> Result<Self, Fault> {
        let mut causes = Self::default();
        for (name, description) in node.entries()?.iter() {
            causes.add(&read_cause(name, description)?);
        }
        Ok(causes)
    }

    /// The cause that an entry names.
    pub(super) fn named(&self, name: &Node) -> Result<NamedCause, Fault> {
        let text = name.text()?;
        match self.0.get(text) {
            Some(cause) => Ok(cause.clone()),
            None if self.is_empty() => {
                Err(name.fault(format!("this file has no `causes`; describe `{text}` there, with a `title`")))
            }
            None => Err(name.fault(UnknownName::new("cause", text, self.0.keys()))),
        }
    }

    /// Adds `cause`, unless there is one of its name.
    pub(super) fn add(&mut self, cause: &NamedCause) {
        self.0.entry(cause.name.clone()).or_insert_with(|| cause.clone());
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &NamedCause> {
        self.0.values()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

fn read_cause(name: &Node, description: &Node) -> Result<NamedCause, Fault> {
    if name.is_blank() {
        return Err(name.fault("each cause needs a name"));
    }
    let fields = description.fields(&["title", "notes", "url"])?;
    let title = fields.get("title").filter(|title| !title.is_blank());
    Ok(NamedCause {
        name: name.string()?,
        title: title.ok_or_else(|| name.fault("each cause needs a `title`"))?.string()?,
        notes: fields.read("notes", Node::string)?,
        url: fields.read("url", read_url)?,
    })
}

fn read_url(node: &Node) -> Result<String, Fault> {
    if !NamedCause::is_web_address(node.text()?) {
        return Err(node
            .fault("`url` is an address that starts with https:// or http://, in ASCII and without spaces"));
    }
    node.string()
}

impl Serialize for Causes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Description<'a> {
            title: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            notes: &'a Option<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            url: &'a Option<String>,
        }

        let described = self
            .iter()
            .map(|NamedCause { name, title, notes, url }| (name, Description { title, notes, url }));
        serializer.collect_map(described)
    }
}
