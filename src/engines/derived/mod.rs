//! The engines that are derived from a puzzle file's rules.
//!
//! | Module | Holds |
//! | --- | --- |
//! | [`bitset`] | The rules compiled to masks and shifts, and a search on bit planes |
//! | [`naive`] | The rules interpreted state by state |
//! | [`graph`] | The graph of all states, searched by petgraph |
//! | [`lean`] | A reference on flat arrays, for cases that are too large for those two |
//! | [`replay`] | The test of a route, by `naive`'s interpreter |
//!
//! They share the case, the rules and their arithmetic, but no table of directions and no code
//! that makes a move.

mod bitset;
mod graph;
mod lean;
pub(crate) mod naive;
pub(crate) mod replay;
#[cfg(test)]
pub(crate) mod tests;

use std::sync::Arc;

pub(crate) use self::bitset::as_octile;
use self::bitset::{Options, Prepared};
use crate::model::expression::{Bindings, Expression, Node};
use crate::model::{
    Answer, Case, Census, Coordinates, Engine, Facts, Failure, Header, Notation, Role, Walker,
};
use crate::rules::{By, Find, Rulebook};

/// What an engine finds in a case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Solution {
    pub(crate) answer: Option<i64>,
    /// The places of a best route to the nearest goal, from its start on, if the engine gives one.
    pub(crate) route: Option<Vec<usize>>,
    pub(crate) census: Option<Census>,
    /// The cost to each place, if a distance map is sought. It stands in place of `answer`.
    pub(crate) distances: Option<Vec<Option<i64>>>,
}

/// The engines, the fastest first. Their answers hold a route if the file has a `notation` for one.
pub(crate) fn engines(rules: &Arc<Rulebook>, notation: Option<Notation>) -> Vec<Engine> {
    let engine = |name: &str, replays: bool, search: Box<Search>| {
        let rules = Arc::clone(rules);
        Engine::fallible(name, move |case: &Case| {
            let prepared = Prepared::default();
            case.facts().answer(|facts| {
                let solution = search(&rules, facts, &prepared)?;
                if replays {
                    solution.replay(&rules, facts)?;
                }
                Ok(solution.into_answer(facts, notation))
            })
        })
    };
    let bitset = |options| -> Box<Search> {
        Box::new(move |rules, facts, prepared| {
            bitset::solve(rules, facts, rules.find, options, prepared)
        })
    };
    let usual = Options { gives_route: notation.is_some(), ..Options::default() };
    let variants =
        usual.variants().map(|(name, it)| engine(name, true, bitset(it)).in_role(Role::Variant));
    let references = [
        engine("naive", true, Box::new(|rules, facts, _| naive::solve(rules, facts, rules.find))),
        engine("graph", true, Box::new(|rules, facts, _| graph::solve(rules, facts, rules.find))),
        // Its routes are not replayed, which on a large case would take longer than its search.
        engine(
            "lean",
            false,
            Box::new(move |rules, facts, _| lean::solve(rules, facts, notation.is_some())),
        )
        .in_role(Role::Reserve),
    ];
    [engine("bitset", false, bitset(usual))].into_iter().chain(variants).chain(references).collect()
}

/// An engine's search for one query. Only `bitset` keeps anything from one query to the next.
type Search = dyn Fn(&Rulebook, &Facts<'_>, &Prepared) -> Result<Solution, Failure> + Send + Sync;

impl Solution {
    /// Fails unless the route, if there is one, is legal and has the answer's cost.
    pub(crate) fn replay(&self, rules: &Rulebook, facts: &Facts<'_>) -> Result<(), Failure> {
        let Some(route) = &self.route else { return Ok(()) };
        match replay::cost_of(rules, facts, route.iter().copied().map(Some))? {
            cost if Some(cost) == self.answer => Ok(()),
            cost => Err(Failure::BadRoute(format!("it costs {cost}"))),
        }
    }

    /// The solution that `find` asks for, given the number of goal cells in each region.
    pub(crate) fn of_regions(find: Find, sizes: impl IntoIterator<Item = usize>) -> Self {
        let sizes = sizes.into_iter().filter(|&size| size > 0);
        let answer = if find == Find::Regions { sizes.count() } else { sizes.max().unwrap_or(0) };
        Self { answer: Some(answer as i64), ..Self::default() }
    }

    pub(crate) fn into_answer(self, facts: &Facts<'_>, notation: Option<Notation>) -> Answer {
        let mut answer = self.distances.map_or(self.answer.into(), Answer::from);
        answer.census = self.census;
        answer.route = self.route.zip(notation).map(|(route, notation)| match notation {
            Notation::Letters => replay::spell(facts, &route),
            Notation::Cells => replay::list(facts, &route),
        });
        answer
    }
}

/// The first engine's search, for rules that are not the puzzle's own.
pub(crate) fn solve_fastest(
    rules: &Rulebook,
    facts: &Facts<'_>,
    find: Find,
) -> Result<Solution, Failure> {
    bitset::solve(rules, facts, find, Options::default(), &Prepared::default())
}

/// The same for the nearest goal, with a route if it is reached.
pub(crate) fn solve_with_route(rules: &Rulebook, facts: &Facts<'_>) -> Result<Solution, Failure> {
    let options = Options { gives_route: true, ..Options::default() };
    bitset::solve(rules, facts, Find::Nearest, options, &Prepared::default())
}

impl Walker for Rulebook {
    fn ends_among(&self, facts: &Facts<'_>, among: &[usize]) -> Result<[Vec<usize>; 2], Failure> {
        let bounds = self.bounds(facts)?;
        let fullest: Vec<_> = bounds.ranges.iter().map(|range| *range.end()).collect();
        let places = |expression: &Expression, memories: &[&[i64]]| {
            let holds = |place, memory| {
                expression.holds(facts, &Bindings { place, memory, ..Bindings::default() })
                    == Ok(true)
            };
            (among.iter().copied())
                .filter(|&place| memories.iter().any(|memory| holds(place, memory)))
                .collect()
        };
        let memories = [&bounds.initial[..], &fullest];
        Ok([
            places(&self.start, &memories[..1]),
            places(&self.goal, &memories[..=fullest.len().min(1)]),
        ])
    }

    fn hazard(&self) -> Option<u8> {
        (0..=u8::MAX).find(|&code| self.hazard.as_ref().is_some_and(|it| it.from.contains(code)))
    }

    fn moves_per_cell(&self, facts: &Facts<'_>, sides: Coordinates) -> u64 {
        let header = Header { sides, ..facts.header.clone() };
        let resized = Facts::new(facts.shape, &header, &[]);
        // The resized case has no cells, so an expression that reads some gets those of the small one.
        let facts_for = |expression: &Expression| {
            let reads_cells = |node: &Node| matches!(node, Node::Apply(it, _) if it.reads_cells());
            if expression.tree.any(&reads_cells) { facts } else { &resized }
        };
        let value = |it: &Expression| it.value(facts_for(it), &Bindings::default()).unwrap_or(0);
        let offsets = self.moves.iter().map(|one| {
            let facts = if let By::Square(reach) = &one.by { facts_for(reach) } else { facts };
            one.by.count(facts).unwrap_or(0)
        });
        let values = self
            .memory
            .iter()
            .map(|it| value(&it.most).abs_diff(value(&it.least)).saturating_add(1));
        // The reference for large cases keeps each move of a search for regions, and goes over it again.
        let passes = if self.find.is_of_regions() { 3 } else { 1 };
        let searches = values.chain([facts.queries().max(1) as u64, passes]);
        searches.fold(offsets.fold(0, u64::saturating_add).max(1), u64::saturating_mul)
    }

    fn survey(&self, facts: &Facts<'_>) -> Result<Answer, Failure> {
        let options = Options { takes_census: true, ..Options::default() };
        Ok(bitset::solve(self, facts, self.find, options, &Prepared::default())?
            .into_answer(facts, None))
    }

    fn can_reach_a_goal(&self, facts: &Facts<'_>) -> Result<bool, Failure> {
        Ok(solve_fastest(self, facts, Find::Nearest)?.answer.is_some())
    }

    #[cfg(any(test, feature = "fuzzing"))]
    fn explore(&self, facts: &Facts<'_>, answer: Option<i64>) -> Result<(), Failure> {
        use crate::model::expression::Operator;

        let mut endless = self.clone();
        endless.goal.tree = Node::Apply(Operator::And, vec![endless.goal.tree, Node::Number(0)]);
        if let Some(cost) = answer.filter(|_| !self.find.counts()) {
            endless.most = Some(Expression::number(cost - 1));
        }
        naive::solve(&endless, facts, self.find).map(drop)
    }
}
