//! The hazard, which spreads only as far as the walker's search has got.
//!
//! A plain [`walk`](super::walk) does not use this module, and spreads its hazard as a second wave.

use super::allowance::Allowance;
use super::board::{Board, Mask};
use super::frontier::{Frontier, List};
use super::tiling::{Tiling, occupied};
use crate::engines::cross::Cross;
use crate::model::{LAYER, Refusal};
use crate::rules::Hazard;

pub(super) struct Fire<'a> {
    tiling: Tiling,
    onto: Mask,
    /// Its settled cells are burning. Those that wait will be at its present cost.
    frontier: Frontier<'a>,
    round: List,
}

impl<'a> Fire<'a> {
    pub(super) fn new(
        hazard: &Hazard,
        board: &Board<'_>,
        allowance: &'a Allowance,
    ) -> Result<Self, Refusal> {
        let mut frontier = Frontier::new(board.tiling.len(), allowance);
        for (tile, bits) in occupied(&board.plane(|code| hazard.from.contains(code))) {
            frontier.add(0, 0, tile, bits)?;
        }
        let onto = board.mask(|code| hazard.onto.contains(code))?;
        Ok(Self { tiling: board.tiling, onto, frontier, round: List::default() })
    }

    /// Spreads to every cell that burns at `cost`.
    #[inline(never)]
    pub(super) fn spread_until(&mut self, cost: i64) -> Result<(), Refusal> {
        let Self { tiling, onto, frontier, round } = self;
        while frontier.cost <= cost && frontier.next_round(round) {
            let next = frontier.cost + 1;
            for &spot in round.spots() {
                let (tile, bits) =
                    (spot.tile as usize, frontier.settle(spot, |waiting, _| waiting));
                tiling.spread(&Cross::ALL, tile, bits, onto, |tile, bits| {
                    frontier.add(0, next, tile, bits)
                })?;
                if tiling.sides[LAYER] > 1 {
                    for tile in [tile.wrapping_sub(tiling.layer_stride), tile + tiling.layer_stride]
                    {
                        if let Some(onto) = onto.get(tile) {
                            frontier.add(0, next, tile, bits & onto)?;
                        }
                    }
                }
            }
            frontier.next_cost()?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn burning(&self, tile: usize) -> u64 {
        self.frontier.reached(0, tile).0
    }
}
