//! Four-way steps on tiles of 8×8 cells. Bit `8 * row + col` of a word is that cell of its tile.
//!
//! Every search that takes such steps a tile at a time does so by this file, and `tests/proofs` proves it.

use super::unrolled::Unrolled;
use super::word::Word;

/// The cells along a side of a tile.
pub(crate) const SIDE: usize = 8;

pub(crate) const FIRST_ROW: u64 = 0xff;
pub(crate) const FIRST_COL: u64 = 0x0101_0101_0101_0101;

/// The *ways* are up, left, right and down. These are their layers, rows and columns.
const STEPS: [[i64; 3]; 4] = [[0, -1, 0], [0, 0, -1], [0, 0, 1], [0, 1, 0]];

/// For each way, the cells that it takes out of their tile.
const EDGES: [u64; 4] = [FIRST_ROW, FIRST_COL, FIRST_COL << 7, FIRST_ROW << 56];

/// Some of the four ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cross {
    /// For each way, the cells that it keeps in their tile, or none if it is not taken.
    staying: [u64; 4],
    /// The same for the cells that it takes out.
    leaving: [u64; 4],
    /// All of those.
    rim: u64,
}

impl Cross {
    pub(crate) const ALL: Self = Self {
        staying: [!EDGES[0], !EDGES[1], !EDGES[2], !EDGES[3]],
        leaving: EDGES,
        rim: EDGES[0] | EDGES[1] | EDGES[2] | EDGES[3],
    };

    /// These `offsets`, if each is a four-way step.
    pub(crate) fn of(offsets: &[[i64; 3]]) -> Option<Self> {
        let mut cross = Self { staying: [0; 4], leaving: [0; 4], rim: 0 };
        for offset in offsets {
            let way = STEPS.iter().position(|step| step == offset)?;
            (cross.staying[way], cross.leaving[way]) = (!EDGES[way], EDGES[way]);
            cross.rim |= EDGES[way];
        }
        Some(cross)
    }

    pub(crate) fn ways(&self) -> impl Iterator<Item = usize> {
        (0..4).filter(|&way| self.leaving[way] != 0)
    }

    pub(crate) fn offsets(&self) -> Vec<[i64; 3]> {
        self.ways().map(|way| STEPS[way]).collect()
    }

    /// For each way, the cells of the same tile that it leads to from `bits`.
    #[inline(always)]
    pub(crate) fn steps<W: Word + From<u64>>(&self, bits: W) -> [W; 4] {
        let [up, left, right, down] = self.staying.unrolled(|cells| bits & cells.into());
        [up >> 8, left >> 1, right << 1, down << 8]
    }

    /// All of those.
    #[inline(always)]
    pub(crate) fn within<W: Word + From<u64>>(&self, bits: W) -> W {
        let [up, left, right, down] = self.steps(bits);
        up | left | right | down
    }

    /// For each way, the tile beside `tile` and the cells that it leads to there. The tile below is `stride` further on.
    #[inline(always)]
    pub(crate) fn beyond<W: Word + From<u64>>(
        &self,
        tile: usize,
        stride: usize,
        bits: W,
    ) -> [(usize, W); 4] {
        let [up, left, right, down] = self.leaving.unrolled(|cells| bits & cells.into());
        [
            (tile - stride, up << 56),
            (tile - 1, left << 7),
            (tile + 1, right >> 7),
            (tile + stride, down >> 56),
        ]
    }

    /// Those of `bits` from which some way leads [`beyond`](Self::beyond) their tile.
    #[inline(always)]
    pub(crate) fn at_the_rim<W: Word + From<u64>>(&self, bits: W) -> W {
        bits & self.rim.into()
    }
}
