//! Reads the lines that hold more than plain numbers: the items of a list, words, rows of numbers and signs.

use std::fmt::Write;

use super::fields::Deferred;
use super::tokens::{ANY, Tokens, is_blank};
use crate::model::list::{Content, Entry, MOST_VALUES};
use crate::model::{ErrorKind, Field, Header, InputError, Shape, Slot};
use crate::support::text::{counted, grouped, quoted};

/// Reads such lines for one case.
pub(super) struct Lines<'a, 'b, 'c> {
    pub(super) shape: &'a Shape,
    pub(super) tokens: &'b mut Tokens<'c>,
    pub(super) header: &'b mut Header,
    pub(super) deferred: &'b mut Deferred,
    /// How many values the columns have had so far.
    pub(super) values: &'b mut usize,
    /// The clean form of what has been read of the line. Only validation needs it.
    pub(super) clean: String,
}

impl Lines<'_, '_, '_> {
    /// Reads `line`, as often as it stands.
    pub(super) fn read(&mut self, line: &[Field]) -> Result<(), InputError> {
        let [Field::Repeat(count), fields @ ..] = line else { return self.once(line) };
        let (quantity, due) = (self.shape.quantity(*count, [1; 3]), self.header.get(*count));
        let (runs_to_the_end, mut items) = (self.shape.runs_to_the_end(*count), 0);
        while if runs_to_the_end { self.tokens.advance()? } else { items < due } {
            if !self.is_empty(fields) && !self.tokens.advance()? {
                let (items, due) = (grouped(items as u64), counted(due, "line"));
                return Err(self.tokens.ends_early(&format!(
                    "after {items} of the {due} that {} counts",
                    quoted(&quantity.name)
                )));
            }
            self.once(fields)?;
            items += 1;
        }
        if runs_to_the_end {
            self.shape.set(self.header, *count, items);
            let length = quantity.check(items.into(), self.tokens.limits());
            length.map(drop).or_else(|error| self.tokens.refuse(error))?;
        }
        Ok(())
    }

    /// Whether `fields` are only rows of no numbers, which leave an empty line.
    fn is_empty(&self, fields: &[Field]) -> bool {
        fields.iter().all(|&field| match field {
            Field::Column(index) => {
                self.shape.columns[index].width().is_some_and(|slot| self.header.get(slot) == 0)
            }
            _ => false,
        })
    }

    fn once(&mut self, fields: &[Field]) -> Result<(), InputError> {
        let mut written = None;
        if self.is_empty(fields) {
            self.tokens.expect_blank();
        } else if self.tokens.is_validating() && self.tokens.advance()? {
            self.tokens.begin_line();
            written = Some(self.tokens.cursor.clone());
        }
        self.clean.clear();
        let mut follows_a_value = false;
        for &field in fields {
            match field {
                Field::Sign(sign) => {
                    self.sign(sign)?;
                    follows_a_value = false;
                }
                Field::Column(index) => {
                    let entry = self.entry(index, &mut follows_a_value)?;
                    self.header.lists[index].push(entry);
                }
                _ => {
                    let value = self.deferred.read(self.shape, self.tokens, self.header, field)?;
                    self.note(value, &mut follows_a_value);
                }
            }
        }
        match written.filter(|it| it.rest() != self.clean) {
            Some(line) => {
                let message = format!("this line should read {}", quoted(&self.clean));
                let error = InputError::new(ErrorKind::RaggedRow, message)
                    .at(line.place(0..line.rest().len()));
                // If the line holds too much or too little, all that follows it would be misread.
                let is_whole = self.tokens.line() == line.line && self.tokens.rest().is_empty();
                if is_whole { self.tokens.refuse(error) } else { Err(error) }
            }
            None => Ok(()),
        }
    }

    /// Adds a value to the clean form.
    fn note(&mut self, value: impl std::fmt::Display, follows_a_value: &mut bool) {
        if self.tokens.is_validating() {
            let gap = if std::mem::replace(follows_a_value, true) { " " } else { "" };
            write!(self.clean, "{gap}{value}").expect("a string takes any text");
        }
    }

    fn sign(&mut self, sign: char) -> Result<(), InputError> {
        self.clean.push(sign);
        if sign == ' ' { Ok(()) } else { self.tokens.sign(sign.encode_utf8(&mut [0; 4])).map(drop) }
    }

    fn entry(&mut self, index: usize, follows_a_value: &mut bool) -> Result<Entry, InputError> {
        let column = &self.shape.columns[index];
        if let Content::Word(letters, empty) = &column.content {
            return self.word(index, letters, empty.as_deref(), follows_a_value);
        }
        let offset = self.shape.column_offset(index);
        // The entry grows as numbers arrive, so a count alone allocates nothing.
        let mut entry = Entry::new();
        for _ in 0..column.width().map_or(1, |slot: Slot| self.header.get(slot)) {
            let value = self.number(index)?;
            self.note(value + offset, follows_a_value);
            entry.push(value);
        }
        self.count(usize::from(entry.is_empty())).map(|()| entry)
    }

    /// Reads one number of the column with this `index`. A coordinate is made to count from 0.
    pub(super) fn number(&mut self, index: usize) -> Result<i64, InputError> {
        let quantity = self.shape.written_column(index, self.header.sides);
        let usable = match self.shape.columns[index].content {
            Content::Coordinate(_) => quantity.min..=quantity.max,
            _ => ANY,
        };
        let value = self.tokens.integer(&quantity, usable)?;
        self.count(1).map(|()| value - self.shape.column_offset(index))
    }

    fn word(
        &mut self,
        index: usize,
        letters: &[char],
        empty: Option<&str>,
        follows_a_value: &mut bool,
    ) -> Result<Entry, InputError> {
        let quantity = &self.shape.columns[index].quantity;
        if !self.tokens.advance()? {
            return Err(self.tokens.ends_early(&format!("before {}", quoted(&quantity.name))));
        }
        let rest = self.tokens.rest();
        let ends_it =
            |it: char| is_blank(it) || self.tokens.is_a_sign(it) && !letters.contains(&it);
        let word = rest[..rest.find(ends_it).unwrap_or(rest.len())].to_owned();
        let entry = self.letters(
            index,
            letters,
            if Some(&*word) == empty { "" } else { &word },
            word.len(),
        )?;
        self.note(word, follows_a_value);
        self.count(usize::from(entry.is_empty())).map(|()| entry)
    }

    /// Takes the next `length` bytes, which spell `word` for the column with this `index`.
    pub(super) fn letters(
        &mut self,
        index: usize,
        letters: &[char],
        word: &str,
        length: usize,
    ) -> Result<Entry, InputError> {
        let (quantity, mut entry) = (&self.shape.columns[index].quantity, Entry::new());
        for (at, character) in word.char_indices() {
            let Some(letter) = letters.iter().position(|&it| it == character) else {
                let (name, letters) = (quoted(&quantity.name), quoted(&String::from_iter(letters)));
                let stray = quoted(&character.to_string());
                let message =
                    format!("stray character {stray}; the letters of {name} are {letters}");
                let place = self.tokens.place_within(if length == word.len() {
                    at..at + character.len_utf8()
                } else {
                    0..length
                });
                return Err(InputError::new(ErrorKind::StrayCharacter, message).at(place));
            };
            entry.push(letter as i64);
        }
        if let Err(error) = quantity.check(entry.len() as i128, self.tokens.limits()) {
            let error = InputError::new(error.kind(), format!("the length of {}", error.message));
            self.tokens.refuse(error.at(self.tokens.place(length)))?;
        }
        self.tokens.take(length);
        self.count(entry.len()).map(|()| entry)
    }

    pub(super) fn count(&mut self, values: usize) -> Result<(), InputError> {
        *self.values += values;
        if *self.values <= MOST_VALUES {
            return Ok(());
        }
        let message = format!("the lists of a case hold at most {}", counted(MOST_VALUES, "value"));
        Err(self.tokens.error(ErrorKind::OutOfRange, message))
    }
}
