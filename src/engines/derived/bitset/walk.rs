//! The search of the commonest rules: four-way steps that cost 1, and perhaps moves to twins that do
//! too. The walker is then one [`Wave`], and the hazard another.

use std::iter;
use std::rc::Rc;

use super::board::Mask;
use super::compiler::Compiler;
use super::program::{Action, Program, Reach};
use super::straight;
use super::tiling::{SIDE, Tiling, occupied};
use super::wave::Wave;
use crate::engines::cross::Cross;
use crate::engines::derived::Solution;
use crate::engines::unrolled::Unrolled;
use crate::engines::variants::mark_reached;
use crate::model::{COL, Failure, LAYER};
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

        let (mut farthest, mut is_taken) = (0, [false; 256]);
        let mut race = Race { walker, fire, labels, cost: 0, hits: Vec::new(), last_hit: 0 };
        let run = match (race.fire.is_some(), self.gives_route) {
            (false, false) => Race::run::<false, false>,
            (false, true) => Race::run::<false, true>,
            (true, false) => Race::run::<true, false>,
            (true, true) => Race::run::<true, true>,
        };
        while race.cost <= compiler.bounds.most && !race.walker.is_over() {
            run(&mut race, compiler.bounds.most, looks_closer);
            let Race { walker, labels, hits, last_hit: cost, .. } = &mut race;
            let cost = *cost;
            farthest = if looks_closer { farthest } else { cost };
            while let Some((tile, bits)) = hits.pop() {
                if let Some(distances) = &mut distances {
                    tiling.cells(tile, bits).for_each(|(_, place)| distances[place] = Some(cost));
                } else if find != Find::Nearest {
                    farthest = if bits & goals[tile] == 0 { farthest } else { cost };
                } else if let Some((_, place)) = compiler.goal_among(0, tile, bits & goals[tile])? {
                    let route = self.gives_route.then(|| retrace(tiling, labels, place, cost));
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
        }
        let mut pairs = iter::zip(&*goals, &race.walker.tiles);
        let answer = match find {
            Find::Farthest => pairs.all(|(goals, it)| goals & it.note == 0).then_some(farthest),
            Find::Count => {
                let reached = pairs.map(|(goals, it)| goals & !it.note);
                Some(board.count(&rules.goal, reached.collect())?)
            }
            _ => None,
        };
        Ok(Solution { answer, distances, ..Solution::default() })
    }
}

/// The waves of a walk, as far as they have come.
struct Race {
    /// Its notes are the goals that are still to be reached, and the portals.
    walker: Wave,
    /// Its notes are the cells that burn.
    fire: Option<Wave>,
    labels: Vec<Label>,
    /// The cost of the walker's present level.
    cost: i64,
    /// The noted cells that were reached last, if they are kept, and their cost.
    hits: Vec<(usize, u64)>,
    last_hit: i64,
}

impl Race {
    /// Goes on until the walker's wave ends, or past the cost `most`. If it `keeps_hits`, it also stops after a level that has some.
    ///
    /// This is where a walk spends its time, so it is compiled apart for each kind, with nothing that the kind does not need.
    #[inline(never)]
    fn run<const HAS_FIRE: bool, const HAS_LABELS: bool>(&mut self, most: i64, keeps_hits: bool) {
        let Self { walker, fire, labels, cost, hits, last_hit } = self;
        while *cost <= most && !walker.is_over() && hits.is_empty() {
            let mut burning = &[][..];
            if let Some(fire) = fire.as_mut().filter(|_| HAS_FIRE) {
                fire.advance(|_, bits, burning| {
                    *burning |= bits;
                    bits
                });
                burning = &fire.tiles[..];
            }
            // A start may be in the hazard.
            let (label, spared) = (label_of(*cost), if *cost == 0 { !0 } else { 0 });
            walker.advance(|tile, bits, note| {
                let bits = if HAS_FIRE { bits & (spared | !burning[tile].note) } else { bits };
                if HAS_LABELS {
                    labels[tile] = [0, 1].unrolled(|half| labels[tile][half] | bits & label[half]);
                }
                if bits & *note != 0 {
                    if keeps_hits {
                        hits.push((tile, bits & *note));
                    }
                    (*note, *last_hit) = (*note & !bits, *cost);
                }
                bits
            });
            *cost += 1;
        }
    }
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
    let (stride, mut route) = (tiling.stride, vec![goal; cost as usize + 1]);
    let (mut tile, mut bit) = tiling.locate(goal);
    // The place of a tile's first cell, which takes divisions, and so is worked out only on entering the tile.
    let mut corner = tiling.first_place(tile, 1);
    for cost in (0..cost).rev() {
        let wanted = label_of(cost);
        let earlier = |tile: usize, bits: u64| {
            bits & !(labels[tile][0] ^ wanted[0]) & !(labels[tile][1] ^ wanted[1])
        };
        let mut bits = earlier(tile, Cross::ALL.within(bit));
        if bits == 0 {
            let beyond = Cross::ALL.beyond(tile, stride, bit).into_iter();
            (tile, bits) = beyond
                .map(|(tile, bits)| (tile, earlier(tile, bits)))
                .find(|it| it.1 != 0)
                .expect("a wave came from somewhere");
            corner = tiling.first_place(tile, 1);
        }
        bit = bits & bits.wrapping_neg();
        let index = bit.trailing_zeros() as usize;
        route[cost as usize] = corner + index / SIDE * tiling.sides[COL] + index % SIDE;
    }
    route
}
