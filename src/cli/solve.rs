//! `gridproof solve`.

use std::io;
use std::path::PathBuf;

use super::args::{self, Threads};
use super::error::Error;
use super::reading::with_reader;
use super::{Entry, Outcome, console};
use crate::puzzle::Puzzle;
use crate::solve::{SolveError, Solver};

/// Print exactly what the judge expects
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gridproof solve superbot boards.in")]
pub(super) struct Args {
    #[arg(value_parser = args::puzzle())]
    pub(super) puzzle: &'static Entry,
    /// The input; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The engine that answers
    #[arg(long, default_value = "bitset", value_parser = ["bitset", "naive", "graph"])]
    engine: String,
    #[command(flatten)]
    threads: Threads,
}

pub(super) fn run<P: Puzzle>(args: &Args) -> Result<Outcome, Error> {
    let engine = P::engines().into_iter().find(|engine| engine.name == args.engine);
    let engine = engine
        .ok_or_else(|| Error::Other(format!("{} has no engine {}", P::FORMAT.name, args.engine)))?;
    let mut output = io::stdout().lock();
    with_reader::<P, _>(&args.file, |input, reader| {
        Ok(match Solver::new(&engine, args.threads.count(), &mut output).solve(input, reader) {
            Ok(()) => Ok(Outcome::Fine),
            Err(SolveError::Input(error)) => return Err(error),
            Err(SolveError::Output(error)) => Err(Error::Output(error)),
            Err(fault @ SolveError::Engine(..)) => {
                console::tell(format_args!("{} is at fault in {fault}", engine.name));
                Ok(Outcome::FaultFound)
            }
        })
    })
}
