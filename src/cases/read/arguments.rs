//! Reads the lines of a function's case. Each is one argument, in [JSON](super::json).

use super::lines::Lines;
use crate::model::layout::{self, Layout};
use crate::model::list::{Content, Entry};
use crate::model::{COL, ErrorKind, Field, InputError, Limits, MAX_SIDE, ROW, Slot, Symbols};
use crate::support::text::{counted, grouped, quoted};

impl<'a> Lines<'a, '_, '_> {
    /// Reads the argument that `line` describes. If that is the grid, it returns its cells.
    pub(super) fn argument(
        &mut self,
        line: &[Field],
        name: &str,
    ) -> Result<Option<(Vec<u8>, Layout<'a>)>, InputError> {
        if !self.tokens.advance_to_an_argument()? {
            return Err(self.tokens.ends_early(&format!("before the argument {}", quoted(name))));
        }
        self.tokens.begin_line();
        match *line {
            [Field::Grid] => return self.grid().map(Some),
            [Field::Repeat(count), ref fields @ ..] => self.list(count, |it| it.values(fields))?,
            _ => self.values(line)?,
        }
        Ok(None)
    }

    fn values(&mut self, fields: &[Field]) -> Result<(), InputError> {
        for &field in fields {
            match field {
                Field::Sign(sign) => self.tokens.sign(sign.encode_utf8(&mut [0; 4])).map(drop)?,
                Field::Column(index) => {
                    let entry = self.entry_in_json(index)?;
                    self.header.lists[index].push(entry);
                }
                _ => self.deferred.read(self.shape, self.tokens, self.header, field).map(drop)?,
            }
        }
        Ok(())
    }

    fn entry_in_json(&mut self, index: usize) -> Result<Entry, InputError> {
        let mut entry = Entry::new();
        match &self.shape.columns[index].content {
            Content::Word(letters, _) => {
                let (word, length) =
                    self.tokens.string()?.ok_or_else(|| self.tokens.lack_of("a string"))?;
                entry = self.letters(index, letters, &word, length)?;
            }
            &Content::Row(width) => {
                self.list(width, |it| it.number(index).map(|it| entry.push(it)))?
            }
            Content::Number | Content::Coordinate(_) => entry.push(self.number(index)?),
        }
        self.count(usize::from(entry.is_empty())).map(|()| entry)
    }

    /// Reads a list, with an `item` for each of its `length`.
    fn list(
        &mut self,
        length: Slot,
        mut item: impl FnMut(&mut Self) -> Result<(), InputError>,
    ) -> Result<(), InputError> {
        self.tokens.sign("[")?;
        let (mut count, mut goes_on) = (0, !self.tokens.takes(']')?);
        while goes_on {
            if matches!(length, Slot::Side(_)) && count > MAX_SIDE {
                break;
            }
            item(self)?;
            (count, goes_on) = (count + 1, self.tokens.sign(",]")? == ',');
        }
        self.measured(length, count)
    }

    /// Holds the list that has just ended to its `length`, or sets that to `count` if it is not known yet.
    fn measured(&mut self, length: Slot, count: usize) -> Result<(), InputError> {
        let length =
            if self.shape.square && length == Slot::Side(COL) { Slot::Side(ROW) } else { length };
        let quantity = self.shape.quantity(length, self.header.sides);
        let is_known = self.deferred.measured.contains(&length)
            || quantity.min == quantity.max
            || self.shape.slots().any(|it| it == length);
        if is_known && self.header.get(length) != count as i64 {
            let (name, due) = (quoted(&quantity.name), grouped(self.header.get(length) as u64));
            let message = format!(
                "the list that ends here has {}, but {name} is {due}",
                counted(count, "item")
            );
            return Err(InputError::new(ErrorKind::RaggedRow, message).at(self.tokens.place(0)));
        } else if !is_known {
            // Only a length that no case could have keeps validation from reading on.
            let place = |error: InputError| error.at(self.tokens.place(0));
            quantity.check(count as i128, Limits::Beyond).map_err(place)?;
            let result = quantity.check(count as i128, self.tokens.limits()).map_err(place);
            result.map(drop).or_else(|error| self.tokens.refuse(error))?;
            self.shape.set(self.header, length, count as i64);
            self.deferred.measured.push(length);
        }
        Ok(())
    }

    /// Reads a grid in any spelling.
    fn grid(&mut self) -> Result<(Vec<u8>, Layout<'a>), InputError> {
        let (shape, start, mut cells) = (self.shape, self.tokens.place(1), Vec::new());
        self.list(Slot::Side(ROW), |it| {
            let mut numbers = Entry::new();
            match it.tokens.string()?.filter(|_| shape.wide.is_none()) {
                Some((row, length)) => {
                    for cell in row.split_inclusive(|_| true) {
                        cells.push(it.code_of(cell, length)?.0);
                    }
                    it.tokens.take(length);
                    it.measured(Slot::Side(COL), row.chars().count())?;
                }
                None => it.list(Slot::Side(COL), |it| {
                    let string = it.tokens.string()?;
                    let (cell, length) = match &string {
                        Some((cell, length)) => (cell.as_str(), *length),
                        None => (it.tokens.word(), it.tokens.word().len()),
                    };
                    let (code, number) = it.code_of(cell, length)?;
                    cells.push(code);
                    numbers
                        .extend(number.map(|number| it.within_limits(number, length)).transpose()?);
                    it.tokens.take(length);
                    Ok(())
                })?,
            }
            if let Some(column) = shape.wide {
                it.count(numbers.len())?;
                it.header.lists[column].push(numbers);
            }
            Ok(())
        })?;
        let mut layout = Layout::new(shape, self.header.sides);
        for (row, cells) in cells.chunks(self.header.sides[COL]).enumerate() {
            for (col, error) in layout.row(row, cells) {
                let message = format!("in row {}, column {}: {}", row + 1, col + 1, error.message);
                self.tokens.refuse(InputError::new(error.kind(), message).at(start.clone()))?;
            }
        }
        Ok((cells, layout))
    }

    /// The code of the cell `text`, which takes the next `length` bytes. In a wide grid it has a number too.
    fn code_of(&self, text: &str, length: usize) -> Result<(u8, Option<i64>), InputError> {
        let (shape, wide) =
            (self.shape, self.shape.wide.map(|it| &self.shape.columns[it].quantity));
        let symbol = shape.symbols.written(text.as_bytes()).filter(|_| text != Symbols::NUMBER);
        match (symbol, wide.and(text.parse().ok())) {
            (Some(symbol), _) => Ok((symbol.code, wide.map(|it| it.simplest()))),
            (None, Some(number)) => Ok((shape.open, Some(number))),
            _ if length == 0 => Err(self.tokens.lack_of("a cell")),
            _ => Err(layout::stray(shape, text).at(self.tokens.place(length))),
        }
    }

    /// Holds a `number` of a wide grid, which takes the next `length` bytes, to its limits.
    fn within_limits(&mut self, number: i64, length: usize) -> Result<i64, InputError> {
        let quantity = &self.shape.columns[self.shape.wide.expect("the grid is wide")].quantity;
        let result = quantity.check(number.into(), self.tokens.limits());
        result.or_else(|error| {
            self.tokens.refuse(error.at(self.tokens.place(length))).map(|()| number)
        })
    }
}
