//! `gridproof validate`.

use std::path::PathBuf;

use super::Outcome;
use super::console::{self, BAD, GOOD};
use super::error::{Error, file_name};
use super::puzzles::{self, Choice};
use crate::cases::read::{InputFile, Violation, validate};
use crate::model::Puzzle;
use crate::support::text::counted;

/// Check that input files keep to the problem's format and limits, byte for byte
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gridproof validate superbot data/secret/*.in")]
pub(super) struct Args {
    #[arg(value_parser = puzzles::Parser, help = puzzles::HELP, hide_possible_values = true)]
    pub(super) puzzle: Choice,
    /// Input files; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
}

pub(super) fn run(puzzle: &Puzzle, args: &Args) -> Result<Outcome, Error> {
    let mut outcome = Outcome::Fine;
    for path in &args.files {
        let (name, mut violations, mut printed) = (file_name(path), 0_u64, Ok(()));
        let mut report = |Violation { line, column, case, message }| {
            let case = case.map(|number| format!("case {number}: ")).unwrap_or_default();
            violations += 1;
            if printed.is_ok() {
                printed = console::print(format_args!("{name}:{line}:{column}: {case}{message}"));
            }
        };
        let result = InputFile::open(path)
            .map_err(Into::into)
            .and_then(|input| validate(puzzle, input.file, &mut report));
        printed?;
        match result {
            // The other files are still worth checking.
            Err(error) => outcome = Error::input(path, error).report(),
            Ok(cases) if violations == 0 => console::print(format_args!(
                "{name}: {GOOD}ok{GOOD:#}, {}",
                counted(cases, "case")
            ))?,
            Ok(_) => {
                console::print(format_args!(
                    "{name}: {BAD}{}{BAD:#}",
                    counted(violations, "violation")
                ))?;
                outcome = outcome.max(Outcome::FaultFound);
            }
        }
    }
    Ok(outcome)
}
