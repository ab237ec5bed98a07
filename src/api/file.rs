//! A puzzle that is read from a file.

use std::path::Path;
use std::str::FromStr;
use std::sync::atomic::AtomicBool;

use super::puzzle::Sealed;
use super::{AnyPuzzle, Case, Check, Generator, Stress};
use crate::cases::generate::GeneratorError;
use crate::jobs::stress::{Build, Program, StressError};
use crate::model::{self, Answer, InputError, LAYER, Pos};
use crate::puzzles::shipped::Shipped;

/// A puzzle that a TOML file describes: the shape of its input, and perhaps its rules.
///
/// It is also the type parameter of that puzzle's [`Case`]s, checks and generators.
///
/// ```
/// use gridproof::{Answer, Case, PuzzleFile};
///
/// let file: PuzzleFile = r##"
///     input.lines = "rows cols\ngrid"
///     input.limits = { rows = [1, 9], cols = [1, 9] }
///     cells.wall = "#"
/// "##.parse()?;
///
/// let walls = |case: &Case<PuzzleFile>| case.grid().cells().iter().filter(|&&it| it == b'#').count();
/// let finding = (file.check())
///     .solver("plain", move |case| Answer::from(walls(case) as i64))
///     .solver("mine", move |case| Answer::from(walls(case).min(3) as i64))
///     .generated(1, 1000)
///     .unwrap_err();
/// assert_eq!(walls(&finding.cases()[0]), 4);
/// # Ok::<(), gridproof::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct PuzzleFile(model::Puzzle);

impl Sealed for PuzzleFile {}

impl AnyPuzzle for PuzzleFile {
    type Answer = Answer;
}

impl PuzzleFile {
    /// Reads the puzzle file at `path`. The puzzle is named after the file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, has a mistake, or does not fit its own samples.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, InputError> {
        model::Puzzle::load(path.as_ref(), None).map(Self)
    }

    /// One of the puzzle files that `gridproof puzzles` lists, such as `cses-1193`.
    pub fn shipped(name: &str) -> Option<Self> {
        Some(Self(Shipped::named(name)?.load().expect("a test loads every shipped file")))
    }

    /// [`parse_cases`](super::parse_cases), for this puzzle.
    ///
    /// # Errors
    ///
    /// The first rule that the text breaks, with its case, line and column.
    pub fn parse_cases(&self, text: impl AsRef<[u8]>) -> Result<Vec<Case<Self>>, InputError> {
        self.0.parse_cases(text).map(Case::all)
    }

    /// Every family, in mixed sizes within the file's limits.
    ///
    /// # Errors
    ///
    /// If no case is found that keeps the file's promises. The message names the one that fails.
    pub fn generator(&self) -> Result<Generator<Self>, GeneratorError> {
        Generator::of(&self.0).proven()
    }

    /// A check of the engines that the file's rules give. A file without rules has none, and needs
    /// two [solvers](Check::solver) to hold against each other.
    pub fn check(&self) -> Check<Self> {
        Check::of(&self.0)
    }

    /// The defaults of `gridproof stress`. A file without rules needs a [reference](Stress::reference).
    pub fn stress(&self) -> Stress<Self> {
        Stress::of(&self.0)
    }

    /// A solution of this puzzle. Where the file names a `function`, a source holds only that, and gets a
    /// driver. Otherwise this is [`Program::file`].
    ///
    /// # Errors
    ///
    /// If the file or its compiler is missing, it does not compile, or it lacks the function.
    pub fn program(&self, path: impl AsRef<Path>) -> Result<Program, StressError> {
        Program::solution(&self.0, path.as_ref(), Build::Online, &AtomicBool::new(false))
    }
}

/// Reads the text of a puzzle file, as [`load`](PuzzleFile::load) does.
impl FromStr for PuzzleFile {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        text.parse().map(Self)
    }
}

impl Case<PuzzleFile> {
    /// The number of layers. In the [grid](Self::grid), each stands below the one before.
    pub fn layers(&self) -> usize {
        self.0.header().sides[LAYER]
    }

    /// The number that the file's `lines` call `name`, if there is one that is no size.
    pub fn number(&self, name: &str) -> Option<i64> {
        self.0.number(name)
    }

    /// Where in the grid the point `name` stands, if there is such a point.
    pub fn point(&self, name: &str) -> Option<Pos> {
        self.0.point(name)
    }

    /// The value that expressions give the symbol at `pos`, or `None` outside the grid.
    ///
    /// This is the way to read a symbol such as `-1`, for which the grid holds some unused byte.
    pub fn value(&self, pos: Pos) -> Option<i64> {
        self.grid().get(pos).map(|_| self.0.facts().value(self.grid().size().place(pos)))
    }

    /// All numbers that a list or a row calls `name`, such as `energy` or `at.row`. Coordinates count from 0.
    pub fn numbers(&self, name: &str) -> Option<Vec<i64>> {
        let columns = &self.0.shape().columns;
        let index = columns.iter().position(|it| it.quantity.name == name && !it.is_a_word())?;
        Some(self.0.header().lists[index].iter().flatten().copied().collect())
    }
}
