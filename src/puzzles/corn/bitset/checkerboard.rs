//! Shortest paths through a batch of contest mazes, by a bit-parallel breadth-first search.
//!
//! The plain algorithm keeps each row of one maze in a word, and takes one level in each pass:
//!
//! ```text
//! reached = {start}
//! until the goal is in reached:
//!     for each row, from the rows as they were before this pass:
//!         reached[row] |= open[row] & (row above | row below | row << 1 | row >> 1)
//!     steps += 1
//! ```
//!
//! This file improves on it in four ways:
//!
//! 1. **Half rows** (`Search::load`). Colour the cells like a checkerboard. Every step changes
//!    colour, so a level needs only half of each row. That fits 32 bits, which doubles the lanes of
//!    a vector. The diagram below shows where a cell's neighbours are then.
//! 2. **Two levels in a pass** ([`two_levels`]). Only the dark cells that have been reached
//!    are stored. Spreading them to the light cells and back adds two levels, so the light cells
//!    that are reached stay in registers and no frontier is kept. Each maze is coloured so that its
//!    goal is dark.
//! 3. **A maze in each lane** (`Search`). A row is a vector with one lane for each maze, so a pass
//!    advances up to 16 mazes.
//! 4. **Refilling** (`shortest`). A maze gives its lane to the next one as soon as its goal is
//!    reached, so no lane waits for a longer path while mazes remain.
//!
//! A cell's neighbours are the same bit in the rows above and below, and in its own row the same
//! bit and one beside it:
//!
//! ```text
//!  columns   0 1 2 3 4 5       dark bits   light bits
//!  even row  ■ □ ■ □ ■ □        0 2 4       1 3 5      light = dark | dark >> 1 | above | below
//!  odd row   □ ■ □ ■ □ ■        1 3 5       0 2 4      light = dark | dark << 1 | above | below
//! ```

use fearless_simd::prelude::*;

use super::levels::{bit, dark_and_light, goal_place, half_rows, shift_for, two_levels};
use super::text::Maze;
use super::{BATCH, MAX_SIDE};
use crate::engines::unrolled::Unrolled;
use crate::engines::variants::mark_reached;

/// The lanes of the widest vector.
const MOST_LANES: usize = 16;

/// A vector for each row, and two spare ones so that a pass can read past the last row.
type Rows<S> = [<S as Simd>::u32s; MAX_SIDE + 2];

/// The mazes in the lanes: their open dark cells, their open light cells, and the dark cells that
/// have been reached.
struct Search<S: Simd> {
    dark: Rows<S>,
    light: Rows<S>,
    reached: Rows<S>,
}

/// Which maze a lane is searching, and where its goal is.
#[derive(Clone, Copy, Default)]
struct Slot {
    maze: usize,
    goal_row: usize,
    /// The goal's bit in its half row, or zero if the lane is idle.
    goal_bit: u32,
    /// Adding the batch's step count to this, with wrapping, gives the squares of the path when the
    /// goal is reached.
    squares: u32,
}

/// The squares on a shortest path through each maze. Every exit must be reachable.
#[inline(always)]
pub(super) fn shortest<S: Simd>(simd: S, mazes: &[Maze<'_>]) -> [u32; BATCH] {
    let empty = [S::u32s::splat(simd, 0); _];
    let mut search = Search::<S> { dark: empty, light: empty, reached: empty };
    let height = mazes.iter().map(|maze| maze.size.height).max().unwrap_or(0);
    let (mut slots, mut squares) = ([Slot::default(); MOST_LANES], [0; BATCH]);
    let (mut started, mut finished) = (mazes.len().min(S::u32s::LEN), 0);
    for (lane, slot) in slots[..started].iter_mut().enumerate() {
        *slot = search.load(lane, lane, &mazes[lane], 0);
    }
    // All the paths of a batch together are shorter than this bound, which keeps the loop finite
    // even if an exit is unreachable.
    for steps in (0..(BATCH * MAX_SIDE * MAX_SIDE) as u32).step_by(2) {
        let any_goal = (0..S::u32s::LEN).fold(0, |any, lane| any | search.goal(lane, slots[lane]));
        for (lane, slot) in
            slots[..if any_goal == 0 { 0 } else { S::u32s::LEN }].iter_mut().enumerate()
        {
            while search.goal(lane, *slot) != 0 {
                squares[slot.maze] = slot.squares.wrapping_add(steps);
                finished += 1;
                *slot = Slot::default();
                if let Some(maze) = mazes.get(started) {
                    mark_reached("corn: checkerboard refill");
                    *slot = search.load(lane, started, maze, steps);
                    started += 1;
                }
            }
        }
        if finished == mazes.len() {
            return squares;
        }
        two_levels([&search.dark, &search.light], &mut search.reached, height);
    }
    unreachable!("the walkers got through every maze")
}

impl<S: Simd> Search<S> {
    /// Returns a value other than zero once the lane's goal has been reached.
    #[inline(always)]
    fn goal(&self, lane: usize, slot: Slot) -> u32 {
        self.reached[slot.goal_row][lane] & slot.goal_bit
    }

    /// Puts `maze`, which is number `index` of the batch, in `lane`. `steps` is the batch's step
    /// count so far.
    #[inline(always)]
    fn load(&mut self, lane: usize, index: usize, maze: &Maze<'_>, steps: u32) -> Slot {
        mark_reached("corn: checkerboard");
        let [start, goal] = maze.doors.unrolled(|door| maze.inside(door));
        let shift = shift_for(goal.row, goal.col);
        let (mut even, mut odd) = ([0; MAX_SIDE], [0; MAX_SIDE]);
        for (row, &open) in maze.open.iter().enumerate() {
            [even[row], odd[row]] = half_rows(open, shift).unrolled(|half| half as u32);
        }
        for row in 0..MAX_SIDE {
            let [dark, light] = dark_and_light(row, [even[row], odd[row]]);
            (self.dark[row][lane], self.light[row][lane], self.reached[row][lane]) =
                (dark, light, 0);
        }

        let mut reach =
            |row: usize, col| self.reached[row][lane] |= self.dark[row][lane] & bit(col, shift);
        let is_light = (start.row + start.col + shift) % 2 == 1;
        if is_light {
            reach(start.row - 1, start.col);
            reach(start.row + 1, start.col);
            reach(start.row, start.col - 1);
            reach(start.row, start.col + 1);
        } else {
            reach(start.row, start.col);
        }
        // Both doors and the first cell count too.
        let squares = (3 + u32::from(is_light)).wrapping_sub(steps);
        let (goal_row, goal_bit) = goal_place(goal.row, goal.col);
        Slot { maze: index, goal_row, goal_bit, squares }
    }
}
