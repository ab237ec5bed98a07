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
use crate::check::{Check, Finding, Rigour};
use crate::jobs::export::{SAMPLE, TestFile, plan};
use crate::model::{AnyPuzzle, PuzzleRef, print_answers, print_cases};
use crate::support::parallel;
use crate::support::text::{counted, table};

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
    let files = plan(puzzle, args.seed, cores());
    spinner.set_message("cross-checking the answers");
    let answers = agreed_answers(puzzle, &files);
    drop(spinner);
    let answers = match answers {
        Ok(answers) => answers,
        Err(finding) => {
            console::print(format_args!("{BAD}fault{BAD:#} in {finding}"))?;
            return Ok(Outcome::FaultFound);
        }
    };

    let name = |(index, file): (usize, &TestFile<P>)| format!("{:02}-{}", index + 1, file.name);
    let names: Vec<_> = files.iter().enumerate().map(name).collect();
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

    let cases = counted(answers.iter().map(Vec::len).sum::<usize>(), "case");
    let bytes = counted(contents.iter().map(|(_, text)| text.len()).sum::<usize>(), "byte");
    let (files, folder) = (counted(files.len(), "file"), file_name(&args.dir));
    console::print(format_args!(
        "{rejections}\nwrote {files} with {cases} and their answers to {folder} ({bytes})"
    ))?;
    Ok(Outcome::Fine)
}

/// The answers to each file, if all engines give them.
fn agreed_answers<P: AnyPuzzle>(
    puzzle: &PuzzleRef<P>,
    files: &[TestFile<P>],
) -> Result<Vec<Vec<P::Answer>>, Finding<P>> {
    let check = Check::of(puzzle);
    let answers = |index: u64| {
        let agreements = check.agreements(&files[index as usize].cases, Rigour::Sampled(0))?;
        Ok(agreements.into_iter().filter_map(|agreement| agreement.answer).collect())
    };
    parallel::collect(cores(), files.len() as u64, answers).into_iter().collect()
}

/// A table of each fault with a file that rejects it: its own, or else the first.
fn rejections<P: AnyPuzzle>(
    puzzle: &PuzzleRef<P>,
    files: &[TestFile<P>],
    answers: &[Vec<P::Answer>],
    names: &[String],
) -> Result<String, Error> {
    let mut rows = vec![["fault", "rejected by", "files in all"].map(String::from).to_vec()];
    for fault in puzzle.faults() {
        let rejecting: Vec<_> = (0..files.len())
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
