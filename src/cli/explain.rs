//! `gridproof explain`.

use std::io::{
    Write, {self},
};
use std::path::PathBuf;

use super::error::{Error, file_name};
use super::reading::{Stop, with_reader};
use super::{Entry, Outcome, console, files};
use crate::cases::read::{Located, Reader};
use crate::jobs::explain::page::Page;
use crate::jobs::explain::{Explanation, explain, text};
use crate::model::layout::broken_promise;
use crate::model::{AnyPuzzle, Failure, PuzzleRef};

/// Draw the best route, step by step
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gridproof explain corn mazes.in --html walks.html")]
pub(super) struct Args {
    #[arg(value_parser = super::puzzles::parser())]
    pub(super) puzzle: Entry,
    /// The input; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Write a page that steps and plays through the routes, instead of text
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub(super) fn run<P: AnyPuzzle>(puzzle: &PuzzleRef<P>, args: &Args) -> Result<Outcome, Error> {
    files::check_target(args.html.as_deref(), &[&args.file])?;
    let mut page = args
        .html
        .as_ref()
        .map(|_| Page::new(format!("{}: {}", puzzle.name(), file_name(&args.file))));
    with_reader(puzzle, &args.file, |_, reader| explain_all(puzzle, reader, page.as_mut()))?;
    if let Some((path, page)) = args.html.as_ref().zip(page) {
        files::replace(path, &page.html())?;
        console::print(format_args!("wrote {}", file_name(path)))?;
    }
    Ok(Outcome::Fine)
}

fn explain_all<P: AnyPuzzle>(
    puzzle: &PuzzleRef<P>,
    reader: &mut Reader<'_, P>,
    mut page: Option<&mut Page>,
) -> Result<(), Stop> {
    while let Some(located) = reader.next_case()? {
        let Located { case, number, .. } = &located;
        let Explanation { answer, routes } = match explain(case) {
            Ok(explanation) => explanation,
            Err(Failure::Refused(_)) => {
                return Err(located.blame(broken_promise(puzzle.shape())).into());
            }
            Err(failure) => {
                let message = format!("gridproof is at fault in case {number}: {failure}");
                return Err(Error::Other(message).into());
            }
        };
        let header = (puzzle.shape().header.iter())
            .zip(case.header())
            .map(|(field, value)| format!("{} {value}", field.name));
        let label = format!("Case {number} ({}): {answer}", header.collect::<Vec<_>>().join(", "));
        if let Some(page) = &mut page {
            page.add(label, case, routes);
            continue;
        }
        let drawing = match routes.as_deref() {
            None => case.grid().to_string(),
            Some([]) => format!("no route: the goal is out of reach\n{}", case.grid()),
            Some(routes) => text::full(case, routes),
        };
        let gap = if *number == 1 { "" } else { "\n" };
        writeln!(io::stdout(), "{gap}{label}\n\n{}", drawing.trim_end()).map_err(Error::Output)?;
    }
    Ok(())
}
