//! Left-hand wall following for a batch of contest mazes, at two loads and one addition a step.
//!
//! The plain algorithm takes one walk at a time:
//!
//! ```text
//! until the walker is in a door:
//!     face the first open cell of: left, ahead, right, back
//!     step into it
//!     squares += 1
//! ```
//!
//! Its branches cannot be predicted, and each step waits for the last. This file avoids both:
//!
//! 1. **Neighbour codes** (`Arena::encode`). Vector compares give each cell a code that says which
//!    of its four neighbours are open, so one load replaces up to four tests for a wall.
//! 2. **A table of steps** (`STEP`). A walker is one word, shown below. For each heading and code,
//!    the table holds the number whose addition turns it, moves it and counts the step, without a
//!    branch.
//! 3. **No test for arrival** (`DOOR`). A door's entry in the table is zero, so a walker that has
//!    arrived stays there. `Arena::walk` looks for arrivals only once in `ROUND_STEPS` steps, and
//!    replaces them with walks that are waiting.
//! 4. **Interleaving** (`Arena::round`). `WALKERS` independent walkers step in turn, so their loads
//!    overlap.
//! 5. **No bounds checks** (`Arena::code`). The mazes share one array, whose length is a power of
//!    two, and an index is taken modulo that length.
//!
//! ```text
//!   63       48 47                8 7   5 4    0
//!  │   cell    │      steps        │ head│  0   │     walker
//!  │ ±1, ±row  │       +1          │ turn│  0   │  +  STEP[heading | code]
//! ```

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::MAX_SIDE;
use super::text::Maze;
use crate::engines::variants::mark_reached;
use crate::model::Pos;
use crate::puzzles::corn::WALL;

/// The bytes from one row of codes to the next.
const ROW: usize = 48;

/// The number of walkers that step together. They fit in registers, and are about enough to hide
/// the latency of the loads.
const WALKERS: usize = 12;
/// The steps that each walker takes between two checks for arrivals.
const ROUND_STEPS: usize = 24;

const CELL_SHIFT: u32 = 48;
const STEPS_SHIFT: u32 = 8;
const HEADING_SHIFT: u32 = 5;

/// The code of a door. Those of other cells have bit `h` set if heading `h` is open.
const DOOR: u8 = 16;

/// An idle walker. It stands in cell 0, a corner that no walk enters, which is coded as a door.
const IDLE: u64 = 0;

/// What a step north, east, south or west adds to a cell's index.
const HEADINGS: [i64; 4] = [-(ROW as i64), 1, ROW as i64, -1];

/// What one step adds to a walker, indexed by `heading << HEADING_SHIFT | code`.
static STEP: [u64; 256] = {
    let mut table = [0; 256];
    let mut index = 0;
    while index < 4 << HEADING_SHIFT {
        let (heading, code) = (index >> HEADING_SHIFT, index % (1 << HEADING_SHIFT));
        if 0 < code && code < DOOR as usize {
            let mut new = (heading + 3) % 4;
            while code >> new & 1 == 0 {
                new = (new + 1) % 4;
            }
            let turn = new as i64 - heading as i64;
            table[index] = ((HEADINGS[new] << CELL_SHIFT)
                + (1 << STEPS_SHIFT)
                + (turn << HEADING_SHIFT)) as u64;
        }
        index += 1;
    }
    table
};

/// The codes of some mazes. A walker's cell is taken modulo `BYTES`, so no index is checked.
pub(super) struct Arena<const BYTES: usize>(Box<[u8; BYTES]>);

/// The arena for a batch. A walker's cell has exactly sixteen bits, so the modulo costs nothing.
pub(super) type LargeArena = Arena<{ 1 << 16 }>;

/// The arena for a single maze, for which clearing a large arena would take longer than the walks.
pub(super) type SmallArena = Arena<{ (MAX_SIDE * ROW).next_power_of_two() }>;

impl<const BYTES: usize> Arena<BYTES> {
    /// The most mazes that the arena holds at once.
    pub(super) const MAZES: usize = BYTES / (MAX_SIDE * ROW).next_power_of_two();

    pub(super) fn new() -> Self {
        let mut codes: Box<[u8; BYTES]> = vec![0; BYTES].try_into().expect("the length is right");
        codes[IDLE as usize] = DOOR;
        Self(codes)
    }

    /// Sets, for each maze, the squares of the left walk from `S` and from `E`, if they reach the
    /// other door.
    #[inline(always)]
    pub(super) fn walk(
        &mut self,
        simd: impl Simd,
        mazes: &[Maze<'_>],
        squares: &mut [[Option<u32>; 2]],
    ) {
        mark_reached("corn: walkers");
        for (index, maze) in mazes.iter().enumerate() {
            self.encode(simd, index, maze);
        }
        let mut waiting = (0..mazes.len() * 2).map(|walk| (walk / 2, walk % 2));
        let (mut walkers, mut walks) = ([IDLE; WALKERS], [None::<(usize, usize)>; WALKERS]);
        loop {
            let mut arrived = 0_u32;
            for (lane, &walker) in walkers.iter().enumerate() {
                arrived += u32::from(self.code(walker) == DOOR) << lane;
            }
            while arrived != 0 {
                let lane = arrived.trailing_zeros() as usize;
                arrived &= arrived - 1;
                if let Some((maze, door)) = walks[lane] {
                    let is_through = (walkers[lane] >> CELL_SHIFT) as usize
                        == cell(maze, mazes[maze].doors[1 - door]);
                    squares[maze][door] =
                        is_through.then_some((walkers[lane] >> STEPS_SHIFT) as u32);
                }
                walks[lane] = waiting.next();
                walkers[lane] =
                    walks[lane].map_or(IDLE, |(maze, door)| entering(maze, &mazes[maze], door));
            }
            if walkers == [IDLE; WALKERS] && walks == [None; WALKERS] {
                return;
            }
            walkers = self.round(walkers);
        }
    }

    /// Moves every walker `ROUND_STEPS` steps. It is not inlined, so that the walkers have the
    /// registers to themselves.
    #[inline(never)]
    fn round(&self, mut walkers: [u64; WALKERS]) -> [u64; WALKERS] {
        for _ in 0..ROUND_STEPS {
            for walker in &mut walkers {
                *walker =
                    walker.wrapping_add(STEP[usize::from(*walker as u8 | self.code(*walker))]);
            }
        }
        walkers
    }

    #[inline(always)]
    fn code(&self, walker: u64) -> u8 {
        self.0[(walker >> CELL_SHIFT) as usize % BYTES]
    }

    /// Writes the codes of `maze` as number `index` of the arena. Whole vectors are written, so
    /// cells that no walker can enter get meaningless codes.
    #[inline(always)]
    fn encode(&mut self, simd: impl Simd, index: usize, maze: &Maze<'_>) {
        let (stride, zero) = (maze.stride, u8x32::splat(simd, 0));
        let rows = self.0[cell(index, Pos { row: 1, col: 0 })..].as_chunks_mut::<ROW>().0;
        for (row, codes) in rows[..maze.size.height - 2].iter_mut().enumerate() {
            let text = |at: usize| {
                maze.text[row * stride + at..]
                    .first_chunk::<{ ROW + 2 }>()
                    .expect("the text is padded")
            };
            let (above, own, below) = (text(0), text(stride - 1), text(2 * stride));
            // Two vectors, which overlap.
            for col in [0, ROW - 32] {
                let mut code = zero;
                for (cells, bit) in
                    [(&above[col..], 1), (&own[col + 2..], 2), (&below[col..], 4), (&own[col..], 8)]
                {
                    code += u8x32::from_slice(simd, &cells[..32])
                        .simd_eq(WALL)
                        .select(zero, u8x32::splat(simd, bit));
                }
                code.store_slice(&mut codes[col..][..32]);
            }
        }
        for door in maze.doors {
            self.0[cell(index, door)] = DOOR;
        }
    }
}

#[inline(always)]
fn cell(maze: usize, pos: Pos) -> usize {
    (maze * MAX_SIDE + pos.row) * ROW + pos.col
}

/// Returns a walker just inside `door`, with two squares counted, or [`IDLE`] if a wall is behind
/// the door.
#[inline(always)]
fn entering(index: usize, maze: &Maze<'_>, door: usize) -> u64 {
    let (door, inside) = (maze.doors[door], maze.inside(maze.doors[door]));
    if maze.open[inside.row] >> inside.col & 1 == 0 {
        return IDLE;
    }
    let step = cell(index, inside) as i64 - cell(index, door) as i64;
    let heading =
        HEADINGS.iter().position(|&heading| heading == step).expect("the cells are neighbours");
    ((cell(index, inside) as u64) << CELL_SHIFT)
        + (2 << STEPS_SHIFT)
        + ((heading as u64) << HEADING_SHIFT)
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn a_maze_is_walked_after_blocked_ones_have_left_every_walker_idle() {
        // The least padding that a maze may have: 64 bytes from the start of its last row.
        let [blocked, open] = ["###", "#.#"]
            .map(|row| [format!("3 3\n#S#\n{row}\n#E#\n").as_bytes(), &[0; 60]].concat());
        let mut squares = [[None; 2]; WALKERS + 1];
        dispatch!(Level::new(), simd => {
            let texts = [&blocked; WALKERS].into_iter().chain([&open]);
            let mazes: Vec<_> = texts.map(|text| Maze::parse(simd, text).unwrap().0).collect();
            LargeArena::new().walk(simd, &mazes, &mut squares)
        });
        assert_eq!(squares[WALKERS - 1..=WALKERS], [[None; 2], [Some(3); 2]]);
    }
}
