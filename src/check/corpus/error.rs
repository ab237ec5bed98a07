//! Why a corpus does not replay.

use std::fmt;

use crate::check::Finding;

/// Why a corpus does not replay. `Display` and `Debug` both give the whole report.
pub(crate) enum CorpusError {
    /// The corpus is empty, or a file is unreadable, lacks its partner, is misread or has other answers than the engines.
    File {
        /// The file or folder.
        name: String,
        /// What is wrong with it.
        reason: String,
    },
    /// An engine fails on a file's cases.
    Finding(Box<Finding>),
}

impl CorpusError {
    pub(crate) fn file(name: impl ToString, reason: impl ToString) -> Self {
        Self::File { name: name.to_string(), reason: reason.to_string() }
    }

    /// Whether this is a mistake of the puzzle file, and no fault of an engine.
    pub(crate) fn blames_the_puzzle_file(&self) -> bool {
        matches!(self, Self::Finding(finding) if finding.complaint.is_a_mistake)
    }
}

impl From<Finding> for CorpusError {
    fn from(finding: Finding) -> Self {
        Self::Finding(Box::new(finding))
    }
}

impl fmt::Display for CorpusError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File { name, reason } => write!(f, "{name}: {reason}"),
            Self::Finding(finding) => finding.fmt(f),
        }
    }
}

impl fmt::Debug for CorpusError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for CorpusError {}
