//! The search itself: it settles the cheapest states, a tile at a time, and makes their moves.

use super::Options;
use super::allowance::Allowance;
use super::board::Board;
use super::compiler::Compiler;
use super::frontier::{Frontier, List, Spot};
use super::hazard::Fire;
use super::moves::{self, Sink};
use super::program::Effect;
use super::route::{self, Settled};
use super::tiling::occupied;
use super::twins::Twins;
use crate::model::Failure;
use crate::model::expression::Bindings;
use crate::puzzles::file::Solution;
use crate::puzzles::file::rules::{Find, Rulebook};

/// Where the search's moves end.
struct Arrivals<'a> {
    rules: &'a Rulebook,
    allowance: &'a Allowance,
    frontier: Frontier<'a>,
    fire: Option<Fire<'a>>,
    twins: Twins,
}

impl Arrivals<'_> {
    #[inline(always)]
    fn burning(&self, tile: usize) -> u64 {
        self.fire.as_ref().map_or(0, |fire| fire.burning(tile))
    }
}

impl Sink for Arrivals<'_> {
    #[inline(always)]
    fn land<const N: usize>(
        &mut self,
        effect: Effect,
        tiles: [(usize, u64); N],
    ) -> Result<(), Failure> {
        match self.frontier.cost.checked_add(effect.price) {
            Some(cost) => Ok(self.frontier.add(effect.plane, cost, tiles)?),
            None if tiles.iter().all(|&(_, bits)| bits == 0) => Ok(()),
            None => Err(self.rules.moves[effect.by as usize].overflow()),
        }
    }

    fn land_on_twins(
        &mut self,
        effect: Effect,
        place: usize,
        board: &Board<'_>,
    ) -> Result<(), Failure> {
        match self.frontier.cost.checked_add(effect.price) {
            Some(cost) => Ok(self.twins.offer(
                place,
                (effect.plane, cost),
                board,
                &mut self.frontier,
                self.allowance,
            )?),
            None if board.facts.occurrences(board.facts.value(place)).count == 1 => Ok(()),
            None => Err(self.rules.moves[effect.by as usize].overflow()),
        }
    }

    fn relays(&self, plane: u32, tile: usize) -> u64 {
        let (settled, waiting) = self.frontier.reached(plane, tile);
        settled | waiting & !self.burning(tile)
    }
}

/// The goal cells of a search for all of them.
struct Tally {
    /// Those not yet reached.
    left: Vec<u64>,
    reached: i64,
    /// The cost at which the last was reached.
    cost: i64,
}

pub(super) fn run(
    mut compiler: Compiler<'_>,
    find: Find,
    options: Options,
) -> Result<Solution, Failure> {
    let Compiler { rules, facts, allowance, .. } = compiler;
    let (tiling, most) = (compiler.board.tiling, compiler.bounds.most);
    let mut frontier = Frontier::new(tiling.len(), allowance);
    let starts = compiler.board.cells_where(&rules.start, &compiler.memories[0])?;
    occupied(&starts).try_for_each(|tile| frontier.add(0, 0, [tile]))?;
    let fire = rules
        .hazard
        .as_ref()
        .map(|it| Fire::new(it, &mut compiler.board, allowance))
        .transpose()?;
    let mut arrivals = Arrivals { rules, allowance, frontier, fire, twins: Twins::default() };
    let mut tally = match find {
        Find::Nearest => None,
        _ => {
            Some(Tally { left: compiler.board.cells_where(&rules.goal, &[])?, reached: 0, cost: 0 })
        }
    };
    let mut history = (options.gives_route && find == Find::Nearest).then(Vec::new);

    let mut round = List::default();
    let (mut plane, mut program) = (0, compiler.program(0)?);
    while arrivals.frontier.cost <= most {
        if !arrivals.frontier.next_round(&mut round) {
            if arrivals.frontier.next_cost()? { continue } else { break }
        }
        let cost = arrivals.frontier.cost;
        if let Some(fire) = &mut arrivals.fire {
            fire.spread_until(cost)?;
        }
        let mut words = 0;
        for &spot @ Spot { tile, .. } in round.spots() {
            let tile = tile as usize;
            if spot.plane != plane {
                (plane, program) = (spot.plane, compiler.program(spot.plane)?);
            }
            let burning = arrivals.burning(tile);
            let bits = arrivals.frontier.settle(spot, |waiting, settled| {
                // A start may be in the hazard.
                let spared = if cost == 0 && plane == 0 { starts[tile] } else { 0 };
                let bits = waiting & (spared | !burning);
                if history.is_some() { bits } else { program.flood(tile, bits, settled | burning) }
            });
            if bits == 0 {
                continue;
            }
            if let Some(history) = &mut history {
                allowance.hold::<[Settled; 2]>(1)?;
                history.push(Settled { spot, bits, cost });
            }
            if let Some(tally) = &mut tally {
                let reached = bits & tally.left[tile];
                tally.left[tile] ^= reached;
                tally.reached += i64::from(reached.count_ones());
                tally.cost = if reached == 0 { tally.cost } else { cost };
            } else if bits & program.goals[tile] != 0 {
                for (bit, place) in tiling.cells(tile, bits & program.goals[tile]) {
                    let memory = &compiler.memories[plane as usize];
                    if rules
                        .goal
                        .holds(facts, &Bindings { place, memory, ..Bindings::default() })?
                    {
                        let goal = Settled { spot, bits: bit, cost };
                        let route =
                            history.map(|it| route::retrace(&mut compiler, &it, &starts, goal));
                        return Ok(Solution { answer: Some(cost), route: route.transpose()? });
                    }
                }
            }
            moves::make(&mut compiler, &program, spot, bits, &mut arrivals)?;
            words += program.words;
            if words > 1 << 16 {
                allowance.spend(std::mem::take(&mut words))?;
            }
        }
        allowance.spend(words)?;
    }
    let answer = tally.and_then(|Tally { left, reached, cost }| match find {
        Find::Count => Some(reached),
        _ => occupied(&left).next().is_none().then_some(cost),
    });
    Ok(Solution { answer, route: None })
}
