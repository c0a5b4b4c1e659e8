//! Why an engine cannot be used.

use loopcheck_core::UnknownName;

/// Why an engine cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum OpenError {
    /// No engine has this name.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// The engine is not installed.
    #[error("{id} was not found: {hint}")]
    NotFound {
        /// The engine's name.
        id: String,
        /// How to get it.
        hint: String,
    },
    /// The engine is there, but does not work or is not modelled.
    #[error("{id} cannot be used: {reason}")]
    Failed {
        /// The engine's name.
        id: String,
        /// What went wrong.
        reason: String,
    },
}

impl OpenError {
    pub(crate) fn failed(id: &str, reason: impl ToString) -> OpenError {
        OpenError::Failed { id: id.to_owned(), reason: reason.to_string() }
    }
}
