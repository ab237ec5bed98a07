//! Laws that hold whatever the engines share. A file gets those that its rules allow.
//!
//! Each law changes a case in a way that the moves cannot notice. It is silent about a case unless the
//! starts, the goals and the bounds come through that change too.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::model::expression::{Expression, Name, Node};
use crate::model::{
    Answer, Case, Coordinates, Draft, Facts, Grid, Law, Shape, Slot, Solver, Walker,
};
use crate::rules::{By, Find, Rulebook, fixed};

/// Larger cases would show no more, and would take longer.
const MOST_CELLS: usize = 1000;

/// A symmetry of the grid, as what it does to an offset.
type Symmetry = fn([i64; 3]) -> [i64; 3];

pub(super) fn of(rules: &Arc<Rulebook>, shape: &Shape) -> Vec<Law> {
    if !is_blind_to_position(rules) || shape.queries.is_some_and(|it| matches!(it, Slot::Side(_))) {
        return Vec::new();
    }
    let law = |statement, holds: fn(&Rulebook, &Case, &Answer, Solver<'_>) -> Option<bool>| {
        let rules = Arc::clone(rules);
        Law::new(statement, move |case, answer, solve| {
            case.grid().size().area() * case.facts().queries() > MOST_CELLS
                || holds(&rules, case, answer, solve) != Some(false)
        })
    };
    let mut laws = Vec::new();
    if has_symmetry(rules, |[layer, row, col]| [layer, row, col.wrapping_neg()]) {
        laws.push(law("mirroring the grid changes nothing", mirroring_changes_nothing));
    }
    if has_symmetry(rules, |[layer, row, col]| [layer, col, row]) {
        laws.push(law("exchanging rows and columns changes nothing", transposing_changes_nothing));
    }
    laws.push(law("a border of walls changes nothing", a_border_changes_nothing));
    if rules.hazard.is_none() && rules.find != Find::Farthest {
        laws.push(law("opening a wall never hurts", opening_a_wall_never_hurts));
    }
    laws
}

fn mirroring_changes_nothing(
    rules: &Rulebook,
    case: &Case,
    answer: &Answer,
    solve: Solver<'_>,
) -> Option<bool> {
    let sides @ [.., cols] = case.header().sides;
    survives(rules, case, answer, solve, (sides, &|[layer, row, col]| [layer, row, cols - 1 - col]))
}

fn transposing_changes_nothing(
    rules: &Rulebook,
    case: &Case,
    answer: &Answer,
    solve: Solver<'_>,
) -> Option<bool> {
    let swap = |[layer, row, col]: Coordinates| [layer, col, row];
    survives(rules, case, answer, solve, (swap(case.header().sides), &swap))
}

fn a_border_changes_nothing(
    rules: &Rulebook,
    case: &Case,
    answer: &Answer,
    solve: Solver<'_>,
) -> Option<bool> {
    let [layers, rows, cols] = case.header().sides;
    let inside = |[layer, row, col]: Coordinates| [layer, row + 1, col + 1];
    walls_are_inert(rules, case).then_some(())?;
    survives(rules, case, answer, solve, ([layers, rows + 2, cols + 2], &inside))
}

fn opening_a_wall_never_hurts(
    rules: &Rulebook,
    case: &Case,
    answer: &Answer,
    solve: Solver<'_>,
) -> Option<bool> {
    let opened = case.with_a_wall_cleared()?;
    (walls_are_inert(rules, case) && keeps_its_terms(rules, case, &opened, &|at| at))
        .then_some(())?;
    let is_unhurt = |(before, after)| match (before, after) {
        (Some(before), Some(after)) if matches!(rules.find, Find::Count | Find::LargestRegion) => {
            after >= before
        }
        (Some(before), Some(after)) => after <= before,
        (before, _) => before.is_none(),
    };
    Some(answer.numbers().into_iter().zip(solve(&opened)?.numbers()).all(is_unhurt))
}

/// Whether `case` keeps its `answer` when it is [`moved`]. A distance map moves with it.
fn survives(
    rules: &Rulebook,
    case: &Case,
    answer: &Answer,
    solve: Solver<'_>,
    (sides, to): (Coordinates, &dyn Fn(Coordinates) -> Coordinates),
) -> Option<bool> {
    let moved = moved(rules, case, sides, to)?;
    let (new, old_facts, new_facts) = (solve(&moved)?, case.facts(), moved.facts());
    let is_kept = |(old, new): (&Answer, &Answer)| match old.distances().zip(new.distances()) {
        Some((old, new)) => (0..old.len()).all(|place| {
            new.get(new_facts.place(to(old_facts.coordinates(place)))) == Some(&old[place])
        }),
        None => old == new,
    };
    Some(answer.of_queries().iter().zip(new.of_queries()).all(is_kept))
}

/// `case` with each cell and point moved `to` a grid of these `sides`, whose other cells are walls.
fn moved(
    rules: &Rulebook,
    case: &Case,
    sides: Coordinates,
    to: &dyn Fn(Coordinates) -> Coordinates,
) -> Option<Case> {
    let mut header = case.header().clone();
    header.sides = sides;
    header.move_points(case.shape(), to);
    let (mut grid, facts) = (Grid::filled(header.size(), case.shape().wall), case.facts());
    let mut numbers = vec![vec![0; header.size().width]; header.size().height];
    for place in 0..facts.cells.len() {
        let pos = header.pos(to(facts.coordinates(place)));
        (grid[pos], numbers[pos.row][pos.col]) = (facts.cells[place], facts.value(place));
    }
    if let Some(column) = case.shape().wide {
        header.lists[column] = numbers.into_iter().map(Into::into).collect();
    }
    case.with_draft(Draft { header, grid }).filter(|it| keeps_its_terms(rules, case, it, to))
}

/// Whether `after` has the bounds of `before`, and its starts and goals where they have moved `to`.
fn keeps_its_terms(
    rules: &Rulebook,
    before: &Case,
    after: &Case,
    to: &dyn Fn(Coordinates) -> Coordinates,
) -> bool {
    let terms = |facts: &Facts<'_>, to: &dyn Fn(Coordinates) -> Coordinates| {
        let cells = |places: Vec<usize>| {
            BTreeSet::from_iter(places.into_iter().map(|it| to(facts.coordinates(it))))
        };
        Some((rules.bounds(facts).ok()?, rules.ends(facts).ok()?.map(cells)))
    };
    let old = before.facts().of_each_query(|it| terms(it, to));
    old.zip(after.facts().of_each_query(|it| terms(it, &|at| at)))
        .all(|(old, new)| old.is_some() && old == new)
}

/// Whether neither the walker nor the hazard is ever on a wall.
fn walls_are_inert(rules: &Rulebook, case: &Case) -> bool {
    let wall = case.shape().wall;
    let starts_off_walls = |facts: &Facts<'_>| {
        rules.ends(facts).is_ok_and(|[starts, _]| starts.iter().all(|&it| facts.cells[it] != wall))
    };
    case.shape().has_walls()
        && rules.moves.iter().all(|one| !one.onto.contains(wall))
        && rules.hazard.iter().all(|it| !it.from.contains(wall) && !it.onto.contains(wall))
        && case.facts().of_each_query(starts_off_walls).all(|it| it)
}

/// Whether no move can tell where it is made or which way it goes.
fn is_blind_to_position(rules: &Rulebook) -> bool {
    let is_blind = |expression: &Expression| {
        !expression.tree.any(&|node| match node {
            Node::Number(_) => false,
            Node::Name(name) => !matches!(
                name,
                Name::Here | Name::There | Name::Memory(_) | Name::Slot(Slot::Parameter(_))
            ),
            Node::Apply(operator, _) => operator.reads_cells(),
        })
    };
    let has_blind_offsets = |by: &By| match by {
        By::Offsets(list) => list.iter().flatten().all(is_blind),
        By::Square(reach) => is_blind(reach),
        By::Pattern(_) | By::Stay | By::Twin => true,
    };
    // The goals are compared cell by cell, which settles the matter only if the memory has no say.
    (is_blind(&rules.goal) || !rules.goal.tree.uses(|name| matches!(name, Name::Memory(_))))
        && rules
            .moves
            .iter()
            .all(|one| has_blind_offsets(&one.by) && one.expressions().all(is_blind))
}

/// Whether each move's offsets have this `symmetry`. Those of a pattern are taken to have it from
/// their name alone, so the laws hold every engine's definition to that.
fn has_symmetry(rules: &Rulebook, symmetry: Symmetry) -> bool {
    rules.moves.iter().all(|one| {
        let By::Offsets(list) = &one.by else { return true };
        let all = Vec::from_iter(list.iter().map(fixed));
        all.iter().all(|offset| offset.is_some() && all.contains(&offset.map(symmetry)))
    })
}
