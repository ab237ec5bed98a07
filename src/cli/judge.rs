//! `gridproof judge`.

use std::path::PathBuf;

use super::Outcome;
use super::console::{self, BAD, GOOD};
use super::error::Error;
use super::puzzles::{self, Choice};
use super::reading::{open, read_cases, read_output};
use crate::cases::read::Located;
use crate::model::{Puzzle, objection};
use crate::support::text::counted;

/// Say whether an output is right for an input; any right route passes
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  ./labyrinth < maze.in | gridproof judge cses-1193 maze.in")]
pub(super) struct Args {
    #[arg(value_parser = puzzles::Parser, help = puzzles::HELP, hide_possible_values = true)]
    pub(super) puzzle: Choice,
    /// The input
    input: PathBuf,
    /// A program's output for it; `-` is standard input
    #[arg(default_value = "-")]
    output: PathBuf,
}

pub(super) fn run(puzzle: &Puzzle, args: &Args) -> Result<Outcome, Error> {
    if args.input.as_os_str() == "-" && args.output.as_os_str() == "-" {
        return Err(Error::Other("only one of INPUT and OUTPUT can be standard input".to_owned()));
    }
    let answer = |located: &Located| {
        located.case.outcome().map_err(|failure| match located.case.error_of("bitset", failure) {
            Ok(error) => Error::input(&args.input, located.blame(error)),
            Err(fault) => fault.into(),
        })
    };
    let located = read_cases(puzzle, &args.input, open(&args.input)?.file)?;
    let answers = located.iter().map(answer).collect::<Result<Vec<_>, _>>()?;
    let cases = Vec::from_iter(located.into_iter().map(|it| it.case));
    let output = read_output(&args.output)?;
    let Some(objection) = objection(&cases, &answers, output.as_bytes())? else {
        console::print(format_args!("{GOOD}ok{GOOD:#}: {}", counted(cases.len(), "case")))?;
        return Ok(Outcome::Fine);
    };
    console::print(format_args!("{BAD}wrong-answer{BAD:#}: {objection}"))?;
    Ok(Outcome::FaultFound)
}
