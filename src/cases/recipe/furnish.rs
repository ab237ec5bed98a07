//! The steps that only a puzzle file has: symbols along the corridor, a race with the hazard, ways to
//! the cells where its rules begin and end, and a second way between them.

use super::body::elbow;
use super::parts::{GOAL, Parts, START, filling};
use super::{Corridor, Recipe};
use crate::model::{Draft, Pos, Shape};

impl Recipe {
    /// Takes the steps `line`, `race` and `reverse`. The `corridor` has been dug from the start on.
    pub(super) fn furnish(&self, parts: &mut Parts, corridor: &Corridor) {
        let (start, steps) = (parts.spots[START].clone(), corridor.steps() as usize);
        let (ground, symbols) = (&mut parts.layers[start.layer], self.shape().fillers());

        let [first, count, every] = self.steps.line;
        if count > 0 && !symbols.is_empty() {
            for (step, pos) in
                corridor.cells(start.pos).enumerate().take(steps).step_by(every.max(1)).skip(1)
            {
                ground[pos] = symbols[(first + step * count / steps) % symbols.len()];
            }
        }

        let hazard = self.core().puzzle().walker.as_ref().and_then(|walker| walker.hazard());
        if let (Some(hazard), Some(lead)) = (hazard, self.steps.race[0].checked_sub(1)) {
            let turns = corridor.legs().scan(0, |steps, leg| {
                *steps += leg.len();
                Some(*steps)
            });
            let cell = |step| corridor.cells(start.pos).nth(step).expect("it is in the corridor");
            if let Some(middle) = turns.filter(|&turn| turn > 0 && 2 * turn + lead <= steps).last()
            {
                ground[cell(2 * middle + lead)] = hazard;
                (parts.spots[GOAL].layer, parts.spots[GOAL].pos) = (start.layer, cell(middle));
            }
        }

        if self.steps.reverse == [1] {
            let goal = parts.spots[GOAL].clone();
            (parts.spots[START].layer, parts.spots[START].pos) = (goal.layer, goal.pos);
            (parts.spots[GOAL].layer, parts.spots[GOAL].pos) = (start.layer, start.pos);
        }
    }

    /// Some rules tie an end to a corner or to the border, so that it cannot move with the pieces. This
    /// digs a way to the nearest such cell from where the recipe has put that end, and then any `bypass`.
    pub(super) fn dig_to_the_ends(&self, draft: &mut Draft, mut ends: [(usize, Pos); 2]) {
        let (shape, Some(walker)) = (self.shape(), &self.core().puzzle().walker) else { return };
        let ([_, rows, cols], rim) = (draft.header.sides, shape.rim());
        for (end, (layer, from)) in ends.iter_mut().enumerate() {
            let layer = *layer;
            let lines = |own: usize, side: usize| [own, rim, side - 1 - rim];
            let cells =
                lines(from.row, rows).map(|row| lines(from.col, cols).map(|col| Pos { row, col }));
            let facts = draft.facts(shape);
            let is_an_end = |pos: &Pos| {
                let found = walker.ends_among(&facts, &[facts.place([layer, pos.row, pos.col])]);
                found.is_ok_and(|found| !found[end].is_empty())
            };
            let nearest =
                cells.into_iter().flatten().filter(is_an_end).min_by_key(|it| it.manhattan(*from));
            if let Some(to) = nearest {
                dig(shape, draft, layer, std::mem::replace(from, to), to);
            }
        }
        if self.steps.bypass == [1] {
            let ([(layer, start), (_, goal)], corner) =
                (ends, Pos { row: rim, col: cols - 1 - rim });
            dig(shape, draft, layer, corner, start);
            dig(shape, draft, layer, goal, corner);
        }
    }
}

/// Opens the walls on the [`elbow`] between two cells of a layer.
fn dig(shape: &Shape, draft: &mut Draft, layer: usize, from: Pos, to: Pos) {
    for pos in elbow(from, to) {
        let cell = &mut draft.grid[draft.header.pos([layer, pos.row, pos.col])];
        if *cell == filling(shape) {
            *cell = shape.open;
        }
    }
}
