//! What may end a case after its grid and its plain numbers: a list, a row of numbers or a word.

use std::collections::BTreeSet;

use super::plan::{Case, Cells, Line, Plan};
use super::roles::Roles;
use super::text::{escaped, range};
use crate::model::{Framing, LAYER};

/// The names of the numbers in an item of a list.
const FIELDS: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tail {
    None,
    /// As many lines as the case's number with this index says.
    List(usize),
    /// A line of as many numbers as the one with this index says.
    Row(usize),
    /// Lines up to the end of the file.
    Rest,
    Word,
}

impl Tail {
    /// Every tail that is worth trying, if a count is among this many of a case's `numbers`.
    pub(super) fn all(numbers: usize) -> impl Iterator<Item = Self> + Clone {
        (0..numbers).flat_map(|it| [Self::List(it), Self::Row(it)]).chain([Self::Rest, Self::Word])
    }

    /// The index of the number that counts it.
    pub(super) fn count(self) -> Option<usize> {
        if let Self::List(index) | Self::Row(index) = self { Some(index) } else { None }
    }

    /// How many of the lines that are `left` it takes in a case with these `numbers`.
    pub(super) fn length(self, numbers: &[i64], left: usize, framing: Framing) -> Option<usize> {
        match self {
            Self::None => Some(0),
            Self::List(index) => usize::try_from(*numbers.get(index)?).ok(),
            Self::Row(_) | Self::Word => Some(1),
            Self::Rest => (framing == Framing::One && left > 1).then_some(left),
        }
    }

    /// Whether it can have `line`, after the `first` of its lines.
    pub(super) fn fits(self, line: &Line<'_>, first: &Line<'_>, numbers: &[i64]) -> bool {
        match (self, &line.words[..]) {
            (Self::Word, [word]) => word.chars().all(char::is_alphanumeric),
            (Self::Word, _) => false,
            (Self::Row(index), words) => {
                line.is_plain() && numbers.get(index) == Some(&(words.len() as i64))
            }
            (_, words) => {
                line.numbers.is_some() && line.form == first.form && words.len() <= FIELDS.len()
            }
        }
    }

    /// Whether it is one and the same thing in all `cases`.
    pub(super) fn is_sound(self, cases: &[Case<'_>]) -> bool {
        let mut lines = cases.iter().flat_map(|it| it.tail);
        match self {
            Self::List(_) | Self::Rest => {
                lines.next().is_some_and(|first| lines.all(|it| it.form == first.form))
            }
            Self::Word => lines.any(|it| it.numbers.is_none()),
            Self::None | Self::Row(_) => true,
        }
    }

    /// How unlike a judge's format it is in these `cases`. A short one fits by chance.
    pub(super) fn oddity(self, cases: &[Case<'_>]) -> usize {
        let lines = || cases.iter().flat_map(|it| it.tail);
        let (longest, width) = (
            cases.iter().map(|it| it.tail.len()).max(),
            lines().next().map_or(0, |it| it.words.len()),
        );
        match self {
            Self::None => 0,
            Self::List(_) | Self::Rest => {
                let chance = [30, 30, 10, 0][longest.unwrap_or(0).min(3)];
                4 + chance + 3 * width.saturating_sub(3)
            }
            Self::Row(_) => 4 + 4 * 6_usize.saturating_sub(width),
            Self::Word => 12,
        }
    }
}

/// What a draft says of its tail.
#[derive(Default)]
pub(super) struct Described {
    /// Its line in `lines`.
    pub(super) line: Option<String>,
    pub(super) limits: Vec<String>,
    /// Whole lines of `[input]`.
    pub(super) keys: Vec<String>,
}

pub(super) fn describe(plan: &Plan, cases: &[Case<'_>], roles: &Roles<'_>) -> Described {
    let lines = Vec::from_iter(cases.iter().flat_map(|it| it.tail));
    let Some(first) = lines.first() else { return Described::default() };
    let count = plan.tail.count().map_or("n", |index| &roles.names[index]);
    let column = |index: usize| {
        Vec::from_iter(lines.iter().flat_map(|it| Some(it.numbers.as_ref()?[index])))
    };
    match plan.tail {
        Tail::Word => word(&lines),
        Tail::Row(_) => {
            let all = lines.iter().flat_map(|it| it.numbers.iter().flatten().copied());
            Described {
                line: Some(format!("a[{count}]")),
                limits: vec![range("a", all.collect(), 1)],
                keys: Vec::new(),
            }
        }
        _ => {
            let point = (first.words.len() > 1 && begins_with_a_point(plan, cases, roles))
                .then_some(["at.row", "at.col"]);
            let names =
                Vec::from_iter(point.into_iter().flatten().chain(FIELDS).take(first.words.len()));
            let numbers = names.iter().enumerate().filter(|(_, name)| !name.contains('.'));
            let mut limits =
                Vec::from_iter(numbers.map(|(index, name)| range(name, column(index), 1)));
            if plan.tail == Tail::Rest {
                limits.insert(
                    0,
                    range(count, cases.iter().map(|it| it.tail.len() as i64).collect(), 1),
                );
            }
            let keys = vec![
                "# If the statement says that something does not repeat:".to_owned(),
                format!("# distinct = [\"{}\"]", if point.is_some() { "at" } else { "a" }),
            ];
            Described {
                line: Some(format!("{count} * {}", first.named(names.into_iter()))),
                limits,
                keys,
            }
        }
    }
}

/// Whether the first two numbers of every item are a cell of the grid that is no wall.
fn begins_with_a_point(plan: &Plan, cases: &[Case<'_>], roles: &Roles<'_>) -> bool {
    let is_on_ground = |case: &Case<'_>| {
        let cells = case.cells(plan);
        let mut items = case.tail.iter().filter_map(|it| it.numbers.as_ref());
        items.all(|pair| case.is_ground(pair, &cells, roles.wall, roles.counts_from_zero))
    };
    plan.grid != Cells::Absent && plan.sides[LAYER].is_none() && cases.iter().all(is_on_ground)
}

/// A number that stands among words is taken to stand for the empty one.
fn word(lines: &[&Line<'_>]) -> Described {
    let (numbers, words): (Vec<_>, Vec<_>) =
        lines.iter().partition::<Vec<&&Line<'_>>, _>(|it| it.numbers.is_some());
    let empty = numbers
        .first()
        .map(|it| it.words[0])
        .filter(|&it| numbers.iter().all(|other| other.words[0] == it));
    let spelled =
        words.iter().chain(numbers.iter().filter(|_| empty.is_none())).map(|it| it.words[0]);
    let letters = BTreeSet::from_iter(spelled.clone().flat_map(str::chars));
    let empty = empty.filter(|it| !it.chars().all(|it| letters.contains(&it)));
    let lengths = lines
        .iter()
        .map(|it| if Some(it.words[0]) == empty { 0 } else { it.words[0].chars().count() as i64 });
    let empty = empty.map(|it| format!(", empty = \"{it}\"")).unwrap_or_default();
    Described {
        line: Some("word".to_owned()),
        limits: vec![range("word", lengths.collect(), 1)],
        keys: vec![
            "# GUESS: the word's letters. Add those that the sample lacks. Its limits are of its length.".to_owned(),
            format!("words = {{ word = {{ of = \"{}\"{empty} }} }}", escaped(&String::from_iter(letters))),
        ],
    }
}
