//! Offsets as operations on words.
//!
//! An offset cuts a tile into at most four *pieces*, each of which lands whole in one tile. Moving a
//! piece is a mask and a rotation.

use std::ops::Range;

use smallvec::SmallVec;

use super::tiling::{FIRST_COL, FIRST_ROW, SIDE, Tiling};
use crate::model::{COL, LAYER, ROW};

#[derive(Clone, Copy, Debug)]
struct Piece {
    mask: u64,
    rotation: u32,
}

/// All the pieces that land in one tile.
#[derive(Clone, Debug)]
pub(super) struct Part {
    /// Where that tile lies, in tiles along each axis.
    delta: [i64; 3],
    /// The same as a difference of tile numbers.
    step: isize,
    /// The ring around the layer is too thin to catch a step this long.
    is_far: bool,
    first: Piece,
    others: Vec<Piece>,
}

impl Part {
    #[inline(always)]
    pub(super) fn moved(&self, bits: u64) -> u64 {
        let moved = |piece: &Piece| (bits & piece.mask).rotate_left(piece.rotation);
        self.others.iter().fold(moved(&self.first), |all, piece| all | moved(piece))
    }

    /// The tile that this part of `tile` lands in. It may be in the ring.
    #[inline(always)]
    pub(super) fn target(&self, tiling: &Tiling, tile: usize) -> Option<usize> {
        let target = tile.wrapping_add_signed(self.step);
        (target < tiling.len() && (!self.is_far || self.stays_inside(tiling, tile)))
            .then_some(target)
    }

    #[inline(never)]
    fn stays_inside(&self, tiling: &Tiling, tile: usize) -> bool {
        [ROW, COL].into_iter().all(|axis| {
            let line = tiling.coordinates(tile)[axis] as i64 + self.delta[axis];
            (0..tiling.counts[axis] as i64).contains(&line)
        })
    }

    pub(super) fn stays_in_its_tile(&self) -> bool {
        self.delta == [0; 3]
    }
}

/// Some offsets, all taken at once.
#[derive(Clone, Debug)]
pub(super) struct Stencil {
    /// Those that are no longer than the grid.
    pub(super) offsets: Vec<[i64; 3]>,
    pub(super) parts: Vec<Part>,
}

impl Stencil {
    pub(super) fn new(tiling: &Tiling, offsets: impl IntoIterator<Item = [i64; 3]>) -> Self {
        let fits = |offset: &[i64; 3]| {
            (offset.iter().zip(tiling.sides))
                .all(|(delta, side)| delta.unsigned_abs() < side as u64)
        };
        let mut pieces = SmallVec::<[_; 32]>::new();
        let offsets: Vec<_> = offsets.into_iter().filter(fits).collect();
        for offset in &offsets {
            let rotation = (offset[ROW] * SIDE as i64).rem_euclid(64);
            for (down, rows, _) in halves(offset[ROW]) {
                for (across, cols, shift) in halves(offset[COL]) {
                    let mask = rows.clone().map(|row| FIRST_ROW << (SIDE * row)).sum::<u64>()
                        & cols.map(|col| FIRST_COL << col).sum::<u64>();
                    let rotation = (rotation + shift).rem_euclid(64) as u32;
                    pieces.push(([offset[LAYER], down, across], Piece { mask, rotation }));
                }
            }
        }
        pieces.sort_unstable_by_key(|&(delta, _)| delta);
        let part = |pieces: &[([i64; 3], Piece)]| {
            let delta @ [layers, down, across] = pieces[0].0;
            let step = layers * tiling.layer_stride as i64 + down * tiling.stride as i64 + across;
            let is_far = down.abs() > 1 || across.abs() > 1;
            Part {
                delta,
                step: step as isize,
                is_far,
                first: pieces[0].1,
                others: pieces[1..].iter().map(|it| it.1).collect(),
            }
        };
        Self { offsets, parts: pieces.chunk_by(|a, b| a.0 == b.0).map(part).collect() }
    }
}

/// The one or two groups into which `delta` cuts the lines of a tile. Each comes with how many tiles
/// it moves, and how many lines within the tile.
fn halves(delta: i64) -> impl Iterator<Item = (i64, Range<usize>, i64)> {
    let (tiles, shift) = (delta.div_euclid(SIDE as i64), delta.rem_euclid(SIDE as i64));
    let cut = SIDE - shift as usize;
    [(tiles, 0..cut, shift), (tiles + 1, cut..SIDE, shift - SIDE as i64)]
        .into_iter()
        .filter(|(_, lines, _)| !lines.is_empty())
}

/// The offsets to all other cells of a square, taken along the rows and then along the columns. That
/// takes time in proportion to the tiles that it covers, and not to its cells.
#[derive(Clone, Debug)]
pub(super) struct Dilation {
    across: Stencil,
    down: Stencil,
}

impl Dilation {
    /// The square reaches this many `rows` and `cols` each way.
    pub(super) fn new(tiling: &Tiling, rows: i64, cols: i64) -> Self {
        let others = |reach: i64| (-reach..=reach).filter(|&delta| delta != 0);
        Self {
            across: Stencil::new(tiling, others(cols).map(|delta| [0, 0, delta])),
            down: Stencil::new(tiling, others(rows).map(|delta| [0, delta, 0])),
        }
    }

    /// About how many words one tile is spread over.
    pub(super) fn words(&self) -> usize {
        self.across.parts.len().max(1) * self.down.parts.len().max(1)
    }

    /// Calls `land` with the cells in reach of `bits`, a tile at a time.
    #[inline]
    pub(super) fn spread<E>(
        &self,
        tiling: &Tiling,
        tile: usize,
        bits: u64,
        mut land: impl FnMut(usize, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        // `beside` was reached along its row. The cells of `own` only go on to other rows.
        let mut column = |tile: usize, beside: u64, own: u64| {
            land(tile, beside)?;
            for part in &self.down.parts {
                if let Some(target) = part.target(tiling, tile) {
                    land(target, part.moved(beside | own))?;
                }
            }
            Ok(())
        };
        let (col, mut beside) = (tiling.coordinates(tile)[COL] as i64, 0);
        for part in &self.across.parts {
            let moved = part.moved(bits);
            if part.stays_in_its_tile() {
                beside = moved;
            } else if moved != 0
                && (0..tiling.counts[COL] as i64).contains(&(col + part.delta[COL]))
            {
                column(tile.wrapping_add_signed(part.step), moved, 0)?;
            }
        }
        column(tile, beside, bits)
    }
}
