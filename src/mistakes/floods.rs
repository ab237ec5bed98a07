//! Regions as programs find them: by a flood from each goal cell that no earlier flood has come to.
//!
//! Every mutant of a puzzle with regions floods. So one that lacks a move counts as a program without that
//! move would, and not as the definition of a region does.

use std::collections::VecDeque;

use super::search::Survey;
use super::search_flaws::SearchFlaw;
use super::{Alteration, Mutants};
use crate::engines::derived::Solution;
use crate::engines::derived::naive::Interpreter;
use crate::model::{Facts, Failure};
use crate::rules::budget::Budget;
use crate::rules::{Find, Rulebook};

impl Mutants<'_> {
    pub(super) fn alter_the_flood(&mut self) {
        let flaws = [
            (
                "one way floods",
                SearchFlaw::None,
                "It puts all that a cell leads to in its region, though no move may lead back.",
            ),
            (
                "lone cells missed",
                SearchFlaw::LoneCellsMissed,
                "It overlooks a region of a single cell.",
            ),
            (
                "marked when popped",
                SearchFlaw::MarkedWhenPopped,
                "It marks a cell only when it leaves the queue, and so counts some twice.",
            ),
            ("first region only", SearchFlaw::FirstStart, "It stops after the first region."),
            ("last region only", SearchFlaw::LastStart, "It keeps only the last region."),
            (
                "sizes add up",
                SearchFlaw::SizesAddUp,
                "It does not count from 0 again for each region.",
            ),
        ];
        // The others make no difference to a count of regions, or the same as another.
        let kept = if self.rules.find == Find::Regions { 2 } else { flaws.len() };
        for (name, flaw, mistake) in flaws.into_iter().take(kept) {
            self.add(name, mistake, Alteration::Search(flaw));
        }
    }
}

/// Floods the case. In place of its cost, each cell gets the number of its flood.
pub(super) fn survey(
    rules: &Rulebook,
    facts: &Facts<'_>,
    flaw: SearchFlaw,
    mut budget: Budget,
) -> Result<Survey, Failure> {
    let (interpreter, cells) = (Interpreter::new(rules, facts, &budget)?, facts.cells.len());
    let (mut floods, mut sizes, mut arrivals) = (vec![None; cells], Vec::new(), Vec::new());
    let mut work = cells as u64;
    for first in 0..cells {
        let Some(start) = interpreter.start_at(first)?.filter(|_| floods[first].is_none()) else {
            continue;
        };
        let (number, mut size, mut queue) = (Some(sizes.len() as i64), 0, VecDeque::from([start]));
        while let Some(state) = queue.pop_front() {
            floods[state.place] = number;
            size += usize::from(interpreter.is_goal(state.place, &[])?);
            budget.spend_states(1)?;
            interpreter.moves(&state, 0, &mut budget, &mut arrivals)?;
            work += 1 + arrivals.len() as u64;
            for next in arrivals.drain(..).map(|it| it.state) {
                if floods[next.place].is_none() {
                    floods[next.place] = number.filter(|_| flaw != SearchFlaw::MarkedWhenPopped);
                    queue.push_back(next);
                }
            }
        }
        sizes.push(size);
    }
    match flaw {
        SearchFlaw::FirstStart => sizes.truncate(1),
        SearchFlaw::LastStart => sizes = Vec::from_iter(sizes.pop()),
        SearchFlaw::SizesAddUp => sizes = vec![sizes.iter().sum()],
        SearchFlaw::LoneCellsMissed => sizes.retain(|&size| size > 1),
        _ => {}
    }
    let (answer, states) =
        (Solution::of_regions(rules.find, sizes).answer, floods.iter().flatten().count());
    Ok(Survey { answer, states, costs: floods, work, ..Survey::default() })
}
