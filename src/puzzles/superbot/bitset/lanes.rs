//! The search by bit planes on contest boards, several at once.
//!
//! The plain algorithm, described in the parent module, updates the four planes of one board,
//! second by second, until one of them holds the diamond or none grows. This file adds:
//!
//! 1. **Two words for a plane** (`Board`): the first five rows, and the rest. A press moves every
//!    cell with a few shifts ([`after_a_second`]).
//! 2. **Guard bits** (`Board::stride`). A row keeps the place of its line feed as a bit that is
//!    never open, as in the diagram. A shift cannot leak into the next row, and the masks come
//!    straight from the text.
//! 3. **A board in each lane** (`solve`). Selects apply each board's own rotations, so a second has
//!    no branch. The test for the end runs once in `ROUND_SECONDS`.
//!
//! ```text
//!  text   @ . * ⏎ . . $ ⏎
//!  open   1 1 0 0 1 1 1 0      left and right shift by 1, up and down by 4
//! ```

use fearless_simd::prelude::*;

use super::second::{MAX_SIDE, ROUND_SECONDS, after_a_second, first_planes, gain, overlap, place};
use crate::engines::variants::mark_reached;
use crate::model::{Case, Pos};
use crate::puzzles::superbot;
use crate::puzzles::superbot::{DIAMOND, ROBOT, Seconds, TRAP};

/// The lanes of the widest vector.
pub(super) const MOST_LANES: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Board {
    pub(super) open: [u64; 2],
    pub(super) robot: [u64; 2],
    pub(super) diamond: [u64; 2],
    /// The width, with the guard bit, or with two of them if the lines end in CRLF.
    pub(super) stride: u64,
    pub(super) period: u64,
}

impl Board {
    /// Converts `case`, or returns `None` if a side is longer than [`MAX_SIDE`].
    pub(super) fn of(case: &Case) -> Option<Self> {
        let size = case.grid().size();
        if size.height.max(size.width) > MAX_SIDE {
            return None;
        }
        let (stride, period) = (size.width + 1, superbot::period(case).into());
        let mut board = Self { stride: stride as u64, period, ..Self::default() };
        for (row, cells) in case.grid().rows().enumerate() {
            let (half, first) = place(row, 0, stride);
            let bits = cells.iter().rfold(0, |bits, &cell| 2 * bits + u64::from(cell != TRAP));
            board.open[half] += bits << first;
        }
        for (halves, marker) in [(&mut board.robot, ROBOT), (&mut board.diamond, DIAMOND)] {
            let Pos { row, col } = case.marker(marker);
            let (half, bit) = place(row, col, stride);
            halves[half] = 1 << bit;
        }
        Some(board)
    }
}

/// The answers for as many boards as a vector has lanes, or fewer.
#[inline(always)]
pub(super) fn solve<S: Simd>(simd: S, boards: &[Board]) -> [Seconds; MOST_LANES] {
    mark_reached("superbot: lanes");
    let zero = S::u64s::splat(simd, 0);
    let ([mut open, mut robot, mut diamond], [mut stride, mut period]) =
        ([[zero; 2]; 3], [zero; 2]);
    for (lane, board) in boards.iter().enumerate() {
        [open[0][lane], open[1][lane]] = board.open;
        [robot[0][lane], robot[1][lane]] = board.robot;
        [diamond[0][lane], diamond[1][lane]] = board.diamond;
        [stride[lane], period[lane]] = [board.stride, board.period];
    }

    let mut planes = first_planes(robot, zero);
    let (mut reached, mut seconds, mut since_rotation) = (robot, zero, zero);
    let mut is_searching = overlap(reached, diamond).simd_eq(0);
    loop {
        let before = reached;
        for _ in 0..ROUND_SECONDS {
            seconds = is_searching.select(seconds + 1, seconds);
            since_rotation += 1;
            let rotates = since_rotation.simd_eq(period);
            since_rotation = rotates.select(zero, since_rotation);
            (planes, reached) = after_a_second(
                planes,
                open,
                stride,
                #[inline(always)]
                |a, b| rotates.select(a, b),
            );
            is_searching = overlap(reached, diamond).simd_eq(0);
        }
        let is_stalled = gain(before, reached).simd_eq(0);
        if (is_searching & !is_stalled).all_false() {
            let (mut answers, unreached) = ([Seconds(None); MOST_LANES], is_searching.to_bitmask());
            for (lane, answer) in answers[..S::u64s::LEN].iter_mut().enumerate() {
                *answer = Seconds((unreached >> lane & 1 == 0).then_some(seconds[lane] as u32));
            }
            return answers;
        }
    }
}
