//! Results to standard output; notes and progress to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use anstream::stream::RawStream;
use clap::builder::styling::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(super) const BOLD: Style = Style::new().bold();

/// Prints a result and a line end. Colours go only to a terminal that wants them.
///
/// A reader that has gone away is no error: the exit status still tells the outcome.
pub(super) fn print(result: impl Display) -> io::Result<()> {
    match write_line(io::stdout(), result) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Prints to standard error. If even that fails, there is nobody left to tell.
pub(super) fn tell(message: impl Display) {
    let _ = write_line(io::stderr(), message);
}

pub(super) fn note(message: impl Display) {
    tell(format_args!("{BOLD}note{BOLD:#}: {message}"));
}

fn write_line<S: RawStream + anstream::stream::AsLockedWrite>(
    stream: S,
    text: impl Display,
) -> io::Result<()> {
    anstream::AutoStream::auto(stream).write_all(format!("{text}\n").as_bytes())
}

/// A bar with the time left, shown only on a terminal and gone when it is dropped.
pub(super) fn progress_bar(label: String) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left")
        .expect("the template is valid");
    ProgressBar::new(1).with_style(style).with_message(label).with_finish(ProgressFinish::AndClear)
}

/// Rows of cells in aligned columns; `numeric` lists the columns that are aligned to the right.
pub(super) fn table(rows: &[Vec<String>], numeric: &[usize]) -> String {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(column, cell)| match numeric.contains(&column) {
            true => format!("{cell:>0$}", width(column)),
            false => format!("{cell:<0$}", width(column)),
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
