//! Cases that gave rare answers, kept to be varied.
//!
//! Most generated cases of a puzzle may have one answer, such as "impossible". Programs go wrong on the
//! others, and at the values of a parameter where the answer changes. So the pool is a [`Climb`] with a
//! group for each answer, and it also bisects parameters to find those values.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Bound::{Excluded, Unbounded};

use rustc_hash::FxHashMap;

use crate::cases::climb::{Climb, Edits};
use crate::model::{Case, Score};
use crate::support::random::Random;

/// The answers that are told apart, and the cases that are kept for each.
const MOST_ANSWERS: usize = 1024;
const CASES_PER_ANSWER: usize = 6;

/// The numbers that are watched at once, and the values that are tried for each.
const MOST_WATCHED: usize = 4096;
const VALUES_PER_NUMBER: usize = 24;

pub(super) struct Pool {
    random: Random<'static>,
    /// No case that is kept or made has more cells.
    most_cells: usize,
    climb: Climb,
    /// The group of each answer in `climb`.
    groups: FxHashMap<String, usize>,
    /// The answer for each value that has been tried. The key is the index of a parameter, and a case
    /// with that parameter at its least.
    watched: FxHashMap<(usize, Case), BTreeMap<i64, String>>,
    /// The cases that the bisections need next.
    due: VecDeque<Case>,
}

impl Pool {
    pub(super) fn new(seed: u64, most_cells: usize) -> Self {
        let random = Random::seeded(seed, u64::MAX);
        Self {
            random,
            most_cells,
            climb: Climb::new(Edits::Many { most_cells }, CASES_PER_ANSWER),
            groups: FxHashMap::default(),
            watched: FxHashMap::default(),
            due: VecDeque::new(),
        }
    }

    /// The commonest answer in all `pools`, and its share of all that they have seen.
    pub(super) fn commonest<'a>(pools: impl Iterator<Item = &'a Self>) -> Option<(&'a str, f64)> {
        let mut counts = BTreeMap::<&str, u64>::new();
        for Self { groups, climb, .. } in pools {
            for (answer, &group) in groups {
                *counts.entry(answer).or_default() += climb.offered(group);
            }
        }
        let (answer, &most) = counts.iter().max_by_key(|&(_, count)| count)?;
        Some((answer, most as f64 / counts.values().sum::<u64>() as f64))
    }

    pub(super) fn observe(&mut self, case: &Case, answer: &str) {
        if case.volume() > self.most_cells {
            return;
        }
        if self.groups.len() < MOST_ANSWERS && !self.groups.contains_key(answer) {
            self.groups.insert(answer.to_owned(), self.groups.len());
        }
        if let Some(&group) = self.groups.get(answer) {
            self.climb.offer(group, case.clone(), Score::of(Some(0)), &mut self.random);
        }
        (0..case.shape().parameters.len()).for_each(|index| self.bisect(case, index, answer));
    }

    /// If parameter `index` of `case` is watched, asks for the values halfway to other answers.
    fn bisect(&mut self, case: &Case, index: usize, answer: &str) {
        let value = case.header().parameters[index];
        let key = case.with_parameter(index, case.shape().parameters[index].min);
        let Some(tried) = key.and_then(|key| self.watched.get_mut(&(index, key))) else { return };
        if tried.len() == VALUES_PER_NUMBER || tried.insert(value, answer.to_owned()).is_some() {
            return;
        }
        let beside =
            [tried.range(..value).next_back(), tried.range((Excluded(value), Unbounded)).next()];
        for (&other, _) in beside
            .into_iter()
            .flatten()
            .filter(|&(&other, its_answer)| its_answer != answer && other.abs_diff(value) > 1)
        {
            let (low, high) = (value.min(other), value.max(other));
            // Answers mostly change at small values, however large the limit is.
            let between = value
                .midpoint(other)
                .min(low.max(0).saturating_mul(4).saturating_add(8))
                .clamp(low + 1, high - 1);
            self.due.extend(case.with_parameter(index, between));
        }
    }

    /// A legal case within the contest's limits, near one with a rare answer.
    pub(super) fn varied(&mut self) -> Option<Case> {
        if let Some(case) = self.due.pop_front().filter(Case::is_legal) {
            return Some(case);
        }
        let random = &mut self.random;
        let (case, _) = self.climb.pick(random)?;
        let parameters = &case.shape().parameters;
        if !parameters.is_empty() && random.one_in(12) {
            let index = random.below(parameters.len());
            let ends = [parameters[index].min, parameters[index].max]
                .map(|end| case.with_parameter(index, end));
            if self.watched.len() == MOST_WATCHED {
                self.watched.clear();
            }
            self.watched.extend(ends[0].clone().map(|least| ((index, least), BTreeMap::new())));
            // Promises may rule out the ends, but never the value that the case has.
            self.due.extend(ends.into_iter().flatten().chain([case.clone()]));
        }
        self.climb.propose(random)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Puzzle;

    /// How many of 3,000 cases from a pool are `wanted`, if cases have these answers.
    fn count(answer: fn(&Case) -> bool, wanted: fn(&Case) -> bool) -> usize {
        let text =
            "input.lines = 'k'\ninput.limits = { rows = [1, 1], cols = [1, 1], k = [0, 1e9] }";
        let file: Puzzle = text.parse().unwrap();
        let mut pool = Pool::new(1, 100);
        let observe = |pool: &mut Pool, case: Case| {
            pool.observe(&case, &answer(&case).to_string());
            usize::from(wanted(&case))
        };
        observe(&mut pool, file.parse_cases("5").unwrap().remove(0));
        (0..3000).map(|_| pool.varied().map_or(0, |case| observe(&mut pool, case))).sum()
    }

    #[test]
    fn a_number_is_bisected_to_where_the_answer_turns() {
        let is_at_the_turn = |case: &Case| case.number("k") == Some(7777);
        assert!(count(|case| case.number("k") >= Some(7777), is_at_the_turn) > 0);
        assert_eq!(count(|_| true, is_at_the_turn), 0);
    }
}
