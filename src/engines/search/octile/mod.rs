//! Cheapest eight-way routes, whose straight and diagonal steps each have one cost.
//!
//! The plain algorithm is A* with the *octile* estimate, which is the cost on a map without walls. Hardly two cells have
//! the same cost, so a bit plane of the frontier would gain nothing. The tricks:
//!
//! 1. Of the routes that differ only in the order of their steps, one is tried. That leaves few [`turns`].
//! 2. Between turns, a straight line is followed a word at a time in the bit [`planes`].
//! 3. The [`search`] keeps a cell's label in one word, and its queue in buckets.
//! 4. For many searches, a map of narrow ways is contracted to a [`hierarchy`].

mod hierarchy;
mod planes;
mod search;
#[cfg(test)]
mod tests;
mod turns;

use fearless_simd::{Level, dispatch};

use self::hierarchy::{Climb, Hierarchy};
use self::planes::{Cell, MARGIN, Planes};
use self::search::Search;
use self::turns::NOWHERE;
use super::spares::Spares;
use super::survey::scattered;
use crate::engines::unrolled::Unrolled;
use crate::model::{Pos, Size};

/// A hierarchy takes about as long to build as this many searches by jumps.
const SEARCHES_FOR_A_HIERARCHY: usize = 64;

/// A hierarchy takes up to about this much for each cell, so a larger map gets none.
const HIERARCHY_BYTES_PER_CELL: usize = 128;
const MOST_CELLS_IN_A_HIERARCHY: usize = 1 << 22;

/// A map's ways are narrow if its open cells have fewer than this many steps on average.
const NARROW: f64 = 4.0;

/// What a diagonal step may do at the corner of a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Corners {
    /// It needs both cells beside it open, as in the puzzle `eight-way` and the Moving AI benchmarks.
    Clear,
    /// It may even pass between two walls, as in the puzzle `eight-way-cutting`.
    Cut,
}

/// The rules of an eight-way search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Octile {
    straight: u64,
    diagonal: u64,
    corners: Corners,
}

impl Octile {
    /// A step costs less than this.
    const COST_LIMIT: i64 = 1 << 24;

    /// `None` unless a diagonal step costs more than one straight step and less than two. The [`turns`] rest on that.
    pub(crate) fn new(straight: i64, diagonal: i64, corners: Corners) -> Option<Self> {
        (1 < straight
            && straight < diagonal
            && diagonal < Self::COST_LIMIT
            && diagonal / 2 < straight)
            .then_some(Self { straight: straight as u64, diagonal: diagonal as u64, corners })
    }

    /// A `cost` in straight steps.
    pub(crate) fn length(self, cost: u64) -> f64 {
        cost as f64 / self.straight as f64
    }

    #[inline(always)]
    fn cost(self, way: usize) -> u64 {
        if way.is_multiple_of(2) { self.straight } else { self.diagonal }
    }

    #[inline(always)]
    fn estimate(self, from: Cell, to: Cell) -> u64 {
        let [rows, cols] = [0, 1].unrolled(|axis| from[axis].abs_diff(to[axis]) as u64);
        rows.max(cols) * self.straight + rows.min(cols) * (self.diagonal - self.straight)
    }
}

/// A map and the rules for stepping on it.
#[derive(Debug)]
struct Terrain {
    planes: Planes,
    rules: Octile,
}

impl Terrain {
    /// A bit for each direction in which a search that came to `cell` by `way` must go on.
    #[inline(always)]
    fn ways(&self, cell: Cell, way: usize) -> u8 {
        turns::of(self.rules.corners)[way][self.planes.square(cell)]
    }

    fn is_narrow(&self, size: Size) -> bool {
        let samples = (0..1024).map(|index| cell_at(size.pos(scattered(index, size.area()))));
        let steps = samples
            .filter(|&it| self.planes.is_open(it))
            .map(|it| self.ways(it, NOWHERE).count_ones());
        steps.map(|steps| f64::from(steps) - NARROW).sum::<f64>() < 0.0
    }
}

/// What a map is prepared for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Demand {
    /// About this many searches.
    Searches(usize),
    /// The cross-check of the hierarchy, on any map. It is given a core even if the map is small.
    Hierarchy,
}

impl Demand {
    /// About the most that the map and one search hold for each cell.
    pub(crate) fn bytes_per_cell(self) -> usize {
        match self {
            Self::Searches(..SEARCHES_FOR_A_HIERARCHY) => Search::BYTES_PER_CELL,
            _ => HIERARCHY_BYTES_PER_CELL,
        }
    }
}

/// A map that is prepared for eight-way searches, from any number of threads.
#[derive(Debug)]
pub(crate) struct OctileMap {
    terrain: Terrain,
    hierarchy: Option<Hierarchy>,
    spares: Spares<(Search, [Climb; 2])>,
}

impl OctileMap {
    /// Every one of the `cells` that is not `wall` is open.
    pub(crate) fn new(size: Size, cells: &[u8], wall: u8, rules: Octile, demand: Demand) -> Self {
        let terrain = Terrain {
            planes: dispatch!(Level::new(), simd => Planes::new(simd, size, cells, wall)),
            rules,
        };
        let most_edges = match demand {
            _ if size.area() > MOST_CELLS_IN_A_HIERARCHY => None,
            Demand::Searches(count) => {
                (count >= SEARCHES_FOR_A_HIERARCHY && terrain.is_narrow(size)).then_some(20)
            }
            Demand::Hierarchy => Some(4),
        };
        let hierarchy = most_edges.map(|it| Hierarchy::new(&terrain, it));
        Self { terrain, hierarchy, spares: Spares::default() }
    }

    pub(crate) fn is_open(&self, pos: Pos) -> bool {
        self.terrain.planes.is_open(cell_at(pos))
    }

    /// The least cost between two open cells, or `None` if there is no way. If a `route` is given, the cells of one with
    /// that cost are added to it.
    pub(crate) fn search(&self, ends: [Pos; 2], route: Option<&mut Vec<Pos>>) -> Option<u64> {
        let (ends, terrain) = (ends.map(cell_at), &self.terrain);
        let pos = |[row, col]: Cell| Pos { row: row - MARGIN, col: col - MARGIN };
        self.spares.lend(|(search, climbs)| match &self.hierarchy {
            Some(hierarchy) => {
                let (cost, top) = hierarchy.least_cost(terrain.rules, climbs, ends)?;
                route.into_iter().for_each(|it| it.extend(hierarchy.route(climbs, top).map(pos)));
                Some(cost)
            }
            None => {
                let cost = dispatch!(Level::new(), _ => search.least_cost(terrain, ends))?;
                route.into_iter().for_each(|it| {
                    it.extend(search.way_back(terrain, ends[1]).into_iter().rev().map(pos))
                });
                Some(cost)
            }
        })
    }
}

fn cell_at(Pos { row, col }: Pos) -> Cell {
    [row + MARGIN, col + MARGIN]
}
