//! Shortest routes on grids of any size, for the bitset engines.
//!
//! A sweep of the whole board for each level loses to a plain queue, so here work follows the
//! frontier. One search ([`steps`]) takes the strategy that suits the grid's shape: [`tiles`] where
//! frontiers are wide, [`walkers`] where they are single cells, and [`queues`] where they are both.
//! For many searches a map is [`Prepared`], which boils it down to its [`skeleton`].
//! Those all take four-way steps. [`octile`] takes eight.

mod buckets;
mod corridors;
mod octile;
mod prepared;
mod queues;
mod skeleton;
mod spares;
mod survey;
#[cfg(test)]
mod tests;
mod tiles;
mod walkers;

use fearless_simd::dispatch;

pub(crate) use self::corridors::Corridors;
pub use self::octile::Corners;
pub(crate) use self::octile::{Demand, Octile, OctileMap};
pub(crate) use self::prepared::Prepared;
pub use self::prepared::Route;
use self::queues::Queues;
pub(crate) use self::survey::junction_percent;
use self::tiles::{Flood, Tiles};
use self::walkers::Walkers;
use crate::engines::variants::{Kernel, Variant};
use crate::model::{Grid, Pos, Size};

/// The percentages of junctions at which the queues beat both other strategies.
const MIXED: std::ops::Range<usize> = 8..50;

/// Whether a single search of these `cells` is best left to the tiles.
pub(crate) fn is_open_ground(size: Size, cells: &[u8], wall: u8) -> bool {
    junction_percent(size, cells, wall) >= MIXED.end
}

/// The fewest steps between two different open cells, or `None` if there is no way. Every cell that
/// is not `wall` is open.
pub(crate) fn steps(grid: &Grid, wall: u8, variant: Variant, ends: [Pos; 2]) -> Option<u32> {
    let (level, kernel) = (variant.level, variant.kernel.for_grid(grid, wall, MIXED));
    if kernel == Kernel::Wide {
        let tiles = Tiles::new(level, grid.size(), grid.cells(), wall);
        return Flood::new(&tiles).steps(level, &tiles, ends);
    }
    let map = Corridors::new(grid, wall, level);
    let [start, goal] = ends.map(|pos| map.cell(pos));
    if kernel == Kernel::Mixed {
        Queues::new(&map).steps(start, goal)
    } else {
        dispatch!(level, _ => Walkers::new(&map).steps(start, goal))
    }
}
