//! What a puzzle is, and what a case of it is: plain data, and the rules that make it well-formed.
//!
//! A [`Grid`] and its numbers make a [`Case`]. A [`Shape`] says which cases a puzzle has and how they
//! are written, and [`puzzle`] holds all else that a puzzle supplies. Nothing here draws, reads or
//! solves a case.
//!
//! A *marker* is a symbol that stands exactly once in every case, such as the start or the goal.
//!
//! This folder uses `support`. It also names `cases::generate::Draw`, which the released
//! [`Puzzle::generate`] takes.

mod case;
mod error;
mod format;
mod grid;
pub(crate) mod layout;
mod puzzle;
mod shape;

pub use self::case::{Case, print_cases};
pub(crate) use self::case::{count_cells, print_answers, take_cells};
pub(crate) use self::error::Place;
pub use self::error::{ErrorKind, InputError};
pub use self::format::{Format, Parameter};
pub(crate) use self::grid::Heading;
pub use self::grid::{Grid, Pos, Size};
pub(crate) use self::puzzle::*;
pub use self::puzzle::{AnyPuzzle, Definition, Engine, Law, Puzzle, Refusal, Solver};
pub(crate) use self::shape::{Field, Limits, MAX_SIDE, Shape};
