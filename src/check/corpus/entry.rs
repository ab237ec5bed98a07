//! One input of a corpus, held to what is expected of it.

use std::fmt;

use super::CorpusError;
use crate::cases::recipe::Recipe;
use crate::check::{Agreement, Check, Finding, Rigour};
use crate::model::{ErrorKind, Limits, objection};
use crate::support::text::quoted;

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

    /// Whether the solvers that were added to `check` got any of it.
    pub(super) fn has_tried_added_solvers(&self, check: &Check) -> bool {
        match self {
            Self::Cases(agreements) => agreements.iter().any(|it| it.suits_added_solvers),
            Self::Recipe(engines) => engines.iter().any(|&index| index >= check.own_engines),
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
        let engines = check.recipe(&recipe, 1).map_err(|it| it.kept_in(&self.name))?;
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
        let finding = |finding: Finding| CorpusError::from(finding.kept_in(&self.name));
        let agreements = check.agreements(&cases, Rigour::Full).map_err(finding)?;
        if self.input.len() <= MOST_BYTES_AT_EDGES {
            check.edges(&cases).map_err(finding)?;
        }
        // A stored answer is a second opinion, but a case that no engine takes has not even a first.
        if let Some(untaken) = agreements.iter().find(|it| !it.is_confirmed && it.answer.is_none())
        {
            return Err(CorpusError::file(&self.name, check.why_unconfirmed(untaken)));
        }
        let mut answers = Vec::new();
        for (case, Agreement { answer, .. }) in cases.iter().zip(&agreements) {
            // Statements do give samples beyond their own limits, and some limits are kept as promises.
            let is_a_sample =
                matches!(expected, Expected::Answers(_)) && case.within(Limits::Contest).is_err();
            let Some(answer) =
                answer.clone().or_else(|| is_a_sample.then(|| case.answer().ok())?)
            else {
                let error = case.broken_promise();
                return self.expect_refusal(error.kind(), error).map(|()| agreements);
            };
            answers.push(answer);
        }
        let unfit = |reason: String| CorpusError::file(&self.name, reason);
        let text = match expected {
            Expected::Answers(text) => text,
            Expected::Refusal(kind) => {
                return Err(unfit(format!("it is accepted, not refused as {}", quoted(kind))));
            }
        };
        match objection(&cases, &answers, text.as_bytes()).map_err(|it| unfit(it.to_string()))? {
            None => Ok(agreements),
            Some(why) => Err(unfit(format!("its .ans file differs from the engines: {why}"))),
        }
    }

    fn expect_refusal(&self, kind: ErrorKind, error: impl fmt::Display) -> Result<(), CorpusError> {
        if matches!(&self.expected, Some(Expected::Refusal(name)) if name == kind.name()) {
            return Ok(());
        }
        Err(CorpusError::file(&self.name, format!("it is refused as `{}`: {error}", kind.name())))
    }
}
