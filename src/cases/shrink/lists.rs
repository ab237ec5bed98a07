//! The ways to make the lists, words and rows of numbers of one case simpler.

use std::ops::Range;

use super::edits::halvings;
use crate::cases::generate::lists::values_of;
use crate::model::{Case, Draft, Shape, Slot};

#[derive(Clone)]
pub(super) enum ListEdit {
    /// Drops these items or numbers of all that the parameter with this index counts.
    Drop(usize, Range<usize>),
    /// In the column with this index, drops these letters of this item's word.
    DropLetters(usize, usize, Range<usize>),
    /// In the column with this index, brings these values nearer to their simplest. They are counted through
    /// all its entries.
    Lower(usize, Range<usize>, Fall),
}

/// How far a value moves towards its simplest.
#[derive(Clone, Copy)]
pub(super) enum Fall {
    /// Until it is no further than this from it.
    To(u64),
    /// By its distance divided by 2 to this power, and by 1 at least.
    Part(u32),
}

/// The edits that drop items, numbers of a row or letters, the largest drops first.
pub(super) fn drops(case: &Case) -> impl Iterator<Item = ListEdit> {
    let (shape, header) = (case.shape(), case.header());
    let counts = shape.counts();
    let items = counts.flat_map(|index| {
        halvings(header.parameters[index] as usize).map(move |part| ListEdit::Drop(index, part))
    });
    let words = (0..shape.columns.len()).filter(|&it| shape.columns[it].is_a_word());
    items.chain(words.flat_map(move |column| {
        header.lists[column].iter().enumerate().flat_map(move |(item, word)| {
            halvings(word.len()).map(move |part| ListEdit::DropLetters(column, item, part))
        })
    }))
}

/// The edits that lower values: many at once, and then each by ever smaller steps.
pub(super) fn lowerings(case: &Case) -> impl Iterator<Item = ListEdit> {
    let columns = case.header().lists.iter().enumerate();
    let roughly = columns.clone().flat_map(|(column, entries)| {
        let parts = halvings(entries.iter().flatten().count());
        let falls = [Fall::To(0), Fall::To(1), Fall::Part(1)];
        parts.flat_map(move |part| falls.map(|fall| ListEdit::Lower(column, part.clone(), fall)))
    });
    let finely = columns.flat_map(|(column, entries)| {
        entries.iter().flatten().enumerate().flat_map(move |(at, value)| {
            let powers = 2..=value.unsigned_abs().checked_ilog2().unwrap_or(0);
            let falls = [Fall::To(2), Fall::To(3)].into_iter().chain(powers.map(Fall::Part));
            falls.map(move |fall| ListEdit::Lower(column, at..at + 1, fall))
        })
    });
    roughly.chain(finely)
}

impl ListEdit {
    /// `None` if the edit would change nothing, or leave too little.
    pub(super) fn apply(&self, shape: &Shape, mut draft: Draft) -> Option<Draft> {
        match self {
            Self::Drop(index, part) => {
                let (count, all) =
                    (Slot::Parameter(*index), draft.header.parameters[*index] as usize);
                let kept = Vec::from_iter((0..part.start).chain(part.end..all));
                draft.header.select(shape, count, &kept);
                shape.set(&mut draft.header, count, kept.len() as i64);
                (kept.len() as i64 >= shape.parameters[*index].min).then_some(draft)
            }
            Self::DropLetters(column, item, part) => {
                let word = &mut draft.header.lists[*column][*item];
                word.drain(part.clone());
                (word.len() as i64 >= shape.columns[*column].quantity.min).then_some(draft)
            }
            Self::Lower(column, part, fall) => {
                let lengths = Vec::from_iter(draft.header.lists[*column].iter().map(|it| it.len()));
                let positions = lengths.into_iter().enumerate();
                let positions =
                    positions.flat_map(|(item, all)| (0..all).map(move |it| [item, it]));
                let mut has_changed = false;
                for [item, index] in positions.take(part.end).skip(part.start) {
                    let range = values_of(&shape.columns[*column], &draft, shape, [item, index]);
                    let value = &mut draft.header.lists[*column][item][index];
                    let lower = fall.of(*value, 0.clamp(*range.start(), *range.end()));
                    has_changed |= std::mem::replace(value, lower) != lower;
                }
                has_changed.then_some(draft)
            }
        }
    }
}

impl Fall {
    pub(super) fn of(self, value: i64, simplest: i64) -> i64 {
        let distance = value.abs_diff(simplest);
        let left = match self {
            Self::To(most) => distance.min(most),
            Self::Part(power) => distance.saturating_sub((distance >> power).max(1)),
        };
        if value < simplest {
            simplest.wrapping_sub_unsigned(left)
        } else {
            simplest.wrapping_add_unsigned(left)
        }
    }
}
