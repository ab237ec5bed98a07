//! Finding, shrinking and explaining the fault in somebody else's program.
//!
//! After any [`given`] file, [`hunt`] looks for a failure and [`reduce`] shrinks it. [`probe`], [`clues`]
//! and [`hints`] explain it, and [`report`] puts all that into words. They use the [`judge`], which runs the
//! [`program`] as a bounded [`process`] and returns a [`judged`] run. The [`jury`] compares the output with
//! that of the first engine or a [`mod@reference`]. [`blame`] reports the faults that are not the
//! program's. The [`grader`] runs programs in the same way for `export`.
//!
//! The hunt takes its cases from the [`schedule`], which takes some from the [`pool`], and the [`tally`] says
//! whether they were enough. Most runs of Python and Java are [`warm`].

mod blame;
mod clues;
mod error;
mod given;
mod grader;
mod helpers;
mod hints;
mod hunt;
mod judge;
mod judged;
mod jury;
mod notes;
mod pace;
mod pool;
mod probe;
mod process;
mod program;
mod reduce;
mod reference;
mod report;
mod schedule;
mod tally;
#[cfg(all(test, unix))]
mod tests;
mod warm;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use self::error::Halt;
pub use self::error::StressError;
pub(crate) use self::given::Given;
pub(crate) use self::grader::Grader;
use self::hunt::{Hunt, USUAL_TIMES};
use self::judge::Judge;
pub use self::judged::Verdict;
use self::jury::{Jury, Oracle, largest};
pub(crate) use self::process::signal;
pub(crate) use self::program::Build;
use self::program::Fill;
pub use self::program::Program;
use self::reference::Reference;
use self::report::Failure;
pub(crate) use self::report::StressReport;
use self::schedule::MOST_BATCHED_CELLS;
use crate::cases::generate::Generator;
use crate::model::{Case, Limits, Puzzle, within_sums};

/// By default, shrinking and probing get the usual time of a hunt, and as long as this many starts take.
const STARTS_TO_SHRINK: u32 = 300;

/// A failure is run again this often, or for this long, before it counts as stable.
const REPEATS: (usize, Duration) = (8, Duration::from_millis(500));

/// A stress test of an outside [`Program`], with all that can be set for it.
#[derive(Clone, Debug)]
pub(crate) struct Stress {
    pub(crate) puzzle: Puzzle,
    pub(crate) seed: u64,
    /// How long to look for a failure. Without it, the hunt goes on until it is thorough.
    pub(crate) time: Option<Duration>,
    /// How long to shrink and probe one. Without it, a program that is slow to start gets longer.
    pub(crate) shrink_time: Option<Duration>,
    /// The processor time and the resident bytes for one file, in place of the judge's.
    pub(crate) timeout: Option<Duration>,
    pub(crate) memory: Option<u64>,
    /// How long to wait for a slow reference on a file that must be answered.
    pub(crate) reference_time: Duration,
    pub(crate) input: Given,
    /// A right program, whose output is expected in place of the engines'.
    pub(crate) reference: Option<Arc<Program>>,
    /// A program that judges each output.
    pub(crate) checker: Option<Arc<Program>>,
    /// A program that prints an input for a seed, and one that must accept every input.
    pub(crate) generator: Option<Arc<Program>>,
    pub(crate) validator: Option<Arc<Program>>,
}

/// What a stress test is doing.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Phase {
    /// With the cases tried so far, and those that are still due once the hunt has taken its usual time.
    Hunting {
        tried: u64,
        due: u64,
    },
    /// For a slow reference, on a file of this many cells.
    Waiting(usize),
    Shrinking,
    Probing,
}

impl Stress {
    /// The defaults of `gridproof stress`.
    pub(crate) fn of(puzzle: &Puzzle) -> Self {
        Self {
            puzzle: puzzle.clone(),
            seed: 1,
            time: None,
            shrink_time: None,
            timeout: None,
            memory: None,
            reference_time: Duration::from_secs(60),
            input: Given { cases: Vec::new(), bytes: None },
            reference: None,
            checker: None,
            generator: None,
            validator: None,
        }
    }

    /// Hunts for a failure, and shrinks and explains the first one.
    pub(crate) fn run(&self, program: &Program) -> Result<StressReport, StressError> {
        self.run_watched(program, &AtomicBool::new(false), &|_| {})
    }

    /// Setting `stop` ends the test with what it has so far.
    pub(crate) fn run_watched(
        &self,
        program: &Program,
        stop: &AtomicBool,
        watch: &(dyn Fn(Phase) + Sync),
    ) -> Result<StressReport, StressError> {
        self.reference
            .as_deref()
            .into_iter()
            .chain([program])
            .try_for_each(|it| it.suits(&self.puzzle))?;
        let is_illegal = |case: &Case| case.legal_within(Limits::Contest).is_err();
        let cases = &self.input.cases;
        let past_a_sum = Some(within_sums(cases)).filter(|&index| index < cases.len());
        if let Some(index) = cases.iter().position(is_illegal).or(past_a_sum) {
            return Err(StressError::IllegalInput(index + 1));
        }
        self.with_jury(stop, watch, |jury| self.hunt(jury, program))?
    }

    /// Sets up all that it takes to judge programs, for `work`.
    fn with_jury<T>(
        &self,
        stop: &AtomicBool,
        watch: &(dyn Fn(Phase) + Sync),
        work: impl FnOnce(Jury<'_>) -> T,
    ) -> Result<T, StressError> {
        if self.reference.is_none() {
            self.puzzle.needs_rules("stress without a reference").map_err(StressError::Puzzle)?;
        }
        let generator = Generator::of(&self.puzzle).up_to(MOST_BATCHED_CELLS).proven();
        let reference = self.reference.as_deref().map(Reference::new);
        Ok(work(Jury {
            puzzle: &self.puzzle,
            generator: &generator.map_err(|error| StressError::Puzzle(error.to_string()))?,
            oracle: reference.as_ref().map_or(Oracle::Engine, Oracle::Reference),
            checker: self.checker.as_deref(),
            own_generator: self.generator.as_deref(),
            validator: self.validator.as_deref(),
            timeout: self.timeout,
            memory: self.memory,
            starts_warm: false,
            stop,
            watch,
        }))
    }

    fn hunt(&self, jury: Jury<'_>, program: &Program) -> Result<StressReport, StressError> {
        let judge = jury.judge_of(program);
        let (mut hunt, mut failure) = (Hunt::new(&judge, self.seed), None);
        let mut work = || {
            blame::hold_to_the_samples(&jury)?;
            failure = match self.input.try_on(&judge, &hunt, self.reference_time)? {
                None => hunt.run(self.time)?.map(Failure::new),
                on_the_given_file => on_the_given_file,
            };
            let Some(failure) = failure.as_mut().filter(|it| it.written.is_none()) else {
                return Ok(());
            };
            let judged = &failure.judged;
            if let Oracle::Reference(reference) = jury.oracle {
                reference.fix_reach(if judged.expected.is_some() {
                    largest(&judged.cases)
                } else {
                    0
                });
            }
            match self.investigate(&judge.allowing(judged.allowed.memory), program, failure) {
                // With only the user's generator, nothing says that a shrunk case is legal.
                Err(Halt::Reference(_)) if !jury.may_generate() => Ok(()),
                result => result,
            }
        };
        let was_interrupted = match work()
            .map_err(|halt| blame::explained(&jury, halt, self.time_to_shrink(Duration::ZERO)))
        {
            Ok(()) => false,
            Err(StressError::Interrupted) => true,
            Err(error) => return Err(error),
        };

        let tally = hunt.tally();
        let mut notes = match &failure {
            Some(failure) => Vec::from_iter(blame::confirmation(&jury, &failure.judged)?),
            None if tally.compared.cases == 0 && !was_interrupted => {
                return Err(blame::nothing_compared(&jury));
            }
            None if was_interrupted => Vec::new(),
            None if self.time.is_some() => notes::of_a_clean_hunt(&tally),
            None => tally.earn_ok().map(|()| notes::of_a_clean_hunt(&tally))?,
        };
        notes.extend((failure.is_some() && !jury.may_generate()).then(|| {
            "Shrinking keeps only to the puzzle file. If that has made the input illegal, add --validator.".to_owned()
        }));
        let has_passed = failure.is_none() && !was_interrupted && !self.input.cases.is_empty();
        notes.extend(has_passed.then(|| "The program passes the given file.".to_owned()));
        notes.extend(self.input.note(jury.puzzle));
        notes.extend(notes::of_the_circumstances(program, &judge, &tally));
        let compared = tally.compared.cases;
        // The `ok` of a test that is cut short must not rest on cases whose output nobody has judged.
        let tried = if was_interrupted && failure.is_none() { compared } else { tally.tried() };
        Ok(StressReport { tried, compared, seed: self.seed, failure, notes, was_interrupted })
    }

    /// The report of a test that was interrupted before it could begin.
    pub(crate) fn interrupted(&self) -> StressReport {
        StressReport {
            tried: 0,
            compared: 0,
            seed: self.seed,
            failure: None,
            notes: Vec::new(),
            was_interrupted: true,
        }
    }

    /// Improves `failure` in place, so that an interruption leaves the best so far.
    fn investigate(
        &self,
        judge: &Judge<'_>,
        program: &Program,
        failure: &mut Failure,
    ) -> Result<(), Halt> {
        let is_wrong = matches!(failure.judged.verdict, Verdict::WrongAnswer | Verdict::Crash);
        let is_abandoned = AtomicBool::new(false);
        let rebuilt = |build| is_wrong.then(|| program.rebuilt(build, &is_abandoned)).flatten();
        thread::scope(|scope| {
            // The compiler takes seconds, so it works while the failure is shrunk.
            let builds = [
                // An older compiler cannot fill memory.
                scope.spawn(move || {
                    rebuilt(Build::Filled(Fill::Zeros)).or_else(|| rebuilt(Build::Sanitized))
                }),
                scope.spawn(move || rebuilt(Build::Filled(Fill::Pattern))),
            ];
            let result = self.shrink_and_probe(judge, failure).and_then(|()| {
                while !builds.iter().all(|build| build.is_finished()) {
                    judge.check_for_interruption()?;
                    thread::sleep(Duration::from_millis(10));
                }
                Ok(())
            });
            is_abandoned.store(true, Ordering::Relaxed);
            result?;
            let [zeroed, patterned] = builds.map(|build| build.join().ok().flatten());
            let (judged, hints) = (&failure.judged, &mut failure.hints);
            if let Some(zeroed) = zeroed.as_ref().filter(|_| !program.is_sanitized()) {
                hints.extend(hints::found_by_sanitizers(judge, zeroed, judged)?);
            }
            if let Some(builds) = zeroed.zip(patterned) {
                hints.extend(hints::reads_unset_memory(judge, builds.into(), judged)?);
            }
            Ok(())
        })
    }

    /// How long to shrink and probe the failure of a program with this `start_up`.
    fn time_to_shrink(&self, start_up: Duration) -> Duration {
        let usual = (USUAL_TIMES[0] + start_up * STARTS_TO_SHRINK).min(USUAL_TIMES[1]);
        self.shrink_time.unwrap_or(usual).min(Duration::from_secs(u32::MAX.into()))
    }

    fn shrink_and_probe(&self, judge: &Judge<'_>, failure: &mut Failure) -> Result<(), Halt> {
        (judge.watch)(Phase::Shrinking);
        let start = Instant::now();
        let budget = self.time_to_shrink(judge.start_up());
        // A timeout is not probed, since each probe that failed would take the whole timeout.
        let is_probed = failure.judged.verdict != Verdict::Timeout;
        let shrinking = if is_probed { budget * 3 / 4 } else { budget };
        let found = failure.judged.cases.clone();
        failure.is_minimal = reduce::shrink(judge, &mut failure.judged, start + shrinking)?;

        // A timeout that has been shrunk has shown itself twice already.
        let repeats = if is_probed || failure.judged.cases == found { REPEATS.0 } else { 0 };
        let since = Instant::now();
        for _ in (0..repeats).take_while(|_| since.elapsed() < REPEATS.1) {
            let again = judge.like(&failure.judged, failure.judged.cases.clone())?;
            if again.passed()
                && (again.expected.is_some() || failure.judged.verdict != Verdict::WrongAnswer)
            {
                failure.is_stable = false;
                return Ok(());
            }
        }

        if hints::ignores_its_input(judge, &failure.judged, self.seed)? {
            let hint = "The program does not read standard input. If it opens a file of its own, as \
                        `freopen` does, let it do so only where ONLINE_JUDGE is not defined.";
            failure.hints.push(hint.to_owned());
        } else if is_probed && judge.may_generate() {
            (judge.watch)(Phase::Probing);
            let times = [self.time_to_shrink(Duration::ZERO), budget];
            let deadlines = times.map(|time| (start + budget).min(Instant::now() + time / 4));
            failure.diagnosis = probe::diagnose(judge, &failure.judged, deadlines)?;
        }
        Ok(())
    }
}
