//! A solver with a name.

use std::fmt;

use super::{Answer, AnswerType};
use crate::model::{Case, ErrorKind, Grid, InputError, Pos};
use crate::support::text::grouped;

/// Why an engine gives no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The statement rules this case out, as it does a maze whose exit is unreachable.
    #[error("the case breaks a promise of the statement")]
    BrokenPromise,
    /// The case is beyond this engine. A cross-check goes on with the others.
    #[error("the case has {} states, and the engine's limit is {}", grouped(*states), grouped(*limit))]
    TooLarge {
        /// The states that the engine would need, at least.
        states: u64,
        /// The most that it takes.
        limit: u64,
    },
    /// The walker has too many moves to try. A cross-check goes on with the other engines.
    #[error("the case has up to {} moves, and the engine's limit is {}", grouped(*moves), grouped(*limit))]
    #[non_exhaustive]
    TooManyMoves {
        /// The most moves that the case could have.
        moves: u64,
        /// The most that the engine takes.
        limit: u64,
    },
    /// The search ran out of the moves that the engine allows itself. A cross-check goes on with the other
    /// engines.
    #[error("the search needs more than the engine's limit of {} moves", grouped(*limit))]
    #[non_exhaustive]
    OutOfMoves {
        /// The most moves that the engine tries.
        limit: u64,
    },
    /// The search ran out of the memory that the engine allows itself. A cross-check goes on with the
    /// other engines.
    #[error("the search needs more than the engine's limit of {} MiB", limit >> 20)]
    #[non_exhaustive]
    TooMuchMemory {
        /// The most bytes that the engine takes.
        limit: u64,
    },
    /// The puzzle file has no rules, or an expression in them has no value on this case.
    #[error("the puzzle file's rules give this case no answer")]
    Undefined,
}

impl Refusal {
    /// Whether the case is merely beyond the engine, which is nobody's fault.
    pub(crate) fn is_of_size(self) -> bool {
        matches!(
            self,
            Self::TooLarge { .. }
                | Self::TooManyMoves { .. }
                | Self::OutOfMoves { .. }
                | Self::TooMuchMemory { .. }
        )
    }

    /// Refuses a case as too large if its `states` exceed `limit`.
    pub(crate) fn past(limit: u64, states: u64) -> Result<(), Self> {
        if states > limit { Err(Self::TooLarge { states, limit }) } else { Ok(()) }
    }
}

/// All the ways in which an engine fails to deliver an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("its route does not replay: {0}")]
    BadRoute(String),
    #[error("{0}")]
    Panicked(String),
    /// The search met a mistake of the puzzle file, such as a division by zero.
    #[error("{0}")]
    Mistake(String),
}

impl Failure {
    pub(crate) fn is_of_size(&self) -> bool {
        matches!(self, Self::Refused(refusal) if refusal.is_of_size())
    }
}

/// How far a [`FastPath`] got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Progress {
    pub(crate) bytes: usize,
    pub(crate) lines: u64,
    pub(crate) cases: u64,
}

impl Progress {
    /// Counts one more case, of this many bytes and rows.
    #[inline(always)]
    pub(crate) fn add(&mut self, bytes: usize, rows: usize) {
        *self = Self {
            bytes: self.bytes + bytes,
            lines: self.lines + rows as u64 + 1,
            cases: self.cases + 1,
        };
    }
}

/// An engine's *fast path*, which goes from input text to output text without building a [`Case`].
///
/// It takes up to the given number of cases from the start of the text and appends their
/// answers. It stops before the first case that is not the judge's format with LF or CRLF line
/// ends, or is too large for it, or has no answer. It never reports an error: the tolerant reader
/// takes over.
/// It may also stop [`LOOKAHEAD`] bytes short of the end, so callers pad the text with zeros.
pub(crate) type FastPath = dyn Fn(&[u8], u64, &mut Vec<u8>) -> Progress + Send + Sync;

/// How far past a case's end a [`FastPath`] may need to load.
pub(crate) const LOOKAHEAD: usize = 128;

type Solve = dyn Fn(&Case) -> Result<Answer, Failure> + Send + Sync;

/// Answers many searches on one map, one after another: the steps between each pair of open cells.
pub(crate) type Searches = dyn Fn(&Grid, &[[Pos; 2]]) -> Vec<Option<u32>> + Send + Sync;

/// What an engine's answer is worth to a cross-check, and so when it is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// The engine is an independent solver, and is asked about every case.
    Independent,
    /// The engine is an independent solver that stands in when a case is too large for another. A
    /// thorough check asks it too.
    Reserve,
    /// The engine is a *variant*: the first engine, forced into one of its kernels. It is checked,
    /// but does not count as a second opinion.
    Variant,
    /// The engine is a variant on one of the machine's narrower instruction sets, or one that is
    /// too costly for large cases. Only a thorough check asks it.
    NarrowVariant,
}

impl Role {
    pub(crate) fn is_variant(self) -> bool {
        matches!(self, Self::Variant | Self::NarrowVariant)
    }
}

/// One solver of a puzzle.
pub(crate) struct Engine {
    pub(crate) name: String,
    pub(crate) solve: Box<Solve>,
    pub(crate) fast_path: Option<Box<FastPath>>,
    pub(crate) searches: Option<Box<Searches>>,
    pub(crate) role: Role,
}

impl Engine {
    /// An engine that calls `solve`.
    pub(crate) fn new<A: AnswerType>(
        name: &str,
        solve: impl Fn(&Case) -> Result<A, Refusal> + Send + Sync + 'static,
    ) -> Self {
        Self::fallible(name, move |case| Ok(Answer::of(solve(case)?)))
    }

    /// An engine whose answers count only if `replay` accepts the route that comes with them.
    pub(crate) fn with_route<A: AnswerType, Route: 'static>(
        name: &str,
        solve: impl Fn(&Case) -> Result<(A, Route), Refusal> + Send + Sync + 'static,
        replay: impl Fn(&Case, &A, &Route) -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        let solve = move |case: &Case| {
            let (answer, route) = solve(case)?;
            replay(case, &answer, &route).map_err(Failure::BadRoute)?;
            Ok(Answer::of(answer))
        };
        Self::fallible(name, solve)
    }

    /// An engine that can fail in other ways than by refusing.
    pub(crate) fn fallible(
        name: &str,
        solve: impl Fn(&Case) -> Result<Answer, Failure> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.to_owned(),
            solve: Box::new(solve),
            fast_path: None,
            searches: None,
            role: Role::Independent,
        }
    }

    pub(crate) fn in_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    pub(crate) fn with_searches(
        self,
        searches: impl Fn(&Grid, &[[Pos; 2]]) -> Vec<Option<u32>> + Send + Sync + 'static,
    ) -> Self {
        Self { searches: Some(Box::new(searches)), ..self }
    }

    pub(crate) fn with_fast_path(
        self,
        fast_path: impl Fn(&[u8], u64, &mut Vec<u8>) -> Progress + Send + Sync + 'static,
    ) -> Self {
        Self { fast_path: Some(Box::new(fast_path)), ..self }
    }
}

impl Case {
    /// The answer of the puzzle's fastest engine.
    pub(crate) fn answer(&self) -> Result<Answer, Refusal> {
        self.outcome().map_err(|failure| match failure {
            Failure::Refused(refusal) => refusal,
            Failure::Mistake(_) => Refusal::Undefined,
            failure => panic!("the fastest engine is at fault: {failure}"),
        })
    }

    /// The fastest engine's answer, or why it gives none.
    pub(crate) fn outcome(&self) -> Result<Answer, Failure> {
        (self.puzzle().fastest().ok_or(Refusal::Undefined)?.solve)(self)
    }

    /// The error for the user whose case this is, unless `failure` is the fault of `engine`.
    pub(crate) fn error_of(&self, engine: &str, failure: Failure) -> Result<InputError, Failure> {
        Ok(match failure {
            Failure::Refused(Refusal::BrokenPromise) => self.broken_promise(),
            Failure::Refused(refusal) => {
                InputError::new(ErrorKind::OutOfRange, format!("too large for {engine}: {refusal}"))
            }
            Failure::Mistake(message) => InputError::new(ErrorKind::PuzzleFile, message),
            Failure::BadRoute(_) | Failure::Panicked(_) => return Err(failure),
        })
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Engine").field(&self.name).finish()
    }
}

/// The fastest engine's answers, if it takes all of `cases`.
pub(crate) fn answers(cases: &[Case]) -> Option<Vec<Answer>> {
    cases.iter().map(|case| case.answer().ok()).collect()
}
