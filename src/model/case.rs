//! One case of a puzzle: all that the engines share.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::model::layout::{self, Layout};
use crate::model::{
    COL, Draft, ErrorKind, Facts, Grid, Header, InputError, LAYER, Limits, Pos, Puzzle, ROW, Shape,
    Slot,
};
use crate::support::text::counted;

/// A well-formed case: a grid, and the numbers in its header.
#[derive(Clone)]
pub(crate) struct Case {
    grid: Grid,
    header: Header,
    markers: SmallVec<[Pos; 2]>,
    puzzle: Puzzle,
}

impl Case {
    /// The case that `draft` is, if it is well-formed.
    pub(crate) fn of(puzzle: &Puzzle, draft: Draft) -> Result<Self, InputError> {
        let shape = puzzle.shape();
        layout::header_within(shape, &draft.header, Limits::Beyond)?;
        let mut layout = Layout::new(shape, draft.header.sides);
        for (row, cells) in draft.grid.rows().enumerate() {
            if let Some((_, error)) = layout.row(row, cells).into_iter().next() {
                return Err(error);
            }
        }
        let markers: SmallVec<[Pos; 2]> = layout.markers().collect::<Result<_, _>>()?;
        layout::whole_case(&draft.facts(shape)).next().map_or(Ok(()), Err)?;
        Ok(Self::from_checked(puzzle, draft, &markers))
    }

    /// The case of one layer with this grid and these parameters, if it is well-formed.
    pub(crate) fn flat(
        puzzle: &Puzzle,
        grid: Grid,
        parameters: &[u32],
    ) -> Result<Self, InputError> {
        if parameters.len() != puzzle.shape().parameters.len() {
            let expected = counted(puzzle.shape().parameters.len(), "parameter");
            return Err(InputError::new(ErrorKind::NotANumber, format!("a case has {expected}")));
        }
        let header = Header::flat(grid.size(), parameters.iter().map(|&value| value.into()));
        Self::of(puzzle, Draft { header, grid })
    }

    /// Builds a case without checking it. The caller knows the parts to be well-formed, as a reader
    /// does from its [`Layout`].
    pub(crate) fn from_checked(puzzle: &Puzzle, draft: Draft, markers: &[Pos]) -> Self {
        let Draft { header, grid } = draft;
        Self { grid, header, markers: markers.into(), puzzle: puzzle.clone() }
    }

    /// A copy to edit.
    pub(crate) fn draft(&self) -> Draft {
        Draft { header: self.header.clone(), grid: self.grid.clone() }
    }

    /// The case of this puzzle that `draft` is, if it is well-formed.
    pub(crate) fn with_draft(&self, mut draft: Draft) -> Option<Self> {
        let shape = self.shape();
        if shape.counts().any(|it| draft.header.parameters[it] < 0) {
            return None;
        }
        draft.fit_columns(shape);
        Self::of(&self.puzzle, draft).ok()
    }

    pub(crate) fn facts(&self) -> Facts<'_> {
        Facts::new(self.shape(), &self.header, self.grid.cells())
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub(crate) fn shape(&self) -> &Shape {
        self.puzzle.shape()
    }

    /// The cells, markers included.
    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(crate) fn header(&self) -> &Header {
        &self.header
    }

    /// The number that a puzzle file's `lines` call `name`, if there is one that is no size.
    pub(crate) fn number(&self, name: &str) -> Option<i64> {
        let index = self.shape().parameters.iter().position(|it| it.name == name)?;
        Some(self.header.parameters[index])
    }

    /// Where in the grid the point `name` stands, if there is such a point.
    pub(crate) fn point(&self, name: &str) -> Option<Pos> {
        let index = self.shape().points.iter().position(|point| point == name)?;
        Some(self.header.pos(self.header.points[index]))
    }

    /// One number of the header, as a file writes it.
    pub(crate) fn written(&self, slot: Slot) -> i64 {
        self.header.get(slot) + self.shape().offset(slot)
    }

    /// Where the marker with this symbol stands.
    pub(crate) fn marker(&self, symbol: u8) -> Pos {
        self.markers[self.shape().marker_index(symbol).expect("the shape has no such marker")]
    }

    pub(crate) fn markers(&self) -> &[Pos] {
        &self.markers
    }

    /// The same parameters on another grid, if that makes a well-formed case.
    pub(crate) fn with_grid(&self, grid: Grid) -> Option<Self> {
        let mut header = self.header.clone();
        header.sides[ROW] = grid.size().height / header.sides[LAYER];
        header.sides[COL] = grid.size().width;
        (header.size() == grid.size()).then(|| self.with_draft(Draft { header, grid })).flatten()
    }

    /// The same grid with other parameters, if they are within the engines' limits.
    pub(crate) fn with_parameters(&self, parameters: &[i64]) -> Option<Self> {
        let mut draft = self.draft();
        draft.header.parameters = parameters.into();
        if !self.shape().columns.is_empty() {
            return self.with_draft(draft);
        }
        let case = Self::from_checked(&self.puzzle, draft, &self.markers);
        case.within(Limits::Beyond).is_ok().then_some(case)
    }

    /// The case with its first two markers exchanged.
    pub(crate) fn reversed(&self) -> Option<Self> {
        let mut grid = self.grid.clone();
        grid.swap(self.markers[0], self.markers[1]);
        self.with_grid(grid)
    }

    pub(crate) fn with_parameter(&self, index: usize, value: i64) -> Option<Self> {
        let mut parameters = self.header.parameters.clone();
        parameters[index] = value;
        self.with_parameters(&parameters)
    }

    /// The legal cases that differ from this one in a single parameter. Only the first hundred
    /// values of each parameter are tried, and fewer for a large grid.
    pub(crate) fn with_other_parameters(&self) -> Vec<Self> {
        const MOST_COPIED_CELLS: usize = 1 << 22;
        let mut cases = Vec::new();
        for (index, parameter) in self.shape().parameters.iter().enumerate() {
            let others = (parameter.min..=parameter.max)
                .take(100.min(MOST_COPIED_CELLS / self.volume()))
                .filter(|&value| value != self.header.parameters[index]);
            cases.extend(
                others.filter_map(|value| self.with_parameter(index, value)).filter(Self::is_legal),
            );
        }
        cases
    }

    /// Makes an open cell a wall, or a wall an open cell. `pos` must not be in a walled border.
    pub(crate) fn flip(&mut self, pos: Pos) {
        let Shape { open, wall, .. } = *self.shape();
        let (at, facts) = (self.header.coordinates(pos), self.facts());
        let is_a_point = self.header.points.contains(&at)
            || facts.listed_places().any(|(_, place)| place == facts.place(at));
        if [open, wall].contains(&self.grid[pos]) && self.shape().has_walls() && !is_a_point {
            self.grid[pos] ^= open ^ wall;
            if let Some(column) = self.shape().wide {
                self.header.lists[column][pos.row][pos.col] =
                    self.shape().columns[column].quantity.simplest();
            }
        }
    }

    /// The case with one wall opened, if it has any. Which one depends on the whole grid.
    pub(crate) fn with_a_wall_cleared(&self) -> Option<Self> {
        let walls =
            || self.grid.size().positions().filter(|&pos| self.grid[pos] == self.shape().wall);
        let choice = FxBuildHasher.hash_one(self).checked_rem(walls().count() as u64)?;
        let mut cleared = self.grid.clone();
        cleared[walls().nth(choice as usize)?] = self.shape().open;
        self.with_grid(cleared)
    }

    /// Holds the header's numbers to `limits`.
    pub(crate) fn within(&self, limits: Limits) -> Result<(), InputError> {
        layout::header_within(self.shape(), &self.header, limits)
    }
}

/// The [volume](Case::volume) of all `cases` together.
pub(crate) fn count_cells(cases: &[Case]) -> usize {
    cases.iter().map(Case::volume).sum()
}

/// Takes cases until there are `most` of them or as many as a file may hold, or until together they
/// have at least `cells`.
pub(crate) fn take_cells(
    cases: &mut impl Iterator<Item = Case>,
    mut most: usize,
    cells: usize,
) -> Vec<Case> {
    let (mut file, mut taken) = (Vec::new(), 0);
    while taken < cells && file.len() < most {
        let Some(case) = cases.next() else { break };
        taken += case.volume();
        most = most.min(case.shape().most_cases);
        file.push(case);
    }
    file
}

impl PartialEq for Case {
    fn eq(&self, other: &Self) -> bool {
        (&self.grid, &self.header) == (&other.grid, &other.header)
    }
}

impl Eq for Case {}

impl Hash for Case {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.grid, &self.header).hash(state);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board() -> Case {
        crate::testing::SUPERBOT.case("2 3 7\n@$*\n...")
    }

    #[test]
    fn a_file_is_full_at_its_number_of_cases_or_of_cells() {
        let taken =
            |most, cells| take_cells(&mut std::iter::repeat_with(board).take(9), most, cells);
        assert_eq!([taken(3, 99), taken(9, 12), taken(9, 13)].map(|file| file.len()), [3, 2, 3]);
    }

    #[test]
    fn every_other_period_is_given_once() {
        let periods = Vec::from_iter(
            board().with_other_parameters().iter().map(crate::puzzles::superbot::period),
        );
        assert_eq!(periods, Vec::from_iter((1..=50).filter(|&period| period != 7)));
    }

    #[test]
    fn only_open_cells_and_walls_are_flipped() {
        let mut case = board();
        case.grid.size().positions().for_each(|pos| case.flip(pos));
        assert_eq!(case.to_string(), "2 3 7\n@$.\n***\n");
    }
}
