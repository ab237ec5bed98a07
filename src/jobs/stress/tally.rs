//! What a hunt has tried, and whether that has earned an `ok`.

use std::time::Duration;

use super::StressError;
use super::schedule::Shortfall;
use crate::support::text::counted;
use crate::support::units::shown_time;

/// Whatever time the user sets, no `ok` rests on fewer compared cases.
pub(super) const FEWEST_COMPARED: u64 = 20;

#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    pub(super) compared: Count,
    /// The cases that were beyond the engine or the reference.
    pub(super) only_run: Count,
    /// The cases that were kept from the program as illegal.
    pub(super) withheld: u64,
    /// The time that the program has taken, without any wait for a core.
    pub(super) elapsed: Duration,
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

    /// Fails if a hunt that has found no fault is too thin for `ok`. With a `time` of the user's own, it
    /// need not be thorough.
    pub(super) fn earn_ok(&self, time: Option<Duration>) -> Result<(), StressError> {
        let advice = match time {
            None if !self.shortfalls.is_empty() => "--time sets how long to go on".to_owned(),
            // No time at all asks for nothing but the given input and the worst files.
            Some(time) if !time.is_zero() && self.compared.cases < FEWEST_COMPARED => {
                format!("{} is too short for this program; leave --time out", shown_time(time))
            }
            _ => return Ok(()),
        };
        let untried = String::from_iter(self.shortfalls.iter().map(|it| format!("  {it}\n")));
        let compared = counted(self.compared.cases, "case");
        Err(StressError::TooThin(format!("{compared} compared. Not all tried:\n{untried}{advice}")))
    }
}
