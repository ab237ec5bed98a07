//! The search of the commonest rules: four-way steps that cost 1, and perhaps moves to twins that do
//! too. The walker is then one [`Wave`], and the hazard another.

use std::iter;
use std::rc::Rc;

use super::board::Mask;
use super::compiler::Compiler;
use super::cross::Cross;
use super::program::{Action, Program, Reach};
use super::straight;
use super::tiling::{SIDE, Tiling, occupied};
use super::wave::Wave;
use crate::engines::derived::Solution;
use crate::engines::variants::mark_reached;
use crate::model::{COL, Failure, LAYER, ROW};
use crate::rules::Find;

/// Rules that a wave can follow.
pub(super) struct Walk {
    program: Rc<Program>,
    onto: Mask,
    /// The cells from which a move leads to their twins. A step may land on each of them.
    portals: Option<Mask>,
    gives_route: bool,
}

impl Walk {
    /// The walk that the first plane's `program` is, if it is one.
    pub(super) fn of(program: Rc<Program>, tiling: &Tiling, gives_route: bool) -> Option<Self> {
        let is_simple = |it: &Action| (it.effect.plane, it.effect.price) == (0, 1);
        if tiling.sides[LAYER] > 1
            || !program.interpreted.is_empty()
            || !program.actions.iter().all(is_simple)
        {
            return None;
        }
        let (onto, portals) = match &program.actions[..] {
            [Action { from: None, reach: Reach::Cross(Cross::ALL), to, .. }] => {
                (Rc::clone(to), None)
            }
            [
                Action { from: None, reach: Reach::Cross(Cross::ALL), to, .. },
                Action { from: Some(from), reach: Reach::Twin, .. },
            ]
            | [
                Action { from: Some(from), reach: Reach::Twin, .. },
                Action { from: None, reach: Reach::Cross(Cross::ALL), to, .. },
            ] if !gives_route && iter::zip(&**from, &**to).all(|(from, to)| from & !to == 0) => {
                (Rc::clone(to), Some(Rc::clone(from)))
            }
            _ => return None,
        };
        Some(Self { program, onto, portals, gives_route })
    }

    /// The nearest goal, if the walk can be handed to a search that heads [`straight`] for it.
    pub(super) fn straight(
        &self,
        compiler: &Compiler<'_>,
        starts: &[u64],
        is_forced: bool,
    ) -> Option<Solution> {
        let is_alone = self.portals.is_none() && compiler.rules.hazard.is_none();
        let planes = [starts, &self.program.goals, &self.onto];
        is_alone.then(|| straight::solve(compiler, planes, self.gives_route, is_forced)).flatten()
    }

    pub(super) fn run(
        self,
        compiler: &Compiler<'_>,
        starts: &[u64],
        find: Find,
    ) -> Result<Solution, Failure> {
        mark_reached("file: walk");
        let Compiler { rules, facts, allowance, ref board, .. } = *compiler;
        let tiling = &board.tiling;
        // The walker's notes are the goals that are still to be reached, and the portals.
        let mut walker = Wave::new(tiling, &self.onto, allowance)?;
        occupied(starts).for_each(|(tile, bits)| walker.start(tile, bits));
        let goals = match find {
            Find::Nearest => Rc::clone(&self.program.goals),
            _ => Rc::new(board.all_goals(&rules.goal, find)?),
        };
        walker.note(&goals);
        self.portals.iter().for_each(|portals| walker.note(portals));
        let mut distances = board.distances(find)?;
        let looks_closer = find == Find::Nearest || self.portals.is_some() || distances.is_some();

        // The fire's notes are the cells that burn.
        let mut fire = None;
        if let Some(hazard) = &rules.hazard {
            let onto = board.plane(|code| hazard.onto.contains(code));
            let fire = fire.insert(Wave::new(tiling, &onto, allowance)?);
            let from = board.plane(|code| hazard.from.contains(code));
            occupied(&from).for_each(|(tile, bits)| fire.start(tile, bits));
        }
        let labelled = if self.gives_route { tiling.len() } else { 0 };
        allowance.hold::<Label>(labelled)?;
        // Memory that is zeroed lazily would take two page faults, one to read and one to write.
        let mut labels = Vec::new();
        labels.resize(labelled, [0; 2]);

        let (mut cost, mut farthest) = (0, 0);
        let (mut hits, mut is_taken) = (Vec::new(), [false; 256]);
        while cost <= compiler.bounds.most && !walker.is_over() {
            let mut burning = &[][..];
            if let Some(fire) = &mut fire {
                spread(fire);
                // A start may be in the hazard.
                burning = if cost > 0 { &fire.tiles[..] } else { burning };
            }
            let label = label_of(cost);
            walker.advance(|tile, bits, note| {
                let bits = burning.get(tile).map_or(bits, |it| bits & !it.note.get());
                if let Some([low, high]) = labels.get_mut(tile) {
                    (*low, *high) = (*low | bits & label[0], *high | bits & label[1]);
                }
                if bits & note.get() != 0 {
                    if looks_closer {
                        hits.push((tile, bits & note.get()));
                    } else {
                        farthest = cost;
                    }
                    note.update(|it| it & !bits);
                }
                bits
            });
            while let Some((tile, bits)) = hits.pop() {
                if let Some(distances) = &mut distances {
                    tiling.cells(tile, bits).for_each(|(_, place)| distances[place] = Some(cost));
                } else if find != Find::Nearest {
                    farthest = if bits & goals[tile] == 0 { farthest } else { cost };
                } else if let Some((_, place)) = compiler.goal_among(0, tile, bits & goals[tile])? {
                    let route = self.gives_route.then(|| retrace(tiling, &labels, place, cost));
                    return Ok(Solution { answer: Some(cost), route, ..Solution::default() });
                }
                let portals = self.portals.as_ref().map_or(0, |portals| bits & portals[tile]);
                for code in tiling.cells(tile, portals).map(|(_, place)| facts.cells[place]) {
                    if !std::mem::replace(&mut is_taken[usize::from(code)], true) {
                        mark_reached("file: portal");
                        board.tiles_of(code).into_iter().for_each(|it| walker.add(it.0, it.1));
                    }
                }
            }
            cost += 1;
        }
        let mut pairs = iter::zip(&*goals, &walker.tiles);
        let answer = match find {
            Find::Farthest => {
                pairs.all(|(goals, it)| goals & it.note.get() == 0).then_some(farthest)
            }
            Find::Count => {
                let reached = pairs.map(|(goals, it)| goals & !it.note.get());
                Some(board.count(&rules.goal, reached.collect())?)
            }
            _ => None,
        };
        Ok(Solution { answer, distances, ..Solution::default() })
    }
}

#[inline(never)]
fn spread(fire: &mut Wave) {
    fire.advance(|_, bits, burning| {
        burning.update(|it| it | bits);
        bits
    });
}

/// Two bits for each cell of a tile: 0 if it was not reached, and else 1 more than its cost modulo 3.
/// The costs of neighbours differ by at most 1, so that tells which of them came first.
type Label = [u64; 2];

/// The label of a tile whose cells all have this `cost`.
#[inline(always)]
fn label_of(cost: i64) -> Label {
    [[!0, 0], [0, !0], [!0, !0]][cost as usize % 3]
}

/// The places of a route to `goal`, which was reached at this `cost`.
fn retrace(tiling: &Tiling, labels: &[Label], goal: usize, cost: i64) -> Vec<usize> {
    mark_reached("file: retraced");
    let cols = tiling.sides[COL];
    // The rows and columns count from the ring, so that a step never goes below 0.
    let (mut at, mut route) =
        ([0, goal / cols + SIDE, goal % cols + SIDE], vec![goal; cost as usize + 1]);
    for cost in (0..cost).rev() {
        let wanted = label_of(cost);
        let came_first = |row: usize, col: usize| {
            let [low, high] = labels[row / SIDE * tiling.stride + col / SIDE];
            (!(low ^ wanted[0]) & !(high ^ wanted[1])) >> (row % SIDE * SIDE + col % SIDE) & 1
        };
        let [_, row, col] = at;
        let ways = came_first(row - 1, col)
            | came_first(row, col - 1) << 1
            | came_first(row + 1, col) << 2;
        let [down, right] =
            [[-1, 0], [0, -1], [1, 0], [0, 1]][(ways | 8).trailing_zeros() as usize];
        at = [0, row.wrapping_add_signed(down), col.wrapping_add_signed(right)];
        route[cost as usize] = (at[ROW] - SIDE) * cols + at[COL] - SIDE;
    }
    route
}
