//! A look at a few cells of a grid, to choose the search that suits it.

use std::ops::Range;

use crate::engines::variants::Kernel;
use crate::model::{Grid, Pos, Size};

/// The most cells that are sampled.
const SAMPLES: usize = 1024;

impl Kernel {
    /// This kernel, or in place of `Auto` the one that suits `grid`. `mixed` holds the percentages of
    /// junctions at which the search for mixed ground beats both others.
    pub(crate) fn for_grid(self, grid: &Grid, wall: u8, mixed: Range<usize>) -> Self {
        match (self == Self::Auto).then(|| junction_percent(grid.size(), grid.cells(), wall)) {
            None => self,
            Some(percent) if percent < mixed.start => Self::Thin,
            Some(percent) if percent < mixed.end => Self::Mixed,
            Some(_) => Self::Wide,
        }
    }
}

/// About how many of a hundred open cells have three or four open neighbours.
///
/// A maze has 5, noise with 35% walls has 56, and open ground 100.
pub(crate) fn junction_percent(size: Size, cells: &[u8], wall: u8) -> usize {
    let samples = (0..SAMPLES.min(size.area() / 16) as u64)
        .map(|index| scattered(index, size.area()))
        .map(|cell| size.pos(cell));
    let is_open = |pos: &Pos| cells[size.place(*pos)] != wall;
    let (mut open, mut junctions) = (0, 0);
    for pos in samples.filter(is_open) {
        open += 1;
        junctions += usize::from(size.neighbours(pos).filter(is_open).count() > 2);
    }
    (100 * junctions).checked_div(open).unwrap_or(100)
}

/// Maps `index` to a number below `bound`, by Fibonacci hashing. Multiples of the golden ratio
/// spread evenly, so they do not line up with a regular pattern of walls.
pub(super) fn scattered(index: u64, bound: usize) -> usize {
    ((u128::from(index.wrapping_mul(0x9e37_79b9_7f4a_7c15)) * bound as u128) >> 64) as usize
}
