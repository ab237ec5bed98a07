//! The rules on a case's numbers, symbols, markers and border.
//!
//! They are checked a row at a time, so that a reader still holds the line that breaks one.

use smallvec::{SmallVec, smallvec};

use crate::error::{ErrorKind, InputError};
use crate::format::{Format, Limits, Parameter};
use crate::grid::{Pos, Size};
use crate::words::{grouped, inert};

/// Follows one case's rows.
pub(crate) struct Layout<'a> {
    format: &'a Format,
    size: Size,
    markers: SmallVec<[Option<Pos>; 2]>,
}

impl<'a> Layout<'a> {
    pub(crate) fn new(format: &'a Format, size: Size) -> Self {
        Self { format, size, markers: smallvec![None; format.markers.len()] }
    }

    /// The rules that this row breaks, each with its column.
    pub(crate) fn row(&mut self, row: usize, cells: &[u8]) -> Vec<(usize, InputError)> {
        let Format { open, wall, enclosed, .. } = *self.format;
        let is_rim = row == 0 || row == self.size.height - 1;
        let sealed = || match cells {
            _ if is_rim => cells.iter().all(|&cell| cell == wall),
            _ => cells.first() == Some(&wall) && cells.last() == Some(&wall),
        };
        let mut broken = Vec::new();
        if self.format.is_plain(cells) && (!enclosed || sealed()) {
            return broken;
        }
        for (col, &cell) in cells.iter().enumerate() {
            let may_be_open = !enclosed || !(is_rim || col == 0 || col == self.size.width - 1);
            if cell != wall
                && !(cell == open && may_be_open)
                && let Err(error) = self.cell(Pos { row, col }, cell)
            {
                broken.push((col, error));
            }
        }
        broken
    }

    /// Checks a cell that is no wall.
    fn cell(&mut self, pos: Pos, cell: u8) -> Result<(), InputError> {
        let format = self.format;
        if let Some(index) = format.marker_index(cell) {
            self.marker(pos, index)
        } else if !format.is_symbol(cell) {
            Err(stray(format, char::from(cell)))
        } else if format.enclosed && self.size.edges_at(pos) > 0 {
            let message = format!("a hole in the border, which must be `{}`", format.wall as char);
            Err(InputError::new(ErrorKind::HoleInBorder, message))
        } else {
            Ok(())
        }
    }

    fn marker(&mut self, pos: Pos, index: usize) -> Result<(), InputError> {
        let format = self.format;
        if let Some(first) = self.markers[index] {
            let (name, row) = (named(format, index), first.row + 1);
            let message = format!("a second {name}; the first is in row {row}");
            return Err(InputError::new(ErrorKind::SecondMarker, message));
        }
        self.markers[index] = Some(pos);
        if !format.enclosed {
            return Ok(());
        }
        let beside = self
            .markers
            .iter()
            .position(|other| other.is_some_and(|other| other.manhattan(pos) == 1));
        let fault = match (self.size.edges_at(pos), beside) {
            (0, _) => "must be in the border".to_owned(),
            (2, _) => "must not be in a corner".to_owned(),
            (_, Some(other)) => format!("must not be right beside the {}", named(format, other)),
            (_, None) => return Ok(()),
        };
        let message = format!("the {} {fault}", named(format, index));
        Err(InputError::new(ErrorKind::MisplacedMarker, message))
    }

    /// Where each marker stands, once all rows are in.
    pub(crate) fn markers(&self) -> impl Iterator<Item = Result<Pos, InputError>> {
        self.markers.iter().enumerate().map(|(index, pos)| {
            pos.ok_or_else(|| {
                let message = format!("the case has no {}", named(self.format, index));
                InputError::new(ErrorKind::MissingMarker, message)
            })
        })
    }
}

fn named(format: &Format, marker: usize) -> String {
    let (symbol, name) = format.markers[marker];
    format!("{name} `{}`", symbol as char)
}

/// The error for a character that is no cell of `format`.
pub(crate) fn stray(format: &Format, character: char) -> InputError {
    let symbols: Vec<_> = format.symbols().map(|symbol| format!("`{}`", symbol as char)).collect();
    let code = match character {
        '!'..='~' => String::new(),
        _ => format!(" (U+{:04X})", u32::from(character)),
    };
    let (shown, symbols) = (inert(character), symbols.join(" "));
    let message = format!("stray character `{shown}`{code}; a cell is one of {symbols}");
    InputError::new(ErrorKind::StrayCharacter, message)
}

/// The error for a case that breaks the statement's promise.
pub(crate) fn broken_promise(format: &Format) -> InputError {
    let message = match format.markers.len() {
        2 if format.connected => {
            format!("the {} cannot be reached from the {}", named(format, 1), named(format, 0))
        }
        _ => "the case breaks a promise of the statement".to_owned(),
    };
    InputError::new(ErrorKind::Unreachable, message)
}

/// Holds a header's number to its limits.
pub(crate) fn in_range(field: Parameter, value: u64, limits: Limits) -> Result<u32, InputError> {
    let range = field.range(limits);
    u32::try_from(value).ok().filter(|value| range.contains(value)).ok_or_else(|| {
        let (name, min, max) = (field.name, grouped(*range.start()), grouped(*range.end()));
        InputError::new(ErrorKind::OutOfRange, format!("{name} must be from {min} to {max}"))
    })
}
