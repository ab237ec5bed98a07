//! The test set of a puzzle file.
//!
//! Such a file often holds one case, and its largest grids take seconds to confirm. So a set has few
//! cases, and each is chosen from several: the small ones for the mistakes that they reject, and the
//! others for their high answers, which come of long routes.

use std::collections::BTreeMap;
use std::iter::repeat_with;

use super::rank::Ranker;
use super::{FILE_CASES, FILE_CELLS, LONG_FILE, SAMPLE, SET_FILES, SWEEP_CANDIDATES, TestFile};
use crate::cases::generate::{Family, Generator, GeneratorError};
use crate::cases::sweep::Sweep;
use crate::check::corpus::ContestCases;
use crate::check::faults::witnesses;
use crate::model::{
    AnyPuzzle, COL, Case, Fault, PuzzleRef, ROW, Size, answers, count_cells, take_cells,
};
use crate::support::parallel;

/// The most cells in a small case, in a modest one, and in a case of a family's file.
const SMALL: usize = 30;
const MODEST: usize = 400;
const MEDIUM: usize = 10_000;

/// A case that stands alone in its file is the best of this many.
const CHOICES: usize = 4;

/// Without rules, this many cases are drawn to find some with different answers.
const VARIED_DRAWS: usize = 200;

/// The most files of cases that are chosen for the mistakes that they reject, and of mixed cases.
const STEERED_FILES: usize = 16;
const MIXED_FILES: usize = 8;

/// The large cases have about this many cells together, though there are always three.
const LARGE_CELLS: usize = 8_000_000;

/// The family of each large case, and whether its numbers are raised to their limits. The first has
/// the most layers too, and sets the size of the others.
const LARGE: [(&str, bool); 8] = [
    ("largest", false),
    ("open", true),
    ("serpentine", true),
    ("random", true),
    ("maze", true),
    ("unreachable", true),
    ("braid", false),
    ("dense", false),
];

pub(super) fn plan<P: AnyPuzzle>(
    puzzle: &PuzzleRef<P>,
    ranker: Ranker<'_, P>,
    seed: u64,
    threads: usize,
) -> Result<Vec<TestFile<P>>, GeneratorError> {
    let generator = Generator::of(puzzle).up_to(MODEST).proven()?;
    let ContestCases { samples, regressions } = ContestCases::of(puzzle);
    let files = samples.into_iter().map(|cases| TestFile { name: SAMPLE.to_owned(), cases });
    let small = generator.clone().up_to(SMALL);
    let mut set = Set { puzzle, ranker: &ranker, files: files.collect(), seed, small, drawn: 0 };
    set.add("regressions", regressions);
    if set.has_long_files() {
        let smallest = Sweep::within(puzzle, SWEEP_CANDIDATES).into_cases();
        set.add_file("all-smallest", smallest.take(puzzle.shape().most_cases).collect());
    }
    if ranker.reference.is_some() {
        set.add_varied_files(&generator);
    } else {
        set.add_fault_files(threads);
        set.add_steered_files(&generator);
    }

    let medium = generator.clone().up_to(MEDIUM);
    for Family { name, .. } in Family::of(puzzle) {
        // A promise may rule a family out.
        if let Ok(generator) = medium.clone().family(name) {
            set.add_generated_file(&format!("family-{name}"), &generator);
        }
    }
    set.add_limits();
    for (family, case) in large_cases(puzzle, &ranker, seed, threads) {
        set.add_file(&format!("large-{family}"), vec![case]);
    }
    if set.has_long_files() {
        let small = set.small.clone();
        let cases = take_cells(&mut repeat_with(|| set.draw(&small)), LONG_FILE.0, LONG_FILE.1);
        set.add_file("many-cases", cases);
    }
    for _ in set.files.len()..SET_FILES.min(set.files.len() + MIXED_FILES) {
        set.add_generated_file("mixed", &generator);
    }
    Ok(set.files)
}

/// A test set while it is being put together.
struct Set<'a, P: AnyPuzzle> {
    puzzle: &'a PuzzleRef<P>,
    ranker: &'a Ranker<'a, P>,
    files: Vec<TestFile<P>>,
    seed: u64,
    small: Generator<P>,
    /// How many cases have been generated, so that no index is used twice.
    drawn: u64,
}

impl<P: AnyPuzzle> Set<'_, P> {
    fn has_long_files(&self) -> bool {
        self.puzzle.shape().most_cases >= FILE_CASES
    }

    fn draw(&mut self, generator: &Generator<P>) -> Case<P> {
        self.drawn += 1;
        generator.case(self.seed, self.drawn)
    }

    /// Adds as many files as `cases` need.
    fn add(&mut self, name: &str, cases: Vec<Case<P>>) {
        let mut cases = cases.into_iter();
        while let file @ [_, ..] = &take_cells(&mut cases, FILE_CASES, FILE_CELLS)[..] {
            self.add_file(name, file.to_vec());
        }
    }

    /// Adds `cases` as one file, unless the set has it. Where there is room, small cases are appended
    /// to expose what the others have left in a program's arrays.
    fn add_file(&mut self, name: &str, mut cases: Vec<Case<P>>) {
        let ranker = self.ranker;
        // Large cases were answered when they were chosen.
        cases.retain(|case| case.grid().size().area() > FILE_CELLS || ranker.is_fit(case));
        if cases.is_empty() || self.files.iter().any(|file| file.cases == cases) {
            return;
        }
        let (room, small) = (self.puzzle.shape().most_cases - cases.len(), self.small.clone());
        cases.extend(
            repeat_with(|| self.draw(&small)).take(room.min(3)).filter(|it| ranker.is_fit(it)),
        );
        self.files.push(TestFile { name: name.to_owned(), cases });
    }

    fn add_generated_file(&mut self, name: &str, generator: &Generator<P>) {
        let choices = if self.has_long_files() { 1 } else { CHOICES };
        let ranker = self.ranker;
        let chosen = |_| ranker.best((0..choices).map(|_| self.draw(generator)));
        let cases = take_cells(&mut (0..FILE_CASES).filter_map(chosen), FILE_CASES, FILE_CELLS / 3);
        self.add_file(name, cases);
    }

    /// Adds cases that all have different answers, spread evenly from the lowest to the highest.
    fn add_varied_files(&mut self, generator: &Generator<P>) {
        let (ranker, small) = (self.ranker, self.small.clone());
        let drawn = [&small, generator].into_iter().cycle().take(VARIED_DRAWS);
        let by_rank = BTreeMap::from_iter(drawn.filter_map(|it| ranker.ranked(self.draw(it))));
        let room = STEERED_FILES * self.puzzle.shape().most_cases.min(FILE_CASES);
        let step = by_rank.len().div_ceil(room).max(1);
        self.add("varied", by_rank.into_values().step_by(step).collect());
    }

    /// Adds the shrunk witness of each fault that no earlier one rejects.
    fn add_fault_files(&mut self, threads: usize) {
        let (puzzle, faults) = (self.puzzle, self.puzzle.faults());
        let shrunk = parallel::collect(threads, faults.len() as u64, |index| {
            let fault = &faults[index as usize];
            Some(fault.shrunk(vec![fault.known_witness(puzzle)?]))
        });
        let mut files =
            Vec::from_iter(faults.iter().zip(shrunk).filter_map(|(it, file)| Some((it, file?))));
        // The mistakes that need the largest cases come first, since those reject many others.
        files.sort_by_key(|(_, file)| std::cmp::Reverse(count_cells(file)));
        let mut kept: Vec<Vec<Case<P>>> = Vec::new();
        for (fault, file) in files {
            if !kept.iter().any(|other| rejects(other, fault)) {
                self.add_file(&format!("fault-{}", fault.name), file.clone());
                kept.push(file);
            }
        }
    }

    /// Adds the witnesses and generated cases that reject the most faults. A fault counts for less
    /// each time, so the rare ones get several cases, and programs that merely resemble them fail too.
    fn add_steered_files(&mut self, generator: &Generator<P>) {
        let (puzzle, faults) = (self.puzzle, self.puzzle.faults());
        let cases =
            witnesses(puzzle, self.seed).chain(repeat_with(|| self.draw(generator)).take(50));
        let mut candidates = Vec::from_iter(cases.map(|case| {
            let file = std::slice::from_ref(&case);
            let rejected = (0..faults.len()).filter(|&index| rejects(file, &faults[index]));
            (Vec::from_iter(rejected), case)
        }));
        let (mut weights, mut chosen) = (vec![1_u64 << 40; faults.len()], Vec::new());
        while chosen.len() < STEERED_FILES * puzzle.shape().most_cases.min(FILE_CASES) {
            let worth =
                |&index: &usize| candidates[index].0.iter().map(|&it| weights[it]).sum::<u64>();
            let Some(index) = (0..candidates.len()).max_by_key(worth) else { break };
            let (rejected, case) = candidates.swap_remove(index);
            rejected.into_iter().for_each(|index| weights[index] /= 4);
            chosen.push(case);
        }
        self.add("steered", chosen);
    }

    /// Adds the grids with a side at its least, each with its numbers at one end of their limits.
    fn add_limits(&mut self) {
        let (shape, ranker) = (self.puzzle.shape(), self.ranker);
        let [(few_rows, rows), (few_cols, cols)] =
            [ROW, COL].map(|it| shape.lengths(it).into_inner());
        let sizes = [
            (few_rows, few_cols),
            (few_rows, cols),
            (rows, few_cols),
            (few_rows, cols.min(few_cols + 1)),
            (rows.min(few_rows + 1), few_cols),
        ];
        let mut cases = Vec::new();
        for (height, width) in sizes {
            let open = Generator::of(self.puzzle).family("open");
            let Ok(generator) = open.and_then(|it| it.size(Size { height, width })) else {
                continue;
            };
            for ends in shape.parameter_ends() {
                let drawn = (0..CHOICES).map(|_| self.draw(&generator));
                let case = ranker.best(drawn.map(|case| ranker.with_numbers(case, &ends)));
                cases.extend(case.filter(|case| !cases.contains(case)));
            }
        }
        self.add("limits", cases);
    }
}

/// Cases of the largest size that can be answered, each with its family.
fn large_cases<P: AnyPuzzle>(
    puzzle: &PuzzleRef<P>,
    ranker: &Ranker<'_, P>,
    seed: u64,
    threads: usize,
) -> Vec<(&'static str, Case<P>)> {
    let Ok(largest) = Generator::of(puzzle).up_to(MODEST).family(LARGE[0].0) else {
        return Vec::new();
    };
    let halved = |&cells: &usize| Some(cells / 2).filter(|&cells| cells >= MODEST);
    let first =
        std::iter::successors(Some(puzzle.shape().most_cells()), halved).find_map(|cells| {
            let generator = largest.clone().up_to(cells);
            let choices = if cells > LARGE_CELLS / 16 { 2 } else { CHOICES };
            let drawn = parallel::collect(threads, choices as u64, |index| {
                ranker.ranked(generator.case(!seed, index))
            });
            let fit = drawn.into_iter().flatten();
            fit.max_by_key(|(rank, case)| (case.grid().size().area(), *rank)).map(|(_, case)| case)
        });
    let Some(first) = first else { return Vec::new() };

    let [_, height, width] = first.header().sides;
    let count = (LARGE_CELLS / first.grid().size().area()).clamp(3, LARGE.len());
    let highest = puzzle.shape().parameter_ends().pop().unwrap_or_default();
    let others = parallel::collect(threads, count as u64 - 1, |index| {
        let (family, is_raised) = LARGE[index as usize + 1];
        let generator = largest.clone().family(family).ok()?.size(Size { height, width }).ok()?;
        let choices =
            if family == "unreachable" || height * width > LARGE_CELLS / 16 { 1 } else { CHOICES };
        let drawn = (0..choices)
            .map(|choice| generator.case(!seed, (index + 1) * CHOICES as u64 + choice as u64));
        let raised = |case| if is_raised { ranker.with_numbers(case, &highest) } else { case };
        Some((family, ranker.best(drawn.map(raised))?))
    });
    [(LARGE[0].0, first)].into_iter().chain(others.into_iter().flatten()).collect()
}

fn rejects<P: AnyPuzzle>(file: &[Case<P>], fault: &Fault<P>) -> bool {
    answers(file).is_some_and(|answers| fault.first_miss(file, &answers).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Limits, PuzzleFile};

    /// Its sides have unequal limits, and its second sample is beyond them.
    const CORRIDORS: &str = r##"
        input.lines = "rows cols\ngrid"
        input.limits = { rows = [1, 3], cols = [2, 7] }
        cells = { wall = "#", once = "SG" }
        walker = { start = "here == 'S'", goal = "here == 'G'" }
        output = {}
        sample = [
            { input = "1 2\nSG", output = 1 },
            { input = "1 8\nS......G", output = 7 },
            { input = "1 3\nS#G", output = -1 },
        ]
    "##;

    #[test]
    fn a_set_keeps_to_the_limits_reaches_them_and_rejects_every_fault() {
        for (framing, most) in [("", 1), ("input.cases = 'counted'\ninput.most_cases = 2", 2)] {
            let puzzle = format!("{framing}{CORRIDORS}");
            let puzzle =
                if most == 1 { puzzle } else { puzzle.replace("input = \"", "input = \"1\\n") };
            let puzzle = puzzle.parse::<PuzzleFile>().unwrap().0;
            let files = plan(&puzzle, Ranker { reference: None }, 1, 1).unwrap();
            assert_eq!(files.iter().filter(|file| file.name == SAMPLE).count(), 2);
            assert_eq!(files.iter().map(|file| file.cases.len()).max(), Some(most));

            let cases = || files.iter().flat_map(|file| &file.cases);
            assert!(cases().all(|case| case.legal_within(Limits::Contest).is_ok()));
            for sides in [[1, 3, 7], [1, 1, 7], [1, 3, 2], [1, 1, 2]] {
                assert!(cases().any(|case| case.header().sides == sides), "{sides:?}");
            }
            assert!(puzzle.faults().len() > 10);
            for fault in puzzle.faults() {
                assert!(files.iter().any(|file| rejects(&file.cases, fault)), "{}", fault.name);
            }
        }
    }
}
