//! `gridproof explain`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::error::{Error, file_name};
use super::reading::{Stop, with_reader};
use super::{Entry, Outcome, args, console, files};
use crate::engine::Failure;
use crate::input::{Located, Reader};
use crate::layout::broken_promise;
use crate::puzzle::Puzzle;
use crate::story::page::Page;
use crate::story::{self, text};

/// Draw the best route, step by step
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gridproof explain corn mazes.in --html walks.html")]
pub(super) struct Args {
    #[arg(value_parser = args::puzzle())]
    pub(super) puzzle: &'static Entry,
    /// The input; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Write a page that steps and plays through the routes, instead of text
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub(super) fn run<P: Puzzle>(args: &Args) -> Result<Outcome, Error> {
    files::check_target(args.html.as_deref(), &[&args.file])?;
    let mut page = args
        .html
        .as_ref()
        .map(|_| Page::new(format!("{}: {}", P::FORMAT.name, file_name(&args.file))));
    with_reader::<P, _>(&args.file, |_, reader| explain_all::<P>(reader, page.as_mut()))?;
    if let Some((path, page)) = args.html.as_ref().zip(page) {
        files::replace(path, &page.html())?;
        console::print(format_args!("wrote {}", file_name(path)))?;
    }
    Ok(Outcome::Fine)
}

fn explain_all<P: Puzzle>(
    reader: &mut Reader<'_>,
    mut page: Option<&mut Page>,
) -> Result<(), Stop> {
    while let Some(located) = reader.next_case::<P>()? {
        let Located { case, number, .. } = &located;
        let (answer, tracks) = match story::told(case) {
            Ok(told) => told,
            Err(Failure::Refused(_)) => {
                return Err(located.blame(broken_promise(&P::FORMAT)).into());
            }
            Err(failure) => {
                let message = format!("gridproof is at fault in case {number}: {failure}");
                return Err(Error::Other(message).into());
            }
        };
        let header = P::FORMAT
            .header()
            .zip(case.header())
            .map(|(field, value)| format!("{} {value}", field.name));
        let label = format!("Case {number} ({}): {answer}", header.collect::<Vec<_>>().join(", "));
        if let Some(page) = &mut page {
            page.add(&label, case, &tracks);
            continue;
        }
        let drawing = if tracks.is_empty() {
            format!("no route: the goal is out of reach\n{}", case.grid())
        } else {
            text::full(case, &tracks)
        };
        let gap = if *number == 1 { "" } else { "\n" };
        writeln!(io::stdout(), "{gap}{label}\n\n{}", drawing.trim_end()).map_err(Error::Output)?;
    }
    Ok(())
}
