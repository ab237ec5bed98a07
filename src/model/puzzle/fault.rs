//! An entry in a puzzle's catalogue of plausible wrong solvers.

use super::AnyPuzzle;
use crate::model::Case;

type SolveFile<P> = dyn Fn(&[Case<P>]) -> Vec<<P as AnyPuzzle>::Answer> + Send + Sync;

/// One wrong solver.
pub(crate) struct Fault<P: AnyPuzzle> {
    pub(crate) name: String,
    /// What the solver does wrong, in one sentence.
    pub(crate) mistake: String,
    /// Answers a whole file, since some mistakes carry over from one case to the next.
    /// The cases are legal, and within the contest's limits.
    pub(crate) solve: Box<SolveFile<P>>,
}

impl<P: AnyPuzzle> Fault<P> {
    pub(crate) fn new(
        name: &str,
        mistake: &str,
        solve: impl Fn(&[Case<P>]) -> Vec<P::Answer> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.to_owned(), mistake: mistake.to_owned(), solve: Box::new(solve) }
    }

    /// The index of the first case on which the solver differs from the right `answers`.
    pub(crate) fn first_miss(&self, cases: &[Case<P>], answers: &[P::Answer]) -> Option<usize> {
        (self.solve)(cases).iter().zip(answers).position(|(given, right)| given != right)
    }
}
