//! The judge's text for answers, and the judging of somebody's text against it, token by token.

use std::any::Any;

use super::Failure;
use crate::model::{Answer, Case};
use crate::support::text::quoted;

/// How a puzzle prints and judges answers. Each method takes the case's `number` in its file, from 1.
pub(crate) trait Output: Any + Send + Sync {
    /// The text for `answer`, without the last line end.
    fn print(&self, case: &Case, number: u64, answer: &Answer) -> Result<String, Failure>;

    /// Whether right outputs for one case can differ, as routes do.
    fn may_differ(&self) -> bool;

    /// Judges the start of `given` as the output for a case whose best answer is `answer`.
    fn judge(
        &self,
        case: &Case,
        number: u64,
        answer: &Answer,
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
    /// How many tokens of the output are right before it.
    pub(crate) after: usize,
    /// Every case is answered rightly, and more follows.
    pub(crate) is_surplus: bool,
    /// What is wrong with its route, going on from "the route".
    pub(crate) route: Option<String>,
}

impl Case {
    /// The lines that the judge expects for `answer` if this is case `number` of its file.
    pub(crate) fn output_lines(&self, number: u64, answer: &Answer) -> Result<String, Failure> {
        let text = self.output(number, answer)?;
        Ok(if text.is_empty() && answer.of_queries().is_empty() { text } else { text + "\n" })
    }

    /// The same without the last line end.
    pub(crate) fn output(&self, number: u64, answer: &Answer) -> Result<String, Failure> {
        match &self.puzzle().output {
            Some(output) => output.print(self, number, answer),
            None => Ok(answer.to_string()),
        }
    }

    /// [`Output::judge`], for any puzzle.
    pub(crate) fn judge(
        &self,
        number: u64,
        answer: &Answer,
        given: &[&[u8]],
    ) -> Result<Reading, Failure> {
        match &self.puzzle().output {
            Some(output) => output.judge(self, number, answer, given),
            None => Ok(Reading::of(&answer.to_string(), given)),
        }
    }
}

/// The judge's output for a whole file.
pub(crate) fn print_answers(cases: &[Case], answers: &[Answer]) -> Result<String, Failure> {
    let lines = cases.iter().zip(answers).zip(1..);
    lines.map(|((case, answer), number)| case.output_lines(number, answer)).collect()
}

/// Judges `output` for a whole file, whose cases have these best `answers`.
pub(crate) fn first_miss(
    cases: &[Case],
    answers: &[Answer],
    output: &[u8],
) -> Result<Option<Miss>, Failure> {
    let all: Vec<_> = tokens(output).collect();
    let mut after = 0;
    for (index, (case, answer)) in cases.iter().zip(answers).enumerate() {
        let route = match case.judge(index as u64 + 1, answer, &all[after..])? {
            Reading::Right(count) => {
                after += count;
                continue;
            }
            Reading::Differs => None,
            Reading::BadRoute(reason) => Some(reason),
        };
        return Ok(Some(Miss { case: index, after, is_surplus: false, route }));
    }
    let case = cases.len().saturating_sub(1);
    Ok((after < all.len()).then_some(Miss { case, after, is_surplus: true, route: None }))
}

/// [`first_miss`], in words.
pub(crate) fn objection(
    cases: &[Case],
    answers: &[Answer],
    output: &[u8],
) -> Result<Option<String>, Failure> {
    let Some(Miss { case, after, is_surplus, route }) = first_miss(cases, answers, output)? else {
        return Ok(None);
    };
    let shown = |token: Option<&[u8]>| {
        token.map_or_else(|| "nothing".to_owned(), |it| quoted(&String::from_utf8_lossy(it)))
    };
    let (number, mut given) = (case as u64 + 1, tokens(output).skip(after));
    Ok(Some(match route {
        _ if is_surplus => format!("{} follows the last answer", shown(given.next())),
        Some(reason) => format!("case {number}: the route {reason}"),
        None => {
            let right = cases[case].output(number, &answers[case])?;
            let mut pairs = tokens(right.as_bytes()).map(|token| (Some(token), given.next()));
            let (right, given) = pairs.find(|(right, given)| right != given).unwrap_or_default();
            format!("case {number}: expected {}, but found {}", shown(right), shown(given))
        }
    }))
}

pub(crate) fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}
