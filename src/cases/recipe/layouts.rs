//! *Layouts*: ways to fill a grid of any size so that a search has much to do.

use super::Steps;
use super::body::elbow;
use super::parts::{GOAL, Parts, START, filling};
use super::room::{finished, open_ground, room};
use super::workshop::{Scale, Workshop};
use crate::cases::generate::lists::{self, Style};
use crate::model::list::MOST_VALUES;
use crate::model::{Case, Coordinates, Grid, Limits, Pos, Shape};
use crate::support::random::Random;

/// The most symbols that are tried in place of the open ground.
const MOST_FILLS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(crate) ground: Ground,
    /// The symbol that stands in place of the first open one.
    pub(crate) fill: Option<u8>,
    /// Whether the parameters are at their highest, and not their lowest.
    pub(crate) is_raised: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    /// There are no walls, and the ends are in opposite corners.
    Open,
    /// The same with the start in the middle.
    FromTheMiddle,
    /// Walls stand only round the goal, so that a search finds everything else.
    WalledOff,
    /// Ways branch again and again, so that all their ends are equally far from the start.
    Tree,
    /// Copies of a room in which every special symbol stands.
    Showrooms,
    /// One corridor, with waves of this height.
    Corridor(usize),
    /// A corridor with a wall after each cell, which only jumps can follow.
    Islands,
    /// A corridor in which the walker wins a race with the hazard by one step.
    Race,
}

impl Layout {
    /// The layouts that are worth trying for cases of this `shape`, the plainest first.
    pub(crate) fn all(shape: &Shape) -> Vec<Self> {
        use Ground::{Corridor, FromTheMiddle, Islands, Open, Race, Showrooms, Tree, WalledOff};
        let all = [
            Open,
            FromTheMiddle,
            Showrooms,
            WalledOff,
            Tree,
            Corridor(0),
            Corridor(5),
            Islands,
            Race,
        ];
        let grounds = &all[..if shape.has_grid() { all.len() } else { 2 }];
        let specials = shape.specials();
        let fills = specials.iter().rev().step_by(specials.len().div_ceil(MOST_FILLS).max(1));
        let mut layouts = Vec::new();
        for fill in [None].into_iter().chain(fills.copied().map(Some)) {
            for is_raised in [true, false].into_iter().take(shape.parameter_ends().len()) {
                layouts.extend(grounds.iter().map(|&ground| Self { ground, fill, is_raised }));
            }
        }
        layouts
    }
}

impl Workshop {
    /// The case that has `layout` within these `sides`, if that is legal in the contest.
    pub(crate) fn lay_out(&self, layout: Layout, sides: Coordinates) -> Option<Case> {
        let mut draft = self.ground(layout.ground, sides)?.draft();
        let shape = self.model.shape();
        if let Some(fill) = layout.fill {
            draft.grid.map_cells(|code| if code == shape.open { fill } else { code });
        }
        let ends = shape.parameters.iter().map(|it| if layout.is_raised { it.max } else { it.min });
        draft.header.parameters = ends.collect();
        let style = (layout.ground == Ground::Open).then_some(Style::Highest);
        let random = &mut Random::seeded(0, 0);
        if !shape.columns.is_empty() {
            // The lengths must keep the promises before so many values are drawn.
            draft.header.lists.iter_mut().for_each(Vec::clear);
            lists::longest(random, shape, &mut draft.header);
            lists::fill(random, shape, &mut draft, style, MOST_VALUES);
        }
        self.model.with_draft(draft)?.mended().filter(|case| case.within(Limits::Contest).is_ok())
    }

    fn ground(&self, ground: Ground, [layers, sides @ ..]: Coordinates) -> Option<Case> {
        let (model, shape, none) = (&self.model, self.model.shape(), Steps::NONE);
        let scale = Scale { sides, cells: 1 << 40, is_in_the_corner: false, parameter: i64::MAX };
        let corridor = |wave, steps| self.corridor(&room(model, layers, &[])?, scale, wave, steps);
        let recipe = match ground {
            Ground::Corridor(wave) => corridor(wave, none)?,
            Ground::Islands => {
                let wall = shape.fillers().iter().position(|&code| shape.is_wall(code))?;
                corridor(0, Steps { apart: [1], line: [wall, 1, 2], ..none })?
            }
            Ground::Race => {
                model.puzzle().walker.as_ref()?.hazard()?;
                corridor(0, Steps { race: [2], ..none })?
            }
            Ground::Showrooms => {
                let specials = Some(shape.specials()).filter(|it| !it.is_empty())?;
                self.area(&room(model, layers, &specials)?, scale, 0)?
            }
            Ground::Open | Ground::FromTheMiddle | Ground::WalledOff | Ground::Tree => {
                let [rows, cols] = self.inside(scale);
                let mut parts = open_ground(model, [layers, rows, cols], &[]);
                draw(ground, &mut parts, shape);
                let case = finished(parts, model)?;
                if self.fence == 0 {
                    return Some(case);
                }
                self.fitted(&case, scale, none)?
            }
        };
        Some(recipe.build().ok()?.case)
    }
}

/// Turns open ground into this `ground`.
fn draw(ground: Ground, parts: &mut Parts, shape: &Shape) {
    let (size, goal) = (parts.size(), parts.spots[GOAL].clone());
    let middle = Pos { row: size.height / 2, col: size.width / 2 };
    match ground {
        Ground::FromTheMiddle if middle != goal.pos => parts.move_spot(START, middle),
        Ground::WalledOff => {
            for pos in size.neighbours(goal.pos) {
                parts.layers[goal.layer][pos] = filling(shape);
            }
        }
        Ground::Tree => {
            let grid = &mut parts.layers[0];
            grid.map_cells(|code| if code == shape.open { filling(shape) } else { code });
            // A tree whose first branches have a length reaches nearly twice as far.
            let length = 1 << ((size.height.min(size.width).saturating_sub(2) / 4).max(1)).ilog2();
            let last_leaf = branch(grid, shape.open, middle, length);
            let start = Pos { row: 0, col: 0 };
            elbow(start, middle)
                .chain(elbow(last_leaf, goal.pos))
                .for_each(|it| grid[it] = shape.open);
        }
        _ => {}
    }
}

/// Digs an H round `middle`, and at each of its ends one of half the size. Returns the last end.
fn branch(grid: &mut Grid, open: u8, middle: Pos, length: usize) -> Pos {
    if length < 2 {
        return middle;
    }
    let mut last = middle;
    for row in [middle.row - length, middle.row + length] {
        for col in [middle.col - length, middle.col + length] {
            elbow(middle, Pos { row, col }).for_each(|pos| grid[pos] = open);
            last = branch(grid, open, Pos { row, col }, length / 2);
        }
    }
    last
}
