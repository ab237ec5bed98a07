//! From bytes to cases.
//!
//! [`source`] cuts a stream into lines, [`reader`] makes cases of them and forgives what can be
//! forgiven, and [`exact`] serves the engines' fast paths, which forgive nothing. [`strict`] forgives
//! nothing either, and says why.

pub(crate) mod exact;
mod file;
mod reader;
mod repair;
mod resave;
mod rows;
mod source;
mod spaced;
pub(crate) mod strict;
#[cfg(test)]
mod tests;
mod tokens;

use std::str::FromStr;

pub(crate) use self::file::{InputFile, MemoryFile, RandomAccess};
pub(crate) use self::reader::{Located, Reader};
pub(crate) use self::resave::resaved;
pub(crate) use self::tokens::Tokens;
use crate::model::{AnyPuzzle, Case, ErrorKind, InputError, Puzzle, PuzzleFile, PuzzleRef};

/// How the first line of a recipe begins.
pub(crate) const RECIPE_MARK: &str = "gridproof recipe";

/// The cases of a whole input file, read as tolerantly as the command line reads them.
///
/// # Errors
///
/// The first rule that the text breaks, with its case, line and column.
pub fn parse_cases<P: Puzzle>(text: impl AsRef<[u8]>) -> Result<Vec<Case<P>>, InputError> {
    PuzzleRef::of_type().parse_cases(text.as_ref())
}

impl<P: AnyPuzzle> PuzzleRef<P> {
    /// [`parse_cases`], for any puzzle.
    pub(crate) fn parse_cases(&self, text: &[u8]) -> Result<Vec<Case<P>>, InputError> {
        Ok(self.parse_located(text)?.into_iter().map(|located| located.case).collect())
    }

    pub(crate) fn parse_located(&self, text: &[u8]) -> Result<Vec<Located<P>>, InputError> {
        let mut reader = Reader::new(self, text, text.len())?;
        std::iter::from_fn(|| reader.next_case().transpose()).collect()
    }
}

impl PuzzleFile {
    /// [`parse_cases`], for this puzzle.
    ///
    /// # Errors
    ///
    /// The first rule that the text breaks, with its case, line and column.
    pub fn parse_cases(&self, text: impl AsRef<[u8]>) -> Result<Vec<Case<Self>>, InputError> {
        self.0.parse_cases(text.as_ref())
    }
}

/// Reads exactly one case, with or without a count line.
impl<P: Puzzle> FromStr for Case<P> {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let [case] = parse_cases(text)?.try_into().map_err(|cases: Vec<_>| {
            let message = format!("expected one case, found {}", cases.len());
            InputError::new(ErrorKind::WrongCount, message)
        })?;
        Ok(case)
    }
}

/// The text of a small file that a person may have saved as UTF-16, or with a byte-order mark.
pub(crate) fn decoded(bytes: &[u8]) -> String {
    let mut utf8 = Vec::new();
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes);
    std::io::Read::read_to_end(&mut decoder, &mut utf8).expect("memory can always be read");
    String::from_utf8_lossy(&utf8).trim_end_matches('\x1a').to_owned()
}
