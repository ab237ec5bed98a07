//! Opening a user's file of cases, with notes on what was repaired.

use std::path::Path;

use super::console;
use super::error::{Error, file_name};
use crate::error::InputError;
use crate::input::{InputFile, Reader};
use crate::puzzle::Puzzle;

/// Lets `work` read the file at `path`. Its outer error is the file's, and its inner any other.
pub(super) fn with_reader<P: Puzzle, T>(
    path: &Path,
    work: impl FnOnce(&InputFile, &mut Reader<'_>) -> Result<Result<T, Error>, InputError>,
) -> Result<T, Error> {
    let input = InputFile::open(path).map_err(|error| Error::input(path, error))?;
    let result = Reader::new(&P::FORMAT, &input.file, usize::MAX).and_then(|mut reader| {
        let result = work(&input, &mut reader);
        for (repair, line) in reader.repairs().iter() {
            console::note(format_args!("{}, line {line}: {repair}", file_name(path)));
        }
        result
    });
    result.map_err(|error| Error::input(path, error))?
}
