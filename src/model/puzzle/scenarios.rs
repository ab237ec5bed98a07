//! The interface of a puzzle that answers *scenarios*: many pairs of start and goal on one map.

use std::io;
use std::io::{Read, Write};

use super::{Failure, Puzzle};
use crate::model::{Engine, InputError};

/// Writes one answer for each scenario, and returns how many of them have a blocked end.
pub(crate) type ScenarioSolver =
    Box<dyn Fn(&Puzzle, ScenarioJob<'_>) -> Result<usize, ScenarioError> + Send + Sync>;

/// The inputs, settings and output of one run of a [`ScenarioSolver`].
pub(crate) struct ScenarioJob<'a> {
    pub(crate) map: &'a mut dyn Read,
    pub(crate) scenarios: &'a mut dyn Read,
    /// An engine that is to answer each scenario as a case of its own. Without one, the fastest
    /// search prepares the map once for all of them.
    pub(crate) reference: Option<&'a Engine>,
    pub(crate) threads: usize,
    pub(crate) output: &'a mut dyn Write,
}

/// Why the answers to a file end early.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SolveError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Output(#[from] io::Error),
    /// The engine is at fault, not the input.
    #[error("case {0}: {1}")]
    Engine(u64, Failure),
}

/// Why a [`ScenarioJob`] failed, by the file that was being worked on.
#[derive(Debug)]
pub(crate) enum ScenarioError {
    /// The puzzle's cases are not a grid and two points.
    Unfit,
    Map(InputError),
    Scenarios(SolveError),
}

impl From<SolveError> for ScenarioError {
    fn from(error: SolveError) -> Self {
        Self::Scenarios(error)
    }
}
