//! Lines as words, with any Unicode white space between them.

use std::cell::Cell;
use std::io::Read;
use std::ops::{Range, RangeInclusive};

use super::listener::Listener;
use super::repair::{Repair, Repairs};
use super::source::Source;
use crate::model::{ErrorKind, InputError, Place, Quantity, SIGNS};
use crate::support::text::quoted;

/// How many of the first lines are watched for pasted line numbers.
const WATCHED_LINES: usize = 4;

/// Every 64-bit number.
pub(super) const ANY: RangeInclusive<i64> = i64::MIN..=i64::MAX;

/// What stands for a space while it is a cell, so that nothing takes it for a gap and messages show it.
pub(super) const SPACE: &str = "␣";

/// Which of the next lines are rows in which a space is a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RowsOfSpaces {
    None,
    /// All but the empty lines.
    Filled,
    /// An empty line is one too, since an editor may have trimmed it.
    All,
}

/// A line, and how far it has been read.
#[derive(Clone, Default)]
pub(super) struct Cursor {
    pub(super) text: String,
    pub(super) line: u64,
    at: usize,
    /// An offset in the line, and the characters before it. A long line can have very many errors, and their
    /// columns are counted on from here.
    counted: Cell<(usize, usize)>,
}

impl Cursor {
    pub(super) fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    /// Whether a word of the line has been taken.
    pub(super) fn is_within_a_line(&self) -> bool {
        !self.text[..self.at].chars().all(is_blank)
    }

    /// The column of the byte with this offset in [`rest`](Self::rest).
    pub(super) fn column(&self, offset: usize) -> usize {
        let end = self.at + offset;
        let (start, before) = Some(self.counted.get()).filter(|it| it.0 <= end).unwrap_or_default();
        let before = before + self.text[start..end].chars().count();
        self.counted.set((end, before));
        before + 1
    }

    /// The place of a span of [`rest`](Self::rest).
    pub(super) fn place(&self, span: Range<usize>) -> Place {
        let (start, end) = (self.at + span.start, self.text.ceil_char_boundary(self.at + span.end));
        let shown = self.text.floor_char_boundary(start.saturating_sub(Place::BYTES_BEFORE));
        let place = Place::new(self.line, &self.text[shown..], start - shown..end - shown);
        Place { column: self.column(span.start), ..place }
    }
}

/// The words of an input, in turn.
pub(crate) struct Tokens<'a> {
    pub(super) source: Source<'a>,
    pub(super) cursor: Cursor,
    pub(super) repairs: Repairs,
    pub(super) listener: Option<Listener<'a>>,
    /// How many errors have gone to the listener.
    pub(super) errors: u64,
    /// Whether the [`SIGNS`] end a word too.
    pub(super) has_signs: bool,
    pub(super) rows_of_spaces: RowsOfSpaces,
    /// The lines of the present case, if they are to be [held to](Self::hold_to) its clean form.
    pub(super) transcript: Option<Vec<Cursor>>,
    /// The line of a Ctrl-Z, after which nothing may follow.
    control_z: Option<u64>,
    /// The first lines that start with a number: the number, and its place.
    numbered: Vec<(u64, Place)>,
}

impl<'a> Tokens<'a> {
    /// `expected` is the input's length, or `usize::MAX`.
    pub(crate) fn new(input: impl Read + 'a, expected: usize) -> Result<Self, InputError> {
        Self::with_listener(input, expected, None)
    }

    pub(super) fn with_listener(
        input: impl Read + 'a,
        expected: usize,
        listener: Option<Listener<'a>>,
    ) -> Result<Self, InputError> {
        let mut tokens = Self {
            source: Source::new(input, expected)?,
            cursor: Cursor { line: 1, ..Cursor::default() },
            repairs: Repairs::default(),
            listener,
            errors: 0,
            has_signs: false,
            rows_of_spaces: RowsOfSpaces::None,
            transcript: None,
            control_z: None,
            numbered: Vec::new(),
        };
        if let Some(mark) = tokens.source.mark {
            tokens.note(mark, 0);
        }
        Ok(tokens)
    }

    /// Moves to the next word, across lines. False at the end of the input.
    pub(crate) fn advance(&mut self) -> Result<bool, InputError> {
        loop {
            self.take(self.rest().len() - self.rest().trim_start_matches(is_blank).len());
            if !self.rest().is_empty() {
                return Ok(true);
            }
            if !self.load_line()? {
                return Ok(false);
            }
        }
    }

    fn load_line(&mut self) -> Result<bool, InputError> {
        let line = self.source.lines() + 1;
        let Some((bytes, ending)) = self.source.next_line()? else { return Ok(false) };
        decode(bytes, &mut self.cursor.text);
        if self.rows_of_spaces != RowsOfSpaces::None {
            let text = &mut self.cursor.text;
            let is_trimmed = text.is_empty()
                && self.rows_of_spaces == RowsOfSpaces::All
                && self.listener.is_none();

            // A page that shows several spaces in a row has made them non-breaking ones.
            let spaces: &[char] = if self.listener.is_some() { &[' '] } else { &[' ', '\u{a0}'] };
            *text = if is_trimmed {
                SPACE.into()
            } else {
                text.replace(SPACE, "\u{fffd}").replace(spaces, SPACE)
            };
        }
        if let Some(listener) = &mut self.listener {
            listener.load_line(line, &self.cursor.text, bytes, ending);
        }
        (self.cursor.line, self.cursor.at) = (line, 0);
        self.cursor.counted.take();
        let content = self.rest().trim_end_matches(is_blank).len();
        let before_z = self.rest().trim_end_matches(|c| c == '\x1a' || is_blank(c)).len();
        self.cursor.text.truncate(before_z);
        if let (Some(line), 1..) = (self.control_z, before_z) {
            let message = format!("text follows the Ctrl-Z that ends the file in line {line}");
            self.control_z = None;
            self.refuse(self.error(ErrorKind::StrayCharacter, message))?;
        }
        if before_z < content {
            self.control_z = Some(line);
            self.note(Repair::ControlZ, before_z);
        }
        self.transcript.iter_mut().for_each(|lines| lines.push(self.cursor.clone()));
        if self.numbered.len() < WATCHED_LINES {
            self.watch_for_line_number();
        }
        Ok(true)
    }

    fn watch_for_line_number(&mut self) {
        let text = self.rest().trim_start_matches(is_blank);
        let start = self.rest().len() - text.len();
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        if let Ok(number) = text[..digits].parse() {
            self.numbered.push((number, self.place_within(start..start + digits)));
        }
    }

    /// Where a column of line numbers begins, if the first lines look like one.
    ///
    /// It reads ahead, so it is only for input that has already been refused.
    pub(super) fn line_numbers(&mut self) -> Option<Place> {
        for _ in 0..WATCHED_LINES {
            self.load_line().ok()?;
        }
        let [(first, place), _, _, ..] = &self.numbered[..] else { return None };
        let counts_lines = |(number, here): &(u64, Place)| {
            number.checked_sub(*first) == Some(here.line - place.line)
        };
        self.numbered.iter().all(counts_lines).then(|| place.clone())
    }

    /// What is left of the current line, which never ends in white space.
    pub(crate) fn rest(&self) -> &str {
        self.cursor.rest()
    }

    /// Whether the line is used up, and others may follow.
    pub(super) fn is_between_lines(&self) -> bool {
        self.rest().is_empty() && self.control_z.is_none()
    }

    /// The words that are left in the current line.
    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        self.rest().split(|it| is_blank(it) || self.is_a_sign(it)).filter(|word| !word.is_empty())
    }

    /// The next word, or the sign that stands in its place.
    pub(crate) fn word(&self) -> &str {
        match self.rest().starts_with(|it| self.is_a_sign(it)) {
            true => &self.rest()[..1],
            false => self.words().next().unwrap_or_default(),
        }
    }

    #[inline]
    pub(super) fn is_a_sign(&self, character: char) -> bool {
        self.has_signs && SIGNS.contains(character)
    }

    pub(crate) fn take(&mut self, bytes: usize) {
        self.cursor.at += bytes;
    }

    /// Takes the next word as a number within the [limits](Self::limits) of `quantity`. After one
    /// that is not even `usable`, reading cannot go on.
    pub(super) fn integer(
        &mut self,
        quantity: &Quantity,
        usable: RangeInclusive<i64>,
    ) -> Result<i64, InputError> {
        if !self.advance()? {
            return Err(self.ends_early(&format!("before {}", quoted(&quantity.name))));
        }
        let word = self.word();
        let length = word.len();
        let value = number(word, quantity).map_err(|error| error.at(self.place(length)))?;
        if self.is_validating() && length > 1 && word.trim_start_matches('-').starts_with('0') {
            self.flag(0, "a leading zero");
        }
        if let Err(error) = quantity.check(value, self.limits()) {
            let error = error.at(self.place(length));
            if !i64::try_from(value).is_ok_and(|value| usable.contains(&value)) {
                return Err(error);
            }
            self.refuse(error)?;
        }
        self.take(length);
        Ok(value as i64)
    }

    /// [`integer`](Self::integer), for a quantity that [`Quantity::new`] has made.
    pub(crate) fn number(&mut self, quantity: &Quantity) -> Result<u32, InputError> {
        self.integer(quantity, ANY).map(|value| value as u32)
    }

    /// Moves to the first word of an input that must have one.
    pub(crate) fn begin(&mut self) -> Result<(), InputError> {
        let is_empty = !self.advance()?;
        if is_empty {
            Err(InputError::new(ErrorKind::EndsEarly, "the input is empty"))
        } else {
            Ok(())
        }
    }

    pub(crate) fn ends_early(&self, when: &str) -> InputError {
        self.error(ErrorKind::EndsEarly, format!("the file ends {when}"))
    }

    /// An error in the rest of the line.
    pub(crate) fn error(&self, kind: ErrorKind, message: String) -> InputError {
        InputError::new(kind, message).at(self.place(self.rest().len()))
    }

    pub(crate) fn line(&self) -> u64 {
        self.cursor.line
    }

    /// The place of the next `bytes`.
    pub(crate) fn place(&self, bytes: usize) -> Place {
        self.place_within(0..bytes)
    }

    /// The place of a span of [`rest`](Self::rest).
    pub(crate) fn place_within(&self, span: Range<usize>) -> Place {
        self.cursor.place(span)
    }
}

/// White space, and the invisible characters that pasting from a web page leaves behind.
#[inline]
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

/// Decodes a line into `text`: as UTF-8 if it is valid, and otherwise as Windows-1252, as far as a
/// case can use that.
fn decode(bytes: &[u8], text: &mut String) {
    text.clear();
    match str::from_utf8(bytes) {
        Ok(valid) => text.push_str(valid),
        Err(_) => {
            text.extend(bytes.iter().map(|&byte| if byte == 0x85 { '…' } else { byte.into() }))
        }
    }
}

/// The whole number that `word` spells, with a sign only if `quantity` can be negative. One that
/// overflows becomes the largest, which every limit refuses.
fn number(word: &str, quantity: &Quantity) -> Result<i128, InputError> {
    let digits = word.strip_prefix('-').filter(|_| quantity.floor < 0).unwrap_or(word);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        let message =
            format!("expected a whole number for {}, found {}", quantity.name, quoted(word));
        return Err(InputError::new(ErrorKind::NotANumber, message));
    }
    Ok(word.parse().unwrap_or(i128::MAX))
}

/// The words of `text` with their offsets, or else its characters that are not blank.
pub(crate) fn pieces(text: &str, are_words: bool) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_blank);
        let first = rest.chars().next()?;
        let length =
            if are_words { rest.find(is_blank).unwrap_or(rest.len()) } else { first.len_utf8() };
        let (offset, piece) = (text.len() - rest.len(), &rest[..length]);
        rest = &rest[length..];
        Some((offset, piece))
    })
}
