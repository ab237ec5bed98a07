//! The search of a maze by a walker with a memory, a state at a time.
//!
//! In a maze a word holds one state, and the [search](super::search) pays for a whole word's bookkeeping each time. The
//! plain algorithm does better there, if every move is a four-way step that costs 0 or 1:
//!
//! ```text
//! for each cost:
//!     while a state waits at this cost, and is not settled:
//!         settle it, and let the end of each of its steps wait at this cost or the next
//! ```
//!
//! 1. **The compiled masks serve as they are.** A cell is the number of its bit in a plane of tiles, and a table has what a
//!    step adds to that.
//! 2. **No branch on a step.** Its end is written to the queue, whose length grows only if the step is possible and new.

use super::compiler::Compiler;
use super::program::{Action, Reach};
use super::tiling::{SIDE, occupied};
use crate::engines::derived::Solution;
use crate::engines::search::junction_percent;
use crate::engines::simd::ones;
use crate::engines::variants::mark_reached;
use crate::model::{Facts, Failure, LAYER};

/// All planes are compiled and kept from the start, so they must be few.
const MOST_PLANES: u64 = 16;

/// A grid with fewer junctions among a hundred open cells is a maze.
const MAZE: usize = 25;

/// On so few cells, words gain nothing either.
const FEW_CELLS: usize = 32;

#[derive(Clone, Copy, Default)]
struct State {
    plane: u32,
    cell: u32,
}

struct Step<'a> {
    /// Up, left, right or down.
    way: usize,
    /// The plane in which it ends, and the cells where it may.
    plane: u32,
    to: &'a [u64],
}

/// The states that wait at one cost. Only the first `len` count, and the rest is room.
#[derive(Default)]
struct Queue {
    states: Vec<State>,
    len: usize,
}

pub(super) fn suits(facts: &Facts<'_>) -> bool {
    facts.cells.len() <= FEW_CELLS
        || junction_percent(facts.header.size(), facts.cells, facts.shape.wall) < MAZE
}

/// The nearest goal, or `None` if the rules have other moves.
pub(super) fn run(
    compiler: &mut Compiler<'_>,
    starts: &[u64],
) -> Result<Option<Solution>, Failure> {
    let Compiler { rules, allowance, .. } = *compiler;
    let tiling = compiler.board.tiling;
    if rules.hazard.is_some() || tiling.sides[LAYER] > 1 || compiler.bounds.memories() > MOST_PLANES
    {
        return Ok(None);
    }
    let mut is_a_step = |it: &Action| {
        matches!(it.reach, Reach::Cross(_)) && it.from.is_none() && it.effect.price <= 1
    };
    let Some(programs) = compiler.all_programs(&mut is_a_step)? else { return Ok(None) };
    mark_reached("file: crawl");
    // The steps of each plane, by their price.
    let mut steps = Vec::from_iter(programs.iter().map(|_| [Vec::new(), Vec::new()]));
    for (program, steps) in programs.iter().zip(&mut steps) {
        for Action { reach, to, effect, .. } in &program.actions {
            let Reach::Cross(cross) = reach else { unreachable!("all are steps") };
            steps[effect.price as usize].extend(cross.ways().map(|way| Step {
                way,
                plane: effect.plane,
                to,
            }));
        }
    }
    let (tiles, deltas) = (tiling.len(), deltas(tiling.stride));
    allowance.hold::<u64>(programs.len() * tiles)?;
    let mut unsettled = vec![u64::MAX; programs.len() * tiles];

    allowance.hold::<State>(starts.iter().map(|it| it.count_ones() as usize).sum())?;
    let cells = occupied(starts)
        .flat_map(|(tile, bits)| ones(bits).map(move |bit| (64 * tile + bit) as u32));
    let states = Vec::from_iter(cells.map(|cell| State { plane: 0, cell }));
    let (mut now, mut next, mut cost) = (Queue { len: states.len(), states }, Queue::default(), 0);
    while now.len > 0 && cost <= compiler.bounds.most {
        let mut taken = 0;
        while taken < now.len {
            let State { plane, cell } = now.states[taken];
            let (tile, bit) = (cell as usize / 64, 1 << (cell % 64));
            let word = &mut unsettled[plane as usize * tiles + tile];
            taken += 1;
            if *word & bit == 0 {
                continue;
            }
            *word ^= bit;
            if programs[plane as usize].goals[tile] & bit != 0
                && compiler.goal_among(plane, tile, bit)?.is_some()
            {
                return Ok(Some(Solution { answer: Some(cost), ..Solution::default() }));
            }
            let deltas = &deltas[cell as usize % 64];
            for (steps, queue) in steps[plane as usize].iter().zip([&mut now, &mut next]) {
                if queue.states.len() < queue.len + steps.len() {
                    allowance.hold::<State>(queue.len + steps.len())?;
                    queue.states.resize(2 * (queue.len + steps.len()), State::default());
                }
                let (states, mut len) = (&mut queue.states[..], queue.len);
                for &Step { way, plane, to } in steps {
                    let cell = cell.wrapping_add_signed(deltas[way % 4]);
                    let tile = cell as usize / 64;
                    states[len] = State { plane, cell };
                    len += ((to[tile] & unsettled[plane as usize * tiles + tile]) >> (cell % 64)
                        & 1) as usize;
                }
                queue.len = len;
            }
        }
        allowance.spend(std::mem::take(&mut now.len))?;
        (now, next, cost) = (next, now, cost + 1);
    }
    Ok(Some(Solution::default()))
}

/// For each bit of a tile, what a step up, left, right and down adds to a cell's number.
fn deltas(stride: usize) -> [[i32; 4]; 64] {
    let cell = |row: usize, col: usize| {
        (64 * (row / SIDE * stride + col / SIDE) + row % SIDE * SIDE + col % SIDE) as i32
    };
    std::array::from_fn(|bit| {
        let (row, col) = (SIDE + bit / SIDE, SIDE + bit % SIDE);
        [cell(row - 1, col), cell(row, col - 1), cell(row, col + 1), cell(row + 1, col)]
            .map(|it| it - cell(row, col))
    })
}
