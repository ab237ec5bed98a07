//! The grid as tiles of 8×8 cells, each of which is one word.
//!
//! Bit `8 * row + col` of a word is that cell of its tile. A ring of empty tiles surrounds each
//! layer, so a step to a neighbouring tile needs no test of the grid's bounds.

use std::iter;
use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use crate::engines::cross::Cross;
pub(super) use crate::engines::cross::{FIRST_COL, FIRST_ROW, SIDE};
use crate::engines::simd::ones;
use crate::model::{COL, Coordinates, LAYER, ROW};

/// The numbering of one case's tiles.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tiling {
    /// The cells along each axis.
    pub(super) sides: Coordinates,
    /// The tiles along each axis, without the ring.
    pub(super) counts: Coordinates,
    /// From a tile to the one below it.
    pub(super) stride: usize,
    /// From a tile to the same one in the next layer.
    pub(super) layer_stride: usize,
    len: usize,
}

impl Tiling {
    pub(super) fn new(sides: Coordinates) -> Self {
        let counts = [sides[LAYER], sides[ROW].div_ceil(SIDE), sides[COL].div_ceil(SIDE)];
        // One empty tile serves both the end of a row and the start of the next. So with layers.
        let stride = counts[COL] + 1;
        let layer_stride = (counts[ROW] + 1) * stride;
        Self { sides, counts, stride, layer_stride, len: counts[LAYER] * layer_stride + stride + 1 }
    }

    /// The words in a plane.
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The tile with these coordinates, which count tiles.
    #[inline]
    pub(super) fn tile(&self, [layer, row, col]: Coordinates) -> usize {
        layer * self.layer_stride + (row + 1) * self.stride + col + 1
    }

    /// The inverse of [`tile`](Self::tile).
    #[inline]
    pub(super) fn coordinates(&self, tile: usize) -> Coordinates {
        let index = tile - self.tile([0; 3]);
        let within = index % self.layer_stride;
        [index / self.layer_stride, within / self.stride, within % self.stride]
    }

    /// The tile of a place, and its bit there.
    pub(super) fn locate(&self, place: usize) -> (usize, u64) {
        let [_, rows, cols] = self.sides;
        let (layer, row, col) = (place / cols / rows, place / cols % rows, place % cols);
        (self.tile([layer, row / SIDE, col / SIDE]), 1 << (row % SIDE * SIDE + col % SIDE))
    }

    /// Each of the `bits` of a tile, with its place.
    #[inline]
    pub(super) fn cells(
        &self,
        tile: usize,
        bits: u64,
    ) -> impl Iterator<Item = (u64, usize)> + use<> {
        let ([layer, row, col], [_, rows, cols]) = (self.coordinates(tile), self.sides);
        let corner = (layer * rows + row * SIDE) * cols + col * SIDE;
        ones(bits).map(move |bit| (1 << bit, corner + bit / SIDE * cols + bit % SIDE))
    }

    /// The place of the lowest of `bits`.
    pub(super) fn first_place(&self, tile: usize, bits: u64) -> usize {
        self.cells(tile, bits).next().expect("a bit is set").1
    }

    /// The plane of the cells whose coordinate along `axis` passes `test`.
    pub(super) fn lines(&self, axis: usize, test: impl Fn(usize) -> bool) -> Vec<u64> {
        let words = |along: usize, index: usize| {
            let (width, line, step) =
                [(1, !0, 0), (SIDE, FIRST_ROW, SIDE), (SIDE, FIRST_COL, 1)][along];
            (index * width..self.sides[along].min((index + 1) * width))
                .filter(|&at| along != axis || test(at))
                .fold(0, |word, at| word | line << (at % width * step))
        };
        let cols: Vec<u64> = (0..self.counts[COL]).map(|col| words(COL, col)).collect();
        let mut plane = vec![0; self.len()];
        for layer in (0..self.counts[LAYER]).filter(|&layer| words(LAYER, layer) != 0) {
            for row in 0..self.counts[ROW] {
                let rows = words(ROW, row);
                let tiles = &mut plane[self.tile([layer, row, 0])..];
                iter::zip(tiles, &cols).for_each(|(tile, cols)| *tile = rows & cols);
            }
        }
        plane
    }

    /// The plane of the `cells` whose code is in one of `ranges`.
    pub(super) fn matching(&self, cells: &[u8], ranges: &[RangeInclusive<u8>]) -> Vec<u64> {
        let mut plane = vec![0; self.len()];
        dispatch!(Level::new(), simd => self.fill(simd, cells, ranges, &mut plane));
        plane
    }

    /// Compares 64 cells of a row at once. Eight such words, one above the other, are eight tiles.
    #[inline(always)]
    fn fill<S: Simd>(
        &self,
        simd: S,
        cells: &[u8],
        ranges: &[RangeInclusive<u8>],
        plane: &mut [u64],
    ) {
        let [layers, rows, cols] = self.sides;
        for layer in 0..layers {
            for top in (0..rows).step_by(SIDE) {
                for left in (0..cols).step_by(64) {
                    let width = (cols - left).min(64);
                    let mut words = [0; SIDE];
                    for (word, row) in iter::zip(&mut words, top..rows) {
                        let rest = &cells[(layer * rows + row) * cols + left..];
                        *word = within(simd, rest, ranges) & u64::MAX >> (64 - width);
                    }
                    if words != [0; SIDE] {
                        let tiles = &mut plane[self.tile([layer, top / SIDE, left / SIDE])..];
                        iter::zip(&mut tiles[..width.div_ceil(SIDE)], transposed(words))
                            .for_each(|(tile, word)| *tile = word);
                    }
                }
            }
        }
    }

    /// Calls `land` with the cells of `onto` that a step of `cross` leads to from the `bits` of `tile`, a tile at a time.
    #[inline(always)]
    pub(super) fn spread<E>(
        &self,
        cross: &Cross,
        tile: usize,
        bits: u64,
        onto: &[u64],
        mut land: impl FnMut(usize, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        land(tile, cross.within(bits) & onto[tile])?;
        if cross.at_the_rim(bits) != 0 {
            for (tile, bits) in cross.beyond(tile, self.stride, bits) {
                if bits != 0 {
                    land(tile, bits & onto[tile])?;
                }
            }
        }
        Ok(())
    }

    /// The place of the cell in `plane`, if it has just one.
    pub(super) fn only_cell(&self, plane: &[u64]) -> Option<usize> {
        let mut cells = occupied(plane).flat_map(|(tile, bits)| self.cells(tile, bits));
        cells.next().filter(|_| cells.next().is_none()).map(|(_, place)| place)
    }
}

/// Bit `i` is set where `cells[i]` is in one of `ranges`. Bits past the end mean nothing.
#[inline(always)]
fn within<S: Simd>(simd: S, cells: &[u8], ranges: &[RangeInclusive<u8>]) -> u64 {
    let codes = match cells.first_chunk() {
        Some(codes) => u8x64::load_array_ref(simd, codes),
        None => {
            let mut padded = [0; 64];
            padded[..cells.len()].copy_from_slice(cells);
            u8x64::load_array_ref(simd, &padded)
        }
    };
    let mut word = 0;
    for range in ranges {
        word |= (codes - *range.start()).simd_le(range.end() - range.start()).to_bitmask();
    }
    word
}

/// Transposes a matrix of 8×8 bytes, by exchanging ever smaller blocks.
#[inline(always)]
fn transposed(mut words: [u64; SIDE]) -> [u64; SIDE] {
    for (half, low) in [(4, 0xffff_ffff), (2, 0xffff_0000_ffff), (1, 0x00ff_00ff_00ff_00ff)] {
        for upper in 0..SIDE {
            if upper & half == 0 {
                let change = (words[upper] >> (8 * half) ^ words[upper + half]) & low;
                words[upper] ^= change << (8 * half);
                words[upper + half] ^= change;
            }
        }
    }
    words
}

/// The tiles of a plane that are not empty.
pub(super) fn occupied(plane: &[u64]) -> impl Iterator<Item = (usize, u64)> {
    plane.iter().copied().enumerate().filter(|&(_, bits)| bits != 0)
}
