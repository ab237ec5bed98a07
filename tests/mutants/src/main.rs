//! Plants faults in a copy of the project, one at a time, to show that its checks notice them.
//!
//! The copy is built once with all the *mutants* in it, and an environment variable switches one on.
//! It needs Unix, git and `timeout`.

mod copy;
mod edits;
mod limits;
mod log;
mod narrow;
mod table;

use std::env;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Plant faults one at a time, and see whether the checks notice
#[derive(Debug, Parser)]
struct Args {
    #[command(subcommand)]
    kind: Kind,
    /// Mutants to run side by side
    #[arg(long, global = true, value_name = "N", default_value_t = 1)]
    jobs: usize,
    /// Count the mutants that were caught last time as caught, and run only the others
    #[arg(long, global = true)]
    survivors: bool,
}

#[derive(Debug, Subcommand)]
enum Kind {
    Edits(edits::Args),
    Narrow(narrow::Args),
}

fn main() -> Result<ExitCode> {
    let Args { kind, jobs, survivors } = Args::parse();
    rayon::ThreadPoolBuilder::new().num_threads(jobs).build_global()?;
    env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))?;
    let are_all_accounted_for = match kind {
        Kind::Edits(args) => edits::run(&args, survivors),
        Kind::Narrow(args) => narrow::run(&args, survivors),
    }?;
    Ok(ExitCode::from(u8::from(!are_all_accounted_for)))
}
