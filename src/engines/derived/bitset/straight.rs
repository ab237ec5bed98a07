//! The hand-over of a walk between one start and one goal to the search that Path has for open ground.
//!
//! A [wave](super::wave) visits every cell that is nearer than the goal. That search heads for it.

use super::compiler::Compiler;
use super::tiling::occupied;
use crate::engines::derived::Solution;
use crate::engines::search::{self, Prepared, Route};
use crate::engines::variants::mark_reached;

/// On fewer cells a wave is over before that search is set up.
const FEWEST_CELLS: usize = 1 << 14;

/// The nearest of the candidate `goals` by four-way steps `onto` these cells, or `None` if the case does
/// not suit. With `is_forced`, one suits whatever its size and its pattern of walls.
pub(super) fn solve(
    compiler: &Compiler<'_>,
    [starts, goals, onto]: [&[u64]; 3],
    gives_route: bool,
    is_forced: bool,
) -> Option<Solution> {
    let Compiler { facts, ref board, .. } = *compiler;
    let (size, wall) = (facts.header.size(), facts.shape.wall);
    if !is_forced
        && (size.area() < FEWEST_CELLS || !search::is_open_ground(size, facts.cells, wall))
    {
        return None;
    }
    let (start, goal) = (board.tiling.only_cell(starts)?, board.tiling.only_cell(goals)?);
    let (tile, bits) = occupied(goals).next()?;
    compiler.goal_among(0, tile, bits).ok()??;
    if [start, goal].iter().any(|&end| facts.cells[end] == wall)
        || onto != *board.mask(|code| code != wall).ok()?
    {
        return None;
    }

    mark_reached("file: straight");
    let map = Prepared::of_open_ground(size, facts.cells, wall);
    let (start, goal) = (size.pos(start), size.pos(goal));
    let route = gives_route.then(|| map.route(start, goal)).flatten();
    let steps = if gives_route { route.as_ref().map(Route::steps) } else { map.steps(start, goal) };
    let answer = steps.map(i64::from).filter(|&steps| steps <= compiler.bounds.most);
    let cells = route.filter(|_| answer.is_some());
    let route = cells.map(|cells| cells.map(|pos| size.place(pos)).collect());
    Some(Solution { answer, route, ..Solution::default() })
}
