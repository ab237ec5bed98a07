//! New prices that slope towards the goal, which turn Dijkstra's search into A*.
//!
//! A level of a breadth-first search is a thin line, which has few cells in any word. Let *ground*
//! be the rows, columns and layers that a move gains in the direction from the start to the goal.
//!
//! 1. Each move gets the ground that it gains off its price. A step towards the goal is then free,
//!    and floods a tile at once. All routes to the goal gain the same ground, so the best stays so.
//! 2. A move that gains more than it costs, such as a jump, would get a negative price. So each plane
//!    has a *credit*, the most that such moves can still save, and a move pays for the credit that
//!    it uses up. If they can save without end, the prices stay as they are.
//! 3. The prices are divided by their greatest common divisor, since 0 and 1 are the quick ones.
//!
//! The search then passes over states that are nearer than the goal. A mistake of the file could
//! hide in those, so every move of every plane must have been compiled.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::compiler::Compiler;
use super::program::{Action, Effect, Program, Reach};
use crate::engines::variants::mark_reached;
use crate::model::Failure;

/// A smaller case is searched sooner than its prices are changed.
pub(super) const FEWEST_CELLS: usize = 1 << 12;

/// These bound the work of compiling all planes and finding their credits.
const MOST_PLANES: u64 = 64;
const MOST_OFFSETS: usize = 1 << 12;

/// With no dearer move, no route's cost can overflow.
const HIGHEST_PRICE: i64 = 1 << 20;

/// How the levels of a search stand to the costs of the rules.
#[derive(Debug)]
pub(super) struct Tilt {
    /// The cost that level 0 stands for, which no route can beat.
    least: i64,
    /// The cost of one level.
    unit: i64,
    /// For each plane, or empty if all are 0.
    credits: Vec<i64>,
}

impl Tilt {
    /// The prices as the rules give them.
    pub(super) const NONE: Self = Self { least: 0, unit: 1, credits: Vec::new() };

    /// The cost of a route that comes to the goal in this `plane` at this `level`.
    pub(super) fn cost(&self, level: i64, plane: u32) -> i64 {
        self.least + level * self.unit + self.credits.get(plane as usize).unwrap_or(&0)
    }

    /// The last level at which a route may cost at `most` this.
    pub(super) fn last_level(&self, most: i64) -> i64 {
        most.saturating_sub(self.least).div_euclid(self.unit)
    }

    /// Changes the prices of all programs, if one start and one goal are joined by short moves.
    pub(super) fn apply(compiler: &mut Compiler<'_>, starts: &[u64]) -> Result<Self, Failure> {
        let (tiling, facts) = (compiler.board.tiling, compiler.facts);
        let only_cell = |plane: &[u64]| {
            Some(facts.coordinates(tiling.only_cell(plane)?).map(|line| line as i64))
        };
        let (Some(start), Some(goal), None, ..=MOST_PLANES) = (
            only_cell(starts),
            compiler.goals.as_ref().and_then(|goals| only_cell(goals)),
            &compiler.rules.hazard,
            compiler.bounds.memories(),
        ) else {
            return Ok(Self::NONE);
        };
        let Some(programs) = short_programs(compiler)? else { return Ok(Self::NONE) };
        let way = [0, 1, 2].map(|axis| goal[axis] - start[axis]);
        let ground = |delta: &[i64; 3]| (0..3).map(|at| delta[at] * way[at].signum()).sum::<i64>();

        // Each offset of each action: its plane, its effect, and what it costs beyond its ground.
        let mut edges = Vec::new();
        for (plane, program) in programs.iter().enumerate() {
            for Action { reach, effect, .. } in &program.actions {
                let net = |delta| (plane, effect.plane as usize, effect.price - ground(delta));
                edges.extend(offsets(reach).unwrap_or_default().iter().map(net));
            }
        }
        let Some(credits) = credits(programs.len(), &edges) else { return Ok(Self::NONE) };
        let price = |(from, to, net): (usize, usize, i64)| net + credits[from] - credits[to];
        // Without a free move nothing floods, and the actions would be split in vain.
        if edges.iter().all(|&edge| price(edge) > 0) {
            return Ok(Self::NONE);
        }
        mark_reached("file: tilt");
        let unit = edges.iter().map(|&edge| price(edge)).fold(0, gcd).max(1);

        let mut reaches = FxHashMap::default();
        for (plane, program) in programs.iter().enumerate() {
            let mut actions = Vec::new();
            for Action { from, reach, to, effect } in &program.actions {
                let mut by_price = BTreeMap::<_, Vec<_>>::new();
                for delta in &offsets(reach).unwrap_or_default() {
                    let edge = (plane, effect.plane as usize, effect.price - ground(delta));
                    by_price.entry(price(edge) / unit).or_default().push(*delta);
                }
                for (price, deltas) in by_price {
                    let reach =
                        reaches.entry(deltas).or_insert_with_key(|it| Reach::of(&tiling, it));
                    actions.push(Action {
                        from: from.clone(),
                        reach: reach.clone(),
                        to: Rc::clone(to),
                        effect: Effect { price, ..*effect },
                    });
                }
            }
            let tilted = Program::new(plane as u32, Rc::clone(&program.goals), actions, Vec::new());
            compiler.programs[plane] = Some(Rc::new(tilted));
        }
        Ok(Self { least: ground(&way) - credits[0], unit, credits })
    }
}

/// The offsets of an action that takes one of them, once.
fn offsets(reach: &Reach) -> Option<Vec<[i64; 3]>> {
    match reach {
        Reach::Cross(cross) => Some(cross.offsets()),
        Reach::Stencil(stencil) => Some(stencil.offsets.clone()),
        Reach::Square(_) | Reach::Run(_) | Reach::Twin => None,
    }
}

/// The programs of all planes, unless one has a move that is long, dear or interpreted.
fn short_programs(compiler: &mut Compiler<'_>) -> Result<Option<Vec<Rc<Program>>>, Failure> {
    let mut count = 0;
    compiler.all_programs(&mut |Action { reach, effect, .. }| {
        let Some(offsets) = offsets(reach) else { return false };
        count += offsets.len();
        count <= MOST_OFFSETS && effect.price <= HIGHEST_PRICE
    })
}

/// For each plane, the most that a chain of `edges` from it saves, unless a cycle saves something.
/// This is the search of Bellman and Ford.
fn credits(planes: usize, edges: &[(usize, usize, i64)]) -> Option<Vec<i64>> {
    let mut credits = vec![0; planes];
    for _ in 0..=planes {
        let mut is_stable = true;
        for &(from, to, net) in edges.iter().rev() {
            if credits[to] - net > credits[from] {
                (credits[from], is_stable) = (credits[to] - net, false);
            }
        }
        if is_stable {
            return Some(credits);
        }
    }
    None
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn prices_are_divided_as_far_as_all_of_them_allow() {
        assert_eq!([0, 12, 18].into_iter().fold(0, super::gcd), 6);
    }
}
