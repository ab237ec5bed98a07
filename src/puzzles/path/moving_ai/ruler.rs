//! A puzzle file as the measure of a map's scenarios. Any will do whose case is a grid and two points.

use super::only;
use crate::model::{Answer, Case, Draft, Grid, Header, InputError, Pos, Puzzle, Size};

#[derive(Clone, Copy)]
pub(crate) struct Ruler<'a> {
    puzzle: &'a Puzzle,
    /// The cost of one straight step.
    unit: f64,
}

impl<'a> Ruler<'a> {
    /// `None` if the puzzle's cases are not a grid and two points, or a step has no cost there.
    pub(crate) fn of(puzzle: &'a Puzzle) -> Option<Self> {
        let shape = puzzle.shape();
        let has_other_numbers = !shape.parameters.is_empty() || !shape.columns.is_empty();
        if shape.points.len() != 2 || has_other_numbers || !shape.has_walls() {
            return None;
        }
        let [_, height, width] = shape.least_sides().map(|side| side.max(2));
        let (ruler, field) =
            (Self { puzzle, unit: 1.0 }, Grid::filled(Size { height, width }, b'.'));
        let step = ruler.case(&field, [0, 1].map(|col| Pos { row: 0, col })).ok()??;
        Some(Self {
            unit: ruler.length(&step.outcome().ok()?).filter(|&unit| unit > 0.0)?,
            ..ruler
        })
    }

    /// The case of a search between these `ends`. It is `None` if one is blocked, and an error if no case can hold the map.
    pub(crate) fn case(self, map: &Grid, ends: [Pos; 2]) -> Result<Option<Case>, InputError> {
        let shape = self.puzzle.shape();
        let grid = only(map[ends[0]], map, [shape.open, shape.wall])
            .filter(|it| it[ends[1]] == shape.open);
        let header = Header {
            points: ends.map(|end| [0, end.row, end.col]).into(),
            ..Header::flat(map.size(), [])
        };
        let unfit = |error: InputError| {
            InputError::new(
                error.kind(),
                format!("the map is no case of {}: {}", self.puzzle.name(), error.message),
            )
        };
        grid.map(|grid| Case::of(self.puzzle, Draft { header, grid }).map_err(unfit)).transpose()
    }

    /// The answer in straight steps.
    pub(crate) fn length(self, answer: &Answer) -> Option<f64> {
        Some(answer.number()? as f64 / self.unit)
    }
}
