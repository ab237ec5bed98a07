//! The tolerant reader: it takes files as people save them, and refuses what is ambiguous.

use std::io::Read;
use std::ops::Range;

use super::RECIPE_MARK;
use super::repair::{Repair, Repairs};
use super::source::Source;
use super::tokens::{Tokens, is_blank};
use crate::model::layout::{self, Layout};
use crate::model::{
    AnyPuzzle, Case, ErrorKind, Field, Grid, InputError, Place, Pos, Progress, PuzzleRef, Shape,
    Size,
};
use crate::support::text::{counted, quoted};

/// The count line, as a number with limits.
const COUNT: Field = Field::new("the count of cases", 0, u32::MAX);

/// More lines than this above the count are no title, but some other kind of file.
const TITLE_LINES: usize = 12;

/// A case, and where in its file it stands.
pub(crate) struct Located<P> {
    pub(crate) case: Case<P>,
    pub(crate) number: u64,
    line: u64,
}

impl<P: AnyPuzzle> Located<P> {
    /// Points `error` at this case's header.
    pub(crate) fn blame(&self, error: InputError) -> InputError {
        error.in_case(self.number).at(header_place(self.line, self.case.header()))
    }
}

/// The place of a header line. Its text is rebuilt from `numbers`, because the reader has moved on
/// by the time that a fault of the whole case shows.
fn header_place(line: u64, numbers: impl Iterator<Item = u64>) -> Place {
    let text = numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(" ");
    Place::new(line, &text, 0..text.len())
}

/// Reads the cases of one file in turn.
pub(crate) struct Reader<'a, P> {
    puzzle: &'a PuzzleRef<P>,
    shape: &'a Shape,
    tokens: Tokens<'a>,
    /// What the count line says, and where; `None` if there is none.
    count: Option<(u64, Place)>,
    cases: u64,
    /// The cells of the row being read.
    row: Vec<u8>,
}

impl<'a, P: AnyPuzzle> Reader<'a, P> {
    /// Reads up to the first case. `expected` is the input's length, or `usize::MAX`.
    pub(crate) fn new(
        puzzle: &'a PuzzleRef<P>,
        input: impl Read + 'a,
        expected: usize,
    ) -> Result<Self, InputError> {
        let tokens = Tokens::new(input, expected)?;
        let mut reader =
            Self { puzzle, shape: puzzle.shape(), tokens, count: None, cases: 0, row: Vec::new() };
        reader.opening().map_err(|error| reader.diagnosed(error))?;
        Ok(reader)
    }

    /// The next case, or `None` after the last.
    pub(crate) fn next_case(&mut self) -> Result<Option<Located<P>>, InputError> {
        if !self.has_case().map_err(|error| self.diagnosed(error))? {
            return Ok(None);
        }
        let (number, line) = (self.cases + 1, self.tokens.line());
        let (grid, parameters, markers) =
            self.case().map_err(|error| self.diagnosed(error.in_case(number)))?;
        self.cases = number;
        Ok(Some(Located {
            case: Case::from_checked(self.puzzle, grid, &parameters, &markers),
            number,
            line,
        }))
    }

    pub(crate) fn repairs(&self) -> &Repairs {
        &self.tokens.repairs
    }

    pub(crate) fn source(&self) -> &Source<'a> {
        &self.tokens.source
    }

    /// What a fast path needs: the buffered text, and the number of cases still due. `None` unless
    /// the next case starts a line.
    pub(crate) fn text_for_fast_path(&self) -> Option<(&[u8], u64)> {
        let due = self.count.as_ref().map_or(u64::MAX, |(count, _)| count - self.cases);
        self.tokens.is_between_lines().then(|| (self.tokens.source.padded(), due))
    }

    /// Passes over cases that a fast path has taken.
    pub(crate) fn skip(&mut self, progress: Progress) {
        self.tokens.source.skip(progress.bytes as u64, progress.lines);
        self.cases += progress.cases;
    }

    /// Reads any title, and the count if there is one.
    fn opening(&mut self) -> Result<(), InputError> {
        self.tokens.begin()?;
        // A recipe is refused, or its steps would pass for a title and its small cases for the file.
        if self.tokens.rest().starts_with(RECIPE_MARK) {
            let message =
                "this is a recipe; `gridproof generate PUZZLE --recipe FILE` prints its cases";
            return Err(self.tokens.error(ErrorKind::NotANumber, message.to_owned()));
        }
        for titles in 0.. {
            if !self.tokens.advance()? {
                return Err(InputError::new(ErrorKind::EndsEarly, "the input holds no cases"));
            }
            if titles == TITLE_LINES || !self.is_title() {
                break;
            }
            self.tokens.note(Repair::Title);
            self.tokens.take(self.tokens.rest().len());
        }
        if self.tokens.words().take_while(|word| is_numeric(word)).count()
            == self.shape.header.len()
        {
            self.tokens.note(Repair::MissingCount);
        } else if self.tokens.words().all(|word| !is_numeric(word)) && !self.is_title() {
            let names: Vec<_> = self.shape.header.iter().map(|field| &*field.name).collect();
            let message =
                format!("the rows of a case need its size line above them: {}", names.join(", "));
            return Err(self.tokens.error(ErrorKind::NotANumber, message));
        } else {
            let place = self.tokens.place(self.tokens.word().len());
            self.count = Some((self.tokens.number(&COUNT)?.into(), place));
        }
        Ok(())
    }

    /// A title is a line with some word that is neither a number nor a row of cells.
    fn is_title(&self) -> bool {
        let is_row = |word: &str| word.chars().all(|character| self.cells_of(character).is_some());
        !self.tokens.words().all(|word| is_numeric(word) || is_row(word))
    }

    fn has_case(&mut self) -> Result<bool, InputError> {
        let more = self.tokens.advance()?;
        let Some((count, place)) = &self.count else { return Ok(more) };
        if more == (self.cases < *count) {
            return Ok(more);
        }
        let said = format!("the count line says {}", counted(*count, "case"));
        let (message, place) = if more {
            let rest = self.tokens.rest();
            (format!("{said}, but more follows: {}", quoted(rest)), self.tokens.place(rest.len()))
        } else {
            (format!("{said}, but the file ends after {}", self.cases), place.clone())
        };
        Err(InputError::new(ErrorKind::WrongCount, message).at(place))
    }

    fn case(&mut self) -> Result<(Grid, Vec<u32>, Vec<Pos>), InputError> {
        let (shape, line) = (self.shape, self.tokens.line());
        let header = (shape.header.iter())
            .map(|field| self.tokens.number(field))
            .collect::<Result<Vec<_>, _>>()?;
        let at_header =
            |error: InputError| error.at(header_place(line, header.iter().map(|&n| n.into())));
        let size = shape.size_of(header[0], header[1]);

        // Grown as rows arrive: a header alone allocates nothing.
        let mut cells = Vec::new();
        let mut layout = Layout::new(shape, size);
        for row in 0..size.height {
            if !self.tokens.advance()? {
                return Err(self
                    .tokens
                    .ends_early(&format!("after {row} of {}", counted(size.height, "row"))));
            }
            let length = self.read_row(size.width)?;
            if self.row.len() != size.width {
                let ragged = self.ragged(row, size, length);
                let swapped = row == 0 && self.rows_fit(size.transposed());
                return Err(if swapped { at_header(swapped_sides(shape, size)) } else { ragged });
            }
            if let Some((col, error)) = layout.row(row, &self.row).into_iter().next() {
                return Err(error.at(self.tokens.place_within(self.span_of_cell(col))));
            }
            cells.extend_from_slice(&self.row);
            self.tokens.take(length);
        }
        let markers = layout.markers().collect::<Result<_, _>>().map_err(at_header)?;
        Ok((Grid::from_cells(size, cells), header[2..].to_vec(), markers))
    }

    /// Puts the next row's cells in `self.row`, and returns its length in bytes.
    ///
    /// A row is the rest of the line, unless its first word alone is `width` cells.
    fn read_row(&mut self, width: usize) -> Result<usize, InputError> {
        self.row.clear();
        let rest = self.tokens.rest();
        if self.shape.is_plain(rest.as_bytes()) {
            self.row.extend_from_slice(rest.as_bytes());
            return Ok(rest.len());
        }
        let (mut length, mut repairs) = (rest.len(), Vec::new());
        for (offset, character) in rest.char_indices() {
            if let Some((cell, times, repair)) = self.cells_of(character) {
                self.row.extend(std::iter::repeat_n(cell, times));
                repairs.extend(repair);
            } else if !is_blank(character) {
                let place = self.tokens.place_within(offset..offset + character.len_utf8());
                return Err(layout::stray(self.shape, character).at(place));
            } else if self.row.len() == width && !rest[..offset].contains(is_blank) {
                length = offset;
                break;
            }
        }
        repairs.into_iter().for_each(|repair| self.tokens.note(repair));
        Ok(length)
    }

    /// The cell that `character` stands for, how many times, and the repair that this takes.
    fn cells_of(&self, character: char) -> Option<(u8, usize, Option<Repair>)> {
        let (cell, times, repair) = match u8::try_from(character) {
            Ok(byte) if self.shape.is_symbol(byte) => return Some((byte, 1, None)),
            Ok(byte) if self.shape.marker_index(byte.to_ascii_uppercase()).is_some() => {
                (byte.to_ascii_uppercase(), 1, Repair::LowerCase)
            }
            _ if character == '…' && self.shape.is_symbol(b'.') => (b'.', 3, Repair::Ellipsis),
            _ => return None,
        };
        Some((cell, times, Some(repair)))
    }

    /// Where in the current row's text the cell in column `col` is written.
    fn span_of_cell(&self, col: usize) -> Range<usize> {
        let mut cells = 0;
        for (offset, character) in self.tokens.rest().char_indices() {
            cells += self.cells_of(character).map_or(0, |(_, times, _)| times);
            if cells > col {
                return offset..offset + character.len_utf8();
            }
        }
        0..0
    }

    /// Whether this line and the next ones are the rows of a grid of `size`. Reads past them.
    fn rows_fit(&mut self, size: Size) -> bool {
        let mut rows = 0;
        while rows <= size.height && self.tokens.advance().unwrap_or(false) {
            match self.read_row(size.width) {
                Ok(length) if self.row.len() == size.width => self.tokens.take(length),
                _ => break,
            }
            rows += 1;
        }
        rows == size.height
    }

    fn ragged(&self, row: usize, size: Size, length: usize) -> InputError {
        let (row, cells, width) = (row + 1, counted(self.row.len(), "cell"), size.width);
        let message = format!("row {row} has {cells}, but the header says {width}");
        InputError::new(ErrorKind::RaggedRow, message).at(self.tokens.place(length))
    }

    /// Replaces an error in the first case with one that blames pasted line numbers, if the file
    /// seems to have them. They break that case in many misleading ways.
    fn diagnosed(&mut self, error: InputError) -> InputError {
        let early = self.cases == 0 && !matches!(error.kind(), ErrorKind::Io | ErrorKind::Binary);
        match early.then(|| self.tokens.line_numbers()).flatten() {
            Some(place) => {
                let message = "these look like pasted line numbers; copy the input without them";
                InputError::new(ErrorKind::LineNumbers, message).at(place)
            }
            None => error,
        }
    }
}

/// Whether `word` is meant as a number, even as one that we refuse, like `-1` or `2.5`.
fn is_numeric(word: &str) -> bool {
    word.contains(char::is_numeric) && word.chars().all(|c| c.is_numeric() || "+-.,".contains(c))
}

fn swapped_sides(shape: &Shape, size: Size) -> InputError {
    let order: Vec<_> = shape.header[..2].iter().map(|side| &*side.name).collect();
    let message = format!(
        "width and height look swapped: the grid has {} of {}, and a {} header gives the {}",
        counted(size.width, "row"),
        counted(size.height, "cell"),
        shape.name,
        order.join(", then the "),
    );
    InputError::new(ErrorKind::SwappedSides, message)
}
