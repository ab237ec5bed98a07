//! The *landmarks*: fixed recipes that drive each quantity of a search as far as it can go.

mod built_in;
mod described;

use super::Recipe;
use crate::model::Puzzle;

impl Recipe {
    /// The puzzle's landmarks, the costliest first. If `is_quick`, those of a puzzle file are only as
    /// large as it takes to pass 16 bits.
    pub(crate) fn landmarks(puzzle: &Puzzle, is_quick: bool) -> Vec<Self> {
        match puzzle.after_corridor {
            Some(_) => Self::landmarks_of_a_built_in(puzzle),
            None => described::landmarks(puzzle, is_quick),
        }
    }
}
