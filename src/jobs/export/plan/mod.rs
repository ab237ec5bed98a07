//! Which files a test set has, and which cases go into each.
//!
//! Every puzzle gets the same plan, less the files for which it lacks a part, such as rules or champions.
//! [`mistakes`] chooses cases for the wrong programs that they reject, and [`edges`] for their place at
//! the limits. Where a file holds one case, that is the best of several by its [`rank`].

mod edges;
mod mistakes;
mod rank;
#[cfg(test)]
mod tests;

use std::iter::repeat_with;

use self::rank::Ranker;
use crate::cases::generate::{Family, Generator, GeneratorError};
use crate::cases::sweep::Sweep;
use crate::check::corpus::ContestCases;
use crate::jobs::stress::Grader;
use crate::model::{Case, Puzzle, take_cells, within_sums};

/// A file stops at either bound, so that a plain program stays far below a judge's time limit.
const FILE_CASES: usize = 100;
const FILE_CELLS: usize = 30_000;

/// A file of plain generated cases stops at this many cells, since every answer must be confirmed.
const GENERATED_FILE_CELLS: usize = 10_000;

/// A set ends with this many files of mixed cases, or fewer if it would pass [`SET_FILES`].
const MIXED_FILES: usize = 8;
const SET_FILES: usize = 99;

/// The most cells in a case that ends a file, in a case of a mixed file, and in one of a family's file.
const SMALL: usize = 30;
const MEDIUM: usize = 400;
const LARGE: usize = 10_000;

/// A file ends with this many small cases, if it may hold them.
const TAIL_CASES: usize = 3;

/// A case that stands alone in its file is the best of this many.
const CHOICES: usize = 4;

/// The most candidates in the sweep of the smallest cases. They are so quick that one file takes
/// all of them.
const SWEEP_CANDIDATES: u64 = 3000;

pub(crate) struct TestFile {
    /// What it tests.
    pub(crate) name: String,
    pub(crate) cases: Vec<Case>,
}

impl TestFile {
    /// Whether the set does not reach the puzzle's limits without it.
    pub(crate) fn is_at_the_limits(&self) -> bool {
        ["limits", "large-", "worst-", GENERATED].iter().any(|start| self.name.starts_with(start))
    }
}

/// The name of a file that holds one of the statement's samples.
pub(crate) const SAMPLE: &str = "sample";

/// The name of a file from the setter's generator.
pub(super) const GENERATED: &str = "generated";

pub(super) fn samples(puzzle: &Puzzle) -> Vec<TestFile> {
    let samples = ContestCases::of(puzzle).samples.into_iter();
    samples.map(|cases| TestFile { name: SAMPLE.to_owned(), cases }).collect()
}

/// The files of a set. Each [`SAMPLE`] comes first. It fails if no legal case can be generated.
///
/// A puzzle without rules needs the grader of a `reference`, whose answers and speed guide the choice.
pub(crate) fn plan(
    puzzle: &Puzzle,
    reference: Option<&Grader<'_>>,
    seed: u64,
    threads: usize,
) -> Result<Vec<TestFile>, GeneratorError> {
    let mut set = Plan::new(puzzle, Ranker { reference, waits_up_to: 0 }, seed, threads)?;
    set.files.extend(samples(puzzle));
    set.add("regressions", ContestCases::of(puzzle).regressions);
    if set.has_long_files() {
        let smallest = Sweep::within(puzzle, SWEEP_CANDIDATES).into_cases();
        set.add_file("all-smallest", smallest.take(puzzle.shape().most_cases).collect());
    }
    if reference.is_some() {
        set.add_varied_files();
    } else {
        set.add_fault_files();
        set.add_steered_files();
    }
    for Family { name, .. } in Family::of(puzzle) {
        // A promise may rule a family out.
        if let Ok(generator) = set.generator(LARGE).family(name) {
            set.add_generated_file(&format!("family-{name}"), &generator);
        }
    }
    set.ranker.waits_up_to = set.largest_answered();
    set.add_limits();
    set.add_champions();
    set.add_large_files();
    set.ranker.waits_up_to = 0;
    if set.has_long_files() {
        set.add_long_file();
    }
    for _ in 0..MIXED_FILES.min(SET_FILES.saturating_sub(set.files.len())) {
        set.add_generated_file("mixed", &set.generator(MEDIUM));
    }
    // A puzzle may have so few cases that the set can hold them all.
    let sweep = Sweep::within(puzzle, MIXED_FILES as u64);
    if !set.has_long_files() && sweep.cells() >= puzzle.shape().most_volume() {
        set.add("all-smallest", sweep.into_cases());
    }
    Ok(set.files)
}

/// A test set while it is being put together.
struct Plan<'a> {
    puzzle: &'a Puzzle,
    ranker: Ranker<'a>,
    seed: u64,
    threads: usize,
    /// A generator that is known to give legal cases.
    proven: Generator,
    /// How many cases have been generated, so that no index is used twice.
    drawn: u64,
    files: Vec<TestFile>,
}

impl<'a> Plan<'a> {
    fn new(
        puzzle: &'a Puzzle,
        ranker: Ranker<'a>,
        seed: u64,
        threads: usize,
    ) -> Result<Self, GeneratorError> {
        let proven = Generator::of(puzzle).up_to(MEDIUM).proven()?;
        Ok(Self { puzzle, ranker, seed, threads, proven, drawn: 0, files: Vec::new() })
    }

    fn generator(&self, most_cells: usize) -> Generator {
        self.proven.clone().up_to(most_cells)
    }

    fn has_long_files(&self) -> bool {
        self.puzzle.shape().most_cases >= FILE_CASES
    }

    fn draw(&mut self, generator: &Generator) -> Case {
        self.drawn += 1;
        generator.case(self.seed, self.drawn)
    }

    /// Adds as many files as `cases` need.
    fn add(&mut self, name: &str, cases: impl IntoIterator<Item = Case>) {
        let mut cases = cases.into_iter();
        while let file @ [_, ..] = &take_cells(&mut cases, FILE_CASES, FILE_CELLS)[..] {
            self.add_file(name, file.to_vec());
        }
    }

    /// Adds `cases` as one file, unless the set has it. Where there is room, small cases are appended
    /// to expose what the others have left in a program's arrays.
    fn add_file(&mut self, name: &str, mut cases: Vec<Case>) {
        let ranker = self.ranker;
        // Large cases were answered when they were chosen.
        cases.retain(|case| case.volume() > FILE_CELLS || ranker.is_fit(case));
        if cases.is_empty() {
            return;
        }
        let (room, small) = (self.puzzle.shape().most_cases - cases.len(), self.generator(SMALL));
        let tail = repeat_with(|| self.draw(&small)).take(room.min(TAIL_CASES));
        cases.extend(tail.filter(|case| ranker.is_fit(case)));
        cases.truncate(within_sums(&cases));
        if self.files.iter().all(|file| file.cases != cases) {
            self.files.push(TestFile { name: name.to_owned(), cases });
        }
    }

    fn add_generated_file(&mut self, name: &str, generator: &Generator) {
        let ranker = self.ranker;
        let choices = if self.has_long_files() { 1 } else { CHOICES };
        let chosen = repeat_with(|| ranker.best((0..choices).map(|_| self.draw(generator))));
        let cases =
            take_cells(&mut chosen.take(FILE_CASES).flatten(), FILE_CASES, GENERATED_FILE_CELLS);
        self.add_file(name, cases);
    }
}
