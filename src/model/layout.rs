//! The rules on a case's numbers, symbols, markers and border.
//!
//! They are checked a row at a time, so that a reader still holds the line that breaks one.

use smallvec::{SmallVec, smallvec};

use crate::model::{ErrorKind, Field, InputError, Limits, Pos, Shape, Size};
use crate::support::text::{grouped, inert};

/// Checks the rows of one case in turn, and remembers where its markers stand.
pub(crate) struct Layout<'a> {
    shape: &'a Shape,
    size: Size,
    markers: SmallVec<[Option<Pos>; 2]>,
}

impl<'a> Layout<'a> {
    pub(crate) fn new(shape: &'a Shape, size: Size) -> Self {
        Self { shape, size, markers: smallvec![None; shape.markers.len()] }
    }

    /// The rules that this row breaks, each with its column.
    pub(crate) fn row(&mut self, row: usize, cells: &[u8]) -> Vec<(usize, InputError)> {
        let Shape { open, wall, enclosed, .. } = *self.shape;
        let is_rim = row == 0 || row == self.size.height - 1;
        let sealed = || match cells {
            _ if is_rim => cells.iter().all(|&cell| cell == wall),
            _ => cells.first() == Some(&wall) && cells.last() == Some(&wall),
        };
        let mut broken = Vec::new();
        if self.shape.is_plain(cells) && (!enclosed || sealed()) {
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
        let shape = self.shape;
        if let Some(index) = shape.marker_index(cell) {
            self.marker(pos, index)
        } else if !shape.is_symbol(cell) {
            Err(stray(shape, char::from(cell)))
        } else if shape.enclosed && self.size.edges_at(pos) > 0 {
            let message = format!("a hole in the border, which must be `{}`", shape.wall as char);
            Err(InputError::new(ErrorKind::HoleInBorder, message))
        } else {
            Ok(())
        }
    }

    fn marker(&mut self, pos: Pos, index: usize) -> Result<(), InputError> {
        let shape = self.shape;
        if let Some(first) = self.markers[index] {
            let (name, row) = (named(shape, index), first.row + 1);
            let message = format!("a second {name}; the first is in row {row}");
            return Err(InputError::new(ErrorKind::SecondMarker, message));
        }
        self.markers[index] = Some(pos);
        if !shape.enclosed {
            return Ok(());
        }
        let beside = self
            .markers
            .iter()
            .position(|other| other.is_some_and(|other| other.manhattan(pos) == 1));
        let fault = match (self.size.edges_at(pos), beside) {
            (0, _) => "must be in the border".to_owned(),
            (2, _) => "must not be in a corner".to_owned(),
            (_, Some(other)) => format!("must not be right beside the {}", named(shape, other)),
            (_, None) => return Ok(()),
        };
        let message = format!("the {} {fault}", named(shape, index));
        Err(InputError::new(ErrorKind::MisplacedMarker, message))
    }

    /// Where each marker stands, once all rows are in.
    pub(crate) fn markers(&self) -> impl Iterator<Item = Result<Pos, InputError>> {
        self.markers.iter().enumerate().map(|(index, pos)| {
            pos.ok_or_else(|| {
                let message = format!("the case has no {}", named(self.shape, index));
                InputError::new(ErrorKind::MissingMarker, message)
            })
        })
    }
}

/// A marker as messages name it: its name, and then its symbol.
fn named(shape: &Shape, marker: usize) -> String {
    let (symbol, name) = &shape.markers[marker];
    format!("{name} `{}`", char::from(*symbol))
}

/// The error for a character that is no symbol of `shape`.
pub(crate) fn stray(shape: &Shape, character: char) -> InputError {
    let symbols: Vec<_> = shape.symbols().map(|symbol| format!("`{}`", symbol as char)).collect();
    let code = match character {
        '!'..='~' => String::new(),
        _ => format!(" (U+{:04X})", u32::from(character)),
    };
    let (shown, symbols) = (inert(character), symbols.join(" "));
    let message = format!("stray character `{shown}`{code}; a cell is one of {symbols}");
    InputError::new(ErrorKind::StrayCharacter, message)
}

/// The error for a case that breaks the statement's promise.
pub(crate) fn broken_promise(shape: &Shape) -> InputError {
    let message = match shape.markers.len() {
        2 if shape.connected => {
            format!("the {} cannot be reached from the {}", named(shape, 1), named(shape, 0))
        }
        _ => "the case breaks a promise of the statement".to_owned(),
    };
    InputError::new(ErrorKind::Unreachable, message)
}

/// Holds a header's number to its limits.
pub(crate) fn in_range(field: &Field, value: u64, limits: Limits) -> Result<u32, InputError> {
    let range = field.range(limits);
    u32::try_from(value).ok().filter(|value| range.contains(value)).ok_or_else(|| {
        let (name, min, max) = (&field.name, grouped(*range.start()), grouped(*range.end()));
        InputError::new(ErrorKind::OutOfRange, format!("{name} must be from {min} to {max}"))
    })
}
