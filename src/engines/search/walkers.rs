//! Breadth-first search for mazes, where the frontier is scattered and a word would hold one cell.
//!
//! The plain algorithm tests and marks every cell:
//!
//! ```text
//! frontier = [start]
//! until the goal is in frontier:
//!     frontier = the open, unvisited neighbours of frontier
//!     mark them visited
//!     steps += 1
//! ```
//!
//! Here the frontier is a list of *walkers*, each a cell and a heading:
//!
//! ```text
//!  # # # # ↑ #
//!  → · · · J →        J  marked; one walker comes, and two go on
//!  # # # # # #        ·  never marked, and crossed 16 at a time when every walker can leap
//! ```
//!
//! 1. **Only junctions are marked** (`Walkers::branch`). A corridor has one way on, so it needs no
//!    visited set. Two walkers that meet in one pass each other, and each ends at the junction that
//!    the other came from. The start counts as a junction, or walkers would circle a ring for ever.
//! 2. **A table of steps** (`Walkers::advance`). One look-up in `deltas` turns and moves a walker,
//!    so bends cost no mispredicted branch.
//! 3. **Leaps** (`can_leap`). When every walker has `LEAP` cells of a straight or of a staircase ahead, each
//!    crosses them with one addition. The test's loads do not wait for one another, as steps do.

use super::Corridors;
use crate::engines::variants::mark_reached;

/// The steps in one leap. They are even, so that a staircase ends with the heading that it began with.
const LEAP: u32 = 16;

/// A cell of the frontier and the heading with which it was entered, as `4 * cell + heading`.
type Walker = u32;

#[derive(Debug)]
pub(super) struct Walkers<'a> {
    map: &'a Corridors,
    /// For `4 * code + heading`, what to add to a walker in a corridor. Zero in any other cell.
    deltas: [i32; 64],
    /// A bit for each cell, set at the junctions that have been reached.
    visited: Vec<u64>,
    walkers: Vec<Walker>,
}

impl<'a> Walkers<'a> {
    pub(super) fn new(map: &'a Corridors) -> Self {
        let deltas = std::array::from_fn(|index| {
            let (code, heading) = (index / 4, index as u32 % 4);
            let ways = code & !(1 << ((heading + 2) % 4));
            let new = ways.trailing_zeros();
            if ways.is_power_of_two() { 4 * map.step(new) + new as i32 - heading as i32 } else { 0 }
        });
        Self { map, deltas, visited: vec![0; map.cells().div_ceil(64)], walkers: Vec::new() }
    }

    /// The fewest steps between two different cells.
    #[inline(always)]
    pub(super) fn steps(mut self, start: u32, goal: u32) -> Option<u32> {
        mark_reached("search: walkers");
        let map = self.map;
        self.branch(start, map.code(start));

        let mut steps = 1;
        while !self.walkers.is_empty() {
            while self.walkers.iter().all(|&walker| can_leap(map, walker, [start, goal])) {
                mark_reached("search: leap");
                for walker in &mut self.walkers {
                    *walker = walker.wrapping_add_signed(
                        2 * LEAP as i32
                            * (map.step(*walker) + map.step(next_heading(map, *walker))),
                    );
                }
                steps += LEAP;
            }
            for _ in 0..LEAP {
                if self.advance(start, goal) {
                    return Some(steps);
                }
                steps += 1;
            }
        }
        None
    }

    /// Moves every walker one step on. Returns true, and stops early, if one is at the goal.
    ///
    /// The kind of the next cell cannot be predicted. So walkers in corridors move without a
    /// branch, and a mask records the few that stop at a junction or a dead end. The list is
    /// processed from its end, so `swap_remove` fills a gap with a walker that has already moved.
    #[inline(always)]
    fn advance(&mut self, start: u32, goal: u32) -> bool {
        let (map, mut end) = (self.map, self.walkers.len());
        while end > 0 {
            let (first, mut stopped) = (end.saturating_sub(64), 0_u64);
            for walker in &mut self.walkers[first..end] {
                let (cell, heading) = (*walker / 4, *walker as usize % 4);
                if cell == goal {
                    return true;
                }
                let delta = if cell == start {
                    0
                } else {
                    self.deltas[(usize::from(map.code(cell)) * 4 + heading) % 64]
                };
                *walker = walker.wrapping_add_signed(delta);
                stopped = stopped * 2 + u64::from(delta == 0);
            }
            while stopped != 0 {
                mark_reached("search: junction");
                let walker = self.walkers.swap_remove(end - 1 - stopped.trailing_zeros() as usize);
                stopped &= stopped - 1;
                self.branch(walker / 4, map.ways_on(walker / 4, walker));
            }
            end = first;
        }
        false
    }

    /// Sends a walker from `cell` along each of `ways`, unless that has been done before.
    #[inline(always)]
    fn branch(&mut self, cell: u32, mut ways: u8) {
        let (word, bit) = (&mut self.visited[cell as usize / 64], 1 << (cell % 64));
        if ways == 0 || *word & bit != 0 {
            return;
        }
        *word += bit;
        while ways != 0 {
            let heading = ways.trailing_zeros();
            ways &= ways - 1;
            self.walkers.push(4 * cell.wrapping_add_signed(self.map.step(heading)) + heading);
        }
    }
}

/// The first of the ways on from the cell of `walker`.
#[inline(always)]
fn next_heading(map: &Corridors, walker: Walker) -> u32 {
    map.ways_on(walker / 4, walker).trailing_zeros() % 4
}

/// Whether the corridor before `walker` takes its next heading and its last one in turn for a whole leap, with none of
/// `ends` on the way. On a straight, the two are the same.
#[inline(always)]
fn can_leap(map: &Corridors, walker: Walker, ends: [u32; 2]) -> bool {
    let (last, next) = (walker % 4, next_heading(map, walker));
    let leads = |cell: u32, [from, to]: [u32; 2]| {
        map.code(cell) == (1 << (from ^ 2)) | (1 << to) && from ^ 2 != to && !ends.contains(&cell)
    };
    let mut cells = (0..LEAP as i32 / 2)
        .map(|pair| (walker / 4).wrapping_add_signed(pair * (map.step(last) + map.step(next))));
    cells.all(|cell| {
        leads(cell, [last, next]) && leads(cell.wrapping_add_signed(map.step(next)), [next, last])
    })
}
