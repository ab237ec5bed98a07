//! Which cases a puzzle has and how they are written, stated once as data.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::list::{Column, ListedPoint, MOST_VALUES};
use super::{
    COL, Comparison, Coordinates, Field, Format, Function, Header, Kind, LAYER, Pos, Promise,
    Quantity, ROW, Size, Slot, Symbols, slots_of,
};

/// The longest side that is read at all, whatever the contest allows.
pub(crate) const MAX_SIDE: usize = 8192;

/// The most cells in a case, in all its layers together.
pub(crate) const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

/// A puzzle's fields, symbols, limits and promises. Reading, printing, validating, generating,
/// sweeping and shrinking all follow from it.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(crate) name: String,
    pub(crate) framing: Framing,
    /// The most cases in a file.
    pub(crate) most_cases: usize,
    /// An empty line parts the cases.
    pub(crate) blank_between: bool,
    pub(crate) blank_between_layers: bool,
    /// The fields of one case, line by line. A grid shares its line with no other field, and a line
    /// with no fields is an empty line of the file.
    pub(crate) lines: Vec<Vec<Field>>,
    pub(crate) function: Option<Function>,
    pub(crate) comparison: Comparison,

    /// The limits of the layers, the rows and the columns.
    pub(crate) sides: [Quantity; 3],
    /// One number gives both the rows and the columns.
    pub(crate) square: bool,
    pub(crate) parameters: Vec<Quantity>,
    /// The names of the points.
    pub(crate) points: Vec<String>,
    pub(crate) columns: Vec<Column>,
    pub(crate) listed_points: Vec<ListedPoint>,
    /// The number that counts the *queries*, which are the items of a list that rules search for one by one.
    pub(crate) queries: Option<Slot>,
    /// The column that holds the number of each open cell, in a *wide* grid: one whose numbers are too many to
    /// be symbols.
    pub(crate) wide: Option<usize>,
    /// How a file numbers the first row and column of a point.
    pub(crate) count_from: i64,

    pub(crate) symbols: Symbols,
    /// The first open symbol.
    pub(crate) open: u8,
    /// The first wall symbol, or [`Symbols::NO_CODE`].
    pub(crate) wall: u8,
    /// The symbols that stand exactly once in every case, each with its name for messages.
    pub(crate) markers: Vec<(u8, String)>,
    /// Cells have a space between them.
    pub(crate) spaced: bool,
    /// The border of each layer is all wall.
    pub(crate) walled: bool,
    /// The symbols that stand in the walled border and nowhere else, but never in a corner.
    pub(crate) doors: Vec<u8>,
    /// All markers are doors, and none is beside another.
    pub(crate) enclosed: bool,
    pub(crate) promises: Vec<Promise>,
}

/// How a file shows where its cases end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Framing {
    One,
    /// A line with the number of cases comes first.
    Counted,
    UntilEof,
    /// The first line of a case, all zeros, comes last.
    UntilZeros,
}

impl From<Format> for Shape {
    fn from(format: Format) -> Self {
        let side = |name| Quantity {
            limit: MAX_SIDE as i64,
            ..Quantity::new(name, format.min_side as u32, format.max_side as u32)
        };
        let markers = format.markers.iter().map(|&(symbol, _)| (symbol, Kind::Once));
        let others = format.other_cells.iter().map(|&symbol| (symbol, Kind::Other));
        let symbols = [(format.open, Kind::Open), (format.wall, Kind::Wall)].into_iter();
        let symbols = symbols.chain(others).chain(markers);
        let symbols = symbols.map(|(symbol, kind)| (char::from(symbol).to_string(), kind));
        let sides = if format.width_first { [COL, ROW] } else { [ROW, COL] }.map(Slot::Side);
        let header = sides.into_iter().chain((0..format.parameters.len()).map(Slot::Parameter));
        Self {
            framing: Framing::Counted,
            most_cases: u32::MAX as usize,
            lines: vec![header.map(Field::Number).collect(), vec![Field::Grid]],
            sides: [Quantity::new("layers", 1, 1), side("height"), side("width")],
            parameters: (format.parameters.iter())
                .map(|it| Quantity {
                    limit: it.limit.into(),
                    ..Quantity::new(it.name, it.min, it.max)
                })
                .collect(),
            markers: format.markers.iter().map(|&(code, name)| (code, name.to_owned())).collect(),
            walled: format.enclosed,
            doors: format.markers.iter().map(|it| it.0).filter(|_| format.enclosed).collect(),
            enclosed: format.enclosed,
            promises: Vec::from_iter(format.connected.then_some(Promise::MarkersJoined)),
            ..Self::bare(format.name, Symbols::new(symbols.collect()))
        }
    }
}

impl Shape {
    /// The shape of files that hold one cell and nothing else. `symbols` has an open one.
    pub(crate) fn bare(name: &str, symbols: Symbols) -> Self {
        let open = symbols.of(Kind::Open).next().expect("a puzzle has an open symbol");
        let wall = symbols.of(Kind::Wall).next().unwrap_or(Symbols::NO_CODE);
        Self {
            name: name.to_owned(),
            framing: Framing::One,
            most_cases: 1,
            blank_between: false,
            blank_between_layers: true,
            lines: vec![vec![Field::Grid]],
            function: None,
            comparison: Comparison::default(),
            sides: ["layers", "rows", "cols"].map(|name| Quantity::new(name, 1, 1)),
            square: false,
            parameters: Vec::new(),
            points: Vec::new(),
            columns: Vec::new(),
            listed_points: Vec::new(),
            queries: None,
            wide: None,
            count_from: 1,
            open,
            wall,
            markers: symbols.of(Kind::Once).map(|code| (code, "symbol".to_owned())).collect(),
            symbols,
            spaced: false,
            walled: false,
            doors: Vec::new(),
            enclosed: false,
            promises: Vec::new(),
        }
    }

    /// The fields of a case, in the order in which they are written.
    pub(crate) fn fields(&self) -> impl DoubleEndedIterator<Item = Field> {
        self.lines.iter().flatten().copied()
    }

    /// The numbers of a case, in the order in which they are written.
    pub(crate) fn slots(&self) -> impl Iterator<Item = Slot> {
        self.fields().filter_map(Field::slot)
    }

    /// The numbers on a case's first line, not counting empty lines. There are none if a case
    /// begins with its grid.
    pub(crate) fn first_slots(&self) -> impl Iterator<Item = Slot> {
        slots_of(self.lines.iter().find(|line| !line.is_empty()).map_or(&[], Vec::as_slice))
    }

    /// Whether files spell out the cells. If they don't, every cell is open.
    pub(crate) fn has_grid(&self) -> bool {
        self.fields().any(|field| field == Field::Grid)
    }

    /// Whether a number in the file gives the length along this axis.
    pub(crate) fn is_written(&self, axis: usize) -> bool {
        let side = Slot::Side(if self.square && axis == COL { ROW } else { axis });
        self.slots().any(|slot| slot == side)
    }

    /// Whether only the grid itself shows the length along this axis.
    pub(crate) fn is_measured(&self, axis: usize) -> bool {
        self.sides[axis].min != self.sides[axis].max && !self.is_written(axis)
    }

    /// Whether the list that `count` counts has as many items as the file has lines left.
    pub(crate) fn runs_to_the_end(&self, count: Slot) -> bool {
        let Slot::Parameter(index) = count else { return false };
        self.parameters[index].min != self.parameters[index].max
            && self.slots().all(|it| it != count)
    }

    /// The axis whose length is known only when the rows end, if there is one.
    pub(crate) fn open_end(&self) -> Option<usize> {
        [LAYER, ROW]
            .into_iter()
            .find(|&axis| self.is_measured(axis) && !(self.square && axis == ROW))
    }

    /// A header with every number at its least, to be filled in.
    pub(crate) fn least_header(&self) -> Header {
        Header {
            sides: self.least_sides(),
            parameters: self.parameters.iter().map(|it| it.min).collect(),
            points: vec![[0; 3]; self.points.len()],
            lists: vec![Vec::new(); self.columns.len()],
        }
    }

    /// The name and the limits of a number as it is written, in a case with these `sides`.
    pub(crate) fn quantity(&self, slot: Slot, sides: Coordinates) -> Cow<'_, Quantity> {
        match slot {
            Slot::Side(axis) => Cow::Borrowed(&self.sides[axis]),
            Slot::Parameter(index) => Cow::Borrowed(&self.parameters[index]),
            Slot::Point(index, axis) => {
                let name = format!("{}.{}", self.points[index], ["layer", "row", "col"][axis]);
                Cow::Owned(self.coordinate(name.into(), sides[axis]))
            }
        }
    }

    /// The limits of a coordinate as it is written, along a `side` of this length.
    pub(super) fn coordinate(&self, name: Cow<'static, str>, side: usize) -> Quantity {
        let (min, max) = (self.count_from, self.count_from + side as i64 - 1);
        Quantity { name, min, max, floor: min, limit: max }
    }

    /// The name of a number in messages.
    pub(crate) fn name_of(&self, slot: Slot) -> String {
        self.quantity(slot, [1; 3]).name.to_string()
    }

    /// What a file adds to this number of a [`Header`] when it writes it.
    pub(crate) fn offset(&self, slot: Slot) -> i64 {
        if matches!(slot, Slot::Point(..)) { self.count_from } else { 0 }
    }

    /// Sets one number of `header`. A side or a coordinate must not be negative.
    pub(crate) fn set(&self, header: &mut Header, slot: Slot, value: i64) {
        match slot {
            Slot::Side(ROW | COL) if self.square => header.sides[ROW..].fill(value as usize),
            Slot::Side(axis) => header.sides[axis] = value as usize,
            Slot::Parameter(index) => header.parameters[index] = value,
            Slot::Point(index, axis) => header.points[index][axis] = value as usize,
        }
    }

    /// The lengths that the contest allows along an axis.
    pub(crate) fn lengths(&self, axis: usize) -> RangeInclusive<usize> {
        self.sides[axis].min as usize..=self.sides[axis].max as usize
    }

    pub(crate) fn least_sides(&self) -> Coordinates {
        self.sides.each_ref().map(|side| side.min as usize)
    }

    pub(crate) fn most_sides(&self) -> Coordinates {
        self.sides.each_ref().map(|side| side.max as usize)
    }

    /// The fewest rows or columns that the contest allows, whichever is less.
    pub(crate) fn min_side(&self) -> usize {
        self.sides[ROW].min.min(self.sides[COL].min) as usize
    }

    /// The most rows or columns that the contest allows, whichever is more.
    pub(crate) fn max_side(&self) -> usize {
        self.sides[ROW].max.max(self.sides[COL].max) as usize
    }

    /// The most cells in a case of the contest.
    pub(crate) fn most_cells(&self) -> usize {
        (self.most_sides().iter()).fold(1, |cells, &side| MAX_CELLS.min(side.saturating_mul(cells)))
    }

    /// The most cells in any case, whatever the contest allows.
    pub(crate) fn cell_limit(&self) -> usize {
        if self.wide.is_some() { MOST_VALUES } else { MAX_CELLS }
    }

    /// Whether a case with these sides has a cell for each symbol that it must hold.
    pub(crate) fn has_room(&self, sides: Coordinates) -> bool {
        let [inside, border] = self.room(sides);
        let doors: usize = self.doors.iter().map(|&it| self.symbols[it].kind.fewest()).sum();
        let has_points = self.points.len() + self.listed_points.len() > 0;
        border >= doors && inside >= (self.fewest_cells() - doors).max(has_points.into())
    }

    /// How many cells lie inside any walled border, and in how many a door may stand.
    pub(crate) fn room(&self, [layers, rows, cols]: Coordinates) -> [usize; 2] {
        let [height, width] = [rows, cols].map(|side| side.saturating_sub(2 * self.rim()));
        let border = if self.walled && rows.min(cols) > 1 { 2 * (height + width) } else { 0 };
        [layers * height * width, layers * border]
    }

    /// The cells that the symbols and points of any case need.
    pub(crate) fn fewest_cells(&self) -> usize {
        let needed: usize = self.symbols.iter().map(|symbol| symbol.kind.fewest()).sum();
        needed.max(usize::from(self.points.len() + self.listed_points.len() > 0))
    }

    /// The thickness of the border, whose cells are all walls or markers.
    pub(crate) fn rim(&self) -> usize {
        usize::from(self.walled)
    }

    /// Whether `pos` lies in a walled border.
    pub(crate) fn is_sealed(&self, header: &Header, pos: Pos) -> bool {
        self.walled && header.is_in_border(pos)
    }

    /// The symbols that may stand any number of times, but for the first open one.
    pub(crate) fn fillers(&self) -> Vec<u8> {
        if !self.has_grid() {
            return Vec::new();
        }
        let symbols = self.symbols.iter().skip(1).filter(|it| it.kind <= Kind::Some);
        symbols.map(|it| it.code).collect()
    }

    /// The [`fillers`](Self::fillers) that are no walls.
    pub(crate) fn specials(&self) -> Vec<u8> {
        self.fillers().into_iter().filter(|&code| !self.is_wall(code)).collect()
    }

    #[inline]
    pub(crate) fn is_wall(&self, code: u8) -> bool {
        self.symbols.is(code, Kind::Wall)
    }

    pub(crate) fn has_walls(&self) -> bool {
        self.wall != Symbols::NO_CODE
    }

    pub(crate) fn marker_index(&self, cell: u8) -> Option<usize> {
        self.markers.iter().position(|&(symbol, _)| symbol == cell)
    }

    pub(crate) fn is_a_door(&self, code: u8) -> bool {
        self.doors.contains(&code)
    }

    /// The places where a door may stand, or else those for any other symbol but a wall.
    pub(crate) fn places(&self, sides: Coordinates, of_doors: bool) -> impl Iterator<Item = Pos> {
        let layer = Size { height: sides[ROW], width: sides[COL] };
        let edges = move |pos: Pos| layer.edges_at(Pos { row: pos.row % layer.height, ..pos });
        (Size { height: sides[LAYER] * layer.height, ..layer }.positions()).filter(move |&pos| {
            if self.walled { edges(pos) == usize::from(of_doors) } else { !of_doors }
        })
    }

    /// Whether a space is a symbol, so that it counts wherever it stands in a row.
    pub(crate) fn has_spaces(&self) -> bool {
        self.symbols.written(b" ").is_some()
    }

    /// Whether `cells` holds nothing but the first open symbol and the first wall.
    pub(crate) fn is_plain(&self, cells: &[u8]) -> bool {
        let wall = if self.has_walls() { self.wall } else { self.open };
        // No early exit, so that the loop compiles to vector code.
        cells.iter().fold(true, |plain, &cell| plain & ((cell == self.open) | (cell == wall)))
    }

    /// All parameters at their smallest, and at their largest if that differs.
    pub(crate) fn parameter_ends(&self) -> Vec<Vec<i64>> {
        let (smallest, largest) =
            self.parameters.iter().map(|parameter| (parameter.min, parameter.max)).unzip();
        let mut ends: Vec<Vec<i64>> = vec![smallest, largest];
        ends.dedup();
        ends
    }
}
