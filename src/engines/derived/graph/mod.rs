//! The graph engine: every state a petgraph node, searched by petgraph.
//!
//! The graph is built without regard to time, so it also holds states that `most` or the hazard
//! puts out of reach. Those two act in the search, as a [deadline](Timed) on each edge. For the
//! same reason a mistake of the file is only noted at its node, and counts once the search has
//! shown that the walker gets there.

mod moves;
mod offsets;

use std::collections::VecDeque;
use std::ops::Add;

use petgraph::algo::{astar, dijkstra, kosaraju_scc};
use petgraph::graph::{DiGraph, EdgeReference, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

use self::moves::{Moves, State, shifted};
use super::Solution;
use crate::model::expression::Bindings;
use crate::model::{Facts, Failure};
use crate::rules::budget::{Budget, Effort};
use crate::rules::{Bounds, Find, Hazard, Pattern, Rulebook};

/// The most that a graph is built for: about a gigabyte.
const LIMIT: Effort = Effort { states: 1 << 21, moves: 1 << 24 };

/// The cost of a state that is out of reach, and the deadline of a cell that has none.
const NEVER: u64 = u64::MAX;

pub(super) fn solve(rules: &Rulebook, facts: &Facts<'_>, find: Find) -> Result<Solution, Failure> {
    let bounds = rules.bounds(facts)?;
    let graph = StateGraph::build(rules, facts, &bounds, find)?;
    if find.is_of_regions() {
        return graph.regions(find);
    }
    let deadlines = deadlines(rules, facts, &bounds);
    let weight = |edge: EdgeReference<'_, Edge>| match edge.weight() {
        Edge::Start => Timed::default(),
        Edge::Move { cost, .. } => {
            Timed { cost: *cost, deadline: deadlines[graph.place(edge.target())] }
        }
    };
    let mut costs = vec![NEVER; graph.states.node_count()];
    for (node, timed) in dijkstra(&graph.states, graph.source, None, weight) {
        costs[node.index()] = timed.cost;
    }

    // The answer, and the cost below which every state has a bearing on it.
    let (mut route, mut distances, is_goal) = (None, None, |place| graph.is_goal_cell(place));
    let (answer, horizon) = match find {
        Find::Nearest => {
            let nearest = graph.goals.iter().map(|&goal| (costs[goal.index()], goal)).min();
            let nearest = nearest.filter(|&(cost, _)| cost != NEVER);
            if let Some((_, goal)) = nearest {
                let no_estimate = |_| Timed::default();
                let (_, nodes) =
                    astar(&graph.states, graph.source, |it| it == goal, weight, no_estimate)
                        .expect("the first search reached this goal");
                route = Some(nodes[1..].iter().map(|&node| graph.place(node)).collect());
            }
            nearest.map_or((None, NEVER), |(cost, _)| (Some(cost), cost))
        }
        Find::Farthest => {
            let mut farthest = 0;
            for (place, cost) in graph.costs_of_cells(&costs).into_iter().enumerate() {
                if is_goal(place)? {
                    farthest = farthest.max(cost);
                }
            }
            ((farthest != NEVER).then_some(farthest), farthest)
        }
        Find::Distances => {
            let cost = |cost| (cost != NEVER).then_some(cost as i64);
            distances = Some(graph.costs_of_cells(&costs).into_iter().map(cost).collect());
            (None, NEVER)
        }
        _ => {
            let mut count = 0;
            for (place, cost) in graph.costs_of_cells(&costs).into_iter().enumerate() {
                count += u64::from(cost != NEVER && is_goal(place)?);
            }
            (Some(count), NEVER)
        }
    };
    match graph.mistake_before(horizon, &costs) {
        Some(mistake) => Err(mistake),
        None => Ok(Solution { answer: answer.map(|it| it as i64), route, census: None, distances }),
    }
}

/// The weight of an edge, or of a route. A route that misses an edge's deadline costs [`NEVER`].
///
/// Being early never hurts, which is all that Dijkstra's algorithm asks of a sum.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Timed {
    cost: u64,
    /// A route that ends with this edge must cost less than this.
    deadline: u64,
}

impl Default for Timed {
    fn default() -> Self {
        Self { cost: 0, deadline: NEVER }
    }
}

impl Add for Timed {
    type Output = Self;

    fn add(self, edge: Self) -> Self {
        let cost = self.cost.saturating_add(edge.cost);
        Self { cost: if cost < edge.deadline { cost } else { NEVER }, deadline: NEVER }
    }
}

/// For each place, the least cost at which no move may end there any more.
fn deadlines(rules: &Rulebook, facts: &Facts<'_>, bounds: &Bounds) -> Vec<u64> {
    let too_dear = u64::try_from(bounds.most).map_or(0, |most| most + 1);
    let mut deadlines = vec![too_dear; facts.cells.len()];
    let Some(Hazard { from, onto }) = &rules.hazard else { return deadlines };

    let sources = (0..facts.cells.len()).filter(|&place| from.contains(facts.cells[place]));
    let mut front: VecDeque<_> = sources.map(|place| (place, 0)).collect();
    front.iter().for_each(|&(place, _)| deadlines[place] = 0);
    let six_ways = offsets::of_pattern(Pattern::Six);
    while let Some((place, time)) = front.pop_front() {
        for next in six_ways.iter().filter_map(|&delta| shifted(facts, place, delta)) {
            if onto.contains(facts.cells[next]) && time + 1 < deadlines[next] {
                deadlines[next] = time + 1;
                front.push_back((next, time + 1));
            }
        }
    }
    deadlines
}

enum Edge {
    /// From the source to a state where the walker may begin.
    Start,
    /// `kind` is the index of the move in the rules.
    Move { kind: u32, cost: u64 },
}

/// The states that moves lead to from a start, if time is no object.
struct StateGraph<'a> {
    rules: &'a Rulebook,
    facts: &'a Facts<'a>,
    /// Only the source has no state.
    states: DiGraph<Option<State>, Edge>,
    source: NodeIndex,
    /// Where a search for the nearest goal may end. No move is made from there.
    goals: Vec<NodeIndex>,
    /// The nodes at which an expression had no value. They may lack some of their edges.
    mistakes: Vec<(NodeIndex, Failure)>,
}

impl<'a> StateGraph<'a> {
    fn build(
        rules: &'a Rulebook,
        facts: &'a Facts<'a>,
        bounds: &Bounds,
        find: Find,
    ) -> Result<Self, Failure> {
        let mut budget = Budget::new(LIMIT, rules, facts)?;
        budget.afford_offsets(rules, facts)?;
        let moves = Moves::new(rules, facts, bounds)?;

        let (mut states, mut nodes) = (DiGraph::new(), FxHashMap::default());
        let source = states.add_node(None);
        let mut link = |states: &mut DiGraph<_, _>, from, to: State, edge| {
            let to = *nodes.entry(to).or_insert_with_key(|to| states.add_node(Some(to.clone())));
            states.add_edge(from, to, edge);
        };
        for place in 0..facts.cells.len() {
            let start = State { place, memory: bounds.initial.as_slice().into() };
            if rules.start.holds(facts, &start.bindings())? && bounds.most >= 0 {
                budget.spend_states(1)?;
                link(&mut states, source, start, Edge::Start);
            }
        }

        let (mut goals, mut mistakes) = (Vec::new(), Vec::new());
        let mut node = NodeIndex::new(1);
        while let Some(state) = states.node_weight(node).cloned().flatten() {
            let known = states.node_count();
            let mut expand = || {
                if find == Find::Nearest && rules.goal.holds(facts, &state.bindings())? {
                    goals.push(node);
                    return Ok(());
                }
                moves.from(&state, &mut budget, &mut |kind, cost, to| {
                    link(&mut states, node, to, Edge::Move { kind: kind as u32, cost });
                })
            };
            match expand() {
                Err(mistake @ Failure::Mistake(_)) => mistakes.push((node, mistake)),
                other => other?,
            }
            budget.spend_states((states.node_count() - known) as u64)?;
            node = NodeIndex::new(node.index() + 1);
        }
        Ok(Self { rules, facts, states, source, goals, mistakes })
    }

    /// The answer about regions, which are the graph's strongly connected components.
    fn regions(self, find: Find) -> Result<Solution, Failure> {
        if let Some((_, mistake)) = self.mistakes.into_iter().next() {
            return Err(mistake);
        }
        // The goals are the starts, which were the first nodes after the source.
        let goals = 1..=self.states.neighbors(self.source).count();
        let size =
            |nodes: Vec<NodeIndex>| nodes.iter().filter(|it| goals.contains(&it.index())).count();
        Ok(Solution::of_regions(find, kosaraju_scc(&self.states).into_iter().map(size)))
    }

    fn place(&self, node: NodeIndex) -> usize {
        self.states[node].as_ref().expect("no edge leads to the source").place
    }

    /// Whether a `goal` without memory holds in this place.
    fn is_goal_cell(&self, place: usize) -> Result<bool, Failure> {
        self.rules.goal.holds(self.facts, &Bindings { place, ..Bindings::default() })
    }

    /// For each place the least of the `costs` of its states.
    fn costs_of_cells(&self, costs: &[u64]) -> Vec<u64> {
        let mut least = vec![NEVER; self.facts.cells.len()];
        for (state, &cost) in self.states.node_weights().zip(costs) {
            if let Some(State { place, .. }) = *state {
                least[place] = least[place].min(cost);
            }
        }
        least
    }

    /// A mistake of the file in a state that costs less than `horizon`, if there is one.
    fn mistake_before(&self, horizon: u64, costs: &[u64]) -> Option<Failure> {
        let cost_of = |node: NodeIndex| Some(costs[node.index()]).filter(|&cost| cost < horizon);
        let noted = self.mistakes.iter().filter_map(|(node, it)| Some((cost_of(*node)?, it)));
        let earliest = noted.min_by_key(|&(cost, _)| cost).map(|(_, it)| it.clone());
        earliest.or_else(|| {
            self.states.edge_references().find_map(|edge| {
                let &Edge::Move { kind, cost } = edge.weight() else { return None };
                let total = cost_of(edge.source())? + cost;
                i64::try_from(total).is_err().then(|| self.rules.moves[kind as usize].overflow())
            })
        })
    }
}
