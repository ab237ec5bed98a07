//! The list of commands, and the kinds of value that their options share.

use std::num::NonZero;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{Entry, PUZZLES, corpus, explain, extremes, faults, solve, stress, verify};

/// Very fast grid-puzzle solvers, the evidence that they are right, and the same for yours
#[derive(Debug, clap::Parser)]
#[command(
    name = "gridproof",
    version,
    after_help = "\
Exit status: 0 all is well, 1 a fault was found, 2 it could not run."
)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub(super) command: Command,
}

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    Verify(verify::Args),
    Solve(solve::Args),
    Stress(stress::Args),
    Explain(explain::Args),
    #[command(subcommand)]
    Corpus(corpus::Command),
    Faults(faults::Args),
    Extremes(extremes::Args),
}

pub(super) fn puzzle() -> impl TypedValueParser<Value = &'static Entry> {
    PossibleValuesParser::new(PUZZLES.iter().map(|entry| entry.format.name)).map(|name| {
        PUZZLES.iter().find(|entry| entry.format.name == name).expect("clap has checked the name")
    })
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    const A_YEAR: f64 = 365.0 * 24.0 * 3600.0;
    let seconds = text.parse().ok().filter(|&seconds| 0.0 < seconds && seconds <= A_YEAR);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected a number of seconds, above 0 and at most a year's")
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct Threads {
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub(super) fn count(self) -> usize {
        self.threads.map_or_else(cores, usize::from)
    }
}

pub(super) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}
