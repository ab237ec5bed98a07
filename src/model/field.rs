//! The parts of which a case consists.

use super::Slot;

/// One part of a case, as a puzzle file's `lines` name it.
///
/// A field says what a value is, and not how it is spelled. The reader and the printer each have
/// one place for each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    /// A side or a parameter.
    Number(Slot),
    /// One coordinate of a point: the point's index, and an axis. A file may give a point's
    /// coordinates in any order, and apart from each other.
    Point(usize, usize),
    /// All the rows of all the layers.
    Grid,
    /// It begins a line that stands as often as this number says.
    Repeat(Slot),
    /// One entry of the [column](super::list::Column) with this index.
    Column(usize),
    /// One of the [`SIGNS`], or a space beside one.
    Sign(char),
}

/// The characters that stand for themselves in a line.
pub(crate) const SIGNS: &str = ",[]():;";

impl Field {
    /// Where a [`Header`](super::Header) keeps this field, if it is written as one number.
    pub(crate) fn slot(self) -> Option<Slot> {
        match self {
            Self::Number(slot) => Some(slot),
            Self::Point(index, axis) => Some(Slot::Point(index, axis)),
            Self::Grid | Self::Repeat(_) | Self::Column(_) | Self::Sign(_) => None,
        }
    }
}

/// The numbers among `fields`, in their order.
pub(crate) fn slots_of(fields: &[Field]) -> impl Iterator<Item = Slot> {
    fields.iter().filter_map(|field| field.slot())
}
