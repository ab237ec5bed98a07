//! Opening a user's file of cases, with notes on what was repaired.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::console;
use super::error::{Error, file_name};
use crate::cases::read::{InputFile, Located, Reader, decoded};
use crate::cases::recipe::Recipe;
use crate::model::{Case, ErrorKind, InputError, Limits, Puzzle, Sums};
use crate::puzzles::built_in;
use crate::support::text::shown;

/// Room for any contest case, even in UTF-16.
const HEAD: usize = 32 << 10;

/// The largest file that is held in memory whole.
const LARGEST_FILE: u64 = 80 << 20;

/// Why work on a file of cases stopped.
pub(super) enum Stop {
    /// The file is at fault. It has yet to be named.
    Input(InputError),
    Other(Error),
}

impl Stop {
    /// The error, for work on the file at `path`.
    pub(super) fn in_file(self, path: &Path) -> Error {
        match self {
            Self::Input(error) => Error::input(path, error),
            Self::Other(error) => error,
        }
    }
}

impl From<InputError> for Stop {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

/// Opens the file at `path`; `-` is standard input.
pub(super) fn open(path: &Path) -> Result<InputFile, Error> {
    InputFile::open(path).map_err(|error| Error::input(path, error))
}

/// The file with the answers to `input`: `NAME.ans`, or else `NAME.out`, beside it.
pub(super) fn answers_beside(input: &Path) -> Option<PathBuf> {
    let mut beside = ["ans", "out"].into_iter().map(|extension| input.with_extension(extension));
    beside.find(|answers| input != "-" && answers != input && answers.is_file())
}

/// Lets `work` stream the file at `path`.
pub(super) fn with_reader<T>(
    puzzle: &Puzzle,
    path: &Path,
    work: impl FnOnce(&InputFile, &mut Reader<'_>) -> Result<T, Stop>,
) -> Result<T, Error> {
    let input = open(path)?;
    noting_repairs(puzzle, path, &input.file, |reader| work(&input, reader))
}

fn noting_repairs<T>(
    puzzle: &Puzzle,
    path: &Path,
    input: impl Read,
    work: impl FnOnce(&mut Reader<'_>) -> Result<T, Stop>,
) -> Result<T, Error> {
    let mut input = Recording { input, head: Vec::new() };
    let reader = Reader::new(puzzle, &mut input, usize::MAX).map_err(Stop::Input);
    let result = reader.and_then(|mut reader| {
        let result = work(&mut reader);
        for (repair, line) in reader.repairs().iter() {
            console::note(format_args!("{}, line {line}: {repair}", file_name(path)));
        }
        result
    });
    result.map_err(|stop| match stop {
        Stop::Input(error) => Error::Input(file_name(path), error, other_kind(puzzle, &input.head)),
        Stop::Other(error) => error,
    })
}

/// Keeps the start of an input, which can't be read again if it is a pipe.
struct Recording<R> {
    input: R,
    head: Vec<u8>,
}

impl<R: Read> Read for Recording<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.head.extend_from_slice(&buffer[..length.min(HEAD - self.head.len())]);
        Ok(length)
    }
}

/// A hint, if the input begins like some other kind of file than one of `puzzle`.
fn other_kind(puzzle: &Puzzle, head: &[u8]) -> Option<String> {
    if head.starts_with(b"type octile") {
        return Some(
            "it reads as a Moving AI map, which needs `solve path MAP --scen FILE`, or `verify eight-way` with the same".to_owned(),
        );
    }
    let other = built_in().find(|other| begins(other, head)).filter(|_| !begins(puzzle, head))?;
    Some(format!(
        "it reads as a {} file; is {} the puzzle that you meant?",
        other.name(),
        puzzle.name()
    ))
}

/// Whether `head` begins with a case of `puzzle`.
pub(super) fn begins(puzzle: &Puzzle, head: &[u8]) -> bool {
    Reader::new(puzzle, head, head.len())
        .is_ok_and(|mut reader| matches!(reader.next_case(), Ok(Some(_))))
}

/// The error for an input on which a command would pass without having done anything.
pub(super) fn no_cases() -> InputError {
    InputError::new(ErrorKind::EndsEarly, "the input holds no cases")
}

/// A file of outputs. A judge would not forgive what is skipped in it, so that gets a note.
pub(super) fn read_output(path: &Path) -> Result<String, Error> {
    let bytes = read_bytes(path)?;
    let text = decoded(&bytes);
    if text.as_bytes() != bytes {
        console::note(format_args!(
            "{} has a byte-order mark or a final Ctrl-Z, which a judge does not skip",
            file_name(path)
        ));
    }
    Ok(text)
}

/// A whole file that may not be text.
pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read = open(path)?.file.take(LARGEST_FILE + 1).read_to_end(&mut bytes);
    if read.map_err(|error| Error::input(path, error))? as u64 > LARGEST_FILE {
        return Err(Error::Other(format!(
            "{} is larger than {} MB",
            file_name(path),
            LARGEST_FILE >> 20
        )));
    }
    Ok(bytes)
}

pub(super) fn read_recipe(puzzle: &Puzzle, path: &Path) -> Result<Recipe, Error> {
    Recipe::parse(puzzle, &read_bytes(path)?).map_err(|error| Error::input(path, error))
}

/// All cases of `input`, which is the file at `path`. There is at least one.
pub(super) fn read_cases(
    puzzle: &Puzzle,
    path: &Path,
    input: impl Read,
) -> Result<Vec<Located>, Error> {
    noting_repairs(puzzle, path, input, |reader| {
        let cases =
            std::iter::from_fn(|| reader.next_case().transpose()).collect::<Result<Vec<_>, _>>()?;
        if cases.is_empty() { Err(no_cases().into()) } else { Ok(cases) }
    })
}

/// [`read_cases`], if a contest program can be expected to take them.
pub(super) fn read_contest_cases(
    puzzle: &Puzzle,
    path: &Path,
    input: impl Read,
) -> Result<Vec<Case>, Error> {
    let mut sums = Sums::default();
    let legal = |located: Located| match located
        .case
        .legal_within(Limits::Contest)
        .and_then(|()| sums.add(&located.case))
    {
        Ok(()) => Ok(located.case),
        Err(error) => Err(Error::input(path, located.blame(error))),
    };
    read_cases(puzzle, path, input)?.into_iter().map(legal).collect()
}

/// `paths`, with each folder replaced by all the files named `NAME.in` below it.
pub(super) fn inputs(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut inputs = Vec::new();
    for path in paths {
        if !path.is_dir() {
            open(path)?;
            inputs.push(path.clone());
            continue;
        }
        let before = inputs.len();
        for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
            let found = entry.map_err(|error| Error::Other(shown(error.to_string())))?.into_path();
            inputs.extend(Some(found).filter(|it| it.extension().is_some_and(|it| it == "in")));
        }
        if inputs.len() == before {
            return Err(Error::Other(format!("{} holds no file NAME.in", file_name(path))));
        }
    }
    Ok(inputs)
}
