//! The ways to make a file of cases simpler.

use std::ops::Range;

use crate::cases::sweep::Sweep;
use crate::model::{AnyPuzzle, Case, Grid, Pos, PuzzleRef, Shape, Size};

/// The kinds of shrinking step. [`PASSES`] tries those that gain most first.
#[derive(Clone, Copy)]
pub(super) enum Pass {
    /// Drops cases near the ends of the file. A long file has too many ways to lose cases to try
    /// them all at first.
    DropEnds,
    /// Replaces cases with the smallest one, for faults that need many earlier cases but none in
    /// particular.
    BlankCases,
    /// Drops rows or columns.
    DropLines,
    /// Opens cells.
    Clear,
    Parameters,
    MoveMarkers,
    DropCases,
    /// Makes two edits at once, for files where each alone loses the failure.
    Combined,
    /// Tries every tiny case in place of a larger one, since edits may not lead to the one that
    /// fails.
    Smallest,
}

pub(super) const PASSES: [Pass; 9] = [
    Pass::DropEnds,
    Pass::BlankCases,
    Pass::DropLines,
    Pass::Clear,
    Pass::Parameters,
    Pass::MoveMarkers,
    Pass::DropCases,
    Pass::Combined,
    Pass::Smallest,
];

pub(super) enum Step<P> {
    DropCases(Range<usize>),
    /// Replaces these cases with this one, the smallest there is.
    BlankCases(Range<usize>, Case<P>),
    /// Replaces the case with this index.
    Replace(usize, Case<P>),
    /// Changes to the case with this index.
    Edit(usize, Edit, Option<Edit>),
}

#[derive(Clone)]
pub(super) enum Edit {
    DropRows(Range<usize>),
    DropCols(Range<usize>),
    /// Opens these cells, counted row by row.
    Clear(Range<usize>),
    Parameter(usize, u32),
    /// Exchanges a marker with a cell that comes before it.
    MoveMarker(usize, Pos),
}

pub(super) fn steps<P: AnyPuzzle>(pass: Pass, cases: &[Case<P>]) -> Vec<Step<P>> {
    let parts = halvings(cases.len()).filter(|part| part.len() < cases.len());
    let is_near_an_end =
        |part: &Range<usize>| part.start.min(cases.len() - part.end) < 4 * part.len();
    // Dropping either of two equal neighbours leaves the same file.
    let repeats = |part: &Range<usize>| cases[..part.start].ends_with(&cases[part.clone()]);
    let each = cases.iter().enumerate().rev();
    let edits = |edits: fn(&Case<P>) -> Vec<Edit>| {
        let steps = each.clone().flat_map(|(index, case)| {
            edits(case).into_iter().map(move |edit| Step::Edit(index, edit, None))
        });
        steps.take(MOST_STEPS).collect()
    };
    match pass {
        Pass::DropEnds => parts.filter(is_near_an_end).map(Step::DropCases).collect(),
        Pass::DropCases => parts
            .filter(|part| !is_near_an_end(part) && !repeats(part))
            .map(Step::DropCases)
            .collect(),
        Pass::BlankCases => {
            let smallest = (cases.len() > 1).then(|| tiny(cases[0].puzzle()).next()).flatten();
            parts.filter_map(|part| Some(Step::BlankCases(part, smallest.clone()?))).collect()
        }
        Pass::DropLines => edits(line_drops),
        Pass::Clear => edits(|case| {
            halvings(case.grid().size().area()).take(MOST_STEPS).map(Edit::Clear).collect()
        }),
        Pass::Parameters => edits(|case| lower_parameters(case).collect()),
        Pass::MoveMarkers => edits(|case| marker_moves(case).collect()),
        Pass::Smallest => {
            let smaller = |(index, case): (usize, &Case<P>)| {
                let area = case.grid().size().area();
                tiny(case.puzzle())
                    .take_while(move |tiny| tiny.grid().size().area() < area)
                    .map(move |tiny| Step::Replace(index, tiny))
            };
            each.take(2).flat_map(smaller).collect()
        }
        Pass::Combined => {
            let steps = each.flat_map(|(index, case)| {
                combined(case).map(move |(first, second)| Step::Edit(index, first, Some(second)))
            });
            steps.take(MOST_STEPS).collect()
        }
    }
}

/// The smallest cases of the puzzle, as many as are quick to try.
fn tiny<P: AnyPuzzle>(puzzle: &PuzzleRef<P>) -> impl Iterator<Item = Case<P>> + use<P> {
    Sweep::within(puzzle, 3000).into_cases()
}

/// The edits that drop rows or columns, the largest drops first.
fn line_drops<P: AnyPuzzle>(case: &Case<P>) -> Vec<Edit> {
    let size = case.grid().size();
    let rows = halvings(size.height).map(|rows| (rows.len(), Edit::DropRows(rows)));
    let mut edits: Vec<_> =
        rows.chain(halvings(size.width).map(|cols| (cols.len(), Edit::DropCols(cols)))).collect();
    edits.sort_by_key(|&(lines, _)| std::cmp::Reverse(lines));
    edits.into_iter().map(|(_, edit)| edit).collect()
}

/// The most steps in one pass. Only long files, and grids beyond the contests' limits, reach it.
const MOST_STEPS: usize = 1 << 15;

/// `0..length` whole, then in halves, quarters and so on down to single items.
fn halvings(length: usize) -> impl Iterator<Item = Range<usize>> {
    std::iter::successors(Some(length.max(1)), |&part| (part > 1).then(|| part.div_ceil(2)))
        .flat_map(move |part| {
            (0..length).step_by(part).map(move |start| start..length.min(start + part))
        })
}

fn lower_parameters<P: AnyPuzzle>(case: &Case<P>) -> impl Iterator<Item = Edit> {
    let parameters = case.shape().parameters().iter().zip(case.parameters());
    parameters.enumerate().flat_map(|(index, (parameter, &value))| {
        // Every small value, since failures seldom depend on a parameter in any orderly way.
        let small = (parameter.min..value).take(64);
        let gaps = std::iter::successors(Some((value - parameter.min) / 2), |gap| Some(gap / 2));
        let large = gaps.take_while(|&gap| gap > 0).map(move |gap| value - gap);
        let large = large.filter(move |lower| lower - parameter.min >= 64);
        small.chain(large).map(move |lower| Edit::Parameter(index, lower))
    })
}

fn marker_moves<P: AnyPuzzle>(case: &Case<P>) -> impl Iterator<Item = Edit> {
    let size = case.grid().size();
    case.markers().iter().enumerate().flat_map(move |(index, &from)| {
        let worth_trying = move |&to: &Pos| match case.shape().enclosed {
            true => size.edges_at(to) == 1,
            false => size.area() <= 100 || to.row == from.row || to.col == from.col,
        };
        let earlier = size.positions().take_while(move |&to| to < from);
        earlier.filter(worth_trying).map(move |to| Edit::MoveMarker(index, to))
    })
}

/// The pairs of edits to try: a row or column dropped, and a parameter lowered. A small grid also
/// has a row dropped with a column, and a marker moved with a parameter lowered.
fn combined<P: AnyPuzzle>(case: &Case<P>) -> impl Iterator<Item = (Edit, Edit)> {
    let size = case.grid().size();
    let rows = (0..size.height).map(|row| Edit::DropRows(row..row + 1));
    let cols = (0..size.width).map(|col| Edit::DropCols(col..col + 1));
    let crosses = size.positions().take_while(move |_| size.area() <= 144);
    let crosses = crosses
        .map(|Pos { row, col }| (Edit::DropRows(row..row + 1), Edit::DropCols(col..col + 1)));
    let moves = marker_moves(case).take_while(move |_| size.area() <= 16);
    let lowered = rows
        .chain(cols)
        .chain(moves)
        .flat_map(|line| lower_parameters(case).map(move |lower| (line.clone(), lower)));
    crosses.chain(lowered)
}

impl<P: AnyPuzzle> Step<P> {
    /// `None` if the result would be illegal, or no simpler.
    pub(super) fn apply(&self, cases: &[Case<P>]) -> Option<Vec<Case<P>>> {
        match self {
            Self::DropCases(range) => Some([&cases[..range.start], &cases[range.end..]].concat()),
            Self::BlankCases(range, smallest) => {
                let mut blanked = cases.to_vec();
                let larger =
                    |case: &&mut Case<P>| case.grid().size().area() > smallest.grid().size().area();
                blanked[range.clone()]
                    .iter_mut()
                    .filter(larger)
                    .for_each(|case| case.clone_from(smallest));
                Some(blanked).filter(|blanked| blanked != cases)
            }
            Self::Replace(index, case) => Some(replaced(cases, *index, case.clone())),
            Self::Edit(index, first, second) => {
                let mut edited = first.apply(&cases[*index])?;
                if let Some(second) = second {
                    edited = second.apply(&edited)?;
                }
                edited.is_legal().then(|| replaced(cases, *index, edited))
            }
        }
    }
}

fn replaced<P: AnyPuzzle>(cases: &[Case<P>], index: usize, case: Case<P>) -> Vec<Case<P>> {
    [&cases[..index], &[case], &cases[index + 1..]].concat()
}

impl Edit {
    fn apply<P: AnyPuzzle>(&self, case: &Case<P>) -> Option<Case<P>> {
        let (shape, grid) = (case.shape(), case.grid());
        match self {
            Self::DropRows(rows) => case.with_grid(without_rows(shape, grid, rows)?),
            Self::DropCols(cols) => {
                case.with_grid(without_rows(shape, &grid.transposed(), cols)?.transposed())
            }
            Self::Clear(cells) => case.with_grid(cleared(shape, grid, cells)?),
            Self::Parameter(index, value) => case.with_parameter(*index, *value),
            Self::MoveMarker(index, to) => {
                // Never onto an earlier marker, or the two would change places for ever.
                let is_free = shape.marker_index(grid[*to]).is_none_or(|other| other > *index);
                let mut moved = is_free.then(|| grid.clone())?;
                moved.swap(case.markers()[*index], *to);
                case.with_grid(moved)
            }
        }
    }
}

/// `grid` without `rows`, or `None` if they cannot go. An enclosing border stays. Markers in the
/// dropped rows move to a row beside the gap, so that they do not prevent the drop.
fn without_rows(shape: &Shape, grid: &Grid, rows: &Range<usize>) -> Option<Grid> {
    let border = usize::from(shape.enclosed);
    let rows = rows.start.max(border)..rows.end.min(grid.size().height - border);
    let size = Size { height: grid.size().height - rows.len(), ..grid.size() };
    if rows.is_empty() || size.height < shape.min_side {
        return None;
    }
    let mut kept = Grid::from_fn(size, |pos| {
        grid[Pos { row: if pos.row < rows.start { pos.row } else { pos.row + rows.len() }, ..pos }]
    });
    let is_marker = |cell| shape.marker_index(cell).is_some();
    for from in
        grid.size().positions().filter(|pos| rows.contains(&pos.row) && is_marker(grid[*pos]))
    {
        let to = [rows.start, rows.start.wrapping_sub(1)]
            .map(|row| Pos { row, ..from })
            .into_iter()
            .find(|to| (border..size.height - border).contains(&to.row) && !is_marker(kept[*to]))?;
        kept[to] = grid[from];
    }
    Some(kept)
}

/// `grid` with `cells` opened, except for markers and an enclosing border. `None` if that changes
/// nothing.
fn cleared(shape: &Shape, grid: &Grid, cells: &Range<usize>) -> Option<Grid> {
    let size = grid.size();
    let mut changes =
        (cells.clone().map(|index| Pos { row: index / size.width, col: index % size.width }))
            .filter(|&pos| grid[pos] != shape.open && shape.marker_index(grid[pos]).is_none())
            .filter(|&pos| !shape.enclosed || size.edges_at(pos) == 0)
            .peekable();
    changes.peek()?;
    let mut cleared = grid.clone();
    changes.for_each(|pos| cleared[pos] = shape.open);
    Some(cleared)
}
