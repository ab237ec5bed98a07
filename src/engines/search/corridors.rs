//! A grid as a code for each cell: which of its neighbours are open.
//!
//! Headings are north, east, south and west, from 0, and a code has bit `h` set if heading `h` is open.
//! A wall's code is 0.

use fearless_simd::{Level, dispatch};

use crate::model::{Grid, Pos};

#[derive(Debug)]
pub(crate) struct Corridors {
    codes: Vec<u8>,
    /// The number of codes from the start of one row to the next.
    stride: usize,
    /// What a step adds to a cell's number: 16 bits for each heading.
    steps: u64,
}

impl Corridors {
    pub(crate) fn new(grid: &Grid, wall: u8, level: Level) -> Self {
        dispatch!(level, _ => Self::encode(grid, wall))
    }

    #[inline(always)]
    fn encode(grid: &Grid, wall: u8) -> Self {
        let size = grid.size();
        // Widths are often powers of two, and such a stride would map a column to few cache sets.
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
            for ((code, own), (((north, east), south), west)) in
                codes.iter_mut().zip(row(index)).zip(neighbours)
            {
                let open = |&cell: &u8, bits| if cell == wall { 0 } else { bits };
                *code = open(own, open(north, 1) + open(east, 2) + open(south, 4) + open(west, 8));
            }
        }
        let steps = [-(stride as i16), 1, stride as i16, -1];
        let steps = steps.iter().rev().fold(0, |all, &step| (all << 16) + u64::from(step as u16));
        Self { codes, stride, steps }
    }

    /// The number of cells, padding included. Every cell's number is below it.
    pub(crate) fn cells(&self) -> usize {
        self.codes.len()
    }

    pub(super) fn stride(&self) -> usize {
        self.stride
    }

    pub(super) fn codes(&self) -> &[u8] {
        &self.codes
    }

    pub(crate) fn into_codes(self) -> Vec<u8> {
        self.codes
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
        // A shift is quicker than a load, and each step of a walk waits for this.
        (self.steps >> (heading % 4 * 16)) as i16 as i32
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
