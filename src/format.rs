//! What a puzzle's files look like, and its limits, stated once as data.

use std::ops::RangeInclusive;

use crate::grid::{Pos, Size};

/// The longest side that is read at all, whatever the contest allows.
pub(crate) const MAX_SIDE: usize = 8192;

/// A puzzle's input format and limits.
///
/// A file is a count line and then the cases. A case is a header line (height, width, then any
/// parameters) and one line a row. Reading, printing, validating, shrinking and sweeping all
/// follow from this description.
///
/// ```
/// use gridproof::Format;
///
/// const FORMAT: Format = Format::new("vault", b'.', b'#')
///     .sides(2, 20)
///     .markers(&[(b'S', "start"), (b'E', "exit")])
///     .other_cells(b"aA");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub(crate) name: &'static str,
    pub(crate) open: u8,
    pub(crate) wall: u8,
    pub(crate) markers: &'static [(u8, &'static str)],
    pub(crate) other_cells: &'static [u8],
    pub(crate) parameters: &'static [Parameter],
    pub(crate) min_side: usize,
    pub(crate) max_side: usize,
    pub(crate) width_first: bool,
    pub(crate) enclosed: bool,
    pub(crate) connected: bool,
}

impl Format {
    /// A format with only `open` and `wall` cells, and sides from 1 to 100.
    ///
    /// # Panics
    ///
    /// Here and wherever more are added, unless the cell symbols all differ, and each is a visible
    /// ASCII character other than a digit. In a constant that is a compile error.
    pub const fn new(name: &'static str, open: u8, wall: u8) -> Self {
        Self {
            name,
            open,
            wall,
            markers: &[],
            other_cells: &[],
            parameters: &[],
            min_side: 1,
            max_side: 100,
            width_first: false,
            enclosed: false,
            connected: false,
        }
        .with_checked_symbols()
    }

    /// The contest's shortest and longest side. Sides up to 8,192 are still read.
    #[must_use]
    pub const fn sides(self, min: usize, max: usize) -> Self {
        assert!(1 <= min && min <= max && max <= MAX_SIDE, "sides lie between 1 and 8,192");
        Self { min_side: min, max_side: max, ..self }
    }

    /// Symbols that stand exactly once in every case, each with its name for messages.
    #[must_use]
    pub const fn markers(self, markers: &'static [(u8, &'static str)]) -> Self {
        Self { markers, ..self }.with_checked_symbols()
    }

    /// Further symbols, which may stand any number of times.
    #[must_use]
    pub const fn other_cells(self, other_cells: &'static [u8]) -> Self {
        Self { other_cells, ..self }.with_checked_symbols()
    }

    /// Numbers that follow the sides in the header.
    #[must_use]
    pub const fn parameters(self, parameters: &'static [Parameter]) -> Self {
        Self { parameters, ..self }
    }

    /// The header gives the width before the height.
    #[must_use]
    pub const fn width_first(self) -> Self {
        Self { width_first: true, ..self }
    }

    /// The border is all wall, except that the markers stand in it: never in a corner, and never
    /// side by side.
    #[must_use]
    pub const fn enclosed(self) -> Self {
        Self { enclosed: true, ..self }
    }

    /// The statement promises a way from the first marker to the others.
    #[must_use]
    pub const fn connected(self) -> Self {
        Self { connected: true, ..self }
    }

    /// The puzzle's name in messages.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The reader tells a header from a row by its digits, and skips white space between cells.
    const fn with_checked_symbols(self) -> Self {
        const fn claim(taken: &mut [bool; 128], symbol: u8) {
            let is_fit = symbol.is_ascii_graphic() && !symbol.is_ascii_digit();
            assert!(is_fit, "a cell symbol is a visible ASCII character other than a digit");
            assert!(!taken[symbol as usize], "a symbol stands for two kinds of cell");
            taken[symbol as usize] = true;
        }
        let taken = &mut [false; 128];
        claim(taken, self.open);
        claim(taken, self.wall);
        let (mut markers, mut other_cells) = (self.markers, self.other_cells);
        while let [(symbol, _), rest @ ..] = markers {
            claim(taken, *symbol);
            markers = rest;
        }
        while let [symbol, rest @ ..] = other_cells {
            claim(taken, *symbol);
            other_cells = rest;
        }
        self
    }

    pub(crate) fn symbols(&self) -> impl Iterator<Item = u8> {
        let markers = self.markers.iter().map(|&(symbol, _)| symbol);
        [self.open, self.wall].into_iter().chain(self.other_cells.iter().copied()).chain(markers)
    }

    pub(crate) fn is_symbol(&self, byte: u8) -> bool {
        self.symbols().any(|symbol| symbol == byte)
    }

    pub(crate) fn marker_index(&self, cell: u8) -> Option<usize> {
        self.markers.iter().position(|&(symbol, _)| symbol == cell)
    }

    /// The places where a marker may stand.
    pub(crate) fn marker_places(&self, size: Size) -> impl Iterator<Item = Pos> {
        size.positions().filter(move |&pos| !self.enclosed || size.edges_at(pos) == 1)
    }

    /// Whether `cells` holds nothing but open cells and walls.
    pub(crate) fn is_plain(&self, cells: &[u8]) -> bool {
        // No early exit, so that the loop compiles to vector code.
        cells.iter().fold(true, |plain, &cell| plain & ((cell == self.open) | (cell == self.wall)))
    }

    /// The header's numbers, in the file's order.
    pub(crate) fn header(&self) -> impl Iterator<Item = Parameter> {
        let names = if self.width_first { ["width", "height"] } else { ["height", "width"] };
        let side = |name| {
            Parameter::new(name, self.min_side as u32, self.max_side as u32).up_to(MAX_SIDE as u32)
        };
        names.map(side).into_iter().chain(self.parameters.iter().copied())
    }

    /// All parameters at their smallest, and at their largest if that differs.
    pub(crate) fn parameter_ends(&self) -> Vec<Vec<u32>> {
        let (smallest, largest) =
            self.parameters.iter().map(|parameter| (parameter.min, parameter.max)).unzip();
        let mut ends: Vec<Vec<u32>> = vec![smallest, largest];
        ends.dedup();
        ends
    }

    /// The header's first two numbers for a grid of `size`.
    pub(crate) fn sides_of(&self, size: Size) -> [usize; 2] {
        if self.width_first { [size.width, size.height] } else { [size.height, size.width] }
    }

    /// The size that a header's first two numbers stand for.
    pub(crate) fn size_of(&self, first: u32, second: u32) -> Size {
        let size = Size { height: first as usize, width: second as usize };
        if self.width_first { size.transposed() } else { size }
    }
}

/// A number in a case's header, such as Superbot's period.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub(crate) name: &'static str,
    pub(crate) min: u32,
    pub(crate) max: u32,
    pub(crate) limit: u32,
}

impl Parameter {
    /// A parameter that the contest allows from `min` to `max`.
    pub const fn new(name: &'static str, min: u32, max: u32) -> Self {
        assert!(min <= max, "the range is empty");
        Self { name, min, max, limit: max }
    }

    /// Values beyond the contest's are still read, up to `limit`.
    #[must_use]
    pub const fn up_to(self, limit: u32) -> Self {
        assert!(self.max <= limit, "the limit is below the contest's");
        Self { limit, ..self }
    }

    pub(crate) fn range(&self, limits: Limits) -> RangeInclusive<u32> {
        match limits {
            Limits::Contest => self.min..=self.max,
            Limits::Beyond => self.min..=self.limit,
        }
    }
}

/// Which limits a case is held to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limits {
    /// The statement's.
    Contest,
    /// The engines'.
    Beyond,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic = "other than a digit"]
    fn a_digit_is_no_cell_symbol() {
        Format::new("bits", b'0', b'1');
    }

    #[test]
    #[should_panic = "two kinds of cell"]
    fn a_symbol_has_one_meaning() {
        let _ = Format::new("vault", b'.', b'#').other_cells(b"aS").markers(&[(b'S', "start")]);
    }
}
