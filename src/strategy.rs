//! The generator and the shrinker, as proptest and arbitrary expect them.

use std::fmt;

use arbitrary::Unstructured;
use proptest::prelude::Rng;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::case::Case;
use crate::generate::{Dice, Generator};
use crate::puzzle::Puzzle;
use crate::shrink::Shrinker;

/// Cases shrink as grids: smaller, emptier, and always legal.
impl<P: Puzzle> Strategy for Generator<P> {
    type Tree = CaseTree<P>;
    type Value = Case<P>;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let case = self.case(runner.rng().next_u64(), 0);
        Ok(CaseTree { shrinker: Shrinker::new(vec![case]), proposal: None })
    }
}

/// The shrinker in proptest's terms.
pub struct CaseTree<P> {
    shrinker: Shrinker<P>,
    /// The case under test, unless that is the shrinker's best.
    proposal: Option<Vec<Case<P>>>,
}

impl<P: Puzzle> ValueTree for CaseTree<P> {
    type Value = Case<P>;

    fn current(&self) -> Case<P> {
        self.proposal.as_deref().unwrap_or(self.shrinker.best())[0].clone()
    }

    /// The current case fails.
    fn simplify(&mut self) -> bool {
        if let Some(failing) = self.proposal.take() {
            self.shrinker.accept(failing);
        }
        self.proposal = self.shrinker.propose();
        self.proposal.is_some()
    }

    /// The current case passes. When proposals run out, the best case becomes current again.
    fn complicate(&mut self) -> bool {
        let was_proposal = self.proposal.is_some();
        if was_proposal {
            self.proposal = self.shrinker.propose();
        }
        was_proposal
    }
}

impl<P: Puzzle> fmt::Debug for CaseTree<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.current().fmt(f)
    }
}

/// `any::<Case<P>>()` draws legal cases within the contest's limits.
impl<P: Puzzle> proptest::arbitrary::Arbitrary for Case<P> {
    type Parameters = ();
    type Strategy = Generator<P>;

    fn arbitrary_with((): ()) -> Generator<P> {
        Generator::new()
    }
}

/// Any bytes give a legal case within the contest's limits.
impl<'a, P: Puzzle> arbitrary::Arbitrary<'a> for Case<P> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        // Enough for every cell of a small grid; larger ones grow from a few bytes.
        let own = bytes.bytes(bytes.len().min(160))?;
        Ok(Generator::new().draw(Dice::from_bytes(own)))
    }
}
