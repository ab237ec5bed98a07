//! `gridproof stress`.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ArgGroup;
use serde::Serialize;

use super::console::{
    BAD, GOOD, {self},
};
use super::error::{Error, file_name};
use super::reading::read_contest_cases;
use super::{Entry, Outcome, args, files, signals};
use crate::jobs::explain::page::Page;
use crate::jobs::explain::{Explanation, explain};
use crate::jobs::stress::{Phase, Program, Stress, StressError, StressReport, Verdict};
use crate::model::{AnyPuzzle, PuzzleRef};
use crate::support::text::{counted, shown};

/// The most of a program's output that goes into JSON.
const JSON_OUTPUT: usize = 64 << 10;

const PROGRAM_HELP: &str = "An executable, or a C, C++, Rust, Python or Java source file";

/// Find, shrink and explain the fault in a program of yours
///
/// This is no sandbox: the program can do whatever you can.
#[derive(Debug, clap::Args)]
#[command(group = ArgGroup::new("subject").required(true), override_usage = "\
gridproof stress [OPTIONS] <PUZZLE> <PROGRAM>
       gridproof stress [OPTIONS] <PUZZLE> -- <COMMAND>...", after_help = "Examples:
  gridproof stress superbot solution.cpp
  gridproof stress corn --time 60 --save failing.in -- node maze.js")]
pub(super) struct Args {
    #[arg(value_parser = super::puzzles::parser())]
    pub(super) puzzle: Entry,
    #[arg(group = "subject", help = PROGRAM_HELP)]
    program: Option<PathBuf>,
    /// A command and its arguments
    #[arg(last = true, group = "subject")]
    command: Vec<OsString>,
    /// The seed of the generated cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How long to look for a failure
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = args::seconds)]
    time: Duration,
    /// How long to shrink and probe a failure
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = args::seconds)]
    shrink_time: Duration,
    /// How long one case may take
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = args::seconds)]
    timeout: Duration,
    /// The most resident memory: a number with K, M or G
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = bytes)]
    memory: u64,
    /// Start from this input file
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Save the failing input
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Build C and C++ with the address and undefined-behaviour sanitizers
    #[arg(long, conflicts_with = "command")]
    sanitize: bool,
    /// Also write the report as a page that plays the right route
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    let text = text.to_ascii_uppercase();
    let size = ["K", "M", "G"].into_iter().zip([1_u64 << 10, 1 << 20, 1 << 30]).find_map(
        |(unit, factor)| {
            let (number, rest) = text.split_once(unit)?;
            let number: f64 = number.parse().ok().filter(|_| ["", "B", "IB"].contains(&rest))?;
            Some((number * factor as f64) as u64)
        },
    );
    size.filter(|&size| size > 0).ok_or("expected a number with K, M or G, as in 256M")
}

pub(super) fn run<P: AnyPuzzle>(puzzle: &PuzzleRef<P>, args: &Args) -> Result<Outcome, Error> {
    let own_files: Vec<&Path> = (args.program.iter().chain(&args.input).map(PathBuf::as_path))
        .chain(args.command.iter().map(Path::new))
        .collect();
    files::check_target(args.save.as_deref(), &own_files)?;
    files::check_target(args.html.as_deref(), &own_files)?;
    let input = args
        .input
        .as_deref()
        .map(|path| read_contest_cases(puzzle, path))
        .transpose()?
        .unwrap_or_default();
    let stress = Stress::of(puzzle).seed(args.seed).time(args.time).shrink_time(args.shrink_time);
    let report = hunt(args, &stress.timeout(args.timeout).memory(args.memory).input(input))
        .map_err(|error| Error::Other(explained(args, &error)))?;

    // The report comes first, so that a file that cannot be written does not lose it.
    let printed = console::print(if args.json { json(args, &report) } else { text(&report) });
    if let Some((path, details)) = args.save.as_ref().zip(report.details()) {
        files::replace(path, &details.input)?;
        console::note(format_args!("saved the input as {}", file_name(path)));
    }
    if let Some(path) = &args.html {
        files::replace(path, &page(puzzle, &report).html())?;
        console::note(format_args!("wrote {}", file_name(path)));
    }
    printed?;
    Ok(match report.verdict() {
        Verdict::Ok if report.was_interrupted => Outcome::CouldNotRun,
        Verdict::Ok => Outcome::Fine,
        _ => Outcome::FaultFound,
    })
}

fn hunt<P: AnyPuzzle>(args: &Args, stress: &Stress<P>) -> Result<StressReport<P>, StressError> {
    let interrupted = signals::interruption().map_err(StressError::Io)?;
    if !cfg!(target_os = "linux") {
        console::note("memory is watched only on Linux");
    }
    let spinner = console::spinner("building");
    let program = match &args.program {
        Some(path) => Program::build(path, args.sanitize, &interrupted)?,
        None => Program::command(&args.command[0], &args.command[1..]),
    };
    stress.run_watched(&program, &interrupted, &|phase| match phase {
        Phase::Hunting(tried) => spinner.set_message(format!("{} tried", counted(tried, "case"))),
        Phase::Shrinking => {
            spinner.set_message("shrinking a failure (Ctrl-C shows the best so far)")
        }
        Phase::Probing => spinner.set_message("probing"),
    })
}

/// With a hint, if it is `PROGRAM` itself that cannot be run.
fn explained(args: &Args, error: &StressError) -> String {
    match (error, args.program.as_deref().and_then(Path::file_name)) {
        (StressError::Start { program, .. }, Some(name)) if Path::new(program).ends_with(name) => {
            format!("{error}\n<PROGRAM>: {PROGRAM_HELP}; any other command goes after `--`")
        }
        _ => error.to_string(),
    }
}

fn text<P: AnyPuzzle>(report: &StressReport<P>) -> String {
    let text = report.to_string();
    let (verdict, rest) = text.split_once(':').expect("a report starts with its verdict");
    match report.verdict() {
        Verdict::Ok => format!("{GOOD}{verdict}{GOOD:#}:{rest}"),
        _ => format!("{BAD}{verdict}{BAD:#}:{rest}\n\nTo repeat: {}", repeat_command()),
    }
}

/// The fields of `--json`, which `docs/commands.md` defines and programs rely on.
#[derive(Serialize)]
struct Json<'a> {
    verdict: String,
    cases: u64,
    seed: u64,
    interrupted: bool,
    #[serde(flatten)]
    failure: Option<JsonFailure<'a>>,
}

#[derive(Serialize)]
struct JsonFailure<'a> {
    input: String,
    expected: String,
    actual: Cow<'a, str>,
    stderr: Cow<'a, str>,
    unstable: bool,
    minimal: bool,
    mistake: Option<&'a str>,
    remarks: Vec<String>,
    command: String,
}

fn json<P: AnyPuzzle>(args: &Args, report: &StressReport<P>) -> String {
    let failure = report.details().map(|details| {
        let most = JSON_OUTPUT.max(2 * details.expected.len());
        let [actual, stderr] = [details.actual, details.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes[..bytes.len().min(most)]));
        JsonFailure {
            input: details.input,
            expected: details.expected,
            actual,
            stderr,
            unstable: !details.is_stable,
            minimal: details.is_minimal,
            mistake: details.mistake,
            remarks: details.remarks,
            command: repeat_command(),
        }
    });
    console::json(&Json {
        verdict: report.verdict().to_string(),
        cases: report.tried(),
        seed: args.seed,
        interrupted: report.was_interrupted,
        failure,
    })
}

fn page<P: AnyPuzzle>(puzzle: &PuzzleRef<P>, report: &StressReport<P>) -> Page {
    let mut page = Page::new(format!("{}, {}", puzzle.name(), report.headline()));
    if let Some(details) = report.details() {
        page.sections = details.sections();
        page.sections.push(("To repeat".to_owned(), repeat_command()));
        if let Ok(Explanation { answer, routes }) = explain(details.culprit) {
            page.add(format!("Expected: {answer}"), details.culprit, routes);
        }
        page.remarks = details.remarks;
    }
    page
}

/// Our own arguments, quoted for a POSIX shell, with the seed spelled out.
fn repeat_command() -> String {
    let mut words: Vec<_> = std::env::args_os().skip(1).map(shown).collect();
    if !words.iter().take_while(|word| *word != "--").any(|word| word.starts_with("--seed")) {
        let at = words.iter().position(|word| word == "--").unwrap_or(words.len());
        words.splice(at..at, ["--seed", "1"].map(String::from));
    }
    format!(
        "gridproof {}",
        shlex::try_join(words.iter().map(String::as_str)).expect("shown text has no zero byte")
    )
}
