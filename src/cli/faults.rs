//! `gridproof faults`.

use std::path::Path;

use super::args::{self, cores};
use super::error::Error;
use super::reading::read_contest_cases;
use super::{Entry, Outcome, console};
use crate::case::print_answers;
use crate::faults::{Catch, hunt};
use crate::generate::{Generator, uniform_case};
use crate::parallel;
use crate::puzzle::Puzzle;
use crate::words::{self, grouped, quoted};

const SEEDS: u64 = 20;

/// A fault that this many cases miss counts as not caught.
const MOST_CASES: u64 = 100_000;

/// List the catalogued wrong solvers, run one, or measure how soon each is caught
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  gridproof faults corn
  gridproof stress corn -- gridproof faults corn --run row-leak")]
pub(super) struct Args {
    #[arg(value_parser = args::puzzle())]
    pub(super) puzzle: &'static Entry,
    /// Answer standard input as this wrong solver does
    #[arg(long, value_name = "NAME")]
    run: Option<String>,
    /// Show the median cases to the first catch over 20 seeds, beside a uniform generator's (takes minutes)
    #[arg(long, conflicts_with = "run")]
    measure: bool,
}

pub(super) fn run<P: Puzzle>(args: &Args) -> Result<Outcome, Error> {
    let faults = P::EXTRAS.faults;
    let text = if let Some(name) = &args.run {
        let unknown = || {
            Error::Other(format!(
                "no fault is called {}; `gridproof faults {}` lists them",
                quoted(name),
                P::FORMAT.name
            ))
        };
        let fault = faults.iter().find(|fault| fault.name == name).ok_or_else(unknown)?;
        print_answers(&(fault.solve)(&read_contest_cases(Path::new("-"))?))
    } else if args.measure {
        measure::<P>()
    } else {
        words::table(
            &faults
                .iter()
                .map(|fault| vec![fault.name.to_owned(), fault.mistake.to_owned()])
                .collect::<Vec<_>>(),
            &[],
        )
    };
    console::print(text.trim_end())?;
    Ok(Outcome::Fine)
}

fn measure<P: Puzzle>() -> String {
    let bar = console::progress_bar("hunting".to_owned());
    bar.set_length(SEEDS);
    let generator = Generator::<P>::new();
    let counts = |catches: Vec<Option<Catch<P>>>| {
        catches
            .into_iter()
            .map(|catch| catch.map_or(u64::MAX, |catch| catch.cases))
            .collect::<Vec<_>>()
    };
    let both = |job: u64| {
        let ours = hunt(|index| generator.case(job + 1, index), MOST_CASES);
        [counts(ours), counts(hunt(|index| uniform_case(job + 1, index), MOST_CASES))]
    };
    let seeds = parallel::collect(cores(), SEEDS, |job| (both(job), bar.inc(1)).0);

    let mut rows = vec![["fault", "median", "worst", "uniform median"].map(String::from).to_vec()];
    for (index, fault) in P::EXTRAS.faults.iter().enumerate() {
        let ranked = |source: usize, rank: u64| {
            let mut cases: Vec<_> = seeds.iter().map(|both| both[source][index]).collect();
            match *cases.select_nth_unstable(rank as usize).1 {
                u64::MAX => "not caught".to_owned(),
                cases => grouped(cases),
            }
        };
        rows.push(vec![
            fault.name.to_owned(),
            ranked(0, SEEDS / 2),
            ranked(0, SEEDS - 1),
            ranked(1, SEEDS / 2),
        ]);
    }
    words::table(&rows, &[1, 2, 3])
}
