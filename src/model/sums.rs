//! Limits on a whole file, such as `sum(rows * cols) <= 2e5`.

use super::expression::{Bindings, Expression, Node, Operator};
use super::{Case, ErrorKind, InputError, Promise, Shape};

/// A promise that bounds a sum over the cases of a file. Each case must also keep it alone.
#[derive(Clone, Copy)]
pub(crate) struct SumLimit<'a> {
    promise: &'a Expression,
    pub(crate) term: &'a Node,
    pub(crate) most: i64,
}

impl<'a> SumLimit<'a> {
    /// The limit that `promise` is, if it has the form `sum(…) <= N` or `sum(…) < N`.
    pub(crate) fn of(promise: &'a Expression) -> Option<Self> {
        let Node::Apply(sign @ (Operator::AtMost | Operator::Less), sides) = &promise.tree else {
            return None;
        };
        let [Node::Apply(Operator::Sum, term), bound] = &sides[..] else { return None };
        let most = bound.constant()?.checked_sub((*sign == Operator::Less).into())?;
        Some(Self { promise, term: &term[0], most })
    }
}

impl Shape {
    pub(crate) fn sum_limits(&self) -> impl Iterator<Item = SumLimit<'_>> {
        self.promises.iter().filter_map(|promise| match promise {
            Promise::Holds(expression) => SumLimit::of(expression),
            _ => None,
        })
    }
}

/// What the cases of a file have added up to so far, for each limit.
#[derive(Default)]
pub(crate) struct Sums(Vec<i128>);

impl Sums {
    /// Adds `case`, unless that would pass a limit.
    pub(crate) fn add(&mut self, case: &Case) -> Result<(), InputError> {
        let mut sums = Vec::new();
        for (index, limit) in case.shape().sum_limits().enumerate() {
            // A case on which the term has no value is not legal by itself.
            let term = limit.term.value(&case.facts(), &Bindings::default()).unwrap_or(0);
            sums.push(self.0.get(index).unwrap_or(&0) + i128::from(term));
            if sums[index] > limit.most.into() {
                let message =
                    format!("with this case, the file breaks the promise {}", limit.promise);
                return Err(InputError::new(ErrorKind::BrokenPromise, message));
            }
        }
        self.0 = sums;
        Ok(())
    }
}

/// How many of the first `cases` one file may hold, as far as their sums go. It holds at least one.
pub(crate) fn within_sums<'a>(cases: impl IntoIterator<Item = &'a Case>) -> usize {
    let mut sums = Sums::default();
    cases
        .into_iter()
        .zip(0..)
        .take_while(|&(case, index)| sums.add(case).is_ok() || index == 0)
        .count()
}
