//! The answer to one case, of any puzzle.

use std::any::Any;
use std::fmt::{self, Debug, Display};
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::Census;

/// Of a longer distance map, only this many cells are displayed, with a checksum of all.
const SHOWN_DISTANCES: usize = 48;

/// What a puzzle that is written in Rust may give as its answer.
pub(crate) trait AnswerType: Any + Clone + Debug + Display + Eq + Send + Sync {}

impl<A: Any + Clone + Debug + Display + Eq + Send + Sync> AnswerType for A {}

/// An [`AnswerType`] whose type is no longer known.
trait Erased: Any + Debug + Display + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<A: AnswerType> Erased for A {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

/// The answer to a case of a [`PuzzleFile`](crate::PuzzleFile): the number that its `[output]` calls `answer`, or none.
///
/// Make one with `from`, which also takes the cost to each cell of a distance map, or `collect` those of a case's queries. Solvers of a file without rules may also answer with text.
#[derive(Clone, Debug)]
pub struct Answer {
    value: Value,
    /// The way to a goal, as `{route}` or `{cells}` writes it. Right answers can differ in it.
    pub(crate) route: Option<String>,
    /// What the search met on its way, if the engine tells. The check compares it apart from the value.
    pub(crate) census: Option<Census>,
}

#[derive(Clone, Debug)]
enum Value {
    Number(Option<i64>),
    Text(String),
    Typed(Arc<dyn Erased>),
    Queries(Vec<Answer>),
    Distances(Vec<Option<i64>>),
}

impl Answer {
    /// The plain form of an answer of any type.
    pub(crate) fn of<A: AnswerType>(answer: A) -> Self {
        let plain = (&answer as &dyn Any).downcast_ref().cloned();
        plain.unwrap_or_else(|| Self {
            value: Value::Typed(Arc::new(answer)),
            route: None,
            census: None,
        })
    }

    /// The answer in the type from which it was made. A puzzle has only one such type.
    pub(crate) fn to<A: AnswerType>(&self) -> A {
        let any: &dyn Any = if let Value::Typed(typed) = &self.value { &**typed } else { self };
        any.downcast_ref().cloned().expect("the answer is of this puzzle")
    }

    /// The answer to each query. In a puzzle without queries, that is this one.
    pub(crate) fn of_queries(&self) -> &[Self] {
        if let Value::Queries(all) = &self.value { all } else { std::slice::from_ref(self) }
    }

    /// The cost to each cell, if this is a distance map.
    pub(crate) fn distances(&self) -> Option<&[Option<i64>]> {
        if let Value::Distances(all) = &self.value { Some(all) } else { None }
    }

    /// The number of each query, or of each cell of its distance map.
    pub(crate) fn numbers(&self) -> Vec<Option<i64>> {
        let numbers = |it: &Self| it.distances().map_or_else(|| vec![it.number()], <[_]>::to_vec);
        self.of_queries().iter().flat_map(numbers).collect()
    }

    /// The number, unless there is no answer, or it is text, a distance map or that of several queries.
    pub fn number(&self) -> Option<i64> {
        match self.value {
            Value::Number(number) => number,
            _ => None,
        }
    }
}

impl From<Option<i64>> for Answer {
    fn from(number: Option<i64>) -> Self {
        Self { value: Value::Number(number), route: None, census: None }
    }
}

impl From<i64> for Answer {
    fn from(number: i64) -> Self {
        Some(number).into()
    }
}

impl From<Vec<Option<i64>>> for Answer {
    fn from(distances: Vec<Option<i64>>) -> Self {
        Self { value: Value::Distances(distances), route: None, census: None }
    }
}

impl From<String> for Answer {
    fn from(text: String) -> Self {
        Self { value: Value::Text(text), route: None, census: None }
    }
}

impl FromIterator<Self> for Answer {
    fn from_iter<I: IntoIterator<Item = Self>>(answers: I) -> Self {
        let all = Vec::from_iter(answers);
        let census = all.iter().try_fold(Census::default(), |sum, it| Some(sum.and(it.census?)));
        Self { value: Value::Queries(all), route: None, census }
    }
}

impl PartialEq for Answer {
    fn eq(&self, other: &Self) -> bool {
        match (&self.value, &other.value) {
            (Value::Number(one), Value::Number(other)) => one == other,
            (Value::Text(one), Value::Text(other)) => one == other,
            (Value::Queries(one), Value::Queries(other)) => one == other,
            (Value::Distances(one), Value::Distances(other)) => one == other,
            (Value::Typed(one), Value::Typed(other)) => (**one).equals(&**other),
            _ => false,
        }
    }
}

impl Eq for Answer {}

// An answer never changes, so a panic cannot leave it half changed.
impl std::panic::UnwindSafe for Answer {}
impl std::panic::RefUnwindSafe for Answer {}

/// The number, the text, or `no answer`.
impl Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Value::Number(Some(number)) => Display::fmt(number, f),
            Value::Number(None) => f.write_str("no answer"),
            Value::Text(text) => f.write_str(text),
            Value::Typed(typed) => Display::fmt(typed, f),
            Value::Distances(all) => {
                let text = |cost: &Option<i64>| cost.map_or("-".to_owned(), |it| it.to_string());
                f.write_str(&Vec::from_iter(all.iter().take(SHOWN_DISTANCES).map(text)).join(" "))?;
                match all.len() > SHOWN_DISTANCES {
                    true => write!(f, " … (checksum {:016x})", FxBuildHasher.hash_one(all)),
                    false => Ok(()),
                }
            }
            Value::Queries(all) => {
                f.write_str(&Vec::from_iter(all.iter().map(Self::to_string)).join(", "))
            }
        }
    }
}
