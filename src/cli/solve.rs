//! `gridproof solve`.

use std::io;
use std::path::PathBuf;

use super::args::Threads;
use super::error::{Error, file_name};
use super::puzzles::{self, Choice};
use super::reading::{Stop, open, with_reader};
use super::{Outcome, console};
use crate::engines::solve::{Portions, answer_file};
use crate::model::{Puzzle, ScenarioError, ScenarioJob, SolveError};
use crate::support::text::counted;

/// Print exactly what the judge expects
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  gridproof solve superbot boards.in
  gridproof solve eight-way arena.map --scen arena.map.scen")]
pub(super) struct Args {
    #[arg(value_parser = puzzles::Parser, help = puzzles::HELP, hide_possible_values = true)]
    pub(super) puzzle: Choice,
    /// The input; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The engine that answers
    #[arg(long, default_value = "bitset", value_parser = ["bitset", "naive", "graph", "lean"])]
    engine: String,
    /// Moving AI scenarios; FILE is then their map
    #[arg(long, value_name = "FILE")]
    scen: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

pub(super) fn run(puzzle: &Puzzle, args: &Args) -> Result<Outcome, Error> {
    let engines = puzzle.engines();
    let rank = (engines.iter().position(|engine| engine.name == args.engine))
        .ok_or_else(|| Error::Other(format!("{} has no engine {}", puzzle.name(), args.engine)))?;
    let engine = &engines[rank];
    let (threads, output) = (args.threads.count(), &mut io::stdout().lock());
    let Some(scen) = &args.scen else {
        return with_reader(puzzle, &args.file, |input, reader| {
            outcome(answer_file(engine, Portions::usual(threads), input, reader, output))
        });
    };

    let solve = puzzle.scenarios.as_ref().ok_or_else(|| puzzles::lacks_scenarios(puzzle))?;
    let (map, scenarios) = (&mut open(&args.file)?.file, &mut open(scen)?.file);
    let reference = (rank > 0).then_some(engine);
    match solve(puzzle, ScenarioJob { map, scenarios, reference, threads, output }) {
        Ok(0) => Ok(Outcome::Fine),
        Ok(blocked) => {
            let scenarios = counted(blocked, "scenario");
            console::note(format_args!(
                "{}: a blocked start or goal gave -1 in {scenarios}",
                file_name(scen)
            ));
            Ok(Outcome::Fine)
        }
        Err(ScenarioError::Unfit) => Err(puzzles::lacks_scenarios(puzzle)),
        Err(ScenarioError::Map(error)) => Err(Error::input(&args.file, error)),
        Err(ScenarioError::Scenarios(error)) => {
            outcome(Err(error)).map_err(|stop| stop.in_file(scen))
        }
    }
}

fn outcome(result: Result<(), SolveError>) -> Result<Outcome, Stop> {
    match result {
        Ok(()) => Ok(Outcome::Fine),
        Err(SolveError::Input(error)) => Err(error.into()),
        Err(SolveError::Output(error)) => Err(Error::Output(error).into()),
        Err(fault @ SolveError::Engine(..)) => {
            console::tell(format_args!("the engine is at fault in {fault}"));
            Ok(Outcome::FaultFound)
        }
    }
}
