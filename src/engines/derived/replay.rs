//! The test of a route, which names only the cells where its moves end.
//!
//! Several moves may lead to the same cell, with another memory or cost. So the replay keeps every
//! state that the route could have led to, each at its least cost.

use super::naive::{Arrival, Interpreter, LIMIT};
use crate::model::{COL, Facts, Failure, LAYER, ROW, Shape};
use crate::rules::Rulebook;
use crate::rules::budget::Budget;

/// The letters of `{route}`, each with its step.
pub(crate) const LETTERS: [(u8, [i64; 3]); 4] =
    [(b'U', [0, -1, 0]), (b'R', [0, 0, 1]), (b'D', [0, 1, 0]), (b'L', [0, 0, -1])];

/// Where a route goes wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Detour {
    /// How many of its moves are legal.
    pub(crate) moves: usize,
    /// It goes on from "the route".
    pub(crate) reason: String,
}

/// The cheapest way to follow a route to a goal: the start, and then each move.
pub(crate) type Replayed = Result<Vec<Arrival>, Detour>;

/// Follows a route through these `places`, of which `None` is outside the grid.
pub(crate) fn listed(
    rules: &Rulebook,
    facts: &Facts<'_>,
    places: impl Iterator<Item = Option<usize>>,
) -> Result<Replayed, Failure> {
    let mut budget = Budget::of(LIMIT);
    let interpreter = Interpreter::new(rules, facts, &budget)?;
    follow(&interpreter, facts, places, &mut budget)
}

/// The same for a route that must be legal.
pub(crate) fn through(
    rules: &Rulebook,
    facts: &Facts<'_>,
    places: impl Iterator<Item = Option<usize>>,
) -> Result<Vec<Arrival>, Failure> {
    listed(rules, facts, places)?
        .map_err(|detour| Failure::BadRoute(format!("it {}", detour.reason)))
}

/// The least cost of a route [`through`] these `places`.
pub(crate) fn cost_of(
    rules: &Rulebook,
    facts: &Facts<'_>,
    places: impl Iterator<Item = Option<usize>>,
) -> Result<i64, Failure> {
    Ok(through(rules, facts, places)?.last().map_or(0, |last| last.cost))
}

/// Follows a route in [`LETTERS`] from each start. If all fail, the one that got farthest is blamed.
pub(crate) fn spelled(
    rules: &Rulebook,
    facts: &Facts<'_>,
    letters: &[u8],
) -> Result<Replayed, Failure> {
    let mut budget = Budget::of(LIMIT);
    let interpreter = Interpreter::new(rules, facts, &budget)?;
    let mut best: Replayed = Err(Detour { moves: 0, reason: "has nowhere to start".to_owned() });
    let rank = |replayed: &Replayed| match replayed {
        Ok(arrivals) => (true, -arrivals.last().map_or(0, |last| last.cost)),
        Err(detour) => (false, detour.moves as i64),
    };
    let mut is_first = true;
    for start in 0..facts.cells.len() {
        if interpreter.start_at(start)?.is_none() {
            continue;
        }
        let steps = letters.iter().scan(Some(facts.coordinates(start)), |at, letter| {
            let step = LETTERS.iter().find(|(it, _)| it == letter);
            *at = at.zip(step).and_then(|(at, &(_, delta))| interpreter.shifted(at, delta));
            Some(at.map(|at| facts.place(at)))
        });
        let replayed =
            follow(&interpreter, facts, [Some(start)].into_iter().chain(steps), &mut budget)?;
        if std::mem::take(&mut is_first) || rank(&replayed) > rank(&best) {
            best = replayed;
        }
    }
    Ok(best)
}

/// A place of `None` is outside the grid.
fn follow(
    interpreter: &Interpreter<'_>,
    facts: &Facts<'_>,
    mut places: impl Iterator<Item = Option<usize>>,
    budget: &mut Budget,
) -> Result<Replayed, Failure> {
    let start = places.next().flatten().map(|place| interpreter.start_at(place)).transpose()?;
    let Some(state) = start.flatten() else {
        return Ok(Err(Detour { moves: 0, reason: "does not begin at a start".to_owned() }));
    };
    // Each arrival is kept with the index of the one before it. The last `width` end the route so far.
    let (mut all, mut width) = (vec![(Arrival { state, cost: 0, by: 0 }, 0)], 1);
    let (mut moves, mut arrivals) = (0, Vec::new());
    for place in places {
        let (mut next, mut late) = (Vec::new(), None);
        for (index, (from, _)) in all.iter().enumerate().skip(all.len() - width) {
            interpreter.moves(&from.state, from.cost, budget, &mut arrivals)?;
            for arrival in arrivals.drain(..).filter(|it| Some(it.state.place) == place) {
                if interpreter.is_in_time(&arrival) {
                    next.push((arrival, index))
                } else {
                    late = Some(arrival.cost)
                }
            }
        }
        if next.is_empty() {
            let reason =
                format!("{} in move {}", misstep(interpreter, facts, place, late), moves + 1);
            return Ok(Err(Detour { moves, reason }));
        }
        next.sort_by(|(a, _), (b, _)| (&a.state.memory, a.cost).cmp(&(&b.state.memory, b.cost)));
        next.dedup_by(|(a, _), (b, _)| a.state == b.state);
        budget.spend_states(next.len() as u64)?;
        (width, moves) = (next.len(), moves + 1);
        all.append(&mut next);
    }

    let mut ends = Vec::new();
    for (index, (Arrival { state, cost, .. }, _)) in all.iter().enumerate().skip(all.len() - width)
    {
        ends.extend(interpreter.is_goal(state.place, &state.memory)?.then_some((*cost, index)));
    }
    let Some((_, last)) = ends.into_iter().min() else {
        let end = cell_name(facts, all[all.len() - 1].0.state.place);
        return Ok(Err(Detour {
            moves,
            reason: format!("ends at {end} without having reached a goal"),
        }));
    };
    let back = std::iter::successors(Some(last), |&index| (index > 0).then(|| all[index].1));
    let mut route: Vec<_> = back.map(|index| all[index].0.clone()).collect();
    route.reverse();
    Ok(Ok(route))
}

/// Why no move ends in `place`. One would, at the cost `late`, if time did not matter.
fn misstep(
    interpreter: &Interpreter<'_>,
    facts: &Facts<'_>,
    place: Option<usize>,
    late: Option<i64>,
) -> String {
    let Some(place) = place else { return "leaves the grid".to_owned() };
    let (cell, most) = (cell_name(facts, place), interpreter.bounds.most);
    match late {
        None => format!("has no legal way onto {cell}"),
        Some(cost) if cost > most => format!("passes the highest cost, {most}, at {cell}"),
        Some(_) => format!("meets the hazard at {cell}"),
    }
}

/// A cell's symbol and coordinates, which count as those of the file's points do.
pub(crate) fn cell_name(facts: &Facts<'_>, place: usize) -> String {
    let at = facts.coordinates(place).map(|line| line as i64 + facts.shape.count_from);
    let layer = if facts.header.sides[LAYER] > 1 {
        format!("layer {}, ", at[LAYER])
    } else {
        String::new()
    };
    let symbol = crate::support::text::quoted(&facts.text(place));
    format!("{symbol} ({layer}row {}, column {})", at[ROW], at[COL])
}

/// The letters of a route of four-way steps through these `places`.
pub(crate) fn spell(facts: &Facts<'_>, places: &[usize]) -> String {
    let cols = facts.header.sides[COL];
    let letter = |&[from, to]: &[usize; 2]| match (from.abs_diff(to) == cols, to > from) {
        (true, false) => 'U',
        (true, true) => 'D',
        (false, true) => 'R',
        (false, false) => 'L',
    };
    places.array_windows().map(letter).collect()
}

/// The axes along which `{cells}` gives a cell's coordinates.
pub(crate) fn axes(shape: &Shape) -> &'static [usize] {
    if shape.sides[LAYER].max > 1 { &[LAYER, ROW, COL] } else { &[ROW, COL] }
}

/// A route through these `places`, as `{cells}` writes it.
pub(crate) fn list(facts: &Facts<'_>, places: &[usize]) -> String {
    let shape = facts.shape;
    let cells = |gap: &str| {
        let cell = |&place: &usize| {
            let at = facts.coordinates(place).map(|line| line as i64 + shape.count_from);
            Vec::from_iter(axes(shape).iter().map(|&axis| at[axis].to_string())).join(gap)
        };
        Vec::from_iter(places.iter().map(cell))
    };
    match shape.function {
        Some(_) => format!("[[{}]]", cells(",").join("],[")),
        None => format!("{}\n{}", places.len(), cells(" ").join("\n")),
    }
}
