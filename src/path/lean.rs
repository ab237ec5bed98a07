//! The reference for grids of any size.

use super::{END, Path, START, Steps, WALL};
use crate::case::Case;
use crate::engine::Refusal;
use crate::lean::fewest_steps;
use crate::recipe::Corridor;

pub(super) fn solve(case: &Case<Path>) -> Result<Steps, Refusal> {
    Ok(Steps(fewest_steps(case.grid(), WALL, case.marker(START), case.marker(END))))
}

/// The answer if the start of `case` lay at the end of `corridor`.
pub(super) fn after_corridor(corridor: &Corridor, case: &Case<Path>) -> Result<Steps, Refusal> {
    Ok(Steps(solve(case)?.0.map(|steps| corridor.steps() + steps)))
}
