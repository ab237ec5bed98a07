//! The setter's own programs, run on the test set.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::package::portable;
use super::plan::TestFile;
use super::{ExportError, TestSet};
use crate::jobs::stress::{Build, Program, StressError, Verdict};
use crate::support::parallel;
use crate::support::text::shown;

/// A shrunk timeout is barely too slow, so it is sought under a limit that is this many times the set's.
const HUNT_MARGIN: f64 = 1.25;

/// What the setter says of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Intent {
    /// It is right, but may be too slow to be accepted.
    Reference,
    Accepted,
    Wrong,
}

pub(crate) struct Submission {
    pub(crate) path: PathBuf,
    pub(crate) intent: Intent,
    /// An executable has none, and no judge takes it.
    pub(crate) source: Option<Source>,
    pub(crate) program: Arc<Program>,
    /// The share of the time limit that it gets.
    pub(crate) share: f64,
    /// One for each file of the set, up to the first timeout.
    pub(crate) verdicts: Vec<Verdict>,
}

/// A program as it goes into a package.
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: Vec<u8>,
    /// The file that was read, beside which any headers lie.
    pub(crate) path: PathBuf,
    /// Why a judge could not build or start it.
    pub(crate) obstacle: Option<&'static str>,
}

impl Submission {
    /// The `program` that was built from `path`.
    pub(crate) fn new(path: &Path, intent: Intent, program: Program) -> Result<Self, StressError> {
        let program = Arc::new(program);
        let read = |file: &Path| {
            let text = fs::read(file)
                .map_err(|error| StressError::Start { program: shown(path), error })?;
            Ok(Source {
                name: name_for_judges(file),
                text,
                path: file.into(),
                obstacle: program.obstacle,
            })
        };
        let source = program.source.as_deref().map(read).transpose()?;
        Ok(Self { path: path.into(), intent, source, program, share: 1.0, verdicts: Vec::new() })
    }

    /// The index of the first file that it fails, and how.
    pub(crate) fn first_failure(&self) -> Option<(usize, Verdict)> {
        self.verdicts.iter().copied().enumerate().find(|&(_, verdict)| verdict != Verdict::Ok)
    }

    /// Whether the set treats it otherwise than the setter means it to.
    pub(crate) fn defies_its_intent(&self) -> bool {
        match (self.intent, self.first_failure()) {
            (Intent::Reference, Some((_, Verdict::Timeout | Verdict::Memory))) => false,
            (Intent::Reference | Intent::Accepted, failure) => failure.is_some(),
            (Intent::Wrong, failure) => failure.is_none(),
        }
    }
}

/// Judges know a language by fewer extensions than gridproof does.
fn name_for_judges(source: &Path) -> String {
    let extension = match &*source.extension().unwrap_or_default().to_string_lossy() {
        "C" | "c++" => "cpp".to_owned(),
        "cjs" => "js".to_owned(),
        other => other.to_lowercase(),
    };
    format!("{}.{extension}", portable(source.file_stem()))
}

impl TestSet<'_> {
    /// Runs each submission on every file. For a wrong one that passes, a file that rejects it is
    /// hunted for and added.
    pub(crate) fn grade(&mut self, submissions: &mut [Submission]) -> Result<(), ExportError> {
        for wrong in submissions.iter_mut().filter(|it| it.intent == Intent::Wrong) {
            self.run_on_new_files(wrong)?;
            if wrong.defies_its_intent()
                && let Some(cases) = self.grader.hunt(&wrong.program, wrong.share * HUNT_MARGIN)?
            {
                let name = format!("rejects-{}", portable(wrong.path.file_stem()));
                self.extend(&[TestFile { name, cases }])?;
            }
        }
        Ok(submissions.iter_mut().try_for_each(|it| self.run_on_new_files(it))?)
    }

    /// Marks the sources that need a header or a module from beside them. In any language, that shows
    /// when a copy is built and run in an empty folder.
    pub(crate) fn try_alone(
        &self,
        submissions: &mut [Submission],
        stop: &AtomicBool,
    ) -> Result<(), StressError> {
        let needs_more = parallel::collect(self.threads, submissions.len() as u64, |index| {
            let Submission { source, verdicts, .. } = &submissions[index as usize];
            let Some(Source { name, text, obstacle: None, .. }) = source else { return Ok(false) };
            let folder = tempfile::tempdir().map_err(StressError::Io)?;
            let (copy, file) = (folder.path().join(name), &self.files[0]);
            fs::write(&copy, text).map_err(StressError::Io)?;
            let alone = match Program::build(&copy, Build::Packaged, stop) {
                Err(StressError::Build(_)) => return Ok(true),
                built => {
                    self.grader.verdict((&built?, 1.0), &file.cases, &file.output, &file.answers)?
                }
            };
            Ok(alone == Verdict::Crash && verdicts[0] != Verdict::Crash)
        });
        for (submission, needs_more) in submissions.iter_mut().zip(needs_more) {
            if let (true, Some(source)) = (needs_more?, &mut submission.source) {
                source.obstacle = Some("it needs a file from beside it");
            }
        }
        Ok(())
    }

    /// A program that is too slow once would be so many times, so its first timeout is its last run.
    fn run_on_new_files(&self, submission: &mut Submission) -> Result<(), StressError> {
        if submission.verdicts.last() == Some(&Verdict::Timeout) {
            return Ok(());
        }
        let (files, last) =
            (&self.files[submission.verdicts.len()..], AtomicUsize::new(usize::MAX));
        let verdicts = parallel::collect(self.threads, files.len() as u64, |index| {
            let (index, file) = (index as usize, &files[index as usize]);
            let verdict = (index <= last.load(Ordering::Relaxed)).then(|| {
                self.grader.verdict(
                    (&submission.program, submission.share),
                    &file.cases,
                    &file.output,
                    &file.answers,
                )
            })?;
            if let Ok(Verdict::Timeout) = verdict {
                last.fetch_min(index, Ordering::Relaxed);
            }
            Some(verdict)
        });
        for verdict in verdicts.into_iter().flatten().take(last.into_inner().saturating_add(1)) {
            submission.verdicts.push(verdict?);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_source_gets_an_extension_that_judges_know() {
        let names = ["a b.c++", "a.C", "a.c", "d/A.v2.PY"].map(|it| name_for_judges(it.as_ref()));
        assert_eq!(names, ["a_b.cpp", "a.cpp", "a.c", "A.v2.py"]);
    }

    #[test]
    fn only_a_reference_may_be_too_slow_or_too_large() {
        let defies = |intent, verdict| {
            let program = Program::command("solution", [""; 0]).into();
            let verdicts = vec![Verdict::Ok, verdict];
            Submission { path: PathBuf::new(), intent, source: None, program, share: 1.0, verdicts }
                .defies_its_intent()
        };
        let verdicts = [Verdict::Ok, Verdict::Timeout, Verdict::Memory, Verdict::WrongAnswer];
        assert_eq!(verdicts.map(|it| defies(Intent::Reference, it)), [false, false, false, true]);
        assert_eq!(verdicts.map(|it| defies(Intent::Accepted, it)), [false, true, true, true]);
        assert_eq!(verdicts.map(|it| defies(Intent::Wrong, it)), [true, false, false, false]);
    }
}
