//! The rules on a case's numbers, symbols, points and border.
//!
//! They are checked a row at a time, so that a reader still holds the line that breaks one.

use smallvec::{SmallVec, smallvec};

use crate::model::{
    COL, Coordinates, ErrorKind, Facts, Header, InputError, Kind, LAYER, Limits, MAX_CELLS, Pos,
    ROW, Shape, Size, Slot, Symbol, list,
};
use crate::support::text::{counted, grouped, inert, quoted};

/// A message lists no more symbols than this.
const LISTED_SYMBOLS: usize = 40;

/// Checks the rows of one case in turn, and remembers where its markers stand.
pub(crate) struct Layout<'a> {
    shape: &'a Shape,
    /// The size of one layer.
    size: Size,
    markers: SmallVec<[Option<Pos>; 2]>,
}

impl<'a> Layout<'a> {
    pub(crate) fn new(shape: &'a Shape, sides: Coordinates) -> Self {
        let size = Size { height: sides[ROW], width: sides[COL] };
        Self { shape, size, markers: smallvec![None; shape.markers.len()] }
    }

    /// The rules that this row of the grid breaks, each with its column.
    pub(crate) fn row(&mut self, row: usize, cells: &[u8]) -> Vec<(usize, InputError)> {
        let Shape { wall, walled, ref symbols, .. } = *self.shape;
        let is_rim = walled && [0, self.size.height - 1].contains(&(row % self.size.height));
        let sealed = || match cells {
            _ if is_rim => cells.iter().all(|&cell| cell == wall),
            _ => cells.first() == Some(&wall) && cells.last() == Some(&wall),
        };
        let mut broken = Vec::new();
        if self.shape.is_plain(cells) && (!walled || sealed()) {
            return broken;
        }
        for (col, &cell) in cells.iter().enumerate() {
            let is_in_border = walled && (is_rim || col == 0 || col == self.size.width - 1);
            let result = match symbols.get(cell).map(|symbol| symbol.kind) {
                None => Err(stray(self.shape, &char::from(cell).to_string())),
                Some(Kind::Wall) => Ok(()),
                Some(Kind::Once) if self.shape.is_a_door(cell) || !is_in_border => {
                    let index = self.shape.marker_index(cell).expect("it is a marker");
                    self.marker(Pos { row, col }, index)
                }
                Some(_) if is_in_border && !self.shape.is_a_door(cell) => Err(hole(self.shape)),
                Some(_) => Ok(()),
            };
            if let Err(error) = result {
                broken.push((col, error));
            }
        }
        broken
    }

    /// The columns of the [`hole`]s in the last row of a walled grid whose height was not known
    /// when [`row`](Self::row) checked it.
    pub(crate) fn holes_in_last_row(&self, cells: &[u8]) -> impl Iterator<Item = usize> {
        let is_a_hole = |cell| !self.shape.is_wall(cell) && !self.shape.is_a_door(cell);
        (1..cells.len().min(self.size.width - 1)).filter(move |&col| is_a_hole(cells[col]))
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

/// The rules on the counts of symbols other than markers, on doors and on points, that a case breaks.
pub(crate) fn whole_case<'a>(facts: &'a Facts<'_>) -> impl Iterator<Item = InputError> + 'a {
    let shape = facts.shape;
    let miscounted = shape.symbols.iter().filter_map(|Symbol { text, value, kind, .. }| {
        let (due, allows): (_, fn(usize) -> bool) = match kind {
            Kind::Some => ("at least once", |count| count > 0),
            Kind::Pairs => ("twice or not at all", |count| count == 0 || count == 2),
            Kind::Twice => ("twice", |count| count == 2),
            Kind::Open | Kind::Wall | Kind::Other | Kind::Once => return None,
        };
        let count = Some(facts.occurrences(*value).count).filter(|&count| !allows(count))?;
        let (text, times) = (quoted(text), counted(count, "time"));
        let message = format!("{text} must stand {due}, but stands {times}");
        Some(InputError::new(ErrorKind::WrongSymbolCount, message))
    });
    let points = shape.points.iter().zip(&facts.header.points);
    let points = points.map(|(name, &at)| (&**name, facts.place(at))).chain(facts.listed_places());
    let on_walls = points.filter(|&(_, place)| shape.is_wall(facts.cells[place]));
    miscounted.chain(misplaced_doors(facts)).chain(on_walls.map(|(name, _)| {
        let message = format!("the point {} stands on a wall", quoted(name));
        InputError::new(ErrorKind::MisplacedMarker, message)
    }))
}

/// The doors that are inside the grid or in a corner. No row can tell, since the last may not be known as such.
fn misplaced_doors<'a>(facts: &'a Facts<'_>) -> impl Iterator<Item = InputError> + 'a {
    let (shape, [_, height, width]) = (facts.shape, facts.header.sides);
    let doors = shape.doors.iter().filter(|_| !shape.enclosed);
    doors.flat_map(|&door| memchr::memchr_iter(door, facts.cells)).filter_map(move |place| {
        let [_, row, col] = facts.coordinates(place);
        let rule = match (Size { height, width }).edges_at(Pos { row, col }) {
            0 => "must be in the border",
            1 => return None,
            _ => "must not be in a corner",
        };
        let (door, row, col) = (quoted(&facts.text(place)), row + 1, col + 1);
        let message = format!("the door {door} in row {row}, column {col} {rule}");
        Some(InputError::new(ErrorKind::MisplacedMarker, message))
    })
}

/// A marker as messages name it: its name, and then its symbol.
pub(super) fn named(shape: &Shape, marker: usize) -> String {
    let (code, name) = &shape.markers[marker];
    format!("{name} {}", quoted(&shape.symbols[*code].text))
}

/// The error for a cell of a walled border that is no wall.
pub(crate) fn hole(shape: &Shape) -> InputError {
    let wall = quoted(&shape.symbols[shape.wall].text);
    InputError::new(ErrorKind::HoleInBorder, format!("a hole in the border, which must be {wall}"))
}

/// The error for a character or a word that is no symbol of `shape`.
pub(crate) fn stray(shape: &Shape, text: &str) -> InputError {
    let mut symbols: Vec<_> = shape.symbols.iter().map(|symbol| quoted(&symbol.text)).collect();
    if symbols.len() > LISTED_SYMBOLS {
        symbols.splice(LISTED_SYMBOLS - 1..symbols.len() - 1, ["…".to_owned()]);
    }
    let what = match text.parse::<char>() {
        Ok(character @ '!'..='~') => format!("character `{character}`"),
        Ok(character) => format!("character `{}` (U+{:04X})", inert(character), character as u32),
        Err(_) => format!("word {}", quoted(text)),
    };
    let message = format!("stray {what}; a cell is one of {}", symbols.join(" "));
    InputError::new(ErrorKind::StrayCharacter, message)
}

/// Holds every number of `header` to its limits, the written ones first.
pub(crate) fn header_within(
    shape: &Shape,
    header: &Header,
    limits: Limits,
) -> Result<(), InputError> {
    let counts = (0..shape.parameters.len()).filter(|_| !shape.columns.is_empty());
    let unwritten = counts.map(Slot::Parameter).chain([LAYER, ROW, COL].map(Slot::Side));
    for slot in shape.slots().chain(unwritten) {
        let value = header.get(slot) + shape.offset(slot);
        shape.quantity(slot, header.sides).check(value.into(), limits)?;
    }
    if shape.square && header.sides[ROW] != header.sides[COL] {
        return Err(InputError::new(ErrorKind::OutOfRange, "the grid must be square"));
    }
    list::within(shape, header, limits)?;
    area_within(header.sides)
}

/// Refuses a grid with more cells than any case may have.
#[inline]
pub(crate) fn area_within(sides: Coordinates) -> Result<(), InputError> {
    if sides.iter().map(|&side| side as u64).product::<u64>() <= MAX_CELLS as u64 {
        return Ok(());
    }
    let message = format!("a case has at most {} cells", grouped(MAX_CELLS as u64));
    Err(InputError::new(ErrorKind::OutOfRange, message))
}
