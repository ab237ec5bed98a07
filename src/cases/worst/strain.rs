//! The search for the cases that make a program's answer, queue, recursion and work largest.
//!
//! Every [`Layout`] is tried on a small grid, where a search of all states is quick. The best for each
//! quantity is then built at the full size. Where the full size is small itself, generated cases compete
//! too, and the best is edited for as long as that helps.

use std::cmp::Reverse;

use super::{LargestCases, is_legal};
use crate::cases::climb::{Edits, climb};
use crate::cases::recipe::{Ground, Layout, Workshop, weight};
use crate::model::{Answer, Case, Score};
use crate::support::parallel;
use crate::support::random::Random;

/// The longest side of the grid on which layouts are compared, and its most layers.
const TRIAL_SIDE: usize = 40;
const TRIAL_LAYERS: usize = 3;

/// Cases are compared until their searches have settled this many states in all.
const MOST_STATES: u64 = 1 << 22;

/// The generated cases that compete, and the work of a climb from the best case.
const GENERATED: u64 = 24;
const CLIMB_WORK: u64 = 600_000;

/// A quantity: the name of its file, its value in a search, and the ground that stands in if the puzzle
/// has no walker to search with.
type Quantity = (&'static str, fn(&Answer) -> Option<u64>, Ground);

const QUANTITIES: [Quantity; 4] = [
    ("answer", |it| it.number()?.try_into().ok(), Ground::Corridor(5)),
    ("work", |it| Some(it.census?.states), Ground::WalledOff),
    ("queue", |it| Some(it.census?.widest), Ground::Tree),
    ("depth", |it| Some(it.census?.levels), Ground::Corridor(0)),
];

impl LargestCases {
    /// Open ground from corner to corner, and the worst case that is found for each quantity. Each comes
    /// after its name. A puzzle with champions needs none.
    pub(crate) fn strained(&self) -> Vec<(&'static str, Case)> {
        let (puzzle, shape) = (self.first.puzzle(), self.first.shape());
        if !puzzle.champions.is_empty() || shape.enclosed {
            return Vec::new();
        }
        let (shop, sides) = (Workshop::new(&self.generator), self.first.header().sides);
        let layouts = Layout::all(shape);
        let trials = self.trials(&shop, &layouts);
        let worst = |index: u64| {
            let Some(&(name, value, usual)) = QUANTITIES.get(index as usize) else {
                return Some(("corner-to-corner", shop.lay_out(layouts[0], sides)?));
            };
            let mut ranked = Vec::from_iter(trials.iter().filter(|it| value(&it.answer).is_some()));
            ranked.sort_by_key(|it| Reverse(value(&it.answer)));
            let at_full_size = |trial: &&Trial| match trial.layout {
                Some(layout) => shop.lay_out(layout, sides),
                None => Some(self.climbed(&trial.case, value)),
            };
            let case = ranked.iter().take(3).find_map(at_full_size).or_else(|| {
                // The answer is likely to be highest with the last symbol, which in a range costs most.
                let mut alike = layouts.iter().filter(|it| it.ground == usual && it.is_raised);
                let filled = alike.clone().nth(1).filter(|_| name == "answer");
                filled.into_iter().chain(alike.next()).find_map(|&it| shop.lay_out(it, sides))
            });
            Some((name, case?))
        };
        let mut found = parallel::collect(parallel::cores(), QUANTITIES.len() as u64 + 1, worst);
        found.rotate_right(1);
        let mut cases: Vec<(_, Case)> = Vec::new();
        for (name, case) in found.into_iter().flatten() {
            cases.extend(cases.iter().all(|it| it.1 != case).then_some((name, case)));
        }
        cases
    }

    /// The cases that compete, with their searches.
    fn trials(&self, shop: &Workshop, layouts: &[Layout]) -> Vec<Trial> {
        let sides = self.first.header().sides;
        // Rules with many states to a cell get a smaller grid.
        let side = (TRIAL_SIDE / weight(&self.first, sides).isqrt().isqrt()).max(TRIAL_SIDE / 2);
        let small = [sides[0].min(TRIAL_LAYERS), sides[1].min(side), sides[2].min(side)];
        let is_full = small == sides;
        let laid_out = layouts.iter().filter_map(|&layout| {
            Some((Some(layout).filter(|_| !is_full), shop.lay_out(layout, small)?))
        });
        let largest = self.generator.clone().up_to(self.first.volume()).favouring("largest");
        let generated =
            (0..if is_full { GENERATED } else { 0 }).map(|it| largest.case(self.seed, it));
        let cases = laid_out.chain(generated.filter(is_legal).map(|case| (None, case)));

        let (mut trials, mut states) = (Vec::new(), 0);
        for (layout, case) in cases.take_while(|_| self.first.puzzle().walker.is_some()) {
            // A case that the engine refuses has taken long, and those after it would too.
            let Some(answer) = survey(&case).filter(|_| states < MOST_STATES) else { break };
            states += answer.census.map_or(0, |it| it.states);
            trials.push(Trial { layout, case, answer });
        }
        trials
    }

    /// The case with the highest `value` that edits of `case` lead to.
    fn climbed(&self, case: &Case, value: fn(&Answer) -> Option<u64>) -> Case {
        let score = |case: &Case| {
            let answer = survey(case);
            let points =
                answer.as_ref().and_then(value).map(|it| it.try_into().unwrap_or(u32::MAX));
            let work = answer.and_then(|it| it.census).map_or(CLIMB_WORK, |it| 4 * it.states);
            Score { work, ..Score::of(points) }
        };
        let (edits, random) =
            (Edits::Few { most_cells: self.first.volume() }, &mut Random::seeded(self.seed, 0));
        climb(case.clone(), edits, 0, CLIMB_WORK, random, score).0
    }
}

/// A case that competes.
struct Trial {
    /// How to build it at the full size, unless it has that already.
    layout: Option<Layout>,
    case: Case,
    answer: Answer,
}

fn survey(case: &Case) -> Option<Answer> {
    case.puzzle().walker.as_ref()?.survey(&case.facts()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::generate::Generator;
    use crate::model::Puzzle;
    use crate::puzzles::shipped::Shipped;

    fn strained(puzzle: &Puzzle, name: &str) -> Case {
        let all = LargestCases::new(puzzle, &Generator::of(puzzle), usize::MAX, 1).strained();
        assert!(all.iter().all(|(_, case)| is_legal(case)));
        all.into_iter().find(|it| it.0 == name).unwrap().1
    }

    fn shipped(name: &str) -> Puzzle {
        Shipped::all().find(|it| it.name == name).unwrap().load().unwrap()
    }

    #[test]
    fn the_longest_answers_pass_what_a_short_holds() {
        for (name, least) in [("hdu-1242", 40_197), ("abc176-d", 100_000)] {
            let answer = strained(&shipped(name), "answer").answer().unwrap().number();
            assert!(answer >= Some(least), "{name}: {answer:?}");
        }
    }

    #[test]
    fn the_widest_frontier_is_wider_than_open_ground_gives() {
        let census = survey(&strained(&shipped("boj-2178"), "queue")).unwrap().census.unwrap();
        assert!(census.widest >= 256, "{census:?}");
    }

    #[test]
    fn a_puzzle_without_rules_gets_its_points_in_opposite_corners() {
        let text = "cells.wall = '#'\ninput.lines = \"rows cols k\\ngrid\\na.row a.col b.row b.col\"\n\
                    input.limits = { rows = [1, 99], cols = [1, 77], k = [0, 5] }";
        let case = strained(&text.parse().unwrap(), "corner-to-corner").to_string();
        assert!(
            case.starts_with("99 77 5\n") && case.ends_with("\n1 1 99 77\n") && !case.contains('#')
        );
    }
}
