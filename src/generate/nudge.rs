//! A small random change to a case, for those who search near one that is known.

use super::Dice;
use crate::case::Case;
use crate::grid::Pos;
use crate::puzzle::Puzzle;

impl<P: Puzzle> Case<P> {
    /// A slightly different case: a marker moved, or up to three cells close together flipped.
    /// It is well-formed, but may break a promise.
    pub(crate) fn nudged(&self, dice: &mut Dice<'_>) -> Option<Self> {
        let (format, size) = (P::FORMAT, self.grid().size());
        let near = |dice: &mut Dice<'_>, pos: Pos| Pos {
            row: (pos.row + dice.below(3)).saturating_sub(1).min(size.height - 1),
            col: (pos.col + dice.below(3)).saturating_sub(1).min(size.width - 1),
        };
        let mut pos = Pos { row: dice.below(size.height), col: dice.below(size.width) };
        if dice.one_in(16) && !self.markers().is_empty() {
            let (mut grid, marker) = (self.grid().clone(), dice.pick(self.markers()));
            grid.swap(marker, if dice.one_in(2) { near(dice, marker) } else { pos });
            return self.with_grid(grid);
        }
        let mut case = self.clone();
        for _ in 0..dice.between(1, 3) {
            if !format.enclosed || size.edges_at(pos) == 0 {
                case.flip(pos);
            }
            pos = near(dice, pos);
        }
        Some(case).filter(|case| case != self)
    }
}
