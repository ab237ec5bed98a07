//! `gridproof export`.

mod report;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use super::Outcome;
use super::args::{self, cores};
use super::console::{self, BAD};
use super::error::{Error, file_name};
use super::files::{cannot_write, create_all, make_executable};
use super::puzzles::{self, Choice};
use super::reading::{inputs, read_bytes};
use super::signals::Deferral;
use super::stress::waiting;
use crate::cases::read::{Violation, validate};
use crate::jobs::export::package::{Contents, Package, Version, obstacle, portable};
use crate::jobs::export::{ExportError, Intent, Submission, TestSet};
use crate::jobs::stress::{Build, Phase, Program, Stress};
use crate::model::{Case, Puzzle, Resources};
use crate::support::parallel;
use crate::support::text::{counted, listed};

/// Write a problem package whose tests reject every catalogued fault, and your wrong programs
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  gridproof export cses-1193 labyrinth --accepted bfs.cpp --wrong dfs.cpp
  gridproof export curling.toml curling --reference accepted.cpp --package-format 2025-09
  gridproof export corn tests --layout oj")]
pub(super) struct Args {
    #[arg(value_parser = puzzles::Parser, help = puzzles::HELP, hide_possible_values = true)]
    pub(super) puzzle: Choice,
    /// A folder that is empty, or not there yet
    dir: PathBuf,
    /// How the files are laid out
    #[arg(long, value_enum, default_value_t = Layout::Icpc)]
    layout: Layout,
    /// The version of the package's format [default: legacy]
    #[arg(long, value_enum, value_name = "VERSION")]
    package_format: Option<PackageFormat>,
    /// The statement, in LaTeX; for 2025-09 also Markdown or PDF [default: a short one to fill in]
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// A right program, which gives the answers if the puzzle has no rules; it may be slow
    #[arg(long, value_name = "PROGRAM")]
    reference: Option<PathBuf>,
    /// A source that judges each output, run as `checker INPUT OUTPUT ANSWER`; it goes into the package
    #[arg(long, value_name = "PROGRAM")]
    checker: Option<PathBuf>,
    #[command(flatten)]
    helpers: args::Helpers,
    /// A test file of your own, or a folder of NAME.in, which is answered and keeps its name; may be given several times
    #[arg(long, value_name = "FILE")]
    tests: Vec<PathBuf>,
    /// A program that must pass every file; may be given several times
    #[arg(long, value_name = "FILE")]
    accepted: Vec<PathBuf>,
    /// A program that some file must reject; may be given several times
    #[arg(long, value_name = "FILE")]
    wrong: Vec<PathBuf>,
    #[command(flatten)]
    allowed: args::Allowed,
    /// How long to look for a case against each wrong program that passes
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = args::seconds)]
    time: Duration,
    /// The seed of the generated cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Layout {
    /// A whole package, with NAME.in and NAME.ans in data/sample and data/secret
    Icpc,
    /// Only NAME.in and NAME.out, for online-judge-tools
    Oj,
}

impl Layout {
    /// How the judges that take this layout build programs.
    fn build(self) -> Build {
        match self {
            Self::Icpc => Build::Packaged,
            Self::Oj => Build::Online,
        }
    }
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum PackageFormat {
    /// For problemtools, Kattis and DOMjudge
    Legacy,
    /// For BAPCtools
    #[value(name = "2025-09")]
    Of2025,
}

pub(super) fn run(puzzle: &Puzzle, args: &Args) -> Result<Outcome, Error> {
    puzzles::needs_answers(puzzle, "export", args.reference.is_some())?;
    match fs::read_dir(&args.dir).map(|mut entries| entries.next()) {
        Ok(Some(_)) => return Err(Error::Other(format!("{} is not empty", file_name(&args.dir)))),
        Err(error) if error.kind() != ErrorKind::NotFound => {
            return Err(cannot_write(&args.dir, &error));
        }
        _ => {}
    }
    let (mut package, tests) = (package(args)?, own_tests(puzzle, &args.tests)?);
    if let Some(why) = package.as_ref().and_then(|_| obstacle(puzzle, args.checker.is_some())) {
        return Err(Error::Other(why.to_owned()));
    }

    // Ctrl-C must leave time to end any programs. Without them, it may end this process at once.
    let has_programs = programs(args).next().is_some()
        || args.checker.is_some()
        || args.helpers.paths().next().is_some();
    let (deferral, never) = (has_programs.then(Deferral::new).transpose()?, AtomicBool::new(false));
    let stop = deferral.as_ref().map_or(&never, Deferral::flag);
    let spinner = console::spinner("building");
    let mut submissions = submissions(puzzle, args, stop)?;
    let mut stress = args.allowed.applied_to(Stress {
        seed: args.seed,
        time: Some(args.time),
        ..Stress::of(puzzle)
    });
    if let Some(package) = &mut package {
        let limits = args.allowed.in_place_of(one_limit_for(puzzle, &submissions));
        package.limits = limits;
        (stress.timeout, stress.memory) = (Some(limits.time), Some(limits.memory));
        if package.version == Version::Of2025 {
            submissions.iter_mut().for_each(|it| it.share = share_in_2025(it.intent));
        }
    }
    if let (None, Some(path)) = (puzzle.fastest(), &args.reference) {
        // It is run here for its answers, so it may depend on `ONLINE_JUDGE` even if the package cannot.
        stress.reference = Some(Program::solution(puzzle, path, Build::Online, stop)?.into());
    }
    if let Some(path) = &args.checker {
        let Submission { source, program, .. } = Submission::new(
            path,
            Intent::Accepted,
            Program::build(path, args.layout.build(), stop)?,
        )?;
        stress.checker = Some(program);
        if let Some(package) = &mut package {
            let no_source = || Error::Other("a package takes its checker as a source".to_owned());
            package.checker = Some(source.ok_or_else(no_source)?);
        }
    }
    args.helpers.build_for(&mut stress, stop)?;
    let longest_wait = AtomicUsize::new(0);
    let watch = |phase| {
        let Phase::Waiting(cells) = phase else { return };
        spinner.set_message(waiting(cells));
        if spinner.is_hidden() && longest_wait.fetch_max(cells, Ordering::Relaxed) < cells / 2 {
            console::note(waiting(cells));
        }
    };
    stress.with_grader(stop, &watch, |grader| {
        spinner.set_message("choosing and answering cases");
        let set = TestSet::new(puzzle, grader, args.seed, cores()).and_then(|mut set| {
            tests.into_iter().try_for_each(|(name, cases)| set.add_own(&name, cases))?;
            spinner.set_message("running the programs");
            set.grade(&mut submissions)?;
            if package.is_some() {
                set.try_alone(&mut submissions, stop)?;
            }
            Ok(set)
        });
        spinner.finish_and_clear();
        match set {
            Ok(set) => write(&set, &submissions, package.as_ref(), &args.dir),
            Err(ExportError::Stress(error)) => Err(error.into()),
            Err(ExportError::Finding(finding)) if finding.complaint.is_a_mistake => {
                Err(Error::Other(finding.to_string()))
            }
            Err(ExportError::Finding(finding)) => {
                console::print(format_args!("{BAD}fault{BAD:#} in {finding}"))?;
                Ok(Outcome::FaultFound)
            }
        }
    })?
}

/// The name and the cases of each of the setter's files. They must be clean, since they are written afresh.
fn own_tests(puzzle: &Puzzle, paths: &[PathBuf]) -> Result<Vec<(String, Vec<Case>)>, Error> {
    let read = |path: PathBuf| {
        let (bytes, mut first) = (read_bytes(&path)?, None);
        let result = validate(puzzle, &bytes[..], &mut |it| _ = first.get_or_insert(it));
        result.map_err(|error| Error::input(&path, error))?;
        if let Some(Violation { line, column, message, .. }) = first {
            let name = file_name(&path);
            return Err(Error::Other(format!(
                "{name}:{line}:{column}: {message}; `gridproof validate` lists all that is wrong"
            )));
        }
        let cases = puzzle.parse_cases(&bytes).map_err(|error| Error::input(&path, error))?;
        Ok((portable(path.file_stem()), cases))
    };
    inputs(paths)?.into_iter().map(read).collect()
}

/// A package has the same limits for every language, so they must do for each accepted program.
fn one_limit_for(puzzle: &Puzzle, submissions: &[Submission]) -> Resources {
    let accepted = submissions.iter().filter(|it| it.intent == Intent::Accepted);
    accepted.map(|it| it.program.allowance(puzzle.judge)).fold(puzzle.judge.native, Resources::max)
}

/// The `2025-09` format keeps its time limit well away from both kinds of program: an accepted one must
/// stay within this share of it, and one that is too slow must exceed it.
fn share_in_2025(intent: Intent) -> f64 {
    if intent == Intent::Wrong { 1.5 } else { 0.5 }
}

/// What the options ask of the package, if the layout has one.
fn package(args: &Args) -> Result<Option<Package>, Error> {
    let version = match (args.layout, args.package_format) {
        (Layout::Icpc, None | Some(PackageFormat::Legacy)) => Version::Legacy,
        (Layout::Icpc, Some(PackageFormat::Of2025)) => Version::Of2025,
        (Layout::Oj, None) if args.statement.is_none() => return Ok(None),
        (Layout::Oj, _) => {
            let message =
                "--layout oj writes no package, so it takes no --statement or --package-format";
            return Err(Error::Other(message.to_owned()));
        }
    };
    let statement = args.statement.as_deref().map(|path| {
        let kind = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if !version.statement_kinds().contains(&kind.as_str()) {
            let kinds = listed(version.statement_kinds().iter().copied());
            let path = file_name(path);
            return Err(Error::Other(format!(
                "{path} cannot be the statement: this package format takes only {kinds} files"
            )));
        }
        Ok((kind, read_bytes(path)?))
    });
    Ok(Some(Package {
        version,
        statement: statement.transpose()?,
        limits: Resources::USUAL,
        checker: None,
    }))
}

/// The programs that the options name, any reference first. One that is also given as accepted is
/// held to that.
fn programs(args: &Args) -> impl Iterator<Item = (&PathBuf, Intent)> {
    let is_accepted = |path| args.accepted.contains(path);
    let reference = (args.reference.iter())
        .map(move |it| (it, if is_accepted(it) { Intent::Accepted } else { Intent::Reference }));
    let accepted = args.accepted.iter().filter(|&it| Some(it) != args.reference.as_ref());
    (reference.chain(accepted.map(|path| (path, Intent::Accepted))))
        .chain(args.wrong.iter().map(|path| (path, Intent::Wrong)))
}

fn submissions(puzzle: &Puzzle, args: &Args, stop: &AtomicBool) -> Result<Vec<Submission>, Error> {
    let programs = Vec::from_iter(programs(args));
    let build = |index: u64| {
        let (path, intent) = programs[index as usize];
        Ok(Submission::new(
            path,
            intent,
            Program::solution(puzzle, path, args.layout.build(), stop)?,
        )?)
    };
    parallel::collect(cores(), programs.len() as u64, build).into_iter().collect()
}

/// Writes the files and reports on them. A program that is not what it was given as is left out.
fn write(
    set: &TestSet<'_>,
    submissions: &[Submission],
    package: Option<&Package>,
    folder: &Path,
) -> Result<Outcome, Error> {
    let mut tables = Vec::from_iter(report::rejections(set)?);
    tables.extend((!submissions.is_empty()).then(|| report::verdicts(set, submissions)));
    let Contents { files, scripts, mut notes, lacks } = match package {
        Some(package) => package.contents(set, submissions, folder),
        None => Contents::flat(set),
    };
    let files = Vec::from_iter(files.into_iter().map(|(path, bytes)| (folder.join(path), bytes)));
    create_all(&files)?;
    for script in scripts.iter().map(|script| folder.join(script)) {
        make_executable(&script).map_err(|error| cannot_write(&script, &error))?;
    }

    let cases = counted(set.files.iter().map(|file| file.cases.len()).sum::<usize>(), "case");
    let bytes = counted(files.iter().map(|(_, bytes)| bytes.len()).sum::<usize>(), "byte");
    let (tables, files) = (tables.join("\n\n"), counted(set.files.len(), "file"));
    let folder = file_name(folder);
    console::print(format_args!(
        "{tables}\nwrote {files} with {cases} and their answers to {folder} ({bytes})"
    ))?;
    if package.is_none() && set.puzzle.prints_routes() {
        notes.push("other routes are right too, which `gridproof judge` can tell".to_owned());
    }
    let lacks = lacks.into_iter().map(|lack| format!("the package still lacks {lack}"));
    let note_on =
        |it: &Submission| Some(format!("{}: {}", file_name(&it.path), it.program.note.as_ref()?));
    notes.extend(submissions.iter().filter_map(note_on));
    report::caveats(set).into_iter().chain(notes).chain(lacks).for_each(console::note);

    let mut outcome = Outcome::Fine;
    for submission in submissions.iter().filter(|it| it.defies_its_intent()) {
        console::print(format_args!("{BAD}fault{BAD:#}: {}", report::defiance(set, submission)))?;
        outcome = Outcome::FaultFound;
    }
    match set.falls_short_at() {
        Some(cells) => Err(Error::Other(format!(
            "the set does not reach the limits, since the reference did not finish a file of {}; \
             raise --reference-time, or give a faster reference",
            counted(cells, "cell")
        ))),
        None => Ok(outcome),
    }
}
