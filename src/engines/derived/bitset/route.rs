//! A best route, found by going back through all that the search settled.

use super::board::Board;
use super::compiler::Compiler;
use super::frontier::Spot;
use super::moves::{self, Sink};
use super::program::Effect;
use crate::model::Failure;

/// States that were settled together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Settled {
    pub(super) spot: Spot,
    pub(super) bits: u64,
    pub(super) cost: i64,
}

/// Watches for a move that ends in one state at that state's cost.
struct Probe {
    wanted: Settled,
    /// The cost at which the moves begin.
    cost: i64,
    is_hit: bool,
}

impl Sink for Probe {
    fn land(&mut self, effect: Effect, tile: usize, bits: u64) -> Result<(), Failure> {
        let is_wanted = tile == self.wanted.spot.tile as usize && bits & self.wanted.bits != 0;
        self.is_hit |= self.wants(effect) && is_wanted;
        Ok(())
    }

    fn land_on_twins(
        &mut self,
        effect: Effect,
        place: usize,
        board: &Board<'_>,
    ) -> Result<(), Failure> {
        let wanted = board.tiling.first_place(self.wanted.spot.tile as usize, self.wanted.bits);
        let cells = board.facts.cells;
        self.is_hit |= self.wants(effect) && wanted != place && cells[wanted] == cells[place];
        Ok(())
    }

    fn wants(&self, effect: Effect) -> bool {
        effect.plane == self.wanted.spot.plane && effect.price == self.wanted.cost - self.cost
    }
}

/// The places of a route to the one state `goal`, which is in the last entry of `history`.
///
/// Each state was settled after the one that led to it, so one pass from the end finds them all.
pub(super) fn retrace(
    compiler: &mut Compiler<'_>,
    history: &[Settled],
    starts: &[u64],
    goal: Settled,
) -> Result<Vec<usize>, Failure> {
    let tiling = compiler.board.tiling;
    let mut wanted = goal;
    let mut route = vec![tiling.first_place(goal.spot.tile as usize, goal.bits)];
    for &Settled { spot, bits, cost } in history.iter().rev().skip(1) {
        if wanted.spot.plane == 0 && starts[wanted.spot.tile as usize] & wanted.bits != 0 {
            break;
        }
        let program = compiler.program(spot.plane)?;
        let mut leads_there = |bits| {
            let mut probe = Probe { wanted, cost, is_hit: false };
            moves::make_all(compiler, &program, spot, bits, &mut probe).map(|()| probe.is_hit)
        };
        if !leads_there(bits)? {
            continue;
        }
        for (bit, place) in tiling.cells(spot.tile as usize, bits) {
            if leads_there(bit)? {
                wanted = Settled { spot, bits: bit, cost };
                route.push(place);
                break;
            }
        }
    }
    route.reverse();
    Ok(route)
}
