//! The search for a first failure, which never blames a program for the size of our batches.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::error::Halt;
use super::judge::{Judge, largest};
use super::process::Ending;
use super::schedule::{self, File, Schedule};
use super::trial::Trial;
use super::{StressError, Verdict, reduce};
use crate::model::{AnyPuzzle, Case};
use crate::support::parallel::{self, locked};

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

/// A hunt says little if a larger share of its cases had one answer.
const MONOTONE: f64 = 0.98;

/// A puzzle whose generator has given this many cases, and none that can be used, is given up.
const MOST_WITHHELD: u64 = 10_000;

pub(super) struct Hunt<'a, P: AnyPuzzle> {
    judge: &'a Judge<'a, P>,
    progress: &'a (dyn Fn(u64) + Sync),
    seed: u64,
    deadline: Option<Instant>,
    /// Whether the file at hand is the user's own, whose size is no excuse.
    is_users_file: bool,
    schedule: Mutex<Schedule<'a, P>>,
    tally: Mutex<Tally>,
}

/// What a hunt has tried.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    pub(super) compared: Count,
    /// The cases that were beyond the engine or the reference.
    pub(super) only_run: Count,
    /// The last batch that reached a bound which its parts do not explain: its cases, and how it ended.
    pub(super) excused: Option<(usize, Ending)>,
    /// The answer that nearly all cases had, if there is one.
    pub(super) monotone: Option<String>,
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
}

enum Outcome<P: AnyPuzzle> {
    /// With the time that the cases took, start-ups aside.
    Passed(Duration),
    Failed(Box<Trial<P>>),
}

impl<'a, P: AnyPuzzle> Hunt<'a, P> {
    /// `progress` is told how many cases have been tried.
    pub(super) fn new(
        judge: &'a Judge<'a, P>,
        seed: u64,
        progress: &'a (dyn Fn(u64) + Sync),
    ) -> Self {
        let schedule = Schedule::new(judge.puzzle, judge.generator, seed).into();
        Self {
            judge,
            progress,
            seed,
            deadline: None,
            is_users_file: true,
            schedule,
            tally: Mutex::default(),
        }
    }

    pub(super) fn tally(&self) -> Tally {
        let schedule = locked(&self.schedule);
        let commonest = schedule.pool.as_ref().and_then(|pool| pool.commonest());
        let monotone =
            commonest.filter(|&(_, share)| share > MONOTONE).map(|(it, _)| it.to_owned());
        Tally { monotone, ..locked(&self.tally).clone() }
    }

    /// Tries all of `input`, and then the schedule until `time` is up.
    pub(super) fn run(
        &mut self,
        input: &[Case<P>],
        time: Duration,
    ) -> Result<Option<Trial<P>>, Halt<P>> {
        let (puzzle, deadline) = (self.judge.puzzle, Instant::now().checked_add(time));
        for file in input.chunks(puzzle.shape().most_cases) {
            if let Outcome::Failed(trial) = self.settle(file)? {
                return Ok(Some(*trial));
            }
        }
        (self.deadline, self.is_users_file) = (deadline, false);
        for file in schedule::opening(puzzle).iter().take_while(|_| !self.is_over()) {
            if let Outcome::Failed(trial) = self.settle(file)? {
                return Ok(Some(*trial));
            }
        }
        let threads = if puzzle.shape().most_cases == 1 { parallel::cores() } else { 1 };
        loop {
            let (files, has_ended) = (AtomicU64::new(0), AtomicBool::new(false));
            let work = |_| {
                let found = self.work(&files, &has_ended);
                has_ended.store(true, Ordering::Relaxed);
                found
            };
            let found = parallel::collect(threads, threads as u64, work)
                .into_iter()
                .collect::<Result<Vec<_>, _>>()?;
            let Some((_, trial)) = found.into_iter().flatten().min_by_key(|&(number, _)| number)
            else {
                return Ok(None);
            };
            if threads == 1 || trial.verdict != Verdict::Timeout {
                return Ok(Some(trial));
            }
            // The program may have been slowed by its other runs, so it gets the machine to itself.
            let alone = self.judge.with_full_timeout(trial.cases)?;
            if !alone.passed() {
                return Ok(Some(alone));
            }
        }
    }

    /// One thread's part of the hunt. A failure comes with the number of its file among all `files`.
    fn work(
        &self,
        files: &AtomicU64,
        has_ended: &AtomicBool,
    ) -> Result<Option<(u64, Trial<P>)>, Halt<P>> {
        while !self.is_over() && !has_ended.load(Ordering::Relaxed) {
            if self.judge.withheld.load(Ordering::Relaxed) > MOST_WITHHELD
                && locked(&self.tally).tried() == 0
            {
                let name = self.judge.puzzle.name();
                return Err(StressError::Engines(format!(
                    "{name}: its generated cases are all illegal"
                ))
                .into());
            }
            let (since, reach) = (Instant::now(), self.judge.reach());
            let (file, number) =
                (locked(&self.schedule).next(reach), files.fetch_add(1, Ordering::Relaxed));
            let (cases, is_large) = match file {
                File::Modest(cases) => (cases, false),
                File::Large(generator, index) => (vec![generator.case(self.seed, index)], true),
            };
            // One case that is beyond the reference must not keep the others from being compared.
            let (within, beyond): (Vec<_>, Vec<_>) =
                cases.into_iter().partition(|case| case.grid().size().area() <= reach);
            let mut work = Duration::ZERO;
            for file in [within, beyond] {
                match self.settle(&file)? {
                    Outcome::Failed(trial) => return Ok(Some((number, *trial))),
                    Outcome::Passed(time) => work += time,
                }
            }
            let mut schedule = locked(&self.schedule);
            schedule.spend(is_large, since.elapsed());
            if !is_large {
                let room = self.judge.short_limit(BATCH_TIME).saturating_sub(self.judge.start_up());
                schedule.pace.adjust(work, room);
            }
        }
        Ok(None)
    }

    /// However short the time, no program is called right before it has run.
    fn is_over(&self) -> bool {
        self.is_late() && locked(&self.tally).tried() > 0
    }

    fn count(&self, trial: &Trial<P>) {
        if let Some(pool) = &mut locked(&self.schedule).pool {
            trial
                .cases
                .iter()
                .zip(trial.parts())
                .for_each(|(case, part)| pool.observe(case, &part.gist));
        }
        let tally = &mut *locked(&self.tally);
        let count =
            if trial.expected.is_some() { &mut tally.compared } else { &mut tally.only_run };
        *count = Count {
            cases: count.cases + trial.cases.len() as u64,
            cells: count.cells.max(largest(&trial.cases)),
        };
        (self.progress)(tally.tried());
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Runs `file`, in parts if it reaches a bound as a whole.
    fn settle(&self, file: &[Case<P>]) -> Result<Outcome<P>, Halt<P>> {
        let (short_limit, reach) = (self.judge.short_limit(BATCH_TIME), self.judge.reach());
        let trial = match file {
            [] => return Ok(Outcome::Passed(Duration::ZERO)),
            [_] => self.judge.with_full_timeout(file.to_vec())?,
            _ => self.judge.within(file.to_vec(), short_limit)?,
        };
        if file.len() > 1 && trial.hit_a_bound() {
            return self.settle_in_parts(trial, short_limit);
        }
        self.count(&trial);
        // A batch that the reference could not finish was too large, like a slow one of the program's.
        let was_too_slow = trial.expected.is_none() && largest(file) <= reach;
        let work = if was_too_slow { short_limit } else { self.judge.work(&trial) };
        if trial.passed()
            && let Outcome::Failed(trial) = self.settle(&trial.set_aside)?
        {
            return Ok(Outcome::Failed(trial));
        }
        Ok(if trial.passed() { Outcome::Passed(work) } else { Outcome::Failed(trial.into()) })
    }

    fn settle_in_parts(
        &self,
        whole: Trial<P>,
        short_limit: Duration,
    ) -> Result<Outcome<P>, Halt<P>> {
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
            return Ok(if whole.passed() {
                Outcome::Passed(work)
            } else {
                Outcome::Failed(whole.into())
            });
        }
        if self.is_users_file {
            return Ok(Outcome::Failed(whole.into()));
        }
        let sequence = reduce::roughly(self.judge, &whole, Instant::now() + SEQUENCE_TIME, time)?;
        let longest = if whole.verdict == Verdict::Timeout { LONGEST_HANG } else { LONGEST_LEAK };
        let trial =
            (sequence.len() <= longest).then(|| self.judge.within(sequence, time)).transpose()?;
        locked(&self.tally).excused = Some((whole.cases.len(), whole.run.ending));
        Ok(trial
            .filter(|trial| !trial.passed())
            .map_or(Outcome::Passed(short_limit), |it| Outcome::Failed(it.into())))
    }
}
