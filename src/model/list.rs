//! Lists, words and rows of numbers: all of a case that has a length of its own, but for the grid.
//!
//! Each name in such a line is a [`Column`]. A column has an *entry* for each item of its list, or just one
//! if its line stands once. An entry is a run of values: one number, a row's numbers, or a word's letters.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::expression::{Bindings, Expression, Name, Node};
use super::{
    Case, Coordinates, Draft, ErrorKind, Facts, Header, InputError, LAYER, Limits, Quantity, Shape,
    Slot,
};
use crate::support::text::quoted;

/// The most values in all the columns of one case.
pub(crate) const MOST_VALUES: usize = 1 << 23;

/// A letter is kept as its index among the word's letters, and a coordinate counts from 0.
pub(crate) type Entry = SmallVec<[i64; 1]>;

/// The index of an item, and that of a value in its entry.
pub(crate) type Position = [usize; 2];

#[derive(Clone, Debug)]
pub(crate) struct Column {
    /// Its name, and the limits that hold in any case. A word's are of its length.
    pub(crate) quantity: Quantity,
    /// The least and the most, where they depend on what comes earlier in the case.
    pub(crate) bounds: [Option<Expression>; 2],
    /// The number that counts the items of its list.
    pub(crate) items: Option<Slot>,
    pub(crate) content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Number,
    /// As many numbers as this slot says.
    Row(Slot),
    /// A point's coordinate along this axis.
    Coordinate(usize),
    /// The letters that it may have, and what stands for it if it has none.
    Word(Vec<char>, Option<String>),
}

/// A point that each item of a list has.
#[derive(Clone, Debug)]
pub(crate) struct ListedPoint {
    pub(crate) name: String,
    /// The columns of its coordinates.
    pub(crate) columns: Vec<usize>,
}

impl Column {
    pub(crate) fn count(&self, header: &Header) -> usize {
        self.items.map_or(1, |slot| header.get(slot) as usize)
    }

    /// The slot that gives the length of each entry, if it is a row of numbers.
    pub(crate) fn width(&self) -> Option<Slot> {
        if let Content::Row(slot) = self.content { Some(slot) } else { None }
    }

    pub(crate) fn is_a_word(&self) -> bool {
        matches!(self.content, Content::Word(..))
    }

    /// The position in this column that goes with a `position` in a promise, which may name several.
    pub(crate) fn own(&self, [item, index]: Position) -> Position {
        [
            if self.items.is_some() { item } else { 0 },
            if self.width().is_some() { index } else { 0 },
        ]
    }

    /// The limits of the number at `position`, or of the length of the word there.
    pub(crate) fn range(&self, facts: &Facts<'_>, position: Position) -> RangeInclusive<i64> {
        if let Content::Coordinate(axis) = self.content {
            let rim = if axis == LAYER { 0 } else { facts.shape.rim() as i64 };
            return rim..=(facts.header.sides[axis] as i64 - 1 - rim).max(rim);
        }
        let Quantity { min, max, .. } = self.quantity;
        let end =
            |end: usize| self.bounds[end].as_ref()?.value(facts, &Bindings::at(position)).ok();
        let least = end(0).map_or(min, |it| it.clamp(min, max));
        least..=end(1).map_or(max, |it| it.clamp(least, max))
    }
}

impl Facts<'_> {
    /// What the name of a column stands for at `position`: a number, or a word's length.
    pub(crate) fn entry(&self, column: usize, position: Position) -> i64 {
        let [item, index] = self.shape.columns[column].own(position);
        // A list may be too short while a case is being mended.
        let Some(entry) = self.header.lists[column].get(item) else { return 0 };
        match self.shape.columns[column].is_a_word() {
            true => entry.len() as i64,
            false => entry.get(index).copied().unwrap_or(0),
        }
    }

    /// Where a listed point stands in this `item`.
    pub(crate) fn listed_point(&self, point: &ListedPoint, item: usize) -> Coordinates {
        let mut at = [0; 3];
        for &column in &point.columns {
            if let Content::Coordinate(axis) = self.shape.columns[column].content {
                at[axis] = self.entry(column, [item, 0]) as usize;
            }
        }
        at
    }

    /// The place of each listed point in each item, after the point's name.
    pub(crate) fn listed_places(&self) -> impl Iterator<Item = (&str, usize)> {
        self.shape.listed_points.iter().flat_map(move |point| {
            let items = 0..self.header.lists[point.columns[0]].len();
            items.map(move |item| (&*point.name, self.place(self.listed_point(point, item))))
        })
    }

    /// Whether a symbol stands at `position` in a wide grid, so that its `column` has no number there.
    fn is_covered(&self, column: usize, [row, col]: Position) -> bool {
        self.shape.wide == Some(column)
            && self.cells.get(self.place([0, row, col])).is_some_and(|&it| it != self.shape.open)
    }

    /// The positions at which `promise` must hold. There is one if it names no column.
    pub(crate) fn positions(&self, promise: &Node) -> impl Iterator<Item = Position> + use<'_> {
        let [items, width] = self
            .shape
            .extents(promise)
            .map(|slots| slots.first().map_or(1, |&slot| self.header.get(slot) as usize));
        let grid = self.shape.wide.filter(|&it| promise.uses(|name| name == Name::Column(it)));
        let all = (0..items).flat_map(move |item| (0..width).map(move |index| [item, index]));
        all.filter(move |&at| !grid.is_some_and(|grid| self.is_covered(grid, at)))
    }

    /// What must not repeat if these `columns` are distinct, each after its position.
    pub(crate) fn keys(&self, columns: &[usize]) -> Vec<(Position, Entry)> {
        let (first, lists) = (&self.shape.columns[columns[0]], &self.header.lists);
        let entries = lists[columns[0]].iter().enumerate();
        if first.width().is_some() || first.items.is_none() {
            let values = entries.flat_map(|(item, entry)| {
                entry.iter().zip(0..).map(move |(&it, index)| ([item, index], [it].into()))
            });
            return values.filter(|&(at, _)| !self.is_covered(columns[0], at)).collect();
        }
        let key = |item: usize| columns.iter().flat_map(|&it| lists[it][item].clone()).collect();
        entries.map(|(item, _)| ([item, 0], key(item))).collect()
    }

    pub(crate) fn are_distinct(&self, columns: &[usize]) -> bool {
        let mut seen = FxHashSet::default();
        self.keys(columns).into_iter().all(|(_, key)| seen.insert(key))
    }
}

impl Shape {
    /// The different slots that count the items of the columns in `node`, and those that give their widths.
    pub(crate) fn extents(&self, node: &Node) -> [Vec<Slot>; 2] {
        let mut extents = [Vec::new(), Vec::new()];
        for (index, column) in self.columns.iter().enumerate() {
            let is_it = |name| match name {
                Name::ListedPoint(point) => self.listed_points[point].columns.contains(&index),
                name => name == Name::Column(index),
            };
            for (all, slot) in extents.iter_mut().zip([column.items, column.width()]) {
                all.extend(slot.filter(|it| !all.contains(it) && node.uses(is_it)));
            }
        }
        extents
    }

    /// The count of the list whose items each give `name` one number, if there is such a list.
    pub(crate) fn list_of(&self, name: Name) -> Option<Slot> {
        let column = match name {
            Name::Column(index) => &self.columns[index],
            Name::ListedPoint(index) => &self.columns[self.listed_points[index].columns[0]],
            _ => return None,
        };
        column.items.filter(|_| matches!(column.content, Content::Number | Content::Coordinate(_)))
    }

    /// Whether `slot` is the length of a list or of a row of numbers.
    pub(crate) fn is_a_count(&self, slot: Slot) -> bool {
        self.columns.iter().any(|it| it.items == Some(slot) || it.width() == Some(slot))
    }

    /// The indices of the parameters that are such lengths.
    pub(crate) fn counts(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.parameters.len()).filter(|&it| self.is_a_count(Slot::Parameter(it)))
    }

    /// The name and the limits of a column's numbers as they are written, in a case with these `sides`.
    pub(crate) fn written_column(&self, column: usize, sides: Coordinates) -> Cow<'_, Quantity> {
        let Column { quantity, content, .. } = &self.columns[column];
        let &Content::Coordinate(axis) = content else { return Cow::Borrowed(quantity) };
        Cow::Owned(self.coordinate(quantity.name.clone(), sides[axis]))
    }

    /// What a file adds to the values of this column when it writes them.
    pub(crate) fn column_offset(&self, column: usize) -> i64 {
        if let Content::Coordinate(_) = self.columns[column].content { self.count_from } else { 0 }
    }

    /// How many values the columns of a case with this `header` hold. A word counts as one letter if
    /// `has_short_words`, and otherwise as its greatest length.
    pub(crate) fn count_values(&self, header: &Header, has_short_words: bool) -> usize {
        let values = |column: &Column| {
            let each = match column.content {
                Content::Row(slot) => header.get(slot),
                Content::Word(..) if !has_short_words => column.quantity.max,
                _ => 1,
            };
            column.count(header).saturating_mul(each as usize)
        };
        self.columns.iter().map(values).fold(0, usize::saturating_add)
    }

    /// Whether the sides count towards a case's [volume](Case::volume). A wide grid counts by its numbers, and without a grid or a search the
    /// sides only bound any lists.
    fn has_cells(&self) -> bool {
        self.columns.is_empty()
            || self.wide.is_none() && (self.has_grid() || self.queries.is_some())
    }

    /// The highest [volume](Case::volume) of a case in the contest.
    pub(crate) fn most_volume(&self) -> usize {
        let mut header = self.least_header();
        header.sides = self.most_sides();
        header.parameters = self.parameters.iter().map(|it| it.max).collect();
        let values = self.count_values(&header, false).min(MOST_VALUES);
        (values + if self.has_cells() { self.most_cells() } else { 0 }).max(1)
    }
}

impl Case {
    /// About what its cells and columns take in memory.
    pub(crate) fn bytes(&self) -> usize {
        let entries = self.header().lists.iter().flatten();
        self.grid().size().area()
            + entries.map(|it| size_of::<Entry>() + 8 * it.len()).sum::<usize>()
    }

    /// How large the case is: its cells, and the values in its columns.
    pub(crate) fn volume(&self) -> usize {
        let values: usize = self.header().lists.iter().flatten().map(SmallVec::len).sum();
        (values + if self.shape().has_cells() { self.grid().size().area() } else { 0 }).max(1)
    }
}

impl Draft {
    /// Lets the columns follow an edit of the rest. They are cut to their counts, their values are brought
    /// within any limits that depend on others, and a wall under a listed point is opened.
    pub(crate) fn fit_columns(&mut self, shape: &Shape) {
        for (index, column) in shape.columns.iter().enumerate() {
            let mut entries = std::mem::take(&mut self.header.lists[index]);
            entries.truncate(column.count(&self.header));
            let width = column.width().map_or(usize::MAX, |slot| self.header.get(slot) as usize);
            let is_tied = column.bounds.iter().any(Option::is_some)
                || matches!(column.content, Content::Coordinate(_));
            let facts = self.facts(shape);
            for (item, entry) in entries.iter_mut().enumerate() {
                entry.truncate(width);
                if column.is_a_word() {
                    entry.truncate(*column.range(&facts, [item, 0]).end() as usize);
                } else if is_tied {
                    for (position, value) in entry.iter_mut().enumerate() {
                        let (least, most) = column.range(&facts, [item, position]).into_inner();
                        *value = (*value).clamp(least, most);
                    }
                }
            }
            self.header.lists[index] = entries;
        }
        for place in Vec::from_iter(self.facts(shape).listed_places().map(|(_, place)| place)) {
            let cell = self.grid.cells_mut().get_mut(place).filter(|it| shape.is_wall(**it));
            cell.into_iter().for_each(|cell| *cell = shape.open);
        }
        // Two cases that print alike must be equal, so all numbers under symbols are the same.
        if let Some(column) = shape.wide {
            let numbers = self.header.lists[column].iter_mut().flatten();
            for (number, _) in numbers.zip(self.grid.cells()).filter(|it| *it.1 != shape.open) {
                *number = shape.columns[column].quantity.simplest();
            }
        }
    }
}

impl Header {
    /// Takes each point `to` another place, those of the lists too.
    pub(crate) fn move_points(&mut self, shape: &Shape, to: impl Fn(Coordinates) -> Coordinates) {
        self.points.iter_mut().for_each(|point| *point = to(*point));
        for point in &shape.listed_points {
            for item in 0..self.lists[point.columns[0]].len() {
                let at = to(Facts::new(shape, self, &[]).listed_point(point, item));
                self.set_listed_point(shape, point, item, at);
            }
        }
    }

    pub(crate) fn set_listed_point(
        &mut self,
        shape: &Shape,
        point: &ListedPoint,
        item: usize,
        at: Coordinates,
    ) {
        for &column in &point.columns {
            if let Content::Coordinate(axis) = shape.columns[column].content {
                self.lists[column][item][0] = at[axis] as i64;
            }
        }
    }

    /// Keeps only these items of each list that `count` counts, and only these numbers of each such row.
    pub(crate) fn select(&mut self, shape: &Shape, count: Slot, kept: &[usize]) {
        fn chosen<T: Clone, All: FromIterator<T>>(all: &[T], kept: &[usize]) -> All {
            kept.iter().filter_map(|&index| all.get(index).cloned()).collect()
        }
        for (column, entries) in shape.columns.iter().zip(&mut self.lists) {
            if column.items == Some(count) {
                *entries = chosen(entries, kept);
            }
            let is_as_long_as_it = |end: &Option<Expression>| {
                end.as_ref().is_some_and(|it| it.tree == Node::Name(Name::Slot(count)))
            };
            if column.width() == Some(count)
                || column.is_a_word() && column.bounds.iter().all(is_as_long_as_it)
            {
                entries.iter_mut().for_each(|entry| *entry = chosen(entry, kept));
            }
        }
    }
}

/// Holds the columns of `header` to their counts and to `limits`.
pub(super) fn within(shape: &Shape, header: &Header, limits: Limits) -> Result<(), InputError> {
    for (index, (column, entries)) in shape.columns.iter().zip(&header.lists).enumerate() {
        let quantity = shape.written_column(index, header.sides);
        let width = column.width().map_or(1, |slot| header.get(slot) as usize);
        let offset = shape.column_offset(index);
        if entries.len() != column.count(header)
            || !column.is_a_word() && entries.iter().any(|entry| entry.len() != width)
        {
            let message = format!("{} has too few or too many values", quoted(&quantity.name));
            return Err(InputError::new(ErrorKind::WrongCount, message));
        }
        for entry in entries {
            let length = [entry.len() as i64];
            for &value in if column.is_a_word() { &length[..] } else { entry } {
                quantity.check(i128::from(value) + i128::from(offset), limits)?;
            }
        }
    }
    Ok(())
}
