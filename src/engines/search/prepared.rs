//! A map that is prepared once, for many searches from any number of threads.
//!
//! It is searched by its [`skeleton`](super::skeleton), unless it is a lattice, or open ground strewn
//! with small obstacles. There the skeleton is large, and [`tiles`](super::tiles) go almost straight
//! to the goal.

use std::iter::FusedIterator;

use fearless_simd::{Level, dispatch};

use super::is_open_ground;
use super::skeleton::{Cells, GaveUp, Limits, Rows, Search, Skeleton};
use super::spares::Spares;
use super::tiles::{Flood, Tiles};
use crate::engines::unrolled::Unrolled;
use crate::engines::variants::{Kernel, Variant, mark_reached};
use crate::model::{Grid, Pos, Size};

const LIMITS: Limits = Limits { rounds: 128, corridor: 128 };

/// With these, the small maps of the cross-check have all that a large one has.
const TIGHT_LIMITS: Limits = Limits { rounds: 2, corridor: 5 };

/// Open ground with fewer runs than this for each island of wall is strewn with small obstacles.
const RUNS_PER_ISLAND: usize = 6;

/// A skeleton that branches more is a lattice, like the aisles of a warehouse. Each step of a search
/// there would try a whole row of aisles.
const MOST_BRANCHING: u64 = 16;

#[derive(Debug)]
pub(crate) struct Prepared {
    level: Level,
    tiles: Tiles,
    skeleton: Option<Skeleton>,
    /// The work after which a search leaves the skeleton for the tiles. Wide runs with many edges
    /// can make it quadratic.
    budget: usize,
    spares: Spares<Memory>,
}

#[derive(Debug, Default)]
struct Memory {
    search: Search,
    flood: Option<Flood>,
}

impl Prepared {
    /// Prepares `grid`, which must have cells. Every cell that is not `wall` is open.
    ///
    /// [`Kernel::Wide`] forces the tiles, [`Kernel::Thin`] the skeleton, and [`Kernel::Mixed`] a
    /// skeleton that soon gives up.
    pub(crate) fn new(grid: Grid, wall: u8, Variant { level, kernel }: Variant) -> Self {
        let (area, tiles) =
            (grid.size().area(), Tiles::new(level, grid.size(), grid.cells(), wall));
        let skeleton = dispatch!(level, simd => {
            if kernel == Kernel::Wide {
                return None;
            }
            let may_be_strewn = kernel == Kernel::Auto && is_open_ground(grid.size(), grid.cells(), wall);
            let rows = Rows::new(simd, &grid, wall);
            drop(grid);
            if may_be_strewn && rows.run_count() < RUNS_PER_ISLAND * rows.islands() {
                return None;
            }
            Some(Skeleton::new(rows, if kernel == Kernel::Thin { TIGHT_LIMITS } else { LIMITS }))
        });
        let skeleton =
            skeleton.filter(|it| kernel != Kernel::Auto || it.branching() <= MOST_BRANCHING);
        let edges = skeleton.as_ref().map_or(0, Skeleton::edge_count);
        let (budget, spares) = (8 * edges + area / 16, Spares::<Memory>::default());
        let skeleton = skeleton.and_then(|it| {
            spares.lend(|memory| it.with_landmarks(&mut memory.search, budget).ok())
        });
        let budget = if kernel == Kernel::Mixed { edges / 4 } else { budget };
        Self { level, tiles, skeleton, budget, spares }
    }

    /// The same with only the tiles, for one search on open ground.
    pub(crate) fn of_open_ground(size: Size, cells: &[u8], wall: u8) -> Self {
        let level = Level::new();
        Self {
            level,
            tiles: Tiles::new(level, size, cells, wall),
            skeleton: None,
            budget: 0,
            spares: Spares::default(),
        }
    }

    /// Whether the cell at `pos`, which must be on the map, is open.
    pub(crate) fn is_open(&self, pos: Pos) -> bool {
        self.tiles.is_open(pos)
    }

    /// Roughly how many bytes each thread takes for its searches.
    pub(crate) fn bytes_per_thread(&self) -> usize {
        self.skeleton.as_ref().map_or(Flood::bytes(&self.tiles), Search::bytes)
    }

    /// The fewest steps between two open cells, or `None` if there is no way.
    pub(crate) fn steps(&self, from: Pos, to: Pos) -> Option<u32> {
        self.spares.lend(|memory| Some(self.search(memory, [from, to])?.0))
    }

    /// A shortest route between two open cells, or `None` if there is no way.
    pub(crate) fn route(&self, from: Pos, to: Pos) -> Option<Route<'_>> {
        self.spares.lend(|memory| {
            let (steps, skeleton) = self.search(memory, [from, to])?;
            let source = match skeleton {
                Some(skeleton) => Source::Runs(memory.search.route(skeleton, [from, to])),
                None => Source::Backwards(memory.flood.as_ref()?.way_back(&self.tiles, to, steps)),
            };
            Some(Route { source, steps, cells_left: steps as usize + 1 })
        })
    }

    /// Returns the fewest steps, and the skeleton if that is what found them.
    fn search(&self, memory: &mut Memory, ends: [Pos; 2]) -> Option<(u32, Option<&Skeleton>)> {
        if let Some(skeleton) = &self.skeleton {
            match memory.search.steps(skeleton, ends, self.budget) {
                Ok(steps) => return Some((steps?, Some(skeleton))),
                Err(GaveUp) => mark_reached("skeleton: gave up"),
            }
        }
        let flood = memory.flood.get_or_insert_with(|| Flood::new(&self.tiles));
        Some((flood.steps(self.level, &self.tiles, ends)?, None))
    }
}

/// A shortest route in a [`Map`](crate::Map): an iterator over its cells, from the start to the goal
/// and with both of them.
///
/// The search is over by the time that you have one. Its cells are spelt out as you take them.
#[derive(Clone)]
pub struct Route<'a> {
    source: Source<'a>,
    steps: u32,
    cells_left: usize,
}

#[derive(Clone)]
enum Source<'a> {
    Runs(Cells<'a>),
    /// The row and column of each cell, from the goal to the start.
    Backwards(Vec<[u16; 2]>),
}

impl Route<'_> {
    /// The steps of the whole route, which has one cell more.
    pub fn steps(&self) -> u32 {
        self.steps
    }
}

impl Iterator for Route<'_> {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        self.cells_left = self.cells_left.checked_sub(1)?;
        Some(match &mut self.source {
            Source::Runs(cells) => cells.advance(),
            Source::Backwards(cells) => {
                let [row, col] = cells[self.cells_left].unrolled(usize::from);
                Pos { row, col }
            }
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.cells_left, Some(self.cells_left))
    }
}

impl ExactSizeIterator for Route<'_> {}

impl FusedIterator for Route<'_> {}

/// The cells that are left.
impl std::fmt::Debug for Route<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
