//! The user's own file, which the program gets byte for byte and whose output is always judged.

use std::time::Duration;

use super::error::Halt;
use super::hints::first_difference;
use super::hunt::Hunt;
use super::judge::Judge;
use super::jury::{Oracle, Test};
use super::report::Failure;
use super::{StressError, blame};
use crate::cases::read::{Violation, validate};
use crate::check::{Check, Rigour};
use crate::model::{Case, Puzzle, print_cases};
use crate::support::text::{counted, grouped};
use crate::support::units::shown_time;

/// A report names no more of the ways in which a file differs from its clean form.
const SHOWN_DIFFERENCES: usize = 3;

/// A file that is tried before all others.
#[derive(Clone, Debug)]
pub(crate) struct Given {
    pub(crate) cases: Vec<Case>,
    /// The bytes that the cases were read from, if they were.
    pub(crate) bytes: Option<Vec<u8>>,
}

impl Given {
    /// Runs the program on the file. A slow reference gets this much `patience`.
    pub(super) fn try_on(
        &self,
        judge: &Judge<'_>,
        hunt: &Hunt<'_>,
        patience: Duration,
    ) -> Result<Option<Failure>, Halt> {
        for cases in self.cases.chunks(judge.puzzle.shape().most_cases) {
            judge.hold_the_validator_to(cases, "the given input")?;
            let test = answered(judge, cases, patience)?;
            let is_whole = cases.len() == self.cases.len();
            let written =
                self.bytes.as_deref().filter(|&it| is_whole && it != test.input.as_bytes());
            let run = |written| judge.against(test.clone(), written, judge.allowed.time);
            let judged = run(written)?;
            hunt.count_as(&judged, cases.len());
            if judged.passed() && judged.expected.is_none() {
                return Err(unanswered(judge.oracle, patience).into());
            } else if judged.passed() {
                continue;
            }
            let mut failure = Failure::new(judged);
            if let Some(bytes) = written {
                let clean = run(None)?;
                if clean.passed() {
                    failure.is_stable = !run(written)?.passed();
                    failure
                        .hints
                        .extend(failure.is_stable.then(|| differences(judge.puzzle, bytes)));
                    failure.written = Some(bytes.to_vec());
                    return Ok(Some(failure));
                }
                failure.judged = clean;
            }
            // Shrinking will lose this.
            let difference = first_difference(&failure.judged);
            failure.hints.extend(difference.map(|it| format!("On the given file, {it}.")));
            return Ok(Some(failure));
        }
        Ok(None)
    }

    /// A sentence on why the file could not be given as it is, if it could not.
    pub(super) fn note(&self, puzzle: &Puzzle) -> Option<String> {
        let (cases, most) = (self.cases.len(), puzzle.shape().most_cases);
        (cases > most).then(|| {
            let (cases, most) = (counted(cases, "case"), grouped(most as u64));
            format!(
                "The given file has {cases}, and a file may hold {most}, so it was tried in parts."
            )
        })
    }
}

/// The test of all `cases`. Where the first engine cannot take one, the others may.
fn answered(judge: &Judge<'_>, cases: &[Case], patience: Duration) -> Result<Test, Halt> {
    let (test, set_aside) = judge.test_of(cases.to_vec(), patience)?;
    if !matches!(judge.oracle, Oracle::Engine) || test.expected.is_some() && set_aside.is_empty() {
        return Ok(test);
    }
    let agreements = Check::of(judge.puzzle).agreements(cases, Rigour::Sampled(0));
    let agreements = agreements.map_err(blame::of_a_finding)?;
    match agreements.into_iter().map(|agreement| agreement.answer).collect() {
        Some(best) => Test::answered(cases.to_vec(), best),
        None => Ok(Test {
            cases: cases.to_vec(),
            input: print_cases(cases),
            expected: None,
            best: None,
        }),
    }
}

fn unanswered(oracle: Oracle<'_>, patience: Duration) -> StressError {
    StressError::Unanswered(match oracle {
        Oracle::Reference(_) => format!(
            "the reference did not finish it within {} and its memory; --reference-time gives it longer",
            shown_time(patience)
        ),
        _ => "it is too large for every engine; --reference names a program that can answer it"
            .into(),
    })
}

/// A sentence on how `bytes` differ from the clean form of their cases.
fn differences(puzzle: &Puzzle, bytes: &[u8]) -> String {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let ended =
        |line: &[u8]| line.strip_suffix(b"\r\n").map_or(line.to_vec(), |it| [it, b"\n"].concat());
    let with_line_feeds = Vec::from_iter(lines.flat_map(ended));
    let mut found: Vec<Violation> = Vec::new();
    let mut note = |new: Violation| {
        if found.len() < SHOWN_DIFFERENCES && found.iter().all(|it| it.message != new.message) {
            found.push(new);
        }
    };
    // The file has been read before, and whatever was found before any error is still true of it.
    let _ = validate(puzzle, &with_line_feeds[..], &mut note);
    let line_ends = (with_line_feeds.len() < bytes.len()).then(|| {
        "It has CRLF line ends: a carriage return stands before the line feed.".to_owned()
    });
    let others = found.iter().map(|it| format!("Line {}: {}.", it.line, it.message));
    let opening = "The program fails on the file as it is written, and passes the same cases in \
                   the clean form above.";
    Vec::from_iter([opening.to_owned()].into_iter().chain(line_ends).chain(others)).join(" ")
}
