//! `gridproof explain`.

use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use super::error::{Error, file_name};
use super::puzzles::{self, Choice};
use super::reading::{Stop, with_reader};
use super::{Outcome, console, files};
use crate::cases::drawing;
use crate::cases::read::{Located, Reader};
use crate::jobs::explain::page::{Heading, Page};
use crate::jobs::explain::{Explanation, explain};
use crate::model::{Puzzle, Route};
use crate::support::text::inert_lines;

/// Draw the best route, step by step
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gridproof explain corn mazes.in --html walks.html")]
pub(super) struct Args {
    #[arg(value_parser = puzzles::Parser, help = puzzles::HELP, hide_possible_values = true)]
    pub(super) puzzle: Choice,
    /// The input; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Write a page that steps and plays through the routes, instead of text
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

/// Browsers take long to open a page of more bytes, or fail to.
const LARGE_PAGE: u64 = 100 << 20;

pub(super) fn run(puzzle: &Puzzle, args: &Args) -> Result<Outcome, Error> {
    match &args.html {
        Some(path) => {
            let read = Vec::from_iter([&*args.file].into_iter().chain(args.puzzle.path()));
            files::check_targets(&[Some(path)], &read)?;
            write_page(puzzle, &args.file, path)?;
        }
        None => with_reader(puzzle, &args.file, |_, reader| explain_all(reader, print))?,
    }
    Ok(Outcome::Fine)
}

fn print(located: &Located, label: &str, routes: Option<&[Route]>) -> Result<(), Error> {
    let gap = if located.number == 1 { "" } else { "\n" };
    let no_route = if routes.is_some_and(<[_]>::is_empty) {
        "no route: the goal is out of reach\n"
    } else {
        ""
    };
    let drawing = drawing::full(&located.case, routes.unwrap_or_default());
    Ok(writeln!(io::stdout(), "{gap}{label}\n\n{no_route}{}", drawing.trim_end())?)
}

fn write_page(puzzle: &Puzzle, input: &Path, path: &Path) -> Result<(), Error> {
    let unwritten = |error| files::cannot_write(path, &error);
    let heading =
        Heading { title: format!("{}: {}", puzzle.name(), file_name(input)), ..Heading::default() };
    // The page grows in a file with no name, which leaves nothing behind however we end.
    let draft = BufWriter::new(tempfile::tempfile().map_err(unwritten)?);
    let mut page = Page::begin(draft, &heading).map_err(unwritten)?;
    with_reader(puzzle, input, |_, reader| {
        explain_all(reader, |located, label, routes| {
            page.add(label, &located.case, routes).map_err(unwritten)
        })
    })?;
    let mut draft = page.finish().and_then(|draft| Ok(draft.into_inner()?)).map_err(unwritten)?;
    let bytes = draft
        .stream_position()
        .and_then(|bytes| draft.rewind().map(|()| bytes))
        .map_err(unwritten)?;
    files::replace(path, draft)?;
    if bytes > LARGE_PAGE {
        console::note(format_args!(
            "the page has {} MB, which may be too much for a browser",
            bytes >> 20
        ));
    }
    Ok(console::print(format_args!("wrote {}", file_name(path)))?)
}

/// Gives `show` each case with its label and its routes.
fn explain_all(
    reader: &mut Reader<'_>,
    mut show: impl FnMut(&Located, &str, Option<&[Route]>) -> Result<(), Error>,
) -> Result<(), Stop> {
    while let Some(located) = reader.next_case()? {
        let Located { case, number, .. } = &located;
        // The label has what the judge expects, which may be more than the bare answer.
        let explained = explain(case).and_then(|Explanation { answer, routes }| {
            let output = case.output(*number, &answer)?.replace('\n', " ");
            Ok((inert_lines(output.trim_end().as_bytes(), 1), routes))
        });
        let (answer, routes) =
            explained.map_err(|failure| match case.error_of("explain", failure) {
                Ok(error) => Stop::Input(located.blame(error)),
                Err(failure) => {
                    Error::Other(format!("gridproof is at fault in case {number}: {failure}"))
                        .into()
                }
            })?;
        let numbers: Vec<_> = (case.shape().slots())
            .map(|slot| format!("{} {}", case.shape().name_of(slot), case.written(slot)))
            .collect();
        let label = match numbers.is_empty() {
            true => format!("Case {number}: {answer}"),
            false => format!("Case {number} ({}): {answer}", numbers.join(", ")),
        };
        show(&located, &label, routes.as_deref())?;
    }
    Ok(())
}
