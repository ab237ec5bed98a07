//! What a statement says of every case, beyond its form and its limits.

use super::expression::{Bindings, Expression};
use super::{Case, ErrorKind, Failure, Framing, InputError, Limits, Refusal, layout};

#[derive(Clone, Debug)]
pub(crate) enum Promise {
    /// There is a way from the first marker to the others.
    MarkersJoined,
    /// Steps join all cells but walls.
    Connected,
    /// The puzzle's [`Walker`](super::Walker) can reach a goal.
    Reachable,
    /// One that names a column holds of each of its values.
    Holds(Expression),
    /// No value repeats in these columns, which together have this name.
    Distinct(String, Vec<usize>),
}

impl Promise {
    pub(crate) fn is_of_a_way(&self) -> bool {
        !matches!(self, Self::Holds(_) | Self::Distinct(..))
    }
}

/// Why a well-formed case is not legal.
#[derive(Clone, Debug)]
pub(crate) enum Breach<'a> {
    Of(&'a Promise),
    /// It could not be found out whether this promise is kept.
    Undecided(&'a Promise, Failure),
    /// The case begins with the line that ends a file.
    EndsTheFile,
    /// The puzzle's own test refuses the case, and gives no reason.
    Unnamed,
}

impl Breach<'_> {
    /// Whether it is the first engine's word that the promise `reachable` is broken.
    pub(crate) fn is_unreachable_goal(&self) -> bool {
        matches!(self, Self::Of(Promise::Reachable))
    }
}

impl Case {
    /// Whether the case also keeps the statement's promises.
    pub(crate) fn is_legal(&self) -> bool {
        self.breach().is_none()
    }

    /// Holds the case to `limits` and to the statement's promises, as a solver may expect.
    pub(crate) fn legal_within(&self, limits: Limits) -> Result<(), InputError> {
        self.within(limits)?;
        self.breach().map_or(Ok(()), |breach| Err(self.error_for(breach)))
    }

    /// The error for a case that an engine has refused as illegal.
    pub(crate) fn broken_promise(&self) -> InputError {
        self.error_for(self.breach().unwrap_or(Breach::Unnamed))
    }

    /// The first promise that is broken. Later ones are not tested, since they may rely on it.
    pub(crate) fn breach(&self) -> Option<Breach<'_>> {
        let shape = self.shape();
        let is_zero = |slot| self.written(slot) == 0;
        if shape.framing == Framing::UntilZeros && shape.first_slots().all(is_zero) {
            return Some(Breach::EndsTheFile);
        }
        let breach = shape.promises.iter().find_map(|promise| match self.keeps(promise) {
            Ok(is_kept) => (!is_kept).then_some(Breach::Of(promise)),
            Err(failure) => Some(Breach::Undecided(promise, failure)),
        });
        breach.or_else(|| (!(self.puzzle().is_legal)(self)).then_some(Breach::Unnamed))
    }

    fn keeps(&self, promise: &Promise) -> Result<bool, Failure> {
        Ok(match promise {
            Promise::MarkersJoined => self.is_connected(),
            Promise::Connected => self.facts().regions().count <= 1,
            Promise::Reachable => {
                let walker = self.puzzle().walker.as_ref().expect("this promise needs a walker");
                let mut each = self.facts().of_each_query(|facts| walker.can_reach_a_goal(facts));
                each.find(|it| *it != Ok(true)).unwrap_or(Ok(true))?
            }
            Promise::Holds(expression) => {
                let facts = self.facts();
                let holds = |position| expression.holds(&facts, &Bindings::at(position));
                facts
                    .positions(&expression.tree)
                    .map(holds)
                    .find(|it| *it != Ok(true))
                    .unwrap_or(Ok(true))?
            }
            Promise::Distinct(_, columns) => self.facts().are_distinct(columns),
        })
    }

    /// Whether there is a way from the first marker to all the others.
    pub(crate) fn is_connected(&self) -> bool {
        self.grid().joins(self.markers(), self.shape().wall)
    }

    pub(crate) fn error_for(&self, breach: Breach<'_>) -> InputError {
        let shape = self.shape();
        let (kind, message) = match breach {
            Breach::Of(Promise::MarkersJoined) if shape.markers.len() == 2 => {
                let [start, exit] = [0, 1].map(|marker| layout::named(shape, marker));
                (ErrorKind::Unreachable, format!("the {exit} cannot be reached from the {start}"))
            }
            Breach::Of(Promise::MarkersJoined) | Breach::Unnamed => {
                (ErrorKind::Unreachable, Refusal::BrokenPromise.to_string())
            }
            Breach::Of(promise @ Promise::Holds(test)) => {
                let (facts, [items, _]) = (self.facts(), shape.extents(&test.tree));
                let is_broken = |&at: &_| test.holds(&facts, &Bindings::at(at)) == Ok(false);
                let broken =
                    facts.positions(&test.tree).find(is_broken).filter(|_| !items.is_empty());
                let item =
                    broken.map(|[item, _]| format!(" in item {}", item + 1)).unwrap_or_default();
                (ErrorKind::BrokenPromise, format!("the case breaks the promise {promise}{item}"))
            }
            Breach::Of(Promise::Distinct(name, _)) => (
                ErrorKind::BrokenPromise,
                format!("`{name}` must be distinct, but a value repeats"),
            ),
            Breach::Of(promise) => {
                (ErrorKind::Unreachable, format!("the case breaks the promise {promise}"))
            }
            Breach::Undecided(promise, Failure::Refused(refusal)) => {
                (ErrorKind::OutOfRange, format!("cannot test the promise {promise}: {refusal}"))
            }
            Breach::Undecided(_, failure) => (ErrorKind::PuzzleFile, failure.to_string()),
            Breach::EndsTheFile => (
                ErrorKind::BrokenPromise,
                "the first line of this case is all zeros, which would end the file".to_owned(),
            ),
        };
        InputError::new(kind, message)
    }
}

/// As a puzzle file spells it, in backticks.
impl std::fmt::Display for Promise {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::MarkersJoined | Self::Reachable => f.write_str("`reachable`"),
            Self::Connected => f.write_str("`connected`"),
            Self::Holds(expression) => expression.fmt(f),
            Self::Distinct(name, _) => write!(f, "that `{name}` is distinct"),
        }
    }
}
