//! `gridproof generate`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::Outcome;
use super::args::cores;
use super::error::Error;
use super::puzzles::{self, Choice};
use super::reading::read_recipe;
use crate::cases::generate::{FAMILIES, Generator, GeneratorError};
use crate::model::{Case, MAX_CELLS, Puzzle, Size, Sums, print_cases};
use crate::support::parallel;
use crate::support::text::{counted, indented, table};

const DEFAULT_CASES: u64 = 10;

/// A thread is given cases of about this many cells at a time.
const PART_CELLS: usize = 1 << 16;

/// Print one legal input file
#[derive(Debug, clap::Args)]
#[command(after_help = after_help())]
pub(super) struct Args {
    #[arg(value_parser = puzzles::Parser, help = puzzles::HELP, hide_possible_values = true)]
    pub(super) puzzle: Choice,
    /// The same seed gives the same bytes on every machine
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The cases in the file [default: 10, or as many as a file may hold]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    cases: Option<u32>,
    /// Only this family [default: a mix of them all]
    #[arg(long, value_name = "NAME")]
    family: Option<String>,
    /// Only this size, up to 8192x8192 [default: mixed sizes within the contest's]
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = size)]
    size: Option<Size>,
    /// Print the file that this recipe stands for, in place of generated cases
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "cases", "family", "size"])]
    recipe: Option<PathBuf>,
}

fn after_help() -> String {
    let families: Vec<_> = FAMILIES
        .iter()
        .map(|family| vec![family.name.to_owned(), family.about.to_owned()])
        .collect();
    format!(
        "Families:\n{}\n\nExample:\n  gridproof generate corn --family maze --size 21x39 --cases 3",
        indented(&table(&families, &[]))
    )
}

fn size(text: &str) -> Result<Size, &'static str> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(rows, columns)| Some((rows.parse().ok()?, columns.parse().ok()?)));
    sides.map(|(height, width)| Size { height, width }).ok_or("expected ROWSxCOLUMNS, as in 10x20")
}

fn generator(puzzle: &Puzzle, args: &Args) -> Result<Generator, GeneratorError> {
    let mut generator = Generator::of(puzzle).proven()?;
    if let Some(name) = &args.family {
        generator = generator.family(name)?;
    }
    if let Some(size) = args.size {
        generator = generator.size(size)?;
    }
    Ok(generator)
}

pub(super) fn run(puzzle: &Puzzle, args: &Args) -> Result<Outcome, Error> {
    if let Some(path) = &args.recipe {
        io::stdout().write_all(print_cases(&read_recipe(puzzle, path)?.file()).as_bytes())?;
        return Ok(Outcome::Fine);
    }
    let generator = generator(puzzle, args).map_err(|error| Error::Other(error.to_string()))?;

    let shape = puzzle.shape();
    let cases = args.cases.map_or(DEFAULT_CASES.min(shape.most_cases as u64), u64::from);
    if cases > shape.most_cases as u64 {
        let most = counted(shape.most_cases, "case");
        return Err(Error::Other(format!("a {} file holds at most {most}", puzzle.name())));
    }
    if shape.sum_limits().next().is_some() {
        return within_the_sums(&generator, cases, args);
    }
    let mut output = io::stdout().lock();
    output.write_all(shape.opening(cases).as_bytes())?;
    let at_a_time = PART_CELLS / args.size.map_or(shape.most_volume(), Size::area);
    // Large grids are made one after another, or their memory would add up.
    let (threads, at_a_time) = if at_a_time == 0 { (1, 1) } else { (cores(), at_a_time) };
    let part = |part: u64| {
        (part * at_a_time as u64..cases)
            .take(at_a_time)
            .map(|index| format!("{}{}", shape.gap(index), generator.case(args.seed, index)))
            .collect()
    };
    let write = |text: String| output.write_all(text.as_bytes());
    parallel::in_order(threads, cases.div_ceil(at_a_time as u64), || part, write)?;
    output.write_all(shape.closing().as_bytes())?;
    Ok(Outcome::Fine)
}

/// Prints a file whose sums are limited. A case that would pass a limit is drawn again, ever smaller.
fn within_the_sums(generator: &Generator, count: u64, args: &Args) -> Result<Outcome, Error> {
    let (mut sums, mut cases, mut most_cells) = (Sums::default(), Vec::new(), MAX_CELLS);
    while (cases.len() as u64) < count {
        let case = generator.clone().up_to(most_cells).case(args.seed, cases.len() as u64);
        match sums.add(&case) {
            Ok(()) => cases.push(case),
            // Room is left for the cases to come by starting again with smaller ones.
            Err(_) if most_cells > 1 && args.size.is_none() => {
                most_cells = most_cells
                    .min(cases.iter().chain([&case]).map(Case::volume).max().unwrap_or(1))
                    / 2;
                (sums, cases, most_cells) = (Sums::default(), Vec::new(), most_cells.max(1));
            }
            Err(error) if cases.is_empty() || args.cases.is_some() => {
                let fitting = counted(cases.len(), "such case");
                return Err(Error::Other(format!(
                    "a file holds only {fitting}: {}",
                    error.message
                )));
            }
            Err(_) => break,
        }
    }
    io::stdout().write_all(print_cases(&cases).as_bytes())?;
    Ok(Outcome::Fine)
}
