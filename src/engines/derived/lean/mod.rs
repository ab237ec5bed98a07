//! The reference for large cases: Dijkstra's search on flat arrays, one state at a time.
//!
//! It takes two short cuts. `naive` and `graph` take neither, and so test them
//! on small cases.
//!
//! 1. A run stops at a cell that was reached as cheaply, since the run from there covers the rest.
//! 2. The twins of a symbol are offered a cost only if it is lower than the last that they were offered.

mod steps;

use std::collections::{BTreeMap, VecDeque};
use std::iter::successors;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::steps::Step;
use super::Solution;
use crate::model::expression::{Bindings, Name};
use crate::model::{CensusTaker, Facts, Failure};
use crate::rules::budget::{Budget, Effort};
use crate::rules::{Bounds, By, Find, Hazard, Move, Pattern, Rulebook};

/// This much takes some seconds and half a gigabyte. Every cell of a plane counts as a state.
const LIMIT: Effort = Effort { states: 1 << 26, moves: 1 << 28 };

/// What a plane takes besides its cells, as a number of states.
const PLANE_OVERHEAD: u64 = 32;

/// What a cell and a move take in the graph from which regions are found, as numbers of states.
const CELL_IN_A_GRAPH: u64 = 8;
const MOVE_IN_A_GRAPH: u64 = 3;

/// The parent of a start.
const START: [u32; 2] = [u32::MAX; 2];

type Memory = SmallVec<[i64; 2]>;

/// The states with one value of the memory.
struct Plane {
    memory: Memory,
    /// For each place the complement of its least cost so far. So 0 stands for "not reached", and the
    /// pages that the walker never comes to are never touched.
    costs: Vec<u64>,
    /// For each place the plane and the place before it. It is empty unless a route is wanted.
    parents: Vec<[u32; 2]>,
}

/// A state that is settled, and is making its moves.
#[derive(Clone, Copy)]
struct Origin<'a> {
    plane: usize,
    cost: i64,
    bound: Bindings<'a>,
}

struct Search<'a> {
    facts: &'a Facts<'a>,
    bounds: Bounds,
    budget: Budget,
    census: CensusTaker,
    gives_route: bool,
    /// The plane and the place of the state that is making its moves, and in the end of the goal.
    current: [u32; 2],
    planes: Vec<Plane>,
    plane_of: FxHashMap<Memory, usize>,
    /// The planes and the places that wait at each cost.
    buckets: BTreeMap<i64, SmallVec<[(usize, usize); 2]>>,
    /// For each place, the cost from which it burns. It is empty without a hazard.
    burns_from: Vec<Option<u32>>,
    places_of: FxHashMap<u8, Vec<usize>>,
    /// For a plane and a symbol, the lowest cost that its twins were offered, and from which of them.
    offers: FxHashMap<(usize, u8), (i64, usize)>,
    /// If regions are sought, the two places of each move that was made. The short cuts leave out only moves
    /// that others add up to.
    links: Option<Vec<(u32, u32)>>,
}

pub(super) fn solve(
    rules: &Rulebook,
    facts: &Facts<'_>,
    gives_route: bool,
) -> Result<Solution, Failure> {
    let mut search = Search::new(rules, facts, gives_route)?;
    let nearest = search.run(rules)?;
    let (answer, distances) = match rules.find {
        Find::Nearest => (nearest, None),
        Find::Farthest | Find::Count => (search.of_all_goals(rules)?, None),
        Find::Distances => {
            let cost = |place| search.least_cost(place).try_into().ok();
            (None, Some((0..facts.cells.len()).map(cost).collect()))
        }
        Find::Regions | Find::LargestRegion => return search.regions(rules),
    };
    let census =
        if nearest.is_some() { search.census.before_the_goal() } else { search.census.of_all() };
    let route = (gives_route && nearest.is_some()).then(|| search.route());
    Ok(Solution { answer, route, census: Some(census), distances })
}

impl<'a> Search<'a> {
    fn new(rules: &Rulebook, facts: &'a Facts<'a>, gives_route: bool) -> Result<Self, Failure> {
        let budget = Budget::for_estimate(LIMIT, Effort::with_shortcuts(rules, facts)?, facts);
        budget.afford_offsets(rules, facts)?;
        Ok(Self {
            facts,
            bounds: rules.bounds(facts)?,
            budget,
            gives_route,
            current: START,
            census: CensusTaker::default(),
            planes: Vec::new(),
            plane_of: FxHashMap::default(),
            buckets: BTreeMap::new(),
            burns_from: rules
                .hazard
                .as_ref()
                .map(|it| burning_times(it, facts))
                .unwrap_or_default(),
            places_of: FxHashMap::default(),
            offers: FxHashMap::default(),
            links: rules.find.is_of_regions().then(Vec::new),
        })
    }

    /// Settles states in the order of their cost. It ends early only with the nearest goal's.
    fn run(&mut self, rules: &Rulebook) -> Result<Option<i64>, Failure> {
        let (facts, initial) = (self.facts, Memory::from_slice(&self.bounds.initial));
        let mut moves = Vec::new();
        for one in &rules.moves {
            // Regions need a link to the cell at which a run stops, and a test of `there` could bar that link.
            let is_uniform = !one.uses(|name| {
                name.is_of_the_cell() || name == Name::There && rules.find.is_of_regions()
            });
            moves.push((one, steps::of(&one.by, facts)?, is_uniform));
        }
        let plane = self.plane(initial.clone())?;
        for place in 0..facts.cells.len() {
            let bound = Bindings { place, memory: &initial, ..Bindings::default() };
            if rules.start.holds(facts, &bound)? && self.bounds.most >= 0 {
                self.enqueue(plane, place, 0);
            }
        }
        while let Some((cost, bucket)) = self.buckets.pop_first() {
            for &(plane, place) in &bucket {
                if self.cost(plane, place) < cost as u64 {
                    continue;
                }
                let memory = Memory::from_slice(&self.planes[plane].memory);
                let bound = Bindings { place, memory: &memory, ..Bindings::default() };
                self.current = [plane as u32, place as u32];
                self.census.count(place, &memory, cost);
                if rules.find == Find::Nearest && rules.goal.holds(facts, &bound)? {
                    return Ok(Some(cost));
                }
                let origin = Origin { plane, cost, bound };
                for (one, steps, is_uniform) in &moves {
                    self.budget.spend_moves(1 + steps.len() as u64)?;
                    match one.by {
                        By::Stay => self.land(one, &origin, &Step::default(), place)?,
                        By::Twin => self.go_to_twins(one, &origin)?,
                        _ => self.go_by_steps(one, steps, *is_uniform, &origin)?,
                    }
                }
            }
        }
        Ok(None)
    }

    /// The places that lead to the current state.
    fn route(&self) -> Vec<usize> {
        let parent = |&[plane, place]: &[u32; 2]| {
            Some(self.planes[plane as usize].parents[place as usize]).filter(|&it| it != START)
        };
        let mut route =
            Vec::from_iter(successors(Some(self.current), parent).map(|[_, it]| it as usize));
        route.reverse();
        route
    }

    fn least_cost(&self, place: usize) -> u64 {
        let least = (0..self.planes.len()).map(|plane| self.cost(plane, place)).min();
        least.expect("the first plane is always made")
    }

    /// The answer about regions, once every move has been made.
    fn regions(mut self, rules: &Rulebook) -> Result<Solution, Failure> {
        let (facts, links) = (self.facts, self.links.take().unwrap_or_default());
        self.budget.spend_states(CELL_IN_A_GRAPH * facts.cells.len() as u64)?;
        let mut graph = DiGraph::<bool, ()>::with_capacity(facts.cells.len(), links.len());
        for place in 0..facts.cells.len() {
            graph.add_node(rules.start.holds(facts, &Bindings { place, ..Bindings::default() })?);
        }
        graph.extend_with_edges(links);
        let size = |nodes: Vec<NodeIndex>| nodes.into_iter().filter(|&it| graph[it]).count();
        Ok(Solution::of_regions(rules.find, kosaraju_scc(&graph).into_iter().map(size)))
    }

    /// The answer about all goals, once every state is settled.
    fn of_all_goals(&self, rules: &Rulebook) -> Result<Option<i64>, Failure> {
        let (mut count, mut farthest) = (0, 0);
        for place in 0..self.facts.cells.len() {
            let least = self.least_cost(place);
            if (rules.find == Find::Farthest || least != u64::MAX)
                && rules.goal.holds(self.facts, &Bindings { place, ..Bindings::default() })?
            {
                (count, farthest) = (count + 1, farthest.max(least));
            }
        }
        Ok(if rules.find == Find::Count { Some(count) } else { farthest.try_into().ok() })
    }

    /// Makes a move along each of its `steps`. If it `is_uniform`, it is the same from every cell.
    fn go_by_steps(
        &mut self,
        one: &Move,
        steps: &[Step],
        is_uniform: bool,
        origin: &Origin<'_>,
    ) -> Result<(), Failure> {
        let (facts, from) = (self.facts, origin.bound.place);
        let least = one.length[0].value(facts, &origin.bound)?;
        let most = one.length[1].value(facts, &origin.bound)?;
        if least > most || most < 0 {
            return Ok(());
        }
        let start = facts.coordinates(from);
        for step in steps {
            if least <= 0 {
                self.land(one, origin, step, from)?;
            }
            let (mut at, goes_nowhere) = (start, step.delta == [0; 3]);
            for taken in 1..=most {
                let Some(next) = step.after(at, facts.header.sides) else { break };
                let place = facts.place(next);
                if !one.onto.contains(facts.cells[place]) {
                    break;
                }
                if taken >= least || goes_nowhere {
                    self.land(one, origin, step, place)?;
                }
                let is_covered = is_uniform
                    && least <= 1
                    && self.cost(origin.plane, place) <= origin.cost as u64;
                if taken == most || goes_nowhere || is_covered {
                    break;
                }
                self.budget.spend_moves(1)?;
                at = next;
            }
        }
        Ok(())
    }

    fn go_to_twins(&mut self, one: &Move, origin: &Origin<'_>) -> Result<(), Failure> {
        let (facts, from) = (self.facts, origin.bound.place);
        if facts.occurrences(facts.value(from)).count < 2 {
            return Ok(());
        }
        let Some((plane, cost)) = self.effect(one, origin, &Step::default(), from)? else {
            return Ok(());
        };
        let code = facts.cells[from];
        let twins = match self.offers.get(&(plane, code)) {
            // The cell from which the better offer came is the only one that it left out.
            Some(&(lowest, left_out)) if lowest <= cost => vec![left_out],
            _ => {
                self.offers.insert((plane, code), (cost, from));
                let find = || memchr::memchr_iter(code, facts.cells).collect();
                self.places_of.entry(code).or_insert_with(find).clone()
            }
        };
        self.budget.spend_moves(twins.len() as u64)?;
        twins.into_iter().filter(|&to| to != from).try_for_each(|to| self.arrive(plane, to, cost))
    }

    #[inline]
    fn land(
        &mut self,
        one: &Move,
        origin: &Origin<'_>,
        step: &Step,
        to: usize,
    ) -> Result<(), Failure> {
        if let Some((plane, cost)) = self.effect(one, origin, step, to)? {
            self.arrive(plane, to, cost)?;
        }
        Ok(())
    }

    /// The plane and the whole cost after a move that ends in the place `to`, unless it is barred.
    #[inline]
    fn effect(
        &mut self,
        one: &Move,
        origin: &Origin<'_>,
        &Step { dir, delta: [_, dr, dc] }: &Step,
        to: usize,
    ) -> Result<Option<(usize, i64)>, Failure> {
        let (facts, mut plane) = (self.facts, origin.plane);
        let bound = Bindings { there: facts.value(to), dir, dr, dc, ..origin.bound };
        if let Some(condition) = &one.condition
            && !condition.holds(facts, &bound)?
        {
            return Ok(None);
        }
        if !one.set.is_empty() {
            let mut memory = Memory::from_slice(bound.memory);
            for (variable, value) in &one.set {
                memory[*variable] = value.value(facts, &bound)?;
            }
            if one.set.iter().any(|&(it, _)| !self.bounds.ranges[it].contains(&memory[it])) {
                return Ok(None);
            }
            plane = self.plane(memory)?;
        }
        let cost = origin.cost.checked_add(one.price(facts, &bound)?);
        Ok(Some((plane, cost.ok_or_else(|| one.overflow())?)))
    }

    fn plane(&mut self, memory: Memory) -> Result<usize, Failure> {
        if let Some(&plane) = self.plane_of.get(&memory) {
            return Ok(plane);
        }
        self.budget.spend_states(self.facts.cells.len() as u64 + PLANE_OVERHEAD)?;
        self.plane_of.insert(memory.clone(), self.planes.len());
        let cells = self.facts.cells.len();
        let parents = vec![[0; 2]; if self.gives_route { cells } else { 0 }];
        self.planes.push(Plane { memory, costs: vec![0; cells], parents });
        Ok(self.planes.len() - 1)
    }

    /// The least cost of a state so far, or `u64::MAX`.
    #[inline]
    fn cost(&self, plane: usize, place: usize) -> u64 {
        !self.planes[plane].costs[place]
    }

    #[inline]
    fn arrive(&mut self, plane: usize, place: usize, cost: i64) -> Result<(), Failure> {
        if let Some(links) = &mut self.links {
            self.budget.spend_states(MOVE_IN_A_GRAPH)?;
            links.push((self.current[1], place as u32));
        }
        let burns =
            || matches!(self.burns_from.get(place), Some(&Some(time)) if cost >= time.into());
        if (cost as u64) < self.cost(plane, place) && cost <= self.bounds.most && !burns() {
            self.enqueue(plane, place, cost);
        }
        Ok(())
    }

    fn enqueue(&mut self, plane: usize, place: usize, cost: i64) {
        self.planes[plane].costs[place] = !(cost as u64);
        if self.gives_route {
            self.planes[plane].parents[place] = self.current;
        }
        self.buckets.entry(cost).or_default().push((plane, place));
    }
}

fn burning_times(hazard: &Hazard, facts: &Facts<'_>) -> Vec<Option<u32>> {
    let mut times =
        Vec::from_iter(facts.cells.iter().map(|&it| hazard.from.contains(it).then_some(0)));
    let mut queue = VecDeque::from_iter((0..times.len()).filter(|&place| times[place].is_some()));
    let steps = steps::of_pattern(Pattern::Six);
    while let Some(place) = queue.pop_front() {
        let (at, time) = (facts.coordinates(place), times[place].map(|time| time + 1));
        for next in steps.iter().filter_map(|step| step.after(at, facts.header.sides)) {
            let next = facts.place(next);
            if hazard.onto.contains(facts.cells[next]) && times[next].is_none() {
                times[next] = time;
                queue.push_back(next);
            }
        }
    }
    times
}
