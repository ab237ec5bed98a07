//! Which lines of a sample are numbers and which are the grid, and which numbers are its sides.

use crate::model::{COL, Coordinates, Framing, LAYER, MAX_SIDE, ROW};

/// The most lines of numbers before a grid, and after it.
const MOST_LINES: usize = 4;

/// Sides are looked for among this many of a case's first numbers.
const MOST_CANDIDATES: usize = 8;

/// A line that is not blank.
pub(super) struct Line<'a> {
    pub(super) words: Vec<&'a str>,
    /// `None` unless all words are whole numbers.
    numbers: Option<Vec<i64>>,
    pub(super) follows_a_blank: bool,
}

pub(super) fn lines(text: &str) -> Vec<Line<'_>> {
    let (mut lines, mut follows_a_blank) = (Vec::new(), false);
    for line in text.lines().flat_map(|line| line.split('\r')) {
        let words: Vec<_> = line.split_whitespace().collect();
        let is_blank = words.is_empty();
        if !is_blank {
            let numbers = words.iter().map(|word| word.parse().ok()).collect();
            lines.push(Line {
                words,
                numbers,
                follows_a_blank: follows_a_blank && !lines.is_empty(),
            });
        }
        follows_a_blank = is_blank;
    }
    lines
}

/// One way to read a file.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub(super) framing: Framing,
    /// How many lines of numbers come before the grid, and after it.
    pub(super) before: usize,
    pub(super) after: usize,
    /// For each axis, which of the case's numbers gives its length.
    pub(super) sides: [Option<usize>; 3],
    pub(super) grid: Cells,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cells {
    Joined,
    Spaced,
    Absent,
}

/// One case, as a plan reads it.
pub(super) struct Case<'a> {
    pub(super) before: &'a [Line<'a>],
    pub(super) rows: &'a [Line<'a>],
    pub(super) after: &'a [Line<'a>],
    pub(super) numbers: Vec<i64>,
    pub(super) sides: Coordinates,
    /// Whether a blank line follows it. `None` at the end of a file.
    pub(super) precedes_a_blank: Option<bool>,
    pub(super) is_first: bool,
}

impl<'a> Case<'a> {
    /// The symbols in reading order.
    pub(super) fn cells(&self, plan: &Plan) -> Vec<&'a str> {
        let words = self.rows.iter().flat_map(|row| row.words.iter().copied());
        match plan.grid {
            Cells::Spaced => words.collect(),
            _ => words.flat_map(|word| word.split_inclusive(|_| true)).collect(),
        }
    }

    /// How many numbers each of its lines has.
    pub(super) fn counts(&self) -> impl Iterator<Item = usize> {
        self.before.iter().chain(self.after).map(|line| line.words.len())
    }
}

/// The least odd plan that reads all `files`, and their cases.
pub(super) fn simplest<'a>(files: &'a [Vec<Line<'a>>]) -> Option<(Plan, Vec<Case<'a>>)> {
    let read = |plan: Plan| {
        let cases = files.iter().map(|lines| plan.file(lines)).collect::<Option<Vec<_>>>()?;
        let cases: Vec<_> = cases.into_iter().flatten().collect();
        cases.iter().all(|case| case.counts().eq(cases[0].counts())).then_some((plan, cases))
    };
    plans().filter_map(read).min_by_key(|(plan, cases)| plan.oddity(cases))
}

fn plans() -> impl Iterator<Item = Plan> {
    let candidates = || (0..MOST_CANDIDATES).map(Some).chain([None]);
    let pairs = candidates().flat_map(|rows| candidates().map(move |cols| [None, rows, cols]));
    let triples = (0..MOST_CANDIDATES - 2).flat_map(|it| {
        [[0, 1, 2], [1, 2, 0], [2, 1, 0], [0, 2, 1]].map(|order| order.map(|step| Some(it + step)))
    });
    let sides: Vec<_> = pairs.chain(triples).collect();
    let lines =
        (0..=MOST_LINES).flat_map(|before| (0..=MOST_LINES).map(move |after| (before, after)));
    let framings = [Framing::One, Framing::Counted, Framing::UntilZeros, Framing::UntilEof];
    let forms = framings.into_iter().flat_map(|framing| {
        [Cells::Joined, Cells::Spaced, Cells::Absent].map(|grid| (framing, grid))
    });
    forms.flat_map(move |(framing, grid)| {
        let sides = sides.clone();
        lines.clone().flat_map(move |(before, after)| {
            sides.clone().into_iter().map(move |sides| Plan { framing, before, after, sides, grid })
        })
    })
}

impl Plan {
    pub(super) fn is_square(&self) -> bool {
        self.sides[ROW].is_some() && self.sides[ROW] == self.sides[COL]
    }

    fn file<'a>(&self, mut lines: &'a [Line<'a>]) -> Option<Vec<Case<'a>>> {
        let count = match self.framing {
            Framing::Counted => lines
                .split_off_first()?
                .numbers
                .as_deref()
                .filter(|it| it.len() == 1)
                .map(|it| it[0])?,
            _ => 0,
        };
        let is_the_end =
            |lines: &[Line<'_>], cases: &[Case<'_>]| match (self.framing, lines, cases.first()) {
                (Framing::UntilZeros, [last], Some(case)) => case
                    .counts()
                    .next()
                    .is_some_and(|count| self.before > 0 && last.numbers == Some(vec![0; count])),
                (Framing::UntilZeros, ..) => false,
                _ => lines.is_empty(),
            };
        let mut cases = Vec::new();
        while !is_the_end(lines, &cases) {
            cases.push(Case { is_first: cases.is_empty(), ..self.case(&mut lines)? });
            if self.framing == Framing::One {
                return lines.is_empty().then_some(cases);
            }
        }
        (!cases.is_empty() && (self.framing != Framing::Counted || count == cases.len() as i64))
            .then_some(cases)
    }

    /// Takes one case from the start of `lines`.
    fn case<'a>(&self, lines: &mut &'a [Line<'a>]) -> Option<Case<'a>> {
        let numbers_of = |lines: &[Line<'_>]| {
            Some(lines.iter().map(|it| it.numbers.clone()).collect::<Option<Vec<_>>>()?.concat())
        };
        let before = lines.split_off(..self.before)?;
        let mut numbers = numbers_of(before)?;
        let width = |row: &Line<'_>| match (self.grid, &row.words[..]) {
            (Cells::Joined, [word]) => Some(word.chars().count()),
            (Cells::Spaced, words)
                if row.numbers.is_some() || words.iter().all(|it| it.chars().count() == 1) =>
            {
                Some(words.len())
            }
            _ => None,
        };
        let side = |axis: usize| match self.sides[axis] {
            Some(index) => usize::try_from(*numbers.get(index)?).ok(),
            None if axis == LAYER => Some(1),
            None if self.grid == Cells::Absent => None,
            None if axis == COL => width(lines.first()?),
            None => (self.framing == Framing::One && self.after == 0).then_some(lines.len()),
        };
        let side = |axis| side(axis).filter(|side| (1..=MAX_SIDE).contains(side));
        let sides = [side(LAYER)?, side(ROW)?, side(COL)?];
        let rows = lines
            .split_off(..if self.grid == Cells::Absent { 0 } else { sides[LAYER] * sides[ROW] })?;
        rows.iter().all(|row| width(row) == Some(sides[COL])).then_some(())?;
        let after = lines.split_off(..self.after)?;
        numbers.extend(numbers_of(after)?);
        let precedes_a_blank = lines.first().map(|next| next.follows_a_blank);
        Some(Case { before, rows, after, numbers, sides, precedes_a_blank, is_first: false })
    }

    /// How unlike a judge's format this plan is. Many fit a short sample by chance.
    fn oddity(&self, cases: &[Case<'_>]) -> usize {
        let framing = match self.framing {
            Framing::UntilZeros => 0,
            Framing::Counted => 4,
            Framing::One => 5,
            Framing::UntilEof => 8,
        };
        let line_of = |index: usize| {
            let ends = cases[0]
                .counts()
                .scan(0, |end, count| Some(std::mem::replace(end, *end + count) + count));
            ends.take_while(|&end| end <= index).count()
        };
        let sides = match self.sides {
            [Some(_), ..] if cases.iter().all(|case| case.sides[LAYER] == 1) => 40,
            [Some(layers), Some(rows), Some(cols)] => {
                let parts_the_others = (rows.min(cols)..rows.max(cols)).contains(&layers);
                6 + usize::from(layers > rows)
                    + usize::from(rows > cols)
                    + 2 * usize::from(parts_the_others)
            }
            [_, Some(rows), Some(cols)] if rows == cols => 6 + rows,
            [_, Some(rows), Some(cols)]
                if rows.abs_diff(cols) == 1 && line_of(rows) == line_of(cols) =>
            {
                2 * rows.min(cols) + usize::from(rows > cols)
            }
            [_, Some(rows), Some(cols)] => 14 + rows + cols,
            [_, Some(_), None] => 18,
            [_, None, _] => 24,
        };
        let has_long_numbers = || {
            cases[0]
                .rows
                .iter()
                .flat_map(|row| &row.words)
                .any(|word| word.len() > 1 && *word != "-1")
        };
        let grid = match self.grid {
            Cells::Joined => 0,
            Cells::Spaced if has_long_numbers() => 12,
            Cells::Spaced => 1,
            Cells::Absent => 20,
        };
        framing + sides + grid + self.before + 6 * self.after + cases[0].numbers.len()
    }
}
