//! The lists, words and rows of numbers of a case.
//!
//! Each column of a case is drawn in one [`Style`]. Programs break on values that crowd together and on
//! those at the limits, and uniform values from a wide range are neither.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::Constraint;
use crate::model::list::{Column, Content, Entry, ListedPoint, MOST_VALUES, Position};
use crate::model::{Case, Draft, Header, Promise, Shape, Slot};
use crate::support::random::Random;

/// A value that is taken is drawn again this often, before the next free one is searched for.
const REDRAWS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// No further than this from the value that is nearest to 0.
    Near(i64),
    Uniform,
    AnyMagnitude,
    /// Each value is at or beside one end of its range.
    Ends,
    Lowest,
    Highest,
}

impl Style {
    /// The style that a family sets for every column, if it does.
    pub(super) fn of(constraint: Constraint) -> Option<Self> {
        match constraint {
            Constraint::ParameterMin => Some(Self::Lowest),
            Constraint::ParameterMax => Some(Self::Highest),
            _ => None,
        }
    }

    pub(super) fn value(self, random: &mut Random<'_>, range: RangeInclusive<i64>) -> i64 {
        let (least, most) = range.into_inner();
        let origin = 0.clamp(least, most);
        match self {
            Self::Near(reach) => random.number(
                origin.saturating_sub(reach).max(least),
                origin.saturating_add(reach).min(most),
            ),
            Self::Uniform => random.number(least, most),
            Self::AnyMagnitude => random.number_of_any_magnitude(least, most),
            Self::Ends => {
                let ends = [least, most, most, least.saturating_add(1), most.saturating_sub(1)];
                random.pick(&ends).clamp(least, most)
            }
            Self::Lowest => least,
            Self::Highest => most,
        }
    }
}

/// Draws the length of each list and row, such that they hold about `most_values` at most.
pub(super) fn counts(
    random: &mut Random<'_>,
    shape: &Shape,
    header: &mut Header,
    constraint: Constraint,
    most_values: usize,
) {
    let counts = shape.counts();
    for index in counts.clone() {
        let (least, most) = (shape.parameters[index].min, shape.parameters[index].max);
        let fitting = most.min(most_values as i64).max(least);
        header.parameters[index] = match (constraint, random.below(8)) {
            (Constraint::Largest | Constraint::ParameterMax, _) => most,
            (Constraint::ParameterMin, _) | (_, 0) => least,
            (_, 1) => fitting,
            (_, 2..5) => random.number(least, fitting.min(least + 6)),
            _ => random.number_of_any_magnitude(least, fitting),
        };
    }
    while let values = shape.count_values(header, true)
        && values > most_values
        && let Some(longest) = (counts.clone())
            .filter(|&it| header.parameters[it] > shape.parameters[it].min)
            .max_by_key(|&it| header.parameters[it])
    {
        let count = &mut header.parameters[longest];
        *count = (*count - (*count + 7) / 8).max(shape.parameters[longest].min);
    }
}

/// Makes each list and row as long as the limits and the promises allow.
pub(crate) fn longest(random: &mut Random<'_>, shape: &Shape, header: &mut Header) {
    counts(random, shape, header, Constraint::Largest, MOST_VALUES);
    super::mend::header(random, shape, header, false);
}

/// Draws all that the columns of `draft` lack, in this `style` or else in any. Words have about
/// `most_values` letters at most.
pub(crate) fn fill(
    random: &mut Random<'_>,
    shape: &Shape,
    draft: &mut Draft,
    style: Option<Style>,
    most_values: usize,
) {
    if shape.columns.is_empty() {
        return;
    }
    // Numbers in one list tend to be compared or to lie on one grid, so they share their scale.
    let values = shape.count_values(&draft.header, true);
    let side = values.isqrt() as i64;
    let near = Style::Near(random.pick(&[1, 2, 3, 5, side + 1, 2 * side + 1, values as i64]));
    let styles =
        [near, near, near, near, Style::Uniform, Style::Uniform, Style::AnyMagnitude, Style::Ends];
    let usual = random.pick(&styles);
    for (index, column) in shape.columns.iter().enumerate() {
        let is_on_the_grid = shape.has_grid() && matches!(column.content, Content::Coordinate(_));
        let any = if random.one_in(4) { random.pick(&styles) } else { usual };
        let style =
            if is_on_the_grid && !random.one_in(4) { Style::Uniform } else { style.unwrap_or(any) };
        let is_new = draft.header.lists[index].is_empty();
        draw_column(random, shape, draft, index, style, most_values);
        if let Some(point) = shape.listed_points.iter().find(|it| it.columns.last() == Some(&index))
            && is_new
            && shape.has_grid()
            && !random.one_in(4)
        {
            aim(random, shape, draft, point);
        }
        for promise in &shape.promises {
            if let Promise::Distinct(_, columns) = promise
                && columns.last() == Some(&index)
            {
                make_distinct(random, shape, draft, columns);
            }
        }
    }
    draft.fit_columns(shape);
}

fn draw_column(
    random: &mut Random<'_>,
    shape: &Shape,
    draft: &mut Draft,
    index: usize,
    style: Style,
    most_values: usize,
) {
    let (column, mut entries) =
        (&shape.columns[index], std::mem::take(&mut draft.header.lists[index]));
    let (facts, is_new) = (draft.facts(shape), entries.is_empty());
    entries.resize(column.count(&draft.header), Entry::new());
    let (longest, repeats, mut last) = (most_values / entries.len().max(1), random.one_in(6), None);
    for (item, entry) in entries.iter_mut().enumerate() {
        let length = match column.content {
            Content::Word(..) => {
                let (least, most) = column.range(&facts, [item, 0]).into_inner();
                let drawn = style.value(random, least..=most.min(longest as i64).max(least));
                (if is_new { drawn } else { least }) as usize
            }
            _ => column.width().map_or(1, |slot| facts.header.get(slot) as usize),
        };
        for position in entry.len()..length {
            let range = values_of(column, draft, shape, [item, position]);
            let same = last.filter(|it| repeats && range.contains(it) && random.one_in(2));
            let style = if column.is_a_word() && !matches!(style, Style::Near(_)) {
                Style::Uniform
            } else {
                style
            };
            entry.push(*last.insert(same.unwrap_or_else(|| style.value(random, range))));
        }
    }
    if is_new && random.one_in(5) {
        let is_falling = random.one_in(2);
        let order = |a: &i64, b: &i64| if is_falling { b.cmp(a) } else { a.cmp(b) };
        entries.iter_mut().for_each(|entry| entry.sort_unstable_by(order));
        if !column.is_a_word() && column.width().is_none() {
            entries.sort_unstable_by(|a, b| order(&a[0], &b[0]));
        }
    }
    draft.header.lists[index] = entries;
}

/// Moves a listed `point` onto the markers and the case's other points in some items, and off the walls in
/// the rest. Points that are drawn by chance seldom meet those cells, and they would open most of the walls.
fn aim(random: &mut Random<'_>, shape: &Shape, draft: &mut Draft, point: &ListedPoint) {
    let (facts, cells) = (draft.facts(shape), draft.grid.cells());
    let open = Vec::from_iter((0..cells.len()).filter(|&it| !shape.is_wall(cells[it])));
    let markers = open.iter().copied().filter(|&it| !shape.symbols[cells[it]].kind.is_uncounted());
    let mut special = Vec::from_iter(markers.map(|place| facts.coordinates(place)));
    special.extend(&draft.header.points);
    special.retain(|_| !random.one_in(4));
    let items = draft.header.lists[point.columns[0]].len();
    if open.is_empty() || items == 0 {
        return;
    }
    let mut targets = Vec::from_iter((0..items).map(|_| facts.coordinates(random.pick(&open))));
    for at in special {
        targets[random.below(items)] = at;
    }
    for (item, at) in targets.into_iter().enumerate() {
        draft.header.set_listed_point(shape, point, item, at);
    }
}

/// What may stand at `position`: a number, or the index of a letter.
pub(crate) fn values_of(
    column: &Column,
    draft: &Draft,
    shape: &Shape,
    position: Position,
) -> RangeInclusive<i64> {
    match &column.content {
        Content::Word(letters, _) => 0..=letters.len() as i64 - 1,
        _ => column.range(&draft.facts(shape), position),
    }
}

/// Replaces what repeats in these `columns`. If nothing is free, the list or the word ends there.
fn make_distinct(random: &mut Random<'_>, shape: &Shape, draft: &mut Draft, columns: &[usize]) {
    let (first, keys) = (&shape.columns[columns[0]], draft.facts(shape).keys(columns));
    // All keys count as taken from the start, so that a replacement displaces no later one.
    let mut taken = FxHashSet::from_iter(keys.iter().map(|(_, key)| key.clone()));
    let (mut seen, mut searched) = (FxHashSet::default(), 0_u64);
    for (position @ [item, index], key) in
        keys.into_iter().filter(|(_, key)| !seen.insert(key.clone()))
    {
        let range = |part: usize| {
            values_of(&shape.columns[columns[part.min(columns.len() - 1)]], draft, shape, position)
        };
        let ranges = Vec::from_iter((0..key.len()).map(range));
        let redrawn = (0..REDRAWS)
            .map(|_| ranges.iter().map(|it| Style::Uniform.value(random, it.clone())).collect());
        let next = std::iter::from_fn(|| {
            searched += 1;
            numbered(&ranges, searched - 1)
        });
        let Some(free) = redrawn.chain(next).find(|it: &Entry| taken.insert(it.clone())) else {
            match (first.width(), first.items) {
                (None, None) => draft.header.lists[columns[0]][item].truncate(index),
                (Some(Slot::Parameter(count)), None) => {
                    shorten(shape, &mut draft.header, count, index)
                }
                (_, Some(Slot::Parameter(count))) => shorten(shape, &mut draft.header, count, item),
                _ => {}
            }
            return;
        };
        for (part, value) in free.into_iter().enumerate() {
            let (column, offset) =
                if columns.len() > 1 { (columns[part], 0) } else { (columns[0], part) };
            draft.header.lists[column][item][index + offset] = value;
        }
    }
}

fn shorten(shape: &Shape, header: &mut Header, count: usize, length: usize) {
    header.parameters[count] = (length as i64).max(shape.parameters[count].min);
}

/// The values with this `number`, among all that the `ranges` allow.
fn numbered(ranges: &[RangeInclusive<i64>], mut number: u64) -> Option<Entry> {
    let value = |range: &RangeInclusive<i64>| {
        let radix = range.end().abs_diff(*range.start()).saturating_add(1);
        let digit = number % radix;
        number /= radix;
        range.start().wrapping_add_unsigned(digit)
    };
    let entry = ranges.iter().map(value).collect();
    (number == 0).then_some(entry)
}

impl Case {
    /// The case with one value changed, or with one item more or less.
    pub(crate) fn with_a_list_changed(&self, random: &mut Random<'_>) -> Option<Self> {
        let (shape, mut draft) = (self.shape(), self.draft());
        let index = random.below(shape.columns.len());
        let (column, items) = (&shape.columns[index], self.header().lists[index].len());
        let mut item = random.below(items.max(1));
        if let (Some(count @ Slot::Parameter(_)), 0) = (column.items, random.below(2)) {
            let is_added = random.one_in(2);
            let kept =
                (0..items).filter(|&it| is_added || it != item).chain(is_added.then_some(item));
            let kept = Vec::from_iter(kept);
            draft.header.select(shape, count, &kept);
            shape.set(&mut draft.header, count, kept.len() as i64);
            if items == 0 {
                // There was no item to copy.
                fill(random, shape, &mut draft, None, 0);
            }
            item = kept.len().checked_sub(1)?;
        }
        let position = random.below(draft.header.lists[index].get(item)?.len().max(1));
        let range = values_of(column, &draft, shape, [item, position]);
        let value = draft.header.lists[index][item].get_mut(position)?;
        *value = match random.below(6) {
            0 => Style::Ends.value(random, range),
            1 => Style::AnyMagnitude.value(random, range),
            _ => value
                .saturating_add(random.pick(&[-2, -1, -1, 1, 1, 2]))
                .clamp(*range.start(), *range.end()),
        };
        self.with_draft(draft)
    }
}
