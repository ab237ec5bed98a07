//! The fast search as a library.

use std::fmt;

use super::moving_ai::{self, WATER, terrains};
use super::{EightWayMap, OPEN, WALL};
use crate::engines::search::{Corners, Demand, Octile, Prepared, Route};
use crate::engines::variants::Variant;
use crate::model::{ErrorKind, Grid, InputError, MAX_SIDE, Pos, Size};
use crate::support::text::grouped;

/// A grid that is prepared once, and then answers shortest four-way distances and routes.
///
/// ```
/// use gridproof::{Map, Pos, Size};
///
/// let rows = ["..#.", "....", "####"].map(str::as_bytes);
/// let map = Map::from_fn(Size { height: 3, width: 4 }, |pos| rows[pos.row][pos.col] == b'.')?;
/// let (start, goal) = (Pos { row: 0, col: 1 }, Pos { row: 0, col: 3 });
///
/// assert_eq!(map.distance(start, goal)?, Some(4));
/// let route: Vec<Pos> = map.route(start, goal)?.expect("there is a way").collect();
/// assert_eq!(route[2], Pos { row: 1, col: 2 });
///
/// assert_eq!(map.distance(start, Pos { row: 2, col: 0 })?, None, "a wall");
/// assert!(map.distance(start, Pos { row: 3, col: 0 }).is_err(), "outside the map");
/// # Ok::<(), gridproof::InputError>(())
/// ```
///
/// Any number of threads can search one map at once. The map keeps the working memory of each such
/// search, for later ones.
pub struct Map {
    size: Size,
    /// The land, and the water if there is any. No step joins them, so each is a map of its own.
    terrains: Vec<Prepared>,
}

impl Map {
    /// A map whose open cells are those for which `is_open` returns true.
    ///
    /// # Errors
    ///
    /// Unless both sides are from 1 to 8,192.
    pub fn from_fn(size: Size, mut is_open: impl FnMut(Pos) -> bool) -> Result<Self, InputError> {
        check_sides(size)?;
        let grid = Grid::from_fn(size, |pos| if is_open(pos) { OPEN } else { WALL });
        Ok(Self::of_land(grid, WALL, Variant::best()))
    }

    /// A map in which every cell of `grid` that is not `wall` is open.
    ///
    /// # Errors
    ///
    /// Unless both sides are from 1 to 8,192.
    pub fn from_grid(grid: &Grid, wall: u8) -> Result<Self, InputError> {
        check_sides(grid.size())?;
        Ok(Self::of_land(grid.clone(), wall, Variant::best()))
    }

    /// The map of a Moving AI `.map` file. Its water can be crossed, but no step leads from water to
    /// land or back.
    ///
    /// ```
    /// use gridproof::{Map, Pos};
    ///
    /// let map = Map::from_moving_ai("type octile\nheight 1\nwidth 3\nmap\nWW.\n")?;
    /// let [deep, shallow, shore] = [0, 1, 2].map(|col| Pos { row: 0, col });
    /// assert_eq!((map.distance(deep, shallow)?, map.distance(shallow, shore)?), (Some(1), None));
    /// # Ok::<(), gridproof::InputError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first rule that the text breaks, with its line and column.
    pub fn from_moving_ai(text: impl AsRef<[u8]>) -> Result<Self, InputError> {
        moving_ai::parse_map(text).map(Self::of_land_and_water)
    }

    pub(super) fn of_land(grid: Grid, wall: u8, variant: Variant) -> Self {
        Self { size: grid.size(), terrains: vec![Prepared::new(grid, wall, variant)] }
    }

    /// The map of a grid that [`moving_ai::parse_map`] has read.
    pub(super) fn of_land_and_water(grid: Grid) -> Self {
        if memchr::memchr(WATER, grid.cells()).is_none() {
            return Self::of_land(grid, WALL, Variant::best());
        }
        let prepared = terrains(&grid).map(|terrain| Prepared::new(terrain, WALL, Variant::best()));
        Self { size: grid.size(), terrains: prepared.collect() }
    }

    /// The map's sides.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The fewest steps from `start` to `goal`, or `None` if there is no way or either is blocked.
    ///
    /// # Errors
    ///
    /// If either is outside the map.
    pub fn distance(&self, start: Pos, goal: Pos) -> Result<Option<u32>, InputError> {
        Ok(self.terrain(start, goal)?.and_then(|terrain| terrain.steps(start, goal)))
    }

    /// A shortest route from `start` to `goal`, or `None` if there is no way or either is blocked.
    ///
    /// # Errors
    ///
    /// If either is outside the map.
    pub fn route(&self, start: Pos, goal: Pos) -> Result<Option<Route<'_>>, InputError> {
        Ok(self.terrain(start, goal)?.and_then(|terrain| terrain.route(start, goal)))
    }

    /// The same map, prepared for straight and diagonal steps. That takes up to a tenth of a second for a map of 512²
    /// whose ways are narrow, so keep the result.
    pub fn eight_way(&self, corners: Corners) -> EightWayMap {
        let rules = Octile::new(13_860, 19_601, corners).expect("their ratio is the root of 2");
        let grid = |terrain: &Prepared| {
            Grid::from_fn(self.size, |pos| if terrain.is_open(pos) { OPEN } else { WALL })
        };
        EightWayMap::new(
            self.size,
            self.terrains.iter().map(grid),
            rules,
            Demand::Searches(usize::MAX),
        )
    }

    /// Roughly how many bytes each thread takes for its searches.
    pub(super) fn bytes_per_thread(&self) -> usize {
        self.terrains.iter().map(Prepared::bytes_per_thread).sum()
    }

    /// The terrain that both ends are on, if any.
    fn terrain(&self, start: Pos, goal: Pos) -> Result<Option<&Prepared>, InputError> {
        check_ends(self.size, start, goal)?;
        Ok(self.terrains.iter().find(|terrain| terrain.is_open(start) && terrain.is_open(goal)))
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map").field("size", &self.size).finish_non_exhaustive()
    }
}

pub(super) fn check_ends(
    Size { height, width }: Size,
    start: Pos,
    goal: Pos,
) -> Result<(), InputError> {
    for (name, Pos { row, col }) in [("start", start), ("goal", goal)] {
        if row >= height || col >= width {
            let message = format!(
                "the {name} is at row {row}, col {col}, but the map has rows 0 to {} and cols 0 to {}",
                height - 1,
                width - 1
            );
            return Err(InputError::new(ErrorKind::OutOfRange, message));
        }
    }
    Ok(())
}

fn check_sides(Size { height, width }: Size) -> Result<(), InputError> {
    if [height, width].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        return Ok(());
    }
    let message = format!(
        "a map's sides must be from 1 to {}, but this one is {height} high and {width} wide",
        grouped(MAX_SIDE as u64)
    );
    Err(InputError::new(ErrorKind::OutOfRange, message))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::generate::Generator;
    use crate::testing::PATH;

    #[test]
    fn a_size_or_a_point_out_of_range_is_an_error() {
        for (height, width) in [(0, 5), (5, 0), (1, 8193), (usize::MAX, usize::MAX)] {
            let error = Map::from_fn(Size { height, width }, |_| unreachable!()).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::OutOfRange);
        }
        assert!(Map::from_grid(&Grid::filled(Size { height: 0, width: 1 }, OPEN), WALL).is_err());
        let map = Map::from_fn(Size { height: 2, width: 8192 }, |_| true).unwrap();
        let (origin, corner) = (Pos { row: 0, col: 0 }, Pos { row: 1, col: 8191 });
        assert_eq!(map.distance(origin, corner), Ok(Some(8192)));
        assert_eq!(
            map.route(origin, Pos { row: 2, col: 0 }).unwrap_err().to_string(),
            "the goal is at row 2, col 0, but the map has rows 0 to 1 and cols 0 to 8191"
        );
        for col in [8192, usize::MAX] {
            assert!(map.distance(Pos { row: 0, col }, origin).is_err());
        }
    }

    #[test]
    fn a_route_stays_on_its_terrain() {
        let map = Map::from_moving_ai("height 3\nwidth 3\nmap\nW.W\nWWW\n@..\n").unwrap();
        let route = |ends: [usize; 2]| {
            let [start, goal] = ends.map(|place| map.size().pos(place));
            let route = map.route(start, goal).unwrap()?;
            Some(route.map(|pos| 3 * pos.row + pos.col).collect::<Vec<_>>())
        };
        assert_eq!(route([0, 2]), Some(vec![0, 3, 4, 5, 2]));
        assert_eq!(route([1, 1]), Some(vec![1]));
        let mut begun = map.route(map.size().pos(3), map.size().pos(5)).unwrap().unwrap();
        begun.next();
        assert_eq!((begun.len(), begun.steps()), (2, 2));
        assert_eq!(format!("{begun:?}"), "[Pos { row: 1, col: 1 }, Pos { row: 1, col: 2 }]");
        assert_eq!([[1, 7], [4, 7], [6, 7], [6, 6]].map(route), [None, None, None, None]);
    }

    #[test]
    fn threads_search_one_map_at_once() {
        for family in ["braid", "random"] {
            let generator = Generator::of(&PATH).family(family).unwrap();
            let case = generator.size(Size { height: 40, width: 70 }).unwrap().case(1, 0);
            let (grid, map) = (case.grid(), &Map::from_grid(case.grid(), WALL).unwrap());
            let open = grid.size().positions().filter(|&pos| grid[pos] != WALL);
            std::thread::scope(|scope| {
                for start in open.clone().step_by(400) {
                    let (goals, distances) = (open.clone(), grid.distances(start, WALL));
                    scope.spawn(move || {
                        for goal in goals {
                            assert_eq!(map.distance(start, goal), Ok(distances.to(goal)));
                        }
                    });
                }
            });
        }
    }
}
