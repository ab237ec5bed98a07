//! A test set with its answers.

use super::plan::{GENERATED, SAMPLE, TestFile, plan, samples};
use crate::check::corpus::Sample;
use crate::check::{Check, Finding, Rigour};
use crate::jobs::stress::{Grader, StressError};
use crate::model::{Answer, Case, Puzzle, print_answers};
use crate::support::parallel;

/// Two engines are enough for a case with more cells, since each takes seconds.
const LARGE_CASE: usize = 1 << 16;

/// The files that are taken from the setter's generator.
const GENERATED_FILES: u64 = 30;

/// Why there is no test set.
pub(crate) enum ExportError {
    /// The engines disagree, or meet a mistake of the puzzle file.
    Finding(Finding),
    Stress(StressError),
}

impl From<StressError> for ExportError {
    fn from(error: StressError) -> Self {
        Self::Stress(error)
    }
}

pub(crate) struct TestSet<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(super) grader: &'a Grader<'a>,
    pub(super) threads: usize,
    pub(crate) files: Vec<AnsweredFile>,
}

pub(crate) struct AnsweredFile {
    /// Its number in the set, and what it tests.
    pub(crate) name: String,
    /// What it tests, as its name says. It is empty for a file of the setter's own, whose name could be anything.
    pub(crate) purpose: String,
    pub(crate) cases: Vec<Case>,
    /// The engines' answers. There are none if `output` is a reference's.
    pub(crate) answers: Vec<Answer>,
    pub(crate) output: String,
    /// Only one engine could answer one of the cases.
    pub(crate) is_unconfirmed: bool,
}

impl<'a> TestSet<'a> {
    /// Chooses the cases, and has the grader's reference answer them, or else the engines.
    pub(crate) fn new(
        puzzle: &'a Puzzle,
        grader: &'a Grader<'a>,
        seed: u64,
        threads: usize,
    ) -> Result<Self, ExportError> {
        let mut planned = match grader.may_generate() {
            true => plan(puzzle, grader.has_reference().then_some(grader), seed, threads)
                .map_err(|error| StressError::Puzzle(error.to_string()))?,
            false => samples(puzzle),
        };
        for file in &mut planned {
            file.cases = grader.validated(std::mem::take(&mut file.cases))?;
        }
        planned.retain(|file| !file.cases.is_empty());
        let own = grader.own_files(GENERATED_FILES)?.into_iter();
        planned.extend(own.map(|cases| TestFile { name: GENERATED.to_owned(), cases }));
        let mut set = Self { puzzle, grader, threads, files: Vec::new() };
        set.extend(&planned)?;
        if puzzle.prints_routes() {
            set.keep_the_samples_routes();
        }
        let is_unanswered = set.files.iter().all(AnsweredFile::is_sample)
            && planned.iter().any(|file| file.name != SAMPLE);
        let error = match grader.has_reference() {
            true if is_unanswered => StressError::Reference("it finished no case in time".into()),
            true if set.files.iter().all(|file| file.output.is_empty()) => {
                StressError::Reference("it prints nothing".into())
            }
            false if is_unanswered => StressError::Puzzle("every case is too large".into()),
            _ => return Ok(set),
        };
        Err(error.into())
    }

    /// Adds one of the setter's own files, whole and under its `name`.
    pub(crate) fn add_own(&mut self, name: &str, cases: Vec<Case>) -> Result<(), ExportError> {
        self.grader.hold_the_validator_to(&cases, &format!("{name}.in"))?;
        let refuse = |why| StressError::Puzzle(format!("{name}.in cannot go into the set: {why}"));
        if self.files.iter().any(|file| file.name == name) {
            return Err(refuse("another file has its name").into());
        }
        let file = TestFile { name: name.to_owned(), cases };
        let answered = match self.grader.has_reference() {
            true => self
                .grader
                .needed_output(&file.cases)?
                .map(|it| AnsweredFile::of(&file, tidied(&it))),
            false => by_the_engines(&[Check::of(self.puzzle), Check::of_two(self.puzzle)], &file)?,
        };
        let answered =
            answered.ok_or_else(|| refuse("it is too much for the engines or the reference"))?;
        self.files.push(AnsweredFile { purpose: String::new(), ..answered });
        Ok(())
    }

    /// Other routes are right too, but the statement may explain the ones that it shows.
    fn keep_the_samples_routes(&mut self) {
        for sample in Sample::all(self.puzzle) {
            let Sample { cases: Ok(cases), output: Some(output) } = sample else { continue };
            for file in self.files.iter_mut().filter(|it| it.is_sample() && it.cases == cases) {
                file.output = tidied(&String::from_utf8_lossy(output));
            }
        }
    }

    /// Whether a slow reference has cost the set all its files of generated families. Narrow limits can
    /// leave none too, but then other files have their cases.
    pub(crate) fn is_thin(&self) -> bool {
        self.grader.has_fallen_behind()
            && self.grader.may_generate()
            && !self.files.iter().any(|file| file.purpose.starts_with("family-"))
    }

    /// Whether the setter's generator or validator may have kept planned cases out.
    pub(crate) fn is_restricted(&self) -> bool {
        self.grader.has_helpers()
    }

    /// The cells of a file that the set should have, if the reference was too slow for one.
    pub(crate) fn falls_short_at(&self) -> Option<usize> {
        self.grader.given_up_on()
    }

    /// Adds those of the `planned` files that can be answered.
    pub(super) fn extend(&mut self, planned: &[TestFile]) -> Result<(), ExportError> {
        let checks = [Check::of(self.puzzle), Check::of_two(self.puzzle)];
        let answered = |index: u64| match self.grader.has_reference() {
            true => self.by_the_reference(&planned[index as usize]),
            false => by_the_engines(&checks, &planned[index as usize]),
        };
        // In order, so that the first error ends the work: each one takes seconds to shrink.
        let mut files = Vec::new();
        let commit = |file: Result<_, _>| file.map(|file| files.extend(file));
        parallel::in_order(self.threads, planned.len() as u64, || &answered, commit)?;
        for file in files {
            let name = format!("{:02}-{}", self.files.len() + 1, file.name);
            self.files.push(AnsweredFile { name, ..file });
        }
        Ok(())
    }

    /// A file that the reference cannot finish loses the larger half of its cases, until it can.
    fn by_the_reference(&self, file: &TestFile) -> Result<Option<AnsweredFile>, ExportError> {
        let mut cases = file.cases.clone();
        while !cases.is_empty() {
            let output = match file.name == SAMPLE || file.is_at_the_limits() {
                true => self.grader.needed_output(&cases)?,
                false => self.grader.output(&cases)?,
            };
            if let Some(output) = output {
                return Ok(Some(AnsweredFile { cases, ..AnsweredFile::of(file, tidied(&output)) }));
            }
            cases.sort_by_cached_key(Case::volume);
            cases.truncate(if file.name == SAMPLE { 0 } else { cases.len() / 2 });
        }
        Ok(None)
    }
}

/// `output` with its lines ended as judges expect.
fn tidied(output: &str) -> String {
    output.trim_end().lines().map(|line| line.trim_end().to_owned() + "\n").collect()
}

fn by_the_engines(
    [full, of_two]: &[Check; 2],
    file: &TestFile,
) -> Result<Option<AnsweredFile>, ExportError> {
    let is_large = |case: &Case| case.volume() > LARGE_CASE;
    let check = if file.cases.iter().any(is_large) { of_two } else { full };
    // The worst files repeat one case.
    let repeats = Vec::from_iter(file.cases.chunk_by(PartialEq::eq));
    let distinct = Vec::from_iter(repeats.iter().map(|same| same[0].clone()));
    let agreements =
        check.agreements(&distinct, Rigour::Sampled(0)).map_err(ExportError::Finding)?;
    let is_unconfirmed = agreements.iter().any(|it| !it.is_confirmed);
    let answers =
        agreements.into_iter().zip(repeats).flat_map(|(it, same)| vec![it.answer; same.len()]);
    let Some(answers) = answers.collect::<Option<Vec<_>>>() else { return Ok(None) };
    let output = print_answers(&file.cases, &answers)
        .map_err(|failure| StressError::Puzzle(failure.to_string()))?;
    Ok(Some(AnsweredFile { answers, is_unconfirmed, ..AnsweredFile::of(file, output) }))
}

impl AnsweredFile {
    fn of(TestFile { name, cases }: &TestFile, output: String) -> Self {
        let (name, purpose, cases) = (name.clone(), name.clone(), cases.clone());
        Self { name, purpose, cases, answers: Vec::new(), output, is_unconfirmed: false }
    }

    pub(crate) fn is_sample(&self) -> bool {
        self.purpose == SAMPLE
    }
}
