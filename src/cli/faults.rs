//! `gridproof faults`.

use std::path::Path;

use super::args::cores;
use super::error::Error;
use super::puzzles::{self, Choice};
use super::reading::read_contest_cases;
use super::{Outcome, console};
use crate::cases::generate::{Generator, uniform_case};
use crate::check::faults::hunt;
use crate::model::{AnyPuzzle, Case, Fault, PuzzleRef, print_answers};
use crate::support::parallel;
use crate::support::text::{self, grouped, quoted};

const SEEDS: u64 = 20;

/// A fault that this many cases miss counts as not caught.
const MOST_CASES: u64 = 100_000;

/// In place of a number of cases. It ranks last.
const NOT_CAUGHT: u64 = u64::MAX;

/// List the catalogued wrong solvers, run one, or measure how soon each is caught
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  gridproof faults corn
  gridproof stress corn -- gridproof faults corn --run row-leak")]
pub(super) struct Args {
    #[arg(value_parser = puzzles::Parser, help = puzzles::HELP, hide_possible_values = true)]
    pub(super) puzzle: Choice,
    /// Answer standard input as this wrong solver does
    #[arg(long, value_name = "NAME")]
    run: Option<String>,
    /// Show the median cases to the first catch over 20 seeds, beside a uniform generator's (takes minutes)
    #[arg(long, conflicts_with = "run")]
    measure: bool,
}

pub(super) fn run<P: AnyPuzzle>(puzzle: &PuzzleRef<P>, args: &Args) -> Result<Outcome, Error> {
    let faults = &puzzle.faults;
    let text = if let Some(name) = &args.run {
        let unknown = || {
            Error::Other(format!(
                "no fault is called {}; `gridproof faults {}` lists them",
                quoted(name),
                puzzle.name()
            ))
        };
        let fault = faults.iter().find(|fault| fault.name == *name).ok_or_else(unknown)?;
        let cases = read_contest_cases(puzzle, Path::new("-"))?;
        print_answers(&cases, &(fault.solve)(&cases))?
    } else if args.measure {
        measure(puzzle)
    } else {
        let row = |fault: &Fault<P>| vec![fault.name.to_owned(), fault.mistake.to_owned()];
        text::table(&faults.iter().map(row).collect::<Vec<_>>(), &[])
    };
    console::print(text.trim_end())?;
    Ok(Outcome::Fine)
}

fn measure<P: AnyPuzzle>(puzzle: &PuzzleRef<P>) -> String {
    let bar = console::progress_bar("hunting".to_owned());
    bar.set_length(SEEDS);
    let generator = Generator::of(puzzle);
    let by_seed = parallel::collect(cores(), SEEDS, |job| {
        let ours = cases_to_catch(puzzle, |index| generator.case(job + 1, index));
        let uniform = cases_to_catch(puzzle, |index| uniform_case(puzzle, job + 1, index));
        bar.inc(1);
        (ours, uniform)
    });
    let (ours, uniform): (Vec<_>, Vec<_>) = by_seed.into_iter().unzip();

    let mut rows = vec![["fault", "median", "worst", "uniform median"].map(String::from).to_vec()];
    for (index, fault) in puzzle.faults.iter().enumerate() {
        let ranked = |by_seed: &[Vec<u64>], rank: u64| {
            let mut cases: Vec<_> = by_seed.iter().map(|by_fault| by_fault[index]).collect();
            cases.sort_unstable();
            match cases[rank as usize] {
                NOT_CAUGHT => "not caught".to_owned(),
                cases => grouped(cases),
            }
        };
        rows.push(vec![
            fault.name.to_owned(),
            ranked(&ours, SEEDS / 2),
            ranked(&ours, SEEDS - 1),
            ranked(&uniform, SEEDS / 2),
        ]);
    }
    text::table(&rows, &[1, 2, 3])
}

/// For each fault, the cases that it takes to catch it.
fn cases_to_catch<P: AnyPuzzle>(puzzle: &PuzzleRef<P>, case: impl Fn(u64) -> Case<P>) -> Vec<u64> {
    let catches = hunt(puzzle, case, MOST_CASES).into_iter();
    catches.map(|catch| catch.map_or(NOT_CAUGHT, |catch| catch.cases)).collect()
}
