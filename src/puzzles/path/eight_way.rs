//! The fast eight-way search as a library.

use std::fmt;

use super::WALL;
use super::map::check_ends;
use crate::engines::search::{Demand, Octile, OctileMap};
use crate::model::{Grid, InputError, Pos, Size};

/// A [`Map`](crate::Map) that is prepared for straight and diagonal steps. Any number of threads can search it at once.
///
/// ```
/// use gridproof::{Corners, Map, Pos, Size};
///
/// let map = Map::from_fn(Size { height: 2, width: 2 }, |pos| pos != Pos { row: 0, col: 1 })?;
/// let (start, goal) = (Pos { row: 0, col: 0 }, Pos { row: 1, col: 1 });
///
/// assert_eq!(map.eight_way(Corners::Clear).distance(start, goal)?, Some(2.0));
/// assert_eq!(map.eight_way(Corners::Cut).route(start, goal)?, Some(vec![start, goal]));
/// # Ok::<(), gridproof::InputError>(())
/// ```
///
/// The search counts in whole numbers. A diagonal step is 19,601 / 13,860 of a straight one, which is within 2·10⁻⁹ of √2.
pub struct EightWayMap {
    size: Size,
    rules: Octile,
    /// The land, and the water if there is any.
    terrains: Vec<OctileMap>,
}

impl EightWayMap {
    pub(super) fn new(
        size: Size,
        terrains: impl Iterator<Item = Grid>,
        rules: Octile,
        demand: Demand,
    ) -> Self {
        let terrains =
            terrains.map(|grid| OctileMap::new(size, grid.cells(), WALL, rules, demand)).collect();
        Self { size, rules, terrains }
    }

    /// The least length from `start` to `goal` in straight steps, or `None` if there is no way or either is blocked.
    ///
    /// # Errors
    ///
    /// If either is outside the map.
    pub fn distance(&self, start: Pos, goal: Pos) -> Result<Option<f64>, InputError> {
        Ok(self.search(start, goal, None)?.map(|cost| self.rules.length(cost)))
    }

    /// The cells of a shortest route, with `start` and `goal`, or `None` if there is no way or either is blocked.
    ///
    /// # Errors
    ///
    /// If either is outside the map.
    pub fn route(&self, start: Pos, goal: Pos) -> Result<Option<Vec<Pos>>, InputError> {
        let mut route = Vec::new();
        Ok(self.search(start, goal, Some(&mut route))?.map(|_| route))
    }

    fn search(
        &self,
        start: Pos,
        goal: Pos,
        route: Option<&mut Vec<Pos>>,
    ) -> Result<Option<u64>, InputError> {
        check_ends(self.size, start, goal)?;
        let terrain = self.terrains.iter().find(|it| it.is_open(start) && it.is_open(goal));
        Ok(terrain.and_then(|it| it.search([start, goal], route)))
    }
}

impl fmt::Debug for EightWayMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EightWayMap").field("size", &self.size).finish_non_exhaustive()
    }
}
