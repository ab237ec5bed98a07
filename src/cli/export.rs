//! `gridproof export`.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::args::{self, cores};
use super::console::{self, BAD};
use super::error::{Error, file_name};
use super::files::{cannot_write, create_all};
use super::{Entry, Outcome};
use crate::case::{print_answers, print_cases};
use crate::check::Check;
use crate::export::{TestFile, plan};
use crate::parallel;
use crate::puzzle::Puzzle;
use crate::words::{counted, table};

/// Write a test set with answers, which rejects every catalogued fault
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gridproof export corn tests --layout oj")]
pub(super) struct Args {
    #[arg(value_parser = args::puzzle())]
    pub(super) puzzle: &'static Entry,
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

pub(super) fn run<P: Puzzle>(args: &Args) -> Result<Outcome, Error> {
    match fs::read_dir(&args.dir).map(|mut entries| entries.next()) {
        Ok(Some(_)) => return Err(Error::Other(format!("{} is not empty", file_name(&args.dir)))),
        Err(error) if error.kind() != ErrorKind::NotFound => {
            return Err(cannot_write(&args.dir, &error));
        }
        _ => {}
    }
    let spinner = console::spinner("choosing cases");
    let (files, check) = (plan::<P>(args.seed, cores()), Check::new());
    spinner.set_message("cross-checking the answers");
    let agreed = parallel::collect(cores(), files.len() as u64, |index| {
        check.agreements(&files[index as usize].cases)
    });
    drop(spinner);
    let answers: Vec<Vec<_>> = match agreed.into_iter().collect::<Result<Vec<_>, _>>() {
        Ok(agreed) => agreed
            .into_iter()
            .map(|file| file.into_iter().filter_map(|agreement| agreement.answer).collect())
            .collect(),
        Err(finding) => {
            console::print(format_args!("{BAD}fault{BAD:#} in {finding}"))?;
            return Ok(Outcome::FaultFound);
        }
    };

    let names: Vec<_> = files
        .iter()
        .zip(1..)
        .map(|(file, number): (_, u32)| format!("{number:02}-{}", file.name))
        .collect();
    let rejections = rejections(&files, &answers, &names)?;
    let mut contents = Vec::new();
    for (index, name) in names.iter().enumerate() {
        let (folder, extension) = match args.layout {
            Layout::Icpc => {
                (args.dir.join("data").join(if index == 0 { "sample" } else { "secret" }), "ans")
            }
            Layout::Oj => (args.dir.clone(), "out"),
        };
        contents.push((folder.join(format!("{name}.in")), print_cases(&files[index].cases)));
        contents.push((folder.join(format!("{name}.{extension}")), print_answers(&answers[index])));
    }
    create_all(
        &contents.iter().map(|(path, text)| (Path::new(path), text.as_str())).collect::<Vec<_>>(),
    )?;

    let (cases, bytes) = (
        answers.iter().map(Vec::len).sum::<usize>(),
        contents.iter().map(|(_, text)| text.len()).sum::<usize>(),
    );
    let (files, cases, bytes) =
        (counted(files.len(), "file"), counted(cases, "case"), counted(bytes, "byte"));
    console::print(format_args!(
        "{rejections}\nwrote {files} with {cases} and their answers to {} ({bytes})",
        file_name(&args.dir)
    ))?;
    Ok(Outcome::Fine)
}

/// A table of each fault with a file that rejects it: its own, or else the first.
fn rejections<P: Puzzle>(
    files: &[TestFile<P>],
    answers: &[Vec<P::Answer>],
    names: &[String],
) -> Result<String, Error> {
    let mut rows = vec![["fault", "rejected by", "files in all"].map(String::from).to_vec()];
    for fault in P::EXTRAS.faults {
        let rejecting: Vec<_> = (0..files.len())
            .filter(|&index| fault.first_miss(&files[index].cases, &answers[index]).is_some())
            .collect();
        let own = rejecting
            .iter()
            .find(|&&index| files[index].name.strip_prefix("fault-") == Some(fault.name))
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
