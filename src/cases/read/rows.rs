//! Reads the grid of a case, a row at a time.

use std::ops::Range;

use super::repair::Repair;
use super::spaced::ShortWords;
use super::tokens::{Cursor, RowsOfSpaces, SPACE, Tokens, is_blank, pieces};
use crate::model::layout::{self, Layout};
use crate::model::list::{Column, Entry, MOST_VALUES};
use crate::model::{
    COL, ErrorKind, Framing, Header, InputError, LAYER, MAX_CELLS, MAX_SIDE, ROW, Shape, Size,
    Slot, Symbols,
};
use crate::support::text::counted;

/// Reads rows of one shape's symbols.
pub(super) struct Rows<'a> {
    shape: &'a Shape,
    are_ascii: bool,
    are_words: bool,
    /// Whether a line of numbers can be told from a row, because no symbol has a digit.
    lack_digits: bool,
    /// Only a spaced shape has them.
    short_words: Option<ShortWords>,
    /// The cells of the row being read.
    row: Vec<u8>,
    /// Where that row's text has something that is no symbol, with the repair if there is one.
    oddities: Vec<(Range<usize>, Option<Repair>)>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(shape: &'a Shape) -> Self {
        Self {
            shape,
            are_ascii: shape.symbols.are_ascii(),
            are_words: shape.symbols.are_words(),
            lack_digits: shape.wide.is_none()
                && shape.symbols.iter().all(|it| !it.text.contains(char::is_numeric)),
            short_words: shape.spaced.then(|| ShortWords::new(&shape.symbols)),
            row: Vec::new(),
            oddities: Vec::new(),
        }
    }

    /// Reads a whole grid, and puts into `header` the sides that only the grid shows. The cells of
    /// rows that could not be read are left out. An error that is the header's has no place yet.
    pub(super) fn grid(
        &mut self,
        tokens: &mut Tokens<'_>,
        header: &mut Header,
    ) -> Result<(Vec<u8>, Layout<'a>), InputError> {
        let (shape, open_end) = (self.shape, self.shape.open_end());
        let may_be_blank = open_end.is_some()
            || shape.is_measured(COL)
            || shape.sides[LAYER].max > 1
            || shape.lines.iter().any(Vec::is_empty);
        if shape.has_spaces() {
            tokens.rows_of_spaces =
                if may_be_blank { RowsOfSpaces::Filled } else { RowsOfSpaces::All };
        }
        if shape.is_measured(COL) && tokens.advance()? {
            let length = self.read(&tokens.cursor, usize::MAX);
            if let Err(error) = shape.sides[COL].check(self.row.len() as i128, tokens.limits()) {
                tokens.refuse(error.at(tokens.place(length)))?;
            }
            shape.set(header, Slot::Side(COL), self.row.len() as i64);
        }
        if let Some(axis) = open_end {
            header.sides[axis] = MAX_CELLS / header.sides[COL] + 1;
        }

        // The cells grow as rows arrive, so a header alone allocates nothing.
        let (size, mut cells, mut rows) = (header.size(), Vec::new(), 0);
        let (mut layout, mut last_line) = (Layout::new(shape, header.sides), None);
        let mut next_layer = header.sides[ROW];
        while rows < size.height && self.has_row(tokens, open_end == Some(ROW) && rows > 0)? {
            layout::area_within([1, rows + 1, size.width])?;
            if rows == next_layer && shape.blank_between_layers {
                next_layer += header.sides[ROW];
                tokens.expect_blank();
            }
            if shape.walled && open_end == Some(ROW) && rows > 0 {
                last_line = Some(tokens.cursor.clone());
            }
            if self.take_row(tokens, rows, size, &mut layout, header)? {
                // Growing would touch more memory, and room that is never filled is never touched.
                cells.reserve(if rows == 0 && open_end.is_none() {
                    size.area().min(MAX_CELLS)
                } else {
                    0
                });
                cells.extend_from_slice(&self.row);
            }
            rows += 1;
        }
        tokens.rows_of_spaces = RowsOfSpaces::None;

        if let Some(line) = last_line {
            let holes = layout.holes_in_last_row(&self.row).map(|col| (col, layout::hole(shape)));
            self.placed(&line, holes).into_iter().try_for_each(|error| tokens.refuse(error))?;
        }
        if let Some(axis) = open_end {
            let rows_in_each = if axis == LAYER { header.sides[ROW] } else { 1 };
            header.sides[axis] = rows.div_ceil(rows_in_each).max(1);
        }
        self.check_height(tokens, header, rows, open_end)?;
        Ok((cells, layout))
    }

    /// Moves to the next row, if there is one. If the grid `may_end` here, an empty line between
    /// two cases ends it.
    fn has_row(&self, tokens: &mut Tokens<'_>, may_end: bool) -> Result<bool, InputError> {
        let line_before = tokens.line();
        if !tokens.advance()? {
            return Ok(false);
        }
        let is_parted = may_end && self.shape.blank_between && tokens.line() > line_before + 1;
        // This lets validation find the next header after a grid that is too short.
        let is_a_header = tokens.is_validating() && self.is_a_header(tokens.rest());
        Ok(!is_parted && !is_a_header)
    }

    /// Whether `line` can only be meant as a case's numbers.
    fn is_a_header(&self, line: &str) -> bool {
        let is_a_number = line.trim_start_matches(['-', '+']).starts_with(char::is_numeric);
        is_a_number
            && self.lack_digits
            && (self.shape.slots().next().is_some() || !self.shape.columns.is_empty())
    }

    /// Checks that the grid has the right number of rows, now that this many have been read.
    fn check_height(
        &self,
        tokens: &mut Tokens<'_>,
        header: &Header,
        rows: usize,
        open_end: Option<usize>,
    ) -> Result<(), InputError> {
        let (shape, height) = (self.shape, header.size().height);
        if rows < height {
            let what = if tokens.rest().is_empty() { "file" } else { "grid" };
            let rows = match open_end {
                Some(LAYER) => {
                    format!("{}, and a layer has {}", counted(rows, "row"), header.sides[ROW])
                }
                Some(_) => counted(rows, "row"),
                None => format!("{rows} of {}", counted(height, "row")),
            };
            let message = format!("the {what} ends after {rows}");
            return tokens.refuse(tokens.error(ErrorKind::EndsEarly, message));
        }
        if let Some(axis) = open_end {
            let length = shape.sides[axis].check(header.sides[axis] as i128, tokens.limits());
            return length.map(drop).or_else(|error| tokens.refuse(error));
        }
        // Validation passes over further rows, unless they could be the next case or its numbers.
        let rows_may_follow = || shape.framing != Framing::One && shape.slots().next().is_none();
        let has_words = shape.columns.iter().any(Column::is_a_word) || tokens.has_signs;
        if tokens.is_validating() && self.lack_digits && !rows_may_follow() && !has_words {
            while self.has_row(tokens, false)? {
                tokens.flag(0, &format!("one row too many; {}", due(shape, ROW, height)));
                tokens.begin_line();
                tokens.take(tokens.rest().len());
            }
        }
        Ok(())
    }

    /// Reads and checks row number `row` of a grid of `size`. It returns whether all the row's cells
    /// are known.
    fn take_row(
        &mut self,
        tokens: &mut Tokens<'_>,
        row: usize,
        size: Size,
        layout: &mut Layout<'_>,
        header: &mut Header,
    ) -> Result<bool, InputError> {
        let (shape, errors_before) = (self.shape, tokens.errors);
        tokens.begin_line();
        match shape.spaced {
            true => tokens.expect_gaps(self.are_words, " ", "cells are parted by one plain space"),
            false => tokens.expect_gaps(self.are_words, "", "white space between cells"),
        }
        // In the clean form, a row never shares its line.
        let width = if tokens.is_validating() { usize::MAX } else { size.width };
        let length = self.read(&tokens.cursor, width);
        for (span, repair) in self.oddities.drain(..) {
            if let Some(repair) = repair {
                tokens.note(repair, span.start);
            } else {
                let stray = layout::stray(shape, &tokens.rest()[span.clone()]);
                tokens.refuse(stray.at(tokens.place_within(span)))?;
            }
        }
        let is_trimmed = self.row.iter().skip(size.width).all(|&cell| cell == b' ');
        if self.row.len() != size.width && shape.has_spaces() && is_trimmed {
            tokens.note(Repair::TrimmedRow, length);
            self.row.resize(size.width, b' ');
        }
        if self.row.len() != size.width {
            let (cells, due) = (counted(self.row.len(), "cell"), due(shape, COL, size.width));
            let message = format!("row {} has {cells}, but {due}", row + 1);
            let ragged = InputError::new(ErrorKind::RaggedRow, message).at(tokens.place(length));
            let may_read_ahead = row == 0 && !tokens.is_validating();
            let swapped = may_read_ahead.then(|| self.swapped_sides(tokens, size)).flatten();
            tokens.refuse(swapped.unwrap_or(ragged))?;
            self.row.truncate(size.width);
        }
        if let Some(column) = shape.wide {
            header.lists[column].push(self.numbers(tokens, column, row + 1)?);
        }
        let is_known = tokens.errors == errors_before;
        let broken = layout.row(row, &self.row);
        if !broken.is_empty() {
            let errors = self.placed(&tokens.cursor, broken.into_iter());
            errors.into_iter().try_for_each(|error| tokens.refuse(error))?;
        }
        tokens.take(length);
        Ok(is_known)
    }

    /// The numbers of the row that has been read, which is the last of this many `rows` in a wide grid's `column`.
    fn numbers(
        &self,
        tokens: &mut Tokens<'_>,
        column: usize,
        rows: usize,
    ) -> Result<Entry, InputError> {
        if rows * self.row.len() > MOST_VALUES {
            let message =
                format!("a grid with so wide a range has at most {}", counted(MOST_VALUES, "cell"));
            return Err(tokens.error(ErrorKind::OutOfRange, message));
        }
        let (quantity, mut errors) = (&self.shape.columns[column].quantity, Vec::new());
        let number = |((at, piece), &cell): ((usize, &str), &u8)| {
            let Some(number) = piece.parse::<i64>().ok().filter(|_| cell == self.shape.open) else {
                return quantity.simplest();
            };
            let mut error = quantity.check(number.into(), tokens.limits()).err();
            if tokens.is_validating() && itoa::Buffer::new().format(number) != piece {
                error = Some(InputError::new(ErrorKind::NotANumber, "a leading zero or sign"));
            }
            errors.extend(error.map(|it| it.at(tokens.place_within(at..at + piece.len()))));
            number
        };
        let numbers = pieces(tokens.rest(), true).zip(&self.row).map(number).collect();
        errors.into_iter().try_for_each(|error| tokens.refuse(error)).map(|()| numbers)
    }

    /// Puts the next row's cells in `self.row`, and returns its length in bytes.
    ///
    /// A row is the rest of the line, unless its first word alone is `width` cells. A spaced row ends
    /// within a line only if it began within one.
    fn read(&mut self, cursor: &Cursor, width: usize) -> usize {
        let (shape, rest) = (self.shape, cursor.rest());
        self.oddities.clear();
        if self.read_clean(rest.as_bytes()) && self.row.len() <= width {
            return rest.len();
        }
        self.row.clear();
        // A stray character stands in as a cell that breaks no further rule, wherever it is.
        let stand_in = if shape.walled { shape.wall } else { shape.open };
        for (offset, piece) in pieces(rest, self.are_words) {
            let (end, cells) = (offset + piece.len(), self.cells_of(piece));
            let (cell, times, repair) = cells.unwrap_or((stand_in, 1, None));
            // A row that is longer than any side is refused for its length alone.
            if (cells.is_none() || repair.is_some()) && self.row.len() < MAX_SIDE {
                self.oddities.push((offset..end, repair));
            }
            self.row.extend(std::iter::repeat_n(cell, times));
            let may_end = || match shape.spaced {
                true => cursor.is_within_a_line(),
                false => !rest[..offset].contains(is_blank),
            };
            if self.row.len() == width && rest[end..].starts_with(is_blank) && may_end() {
                return end;
            }
        }
        rest.len()
    }

    /// Reads `text` into `self.row` if it is written just as the judge would, which is quicker.
    fn read_clean(&mut self, text: &[u8]) -> bool {
        let symbols = &self.shape.symbols;
        self.row.clear();
        if self.shape.wide.is_some() {
            return false;
        } else if let Some(short_words) = &self.short_words {
            let mut words = short_words.read(text, &mut self.row).split(|&byte| byte == b' ');
            return words
                .all(|word| symbols.written(word).map(|it| self.row.push(it.code)).is_some());
        }
        self.row.extend_from_slice(text);
        self.are_ascii
            && (self.shape.is_plain(text) || text.iter().all(|&code| symbols.get(code).is_some()))
    }

    /// The cell that `piece` stands for, how many times, and the repair that this takes.
    fn cells_of(&self, piece: &str) -> Option<(u8, usize, Option<Repair>)> {
        let symbol =
            |text: &str| match text {
                SPACE if self.shape.has_spaces() => Some(b' '),
                Symbols::NUMBER => None,
                _ => self.shape.symbols.written(text.as_bytes()).map(|it| it.code).or_else(|| {
                    self.shape.wide.and(text.parse::<i64>().ok()).map(|_| self.shape.open)
                }),
            };
        let marker = || {
            symbol(&piece.to_ascii_uppercase()).filter(|&it| self.shape.marker_index(it).is_some())
        };
        let dots = || symbol(".").filter(|_| piece == "…");
        (symbol(piece).map(|cell| (cell, 1, None)))
            .or_else(|| Some((marker()?, 1, Some(Repair::LowerCase))))
            .or_else(|| Some((dots()?, 3, Some(Repair::Ellipsis))))
    }

    /// For each piece of `text`, whether it stands for cells.
    pub(super) fn are_cells(&self, text: &str) -> impl Iterator<Item = bool> {
        pieces(text, self.are_words).map(|(_, piece)| self.cells_of(piece).is_some())
    }

    /// Points each error at the cell in its column, in the row that begins at `cursor`.
    fn placed(
        &self,
        cursor: &Cursor,
        errors: impl Iterator<Item = (usize, InputError)>,
    ) -> Vec<InputError> {
        let spans =
            Vec::from_iter(pieces(cursor.rest(), self.are_words).flat_map(|(at, piece)| {
                let times = self.cells_of(piece).map_or(1, |(_, times, _)| times);
                std::iter::repeat_n(at..at + piece.len(), times)
            }));
        let errors = errors.take(MAX_SIDE);
        errors
            .map(|(col, error)| error.at(cursor.place(spans[col.min(spans.len() - 1)].clone())))
            .collect()
    }

    /// The error for a header whose sides are exchanged, if this line and the next ones show that.
    /// It reads past them.
    fn swapped_sides(&mut self, tokens: &mut Tokens<'_>, size: Size) -> Option<InputError> {
        let shape = self.shape;
        let sides = shape.slots().filter(|slot| matches!(slot, Slot::Side(_)));
        let names = Vec::from_iter(sides.map(|side| shape.name_of(side)));
        let [first, second] = &names[..] else { return None };
        let mut rows = 0;
        while rows <= size.width && tokens.advance().unwrap_or(false) {
            let length = self.read(&tokens.cursor, size.height);
            if self.row.len() != size.height || self.oddities.iter().any(|it| it.1.is_none()) {
                break;
            }
            tokens.take(length);
            rows += 1;
        }
        let message = format!(
            "width and height look swapped: the grid has {} of {}, and a {} header gives the {first}, then the {second}",
            counted(size.width, "row"),
            counted(size.height, "cell"),
            shape.name,
        );
        (rows == size.width && shape.lengths(LAYER) == (1..=1))
            .then(|| InputError::new(ErrorKind::SwappedSides, message))
    }
}

/// Why a grid must have this `length` along `axis`, as the end of a message.
fn due(shape: &Shape, axis: usize, length: usize) -> String {
    match (shape.is_written(axis), shape.is_measured(axis)) {
        (true, _) => format!("the header says {length}"),
        (_, true) => format!("the first row has {length}"),
        _ => format!("the puzzle has {length}"),
    }
}
