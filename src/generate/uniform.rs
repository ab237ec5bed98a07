//! The generator that a contestant would write. It is the baseline for ours.

use super::Dice;
use crate::case::Case;
use crate::format::Parameter;
use crate::grid::{Grid, Pos, Size};
use crate::puzzle::Puzzle;

/// Sides, parameters and markers drawn uniformly, and 30% walls.
pub(crate) fn uniform_case<P: Puzzle>(seed: u64, index: u64) -> Case<P> {
    let (format, mut dice) = (P::FORMAT, Dice::seeded(seed, index));
    let [height, width] = [(); 2].map(|()| dice.between(format.min_side.max(2), format.max_side));
    let size = Size { height, width };
    let parameters = any_parameters::<P>(&mut dice);
    let places: Vec<_> = format.marker_places(size).collect();
    loop {
        let is_border = |pos: Pos| format.enclosed && size.edges_at(pos) > 0;
        let mut grid = Grid::from_fn(size, |pos| {
            if is_border(pos) || dice.below(10) < 3 { format.wall } else { format.open }
        });
        for &(marker, _) in format.markers {
            grid[dice.pick(&places)] = marker;
        }
        if let Some(case) = Case::new(grid, &parameters).ok().filter(Case::is_legal) {
            return case;
        }
    }
}

/// Any value within the contest's limits for each parameter.
pub(super) fn any_parameters<P: Puzzle>(dice: &mut Dice<'_>) -> Vec<u32> {
    let any = |&Parameter { min, max, .. }| dice.between(min as usize, max as usize) as u32;
    P::FORMAT.parameters.iter().map(any).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    crate::testing::for_every_puzzle!(uniform_cases_are_legal);

    fn uniform_cases_are_legal<P: Puzzle>() {
        assert!((0..100).all(|index| uniform_case::<P>(1, index).is_legal()));
    }
}
