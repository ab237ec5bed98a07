//! `gridproof stress`.

use std::borrow::Cow;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::ArgGroup;
use serde::Serialize;

use super::console::{self, BAD, GOOD};
use super::error::{Error, file_name};
use super::puzzles::{self, Choice};
use super::reading::{read_bytes, read_contest_cases};
use super::signals::Deferral;
use super::{Outcome, args, files};
use crate::jobs::explain::page::{Heading, Page};
use crate::jobs::explain::{Explanation, explain};
use crate::jobs::stress::{
    Build, Given, Phase, Program, Stress, StressError, StressReport, Verdict, signal,
};
use crate::model::Puzzle;
use crate::support::parallel;
use crate::support::text::{counted, grouped, shown};

/// The most of a program's output that goes into JSON.
const JSON_OUTPUT: usize = 64 << 10;

const PROGRAM_HELP: &str =
    "An executable, or a C, C++, C#, Go, Java, JavaScript, Kotlin, Python or Rust source file";

/// Find, shrink and explain the fault in a program of yours
///
/// This is no sandbox: the program can do whatever you can.
#[derive(Debug, clap::Args)]
#[command(group = ArgGroup::new("subject").required(true), override_usage = "\
gridproof stress [OPTIONS] <PUZZLE> <PROGRAM>
       gridproof stress [OPTIONS] <PUZZLE> -- <COMMAND>...", after_help = "Examples:
  gridproof stress superbot solution.cpp
  gridproof stress leetcode-994 oranges.py
  gridproof stress curling.toml mine.cpp --reference accepted.cpp
  gridproof stress corn --time 60 --save failing.in -- ruby maze.rb")]
pub(super) struct Args {
    #[arg(value_parser = puzzles::Parser, help = puzzles::HELP, hide_possible_values = true)]
    pub(super) puzzle: Choice,
    #[arg(group = "subject", help = PROGRAM_HELP)]
    program: Option<PathBuf>,
    /// A command and its arguments
    #[arg(last = true, group = "subject")]
    command: Vec<OsString>,
    /// A right program, built like PROGRAM, that gives the expected output; it may be slow
    #[arg(long, value_name = "PROGRAM")]
    reference: Option<PathBuf>,
    /// A program that judges each output, run as `checker INPUT OUTPUT ANSWER`: 0 accepts, 1 and 2 reject
    #[arg(long, value_name = "PROGRAM")]
    checker: Option<PathBuf>,
    #[command(flatten)]
    helpers: args::Helpers,
    /// The seed of the generated cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How long to look for a failure. With it, a hunt that is not yet thorough still ends in `ok`, and the
    /// largest files may add a few seconds [default: 10, and then until the hunt is thorough, up to 120]
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    time: Option<Duration>,
    /// How long to shrink and explain a failure [default: 10, and more for a program that is slow to start]
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    shrink_time: Option<Duration>,
    #[command(flatten)]
    allowed: args::Allowed,
    /// Try this file first, byte for byte
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Save the failing input
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Build C and C++ with the address and undefined-behaviour sanitizers
    #[arg(long, conflicts_with = "command")]
    sanitize: bool,
    /// Run Python with PyPy
    #[arg(long, conflicts_with_all = ["command", "sanitize"])]
    pypy: bool,
    /// Also write the report as a page that plays the right route
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(puzzle: &Puzzle, args: &Args) -> Result<Outcome, Error> {
    // From here on Ctrl-C must leave time to end the program, and to print the best so far.
    let deferral = Deferral::new()?;
    let stress = Stress {
        seed: args.seed,
        time: args.time,
        shrink_time: args.shrink_time,
        ..Stress::of(puzzle)
    };
    let stress = args.allowed.applied_to(stress);
    let nothing_yet = stress.interrupted();
    let report = match hunt(puzzle, args, stress, &deferral) {
        Err(Error::Interrupted) => nothing_yet,
        report => report?,
    };

    // The report comes first, so that a file that cannot be written does not lose it.
    let printed = console::print(if args.json { json(args, &report) } else { text(&report) });
    if let Some((path, details)) = args.save.as_ref().zip(report.details()) {
        files::replace(path, details.file())?;
        console::note(format_args!("saved the input as {}", file_name(path)));
    }
    // A test that never began has nothing that is worth more than the page that may be there.
    if let Some(path) = args.html.as_ref().filter(|_| report.tried > 0) {
        let page = page(puzzle, &report).map_err(|error| files::cannot_write(path, &error))?;
        files::replace(path, page.as_slice())?;
        console::note(format_args!("wrote {}", file_name(path)));
    }
    printed?;
    Ok(match report.verdict() {
        Verdict::Ok if report.was_interrupted => Outcome::CouldNotRun,
        Verdict::Ok => Outcome::Fine,
        _ => Outcome::FaultFound,
    })
}

fn hunt(
    puzzle: &Puzzle,
    args: &Args,
    stress: Stress,
    deferral: &Deferral,
) -> Result<StressReport, Error> {
    puzzles::needs_answers(puzzle, "stress", args.reference.is_some())?;
    let paths = [&args.program, &args.input, &args.reference, &args.checker].map(Option::as_deref);
    let reads: Vec<&Path> = (paths.into_iter().chain([args.puzzle.path()]).flatten())
        .chain(args.helpers.paths())
        .chain(args.command.iter().map(Path::new))
        .collect();
    files::check_targets(&[args.save.as_deref(), args.html.as_deref()], &reads)?;
    let input =
        args.input.clone().map(|path| read_input(puzzle.clone(), path, deferral)).transpose()?;

    let spinner = console::spinner("building");
    let asked = [(args.sanitize, Build::Sanitized), (args.pypy, Build::PyPy)];
    let own = asked.into_iter().find(|it| it.0).map_or(Build::Online, |it| it.1);
    let sources =
        [(&args.program, own), (&args.reference, Build::Online), (&args.checker, Build::Online)];
    let build = |index: u64| {
        let (path, build) = sources[index as usize];
        // A checker is a whole program, even where solutions are functions.
        let build = |path: &PathBuf| match index {
            2 => Program::build(path, build, deferral.flag()),
            _ => Program::solution(puzzle, path, build, deferral.flag()),
        };
        path.as_ref().map(build).transpose()
    };
    let built = parallel::collect(sources.len(), sources.len() as u64, build);
    let watch = |phase| match phase {
        Phase::Hunting { tried, due } => {
            let due = (due > 0).then(|| format!("; a thorough hunt needs {} more", grouped(due)));
            spinner.set_message(format!(
                "{} tried{}",
                counted(tried, "case"),
                due.unwrap_or_default()
            ));
        }
        Phase::Waiting(cells) => spinner.set_message(waiting(cells)),
        Phase::Shrinking => {
            spinner.set_message("shrinking a failure (Ctrl-C shows the best so far)")
        }
        Phase::Probing => spinner.set_message("probing"),
    };
    let run = |mut stress: Stress| {
        let [program, reference, checker] = built.try_into().expect("each source has a result");
        let program =
            program?.unwrap_or_else(|| Program::command(&args.command[0], &args.command[1..]));
        (stress.reference, stress.checker) = (reference?.map(Arc::new), checker?.map(Arc::new));
        args.helpers.build_for(&mut stress, deferral.flag())?;
        stress.input = input.unwrap_or(stress.input);
        stress.run_watched(&program, deferral.flag(), &watch)
    };
    run(stress).map_err(|error| explained(args, error))
}

/// What is shown while a slow reference works on a file of this many `cells`.
pub(super) fn waiting(cells: usize) -> String {
    format!("waiting for the reference to answer a file of {}", counted(cells, "cell"))
}

/// A terminal or a pipe may keep a reader waiting, so it gets a thread that Ctrl-C can leave behind.
fn read_input(puzzle: Puzzle, path: PathBuf, deferral: &Deferral) -> Result<Given, Error> {
    let read = move || {
        let bytes = read_bytes(&path)?;
        Ok(Given { cases: read_contest_cases(&puzzle, &path, &bytes[..])?, bytes: Some(bytes) })
    };
    parallel::awaited(read, || deferral.is_interrupted()).unwrap_or(Err(Error::Interrupted))
}

/// The error with a hint, if it is `PROGRAM` itself that cannot be run.
fn explained(args: &Args, error: StressError) -> Error {
    match (&error, args.program.as_deref().and_then(Path::file_name)) {
        (StressError::Start { program, .. }, Some(name)) if Path::new(program).ends_with(name) => {
            Error::Other(format!(
                "{error}\n<PROGRAM>: {PROGRAM_HELP}; any other command goes after `--`"
            ))
        }
        _ => error.into(),
    }
}

fn text(report: &StressReport) -> String {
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
    compared: u64,
    seed: u64,
    interrupted: bool,
    remarks: Vec<String>,
    #[serde(flatten)]
    failure: Option<JsonFailure<'a>>,
}

#[derive(Serialize)]
struct JsonFailure<'a> {
    input: String,
    expected: &'a str,
    actual: Cow<'a, str>,
    stderr: Cow<'a, str>,
    unstable: bool,
    minimal: bool,
    mistake: Option<&'a str>,
    signal: Option<i32>,
    exit_code: Option<i32>,
    command: String,
}

fn json(args: &Args, report: &StressReport) -> String {
    let failure = report.details().map(|details| {
        let expected = details.expected.unwrap_or_default();
        let most = JSON_OUTPUT.max(2 * expected.len());
        let [actual, stderr] = [details.actual, details.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes[..bytes.len().min(most)]));
        JsonFailure {
            input: String::from_utf8_lossy(details.file()).into_owned(),
            expected,
            actual,
            stderr,
            unstable: !details.is_stable,
            minimal: details.is_minimal,
            mistake: details.mistake,
            signal: details.status.and_then(signal),
            exit_code: details.status.and_then(|status| status.code()),
            command: repeat_command(),
        }
    });
    console::json(&Json {
        verdict: report.verdict().to_string(),
        cases: report.tried,
        compared: report.compared,
        seed: args.seed,
        interrupted: report.was_interrupted,
        remarks: report.remarks(),
        failure,
    })
}

fn page(puzzle: &Puzzle, report: &StressReport) -> io::Result<Vec<u8>> {
    let (details, title) = (report.details(), format!("{}, {}", puzzle.name(), report.headline()));
    let mut sections = details.as_ref().map(|details| details.sections()).unwrap_or_default();
    sections.extend(details.is_some().then(|| ("To repeat".to_owned(), repeat_command())));
    let mut page =
        Page::begin(Vec::new(), &Heading { title, remarks: report.remarks(), sections })?;
    if let Some(details) = details
        && let Ok(Explanation { answer, .. }) = explain(details.culprit)
    {
        page.add(&format!("Expected: {answer}"), details.culprit, details.routes().as_deref())?;
    }
    page.finish()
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
