//! Shortest four-way distances on grids of any size, for the bitset engines.
//!
//! A sweep of the whole board for each level loses to a plain queue, so here work follows the
//! frontier. A [`Map`] is prepared once, for the strategy that suits its shape: [`tiles`] where
//! frontiers are wide, and [`walkers`] where they are single cells.

mod corridors;
mod tiles;
mod walkers;

use fearless_simd::{Level, dispatch};

pub(crate) use self::corridors::Corridors;
use crate::grid::{Grid, Pos};
use crate::tuning::Tuning;

/// A grid, prepared for any number of searches.
#[derive(Debug)]
pub struct Map {
    level: Level,
    shape: Shape,
}

#[derive(Debug)]
enum Shape {
    Tiles(tiles::Tiles),
    Corridors(Corridors),
}

/// The memory for searches in one [`Map`], one after another.
#[derive(Debug)]
pub struct Search<'a> {
    level: Level,
    strategy: Strategy<'a>,
}

#[derive(Debug)]
enum Strategy<'a> {
    Tiles(tiles::Flood<'a>),
    Walkers(Box<walkers::Walkers<'a>>),
}

impl Map {
    /// Every cell that is not `wall` is open.
    pub fn new(grid: &Grid, wall: u8) -> Self {
        Self::tuned(grid, wall, Tuning::best())
    }

    pub(crate) fn tuned(grid: &Grid, wall: u8, tuning: Tuning) -> Self {
        let tiles =
            || Shape::Tiles(dispatch!(tuning.level, simd => tiles::Tiles::new(simd, grid, wall)));
        Self {
            level: tuning.level,
            shape: Corridors::if_thin(grid, wall, tuning).map_or_else(tiles, Shape::Corridors),
        }
    }

    /// Memory of its own, so that each thread can have one.
    pub fn search(&self) -> Search<'_> {
        let strategy = match &self.shape {
            Shape::Tiles(tiles) => Strategy::Tiles(tiles::Flood::new(tiles)),
            Shape::Corridors(corridors) => {
                Strategy::Walkers(Box::new(walkers::Walkers::new(corridors)))
            }
        };
        Search { level: self.level, strategy }
    }
}

impl Search<'_> {
    /// The fewest steps between two open cells, or `None` if there is no way.
    pub fn steps(&mut self, from: Pos, to: Pos) -> Option<u32> {
        match &mut self.strategy {
            _ if from == to => Some(0),
            Strategy::Tiles(flood) => dispatch!(self.level, _ => flood.steps(from, to)),
            Strategy::Walkers(walkers) => dispatch!(self.level, _ => walkers.steps(from, to)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Dice;
    use crate::testing::case;
    use crate::tuning::{Force, TAKEN};
    use crate::{Generator, Path, Size};

    #[test]
    fn one_search_answers_many_questions_with_either_strategy() {
        for index in 0..120 {
            let case = Generator::<Path>::new().case(1, index);
            let (grid, mut dice) = (case.grid(), Dice::seeded(1, index));
            let open: Vec<_> = grid.size().positions().filter(|&pos| grid[pos] != b'#').collect();
            for force in [Force::Wide, Force::Thin] {
                let map = Map::tuned(grid, b'#', Tuning { force, ..Tuning::best() });
                let mut search = map.search();
                for _ in 0..5 {
                    let (from, to) = (dice.pick(&open), dice.pick(&open));
                    assert_eq!(
                        search.steps(from, to),
                        grid.distances(from, b'#').to(to),
                        "{force:?}, {from:?}, {to:?}{grid:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn the_shape_decides_the_strategy() {
        for (family, is_thin) in [
            ("open", false),
            ("rooms", false),
            ("random", false),
            ("maze", true),
            ("serpentine", true),
            ("stairs", true),
        ] {
            let case = Generator::<Path>::new()
                .family(family)
                .unwrap()
                .size(Size { height: 70, width: 70 })
                .unwrap()
                .case(1, 0);
            assert_eq!(
                matches!(Map::new(case.grid(), b'#').shape, Shape::Corridors(_)),
                is_thin,
                "{family}"
            );
        }
    }

    fn steps_by(force: Force, text: &str) -> Option<u32> {
        let case = case::<Path>(text);
        let map = Map::tuned(case.grid(), b'#', Tuning { force, ..Tuning::best() });
        map.search().steps(case.marker(b'S'), case.marker(b'E'))
    }

    #[test]
    fn a_flood_goes_on_where_two_equal_ways_meet() {
        assert_eq!(steps_by(Force::Wide, "3 4\n...#\nS#.E\n...#"), Some(5));
        assert_eq!(steps_by(Force::Wide, "4 3\n.S.\n.#.\n...\n#E#"), Some(5));
    }

    #[test]
    fn a_bend_is_no_junction() {
        TAKEN.take();
        assert_eq!(steps_by(Force::Thin, "3 3\nS..\n##.\nE.."), Some(6));
        assert_eq!(TAKEN.take(), ["search: walkers"]);
    }

    #[test]
    fn the_ways_on_from_a_crossing_leave_out_the_way_back() {
        let case = case::<Path>("3 3\nS..\n...\n..E");
        let thin = Tuning { force: Force::Thin, ..Tuning::best() };
        let map = Corridors::if_thin(case.grid(), b'#', thin).unwrap();
        let ways =
            [0, 1, 2, 3].map(|heading| map.ways_on(map.cell(Pos { row: 1, col: 1 }), heading));
        assert_eq!(ways, [0b1011, 0b0111, 0b1110, 0b1101]);
    }
}
