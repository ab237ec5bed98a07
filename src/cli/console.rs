//! Results to standard output; notes and progress to standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use anstream::stream::RawStream;
use clap::builder::styling::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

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

pub(super) fn json(report: &impl Serialize) -> String {
    serde_json::to_string(report).expect("a report has only text and numbers")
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

/// A sign of life for work of unknown length, shown like a [`progress_bar`].
pub(super) fn spinner(message: &'static str) -> ProgressBar {
    let spinner =
        ProgressBar::new_spinner().with_message(message).with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}
