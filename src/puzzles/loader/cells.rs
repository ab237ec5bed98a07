//! `[cells]`, and the lists of symbols that rules name.

use super::document::{Table, Value};
use crate::model::{InputError, Kind, Shape, Symbol, Symbols};
use crate::rules::SymbolSet;
use crate::support::text::{quoted, suggestion};

const KINDS: [(&str, Kind); 7] = [
    ("open", Kind::Open),
    ("wall", Kind::Wall),
    ("once", Kind::Once),
    ("twice", Kind::Twice),
    ("some", Kind::Some),
    ("pairs", Kind::Pairs),
    ("other", Kind::Other),
];

/// One symbol as the file gives it.
struct Given<'a> {
    text: String,
    value: Value<'a>,
    /// Its slice of `value`, if that is a string of symbols.
    part: Option<&'a str>,
}

impl Given<'_> {
    fn error(&self, complaint: &str) -> InputError {
        let message = format!("the symbol {} {complaint}", quoted(&self.text));
        match self.part {
            Some(part) => self.value.error_at(part, message),
            None => self.value.error(message),
        }
    }
}

fn given(value: Value<'_>) -> Result<Vec<Given<'_>>, InputError> {
    if let Some(text) = value.as_text() {
        let parts = text.split_inclusive(|_| true);
        return Ok(parts
            .map(|part| Given { text: part.to_owned(), value, part: Some(part) })
            .collect());
    }
    if value.map().is_ok() {
        let range = value.table(&["range"])?.required("range", "[0, 99]")?;
        let [least, most] = range.pair()?.map(Value::number);
        let numbers = least?..=most?;
        if numbers.is_empty() {
            return Err(range.expected("`[least, most]`"));
        }
        // The one symbol too many is enough to have a long range refused.
        let given = |number: i64| Given { text: number.to_string(), value: range, part: None };
        return Ok(numbers.take(Symbols::MOST + 1).map(given).collect());
    }
    let expected = "symbols, as in `\"#*\"`, `[0, -1]` or `{ range = [0, 99] }`";
    let item = |value: Value<'_>| match value.as_text() {
        Some(text) if text.chars().count() == 1 => Ok(text.to_owned()),
        Some(_) => Err(value.expected(expected)),
        None => Ok(value.integer()?.to_string()),
    };
    let items = value.list().ok_or_else(|| value.expected(expected))?;
    items.map(|value| Ok(Given { text: item(value)?, value, part: None })).collect()
}

/// The range of the open cells, if the grid is *wide*: they are numbers that are too many to be symbols, or
/// that `input` says are distinct.
pub(super) fn wide(cells: Table<'_>, input: Table<'_>) -> Result<Option<[i64; 2]>, InputError> {
    let Some(open) = cells.get("open").filter(|it| it.map().is_ok()) else { return Ok(None) };
    let [least, most] =
        open.table(&["range"])?.required("range", "[0, 99]")?.pair()?.map(Value::number);
    let range @ [least, most] = [least?, most?];
    let others =
        KINDS[1..].iter().filter_map(|(key, _)| given(cells.get(key)?).ok()).flatten().count();
    let mut distinct = input.get("distinct").and_then(Value::list).into_iter().flatten();
    let is_wide = most.saturating_sub(least) >= Symbols::MOST.saturating_sub(others) as i64
        || least <= most && distinct.any(|it| it.as_text() == Some("grid"));
    Ok((is_wide && (cells.flag("spaced")? || input.get("function").is_some())).then_some(range))
}

/// The shape with the symbols of `[cells]`, and as yet no lines of its own. The open cells of a `wide` grid
/// have that range. In JSON, cells stand apart without being `spaced`.
pub(super) fn shape(
    name: &str,
    cells: Option<Table<'_>>,
    wide: Option<[i64; 2]>,
    is_json: bool,
) -> Result<Shape, InputError> {
    let default = (wide.map_or(".", |_| Symbols::NUMBER).to_owned(), Kind::Open);
    let Some(cells) = cells else { return Ok(Shape::bare(name, Symbols::new(vec![default]))) };
    let (spaced, walled, open) = (cells.flag("spaced")?, cells.flag("walled")?, cells.get("open"));
    let mut symbols = Vec::from_iter((open.is_none() || wide.is_some()).then_some(default));
    let add = |symbol: &Given<'_>, kind, symbols: &mut Vec<_>| {
        let is_apart = |[least, most]: [i64; 2]| {
            symbol.text.parse().is_ok_and(|it| !(least..=most).contains(&it))
        };
        if !wide.is_none_or(is_apart) {
            return Err(
                symbol.error("must be a number outside the range of `open`, since that is so wide")
            );
        }
        refuse_unfit(symbol, symbols, spaced || is_json && symbol.text != " ", open.is_some())?;
        symbols.push((symbol.text.clone(), kind));
        Ok(())
    };
    for value in cells.values().filter(|it| it.key != "open" || wide.is_none()) {
        let Some(&(_, kind)) = KINDS.iter().find(|(key, _)| *key == value.key) else { continue };
        given(value)?.iter().try_for_each(|symbol| add(symbol, kind, &mut symbols))?;
    }
    let doors = cells.read("doors", given)?.unwrap_or_default();
    for door in &doors {
        match symbols.iter().find(|(text, _)| *text == door.text) {
            _ if !walled => return Err(door.error("is a door, which needs `walled = true`")),
            Some((_, Kind::Open | Kind::Wall)) => {
                return Err(door.error("is ground or a wall, so it is no door"));
            }
            Some(_) => {}
            None => add(door, Kind::Once, &mut symbols)?,
        }
    }
    let has = |wanted| symbols.iter().any(|&(_, kind)| kind == wanted);
    if let Some(open) = open.filter(|_| !has(Kind::Open)) {
        return Err(open.expected("at least one symbol"));
    }
    if let Some(flag) = cells.get("walled").filter(|_| walled && !has(Kind::Wall)) {
        return Err(flag.error_at_key("a walled border needs a `wall` symbol"));
    }
    let symbols = Symbols::new(symbols);
    let is_a_door = |symbol: &&Symbol| doors.iter().any(|it| it.text == symbol.text);
    let doors = symbols.iter().filter(is_a_door).map(|it| it.code).collect();
    let spaced = spaced || symbols.are_words();
    Ok(Shape { spaced, walled, doors, ..Shape::bare(name, symbols) })
}

fn refuse_unfit(
    symbol: &Given<'_>,
    earlier: &[(String, Kind)],
    spaced: bool,
    is_open_given: bool,
) -> Result<(), InputError> {
    let value = Symbols::value_of(&symbol.text);
    let complaint = match earlier.iter().find(|(text, _)| Symbols::value_of(text) == value) {
        Some((text, Kind::Open)) if *text == symbol.text && !is_open_given => {
            "is given twice: it is already in `open`, which is `\".\"` unless it is given"
                .to_owned()
        }
        Some((text, kind)) if *text == symbol.text => {
            let (key, _) = KINDS.iter().find(|(_, it)| it == kind).expect("every kind has a key");
            format!("is given twice: it is already in `{key}`")
        }
        Some((text, _)) => {
            format!("has the value {value} in expressions, as {} does", quoted(text))
        }
        None if symbol.text == " " && symbol.value.as_text().is_some_and(|all| all.trim().contains(' ')) => {
            "parts two others; symbols are written with nothing between them, and a space that is one comes first".to_owned()
        }
        None if symbol.text == " " && spaced => {
            "parts the cells already, since `spaced` is true".to_owned()
        }
        None if symbol.text != " "
            && symbol.text.contains(|it: char| it.is_whitespace() || it.is_control()) =>
        {
            "is invisible; symbols are written with nothing between them".to_owned()
        }
        None if symbol.text.chars().count() > 1 && !spaced => {
            "is longer than a character, which needs `spaced = true`".to_owned()
        }
        None if earlier.len() == Symbols::MOST => {
            format!("is one too many; the most is {}", Symbols::MOST)
        }
        None => return Ok(()),
    };
    Err(symbol.error(&complaint))
}

/// The symbols that `value` lists, which `[cells]` must have.
pub(super) fn symbol_set(value: Value<'_>, shape: &Shape) -> Result<SymbolSet, InputError> {
    let code = |symbol: Given<'_>| {
        let known = shape.symbols.written(symbol.text.as_bytes()).map(|it| it.code);
        known.ok_or_else(|| {
            let hint = suggestion("", shape.symbols.iter().map(|it| it.text.as_str()));
            symbol.error(&format!("is not in `[cells]`{hint}"))
        })
    };
    given(value)?.into_iter().map(code).collect()
}
