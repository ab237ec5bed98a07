//! The command line: arguments and presentation.

mod args;
mod console;
mod corpus;
mod error;
mod explain;
mod extremes;
mod faults;
mod files;
mod reading;
mod solve;
mod stress;
mod verify;

use std::process::ExitCode;

use clap::Parser;

use self::args::{Arguments, Command};
use self::error::Error;
use crate::format::Format;
use crate::puzzle::Puzzle;

/// The list of puzzles. A new one needs one more line here.
const PUZZLES: &[Entry] =
    &[Entry::of::<crate::Superbot>(), Entry::of::<crate::Corn>(), Entry::of::<crate::Path>()];

/// A puzzle with its type erased.
#[derive(Debug)]
struct Entry {
    format: Format,
    run: fn(&Command) -> Result<Outcome, Error>,
    verify: fn(&verify::Args, &mut verify::Report) -> Result<(), Error>,
}

impl Entry {
    const fn of<P: Puzzle>() -> Self {
        Self { format: P::FORMAT, run: run::<P>, verify: verify::puzzle::<P> }
    }
}

/// How a command ends if it could run at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Fine = 0,
    FaultFound = 1,
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let command = Arguments::parse().command;
    let result = match &command {
        Command::Verify(args) => verify::run(args),
        Command::Solve(solve::Args { puzzle, .. })
        | Command::Stress(stress::Args { puzzle, .. })
        | Command::Explain(explain::Args { puzzle, .. })
        | Command::Corpus(corpus::Command::Add(corpus::Args { puzzle, .. }))
        | Command::Faults(faults::Args { puzzle, .. })
        | Command::Extremes(extremes::Args { puzzle, .. }) => (puzzle.run)(&command),
    };
    ExitCode::from(result.map_or_else(Error::report, |outcome| outcome as u8))
}

fn run<P: Puzzle>(command: &Command) -> Result<Outcome, Error> {
    match command {
        Command::Solve(args) => solve::run::<P>(args),
        Command::Corpus(corpus::Command::Add(args)) => corpus::run::<P>(args),
        Command::Stress(args) => stress::run::<P>(args),
        Command::Explain(args) => explain::run::<P>(args),
        Command::Faults(args) => faults::run::<P>(args),
        Command::Extremes(args) => extremes::run::<P>(args),
        Command::Verify(_) => unreachable!("it is not for one puzzle"),
    }
}
