//! The outcome of `verify`, as a table and as JSON.

use std::fmt;

use serde::Serialize;
use serde_json::{Map, Value};

use crate::check::Check;
use crate::check::corpus::CorpusError;
use crate::cli::console::{BAD, GOOD};
use crate::jobs::verify::{Shard, Tally};
use crate::model::{AnyPuzzle, Engine, Role, print_cases};
use crate::support::text::{self, counted, grouped};

/// What has been checked so far, and the first fault. Its fields are those of `--json`, which
/// `docs/commands.md` defines and programs rely on.
#[derive(Debug, Serialize)]
pub(in crate::cli) struct Report {
    ok: bool,
    cases: u64,
    seed: u64,
    /// As the user gave it: `I/N`.
    shard: Option<String>,
    complete: bool,
    checked: Vec<Stage>,
    finding: Option<Fault>,
}

#[derive(Debug, Serialize)]
struct Stage {
    puzzle: String,
    kind: &'static str,
    source: String,
    cases: u64,
    /// Each engine, variants included, with the cases that it took.
    engines: Map<String, Value>,
    /// The same without the variants, for people.
    #[serde(skip)]
    summary: String,
    #[serde(skip)]
    is_complete: bool,
}

#[derive(Debug, Serialize)]
struct Fault {
    puzzle: String,
    reason: String,
    /// There is none if a file is to blame: its form, its stored answers or its lengths.
    #[serde(flatten)]
    failure: Option<Failure>,
    /// The whole report, for people.
    #[serde(skip)]
    text: String,
}

#[derive(Debug, Serialize)]
struct Failure {
    input: String,
    answers: Map<String, Value>,
    recipe: Option<String>,
}

/// Where the cases of a stage come from.
#[derive(Debug)]
pub(super) enum Source {
    Corpus,
    Sweep {
        cells: usize,
        is_narrowed: bool,
    },
    Generated,
    /// The cases of recipes.
    Large,
    File(String),
    /// A file of cases, with the answers that are stored beside it.
    Answered(String),
    Scenarios(String),
}

impl Source {
    /// The name for programs.
    fn kind(&self) -> &'static str {
        match self {
            Self::Corpus => "corpus",
            Self::Sweep { .. } => "sweep",
            Self::Generated => "generated",
            Self::Large => "large",
            Self::File(_) | Self::Answered(_) => "file",
            Self::Scenarios(_) => "scenarios",
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Corpus | Self::Generated | Self::Large => f.write_str(self.kind()),
            Self::Sweep { cells, is_narrowed: true } => {
                write!(f, "up to {cells} cells, with few symbols and values")
            }
            Self::Sweep { cells, .. } => write!(f, "all up to {cells} cells"),
            Self::File(name) => f.write_str(name),
            Self::Answered(name) => write!(f, "{name} and its answers"),
            Self::Scenarios(name) => write!(f, "{name} and its lengths"),
        }
    }
}

impl Report {
    pub(super) fn new(seed: u64, shard: Option<Shard>) -> Self {
        let shard = shard.map(|Shard { index, count }| format!("{}/{count}", index + 1));
        Self { ok: true, cases: 0, seed, shard, complete: true, checked: Vec::new(), finding: None }
    }

    pub(super) fn has_fault(&self) -> bool {
        !self.ok
    }

    pub(super) fn add<P: AnyPuzzle>(
        &mut self,
        check: &Check<P>,
        source: Source,
        tally: &Tally,
        fault: Option<CorpusError<P>>,
    ) {
        let puzzle = check.puzzle().name();
        let taken = || check.engines().iter().zip(tally.taken.iter().copied());
        let is_shown = |(engine, cases): &(&Engine<P>, u64)| match engine.role {
            Role::Independent => *cases > 0 || tally.has_absences || tally.cases == 0,
            Role::Reserve => tally.has_absences,
            Role::Variant | Role::NarrowVariant => false,
        };
        let mut summary: Vec<_> = (taken().filter(is_shown))
            .map(|(engine, cases)| match cases == tally.cases {
                true => engine.name.clone(),
                false => format!("{} (only {})", engine.name, grouped(cases)),
            })
            .collect();
        if summary.len() == 1 {
            summary.push("known answers".to_owned());
        }
        self.checked.push(Stage {
            puzzle: puzzle.to_owned(),
            kind: source.kind(),
            source: source.to_string(),
            cases: tally.cases,
            engines: taken().map(|(engine, cases)| (engine.name.clone(), cases.into())).collect(),
            summary: summary.join(", "),
            is_complete: tally.is_complete,
        });
        self.cases += tally.cases;
        self.complete &= tally.is_complete;
        self.ok &= fault.is_none();
        self.finding = fault.map(|fault| Fault::new(puzzle, &fault));
    }

    pub(super) fn text(&self) -> String {
        if let Some(fault) = &self.finding {
            return format!("{BAD}fault{BAD:#} in {}", fault.text);
        }
        let mut rows = vec![["puzzle", "checked", "cases", "engines"].map(String::from).to_vec()];
        rows.extend(self.checked.iter().map(|stage| {
            let source =
                stage.source.clone() + if stage.is_complete { "" } else { " (time ran out)" };
            vec![stage.puzzle.clone(), source, grouped(stage.cases), stage.summary.clone()]
        }));
        let (table, cases) = (text::table(&rows, &[2]), counted(self.cases, "case"));
        let shard = self.shard.as_ref().map(|shard| format!(", shard {shard}")).unwrap_or_default();
        let agree = format!("the engines agree on {cases} (seed {}{shard})", self.seed);
        let caveat = if self.complete { "" } else { ", but time ran out before the rest" };
        format!("{table}\n{GOOD}ok{GOOD:#}: {agree}{caveat}")
    }
}

impl Fault {
    fn new<P: AnyPuzzle>(puzzle: &str, error: &CorpusError<P>) -> Self {
        let (puzzle, text) = (puzzle.to_owned(), error.to_string());
        let CorpusError::Finding(finding) = error else {
            return Self { puzzle, reason: text.clone(), failure: None, text };
        };
        let answers = finding.complaint.answers.iter().cloned();
        let failure = Failure {
            input: print_cases(finding.cases()),
            answers: answers.map(|(engine, answer)| (engine, answer.into())).collect(),
            recipe: finding.recipe.clone(),
        };
        Self { puzzle, reason: finding.reason().to_owned(), failure: Some(failure), text }
    }
}
