//! The bodies of this repository's fuzz targets. Only tests and the feature `fuzzing` compile them.
//!
//! | Module | Holds to account |
//! | --- | --- |
//! | [`engines`] | the engines of a built-in puzzle or of the shipped files, on cases and on [`recipes`] |
//! | [`rules`] | the engines that are derived from random puzzle files |
//! | [`reader`] | the reader of cases, also on files that [`resave`] has saved in other ways |
//! | [`loader`] | the loader of puzzle files |
//! | [`moving_ai`] | the readers of maps and scenarios |
//!
//! This folder uses `support`, `model`, `cases`, `puzzles` and `check`.

mod engines;
mod loader;
mod moving_ai;
mod reader;
mod recipes;
pub(crate) mod resave;
mod rules;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use self::engines::EnginesTarget;
pub use self::loader::load_puzzle_file;
pub use self::moving_ai::read_moving_ai;
pub use self::reader::read_cases;
pub use self::rules::{RulesFinding, RulesTarget};
use crate::model::Puzzle;

/// The time between two lines that say what the inputs have reached.
const REPORT_TIME: Duration = Duration::from_secs(5);

fn percent(part: u64, whole: u64) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

fn built_in(name: &str) -> &'static Puzzle {
    crate::puzzles::built_in().find(|it| it.name() == name).expect("a target names its puzzle")
}
