//! How a program is started, and what it finds around it.

/// What a program finds in `process.env`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Environment {
    /// The little that a runtime under test gets.
    #[default]
    Plain,
    /// The user's own, as if they had run the program. A case's is plain all the same.
    Inherited,
}

/// How a program is started.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Invocation {
    /// What follows its file in `process.argv`.
    pub arguments: Vec<String>,
    /// With a runner, the program declares its tests, and none runs but `test`.
    pub runner: Option<Runner>,
    /// The name of a test, as it was declared.
    pub test: Option<String>,
}

/// What runs a file's tests.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Runner {
    /// `node:test`, if the file uses it at all.
    Node,
    /// The mocha that the file can load.
    Mocha,
}
