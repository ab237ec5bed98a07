//! Random changes to a case, for searches in the neighbourhood of a known one.

use crate::cases::generate::any_parameters;
use crate::model::{COL, Case, Draft, Kind, LAYER, Limits, Pos, ROW};
use crate::support::random::Random;

/// The work that an edit and the test of its result take, beside one unit for each cell.
pub(crate) const EDIT_WORK: u64 = 40;

/// What one step of a [climb](super) may do to a case.
#[derive(Clone, Copy)]
pub(crate) enum Edits {
    /// A nudge, which keeps the size and the parameters. The score must rule out an illegal result.
    Nudge,
    /// Up to three changes of any kind. The result is legal, and has at most this many cells.
    Few { most_cells: usize },
    /// The same with up to nine changes, for a search in which each score costs a program's run.
    Many { most_cells: usize },
}

impl Edits {
    /// Another case than `case`, or `None` if the changes that are drawn give none. If its best `route`
    /// is known, most steps change a cell there, where a change matters most.
    pub(super) fn apply(
        self,
        case: &Case,
        route: &[usize],
        random: &mut Random<'_>,
    ) -> Option<Case> {
        let (most_cells, counts) = match self {
            Self::Nudge => return case.nudged(random),
            Self::Few { most_cells } => (most_cells, &[1, 1, 2, 3][..]),
            Self::Many { most_cells } => (most_cells, &[1, 1, 2, 3, 5, 9][..]),
        };
        let is_fit =
            |case: &Case| case.volume() <= most_cells && case.within(Limits::Contest).is_ok();
        let legal = |case: Option<Case>| case.filter(is_fit)?.mended().filter(is_fit);
        let edited = if !route.is_empty() && case.shape().has_grid() && !random.one_in(4) {
            legal(case.with_a_symbol_on(route, random))?
        } else {
            (0..random.pick(counts)).fold(case.clone(), |case, _| {
                (0..4).find_map(|_| legal(case.edited(random))).unwrap_or(case)
            })
        };
        (edited != *case).then_some(edited)
    }

    /// The work of a step that gives `case`, without that of its score.
    pub(super) fn work(self, case: &Case) -> u64 {
        if let Self::Nudge = self { 1 } else { EDIT_WORK + case.volume() as u64 }
    }
}

impl Case {
    /// A slightly different case: a marker moved, or up to three cells close together flipped.
    /// It is well-formed, but may break a promise.
    fn nudged(&self, random: &mut Random<'_>) -> Option<Self> {
        let (shape, size) = (self.shape(), self.grid().size());
        let near = |random: &mut Random<'_>, pos: Pos| Pos {
            row: (pos.row + random.below(3)).saturating_sub(1).min(size.height - 1),
            col: (pos.col + random.below(3)).saturating_sub(1).min(size.width - 1),
        };
        let mut pos = Pos { row: random.below(size.height), col: random.below(size.width) };
        if random.one_in(16) && !self.markers().is_empty() {
            let (mut grid, marker) = (self.grid().clone(), random.pick(self.markers()));
            grid.swap(marker, if random.one_in(2) { near(random, marker) } else { pos });
            return self.with_grid(grid);
        }
        let mut case = self.clone();
        for _ in 0..random.between(1, 3) {
            if !shape.is_sealed(self.header(), pos) {
                case.flip(pos);
            }
            pos = near(random, pos);
        }
        Some(case).filter(|case| case != self)
    }

    /// The case mirrored, transposed, with its ends exchanged, with other parameters, or nudged. An
    /// extreme case mostly stays extreme under these changes. It may break a promise.
    pub(crate) fn turned_or_nudged(&self, random: &mut Random<'_>) -> Option<Self> {
        match random.below(6) {
            0 => self.with_grid(self.grid().mirrored()),
            1 => self.with_grid(self.grid().transposed()),
            2 => self.reversed(),
            3 => self.with_parameters(&any_parameters(self.shape(), random)),
            _ => self.nudged(random),
        }
    }

    /// The case after one change of any kind, or `None` if the one that is drawn leaves it
    /// ill-formed. It may break a promise, and its sides may pass the contest's.
    pub(crate) fn edited(&self, random: &mut Random<'_>) -> Option<Self> {
        let (shape, grid) = (self.shape(), self.grid());
        let has_choices = shape.symbols.iter().filter(|it| it.kind != Kind::Once).count() > 2;
        if !shape.columns.is_empty() && random.below(8) < if shape.has_grid() { 4 } else { 7 } {
            return self.with_a_list_changed(random);
        }
        match random.below(12) {
            0 | 1 => self.with_draft(self.with_a_line_changed(random)?),
            2 => self.with_grid(if random.one_in(2) { grid.mirrored() } else { grid.transposed() }),
            3 if !shape.markers.is_empty() => {
                let (mut moved, marker) = (grid.clone(), random.pick(self.markers()));
                let places = Vec::from_iter(
                    shape.places(self.header().sides, shape.is_a_door(grid[marker])),
                );
                moved.swap(marker, random.pick(&places));
                self.with_grid(moved)
            }
            4 | 5 if !shape.parameters.is_empty() => self.with_a_parameter_changed(random),
            6 | 7 if !shape.points.is_empty() || !shape.has_grid() => {
                let (mut draft, index) = (self.draft(), random.below(shape.points.len().max(1)));
                let to = grid.size().pos(random.below(grid.size().area()));
                *draft.header.points.get_mut(index)? = self.header().coordinates(to);
                self.with_draft(draft)
            }
            _ if !shape.has_grid() => None,
            6..10 if has_choices || !shape.has_walls() => self.with_a_symbol_changed(random),
            _ => self.nudged(random),
        }
    }

    /// Drops a layer, row or column, or follows it with copies.
    fn with_a_line_changed(&self, random: &mut Random<'_>) -> Option<Draft> {
        let shape = self.shape();
        let axis = random.between(if shape.sides[LAYER].max > 1 { LAYER } else { ROW }, COL);
        let copies = match random.below(32) {
            0..16 => 0,
            16..31 => 1,
            _ => random.any_magnitude(1, 63),
        };
        let axes = if shape.square && axis != LAYER { ROW..=COL } else { axis..=axis };
        axes.into_iter().try_fold(self.draft(), |draft, axis| {
            let line = random.below(draft.header.sides[axis]);
            match copies {
                0 => draft.without(shape, axis, line..line + 1),
                _ => Some(draft.with_copies(shape, axis, line, copies)),
            }
        })
    }

    fn with_a_parameter_changed(&self, random: &mut Random<'_>) -> Option<Self> {
        let index = random.below(self.shape().parameters.len());
        let (field, value) = (&self.shape().parameters[index], self.header().parameters[index]);
        let range = field.range(self.puzzle().engine_limits);
        let new = match random.below(8) {
            0 => random.number_of_any_magnitude(*range.start(), *range.end()),
            1..3 => value.saturating_add(random.pick(&[-1, 1])).clamp(field.min, field.max),
            _ => random.number_of_any_magnitude(field.min, field.max),
        };
        self.with_parameter(index, new)
    }

    /// Puts another symbol on one of the places of `route`, or a wall beside it.
    fn with_a_symbol_on(&self, route: &[usize], random: &mut Random<'_>) -> Option<Self> {
        let (shape, mut draft, mut place) = (self.shape(), self.draft(), random.pick(route));
        let codes = shape.symbols.iter().filter(|it| it.kind.is_uncounted()).map(|it| it.code);
        let absent = Vec::from_iter(codes.clone().filter(|it| !self.grid().cells().contains(it)));
        let code = match random.below(4) {
            0 if shape.has_walls() => {
                // Walls on both sides leave the walker no way round.
                place = self.facts().neighbours(place).nth(random.below(4)).unwrap_or(place);
                shape.wall
            }
            1 | 2 if !absent.is_empty() => random.pick(&absent),
            _ => random.pick(&Vec::from_iter(codes)),
        };
        let pos = draft.grid.size().pos(place);
        draft.is_free(shape, pos).then(|| draft.grid[pos] = code)?;
        self.with_draft(draft)
    }

    /// Gives a cell another symbol, or exchanges two cells. A pair of symbols comes as a whole.
    fn with_a_symbol_changed(&self, random: &mut Random<'_>) -> Option<Self> {
        let (mut grid, size) = (self.grid().clone(), self.grid().size());
        let [pos, other] = [(); 2].map(|()| size.pos(random.below(size.area())));
        let symbols: Vec<_> =
            self.shape().symbols.iter().filter(|it| it.kind < Kind::Twice).collect();
        match random.pick(&symbols) {
            _ if random.one_in(4) => grid.swap(pos, other),
            _ if random.one_in(4) => grid[pos] = self.shape().open,
            symbol if symbol.kind == Kind::Pairs => {
                (grid[pos], grid[other]) = (symbol.code, symbol.code)
            }
            symbol => grid[pos] = symbol.code,
        }
        self.with_grid(grid)
    }
}
