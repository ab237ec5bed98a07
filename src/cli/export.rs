//! `gridproof export`.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use super::Outcome;
use super::args::cores;
use super::console::{self, BAD};
use super::error::{Error, file_name};
use super::files::{cannot_write, create_all};
use super::puzzles::{self, Choice};
use crate::check::{Agreement, Check, Finding, Rigour};
use crate::jobs::export::{SAMPLE, TestFile, plan};
use crate::model::{AnyPuzzle, Case, PuzzleRef, count_cells, print_answers, print_cases};
use crate::support::parallel;
use crate::support::text::{counted, grouped, table};

/// Two engines are enough for a case with more cells, since each takes seconds.
const LARGE_CASE: usize = 1 << 16;

/// Derived faults are many, and are run only on files of at most this many cells.
const SMALL_FILE: usize = 2000;

/// Write a test set with answers, which rejects every catalogued fault
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gridproof export corn tests --layout oj")]
pub(super) struct Args {
    #[arg(value_parser = puzzles::Parser, help = puzzles::HELP, hide_possible_values = true)]
    pub(super) puzzle: Choice,
    /// A folder that is empty, or not there yet
    dir: PathBuf,
    /// How the files are laid out
    #[arg(long, value_enum, default_value_t = Layout::Icpc)]
    layout: Layout,
    /// The seed of the generated cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Layout {
    /// NAME.in and NAME.ans in data/sample and data/secret
    Icpc,
    /// NAME.in and NAME.out, for online-judge-tools
    Oj,
}

pub(super) fn run<P: AnyPuzzle>(puzzle: &PuzzleRef<P>, args: &Args) -> Result<Outcome, Error> {
    match fs::read_dir(&args.dir).map(|mut entries| entries.next()) {
        Ok(Some(_)) => return Err(Error::Other(format!("{} is not empty", file_name(&args.dir)))),
        Err(error) if error.kind() != ErrorKind::NotFound => {
            return Err(cannot_write(&args.dir, &error));
        }
        _ => {}
    }
    let spinner = console::spinner("choosing cases");
    let files = plan(puzzle, args.seed, cores()).map_err(|it| Error::Other(it.to_string()))?;
    spinner.set_message("cross-checking the answers");
    let agreements = agreements(puzzle, &files);
    drop(spinner);
    let agreements = match agreements {
        Ok(agreements) => agreements,
        Err(finding) if finding.complaint.is_a_mistake => {
            return Err(Error::Other(finding.to_string()));
        }
        Err(finding) => {
            console::print(format_args!("{BAD}fault{BAD:#} in {finding}"))?;
            return Ok(Outcome::FaultFound);
        }
    };

    let name = |(index, file): (usize, &TestFile<P>)| format!("{:02}-{}", index + 1, file.name);
    let names: Vec<_> = files.iter().enumerate().map(name).collect();
    let answers =
        Vec::from_iter(agreements.iter().map(|file| {
            Vec::from_iter(file.iter().filter_map(|agreement| agreement.answer.clone()))
        }));
    let rejections = rejections(puzzle, &files, &answers, &names)?;
    let mut contents = Vec::new();
    for (index, name) in names.iter().enumerate() {
        let (folder, extension) = match args.layout {
            Layout::Icpc if files[index].name == SAMPLE => {
                (args.dir.join("data").join("sample"), "ans")
            }
            Layout::Icpc => (args.dir.join("data").join("secret"), "ans"),
            Layout::Oj => (args.dir.clone(), "out"),
        };
        contents.push((folder.join(format!("{name}.in")), print_cases(&files[index].cases)));
        let output = print_answers(&files[index].cases, &answers[index])?;
        contents.push((folder.join(format!("{name}.{extension}")), output));
    }
    create_all(&contents)?;
    caveats(puzzle, &files, &agreements, &names).into_iter().for_each(console::note);

    let cases = counted(answers.iter().map(Vec::len).sum::<usize>(), "case");
    let bytes = counted(contents.iter().map(|(_, text)| text.len()).sum::<usize>(), "byte");
    let (files, folder) = (counted(files.len(), "file"), file_name(&args.dir));
    console::print(format_args!(
        "{rejections}\nwrote {files} with {cases} and their answers to {folder} ({bytes})"
    ))?;
    Ok(Outcome::Fine)
}

/// What the engines agree on in each file.
fn agreements<P: AnyPuzzle>(
    puzzle: &PuzzleRef<P>,
    files: &[TestFile<P>],
) -> Result<Vec<Vec<Agreement<P::Answer>>>, Finding<P>> {
    let (full, of_two) = (Check::of(puzzle), Check::of_two(puzzle));
    let agreements = |index: u64| {
        let cases = &files[index as usize].cases;
        let is_large = |case: &Case<P>| case.grid().size().area() > LARGE_CASE;
        let check = if cases.iter().any(is_large) { &of_two } else { &full };
        check.agreements(cases, Rigour::Sampled(0))
    };
    parallel::collect(cores(), files.len() as u64, agreements).into_iter().collect()
}

/// What the user must know before relying on the set.
fn caveats<P: AnyPuzzle>(
    puzzle: &PuzzleRef<P>,
    files: &[TestFile<P>],
    agreements: &[Vec<Agreement<P::Answer>>],
    names: &[String],
) -> Vec<String> {
    let mut caveats = Vec::new();
    let unconfirmed = (names.iter().zip(agreements))
        .filter(|(_, file)| file.iter().any(|agreement| !agreement.is_confirmed))
        .map(|(name, _)| format!("{name}.in"));
    if let names @ [_, ..] = &Vec::from_iter(unconfirmed)[..] {
        let names = names.join(", ");
        caveats
            .push(format!("only one engine could answer a case of {names}; no other checked it"));
    }
    let areas = files.iter().flat_map(|file| &file.cases).map(|case| case.grid().size().area());
    let (largest, most) = (areas.max().unwrap_or(0), puzzle.shape().most_cells());
    if largest < most {
        let (largest, most) = (counted(largest, "cell"), grouped(most as u64));
        caveats.push(format!("the largest case has {largest}, and the sides' limits allow {most}"));
    }
    if puzzle.output.as_ref().is_some_and(|output| output.may_differ()) {
        caveats
            .push("an answer holds one of the right routes, so a judge needs a checker".to_owned());
    }
    caveats
}

/// A table of each fault with a file that rejects it: its own, or else the first.
fn rejections<P: AnyPuzzle>(
    puzzle: &PuzzleRef<P>,
    files: &[TestFile<P>],
    answers: &[Vec<P::Answer>],
    names: &[String],
) -> Result<String, Error> {
    let is_derived = puzzle.faults().iter().any(|fault| fault.witness.is_some());
    let is_tried = |&index: &usize| {
        let TestFile { name, cases } = &files[index];
        !is_derived || name.starts_with("fault-") || count_cells(cases) <= SMALL_FILE
    };
    let count = if is_derived { "small files in all" } else { "files in all" };
    let mut rows = vec![["fault", "rejected by", count].map(String::from).to_vec()];
    for fault in puzzle.faults() {
        let rejecting: Vec<_> = (0..files.len())
            .filter(is_tried)
            .filter(|&index| fault.first_miss(&files[index].cases, &answers[index]).is_some())
            .collect();
        let own = rejecting
            .iter()
            .find(|&&index| files[index].name.strip_prefix("fault-") == Some(&fault.name))
            .or(rejecting.first());
        let own = own.ok_or_else(|| {
            Error::Other(format!("no file rejects `{}`; try another --seed", fault.name))
        })?;
        rows.push(vec![
            fault.name.to_owned(),
            format!("{}.in", names[*own]),
            rejecting.len().to_string(),
        ]);
    }
    Ok(table(&rows, &[2]))
}
