//! Why an input is refused, and where.

use std::ops::Range;
use std::{fmt, io};

use crate::support::text::inert;

/// The kind of rule that an input breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input could not be read.
    Io,
    /// The input is not text.
    Binary,
    /// A line is longer than any legal one.
    LongLine,
    /// Something else stands where a number belongs.
    NotANumber,
    /// A number is outside its limits.
    OutOfRange,
    /// A row is longer or shorter than the header says.
    RaggedRow,
    /// The rows would fit if the header's width and height were exchanged.
    SwappedSides,
    /// A character is none of the puzzle's symbols.
    StrayCharacter,
    /// A case lacks one of its markers.
    MissingMarker,
    /// A marker stands twice in a case.
    SecondMarker,
    /// A marker or a point stands where the statement allows none.
    MisplacedMarker,
    /// An enclosed grid has an opening that is no marker.
    HoleInBorder,
    /// The statement promises a way that isn't there.
    Unreachable,
    /// The input stops before or inside a case.
    EndsEarly,
    /// The count line disagrees with the cases present.
    WrongCount,
    /// Line numbers were pasted along with the input.
    LineNumbers,
    /// A symbol that is no marker stands more or less often than it must.
    WrongSymbolCount,
    /// A case breaks a promise of its puzzle file, other than the promise that there is a way.
    BrokenPromise,
    /// A puzzle file has a mistake.
    PuzzleFile,
}

impl ErrorKind {
    /// The name that a corpus `.err` file gives this kind, such as `ragged-row`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Io => "io",
            Self::Binary => "binary",
            Self::LongLine => "long-line",
            Self::NotANumber => "not-a-number",
            Self::OutOfRange => "out-of-range",
            Self::RaggedRow => "ragged-row",
            Self::SwappedSides => "swapped-sides",
            Self::StrayCharacter => "stray-character",
            Self::MissingMarker => "missing-marker",
            Self::SecondMarker => "second-marker",
            Self::MisplacedMarker => "misplaced-marker",
            Self::HoleInBorder => "hole-in-border",
            Self::Unreachable => "unreachable",
            Self::EndsEarly => "ends-early",
            Self::WrongCount => "wrong-count",
            Self::LineNumbers => "line-numbers",
            Self::WrongSymbolCount => "wrong-symbol-count",
            Self::BrokenPromise => "broken-promise",
            Self::PuzzleFile => "puzzle-file",
        }
    }
}

/// An input that cannot be used: which rule it breaks, and where.
///
/// `Debug` gives the same sentence as `Display`, so `unwrap` and `?` in a test print it.
#[derive(Clone, PartialEq, Eq)]
pub struct InputError {
    kind: ErrorKind,
    pub(crate) message: String,
    case: Option<u64>,
    pub(crate) place: Option<Box<Place>>,
}

impl InputError {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), case: None, place: None }
    }

    pub(crate) fn at(self, place: Place) -> Self {
        Self { place: Some(Box::new(place)), ..self }
    }

    pub(crate) fn in_case(self, number: u64) -> Self {
        Self { case: Some(number), ..self }
    }

    /// The kind of rule that is broken.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The case's number in its file, from 1, if the fault lies inside a case.
    pub fn case(&self) -> Option<u64> {
        self.case
    }

    /// The line, from 1, if the fault has a place in a text.
    pub fn line(&self) -> Option<u64> {
        self.place.as_ref().map(|place| place.line)
    }

    /// The column in characters, from 1, if the fault has a place in a text.
    pub fn column(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.column)
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(case) = self.case {
            write!(f, "case {case}{}", if self.place.is_some() { ", " } else { ": " })?;
        }
        if let Some(place) = &self.place {
            write!(f, "line {}, column {}: ", place.line, place.column)?;
        }
        f.write_str(&self.message)
    }
}

impl fmt::Debug for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} ({})", self.kind.name())
    }
}

impl std::error::Error for InputError {}

impl From<io::Error> for InputError {
    fn from(error: io::Error) -> Self {
        Self::new(ErrorKind::Io, format!("cannot read: {error}"))
    }
}

/// A stretch of one line, with enough of the line to show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) line: u64,
    pub(crate) column: usize,
    /// The line around the stretch: clipped, and safe to print.
    pub(crate) excerpt: String,
    /// The stretch's bytes within `excerpt`.
    pub(crate) underline: Range<usize>,
}

impl Place {
    /// Characters kept before the stretch, of the stretch, and after it.
    const CONTEXT: usize = 40;

    /// Text that lies further than this before the stretch makes no difference to the excerpt.
    pub(crate) const BYTES_BEFORE: usize = (Self::CONTEXT + 1) * char::MAX_LEN_UTF8;

    /// The place of `text[span]`, where `text` is line number `line`.
    pub(crate) fn new(line: u64, text: &str, span: Range<usize>) -> Self {
        let before = text[..span.start].chars().count();
        let clipped = before.saturating_sub(Self::CONTEXT);
        let mut excerpt = String::from(if clipped > 0 { "…" } else { "" });
        excerpt.extend(text[..span.start].chars().skip(clipped).map(inert));
        let start = excerpt.len();
        let mut rest = text[span.start..].chars();
        let underlined = text[span].chars().take(Self::CONTEXT).count();
        excerpt.extend(rest.by_ref().take(underlined).map(inert));
        let underline = start..excerpt.len();
        excerpt.extend(rest.by_ref().take(Self::CONTEXT).map(inert));
        excerpt.extend(rest.next().map(|_| '…'));
        Self { line, column: before + 1, excerpt, underline }
    }

    /// The start of a line whose text is no longer at hand.
    pub(crate) fn line(line: u64) -> Self {
        Self::new(line, "", 0..0)
    }
}
