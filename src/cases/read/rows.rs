//! The tolerant reader's work on the rows of a grid.

use std::ops::Range;

use super::repair::Repair;
use super::spaced::ShortWords;
use super::tokens::{Tokens, is_blank, pieces};
use crate::model::layout::{self, Layout};
use crate::model::{
    COL, ErrorKind, Header, InputError, LAYER, Limits, MAX_CELLS, Place, ROW, Shape, Size, Slot,
};
use crate::support::text::counted;

/// Reads rows of one shape's symbols.
pub(super) struct Rows<'a> {
    shape: &'a Shape,
    are_ascii: bool,
    are_words: bool,
    /// Only a spaced shape has them.
    short_words: Option<ShortWords>,
    /// The cells of the row being read.
    row: Vec<u8>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(shape: &'a Shape) -> Self {
        let (are_ascii, are_words) = (shape.symbols.are_ascii(), shape.symbols.are_words());
        let short_words = shape.spaced.then(|| ShortWords::new(&shape.symbols));
        Self { shape, are_ascii, are_words, short_words, row: Vec::new() }
    }

    /// Reads a whole grid, and puts into `header` the sides that only the grid shows. An error that
    /// is the header's has no place yet.
    pub(super) fn grid(
        &mut self,
        tokens: &mut Tokens<'_>,
        header: &mut Header,
    ) -> Result<(Vec<u8>, Layout<'a>), InputError> {
        let shape = self.shape;
        if shape.is_measured(COL) && tokens.advance()? {
            let length = self.read(tokens, usize::MAX)?;
            let width = layout::in_range(&shape.sides[COL], self.row.len() as i128, Limits::Beyond);
            let width = width.map_err(|error| error.at(tokens.place(length)))?;
            shape.set(header, Slot::Side(COL), width);
        }
        let open_end = shape.open_end();
        if let Some(axis) = open_end {
            header.sides[axis] = MAX_CELLS / header.sides[COL] + 1;
        }

        // The cells grow as rows arrive, so a header alone allocates nothing.
        let (size, mut cells) = (header.size(), Vec::new());
        let (mut layout, mut hole) = (Layout::new(shape, header.sides), None);
        for row in 0..size.height {
            let line_before = tokens.line();
            let has_more = tokens.advance()?;
            let is_parted = shape.blank_between && tokens.line() > line_before + 1;
            match open_end {
                Some(ROW) if row > 0 && (!has_more || is_parted) => match hole {
                    Some(place) => return Err(layout::hole(shape).at(place)),
                    None => header.sides[ROW] = row,
                },
                Some(LAYER) if row > 0 && !has_more && row % header.sides[ROW] == 0 => {
                    header.sides[LAYER] = row / header.sides[ROW];
                }
                Some(_) if !has_more => {
                    return Err(tokens.ends_early(&format!("after {}", counted(row, "row"))));
                }
                None if !has_more => {
                    let rows = counted(size.height, "row");
                    return Err(tokens.ends_early(&format!("after {row} of {rows}")));
                }
                _ if cells.len() >= MAX_CELLS => {}
                _ => {
                    hole = self.take_row(tokens, row, size, &mut layout)?;
                    cells.extend_from_slice(&self.row);
                    continue;
                }
            }
            break;
        }
        Ok((cells, layout))
    }

    /// Reads and checks row number `row` of a grid of `size`. Gives the place of a hole in the border,
    /// should this row be the last.
    fn take_row(
        &mut self,
        tokens: &mut Tokens<'_>,
        row: usize,
        size: Size,
        layout: &mut Layout<'_>,
    ) -> Result<Option<Place>, InputError> {
        let length = self.read(tokens, size.width)?;
        if self.row.len() != size.width {
            let (cells, due) = (counted(self.row.len(), "cell"), due(self.shape, COL, size.width));
            let message = format!("row {} has {cells}, but {due}", row + 1);
            let ragged = InputError::new(ErrorKind::RaggedRow, message).at(tokens.place(length));
            let swapped = (row == 0).then(|| self.swapped_sides(tokens, size)).flatten();
            return Err(swapped.unwrap_or(ragged));
        }
        let place = |col| tokens.place_within(self.span_of_cell(tokens.rest(), col));
        if let Some((col, error)) = layout.row(row, &self.row).into_iter().next() {
            return Err(error.at(place(col)));
        }
        let hole = layout.holes_if_last(row, &self.row).next().map(place);
        tokens.take(length);
        Ok(hole)
    }

    /// Puts the next row's cells in `self.row`, and returns its length in bytes.
    ///
    /// A row is the rest of the line, unless its first word alone is `width` cells. A spaced row ends
    /// within a line only if it began within one.
    fn read(&mut self, tokens: &mut Tokens<'_>, width: usize) -> Result<usize, InputError> {
        let rest = tokens.rest();
        if self.read_clean(rest.as_bytes()) && self.row.len() <= width {
            return Ok(rest.len());
        }
        self.row.clear();
        let (mut length, mut repairs) = (rest.len(), Vec::new());
        for (offset, piece) in pieces(rest, self.are_words) {
            let end = offset + piece.len();
            let (cell, times, repair) = self.cells_of(piece).ok_or_else(|| {
                layout::stray(self.shape, piece).at(tokens.place_within(offset..end))
            })?;
            self.row.extend(std::iter::repeat_n(cell, times));
            repairs.extend(repair);
            let may_end = || match self.shape.spaced {
                true => tokens.is_within_a_line(),
                false => !rest[..offset].contains(is_blank),
            };
            if self.row.len() == width && rest[end..].starts_with(is_blank) && may_end() {
                length = end;
                break;
            }
        }
        repairs.into_iter().for_each(|repair| tokens.note(repair));
        Ok(length)
    }

    /// Reads `text` into `self.row` if it is written just as the judge would, which is quicker.
    fn read_clean(&mut self, text: &[u8]) -> bool {
        let symbols = &self.shape.symbols;
        self.row.clear();
        if let Some(short_words) = &self.short_words {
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
        let symbol = |text: &str| Some(self.shape.symbols.written(text.as_bytes())?.code);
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

    /// Where in the row `text` the cell in column `col` is written.
    fn span_of_cell(&self, text: &str, col: usize) -> Range<usize> {
        let mut cells = 0;
        let mut reaches_col = |piece| {
            cells += self.cells_of(piece).map_or(0, |(_, times, _)| times);
            cells > col
        };
        let found = pieces(text, self.are_words).find(|&(_, piece)| reaches_col(piece));
        found.map_or(0..0, |(offset, piece)| offset..offset + piece.len())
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
            match self.read(tokens, size.height) {
                Ok(length) if self.row.len() == size.height => tokens.take(length),
                _ => break,
            }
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
pub(super) fn due(shape: &Shape, axis: usize, length: usize) -> String {
    match (shape.is_written(axis), shape.is_measured(axis)) {
        (true, _) => format!("the header says {length}"),
        (_, true) => format!("the first row has {length}"),
        _ => format!("the puzzle has {length}"),
    }
}
