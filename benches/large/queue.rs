//! The peers: tuned flat-array queues.

use gridproof::{Case, Grid, Pos, Superbot};

/// A byte for each cell, 1 if it is open, inside a rim of walls.
fn padded(grid: &Grid, wall: u8, open: u8) -> (Vec<u8>, usize) {
    // Rows a power of two apart would evict one another from the cache.
    let stride = grid.size().width + 65;
    let mut cells = vec![0; (grid.size().height + 2) * stride];
    for (padded, row) in cells.chunks_exact_mut(stride).skip(1).zip(grid.rows()) {
        for (padded, &cell) in padded.iter_mut().zip(row) {
            *padded = if cell == wall { 0 } else { open };
        }
    }
    (cells, stride)
}

/// Breadth-first search, a level at a time, that stops at the goal.
pub struct Queue {
    open: Vec<u8>,
    stride: usize,
    unseen: Vec<u8>,
    levels: [Vec<u32>; 2],
}

impl Queue {
    pub fn new(grid: &Grid) -> Self {
        let (open, stride) = padded(grid, b'#', 1);
        Self { unseen: open.clone(), levels: [(); 2].map(|()| vec![0; open.len()]), open, stride }
    }

    /// Branches win where the processor can predict them, and lose elsewhere, so both are raced.
    pub fn steps<const BRANCHES: bool>(&mut self, from: Pos, to: Pos) -> Option<u32> {
        let stride = self.stride;
        let [start, goal] = [from, to].map(|pos| (pos.row + 1) * stride + pos.col);
        self.unseen.copy_from_slice(&self.open);
        let unseen = &mut self.unseen[..];
        let [mut now, mut next] = self.levels.each_mut().map(Vec::as_mut_slice);
        (now[0], unseen[start]) = (start as u32, 0);
        let (mut length, mut steps) = (1, 0);
        while unseen[goal] != 0 {
            let mut added = 0;
            for &cell in &now[..length] {
                let cell = cell as usize;
                for neighbour in [cell - stride, cell - 1, cell + 1, cell + stride] {
                    if !BRANCHES || unseen[neighbour] != 0 {
                        next[added] = neighbour as u32;
                        added += if BRANCHES { 1 } else { usize::from(unseen[neighbour]) };
                        unseen[neighbour] = 0;
                    }
                }
            }
            if added == 0 {
                return None;
            }
            (now, next, length, steps) = (next, now, added, steps + 1);
        }
        Some(steps)
    }
}

/// A queue over (cell, direction under the cursor), with a cell's four visited bits in one byte.
pub fn superbot<const BRANCHES: bool>(case: &Case<Superbot>) -> Option<u32> {
    let (mut unseen, stride) = padded(case.grid(), b'*', 0b1111);
    let [start, goal] =
        [b'@', b'$'].map(|marker| (case.marker(marker).row + 1) * stride + case.marker(marker).col);
    let presses = [-1, 1, -(stride as isize), stride as isize];
    let [mut now, mut next] = [(); 2].map(|()| vec![0_u32; unseen.len() * 4]);
    (now[0], unseen[start]) = (4 * start as u32, 0b1110);
    let (mut length, mut seconds) = (1, 0);
    while unseen[goal] == 0b1111 {
        let (turn, mut added) = (if (seconds + 1) % case.period() == 0 { 3 } else { 0 }, 0);
        for &state in &now[..length] {
            let (cell, direction) = (state as usize / 4, state as usize % 4);
            let ahead = cell.wrapping_add_signed(presses[direction]);
            // Of waiting and the two cursor moves, one keeps the direction and so gains nothing.
            for (cell, change) in [(ahead, turn), (cell, 3), (cell, if turn == 0 { 1 } else { 2 })]
            {
                let direction = (direction + change) % 4;
                let is_new = unseen[cell] >> direction & 1;
                if !BRANCHES || is_new != 0 {
                    next[added] = (4 * cell + direction) as u32;
                    added += usize::from(is_new);
                    unseen[cell] &= !(1 << direction);
                }
            }
        }
        if added == 0 {
            return None;
        }
        (now, next, length, seconds) = (next, now, added, seconds + 1);
    }
    Some(seconds)
}
