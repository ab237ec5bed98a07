//! The outcome of `verify`, as a table and as JSON.

use std::fmt;

use serde::Serialize;
use serde_json::{Map, Value};

use crate::check::Check;
use crate::check::corpus::CorpusError;
use crate::cli::Outcome;
use crate::cli::console::{BAD, GOOD};
use crate::cli::error::Error;
use crate::jobs::verify::{Shard, Tally};
use crate::model::{Engine, Role, print_cases};
use crate::support::text::{self, counted, grouped};

/// What has been checked so far, and the faults. Its fields are those of `--json`, which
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
    /// The first of the `findings`.
    finding: Option<Fault>,
    findings: Vec<Fault>,
    /// The files that could not be checked, whose errors have been shown.
    #[serde(skip)]
    unchecked_files: usize,
}

/// How much of a stage there was time for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    Whole,
    /// Some cases of a stage that has no set length.
    Enough,
    /// No case, or fewer than were asked for.
    TooLittle,
}

#[derive(Debug, Serialize)]
struct Stage {
    puzzle: String,
    kind: &'static str,
    source: String,
    cases: u64,
    blocked: u64,
    /// Each engine, variants included, with the cases that it took.
    engines: Map<String, Value>,
    /// The same without the variants, for people.
    #[serde(skip)]
    summary: String,
    #[serde(skip)]
    is_complete: bool,
    #[serde(skip)]
    extent: Extent,
}

#[derive(Clone, Debug, Serialize)]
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

#[derive(Clone, Debug, Serialize)]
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
    /// Small files, cut at every offset.
    Edges,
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
            Self::Edges => "edges",
            Self::Large => "large",
            Self::File(_) | Self::Answered(_) => "file",
            Self::Scenarios(_) => "scenarios",
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Corpus | Self::Generated | Self::Edges | Self::Large => f.write_str(self.kind()),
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
        Self {
            ok: true,
            cases: 0,
            seed,
            shard,
            complete: true,
            checked: Vec::new(),
            finding: None,
            findings: Vec::new(),
            unchecked_files: 0,
        }
    }

    pub(super) fn has_fault(&self) -> bool {
        self.finding.is_some()
    }

    pub(super) fn has_checked_something(&self) -> bool {
        !self.checked.is_empty() || self.has_fault()
    }

    pub(super) fn add_unchecked_file(&mut self) {
        (self.ok, self.complete, self.unchecked_files) = (false, false, self.unchecked_files + 1);
    }

    pub(super) fn outcome(&self) -> Result<Outcome, Error> {
        match self.checked.iter().find(|stage| stage.extent == Extent::TooLittle) {
            _ if self.unchecked_files > 0 => Ok(Outcome::CouldNotRun),
            _ if self.has_fault() => Ok(Outcome::FaultFound),
            Some(Stage { puzzle, source, cases, .. }) => Err(Error::Other(format!(
                "time ran out after {} of `{source}` for {puzzle}, which is too soon for a verdict; allow more with --time",
                counted(*cases, "case")
            ))),
            None => Ok(Outcome::Fine),
        }
    }

    pub(super) fn add(
        &mut self,
        check: &Check,
        source: Source,
        tally: &Tally,
        extent: Extent,
        fault: Option<CorpusError>,
    ) {
        let puzzle = check.puzzle().name();
        let taken = || check.engines().iter().zip(tally.taken.iter().copied());
        let is_shown = |(engine, cases): &(&Engine, u64)| match engine.role {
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
        // Generated cases never run out, but a sweep that is cut short is not what its name says.
        let is_complete = extent == Extent::Whole
            || extent == Extent::Enough && !matches!(source, Source::Sweep { .. });
        self.checked.push(Stage {
            puzzle: puzzle.to_owned(),
            kind: source.kind(),
            source: source.to_string(),
            cases: tally.cases,
            blocked: tally.blocked,
            engines: taken().map(|(engine, cases)| (engine.name.clone(), cases.into())).collect(),
            summary: summary.join(", "),
            is_complete,
            extent,
        });
        self.cases += tally.cases;
        self.complete &= is_complete;
        self.ok &= fault.is_none() && extent != Extent::TooLittle;
        self.findings.extend(fault.map(|fault| Fault::new(puzzle, &fault)));
        self.finding = self.finding.take().or_else(|| self.findings.first().cloned());
    }

    pub(super) fn text(&self) -> String {
        if self.has_fault() {
            let mut parts = Vec::from_iter(
                self.findings.iter().map(|it| format!("{BAD}fault{BAD:#} in {}", it.text)),
            );
            if self.checked.len() > 1 && self.checked.iter().all(|stage| stage.kind == "file") {
                let files = counted(self.checked.len(), "file");
                parts
                    .push(format!("{BAD}wrong{BAD:#}: {} of {files}", grouped(parts.len() as u64)));
            }
            return parts.join(if parts.iter().any(|it| it.contains('\n')) {
                "\n\n"
            } else {
                "\n"
            });
        }
        let mut rows = vec![["puzzle", "checked", "cases", "engines"].map(String::from).to_vec()];
        rows.extend(self.checked.iter().map(|stage| {
            let source =
                stage.source.clone() + if stage.is_complete { "" } else { " (time ran out)" };
            vec![stage.puzzle.clone(), source, grouped(stage.cases), stage.summary.clone()]
        }));
        let (table, cases) = (text::table(&rows, &[2]), counted(self.cases, "case"));
        if !self.ok {
            return table;
        }
        let shard = self.shard.as_ref().map(|shard| format!(", shard {shard}")).unwrap_or_default();
        let agree = format!("the engines agree on {cases} (seed {}{shard})", self.seed);
        let blocked = match self.checked.iter().map(|stage| stage.blocked).sum() {
            0_u64 => String::new(),
            blocked => format!("; left out {} with a blocked end", counted(blocked, "scenario")),
        };
        format!("{table}\n{GOOD}ok{GOOD:#}: {agree}{blocked}")
    }
}

impl Fault {
    fn new(puzzle: &str, error: &CorpusError) -> Self {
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
