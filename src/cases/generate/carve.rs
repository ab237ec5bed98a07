//! Opening and closing ways through a grid. Few cells are changed, so that its pattern survives.

use std::collections::VecDeque;

use crate::model::expression::{Bindings, Node, Operator};
use crate::model::{Case, Draft, Grid, Kind, Promise, Shape};
use crate::support::random::Random;

/// The places that a walker is likely to start from or head for. A start comes first and a goal last.
pub(super) fn landmarks(random: &mut Random<'_>, case: &Case) -> Vec<usize> {
    let facts = case.facts();
    let ends = case.puzzle().walker.as_ref().and_then(|walker| walker.ends(&facts).ok());
    let mut any = |places: &[usize]| (!places.is_empty()).then(|| random.pick(places));
    let [start, goal] = ends.unwrap_or_default().map(|places| any(&places));

    let needed = facts.shape.symbols.iter().filter(|symbol| symbol.kind >= Kind::Some);
    let mut places = Vec::from_iter(start);
    places.extend(needed.filter_map(|symbol| facts.occurrences(symbol.value).first));
    places.extend(facts.header.points.iter().map(|&point| facts.place(point)));
    places.extend(
        facts.listed_places().map(|(_, place)| place).filter(|_| facts.shape.queries.is_some()),
    );
    // A promise about a cell, such as a corner, is mostly there because the route ends in it.
    let mut nodes: Vec<_> = (facts.shape.promises.iter())
        .filter_map(|promise| {
            if let Promise::Holds(expression) = promise { Some(&expression.tree) } else { None }
        })
        .collect();
    while let Some(node) = nodes.pop() {
        let Node::Apply(operator, operands) = node else { continue };
        if let (Operator::Cell, [row, col]) = (operator, &operands[..]) {
            let [row, col] =
                [row, col].map(|it| it.value(&facts, &Bindings::default()).unwrap_or(-1));
            places.extend(facts.place_in_first_layer(row, col));
        }
        nodes.extend(operands);
    }
    // Without rules, the second marker is taken for the goal.
    let second = case.markers().get(1).map(|&pos| facts.place(facts.header.coordinates(pos)));
    places.extend(goal.or(second));
    if places.is_empty() {
        places = vec![0, facts.cells.len() - 1];
    }
    places
}

/// Opens a way from each region to the others.
pub(super) fn connect(shape: &Shape, draft: &mut Draft) {
    let (regions, mut firsts) = (draft.facts(shape).regions(), Vec::new());
    for (place, &region) in regions.of.iter().enumerate() {
        firsts.extend((region as usize > firsts.len()).then_some(place));
    }
    join(shape, draft, shape.wall, &firsts);
}

/// Opens a way from the first of `places` to the others, through walls and `barrier`.
pub(super) fn join(shape: &Shape, draft: &mut Draft, barrier: u8, places: &[usize]) {
    const UNSEEN: u32 = u32::MAX;
    let (facts, size) = (draft.facts(shape), draft.grid.size());
    let is_sealed = |place: usize| {
        shape.is_sealed(&draft.header, size.pos(place)) && !shape.is_a_door(facts.cells[place])
    };
    let is_blocked = |code: u8| {
        shape.is_wall(code) || code == barrier && shape.symbols[code].kind.is_uncounted()
    };
    let Some(&root) = places.iter().find(|&&place| !is_sealed(place)) else { return };

    // All that lies behind one more barrier waits until the rest has been explored.
    let (mut parents, mut queue) = (vec![UNSEEN; facts.cells.len()], VecDeque::from([root]));
    parents[root] = root as u32;
    while let Some(place) = queue.pop_front() {
        for next in facts.neighbours(place) {
            if parents[next] == UNSEEN && !is_sealed(next) {
                parents[next] = place as u32;
                if is_blocked(facts.cells[next]) {
                    queue.push_back(next)
                } else {
                    queue.push_front(next)
                }
            }
        }
    }
    for mut place in places.iter().copied() {
        while parents[place] != UNSEEN {
            let cell = &mut draft.grid.cells_mut()[place];
            if is_blocked(*cell) {
                *cell = shape.open;
            }
            place = std::mem::replace(&mut parents[place], UNSEEN) as usize;
        }
    }
}

/// `case` with a ring of walls between two places, if there is room for one.
pub(super) fn walled_off(random: &mut Random<'_>, case: &Case, ends: [usize; 2]) -> Option<Case> {
    let (&Shape { ref symbols, wall, .. }, grid) = (case.shape(), case.grid());
    let [from, to] = ends.map(|place| grid.size().pos(place));
    let distances = grid.distances(from, wall);
    let apart = distances.to(to).filter(|&steps| steps > 1)?;
    let ring = Some(random.between(1, apart as usize - 1) as u32);
    let is_in_ring = |pos| distances.to(pos) == ring && symbols.is(grid[pos], Kind::Open);
    let walled = Grid::from_fn(grid.size(), |pos| if is_in_ring(pos) { wall } else { grid[pos] });
    case.with_grid(walled).filter(Case::is_legal)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Puzzle;

    fn case(more: &str, rows: &str) -> Case {
        let file = format!(
            "input.lines = 'grid'\ninput.limits = {{ rows = [1, 9], cols = [1, 9] }}\n{more}"
        );
        file.parse::<Puzzle>().unwrap().parse_cases(rows.replace(' ', "\n")).unwrap().remove(0)
    }

    fn carved(case: &Case, carve: impl Fn(&Shape, &mut Draft)) -> String {
        let mut draft = case.draft();
        carve(case.shape(), &mut draft);
        draft.grid.to_string().trim_end().replace('\n', " ")
    }

    #[test]
    fn a_way_opens_few_barriers_and_spares_all_else() {
        let plain = case("cells = { wall = '#', other = 'xy', once = 'S' }", "S###. y###. ..x.y");
        assert_eq!(
            carved(&plain, |shape, draft| join(shape, draft, b'x', &[0, 4])),
            "S###. y###. ....y"
        );
        let walled = case("cells = { wall = '#', walled = true }", "####### #.##.## #######");
        assert_eq!(
            carved(&walled, |shape, draft| join(shape, draft, b'#', &[0, 8, 11])),
            "####### #....## #######"
        );
        assert_eq!(carved(&walled, connect), "####### #....## #######");
    }

    #[test]
    fn landmarks_are_the_ends_the_markers_and_the_cells_of_promises() {
        let places = |more, rows| landmarks(&mut Random::seeded(1, 0), &case(more, rows));
        assert_eq!(places("", "... ..."), [0, 5]);
        let more = "input.promises = [\"cell(1, 0) == '.'\"]\ncells.once = 'K'\n\
            walker = { start = 'place == 4', goal = 'place == 1' }";
        assert_eq!(places(more, "..K ..."), [4, 2, 3, 1]);
    }
}
