//! The ways to make one case simpler.

use std::ops::Range;

use super::lists::{Fall, ListEdit};
use crate::model::{COL, Case, Draft, Kind, LAYER, Pos, ROW, Shape, Symbol};

#[derive(Clone)]
pub(super) enum Edit {
    /// Drops these lines along this axis.
    Drop(usize, Range<usize>),
    /// Drops these rows and the same columns, so that a square stays one.
    DropBoth(Range<usize>),
    /// Opens these cells, counted row by row.
    Clear(Range<usize>),
    Parameter(usize, i64),
    /// Replaces the first symbol with the second everywhere. If both are letters that also stand in
    /// the other case, as keys and their doors do, that pair is replaced too.
    Rename(u8, u8),
    Set(Pos, u8),
    /// Exchanges a symbol that is neither open nor a wall with a cell that comes before it.
    Move(Pos, Pos),
    MovePoint(usize, Pos),
    /// Exchanges left and right, which moves all markers at once.
    Mirror,
    List(ListEdit),
}

/// `case` after `edits`, or `None` if the result is illegal or no simpler.
pub(super) fn apply<'a>(mut edits: impl Iterator<Item = &'a Edit>, case: &Case) -> Option<Case> {
    let draft = edits.try_fold(case.draft(), |draft, edit| edit.apply(case.shape(), draft))?;
    let edited = case.with_draft(draft)?;
    // A smaller grid is simpler whatever else changes, so a promise that it breaks may be mended.
    if edited.grid().size() == case.grid().size() {
        // A limit that depends on other values can undo an edit.
        Some(edited).filter(|it| (it.header().lists.is_empty() || it != case) && it.is_legal())
    } else {
        edited.mended()
    }
}

/// `0..length` whole, then in halves, quarters and so on down to single items.
pub(super) fn halvings(length: usize) -> impl Iterator<Item = Range<usize>> {
    std::iter::successors(Some(length.max(1)), |&part| (part > 1).then(|| part.div_ceil(2)))
        .flat_map(move |part| {
            (0..length).step_by(part).map(move |start| start..length.min(start + part))
        })
}

/// The edits that drop layers, rows or columns, the largest drops first.
pub(super) fn line_drops(case: &Case) -> Vec<Edit> {
    let (sides, is_square) = (case.header().sides, case.shape().square);
    let drops = |axis: usize| {
        halvings(sides[axis]).filter(move |lines| axis != LAYER || lines.len() < sides[axis]).map(
            move |lines| match is_square && axis == ROW {
                true => (lines.len(), Edit::DropBoth(lines)),
                false => (lines.len(), Edit::Drop(axis, lines)),
            },
        )
    };
    let mut edits: Vec<_> = (LAYER..=if is_square { ROW } else { COL }).flat_map(drops).collect();
    edits.sort_by_key(|&(lines, _)| std::cmp::Reverse(lines));
    edits.into_iter().map(|(_, edit)| edit).collect()
}

/// The edits that bring a parameter nearer to its simplest value.
pub(super) fn lower_parameters(case: &Case) -> impl Iterator<Item = Edit> {
    const SMALL: u64 = 64;
    let parameters = case.shape().parameters.iter().zip(&case.header().parameters);
    parameters.enumerate().flat_map(|(index, (quantity, &value))| {
        let (simplest, distance) = (quantity.simplest(), value.abs_diff(quantity.simplest()));
        // Every small value, since failures seldom depend on a parameter in any orderly way.
        let small = 0..distance.min(SMALL);
        let gaps = std::iter::successors(Some(distance / 2), |gap| Some(gap / 2));
        let large = gaps.take_while(|&gap| gap > 0).map(move |gap| distance - gap);
        (small.chain(large.filter(|&nearer| nearer >= SMALL)))
            .map(move |nearer| Edit::Parameter(index, Fall::To(nearer).of(value, simplest)))
    })
}

/// The edits that replace a symbol with a simpler one: first everywhere, then cell by cell.
pub(super) fn simpler_symbols(case: &Case) -> impl Iterator<Item = Edit> {
    /// A symbol is replaced only by this many of the simplest, and by the one just before it.
    const SIMPLEST: usize = 3;
    let (symbols, grid) = (&case.shape().symbols, case.grid());
    let simpler = move |from: &Symbol| {
        let (rank, kind) = (symbols.rank(from.code), from.kind);
        let fits = move |to: &&Symbol| to.kind.is_uncounted() || to.kind == kind;
        let candidates =
            symbols.iter().take(if kind < Kind::Twice { rank } else { 0 }).filter(fits);
        let first_of_its_kind = candidates.clone().filter(move |to| to.kind == kind).take(SIMPLEST);
        let mut codes: Vec<_> =
            (candidates.clone().take(SIMPLEST).chain(first_of_its_kind).chain(candidates.last()))
                .map(|to| to.code)
                .collect();
        codes.sort_by_key(|&code| symbols.rank(code));
        codes.dedup();
        codes
    };
    // `Edit::Clear` has already tried to open all the walls, and each cell alone.
    let is_special =
        |symbol: &&Symbol| ![case.shape().open, case.shape().wall].contains(&symbol.code);
    let present =
        symbols.iter().filter(is_special).filter(|symbol| grid.cells().contains(&symbol.code));
    let renames: Vec<_> = present
        .flat_map(|from| simpler(from).into_iter().map(|to| Edit::Rename(from.code, to)))
        .collect();
    let places = grid.size().positions().take(if renames.is_empty() { 0 } else { usize::MAX });
    let sets = places.flat_map(move |pos| {
        let codes = simpler(&symbols[grid[pos]]).into_iter().skip(1);
        codes.map(move |to| Edit::Set(pos, to))
    });
    renames.into_iter().chain(sets)
}

/// The edits that move a marker, a point or another special symbol to an earlier cell.
pub(super) fn moves(case: &Case) -> impl Iterator<Item = Edit> {
    let (shape, size) = (case.shape(), case.grid().size());
    let earlier = move |from: Pos| {
        let is_worth_trying = move |&to: &Pos| match shape.is_a_door(case.grid()[from]) {
            true => case.header().is_in_border(to),
            false => size.area() <= 100 || to.row == from.row || to.col == from.col,
        };
        size.positions().take_while(move |&to| to < from).filter(is_worth_trying)
    };
    let is_special =
        move |&pos: &Pos| (Kind::Other..Kind::Once).contains(&shape.symbols[case.grid()[pos]].kind);
    let special =
        size.positions().take(if size.area() <= 100 { usize::MAX } else { 0 }).filter(is_special);
    let symbols = (case.markers().iter().copied().chain(special))
        .flat_map(move |from| earlier(from).map(move |to| Edit::Move(from, to)));
    let points = case.header().points.iter().enumerate().flat_map(move |(index, &point)| {
        earlier(case.header().pos(point)).map(move |to| Edit::MovePoint(index, to))
    });
    let is_on_the_right = case.markers().first().is_some_and(|first| 2 * first.col >= size.width);
    symbols.chain(points).chain(is_on_the_right.then_some(Edit::Mirror))
}

/// The pairs of edits for a failure that needs a number to match the grid, as a deadline matches the
/// length of a route: lines are dropped or a cell is cleared, and the number falls by as much.
pub(super) fn coupled(case: &Case) -> impl Iterator<Item = (Edit, Edit)> {
    let (shape, cells) = (case.shape(), case.grid().cells());
    let drops = line_drops(case).into_iter().filter_map(|edit| match &edit {
        Edit::Drop(_, lines) | Edit::DropBoth(lines) => Some((lines.len() as u64, edit)),
        _ => None,
    });
    let filled = (0..cells.len()).filter(move |&place| cells[place] != shape.open);
    let edits = drops.chain(filled.map(|place| (1, Edit::Clear(place..place + 1))));
    edits.take(if shape.parameters.is_empty() { 0 } else { usize::MAX }).flat_map(
        move |(amount, edit)| {
            let parameters = shape.parameters.iter().zip(&case.header().parameters).enumerate();
            let lowered = parameters.flat_map(move |(index, (quantity, &value))| {
                let falls = [amount, 2 * amount].into_iter().filter(move |&fall| {
                    value > quantity.simplest() && fall <= value.abs_diff(quantity.simplest())
                });
                falls.map(move |fall| Edit::Parameter(index, value - fall as i64))
            });
            lowered.map(move |lower| (edit.clone(), lower))
        },
    )
}

/// The pairs of edits to try last: a row or column dropped, and a parameter lowered. A small grid also
/// has a row dropped with a column, and a marker moved with a parameter lowered.
pub(super) fn combined(case: &Case) -> impl Iterator<Item = (Edit, Edit)> {
    let ([_, height, width], area) = (case.header().sides, case.grid().size().area());
    let lines =
        |axis: usize, length: usize| (0..length).map(move |line| Edit::Drop(axis, line..line + 1));
    let crosses = (lines(ROW, height).take_while(move |_| height * width <= 144))
        .flat_map(move |row| lines(COL, width).map(move |col| (row.clone(), col)));
    let moves = moves(case).take_while(move |_| area <= 16);
    let lowered = (lines(ROW, height).chain(lines(COL, width)).chain(moves))
        .flat_map(|first| lower_parameters(case).map(move |lower| (first.clone(), lower)));
    crosses.chain(lowered)
}

impl Edit {
    /// `None` if the edit cannot be made, or would make nothing simpler.
    fn apply(&self, shape: &Shape, mut draft: Draft) -> Option<Draft> {
        match *self {
            Self::Drop(axis, ref lines) => {
                let smaller = draft.without(shape, axis, lines.clone());
                return smaller.filter(|it| it.header.sides[axis] >= shape.least_sides()[axis]);
            }
            Self::DropBoth(ref lines) => {
                let drop = |draft, axis| Self::Drop(axis, lines.clone()).apply(shape, draft);
                return [ROW, COL].into_iter().try_fold(draft, drop);
            }
            Self::List(ref edit) => return edit.apply(shape, draft),
            Self::Clear(ref places) => clear(shape, &mut draft, places.clone())?,
            Self::Parameter(index, value) => draft.header.parameters[index] = value,
            Self::Rename(from, to) => {
                let partners = shape.symbols.partner(from).zip(shape.symbols.partner(to));
                let partners = partners.map(|(from, to)| (from.code, to.code));
                let partners = partners
                    .filter(|&(from, to)| shape.symbols.rank(to) < shape.symbols.rank(from));
                draft.grid.map_cells(|cell| match partners {
                    _ if cell == from => to,
                    Some((from, to)) if cell == from => to,
                    _ => cell,
                });
            }
            Self::Set(pos, code) => draft.grid[pos] = code,
            Self::Move(from, to) => {
                // Of two special symbols only one may displace the other, or they would change
                // places for ever.
                let priority = |pos: Pos| match shape.marker_index(draft.grid[pos]) {
                    Some(index) => shape.markers.len() + 2 - index,
                    None => match shape.symbols[draft.grid[pos]].kind {
                        Kind::Open | Kind::Wall => 0,
                        Kind::Other => 1,
                        _ => 2,
                    },
                };
                (priority(from) > priority(to)).then(|| draft.grid.swap(from, to))?;
            }
            Self::MovePoint(index, to) => draft.header.points[index] = draft.header.coordinates(to),
            Self::Mirror => {
                let last = draft.header.sides[COL] - 1;
                draft.header.move_points(shape, |[layer, row, col]| [layer, row, last - col]);
                if let Some(column) = shape.wide {
                    draft.header.lists[column].iter_mut().for_each(|row| row.reverse());
                }
                draft.grid = draft.grid.mirrored();
            }
        }
        Some(draft)
    }
}

/// Opens those of `places` that may be opened. `None` if that changes nothing.
fn clear(shape: &Shape, draft: &mut Draft, places: Range<usize>) -> Option<()> {
    let mut has_changed = false;
    for place in places {
        let (pos, code) = (draft.grid.size().pos(place), draft.grid.cells()[place]);
        let is_spare = |draft: &Draft| {
            let (before, after) = draft.grid.cells().split_at(place);
            shape.symbols.is(code, Kind::Some)
                && (after[1..].contains(&code) || before.contains(&code))
        };
        if code != shape.open && (draft.is_free(shape, pos) || is_spare(draft)) {
            draft.grid[pos] = shape.open;
            has_changed = true;
        }
    }
    has_changed.then_some(())
}
