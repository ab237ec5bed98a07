//! `gridproof faults`.

use std::path::Path;

use super::args::cores;
use super::error::Error;
use super::puzzles::{self, Choice};
use super::reading::read_contest_cases;
use super::{Outcome, console};
use crate::cases::generate::{Generator, uniform_case};
use crate::mistakes::witnesses::{first_catches, known_witnesses};
use crate::model::{Case, Fault, Puzzle, print_answers};
use crate::support::parallel;
use crate::support::text::{self, grouped, quoted};

const SEEDS: u64 = 20;

/// A fault that this many cases miss counts as not caught.
const MOST_CASES: u64 = 4000;

/// Generated cases have up to this many cells, or as many as the largest witness.
const CELLS: usize = 400;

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
    /// Show how many cases it takes to catch each fault, over 20 seeds: generated ones, uniformly random
    /// ones, and ones that are steered towards the faults
    #[arg(long, conflicts_with = "run")]
    measure: bool,
}

pub(super) fn run(puzzle: &Puzzle, args: &Args) -> Result<Outcome, Error> {
    let text = if let Some(name) = &args.run {
        let unknown = || {
            Error::Other(format!(
                "no fault is called {}; `gridproof faults {}` lists them",
                quoted(name),
                puzzle.argument.as_deref().unwrap_or(puzzle.name())
            ))
        };
        let fault = puzzle.faults.named(puzzle, name).ok_or_else(unknown)?;
        let cases = read_contest_cases(puzzle, Path::new("-"), std::io::stdin())?;
        print_answers(&cases, &(fault.solve)(&cases))?
    } else if args.measure {
        measure(puzzle)?
    } else {
        let row = |fault: &Fault| vec![fault.name.to_owned(), fault.mistake.to_owned()];
        text::table(&puzzle.faults().iter().map(row).collect::<Vec<_>>(), &[])
    };
    console::print(text.trim_end())?;
    Ok(Outcome::Fine)
}

fn measure(puzzle: &Puzzle) -> Result<String, Error> {
    let bar = console::progress_bar("hunting".to_owned());
    bar.set_length(SEEDS);
    let witnesses = known_witnesses(puzzle);
    let cells = witnesses.iter().map(|case| case.grid().size().area()).fold(CELLS, usize::max);
    let generator = Generator::of(puzzle).up_to(cells).proven();
    let generator = generator.map_err(|error| Error::Other(error.to_string()))?;
    let by_seed = parallel::collect(cores(), SEEDS, |job| {
        let counts = [
            cases_to_catch(puzzle, |index| Some(generator.case(job + 1, index))),
            cases_to_catch(puzzle, |index| uniform_case(puzzle, cells, job + 1, index)),
            cases_to_catch(puzzle, |index| witnesses.get(index as usize).cloned()),
        ];
        bar.inc(1);
        counts
    });

    let titles = ["fault", "median", "worst", "uniform median", "steered"];
    let mut rows = vec![titles.map(String::from).to_vec()];
    for (index, fault) in puzzle.faults().iter().enumerate() {
        let ranked = |source: usize, rank: u64| {
            let mut cases: Vec<_> = by_seed.iter().map(|counts| counts[source][index]).collect();
            cases.sort_unstable();
            match cases[rank as usize] {
                NOT_CAUGHT => "not caught".to_owned(),
                cases => grouped(cases),
            }
        };
        let (median, worst) = (SEEDS / 2, SEEDS - 1);
        let figures = [ranked(0, median), ranked(0, worst), ranked(1, median), ranked(2, worst)];
        rows.push([fault.name.clone()].into_iter().chain(figures).collect());
    }
    Ok(text::table(&rows, &[1, 2, 3, 4]))
}

/// For each fault, the cases that it takes to catch it.
fn cases_to_catch(puzzle: &Puzzle, case: impl Fn(u64) -> Option<Case>) -> Vec<u64> {
    let solvers = Vec::from_iter(puzzle.faults().iter().map(|fault| &**fault));
    let catches = first_catches(&solvers, case, MOST_CASES).into_iter();
    catches.map(|catch| catch.map_or(NOT_CAUGHT, |catch| catch.cases)).collect()
}
