//! A fault, as a value and as a report.

use std::fmt;

use crate::case::{Case, print_cases};
use crate::puzzle::Puzzle;

/// What is wrong with one case of a file.
#[derive(Clone, Debug)]
pub(crate) struct Complaint {
    /// The case's index in its file.
    pub(crate) case: usize,
    pub(crate) reason: String,
    /// Each engine's name, and what it said.
    pub(crate) answers: Vec<(String, String)>,
}

/// A fault, shrunk to a small file that still shows it.
///
/// `Display` and `Debug` both give the whole report, so `unwrap` and `?` in a test print it.
pub struct Finding<P> {
    pub(super) cases: Vec<Case<P>>,
    pub(crate) complaint: Complaint,
    /// Where the cases came from before they were shrunk.
    pub(super) origin: Option<String>,
    /// Whether only this crate's engines took part, so that the case belongs in this crate's corpus.
    pub(super) is_built_in: bool,
}

impl<P: Puzzle> Finding<P> {
    /// The shrunk file: one case, unless the fault needs earlier ones.
    pub fn cases(&self) -> &[Case<P>] {
        &self.cases
    }

    /// What is wrong, in a few words.
    pub fn reason(&self) -> &str {
        &self.complaint.reason
    }

    pub(crate) fn found_in(self, origin: String) -> Self {
        Self { origin: Some(origin), ..self }
    }
}

impl<P: Puzzle> fmt::Display for Finding<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Complaint { case, reason, answers } = &self.complaint;
        let puzzle = P::FORMAT.name;
        writeln!(f, "{puzzle}: {reason}\n\n{}", print_cases(&self.cases))?;
        if self.cases.len() > 1 {
            writeln!(f, "Case {} fails only together with the others:", case + 1)?;
        }
        let width = answers.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        for (name, answer) in answers {
            writeln!(f, "  {name:width$}  {answer}")?;
        }
        writeln!(f)?;
        if let Some(origin) = &self.origin {
            writeln!(f, "Shrunk from {origin}.")?;
        }
        write!(f, "To keep it, save the input as NAME.in and the right answers as NAME.ans")?;
        if !self.is_built_in {
            return write!(f, " in a folder for `Check::corpus`.");
        }
        write!(f, ", then run\n  gridproof corpus add {puzzle} NAME.in --answers NAME.ans")
    }
}

impl<P: Puzzle> fmt::Debug for Finding<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl<P: Puzzle> std::error::Error for Finding<P> {}
