//! Finds the cases of a file: what comes before the first, between them, and after the last.

use std::io::Read;

use super::RECIPE_MARK;
use super::fields::read_case;
use super::repair::{Repair, Repairs};
use super::rows::Rows;
use super::source::Source;
use super::tokens::{ANY, RowsOfSpaces, Tokens, is_blank};
use crate::model::list::Column;
use crate::model::{
    Case, ErrorKind, Field, Framing, Header, InputError, Place, Progress, Puzzle, Quantity, Shape,
};
use crate::support::text::{counted, quoted};

/// The count line, as a number with limits.
const COUNT: Quantity = Quantity::new("the count of cases", 0, u32::MAX);

/// The most lines of a title. A file with more text above its first number is not an input.
const TITLE_LINES: usize = 12;

/// The most bytes in a line that holds a function's argument, a row of numbers or a word.
const LONGEST_LIST: usize = 1 << 28;

/// A case, and where in its file it stands.
pub(crate) struct Located {
    pub(crate) case: Case,
    pub(crate) number: u64,
    line: u64,
}

impl Located {
    /// Points `error` at this case's header.
    pub(crate) fn blame(&self, error: InputError) -> InputError {
        error.in_case(self.number).at(header_place(
            self.line,
            self.case.shape(),
            self.case.header(),
        ))
    }
}

/// The place of a case's first line. Its text is rebuilt from `header`, because the reader has moved
/// on by the time that a fault of the whole case shows.
fn header_place(line: u64, shape: &Shape, header: &Header) -> Place {
    let number = |slot| (header.get(slot) + shape.offset(slot)).to_string();
    let text = shape.first_slots().map(number).collect::<Vec<_>>().join(" ");
    Place::new(line, &text, 0..text.len())
}

/// Reads the cases of one file in turn.
pub(crate) struct Reader<'a> {
    puzzle: &'a Puzzle,
    shape: &'a Shape,
    pub(super) tokens: Tokens<'a>,
    /// What the count line says, and where; `None` if there is none.
    count: Option<(u64, Place)>,
    cases: u64,
    /// Whether the line of zeros has been read.
    has_ended: bool,
    rows: Rows<'a>,
}

impl<'a> Reader<'a> {
    /// Reads up to the first case. `expected` is the input's length, or `usize::MAX`.
    pub(crate) fn new(
        puzzle: &'a Puzzle,
        input: impl Read + 'a,
        expected: usize,
    ) -> Result<Self, InputError> {
        Self::of(puzzle, Tokens::new(input, expected)?)
    }

    pub(super) fn of(puzzle: &'a Puzzle, mut tokens: Tokens<'a>) -> Result<Self, InputError> {
        let shape = puzzle.shape();
        tokens.has_signs =
            shape.function.is_some() || shape.fields().any(|it| matches!(it, Field::Sign(_)));
        let is_long = |column: &Column| column.is_a_word() || column.width().is_some();
        if shape.function.is_some() || shape.columns.iter().any(is_long) {
            tokens.source.longest_line = LONGEST_LIST;
        }
        let rows = Rows::new(shape);
        let mut reader =
            Self { puzzle, shape, tokens, count: None, cases: 0, has_ended: false, rows };
        reader.opening().map_err(|error| reader.diagnosed(error))?;
        Ok(reader)
    }

    /// The next case, or `None` after the last. Cases whose errors a listener takes are passed over.
    pub(crate) fn next_case(&mut self) -> Result<Option<Located>, InputError> {
        while self.has_case().map_err(|error| self.diagnosed(error))? {
            let (number, line) = (self.cases + 1, self.tokens.line());
            let case = self.case().map_err(|error| self.diagnosed(error.in_case(number)))?;
            self.cases = number;
            if let Some(case) = case {
                return Ok(Some(Located { case, number, line }));
            }
        }
        Ok(None)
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

    /// Keeps the spaces of the next line, if that is the first row of a case and they are cells.
    fn expect_a_case(&mut self) {
        if self.shape.has_spaces()
            && self.shape.function.is_none()
            && self.shape.fields().next() == Some(Field::Grid)
        {
            self.tokens.rows_of_spaces = RowsOfSpaces::Filled;
        }
    }

    /// Reads any title, and the count if there is one.
    fn opening(&mut self) -> Result<(), InputError> {
        if self.shape.framing != Framing::Counted {
            self.expect_a_case();
        }
        self.tokens.begin()?;
        let no_cases = || InputError::new(ErrorKind::EndsEarly, "the input holds no cases");
        // A recipe is refused, or its steps would pass for a title and its small cases for the file.
        if self.tokens.rest().starts_with(RECIPE_MARK) {
            let message =
                "this is a recipe; `gridproof generate PUZZLE --recipe FILE` prints its cases";
            return Err(self.tokens.error(ErrorKind::NotANumber, message.to_owned()));
        }
        if self.shape.function.is_some() {
            let has_cases = self.tokens.advance_to_an_argument()?;
            return has_cases.then_some(()).ok_or_else(no_cases);
        }
        for titles in 0.. {
            if !self.tokens.advance()? {
                return Err(no_cases());
            }
            if titles == TITLE_LINES || !self.is_title() {
                break;
            }
            self.tokens.note(Repair::Title, 0);
            self.tokens.begin_line();
            self.tokens.take(self.tokens.rest().len());
        }
        let first_line = Vec::from_iter(self.shape.first_slots());
        let numbers = self.tokens.words().take_while(|word| is_numeric(word)).count();
        if !first_line.is_empty()
            && self.shape.has_grid()
            && self.tokens.words().all(|it| !is_numeric(it))
            && !self.is_title()
        {
            let names: Vec<_> = first_line.iter().map(|&slot| self.shape.name_of(slot)).collect();
            let message =
                format!("the rows of a case need its size line above them: {}", names.join(", "));
            return Err(self.tokens.error(ErrorKind::NotANumber, message));
        }
        if self.shape.framing != Framing::Counted {
            return Ok(());
        }
        // A line of one number is taken for the count, even if a case could begin with it.
        if numbers != 1 && (numbers == first_line.len() || first_line.is_empty()) {
            self.tokens.note(Repair::MissingCount, 0);
        } else {
            let place = self.tokens.place(self.tokens.word().len());
            let count = Quantity { min: 1, max: self.shape.most_cases as i64, ..COUNT };
            self.tokens.expect_numbers([count.name.to_string()].into_iter())?;
            self.count = Some((self.tokens.integer(&count, ANY)? as u64, place));
        }
        Ok(())
    }

    /// A title is a line with some word that is neither a number nor a row of cells.
    fn is_title(&self) -> bool {
        let is_row = |word: &str| self.rows.are_cells(word).all(|is_cell| is_cell);
        let is_a_word = |field: &Field| matches!(*field, Field::Column(it) if self.shape.columns[it].is_a_word());
        if self.tokens.words().all(|word| is_numeric(word) || is_row(word))
            || self
                .shape
                .lines
                .iter()
                .find(|it| !it.is_empty())
                .is_some_and(|it| it.iter().any(is_a_word))
        {
            return false;
        }
        if self.shape.framing == Framing::Counted || self.shape.first_slots().count() > 0 {
            return true;
        }
        // If the file begins with its grid, a row with a typing mistake must not pass for a title.
        let line = self.tokens.rest();
        let (cells, others): (Vec<_>, Vec<_>) = self.rows.are_cells(line).partition(|&it| it);
        let has_words = !self.shape.spaced && line.contains(is_blank) && others.len() > 1;
        line.contains(char::is_alphabetic) && (others.len() > cells.len().max(2) || has_words)
    }

    /// Moves to the next case, if there is one.
    fn has_case(&mut self) -> Result<bool, InputError> {
        if let Some(listener) = &mut self.tokens.listener {
            listener.case = None;
        }
        self.expect_a_case();
        let goes_on = match self.shape.function {
            Some(_) => self.tokens.advance_to_an_argument()?,
            None => self.tokens.advance()?,
        };
        if !goes_on {
            return self.closing().map(|()| false);
        }
        let said = match (self.shape.framing, &self.count) {
            (Framing::One, _) if self.cases == 1 => "a file holds one case".to_owned(),
            (Framing::UntilZeros, _) if self.has_ended => {
                "a line of zeros ends the file".to_owned()
            }
            (Framing::UntilZeros, _) => return Ok(!self.takes_zeros()? || self.has_case()?),
            // Validation reads the further cases too, and reports the count when the file ends.
            (_, Some((count, _))) if self.cases == *count && !self.tokens.is_validating() => {
                format!("the count line says {}", counted(*count, "case"))
            }
            _ => return Ok(true),
        };
        let message = format!("{said}, but more follows: {}", quoted(self.tokens.rest()));
        Err(self.tokens.error(ErrorKind::WrongCount, message))
    }

    /// Takes the line of zeros that ends the file, if it is next.
    fn takes_zeros(&mut self) -> Result<bool, InputError> {
        let (shape, due) = (self.shape, self.shape.first_slots().count());
        let is_zero = |word: &&str| word.bytes().all(|digit| digit == b'0');
        self.has_ended = self.tokens.words().take(due).filter(is_zero).count() == due;
        if self.has_ended {
            if self.cases == 0 {
                self.tokens.flag(0, "the file has no case");
            }
            self.tokens.expect_numbers(shape.first_slots().map(|slot| shape.name_of(slot)))?;
            (0..due).try_for_each(|_| self.tokens.number(&COUNT).map(drop))?;
        }
        Ok(self.has_ended)
    }

    /// Checks what only the end of the file shows.
    fn closing(&mut self) -> Result<(), InputError> {
        if let Some(listener) = &mut self.tokens.listener {
            listener.check_blanks(self.tokens.cursor.line, "an empty line must follow this one");
        }
        if self.shape.framing == Framing::UntilZeros && !self.has_ended {
            self.tokens.note(Repair::MissingZeros, 0);
        }
        let Some((count, place)) = self.count.as_ref().filter(|(it, _)| *it != self.cases) else {
            return Ok(());
        };
        let (said, cases) = (counted(*count, "case"), self.cases);
        let message = format!("the count line says {said}, but the file ends after {cases}");
        self.tokens.refuse(InputError::new(ErrorKind::WrongCount, message).at(place.clone()))
    }

    fn case(&mut self) -> Result<Option<Case>, InputError> {
        let (shape, line) = (self.shape, self.tokens.line());
        if let Some(listener) = &mut self.tokens.listener {
            listener.case = Some((self.cases + 1, line));
            if self.cases == shape.most_cases as u64 && self.count.is_none() {
                let most = counted(shape.most_cases, "case");
                listener.flag(line, 1, &format!("a file has at most {most}"));
            }
        }
        if shape.blank_between && self.cases > 0 {
            self.tokens.expect_blank();
        }
        let mut header = shape.least_header();
        let is_compared = shape.function.is_some() && self.tokens.is_validating();
        self.tokens.transcript = is_compared.then(|| vec![self.tokens.cursor.clone()]);
        let case = read_case(self.puzzle, &mut self.tokens, &mut self.rows, &mut header);
        if let (Some(written), Ok(Some(case))) = (self.tokens.transcript.take(), &case) {
            self.tokens.hold_to(&written, &case.to_string());
        }
        case.map_err(|error| match (&error.place, error.kind()) {
            (Some(_), _) | (_, ErrorKind::Io) => error,
            (None, _) => error.at(header_place(line, shape, &header)),
        })
    }

    /// Replaces an error in the first case with one that blames pasted line numbers, if the file
    /// seems to have them. They break that case in many misleading ways.
    fn diagnosed(&mut self, error: InputError) -> InputError {
        // The items of a list may well begin with numbers that count up.
        let early = self.cases == 0
            && self.shape.columns.is_empty()
            && !matches!(error.kind(), ErrorKind::Io | ErrorKind::Binary);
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
