//! The cross-check, its findings, and the input of a fuzz target.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;
use std::path::Path;

use arbitrary::{Arbitrary, Unstructured};

use super::{AnyPuzzle, Case, Engine, Of, Puzzle, format_as_the_core, print_cases};
use crate::check::{self, corpus, fuzz};
use crate::model::{self, Limits, Pos};

/// A cross-check of a puzzle's engines, and of any solvers that you add.
///
/// ```
/// use gridproof::{Check, Seconds, Superbot};
///
/// let check = Check::<Superbot>::new().solver("mine", |_case| Seconds(Some(1)));
/// let finding = check.generated(1, 1000).unwrap_err();
/// assert_eq!(finding.cases()[0].to_string(), "2 2 1\n@$\n..\n");
/// ```
pub struct Check<P>(check::Check, Of<P>);

impl<P: Puzzle> Check<P> {
    /// A check of the puzzle's own engines, on cases within the contest's limits.
    pub fn new() -> Self {
        Self::of(&P::plain().0)
    }
}

impl<P: AnyPuzzle> Check<P> {
    pub(super) fn of(puzzle: &model::Puzzle) -> Self {
        Self(check::Check::of(puzzle), PhantomData)
    }

    /// Adds a solver of yours. It is given only legal cases.
    #[must_use]
    pub fn solver(
        self,
        name: &str,
        solve: impl Fn(&Case<P>) -> P::Answer + Send + Sync + 'static,
    ) -> Self {
        Self(self.0.with_solver(Engine::new(name, move |case| Ok(solve(case))).0), PhantomData)
    }

    /// Adds a pathfinder of yours, which gives the cells of a route from the start to the goal, both
    /// included, or `None` if there is no way. Each move must be legal, and no route cheaper.
    ///
    /// This is for [`Path`](crate::Path), and for a puzzle file whose answer is the cost of a route.
    /// With any other puzzle, every check fails and says so.
    ///
    /// ```
    /// use gridproof::PuzzleFile;
    ///
    /// let check = PuzzleFile::shipped("eight-way").unwrap().check();
    /// let leaps = check.pathfinder("mine", |case| Some(vec![case.point("start")?, case.point("goal")?]));
    /// assert_eq!(leaps.generated(1, 100).unwrap_err().reason(), "mine gives an illegal route");
    /// ```
    #[must_use]
    pub fn pathfinder(
        self,
        name: &str,
        find: impl Fn(&Case<P>) -> Option<Vec<Pos>> + Send + Sync + 'static,
    ) -> Self {
        Self(self.0.pathfinder(name, move |case| find(&Case::of(case.clone()))), PhantomData)
    }

    /// Also generates cases beyond the contest's limits, and gives them to the added solvers.
    #[must_use]
    pub fn beyond_contest(self) -> Self {
        Self(self.0.within(Limits::Beyond), PhantomData)
    }

    /// Checks these cases, in order, as one file.
    ///
    /// Your solvers are not given an illegal case. One beyond the contest's limits is given to them only
    /// after [`beyond_contest`](Self::beyond_contest).
    ///
    /// # Errors
    ///
    /// A disagreement, a panic or a broken law, shrunk. Also a case that is too large for all
    /// engines but one, since nothing would check that one's answer.
    pub fn cases(&self, cases: &[Case<P>]) -> Result<(), Finding<P>> {
        self.0.cases(&Case::plain(cases)).map_err(Finding::of)
    }

    /// Checks `count` generated cases. The same seed gives the same cases on every machine.
    ///
    /// A case that is illegal, or too large to be checked, does not count, and another is drawn.
    ///
    /// # Errors
    ///
    /// The first disagreement, panic or broken law, shrunk. Also a generator most of whose cases do
    /// not count.
    pub fn generated(&self, seed: u64, count: u64) -> Result<(), Finding<P>> {
        self.0.generated(seed, count).map_err(Finding::of)
    }

    /// Checks every legal case with at most this many cells, and returns how many there are.
    ///
    /// Their number at least doubles with each further cell, so begin with a few.
    ///
    /// # Errors
    ///
    /// As for [`cases`](Self::cases). Also if there is no such case, or more than 10¹² to try.
    pub fn sweep(&self, cells: usize) -> Result<u64, Finding<P>> {
        self.0.sweep(cells).map_err(Finding::of)
    }

    /// Replays every `NAME.in` below `folder`, and returns the number of cases.
    ///
    /// Beside each stands `NAME.ans` with the judge's output, or `NAME.err` with the
    /// [name](crate::ErrorKind::name) of the error that must refuse it. A `NAME.recipe` is
    /// replayed too, and counts as one case. Pathfinders are not run on it.
    ///
    /// # Errors
    ///
    /// The first file that fails, by name. An empty corpus is an error too, and so is one in which no case
    /// can be given to your solvers.
    pub fn corpus(&self, folder: impl AsRef<Path>) -> Result<usize, CorpusError> {
        self.0.corpus(folder.as_ref()).map_err(CorpusError)
    }

    /// Checks the cases that a fuzzer's `bytes` stand for, as they do in [`FuzzCases`]. This is the
    /// whole body of a fuzz target, for any puzzle.
    ///
    /// # Errors
    ///
    /// A disagreement, a panic or a broken law, shrunk. Also a puzzle file that has no legal case, or
    /// nothing to hold a solver to. A case that is too large to be checked is no error.
    pub fn fuzz(&self, bytes: &[u8]) -> Result<(), Finding<P>> {
        self.0.fuzz(bytes).map_err(Finding::of)
    }
}

impl<P: Puzzle> Default for Check<P> {
    fn default() -> Self {
        Self::new()
    }
}

format_as_the_core!(Check: Debug);

/// A fault, shrunk to a small file that still shows it.
///
/// `Display` and `Debug` both give the whole report, so `unwrap` and `?` in a test print it.
pub struct Finding<P>(Box<check::Finding>, Vec<Case<P>>);

impl<P> Finding<P> {
    fn of(finding: check::Finding) -> Self {
        let cases = Case::all(finding.cases().to_vec());
        Self(finding.into(), cases)
    }

    /// The shrunk file: one case, unless the fault needs earlier ones.
    pub fn cases(&self) -> &[Case<P>] {
        &self.1
    }

    /// What is wrong, in a few words.
    pub fn reason(&self) -> &str {
        self.0.reason()
    }
}

format_as_the_core!(Finding: Debug, Display);

impl<P> std::error::Error for Finding<P> {}

/// Why a corpus does not replay. `Display` and `Debug` both give the whole report.
#[derive(thiserror::Error)]
#[error(transparent)]
pub struct CorpusError(corpus::CorpusError);

impl fmt::Debug for CorpusError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The input of a differential fuzz target.
///
/// Bytes that are a file of small cases stand for that file, so the corpus can seed the fuzzer. Any others
/// steer the generator. `Debug` gives the judge's format, so cargo-fuzz shows even a hang as a grid.
///
/// ```
/// # use gridproof::{Case, Check, Corn, FuzzCases};
/// # macro_rules! fuzz_target { ($body:expr) => { $body(arbitrary::Unstructured::new(b"bytes").arbitrary().unwrap()) } }
/// # fn solve(case: &Case<Corn>) -> gridproof::Walks { case.answer().unwrap() }
/// fuzz_target!(|cases: FuzzCases<Corn>| Check::new().solver("mine", solve).cases(&cases).unwrap());
/// ```
pub struct FuzzCases<P>(Vec<Case<P>>);

impl<P: Puzzle> FuzzCases<P> {
    fn of(bytes: &[u8]) -> Self {
        Self(Case::all(fuzz::cases_of(&P::plain().0, bytes)))
    }

    /// A mutator for `libfuzzer_sys::fuzz_mutator!`, which edits cases and not bytes: a cell, a row,
    /// a column, a marker or a parameter. It rewrites `data[..size]`, and returns the new size.
    ///
    /// It prefers small cases, so that the fuzzer gets through many more of them.
    pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
        fuzz::mutate::in_place(&P::plain().0, fuzz::mutate::cases, data, size, max_size, seed)
    }
}

impl<'a, P: Puzzle> Arbitrary<'a> for FuzzCases<P> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        bytes.arbitrary().map(Self::of)
    }

    fn arbitrary_take_rest(bytes: Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self::of(bytes.take_rest()))
    }
}

impl<P> Deref for FuzzCases<P> {
    type Target = [Case<P>];

    fn deref(&self) -> &[Case<P>] {
        &self.0
    }
}

impl<P: AnyPuzzle> fmt::Debug for FuzzCases<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&print_cases(self))
    }
}
