//! The outcome of `verify`, as a table and as JSON.

use std::fmt;

use serde_json::{Value, json};

use crate::case::print_cases;
use crate::check::Check;
use crate::cli::console::{BAD, GOOD};
use crate::corpus::CorpusError;
use crate::engine::{Engine, Role};
use crate::puzzle::Puzzle;
use crate::verify::{Shard, Tally};
use crate::words::{self, counted, grouped};

/// What has been checked so far, and the first fault.
#[derive(Debug)]
pub(in crate::cli) struct Report {
    seed: u64,
    /// As the user gave it: `I/N`.
    shard: Option<String>,
    stages: Vec<Stage>,
    /// As text and as JSON.
    fault: Option<(String, Value)>,
}

/// Where the cases of a stage come from.
#[derive(Debug)]
pub(super) enum Source {
    Corpus,
    Sweep {
        cells: usize,
    },
    Generated,
    /// The cases of recipes.
    Large,
    File(String),
}

impl Source {
    /// The name for programs.
    fn kind(&self) -> &'static str {
        match self {
            Self::Corpus => "corpus",
            Self::Sweep { .. } => "sweep",
            Self::Generated => "generated",
            Self::Large => "large",
            Self::File(_) => "file",
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Corpus | Self::Generated | Self::Large => f.write_str(self.kind()),
            Self::Sweep { cells } => write!(f, "all up to {cells} cells"),
            Self::File(name) => f.write_str(name),
        }
    }
}

#[derive(Debug)]
struct Stage {
    puzzle: &'static str,
    source: Source,
    cases: u64,
    is_complete: bool,
    /// Each engine, variants included, with the cases that it took.
    engines: Vec<(String, u64)>,
    /// The same without the variants, for people.
    summary: String,
}

impl Report {
    pub(super) fn new(seed: u64, shard: Option<Shard>) -> Self {
        let shard = shard.map(|Shard { index, count }| format!("{}/{count}", index + 1));
        Self { seed, shard, stages: Vec::new(), fault: None }
    }

    pub(super) fn has_fault(&self) -> bool {
        self.fault.is_some()
    }

    pub(super) fn add<P: Puzzle>(
        &mut self,
        check: &Check<P>,
        source: Source,
        tally: &Tally,
        fault: Option<CorpusError<P>>,
    ) {
        let puzzle = P::FORMAT.name;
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
        let engines = taken().map(|(engine, cases)| (engine.name.clone(), cases)).collect();
        let Tally { cases, is_complete, .. } = *tally;
        self.stages.push(Stage {
            puzzle,
            source,
            cases,
            is_complete,
            engines,
            summary: summary.join(", "),
        });
        self.fault = fault.map(|fault| {
            let json = match &fault {
                CorpusError::Finding(finding) => json!({
                    "puzzle": puzzle,
                    "reason": finding.reason(),
                    "input": print_cases(finding.cases()),
                    "answers": Value::from_iter(finding.complaint.answers.clone()),
                    "recipe": finding.recipe,
                }),
                file => json!({ "puzzle": puzzle, "reason": file.to_string() }),
            };
            (fault.to_string(), json)
        });
    }

    fn cases(&self) -> u64 {
        self.stages.iter().map(|stage| stage.cases).sum()
    }

    fn is_complete(&self) -> bool {
        self.stages.iter().all(|stage| stage.is_complete)
    }

    pub(super) fn text(&self) -> String {
        if let Some((fault, _)) = &self.fault {
            return format!("{BAD}fault{BAD:#} in {fault}");
        }
        let mut rows = vec![["puzzle", "checked", "cases", "engines"].map(String::from).to_vec()];
        rows.extend(self.stages.iter().map(|stage| {
            let source = format!(
                "{}{}",
                stage.source,
                if stage.is_complete { "" } else { " (time ran out)" }
            );
            vec![stage.puzzle.to_owned(), source, grouped(stage.cases), stage.summary.clone()]
        }));
        let (table, cases) = (words::table(&rows, &[2]), counted(self.cases(), "case"));
        let shard = self.shard.as_ref().map(|shard| format!(", shard {shard}")).unwrap_or_default();
        let agree = format!("the engines agree on {cases} (seed {}{shard})", self.seed);
        let caveat = if self.is_complete() { "" } else { ", but time ran out before the rest" };
        format!("{table}\n{GOOD}ok{GOOD:#}: {agree}{caveat}")
    }

    pub(super) fn json(&self) -> Value {
        let stages = self.stages.iter().map(|stage| {
            json!({
                "puzzle": stage.puzzle,
                "kind": stage.source.kind(),
                "source": stage.source.to_string(),
                "cases": stage.cases,
                "engines": Value::from_iter(stage.engines.clone()),
            })
        });
        json!({
            "ok": self.fault.is_none(),
            "cases": self.cases(),
            "seed": self.seed,
            "shard": self.shard,
            "complete": self.is_complete(),
            "checked": Value::from_iter(stages),
            "finding": self.fault.as_ref().map(|(_, json)| json),
        })
    }
}
