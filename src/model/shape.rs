//! Which cases a puzzle has and how they are written, stated once as data.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::{Format, Pos, Size};

/// The longest side that is read at all, whatever the contest allows.
pub(crate) const MAX_SIDE: usize = 8192;

/// A puzzle's symbols, header and limits. Reading, printing, validating, generating, sweeping and
/// shrinking all follow from it.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(crate) name: String,
    pub(crate) open: u8,
    pub(crate) wall: u8,
    /// The symbols that stand exactly once in every case, each with its name for messages.
    pub(crate) markers: Vec<(u8, String)>,
    /// Further symbols, which may stand any number of times.
    pub(crate) other_cells: Vec<u8>,
    /// The numbers of a case's first line: its two sides, and then the parameters.
    pub(crate) header: Vec<Field>,
    pub(crate) min_side: usize,
    pub(crate) max_side: usize,
    pub(crate) width_first: bool,
    /// The border is all wall, except that the markers stand in it.
    pub(crate) enclosed: bool,
    /// The statement promises a way from the first marker to the others.
    pub(crate) connected: bool,
}

impl From<Format> for Shape {
    fn from(format: Format) -> Self {
        let Format { open, wall, min_side, max_side, width_first, enclosed, connected, .. } =
            format;
        let names = if width_first { ["width", "height"] } else { ["height", "width"] };
        let sides = names.map(|name| Field {
            limit: MAX_SIDE as u32,
            ..Field::new(name, min_side as u32, max_side as u32)
        });
        let parameters = (format.parameters.iter())
            .map(|it| Field { limit: it.limit, ..Field::new(it.name, it.min, it.max) });
        Self {
            name: format.name.to_owned(),
            open,
            wall,
            markers: format
                .markers
                .iter()
                .map(|&(symbol, name)| (symbol, name.to_owned()))
                .collect(),
            other_cells: format.other_cells.to_vec(),
            header: sides.into_iter().chain(parameters).collect(),
            min_side,
            max_side,
            width_first,
            enclosed,
            connected,
        }
    }
}

impl Shape {
    /// The numbers that follow the sides in the header.
    pub(crate) fn parameters(&self) -> &[Field] {
        &self.header[2..]
    }

    /// The thickness of the border, whose cells are all walls or markers.
    pub(crate) fn rim(&self) -> usize {
        usize::from(self.enclosed)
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

    /// All parameters at their smallest, and at their largest if that differs.
    pub(crate) fn parameter_ends(&self) -> Vec<Vec<u32>> {
        let (smallest, largest) =
            self.parameters().iter().map(|parameter| (parameter.min, parameter.max)).unzip();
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

/// A number in a file, with its name for messages and its limits.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) name: Cow<'static, str>,
    pub(crate) min: u32,
    /// The most that the contest allows.
    pub(crate) max: u32,
    /// The most that the engines take.
    pub(crate) limit: u32,
}

impl Field {
    pub(crate) const fn new(name: &'static str, min: u32, max: u32) -> Self {
        Self { name: Cow::Borrowed(name), min, max, limit: max }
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
    /// The limits of the contest's statement.
    Contest,
    /// The wider limits up to which cases are still read and solved.
    Beyond,
}
