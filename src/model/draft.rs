//! A case while it is built or edited, which need not be well-formed.

use std::ops::Range;

use super::list::{Column, Content};
use super::{COL, Coordinates, Facts, Grid, Header, Kind, LAYER, Pos, Shape, Slot};

#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub(crate) header: Header,
    /// Its size is always the header's.
    pub(crate) grid: Grid,
}

impl Draft {
    pub(crate) fn facts<'a>(&'a self, shape: &'a Shape) -> Facts<'a> {
        Facts::new(shape, &self.header, self.grid.cells())
    }

    /// Whether `pos` may be given another symbol without regard to the rest of the case.
    pub(crate) fn is_free(&self, shape: &Shape, pos: Pos) -> bool {
        shape.symbols[self.grid[pos]].kind.is_uncounted() && !shape.is_sealed(&self.header, pos)
    }

    /// The draft without some layers, rows or columns, or `None` if they cannot go. A walled border
    /// stays. Points, and symbols that must stand somewhere, move to a line beside the gap.
    pub(crate) fn without(&self, shape: &Shape, axis: usize, lines: Range<usize>) -> Option<Self> {
        let (rim, length) = (if axis == LAYER { 0 } else { shape.rim() }, self.header.sides[axis]);
        let lines = lines.start.max(rim)..lines.end.min(length.saturating_sub(rim));
        if lines.is_empty() || lines.len() == length {
            return None;
        }
        let kept: Vec<_> = (0..lines.start).chain(lines.end..length).collect();
        let mut smaller = self.of_lines(shape, axis, &kept);
        let beside_the_gap = |from: Coordinates| {
            let beside = [lines.start, lines.start.wrapping_sub(1)].into_iter();
            let inside = rim..kept.len() - rim;
            beside
                .filter(move |line| inside.contains(line))
                .map(move |line| along(from, axis, line))
        };

        let is_counted = |code: u8| !shape.symbols[code].kind.is_uncounted();
        for (place, &code) in
            self.grid.cells().iter().enumerate().filter(|(_, it)| is_counted(**it))
        {
            let from = self.header.coordinates(self.grid.size().pos(place));
            let is_spare =
                || shape.symbols.is(code, Kind::Some) && smaller.grid.cells().contains(&code);
            if lines.contains(&from[axis]) && !is_spare() {
                let mut places = beside_the_gap(from).map(|to| smaller.header.pos(to));
                let to = places.find(|&to| !is_counted(smaller.grid[to]))?;
                smaller.grid[to] = code;
            }
        }

        for (index, &from) in self.header.points.iter().enumerate() {
            let is_taken = |to: &Coordinates| smaller.header.points[..index].contains(to);
            let to = match kept.binary_search(&from[axis]) {
                Ok(line) => along(from, axis, line),
                Err(_) => beside_the_gap(from).min_by_key(is_taken)?,
            };
            smaller.header.points[index] = to;
            let cell = &mut smaller.grid[smaller.header.pos(to)];
            if shape.is_wall(*cell) {
                *cell = shape.open;
            }
        }
        Some(smaller)
    }

    /// The draft with one layer, row or column followed by `copies` of it. The copies lack the
    /// symbols that are counted.
    pub(crate) fn with_copies(
        &self,
        shape: &Shape,
        axis: usize,
        line: usize,
        copies: usize,
    ) -> Self {
        let all = (0..=line).chain(std::iter::repeat_n(line, copies));
        let mut larger = self.of_lines(
            shape,
            axis,
            &Vec::from_iter(all.chain(line + 1..self.header.sides[axis])),
        );
        for pos in larger.grid.size().positions() {
            let is_copy =
                (line + 1..=line + copies).contains(&larger.header.coordinates(pos)[axis]);
            if is_copy && !shape.symbols[larger.grid[pos]].kind.is_uncounted() {
                larger.grid[pos] =
                    if shape.is_a_door(larger.grid[pos]) { shape.wall } else { shape.open };
            }
        }
        for point in larger.header.points.iter_mut().filter(|point| point[axis] > line) {
            point[axis] += copies;
        }
        larger
    }

    /// The draft whose lines along `axis` are these lines of this one. The lists follow, but the other
    /// points are not moved.
    fn of_lines(&self, shape: &Shape, axis: usize, lines: &[usize]) -> Self {
        let mut header = self.header.clone();
        header.sides[axis] = lines.len();
        header.select(shape, Slot::Side(axis), lines);
        let is_along = |column: &Column| column.content == Content::Coordinate(axis);
        for (_, entries) in shape.columns.iter().zip(&mut header.lists).filter(|it| is_along(it.0))
        {
            for line in entries.iter_mut().flatten() {
                *line =
                    lines.partition_point(|&it| (it as i64) < *line).min(lines.len() - 1) as i64;
            }
        }
        let mut cells = Vec::with_capacity(header.size().area());
        for row in 0..header.size().height {
            let at = header.coordinates(Pos { row, col: 0 });
            let from = if axis == COL { at } else { along(at, axis, lines[at[axis]]) };
            let source = self.grid.row(self.header.pos(from).row);
            match axis {
                COL => cells.extend(lines.iter().map(|&col| source[col])),
                _ => cells.extend_from_slice(source),
            }
        }
        Self { grid: Grid::from_cells(header.size(), cells), header }
    }
}

/// `at` with its coordinate along `axis` replaced.
fn along(mut at: Coordinates, axis: usize, line: usize) -> Coordinates {
    at[axis] = line;
    at
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Puzzle;
    use crate::model::ROW;

    /// A column with a symbol that stands once, two that stand at least once, and a point below them.
    fn edited(edit: impl Fn(&Draft, &Shape) -> Draft) -> String {
        let file = r#"
            input.lines = "rows cols\ngrid\np.row p.col"
            input.limits = { rows = [1, 9], cols = [1, 9] }
            cells = { once = "S", some = "G" }
        "#;
        let file: Puzzle = file.parse().unwrap();
        let case = file.parse_cases("5 1 S . G G .\n5 1").unwrap().remove(0);
        let edited = case.with_draft(edit(&case.draft(), case.shape())).unwrap();
        edited.to_string().trim_end().replace('\n', "/")
    }

    #[test]
    fn copies_of_a_line_lack_its_counted_symbols_and_push_later_points_on() {
        let copied = |line| edited(|draft, shape| draft.with_copies(shape, ROW, line, 2));
        assert_eq!(copied(0), "7 1/S/./././G/G/./7 1");
        assert_eq!(copied(2), "7 1/S/./G/././G/./7 1");
        assert_eq!(copied(4), "7 1/S/./G/G/./././5 1");
    }

    #[test]
    fn a_dropped_symbol_moves_beside_the_gap_unless_another_like_it_is_left() {
        let without = |lines: Range<usize>| {
            edited(|draft, shape| draft.without(shape, ROW, lines.clone()).unwrap())
        };
        assert_eq!(without(0..1), "4 1/S/G/G/./4 1");
        assert_eq!(without(3..4), "4 1/S/./G/./4 1");
        assert_eq!(without(2..4), "3 1/S/./G/3 1");
    }
}
