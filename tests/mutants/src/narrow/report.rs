//! The table of verdicts.

use std::collections::HashSet;

use super::mutant::{Mutant, Verdict};
use crate::table;

pub struct Outcome<'a> {
    pub mutant: Mutant<'a>,
    pub verdict: Verdict,
    pub reason: Option<&'a str>,
}

impl Outcome<'_> {
    pub fn is_unexplained(&self) -> bool {
        self.verdict.needs_a_reason() && self.reason.is_none()
    }
}

/// A row for each file. The columns after `mutants` add up to it.
pub fn print_table(outcomes: &[Outcome]) {
    const COLUMNS: [&str; 7] =
        ["sites", "mutants", "caught", "timeout", "small", "explained", "unexplained"];
    let mut sites = HashSet::new();
    let rows = outcomes.iter().map(|outcome @ Outcome { mutant, verdict, reason }| {
        let marks = [
            sites.insert(mutant.id),
            true,
            *verdict == Verdict::Caught,
            *verdict == Verdict::Timeout,
            *verdict == Verdict::Small,
            reason.is_some(),
            outcome.is_unexplained(),
        ];
        (&*mutant.site.file, marks)
    });
    table::print(COLUMNS, rows);
}
