//! What a puzzle is, and what a case of it is: plain data, and the rules that make it well-formed.
//!
//! A [`Grid`] and its numbers make a [`Case`]. A [`Shape`] says which cases a puzzle has, as a
//! sequence of [`Field`]s with their limits, and [`puzzle`] holds all else that a puzzle supplies.
//! Nothing here reads or solves a case. Of the generator only [`Draw`] lives here, since a puzzle's own
//! generator is handed one.
//!
//! A *marker* is a symbol that stands exactly once in every case, such as the start or the goal.
//! A *point* is a cell that a case names by its coordinates.
//!
//! This folder uses `support`.

mod case;
mod comparison;
mod draft;
mod error;
pub(crate) mod expression;
mod facts;
mod field;
mod format;
mod function;
mod grid;
mod header;
pub(crate) mod layout;
pub(crate) mod list;
mod print;
mod promise;
mod puzzle;
mod shape;
mod sums;
mod symbols;

pub(crate) use self::case::{Case, count_cells, take_cells};
pub(crate) use self::comparison::Comparison;
pub(crate) use self::draft::Draft;
pub(crate) use self::error::Place;
pub use self::error::{ErrorKind, InputError};
pub(crate) use self::facts::Facts;
pub(crate) use self::field::{Field, SIGNS, slots_of};
pub use self::format::{Format, Parameter};
pub(crate) use self::function::{Function, Spelling};
pub(crate) use self::grid::Heading;
pub use self::grid::{Grid, Pos, Size};
pub(crate) use self::header::{COL, Coordinates, Header, LAYER, Limits, Quantity, ROW, Slot};
pub(crate) use self::print::print_cases;
pub(crate) use self::promise::{Breach, Promise};
pub(crate) use self::puzzle::*;
pub use self::puzzle::{Answer, Draw, Refusal};
pub(crate) use self::shape::{Framing, MAX_CELLS, MAX_SIDE, Shape};
pub(crate) use self::sums::{SumLimit, Sums, within_sums};
pub(crate) use self::symbols::{Kind, Symbol, Symbols};
