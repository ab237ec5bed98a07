//! The sides and the parameters of a case.

use super::{Constraint, Generator, LOW_LIMIT_CELLS, lists, mend};
use crate::model::list::MOST_VALUES;
use crate::model::{COL, Coordinates, Header, LAYER, Limits, MAX_CELLS, Quantity, ROW, Slot};
use crate::support::random::Random;

/// How far the sides of a case may be above their least. One of these is drawn for each case. Most
/// faults show on small grids, and most of the rest need only a dozen cells a side.
const SPREADS: [usize; 12] = [2, 3, 4, 4, 6, 6, 9, 9, 14, 24, 48, usize::MAX];

/// The longest side that is drawn beyond the contest's limits, and the same in the family `word-edge`.
const LONGEST_BEYOND: usize = 70;
const LONGEST_WORD_EDGE: usize = 256;

/// Beyond the contest's limits, cells × parameter stays below this. The reference engines keep
/// a state for each pair, and could not check more.
const STATE_BUDGET: usize = 16_000;

impl Generator {
    /// A header with room for all that must stand in the grid. Its points are yet to be placed. It has
    /// at most `most_cells` if the set size, the limits and the promises allow.
    pub(super) fn header(
        &self,
        random: &mut Random<'_>,
        constraint: Constraint,
        most_cells: usize,
    ) -> Header {
        let shape = self.puzzle.shape();
        let mut header = shape.least_header();
        header.sides = self.sides(random, constraint, most_cells);
        let mut free_axes = if shape.square { LAYER..COL } else { LAYER..COL + 1 };
        let mut most_cells =
            most_cells.min(if shape.columns.is_empty() { MAX_CELLS } else { MOST_VALUES / 2 });
        if let Some(size) = self.size {
            header.sides = [self.layers.unwrap_or(header.sides[LAYER]), size.height, size.width];
            (free_axes, most_cells) = (LAYER..ROW, MAX_CELLS);
        }

        let resize = |header: &mut Header, axis: usize, side: usize| {
            shape.set(header, Slot::Side(axis), side as i64)
        };
        while header.sides.iter().product::<usize>() > most_cells {
            let reducible =
                free_axes.clone().filter(|&axis| header.sides[axis] > shape.least_sides()[axis]);
            let Some(axis) = reducible.max_by_key(|&axis| header.sides[axis]) else { break };
            let side = header.sides[axis] - header.sides[axis].div_ceil(8);
            resize(&mut header, axis, side.max(shape.least_sides()[axis]));
        }
        while !shape.has_room(header.sides) {
            let growable =
                free_axes.clone().filter(|&axis| header.sides[axis] < shape.most_sides()[axis]);
            let axis = random.pick(&Vec::from_iter(growable));
            let side = header.sides[axis] + 1;
            resize(&mut header, axis, side);
        }

        for (index, field) in shape.parameters.iter().enumerate() {
            let max = self.highest(random, field, header.size().area());
            header.parameters[index] = match constraint {
                Constraint::ParameterMin => field.min,
                Constraint::ParameterMax => max,
                _ => parameter(random, [field.min, max], header.sides),
            };
        }
        lists::counts(
            random,
            shape,
            &mut header,
            constraint,
            most_cells.min(self.most_cells).min(MOST_VALUES),
        );
        let mut mended = header.clone();
        mend::header(random, shape, &mut mended, self.size.is_none());
        let is_fit =
            shape.has_room(mended.sides) && mended.sides.iter().product::<usize>() <= MAX_CELLS;
        if is_fit { mended } else { header }
    }

    /// The sides as they are drawn, before they are cut down to `most_cells`.
    fn sides(
        &self,
        random: &mut Random<'_>,
        constraint: Constraint,
        most_cells: usize,
    ) -> Coordinates {
        let (shape, is_word_edge) = (self.puzzle.shape(), constraint == Constraint::WordEdge);
        let is_beyond = self.limits == Limits::Beyond
            && constraint != Constraint::Largest
            && random.one_in(if is_word_edge { 2 } else { 8 });
        let longest = if is_word_edge { LONGEST_WORD_EDGE } else { LONGEST_BEYOND };
        let lengths = |axis| {
            let Quantity { min, max, limit, .. } = shape.sides[axis];
            let beyond = if is_beyond && axis != LAYER { limit.min(longest as i64) } else { max };
            (min as usize, max.max(beyond) as usize)
        };

        let spread = random.pick(&SPREADS);
        // Under low limits, two cases in three range over all sizes.
        let is_wide =
            spread > 4 && (is_beyond || shape.most_cells() <= most_cells.min(LOW_LIMIT_CELLS));
        let is_full =
            constraint == Constraint::Largest || is_wide && !is_word_edge && random.one_in(4);
        let spread = if is_wide { usize::MAX } else { spread };
        let is_deep = random.one_in(4);
        let mut sides = [LAYER, ROW, COL].map(|axis| {
            let (least, most) = lengths(axis);
            let spread = match axis {
                LAYER if !is_deep => spread.min(3),
                // The other side stays short, so that the one at the edge is seldom cut down.
                _ if is_word_edge => spread.min(17),
                _ => spread,
            };
            let top = most.min(least.max(2 * shape.rim() + 1).saturating_add(spread));
            match random.below(8) {
                _ if is_full => most,
                0 => top,
                1..4 => random.between(least.midpoint(top), top),
                _ => random.between(least, top),
            }
        });

        let [one, other] = if random.one_in(2) { [ROW, COL] } else { [COL, ROW] };
        let (least, most) = lengths(other);
        if constraint == Constraint::Thin {
            sides[one] = shape.least_sides()[one];
            if !is_wide {
                sides[other] =
                    if random.one_in(4) { most } else { random.any_magnitude(least, most) };
            }
        } else if is_word_edge {
            let power =
                1_usize << random.between(most.ilog2().min(3) as usize, most.ilog2() as usize);
            sides[other] = (power + random.below(5)).saturating_sub(2).clamp(least, most);
        }
        if shape.square {
            sides[one] = sides[other];
        }
        sides
    }

    /// The highest value that a parameter may get in a case of this many `cells`.
    fn highest(&self, random: &mut Random<'_>, field: &Quantity, cells: usize) -> i64 {
        // A number that is read at any value has no second limit up to which it is known to work.
        let limit = if field.limit == i64::MAX { field.max } else { field.limit };
        let affordable = field.min.max((STATE_BUDGET / cells) as i64);
        match self.limits {
            // On a small grid the references can cut any value down to a few times its area.
            Limits::Beyond if 3 * cells as i64 <= affordable && random.one_in(8) => limit,
            Limits::Beyond if cells > self.puzzle.shape().most_cells() => field.max.min(affordable),
            _ => field.max,
        }
    }
}

/// A value from `min` to `max`. An answer tends to change where a number meets some length in the
/// grid, so most values are drawn on the scale of such a length.
fn parameter(
    random: &mut Random<'_>,
    [min, max]: [i64; 2],
    [layers, rows, cols]: Coordinates,
) -> i64 {
    let lengths =
        [1, 3, 3, rows.max(cols), layers + rows + cols, 2 * (rows + cols), layers * rows * cols];
    match random.below(12) {
        0 => min,
        1 | 2 => max,
        3 => random.number(min, max),
        4 => random.number_of_any_magnitude(min, max),
        _ => lists::Style::Near(random.pick(&lengths) as i64).value(random, min..=max),
    }
}
