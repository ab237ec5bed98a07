//! The rules as the file states them, interpreted one state at a time, and Dijkstra's search.

mod regions;

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(crate) use self::regions::regions;
use super::Solution;
use crate::model::expression::{Bindings, Expression};
use crate::model::{COL, CensusTaker, Coordinates, Facts, Failure, LAYER, ROW};
use crate::rules::budget::{Budget, Effort};
use crate::rules::{Bounds, By, Find, Hazard, Offset, Pattern, Rulebook, listed, square};

/// This much takes some seconds, and most of a gigabyte.
pub(crate) const LIMIT: Effort = Effort { states: 1 << 23, moves: 1 << 27 };

/// The cost at which the hazard comes to a cell that it never reaches.
const NEVER: u32 = u32::MAX;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(crate) place: usize,
    pub(crate) memory: SmallVec<[i64; 2]>,
}

/// Where one move leads.
#[derive(Clone, Debug)]
pub(crate) struct Arrival {
    pub(crate) state: State,
    /// The cost of the whole route so far.
    pub(crate) cost: i64,
    /// The index of the move in the rules.
    pub(crate) by: usize,
}

/// The offsets of a pattern, as the manual lists them.
#[rustfmt::skip]
pub(crate) fn table(pattern: Pattern) -> &'static [[i64; 3]] {
    match pattern {
        Pattern::Four => &[[0, -1, 0], [0, 0, 1], [0, 1, 0], [0, 0, -1]],
        Pattern::Six => &[[0, -1, 0], [0, 0, 1], [0, 1, 0], [0, 0, -1], [-1, 0, 0], [1, 0, 0]],
        Pattern::Eight => &[[0, -1, 0], [0, -1, 1], [0, 0, 1], [0, 1, 1], [0, 1, 0], [0, 1, -1], [0, 0, -1], [0, -1, -1]],
        Pattern::Knight => &[[0, -2, 1], [0, -1, 2], [0, 1, 2], [0, 2, 1], [0, 2, -1], [0, 1, -2], [0, -1, -2], [0, -2, -1]],
    }
}

/// The offsets of a move in one case. A square lacks those that are longer than the grid.
pub(super) fn offsets(by: &By, facts: &Facts<'_>) -> Result<Vec<Offset>, Failure> {
    let deltas = match by {
        By::Pattern(pattern) => table(*pattern).to_vec(),
        By::Offsets(list) => listed(list, facts)?,
        By::Stay | By::Twin => Vec::new(),
        By::Square(reach) => {
            let [reach, rows, cols] = square(reach, facts)?;
            let offset = move |row: i64, col: i64| {
                let dir =
                    (row + reach) * (2 * reach + 1) + col + reach - i64::from((row, col) > (0, 0));
                ((row, col) != (0, 0)).then_some(Offset { dir, delta: [0, row, col] })
            };
            let row = |row| (-cols..=cols).filter_map(move |col| offset(row, col));
            return Ok((-rows..=rows).flat_map(row).collect());
        }
    };
    Ok(deltas.into_iter().zip(0..).map(|(delta, dir)| Offset { dir, delta }).collect())
}

/// The rules, applied to one case.
pub(crate) struct Interpreter<'a> {
    rules: &'a Rulebook,
    facts: &'a Facts<'a>,
    pub(crate) bounds: Bounds,
    /// The offsets of each move.
    offsets: Vec<Vec<Offset>>,
    /// For each place, the cost at which the hazard is there. It is empty without a hazard.
    hazard: Vec<u32>,
    /// For each code, the places that hold it. It is empty unless a move goes to a twin.
    twins: Vec<Vec<usize>>,
}

impl<'a> Interpreter<'a> {
    pub(crate) fn new(
        rules: &'a Rulebook,
        facts: &'a Facts<'a>,
        budget: &Budget,
    ) -> Result<Self, Failure> {
        budget.afford_offsets(rules, facts)?;
        let mut twins = Vec::new();
        if rules.moves.iter().any(|it| matches!(it.by, By::Twin)) {
            twins.resize(256, Vec::new());
            facts
                .cells
                .iter()
                .enumerate()
                .for_each(|(place, &code)| twins[usize::from(code)].push(place));
        }
        let mut interpreter = Self {
            rules,
            facts,
            bounds: rules.bounds(facts)?,
            offsets: rules
                .moves
                .iter()
                .map(|it| offsets(&it.by, facts))
                .collect::<Result<_, _>>()?,
            hazard: Vec::new(),
            twins,
        };
        interpreter.hazard =
            rules.hazard.as_ref().map(|it| interpreter.spread(it)).unwrap_or_default();
        Ok(interpreter)
    }

    fn spread(&self, Hazard { from, onto }: &Hazard) -> Vec<u32> {
        let cells = self.facts.cells;
        let mut times: Vec<_> =
            cells.iter().map(|&cell| if from.contains(cell) { 0 } else { NEVER }).collect();
        let mut queue: VecDeque<_> = (0..cells.len()).filter(|&place| times[place] == 0).collect();
        while let Some(place) = queue.pop_front() {
            let at = self.facts.coordinates(place);
            for &delta in table(Pattern::Six) {
                let Some(next) = self.shifted(at, delta).map(|it| self.facts.place(it)) else {
                    continue;
                };
                if times[next] == NEVER && onto.contains(cells[next]) {
                    times[next] = times[place] + 1;
                    queue.push_back(next);
                }
            }
        }
        times
    }

    /// The cost at which the hazard comes to `place`, if it ever does.
    pub(crate) fn hazard_at(&self, place: usize) -> Option<i64> {
        self.hazard.get(place).filter(|&&time| time != NEVER).map(|&time| time.into())
    }

    /// The cell that lies `delta` from `at`, if it is in the grid.
    pub(crate) fn shifted(&self, mut at: Coordinates, delta: [i64; 3]) -> Option<Coordinates> {
        for axis in [LAYER, ROW, COL] {
            let line = usize::try_from((at[axis] as i64).checked_add(delta[axis])?).ok();
            at[axis] = line.filter(|&line| line < self.facts.header.sides[axis])?;
        }
        Some(at)
    }

    /// The walker in `place` with its initial memory, if it may begin there.
    pub(crate) fn start_at(&self, place: usize) -> Result<Option<State>, Failure> {
        let memory = &self.bounds.initial[..];
        let is_start = self
            .rules
            .start
            .holds(self.facts, &Bindings { place, memory, ..Bindings::default() })?;
        Ok((is_start && self.bounds.most >= 0).then(|| State { place, memory: memory.into() }))
    }

    pub(crate) fn is_goal(&self, place: usize, memory: &[i64]) -> Result<bool, Failure> {
        self.rules.goal.holds(self.facts, &Bindings { place, memory, ..Bindings::default() })
    }

    /// Adds to `arrivals` every move from `state`, which was reached at `cost`. Some may end too
    /// late: see [`is_in_time`](Self::is_in_time).
    pub(crate) fn moves(
        &self,
        state: &State,
        cost: i64,
        budget: &mut Budget,
        arrivals: &mut Vec<Arrival>,
    ) -> Result<(), Failure> {
        let (cells, from) = (self.facts.cells, state.place);
        let here = Bindings { place: from, memory: &state.memory, ..Bindings::default() };
        let nowhere = Offset { dir: 0, delta: [0; 3] };
        for (by, one) in self.rules.moves.iter().enumerate() {
            let attempt = |offset: Offset, to: usize| self.attempt(by, here, cost, offset, to);
            match one.by {
                By::Stay => {
                    budget.spend_moves(1)?;
                    arrivals.extend(attempt(nowhere, from)?);
                }
                By::Twin => {
                    // Expressions cannot tell one twin from another, so the first answers for all.
                    let mut twins = self.twins[usize::from(cells[from])]
                        .iter()
                        .filter(|&&to| to != from)
                        .peekable();
                    let Some(&&first) = twins.peek() else { continue };
                    let Some(arrival) = attempt(nowhere, first)? else { continue };
                    for &place in twins {
                        budget.spend_moves(1)?;
                        arrivals.push(Arrival {
                            state: State { place, ..arrival.state.clone() },
                            ..arrival
                        });
                    }
                }
                By::Pattern(_) | By::Offsets(_) | By::Square(_) => {
                    let (least, most) = (
                        one.length[0].value(self.facts, &here)?,
                        one.length[1].value(self.facts, &here)?,
                    );
                    let origin = self.facts.coordinates(from);
                    for &offset in &self.offsets[by] {
                        let (least, most) = if offset.delta == [0; 3] && least <= most {
                            (least.min(1), most.min(1))
                        } else {
                            (least, most)
                        };
                        budget.spend_moves(1)?;
                        if (least..=most).contains(&0) {
                            arrivals.extend(attempt(offset, from)?);
                        }
                        let mut at = origin;
                        for length in 1..=most {
                            let next = self.shifted(at, offset.delta);
                            let Some(next) =
                                next.filter(|&it| one.onto.contains(cells[self.facts.place(it)]))
                            else {
                                break;
                            };
                            at = next;
                            budget.spend_moves(u64::from(length > 1))?;
                            if length >= least {
                                arrivals.extend(attempt(offset, self.facts.place(at))?);
                            }
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Tries the condition, the new memory and the cost of move number `by`, whose way is clear.
    fn attempt(
        &self,
        by: usize,
        here: Bindings<'_>,
        cost: i64,
        offset: Offset,
        to: usize,
    ) -> Result<Option<Arrival>, Failure> {
        let (one, facts) = (&self.rules.moves[by], self.facts);
        let bound = Bindings {
            there: facts.value(to),
            dir: offset.dir,
            dr: offset.delta[ROW],
            dc: offset.delta[COL],
            ..here
        };
        if !one.condition.as_ref().map_or(Ok(true), |it| it.holds(facts, &bound))? {
            return Ok(None);
        }
        let mut memory = SmallVec::from_slice(here.memory);
        for (index, value) in &one.set {
            memory[*index] = value.value(facts, &bound)?;
        }
        if memory.iter().zip(&self.bounds.ranges).any(|(value, range)| !range.contains(value)) {
            return Ok(None);
        }
        let cost = cost.checked_add(one.price(facts, &bound)?).ok_or_else(|| one.overflow())?;
        Ok(Some(Arrival { state: State { place: to, memory }, cost, by }))
    }

    /// Whether a move ends within the highest cost, and before the hazard is there.
    pub(crate) fn is_in_time(&self, Arrival { state, cost, .. }: &Arrival) -> bool {
        *cost <= self.bounds.most && self.hazard_at(state.place).is_none_or(|time| *cost < time)
    }
}

/// A state that the search has reached, at the least cost so far.
struct Reached {
    state: State,
    cost: i64,
    /// The index of the state before it, or its own for a start.
    parent: usize,
}

pub(crate) fn solve(rules: &Rulebook, facts: &Facts<'_>, find: Find) -> Result<Solution, Failure> {
    if find.is_of_regions() {
        return Ok(Solution::of_regions(find, regions(rules, facts)?.iter().map(Vec::len)));
    }
    search(rules, facts, find)
}

/// For each place, the least cost at which the walker can be there.
pub(crate) fn least_costs(
    rules: &Rulebook,
    facts: &Facts<'_>,
) -> Result<Vec<Option<i64>>, Failure> {
    let rules = Rulebook { goal: Expression::number(1), ..rules.clone() };
    Ok(solve(&rules, facts, Find::Distances)?.distances.unwrap_or_default())
}

fn search(rules: &Rulebook, facts: &Facts<'_>, find: Find) -> Result<Solution, Failure> {
    let mut budget = Budget::new(LIMIT, rules, facts)?;
    let interpreter = Interpreter::new(rules, facts, &budget)?;
    let (mut reached, mut indices, mut queue) =
        (Vec::new(), FxHashMap::default(), BinaryHeap::new());
    for place in 0..facts.cells.len() {
        if let Some(state) = interpreter.start_at(place)? {
            budget.spend_states(1)?;
            indices.insert(state.clone(), reached.len());
            queue.push(Reverse((0, reached.len())));
            reached.push(Reached { state, cost: 0, parent: reached.len() });
        }
    }

    // Unless the nearest goal is sought, this gets the least cost of each place that is reached.
    let mut cell_costs = FxHashMap::default();
    let (mut arrivals, mut census) = (Vec::new(), CensusTaker::default());
    while let Some(Reverse((cost, index))) = queue.pop() {
        let Reached { state, cost: least, .. } = &reached[index];
        if cost > *least {
            continue;
        }
        census.count(state.place, &state.memory, cost);
        if find != Find::Nearest {
            cell_costs.entry(state.place).or_insert(cost);
        } else if interpreter.is_goal(state.place, &state.memory)? {
            let back = std::iter::successors(Some(index), |&it| {
                Some(reached[it].parent).filter(|&parent| parent != it)
            });
            let mut route: Vec<_> = back.map(|it| reached[it].state.place).collect();
            route.reverse();
            let census = Some(census.before_the_goal());
            return Ok(Solution {
                answer: Some(cost),
                route: Some(route),
                census,
                distances: None,
            });
        }
        interpreter.moves(state, cost, &mut budget, &mut arrivals)?;
        for Arrival { state, cost, .. } in
            arrivals.drain(..).filter(|it| interpreter.is_in_time(it))
        {
            let next = match indices.entry(state.clone()) {
                Entry::Occupied(known) if reached[*known.get()].cost <= cost => continue,
                Entry::Occupied(known) => {
                    reached[*known.get()] = Reached { state, cost, parent: index };
                    *known.get()
                }
                Entry::Vacant(new) => {
                    budget.spend_states(1)?;
                    reached.push(Reached { state, cost, parent: index });
                    *new.insert(reached.len() - 1)
                }
            };
            queue.push(Reverse((cost, next)));
        }
    }

    let mut goals = Vec::new();
    let matters = |place: &usize| {
        matches!(find, Find::Farthest | Find::Distances) || cell_costs.contains_key(place)
    };
    for place in (0..facts.cells.len()).filter(matters) {
        if interpreter.is_goal(place, &[])? {
            goals.push(cell_costs.get(&place).copied());
        }
    }
    let mut solution = Solution { census: Some(census.of_all()), ..Solution::default() };
    match find {
        Find::Farthest => {
            solution.answer = goals.into_iter().try_fold(0, |most, cost| Some(cost?.max(most)));
        }
        Find::Count => solution.answer = Some(goals.iter().flatten().count() as i64),
        Find::Distances => solution.distances = Some(goals),
        _ => {}
    }
    Ok(solution)
}
