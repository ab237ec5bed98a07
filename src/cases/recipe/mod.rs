//! Large cases with known answers, each described by a small case and a few numbers.
//!
//! The references are too slow for the largest cases that `solve` takes, so a [`Recipe`] builds one
//! whose answer needs little search. These steps are taken in order:
//!
//! ```text
//!  small case   stretch    tile     corridor    turn and pad
//!     S#         S.##      S##.     S.....      ##########
//!     .E         ..##      ....     #####.      ##S.....##
//!                ..E.      ....     ......      #######.##
//!                ....      .##E     .#####      ##......##
//!                                   .#####      ##.#######
//!                                   .E####      ##.E######
//! ```
//!
//! Stretching and tiling make the *body*, which the `lean` reference answers. The corridor adds to
//! that answer by arithmetic, and the padding adds nothing, so they cost only the time of the engines
//! under test.
//!
//! A puzzle file has no such arithmetic, so its `lean` searches the whole case. That takes time only for
//! the cells that the walker comes to. Its recipes also have the steps of [`furnish`].

mod body;
mod build;
mod corridor;
mod draw;
mod furnish;
mod landmarks;
mod layouts;
mod parts;
mod room;
#[cfg(test)]
mod tests;
mod text;
mod workshop;

pub(crate) use self::build::Search;
use self::corridor::Corridor;
pub(crate) use self::layouts::{Ground, Layout};
pub(crate) use self::text::is_recipe;
pub(crate) use self::workshop::Workshop;
use crate::model::{Case, ErrorKind, InputError, LAYER, MAX_SIDE, ROW, Shape, Size, count_cells};
use crate::support::text::{counted, grouped};

/// The most cells in the repeated cases of a long file.
const MOST_REPEATED_CELLS: usize = 1 << 26;

/// The highest [cost](Recipe::cost). It allows a dozen searches on the largest map, and a minute or two.
const MOST_COST: usize = 1 << 29;

/// A short description of an input file: some small cases, repeated, and then the last of them
/// enlarged.
#[derive(Clone)]
pub(crate) struct Recipe {
    /// The small cases. They are legal, and there is at least one.
    cases: Vec<Case>,
    steps: Steps,
}

/// The numbers of a recipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Steps {
    /// The rows and columns that each cell becomes.
    stretch: [usize; 2],
    /// The copies down and across, each the mirror image of its neighbours.
    tile: [usize; 2],
    /// The lanes of the corridor (0 for none), their width, and the height of the waves in them.
    corridor: [usize; 3],
    /// The rows that lie between two lanes, beyond those that they need.
    apart: [usize; 1],
    /// The first of the symbols that line the corridor, how many there are (0 for none), and the steps
    /// from one to the next.
    line: [usize; 3],
    /// From 1 up, the goal is halfway between the start and a hazard, which is one step further off for
    /// each 1 more.
    race: [usize; 1],
    /// With 1, the start and the goal change places.
    reverse: [usize; 1],
    /// Bit 0 exchanges left and right, bit 1 up and down, and then bit 2 rows and columns.
    turn: [usize; 1],
    /// The lines of walls above, to the left, below and to the right.
    pad: [usize; 4],
    /// With 1, a narrow way leads from the start to the goal along the top and the right side.
    bypass: [usize; 1],
    /// Further searches on the large case's map, for engines that take many.
    searches: [usize; 1],
    /// How often the small cases stand in the file before the large one.
    repeat: [usize; 1],
}

/// One line of a recipe: a step's name, the range of its numbers, and the numbers.
type Line<'a> = (&'static str, [usize; 2], &'a mut [usize]);

impl Steps {
    /// The steps that change nothing: every number is at its least.
    const NONE: Self = Self {
        stretch: [1; 2],
        tile: [1; 2],
        corridor: [0; 3],
        apart: [0],
        line: [0; 3],
        race: [0],
        reverse: [0],
        turn: [0],
        pad: [0; 4],
        bypass: [0],
        searches: [0],
        repeat: [0],
    };

    fn lines(&mut self) -> [Line<'_>; 12] {
        [
            ("stretch", [1, MAX_SIDE], &mut self.stretch),
            ("tile", [1, MAX_SIDE], &mut self.tile),
            ("corridor", [0, MAX_SIDE], &mut self.corridor),
            ("apart", [0, MAX_SIDE], &mut self.apart),
            ("line", [0, MAX_SIDE], &mut self.line),
            ("race", [0, MAX_SIDE], &mut self.race),
            ("reverse", [0, 1], &mut self.reverse),
            ("turn", [0, 7], &mut self.turn),
            ("pad", [0, MAX_SIDE], &mut self.pad),
            ("bypass", [0, 1], &mut self.bypass),
            ("searches", [0, 1 << 20], &mut self.searches),
            ("repeat", [0, 1 << 20], &mut self.repeat),
        ]
    }

    /// Every number, with the least and the most that it may be.
    pub(crate) fn numbers(&mut self) -> impl Iterator<Item = (&mut usize, [usize; 2])> {
        (self.lines().into_iter())
            .flat_map(|(_, range, numbers)| numbers.iter_mut().map(move |number| (number, range)))
    }
}

impl Recipe {
    /// Fails if a case is illegal, or the result would be too large.
    pub(crate) fn new(cases: Vec<Case>, steps: Steps) -> Result<Self, InputError> {
        let refuse = |message: &str| Err(InputError::new(ErrorKind::OutOfRange, message));
        let Some(puzzle) = cases.first().map(Case::puzzle) else {
            return Err(InputError::new(ErrorKind::EndsEarly, "the recipe holds no cases"));
        };
        if puzzle.after_corridor.is_some()
            && [steps.line[1], steps.race[0], steps.reverse[0], steps.bypass[0]] != [0; 4]
        {
            return refuse("`line`, `race`, `reverse` and `bypass` are only for puzzle files");
        }
        let most_cases = puzzle.shape().most_cases;
        if cases.len().saturating_mul(steps.repeat[0]) >= most_cases {
            let most = counted(most_cases, "case");
            return refuse(&format!("a {} file holds at most {most}", puzzle.name()));
        }
        if cases.iter().any(|case| case.header().sides[ROW..].contains(&(2 * case.shape().rim()))) {
            return refuse("a recipe's case needs a cell inside its border");
        }
        if let Some(illegal) = cases.iter().find(|case| !case.is_legal()) {
            return Err(illegal.broken_promise());
        }
        let recipe = Self { cases, steps };
        let Size { height, width } = recipe.size();
        if height.max(width) > MAX_SIDE {
            let [height, width, most] = [height, width, MAX_SIDE].map(|side| grouped(side as u64));
            return refuse(&format!(
                "the recipe gives {height}×{width} cells; a side has at most {most}"
            ));
        }
        let most = recipe.shape().cell_limit();
        if recipe.cells() > most {
            return refuse(&format!("the recipe gives more than {}", counted(most, "cell")));
        }
        if recipe.repeated_cells() > MOST_REPEATED_CELLS {
            let most = grouped(MOST_REPEATED_CELLS as u64);
            return refuse(&format!("the recipe repeats more than {most} cells"));
        }
        if recipe.cost() > MOST_COST {
            let what = if recipe.steps.searches[0] > 0 { "searches" } else { "states" };
            return refuse(&format!("the recipe has too many {what} for a map of its size"));
        }
        Ok(recipe)
    }

    pub(crate) fn cases(&self) -> &[Case] {
        &self.cases
    }

    pub(crate) fn steps(&self) -> Steps {
        self.steps
    }

    /// How often the small cases stand in the file.
    pub(crate) fn repeats(&self) -> usize {
        self.steps.repeat[0]
    }

    /// The case that is enlarged.
    fn core(&self) -> &Case {
        self.cases.last().expect("a recipe has a case")
    }

    fn shape(&self) -> &Shape {
        self.core().shape()
    }

    fn repeated_cells(&self) -> usize {
        count_cells(&self.cases).saturating_mul(self.repeats())
    }

    /// The layers, rows and columns of the large case.
    pub(crate) fn sides(&self) -> [usize; 3] {
        [self.core().header().sides[LAYER], self.size().height, self.size().width]
    }

    fn cells(&self) -> usize {
        self.sides().iter().product()
    }

    /// Estimates the time that checking the recipe takes, as a number of cells to search.
    pub(crate) fn cost(&self) -> usize {
        let searched = match self.shape().has_walls() {
            true => {
                self.sides()[LAYER] * self.body_size().area() + self.corridor().steps() as usize
            }
            false => self.cells(),
        };
        let passes = (1 + self.steps.searches[0] / 2) * weight(self.core(), self.sides());
        self.cells() / 16 + (searched + 64).saturating_mul(passes) + self.repeated_cells()
    }
}

/// How many times the work of a plain four-way walk a cell takes, in a case like this with other `sides`.
pub(crate) fn weight(like: &Case, sides: [usize; 3]) -> usize {
    // Rules often allow far more values of the memory than a walker reaches.
    const MOST: u64 = 1 << 10;
    let moves =
        like.puzzle().walker.as_ref().map_or(4, |it| it.moves_per_cell(&like.facts(), sides));
    moves.div_ceil(4).min(MOST) as usize
}
