//! `gridproof verify`.

mod files;
mod report;

use std::path::PathBuf;
use std::time::{Duration, Instant};

pub(super) use self::report::Report;
use self::report::Source;
use super::args::{self, Threads};
use super::error::{Error, file_name};
use super::puzzles::{self, Choice};
use super::{Outcome, console};
use crate::cases::sweep::Sweep;
use crate::check::corpus::CorpusError;
use crate::check::{Check, Finding};
use crate::jobs::verify::{Campaign, Shard, Tally};
use crate::model::{AnyPuzzle, PuzzleRef};

const DEFAULT_CASES: u64 = 1000;

/// The candidates of the sweep that a bare `verify` makes, at most.
const SMALL_SWEEP: u64 = 12_000;

/// A recipe is drawn for every so many generated cases.
const CASES_PER_RECIPE: u64 = 10;

/// The recipes at the limits take seconds, so a run with less time leaves them out.
const TIME_FOR_LANDMARKS: Duration = Duration::from_secs(120);

/// Cross-check the engines: on the files if given, else on the built-in corpus, a small sweep, generated cases and large ones
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  gridproof verify
  gridproof verify corn --seed 7 --time 60
  gridproof verify superbot --exhaustive 9 --shard 1/4
  gridproof verify cses-1193 labyrinth/data --answers
  gridproof verify eight-way arena.map --scen arena.map.scen --cases 100")]
pub(super) struct Args {
    /// A name that `gridproof puzzles` lists, or a puzzle file [default: superbot, corn and path]
    #[arg(value_parser = puzzles::Parser, hide_possible_values = true)]
    puzzle: Option<Choice>,
    /// Input files, or recipes named NAME.recipe; `-` is standard input
    #[arg(value_name = "FILE", conflicts_with = "exhaustive")]
    files: Vec<PathBuf>,
    /// Also hold NAME.ans or NAME.out beside each FILE to the engines; a FILE may then be a folder
    #[arg(long, requires = "files")]
    answers: bool,
    /// Hold the engines to the lengths in these Moving AI scenarios; FILE is then their map
    #[arg(long, value_name = "FILE", requires = "files", conflicts_with = "answers")]
    scen: Option<PathBuf>,
    /// The seed of the generated cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Generated cases for each puzzle [default: 1000, or as many as --time allows]; with --scen, scenarios [default: all]
    #[arg(long, value_name = "N")]
    cases: Option<u64>,
    /// Stop after this long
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

/// One stage of a run, which gives its first fault.
type Work<'a, P> =
    &'a dyn Fn(&Campaign<'_, P>, &mut Tally) -> Result<Option<CorpusError<P>>, Error>;

pub(super) fn run(args: &Args) -> Result<Outcome, Error> {
    let is_planned = args.cases.is_some() || args.time.is_some() || args.shard.is_some();
    if is_planned && !args.files.is_empty() && args.scen.is_none() {
        let message =
            "a FILE is checked whole, so it cannot be used with --cases, --time or --shard";
        return Err(Error::Other(message.to_owned()));
    }
    let mut report = Report::new(args.seed, args.shard);
    let chosen = args.puzzle.as_ref().map(Choice::load).transpose()?;
    for entry in chosen.map_or_else(puzzles::built_in, |entry| vec![entry]) {
        if !report.has_fault() {
            entry.verify(args, &mut report)?;
        }
    }
    console::print(if args.json { console::json(&report) } else { report.text() })?;
    Ok(if report.has_fault() { Outcome::FaultFound } else { Outcome::Fine })
}

pub(super) fn puzzle<P: AnyPuzzle>(
    puzzle: &PuzzleRef<P>,
    args: &Args,
    report: &mut Report,
) -> Result<(), Error> {
    puzzle.needs_rules("verify").map_err(Error::Other)?;
    let check = Check::of(puzzle).beyond_contest();
    let puzzles = if args.puzzle.is_some() { 1 } else { puzzles::built_in().len() as u32 };
    let deadline = args.time.map(|time| Instant::now() + time / puzzles);
    let mut stage = |source: Source, work: Work<'_, P>| {
        if report.has_fault() {
            return Ok(());
        }
        let (bar, started) =
            (console::progress_bar(format!("{}: {source}", puzzle.name())), Instant::now());
        let progress = |done: u64, all: u64| {
            let by_time = deadline
                .map_or(0.0, |deadline| started.elapsed().div_duration_f64(deadline - started));
            bar.set_length(1 << 20);
            bar.set_position((by_time.max(done as f64 / all as f64) * f64::from(1 << 20)) as u64);
        };
        let (threads, shard) = (args.threads.count(), args.shard.unwrap_or(Shard::WHOLE));
        let mut tally = Tally::new(&check);
        let fault = work(
            &Campaign { check: &check, threads, shard, deadline, progress: &progress },
            &mut tally,
        )?;
        if let Some(mistake) = fault.as_ref().filter(|fault| fault.blames_the_puzzle_file()) {
            return Err(Error::Other(mistake.to_string()));
        }
        report.add(&check, source, &tally, fault);
        Ok(())
    };
    let found = |result: Result<(), Finding<P>>| result.err().map(CorpusError::from);

    if let Some(scen) = &args.scen {
        return stage(Source::Scenarios(file_name(scen)), &|campaign, tally| {
            files::check_scenarios(campaign, &args.files, scen, args.cases, tally)
        });
    }
    if !args.files.is_empty() {
        let paths = if args.answers { &files::inputs(&args.files)? } else { &args.files };
        return paths.iter().try_for_each(|path| {
            if !args.answers {
                let source = Source::File(file_name(path));
                return stage(source, &|campaign, tally| files::check(campaign, path, tally));
            }
            let stored = files::stored_answers(path)?;
            stage(Source::Answered(file_name(path)), &|campaign, tally| {
                files::check_answers(campaign, path, &stored, tally)
            })
        });
    }
    let sweep = match args.exhaustive {
        Some(cells) => Sweep::feasible(puzzle, cells).map_err(Error::Other)?,
        None => Sweep::within(puzzle, SMALL_SWEEP),
    };
    if args.exhaustive.is_none() {
        stage(Source::Corpus, &|campaign, tally| Ok(campaign.corpus(tally).err()))?;
    }
    stage(
        Source::Sweep { cells: sweep.cells(), is_narrowed: sweep.is_narrowed },
        &|campaign, tally| Ok(found(campaign.sweep(&sweep, tally))),
    )?;
    if args.exhaustive.is_none() {
        let cases =
            args.cases.unwrap_or(if args.time.is_some() { u64::MAX / 2 } else { DEFAULT_CASES });
        stage(Source::Generated, &|campaign, tally| {
            // The large cases get the last third of the time.
            let sooner = |end: Instant| end - end.saturating_duration_since(Instant::now()) / 3;
            let campaign = Campaign { deadline: deadline.map(sooner), ..*campaign };
            let result = campaign.generated(args.seed, cases, tally);
            // With no number to reach, the time is the plan.
            tally.is_complete |= args.cases.is_none() && tally.cases > 0;
            Ok(found(result))
        })?;
        if cases >= CASES_PER_RECIPE && puzzle.after_corridor.is_some() {
            stage(Source::Large, &|campaign, tally| {
                Ok(found(large(args, campaign, cases, tally)))
            })?;
        }
    }
    Ok(())
}

/// The recipes of a run that generates this many `cases`.
fn large<P: AnyPuzzle>(
    args: &Args,
    campaign: &Campaign<'_, P>,
    cases: u64,
    tally: &mut Tally,
) -> Result<(), Finding<P>> {
    // The landmarks cannot be cut short, so they come first if there is a deadline. Otherwise the
    // smaller recipes do, which find most faults sooner.
    let landmarks = |tally: &mut Tally| campaign.landmarks(cases == DEFAULT_CASES, tally);
    if cases >= DEFAULT_CASES && args.time.is_some_and(|time| time >= TIME_FOR_LANDMARKS) {
        landmarks(tally)?;
    }
    campaign.recipes(args.seed, cases / CASES_PER_RECIPE, tally)?;
    tally.is_complete |= args.cases.is_none();
    if cases >= DEFAULT_CASES && args.time.is_none() {
        landmarks(tally)?;
    }
    Ok(())
}
