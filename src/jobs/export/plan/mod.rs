//! Which files a test set has, and which cases go into each.

mod rank;
mod shaped;

use crate::cases::generate::{Family, Generator, GeneratorError, champions};
use crate::cases::sweep::Sweep;
use crate::check::corpus::ContestCases;
use crate::check::faults;
use crate::jobs::stress::Grader;
use crate::model::{AnyPuzzle, Case, Grid, PuzzleRef, Size, count_cells, take_cells};
use crate::support::parallel;

/// A file stops at either bound, so that a plain program stays far below a judge's time limit.
const FILE_CASES: usize = 100;
const FILE_CELLS: usize = 30_000;

/// The cases and cells of the one long file, which outgrows a buffer of 64 KiB.
const LONG_FILE: (usize, usize) = (2000, 140_000);

/// Files of mixed cases are added up to either bound. The first keeps the set under 2 MB.
const SET_CELLS: usize = 1_600_000;
const SET_FILES: usize = 99;

/// The most candidates in the sweep of the smallest cases. They are so quick that one file takes
/// all of them.
const SWEEP_CANDIDATES: u64 = 3000;

/// How many generated cases are tried to catch each catalogued fault. To miss one for this long
/// would be a flaw of the generator.
const HUNT_CASES: u64 = 200_000;

pub(crate) struct TestFile<P> {
    /// What it tests.
    pub(crate) name: String,
    pub(crate) cases: Vec<Case<P>>,
}

/// The name of a file that holds one of the statement's samples.
pub(crate) const SAMPLE: &str = "sample";

/// The files of a set. Each [`SAMPLE`] comes first. It fails if no legal case can be generated.
///
/// A puzzle without rules needs the grader of a `reference`, whose answers and speed guide the choice.
pub(crate) fn plan<P: AnyPuzzle>(
    puzzle: &PuzzleRef<P>,
    reference: Option<&Grader<'_, P>>,
    seed: u64,
    threads: usize,
) -> Result<Vec<TestFile<P>>, GeneratorError> {
    if puzzle.generate.is_none() {
        return shaped::plan(puzzle, rank::Ranker { reference }, seed, threads);
    }
    let mut set = Set { puzzle, files: Vec::new(), seed, drawn: 0 };
    let ContestCases { samples, regressions } = ContestCases::of(puzzle);
    set.files.extend(samples.into_iter().map(|cases| TestFile { name: SAMPLE.to_owned(), cases }));
    set.add("regressions", regressions.into_iter());
    set.add_file("all-smallest", Sweep::within(puzzle, SWEEP_CANDIDATES).into_cases().collect());

    let generator = Generator::of(puzzle);
    let catches = faults::hunt(puzzle, |index| generator.case(seed, index), HUNT_CASES);
    let shrunk = |index: u64| {
        catches[index as usize]
            .as_ref()
            .map(|catch| puzzle.faults()[index as usize].shrunk(catch.file.clone()))
    };
    for (fault, cases) in
        puzzle.faults().iter().zip(parallel::collect(threads, catches.len() as u64, shrunk))
    {
        set.add_file(&format!("fault-{}", fault.name), cases.unwrap_or_default());
    }

    for Family { name: family, .. } in Family::of(puzzle) {
        let generator = Generator::of(puzzle).family(family).expect("the puzzle has it");
        set.add_generated_file(&format!("family-{family}"), &generator);
    }
    set.add("limits", cases_at_the_limits(puzzle, seed));
    set.add("extremes", champions(puzzle).flat_map(|(_, case)| symmetries(case())));
    set.add(
        "every-parameter",
        champions(puzzle).take(2).flat_map(|(_, case)| case().with_other_parameters()),
    );
    set.add_stale_state_files(&generator);
    while set.cells() + FILE_CELLS < SET_CELLS && set.files.len() < SET_FILES {
        set.add_generated_file("mixed", &generator);
    }
    Ok(set.files)
}

/// A test set while it is being put together.
struct Set<'a, P> {
    puzzle: &'a PuzzleRef<P>,
    files: Vec<TestFile<P>>,
    seed: u64,
    /// How many cases have been generated, so that no index is used twice.
    drawn: u64,
}

impl<P: AnyPuzzle> Set<'_, P> {
    fn cells(&self) -> usize {
        self.files.iter().map(|file| count_cells(&file.cases)).sum()
    }

    fn draw(&mut self, generator: &Generator<P>) -> Case<P> {
        self.drawn += 1;
        generator.case(self.seed, HUNT_CASES + self.drawn)
    }

    /// Adds as many files as `cases` need.
    fn add(&mut self, name: &str, mut cases: impl Iterator<Item = Case<P>>) {
        while let file @ [_, ..] = &take_file(&mut cases)[..] {
            self.add_file(name, file.to_vec());
        }
    }

    /// Adds one file of new cases from `generator`.
    fn add_generated_file(&mut self, name: &str, generator: &Generator<P>) {
        let cases = take_file(&mut std::iter::repeat_with(|| self.draw(generator)));
        self.add_file(name, cases);
    }

    /// Adds files that expose state which a program carries from case to case: a visited set, a
    /// stamp in a byte, an input buffer.
    fn add_stale_state_files(&mut self, generator: &Generator<P>) {
        // The champion of the most states leaves its mark on every cell.
        let Some(full) = champions(self.puzzle).last().map(|(_, case)| case()) else { return };
        let largest = Generator::of(self.puzzle)
            .size(full.grid().size())
            .expect("the champion has this size");
        let pairs = std::iter::repeat_with(|| [full.clone(), self.draw(&largest)]).flatten();
        let cases =
            take_file(&mut pairs.zip(0..).filter_map(|(case, index)| {
                if index % 4 == 0 { case.reversed() } else { Some(case) }
            }));
        self.add_file("after-a-full-grid", cases);

        let side = self.puzzle.shape().min_side() + 1;
        let tiny = Generator::of(self.puzzle)
            .size(Size { height: side, width: side })
            .expect("the contest allows it");
        // Full grids stand about 256 cases apart, where a stamp in a byte comes round again.
        let mut cases: Vec<_> = (0..258)
            .map(|index| if (1..254).contains(&index) { self.draw(&tiny) } else { full.clone() })
            .collect();
        let mut modest = std::iter::repeat_with(|| self.draw(generator))
            .filter(|case| case.grid().size().area() <= 400);
        cases.extend(take_cells(&mut modest, LONG_FILE.0, LONG_FILE.1));
        self.add_file("many-cases", cases);
    }

    /// Adds `cases` as one file. Three ever smaller cases are appended, to expose what the others
    /// have left in a program's arrays.
    fn add_file(&mut self, name: &str, mut cases: Vec<Case<P>>) {
        let shape = self.puzzle.shape();
        let side = |more: usize| shape.max_side().min(shape.min_side() + more);
        for (taller, wider) in [(7, 6), (2, 4), (1, 1)] {
            let size = Size { height: side(taller), width: side(wider) };
            cases.push(
                self.draw(&Generator::of(self.puzzle).size(size).expect("the contest allows it")),
            );
        }
        self.files.push(TestFile { name: name.to_owned(), cases });
    }
}

/// Takes as many cases as make one file.
fn take_file<P: AnyPuzzle>(cases: &mut impl Iterator<Item = Case<P>>) -> Vec<Case<P>> {
    take_cells(cases, FILE_CASES, FILE_CELLS)
}

/// Cases with each side and parameter at either end of its range, on an open grid and in a maze.
fn cases_at_the_limits<P: AnyPuzzle>(
    puzzle: &PuzzleRef<P>,
    seed: u64,
) -> impl Iterator<Item = Case<P>> {
    let (min, max) = (puzzle.shape().min_side(), puzzle.shape().max_side());
    let sizes = [
        (max, max),
        (min, max),
        (max, min),
        (max - 1, max),
        (min, min),
        (max, max - 1),
        (min, min + 1),
        (min + 1, min),
    ];
    let generators = sizes.into_iter().flat_map(|(height, width)| {
        ["open", "maze"].map(|family| {
            Generator::of(puzzle).family(family).and_then(|it| it.size(Size { height, width }))
        })
    });
    generators.flatten().zip(0..).flat_map(move |(generator, index)| {
        let case = generator.case(seed, index);
        puzzle
            .shape()
            .parameter_ends()
            .into_iter()
            .filter_map(move |parameters| case.with_parameters(&parameters))
    })
}

/// `case` as it is, with its markers exchanged, mirrored and transposed, since a solver may be weak
/// in only one direction.
fn symmetries<P: AnyPuzzle>(case: Case<P>) -> impl Iterator<Item = Case<P>> {
    let changes: [fn(&Grid) -> Grid; 2] = [Grid::mirrored, Grid::transposed];
    let changed = changes.map(|change| case.with_grid(change(case.grid())));
    [case.reversed(), Some(case)].into_iter().chain(changed).flatten()
}
