//! The mutants that cargo-mutants lists, and what can become of one.

use std::collections::HashMap;
use std::ops::Range;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::copy::Project;

#[derive(Debug, Deserialize)]
pub struct Mutant {
    /// Its place and its change, as `exclude_re` in `.cargo/mutants.toml` sees them.
    pub name: String,
    pub file: PathBuf,
    pub genre: Genre,
    pub replacement: String,
    span: Span,
    /// A name that stays the same when lines move, and changes with the mutant's own line.
    #[serde(skip)]
    pub key: String,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
pub enum Genre {
    FnValue,
    BinaryOperator,
    UnaryOperator,
    MatchArm,
    MatchArmGuard,
    StructField,
}

#[derive(Debug, Deserialize)]
struct Span {
    start: Position,
    end: Position,
}

/// Both count from 1, the column in characters.
#[derive(Clone, Copy, Debug, Deserialize)]
struct Position {
    line: usize,
    column: usize,
}

impl Mutant {
    /// What `cargo mutants --list` gives with these options.
    pub fn list(options: &[String], project: &Project) -> Result<Vec<Self>> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["mutants", "--list", "--json"]).args(options).stderr(Stdio::inherit());
        let output = cargo.output().context("cannot run cargo")?;
        ensure!(output.status.success(), "{cargo:?} fails; is cargo-mutants installed?");
        let mut mutants: Vec<Self> = serde_json::from_slice(&output.stdout)?;
        let mut ordinals = HashMap::new();
        for mutant in &mut mutants {
            let line = project.source(&mutant.file)?.lines().nth(mutant.span.start.line - 1);
            let (_, change) = mutant.name.split_once(": ").context("a mutant has no place")?;
            let key = format!("{:?}\t{change}\t{}", mutant.file, line.unwrap_or_default().trim());
            let ordinal = ordinals.entry(key.clone()).and_modify(|count| *count += 1).or_insert(0);
            mutant.key = format!("{key}\t{ordinal}");
        }
        Ok(mutants)
    }

    /// The bytes of `source` that it replaces.
    pub fn bytes(&self, source: &str) -> Range<usize> {
        let offset = |Position { line, column }| {
            let start: usize = source.split_inclusive('\n').take(line - 1).map(str::len).sum();
            start + source[start..].chars().take(column - 1).map(char::len_utf8).sum::<usize>()
        };
        offset(self.span.start)..offset(self.span.end)
    }

    /// Mutants with the same value here are close together, and so tend to fail the same tests.
    pub fn neighbourhood(&self) -> (&PathBuf, usize) {
        (&self.file, self.span.start.line / 24)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Caught,
    Timeout,
    /// The compiler refuses it.
    Unviable,
    /// It cannot be switched on as the program runs, as when it changes a constant or a type.
    Untried,
    /// Every test that runs it passes.
    Survived,
    /// No test runs it.
    Unreached,
}

impl Verdict {
    pub const ALL: [Self; 6] = [
        Self::Caught,
        Self::Timeout,
        Self::Unviable,
        Self::Untried,
        Self::Survived,
        Self::Unreached,
    ];

    pub fn is_a_miss(self) -> bool {
        matches!(self, Self::Survived | Self::Unreached)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Caught => "caught",
            Self::Timeout => "timeout",
            Self::Unviable => "unviable",
            Self::Untried => "untried",
            Self::Survived => "survived",
            Self::Unreached => "unreached",
        }
    }
}
