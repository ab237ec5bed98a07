//! How much an engine may spend on a case, so that a large one is refused and not waited for.

use super::rules::{By, Move, Rulebook};
use crate::model::expression::{Bindings, Expression, Name, Node};
use crate::model::{Facts, Failure, Refusal};

/// An amount of search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Effort {
    pub(crate) states: u64,
    /// Each cell that a move tries or passes counts as one.
    pub(crate) moves: u64,
}

/// What an engine tries even on a case that could be far beyond it. Rules often allow many more
/// states than a walker reaches, and this much takes a few hundredths of a second.
pub(crate) const LEAST: Effort = Effort { states: 1 << 18, moves: 1 << 21 };

impl Effort {
    /// An upper bound for a search of every state of a case.
    pub(crate) fn at_most(rules: &Rulebook, facts: &Facts<'_>) -> Result<Self, Failure> {
        Self::of_all_planes(rules, facts, moves_in_one_plane)
    }

    /// An estimate for a search that takes twins, runs and squares whole, and not cell by cell.
    pub(crate) fn with_shortcuts(rules: &Rulebook, facts: &Facts<'_>) -> Result<Self, Failure> {
        Self::of_all_planes(rules, facts, |one, facts| {
            let cells = facts.cells.len() as u64;
            let reads_the_cell =
                || one.uses(|name| matches!(name, Name::Here | Name::Place | Name::Coordinate(_)));
            let reads_the_offset = || one.uses(|it| matches!(it, Name::Dir | Name::Dr | Name::Dc));
            let is_short = |end: usize| matches!(one.length[end].tree, Node::Number(..=1));
            let offsets = one.by.count(facts)?;
            Ok(match one.by {
                By::Stay | By::Twin => cells,
                _ if !is_short(0) || reads_the_cell() => moves_in_one_plane(one, facts)?,
                // One word holds the ends of 64 offsets.
                By::Square(_) if is_short(1) && !reads_the_offset() => cells * offsets.div_ceil(64),
                _ => cells * offsets,
            })
        })
    }

    fn of_all_planes(
        rules: &Rulebook,
        facts: &Facts<'_>,
        moves_in_one_plane: fn(&Move, &Facts<'_>) -> Result<u64, Failure>,
    ) -> Result<Self, Failure> {
        let bounds = rules.bounds(facts)?;
        let mut moves = 0_u64;
        for one in &rules.moves {
            moves = moves.saturating_add(moves_in_one_plane(one, facts)?);
        }
        let [states, moves] =
            [facts.cells.len() as u64, moves].map(|it| it.saturating_mul(bounds.memories()));
        Ok(Self { states, moves })
    }

    /// The refusal of an engine with this `limit`, if the effort is beyond it.
    pub(crate) fn refusal(self, limit: Self) -> Option<Refusal> {
        let states = Refusal::past(limit.states, self.states).err();
        states.or((self.moves > limit.moves)
            .then_some(Refusal::TooManyMoves { moves: self.moves, limit: limit.moves }))
    }
}

/// An upper bound for the tries of one kind of move from all cells, with one value of the memory.
fn moves_in_one_plane(one: &Move, facts: &Facts<'_>) -> Result<u64, Failure> {
    let cells = facts.cells.len() as u64;
    // The value on one symbol, if nothing else about the walker bears on it.
    let on_symbol = |expression: &Expression, place: usize| {
        let varies = |name| matches!(name, Name::Place | Name::Coordinate(_) | Name::Memory(_));
        let bound = Bindings { place, there: facts.value(place), ..Bindings::default() };
        (!expression.tree.uses(varies)).then(|| expression.value(facts, &bound).ok()).flatten()
    };
    let present = || {
        let all = facts.shape.symbols.iter().map(|symbol| facts.occurrences(symbol.value));
        all.filter_map(|it| Some((it.first?, it.count as u64)))
    };
    let longest_side = facts.header.sides.into_iter().max().unwrap_or(1) as i64;
    let length = |place| {
        on_symbol(&one.length[1], place).map_or(longest_side, |it| it.clamp(1, longest_side)) as u64
    };
    Ok(match &one.by {
        By::Stay => cells,
        By::Twin => {
            let is_barred =
                |place| one.condition.as_ref().and_then(|it| on_symbol(it, place)) == Some(0);
            present()
                .map(|(place, count)| if is_barred(place) { count } else { count * count })
                .sum()
        }
        by if one.length[1].tree.uses(|name| name == Name::Here) => by
            .count(facts)?
            .saturating_mul(present().map(|(place, count)| count * length(place)).sum()),
        by => by.count(facts)?.saturating_mul(cells * length(0)),
    })
}

/// What is left of an effort, and the refusal that running out of it brings.
#[derive(Debug)]
pub(crate) struct Budget {
    left: Effort,
    refusal: Refusal,
}

impl Budget {
    /// The budget of an engine with this `limit`. If the case could pass that, it gets only
    /// [`LEAST`].
    pub(crate) fn new(limit: Effort, rules: &Rulebook, facts: &Facts<'_>) -> Result<Self, Failure> {
        Ok(match Effort::at_most(rules, facts)?.refusal(limit) {
            Some(refusal) => Self { left: LEAST, refusal },
            None => Self::of(limit),
        })
    }

    /// A budget of all of `limit`, whatever the case.
    pub(crate) fn of(limit: Effort) -> Self {
        Self {
            left: limit,
            refusal: Refusal::TooLarge { states: limit.states + 1, limit: limit.states },
        }
    }

    #[inline]
    pub(crate) fn spend_states(&mut self, states: u64) -> Result<(), Failure> {
        self.left.states = self.left.states.checked_sub(states).ok_or(self.refusal)?;
        Ok(())
    }

    #[inline]
    pub(crate) fn spend_moves(&mut self, moves: u64) -> Result<(), Failure> {
        self.left.moves = self.left.moves.checked_sub(moves).ok_or(self.refusal)?;
        Ok(())
    }

    /// Refuses a move with so many offsets that trying them once would use up the budget.
    pub(crate) fn afford_offsets(
        &self,
        rules: &Rulebook,
        facts: &Facts<'_>,
    ) -> Result<(), Failure> {
        let mut offsets = 0;
        for one in &rules.moves {
            offsets += one.by.count(facts)?;
        }
        if offsets > self.left.moves { Err(self.refusal.into()) } else { Ok(()) }
    }
}
