//! The draft for a function, from examples that give its arguments in JSON.

use std::collections::BTreeSet;

use super::Sample;
use super::roles::{OPEN, WALLS};
use super::text::{
    HEADING, LIMITS_ARE_GUESSED, POINTS_ARE_GUESSED, PROMISES, block, escaped, guessed_kinds, range,
};
use crate::cases::read::{Argument, split_arguments};
use crate::model::Comparison;
use crate::model::expression::is_reserved;

/// The names of lists that are no grid, though their items are equally long.
const LISTS: [&str; 9] =
    ["edges", "queries", "points", "positions", "cells", "obstacles", "guards", "walls", "mines"];

/// A grid with so many different numbers, or one so high, holds heights or costs.
const MANY_NUMBERS: usize = 4;

/// An argument's tokens.
struct Value<'a>(Vec<&'a str>);

impl<'a> Value<'a> {
    fn of(argument: &'a Argument) -> Self {
        let tokens = Comparison { is_json: true, tolerance: None }.tokens(argument.json.as_bytes());
        Self(tokens.map(|it| str::from_utf8(it).expect("it was cut at ASCII")).collect())
    }

    fn depth(&self) -> usize {
        self.0.iter().take_while(|it| **it == "[").count()
    }

    fn atoms(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().copied().filter(|it| !["[", "]"].contains(it))
    }

    fn has_strings(&self) -> bool {
        self.atoms().any(|it| it.starts_with('"'))
    }

    /// The lists within it, or the characters of its strings. A single list or string is one such row.
    fn rows(&self) -> Vec<Vec<String>> {
        let unquoted = |atom: &str| {
            atom.strip_prefix('"')
                .and_then(|it| it.strip_suffix('"'))
                .unwrap_or(atom)
                .replace("\\\\", "\\")
        };
        if self.depth() < 2 && self.has_strings() {
            return self
                .atoms()
                .map(|it| unquoted(it).chars().map(String::from).collect())
                .collect();
        }
        let lists = self.0.split(|it| ["[", "]"].contains(it)).filter(|it| !it.is_empty());
        lists.map(|list| list.iter().map(|it| unquoted(it)).collect()).collect()
    }

    fn is_a_rectangle(&self) -> bool {
        let rows = self.rows();
        self.depth() + usize::from(self.has_strings()) >= 2
            && rows.iter().all(|it| it.len() == rows[0].len())
            && !rows.is_empty()
    }
}

/// Whether `text` has a function's arguments.
pub(super) fn is_an_example(text: &str) -> bool {
    let is_a_list = |it: &Argument| it.json.starts_with("[[") || it.json.starts_with("[\"");
    let arguments = split_arguments(text);
    let is_json = |it: &Argument| it.json.starts_with(['[', '"']) || it.json.parse::<i64>().is_ok();
    // A row of a grid may look like a list, but the lines above it give its size.
    arguments.first().is_some_and(|it| it.name.is_some() && is_json(it))
        || arguments.iter().all(is_json)
            && arguments.len() <= text.lines().count()
            && arguments.iter().any(|it| {
                is_a_list(it) && it.json.contains(|it: char| it == '"' || it.is_ascii_digit())
            })
}

/// Each example in `sample`, which may be pasted with its `Output:`.
fn examples(sample: &Sample) -> Vec<Sample> {
    let example = |text: &str| match text.split_once("Output") {
        Some((input, rest)) => Sample {
            input: input.to_owned(),
            output: split_arguments(rest.trim_start_matches([':', '：']))
                .into_iter()
                .next()
                .map(|it| it.json),
        },
        None => Sample { input: text.to_owned(), output: sample.output.clone() },
    };
    let parts = sample.input.split("Input").skip(usize::from(sample.input.contains("Input")));
    parts.map(|it| example(it.trim_start_matches([':', '：']))).collect()
}

/// What is written for the arguments so far.
#[derive(Default)]
struct Draft {
    lines: Vec<String>,
    limits: Vec<String>,
    words: Vec<String>,
    cells: Vec<String>,
    /// The grid's sides in each example, once it has been met.
    sides: Vec<[i64; 2]>,
    has_points: bool,
}

pub(super) fn write(samples: &[Sample]) -> Result<String, String> {
    let examples = Vec::from_iter(samples.iter().flat_map(examples));
    let calls = Vec::from_iter(examples.iter().map(|it| split_arguments(&it.input)));
    if calls.iter().any(|it| it.len() != calls[0].len() || it.is_empty()) {
        return Err("the examples differ in the number of their arguments".to_owned());
    }
    let mut draft = Draft::default();
    for (index, argument) in calls[0].iter().enumerate() {
        let name = match argument.name.clone() {
            Some(name) if is_reserved(&name) || ["side", "route", "blank"].contains(&&*name) => {
                name + "_"
            }
            name => name.unwrap_or_else(|| format!("argument{}", index + 1)),
        };
        let values = Vec::from_iter(calls.iter().map(|it| Value::of(&it[index])));
        draft.add(&name, &values).ok_or_else(|| {
            format!("argument {} is no grid, number, string or list of those, or has only empty examples", index + 1)
        })?;
    }

    let mut lines = Vec::from(
        [
            HEADING,
            "",
            "[input]",
            "# GUESS: an example does not name the function. Copy its name from the site.",
            "function = \"solve\"",
        ]
        .map(String::from),
    );
    lines.push(format!("lines = {}", block(draft.lines.iter().map(String::as_str))));
    if draft.has_points {
        lines.push(POINTS_ARE_GUESSED.to_owned());
    }
    lines.push("count_from = 0".to_owned());
    if !draft.sides.is_empty() && draft.sides.iter().all(|[rows, cols]| rows == cols) {
        lines.push("# GUESS: the grid need not be square. If it must, give limits for `side` in place of `rows` and `cols`.".to_owned());
    }
    lines.push(format!("{LIMITS_ARE_GUESSED}\nlimits = {{ {} }}", draft.limits.join(", ")));
    if !draft.words.is_empty() {
        lines.push(format!(
            "# GUESS: add the letters that the examples lack.\nwords = {{ {} }}",
            draft.words.join(", ")
        ));
    }
    lines.push(PROMISES.to_owned());
    lines.extend(draft.cells);
    for (call, Sample { output, .. }) in calls.iter().zip(&examples) {
        lines.push(format!(
            "\n[[sample]]\ninput = {}",
            block(call.iter().map(|it| it.json.as_str()))
        ));
        lines.extend(output.iter().map(|it| format!("output = {}", block(it.trim().lines()))));
    }
    Ok(lines.join("\n") + "\n")
}

impl Draft {
    /// Describes the argument `name`, which has these `values` in the examples.
    fn add(&mut self, name: &str, values: &[Value<'_>]) -> Option<()> {
        let typical = values.iter().find(|it| it.atoms().next().is_some())?;
        let rows = Vec::from_iter(values.iter().flat_map(Value::rows));
        let lengths =
            |lengths: &mut dyn Iterator<Item = usize>| lengths.map(|it| it as i64).collect();
        let (count, widths): (Vec<_>, Vec<_>) = (
            lengths(&mut values.iter().map(|it| it.rows().len())),
            lengths(&mut rows.iter().map(Vec::len)),
        );
        let numbers = |at: Option<usize>| {
            let cells = rows.iter().flat_map(|row| at.map_or(&row[..], |at| &row[at..=at]));
            cells.map(|it| it.parse().ok()).collect::<Option<Vec<i64>>>()
        };
        let is_inside = |(value, sides): (&Value<'_>, &[i64; 2])| {
            let is_a_cell = |row: &Vec<String>| {
                row.len() == 2
                    && row
                        .iter()
                        .zip(sides)
                        .all(|(it, &side)| it.parse().is_ok_and(|it| (0..side).contains(&it)))
            };
            value.rows().iter().all(is_a_cell)
        };
        let are_points = !self.sides.is_empty() && values.iter().zip(&self.sides).all(is_inside);
        let (point, items) = (format!("[{name}.row,{name}.col]"), format!("{name}_count"));
        let line = match typical.depth() {
            _ if self.sides.is_empty()
                && !LISTS.contains(&name)
                && values.iter().all(Value::is_a_rectangle) =>
            {
                self.sides = values
                    .iter()
                    .map(|it| [it.rows().len(), it.rows()[0].len()].map(|it| it as i64))
                    .collect();
                self.limits.extend([range("rows", count, 1), range("cols", widths, 1)]);
                self.cells = cells(
                    rows.iter().flatten().map(String::as_str).collect(),
                    typical.has_strings(),
                )?;
                "grid".to_owned()
            }
            depth @ (0 | 1) if typical.has_strings() => {
                let letters = String::from_iter(BTreeSet::from_iter(rows.concat()));
                self.words.push(format!("{name} = {{ of = \"{}\" }}", escaped(&letters)));
                self.limits.extend(
                    (depth == 1)
                        .then(|| range(&items, count, 1))
                        .into_iter()
                        .chain([range(name, widths, 1)]),
                );
                if depth == 1 { format!("{items} * {name}") } else { name.to_owned() }
            }
            0 => {
                self.limits.push(range(name, numbers(None)?, 1));
                name.to_owned()
            }
            1 if are_points => point,
            1 => {
                let widths = lengths(&mut values.iter().map(|it| it.atoms().count()));
                self.limits.extend([range(&items, widths, 1), range(name, numbers(None)?, 1)]);
                format!("{name}[{items}]")
            }
            2 if widths.iter().all(|&it| it == widths[0]) => {
                self.limits.push(range(&items, count, 1));
                let names = Vec::from_iter((1..=widths[0]).map(|it| format!("{name}{it}")));
                for (at, name) in names.iter().enumerate().filter(|_| !are_points) {
                    self.limits.push(range(name, numbers(Some(at))?, 0));
                }
                format!(
                    "{items} * {}",
                    if are_points { point } else { format!("[{}]", names.join(",")) }
                )
            }
            _ => return None,
        };
        self.has_points |= line.contains('.');
        self.lines.push(line);
        Some(())
    }
}

/// `[cells]` for a grid with these `symbols`, if each is a character or a number.
fn cells(symbols: BTreeSet<&str>, are_strings: bool) -> Option<Vec<String>> {
    if symbols.iter().any(|it| it.chars().count() != 1 && it.parse::<i64>().is_err()) {
        return None;
    }
    let numbers = Vec::from_iter(symbols.iter().filter_map(|it| it.parse::<i64>().ok()));
    let (least, most) =
        numbers.iter().fold((1, 1), |(least, most), &it| (it.min(least), it.max(most)));
    let mut lines = vec!["\n[cells]".to_owned()];
    if !are_strings && (numbers.len() >= MANY_NUMBERS || most >= MANY_NUMBERS as i64) {
        lines.push(format!(
            "# GUESS: this only covers the examples. Copy both ends from the statement.\nopen = {{ range = [{least}, {most}] }}"
        ));
        return Some(lines);
    }
    let first_of = |usual: &[&str]| usual.iter().find_map(|it| symbols.get(*it).copied());
    let open = first_of(&OPEN).or(symbols.first().copied());
    let wall = first_of(&WALLS).filter(|&it| Some(it) != open);
    let others =
        Vec::from_iter(symbols.iter().copied().filter(|&it| ![open, wall].contains(&Some(it))));
    let kinds = [
        ("open", open.as_slice(), "ordinary ground"),
        (
            "wall",
            wall.as_slice(),
            "what blocks the way, and holds no point. If nothing does, move it to `open`",
        ),
        (
            "other",
            &others,
            "each stands any number of times. Or else `once`, `twice`, `some` or `pairs`",
        ),
    ];
    lines.extend(guessed_kinds(&kinds));
    lines.push("# Add any symbol that the examples lack.".to_owned());
    Some(lines)
}
