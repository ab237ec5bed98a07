//! Bidirectional breadth-first search, for maps that mix corridors with open ground.
//!
//! Tiles are slow in the corridors of such a map, and walkers on its open ground. The plain search,
//! which takes a cell from a queue and adds its unseen neighbours, costs the same for every cell.
//! This file makes it cheaper in two ways:
//!
//! 1. **A queue from each end** (`Queues::steps`). Two searches that meet halfway visit fewer cells
//!    than one. The diagram shows them as they meet.
//! 2. **No branch in wide levels** (`Queues::expand`). Every neighbour is written to the queue,
//!    whose length grows only if the cell is new. Narrow levels keep the branch, which is usually
//!    predicted there.
//!
//! ```text
//!        a       b
//!      a a a   b b b          Each cell has a bit for each end, set until that end reaches it.
//!    a a S a * b E b b        The shorter queue takes the next turn, and the search is over when
//!      a a a   b b b          it holds a cell * that the other has reached.
//!        a       b
//! ```

use super::Corridors;
use crate::engines::variants::mark_reached;

/// The state of an open cell that neither end has reached. Each end clears its own bit, 0 or 1. Bit
/// 2 stays set, to tell the cell from a wall.
const UNSEEN: u8 = 0b111;

/// The most levels that one end expands before the queues' lengths are compared again.
const LEVELS_PER_TURN: u32 = 16;

/// A level of at most this many cells probably lies in long corridors, where branches are predicted
/// well.
const NARROW_LEVEL: usize = 2;

#[derive(Debug)]
pub(super) struct Queues {
    /// The map's cells, between two rows of walls.
    cells: Vec<u8>,
    stride: usize,
    queues: [Queue; 2],
}

#[derive(Debug, Default)]
struct Queue {
    /// The last level, and room for the next. A cell is written before it is known to be new.
    levels: [Vec<u32>; 2],
    length: usize,
}

impl Queues {
    pub(super) fn new(map: &Corridors) -> Self {
        let stride = map.stride();
        let mut cells = vec![0; map.cells() + 2 * stride];
        for (cell, &code) in cells[stride..].iter_mut().zip(map.codes()) {
            *cell = if code == 0 { 0 } else { UNSEEN };
        }
        Self { cells, stride, queues: Default::default() }
    }

    /// The fewest steps between two different cells.
    pub(super) fn steps(mut self, start: u32, goal: u32) -> Option<u32> {
        mark_reached("search: queues");
        let ends = [start, goal].map(|cell| cell as usize + self.stride);
        for (side, (queue, end)) in self.queues.iter_mut().zip(ends).enumerate() {
            self.cells[end] &= !(1 << side);
            queue.length = 1;
            queue.make_room()[0][0] = end as u32;
        }

        let (mut steps, mut is_met) = (0, false);
        while !is_met {
            let (first, second) = (self.queues[0].length, self.queues[1].length);
            is_met = match (first.min(second), first <= second) {
                (0, _) => break,
                (..=NARROW_LEVEL, true) => self.expand::<0, true>(&mut steps),
                (..=NARROW_LEVEL, false) => self.expand::<1, true>(&mut steps),
                (_, true) => self.expand::<0, false>(&mut steps),
                (_, false) => self.expand::<1, false>(&mut steps),
            };
        }
        is_met.then_some(steps)
    }

    /// Expands end `SIDE` by some levels, and adds their number to `steps`. Returns true if it has
    /// met the other end.
    #[inline(always)]
    fn expand<const SIDE: usize, const BRANCHES: bool>(&mut self, steps: &mut u32) -> bool {
        mark_reached(if BRANCHES { "search: short queue" } else { "search: long queue" });
        let (queue, cells, stride) = (&mut self.queues[SIDE], &mut self.cells[..], self.stride);
        let (mut length, mut levels, mut is_met) = (queue.length, 0, false);
        let [mut now, mut next] = queue.make_room();
        while levels < LEVELS_PER_TURN && !is_met && 4 * length <= next.len() {
            for &cell in &now[..std::mem::take(&mut length)] {
                let cell = cell as usize;
                for neighbour in [cell - stride, cell - 1, cell + 1, cell + stride] {
                    let state = cells[neighbour];
                    let is_new = state >> SIDE & 1 == 1;
                    if is_new || !BRANCHES {
                        next[length] = neighbour as u32;
                        length += usize::from(is_new);
                        is_met |= state == UNSEEN - (2 >> SIDE);
                        cells[neighbour] = state & !(1 << SIDE);
                    }
                }
            }
            (now, next, levels) = (next, now, levels + 1);
        }
        queue.levels.swap(0, levels as usize % 2);
        (queue.length, *steps) = (length, *steps + levels);
        is_met
    }
}

impl Queue {
    /// Returns both buffers, grown to hold the next level and some growth after it.
    #[inline(always)]
    fn make_room(&mut self) -> [&mut [u32]; 2] {
        self.levels.each_mut().map(|level| {
            level.resize(level.len().max(8 * self.length), 0);
            level.as_mut_slice()
        })
    }
}
