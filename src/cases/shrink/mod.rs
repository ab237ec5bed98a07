//! The one shrinker. It works on a file of cases, because some faults need an earlier case.
//!
//! Every step gives a legal file that is strictly simpler, so shrinking ends.

mod edits;
mod lists;
mod recipes;
mod steps;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(crate) use self::recipes::shrink_recipe;
use self::steps::{PASSES, Step, steps};
use crate::model::Case;

/// Shrinks `cases` until no step leaves a file of which `fails` is still true.
pub(crate) fn shrink(cases: Vec<Case>, mut fails: impl FnMut(&[Case]) -> bool) -> Vec<Case> {
    let mut shrinker = Shrinker::new(cases);
    while let Some(candidate) = shrinker.propose() {
        if fails(&candidate) {
            shrinker.accept(candidate);
        }
    }
    shrinker.best
}

/// Proposes simpler files one at a time; the caller says which of them still fail.
#[derive(Clone)]
pub(crate) struct Shrinker {
    best: Vec<Case>,
    cursor: Cursor,
}

/// How far the steps for the best file have been tried.
#[derive(Clone)]
struct Cursor {
    /// The kind of step being tried, as an index into [`PASSES`].
    pass: usize,
    /// The steps of that kind, of which those before `next` have been tried.
    steps: Arc<[Step]>,
    next: usize,
    /// Whether this pass has simplified anything. If so, the earlier passes get another turn.
    progressed: bool,
}

/// A simpler file, and the cursor just after the step that gives it.
pub(crate) struct Proposal {
    pub(crate) cases: Vec<Case>,
    cursor: Cursor,
}

impl Cursor {
    fn at_the_start_of(pass: usize, cases: &[Case]) -> Option<Self> {
        let steps = steps(*PASSES.get(pass)?, cases).into();
        Some(Self { pass, steps, next: 0, progressed: false })
    }
}

impl Shrinker {
    pub(crate) fn new(best: Vec<Case>) -> Self {
        Self { cursor: Cursor::at_the_start_of(0, &best).expect("there is a pass"), best }
    }

    pub(crate) fn best(&self) -> &[Case] {
        &self.best
    }

    /// The next file to try, or `None` once no step helps.
    pub(crate) fn propose(&mut self) -> Option<Vec<Case>> {
        let Self { best, cursor } = self;
        loop {
            while let Some(step) = cursor.steps.get(cursor.next) {
                cursor.next += 1;
                if let Some(candidate) = step.apply(best) {
                    return Some(candidate);
                }
            }
            let pass = if cursor.progressed { 0 } else { cursor.pass + 1 };
            *cursor = Cursor::at_the_start_of(pass, best)?;
        }
    }

    /// The next `count` files to try, or as many as are left.
    pub(crate) fn propose_many(&mut self, count: usize) -> Vec<Proposal> {
        let next = || Some(Proposal { cases: self.propose()?, cursor: self.cursor.clone() });
        std::iter::from_fn(next).take(count).collect()
    }

    /// Goes back to `proposal`, one of the latest batch, so that it is proposed next.
    pub(crate) fn rewind_to(&mut self, proposal: &Proposal) {
        self.cursor = Cursor { next: proposal.cursor.next - 1, ..proposal.cursor.clone() };
    }

    /// [`accept`](Self::accept) for a `proposal` of the latest batch.
    pub(crate) fn accept_one(&mut self, proposal: &Proposal, candidate: Vec<Case>) {
        self.cursor = proposal.cursor.clone();
        self.accept(candidate);
    }

    /// Takes the last proposal as the new best.
    pub(crate) fn accept(&mut self, candidate: Vec<Case>) {
        self.best = candidate;
        self.cursor.steps = steps(PASSES[self.cursor.pass], &self.best).into();
        self.cursor.progressed = true;
        // Go on from the same place: the steps before it have just failed to help.
        self.cursor.next -= 1;
    }
}
