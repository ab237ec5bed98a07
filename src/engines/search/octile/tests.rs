//! Both searches against Dijkstra's, on maps that the shipped puzzles' checks do not make.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::*;
use crate::cases::generate::Generator;
use crate::model::Grid;
use crate::testing::PATH;

/// The cost of a step, if it is legal.
fn step(grid: &Grid, rules: Octile, from: Pos, to: Pos) -> Option<u64> {
    let is_open = |row, col| grid.get(Pos { row, col }).is_some() && grid[Pos { row, col }] != b'#';
    let is_clear =
        rules.corners == Corners::Cut || is_open(from.row, to.col) && is_open(to.row, from.col);
    match (from.row.abs_diff(to.row), from.col.abs_diff(to.col)) {
        _ if !is_open(to.row, to.col) => None,
        (0, 1) | (1, 0) => Some(rules.straight),
        (1, 1) if is_clear => Some(rules.diagonal),
        _ => None,
    }
}

/// Searches from one open cell to every `stride`th, and replays the routes.
fn assert_exact(grid: &Grid, rules: Octile, stride: usize) {
    let size = grid.size();
    let open = size.positions().filter(|&pos| grid[pos] != b'#');
    let start = open.clone().nth(open.clone().count() / 3).unwrap();
    let (mut costs, mut queue) =
        (vec![None; size.area()], BinaryHeap::from([Reverse((0, start.row, start.col))]));
    while let Some(Reverse((cost, row, col))) = queue.pop() {
        if costs[row * size.width + col].is_none() {
            costs[row * size.width + col] = Some(cost);
            for to in (0..9).map(|it| Pos {
                row: (row + it / 3).saturating_sub(1),
                col: (col + it % 3).saturating_sub(1),
            }) {
                queue.extend(
                    step(grid, rules, Pos { row, col }, to)
                        .map(|it| Reverse((cost + it, to.row, to.col))),
                );
            }
        }
    }
    for demand in [Demand::Searches(1), Demand::Searches(usize::MAX), Demand::Hierarchy] {
        let map = OctileMap::new(size, grid.cells(), b'#', rules, demand);
        for goal in open.clone().step_by(stride) {
            let (mut route, cost) = (Vec::new(), costs[goal.row * size.width + goal.col]);
            assert_eq!(
                map.search([start, goal], Some(&mut route)),
                cost,
                "{demand:?} {rules:?} {start:?} {goal:?}\n{grid}"
            );
            if cost.is_some() {
                assert_eq!((route[0], route[route.len() - 1]), (start, goal));
                assert_eq!(
                    route.windows(2).map(|it| step(grid, rules, it[0], it[1])).sum::<Option<u64>>(),
                    cost
                );
            }
        }
    }
}

#[test]
fn routes_are_cheapest_in_every_family_with_both_rules_and_any_costs() {
    let costs = [
        [2, 3],
        [10, 14],
        [100, 101],
        [100, 199],
        [13_860, 19_601],
        [(1 << 24) - 2, (1 << 24) - 1],
    ];
    for (index, family) in
        ["open", "random", "dense", "rooms", "maze", "braid", "serpentine", "stairs"]
            .into_iter()
            .enumerate()
    {
        for (turn, (height, width)) in [(9, 125), (125, 9), (33, 40)].into_iter().enumerate() {
            let case = Generator::of(&PATH)
                .family(family)
                .unwrap()
                .size(Size { height, width })
                .unwrap()
                .case(1, 0);
            let [straight, diagonal] = costs[(index + turn) % costs.len()];
            for corners in [Corners::Clear, Corners::Cut] {
                assert_exact(case.grid(), Octile::new(straight, diagonal, corners).unwrap(), 23);
            }
        }
    }
}

#[test]
fn a_door_is_met_at_every_offset_of_a_jump() {
    for (offset, corners) in (1..125).flat_map(|it| [(it, Corners::Clear), (it, Corners::Cut)]) {
        // The second row is walled but for one door, so the only turn is at that offset.
        let size = Size { height: 2, width: 126 };
        let grid =
            Grid::from_fn(size, |pos| if pos.row == 1 && pos.col != offset { b'#' } else { b'.' });
        for grid in [grid.mirrored().transposed(), grid.transposed(), grid.mirrored(), grid] {
            assert_exact(&grid, Octile::new(10, 14, corners).unwrap(), 9);
            let map = OctileMap::new(
                grid.size(),
                grid.cells(),
                b'#',
                Octile::new(10, 14, corners).unwrap(),
                Demand::Searches(1),
            );
            let open = Vec::from_iter(grid.size().positions().filter(|&pos| map.is_open(pos)));
            assert!(open.iter().all(|&goal| map.search([open[0], goal], None).is_some()));
        }
    }
}

#[test]
fn a_goal_is_met_far_along_a_line() {
    for (height, width) in [(1, 900), (900, 2)] {
        assert_exact(
            &Grid::filled(Size { height, width }, b'.'),
            Octile::new(10, 14, Corners::Cut).unwrap(),
            37,
        );
    }
}

#[test]
fn the_labels_outlast_the_numbers_of_their_searches() {
    let grid = Grid::from_fn(Size { height: 40, width: 40 }, |pos| {
        if pos.col == 20 && pos.row > 0 { b'#' } else { b'.' }
    });
    assert_exact(&grid, Octile::new(10, 14, Corners::Clear).unwrap(), 1);
}

#[test]
fn costs_that_would_need_other_turns_are_refused() {
    for [straight, diagonal] in [[1, 1], [5, 10], [5, 4], [0, 1], [-3, -2], [1 << 24, 3 << 23]] {
        assert_eq!(Octile::new(straight, diagonal, Corners::Cut), None);
    }
}
