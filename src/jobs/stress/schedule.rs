//! The cases of a hunt, in order, and how many of them go into one run.

use std::time::Duration;

use crate::cases::generate::{Generator, champions};
use crate::cases::sweep::Sweep;
use crate::check::corpus::ContestCases;
use crate::model::{AnyPuzzle, Case, PuzzleRef, Shape, take_cells};

/// The candidates of the sweep that comes early, and of the one that is mixed into the rest.
const SWEEPS: [u64; 2] = [3000, 60_000];

/// A run has no more cases, however fast the program: its start-up is then a small part of it.
const MOST_CASES: usize = 4096;

/// The first files: the sample, then the rest of the corpus.
pub(super) fn opening<P: AnyPuzzle>(puzzle: &PuzzleRef<P>) -> Vec<Vec<Case<P>>> {
    let ContestCases { sample, regressions } = ContestCases::of(puzzle);
    [sample, regressions].into_iter().filter(|file| !file.is_empty()).collect()
}

/// The cases after the opening, without end. They depend on the seed alone.
pub(super) fn cases<P: AnyPuzzle>(
    puzzle: &PuzzleRef<P>,
    seed: u64,
) -> impl Iterator<Item = Case<P>> {
    let [small, large] = SWEEPS.map(|candidates| Sweep::within(puzzle, candidates));
    let mut rest_of_large = (small.candidates() as u64..large.candidates() as u64)
        .filter_map(move |index| large.case(index));
    let mut small = small.into_cases();
    let mut champions = champions(puzzle).map(|(_, case)| case());
    let generator = Generator::of(puzzle);
    // A program that is too slow for a whole sweep must still meet large cases.
    (0..).map(move |index| {
        let other = match index % 16 {
            0 => champions.next(),
            1 => None,
            2..6 => small.next().or_else(|| rest_of_large.next()),
            _ => small.next(),
        };
        other.unwrap_or_else(|| generator.case(seed, index))
    })
}

/// The size of a run, which follows the program's speed.
pub(super) struct Pace {
    cells: usize,
}

impl Pace {
    const MOST_CELLS: usize = 1 << 20;

    pub(super) fn new(shape: &Shape) -> Self {
        Self { cells: 2 * shape.max_side().pow(2) }
    }

    /// At least one case, unless there are none.
    pub(super) fn take<P: AnyPuzzle>(
        &self,
        cases: &mut impl Iterator<Item = Case<P>>,
    ) -> Vec<Case<P>> {
        take_cells(cases, MOST_CASES, self.cells)
    }

    /// The last run took `work` beyond its start-up, and had `room` for it.
    pub(super) fn adjust(&mut self, work: Duration, room: Duration) {
        if work < room / 16 {
            self.cells *= 4;
        } else if work < room / 5 {
            self.cells *= 2;
        } else if work > room / 2 {
            self.cells /= 2;
        }
        self.cells = self.cells.clamp(1, Self::MOST_CELLS);
    }
}
