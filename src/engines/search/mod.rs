//! Shortest four-way distances on grids of any size, for the bitset engines.
//!
//! A sweep of the whole board for each level loses to a plain queue, so here work follows the
//! frontier. A [`Map`] is prepared once, for the strategy that suits its shape: [`tiles`] where
//! frontiers are wide, [`walkers`] where they are single cells, and [`queues`] where they are both.
//! A maze that is searched many times first loses its [`dead_ends`].

mod corridors;
mod dead_ends;
mod queues;
mod survey;
#[cfg(test)]
mod tests;
mod tiles;
mod walkers;

use fearless_simd::{Level, dispatch};

pub(crate) use self::corridors::Corridors;
use self::dead_ends::DeadEnds;
use self::queues::Queues;
pub(crate) use self::survey::junction_percent;
use self::tiles::{Flood, Tiles};
use self::walkers::Walkers;
use crate::engines::variants::{Kernel, Variant};
use crate::model::{Grid, Pos};

/// The percentages of junctions at which the queues beat both other strategies.
const MIXED: std::ops::Range<usize> = 8..50;

/// A grid, prepared for any number of searches.
#[derive(Debug)]
pub struct Map {
    level: Level,
    shape: Shape,
}

#[derive(Debug)]
enum Shape {
    Open(Tiles),
    Maze(Maze),
}

#[derive(Debug)]
struct Maze {
    corridors: Corridors,
    dead_ends: Option<DeadEnds>,
    has_open_ground: bool,
}

/// The memory for searches in one [`Map`], one after another.
#[derive(Debug)]
pub struct Search<'a> {
    level: Level,
    strategy: Strategy<'a>,
}

#[derive(Debug)]
enum Strategy<'a> {
    Tiles(Flood<'a>),
    Queues(&'a Maze, Queues),
    Walkers(&'a Maze, Box<Walkers<'a>>),
}

impl Map {
    /// Prepares `grid` for searches. Every cell that is not `wall` is open.
    pub fn new(grid: &Grid, wall: u8) -> Self {
        Self::with_variant(grid, wall, Variant::best())
    }

    /// Like [`Map::new`], with the instruction set and the kernel that the variant names.
    pub(crate) fn with_variant(grid: &Grid, wall: u8, Variant { level, kernel }: Variant) -> Self {
        let junctions = match kernel {
            Kernel::Auto => junction_percent(grid, wall),
            Kernel::Thin => 0,
            Kernel::Mixed => MIXED.start,
            Kernel::Wide => MIXED.end,
        };
        let shape = if junctions < MIXED.end {
            let corridors = Corridors::new(grid, wall, level);
            Shape::Maze(Maze {
                corridors,
                dead_ends: None,
                has_open_ground: MIXED.contains(&junctions),
            })
        } else {
            Shape::Open(dispatch!(level, simd => Tiles::new(simd, grid, wall)))
        };
        Self { level, shape }
    }

    /// Spends the time of a few searches, to make each later one quicker.
    #[must_use]
    pub fn for_many_searches(mut self) -> Self {
        if let Shape::Maze(Maze { corridors, dead_ends, .. }) = &mut self.shape {
            dead_ends.get_or_insert_with(|| DeadEnds::cut(corridors));
        }
        self
    }

    /// Roughly how many bytes one [`Search`] takes.
    pub(crate) fn bytes_per_search(&self) -> usize {
        match &self.shape {
            Shape::Open(tiles) => Flood::bytes(tiles),
            Shape::Maze(maze) if maze.has_open_ground => maze.corridors.cells(),
            Shape::Maze(maze) => maze.corridors.cells().div_ceil(8),
        }
    }

    /// Creates a search with its own working memory, so that each thread can have one.
    pub fn search(&self) -> Search<'_> {
        let strategy = match &self.shape {
            Shape::Open(tiles) => Strategy::Tiles(Flood::new(tiles)),
            Shape::Maze(maze) if maze.has_open_ground => {
                Strategy::Queues(maze, Queues::new(&maze.corridors))
            }
            Shape::Maze(maze) => Strategy::Walkers(maze, Box::new(Walkers::new(&maze.corridors))),
        };
        Search { level: self.level, strategy }
    }
}

impl Search<'_> {
    /// The fewest steps between two open cells, or `None` if there is no way.
    pub fn steps(&mut self, from: Pos, to: Pos) -> Option<u32> {
        let level = self.level;
        match &mut self.strategy {
            Strategy::Tiles(flood) => dispatch!(level, _ => flood.steps(from, to)),
            Strategy::Queues(maze, queues) => {
                maze.steps(from, to, |start, goal| queues.steps(start, goal))
            }
            Strategy::Walkers(maze, walkers) => maze.steps(
                from,
                to,
                |start, goal| dispatch!(level, _ => walkers.steps(start, goal)),
            ),
        }
    }
}

impl Maze {
    /// The fewest steps from `from` to `to`. If the dead ends have been cut off, `search` is called
    /// only for the part of the route outside them.
    fn steps(
        &self,
        from: Pos,
        to: Pos,
        search: impl FnOnce(u32, u32) -> Option<u32>,
    ) -> Option<u32> {
        let ends = [from, to].map(|pos| self.corridors.cell(pos));
        let ([start, goal], steps) = match &self.dead_ends {
            Some(dead_ends) => dead_ends.leave(&self.corridors, ends),
            None => (ends, 0),
        };
        Some(steps + if start == goal { 0 } else { search(start, goal)? })
    }
}
