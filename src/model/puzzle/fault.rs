//! A puzzle's catalogue of plausible wrong solvers.

use super::{AnyPuzzle, PuzzleRef, Reading, tokens};
use crate::model::{Case, Draft};
use crate::support::random::Random;

type SolveFile<P> = dyn Fn(&[Case<P>]) -> Vec<<P as AnyPuzzle>::Answer> + Send + Sync;
type Steer<P> = dyn Fn(&Case<P>, &mut Random<'_>) -> Option<Case<P>> + Send + Sync;

/// Makes a puzzle's wrong solvers when they are asked for. Any function that lists them is one.
pub(crate) trait Catalogue<P: AnyPuzzle>: Send + Sync {
    /// It may take a second. [`PuzzleRef::faults`] keeps the result.
    fn faults(&self, puzzle: &PuzzleRef<P>) -> Vec<Fault<P>>;

    /// One solver, without the wait for all of them. It may lack its witness.
    fn named(&self, puzzle: &PuzzleRef<P>, name: &str) -> Option<Fault<P>> {
        self.faults(puzzle).into_iter().find(|fault| fault.name == name)
    }
}

impl<P: AnyPuzzle, F: Fn() -> Vec<Fault<P>> + Send + Sync> Catalogue<P> for F {
    fn faults(&self, _: &PuzzleRef<P>) -> Vec<Fault<P>> {
        self()
    }
}

/// One wrong solver.
pub(crate) struct Fault<P: AnyPuzzle> {
    pub(crate) name: String,
    /// What the solver does wrong, in one sentence.
    pub(crate) mistake: String,
    /// Answers a whole file, since some mistakes carry over from one case to the next.
    /// The cases are legal, and within the contest's limits.
    pub(crate) solve: Box<SolveFile<P>>,
    /// A legal case that the solver answers wrongly, if it was derived from a puzzle file. It is a
    /// draft because a case would keep the puzzle that holds it alive for ever.
    pub(crate) witness: Option<Draft>,
    /// Searches briefly for such a case, starting from any legal one.
    pub(crate) steer: Option<Box<Steer<P>>>,
}

impl<P: AnyPuzzle> Fault<P> {
    pub(crate) fn new(
        name: &str,
        mistake: &str,
        solve: impl Fn(&[Case<P>]) -> Vec<P::Answer> + Send + Sync + 'static,
    ) -> Self {
        let (name, mistake) = (name.to_owned(), mistake.to_owned());
        Self { name, mistake, solve: Box::new(solve), witness: None, steer: None }
    }

    /// The index of the first case on which a judge with the right `answers` rejects the solver.
    pub(crate) fn first_miss(&self, cases: &[Case<P>], answers: &[P::Answer]) -> Option<usize> {
        let given = (self.solve)(cases);
        (cases.iter().zip(answers).zip(&given))
            .position(|((case, right), given)| !case.accepts(right, given))
    }
}

impl<P: AnyPuzzle> Case<P> {
    /// Whether the output for `given` passes, where the best answer is `right`. Different answers
    /// can print alike, and equal ones can differ in their routes.
    pub(crate) fn accepts(&self, right: &P::Answer, given: &P::Answer) -> bool {
        if self.puzzle().output.is_none() {
            return given == right;
        }
        self.output(1, given).is_ok_and(|text| {
            let tokens = Vec::from_iter(tokens(text.as_bytes()));
            self.judge(1, right, &tokens) == Ok(Reading::Right(tokens.len()))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::answers;
    use crate::testing::{case, puzzle};
    use crate::{PuzzleFile, Superbot};

    #[test]
    fn a_judge_stops_at_the_first_wrong_answer() {
        let cases = ["2 2 9\n$@\n..", "2 2 9\n$@\n..", "2 2 9\n@$\n.."].map(case::<Superbot>);
        let right = answers(&cases).unwrap();
        let first = right[0];
        let stuck = Fault::new("stuck", "", move |cases| vec![first; cases.len()]);
        assert_eq!(stuck.first_miss(&cases, &right), Some(2));
        assert_eq!(stuck.first_miss(&cases[..2], &right), None);
        assert!(!puzzle::<Superbot>().has_derived_faults());
    }

    #[test]
    fn answers_that_print_alike_are_both_accepted() {
        let file = r#"
            input.lines = "rows cols\ngrid"
            input.limits = { rows = [1, 1], cols = [2, 9] }
            cells = { wall = '#', once = "SG" }
            walker = { start = "here == 'S'", goal = "here == 'G'" }
            output = { found = "YES", none = "NO" }
            sample = [{ input = "1 2\nSG", output = "YES" }]
        "#;
        let file: PuzzleFile = file.parse().unwrap();
        let cases =
            ["1 2 SG", "1 3 S.G", "1 3 S#G"].map(|it| file.parse_cases(it).unwrap().remove(0));
        let given = answers(&cases).unwrap();
        let accepted = Vec::from_iter(given.iter().map(|it| cases[0].accepts(&given[0], it)));
        assert_eq!(accepted, [true, true, false]);
    }
}
