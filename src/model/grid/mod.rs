//! A rectangle of cells, with a byte for each.

mod heading;
mod routes;

use std::fmt;
use std::ops::{Index, IndexMut};

pub(crate) use self::heading::Heading;

/// A cell's place, counted from 0 at the top left. Places are ordered as text is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pos {
    /// Rows above this cell.
    pub row: usize,
    /// Columns to the left of this cell.
    pub col: usize,
}

impl Pos {
    /// The number of steps to `other` if nothing is in the way.
    pub(crate) fn manhattan(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }
}

/// The sides of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The number of rows.
    pub height: usize,
    /// The number of columns.
    pub width: usize,
}

impl Size {
    /// The number of cells.
    pub fn area(self) -> usize {
        self.height * self.width
    }

    /// Every place, row by row.
    pub fn positions(self) -> impl Iterator<Item = Pos> + Clone {
        (0..self.height).flat_map(move |row| (0..self.width).map(move |col| Pos { row, col }))
    }

    /// The cell with this number in reading order.
    pub(crate) fn pos(self, place: usize) -> Pos {
        Pos { row: place / self.width, col: place % self.width }
    }

    /// The number of this cell in reading order.
    #[inline]
    pub(crate) fn place(self, pos: Pos) -> usize {
        pos.row * self.width + pos.col
    }

    /// The up to four places that share a side with `pos`.
    pub(crate) fn neighbours(self, Pos { row, col }: Pos) -> impl Iterator<Item = Pos> {
        [(row.wrapping_sub(1), col), (row, col.wrapping_sub(1)), (row, col + 1), (row + 1, col)]
            .into_iter()
            .filter(move |&(row, col)| row < self.height && col < self.width)
            .map(|(row, col)| Pos { row, col })
    }

    pub(crate) fn transposed(self) -> Self {
        Self { height: self.width, width: self.height }
    }

    /// How many edges `pos` lies on: 0 inside, 1 along a side, 2 in a corner.
    pub(crate) fn edges_at(self, pos: Pos) -> usize {
        usize::from(pos.row == 0 || pos.row == self.height - 1)
            + usize::from(pos.col == 0 || pos.col == self.width - 1)
    }
}

/// A rectangle of cells, with a byte for each.
///
/// A symbol of one ASCII character is that byte. Any other symbol of a puzzle file, such as `-1`, gets a byte that is free.
///
/// Index it with a [`Pos`]; a place outside the grid panics.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    size: Size,
    cells: Vec<u8>,
}

impl Grid {
    /// A grid whose cells are computed row by row.
    pub fn from_fn(size: Size, mut cell: impl FnMut(Pos) -> u8) -> Self {
        let mut cells = Vec::with_capacity(size.area());
        for row in 0..size.height {
            cells.extend((0..size.width).map(|col| cell(Pos { row, col })));
        }
        Self { size, cells }
    }

    pub(crate) fn from_cells(size: Size, cells: Vec<u8>) -> Self {
        assert_eq!(cells.len(), size.area());
        Self { size, cells }
    }

    pub(crate) fn filled(size: Size, cell: u8) -> Self {
        Self { size, cells: vec![cell; size.area()] }
    }

    /// The grid's sides.
    pub fn size(&self) -> Size {
        self.size
    }

    /// All cells, row after row.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.cells.chunks_exact(self.size.width.max(1))
    }

    pub(crate) fn row(&self, row: usize) -> &[u8] {
        &self.cells[row * self.size.width..][..self.size.width]
    }

    pub(crate) fn cells_mut(&mut self) -> &mut [u8] {
        &mut self.cells
    }

    /// The cell at `pos`, or `None` outside the grid.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<u8> {
        (pos.row < self.size.height && pos.col < self.size.width).then(|| self[pos])
    }

    /// The up to four places that share a side with `pos`.
    //
    // For generators and users' puzzles. The built-in engines each have their own geometry,
    // because a shared mistake would agree with itself.
    pub fn neighbours(&self, pos: Pos) -> impl Iterator<Item = Pos> + use<> {
        self.size.neighbours(pos)
    }

    /// The grid with left and right exchanged.
    pub fn mirrored(&self) -> Self {
        Self::from_fn(self.size, |pos| self[Pos { col: self.size.width - 1 - pos.col, ..pos }])
    }

    /// The grid with rows and columns exchanged.
    pub fn transposed(&self) -> Self {
        Self::from_fn(self.size.transposed(), |pos| self[Pos { row: pos.col, col: pos.row }])
    }

    /// The grid inside a rim of `cell`, one cell thick.
    pub(crate) fn framed(&self, cell: u8) -> Self {
        let size = Size { height: self.size.height + 2, width: self.size.width + 2 };
        Self::from_fn(size, |Pos { row, col }| {
            self.get(Pos { row: row.wrapping_sub(1), col: col.wrapping_sub(1) }).unwrap_or(cell)
        })
    }

    /// Overwrites the top left of `array`, as a contestant's program reads a grid.
    pub(crate) fn copy_into<const WIDTH: usize>(&self, array: &mut [[u8; WIDTH]]) {
        for (kept, row) in array.iter_mut().zip(self.rows()) {
            kept[..row.len()].copy_from_slice(row);
        }
    }

    /// Overwrites the cells from `corner` on with those of `part`.
    pub(crate) fn paste(&mut self, part: &Self, corner: Pos) {
        let rows = self.cells.chunks_exact_mut(self.size.width).skip(corner.row);
        for (own, row) in rows.zip(part.rows()) {
            own[corner.col..][..row.len()].copy_from_slice(row);
        }
    }

    pub(crate) fn map_cells(&mut self, new: impl Fn(u8) -> u8) {
        self.cells.iter_mut().for_each(|cell| *cell = new(*cell));
    }

    pub(crate) fn swap(&mut self, a: Pos, b: Pos) {
        (self[a], self[b]) = (self[b], self[a]);
    }
}

impl Index<Pos> for Grid {
    type Output = u8;

    #[inline]
    fn index(&self, pos: Pos) -> &u8 {
        assert!(pos.col < self.size.width, "{pos:?} is outside the grid");
        &self.cells[self.size.place(pos)]
    }
}

impl IndexMut<Pos> for Grid {
    #[inline]
    fn index_mut(&mut self, pos: Pos) -> &mut u8 {
        assert!(pos.col < self.size.width, "{pos:?} is outside the grid");
        &mut self.cells[self.size.place(pos)]
    }
}

/// One line a row.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().try_for_each(|row| {
            match str::from_utf8(row) {
                Ok(row) => f.write_str(row)?,
                Err(_) => f.write_str(&String::from_utf8_lossy(row))?,
            }
            f.write_str("\n")
        })
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
