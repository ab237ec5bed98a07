//! The peer that heads for the goal: scalar A* with the Manhattan distance.

use gridproof::{Grid, Pos};

const WALL: u8 = u8::MAX;

/// A step keeps the estimate of the whole route or adds two to it, so two stacks do for a heap.
pub struct AStar {
    /// For each cell, the last search that has closed it. So nothing is cleared between searches.
    stamps: Vec<u8>,
    stamp: u8,
    /// Rows are `1 << shift` apart, so a cell's row and column need no division.
    shift: u32,
    stacks: [Vec<u32>; 2],
}

impl AStar {
    pub fn new(grid: &Grid) -> Self {
        let shift = (grid.size().width + 1).next_power_of_two().ilog2();
        let mut stamps = vec![WALL; (grid.size().height + 2) << shift];
        for (stamps, row) in stamps.chunks_exact_mut(1 << shift).skip(1).zip(grid.rows()) {
            for (stamp, &cell) in stamps.iter_mut().zip(row) {
                *stamp = if cell == b'#' { WALL } else { 0 };
            }
        }
        Self { stamps, stamp: 0, shift, stacks: Default::default() }
    }

    pub fn steps(&mut self, from: Pos, to: Pos) -> Option<u32> {
        if self.stamp == WALL - 1 {
            self.stamps.iter_mut().for_each(|stamp| *stamp = if *stamp == WALL { WALL } else { 0 });
            self.stamp = 0;
        }
        self.stamp += 1;
        let (stamps, stamp, shift) = (&mut self.stamps[..], self.stamp, self.shift);
        let [start, goal] = [from, to].map(|pos| ((pos.row + 1) << shift) + pos.col);
        let [mut now, mut next] = std::mem::take(&mut self.stacks);
        now.push(start as u32);
        let mut steps = (from.row.abs_diff(to.row) + from.col.abs_diff(to.col)) as u32;
        while stamps[goal] < stamp && !now.is_empty() {
            while let Some(cell) = now.pop().map(|cell| cell as usize) {
                if stamps[cell] == stamp {
                    continue;
                }
                stamps[cell] = stamp;
                if cell == goal {
                    break;
                }
                let (row, col) = ((cell >> shift) - 1, cell & ((1 << shift) - 1));
                let mut visit = |cell: usize, is_towards: bool| {
                    if stamps[cell] < stamp {
                        if is_towards { now.push(cell as u32) } else { next.push(cell as u32) }
                    }
                };
                visit(cell - (1 << shift), row > to.row);
                visit(cell + (1 << shift), row < to.row);
                visit(cell - 1, col > to.col);
                visit(cell + 1, col < to.col);
            }
            (now, next, steps) = (next, now, steps + 2);
        }
        now.clear();
        next.clear();
        self.stacks = [now, next];
        (stamps[goal] == stamp).then(|| steps - 2)
    }
}
