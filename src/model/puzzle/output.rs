//! The judge's text for answers, and the judging of somebody's text against it, token by token.

use std::any::Any;

use super::Failure;
use crate::model::{Answer, Case, Comparison};
use crate::support::text::quoted;

/// How a puzzle prints and judges answers. Each method takes the case's `number` in its file, from 1.
pub(crate) trait Output: Any + Send + Sync {
    /// The text for `answer`, without the last line end.
    fn print(&self, case: &Case, number: u64, answer: &Answer) -> Result<String, Failure>;

    /// How it writes a route, if it does. Right outputs for one case can then differ.
    fn notation(&self) -> Option<Notation>;

    /// Judges the start of `given` as the output for a case whose best answer is `answer`.
    fn judge(
        &self,
        case: &Case,
        number: u64,
        answer: &Answer,
        given: &[&[u8]],
    ) -> Result<Reading, Failure>;
}

/// How an output writes a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    /// As `{route}`, with a letter for each step.
    Letters,
    /// As `{cells}`, with the coordinates of each cell.
    Cells,
}

/// What the next tokens of an output are worth for one case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    /// This many of them are a right answer.
    Right(usize),
    Differs,
    Flawed(Defect),
}

/// What is wrong with a route or a distance map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Defect {
    /// It goes on from "the", as in "route leaves the grid in move 3".
    pub(crate) reason: String,
    /// The places of a route that names its cells, up to where it goes wrong.
    pub(crate) route: Vec<usize>,
}

impl Reading {
    /// Whether `given` begins with the tokens of `expected`.
    pub(crate) fn of(comparison: Comparison, expected: &str, given: &[&[u8]]) -> Self {
        comparison.prefix(expected, given).map_or(Self::Differs, Self::Right)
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
    pub(crate) defect: Option<Defect>,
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
            None => Ok(Reading::of(self.shape().comparison, &answer.to_string(), given)),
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
    let all: Vec<_> = comparison_of(cases).tokens(output).collect();
    let mut after = 0;
    for (index, (case, answer)) in cases.iter().zip(answers).enumerate() {
        let defect = match case.judge(index as u64 + 1, answer, &all[after..])? {
            Reading::Right(count) => {
                after += count;
                continue;
            }
            Reading::Differs => None,
            Reading::Flawed(defect) => Some(defect),
        };
        return Ok(Some(Miss { case: index, after, is_surplus: false, defect }));
    }
    let case = cases.len().saturating_sub(1);
    Ok((after < all.len()).then_some(Miss { case, after, is_surplus: true, defect: None }))
}

/// [`first_miss`], in words.
pub(crate) fn objection(
    cases: &[Case],
    answers: &[Answer],
    output: &[u8],
) -> Result<Option<String>, Failure> {
    let Some(Miss { case, after, is_surplus, defect }) = first_miss(cases, answers, output)? else {
        return Ok(None);
    };
    let shown = |token: Option<&[u8]>| {
        token.map_or_else(|| "nothing".to_owned(), |it| quoted(&String::from_utf8_lossy(it)))
    };
    let comparison = comparison_of(cases);
    let (number, mut given) = (case as u64 + 1, comparison.tokens(output).skip(after));
    Ok(Some(match defect {
        _ if is_surplus => format!("{} follows the last answer", shown(given.next())),
        Some(Defect { reason, .. }) => format!("case {number}: the {reason}"),
        None => {
            let right = cases[case].output(number, &answers[case])?;
            let mut pairs = comparison.tokens(right.as_bytes()).map(|token| (token, given.next()));
            let wrong =
                pairs.find(|(right, given)| given.is_none_or(|it| !comparison.matches(right, it)));
            let (right, given) = wrong.map_or((None, None), |(right, given)| (Some(right), given));
            format!("case {number}: expected {}, but found {}", shown(right), shown(given))
        }
    }))
}

fn comparison_of(cases: &[Case]) -> Comparison {
    cases.first().map(|case| case.shape().comparison).unwrap_or_default()
}
