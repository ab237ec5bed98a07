//! One input of a corpus, held to what is expected of it.

use std::fmt;

use super::CorpusError;
use crate::cases::recipe::Recipe;
use crate::check::{Agreement, Check, Complaint, Finding, Rigour};
use crate::model::{ErrorKind, Miss, first_miss};
use crate::support::text::{counted, quoted};

/// An input of up to this many bytes, as a shrunk one is, is also tried at the edges of chunks and buffers.
const MOST_BYTES_AT_EDGES: usize = 100;

/// An input, and what is expected of it.
#[derive(Debug)]
pub(crate) struct Entry {
    /// The path of the `.in` or `.recipe` file.
    pub(crate) name: String,
    pub(crate) input: Vec<u8>,
    /// `None` for a recipe, which knows its own answers.
    pub(super) expected: Option<Expected>,
}

#[derive(Debug)]
pub(super) enum Expected {
    /// The text of an `.ans` file.
    Answers(String),
    /// The name of an [`ErrorKind`].
    Refusal(String),
}

/// What was checked when an entry replayed without a fault.
pub(crate) enum Replay {
    Cases(Vec<Agreement>),
    /// A recipe, on the engines with these indices.
    Recipe(Vec<usize>),
}

impl Replay {
    /// The number of cases that were checked. A recipe counts as one.
    pub(crate) fn cases(&self) -> usize {
        match self {
            Self::Cases(agreements) => agreements.len(),
            Self::Recipe(_) => 1,
        }
    }
}

impl Entry {
    /// Runs the input through `check`, and holds the result to what is expected.
    pub(crate) fn replay(&self, check: &Check) -> Result<Replay, CorpusError> {
        if let Some(expected) = &self.expected {
            return self.replay_cases(check, expected).map(Replay::Cases);
        }
        let recipe = Recipe::parse(check.puzzle(), &self.input)
            .map_err(|error| CorpusError::file(&self.name, error))?;
        let engines = check.recipe(&recipe, 1).map_err(|it| it.found_in(self.name.clone()))?;
        Ok(Replay::Recipe(engines))
    }

    fn replay_cases(
        &self,
        check: &Check,
        expected: &Expected,
    ) -> Result<Vec<Agreement>, CorpusError> {
        let cases = match check.puzzle().parse_cases(&self.input) {
            Ok(cases) => cases,
            Err(error) => return self.expect_refusal(error.kind(), error).map(|()| Vec::new()),
        };
        let finding = |finding: Finding| CorpusError::from(finding.found_in(self.name.clone()));
        let agreements = check.agreements(&cases, Rigour::Full).map_err(finding)?;
        if self.input.len() <= MOST_BYTES_AT_EDGES {
            check.edges(&cases).map_err(finding)?;
        }
        // A stored answer is a second opinion, but a case that no engine takes has not even a first.
        if let Some(untaken) = agreements.iter().find(|it| !it.is_confirmed && it.answer.is_none())
        {
            return Err(CorpusError::file(&self.name, check.why_unconfirmed(untaken)));
        }
        let answers: Option<Vec<_>> = agreements.iter().map(|it| it.answer.clone()).collect();
        let Some(answers) = answers else {
            return self
                .expect_refusal(ErrorKind::Unreachable, "a case has no answer")
                .map(|()| agreements);
        };
        let unfit = |reason: String| CorpusError::file(&self.name, reason);
        let text = match expected {
            Expected::Answers(text) => text,
            Expected::Refusal(kind) => {
                return Err(unfit(format!("it is accepted, not refused as {}", quoted(kind))));
            }
        };
        let miss =
            first_miss(&cases, &answers, text.as_bytes()).map_err(|it| unfit(it.to_string()))?;
        let Some(Miss { case: index, .. }) = miss else { return Ok(agreements) };
        let expected = match answer_lines(text, cases.len()) {
            Ok(mut lines) => lines.swap_remove(index),
            Err(reason) if check.puzzle().output.is_none() => return Err(unfit(reason)),
            Err(_) => text.clone(),
        };
        let complaint = unexpected(&expected, &answers[index]);
        Err(finding(check.finding(vec![cases[index].clone()], complaint)))
    }

    fn expect_refusal(&self, kind: ErrorKind, error: impl fmt::Display) -> Result<(), CorpusError> {
        if matches!(&self.expected, Some(Expected::Refusal(name)) if name == kind.name()) {
            return Ok(());
        }
        Err(CorpusError::file(&self.name, format!("it is refused as `{}`: {error}", kind.name())))
    }
}

/// Splits `text` into answers with single spaces between their tokens. It fails unless there are as
/// many as `cases`.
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
    Complaint::new(reason, answers)
}
