//! A small random change to a case, for searches in the neighbourhood of a known one.

use crate::model::{AnyPuzzle, Case, Pos};
use crate::support::random::Random;

impl<P: AnyPuzzle> Case<P> {
    /// A slightly different case: a marker moved, or up to three cells close together flipped.
    /// It is well-formed, but may break a promise.
    pub(crate) fn nudged(&self, random: &mut Random<'_>) -> Option<Self> {
        let (shape, size) = (self.shape(), self.grid().size());
        let near = |random: &mut Random<'_>, pos: Pos| Pos {
            row: (pos.row + random.below(3)).saturating_sub(1).min(size.height - 1),
            col: (pos.col + random.below(3)).saturating_sub(1).min(size.width - 1),
        };
        let mut pos = Pos { row: random.below(size.height), col: random.below(size.width) };
        if random.one_in(16) && !self.markers().is_empty() {
            let (mut grid, marker) = (self.grid().clone(), random.pick(self.markers()));
            grid.swap(marker, if random.one_in(2) { near(random, marker) } else { pos });
            return self.with_grid(grid);
        }
        let mut case = self.clone();
        for _ in 0..random.between(1, 3) {
            if !shape.enclosed || size.edges_at(pos) == 0 {
                case.flip(pos);
            }
            pos = near(random, pos);
        }
        Some(case).filter(|case| case != self)
    }
}
