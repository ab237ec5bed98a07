//! A site at a width, and what can become of it.

use std::fmt;

use super::sites::Site;

#[derive(Clone, Copy, Debug)]
pub struct Mutant<'a> {
    /// The site's number in the copy.
    pub id: usize,
    pub site: &'a Site,
    pub bits: u32,
}

impl<'a> Mutant<'a> {
    /// Types are not known before the copy runs, so some of these narrow nothing.
    pub fn all(sites: impl Iterator<Item = (usize, &'a Site)>) -> impl Iterator<Item = Self> {
        sites.flat_map(|(id, site)| [8, 16].map(|bits| Self { id, site, bits }))
    }

    /// A name that stays the same when lines move.
    pub fn key(&self) -> String {
        let Site { file, function, expression, ordinal, .. } = self.site;
        format!("{}\t{function}\t{expression}\t{ordinal}\t{}", file.display(), self.bits)
    }
}

impl fmt::Display for Mutant<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Site { file, line, function, expression, .. } = self.site;
        write!(f, "{}:{line}  {function}  `{expression}`  {} bits", file.display(), self.bits)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Caught,
    Timeout,
    /// No value in `verify` or in the large inputs is too wide.
    Small,
    /// `verify` passes, though a value has changed.
    Survived,
    /// Only the large inputs have a value that is too wide.
    BlindSpot,
    /// Nothing runs the site, so nothing is known of its values.
    Unvisited,
}

impl Verdict {
    pub fn needs_a_reason(self) -> bool {
        matches!(self, Self::Survived | Self::BlindSpot | Self::Unvisited)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Caught => "caught",
            Self::Timeout => "timeout",
            Self::Small => "small",
            Self::Survived => "survived",
            Self::BlindSpot => "blind spot",
            Self::Unvisited => "unvisited",
        }
    }
}
