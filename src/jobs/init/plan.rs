//! Which lines of a sample are numbers and which are the grid, and which numbers are its sides.

use std::cell::Cell;

use super::tail::Tail;
use crate::model::{COL, Coordinates, Framing, LAYER, MAX_SIDE, ROW, SIGNS};

/// The most lines of numbers before a grid, and after it.
const MOST_LINES: usize = 4;

/// Sides are looked for among this many of a case's first numbers.
const MOST_CANDIDATES: usize = 8;

/// With a tail, they are looked for among this many.
const MOST_CANDIDATES_WITH_A_TAIL: usize = 4;

/// A line that is not blank.
pub(super) struct Line<'a> {
    /// Its number in the file, from 1.
    pub(super) number: usize,
    pub(super) text: &'a str,
    /// The same with its margins.
    pub(super) whole: &'a str,
    /// In a line of numbers, signs part them too.
    pub(super) words: Vec<&'a str>,
    /// `None` unless all words are whole numbers.
    pub(super) numbers: Option<Vec<i64>>,
    /// The text before each word, and after the last.
    pub(super) form: Vec<String>,
    pub(super) follows_a_blank: bool,
}

impl<'a> Line<'a> {
    fn new(number: usize, whole: &'a str, follows_a_blank: bool) -> Self {
        let text = whole.trim();
        let parts = text.split(|it: char| it.is_whitespace() || SIGNS.contains(it));
        let mut words = Vec::from_iter(parts.filter(|it| !it.is_empty()));
        let numbers: Option<Vec<_>> = words.iter().map(|word| word.parse().ok()).collect();
        let numbers = numbers.filter(|it| !it.is_empty());
        if numbers.is_none() {
            words = text.split_whitespace().collect();
        }
        let (mut form, mut rest) = (Vec::new(), text);
        for word in &words {
            let (gap, after) = rest.split_once(word).expect("the words are in the text");
            form.push(if gap.trim().is_empty() && !gap.is_empty() { " " } else { gap }.to_owned());
            rest = after;
        }
        form.push(rest.to_owned());
        Self { number, text, whole, words, numbers, form, follows_a_blank }
    }

    fn has_signs(&self) -> bool {
        self.form.iter().any(|it| !it.trim().is_empty())
    }

    /// Whether it holds numbers and nothing else.
    pub(super) fn is_plain(&self) -> bool {
        self.numbers.is_some() && !self.has_signs()
    }

    /// The line with these `names` in place of its words.
    pub(super) fn named<'b>(&self, names: impl Iterator<Item = &'b str>) -> String {
        let names = names.take(self.words.len()).chain([""]);
        self.form.iter().zip(names).map(|(gap, name)| format!("{gap}{name}")).collect()
    }
}

pub(super) fn lines(text: &str) -> Vec<Line<'_>> {
    let (mut lines, mut follows_a_blank) = (Vec::new(), false);
    for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
        if !line.trim().is_empty() {
            lines.push(Line::new(number, line, follows_a_blank && !lines.is_empty()));
        }
        follows_a_blank = line.trim().is_empty();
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
    pub(super) tail: Tail,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cells {
    Joined,
    /// Each character is a cell, and so is each space.
    WithSpaces,
    Spaced,
    Absent,
}

/// One case, as a plan reads it.
pub(super) struct Case<'a> {
    pub(super) before: &'a [Line<'a>],
    pub(super) rows: &'a [Line<'a>],
    pub(super) after: &'a [Line<'a>],
    pub(super) tail: &'a [Line<'a>],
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
            Cells::WithSpaces => {
                let cells = |row: &Line<'a>| {
                    row.whole
                        .split_inclusive(|_| true)
                        .chain(std::iter::repeat(" "))
                        .take(self.sides[COL])
                };
                self.rows.iter().flat_map(cells).collect()
            }
            _ => words.flat_map(|word| word.split_inclusive(|_| true)).collect(),
        }
    }

    /// Whether the first two numbers of `pair` are the row and column of one of its `cells` that is no `wall`.
    pub(super) fn is_ground(
        &self,
        pair: &[i64],
        cells: &[&str],
        wall: Option<&str>,
        from_zero: bool,
    ) -> bool {
        let line = |step: usize| {
            let line = pair[step].checked_sub(i64::from(!from_zero))?;
            usize::try_from(line).ok().filter(|&it| it < self.sides[ROW + step])
        };
        line(0).zip(line(1)).is_some_and(|(row, col)| {
            cells.get(row * self.sides[COL] + col).is_none_or(|&cell| wall != Some(cell))
        })
    }

    /// How many numbers each of its lines has.
    pub(super) fn counts(&self) -> impl Iterator<Item = usize> {
        self.before.iter().chain(self.after).map(|line| line.words.len())
    }
}

/// The least odd plan that reads all `files`, and their cases.
pub(super) fn simplest<'a>(files: &'a [Vec<Line<'a>>]) -> Option<(Plan, Vec<Case<'a>>)> {
    let read = |plan: Plan| {
        let cases = files
            .iter()
            .map(|lines| plan.file(lines, &Cell::new(0)))
            .collect::<Option<Vec<_>>>()?;
        let cases: Vec<_> = cases.into_iter().flatten().collect();
        let forms = |case: &Case<'a>| case.before.iter().chain(case.after).map(|line| &line.form);
        let is_counted_by_a_side =
            plan.tail.count().is_some_and(|it| plan.sides.contains(&Some(it)));
        let is_sound = !is_counted_by_a_side && plan.tail.is_sound(&cases);
        (is_sound && cases.iter().all(|case| forms(case).eq(forms(&cases[0]))))
            .then_some((plan, cases))
    };
    plans().filter_map(read).min_by_key(|(plan, cases)| plan.oddity(cases))
}

/// The first of `lines` that no plan gets past, unless they all end too soon. A line of numbers alone fits
/// almost anywhere, so plans without a grid count only if there is nothing else.
pub(super) fn obstacle<'a, 'b>(lines: &'a [Line<'b>]) -> Option<&'a Line<'b>> {
    let (reach, has_rows) = (Cell::new(0), lines.iter().any(|it| it.numbers.is_none()));
    plans()
        .filter(|it| (it.grid != Cells::Absent) == has_rows)
        .for_each(|it| drop(it.file(lines, &reach)));
    lines.iter().find(|line| line.number > reach.get())
}

fn plans() -> impl Iterator<Item = Plan> {
    let is_early = |side: &Option<usize>| side.is_none_or(|it| it < MOST_CANDIDATES_WITH_A_TAIL);
    let may_have_a_tail = move |plan: &Plan| {
        plan.sides[LAYER].is_none()
            && plan.sides.iter().all(is_early)
            && (plan.grid != Cells::Absent || plan.sides == [None; 3] && plan.after == 0)
    };
    let with_tails = without_tails()
        .filter(may_have_a_tail)
        .flat_map(|plan| Tail::all(MOST_CANDIDATES).map(move |tail| Plan { tail, ..plan }));
    without_tails().chain(with_tails)
}

fn without_tails() -> impl Iterator<Item = Plan> {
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
        [Cells::Joined, Cells::Spaced, Cells::WithSpaces, Cells::Absent].map(|grid| (framing, grid))
    });
    forms.flat_map(move |(framing, grid)| {
        let sides = sides.clone();
        lines.clone().flat_map(move |(before, after)| {
            sides.clone().into_iter().map(move |sides| Plan {
                framing,
                before,
                after,
                sides,
                grid,
                tail: Tail::None,
            })
        })
    })
}

impl Plan {
    /// Whether a case has rows and columns at all.
    pub(super) fn has_sides(&self) -> bool {
        self.grid != Cells::Absent || self.sides != [None; 3]
    }

    pub(super) fn is_square(&self) -> bool {
        self.sides[ROW].is_some() && self.sides[ROW] == self.sides[COL]
    }

    /// The cases of a file. `reach` is raised to the number of the last line that fits.
    fn file<'a>(&self, mut lines: &'a [Line<'a>], reach: &Cell<usize>) -> Option<Vec<Case<'a>>> {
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
            cases.push(Case { is_first: cases.is_empty(), ..self.case(&mut lines, reach)? });
            if self.framing == Framing::One {
                return lines.is_empty().then_some(cases);
            }
        }
        (!cases.is_empty() && (self.framing != Framing::Counted || count == cases.len() as i64))
            .then_some(cases)
    }

    /// Takes one case from the start of `lines`.
    fn case<'a>(&self, lines: &mut &'a [Line<'a>], reach: &Cell<usize>) -> Option<Case<'a>> {
        let numbers_of = |lines: &[Line<'_>]| {
            Some(lines.iter().map(|it| it.numbers.clone()).collect::<Option<Vec<_>>>()?.concat())
        };
        let before = lines.split_off(..self.before)?;
        let mut numbers = numbers_of(before)?;
        let width = |row: &Line<'_>| match (self.grid, &row.words[..]) {
            (Cells::WithSpaces, _) => {
                row.numbers.is_none().then(|| row.whole.trim_end().chars().count())
            }
            _ if row.has_signs() => None,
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
            None if self.grid == Cells::Absent => (self.tail != Tail::None).then_some(1),
            None if axis == COL && self.grid == Cells::WithSpaces => {
                lines.first().map(|it| it.whole.chars().count())
            }
            None if axis == COL => width(lines.first()?),
            None => (self.framing == Framing::One && self.after == 0 && self.tail == Tail::None)
                .then_some(lines.len()),
        };
        let side = |axis| side(axis).filter(|side| (1..=MAX_SIDE).contains(side));
        let sides = [side(LAYER)?, side(ROW)?, side(COL)?];
        let is_a_row_with_spaces =
            |it: &Line<'_>| it.numbers.is_none() && it.whole.trim_end().contains(' ');
        let has_spaces = lines.iter().take(sides[LAYER] * sides[ROW]).any(is_a_row_with_spaces);
        let mut take = |count: usize, fits: &dyn Fn(&Line<'_>) -> bool| {
            let fitting = lines.iter().take(count).take_while(|it| fits(it)).count();
            reach.update(|it| lines[..fitting].last().map_or(it, |line| it.max(line.number)));
            lines.split_off(..fitting).filter(|_| fitting == count).map(|taken| (taken, *lines))
        };
        let height = if self.grid == Cells::Absent { 0 } else { sides[LAYER] * sides[ROW] };
        // A row may have lost the spaces at its end, if others show that spaces are cells.
        let may_be_short = self.grid == Cells::WithSpaces && has_spaces;
        let fits = |row: &Line<'_>| {
            width(row).is_some_and(|it| it == sides[COL] || it < sides[COL] && may_be_short)
        };
        let (rows, _) = take(height, &fits)?;
        if self.grid == Cells::WithSpaces
            && !(has_spaces && rows.iter().any(|it| it.whole.chars().count() == sides[COL]))
        {
            return None;
        }
        let (after, left) = take(self.after, &|line| line.numbers.is_some())?;
        numbers.extend(numbers_of(after)?);
        let length = self.tail.length(&numbers, left.len(), self.framing)?;
        let (tail, _) = take(length, &|line| self.tail.fits(line, &left[0], &numbers))?;
        let precedes_a_blank = lines.first().map(|next| next.follows_a_blank);
        Some(Case { before, rows, after, tail, numbers, sides, precedes_a_blank, is_first: false })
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
            _ if self.grid == Cells::Absent && self.tail != Tail::None => 0,
            // A count above lines of numbers is that of a list, and so are short lines with no count.
            [_, rows, None]
                if self.grid == Cells::Spaced
                    && cases[0].rows[0].numbers.is_some()
                    && (rows.is_some() || cases[0].sides[COL] <= 3) =>
            {
                44
            }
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
            Cells::WithSpaces => 13,
            Cells::Spaced if has_long_numbers() => 12,
            Cells::Spaced => 1,
            Cells::Absent if self.tail != Tail::None => 14,
            Cells::Absent => 20,
        };
        // Any lines of numbers would pass for a grid of numbers with an uncounted list below it.
        let is_endless = self.tail != Tail::None && self.tail.count().is_none();
        let fits_anything =
            is_endless && self.grid == Cells::Spaced && cases[0].tail.iter().all(Line::is_plain);
        framing
            + 20 * usize::from(fits_anything)
            + sides
            + grid
            + self.tail.oddity(cases)
            + self.before
            + 6 * self.after
            + cases[0].numbers.len()
    }
}
