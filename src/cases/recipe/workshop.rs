//! Recipes that fill given sides, for the landmarks of `verify` and for the worst cases of a hunt.

use super::corridor::pitch;
use super::parts::{Parts, border};
use super::room::room;
use super::{Recipe, Steps, weight};
use crate::cases::generate::Generator;
use crate::model::{Case, LAYER};

/// How large a case is made.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// The most rows and columns.
    pub(super) sides: [usize; 2],
    /// The most cells to search, if each takes the time of a plain walk's.
    pub(super) cells: usize,
    /// Walls push it into the last corner of those sides, where cells and tiles have their highest numbers.
    pub(super) is_in_the_corner: bool,
    /// Each parameter is as near to this as it may be.
    pub(super) parameter: i64,
}

impl Scale {
    pub(super) fn times(self, numerator: usize, denominator: usize) -> Self {
        Self { cells: self.cells * numerator / denominator, ..self }
    }

    pub(super) fn in_the_corner(self) -> Self {
        Self { is_in_the_corner: true, ..self }
    }
}

/// Makes large cases of one puzzle.
pub(crate) struct Workshop {
    /// A small legal case, whose pieces stand in every room.
    pub(super) model: Case,
    /// The lines of walls round each case. There is one if a room's start is a goal already, as it is
    /// where the whole border is.
    pub(super) fence: usize,
}

impl Workshop {
    /// `generator` is known to give legal cases.
    pub(crate) fn new(generator: &Generator) -> Self {
        let generator = generator.clone().up_to(16);
        let ends = |case: &Case| case.puzzle().walker.as_ref()?.ends(&case.facts()).ok();
        let has_both_ends = |case: &Case| {
            ends(case).iter().flatten().all(|it| !it.is_empty()) && Parts::of(case).has_two_ends()
        };
        let mut models = (0..64).map(|index| generator.case(1, index));
        let model = models.find(has_both_ends).unwrap_or_else(|| generator.case(1, 0));
        let room = room(&model, model.shape().least_sides()[LAYER], &[]);
        let [starts, goals] = room.as_ref().and_then(ends).unwrap_or_default();
        Self { model, fence: usize::from(starts.iter().any(|start| goals.contains(start))) }
    }

    /// A corridor that leads to `core`, with these further `steps`.
    pub(super) fn corridor(
        &self,
        core: &Case,
        scale: Scale,
        wave: usize,
        steps: Steps,
    ) -> Option<Recipe> {
        let ([mut rows, mut cols], [layers, height, _]) = (self.inside(scale), core.header().sides);
        if steps.turn[0] >= 4 {
            (rows, cols) = (cols, rows);
        }
        let cells = scale.cells / weight(core, [layers, rows, cols]);
        // Lanes are as long as they may be, unless there would be too few of them.
        let width = cols.min((cells / 8).max(16));
        let fit = rows.saturating_sub(height + wave + 2) / (pitch(wave) + steps.apart[0]) + 1;
        let lanes = fit.min(cells.div_ceil(width * if wave == 0 { 1 } else { 2 }).max(4));
        self.fitted(core, scale, Steps { corridor: [lanes, width, wave], ..steps })
    }

    /// Copies of `core` that fill as much of the sides as they may, and are then given this `turn`.
    pub(super) fn area(&self, core: &Case, scale: Scale, turn: usize) -> Option<Recipe> {
        let ([rows, cols], [layers, height, width]) = (self.inside(scale), core.header().sides);
        let cells = scale.cells / layers / weight(core, [layers, rows, cols]);
        let cols = cols.min(cells.isqrt().max(cells / rows).max(16));
        let rows = rows.min((cells / cols).max(16));
        let copies =
            |room: usize, side: usize| (room / (side - 2 * border(self.model.shape()))).max(1);
        let tile = [copies(rows, height), copies(cols, width)];
        self.fitted(core, scale, Steps { tile, turn: [turn], ..Steps::NONE })
    }

    /// The recipe of `core` and `steps`, with the fence, and with the parameters and the place of `scale`.
    pub(super) fn fitted(&self, core: &Case, scale: Scale, mut steps: Steps) -> Option<Recipe> {
        let shape = core.shape();
        let parameters = shape.parameters.iter().map(|it| scale.parameter.clamp(it.min, it.max));
        let changed = core.with_parameters(&Vec::from_iter(parameters)).filter(Case::is_legal);
        let cases = vec![changed.unwrap_or_else(|| core.clone())];
        steps.pad = steps.pad.map(|lines| lines.max(self.fence));
        let size = Recipe::new(cases.clone(), steps).ok()?.size();
        if scale.is_in_the_corner && shape.has_walls() && shape.has_grid() {
            steps.pad[0] += scale.sides[0].saturating_sub(size.height);
            steps.pad[1] += scale.sides[1].saturating_sub(size.width);
        }
        Recipe::new(cases, steps).ok()
    }

    /// The rows and columns that are left inside the fence and any border.
    pub(super) fn inside(&self, scale: Scale) -> [usize; 2] {
        scale
            .sides
            .map(|side| side.saturating_sub(2 * (self.fence + border(self.model.shape()))).max(1))
    }
}
