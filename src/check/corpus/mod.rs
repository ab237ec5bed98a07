//! The regression corpus: inputs in the judge's format, each beside what must come of it.
//!
//! `NAME.in` goes with `NAME.ans`, its answers, or with `NAME.err`, the kind of error that refuses it.
//! `NAME.recipe` stands alone.

mod contest;
mod entry;
mod error;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use walkdir::WalkDir;

pub(crate) use self::contest::{ContestCases, Sample};
pub(crate) use self::entry::Replay;
use self::entry::{Entry, Expected};
pub(crate) use self::error::CorpusError;
use crate::cases::read::decoded;
use crate::check::Check;
use crate::model::Puzzle;

impl Check {
    /// Replays every `NAME.in` below `folder`, and returns the number of cases.
    pub(crate) fn corpus(&self, folder: &Path) -> Result<usize, CorpusError> {
        let mut files = BTreeMap::new();
        read_folder(folder, &mut files)
            .map_err(|error| CorpusError::file(folder.display(), error))?;
        let entries = entries(&folder.display().to_string(), files)?;
        let mut is_untried = self.has_added_solvers();
        let mut cases = 0;
        for entry in entries {
            let replay = entry.replay(self)?;
            is_untried &= !replay.has_tried_added_solvers(self);
            cases += replay.cases();
        }
        if is_untried {
            let reason = "no case here was given to your solver, which gets only legal cases; \
                          for those beyond the contest's limits, add `.beyond_contest()`";
            return Err(CorpusError::file(folder.display(), reason));
        }
        Ok(cases)
    }
}

/// The corpus that the puzzle carries, with the files in `corpus/NAME` of the working folder. Those are
/// what `corpus add` writes, so a new case is replayed without another build. There may be none at all.
pub(crate) fn stored(puzzle: &Puzzle) -> Result<Vec<Entry>, CorpusError> {
    let folder = Path::new("corpus").join(puzzle.name());
    let carried = puzzle.corpus.iter().map(|file| {
        let path = file.name.split('/').fold(folder.clone(), |path, part| path.join(part));
        (path.display().to_string(), file.bytes.to_vec())
    });
    let mut files = BTreeMap::from_iter(carried);
    if folder.is_dir() {
        read_folder(&folder, &mut files)
            .map_err(|error| CorpusError::file(folder.display(), error))?;
    }
    if files.is_empty() { Ok(Vec::new()) } else { entries(&folder.display().to_string(), files) }
}

fn read_folder(folder: &Path, files: &mut BTreeMap<String, Vec<u8>>) -> io::Result<()> {
    for entry in WalkDir::new(folder).follow_links(true).min_depth(1) {
        let path = entry?.into_path();
        if !path.is_dir() {
            files.insert(path.display().to_string(), fs::read(&path)?);
        }
    }
    Ok(())
}

/// Pairs the files up. Any that is left over is an error, since it would be skipped in silence.
fn entries(folder: &str, mut files: BTreeMap<String, Vec<u8>>) -> Result<Vec<Entry>, CorpusError> {
    files.retain(|name, _| {
        let is_hidden = Path::new(name)
            .file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        // A problem package keeps its settings beside its data.
        !is_hidden && !name.ends_with(".md") && !name.ends_with(".yaml")
    });
    let inputs: Vec<_> = files.extract_if(.., |name, _| name.ends_with(".in")).collect();
    let recipes = files.extract_if(.., |name, _| name.ends_with(".recipe"));
    let mut entries: Vec<_> =
        recipes.map(|(name, input)| Entry { name, input, expected: None }).collect();
    for (name, input) in inputs {
        let stem = name.strip_suffix("in").unwrap_or(&name);
        let expected = match ["ans", "err"].map(|end| files.remove(&format!("{stem}{end}"))) {
            [Some(answers), None] => Expected::Answers(decoded(&answers)),
            [None, Some(kind)] => Expected::Refusal(decoded(&kind).trim().to_owned()),
            _ => {
                let reason = "it needs either an .ans or an .err file beside it";
                return Err(CorpusError::file(name, reason));
            }
        };
        entries.push(Entry { name, input, expected: Some(expected) });
    }
    match files.into_keys().next() {
        Some(name) => Err(CorpusError::file(name, "it belongs to no .in file")),
        None if entries.is_empty() => Err(CorpusError::file(folder, "the corpus is empty")),
        None => Ok(entries),
    }
}
