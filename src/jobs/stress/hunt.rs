//! The search for a first failure, which never blames a program for the size of our batches.

use std::time::{Duration, Instant};

use super::judge::{Judge, Trial};
use super::process::Ending;
use super::schedule::{self, Pace};
use super::{StressError, Verdict, reduce};
use crate::model::{AnyPuzzle, Case};

/// A batch that takes this much longer than the program's start-up is cut into parts.
const BATCH_TIME: Duration = Duration::from_millis(400);

/// A batch that reaches a bound is cut into this many parts. Parts that pass are quick, and each cut
/// waits once for the part that hangs, so a few cuts into many parts find it soonest.
const PARTS: usize = 8;

/// A hang that needs more of our cases than this is put down to the size of the batch, since a judge
/// may never send so many.
const LONGEST_HANG: usize = 64;

/// The same for memory and standard error, which add up from case to case in many right programs.
const LONGEST_LEAK: usize = 4;

/// The time for finding a short sequence of cases that reaches the bound.
const SEQUENCE_TIME: Duration = Duration::from_secs(4);

/// A puzzle whose generator has given this many cases, and none that can be used, is given up.
const MOST_WITHHELD: u64 = 10_000;

pub(super) struct Hunt<'a, P: AnyPuzzle> {
    judge: &'a Judge<'a, P>,
    progress: &'a dyn Fn(u64),
    deadline: Option<Instant>,
    /// Whether the file at hand is the user's own, whose size is no excuse.
    is_users_file: bool,
    pub(super) tried: u64,
    /// The last batch that reached a bound which its parts do not explain: its cases, and how it ended.
    pub(super) excused: Option<(usize, Ending)>,
}

enum Outcome<P: AnyPuzzle> {
    /// With the time that the cases took, start-ups aside.
    Passed(Duration),
    Failed(Trial<P>),
}

impl<'a, P: AnyPuzzle> Hunt<'a, P> {
    /// `progress` is told how many cases have been tried.
    pub(super) fn new(judge: &'a Judge<'a, P>, progress: &'a dyn Fn(u64)) -> Self {
        Self { judge, progress, deadline: None, is_users_file: true, tried: 0, excused: None }
    }

    /// Tries all of `input`, and then the schedule until `time` is up.
    pub(super) fn run(
        &mut self,
        input: &[Case<P>],
        seed: u64,
        time: Duration,
    ) -> Result<Option<Trial<P>>, StressError> {
        let deadline = Instant::now().checked_add(time);
        if let Outcome::Failed(trial) = self.settle(input)? {
            return Ok(Some(trial));
        }
        (self.deadline, self.is_users_file) = (deadline, false);
        let puzzle = self.judge.puzzle;
        let (mut opening, mut cases, mut pace) = (
            schedule::opening(puzzle).into_iter(),
            schedule::cases(puzzle, seed),
            Pace::new(puzzle.shape()),
        );
        // However short the time, no program is called right before it has run.
        while self.tried == 0 || !self.is_late() {
            if self.tried == 0 && self.judge.withheld.get() > MOST_WITHHELD {
                let reason =
                    "its generated cases are all illegal, or too large for its first engine";
                return Err(StressError::Engines(format!("{}: {reason}", puzzle.name())));
            }
            let file = opening.next().unwrap_or_else(|| pace.take(&mut cases));
            match self.settle(&file)? {
                Outcome::Failed(trial) => return Ok(Some(trial)),
                Outcome::Passed(_) if opening.len() > 0 => {}
                Outcome::Passed(work) => pace.adjust(
                    work,
                    self.judge.short_limit(BATCH_TIME).saturating_sub(self.judge.start_up()),
                ),
            }
        }
        Ok(None)
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Runs `file`, in parts if it reaches a bound as a whole.
    fn settle(&mut self, file: &[Case<P>]) -> Result<Outcome<P>, StressError> {
        let short_limit = self.judge.short_limit(BATCH_TIME);
        let trial = match file {
            [] => return Ok(Outcome::Passed(Duration::ZERO)),
            [_] => self.judge.with_full_timeout(file.to_vec())?,
            _ => self.judge.within(file.to_vec(), short_limit)?,
        };
        if file.len() > 1 && trial.hit_a_bound() {
            return self.settle_in_parts(trial, short_limit);
        }
        self.tried += trial.cases.len() as u64;
        (self.progress)(self.tried);
        let work = trial.run.elapsed.saturating_sub(self.judge.start_up());
        Ok(if trial.passed() { Outcome::Passed(work) } else { Outcome::Failed(trial) })
    }

    fn settle_in_parts(
        &mut self,
        whole: Trial<P>,
        short_limit: Duration,
    ) -> Result<Outcome<P>, StressError> {
        let mut work = Duration::ZERO;
        for part in whole.cases.chunks(whole.cases.len().div_ceil(PARTS)) {
            match self.settle(part)? {
                Outcome::Passed(part) => work += part,
                failed => return Ok(failed),
            }
            // A hang that is being closed in on is worth a little more time; mere slowness is not.
            if self.is_late() && work > short_limit {
                break;
            }
        }
        if self.is_late() {
            return Ok(Outcome::Passed(work));
        }

        // What one case leaves behind for another shows only in the whole, so that gets its fair time.
        let time = self.judge.timeout + (work + self.judge.start_up()) * 2;
        let whole = self.judge.within(whole.cases, time)?;
        if !whole.hit_a_bound() {
            return Ok(if whole.passed() { Outcome::Passed(work) } else { Outcome::Failed(whole) });
        }
        if self.is_users_file {
            return Ok(Outcome::Failed(whole));
        }
        let sequence = reduce::roughly(self.judge, &whole, Instant::now() + SEQUENCE_TIME, time)?;
        let longest = if whole.verdict == Verdict::Timeout { LONGEST_HANG } else { LONGEST_LEAK };
        let trial =
            (sequence.len() <= longest).then(|| self.judge.within(sequence, time)).transpose()?;
        self.excused = Some((whole.cases.len(), whole.run.ending));
        Ok(trial
            .filter(|trial| !trial.passed())
            .map_or(Outcome::Passed(short_limit), Outcome::Failed))
    }
}
