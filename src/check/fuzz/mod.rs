//! What the fuzz targets do with their bytes.

pub(crate) mod mutate;

use super::{Agreement, Check, Finding, Rigour};
use crate::cases::generate::{Generator, LOW_LIMIT_CELLS};
use crate::model::{Case, Limits, Puzzle};
use crate::support::random::Random;

/// A case with more [`states`] than this would keep the reference engines busy for seconds.
const STATE_BUDGET: u64 = 70_000;

/// The most cases in a generated file: enough to fill every lane of a kernel, and to refill some.
pub(crate) const MOST_CASES: usize = 40;

/// The most cells in a generated case, unless the limits are low enough to be fuzzed in full.
const MOST_CELLS: usize = 400;

/// The cases that a fuzzer's `bytes` stand for. Bytes that are a file of small cases stand for that file,
/// so the corpus can seed the fuzzer. Any others steer the generator.
pub(crate) fn cases_of(puzzle: &Puzzle, bytes: &[u8]) -> Vec<Case> {
    let file = puzzle.parse_cases(bytes).ok().filter(|cases| cases.iter().all(is_affordable));
    file.unwrap_or_else(|| generated(puzzle, bytes))
}

impl Check {
    /// Checks the cases that a fuzzer's `bytes` stand for. One that is too large to be checked passes.
    pub(crate) fn fuzz(&self, bytes: &[u8]) -> Result<(), Finding> {
        let cases = cases_of(&self.puzzle, bytes);
        let agreements = self.agreements(&cases, Rigour::Full)?;
        if agreements.iter().all(|it| it.answer.is_none()) {
            self.generator()?;
        }
        let lacks_a_solver = |(it, _): &(&Agreement, _)| !it.is_confirmed && it.absent.is_empty();
        let unchecked = agreements.iter().zip(cases.iter()).find(lacks_a_solver);
        unchecked.map_or(Ok(()), |(agreement, case)| Err(self.unconfirmed(case, agreement)))
    }
}

/// Whether the engines take `case`, and are quick enough on it for a fuzzer.
fn is_affordable(case: &Case) -> bool {
    case.within(case.puzzle().engine_limits).is_ok() && states(case) <= STATE_BUDGET
}

/// Generates a file from any bytes. The first sets the number of cases, which share the rest.
fn generated(puzzle: &Puzzle, bytes: &[u8]) -> Vec<Case> {
    let (&first, bytes) = bytes.split_first().unwrap_or((&0, &[]));
    // Mostly one case, since the fuzzer gets furthest with quick runs.
    let count = (usize::from(first) + MOST_CASES).saturating_sub(u8::MAX.into());
    let count = count.clamp(1, puzzle.shape().most_cases);
    let is_low = puzzle.shape().most_cells() <= LOW_LIMIT_CELLS;
    let most_cells = if is_low { LOW_LIMIT_CELLS } else { MOST_CELLS };
    // Many cases beyond the contest would take so long as to pass for a hang.
    let generator = Generator::of(puzzle).up_to(most_cells).within(if count == 1 {
        puzzle.engine_limits
    } else {
        Limits::Contest
    });
    let own = |index| &bytes[bytes.len() * index / count..bytes.len() * (index + 1) / count];
    (0..count).map(|index| generator.draw(Random::from_bytes(own(index)))).collect()
}

/// Estimates the states that a reference searches, as cells × parameters. A parameter counts only
/// up to three times the area, where the references cut it off.
fn states(case: &Case) -> u64 {
    let area = case.grid().size().area() as u64;
    let values = case.header().parameters.iter().map(|value| value.unsigned_abs());
    values.fold(area, |states, value| states.saturating_mul(value.clamp(1, 3 * area)))
}
