//! How near a case is to telling a mutant from the right rules.
//!
//! Such a case must make the mistake matter in some state, and carry that difference to the goal.
//! So both searches are run to their end, and a case scores for each stage:
//!
//! 1. The best route is long, and changes the memory often, so that the memory nears its limits.
//! 2. The searches visit different states.
//! 3. They reach cells at different costs, and better still, only one of them reaches a cell. With
//!    many such cells, a small edit puts the goal among them.

use super::search::{Survey, survey};
use super::search_flaws::SearchFlaw;
use super::{Mutant, Original};
use crate::engines::derived::Solution;
use crate::model::{Case, Score, Slot};
use crate::rules::budget::Effort;

/// The work that it takes to set up a search.
const SET_UP_WORK: u64 = 40;

/// A legal case, with what the right rules find in it. Many mutants are compared with one of these.
pub(super) struct SolvedCase {
    pub(super) case: Case,
    pub(super) right: Survey,
}

pub(super) type Outcome = (Score, Option<Solution>);

/// A case that needs a longer search than this is passed over, since a plainer one will do.
fn limit(case: &Case) -> Effort {
    let cells = case.grid().size().area() as u64;
    Effort { states: 500 + 4 * cells, moves: 4000 + 64 * cells }
}

impl Original {
    /// A case is cut down to as few queries as its limits allow, since one is enough to show a mistake.
    pub(super) fn solve(&self, mut case: Case) -> Option<SolvedCase> {
        if let Some(count @ Slot::Parameter(index)) = case.shape().queries {
            let (shape, mut draft) = (case.shape(), case.draft());
            let kept = Vec::from_iter(0..shape.parameters[index].min.max(1) as usize);
            draft.header.select(shape, count, &kept);
            shape.set(&mut draft.header, count, kept.len() as i64);
            case = case.with_draft(draft).filter(Case::is_legal)?;
        }
        let right = survey(&self.rules, &case.facts(), SearchFlaw::None, limit(&case)).ok()?;
        Some(SolvedCase { case, right })
    }
}

impl Mutant {
    /// The mutant's score on a case, and what it gives if a judge would reject its output.
    pub(super) fn outcome(&self, SolvedCase { case, right }: &SolvedCase) -> Outcome {
        let limit = limit(case);
        let own = match self.apply(case, |rules, facts, flaw| survey(rules, &facts, flaw, limit)) {
            Err(failure) if failure.is_of_size() => {
                return (Score { work: limit.moves, ..Score::of(None) }, None);
            }
            own => own.unwrap_or_default(),
        };
        // Which of several routes is printed is chance, so only another number counts.
        let rules = &self.original.rules;
        let given = self.reported(own.solution(rules));
        // The right survey of regions is a flood too, and so may be wrong itself.
        let differs = given != right.solution(rules) || rules.find.is_of_regions();
        let best = || match case.shape().queries.is_some() || rules.find.is_of_regions() {
            true => case.outcome().ok(),
            false => Some(right.solution(rules).into_answer(&case.facts(), None)),
        };
        let is_wrong =
            differs && best().is_some_and(|best| !case.accepts(&best, &self.answer(case)));

        let cells = |differ: fn(&Option<i64>, &Option<i64>) -> bool| {
            right.costs.iter().zip(&own.costs).filter(|(a, b)| differ(a, b)).count().min(8)
        };
        let points = right.route.len().min(16) / 2
            + 2 * right.memory_changes.min(16)
            + 4 * usize::from(own.states != right.states)
            + 8 * (cells(|a, b| a != b) + cells(|a, b| a.is_some() != b.is_some()));
        let work = (SET_UP_WORK + own.work) * if differs { 3 } else { 1 };
        (
            Score { is_goal: is_wrong, work, ..Score::of(Some(points as u32)) },
            is_wrong.then_some(given),
        )
    }

    pub(super) fn score(&self, case: &Case) -> Score {
        let Some(solved) = self.original.solve(case.clone()) else {
            return Score { work: limit(case).moves, ..Score::of(None) };
        };
        let (score, _) = self.outcome(&solved);
        Score { work: score.work + solved.right.work, route: solved.right.route, ..score }
    }
}
