//! The search itself: it settles the cheapest states, a tile at a time, and makes their moves.

use super::allowance::Allowance;
use super::board::Board;
use super::compiler::Compiler;
use super::frontier::{Frontier, List, Spot};
use super::hazard::Fire;
use super::moves::{self, Sink};
use super::program::Effect;
use super::route::{self, Settled};
use super::tiling::occupied;
use super::tilt::Tilt;
use super::twins::Twins;
use crate::engines::derived::Solution;
use crate::model::{CensusTaker, Failure};
use crate::rules::{Find, Rulebook};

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
    fn land(&mut self, effect: Effect, tile: usize, bits: u64) -> Result<(), Failure> {
        match self.frontier.cost.checked_add(effect.price) {
            Some(cost) => Ok(self.frontier.add(effect.plane, cost, tile, bits)?),
            None if bits == 0 => Ok(()),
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
    goals: Vec<u64>,
    reached: Vec<u64>,
    /// The cost at which the last was reached.
    cost: i64,
}

/// Searches from `starts`. With a `tilt`, the frontier's costs are that one's levels.
pub(super) fn run(
    mut compiler: Compiler<'_>,
    starts: &[u64],
    tilt: &Tilt,
    find: Find,
    gives_route: bool,
    mut census: Option<CensusTaker>,
) -> Result<Solution, Failure> {
    let Compiler { rules, allowance, .. } = compiler;
    let mut frontier = Frontier::new(compiler.board.tiling.len(), allowance);
    occupied(starts).try_for_each(|(tile, bits)| frontier.add(0, 0, tile, bits))?;
    let fire =
        rules.hazard.as_ref().map(|it| Fire::new(it, &compiler.board, allowance)).transpose()?;
    let mut arrivals = Arrivals { rules, allowance, frontier, fire, twins: Twins::default() };
    let mut tally = match find {
        Find::Nearest => None,
        _ => {
            let goals = compiler.board.all_goals(&rules.goal, find)?;
            Some(Tally { reached: vec![0; goals.len()], goals, cost: 0 })
        }
    };
    let mut distances = compiler.board.distances(find)?;
    let mut history = gives_route.then(Vec::new);

    let mut round = List::default();
    let (mut plane, mut program) = (0, compiler.program(0)?);
    // Under a tilt the first route to the goal need not be the best, so it only lowers `most`.
    let (mut best, mut most) = (None, compiler.bounds.most);
    let mut last_level = tilt.last_level(most);
    while arrivals.frontier.cost <= last_level {
        if !arrivals.frontier.next_round(&mut round) {
            arrivals.frontier.deferred_round(&mut round);
            for &spot in round.spots() {
                if spot.plane != plane {
                    (plane, program) = (spot.plane, compiler.program(spot.plane)?);
                }
                let bits = arrivals.frontier.take_deferred(spot);
                moves::make(
                    &compiler,
                    &program.actions[program.prompt..],
                    spot,
                    bits,
                    &mut arrivals,
                )?;
            }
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
            if let Some(census) = &mut census {
                count_states(census, &compiler, spot, bits, cost);
            }
            if let Some(tally) = &mut tally {
                let reached = bits & tally.goals[tile] & !tally.reached[tile];
                tally.reached[tile] |= reached;
                tally.cost = if reached == 0 { tally.cost } else { cost };
                if let Some(distances) = &mut distances {
                    compiler
                        .board
                        .tiling
                        .cells(tile, reached)
                        .for_each(|(_, place)| distances[place] = Some(cost));
                }
            } else if bits & program.goals[tile] != 0
                && tilt.cost(cost, plane) <= most
                && let Some((bit, _)) =
                    compiler.goal_among(plane, tile, bits & program.goals[tile])?
            {
                best = Some(tilt.cost(cost, plane));
                most = tilt.cost(cost, plane) - 1;
                last_level = tilt.last_level(most);
                if cost > last_level {
                    let goal = Settled { spot, bits: bit, cost };
                    let route = history.map(|it| route::retrace(&mut compiler, &it, starts, goal));
                    let census = census.map(|it| it.before_the_goal());
                    return Ok(Solution {
                        answer: best,
                        route: route.transpose()?,
                        census,
                        distances,
                    });
                }
            }
            moves::make(&compiler, &program.actions[..program.prompt], spot, bits, &mut arrivals)?;
            moves::interpret_all(&mut compiler, &program, spot, bits, &mut arrivals)?;
            if program.prompt < program.actions.len() {
                arrivals.frontier.defer(spot, bits)?;
            }
            words += program.words;
            if words > 1 << 16 {
                allowance.spend(std::mem::take(&mut words))?;
            }
        }
        allowance.spend(words)?;
    }
    let answer = match tally {
        None => best,
        Some(_) if find == Find::Distances => None,
        Some(tally) if find == Find::Count => {
            Some(compiler.board.count(&rules.goal, tally.reached)?)
        }
        Some(Tally { goals, reached, cost }) => (reached == goals).then_some(cost),
    };
    Ok(Solution { answer, route: None, census: census.map(|it| it.of_all()), distances })
}

#[cold]
fn count_states(
    census: &mut CensusTaker,
    compiler: &Compiler<'_>,
    spot: Spot,
    bits: u64,
    cost: i64,
) {
    let memory = &compiler.memories[spot.plane as usize];
    for (_, place) in compiler.board.tiling.cells(spot.tile as usize, bits) {
        census.count(place, memory, cost);
    }
}
