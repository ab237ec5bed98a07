//! `gridproof extremes`.

use super::args::Threads;
use super::error::Error;
use super::puzzles::{self, Choice};
use super::{Outcome, console};
use crate::cases::extremes::Target;
use crate::model::Puzzle;
use crate::support::parallel;

/// Search for the legal cases with the longest answers, the widest frontier and the most states
///
/// With the default options it prints the table of the generator's `extreme` family.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gridproof extremes superbot --seed 2 --effort 10")]
pub(super) struct Args {
    #[arg(value_parser = puzzles::Parser, help = puzzles::HELP, hide_possible_values = true)]
    pub(super) puzzle: Choice,
    /// The seed of the search
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The length of the search, in percent of the usual few minutes
    #[arg(long, value_name = "PERCENT", default_value_t = 100)]
    effort: u32,
    #[command(flatten)]
    threads: Threads,
}

pub(super) fn run(puzzle: &Puzzle, args: &Args) -> Result<Outcome, Error> {
    let targets = Target::all(puzzle);
    if targets.is_empty() {
        return Err(Error::Other(format!(
            "{} is a puzzle file, and `extremes` works only for the built-in puzzles",
            puzzle.name()
        )));
    }
    let bar = console::progress_bar("climbing".to_owned());
    bar.set_length(targets.len() as u64);
    bar.tick();
    let climb = |index: u64| {
        let target = &targets[index as usize];
        let champion = target.climb(args.seed, args.effort.into());
        bar.inc(1);
        format!("{}\n{champion}", target.title(&champion))
    };
    let table = parallel::collect(args.threads.count(), targets.len() as u64, climb);
    drop(bar);
    console::print(table.join("\n").trim_end())?;
    Ok(Outcome::Fine)
}
