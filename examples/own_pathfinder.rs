//! The pathfinding crate's A*, checked against gridproof's eight-way engines.
//!
//! `cargo test --example own_pathfinder` runs the tests below. `cargo run --example own_pathfinder`
//! shows the report for a heuristic that overestimates.

use gridproof::{Case, Check, Pos, PuzzleFile};
use pathfinding::prelude::astar;

/// The costs of a straight step and of a diagonal one.
const STRAIGHT: usize = 1_000_000;
const DIAGONAL: usize = 1_414_214;

/// The route that A* finds with this `heuristic` of the rows and columns that are left.
fn search(case: &Case<PuzzleFile>, heuristic: fn(usize, usize) -> usize) -> Option<Vec<Pos>> {
    let (start, goal) = (case.point("start")?, case.point("goal")?);
    let is_open = |row, col| case.grid().get(Pos { row, col }) == Some(b'.');
    let successors = |&from: &Pos| {
        (0..9).filter_map(move |index| {
            let row = (from.row + index / 3).checked_sub(1)?;
            let col = (from.col + index % 3).checked_sub(1)?;
            let cost = if row == from.row || col == from.col { STRAIGHT } else { DIAGONAL };
            let is_free = is_open(row, col) && is_open(row, from.col) && is_open(from.row, col);
            is_free.then_some((Pos { row, col }, cost))
        })
    };
    let estimate = |at: &Pos| heuristic(at.row.abs_diff(goal.row), at.col.abs_diff(goal.col));
    astar(&start, successors, estimate, |&at| at == goal).map(|(route, _)| route)
}

fn octile(rows: usize, cols: usize) -> usize {
    rows.abs_diff(cols) * STRAIGHT + rows.min(cols) * DIAGONAL
}

/// The fault: with diagonal steps, the goal can be nearer than this.
fn manhattan(rows: usize, cols: usize) -> usize {
    (rows + cols) * STRAIGHT
}

fn check(heuristic: fn(usize, usize) -> usize) -> Check<PuzzleFile> {
    let puzzle = PuzzleFile::shipped("eight-way").expect("gridproof ships it");
    puzzle.check().pathfinder("A*", move |case| search(case, heuristic))
}

fn main() {
    for heuristic in [octile, manhattan] {
        match check(heuristic).generated(1, 1000) {
            Ok(()) => println!("ok"),
            Err(finding) => println!("{finding}"),
        }
    }
}

#[test]
fn the_routes_are_legal_and_cheapest() {
    check(octile).generated(1, 100).unwrap();
}

#[test]
fn an_overestimate_comes_back_as_a_small_case() {
    let finding = check(manhattan).generated(1, 1000).unwrap_err();
    assert_eq!(finding.reason(), "A* gives a route that is not the cheapest");
    assert!(finding.cases()[0].grid().size().area() <= 30, "{finding}");
}

/// A fuzz target is `fuzz_target!(|bytes: &[u8]| CHECK.fuzz(bytes).unwrap())`.
#[test]
fn any_bytes_are_cases() {
    check(octile).fuzz(b"any bytes will do").unwrap();
}
