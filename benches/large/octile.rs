//! The peer for eight-way steps: A* with flat arrays, integer costs and the octile estimate.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridproof::{Grid, Pos};

const STRAIGHT: u32 = 13_860;
const DIAGONAL: u32 = 19_601;

/// On a map with a longer side, a winding route could cost more than 32 bits hold. Wider costs would slow this peer.
pub const LONGEST_SIDE: usize = 512;

/// Rows and columns, with the cost. The diagonal steps come last.
const STEPS: [(isize, isize, u32); 8] = [
    (-1, 0, STRAIGHT),
    (0, 1, STRAIGHT),
    (1, 0, STRAIGHT),
    (0, -1, STRAIGHT),
    (-1, 1, DIAGONAL),
    (1, 1, DIAGONAL),
    (1, -1, DIAGONAL),
    (-1, -1, DIAGONAL),
];

pub struct OctileAStar {
    /// For each cell, a bit for each legal step. No step cuts a corner.
    ways: Vec<u8>,
    /// For each cell, the last search that has reached it, and its cost. So nothing is cleared between searches.
    labels: Vec<(u32, u32)>,
    stamp: u32,
    width: usize,
    /// The key in the high half and the estimate in the low one, so that ties go towards the goal, and then the cell.
    heap: BinaryHeap<Reverse<(u64, [u16; 2])>>,
}

impl OctileAStar {
    pub fn new(grid: &Grid) -> Self {
        let size = grid.size();
        let ways = |Pos { row, col }| {
            let is_open = |down, right| {
                let (row, col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
                row < size.height && col < size.width && grid[Pos { row, col }] != b'#'
            };
            let is_legal =
                |&(down, right, _)| is_open(down, right) && is_open(down, 0) && is_open(0, right);
            STEPS.iter().rev().fold(0, |ways, step| ways << 1 | u8::from(is_legal(step)))
        };
        let (ways, labels) = (size.positions().map(ways).collect(), vec![(0, 0); size.area()]);
        Self { ways, labels, stamp: 0, width: size.width, heap: BinaryHeap::new() }
    }

    /// The length in straight steps.
    pub fn length(&mut self, from: Pos, to: Pos) -> Option<f64> {
        self.stamp += 1;
        self.heap.clear();
        let offer = |heap: &mut BinaryHeap<_>,
                     labels: &mut [(u32, u32)],
                     row: usize,
                     col: usize,
                     cost: u32| {
            let label = &mut labels[row * self.width + col];
            if label.0 != self.stamp || cost < label.1 {
                *label = (self.stamp, cost);
                let (rows, cols) = (row.abs_diff(to.row) as u32, col.abs_diff(to.col) as u32);
                let estimate = rows.max(cols) * STRAIGHT + rows.min(cols) * (DIAGONAL - STRAIGHT);
                heap.push(Reverse((
                    u64::from(cost + estimate) << 32 | u64::from(estimate),
                    [row as u16, col as u16],
                )));
            }
        };
        offer(&mut self.heap, &mut self.labels, from.row, from.col, 0);
        while let Some(Reverse((key, cell))) = self.heap.pop() {
            let ([row, col], cost) = (cell.map(usize::from), (key >> 32) as u32 - key as u32);
            if (Pos { row, col }) == to {
                return Some(f64::from(cost) / f64::from(STRAIGHT));
            }
            let place = row * self.width + col;
            let mut ways = if cost == self.labels[place].1 { self.ways[place] } else { 0 };
            while ways != 0 {
                let (down, right, price) = STEPS[ways.trailing_zeros() as usize];
                offer(
                    &mut self.heap,
                    &mut self.labels,
                    row.wrapping_add_signed(down),
                    col.wrapping_add_signed(right),
                    cost + price,
                );
                ways &= ways - 1;
            }
        }
        None
    }
}
