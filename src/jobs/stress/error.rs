//! Why a stress test ends without a report.

use std::io;

use crate::model::{Case, Failure};

/// Why a stress test could not be carried out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StressError {
    /// The program or its compiler could not be started.
    #[error("cannot run {program}: {error}")]
    #[non_exhaustive]
    Start {
        /// Its name.
        program: String,
        /// The system's reason.
        error: io::Error,
    },
    /// The source does not compile. The text holds the compiler's first messages.
    #[error("{0}")]
    Build(String),
    /// This case of the given input, counted from 1, is not legal in the contest.
    #[error("case {0} of the input is not legal in the contest")]
    IllegalInput(usize),
    /// The puzzle's own engines do not confirm the expected answers. The text is their finding.
    #[error("the program cannot be judged, because of a fault in {0}")]
    Engines(String),
    /// A temporary file, a thread or a process could not be had.
    #[error("cannot run programs here: {0}")]
    Io(io::Error),
    /// Ctrl-C came before there was anything to report.
    #[error("interrupted")]
    Interrupted,
    /// The reference crashes, gets a sample wrong or answers nothing in time. The text shows on what.
    #[error("the reference is at fault: {0}")]
    Reference(String),
    /// Nothing can give the right output for the given input. The text says why.
    #[error("the output for the given input cannot be judged: {0}")]
    Unanswered(String),
    /// The checker neither accepts nor rejects an output. The text shows which.
    #[error("the checker is at fault: {0}")]
    Checker(String),
    /// The user's generator fails, or prints a file that is not legal. The text shows with which seed.
    #[error("the generator is at fault: {0}")]
    Generator(String),
    /// The user's validator gives no verdict, or rejects a sample. The text shows on what.
    #[error("the validator is at fault: {0}")]
    Validator(String),
    /// No fault was found, but time ran out too soon for that to mean much. The text says what is untried.
    #[error("no fault was found, but the hunt is too thin for `ok`, with {0}")]
    TooThin(String),
    /// The puzzle file has a mistake that only a case shows, or gives no way to judge a program.
    #[error("{0}")]
    Puzzle(String),
}

/// Why the work on a program stops. The cases that are to blame have yet to be shrunk and shown.
pub(super) enum Halt {
    Error(StressError),
    /// The reference fails on this file.
    Reference(Vec<Case>),
    /// The first engine fails on this case.
    Engine(Box<Case>, Failure),
}

impl From<StressError> for Halt {
    fn from(error: StressError) -> Self {
        Self::Error(error)
    }
}
