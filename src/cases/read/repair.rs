//! What the reader mends, beyond white space.

use std::fmt;

/// One kind of repair. Each is told to the user once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Repair {
    ByteOrderMark,
    Utf16,
    Title,
    Label,
    MissingCount,
    MissingZeros,
    LowerCase,
    Ellipsis,
    TrimmedRow,
    ControlZ,
}

impl Repair {
    /// What `validate` says of a file that needs this repair.
    pub(super) fn violation(self) -> &'static str {
        match self {
            Self::ByteOrderMark => "a byte-order mark; the file must begin with its text",
            Self::Utf16 => "a byte-order mark for UTF-16; the file must be UTF-8",
            Self::Title => "text before the input begins",
            Self::Label => "a label or a comma, where an argument stands alone on its line",
            Self::MissingCount => "the file has no count line",
            Self::MissingZeros => "the file does not end with a line of zeros",
            Self::LowerCase => "a marker in lower case",
            Self::Ellipsis => "`…` in place of three dots",
            Self::TrimmedRow => "too few or too many spaces at the end of a row",
            Self::ControlZ => "a Ctrl-Z",
        }
    }
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ByteOrderMark => "skipped a byte-order mark",
            Self::Utf16 => "read the file as UTF-16",
            Self::Title => "skipped a title",
            Self::Label => "skipped the labels of an example",
            Self::MissingCount => "found no count line, so read every case",
            Self::MissingZeros => "found no line of zeros at the end, so read every case",
            Self::LowerCase => "read lower-case markers as upper-case",
            Self::Ellipsis => "read `…` as three dots",
            Self::TrimmedRow => "fitted the spaces at the ends of rows to the width",
            Self::ControlZ => "ignored a final Ctrl-Z",
        })
    }
}

/// The repairs made so far, each with the first line that needed it.
#[derive(Debug, Default)]
pub(crate) struct Repairs(Vec<(Repair, u64)>);

impl Repairs {
    pub(super) fn note(&mut self, repair: Repair, line: u64) {
        if self.0.iter().all(|&(known, _)| known != repair) {
            self.0.push((repair, line));
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Repair, u64)> {
        self.0.iter().copied()
    }
}
