//! The search for a first failure: the samples, generated cases in batches, and the worst legal files.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::error::Halt;
use super::judge::Judge;
use super::judged::JudgedRun;
use super::jury::{AMPLE, largest};
use super::process::{Ending, MOST_STDERR};
use super::schedule::{self, File, Schedule, Shortfall};
use super::tally::{Count, Tally, WORST_FILES};
use super::{Phase, StressError, Verdict};
use crate::cases::worst::WorstFiles;
use crate::model::Case;
use crate::support::parallel::{self, locked};

/// Unless the user sets a time, a hunt takes at least the first of these. It then goes on until it is
/// thorough, but no longer than the second.
pub(super) const USUAL_TIMES: [Duration; 2] = [Duration::from_secs(10), Duration::from_secs(120)];

/// However short the user's time, the program gets this long on the worst files.
const TIME_FOR_THE_WORST: Duration = Duration::from_secs(5);

/// A thorough hunt takes this many files from a generator of the user's.
const DUE_OWN_FILES: u64 = 300;

/// A batch that takes this much longer than the program's start-up is cut into parts.
const BATCH_TIME: Duration = Duration::from_millis(400);

/// A batch that reaches a bound is cut into this many parts. Parts that pass are quick, and each cut
/// waits once for the part that hangs, so a few cuts into many parts find it soonest.
const PARTS: usize = 8;

/// A reference that is too slow for the worst files is waited for this many times the program's limit.
const PATIENCE_AT_THE_LIMITS: u32 = 3;

/// A hunt says little if a larger share of its cases had one answer.
const USUAL_ANSWER_SHARE: f64 = 0.98;

/// A puzzle whose generator has given this many cases, and none that can be used, is given up.
const MOST_WITHHELD: u64 = 10_000;

pub(super) struct Hunt<'a> {
    judge: &'a Judge<'a>,
    seed: u64,
    /// How long the whole hunt may take.
    time: Duration,
    /// From the first on only cases that are due are tried, and from the second on none.
    deadlines: [Option<Instant>; 2],
    /// They take a while to make, and most faults are found without them.
    worst: OnceLock<WorstFiles>,
    /// How many of them have been tried.
    worst_tried: usize,
    /// How many files the user's own generator has been asked for.
    own_files: AtomicU64,
    schedule: Mutex<Schedule<'a>>,
    tally: Mutex<Tally>,
}

enum Outcome {
    Passed(Cost),
    Failed(Box<JudgedRun>),
}

/// What some runs have used together.
#[derive(Clone, Copy, Default)]
struct Cost {
    /// Their time, start-ups aside.
    work: Duration,
    memory: u64,
    stderr: u64,
    /// The cases whose output was judged.
    compared: usize,
}

impl Cost {
    fn add(&mut self, other: Self) {
        self.work += other.work;
        self.memory += other.memory;
        self.stderr += other.stderr;
        self.compared += other.compared;
    }

    /// Whether one run of all the same cases could come to `ending` just by adding up. Memory and
    /// debugging output do so in many right programs.
    fn explains(self, ending: Ending) -> bool {
        match ending {
            Ending::Memory(limit) => self.memory > limit / 4,
            Ending::Stderr => self.stderr > MOST_STDERR / 4,
            _ => false,
        }
    }
}

impl<'a> Hunt<'a> {
    pub(super) fn new(judge: &'a Judge<'a>, seed: u64) -> Self {
        let schedule = Schedule::new(judge.puzzle, judge.generator, seed).into();
        let (worst, tally) = (OnceLock::new(), Mutex::default());
        let (time, deadlines) = (Duration::ZERO, [None; 2]);
        Self {
            judge,
            seed,
            time,
            deadlines,
            worst,
            worst_tried: 0,
            own_files: 0.into(),
            schedule,
            tally,
        }
    }

    pub(super) fn tally(&self) -> Tally {
        let schedule = locked(&self.schedule);
        let commonest = schedule.commonest();
        let usual_answer =
            commonest.filter(|&(_, share)| share > USUAL_ANSWER_SHARE).map(|(it, _)| it.to_owned());
        let assumption = self.worst.get().and_then(|worst| worst.capacity.assumption());
        let mut shortfalls = self.shortfalls(&schedule);
        let [tried, due] =
            [self.worst_tried, self.worst.get().map_or(0, WorstFiles::len)].map(|it| it as u64);
        shortfalls.extend((tried < due).then(|| Shortfall {
            what: WORST_FILES.into(),
            tried,
            due,
        }));
        let withheld = self.judge.withheld();
        Tally { usual_answer, assumption, shortfalls, withheld, ..locked(&self.tally).clone() }
    }

    /// Hunts for about `time`, or else for the [`USUAL_TIMES`]. The worst files come half way, since a fault
    /// that shows on a small case is found and shrunk far sooner there.
    pub(super) fn run(&mut self, time: Option<Duration>) -> Result<Option<JudgedRun>, Halt> {
        let (start, times) = (Instant::now(), time.map_or(USUAL_TIMES, |time| [time; 2]));
        // The worst files may use up the second half of a short time, so there they come last.
        let first_part =
            |time: Duration| if time < 2 * TIME_FOR_THE_WORST { time } else { time / 2 };
        (self.time, self.deadlines) =
            (times[1], times.map(|time| start.checked_add(first_part(time))));
        for file in schedule::opening(self.judge.puzzle).iter().take_while(|_| !self.is_over()) {
            if let Outcome::Failed(judged) = self.try_file(file)? {
                return Ok(Some(*judged));
            }
        }
        if let Some(judged) = self.follow_the_schedule()? {
            return Ok(Some(judged));
        }
        let since = Instant::now();
        if let Some(judged) = self.try_the_worst_files()? {
            return Ok(Some(judged));
        }
        // They take no more than a quarter of the time from the other cases.
        let overrun = since.elapsed().saturating_sub(times[0] / 4);
        self.deadlines =
            [times[0].saturating_add(overrun), times[1]].map(|time| start.checked_add(time));
        self.follow_the_schedule()
    }

    /// What is still due before the worst files. With a generator of the user's, only its files are.
    fn shortfalls(&self, schedule: &Schedule<'_>) -> Vec<Shortfall> {
        if self.judge.own_generator.is_none() {
            return schedule.shortfalls(self.judge.reach());
        }
        let (what, tried) =
            ("the generator's files".to_owned(), self.own_files.load(Ordering::Relaxed));
        Vec::from_iter((tried < DUE_OWN_FILES).then_some(Shortfall {
            what,
            tried,
            due: DUE_OWN_FILES,
        }))
    }

    fn worst(&self) -> &WorstFiles {
        let Self { judge, seed, .. } = *self;
        self.worst.get_or_init(|| WorstFiles::new(judge.puzzle, judge.generator, seed))
    }

    fn try_the_worst_files(&mut self) -> Result<Option<JudgedRun>, Halt> {
        let (time, mut spent) = (self.judge.allowed.time, Duration::ZERO);
        let mut patience = time.saturating_mul(PATIENCE_AT_THE_LIMITS);
        while self.judge.may_generate()
            && self.worst_tried < self.worst().len()
            && spent < TIME_FOR_THE_WORST.max(self.time / 2)
        {
            (self.judge.watch)(Phase::Hunting { tried: locked(&self.tally).tried(), due: 0 });
            let (_, file) = self.worst().get(self.worst_tried);
            let judged = self.judge.patiently(file, time, patience)?;
            // Each file repeats one case.
            self.count_as(&judged, judged.cases.len().min(1));
            if !judged.passed() {
                return Ok(Some(judged));
            } else if judged.expected.is_none() && !judged.cases.is_empty() {
                patience = Duration::ZERO;
            }
            (self.worst_tried, spent) = (self.worst_tried + 1, spent + judged.run.elapsed);
        }
        Ok(None)
    }

    /// Tries generated cases until the deadlines say to stop.
    fn follow_the_schedule(&self) -> Result<Option<JudgedRun>, Halt> {
        let threads = self.judge.threads();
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
            let Some((_, judged)) = found.into_iter().flatten().min_by_key(|&(number, _)| number)
            else {
                return Ok(None);
            };
            if threads == 1 || judged.verdict != Verdict::Timeout {
                return Ok(Some(judged));
            }
            // The program may have been slowed by its other runs, so it gets the machine to itself.
            let alone = self.judge.with_full_timeout(judged.cases)?;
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
    ) -> Result<Option<(u64, JudgedRun)>, Halt> {
        while !self.is_over() && !has_ended.load(Ordering::Relaxed) {
            let is_hopeless =
                self.judge.withheld() > MOST_WITHHELD && locked(&self.tally).tried() == 0;
            if is_hopeless && self.judge.validator.is_none() {
                let name = self.judge.puzzle.name();
                return Err(StressError::Engines(format!(
                    "{name}: its generated cases are all illegal"
                ))
                .into());
            }
            let (since, reach, is_late) = (Instant::now(), self.judge.reach(), self.has_passed(0));
            let number = files.fetch_add(1, Ordering::Relaxed);
            if self.judge.own_generator.is_some()
                && (is_late || number.is_multiple_of(2) || !self.judge.may_generate())
            {
                if is_late && self.shortfalls(&locked(&self.schedule)).is_empty() {
                    break;
                }
                match self.try_an_own_file()? {
                    Some(judged) => return Ok(Some((number, judged))),
                    None => continue,
                }
            }
            let Some((file, origin)) = locked(&self.schedule).next(reach, is_late) else { break };
            let cases = match file {
                File::Batch(cases) => cases,
                File::Large(generator, index) => vec![generator.case(self.seed, index)],
            };
            // One case that is beyond the reference must not keep the others from being compared.
            let (within, beyond): (Vec<_>, Vec<_>) =
                cases.into_iter().partition(|case| case.volume() <= reach);
            let mut cost = Cost::default();
            for file in [within, beyond] {
                match self.try_file(&file)? {
                    Outcome::Failed(judged) => return Ok(Some((number, *judged))),
                    Outcome::Passed(part) => cost.add(part),
                }
            }
            let room = self.judge.short_limit(BATCH_TIME).saturating_sub(self.judge.start_up());
            let mut schedule = locked(&self.schedule);
            schedule.record(&origin, since.elapsed(), cost.compared).adjust(cost.work, room);
            let shortfalls = if is_late { schedule.shortfalls(reach) } else { Vec::new() };
            let due = shortfalls.iter().map(|it| it.due - it.tried).sum();
            (self.judge.watch)(Phase::Hunting { tried: locked(&self.tally).tried(), due });
        }
        Ok(None)
    }

    /// Runs the next file of the user's generator as a judge would, and gives any failure.
    fn try_an_own_file(&self) -> Result<Option<JudgedRun>, Halt> {
        let file =
            self.judge.own_file(self.seed, self.own_files.fetch_add(1, Ordering::Relaxed))?;
        let time = self.judge.allowed.time;
        let judged =
            self.judge.patiently(file, time, time.saturating_mul(PATIENCE_AT_THE_LIMITS))?;
        self.count(&judged);
        (self.judge.watch)(Phase::Hunting { tried: locked(&self.tally).tried(), due: 0 });
        Ok(Some(judged).filter(|it| !it.passed()))
    }

    /// However short the time, no program is called right before it has run.
    fn is_over(&self) -> bool {
        self.has_passed(1) && (locked(&self.tally).tried() > 0 || self.judge.validator.is_some())
    }

    fn count(&self, judged: &JudgedRun) {
        for (case, part) in judged.cases.iter().zip(judged.parts()) {
            locked(&self.schedule).observe(case, &part.answer);
        }
        self.count_as(judged, judged.cases.len());
    }

    /// Counts the run as this many `cases`.
    pub(super) fn count_as(&self, judged: &JudgedRun, cases: usize) {
        let tally = &mut *locked(&self.tally);
        let count =
            if judged.expected.is_some() { &mut tally.compared } else { &mut tally.only_run };
        *count = Count {
            cases: count.cases + cases as u64,
            cells: count.cells.max(largest(&judged.cases)),
        };
    }

    fn has_passed(&self, deadline: usize) -> bool {
        self.deadlines[deadline].is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Runs `file`, in parts if it reaches a bound as a whole.
    fn try_file(&self, file: &[Case]) -> Result<Outcome, Halt> {
        let (short_limit, reach) = (self.judge.short_limit(BATCH_TIME), self.judge.reach());
        let judged = match file {
            [] => return Ok(Outcome::Passed(Cost::default())),
            [_] => self.judge.quickly(file.to_vec(), self.judge.allowed.time)?,
            _ => self.judge.quickly(file.to_vec(), short_limit)?,
        };
        if file.len() > 1 && judged.hit_a_bound() {
            return self.try_in_parts(judged, short_limit);
        }
        self.count(&judged);
        // A batch that the reference could not finish was too large, like a slow one of the program's.
        let was_too_slow = judged.expected.is_none() && largest(file) <= reach;
        let work = if was_too_slow { short_limit } else { self.judge.work(&judged) };
        let compared = if judged.expected.is_some() { judged.cases.len() } else { 0 };
        let (memory, stderr) = (judged.run.memory, judged.run.stderr.length);
        let mut cost = Cost { work, memory, stderr, compared };
        if !judged.passed() {
            return Ok(Outcome::Failed(judged.into()));
        }
        match self.try_file(&judged.set_aside)? {
            Outcome::Passed(rest) => cost.add(rest),
            failed => return Ok(failed),
        }
        Ok(Outcome::Passed(cost))
    }

    fn try_in_parts(&self, whole: JudgedRun, short_limit: Duration) -> Result<Outcome, Halt> {
        let (mut cost, part_length) = (Cost::default(), whole.cases.len().div_ceil(PARTS));
        // Past the deadline, go on only while the parts are quick, since one of the rest may hang.
        for part in whole.cases.chunks(part_length) {
            if self.has_passed(1) && cost.work > short_limit {
                return Ok(Outcome::Passed(cost));
            }
            match self.try_file(part)? {
                Outcome::Passed(part) => cost.add(part),
                failed => return Ok(failed),
            }
        }

        // Every part has passed, but the program must also pass as much as a judge may send in one file.
        let sent = self.worst().capacity.start_of(&whole.cases);
        if sent.len() > part_length {
            let judged = self.judge.with_full_timeout(sent.to_vec())?;
            if !judged.passed() {
                return Ok(Outcome::Failed(judged.into()));
            }
        }
        if sent.len() == whole.cases.len() {
            return Ok(Outcome::Passed(cost));
        }

        // The judge's limits do not apply to a longer file, but the run must end. It gets the time that it
        // would need even if each case did the work of all before it again.
        let time =
            self.judge.allowed.time + (cost.work + self.judge.start_up()) * (PARTS as u32 + 1);
        let lenient = self.judge.allowing(self.judge.allowed.max(AMPLE).memory);
        let whole = lenient.within(whole.cases, time)?;
        Ok(match whole.passed() || cost.explains(whole.run.ending) {
            true => Outcome::Passed(cost),
            false => Outcome::Failed(whole.into()),
        })
    }
}
