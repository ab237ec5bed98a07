//! Finding, shrinking and explaining the fault in somebody else's program.
//!
//! [`hunt`] looks for a failure and [`reduce`] shrinks it. [`probe`], [`clues`] and [`hints`] explain
//! it, and [`report`] puts all that into words. They ask the [`judge`], who runs the [`program`] as a
//! bounded [`process`].

mod clues;
mod hints;
mod hunt;
mod judge;
mod probe;
mod process;
mod program;
mod reduce;
mod report;
mod schedule;

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use self::hunt::Hunt;
use self::judge::Judge;
pub use self::judge::Verdict;
pub use self::program::Program;
use self::report::Failure;
pub use self::report::StressReport;
use crate::check::{Check, Rigour};
use crate::model::{AnyPuzzle, Case, Limits, Puzzle, PuzzleRef};
use crate::support::text::counted;

/// A failure is run again this often, or for this long, before it counts as stable.
const REPEATS: (usize, Duration) = (8, Duration::from_millis(500));

/// Why a stress test could not be carried out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StressError {
    /// The program or its compiler could not be started.
    #[error("cannot run {program}: {error}")]
    #[non_exhaustive]
    Start {
        /// Its name.
        program: String,
        /// The system's reason.
        error: io::Error,
    },
    /// The source does not compile. The text holds the compiler's first messages.
    #[error("{0}")]
    Build(String),
    /// This case of the given input, counted from 1, is not legal in the contest.
    #[error("case {0} of the input is not legal in the contest")]
    IllegalInput(usize),
    /// The puzzle's own engines do not confirm the expected answers. The text is their finding.
    #[error("the program cannot be judged, because of a fault in {0}")]
    Engines(String),
    /// A temporary file, a thread or a process could not be had.
    #[error("cannot run programs here: {0}")]
    Io(io::Error),
    /// Ctrl-C came while the program was being built.
    #[error("interrupted")]
    Interrupted,
}

/// A stress test of an outside [`Program`] against the engines of puzzle `P`.
///
/// It is no sandbox: the program can do whatever you can. On Unix the first run raises this
/// process's stack limit and turns its core files off, because children inherit both.
///
/// ```no_run
/// use gridproof::{Program, Stress, Superbot, Verdict};
///
/// let report = Stress::<Superbot>::new().run(&Program::file("solution.cpp")?)?;
/// assert_eq!(report.verdict(), Verdict::Ok, "{report}");
/// # Ok::<(), gridproof::StressError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stress<P: AnyPuzzle> {
    puzzle: PuzzleRef<P>,
    seed: u64,
    time: Duration,
    shrink_time: Duration,
    timeout: Duration,
    memory: u64,
    input: Vec<Case<P>>,
}

/// What a stress test is doing.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Phase {
    /// With the cases tried so far.
    Hunting(u64),
    Shrinking,
    Probing,
}

impl<P: Puzzle> Stress<P> {
    /// The defaults of `gridproof stress`.
    pub fn new() -> Self {
        Self::of(&PuzzleRef::of_type())
    }
}

impl<P: AnyPuzzle> Stress<P> {
    /// [`Stress::new`], for any puzzle.
    pub(crate) fn of(puzzle: &PuzzleRef<P>) -> Self {
        Self {
            puzzle: puzzle.clone(),
            seed: 1,
            time: Duration::from_secs(10),
            shrink_time: Duration::from_secs(10),
            timeout: Duration::from_secs(2),
            memory: 1 << 30,
            input: Vec::new(),
        }
    }

    /// The seed of the generated cases; 1 by default.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How long to look for a failure; 10 seconds by default.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// How long to shrink and probe a failure; 10 seconds by default.
    #[must_use]
    pub fn shrink_time(self, shrink_time: Duration) -> Self {
        Self { shrink_time, ..self }
    }

    /// How long one case may take, start-up included; 2 seconds by default.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// The most resident bytes; 1 GiB by default. Only Linux enforces it.
    #[must_use]
    pub fn memory(self, memory: u64) -> Self {
        Self { memory, ..self }
    }

    /// A file to try before all others.
    #[must_use]
    pub fn input(self, input: Vec<Case<P>>) -> Self {
        Self { input, ..self }
    }

    /// Hunts for a failure, and shrinks and explains the first one.
    ///
    /// # Errors
    ///
    /// If the test cannot be carried out. A failing program is no error, but a report.
    pub fn run(&self, program: &Program) -> Result<StressReport<P>, StressError> {
        self.run_watched(program, &AtomicBool::new(false), &|_| {})
    }

    /// Setting `stop` ends the test with what it has so far.
    pub(crate) fn run_watched(
        &self,
        program: &Program,
        stop: &AtomicBool,
        watch: &dyn Fn(Phase),
    ) -> Result<StressReport<P>, StressError> {
        let is_illegal = |case: &Case<P>| case.legal_within(Limits::Contest).is_err();
        if let Some(index) = self.input.iter().position(is_illegal) {
            return Err(StressError::IllegalInput(index + 1));
        }
        let judge = Judge::new(&self.puzzle, program, self.timeout, self.memory, stop);
        let progress = |tried| watch(Phase::Hunting(tried));
        let mut hunt = Hunt::new(&judge, &progress);
        let (failure, ending) = match hunt.run(&self.input, self.seed, self.time) {
            Ok(Some(trial)) => {
                let mut failure = Failure::new(trial);
                let ending = self.investigate(&judge, program, &mut failure, watch);
                (Some(failure), ending)
            }
            ending => (None, ending.map(drop)),
        };
        let was_interrupted = match ending {
            Ok(()) => false,
            Err(StressError::Interrupted) => true,
            Err(error) => return Err(error),
        };
        let mut notes = notes(program, &judge);
        match (&failure, hunt.excused) {
            (Some(failure), _) => notes.extend(self.confirm(&failure.trial.cases)?),
            (None, Some((cases, ending))) => notes.push(format!(
                "On one file of {} the program {ending}. Its parts passed, so that is put down to its size.",
                counted(cases, "case")
            )),
            (None, None) => {}
        }
        Ok(StressReport { tried: hunt.tried, seed: self.seed, failure, notes, was_interrupted })
    }

    /// The report of a test that was interrupted before it could begin.
    pub(crate) fn interrupted(&self) -> StressReport<P> {
        StressReport {
            tried: 0,
            seed: self.seed,
            failure: None,
            notes: Vec::new(),
            was_interrupted: true,
        }
    }

    /// Has the other engines confirm the expected answers, and gives a note if none of them can.
    fn confirm(&self, cases: &[Case<P>]) -> Result<Option<String>, StressError> {
        let agreements = (Check::of(&self.puzzle).agreements(cases, Rigour::Full))
            .map_err(|finding| StressError::Engines(finding.to_string()))?;
        let note = "The input is too large for the other engines, so only one vouches for the expected answer.";
        Ok(agreements.iter().any(|agreement| !agreement.is_confirmed).then(|| note.to_owned()))
    }

    /// Improves `failure` in place, so that an interruption leaves the best so far.
    fn investigate(
        &self,
        judge: &Judge<'_, P>,
        program: &Program,
        failure: &mut Failure<P>,
        watch: &dyn Fn(Phase),
    ) -> Result<(), StressError> {
        let is_wrong = matches!(failure.trial.verdict, Verdict::WrongAnswer | Verdict::Crash);
        let is_abandoned = AtomicBool::new(false);
        thread::scope(|scope| {
            // The compiler takes seconds, so it works while the failure is shrunk.
            let build =
                scope.spawn(|| is_wrong.then(|| program.with_sanitizers(&is_abandoned)).flatten());
            let result = self.shrink_and_probe(judge, failure, watch).and_then(|()| {
                while !build.is_finished() {
                    judge.check_for_interruption()?;
                    thread::sleep(Duration::from_millis(10));
                }
                Ok(())
            });
            is_abandoned.store(true, Ordering::Relaxed);
            result?;
            if let Ok(Some(sanitized)) = build.join() {
                failure.hints.extend(hints::found_by_sanitizers(
                    judge,
                    &sanitized,
                    &failure.trial,
                )?);
            }
            Ok(())
        })
    }

    fn shrink_and_probe(
        &self,
        judge: &Judge<'_, P>,
        failure: &mut Failure<P>,
        watch: &dyn Fn(Phase),
    ) -> Result<(), StressError> {
        watch(Phase::Shrinking);
        let start = Instant::now();
        let budget = self.shrink_time.min(Duration::from_secs(u32::MAX.into()));
        // A timeout is not probed, since each probe that failed would take the whole timeout.
        let is_probed = failure.trial.verdict != Verdict::Timeout;
        let shrinking = if is_probed { budget * 3 / 4 } else { budget };
        let found = failure.trial.cases.clone();
        failure.is_minimal = reduce::shrink(judge, &mut failure.trial, start + shrinking)?;

        // A timeout that has been shrunk has shown itself twice already.
        let repeats = if is_probed || failure.trial.cases == found { REPEATS.0 } else { 0 };
        let since = Instant::now();
        for _ in (0..repeats).take_while(|_| since.elapsed() < REPEATS.1) {
            if judge.like(&failure.trial, failure.trial.cases.clone())?.passed() {
                failure.is_stable = false;
                return Ok(());
            }
        }

        if hints::ignores_its_input(judge, &failure.trial, self.seed)? {
            let hint = "The program does not read standard input. If it opens a file of its own, as \
                        `freopen` does, let it do so only where ONLINE_JUDGE is not defined.";
            failure.hints.push(hint.to_owned());
        } else if is_probed {
            watch(Phase::Probing);
            let deadline = (start + budget).min(Instant::now() + budget / 4);
            failure.diagnosis = probe::diagnose(judge, &failure.trial, self.seed, deadline)?;
        }
        Ok(())
    }
}

/// What the report says of the circumstances of the test, whatever its verdict.
fn notes<P: AnyPuzzle>(program: &Program, judge: &Judge<'_, P>) -> Vec<String> {
    let stack = process::lowered_stack().map(|bytes| {
        let (given, wanted) = (bytes >> 10, process::STACK_BYTES >> 20);
        let given = if given % 1024 == 0 { format!("{} MiB", given >> 10) } else { format!("{given} KiB") };
        format!("The program's stack is {given} and not {wanted} MiB, because of the hard limit (`ulimit -Hs`).")
    });
    let withheld = Some(judge.withheld.get()).filter(|&cases| cases > 0).map(|cases| {
        format!(
            "The program was not given {}: illegal, or too large for the first engine.",
            counted(cases, "case")
        )
    });
    let memory =
        (!cfg!(target_os = "linux")).then(|| "Memory is watched only on Linux.".to_owned());
    [program.note.clone(), stack, withheld, memory].into_iter().flatten().collect()
}

impl<P: Puzzle> Default for Stress<P> {
    fn default() -> Self {
        Self::new()
    }
}
