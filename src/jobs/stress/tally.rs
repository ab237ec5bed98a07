//! What a hunt has tried, and whether that has earned an `ok`.

use super::StressError;
use super::schedule::Shortfall;
use crate::support::text::counted;

pub(super) const WORST_FILES: &str = "the worst files";

#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    pub(super) compared: Count,
    /// The cases that were beyond the engine or the reference.
    pub(super) only_run: Count,
    /// The cases that were kept from the program as illegal.
    pub(super) withheld: u64,
    /// A sentence on the length of file that was taken for the worst, if the puzzle leaves that open.
    pub(super) assumption: Option<String>,
    /// The answer that nearly all cases had, if there is one.
    pub(super) usual_answer: Option<String>,
    /// What a thorough hunt would also have tried.
    pub(super) shortfalls: Vec<Shortfall>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Count {
    pub(super) cases: u64,
    /// The cells of the largest.
    pub(super) cells: usize,
}

impl Tally {
    pub(super) fn tried(&self) -> u64 {
        self.compared.cases + self.only_run.cases
    }

    /// Fails if a hunt that has found no fault, and has had all its usual time, is too thin for `ok`. It needs
    /// every worst file, and half of each other kind of case that is due.
    pub(super) fn earn_ok(&self) -> Result<(), StressError> {
        if self.shortfalls.iter().all(|it| it.what != WORST_FILES && 2 * it.tried >= it.due) {
            return Ok(());
        }
        let untried = String::from_iter(self.shortfalls.iter().map(|it| format!("  {it}\n")));
        Err(StressError::TooThin(format!(
            "{} compared. Not all tried:\n{untried}To hunt for longer, give --time",
            counted(self.compared.cases, "case")
        )))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ok_needs_half_of_each_kind_of_case_and_all_the_worst_files() {
        let verdict = |what: &str, tried| {
            let shortfalls = vec![Shortfall { what: what.to_owned(), tried, due: 8 }];
            Tally { shortfalls, ..Tally::default() }.earn_ok().map_err(|it| it.to_string())
        };
        assert_eq!(verdict("small cases", 4), Ok(()));
        assert!(verdict("small cases", 3).unwrap_err().contains("\n  small cases (3 of 8)\n"));
        assert!(verdict(WORST_FILES, 7).is_err());
    }
}
