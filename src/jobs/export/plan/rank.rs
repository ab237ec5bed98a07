//! Choosing among cases by their answers, and leaving out those that nothing can answer.

use crate::jobs::stress::Grader;
use crate::model::{Case, Limits};

/// A case's answer as a number, if it is one.
pub(super) type Rank = Option<i64>;

/// Asks the reference about cases if there is one, and else the first engine.
#[derive(Clone, Copy)]
pub(super) struct Ranker<'a> {
    pub(super) reference: Option<&'a Grader<'a>>,
    /// A reference is waited for on cases of up to this many cells, though not just to rank them.
    pub(super) waits_up_to: usize,
}

impl Ranker<'_> {
    /// The rank and the case, unless it is illegal or too large to be answered. One that meets a
    /// mistake of the puzzle file or of the reference stays, so that this is reported later.
    pub(super) fn ranked(&self, case: Case) -> Option<(Rank, Case)> {
        case.legal_within(Limits::Contest).ok()?;
        let answer = match self.reference {
            Some(reference) => reference
                .glance(&case)
                .or_else(|| self.is_worth_waiting_for(&case).then(String::new))?,
            None => match case.outcome() {
                Err(failure) if failure.is_of_size() => return None,
                outcome => outcome.map(|answer| answer.to_string()).unwrap_or_default(),
            },
        };
        Some((answer.split_whitespace().rev().find_map(|word| word.parse().ok()), case))
    }

    /// Whether `case` is legal and can be answered. A reference is not started just for this.
    pub(super) fn is_fit(&self, case: &Case) -> bool {
        match self.reference {
            Some(reference) => {
                (reference.is_within_reach(case) || self.is_worth_waiting_for(case))
                    && case.legal_within(Limits::Contest).is_ok()
            }
            None => self.ranked(case.clone()).is_some(),
        }
    }

    fn is_worth_waiting_for(&self, case: &Case) -> bool {
        case.volume() <= self.waits_up_to
    }

    /// The fit case with the highest answer.
    pub(super) fn best(&self, cases: impl ExactSizeIterator<Item = Case>) -> Option<Case> {
        if cases.len() == 1 && self.reference.is_some() {
            return cases.last().filter(|case| self.is_fit(case));
        }
        let ranked = cases.filter_map(|case| self.ranked(case));
        ranked.max_by_key(|&(rank, _)| rank).map(|(_, case)| case)
    }

    /// `case` with these parameters, if that is fit.
    pub(super) fn with_numbers(&self, case: Case, parameters: &[i64]) -> Case {
        let changed = case.with_parameters(parameters);
        changed.filter(|new| *new != case && self.is_fit(new)).unwrap_or(case)
    }
}
