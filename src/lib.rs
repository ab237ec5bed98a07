//! Very fast solvers for grid puzzles, the evidence that they are right, and the same evidence for a
//! solver of yours.
//!
//! The built-in puzzles are [`Superbot`] (ZOJ 3865), [`Corn`] (POJ 3083) and [`Path`], and a
//! [`PuzzleFile`] describes any other. Each has a bitset engine, a naive one and one that builds the
//! state graph with petgraph. A [`Case`] is all that they share.
//!
//! # Solve
//!
//! ```
//! use gridproof::{Seconds, Superbot, parse_cases};
//!
//! let cases = parse_cases::<Superbot>("1\n2 2 1\n@.\n$.\n")?;
//! assert_eq!(cases[0].answer()?, Seconds(Some(2)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Check a solver of yours
//!
//! A [`Check`] runs it beside the engines. A wrong answer or a panic comes back as a [`Finding`],
//! shrunk to a small legal case.
//!
//! ```
//! use gridproof::{Case, Check, Path, Steps};
//!
//! fn ignores_walls(case: &Case<Path>) -> Steps {
//!     let (start, end) = (case.marker(b'S'), case.marker(b'E'));
//!     Steps(Some((start.row.abs_diff(end.row) + start.col.abs_diff(end.col)) as u32))
//! }
//!
//! let finding = Check::new().solver("mine", ignores_walls).generated(1, 1000).unwrap_err();
//! assert!(finding.cases()[0].grid().size().area() <= 4);
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | draw cases by family, size or seed, or in proptest | [`Generator`], or `any::<Case<P>>()` |
//! | check the routes of a pathfinder | [`Check::pathfinder`] |
//! | write a fuzz target | [`Check::fuzz`], or [`FuzzCases`] |
//! | replay a folder of regressions | [`Check::corpus`] |
//! | test a program in any language | [`Stress`] |
//! | find distances and routes in a map of yours | [`Map`], [`EightWayMap`] |
//! | bring a puzzle of your own | [`PuzzleFile`], or [`Puzzle`] with a [`Format`] and [`Rules`] |
//!
//! The default feature `cli` is the `gridproof` program. Turn it off to use the library alone.

// The command line is the only caller of some of the machinery.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
mod cases;
mod check;
#[cfg(feature = "cli")]
mod cli;
mod engines;
#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod fuzzing;
mod jobs;
mod mistakes;
mod model;
mod puzzles;
mod rules;
mod support;
#[cfg(test)]
mod testing;

pub use self::api::*;
pub use self::cases::generate::GeneratorError;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use self::cli::main;
pub use self::engines::graph::{Rules, cheapest_route, shortest_route};
pub use self::engines::search::Corners;
pub use self::engines::search::Route;
pub use self::jobs::stress::{Program, StressError, Verdict};
pub use self::model::{
    Answer, Draw, ErrorKind, Format, Grid, InputError, Parameter, Pos, Refusal, Size,
};
pub use self::puzzles::corn::Walks;
pub use self::puzzles::path::{EightWayMap, Map, Steps};
pub use self::puzzles::superbot::Seconds;

/// The map and scenario files of the Moving AI Lab's pathfinding benchmarks.
pub mod moving_ai {
    pub use crate::puzzles::path::moving_ai::{Scenario, parse_map, parse_scenarios};
}
