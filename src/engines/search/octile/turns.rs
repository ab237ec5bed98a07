//! The directions in which a search need go on from a cell, given the one by which it came.
//!
//! Many routes of one cost differ only in the order of their steps. A search keeps to those that take a diagonal step
//! before a straight one wherever they can (Harabor and Grastien's jump point search). So it turns only where a wall
//! has kept it from turning sooner.
//!
//! ```text
//!  on open ground      past a wall, where corners are
//!                      kept clear       cut
//!    . . .   . ↑ ↗       # ↑ ↗        . # ↗
//!    → @ →   . @ →       → @ →        → @ →
//!    . . .   ↗ . .       . . .        . . .
//! ```

use super::Corners;
use super::planes::Cell;
use crate::engines::unrolled::Unrolled;

/// The rows and the columns that a step moves by, clockwise from up. The odd ones are diagonal.
pub(super) const STEPS: [[isize; 2]; 8] =
    [[-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1]];

/// Stands for the direction by which a search came to its start.
pub(super) const NOWHERE: usize = STEPS.len();

/// For each direction of arrival and each square of 3×3 cells, a bit for each direction to go on in. A square has a
/// bit for each open cell, in reading order.
pub(super) type Turns = [[u8; 512]; NOWHERE + 1];

pub(super) fn of(corners: Corners) -> &'static Turns {
    static ALL: [Turns; 2] = [table(false), table(true)];
    &ALL[usize::from(corners == Corners::Cut)]
}

const fn table(cuts_corners: bool) -> Turns {
    let (mut turns, mut square) = ([[0; _]; _], 0);
    while square < 512 {
        let (mut open, mut way) = (0_u8, 0);
        while way < STEPS.len() {
            let [down, right] = STEPS[way];
            open |= ((square >> (4 + 3 * down + right) & 1) as u8) << way;
            way += 1;
        }
        let has_room = 0x55 | open.rotate_left(1) & open.rotate_right(1);
        let legal = if cuts_corners { open } else { open & has_room };
        turns[NOWHERE][square] = legal;
        while way > 0 {
            way -= 1;
            let needed = onwards(open.rotate_right(way as u32), way % 2 == 1, cuts_corners);
            turns[way][square] = legal & needed.rotate_left(way as u32);
        }
        square += 1;
    }
    turns
}

/// The directions that are needed, as eighths of a turn to the right. `open` has the neighbours in the same way.
const fn onwards(open: u8, came_diagonally: bool, cuts_corners: bool) -> u8 {
    // What is needed on the left is the mirror image of what is needed on the right.
    const fn mirrored(ways: u8) -> u8 {
        ways.reverse_bits().rotate_left(1)
    }
    const fn to_the_right(open: u8, came_diagonally: bool, cuts_corners: bool) -> u8 {
        let [ahead, half_right, right] = [1, 2, 4];
        let (wall_beside, wall_behind) = (open & 4 == 0, open & 8 == 0);
        match (came_diagonally, cuts_corners) {
            (true, true) | (false, false) if wall_behind => ahead | half_right | right,
            (true, _) => ahead | half_right,
            (false, true) if wall_beside => ahead | half_right,
            (false, _) => ahead,
        }
    }
    to_the_right(open, came_diagonally, cuts_corners)
        | mirrored(to_the_right(mirrored(open), came_diagonally, cuts_corners))
}

#[inline(always)]
pub(super) fn moved([row, col]: Cell, way: usize, steps: usize) -> Cell {
    let [down, right] = STEPS[way % 8].unrolled(|it| it * steps as isize);
    [row.wrapping_add_signed(down), col.wrapping_add_signed(right)]
}
