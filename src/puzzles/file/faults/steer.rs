//! A hill climb to a case that tells a mutant from the right rules.
//!
//! Such a case must make the mistake matter in some state, and carry that difference to the goal.
//! So both searches are run to their end, and a case scores for each stage:
//!
//! 1. The best route has twists: the memory or the kind of move changes. These are where the rules
//!    come into play.
//! 2. The searches visit different states.
//! 3. They reach cells at different costs, and better still, only one of them reaches a cell. With
//!    many such cells, a small edit puts the goal among them.

use super::habits::Habit;
use super::search::{Survey, survey};
use super::{Mutant, Original};
use crate::model::{Case, Limits, PuzzleFile};
use crate::puzzles::file::budget::Effort;
use crate::support::random::Random;

/// The work of one climb for [`Fault::steer`](crate::model::Fault): about a hundredth of a second.
const CLIMB: u64 = 150_000;

/// The work that making a case and setting up a search stand for.
pub(super) const OVERHEAD: u64 = 40;

/// A climb lets a case grow to this many cells.
const MOST_CELLS: usize = 80;

/// A legal case, with what the right rules find in it.
pub(super) struct Trial {
    pub(super) case: Case<PuzzleFile>,
    pub(super) right: Survey,
}

/// How a mutant fares in a [`Trial`].
#[derive(Clone, Copy, Default)]
pub(super) struct Outcome {
    /// The number that it gives, if a judge would reject its output.
    pub(super) wrong: Option<Option<i64>>,
    /// How near the case is to showing the mistake.
    pub(super) score: usize,
    pub(super) work: u64,
}

/// A case with more search than this is passed over, since a plainer one will do.
fn limit(case: &Case<PuzzleFile>) -> Effort {
    let cells = case.grid().size().area() as u64;
    Effort { states: 500 + 4 * cells, moves: 4000 + 64 * cells }
}

impl Original {
    pub(super) fn trial(&self, case: Case<PuzzleFile>) -> Option<Trial> {
        let right = survey(&self.rules, &case.facts(), Habit::Sound, limit(&case)).ok()?;
        Some(Trial { case, right })
    }
}

impl Mutant {
    pub(super) fn outcome(&self, Trial { case, right }: &Trial) -> Outcome {
        let limit = limit(case);
        let own = match self.apply(case, |rules, facts, habit| survey(rules, facts, habit, limit)) {
            Err(failure) if failure.is_of_size() => {
                return Outcome { work: limit.moves, ..Outcome::default() };
            }
            own => own.unwrap_or_default(),
        };
        // Which of several routes is printed is chance, so only another number counts.
        let number = self.reported(own.answer);
        let differs = number != right.answer;
        let is_wrong = differs && !case.accepts(&right.answer.into(), &self.answer(case));

        let cells = |differ: fn(&Option<i64>, &Option<i64>) -> bool| {
            right.costs.iter().zip(&own.costs).filter(|(a, b)| differ(a, b)).count().min(8)
        };
        let score = usize::from(right.answer.is_some())
            + right.twists.min(12)
            + 4 * usize::from(own.states != right.states)
            + 8 * (cells(|a, b| a != b) + cells(|a, b| a.is_some() != b.is_some()));
        let work = (OVERHEAD + own.work) * if differs { 3 } else { 1 };
        Outcome { wrong: is_wrong.then_some(number), score, work }
    }

    /// Edits `from` until the mutant answers it wrongly, or this much `work` is done.
    pub(super) fn climb(
        &self,
        from: &Case<PuzzleFile>,
        random: &mut Random<'_>,
        mut work: u64,
    ) -> Option<Trial> {
        let most_cells = from.grid().size().area().max(MOST_CELLS);
        let is_fit = |case: &Case<PuzzleFile>| {
            case.grid().size().area() <= most_cells && case.within(Limits::Contest).is_ok()
        };
        let (mut best, mut best_score, mut next) = (from.clone(), 0, Some(from.clone()));
        while work > 0 {
            let mut spent = OVERHEAD + best.grid().size().area() as u64;
            match next.map(|case| (limit(&case), self.original.trial(case))) {
                Some((_, Some(trial))) => {
                    let outcome = self.outcome(&trial);
                    if outcome.wrong.is_some() {
                        return Some(trial);
                    }
                    spent += trial.right.work + outcome.work;
                    // Level steps cross plateaus, and a rare small one down leaves a false summit.
                    if outcome.score + usize::from(random.one_in(16)) >= best_score {
                        (best, best_score) = (trial.case, outcome.score);
                    }
                }
                Some((limit, None)) => spent += limit.moves,
                None => {}
            }
            work = work.saturating_sub(spent);
            let edits = random.pick(&[1, 1, 2, 3]);
            next = (0..edits).try_fold(best.clone(), |case, _| case.edited(random).filter(is_fit));
            next = next.and_then(Case::mended).filter(is_fit);
        }
        None
    }

    pub(super) fn steer(
        &self,
        from: &Case<PuzzleFile>,
        random: &mut Random<'_>,
    ) -> Option<Case<PuzzleFile>> {
        self.climb(from, random, CLIMB).map(|trial| trial.case)
    }
}
