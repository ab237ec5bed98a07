//! Regions by their definition: the cells that a cell leads to, and that lead back to it.

use rustc_hash::FxHashSet;

use super::{Interpreter, LIMIT, State};
use crate::model::{Facts, Failure};
use crate::rules::Rulebook;
use crate::rules::budget::Budget;

/// The goal cells of each region, in the order of the regions' first cells.
pub(crate) fn regions(rules: &Rulebook, facts: &Facts<'_>) -> Result<Vec<Vec<usize>>, Failure> {
    let mut budget = Budget::new(LIMIT, rules, facts)?;
    let (interpreter, cells) = (Interpreter::new(rules, facts, &budget)?, facts.cells.len());
    budget.spend_states(cells as u64)?;
    let is_goal: Vec<_> = (0..cells)
        .map(|place| Ok(interpreter.start_at(place)?.is_some()))
        .collect::<Result<_, Failure>>()?;
    let goals = || (0..cells).filter(|&place| is_goal[place]);

    // For each place within reach, where its moves end, and where those that end in it begin.
    let (mut forward, mut backward) = (vec![Vec::new(); cells], vec![Vec::new(); cells]);
    let (mut unexplored, mut is_known) = (Vec::from_iter(goals()), is_goal.clone());
    while let Some(place) = unexplored.pop() {
        let mut arrivals = Vec::new();
        interpreter.moves(
            &State { place, memory: [][..].into() },
            0,
            &mut budget,
            &mut arrivals,
        )?;
        // A move that is kept takes about an eighth of the memory of a state.
        budget.spend_states(arrivals.len() as u64 / 8)?;
        for next in arrivals.into_iter().map(|it| it.state.place) {
            forward[place].push(next);
            backward[next].push(place);
            unexplored.extend((!std::mem::replace(&mut is_known[next], true)).then_some(next));
        }
    }

    let (mut regions, mut has_a_region) = (Vec::new(), vec![false; cells]);
    for first in goals() {
        if has_a_region[first] {
            continue;
        }
        let ahead = closure(first, &forward, |it| !has_a_region[it], &mut budget)?;
        let region = closure(first, &backward, |it| ahead.contains(&it), &mut budget)?;
        region.iter().for_each(|&place| has_a_region[place] = true);
        regions.push(region.into_iter().filter(|&place| is_goal[place]).collect());
    }
    Ok(regions)
}

/// All places to which `ways` lead from `first`, through those that are `allowed`.
fn closure(
    first: usize,
    ways: &[Vec<usize>],
    allowed: impl Fn(usize) -> bool,
    budget: &mut Budget,
) -> Result<FxHashSet<usize>, Failure> {
    let (mut reached, mut unexplored) = (FxHashSet::from_iter([first]), vec![first]);
    while let Some(place) = unexplored.pop() {
        budget.spend_moves(ways[place].len() as u64)?;
        unexplored.extend(ways[place].iter().filter(|&&it| allowed(it) && reached.insert(it)));
    }
    Ok(reached)
}
