//! The files at the edges of a puzzle's limits: the thinnest, the largest, the longest and the extreme.

use std::iter::{repeat_with, successors};

use super::{CHOICES, FILE_CASES, FILE_CELLS, LARGE, Plan, SMALL, TestFile};
use crate::cases::generate::{Generator, champions};
use crate::cases::worst::{LargestCases, WorstFiles};
use crate::model::{COL, Case, Grid, ROW, Size, take_cells};
use crate::support::parallel;

/// The one long file outgrows a buffer of 64 KiB. It stops at either of the first two bounds, and no
/// case that is drawn for it has more cells than the third.
const LONG_FILE_CASES: usize = 2000;
const LONG_FILE_CELLS: usize = 140_000;
const LONG_FILE_CASE_CELLS: usize = 100;

/// The large files have about this many cells together, though there are always three.
const LARGE_FILES_CELLS: usize = 8_000_000;

/// The family of each large file, and whether its parameters are raised to their limits.
const LARGE_FILES: [(&str, bool); 8] = [
    ("largest", false),
    ("open", true),
    ("serpentine", true),
    ("random", true),
    ("maze", true),
    ("unreachable", true),
    ("dense", true),
    ("braid", false),
];

impl Plan<'_> {
    /// The cells of the largest case that the reference answers if it is waited for. Sizes climb by
    /// steps, so that a reference which is too slow for the limits still gets as near as it can.
    pub(super) fn largest_answered(&mut self) -> usize {
        let (Some(reference), most) = (self.ranker.reference, self.puzzle.shape().most_volume())
        else {
            return usize::MAX;
        };
        let quarter = |&cells: &usize| Some(cells / 4).filter(|&cells| cells > SMALL / 4);
        let mut reach = 0;
        for cells in Vec::from_iter(successors(Some(most), quarter)).into_iter().rev() {
            let case = self.draw(&self.generator(cells).favouring("largest"));
            let is_quick = reference.has_fallen_behind() && reference.is_within_reach(&case);
            // A reference that fails is reported when the files are answered.
            if !is_quick && matches!(reference.needed_output(&[case]), Ok(None)) {
                break;
            }
            reach = cells;
        }
        reach
    }

    /// Adds grids with their sides at or beside the limits, each with its numbers at one end of theirs.
    pub(super) fn add_limits(&mut self) {
        let (shape, ranker) = (self.puzzle.shape(), self.ranker);
        let [(few_rows, rows), (few_cols, cols)] =
            [ROW, COL].map(|it| shape.lengths(it).into_inner());
        let mut sizes = vec![
            (few_rows, few_cols),
            (few_rows, cols),
            (rows, few_cols),
            (few_rows, cols.min(few_cols + 1)),
            (rows.min(few_rows + 1), few_cols),
        ];
        let mut families = vec!["open"];
        // Otherwise these cases would take many files or much time, and the large files stand in for them.
        if self.has_long_files() && shape.most_volume() <= LARGE {
            sizes.extend([(rows, cols), (rows - 1, cols), (rows, cols - 1)]);
            families.push("maze");
        }
        let mut cases = Vec::new();
        for (height, width) in sizes {
            let generator =
                |name| Generator::of(self.puzzle).family(name)?.size(Size { height, width });
            for generator in Vec::from_iter(families.iter().copied().flat_map(generator)) {
                for ends in shape.parameter_ends() {
                    let drawn = (0..CHOICES).map(|_| self.draw(&generator));
                    let case = ranker.best(drawn.map(|case| ranker.with_numbers(case, &ends)));
                    cases.extend(case.filter(|case| !cases.contains(case)));
                }
            }
        }
        self.add("limits", cases);
    }

    /// Adds the champions, if the puzzle has any.
    pub(super) fn add_champions(&mut self) {
        let puzzle = self.puzzle;
        self.add("extremes", champions(puzzle).flat_map(|(_, case)| symmetries(case())));
        let varied = champions(puzzle).take(2).flat_map(|(_, case)| case().with_other_parameters());
        self.add("every-parameter", varied);

        let Some(full) = self.full_grid() else { return };
        let largest =
            Generator::of(puzzle).size(full.grid().size()).expect("the champion has this size");
        let pairs = repeat_with(|| [full.clone(), self.draw(&largest)]).flatten().zip(0..);
        let mut cases = pairs
            .filter_map(|(case, index)| if index % 4 == 0 { case.reversed() } else { Some(case) });
        let cases = take_cells(&mut cases, FILE_CASES, FILE_CELLS);
        self.add_file("after-a-full-grid", cases);
    }

    /// The champion with the most states. A search of it marks every cell in a program's visited set.
    fn full_grid(&self) -> Option<Case> {
        champions(self.puzzle).last().map(|(_, case)| case())
    }

    /// Adds a file for each of several cases of the largest size that can be answered, and then the worst
    /// files.
    pub(super) fn add_large_files(&mut self) {
        let (shape, ranker) = (self.puzzle.shape(), self.ranker);
        let half = |&cells: &usize| Some(cells / 2).filter(|&cells| cells > SMALL / 4);
        let Some(largest) = successors(Some(shape.most_volume()), half)
            .map(|cells| LargestCases::new(self.puzzle, &self.proven, cells, self.seed))
            .find(|largest| ranker.ranked(largest.first.clone()).is_some())
        else {
            return;
        };
        let cells = largest.first.volume();
        let count = (LARGE_FILES_CELLS / cells).clamp(3, LARGE_FILES.len());
        let highest = shape.parameter_ends().pop().unwrap_or_default();
        let chosen = parallel::collect(self.threads, count as u64, |index| {
            let (family, is_raised) = LARGE_FILES[index as usize];
            let is_chosen = family != "unreachable" && cells <= LARGE_FILES_CELLS / 16;
            let drawn = largest.of_family(family, if is_chosen { CHOICES } else { 1 });
            let raised = |case| if is_raised { ranker.with_numbers(case, &highest) } else { case };
            let best = ranker.best(drawn.into_iter().map(raised));
            Some((family, best.or_else(|| (index == 0).then(|| largest.first.clone()))?))
        });
        let chosen = Vec::from_iter(chosen.into_iter().flatten());
        for (family, case) in &chosen {
            self.add_file(&format!("large-{family}"), vec![case.clone()]);
        }
        let of_family = |name: &str| Some(chosen.iter().find(|it| it.0 == name)?.1.clone());
        for (name, cases) in WorstFiles::repeating(&largest, of_family).iter() {
            if self.files.iter().all(|file| file.cases != cases) {
                self.files.push(TestFile { name: format!("worst-{name}"), cases });
            }
        }
    }

    /// Adds a file that exposes what a program carries from case to case, such as a full input buffer
    /// or a visited set that is marked with the case's number.
    pub(super) fn add_long_file(&mut self) {
        let ([tiny, small], mut cases) =
            ([9, LONG_FILE_CASE_CELLS].map(|it| self.generator(it)), Vec::new());
        if let Some(full) = self.full_grid() {
            // Full grids stand about 256 cases apart, where a number in a byte comes round again.
            let case =
                |index| if (1..254).contains(&index) { self.draw(&tiny) } else { full.clone() };
            cases.extend((0..258).map(case));
        }
        let mut drawn = repeat_with(|| self.draw(&small));
        cases.extend(take_cells(&mut drawn, LONG_FILE_CASES, LONG_FILE_CELLS));
        self.add_file("many-cases", cases);
    }
}

/// `case` as it is, with its markers exchanged, mirrored and transposed, since a solver may be weak
/// in only one direction.
fn symmetries(case: Case) -> impl Iterator<Item = Case> {
    let changes: [fn(&Grid) -> Grid; 2] = [Grid::mirrored, Grid::transposed];
    let changed = changes.map(|change| case.with_grid(change(case.grid())));
    [case.reversed(), Some(case)].into_iter().chain(changed).flatten()
}
