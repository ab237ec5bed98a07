//! `gridproof verify`.

mod files;
mod report;
mod stage;

use std::path::PathBuf;
use std::time::{Duration, Instant};

pub(super) use self::report::Report;
use self::report::Source;
use self::stage::{Work, has_passed, share};
use super::args::{self, Threads};
use super::error::{Error, file_name};
use super::puzzles::{self, Choice};
use super::{Outcome, console};
use crate::cases::generate::Generator;
use crate::cases::recipe::weight;
use crate::cases::sweep::Sweep;
use crate::check::corpus::CorpusError;
use crate::check::{Finding, MOST_GENERATED_CELLS};
use crate::jobs::verify::{Campaign, Shard, Tally};
use crate::model::Puzzle;
use crate::puzzles::built_in;
use crate::puzzles::shipped::Shipped;
use crate::support::parallel::awaited;

const DEFAULT_CASES: u64 = 1000;

/// The candidates of the sweep that a bare `verify` makes, at most.
const SMALL_SWEEP: u64 = 12_000;

/// The shipped files all have the same engines, so when all are checked, each gets this many times fewer
/// cases, and generated ones of at most this many cells. Their landmarks are not cut.
const SHIPPED_DIVISOR: u64 = 8;
const SHIPPED_CELLS: usize = 1200;

/// A recipe is drawn for every so many generated cases.
const CASES_PER_RECIPE: u64 = 10;

/// The recipes at the limits take seconds, so a run with less time leaves them out.
const TIME_FOR_LANDMARKS: Duration = Duration::from_secs(120);

/// Cross-check the engines: on the files if given, else on the built-in corpus, a small sweep, generated cases and large ones
#[derive(Clone, Debug, clap::Args)]
#[command(after_help = "Examples:
  gridproof verify
  gridproof verify corn --seed 7 --time 60
  gridproof verify superbot --exhaustive 9 --shard 1/4
  gridproof verify cses-1193 labyrinth/data --answers
  gridproof verify eight-way arena.map --scen arena.map.scen --cases 100")]
pub(super) struct Args {
    /// A name that `gridproof puzzles` lists, or a puzzle file [default: every puzzle that is listed]
    #[arg(value_parser = puzzles::Parser, hide_possible_values = true)]
    puzzle: Option<Choice>,
    /// Input files, or recipes named NAME.recipe; `-` is standard input
    #[arg(value_name = "FILE", conflicts_with = "exhaustive")]
    files: Vec<PathBuf>,
    /// Also check that NAME.ans or NAME.out beside each FILE has the right answers; a FILE may then be a folder
    #[arg(long, requires = "files")]
    answers: bool,
    /// Compare the engines' answers with the lengths in these Moving AI scenarios; FILE is then their map
    #[arg(long, value_name = "FILE", requires = "files", conflicts_with = "answers")]
    scen: Option<PathBuf>,
    /// The seed of the generated cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Generated cases for each puzzle [default: 1000, or as many as --time allows]; with --scen, scenarios [default: all]
    #[arg(long, value_name = "N")]
    cases: Option<u64>,
    /// Stop after this long, and exit 2 if that was too soon for a verdict
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    time: Option<Duration>,
    /// Check every legal case of PUZZLE with at most this many cells, and nothing else
    #[arg(long, value_name = "CELLS", requires = "puzzle", conflicts_with = "cases")]
    exhaustive: Option<usize>,
    /// Do part I of N, counted from 1; the parts are disjoint and cover the whole
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<Shard>,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// When `--time` is up.
    #[arg(skip)]
    deadline: Option<Instant>,
    /// When the present puzzle's share of it is.
    #[arg(skip)]
    end_of_share: Option<Instant>,
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let numbers = text
        .split_once('/')
        .and_then(|(part, count)| Some((part.parse::<u32>().ok()?, count.parse::<u32>().ok()?)));
    let (part, count) = numbers
        .filter(|(part, count)| (1..=*count).contains(part))
        .ok_or("expected I/N with I from 1 to N, as in 2/8")?;
    Ok(Shard { index: u64::from(part) - 1, count: count.into() })
}

pub(super) fn run(args: &Args) -> Result<Outcome, Error> {
    let is_planned = args.cases.is_some() || args.time.is_some() || args.shard.is_some();
    if is_planned && !args.files.is_empty() && args.scen.is_none() {
        let message =
            "a FILE is checked whole, so it cannot be used with --cases, --time or --shard";
        return Err(Error::Other(message.to_owned()));
    }
    let mut args = Args { deadline: args.time.map(|time| Instant::now() + time), ..args.clone() };
    let mut report = Report::new(args.seed, args.shard);
    // Loading a puzzle file solves its samples, which can take seconds.
    let choice = args.puzzle.clone();
    let load = move || match choice {
        Some(choice) => Ok(vec![choice.load()?]),
        None => all_puzzles(),
    };
    let chosen = awaited(load, || has_passed(args.deadline))
        .ok_or_else(|| Error::Other("time ran out while the puzzle was being loaded".to_owned()))?;
    let puzzles = chosen?;
    for (index, each) in puzzles.iter().enumerate() {
        args.end_of_share = share(args.deadline, (puzzles.len() - index) as u32);
        puzzle(each, &args, &mut report)?;
    }
    if args.json || report.has_checked_something() {
        console::print(if args.json { console::json(&report) } else { report.text() })?;
    }
    report.outcome()
}

fn puzzle(puzzle: &Puzzle, args: &Args, report: &mut Report) -> Result<(), Error> {
    puzzle.needs_rules("verify").map_err(Error::Other)?;
    if args.scen.is_none() && !args.files.is_empty() {
        return each_file(puzzle, args, report);
    }
    let mut stage = |source: Source, share: Option<Instant>, work: Work| match report.has_fault() {
        true => Ok(()),
        false => stage::run(puzzle, args, report, (source, share), work),
    };
    let found = |result: Result<(), Finding>| Ok(result.err().map(CorpusError::from));

    if let Some(scen) = args.scen.clone() {
        let (source, map, count) =
            (Source::Scenarios(file_name(&scen)), args.files.clone(), args.cases);
        let work: Work =
            Box::new(move |it, tally| files::check_scenarios(it, &map, &scen, count, tally));
        return stage(source, None, work);
    }
    if let Some(cells) = args.exhaustive {
        let (source, work) = sweep(Sweep::feasible(puzzle, cells).map_err(Error::Other)?);
        return stage(source, None, work);
    }
    let is_one_of_many = args.puzzle.is_none() && puzzle.walker.is_some();
    let (divisor, most_cells) = if is_one_of_many {
        (SHIPPED_DIVISOR, shipped_cells(puzzle))
    } else {
        (1, MOST_GENERATED_CELLS)
    };
    stage(Source::Corpus, None, Box::new(|it, tally| Ok(it.corpus(tally).err())))?;
    let (source, work) = sweep(Sweep::within(puzzle, SMALL_SWEEP / divisor));
    stage(source, share(args.end_of_share, 3), work)?;

    let (seed, time) = (args.seed, args.time);
    let cases = args.cases.unwrap_or(if time.is_some() { u64::MAX / 2 } else { DEFAULT_CASES });
    stage(Source::Edges, None, Box::new(move |it, tally| found(it.edges(seed, tally))))?;
    let has_large = cases >= CASES_PER_RECIPE && puzzle.has_recipes();
    let mut large_stage = has_large.then(|| -> Work {
        Box::new(move |it, tally| found(large(it, seed, (cases, divisor), time, tally)))
    });
    // With no number to reach, the time is the plan. The large cases get the first third of it, since
    // one of them may need more, and a batch of generated cases needs little.
    let end = args.end_of_share.filter(|_| args.cases.is_none());
    if let Some(work) = large_stage.take_if(|_| end.is_some()) {
        stage(Source::Large, share(end, 3), work)?;
    }
    let work: Work = Box::new(move |it, tally| {
        found(it.generated(seed, (cases.div_ceil(divisor), most_cells), tally))
    });
    stage(Source::Generated, end, work)?;
    large_stage.map_or(Ok(()), |work| stage(Source::Large, None, work))
}

/// [`SHIPPED_CELLS`], or fewer where a cell has many states or moves.
fn shipped_cells(puzzle: &Puzzle) -> usize {
    let small = Generator::of(puzzle).up_to(1).case(1, 0);
    SHIPPED_CELLS / weight(&small, puzzle.shape().most_sides()).isqrt()
}

fn sweep(sweep: Sweep) -> (Source, Work) {
    let source = Source::Sweep { cells: sweep.cells(), is_narrowed: sweep.is_narrowed };
    (source, Box::new(move |it, tally| Ok(it.sweep(&sweep, tally).err().map(CorpusError::from))))
}

/// Checks every file, whatever is wrong with those before it.
fn each_file(puzzle: &Puzzle, args: &Args, report: &mut Report) -> Result<(), Error> {
    for path in if args.answers { super::reading::inputs(&args.files)? } else { args.files.clone() }
    {
        let name = file_name(&path);
        let (source, work): (_, Work) = match args.answers {
            true => (
                Source::Answered(name),
                Box::new(move |it, tally| files::check_answers(it, &path, tally)),
            ),
            false => {
                (Source::File(name), Box::new(move |it, tally| files::check(it, &path, tally)))
            }
        };
        if let Err(error) = stage::run(puzzle, args, report, (source, None), work) {
            error.report();
            report.add_unchecked_file();
        }
    }
    Ok(())
}

/// The puzzles that a bare `verify` checks.
fn all_puzzles() -> Result<Vec<Puzzle>, Error> {
    let load =
        |it: Shipped| it.load().map_err(|error| Error::Other(format!("{}: {error}", it.name)));
    built_in().cloned().map(Ok).chain(Shipped::all().map(load)).collect()
}

/// The recipes of a run that asks for this many `cases`, of which the drawn ones are cut by `divisor`.
fn large(
    campaign: &Campaign<'_>,
    seed: u64,
    (cases, divisor): (u64, u64),
    time: Option<Duration>,
    tally: &mut Tally,
) -> Result<(), Finding> {
    // The drawn recipes take all the time that there is, so with a deadline the landmarks come first.
    // Otherwise the smaller recipes do, which find most faults sooner.
    let landmarks = |tally: &mut Tally| campaign.landmarks(cases == DEFAULT_CASES, tally);
    if cases >= DEFAULT_CASES && time.is_some_and(|time| time >= TIME_FOR_LANDMARKS) {
        landmarks(tally)?;
    }
    campaign.recipes(seed, (cases / CASES_PER_RECIPE).div_ceil(divisor), tally)?;
    if cases >= DEFAULT_CASES && time.is_none() {
        landmarks(tally)?;
    }
    Ok(())
}
