//! From the text of a puzzle file to a puzzle, or to the first mistake in it.

mod cells;
mod document;
mod function;
mod input;
mod judge;
mod limits;
mod lines;
mod output;
mod rules;
mod samples;
#[cfg(test)]
pub(crate) mod tests;

use std::io::Read;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use self::document::{Table, Value};
use super::described::{Derived, definition};
use crate::cases::read::InputFile;
use crate::cases::read::decoded;
use crate::model::expression::Name;
use crate::model::{CorpusFile, Definition, ErrorKind, Field, InputError, Puzzle};
use crate::support::text::inert_lines;
use crate::support::text::shown;

/// The most bytes in a puzzle file.
pub(crate) const MOST_BYTES: usize = 256 << 10;

/// The tolerance of a file that has a `unit` and states none.
const TOLERANCE_OF_UNITS: f64 = 1e-6;

/// Each table, with its keys. The first is the file itself.
const TABLES: [(&str, &[&str]); 9] = [
    ("", &["title", "judge", "input", "cells", "walker", "move", "hazard", "output", "sample"]),
    (
        "input",
        &[
            "cases",
            "most_cases",
            "blank_between",
            "blank_between_layers",
            "lines",
            "limits",
            "count_from",
            "promises",
            "words",
            "distinct",
            "function",
            "tolerance",
        ],
    ),
    (
        "cells",
        &["open", "wall", "once", "twice", "some", "pairs", "other", "spaced", "walled", "doors"],
    ),
    ("walker", &["start", "goal", "memory", "initial", "most", "find"]),
    ("move", &["name", "by", "length", "onto", "if", "cost", "set"]),
    ("hazard", &["from", "onto"]),
    ("output", &["found", "none", "heading", "blank_between", "any_route", "unit"]),
    ("sample", &["input", "output"]),
    ("judge", &["time", "memory", "java", "python"]),
];

fn keys_of(table: &str) -> &'static [&'static str] {
    TABLES.iter().find(|(name, _)| *name == table).expect("the table is listed").1
}

/// The first table that has this key.
fn home_of(key: &str) -> Option<&'static str> {
    TABLES.iter().find(|(_, keys)| keys.contains(&key)).map(|&(table, _)| table)
}

/// Where a puzzle file comes from.
pub(crate) struct Origin<'a> {
    /// The puzzle's name in messages.
    pub(crate) name: &'a str,
    /// What stands for it on the command line, if anything does.
    pub(crate) argument: Option<String>,
    /// Whether a file with rules must have a sample. Only one that was drawn at random need not.
    pub(crate) needs_a_sample: bool,
    /// Whether the engines are held to the samples now. The tests and `verify` do that for the shipped files.
    pub(crate) checks_samples: bool,
    /// The puzzle's corpus, besides its samples.
    pub(crate) regressions: Vec<CorpusFile>,
}

impl<'a> Origin<'a> {
    pub(crate) fn named(name: &'a str) -> Self {
        Self {
            name,
            argument: None,
            needs_a_sample: true,
            checks_samples: true,
            regressions: Vec::new(),
        }
    }
}

impl Puzzle {
    /// Reads the puzzle file at `path`, for which `argument` stands on the command line.
    pub(crate) fn load(path: &Path, argument: Option<String>) -> Result<Self, InputError> {
        let mut bytes = Vec::new();
        InputFile::open(path)?.file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        let name = &shown(path.file_stem().unwrap_or_default());
        load(&bytes, Origin { argument, ..Origin::named(name) })
    }
}

/// Reads the text of a puzzle file.
impl FromStr for Puzzle {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        load(text.as_bytes(), Origin::named("puzzle"))
    }
}

pub(crate) fn load(bytes: &[u8], origin: Origin<'_>) -> Result<Puzzle, InputError> {
    if bytes.len() > MOST_BYTES {
        let message = format!("a puzzle file has at most {} KiB", MOST_BYTES >> 10);
        return Err(InputError::new(ErrorKind::PuzzleFile, message));
    }
    let source = decoded(bytes).replace("\r\n", "\n").replace('\r', "\n");
    let root = document::parse(&source)?;
    let file = Value::root(&source, &root).table(keys_of(""))?;
    let table = |name| file.read(name, |value| value.table(keys_of(name)));
    let (cells, walker, output) = (table("cells")?, table("walker")?, table("output")?);
    let input = table("input")?.ok_or_else(|| {
        InputError::new(
            ErrorKind::PuzzleFile,
            "the file lacks `[input]`; `gridproof init SAMPLE` drafts one",
        )
    })?;

    let wide = cells.map(|it| cells::wide(it, input)).transpose()?.flatten();
    let is_json = input.get("function").is_some();
    let (mut shape, mut notes) = (cells::shape(origin.name, cells, wide, is_json)?, Vec::new());
    input::read(input, wide, &mut shape, &mut notes)?;
    shape.comparison.tolerance = tolerance(input, output)?;
    let promises = input.read("promises", |it| rules::promises(it, &shape, walker.is_some()))?;
    shape.promises.extend(promises.into_iter().flatten());
    shape.queries = walker.map(|it| rules::queries(it, &shape)).transpose()?.flatten();
    let is_queried =
        |it| shape.queries.is_some() && shape.list_of(Name::Column(it)) == shape.queries;
    let is_unread = |field| matches!(field, Field::Column(it) if !is_queried(it));
    if let Some(output) = output.filter(|_| shape.fields().any(is_unread)) {
        let message = "rules read a list only as queries, which `start` or `goal` must name; for other lists and words, leave out `[output]` and use --reference";
        return Err(output.whole.error_at_key(message));
    }
    let needs_a_walker = ["move", "hazard", "output"].into_iter().find_map(|key| file.get(key));
    let rules = match (walker, needs_a_walker) {
        (Some(walker), _) => Some(rules::rulebook(file, walker, &shape)?),
        (None, Some(part)) => {
            return Err(part.error_at_key(format!("`{}` needs a `[walker]`", part.key)));
        }
        (None, None) => None,
    };
    let templates = output
        .zip(rules.as_ref())
        .map(|(output, rules)| output::templates(output, &shape, rules))
        .transpose()?;
    let samples =
        file.read("sample", |value| samples::read(value, output.is_some()))?.unwrap_or_default();
    function::follow(samples.first(), &mut shape)?;
    if let Some(output) = output.filter(|_| samples.is_empty() && origin.needs_a_sample) {
        return Err(output
            .whole
            .error_at_key("a file with rules needs a `[[sample]]`, to hold them to"));
    }

    let rules = rules.map(Arc::new);
    let derived = rules.clone().map(|rules| Derived { rules, templates });
    let basic = definition(derived, &shape);
    let usual_limits = if shape.function.is_some() { function::LIMITS } else { basic.judge };
    let definition = Definition {
        title: file.read("title", Value::text)?.map(|title| inert_lines(title.as_bytes(), 1)),
        judge: table("judge")?.map_or(Ok(usual_limits), judge::limits)?,
        argument: origin.argument,
        #[cfg(test)]
        source: Some(source.clone()),
        corpus: samples::corpus(&samples).into_iter().chain(origin.regressions).collect(),
        notes,
        ..basic
    };
    let puzzle = Puzzle::new(shape, definition);
    if origin.checks_samples {
        samples::check(&samples, &puzzle, rules.as_deref())?;
    }
    Ok(puzzle)
}

/// By how much the numbers in outputs may differ. Costs in a unit are decimals, which are never exact.
fn tolerance(input: Table<'_>, output: Option<Table<'_>>) -> Result<Option<f64>, InputError> {
    let given = input.read("tolerance", |value| {
        let tolerance = value.as_float().filter(|it| (0.0..1.0).contains(it));
        tolerance.ok_or_else(|| value.expected("a number from 0 to below 1, such as 1e-6"))
    })?;
    Ok(given.or(output.and_then(|it| it.get("unit")).map(|_| TOLERANCE_OF_UNITS)))
}
