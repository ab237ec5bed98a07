//! The public face of a puzzle that was read from a file, and of its cases and answers.

use std::fmt;

use super::{AnyPuzzle, PuzzleRef, sealed};
use crate::model::{Case, LAYER, Pos};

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
pub struct PuzzleFile(pub(crate) PuzzleRef<Self>);

impl sealed::Sealed for PuzzleFile {}

impl AnyPuzzle for PuzzleFile {
    type Answer = Answer;
}

/// The answer to a case of a [`PuzzleFile`]: the number that its `[output]` calls `answer`, or none.
///
/// Make one with `from`. Solvers of a file without rules may also answer with text.
#[derive(Clone, Debug)]
pub struct Answer {
    value: Value,
    /// The steps that reach a goal, as `{route}` spells them. Right answers can differ in it.
    pub(crate) route: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Value {
    Number(Option<i64>),
    Text(String),
}

impl Answer {
    /// The number, unless there is no answer or it is text.
    pub fn number(&self) -> Option<i64> {
        match self.value {
            Value::Number(number) => number,
            Value::Text(_) => None,
        }
    }
}

impl From<Option<i64>> for Answer {
    fn from(number: Option<i64>) -> Self {
        Self { value: Value::Number(number), route: None }
    }
}

impl From<i64> for Answer {
    fn from(number: i64) -> Self {
        Some(number).into()
    }
}

impl From<String> for Answer {
    fn from(text: String) -> Self {
        Self { value: Value::Text(text), route: None }
    }
}

impl PartialEq for Answer {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl Eq for Answer {}

/// The number, the text, or `no answer`.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Value::Number(Some(number)) => number.fmt(f),
            Value::Number(None) => f.write_str("no answer"),
            Value::Text(text) => f.write_str(text),
        }
    }
}

impl Case<PuzzleFile> {
    /// The number of layers. In the [grid](Self::grid), each stands below the one before.
    pub fn layers(&self) -> usize {
        self.header().sides[LAYER]
    }

    /// The number that the file's `lines` call `name`, if there is one that is no size.
    pub fn number(&self, name: &str) -> Option<i64> {
        let index = self.shape().parameters.iter().position(|field| field.name == name)?;
        Some(self.header().parameters[index])
    }

    /// Where in the grid the point `name` stands, if there is such a point.
    pub fn point(&self, name: &str) -> Option<Pos> {
        let index = self.shape().points.iter().position(|point| point == name)?;
        Some(self.header().pos(self.header().points[index]))
    }

    /// The value that expressions give the symbol at `pos`, or `None` outside the grid.
    ///
    /// This is the way to read a symbol such as `-1`, for which the grid holds some unused byte.
    pub fn value(&self, pos: Pos) -> Option<i64> {
        Some(self.shape().symbols[self.grid().get(pos)?].value)
    }
}
