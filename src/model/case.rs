//! One case of a puzzle: all that the engines share.

use std::fmt::{self, Write};
use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::model::layout::{self, Layout};
use crate::model::{AnyPuzzle, ErrorKind, Grid, InputError, Limits, Pos, Puzzle, PuzzleRef, Shape};
use crate::support::text::counted;

/// A well-formed case of puzzle `P`: a grid, and the numbers in its header.
///
/// It prints in the judge's format, without a count line, and parses from the same text:
///
/// ```
/// use gridproof::{Case, Pos, Superbot};
///
/// let case: Case<Superbot> = "2 2 1\n@.\n$.\n".parse()?;
/// assert_eq!(case.marker(b'$'), Pos { row: 1, col: 0 });
/// assert_eq!(case.to_string(), "2 2 1\n@.\n$.\n");
/// # Ok::<(), gridproof::InputError>(())
/// ```
pub struct Case<P> {
    grid: Grid,
    // Sweeps and laws make millions of cases, so the few numbers of each are not allocated.
    parameters: SmallVec<[u32; 4]>,
    markers: SmallVec<[Pos; 2]>,
    puzzle: PuzzleRef<P>,
}

impl<P: Puzzle> Case<P> {
    /// A case from its grid and the values of its format's parameters.
    ///
    /// # Errors
    ///
    /// The first rule of the puzzle's [`Format`](crate::Format) that is broken. Nothing is
    /// searched: each engine finds out for itself that an exit is unreachable.
    pub fn new(grid: Grid, parameters: &[u32]) -> Result<Self, InputError> {
        Self::of(&PuzzleRef::of_type(), grid, parameters)
    }
}

impl<P: AnyPuzzle> Case<P> {
    /// [`Case::new`], for any puzzle.
    pub(crate) fn of(
        puzzle: &PuzzleRef<P>,
        grid: Grid,
        parameters: &[u32],
    ) -> Result<Self, InputError> {
        let shape = puzzle.shape();
        if parameters.len() != shape.parameters().len() {
            let expected = counted(shape.parameters().len(), "parameter");
            return Err(InputError::new(ErrorKind::NotANumber, format!("a case has {expected}")));
        }
        let mut case = Self::from_checked(puzzle, grid, parameters, &[]);
        case.within(Limits::Beyond)?;
        let mut layout = Layout::new(shape, case.grid.size());
        for (row, cells) in case.grid.rows().enumerate() {
            if let Some((_, error)) = layout.row(row, cells).into_iter().next() {
                return Err(error);
            }
        }
        case.markers = layout.markers().collect::<Result<_, _>>()?;
        Ok(case)
    }

    /// Builds a case without checking it. The caller knows the parts to be well-formed, as a reader
    /// does from its [`Layout`].
    pub(crate) fn from_checked(
        puzzle: &PuzzleRef<P>,
        grid: Grid,
        parameters: &[u32],
        markers: &[Pos],
    ) -> Self {
        Self {
            grid,
            parameters: parameters.into(),
            markers: markers.into(),
            puzzle: puzzle.clone(),
        }
    }

    pub(crate) fn puzzle(&self) -> &PuzzleRef<P> {
        &self.puzzle
    }

    pub(crate) fn shape(&self) -> &Shape {
        self.puzzle.shape()
    }

    /// The cells, markers included.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The numbers that follow the sides in the header.
    pub fn parameters(&self) -> &[u32] {
        &self.parameters
    }

    /// Where the marker with this symbol stands.
    ///
    /// # Panics
    ///
    /// If the puzzle's format has no such marker.
    pub fn marker(&self, symbol: u8) -> Pos {
        self.markers[self.shape().marker_index(symbol).expect("the shape has no such marker")]
    }

    pub(crate) fn markers(&self) -> &[Pos] {
        &self.markers
    }

    /// The same parameters on another grid, if that makes a well-formed case.
    pub fn with_grid(&self, grid: Grid) -> Option<Self> {
        Self::of(&self.puzzle, grid, &self.parameters).ok()
    }

    /// The same grid with other parameters, if they are within the engines' limits.
    pub(crate) fn with_parameters(&self, parameters: &[u32]) -> Option<Self> {
        let case = Self { parameters: parameters.into(), ..self.clone() };
        case.within(Limits::Beyond).is_ok().then_some(case)
    }

    /// The case with its first two markers exchanged.
    pub(crate) fn reversed(&self) -> Option<Self> {
        let mut grid = self.grid.clone();
        grid.swap(self.markers[0], self.markers[1]);
        self.with_grid(grid)
    }

    pub(crate) fn with_parameter(&self, index: usize, value: u32) -> Option<Self> {
        let mut parameters = self.parameters.clone();
        parameters[index] = value;
        self.with_parameters(&parameters)
    }

    /// The legal cases that differ from this one in a single parameter. Only the first hundred
    /// values of each parameter are tried.
    pub(crate) fn with_other_parameters(&self) -> Vec<Self> {
        let mut cases = Vec::new();
        for (index, parameter) in self.shape().parameters().iter().enumerate() {
            let others = (parameter.min..=parameter.max)
                .take(100)
                .filter(|&value| value != self.parameters[index]);
            cases.extend(
                others.filter_map(|value| self.with_parameter(index, value)).filter(Self::is_legal),
            );
        }
        cases
    }

    /// Makes an open cell a wall, or a wall an open cell. `pos` must not be in an enclosing border.
    pub(crate) fn flip(&mut self, pos: Pos) {
        let Shape { open, wall, .. } = *self.shape();
        let cell = &mut self.grid[pos];
        if [open, wall].contains(cell) {
            *cell ^= open ^ wall;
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

    /// Whether the case also keeps the promises that only a search can check.
    pub(crate) fn is_legal(&self) -> bool {
        (!self.shape().connected || self.is_connected()) && (self.puzzle.is_legal)(self)
    }

    /// Holds the case to `limits` and to the statement's promises, as a solver may expect.
    pub(crate) fn legal_within(&self, limits: Limits) -> Result<(), InputError> {
        self.within(limits)?;
        if self.is_legal() { Ok(()) } else { Err(layout::broken_promise(self.shape())) }
    }

    /// Whether there is a way from the first marker to all the others.
    pub(crate) fn is_connected(&self) -> bool {
        self.grid.joins(&self.markers, self.shape().wall)
    }

    /// Holds the header's numbers to `limits`.
    pub(crate) fn within(&self, limits: Limits) -> Result<(), InputError> {
        (self.shape().header.iter().zip(self.header()))
            .try_for_each(|(field, value)| layout::in_range(field, value, limits).map(drop))
    }

    /// The numbers of the case's first line, in the order in which they are written.
    pub(crate) fn header(&self) -> impl Iterator<Item = u64> {
        let sides = self.shape().sides_of(self.grid.size()).map(|side| side as u64);
        sides.into_iter().chain(self.parameters.iter().copied().map(u64::from))
    }
}

/// A whole input file as the judge gives it: the count line, then the cases.
pub fn print_cases<P: AnyPuzzle>(cases: &[Case<P>]) -> String {
    let mut text = format!("{}\n", cases.len());
    for case in cases {
        write!(text, "{case}").expect("a string takes any text");
    }
    text
}

/// The judge's output: a line for each answer.
pub(crate) fn print_answers(answers: &[impl fmt::Display]) -> String {
    answers.iter().map(|answer| format!("{answer}\n")).collect()
}

/// The cells of all `cases` together.
pub(crate) fn count_cells<P>(cases: &[Case<P>]) -> usize {
    cases.iter().map(|case| case.grid.size().area()).sum()
}

/// Takes cases until there are `most` of them, or until together they have at least `cells`.
pub(crate) fn take_cells<P: AnyPuzzle>(
    cases: &mut impl Iterator<Item = Case<P>>,
    most: usize,
    cells: usize,
) -> Vec<Case<P>> {
    let (mut file, mut taken) = (Vec::new(), 0);
    while taken < cells && file.len() < most {
        let Some(case) = cases.next() else { break };
        taken += case.grid.size().area();
        file.push(case);
    }
    file
}

impl<P: AnyPuzzle> fmt::Display for Case<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, number) in self.header().enumerate() {
            write!(f, "{}{number}", if index == 0 { "" } else { " " })?;
        }
        write!(f, "\n{}", self.grid)
    }
}

/// This prints the judge's format, since proptest and cargo-fuzz show a failing input with `Debug`.
impl<P: AnyPuzzle> fmt::Debug for Case<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

// Deriving these would ask the same of `P`, of which a case holds no value.
impl<P> Clone for Case<P> {
    fn clone(&self) -> Self {
        let Self { grid, parameters, markers, puzzle } = self;
        Self {
            grid: grid.clone(),
            parameters: parameters.clone(),
            markers: markers.clone(),
            puzzle: puzzle.clone(),
        }
    }
}

impl<P> PartialEq for Case<P> {
    fn eq(&self, other: &Self) -> bool {
        (&self.grid, &self.parameters) == (&other.grid, &other.parameters)
    }
}

impl<P> Eq for Case<P> {}

impl<P> Hash for Case<P> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.grid, &self.parameters).hash(state);
    }
}
