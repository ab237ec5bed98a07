//! `lines` and `words` of `[input]`: the fields of a case.

use super::document::{Table, Value};
use crate::model::expression::is_reserved;
use crate::model::list::{Column, Content, ListedPoint};
use crate::model::{COL, Field, InputError, Quantity, ROW, SIGNS, Shape, Slot};
use crate::support::text::{quoted, suggestion};

/// The most words in `lines`.
pub(super) const MOST_WORDS: usize = 64;

/// The names of the sizes and of a point's coordinates, by axis.
pub(super) const SIZES: [&str; 3] = ["layers", "rows", "cols"];
pub(super) const COORDINATES: [&str; 3] = ["layer", "row", "col"];

/// Gives `shape` the lines of `input`, with the parameters, points and columns that they name. If the
/// grid `is_wide`, its numbers get a column.
pub(super) fn read(input: Table<'_>, is_wide: bool, shape: &mut Shape) -> Result<(), InputError> {
    let lines = input.required("lines", "\"rows cols\\ngrid\"")?;
    let text = lines.text()?;
    let words = text.split(|it: char| it.is_whitespace() || SIGNS.contains(it));
    if let Some(word) = words.filter(|it| !it.is_empty()).nth(MOST_WORDS) {
        return Err(lines.error_at(word, format!("`lines` has at most {MOST_WORDS} words")));
    }
    shape.lines.clear();
    let words = input.read("words", Value::map)?;
    let mut reader = LineReader {
        lines,
        words,
        is_wide,
        is_json: input.get("function").is_some(),
        seen: Vec::new(),
        shape,
    };
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let fields = reader.line(line)?;
        reader.shape.lines.push(fields);
    }
    match words.iter().flat_map(|it| it.values()).find(|it| !reader.seen.contains(&it.key)) {
        Some(stray) => {
            let hint = suggestion(stray.key, reader.seen.iter().copied());
            Err(stray.error_at_key(format!("`lines` has no word {}{hint}", quoted(stray.key))))
        }
        None => Ok(()),
    }
}

struct LineReader<'a, 'b> {
    lines: Value<'a>,
    words: Option<Table<'a>>,
    is_wide: bool,
    /// JSON shows the length of a row of numbers, so that need stand in no line.
    is_json: bool,
    /// The names so far.
    seen: Vec<&'a str>,
    shape: &'b mut Shape,
}

impl<'a> LineReader<'a, '_> {
    /// `complaint` is the rest of a sentence that begins with `word`.
    fn error(&self, word: &str, complaint: &str) -> InputError {
        self.lines.error_at(word, format!("{} {complaint}", quoted(word)))
    }

    fn line(&mut self, line: &'a str) -> Result<Vec<Field>, InputError> {
        match line {
            "blank" => return Ok(Vec::new()),
            "grid" => return self.grid(line),
            _ => {}
        }
        let (items, mut rest) = match line
            .split_once('*')
            .map(|(a, b)| (a.trim_end(), b.trim_start()))
        {
            Some((count, rest)) if count.is_empty() || rest.is_empty() || count.contains(' ') => {
                return Err(self.error(line, "is no list; write one as `n * x y`"));
            }
            Some((count, rest)) => (Some(self.count(count, true)?), rest),
            None => (None, line),
        };
        let mut fields = Vec::from_iter(items.map(Field::Repeat));
        while let Some(first) = rest.chars().next() {
            if SIGNS.contains(first) {
                fields.push(Field::Sign(first));
                rest = &rest[1..];
            } else if first.is_whitespace() {
                // Two values always have a space between them, so only one beside a sign is kept.
                rest = rest.trim_start();
                let is_beside_a_sign = matches!(fields.last(), Some(Field::Sign(_)))
                    || rest.starts_with(|it| SIGNS.contains(it));
                fields.extend(is_beside_a_sign.then_some(Field::Sign(' ')));
            } else {
                let end = rest.find(|it: char| it.is_whitespace() || SIGNS.contains(it));
                let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
                let row = after.strip_prefix('[').and_then(|it| it.split_once(']'));
                let row = row.filter(|(count, _)| count.chars().all(is_of_a_name));
                let width = row.map(|(count, _)| self.count(count, self.is_json)).transpose()?;
                fields.push(self.field(word, items, width)?);
                rest = row.map_or(after, |(_, rest)| rest);
            }
        }
        match fields.iter().all(|it| matches!(it, Field::Repeat(_) | Field::Sign(_)))
            && items.is_some()
        {
            true => Err(self.error(line, "is a list whose items hold nothing")),
            false => Ok(fields),
        }
    }

    fn grid(&mut self, word: &'a str) -> Result<Vec<Field>, InputError> {
        self.declare(word)?;
        if self.is_wide {
            self.shape.wide = Some(self.shape.columns.len());
            self.column(word, Some(Slot::Side(ROW)), Content::Row(Slot::Side(COL)));
        }
        Ok(vec![Field::Grid])
    }

    fn declare(&mut self, word: &'a str) -> Result<(), InputError> {
        if self.seen.contains(&word) {
            return Err(self.error(word, "is given twice"));
        }
        self.seen.push(word);
        Ok(())
    }

    /// The slot of the count `word`. That of a list `may_be_new`, and then stands in no line.
    fn count(&mut self, word: &'a str, may_be_new: bool) -> Result<Slot, InputError> {
        let parameters = &mut self.shape.parameters;
        if let Some(axis) = size(word) {
            return Ok(Slot::Side(axis));
        } else if let Some(index) = parameters.iter().position(|it| it.name == word) {
            return Ok(Slot::Parameter(index));
        } else if let Ok(length) = word.parse::<u32>() {
            parameters.push(Quantity {
                name: word.to_owned().into(),
                ..Quantity::new("", length, length)
            });
        } else if may_be_new && !self.seen.contains(&word) {
            refuse_unfit_name(word).map_err(|it| self.error(word, it))?;
            self.seen.push(word);
            self.shape.parameters.push(Quantity::unlimited(word.to_owned().into()));
        } else {
            let hint = suggestion(word, parameters.iter().map(|it| &*it.name).chain(SIZES));
            return Err(self.error(word, &format!("is neither a size nor an earlier number{hint}")));
        }
        Ok(Slot::Parameter(self.shape.parameters.len() - 1))
    }

    fn column(&mut self, name: &str, items: Option<Slot>, content: Content) -> Field {
        let quantity = Quantity::unlimited(name.to_owned().into());
        self.shape.columns.push(Column { quantity, bounds: [None, None], items, content });
        Field::Column(self.shape.columns.len() - 1)
    }

    /// The field that `word` names, in a list with these `items` and as a row of this `width`.
    fn field(
        &mut self,
        word: &'a str,
        items: Option<Slot>,
        width: Option<Slot>,
    ) -> Result<Field, InputError> {
        if ["grid", "blank"].contains(&word) {
            return Err(self.error(word, "stands alone on its line"));
        }
        self.declare(word)?;
        if let Some(axis) = size(word) {
            return self.side(word, axis, items.or(width).is_some());
        }
        let (name, coordinate) =
            word.split_once('.').map_or((word, None), |(name, it)| (name, Some(it)));
        refuse_unfit_name(name).map_err(|it| self.error(word, it))?;
        let is_of_the_point = |other: &&str| other.split_once('.').is_some_and(|it| it.0 == name);
        if self.seen.contains(&name) && self.seen.iter().any(is_of_the_point) {
            return Err(self.error(word, "names both a number and a point"));
        }
        let letters = self.words.and_then(|it| it.get(word));
        Ok(match (coordinate, letters, width) {
            (Some(_), _, Some(_)) | (_, Some(_), Some(_)) => {
                return Err(
                    self.error(word, "is no number, so it cannot make a row; a list takes it")
                );
            }
            (Some(coordinate), ..) => self.coordinate(word, (name, coordinate), items)?,
            (_, Some(letters), _) => self.column(word, items, word_of(letters)?),
            (.., Some(width)) => self.column(word, items, Content::Row(width)),
            _ if items.is_some() => self.column(word, items, Content::Number),
            _ => {
                self.shape.parameters.push(Quantity::unlimited(word.to_owned().into()));
                Field::Number(Slot::Parameter(self.shape.parameters.len() - 1))
            }
        })
    }

    fn side(&mut self, word: &str, axis: usize, is_repeated: bool) -> Result<Field, InputError> {
        let is_a_side = |word: &&str| SIZES[ROW..].contains(word);
        let complaint = if is_repeated {
            "is a size, which stands once in a case"
        } else if word == "side" && self.seen.iter().any(is_a_side)
            || is_a_side(&word) && self.shape.square
        {
            "cannot stand here: `side` is both `rows` and `cols`"
        } else if self.seen.contains(&"grid") {
            "must come before `grid`"
        } else if !self.shape.listed_points.is_empty() || self.shape.is_a_count(Slot::Side(axis)) {
            "must come before the lists that depend on it"
        } else {
            self.shape.square |= word == "side";
            return Ok(Field::Number(Slot::Side(axis)));
        };
        Err(self.error(word, complaint))
    }

    fn coordinate(
        &mut self,
        word: &str,
        (name, coordinate): (&str, &str),
        items: Option<Slot>,
    ) -> Result<Field, InputError> {
        let Some(axis) = COORDINATES.iter().position(|&it| it == coordinate) else {
            return Err(self.error(word, "is no coordinate; a point has `.row` and `.col`"));
        };
        let Shape { points, listed_points, columns, .. } = &*self.shape;
        let single = points.iter().position(|it| it == name);
        let listed = listed_points.iter().position(|it| it.name == name);
        let home =
            listed.map(|it| columns[listed_points[it].columns[0]].items).or(single.map(|_| None));
        if home.is_some_and(|home| home != items) {
            return Err(self.error(word, "must stand in the same list as the rest of its point"));
        } else if items.is_none() {
            self.shape.points.extend(single.is_none().then(|| name.to_owned()));
            return Ok(Field::Point(single.unwrap_or(self.shape.points.len() - 1), axis));
        }
        let (column, points) = (columns.len(), &mut self.shape.listed_points);
        match listed {
            Some(index) => points[index].columns.push(column),
            None => points.push(ListedPoint { name: name.to_owned(), columns: vec![column] }),
        }
        Ok(self.column(word, items, Content::Coordinate(axis)))
    }
}

/// The axis of the size `word`, if it is one.
fn size(word: &str) -> Option<usize> {
    SIZES.iter().position(|&size| size == word).or((word == "side").then_some(ROW))
}

/// An entry of `words`.
fn word_of(value: Value<'_>) -> Result<Content, InputError> {
    let table = value.table(&["of", "empty"])?;
    let of = table.required("of", "\"abc\"")?;
    let (text, is_unfit) = (of.text()?, |it: char| it.is_whitespace() || it.is_control());
    let is_repeated = |(at, letter): (usize, char)| text[..at].contains(letter);
    if text.is_empty()
        || text.len() > 1024
        || text.contains(is_unfit)
        || text.char_indices().any(is_repeated)
    {
        return Err(of.expected("its letters, each once and with nothing between them"));
    }
    let empty = table.read("empty", |value| match value.text()? {
        empty
            if empty.contains(is_unfit)
                || empty.contains(|it| SIGNS.contains(it))
                || empty.chars().all(|it| text.contains(it)) =>
        {
            Err(value.expected(
                "a word that the letters of `of` cannot spell, without spaces or brackets",
            ))
        }
        empty => Ok(empty.to_owned()),
    })?;
    Ok(Content::Word(text.chars().collect(), empty))
}

fn is_of_a_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// An error is the rest of a sentence that begins with the name.
pub(super) fn refuse_unfit_name(name: &str) -> Result<(), &'static str> {
    if !name.starts_with(|first: char| first.is_alphabetic() || first == '_')
        || !name.chars().all(is_of_a_name)
    {
        Err("is no name: write a letter, then letters, digits and `_`")
    } else if COORDINATES.contains(&name) {
        Err("is the walker's place; the sizes are `layers`, `rows` and `cols`")
    } else if is_reserved(name) || name == "side" || name == "route" {
        Err("has a meaning of its own in expressions; choose another name")
    } else {
        Ok(())
    }
}
