//! The time and the memory that one search may still take.

use std::cell::Cell;

use crate::model::{Facts, Failure, Refusal};
use crate::rules::Rulebook;
use crate::rules::budget::{Effort, MINIMUM_BUDGET};

/// This much takes some seconds if no two states ever share a word.
const LIMIT: Effort = Effort { states: 1 << 28, moves: 1 << 30 };

/// With the case itself, and the slack of growing lists, a search stays within 512 MB.
const MOST_BYTES: usize = 300 << 20;

/// All parts of a search draw on it, so it changes behind a shared reference.
#[derive(Debug)]
pub(super) struct Allowance {
    moves: Cell<u64>,
    bytes: Cell<usize>,
    /// Why the case got less than the whole limit, if it did.
    refusal: Option<Refusal>,
}

impl Allowance {
    pub(super) fn new(rules: &Rulebook, facts: &Facts<'_>) -> Result<Self, Failure> {
        let refusal = Effort::with_shortcuts(rules, facts)?.refusal(LIMIT);
        let moves =
            if refusal.is_some() { MINIMUM_BUDGET.of_one_query(facts) } else { LIMIT }.moves;
        Ok(Self { moves: moves.into(), bytes: MOST_BYTES.into(), refusal })
    }

    /// Cuts the time down to what a variant gets that is slow on purpose.
    pub(super) fn for_a_slow_variant(self, facts: &Facts<'_>) -> Self {
        let limit = MINIMUM_BUDGET.of_one_query(facts).moves / 4;
        let refusal = self.refusal.or(Some(Refusal::OutOfMoves { limit }));
        Self { moves: limit.into(), refusal, ..self }
    }

    /// Accounts for work on so many words. Each counts as one move, whatever it holds.
    #[inline]
    pub(super) fn spend(&self, words: usize) -> Result<(), Refusal> {
        let exhausted = Refusal::OutOfMoves { limit: LIMIT.moves };
        let left = self.moves.get().checked_sub(words as u64);
        self.moves.set(left.ok_or_else(|| self.refusal.unwrap_or(exhausted))?);
        Ok(())
    }

    /// Accounts for making and keeping `count` values of type `T`.
    #[inline]
    pub(super) fn hold<T>(&self, count: usize) -> Result<(), Refusal> {
        let exhausted = Refusal::TooMuchMemory { limit: MOST_BYTES as u64 };
        let left = self.bytes.get().checked_sub(count.saturating_mul(size_of::<T>()));
        self.bytes.set(left.ok_or_else(|| self.refusal.unwrap_or(exhausted))?);
        self.spend(count)
    }

    /// Takes back the memory of values that were [held](Self::hold).
    pub(super) fn release<T>(&self, count: usize) {
        self.bytes.set(self.bytes.get() + count * size_of::<T>());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_comes_back_and_time_does_not() {
        let allowance = Allowance { moves: 7.into(), bytes: 24.into(), refusal: None };
        assert_eq!(allowance.hold::<u64>(3), Ok(()));
        allowance.release::<u64>(2);
        assert!(matches!(allowance.hold::<u8>(17), Err(Refusal::TooMuchMemory { .. })));
        assert_eq!([allowance.hold::<u64>(2), allowance.spend(2)], [Ok(()); 2]);
        assert_eq!(allowance.spend(1), Err(Refusal::OutOfMoves { limit: 1 << 30 }));
    }
}
