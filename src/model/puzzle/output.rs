//! The judge's text for answers, and the judging of somebody's text against it, token by token.

use super::{AnyPuzzle, Failure};
use crate::model::Case;

/// How a puzzle prints and judges answers. Each method takes the case's `number` in its file, from 1.
pub(crate) trait Output<P: AnyPuzzle>: Send + Sync {
    /// The text for `answer`, without the last line end.
    fn print(&self, case: &Case<P>, number: u64, answer: &P::Answer) -> Result<String, Failure>;

    /// Whether right outputs for one case can differ, as routes do.
    fn may_differ(&self) -> bool;

    /// Judges the start of `given` as the output for a case whose best answer is `answer`.
    fn judge(
        &self,
        case: &Case<P>,
        number: u64,
        answer: &P::Answer,
        given: &[&[u8]],
    ) -> Result<Reading, Failure>;
}

/// What the next tokens of an output are worth for one case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    /// This many of them are a right answer.
    Right(usize),
    Differs,
    /// They spell a route that is wrong. The reason goes on from "the route".
    BadRoute(String),
}

impl Reading {
    /// Whether `given` begins with the tokens of `expected`.
    pub(crate) fn of(expected: &str, given: &[&[u8]]) -> Self {
        let count = tokens(expected.as_bytes()).count();
        let is_right = tokens(expected.as_bytes()).eq(given.iter().copied().take(count));
        if is_right { Self::Right(count) } else { Self::Differs }
    }
}

/// The first case of a file whose output is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Miss {
    /// Its index. Extra output counts against the last case.
    pub(crate) case: usize,
    /// What is wrong with its route, going on from "the route".
    pub(crate) route: Option<String>,
}

impl<P: AnyPuzzle> Case<P> {
    /// What the judge expects for `answer` if this is case `number` of its file, without the last
    /// line end.
    pub(crate) fn output(&self, number: u64, answer: &P::Answer) -> Result<String, Failure> {
        match &self.puzzle().output {
            Some(output) => output.print(self, number, answer),
            None => Ok(answer.to_string()),
        }
    }

    /// [`Output::judge`], for any puzzle.
    pub(crate) fn judge(
        &self,
        number: u64,
        answer: &P::Answer,
        given: &[&[u8]],
    ) -> Result<Reading, Failure> {
        match &self.puzzle().output {
            Some(output) => output.judge(self, number, answer, given),
            None => Ok(Reading::of(&answer.to_string(), given)),
        }
    }
}

/// The judge's output for a whole file.
pub(crate) fn print_answers<P: AnyPuzzle>(
    cases: &[Case<P>],
    answers: &[P::Answer],
) -> Result<String, Failure> {
    let lines = cases.iter().zip(answers).zip(1..);
    lines.map(|((case, answer), number)| Ok(case.output(number, answer)? + "\n")).collect()
}

/// Judges `output` for a whole file, whose cases have these best `answers`.
pub(crate) fn first_miss<P: AnyPuzzle>(
    cases: &[Case<P>],
    answers: &[P::Answer],
    output: &[u8],
) -> Result<Option<Miss>, Failure> {
    let all: Vec<_> = tokens(output).collect();
    let mut given = &all[..];
    for (index, (case, answer)) in cases.iter().zip(answers).enumerate() {
        match case.judge(index as u64 + 1, answer, given)? {
            Reading::Right(count) => given = &given[count..],
            Reading::Differs => return Ok(Some(Miss { case: index, route: None })),
            Reading::BadRoute(reason) => {
                return Ok(Some(Miss { case: index, route: Some(reason) }));
            }
        }
    }
    Ok((!given.is_empty()).then(|| Miss { case: cases.len().saturating_sub(1), route: None }))
}

pub(crate) fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}
