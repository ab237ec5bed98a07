//! The reader for problem setters: the statement byte for byte, and every violation listed.

use std::io::Read;
use std::ops::Range;

use super::source::Source;
use super::tokens::{self, is_blank};
use crate::model::layout::{self, Layout};
use crate::model::{
    AnyPuzzle, Case, ErrorKind, Field, Grid, InputError, Limits, Place, PuzzleRef, Shape, Size,
};
use crate::support::text::counted;

const COUNT: Field = Field::new("the count of cases", 1, u32::MAX);

/// One broken rule.
#[derive(Debug)]
pub(crate) struct Violation {
    pub(crate) line: u64,
    pub(crate) column: usize,
    pub(crate) case: Option<u64>,
    pub(crate) message: String,
}

/// Tells `report` of each violation, and returns the number of cases.
///
/// # Errors
///
/// If the input cannot be read, or is no text at all.
pub(crate) fn validate<P: AnyPuzzle>(
    puzzle: &PuzzleRef<P>,
    input: impl Read,
    report: &mut dyn FnMut(Violation),
) -> Result<u64, InputError> {
    let (shape, mut source) = (puzzle.shape(), Source::new(input, usize::MAX)?);
    let mut file = File { puzzle, shape, report, line: 1, count: None, cases: 0, open: None };
    if source.mark.is_some() {
        file.flag(1, "a byte-order mark; the file must be plain ASCII");
    }
    let (mut has_carriage_returns, mut line) = (false, 0);
    while let Some((bytes, ending)) = source.next_line()? {
        let text = String::from_utf8_lossy(bytes);
        line += 1;
        file.line = line;
        let goes_on = file.take_line(&text);
        if ending.is_empty() {
            file.flag(text.chars().count() + 1, "the last line has no line feed");
        } else if ending != b"\n" && !std::mem::replace(&mut has_carriage_returns, true) {
            file.flag(
                text.chars().count() + 1,
                "a carriage return, here first; a line ends with a line feed alone",
            );
        }
        if !goes_on {
            return Ok(file.cases);
        }
    }
    file.close_case();
    match file.count {
        None => file.flag_at(1, 1, "the file has no count line"),
        Some((count, line)) if count != file.cases => {
            file.flag_at(
                line,
                1,
                format!(
                    "the count line says {}, but the file has {}",
                    counted(count, "case"),
                    file.cases
                ),
            );
        }
        Some(_) => {}
    }
    Ok(file.cases)
}

/// The state of the validation of one file.
struct File<'a, P> {
    puzzle: &'a PuzzleRef<P>,
    shape: &'a Shape,
    report: &'a mut dyn FnMut(Violation),
    line: u64,
    /// What the count line says, and its line.
    count: Option<(u64, u64)>,
    cases: u64,
    open: Option<OpenCase<'a>>,
}

/// The case whose rows are being read.
struct OpenCase<'a> {
    line: u64,
    size: Size,
    parameters: Vec<u32>,
    layout: Layout<'a>,
    rows: usize,
    cells: Vec<u8>,
}

impl<P: AnyPuzzle> File<'_, P> {
    fn flag(&mut self, column: usize, message: impl Into<String>) {
        self.flag_at(self.line, column, message);
    }

    fn flag_at(&mut self, line: u64, column: usize, message: impl Into<String>) {
        (self.report)(Violation {
            line,
            column,
            case: self.open.is_some().then_some(self.cases),
            message: message.into(),
        });
    }

    /// Checks one line. It returns false if the cases that follow can no longer be told apart.
    fn take_line(&mut self, text: &str) -> bool {
        let content = text.trim_matches(is_blank);
        if content.is_empty() {
            self.flag(1, "a blank line");
            return true;
        }
        let indent = text.chars().take_while(|&c| is_blank(c)).count();
        let is_numbers = content.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+')
            && content.contains(|c: char| c.is_ascii_digit());
        if is_numbers {
            self.close_case();
        }
        if indent > 0 {
            self.flag(1, "white space at the start of the line");
        }
        let is_header = content.split(is_blank).filter(|word| !word.is_empty()).count() > 1;
        let goes_on = match (is_numbers, self.open.is_some()) {
            (true, _) if self.count.is_none() && self.cases == 0 && !is_header => {
                self.count = self
                    .numbers(content, indent, &[COUNT])
                    .map(|count| (count[0].into(), self.line));
                self.count.is_some()
            }
            (true, _) => self.open_case(content, indent),
            (false, true) => {
                self.row(content, indent);
                true
            }
            (false, false) => {
                self.flag(indent + 1, "text where a number belongs");
                true
            }
        };
        if text.ends_with(is_blank) {
            self.flag(indent + content.chars().count() + 1, "white space at the end of the line");
        }
        goes_on
    }

    /// The line's numbers, unless one is missing or beyond all limits.
    fn numbers(&mut self, content: &str, indent: usize, fields: &[Field]) -> Option<Vec<u32>> {
        let words = words(content);
        if words.len() != fields.len() {
            let names: Vec<_> = fields.iter().map(|field| &*field.name).collect();
            self.flag(
                indent + 1,
                format!("expected {}: {}", counted(fields.len(), "number"), names.join(", ")),
            );
            return None;
        }
        let (mut numbers, mut previous_end) = (Vec::new(), 0);
        for (span, field) in words.into_iter().zip(fields) {
            let column = |at: usize| indent + Place::new(0, content, at..at).column;
            if previous_end > 0 && &content[previous_end..span.start] != " " {
                self.flag(column(previous_end), "numbers are parted by one plain space");
            }
            previous_end = span.end;
            let word = &content[span.clone()];
            if word.len() > 1 && word.starts_with('0') {
                self.flag(column(span.start), "a leading zero");
            }
            let number = tokens::number(word, &field.name);
            if let Err(error) =
                number.clone().and_then(|number| layout::in_range(field, number, Limits::Contest))
            {
                self.flag(column(span.start), error.message);
            }
            numbers.push(number.ok().and_then(|number| u32::try_from(number).ok()));
        }
        numbers.into_iter().collect()
    }

    /// Starts a case at its header line. It returns false if the header gives no usable size.
    fn open_case(&mut self, content: &str, indent: usize) -> bool {
        let Some(header) = self.numbers(content, indent, &self.shape.header) else {
            return false;
        };
        let (size, parameters) = (self.shape.size_of(header[0], header[1]), header[2..].to_vec());
        self.cases += 1;
        self.open = Some(OpenCase {
            line: self.line,
            size,
            parameters,
            layout: Layout::new(self.shape, size),
            rows: 0,
            cells: Vec::new(),
        });
        size.area() > 0
    }

    fn row(&mut self, content: &str, indent: usize) {
        let (shape, case) = (self.shape, self.open.as_mut().expect("a row is in a case"));
        let (row, Size { height, width }) = (case.rows, case.size);
        case.rows += 1;
        if row >= height {
            return self.flag(indent + 1, format!("one row too many; the header says {height}"));
        }
        // A stray character is named here, and then stands in as a wall.
        let is_cell =
            |character: char| u8::try_from(character).is_ok_and(|byte| shape.is_symbol(byte));
        let cells: Vec<_> = content
            .chars()
            .map(|character| if is_cell(character) { character as u8 } else { shape.wall })
            .collect();
        let strays = content.chars().enumerate().filter(|&(_, character)| !is_cell(character));
        let mut errors: Vec<_> =
            strays.map(|(col, character)| (col, layout::stray(shape, character))).collect();
        if errors.is_empty() && height.max(width) <= shape.max_side {
            case.cells.extend(&cells);
        }
        errors.extend(case.layout.row(row, &cells[..width.min(cells.len())]));
        if cells.len() != width {
            let message = format!(
                "the row has {}, but the header says {width}",
                counted(cells.len(), "cell")
            );
            errors.push((width.min(cells.len()), InputError::new(ErrorKind::RaggedRow, message)));
        }
        errors.sort_by_key(|&(col, _)| col);
        for (col, error) in errors {
            self.flag(indent + col + 1, error.message);
        }
    }

    /// Ends the open case, and checks the rules that need all of it. Their violations are reported
    /// at its header.
    fn close_case(&mut self) {
        let Some(OpenCase { line, size, parameters, layout, rows, cells }) = &self.open else {
            return;
        };
        let (line, mut messages) = (*line, Vec::new());
        if *rows < size.height {
            messages.push(format!(
                "the case has {}, but the header says {}",
                counted(*rows, "row"),
                size.height
            ));
        }
        messages.extend(layout.markers().filter_map(|marker| Some(marker.err()?.message)));
        let grid = (cells.len() == size.area()).then(|| Grid::from_cells(*size, cells.clone()));
        if grid
            .and_then(|grid| Case::of(self.puzzle, grid, parameters).ok())
            .is_some_and(|case| !case.is_legal())
        {
            messages.push(layout::broken_promise(self.shape).message);
        }
        for message in messages {
            self.flag_at(line, 1, message);
        }
        self.open = None;
    }
}

fn words(text: &str) -> Vec<Range<usize>> {
    let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    text.split(is_blank)
        .filter(|word| !word.is_empty())
        .map(|word| offset(word)..offset(word) + word.len())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Puzzle;
    use crate::testing::puzzle;
    use crate::{Corn, Generator, Superbot, print_cases};

    crate::testing::for_every_puzzle!(generated_files_are_valid);

    fn violations<P: Puzzle>(text: &str) -> Vec<String> {
        let mut all = Vec::new();
        validate(&puzzle::<P>(), text.as_bytes(), &mut |it| {
            all.push(format!("{}:{} {:?} {}", it.line, it.column, it.case, it.message))
        })
        .unwrap();
        all
    }

    fn generated_files_are_valid<P: Puzzle>() {
        let text = print_cases(
            &(0..30).map(|index| Generator::<P>::new().case(1, index)).collect::<Vec<_>>(),
        );
        assert_eq!(
            validate(&puzzle::<P>(), text.as_bytes(), &mut |violation| panic!("{violation:?}")),
            Ok(30)
        );
    }

    #[test]
    fn every_violation_of_a_file_is_listed_with_its_place() {
        let text = "\u{feff}Title\r\n03\r\n\n 2  2 51 \n @é.\n@\n$.\n3\t2 0\n$x\n";
        assert_eq!(
            violations::<Superbot>(text),
            [
                "1:1 None a byte-order mark; the file must be plain ASCII",
                "1:1 None text where a number belongs",
                "1:6 None a carriage return, here first; a line ends with a line feed alone",
                "2:1 None a leading zero",
                "3:1 None a blank line",
                "4:1 None white space at the start of the line",
                "4:3 None numbers are parted by one plain space",
                "4:7 None P must be from 1 to 50",
                "4:9 Some(1) white space at the end of the line",
                "5:1 Some(1) white space at the start of the line",
                "5:3 Some(1) stray character `é` (U+00E9); a cell is one of `.` `*` `@` `$`",
                "5:4 Some(1) the row has 3 cells, but the header says 2",
                "6:1 Some(1) a second robot `@`; the first is in row 1",
                "6:2 Some(1) the row has 1 cell, but the header says 2",
                "7:1 Some(1) one row too many; the header says 2",
                "4:1 Some(1) the case has no diamond `$`",
                "8:2 None numbers are parted by one plain space",
                "8:5 None P must be from 1 to 50",
                "9:2 Some(2) stray character `x`; a cell is one of `.` `*` `@` `$`",
                "8:1 Some(2) the case has 1 row, but the header says 3",
                "8:1 Some(2) the case has no robot `@`",
                "2:1 None the count line says 3 cases, but the file has 2",
            ]
        );
    }

    #[test]
    fn each_of_these_has_one_violation() {
        for (text, violation) in [
            ("", "1:1 None the file has no count line"),
            ("3 3\n#S#\n#.#\n#E#\n", "1:1 None the file has no count line"),
            ("0\n", "1:1 None the count of cases must be from 1 to 4,294,967,295"),
            ("-1\n3 3\n", "1:1 None expected a whole number for the count of cases, found `-1`"),
            ("1\n3 3 3\n#S#\n", "2:1 None expected 2 numbers: width, height"),
            ("1\n3\n#S#\n", "2:1 None expected 2 numbers: width, height"),
            ("1\n0 3\n#S#\n", "2:1 None width must be from 3 to 40"),
            ("1\n3 3\n#S#\n#.#\n#E#", "5:4 Some(1) the last line has no line feed"),
            (
                "1\n3 3\n#S#\n###\n#E#\n",
                "2:1 Some(1) the exit `E` cannot be reached from the start `S`",
            ),
            (
                "1\n3 3\n#S#\n#-#\n#E#\n",
                "4:2 Some(1) stray character `-`; a cell is one of `.` `#` `S` `E`",
            ),
            (
                "1\n3 3\n#S#\n#1#\n#E#\n",
                "4:2 Some(1) stray character `1`; a cell is one of `.` `#` `S` `E`",
            ),
            ("1\n3 3\n#S#\n..#\n#E#\n", "4:1 Some(1) a hole in the border, which must be `#`"),
        ] {
            assert_eq!(violations::<Corn>(text), [violation], "{text:?}");
        }
    }
}
