//! Very fast solvers for grid puzzles, the evidence that they are right, and the same evidence
//! for a solver of yours.

// The command line is the only caller of some of the machinery.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod case;
mod check;
#[cfg(feature = "cli")]
mod cli;
mod corn;
mod corpus;
mod engine;
mod error;
mod export;
mod extremes;
mod faults;
mod format;
mod fuzz;
mod generate;
mod grid;
mod input;
mod layout;
mod parallel;
mod path;
mod puzzle;
mod rules;
mod search;
mod shrink;
mod simd;
mod solve;
mod story;
mod strategy;
mod stress;
mod superbot;
mod sweep;
#[cfg(test)]
mod testing;
mod tuning;
mod verify;
mod words;

pub use self::case::{Case, print_cases};
pub use self::check::{Check, Finding};
pub use self::corn::{Corn, Walks};
pub use self::corpus::CorpusError;
pub use self::engine::{Engine, Refusal};
pub use self::error::{ErrorKind, InputError};
pub use self::format::{Format, Parameter};
pub use self::fuzz::FuzzCases;
pub use self::generate::{Draw, Generator, GeneratorError};
pub use self::grid::{Grid, Pos, Size};
pub use self::input::parse_cases;
pub use self::path::{Path, Steps};
pub use self::puzzle::{Law, Puzzle, Solver};
pub use self::rules::{Rules, shortest_route};
pub use self::stress::{Program, Stress, StressError, StressReport, Verdict};
pub use self::superbot::{Seconds, Superbot};

/// For this repository's own program and fuzz targets. It may change in any release.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "cli")]
    pub use crate::cli::main;
    pub use crate::fuzz::reader as fuzz_reader;
    pub use crate::path::moving_ai::fuzz as fuzz_moving_ai;
    pub use crate::search::Map;
}
