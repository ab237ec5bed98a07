//! Four-way steps, the usual stencil, with its shifts as constants.

use super::tiling::{FIRST_COL, FIRST_ROW, Tiling};

const LAST_COL: u64 = FIRST_COL << 7;
const LAST_ROW: u64 = FIRST_ROW << 56;

/// Up, left, right and down.
const STEPS: [[i64; 3]; 4] = [[0, -1, 0], [0, 0, -1], [0, 0, 1], [0, 1, 0]];

/// For each step, the cells that it takes out of their tile.
const EDGES: [u64; 4] = [FIRST_ROW, FIRST_COL, LAST_COL, LAST_ROW];

/// Some of the four steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cross {
    /// For each step, the cells that it keeps in their tile, or none if it is not taken.
    staying: [u64; 4],
    /// The same for the cells that it takes out.
    leaving: [u64; 4],
    /// All of those.
    rim: u64,
}

impl Cross {
    pub(super) const ALL: Self = Self {
        staying: [!EDGES[0], !EDGES[1], !EDGES[2], !EDGES[3]],
        leaving: EDGES,
        rim: EDGES[0] | EDGES[1] | EDGES[2] | EDGES[3],
    };

    /// These `offsets`, if each is a four-way step.
    pub(super) fn of(offsets: &[[i64; 3]]) -> Option<Self> {
        let mut cross = Self { staying: [0; 4], leaving: [0; 4], rim: 0 };
        for offset in offsets {
            let way = STEPS.iter().position(|step| step == offset)?;
            (cross.staying[way], cross.leaving[way]) = (!EDGES[way], EDGES[way]);
            cross.rim |= EDGES[way];
        }
        Some(cross)
    }

    /// Its steps, counted up, left, right and down.
    pub(super) fn ways(&self) -> impl Iterator<Item = usize> {
        (0..4).filter(|&way| self.leaving[way] != 0)
    }

    pub(super) fn offsets(&self) -> Vec<[i64; 3]> {
        self.ways().map(|way| STEPS[way]).collect()
    }

    /// The cells of the same tile that are one step from `bits`.
    #[inline(always)]
    pub(super) fn within(&self, bits: u64) -> u64 {
        let [up, left, right, down] = self.staying;
        (bits & up) >> 8 | (bits & left) >> 1 | (bits & right) << 1 | (bits & down) << 8
    }

    /// The same in the tiles above, to the left, to the right and below.
    #[inline(always)]
    pub(super) fn beyond(&self, bits: u64) -> [u64; 4] {
        let [up, left, right, down] = self.leaving;
        [(bits & up) << 56, (bits & left) << 7, (bits & right) >> 7, (bits & down) >> 56]
    }

    /// Calls `land` with the cells of `onto` that are one step from `bits`, a tile at a time.
    #[inline(always)]
    pub(super) fn spread<E>(
        &self,
        tiling: &Tiling,
        tile: usize,
        bits: u64,
        onto: &[u64],
        mut land: impl FnMut(usize, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        land(tile, self.within(bits) & onto[tile])?;
        if bits & self.rim != 0 {
            let [up, left, right, down] = self.beyond(bits);
            let stride = tiling.stride;
            for (tile, bits) in
                [(tile - stride, up), (tile - 1, left), (tile + 1, right), (tile + stride, down)]
            {
                if bits != 0 {
                    land(tile, bits & onto[tile])?;
                }
            }
        }
        Ok(())
    }
}
