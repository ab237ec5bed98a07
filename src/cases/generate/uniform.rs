//! The generator that a contestant would write. It is the baseline for ours.

use crate::model::{AnyPuzzle, Case, Draft, Field, Grid, Header, Pos, PuzzleRef, Shape, Size};
use crate::support::random::Random;

/// A legal case whose sides, parameters and markers are drawn uniformly, with 30% walls.
pub(crate) fn uniform_case<P: AnyPuzzle>(puzzle: &PuzzleRef<P>, seed: u64, index: u64) -> Case<P> {
    let (shape, mut random) = (puzzle.shape(), Random::seeded(seed, index));
    let [height, width] =
        [(); 2].map(|()| random.between(shape.min_side().max(2), shape.max_side()));
    let size = Size { height, width };
    let header = Header::flat(size, any_parameters(shape, &mut random));
    let places: Vec<_> = shape.marker_places([1, height, width]).collect();
    loop {
        let is_border = |pos: Pos| shape.enclosed && size.edges_at(pos) > 0;
        let mut grid = Grid::from_fn(size, |pos| {
            if is_border(pos) || random.below(10) < 3 { shape.wall } else { shape.open }
        });
        for &(marker, _) in &shape.markers {
            grid[random.pick(&places)] = marker;
        }
        if let Some(case) =
            Case::of(puzzle, Draft { header: header.clone(), grid }).ok().filter(Case::is_legal)
        {
            return case;
        }
    }
}

/// Any value within the contest's limits for each parameter.
pub(super) fn any_parameters(shape: &Shape, random: &mut Random<'_>) -> Vec<i64> {
    let any = |&Field { min, max, .. }| random.number(min, max);
    shape.parameters.iter().map(any).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Puzzle;
    use crate::testing::puzzle;

    crate::testing::for_every_puzzle!(uniform_cases_are_legal);

    fn uniform_cases_are_legal<P: Puzzle>() {
        assert!((0..100).all(|index| uniform_case(&puzzle::<P>(), 1, index).is_legal()));
    }
}
