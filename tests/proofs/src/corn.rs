//! A breadth-first search, cell by cell, and the claims that Candy Corn's checkerboard search is one.
//!
//! The kernel is given the height of the tallest maze in its batch, and no width. To it, a smaller maze is one of that
//! height and of the greatest width with more walls. So a claim for each height covers every size.

use std::array::from_fn;

use crate::circuit::{Bit, TRUE};
use crate::claim::{Cell, Cells, Claim, Unbuilt};
use crate::levels::{dark_and_light, goal_place, half_rows, shift_for, two_levels};
use crate::words::Bits;

/// The statement's limit for both sides.
const MAX_SIDE: usize = 40;

/// Whether a cell of `set` shares a side with `cell`.
fn is_beside(set: &Cells, cell: Cell) -> Bit {
    Bit::any([[-1, 0], [1, 0], [0, -1], [0, 1]].map(|step| set.has_before(cell, step)))
}

/// The rule: the cells that are at most one step from `set`.
fn by_the_rule(set: &Cells, maze: &Maze) -> Cells {
    Cells::from_fn(maze.size, |cell| set.has(cell) | maze.open.has(cell) & is_beside(set, cell))
}

/// Any maze of one height, with any set of reached cells.
struct Maze {
    size: [usize; 2],
    /// Any cell whose colour is that of the goal.
    goal: Cell,
    /// None is in the border. The doors are not among them, since the search runs between the cells behind those.
    open: Cells,
    /// Open cells of the goal's colour.
    reached: Cells,
}

type Rows = [Bits<32>; MAX_SIDE + 2];

impl Maze {
    fn new(height: usize, goal: Cell) -> Self {
        let size = [height, MAX_SIDE];
        let is_inside =
            |[row, col]: Cell| (1..height - 1).contains(&row) && (1..MAX_SIDE - 1).contains(&col);
        let open = Cells::from_fn(size, |cell| is_inside(cell).into()).any_subset();
        let reached =
            Cells::from_fn(size, |cell| open.has(cell) & have_one_colour(cell, goal).into())
                .any_subset();
        Self { size, goal, open, reached }
    }

    /// The dark and the light cells of a set, as the kernel keeps them.
    fn rows(&self, set: &Cells) -> [Rows; 2] {
        let shift = shift_for(self.goal[0], self.goal[1]);
        let halves = |row| {
            dark_and_light(
                row,
                half_rows(Bits::<64>(from_fn(|col| set.has([row, col]))), shift)
                    .map(Bits::truncated),
            )
        };
        [0, 1].map(|colour| from_fn(|row| halves(row)[colour]))
    }

    /// Whether the kernel would stop on these `rows`, if its goal were `goal`.
    fn stops_at(rows: &Rows, [row, col]: Cell) -> Bit {
        let (row, bit) = goal_place(row, col);
        (rows[row] & u64::from(bit).into()).any()
    }

    /// The claim that, for every goal of this colour, the kernel stops on `rows` just if that goal is in `set`.
    fn claim(&self, what: &str, rows: &Rows, set: &Cells) -> Claim {
        let goals = set.cells().filter(|&cell| have_one_colour(cell, self.goal));
        Claim {
            name: format!(
                "Candy Corn, {} rows, with a goal of the colour of {:?}: {what}",
                self.size[0], self.goal
            ),
            assumptions: TRUE,
            witness: self.reached.any(),
            differences: goals
                .map(|cell| {
                    (
                        "whether it is reached is wrong".to_owned(),
                        Some(cell),
                        Self::stops_at(rows, cell) ^ set.has(cell),
                    )
                })
                .collect(),
            open: self.open.clone(),
            sets: vec![("the cells that are reached".to_owned(), self.reached.clone())],
        }
    }

    /// Whether each cell of `set` has an open neighbour.
    fn has_no_lone_cell(&self, set: &Cells) -> Bit {
        Bit::all(set.cells().map(|cell| !set.has(cell) | is_beside(&self.open, cell)))
    }
}

fn have_one_colour(a: Cell, b: Cell) -> bool {
    (a[0].abs_diff(b[0]) + a[1].abs_diff(b[1])).is_multiple_of(2)
}

fn stopping_rule(maze: &Maze) -> Claim {
    maze.claim("the test for the goal", &maze.rows(&maze.reached)[0], &maze.reached)
}

/// A pass gives the cells of the goal's colour that are at most two steps away. The kernel keeps a cell only by stepping
/// off it and back, so each must have an open neighbour. That then holds again.
fn one_pass(maze: &Maze) -> Claim {
    let ([dark, light], [mut rows, _]) = (maze.rows(&maze.open), maze.rows(&maze.reached));
    two_levels([&dark, &light], &mut rows, maze.size[0]);
    let near = by_the_rule(&by_the_rule(&maze.reached, maze), maze);
    let due =
        Cells::from_fn(maze.size, |cell| near.has(cell) & have_one_colour(cell, maze.goal).into());
    let mut claim = maze.claim("one pass", &rows, &due);
    claim.assumptions = maze.has_no_lone_cell(&maze.reached);
    let differs = Bit::any(
        rows.into_iter().zip(maze.rows(&due)[0]).map(|(given, due)| given.differs_from(due)),
    );
    claim.differences.push(("A bit that stands for no cell is set".to_owned(), None, differs));
    claim.differences.push((
        "A cell without an open neighbour is reached".to_owned(),
        None,
        !maze.has_no_lone_cell(&due),
    ));
    claim
}

pub(crate) fn claims() -> (Vec<Unbuilt>, &'static str) {
    let mut all = Vec::<Unbuilt>::new();
    for claim in [stopping_rule, one_pass] {
        for (height, goal) in (3..=MAX_SIDE).flat_map(|height| [(height, [1, 1]), (height, [1, 2])])
        {
            all.push(Box::new(move || claim(&Maze::new(height, goal))));
        }
    }
    (all, "Candy Corn's pass and stop on every maze up to 40×40")
}
