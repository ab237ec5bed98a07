//! Why a command could not run, and how that is shown.

use std::io;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Outcome, console};
use crate::jobs::stress::StressError;
use crate::model::{Failure, InputError};
use crate::support::text::shown;

#[derive(Debug)]
pub(super) enum Error {
    /// A file's name, what is wrong with it, and perhaps a hint.
    Input(String, InputError, Option<String>),
    /// Standard output failed.
    Output(io::Error),
    /// Ctrl-C came before there was anything to show.
    Interrupted,
    Other(String),
}

impl Error {
    pub(super) fn input(path: &Path, error: impl Into<InputError>) -> Self {
        Self::Input(file_name(path), error.into(), None)
    }

    /// Tells the user, unless the reader of our output has merely gone away.
    pub(super) fn report(self) -> Outcome {
        let plain = |message: String| Group::with_title(Level::ERROR.primary_title(message));
        let group = match &self {
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return Outcome::Fine;
            }
            Self::Output(error) => plain(format!("cannot write the output: {error}")),
            Self::Interrupted => plain("interrupted".to_owned()),
            Self::Other(message) => plain(message.clone()),
            Self::Input(name, error, hint) => {
                let place = error.place.as_deref().filter(|place| !place.excerpt.is_empty());
                let snippet = place.map(|place| {
                    let underline = AnnotationKind::Primary.span(place.underline.clone());
                    Snippet::source(&place.excerpt)
                        .line_start(place.line as usize)
                        .annotation(underline)
                });
                plain(format!("{name}: {error}"))
                    .elements(snippet)
                    .elements(hint.iter().map(|hint| Level::HELP.message(hint)))
            }
        };
        console::tell(Renderer::styled().render(&[group]));
        Outcome::CouldNotRun
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        Self::Other(failure.to_string())
    }
}

impl From<StressError> for Error {
    fn from(error: StressError) -> Self {
        match error {
            StressError::Interrupted => Self::Interrupted,
            error => Self::Other(error.to_string()),
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// A path as messages show it.
pub(super) fn file_name(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { shown(path) }
}
