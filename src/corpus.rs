//! The regression corpus: inputs in the judge's format, each beside what must come of it.
//!
//! `NAME.in` goes with `NAME.ans`, its answers, or with `NAME.err`, the kind of error that refuses it.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fmt, fs, io};

use crate::case::Case;
use crate::check::{Agreement, Check, Complaint, Finding};
use crate::error::ErrorKind;
use crate::format::Limits;
use crate::input::parse_cases;
use crate::puzzle::Puzzle;
use crate::words::{counted, quoted};

/// Why a corpus does not replay. `Display` and `Debug` both give the whole report.
#[non_exhaustive]
pub enum CorpusError<P> {
    /// The corpus is empty, or a file is unreadable, lacks its partner or is misread.
    #[non_exhaustive]
    File {
        /// The file or folder.
        name: String,
        /// What is wrong with it.
        reason: String,
    },
    /// An engine fails on a file's cases, or all of them differ from its answers.
    Finding(Box<Finding<P>>),
}

impl<P> CorpusError<P> {
    fn file(name: impl ToString, reason: impl ToString) -> Self {
        Self::File { name: name.to_string(), reason: reason.to_string() }
    }
}

impl<P> From<Finding<P>> for CorpusError<P> {
    fn from(finding: Finding<P>) -> Self {
        Self::Finding(Box::new(finding))
    }
}

/// An input, and what is expected of it.
#[derive(Debug)]
pub(crate) struct Entry {
    /// The path of the `.in` file.
    pub(crate) name: String,
    pub(crate) input: Vec<u8>,
    expected: String,
    /// Whether `expected` is a kind of error, and not answers.
    pub(crate) is_refused: bool,
}

impl<P: Puzzle> Check<P> {
    /// Replays every `NAME.in` below `folder`, and returns the number of cases.
    ///
    /// Beside each stands `NAME.ans` with the judge's output, or `NAME.err` with the
    /// [name](ErrorKind::name) of the error that must refuse it.
    ///
    /// # Errors
    ///
    /// The first file that fails, by name. An empty corpus is an error too.
    pub fn corpus(&self, folder: impl AsRef<Path>) -> Result<usize, CorpusError<P>> {
        let (folder, mut files) = (folder.as_ref(), BTreeMap::new());
        read_folder(folder, &mut files)
            .map_err(|error| CorpusError::file(folder.display(), error))?;
        let entries = entries(&folder.display().to_string(), files)?;
        entries.iter().map(|entry| Ok(entry.replay(self)?.len())).sum()
    }
}

/// The corpus that is built into the program.
pub(crate) fn embedded<P: Puzzle>() -> Result<Vec<Entry>, CorpusError<P>> {
    let folder = format!("corpus/{}", P::FORMAT.name);
    let files =
        P::EXTRAS.corpus.iter().map(|(name, bytes)| (format!("{folder}/{name}"), bytes.to_vec()));
    entries(&folder, files.collect())
}

/// The name and the cases of each built-in file that a contest program must be able to answer.
pub(crate) fn contest_files<P: Puzzle>() -> Vec<(&'static str, Vec<Case<P>>)> {
    let is_legal = |case: &Case<P>| case.legal_within(Limits::Contest).is_ok();
    let file = |&(name, bytes): &(&'static str, &[u8])| {
        let name = name.strip_suffix(".in").filter(|name| !name.contains('/'))?;
        let cases = parse_cases(bytes).ok()?;
        (!cases.is_empty() && cases.iter().all(is_legal)).then_some((name, cases))
    };
    let mut files: Vec<_> = P::EXTRAS.corpus.iter().filter_map(file).collect();
    files.sort_by_key(|&(name, _)| (name != "sample", name));
    files
}

fn read_folder(folder: &Path, files: &mut BTreeMap<String, Vec<u8>>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            read_folder(&path, files)?;
        } else {
            files.insert(path.display().to_string(), fs::read(&path)?);
        }
    }
    Ok(())
}

/// Pairs the files up. Any that is left over is an error, since it would be skipped in silence.
fn entries<P>(
    folder: &str,
    mut files: BTreeMap<String, Vec<u8>>,
) -> Result<Vec<Entry>, CorpusError<P>> {
    files.retain(|name, _| {
        let is_hidden = Path::new(name)
            .file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden && !name.ends_with(".md")
    });
    let inputs: Vec<_> = files.extract_if(.., |name, _| name.ends_with(".in")).collect();
    let mut entries = Vec::new();
    for (name, input) in inputs {
        let stem = name.strip_suffix("in").unwrap_or(&name);
        let (expected, is_refused) =
            match [files.remove(&format!("{stem}ans")), files.remove(&format!("{stem}err"))] {
                [Some(answers), None] => (answers, false),
                [None, Some(kind)] => (kind, true),
                _ => {
                    return Err(CorpusError::file(
                        &name,
                        "it needs either an .ans or an .err file beside it",
                    ));
                }
            };
        entries.push(Entry { name, input, expected: crate::input::decoded(&expected), is_refused });
    }
    match files.into_keys().next() {
        Some(name) => Err(CorpusError::file(name, "it belongs to no .in file")),
        None if entries.is_empty() => Err(CorpusError::file(folder, "the corpus is empty")),
        None => Ok(entries),
    }
}

impl Entry {
    /// Runs the input through `check`, and holds the result to what is expected.
    pub(crate) fn replay<P: Puzzle>(
        &self,
        check: &Check<P>,
    ) -> Result<Vec<Agreement<P::Answer>>, CorpusError<P>> {
        let cases = match parse_cases(&self.input) {
            Ok(cases) => cases,
            Err(error) => return self.expect_refusal(error.kind(), error).map(|()| Vec::new()),
        };
        let finding = |finding: Finding<P>| CorpusError::from(finding.found_in(self.name.clone()));
        let agreements = check.agreements(&cases).map_err(finding)?;
        let answers: Option<Vec<_>> =
            agreements.iter().map(|agreement| agreement.answer.as_ref()).collect();
        let Some(answers) = answers else {
            return self
                .expect_refusal(ErrorKind::Unreachable, "a case has no answer")
                .map(|()| agreements);
        };
        if self.is_refused {
            return Err(CorpusError::file(
                &self.name,
                format!("it is accepted, not refused as {}", quoted(self.expected.trim())),
            ));
        }
        let expected = answer_lines(&self.expected, cases.len())
            .map_err(|reason| CorpusError::file(&self.name, reason))?;
        let differs =
            |&(index, answer): &(usize, &&P::Answer)| answer.to_string() != expected[index];
        match answers.iter().enumerate().find(differs) {
            Some((index, answer)) => {
                let complaint = unexpected(&expected[index], answer);
                Err(finding(check.finding(vec![cases[index].clone()], complaint)))
            }
            None => Ok(agreements),
        }
    }

    fn expect_refusal<P>(
        &self,
        kind: ErrorKind,
        error: impl fmt::Display,
    ) -> Result<(), CorpusError<P>> {
        if self.is_refused && self.expected.trim() == kind.name() {
            return Ok(());
        }
        Err(CorpusError::file(&self.name, format!("it is refused as `{}`: {error}", kind.name())))
    }
}

/// One answer for each of `cases`, with single spaces between its tokens.
pub(crate) fn answer_lines(text: &str, cases: usize) -> Result<Vec<String>, String> {
    let tidy = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let lines: Vec<_> =
        text.split(['\n', '\r']).map(tidy).filter(|line| !line.is_empty()).collect();
    if lines.len() != cases {
        return Err(format!(
            "it has {}, but {}",
            counted(cases, "case"),
            counted(lines.len(), "answer")
        ));
    }
    Ok(lines)
}

fn unexpected(expected: &str, answer: impl ToString) -> Complaint {
    let answers = vec![
        ("expected".to_owned(), quoted(expected)),
        ("every engine".to_owned(), answer.to_string()),
    ];
    let reason = "the engines differ from a stored answer".to_owned();
    Complaint { case: 0, reason, answers }
}

impl<P: Puzzle> fmt::Display for CorpusError<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File { name, reason } => write!(f, "{name}: {reason}"),
            Self::Finding(finding) => finding.fmt(f),
        }
    }
}

impl<P: Puzzle> fmt::Debug for CorpusError<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl<P: Puzzle> std::error::Error for CorpusError<P> {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Corn;

    crate::testing::for_every_puzzle!(the_embedded_corpus_replays);

    fn the_embedded_corpus_replays<P: Puzzle>() {
        let check = Check::<P>::new();
        let replayed = embedded::<P>()
            .unwrap()
            .iter()
            .map(|entry| entry.replay(&check).unwrap().len())
            .sum::<usize>();
        assert!(replayed > 5);
    }

    const MAZE: &str = "1\n3 3\n#S#\n#.#\n#E#\n";

    fn replay(files: &[(&str, &str)]) -> Result<usize, String> {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("sub")).unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Check::<Corn>::new().corpus(folder.path()).map_err(|error| format!("{error:?}"))
    }

    #[test]
    fn answers_may_be_saved_by_any_editor_and_notes_may_lie_beside_them() {
        let answers = "\u{feff}3  3 3\r\n\r\n";
        assert_eq!(
            replay(&[
                ("sub/a.in", MAZE),
                ("sub/a.ans", answers),
                ("README.md", ""),
                (".DS_Store", "")
            ]),
            Ok(1)
        );
    }

    #[test]
    fn every_flaw_fails_and_names_its_file() {
        let blocked = MAZE.replace('.', "#");
        let flawed: [(&[_], _); 11] = [
            (&[], "the corpus is empty"),
            (&[("a.in", MAZE)], "a.in: it needs either"),
            (&[("a.in", MAZE), ("a.ans", ""), ("a.err", "")], "a.in: it needs either"),
            (&[("a.ans", "3 3 3")], "a.ans: it belongs to no .in file"),
            (&[("a.txt", MAZE)], "a.txt: it belongs to no .in file"),
            (&[("a.in", MAZE), ("a.ans", "")], "a.in: it has 1 case, but 0 answers"),
            (&[("a.in", MAZE), ("a.ans", "3 3 4")], "a.in.\nTo keep it"),
            (&[("a.in", MAZE), ("a.err", "ragged-row")], "a.in: it is accepted"),
            (
                &[("a.in", "1\n3 3\n"), ("a.err", "ragged-row")],
                "a.in: it is refused as `ends-early`",
            ),
            (
                &[("a.in", "1\n3 3\n"), ("a.ans", "ends-early")],
                "a.in: it is refused as `ends-early`",
            ),
            (&[("a.in", &blocked), ("a.ans", "3 3 3")], "a.in: it is refused as `unreachable`"),
        ];
        for (files, expected) in flawed {
            let error = replay(files).unwrap_err();
            assert!(error.contains(expected), "{error}");
        }
    }
}
