//! Plausible wrong solvers, and how soon generated cases catch them.
//!
//! They measure the generator's strength, and `stress` uses them to name a program's mistake. The
//! test set that `export` writes must reject each of them.

use super::FILE_CASES;
use crate::cases::shrink::shrink;
use crate::model::{AnyPuzzle, Case, Fault, PuzzleRef, answers};

impl<P: AnyPuzzle> Fault<P> {
    /// Shrinks `cases` to a small file that this solver still answers wrongly.
    pub(crate) fn shrunk(&self, cases: Vec<Case<P>>) -> Vec<Case<P>> {
        shrink(cases, |cases| {
            answers(cases).is_some_and(|answers| self.first_miss(cases, &answers).is_some())
        })
    }
}

/// Where a fault was first caught.
pub(crate) struct Catch<P> {
    /// How many cases were tried, including the one that caught the fault.
    pub(crate) cases: u64,
    /// The file of that case, up to and including it.
    pub(crate) file: Vec<Case<P>>,
}

/// For each fault of the catalogue, its first catch among `limit` cases.
pub(crate) fn hunt<P: AnyPuzzle>(
    puzzle: &PuzzleRef<P>,
    case: impl Fn(u64) -> Case<P>,
    limit: u64,
) -> Vec<Option<Catch<P>>> {
    let faults = &puzzle.faults;
    let mut catches: Vec<_> = faults.iter().map(|_| None).collect();
    for first in (0..limit).step_by(FILE_CASES as usize) {
        let cases = (first..limit).take(FILE_CASES as usize).map(&case);
        let (answers, file): (Vec<_>, Vec<_>) =
            cases.filter_map(|case| Some((case.answer().ok()?, case))).unzip();
        for (fault, catch) in faults.iter().zip(&mut catches).filter(|(_, catch)| catch.is_none()) {
            let miss = fault.first_miss(&file, &answers);
            *catch = miss.map(|index| Catch {
                cases: first + index as u64 + 1,
                file: file[..=index].to_vec(),
            });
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
    use crate::model::Puzzle;
    use crate::testing::puzzle;
    use crate::{Check, Generator};

    crate::testing::for_every_puzzle!(generated_cases_catch_every_fault_and_it_shrinks);

    fn generated_cases_catch_every_fault_and_it_shrinks<P: Puzzle>() {
        let puzzle = &puzzle::<P>();
        assert!(puzzle.faults.len() >= 15);
        let generator = Generator::<P>::new();
        for (fault, catch) in
            puzzle.faults.iter().zip(hunt(puzzle, |index| generator.case(1, index), 20_000))
        {
            let file = catch.unwrap_or_else(|| panic!("{} is not caught", fault.name)).file;
            // Path's largest grids take seconds each to shrink. `.ci/export` does that.
            if file.last().unwrap().grid().size().area() > 5000 {
                continue;
            }
            let shrunk = fault.shrunk(file);
            let fails =
                |cases: &[Case<P>]| fault.first_miss(cases, &answers(cases).unwrap()).is_some();
            assert!(fails(&shrunk) && shrunk.len() <= 2, "{}: {shrunk:?}", fault.name);
            Check::new().cases(&shrunk).unwrap();
            let mut shrinker = Shrinker::new(shrunk);
            assert!(
                std::iter::from_fn(|| shrinker.propose()).all(|simpler| !fails(&simpler)),
                "{}",
                fault.name
            );
        }
    }
}
