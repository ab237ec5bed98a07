//! The numbers of a case: its sides, its parameters, its points and its lists.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::list::Entry;
use super::{ErrorKind, InputError, Pos, Size};
use crate::support::text::signed;

/// A layer, a row and a column, or a length along each of those axes.
pub(crate) type Coordinates = [usize; 3];

/// The axes, as indices into [`Coordinates`].
pub(crate) const LAYER: usize = 0;
pub(crate) const ROW: usize = 1;
pub(crate) const COL: usize = 2;

/// All of a case but its cells, on whichever lines of the file it stands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Header {
    pub(crate) sides: Coordinates,
    // Sweeps and laws make millions of cases, so the few numbers of each are not allocated.
    pub(crate) parameters: SmallVec<[i64; 2]>,
    /// The cells that the case names by their coordinates, which here count from 0.
    pub(crate) points: Vec<Coordinates>,
    /// The entries of each [column](super::list::Column).
    pub(crate) lists: Vec<Vec<Entry>>,
}

/// One number of a [`Header`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    /// The length along this axis.
    Side(usize),
    Parameter(usize),
    /// A point's index, and an axis.
    Point(usize, usize),
}

impl Header {
    /// The header of a case with one layer and no points.
    pub(crate) fn flat(size: Size, parameters: impl IntoIterator<Item = i64>) -> Self {
        Self {
            sides: [1, size.height, size.width],
            parameters: parameters.into_iter().collect(),
            points: Vec::new(),
            lists: Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn get(&self, slot: Slot) -> i64 {
        match slot {
            Slot::Side(axis) => self.sides[axis] as i64,
            Slot::Parameter(index) => self.parameters[index],
            Slot::Point(index, axis) => self.points[index][axis] as i64,
        }
    }

    /// The size of the grid, in which each layer stands below the one before.
    pub(crate) fn size(&self) -> Size {
        Size { height: self.sides[LAYER] * self.sides[ROW], width: self.sides[COL] }
    }

    /// Where in the grid the cell with these coordinates is.
    pub(crate) fn pos(&self, [layer, row, col]: Coordinates) -> Pos {
        Pos { row: layer * self.sides[ROW] + row, col }
    }

    pub(crate) fn coordinates(&self, Pos { row, col }: Pos) -> Coordinates {
        [row / self.sides[ROW], row % self.sides[ROW], col]
    }

    /// Whether `pos` lies in the first or last row or column of its layer.
    pub(crate) fn is_in_border(&self, pos: Pos) -> bool {
        let at = self.coordinates(pos);
        [ROW, COL].iter().any(|&axis| at[axis] == 0 || at[axis] == self.sides[axis] - 1)
    }
}

/// The name and the limits of a number in a file.
#[derive(Clone, Debug)]
pub(crate) struct Quantity {
    pub(crate) name: Cow<'static, str>,
    /// The least and the most that the contest allows.
    pub(crate) min: i64,
    pub(crate) max: i64,
    /// The least and the most that are read at all.
    pub(crate) floor: i64,
    pub(crate) limit: i64,
}

impl Quantity {
    pub(crate) const fn new(name: &'static str, min: u32, max: u32) -> Self {
        let (min, max) = (min as i64, max as i64);
        Self { name: Cow::Borrowed(name), min, max, floor: min, limit: max }
    }

    /// A quantity that may be any 64-bit number.
    pub(crate) fn unlimited(name: Cow<'static, str>) -> Self {
        Self { name, min: i64::MIN, max: i64::MAX, floor: i64::MIN, limit: i64::MAX }
    }

    /// Gives `value` back if it is within `limits`.
    #[inline]
    pub(crate) fn check(&self, value: i128, limits: Limits) -> Result<i64, InputError> {
        let range = self.range(limits);
        i64::try_from(value).ok().filter(|value| range.contains(value)).ok_or_else(|| {
            let (name, min, max) = (&self.name, signed(*range.start()), signed(*range.end()));
            InputError::new(ErrorKind::OutOfRange, format!("{name} must be from {min} to {max}"))
        })
    }

    pub(crate) fn range(&self, limits: Limits) -> RangeInclusive<i64> {
        match limits {
            Limits::Contest => self.min..=self.max,
            Limits::Beyond => self.floor..=self.limit,
        }
    }

    /// The value that shrinking aims for: the legal one that is nearest to 0.
    pub(crate) fn simplest(&self) -> i64 {
        0.clamp(self.min, self.max)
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
