//! The ways to make a file of cases simpler.

use std::ops::Range;

use super::edits::{self, Edit, halvings};
use super::lists;
use crate::cases::sweep::Sweep;
use crate::model::{Case, Puzzle, within_sums};

/// The kinds of shrinking step. [`PASSES`] tries those that gain most first.
#[derive(Clone, Copy)]
pub(super) enum Pass {
    /// Drops cases near the ends of the file. A long file has too many ways to lose cases to try
    /// them all at first.
    DropEnds,
    /// Replaces cases with the smallest one, for faults that need many earlier cases but none in
    /// particular.
    BlankCases,
    /// Drops the items of lists, the numbers of rows, and letters.
    DropItems,
    /// Drops layers, rows or columns.
    DropLines,
    /// Opens cells.
    Clear,
    Parameters,
    /// Lowers the values in lists, rows and words.
    Values,
    /// Makes the grid simpler and lowers a parameter to match.
    Coupled,
    /// Replaces symbols with simpler ones.
    Symbols,
    /// Moves markers and points towards the top left.
    Move,
    DropCases,
    /// Makes two edits at once, for files where each alone loses the failure.
    Combined,
    /// Tries every tiny case in place of a larger one, since edits may not lead to the one that
    /// fails.
    Smallest,
}

pub(super) const PASSES: [Pass; 13] = [
    Pass::DropEnds,
    Pass::BlankCases,
    Pass::DropItems,
    Pass::DropLines,
    Pass::Clear,
    Pass::Parameters,
    Pass::Values,
    Pass::Coupled,
    Pass::Symbols,
    Pass::Move,
    Pass::DropCases,
    Pass::Combined,
    Pass::Smallest,
];

pub(super) enum Step {
    DropCases(Range<usize>),
    /// Replaces these cases with this one, the smallest there is.
    BlankCases(Range<usize>, Case),
    /// Replaces the case with this index.
    Replace(usize, Case),
    /// Makes one or two edits to the case with this index.
    Edit(usize, Edit, Option<Edit>),
}

type Pairs<'a> = Box<dyn Iterator<Item = (Edit, Edit)> + 'a>;

pub(super) fn steps(pass: Pass, cases: &[Case]) -> Vec<Step> {
    let parts = halvings(cases.len()).filter(|part| part.len() < cases.len());
    let is_near_an_end =
        |part: &Range<usize>| part.start.min(cases.len() - part.end) < 4 * part.len();
    // Dropping either of two equal neighbours leaves the same file.
    let repeats = |part: &Range<usize>| cases[..part.start].ends_with(&cases[part.clone()]);
    let each = cases.iter().enumerate().rev();
    let edits = |edits: fn(&Case) -> Vec<Edit>| {
        let steps = each.clone().flat_map(|(index, case)| {
            edits(case).into_iter().map(move |edit| Step::Edit(index, edit, None))
        });
        steps.take(MOST_STEPS).collect()
    };
    let pairs = |pairs: fn(&Case) -> Pairs<'_>| {
        let steps = each.clone().flat_map(|(index, case)| {
            pairs(case).map(move |(first, second)| Step::Edit(index, first, Some(second)))
        });
        steps.take(MOST_STEPS).collect()
    };
    match pass {
        Pass::DropEnds => parts.filter(is_near_an_end).map(Step::DropCases).collect(),
        Pass::DropCases => parts
            .filter(|part| !is_near_an_end(part) && !repeats(part))
            .map(Step::DropCases)
            .collect(),
        Pass::BlankCases => {
            let smallest = (cases.len() > 1).then(|| tiny(cases[0].puzzle()).next()).flatten();
            parts.filter_map(|part| Some(Step::BlankCases(part, smallest.clone()?))).collect()
        }
        Pass::DropItems => {
            edits(|case| lists::drops(case).take(MOST_STEPS).map(Edit::List).collect())
        }
        Pass::Values => {
            edits(|case| lists::lowerings(case).take(MOST_STEPS).map(Edit::List).collect())
        }
        Pass::DropLines => edits(edits::line_drops),
        Pass::Clear => edits(|case| {
            halvings(case.grid().size().area()).take(MOST_STEPS).map(Edit::Clear).collect()
        }),
        Pass::Parameters => edits(|case| edits::lower_parameters(case).collect()),
        Pass::Symbols => edits(|case| edits::simpler_symbols(case).take(MOST_STEPS).collect()),
        Pass::Move => edits(|case| edits::moves(case).take(MOST_STEPS).collect()),
        Pass::Smallest => {
            let smaller = |(index, case): (usize, &Case)| {
                let (area, volume) = (case.grid().size().area(), case.volume());
                tiny(case.puzzle())
                    .take_while(move |tiny| tiny.grid().size().area() <= area)
                    .filter(move |tiny| tiny.volume() < volume)
                    .map(move |tiny| Step::Replace(index, tiny))
            };
            each.take(2).flat_map(smaller).collect()
        }
        Pass::Coupled => pairs(|case| Box::new(edits::coupled(case))),
        Pass::Combined => pairs(|case| Box::new(edits::combined(case))),
    }
}

/// The smallest cases of the puzzle, as many as are quick to try.
fn tiny(puzzle: &Puzzle) -> impl Iterator<Item = Case> + use<> {
    // Where a file holds one case, each try costs one run of the program.
    Sweep::within(puzzle, if puzzle.shape().most_cases == 1 { 300 } else { 3000 }).into_cases()
}

/// The most steps in one pass. Only long files, and grids beyond the contests' limits, reach it.
const MOST_STEPS: usize = 1 << 15;

impl Step {
    /// `None` if the result would be illegal, or no simpler.
    pub(super) fn apply(&self, cases: &[Case]) -> Option<Vec<Case>> {
        self.result(cases).filter(|cases| within_sums(cases) == cases.len())
    }

    fn result(&self, cases: &[Case]) -> Option<Vec<Case>> {
        match self {
            Self::DropCases(range) => Some([&cases[..range.start], &cases[range.end..]].concat()),
            Self::BlankCases(range, smallest) => {
                let mut blanked = cases.to_vec();
                let larger = |case: &&mut Case| case.volume() > smallest.volume();
                blanked[range.clone()]
                    .iter_mut()
                    .filter(larger)
                    .for_each(|case| case.clone_from(smallest));
                Some(blanked).filter(|blanked| blanked != cases)
            }
            Self::Replace(index, case) => Some(replaced(cases, *index, case.clone())),
            Self::Edit(index, first, second) => {
                let edits = std::iter::once(first).chain(second);
                Some(replaced(cases, *index, edits::apply(edits, &cases[*index])?))
            }
        }
    }
}

fn replaced(cases: &[Case], index: usize, case: Case) -> Vec<Case> {
    [&cases[..index], &[case], &cases[index + 1..]].concat()
}
