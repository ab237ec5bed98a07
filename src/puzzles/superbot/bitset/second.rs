//! One second on a contest board, and when to stop. [`lanes`](super::lanes) runs this file, and `tests/proofs` proves it.

use std::ops::{Mul, Shl, Shr};

use crate::engines::word::Word;

pub(crate) const MAX_SIDE: usize = 10;
pub(super) const HALF_ROWS: usize = MAX_SIDE / 2;

/// The seconds between two tests for the end. A cell has all four directions two seconds after it
/// is reached, and passes them on in the third. So a board that gains no cell in a round never
/// will.
pub(crate) const ROUND_SECONDS: usize = 4;

/// A set of cells: the upper half of the board, then the lower.
pub(crate) type Plane<W> = [W; 2];

/// The half that holds a cell, and its bit there, if rows are `stride` bits apart.
#[inline(always)]
pub(crate) fn place(row: usize, col: usize, stride: usize) -> (usize, usize) {
    (row / HALF_ROWS, row % HALF_ROWS * stride + col)
}

/// The cells where the robot can be with left, right, up and down under the cursor, before the first second.
#[inline(always)]
pub(crate) fn first_planes<W: Word>(robot: Plane<W>, zero: W) -> [Plane<W>; 4] {
    [robot, [zero; 2], [zero; 2], [zero; 2]]
}

/// The planes after one more second, and the cells that are in any. `if_it_rotates` gives its first word where the panel
/// rotates at the end of this second, and else its second.
#[inline(always)]
pub(crate) fn after_a_second<W>(
    [left, right, up, down]: [Plane<W>; 4],
    open: Plane<W>,
    stride: W,
    if_it_rotates: impl Fn(W, W) -> W,
) -> ([Plane<W>; 4], Plane<W>)
where
    W: Word + Shl<W, Output = W> + Shr<W, Output = W> + Mul<u64, Output = W>,
{
    // This shift moves the last row of the upper half to the first row of the lower half.
    let seam = stride * (HALF_ROWS as u64 - 1);
    let pressed = [
        [left[0] >> 1_u32, left[1] >> 1_u32],
        [right[0] << 1_u32, right[1] << 1_u32],
        [(up[0] >> stride) | (up[1] << seam), up[1] >> stride],
        [down[0] << stride, (down[1] << stride) | (down[0] >> seam)],
    ];
    let beside = [union(right, down), union(left, up)];
    let mut planes = [left, right, up, down];
    for (direction, plane) in planes.iter_mut().enumerate() {
        let moved = [pressed[direction][0] & open[0], pressed[direction][1] & open[1]];
        *plane = union(union(*plane, beside[direction % 2]), moved);
    }
    let [left, right, up, down] = planes;
    for (plane, renamed) in planes.iter_mut().zip([right, up, down, left]) {
        *plane = [if_it_rotates(renamed[0], plane[0]), if_it_rotates(renamed[1], plane[1])];
    }
    (planes, union(union(left, up), union(right, down)))
}

/// A word that is zero unless some cell is in both.
#[inline(always)]
pub(crate) fn overlap<W: Word>(a: Plane<W>, b: Plane<W>) -> W {
    (a[0] & b[0]) | (a[1] & b[1])
}

/// A word that is zero unless some cell is `reached` that was not `before`.
#[inline(always)]
pub(crate) fn gain<W: Word>(before: Plane<W>, reached: Plane<W>) -> W {
    overlap(reached, [!before[0], !before[1]])
}

#[inline(always)]
fn union<W: Word>(a: Plane<W>, b: Plane<W>) -> Plane<W> {
    [a[0] | b[0], a[1] | b[1]]
}
