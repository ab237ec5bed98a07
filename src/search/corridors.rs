//! A grid as a code for each cell: which of its neighbours are open.
//!
//! Headings are north, east, south and west, from 0, and a code has bit `h` set if heading `h` is open.

use fearless_simd::dispatch;

use crate::grid::{Grid, Pos};
use crate::tuning::{Force, Tuning};

/// A grid is one of corridors if fewer than one in this many open cells is a junction.
const CELLS_PER_JUNCTION: usize = 4;

/// The cells that are looked at to find that out, at most.
const SAMPLES: usize = 1024;

#[derive(Debug)]
pub(crate) struct Corridors {
    codes: Vec<u8>,
    /// The codes from one row to the next.
    stride: usize,
}

impl Corridors {
    /// `None` if the grid has so much open ground that a word-parallel search is faster.
    pub(crate) fn if_thin(grid: &Grid, wall: u8, tuning: Tuning) -> Option<Self> {
        let is_thin = tuning.force == Force::Thin
            || tuning.force == Force::Nothing && has_few_junctions(grid, wall);
        is_thin.then(|| dispatch!(tuning.level, _ => Self::new(grid, wall)))
    }

    #[inline(always)]
    fn new(grid: &Grid, wall: u8) -> Self {
        let size = grid.size();
        // With a power of two, the cells of a column would fight for a few lines of the cache.
        let stride = size.width + 65;
        let mut codes = vec![0; size.height * stride];
        let (outside, mut padded) = (vec![wall; size.width], vec![wall; size.width + 2]);
        let row = |row: usize| {
            if row < size.height {
                &grid.cells()[row * size.width..][..size.width]
            } else {
                &outside
            }
        };
        for (index, codes) in codes.chunks_exact_mut(stride).enumerate() {
            padded[1..=size.width].copy_from_slice(row(index));
            let neighbours = row(index.wrapping_sub(1))
                .iter()
                .zip(&padded[2..])
                .zip(row(index + 1))
                .zip(&padded);
            for (code, (((north, east), south), west)) in codes.iter_mut().zip(neighbours) {
                let bit = |&cell: &u8, bit| if cell == wall { 0 } else { bit };
                *code = bit(north, 1) + bit(east, 2) + bit(south, 4) + bit(west, 8);
            }
        }
        Self { codes, stride }
    }

    /// All cell numbers are below this.
    pub(crate) fn cells(&self) -> usize {
        self.codes.len()
    }

    pub(crate) fn cell(&self, pos: Pos) -> u32 {
        (pos.row * self.stride + pos.col) as u32
    }

    #[inline(always)]
    pub(crate) fn code(&self, cell: u32) -> u8 {
        self.codes[cell as usize]
    }

    /// What a step adds to a cell's number.
    #[inline(always)]
    pub(crate) fn step(&self, heading: u32) -> i32 {
        [-(self.stride as i32), 1, self.stride as i32, -1][heading as usize % 4]
    }

    /// The code of a cell that is entered with `heading`, without the way back.
    #[inline(always)]
    pub(crate) fn ways_on(&self, cell: u32, heading: u32) -> u8 {
        self.code(cell) - (1 << ((heading + 2) % 4))
    }

    /// The code of a straight corridor along `heading`.
    #[inline(always)]
    pub(crate) fn straight(heading: u32) -> u8 {
        0b101 << (heading % 2)
    }
}

fn has_few_junctions(grid: &Grid, wall: u8) -> bool {
    let size = grid.size();
    // Multiples of the golden ratio scatter evenly, and keep step with no pattern of walls.
    let scattered = |index: u64| {
        ((u128::from(index.wrapping_mul(0x9e37_79b9_7f4a_7c15)) * size.area() as u128) >> 64)
            as usize
    };
    let samples = (0..SAMPLES.min(size.area() / 16) as u64)
        .map(scattered)
        .map(|cell| Pos { row: cell / size.width, col: cell % size.width });
    let (mut open, mut junctions) = (0, 0);
    for pos in samples.filter(|&pos| grid[pos] != wall) {
        open += 1;
        junctions +=
            usize::from(grid.neighbours(pos).filter(|&next| grid[next] != wall).count() > 2);
    }
    junctions * CELLS_PER_JUNCTION < open
}
