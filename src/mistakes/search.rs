//! Dijkstra's search over a puzzle's rules, which can be given any one [`SearchFlaw`].

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::floods;
use super::search_flaws::SearchFlaw;
use crate::engines::derived::Solution;
use crate::engines::derived::naive::{Arrival, Interpreter, LIMIT, State};
use crate::model::{Facts, Failure};
use crate::rules::budget::{Budget, Effort};
use crate::rules::{Find, Rulebook};

/// All that a search finds if it goes on past the goal.
#[derive(Default)]
pub(super) struct Survey {
    pub(super) answer: Option<i64>,
    /// For each place, the cost at which it was first taken from the queue.
    pub(super) costs: Vec<Option<i64>>,
    pub(super) states: usize,
    /// The places on the way to the goal.
    pub(super) route: Vec<usize>,
    /// How many moves of that route change the memory.
    pub(super) memory_changes: usize,
    /// The cells, and the moves that were made. Time is roughly in proportion.
    pub(super) work: u64,
}

impl Survey {
    /// What the search gives as its result, apart from a route.
    pub(super) fn solution(&self, rules: &Rulebook) -> Solution {
        let distances = (rules.find == Find::Distances).then(|| self.costs.clone());
        Solution { answer: self.answer, distances, ..Solution::default() }
    }
}

pub(super) fn solve(
    rules: &Rulebook,
    facts: &Facts<'_>,
    flaw: SearchFlaw,
) -> Result<Solution, Failure> {
    let mut search = Search::new(rules, facts, flaw, Budget::new(LIMIT, rules, facts)?)?;
    while search.goal.is_none() && search.advance()? {}
    let mut route = Vec::from_iter(search.way_back().map(|it| it.state.place));
    route.reverse();
    let (answer, route) = (search.answer()?, search.goal.map(|_| route));
    let distances = (rules.find == Find::Distances).then_some(search.costs);
    Ok(Solution { answer, route, census: None, distances })
}

pub(super) fn survey(
    rules: &Rulebook,
    facts: &Facts<'_>,
    flaw: SearchFlaw,
    limit: Effort,
) -> Result<Survey, Failure> {
    if rules.find.is_of_regions() {
        return floods::survey(rules, facts, flaw, Budget::of(limit));
    }
    let mut search = Search::new(rules, facts, flaw, Budget::of(limit))?;
    while search.advance()? {}
    let memory_changes = (search.way_back().zip(search.way_back().skip(1)))
        .filter(|(one, other)| one.state.memory != other.state.memory)
        .count();
    let (answer, states) = (search.answer()?, search.visited.len());
    let route = search.way_back().map(|it| it.state.place).collect();
    Ok(Survey { answer, states, route, memory_changes, work: search.work, costs: search.costs })
}

struct Search<'a> {
    rules: &'a Rulebook,
    facts: &'a Facts<'a>,
    flaw: SearchFlaw,
    interpreter: Interpreter<'a>,
    budget: Budget,
    /// For each place, when the hazard is thought to be there. It is empty without a hazard.
    hazard: Vec<Option<i64>>,
    /// The one place that is taken for a goal, if the others are overlooked.
    only_goal: Option<usize>,
    /// Each arrival that was pushed, with the index of the one before it.
    pushed: Vec<(Arrival, Option<usize>)>,
    /// The index of the latest arrival in each state, as far as states are told apart.
    visited: FxHashMap<State, usize>,
    /// The rank of each arrival that is waiting, and its index.
    queue: BinaryHeap<Reverse<([i64; 2], usize)>>,
    costs: Vec<Option<i64>>,
    goal: Option<usize>,
    arrivals: Vec<Arrival>,
    work: u64,
}

impl<'a> Search<'a> {
    fn new(
        rules: &'a Rulebook,
        facts: &'a Facts<'a>,
        flaw: SearchFlaw,
        budget: Budget,
    ) -> Result<Self, Failure> {
        let (interpreter, places) =
            (Interpreter::new(rules, facts, &budget)?, 0..facts.cells.len());
        let mut starts = Vec::new();
        for place in places.clone() {
            starts.extend(interpreter.start_at(place)?);
        }
        let is_goal = |&place: &usize| {
            interpreter.is_goal(place, &interpreter.bounds.initial).is_ok_and(|holds| holds)
        };
        let mut only_goal = None;
        match flaw {
            SearchFlaw::FirstStart => starts.truncate(1),
            SearchFlaw::LastStart => starts = Vec::from_iter(starts.pop()),
            SearchFlaw::FirstGoal => only_goal = places.clone().find(is_goal),
            SearchFlaw::LastGoal => only_goal = places.clone().rfind(is_goal),
            _ => {}
        }
        let mut search = Self {
            rules,
            facts,
            flaw,
            hazard: hazard_times(rules, facts, flaw, &interpreter, &budget)?,
            interpreter,
            budget,
            only_goal,
            pushed: Vec::new(),
            visited: FxHashMap::default(),
            queue: BinaryHeap::new(),
            costs: vec![None; places.len()],
            goal: None,
            arrivals: Vec::new(),
            work: places.len() as u64,
        };
        for state in starts {
            search.push(Arrival { state, cost: 0, by: 0 }, None)?;
        }
        Ok(search)
    }

    /// What the visited set holds of `state`.
    fn key(&self, state: &State) -> State {
        let mut key = state.clone();
        match self.flaw {
            SearchFlaw::VisitedWithout(None) => key.memory.clear(),
            SearchFlaw::VisitedWithout(Some(index)) => key.memory[index] = 0,
            _ => {}
        }
        key
    }

    /// Pushes `arrival` unless its state has been visited, and says whether it did.
    fn push(&mut self, arrival: Arrival, parent: Option<usize>) -> Result<bool, Failure> {
        let (key, index) = (self.key(&arrival.state), self.pushed.len());
        let is_no_better =
            |&known: &usize| !self.flaw.relaxes() || self.pushed[known].0.cost <= arrival.cost;
        if self.visited.get(&key).is_some_and(is_no_better) {
            return Ok(false);
        }
        self.budget.spend_states(1)?;
        let is_free = parent.is_some_and(|parent| self.pushed[parent].0.cost == arrival.cost);
        let rank = match self.flaw {
            SearchFlaw::PlainQueue => [0, 0],
            SearchFlaw::DepthFirst => [0, -(index as i64)],
            // A move that costs nothing goes to the front, as in a deque.
            _ => [arrival.cost, if is_free { -(index as i64) } else { 0 }],
        };
        self.visited.insert(key, index);
        self.queue.push(Reverse((rank, index)));
        self.pushed.push((arrival, parent));
        if self.flaw == SearchFlaw::GoalWhenPushed {
            self.test_for_goal(index)?;
        }
        Ok(true)
    }

    fn test_for_goal(&mut self, index: usize) -> Result<(), Failure> {
        let (Arrival { state, .. }, parent) = &self.pushed[index];
        let is_tested = self.goal.is_none()
            && self.rules.find == Find::Nearest
            && self.only_goal.is_none_or(|only| only == state.place)
            && (parent.is_some() || self.flaw != SearchFlaw::StartIsNoGoal);
        if is_tested && self.interpreter.is_goal(state.place, &state.memory)? {
            self.goal = Some(index);
        }
        Ok(())
    }

    /// Takes one arrival from the queue and makes its moves, or says that none is left.
    fn advance(&mut self) -> Result<bool, Failure> {
        let Some(Reverse((_, index))) = self.queue.pop() else { return Ok(false) };
        let (Arrival { state, cost, .. }, parent) = self.pushed[index].clone();
        let is_pruned = self.flaw == SearchFlaw::PrunedByCell
            && self.costs[state.place].is_some_and(|least| least < cost);
        if is_pruned || self.visited[&self.key(&state)] != index {
            return Ok(true);
        }
        if parent.is_some() || self.flaw != SearchFlaw::StartIsNoGoal {
            self.costs[state.place].get_or_insert(cost);
        }
        self.test_for_goal(index)?;

        let mut arrivals = std::mem::take(&mut self.arrivals);
        self.interpreter.moves(&state, cost, &mut self.budget, &mut arrivals)?;
        self.work += 1 + arrivals.len() as u64;
        let mut ended = None;
        for arrival in arrivals.drain(..) {
            let ray = (self.flaw == SearchFlaw::StopsAtVisited).then(|| self.ray(&state, &arrival));
            let has_ended = ray.is_some() && ray == ended;
            if !has_ended && self.is_in_time(&arrival)? && !self.push(arrival, Some(index))? {
                ended = ray;
            }
        }
        self.arrivals = arrivals;
        Ok(true)
    }

    /// What the arrivals of one long move have in common: its index, and its direction.
    fn ray(&self, from: &State, arrival: &Arrival) -> (usize, [std::cmp::Ordering; 3]) {
        let [from, to] = [from.place, arrival.state.place].map(|it| self.facts.coordinates(it));
        (arrival.by, std::array::from_fn(|axis| from[axis].cmp(&to[axis])))
    }

    fn is_in_time(&self, Arrival { state, cost, .. }: &Arrival) -> Result<bool, Failure> {
        let is_safe = self.hazard.get(state.place).copied().flatten().is_none_or(|it| *cost < it)
            || self.flaw == SearchFlaw::HazardSparesGoal
                && self.interpreter.is_goal(state.place, &state.memory)?;
        Ok(is_safe && *cost <= self.interpreter.bounds.most)
    }

    /// The arrivals from the goal back to a start.
    fn way_back(&self) -> impl Iterator<Item = &Arrival> {
        std::iter::successors(self.goal, |&it| self.pushed[it].1).map(|it| &self.pushed[it].0)
    }

    fn answer(&self) -> Result<Option<i64>, Failure> {
        if matches!(self.rules.find, Find::Nearest | Find::Distances) {
            return Ok(self.goal.map(|index| self.pushed[index].0.cost));
        }
        let mut goals = Vec::new();
        for (place, &cost) in self.costs.iter().enumerate() {
            let is_overlooked = cost.is_none() && self.flaw == SearchFlaw::UnreachedIgnored;
            goals.extend((!is_overlooked && self.interpreter.is_goal(place, &[])?).then_some(cost));
        }
        Ok(match self.rules.find {
            Find::Count => Some(goals.iter().flatten().count() as i64),
            _ => goals.into_iter().try_fold(0, |most, cost| Some(cost?.max(most))),
        })
    }
}

/// When a search with this `flaw` takes the hazard to be in each place.
fn hazard_times(
    rules: &Rulebook,
    facts: &Facts<'_>,
    flaw: SearchFlaw,
    interpreter: &Interpreter<'_>,
    budget: &Budget,
) -> Result<Vec<Option<i64>>, Failure> {
    let Some(hazard) = &rules.hazard else { return Ok(Vec::new()) };
    let places = 0..facts.cells.len();
    let is_source = |&place: &usize| hazard.from.contains(facts.cells[place]);
    let only = match flaw {
        SearchFlaw::FirstSource => places.clone().find(is_source),
        SearchFlaw::LastSource => places.clone().rfind(is_source),
        _ => None,
    };
    if let Some(only) = only {
        // The other sources do not spread, but nobody would walk onto them.
        let is_dormant = |place: &usize| *place != only && is_source(place);
        let cell = |place| if is_dormant(&place) { facts.shape.open } else { facts.cells[place] };
        let cells = Vec::from_iter(places.clone().map(cell));
        let (query, mut facts) = (facts.query, Facts::new(facts.shape, facts.header, &cells));
        facts.query = query;
        let lone = Interpreter::new(rules, &facts, budget)?;
        let time = |place| if is_dormant(&place) { Some(0) } else { lone.hazard_at(place) };
        return Ok(places.map(time).collect());
    }
    let time = |place| match (flaw, interpreter.hazard_at(place)) {
        (SearchFlaw::HazardLate, time) => time.map(|it| it + 1),
        (SearchFlaw::HazardEarly, time) => time.map(|it| it - 1),
        (SearchFlaw::HazardWhereNever, None) => Some(0),
        (_, time) => time,
    };
    Ok(places.map(time).collect())
}
