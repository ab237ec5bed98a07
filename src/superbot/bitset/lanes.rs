//! Contest boards, several at once: each has one lane of every vector.
//!
//! A board is two words, its first five rows and the rest. A row keeps the place of its line
//! feed as a guard bit, which is never open. So a shift cannot leak into the next row, and the
//! masks come straight from the text:
//!
//! ```text
//!  text   @ . * ⏎ . . $ ⏎
//!  open   1 1 0 0 1 1 1 0      left and right shift by 1, up and down by 4
//! ```

use crate::case::Case;
use crate::simd::Lanes;
use crate::superbot::{DIAMOND, ROBOT, Seconds, Superbot, TRAP};
use crate::tuning::took;

pub(super) const MAX_SIDE: usize = 10;
pub(super) const HALF_ROWS: usize = MAX_SIDE / 2;
pub(super) const LANES: usize = 4;

/// Any cell has all four directions two seconds after it is reached, and passes them on in the
/// third. So a board that gains no cell in a round this long never will.
const ROUND_SECONDS: usize = 4;

type Words = Lanes<u64, LANES>;

/// A set of cells of each board: the upper half, then the lower.
type Plane = [Words; 2];

#[derive(Clone, Copy, Debug)]
pub(super) struct Board {
    pub(super) open: [u64; 2],
    pub(super) robot: [u64; 2],
    pub(super) diamond: [u64; 2],
    /// The width, with the guard bit.
    pub(super) stride: u64,
    pub(super) period: u64,
}

impl Board {
    /// `None` if the case is too large for two words.
    pub(super) fn of(case: &Case<Superbot>) -> Option<Self> {
        let size = case.grid().size();
        if size.height.max(size.width) > MAX_SIDE {
            return None;
        }
        let (stride, period) = (size.width + 1, case.period().into());
        let cells = |wanted: fn(u8) -> bool| {
            let mut halves = [0; 2];
            for pos in size.positions().filter(|&pos| wanted(case.grid()[pos])) {
                halves[pos.row / HALF_ROWS] += 1 << (pos.row % HALF_ROWS * stride + pos.col);
            }
            halves
        };
        let (robot, diamond) = (cells(|cell| cell == ROBOT), cells(|cell| cell == DIAMOND));
        Some(Self {
            open: cells(|cell| cell != TRAP),
            robot,
            diamond,
            stride: stride as u64,
            period,
        })
    }
}

pub(super) struct Batch {
    open: Plane,
    robot: Plane,
    diamond: Plane,
    stride: Words,
    period: Words,
}

const ZERO: Words = Lanes::splat(0);
const ONE: Words = Lanes::splat(1);

impl Batch {
    pub(super) const EMPTY: Self =
        Self { open: [ZERO; 2], robot: [ZERO; 2], diamond: [ZERO; 2], stride: ONE, period: ONE };

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, board: Board) {
        for half in 0..2 {
            self.open[half].0[lane] = board.open[half];
            self.robot[half].0[lane] = board.robot[half];
            self.diamond[half].0[lane] = board.diamond[half];
        }
        self.stride.0[lane] = board.stride;
        self.period.0[lane] = board.period;
    }

    #[inline(always)]
    pub(super) fn solve(&self) -> [Seconds; LANES] {
        took("superbot: lanes");
        let mut planes = [self.robot, [ZERO; 2], [ZERO; 2], [ZERO; 2]];
        let (mut reached, mut seconds, mut since_rotation) = (self.robot, ZERO, ZERO);
        let searching = |reached: Plane| {
            where_zero((reached[0] & self.diamond[0]) | (reached[1] & self.diamond[1]))
        };
        loop {
            let before = reached;
            for _ in 0..ROUND_SECONDS {
                // A mask of ones is -1.
                seconds = seconds.zip(searching(reached), u64::wrapping_sub);
                planes = self.after_a_second(planes);
                since_rotation = since_rotation.map(|seconds| seconds + 1);
                let rotates = where_zero(since_rotation ^ self.period);
                since_rotation = since_rotation & !rotates;
                planes = renamed(planes, rotates);
                reached = union(union(planes[0], planes[2]), union(planes[1], planes[3]));
            }
            let growth = (reached[0] ^ before[0]) | (reached[1] ^ before[1]);
            if (growth & searching(reached)).0.iter().fold(0, |any, word| any | word) == 0 {
                let lost = searching(reached);
                return std::array::from_fn(|lane| {
                    Seconds((lost.0[lane] == 0).then_some(seconds.0[lane] as u32))
                });
            }
        }
    }

    #[inline(always)]
    fn after_a_second(&self, [left, right, up, down]: [Plane; 4]) -> [Plane; 4] {
        // The mask tells the compiler that a shift is in range.
        let row = self.stride.map(|stride| stride & 63);
        let seam = self.stride.map(|stride| (stride * (HALF_ROWS as u64 - 1)) & 63);
        let pressed = |[upper, lower]: Plane| [upper & self.open[0], lower & self.open[1]];
        let (beside_left_and_up, beside_right_and_down) = (union(right, down), union(left, up));
        [
            union(union(left, beside_left_and_up), pressed([left[0] >> ONE, left[1] >> ONE])),
            union(union(right, beside_right_and_down), pressed([right[0] << ONE, right[1] << ONE])),
            union(
                union(up, beside_left_and_up),
                pressed([(up[0] >> row) | (up[1] << seam), up[1] >> row]),
            ),
            union(
                union(down, beside_right_and_down),
                pressed([down[0] << row, (down[1] << row) | (down[0] >> seam)]),
            ),
        ]
    }
}

/// The planes after a rotation in the lanes where `rotates` is set.
#[inline(always)]
fn renamed([left, right, up, down]: [Plane; 4], rotates: Words) -> [Plane; 4] {
    let word = |old: Words, new: Words| (old & !rotates) | (new & rotates);
    let plane = |old: Plane, new: Plane| [word(old[0], new[0]), word(old[1], new[1])];
    [plane(left, right), plane(right, up), plane(up, down), plane(down, left)]
}

#[inline(always)]
fn union(a: Plane, b: Plane) -> Plane {
    [a[0] | b[0], a[1] | b[1]]
}

/// All ones in the lanes that are zero.
#[inline(always)]
fn where_zero(words: Words) -> Words {
    words.map(|word| if word == 0 { u64::MAX } else { 0 })
}
