//! The ways in which a search goes wrong although its rules are right.

use super::{Alteration, Mutants};
use crate::model::expression::Node;
use crate::rules::Find;
use crate::support::text::quoted;

/// How a [`search`](super::search) departs from Dijkstra's, or a [flood](super::floods) from a right one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SearchFlaw {
    None,
    /// First in, first out, and a state keeps the cost at which it was first pushed.
    PlainQueue,
    /// Cheapest first, but a state keeps the cost at which it was first pushed.
    MarkedWhenPushed,
    DepthFirst,
    /// The visited set lacks the variable with this index, or all of them.
    VisitedWithout(Option<usize>),
    /// A state that costs more than another in its cell is dropped.
    PrunedByCell,
    /// A move of several cells ends at the first that has been visited.
    StopsAtVisited,
    GoalWhenPushed,
    /// A start is not tested for a goal, and gets no cost until a move leads back to it.
    StartIsNoGoal,
    FirstStart,
    LastStart,
    FirstGoal,
    LastGoal,
    /// With `farthest`, goals that are out of reach do not count.
    UnreachedIgnored,
    HazardLate,
    HazardEarly,
    FirstSource,
    LastSource,
    HazardWhereNever,
    HazardSparesGoal,
    /// A flood marks a cell when it takes it from its queue, and counts it each time.
    MarkedWhenPopped,
    /// The size of a region is not begun afresh.
    SizesAddUp,
    /// A region needs two cells.
    LoneCellsMissed,
}

impl SearchFlaw {
    /// Whether a state that is waiting can still get a lower cost.
    pub(super) fn relaxes(self) -> bool {
        !matches!(self, Self::PlainQueue | Self::MarkedWhenPushed | Self::DepthFirst)
    }
}

impl Mutants<'_> {
    pub(super) fn alter_the_search(&mut self) {
        let rules = self.rules;
        let mut add = |name: &str, flaw, mistake: &str| {
            self.add(name, mistake, Alteration::Search(flaw));
        };
        if !rules.memory.is_empty() {
            let names =
                Vec::from_iter(rules.memory.iter().map(|it| quoted(&it.name))).join(" and ");
            let mistake = format!("Its visited set holds only the cell, without {names}.");
            add("visited by cell", SearchFlaw::VisitedWithout(None), &mistake);
            let mistake = format!(
                "It keeps only the cheapest way into a cell, though a dearer one may have a better value of {names}."
            );
            add("pruned by cell", SearchFlaw::PrunedByCell, &mistake);
        }
        for (index, variable) in rules.memory.iter().enumerate().filter(|_| rules.memory.len() > 1)
        {
            let (name, flaw) = (&variable.name, SearchFlaw::VisitedWithout(Some(index)));
            let mistake = format!("Its visited set lacks {}.", quoted(name));
            add(&format!("visited without {name}"), flaw, &mistake);
        }
        if rules.moves.iter().any(|one| one.cost.tree != Node::Number(1)) {
            let mistake = "It searches with a plain queue, though the moves differ in cost.";
            add("plain queue", SearchFlaw::PlainQueue, mistake);
            let mistake =
                "It marks a state when it is pushed, and misses a cheaper way found later.";
            add("marked when pushed", SearchFlaw::MarkedWhenPushed, mistake);
            let mistake = "It stops when a goal is pushed, though a cheaper way may still come.";
            add("goal when pushed", SearchFlaw::GoalWhenPushed, mistake);
        }
        if rules.moves.iter().any(|one| one.length[0].tree != one.length[1].tree) {
            let mistake = "It ends a long move at the first cell that it has visited before.";
            add("stops at visited", SearchFlaw::StopsAtVisited, mistake);
        }
        let mistake = "It searches depth first, and keeps the first way that it finds to a cell.";
        add("depth first", SearchFlaw::DepthFirst, mistake);
        let mistake = match rules.find {
            Find::Distances => {
                "It gives a cell its cost only after a move, and so none to a start."
            }
            _ => "It tests for a goal only after a move, and misses a start that is one.",
        };
        add("start is no goal", SearchFlaw::StartIsNoGoal, mistake);

        for (end, start, goal) in [
            ("first", SearchFlaw::FirstStart, SearchFlaw::FirstGoal),
            ("last", SearchFlaw::LastStart, SearchFlaw::LastGoal),
        ] {
            let mistake =
                format!("It starts only from the {end} cell where {} holds.", rules.start);
            add(&format!("{end} start only"), start, &mistake);
            if rules.find == Find::Nearest {
                let mistake =
                    format!("It heads only for the {end} cell where {} holds.", rules.goal);
                add(&format!("{end} goal only"), goal, &mistake);
            }
        }
        if rules.find == Find::Farthest {
            let mistake = format!("It overlooks unreached cells where {} holds.", rules.goal);
            add("unreached ignored", SearchFlaw::UnreachedIgnored, &mistake);
        }
    }
}
