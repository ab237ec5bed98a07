//! From bytes to cases.
//!
//! There is one reader. [`source`] cuts a stream into lines and [`tokens`] cuts those into words.
//! [`reader`] finds where the cases begin and end, [`fields`] reads one case, and [`rows`] reads
//! its grid and [`lines`] its lists. A function's case is a row of [`arguments`] in [`json`].
//!
//! Left to itself, the reader forgives what it can and stops at the first error. With a
//! [`listener`], it reports every departure from the file's clean form, which is the way its cases
//! print, and reads on. That is all that [`validate`] does, apart from testing the promises.
//!
//! [`exact`] serves the engines' fast paths, which leave any unusual text to the reader.

mod arguments;
pub(crate) mod exact;
mod fields;
mod file;
mod json;
mod lines;
mod listener;
mod reader;
mod repair;
mod rows;
mod source;
mod spaced;
#[cfg(test)]
mod tests;
pub(crate) mod tokens;
mod validation;

pub(crate) use self::file::{InputFile, MemoryFile, RandomAccess};
pub(crate) use self::json::{Argument, split_arguments};
pub(crate) use self::listener::Violation;
pub(crate) use self::reader::{Located, Reader};
pub(crate) use self::tokens::Tokens;
pub(crate) use self::validation::validate;
use crate::model::{Case, InputError, Puzzle};

/// How the first line of a recipe begins.
pub(crate) const RECIPE_MARK: &str = "gridproof recipe";

impl Puzzle {
    /// The cases of a whole input file, or the first rule that it breaks.
    pub(crate) fn parse_cases(&self, text: impl AsRef<[u8]>) -> Result<Vec<Case>, InputError> {
        Ok(self.parse_located(text.as_ref())?.into_iter().map(|located| located.case).collect())
    }

    pub(crate) fn parse_located(&self, text: &[u8]) -> Result<Vec<Located>, InputError> {
        let mut reader = Reader::new(self, text, text.len())?;
        std::iter::from_fn(|| reader.next_case().transpose()).collect()
    }
}

/// The text of a small file that a person may have saved as UTF-16, or with a byte-order mark.
pub(crate) fn decoded(bytes: &[u8]) -> String {
    let mut utf8 = Vec::new();
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes);
    std::io::Read::read_to_end(&mut decoder, &mut utf8).expect("memory can always be read");
    String::from_utf8_lossy(&utf8).trim_end_matches('\x1a').to_owned()
}
