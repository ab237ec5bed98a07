//! What must hold of a puzzle's answers, whoever gives them.

use super::AnyPuzzle;
use crate::model::Case;

/// A statement about answers that needs no second solver.
#[derive(Debug)]
pub struct Law<P: AnyPuzzle> {
    pub(crate) statement: &'static str,
    pub(crate) holds: fn(&Case<P>, &P::Answer, Solver<'_, P>) -> bool,
}

/// What a [`Law`] calls for the answer to a related case; `None` if the engine refuses it.
pub type Solver<'a, P> = &'a dyn Fn(&Case<P>) -> Option<<P as AnyPuzzle>::Answer>;

impl<P: AnyPuzzle> Law<P> {
    /// `holds` gets a case, its answer, and the solver under test.
    pub const fn new(
        statement: &'static str,
        holds: fn(&Case<P>, &P::Answer, Solver<'_, P>) -> bool,
    ) -> Self {
        Self { statement, holds }
    }
}
