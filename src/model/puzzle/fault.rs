//! A puzzle's catalogue of plausible wrong solvers.

use std::ops::Deref;

use super::{AnswerType, Puzzle, Reading, Score, answers};
use crate::model::{Answer, Case, Draft, Shape};

type SolveFile = dyn Fn(&[Case]) -> Vec<Answer> + Send + Sync;
type Guide = dyn Fn(&Case) -> Score + Send + Sync;
type Candidates = dyn Fn(&Shape) -> Vec<WrongSolver> + Send + Sync;
type Confirmed = dyn Fn(&Puzzle) -> Vec<Fault> + Send + Sync;

/// Makes a puzzle's wrong solvers when they are asked for.
pub(crate) struct Catalogue {
    /// Lists the solvers that may be wrong. It is quick, since it runs none of them.
    pub(crate) candidates: Box<Candidates>,
    /// Lists those for which a witness is found. [`Puzzle::faults`] keeps the result.
    pub(crate) confirmed: Box<Confirmed>,
}

impl Catalogue {
    /// One solver, without the wait for any witness.
    pub(crate) fn named(&self, puzzle: &Puzzle, name: &str) -> Option<WrongSolver> {
        (self.candidates)(puzzle.shape()).into_iter().find(|solver| solver.name == name)
    }
}

impl Default for Catalogue {
    fn default() -> Self {
        Self { candidates: Box::new(|_| Vec::new()), confirmed: Box::new(|_| Vec::new()) }
    }
}

/// An entry of the catalogue: a wrong solver, with a *witness*, which is a legal file that it fails on.
pub(crate) struct Fault {
    solver: WrongSolver,
    /// These are drafts because a case would keep the puzzle that holds it alive for ever.
    witness: Vec<Draft>,
}

impl Fault {
    pub(crate) fn new(solver: WrongSolver, witness: &[Case]) -> Self {
        Self { solver, witness: witness.iter().map(Case::draft).collect() }
    }

    /// The solver fails on the last of these cases. Most mistakes need no other before it.
    pub(crate) fn witness(&self, puzzle: &Puzzle) -> Vec<Case> {
        self.witness.iter().flat_map(|draft| Case::of(puzzle, draft.clone())).collect()
    }
}

impl Deref for Fault {
    type Target = WrongSolver;

    fn deref(&self) -> &WrongSolver {
        &self.solver
    }
}

/// A solver with one plausible mistake.
pub(crate) struct WrongSolver {
    pub(crate) name: String,
    /// What the solver does wrong, in one sentence.
    pub(crate) mistake: String,
    /// Answers a whole file, since some mistakes carry over from one case to the next.
    /// The cases are legal, and within the contest's limits.
    pub(crate) solve: Box<SolveFile>,
    guide: Option<Box<Guide>>,
}

impl WrongSolver {
    pub(crate) fn new<A: AnswerType>(
        name: &str,
        mistake: &str,
        solve: impl Fn(&[Case]) -> Vec<A> + Send + Sync + 'static,
    ) -> Self {
        let solve = move |cases: &[Case]| solve(cases).into_iter().map(Answer::of).collect();
        let (name, mistake) = (name.to_owned(), mistake.to_owned());
        Self { name, mistake, solve: Box::new(solve), guide: None }
    }

    /// The same solver, with a [`score`](Self::score) that knows more about its mistake.
    pub(crate) fn guided_by(self, guide: impl Fn(&Case) -> Score + Send + Sync + 'static) -> Self {
        Self { guide: Some(Box::new(guide)), ..self }
    }

    /// How near `case` is to showing the mistake. Without a guide, all cases that do not show it tie.
    pub(crate) fn score(&self, case: &Case) -> Score {
        let Some(guide) = &self.guide else {
            let is_goal = self.fails_on(std::slice::from_ref(case));
            let work = 400 + 16 * case.grid().size().area() as u64;
            return Score { is_goal, work, ..Score::of(Some(0)) };
        };
        guide(case)
    }

    /// Whether a judge rejects the solver on `file`. It does not if the right answers are unknown.
    pub(crate) fn fails_on(&self, file: &[Case]) -> bool {
        answers(file).is_some_and(|answers| self.first_miss(file, &answers).is_some())
    }

    /// The index of the first case on which a judge with the right `answers` rejects the solver.
    pub(crate) fn first_miss(&self, cases: &[Case], answers: &[Answer]) -> Option<usize> {
        let given = (self.solve)(cases);
        (cases.iter().zip(answers).zip(&given))
            .position(|((case, right), given)| !case.accepts(right, given))
    }
}

impl Case {
    /// Whether the output for `given` passes, where the best answer is `right`. Different answers
    /// can print alike, and equal ones can differ in their routes.
    pub(crate) fn accepts(&self, right: &Answer, given: &Answer) -> bool {
        if self.puzzle().output.is_none() {
            return given == right;
        }
        self.output(1, given).is_ok_and(|text| {
            let tokens = Vec::from_iter(self.shape().comparison.tokens(text.as_bytes()));
            self.judge(1, right, &tokens) == Ok(Reading::Right(tokens.len()))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::SUPERBOT;

    #[test]
    fn a_judge_stops_at_the_first_wrong_answer() {
        let cases = ["2 2 9\n$@\n..", "2 2 9\n$@\n..", "2 2 9\n@$\n.."].map(|it| SUPERBOT.case(it));
        let right = answers(&cases).unwrap();
        let first = right[0].clone();
        let stuck = WrongSolver::new("stuck", "", move |cases| vec![first.clone(); cases.len()]);
        assert_eq!(stuck.first_miss(&cases, &right), Some(2));
        assert_eq!(stuck.first_miss(&cases[..2], &right), None);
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
        let file: Puzzle = file.parse().unwrap();
        let cases =
            ["1 2 SG", "1 3 S.G", "1 3 S#G"].map(|it| file.parse_cases(it).unwrap().remove(0));
        let given = answers(&cases).unwrap();
        let accepted = Vec::from_iter(given.iter().map(|it| cases[0].accepts(&given[0], it)));
        assert_eq!(accepted, [true, true, false]);
    }
}
