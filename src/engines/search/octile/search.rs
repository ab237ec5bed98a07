//! A* that takes only the [turns](super::turns) that it needs, and jumps along straight lines.

use super::Terrain;
use super::planes::Cell;
use super::turns::{NOWHERE, moved};
use crate::engines::search::buckets::Buckets;
use crate::engines::simd::ones;
use crate::engines::variants::mark_reached;

/// What a search knows of a cell, in one word. A better label is a higher one, and one of an earlier search is lower
/// than any, so nothing is cleared between searches.
///
/// From the top it has the number of the search, the complement of the cost, whether the cell is still to be
/// expanded, and the direction of arrival.
type Label = u64;

const WAY: Label = 15;
const WAITS: Label = 16;
const COST_SHIFT: u32 = 5;

/// A route has fewer than 2²⁶ steps, and a step costs less than 2²⁴.
const HIGHEST_COST: u64 = (1 << 50) - 1;

/// A diagonal is followed for this many steps before its end has to wait in the queue. Each of them jumps to both
/// sides, so on open ground a longer one would look at much that the estimate rules out.
const DIAGONAL_STEPS: usize = 16;

/// The memory of a search, which serves the next one too.
#[derive(Debug, Default)]
pub(super) struct Search {
    labels: Vec<Label>,
    /// The label of this search for the cost 0, without its lowest fields.
    zero: Label,
    queue: Buckets,
}

impl Search {
    pub(super) const BYTES_PER_CELL: usize = size_of::<Label>();

    fn begin(&mut self, terrain: &Terrain, start: Cell) {
        let next = self
            .zero
            .checked_add((HIGHEST_COST + 1) << COST_SHIFT)
            .filter(|_| !self.labels.is_empty());
        self.zero = next.unwrap_or_else(|| {
            self.labels = vec![0; terrain.planes.sides.iter().product()];
            (2 * HIGHEST_COST + 1) << COST_SHIFT
        });
        self.queue.clear();
        self.improve(terrain.planes.place(start), 0, WAITS | NOWHERE as Label);
        self.queue.push(0, packed(start));
    }

    /// Labels `place`, unless it has been reached as cheaply. Says whether it did.
    #[inline(always)]
    fn improve(&mut self, place: usize, cost: u64, fields: Label) -> bool {
        let label = self.zero - (cost << COST_SHIFT);
        let is_better = label > self.labels[place];
        if is_better {
            self.labels[place] = label | fields;
        }
        is_better
    }

    /// The least cost that this search has found to `place`, if it has labelled it.
    #[inline(always)]
    fn cost(&self, place: usize) -> Option<u64> {
        Some((self.zero >> COST_SHIFT) - (self.labels[place] >> COST_SHIFT))
            .filter(|&it| it <= HIGHEST_COST)
    }

    /// The least cost from `start` to `goal`.
    ///
    /// A bucket of the queue holds nearly equal keys, and the last one in is the first out, which favours the cells nearest
    /// the goal. A cell that is taken too soon is expanded again, and the search ends only when no key is below the best cost.
    #[inline(always)]
    pub(super) fn least_cost(
        &mut self,
        terrain: &Terrain,
        [start, goal]: [Cell; 2],
    ) -> Option<u64> {
        mark_reached("octile: jumps");
        self.begin(terrain, start);
        let shift = terrain.rules.straight.ilog2() - 1;
        let mut best = u64::MAX;
        while let Some((_, item)) =
            self.queue.pop().filter(|&(key, _)| u64::from(key) << shift < best)
        {
            let cell = [item as usize >> 16, item as usize & 0xffff];
            let label = &mut self.labels[terrain.planes.place(cell)];
            let (cost, way) =
                ((self.zero >> COST_SHIFT) - (*label >> COST_SHIFT), (*label & WAY) as usize);
            if std::mem::replace(label, *label & !WAITS) & WAITS == 0 {
                continue;
            } else if cell == goal {
                best = cost;
                continue;
            }
            let mut arrival = Some((cell, cost, way));
            for left in (0..=DIAGONAL_STEPS).rev() {
                let Some((cell, cost, way)) = arrival.take() else { break };
                for way in ones(terrain.ways(cell, way)) {
                    let Some(steps) = steps_to_a_turn(terrain, cell, way, goal) else { continue };
                    let (next, cost) =
                        (moved(cell, way, steps), cost + steps as u64 * terrain.rules.cost(way));
                    let place = terrain.planes.place(next);
                    if way % 2 == 1 && left > 0 && arrival.is_none() && next != goal {
                        arrival =
                            self.improve(place, cost, way as Label).then_some((next, cost, way));
                    } else if self.improve(place, cost, WAITS | way as Label) {
                        let key = cost + terrain.rules.estimate(next, goal);
                        if key < best {
                            self.queue.push((key >> shift) as u32, packed(next));
                        }
                    }
                }
            }
        }
        (best < u64::MAX).then_some(best)
    }

    /// The cells of a cheapest route, from the `goal` that the last search has found back to its start.
    pub(super) fn way_back(&self, terrain: &Terrain, goal: Cell) -> Vec<Cell> {
        let (mut cells, mut cell, mut way) = (vec![goal], goal, NOWHERE);
        let mut cost = self.cost(terrain.planes.place(goal)).expect("the goal was reached");
        while cost > 0 {
            // The cells that a jump has passed over have no label, or a dearer one.
            let place = terrain.planes.place(cell);
            if self.cost(place) == Some(cost) {
                way = (self.labels[place] & WAY) as usize;
            }
            (cell, cost) = (moved(cell, way ^ 4, 1), cost - terrain.rules.cost(way));
            cells.push(cell);
        }
        cells
    }
}

#[inline(always)]
fn packed([row, col]: Cell) -> u32 {
    (row << 16 | col) as u32
}

/// The steps by `way` from `cell` to the goal, or to the next cell where the search may have to turn.
#[inline(always)]
fn steps_to_a_turn(terrain: &Terrain, cell: Cell, way: usize, goal: Cell) -> Option<usize> {
    if way % 2 == 1 {
        return Some(1);
    }
    let (steps, is_jump_point) = terrain.planes.jump(cell, way, terrain.rules.corners);
    let to_goal = cell[0].abs_diff(goal[0]) + cell[1].abs_diff(goal[1]);
    match to_goal <= steps && moved(cell, way, to_goal) == goal {
        true => Some(to_goal),
        false => is_jump_point.then_some(steps),
    }
}
