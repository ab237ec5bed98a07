//! All that a puzzle supplies to the code that serves every puzzle.
//!
//! A [`Puzzle`] is a value: a [`Shape`](super::Shape) and a [`Definition`]. It is made in the same way
//! from a puzzle file, from a built-in module, or from a user's Rust type.

mod answer;
mod census;
mod definition;
mod draw;
mod engine;
mod fault;
mod handle;
mod law;
mod output;
mod resources;
mod route;
mod scenarios;
mod score;

pub use self::answer::Answer;
pub(crate) use self::answer::AnswerType;
pub(crate) use self::census::{Census, CensusTaker};
pub(crate) use self::definition::{CorpusFile, Definition, Measure, Walker};
pub use self::draw::Draw;
pub use self::engine::Refusal;
pub(crate) use self::engine::{Engine, Failure, FastPath, LOOKAHEAD, Progress, Role, answers};
pub(crate) use self::fault::{Catalogue, Fault, WrongSolver};
pub(crate) use self::handle::Puzzle;
pub(crate) use self::law::{Law, Solver};
pub(crate) use self::output::{
    Defect, Miss, Notation, Output, Reading, first_miss, objection, print_answers,
};
pub(crate) use self::resources::{JudgeLimits, Resources, Runtime};
pub(crate) use self::route::{Ledger, Panel, Route, Step};
pub(crate) use self::scenarios::{ScenarioError, ScenarioJob, SolveError};
pub(crate) use self::score::Score;
