//! The search for *witnesses*: legal cases that a wrong solver answers wrongly.
//!
//! Nothing here depends on whether the solver was written by hand or derived from a puzzle file.

use crate::cases::climb::{EDIT_WORK, Edits, climb};
use crate::cases::generate::Generator;
use crate::cases::shrink::shrink;
use crate::model::{Case, Puzzle, Score, WrongSolver, count_cells};
use crate::support::random::Random;

/// For each round of [`steered_cases`], the most cells in the case from which a climb starts.
const ROUNDS: [usize; 4] = [20, 36, 64, 150];

/// The work of each of those climbs, which takes about a hundredth of a second.
const CLIMB_WORK: u64 = 150_000;

/// A climb lets a small case grow to this many cells.
const MOST_CELLS: usize = 80;

/// A climb's starting heat. On average it takes one in sixteen of the steps that lose a point, which
/// lets it leave a local maximum.
const HEAT: u64 = 125;

/// About this many edits are tried to vary a witness.
const VARYING_EDITS: u64 = 40;

/// Generated cases are tried in files of this many, since some mistakes need an earlier case.
const FILE_CASES: usize = 20;

impl WrongSolver {
    /// Shrinks `cases` to a small file that this solver still answers wrongly.
    pub(crate) fn shrunk(&self, cases: Vec<Case>) -> Vec<Case> {
        shrink(cases, |cases| self.fails_on(cases))
    }

    /// Edits `from` until this solver answers it wrongly, or this much `work` is done.
    pub(super) fn steer(&self, from: Case, work: u64, random: &mut Random<'_>) -> Option<Case> {
        let edits = Edits::Few { most_cells: from.grid().size().area().max(MOST_CELLS) };
        let (case, score) = climb(from, edits, HEAT, work, random, |case| self.score(case));
        score.is_goal.then_some(case)
    }

    /// Another witness, a few edits away from this one. Each new witness scores higher than the last.
    fn varied(&self, witness: Case, random: &mut Random<'_>) -> Case {
        let (cells, mut found) = (witness.grid().size().area(), 1..);
        let score = |case: &Case| {
            Score::of(self.fails_on(std::slice::from_ref(case)).then(|| found.next()).flatten())
        };
        let work = VARYING_EDITS * (EDIT_WORK + cells as u64);
        climb(witness, Edits::Few { most_cells: 4 * cells.max(16) }, 0, work, random, score).0
    }
}

/// The cases of the witnesses that the catalogue holds, the smallest witness first.
pub(crate) fn known_witnesses(puzzle: &Puzzle) -> Vec<Case> {
    let mut files = Vec::from_iter(puzzle.faults().iter().map(|fault| fault.witness(puzzle)));
    files.sort_by_cached_key(|file| count_cells(file));
    files.concat()
}

/// Different legal cases that show the catalogued faults. The catalogue is not made before the first
/// is asked for.
///
/// The known witnesses come first. Then each round finds one more for each fault, from ever larger
/// generated cases. Where that fails, it varies the known witness.
pub(crate) fn steered_cases(puzzle: &Puzzle, seed: u64) -> impl Iterator<Item = Case> {
    let round = move |(cells, round): (usize, u64)| {
        let faults = puzzle.faults();
        let generator =
            faults.first().and_then(|_| Generator::of(puzzle).up_to(cells).proven().ok());
        faults.iter().zip(round << 32..).filter_map(move |(fault, index)| {
            let (from, random) =
                (generator.as_ref()?.case(!seed, index), &mut Random::seeded(seed, index));
            let steered = fault.steer(from, CLIMB_WORK, random);
            steered.or_else(|| Some(fault.varied(fault.witness(puzzle).pop()?, random)))
        })
    };
    let (known, mut seen) =
        (std::iter::once_with(|| known_witnesses(puzzle)), rustc_hash::FxHashSet::default());
    let all = known.flatten().chain(ROUNDS.into_iter().zip(0..).flat_map(round));
    all.filter(move |case| seen.insert(case.to_string()))
}

/// Where a wrong solver was first caught.
pub(crate) struct Catch {
    /// How many cases were tried, including the one that caught it.
    pub(crate) cases: u64,
    /// That case, after as few of those before it as the mistake needs.
    pub(crate) witness: Vec<Case>,
}

/// For each of the `solvers`, its first catch among `limit` cases.
pub(crate) fn first_catches(
    solvers: &[&WrongSolver],
    case: impl Fn(u64) -> Option<Case>,
    limit: u64,
) -> Vec<Option<Catch>> {
    let mut catches: Vec<_> = solvers.iter().map(|_| None).collect();
    for first in (0..limit).step_by(FILE_CASES) {
        let cases = (first..limit).take(FILE_CASES).filter_map(&case);
        let (answers, file): (Vec<_>, Vec<_>) =
            cases.filter_map(|case| Some((case.answer().ok()?, case))).unzip();
        for (solver, catch) in solvers.iter().zip(&mut catches).filter(|(_, it)| it.is_none()) {
            let Some(last) = solver.first_miss(&file, &answers) else { continue };
            let start = (0..=last).rfind(|&start| solver.fails_on(&file[start..=last]));
            let witness = file[start.unwrap_or(0)..=last].to_vec();
            *catch = Some(Catch { cases: first + last as u64 + 1, witness });
        }
        if catches.iter().all(Option::is_some) {
            break;
        }
    }
    catches
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::shrink::Shrinker;
    use crate::check::Check;

    crate::testing::for_every_puzzle!(generated_cases_catch_every_fault_and_it_shrinks);

    fn generated_cases_catch_every_fault_and_it_shrinks(puzzle: &Puzzle) {
        assert!(puzzle.faults().len() >= 15);
        assert_eq!(puzzle.faults().len(), (puzzle.faults.candidates)(puzzle.shape()).len());
        for fault in puzzle.faults() {
            let file = fault.witness(puzzle);
            // Path's largest grids take seconds each to shrink. `.ci/export` does that.
            if file.last().unwrap().grid().size().area() > 5000 {
                continue;
            }
            let shrunk = fault.shrunk(file);
            assert!(fault.fails_on(&shrunk) && shrunk.len() <= 2, "{}: {shrunk:?}", fault.name);
            Check::of(puzzle).cases(&shrunk).unwrap();
            let mut shrinker = Shrinker::new(shrunk);
            let mut simpler = std::iter::from_fn(|| shrinker.propose());
            assert!(simpler.all(|cases| !fault.fails_on(&cases)), "{}", fault.name);
        }
    }
}
