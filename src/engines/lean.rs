//! The four-way search of the `lean` references, which answer the cases that are too large for
//! `naive` and `graph`. It keeps a byte for each cell and no route.

use crate::model::{Grid, Pos};

/// The fewest steps from `from` to `to` between walls, or `None` if there is no way.
pub(crate) fn fewest_steps(grid: &Grid, wall: u8, from: Pos, to: Pos) -> Option<u32> {
    // A cell is walled up as it is reached, so that it is reached only once.
    let mut unseen = grid.clone();
    unseen[from] = wall;
    let (mut level, mut next, mut steps) = (vec![from], Vec::new(), 0);
    while !level.is_empty() {
        for &Pos { row, col } in &level {
            if (Pos { row, col }) == to {
                return Some(steps);
            }
            let (above, before) = (row.wrapping_sub(1), col.wrapping_sub(1));
            for (row, col) in [(above, col), (row + 1, col), (row, before), (row, col + 1)] {
                let beside = Pos { row, col };
                if unseen.get(beside).is_some_and(|cell| cell != wall) {
                    unseen[beside] = wall;
                    next.push(beside);
                }
            }
        }
        level.clear();
        (level, next, steps) = (next, level, steps + 1);
    }
    None
}
