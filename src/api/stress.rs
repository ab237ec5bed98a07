//! The stress test of an outside program.

use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

use super::{Case, Of, Puzzle, format_as_the_core};
use crate::jobs::stress::{self, Program, StressError, Verdict};
use crate::model;

/// A stress test of an outside [`Program`] against the engines of puzzle `P`, or against a
/// [reference](Self::reference).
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
pub struct Stress<P>(stress::Stress, Of<P>);

impl<P: Puzzle> Stress<P> {
    /// The defaults of `gridproof stress`.
    pub fn new() -> Self {
        Self::of(&P::plain().0)
    }
}

impl<P> Stress<P> {
    pub(super) fn of(puzzle: &model::Puzzle) -> Self {
        Self(stress::Stress::of(puzzle), PhantomData)
    }

    /// The seed of the generated cases; 1 by default.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.0.seed = seed;
        self
    }

    /// How long to look for a failure. By default that is 10 seconds, and then until the hunt is
    /// thorough, but at most two minutes.
    #[must_use]
    pub fn time(mut self, time: Duration) -> Self {
        self.0.time = Some(time);
        self
    }

    /// How long to shrink and probe a failure. By default that is 10 seconds, and more for a program
    /// that is slow to start.
    #[must_use]
    pub fn shrink_time(mut self, shrink_time: Duration) -> Self {
        self.0.shrink_time = Some(shrink_time);
        self
    }

    /// The processor time for one input file. By default it is the limit of the puzzle's judge, or
    /// else 2 seconds.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.0.timeout = Some(timeout);
        self
    }

    /// The most resident bytes. By default it is the limit of the puzzle's judge, or else 1 GiB. Only
    /// Linux enforces it.
    #[must_use]
    pub fn memory(mut self, memory: u64) -> Self {
        self.0.memory = Some(memory);
        self
    }

    /// A file to try before all others.
    #[must_use]
    pub fn input(mut self, input: Vec<Case<P>>) -> Self {
        self.0.input.cases = Case::plain(&input);
        self
    }

    /// A right program, whose output is expected in place of the engines'. It may be slow: generated
    /// cases that it cannot finish in time are only run. It gets a minute for the [`input`](Self::input).
    #[must_use]
    pub fn reference(mut self, reference: impl Into<Arc<Program>>) -> Self {
        self.0.reference = Some(reference.into());
        self
    }

    /// A program that judges each output. It is run as `checker INPUT OUTPUT ANSWER`, and exits with 0
    /// to accept, and 1 or 2 to reject.
    #[must_use]
    pub fn checker(mut self, checker: impl Into<Arc<Program>>) -> Self {
        self.0.checker = Some(checker.into());
        self
    }

    /// Hunts for a failure, and shrinks and explains the first one.
    ///
    /// # Errors
    ///
    /// If the test cannot be carried out, or is too thin for `ok`. A failing program is no error, but a report.
    pub fn run(&self, program: &Program) -> Result<StressReport<P>, StressError> {
        let report = self.0.run(program)?;
        let cases = Case::all(report.cases().to_vec());
        Ok(StressReport(report, cases))
    }
}

impl<P: Puzzle> Default for Stress<P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P> Clone for Stress<P> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

format_as_the_core!(Stress: Debug);

/// What a [`Stress`] test found. `Display` and `Debug` both give the whole report.
pub struct StressReport<P>(stress::StressReport, Vec<Case<P>>);

impl<P> StressReport<P> {
    /// What became of the program.
    pub fn verdict(&self) -> Verdict {
        self.0.verdict()
    }

    /// How many cases were tried, up to the first failure.
    pub fn tried(&self) -> u64 {
        self.0.tried
    }

    /// How many of those had their output judged. The others were beyond the engine or the reference,
    /// and could show only a crash or a passed limit.
    pub fn compared(&self) -> u64 {
        self.0.compared
    }

    /// The smallest failing file that was found; empty if there is none.
    pub fn cases(&self) -> &[Case<P>] {
        &self.1
    }
}

format_as_the_core!(StressReport: Debug, Display);
