//! `[input]`: the lines of a case, their limits, and how cases make a file.

use super::document::{Table, Value};
use super::lines::COORDINATES;
use super::{function, limits, lines};
use crate::model::list::{Content, MOST_VALUES};
use crate::model::{
    COL, Field, Framing, InputError, LAYER, MAX_CELLS, Promise, ROW, Shape, Slot, Symbols,
};
use crate::support::text::{grouped, quoted, suggestion};

const FRAMINGS: [(&str, Framing); 4] = [
    ("one", Framing::One),
    ("counted", Framing::Counted),
    ("until-eof", Framing::UntilEof),
    ("until-zeros", Framing::UntilZeros),
];

/// Fills in all of `shape` that `[input]` gives, but for `promises`. A `wide` grid has numbers in this
/// range. What a user should know of the result is added to `notes`.
pub(super) fn read(
    input: Table<'_>,
    wide: Option<[i64; 2]>,
    shape: &mut Shape,
    notes: &mut Vec<String>,
) -> Result<(), InputError> {
    shape.framing = input.read("cases", |value| value.choice(&FRAMINGS))?.unwrap_or(Framing::One);
    shape.blank_between = input.flag("blank_between")?;
    shape.blank_between_layers =
        input.get("blank_between_layers").is_none() || input.flag("blank_between_layers")?;
    let most_cases = if shape.framing == Framing::One { 1 } else { u32::MAX.into() };
    let within = |least: i64, most: i64, what: &'static str| {
        move |value: Value<'_>| match value.number()? {
            number if (least..=most).contains(&number) => Ok(number),
            _ => Err(value.expected(what)),
        }
    };
    let what = if most_cases == 1 {
        "only 1, unless `cases` is given"
    } else {
        "a number from 1 to 4,294,967,295"
    };
    shape.most_cases =
        input.read("most_cases", within(1, most_cases, what))?.unwrap_or(most_cases) as usize;
    let count_from = within(-1_000_000, 1_000_000, "a small number, such as 0 or 1");
    shape.count_from = input.read("count_from", count_from)?.unwrap_or(1);

    lines::read(input, wide.is_some(), shape)?;
    let lines = input.get("lines").expect("it has been read");
    let limits = input.required("limits", "{ rows = [1, 100], cols = [1, 100] }")?;
    limits::read(limits.map()?, wide, input.get("function").is_some(), shape, notes)?;
    input.read("function", |name| function::read(name, input, shape))?;
    let distinct = input.read("distinct", |value| distinct(value, shape))?;
    shape.promises.extend(distinct.into_iter().flatten());
    match ambiguity(shape).or_else(|| ambiguity_of_lists(shape)) {
        Some(message) => Err(lines.error_at_key(message)),
        None if shape.least_sides().iter().product::<usize>() > MAX_CELLS => {
            Err(limits
                .error_at_key(format!("a case has at most {} cells", grouped(MAX_CELLS as u64))))
        }
        None if shape.count_values(&shape.least_header(), true) > MOST_VALUES => Err(limits
            .error_at_key(format!(
                "the lists of a case hold at most {} values",
                grouped(MOST_VALUES as u64)
            ))),
        None if !shape.has_room(shape.most_sides()) => {
            Err(limits
                .error_at_key("even the largest grid has no room for all that must stand in it"))
        }
        None => Ok(()),
    }
}

/// The promises of `distinct`.
fn distinct(value: Value<'_>, shape: &Shape) -> Result<Vec<Promise>, InputError> {
    let columns =
        shape.columns.iter().zip(0..).map(|(it, index)| (&*it.quantity.name, vec![index]));
    let points = shape.listed_points.iter().map(|it| (&*it.name, it.columns.clone()));
    let known = Vec::from_iter(columns.chain(points));
    let promise = |value: Value<'_>| {
        let name = value.text()?;
        match known.iter().find(|it| it.0 == name) {
            Some((_, columns)) => Ok(Promise::Distinct(name.to_owned(), columns.clone())),
            None if name == "grid" => Err(value.error(
                "a distinct grid needs `open = { range = … }` and `spaced = true` in `[cells]`",
            )),
            None => {
                let hint = suggestion(name, known.iter().map(|it| it.0));
                Err(value.error(format!(
                    "{} is in no list, and is no word or row of numbers{hint}",
                    quoted(name)
                )))
            }
        }
    };
    value.items(super::lines::MOST_WORDS)?.into_iter().map(promise).collect()
}

/// The complaint about the first coordinate that a `point` needs, and that `lines` does not have.
fn lacking_coordinate(shape: &Shape, point: &str, has: &dyn Fn(usize) -> bool) -> Option<String> {
    let first = if shape.sides[LAYER].max > 1 { LAYER } else { ROW };
    let axis = (first..=COL).find(|&axis| !has(axis))?;
    Some(format!("`lines` lacks {}", quoted(&format!("{point}.{}", COORDINATES[axis]))))
}

/// Why the lists of this shape could not be read, if so.
fn ambiguity_of_lists(shape: &Shape) -> Option<String> {
    for point in &shape.listed_points {
        let has = |axis| {
            point.columns.iter().any(|&it| shape.columns[it].content == Content::Coordinate(axis))
        };
        if let lack @ Some(_) = lacking_coordinate(shape, &point.name, &has) {
            return lack;
        }
    }
    let mut fields = shape.fields().take_while(|&it| it != Field::Grid);
    if shape.wide.is_some() && shape.sides[LAYER].max > 1 {
        return Some("a grid with so wide a range of numbers has only one layer".to_owned());
    }
    let has_an_early_list = fields.any(|it| matches!(it, Field::Column(_)));
    if has_an_early_list && (LAYER..=COL).any(|axis| shape.is_measured(axis)) {
        return Some(
            "`lines` lacks a size whose limits differ, so no list or word can come before the grid"
                .to_owned(),
        );
    }
    // JSON shows where each list ends.
    if shape.function.is_some() {
        return None;
    }
    let is_endless = |line: &Vec<Field>| matches!(line[..], [Field::Repeat(count), ..] if shape.runs_to_the_end(count));
    let is_last = |index| index + 1 == shape.lines.len() && shape.framing == Framing::One;
    if shape.lines.iter().position(is_endless).is_some_and(|index| !is_last(index)) {
        return Some("a list whose count stands in no line runs to the end of the file, so it comes last, in a file of one case".to_owned());
    }
    let first = shape.lines.iter().find(|line| !line.is_empty())?;
    let is_plain = first.iter().all(|it| it.slot().is_some());
    (shape.framing == Framing::UntilZeros && !is_plain)
        .then(|| "with `until-zeros`, a case begins with a line of numbers".to_owned())
}

/// Why files of this shape could not be read, if so.
fn ambiguity(shape: &Shape) -> Option<String> {
    let is_layered = shape.sides[LAYER].max > 1;
    for (index, point) in shape.points.iter().enumerate() {
        let has = |axis| shape.slots().any(|slot| slot == Slot::Point(index, axis));
        if let lack @ Some(_) = lacking_coordinate(shape, point, &has) {
            return lack;
        }
    }
    let measured = (LAYER..=COL).find(|&axis| shape.is_measured(axis));
    let unknown =
        |axis: usize| format!("`lines` lacks `{}`, whose limits differ", shape.sides[axis].name);
    let is_last = shape.fields().next_back() == Some(Field::Grid);
    Some(match (measured, shape.open_end().filter(|_| shape.function.is_none())) {
        _ if shape.fields().next().is_none() => "`lines` is empty".to_owned(),
        (Some(axis), _) if !shape.has_grid() => {
            format!("{}, and has no `grid` to show it", unknown(axis))
        }
        (_, Some(LAYER)) if shape.is_measured(ROW) && !shape.square => {
            format!("{}, so layers cannot be told apart", unknown(ROW))
        }
        (_, Some(ROW)) if is_layered => format!("{}, so layers cannot be told apart", unknown(ROW)),
        (_, Some(axis)) if !is_last => format!("{}, so `grid` must come last", unknown(axis)),
        (_, Some(axis))
            if shape.framing != Framing::One && (axis == LAYER || !shape.blank_between) =>
        {
            format!(
                "{}, so the grid runs to the end of the file, which can hold only one case",
                unknown(axis)
            )
        }
        (_, Some(axis)) if shape.framing == Framing::UntilZeros => {
            format!("{}, so the line of zeros would pass for a row", unknown(axis))
        }
        _ if shape.framing == Framing::UntilZeros && shape.first_slots().next().is_none() => {
            "with `until-zeros`, a case begins with a line of numbers".to_owned()
        }
        _ if !shape.has_grid()
            && (shape.walled
                || shape.symbols[shape.open].text == Symbols::NUMBER
                || shape.symbols.iter().any(|it| it.kind.fewest() > 0)) =>
        {
            "`lines` lacks `grid`, so every cell is open, but `[cells]` asks for others".to_owned()
        }
        _ => return None,
    })
}
