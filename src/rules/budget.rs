//! How much an engine may spend on a case, so that a large one is refused and not waited for.

use crate::model::expression::{Bindings, Expression, Name, Node};
use crate::model::{Facts, Failure, Refusal};
use crate::rules::{By, Move, Rulebook};

/// An amount of search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Effort {
    pub(crate) states: u64,
    /// Each cell that a move tries or passes counts as one.
    pub(crate) moves: u64,
}

/// What an engine tries even on a case that could be far beyond it. Rules often allow many more
/// states than a walker reaches, and this much takes a few hundredths of a second.
pub(crate) const MINIMUM_BUDGET: Effort = Effort { states: 1 << 18, moves: 1 << 21 };

impl Effort {
    /// An upper bound for a search of every state of a case. The moves are those of all its queries.
    pub(crate) fn at_most(rules: &Rulebook, facts: &Facts<'_>) -> Result<Self, Failure> {
        Self::of_all_planes(rules, facts, moves_in_one_plane)
    }

    /// An estimate for a search that takes twins, runs and squares whole, and not cell by cell.
    pub(crate) fn with_shortcuts(rules: &Rulebook, facts: &Facts<'_>) -> Result<Self, Failure> {
        Self::of_all_planes(rules, facts, |one, facts| {
            let cells = facts.cells.len() as u64;
            let is_short = |end: usize| matches!(one.length[end].tree, Node::Number(..=1));
            let offsets = one.by.count(facts)?;
            Ok(match one.by {
                By::Stay | By::Twin => cells,
                _ if !is_short(0) || one.uses(Name::is_of_the_cell) => {
                    moves_in_one_plane(one, facts)?
                }
                // One word holds the ends of 64 offsets.
                By::Square(_) if is_short(1) && !one.uses(Name::is_of_the_offset) => {
                    cells * offsets.div_ceil(64)
                }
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
        Ok(Self { states, moves: moves.saturating_mul(facts.queries().max(1) as u64) })
    }

    /// What is left of this effort for one of a case's queries, each of which first goes over the cells.
    pub(crate) fn of_one_query(self, facts: &Facts<'_>) -> Self {
        match facts.queries() as u64 {
            0 | 1 => self,
            queries => Self {
                moves: (self.moves / queries).saturating_sub(facts.cells.len() as u64),
                ..self
            },
        }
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
        let varies = |name| match name {
            Name::Here | Name::There => facts.shape.wide.is_some(),
            name => matches!(name, Name::Place | Name::Coordinate(_) | Name::Memory(_)),
        };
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

/// What is left of an effort, and the refusals that running out of it brings.
#[derive(Debug)]
pub(crate) struct Budget {
    left: Effort,
    out_of_states: Refusal,
    out_of_moves: Refusal,
}

impl Budget {
    /// The budget of an engine with this `limit`. If the case could pass that, it gets only
    /// [`MINIMUM_BUDGET`].
    pub(crate) fn new(limit: Effort, rules: &Rulebook, facts: &Facts<'_>) -> Result<Self, Failure> {
        Ok(Self::for_estimate(limit, Effort::at_most(rules, facts)?, facts))
    }

    /// The same for an engine that has its own `estimate` of the case.
    pub(crate) fn for_estimate(limit: Effort, estimate: Effort, facts: &Facts<'_>) -> Self {
        match estimate.refusal(limit) {
            Some(refusal) => Self {
                left: MINIMUM_BUDGET.of_one_query(facts),
                out_of_states: refusal,
                out_of_moves: refusal,
            },
            None => Self::of(limit),
        }
    }

    /// A budget of all of `limit`, whatever the case.
    pub(crate) fn of(limit: Effort) -> Self {
        Self {
            left: limit,
            out_of_states: Refusal::TooLarge { states: limit.states + 1, limit: limit.states },
            out_of_moves: Refusal::OutOfMoves { limit: limit.moves },
        }
    }

    #[inline]
    pub(crate) fn spend_states(&mut self, states: u64) -> Result<(), Failure> {
        self.left.states = self.left.states.checked_sub(states).ok_or(self.out_of_states)?;
        Ok(())
    }

    #[inline]
    pub(crate) fn spend_moves(&mut self, moves: u64) -> Result<(), Failure> {
        self.left.moves = self.left.moves.checked_sub(moves).ok_or(self.out_of_moves)?;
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
        if offsets > self.left.moves { Err(self.out_of_moves.into()) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::derived::naive::{Interpreter, State};
    use crate::engines::derived::tests::maze_file;

    /// Ten cells, of which three are `k` and four are open.
    const CASE: &str = "2 5\nS.kk.\n#k..G";

    #[test]
    fn each_kind_of_move_is_estimated_cell_by_cell_and_with_shortcuts() {
        for (one, at_most, with_shortcuts) in [
            ("", 40, 40),
            ("by = 'stay'", 10, 10),
            ("by = 'twin'", 28, 10),
            ("by = 'twin'\nif = \"here == 'k'\"", 16, 10),
            ("by = 'twin'\nif = \"there == 'k'\"", 16, 10),
            ("by = 'twin'\nif = 'row'", 28, 10),
            ("length = [1, 3]", 120, 40),
            ("length = [2, 3]", 120, 120),
            ("length = [1, 99]", 200, 40),
            ("length = [1, 'row']", 200, 200),
            ("length = [1, \"here == 'k' ? 3 : 1\"]", 64, 64),
            ("by = 'square 2'", 140, 10),
            ("by = 'square 2'\ncost = 'dir'", 140, 140),
            ("by = 'square 2'\nlength = [1, 2]", 280, 140),
        ] {
            let (file, rules) = maze_file(&format!(
                "goal = 0\nmemory = {{ a = [0, 2], b = [1, 2] }}\n[[move]]\n{one}"
            ));
            let case = &file.parse_cases(CASE).unwrap()[0];
            let efforts = [Effort::at_most, Effort::with_shortcuts]
                .map(|of| of(&rules, &case.facts()).unwrap());
            assert_eq!(
                efforts,
                [at_most, with_shortcuts].map(|moves| Effort { states: 60, moves: 6 * moves }),
                "{one}"
            );
        }
    }

    #[test]
    fn a_limit_may_be_reached_but_not_passed() {
        let limit = Effort { states: 2, moves: 3 };
        let refusal = |states, moves| Effort { states, moves }.refusal(limit);
        assert_eq!([refusal(2, 3), refusal(0, 0)], [None; 2]);
        assert_eq!(refusal(2, 4), Some(Refusal::TooManyMoves { moves: 4, limit: 3 }));
        let mut budget = Budget::of(limit);
        assert_eq!([budget.spend_states(2), budget.spend_moves(3)], [Ok(()), Ok(())]);
        assert_eq!(budget.spend_states(1).err(), refusal(3, 0).map(Failure::from));
        assert_eq!(budget.spend_moves(1), Err(Refusal::OutOfMoves { limit: 3 }.into()));
    }

    #[test]
    fn each_offset_and_each_further_cell_of_a_run_is_paid_for() {
        let (file, rules) = maze_file("goal = 0\n[[move]]\nlength = [1, 9]");
        let case = &file.parse_cases(CASE).unwrap()[0];
        let (facts, start) = (case.facts(), State { place: 0, memory: Default::default() });
        let budget = |moves| Budget::of(Effort { states: 1, moves });
        assert!(Interpreter::new(&rules, &facts, &budget(3)).is_err());
        let interpreter = Interpreter::new(&rules, &facts, &budget(4)).unwrap();
        let suffices =
            |moves| interpreter.moves(&start, 0, &mut budget(moves), &mut Vec::new()).is_ok();
        assert_eq!([6, 7].map(suffices), [false, true]);
    }
}
