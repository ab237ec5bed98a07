//! The colours of a maze's cells, and two levels of its search. [`checkerboard`](super::checkerboard) explains and runs this
//! file, and `tests/proofs` proves it.

use crate::engines::word::Word;

/// What is added to every column so that the goal is dark.
#[inline(always)]
pub(crate) fn shift_for(goal_row: usize, goal_col: usize) -> usize {
    (goal_row + goal_col) % 2
}

/// The bit of a column in its half row.
#[inline(always)]
pub(crate) fn bit(col: usize, shift: usize) -> u32 {
    1 << ((col + shift) / 2)
}

/// The dark half row in which a goal is watched for, and its bit there.
#[inline(always)]
pub(crate) fn goal_place(row: usize, col: usize) -> (usize, u32) {
    (row, bit(col, shift_for(row, col)))
}

/// The cells of a row in its even columns and in its odd ones, each packed into the low half of a word.
#[inline(always)]
pub(crate) fn half_rows<W: Word + From<u64>>(cells: W, shift: usize) -> [W; 2] {
    let cells = cells << shift as u32;
    [even_bits(cells), even_bits(cells >> 1)]
}

/// Which of those is the dark half of `row`, and which the light one.
#[inline(always)]
pub(crate) fn dark_and_light<T>(row: usize, [even, odd]: [T; 2]) -> [T; 2] {
    if row.is_multiple_of(2) { [even, odd] } else { [odd, even] }
}

/// Packs bits 0, 2, 4, … of `word` into consecutive bits.
#[inline(always)]
fn even_bits<W: Word + From<u64>>(word: W) -> W {
    let word = word & 0x5555_5555_5555_5555.into();
    let word = (word | (word >> 1)) & 0x3333_3333_3333_3333.into();
    let word = (word | (word >> 2)) & 0x0f0f_0f0f_0f0f_0f0f.into();
    let word = (word | (word >> 4)) & 0x00ff_00ff_00ff_00ff.into();
    let word = (word | (word >> 8)) & 0x0000_ffff_0000_ffff.into();
    word | (word >> 16)
}

/// Advances the dark cells that are `reached` by two levels, in one pass down the first `height` rows. The light cells are
/// computed a row ahead of the dark ones, and are not stored. The last two of the `ROWS` are spare, so that the pass can read ahead.
#[inline(always)]
pub(crate) fn two_levels<W: Word, const ROWS: usize>(
    [dark, light]: [&[W; ROWS]; 2],
    reached: &mut [W; ROWS],
    height: usize,
) {
    let (mut odd, mut even) = (reached[1], reached[2]);
    let (mut light_above, mut light_odd) = (light[0], light[1] & (odd | (odd << 1) | even));
    for pair in 0..(height.min(ROWS - 2) - 1) / 2 {
        let row = 2 * pair + 1;
        let (next_odd, next_even) = (reached[row + 2], reached[row + 3]);
        let light_even = light[row + 1] & (odd | even | (even >> 1) | next_odd);
        let light_below = light[row + 2] & (even | next_odd | (next_odd << 1) | next_even);
        reached[row] = dark[row] & (light_above | light_odd | (light_odd >> 1) | light_even);
        reached[row + 1] =
            dark[row + 1] & (light_odd | light_even | (light_even << 1) | light_below);
        (odd, even, light_above, light_odd) = (next_odd, next_even, light_even, light_below);
    }
}
