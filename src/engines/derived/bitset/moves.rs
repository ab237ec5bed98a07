//! Every move from the states of one tile.

use std::iter;
use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use super::allowance::Allowance;
use super::board::Board;
use super::compiler::{Compiler, Reads};
use super::frontier::Spot;
use super::geometry::NOWHERE;
use super::program::{Action, Effect, Program, Reach, Run};
use super::tiling::{FIRST_COL, FIRST_ROW, SIDE, Tiling};
use crate::engines::variants::mark_reached;
use crate::model::expression::Bindings;
use crate::model::{COL, Failure, ROW};
use crate::rules::By;

/// Takes the ends of moves: the search to go on from them, and a route to find where it came from.
pub(super) trait Sink {
    /// Moves with this effect end on these cells, which may be none.
    fn land(&mut self, effect: Effect, tile: usize, bits: u64) -> Result<(), Failure>;

    /// A move with this effect ends on every twin of the cell in `place`.
    fn land_on_twins(
        &mut self,
        effect: Effect,
        place: usize,
        board: &Board<'_>,
    ) -> Result<(), Failure>;

    /// False if moves with this effect need not be made.
    fn wants(&self, _effect: Effect) -> bool {
        true
    }

    /// The states of a tile that make their own moves at no more than the present cost.
    fn relays(&self, _plane: u32, _tile: usize) -> u64 {
        0
    }
}

/// Gives `sink` the moves from the `bits` of `spot` that these `actions` of its plane make.
#[inline(always)]
pub(super) fn make(
    compiler: &Compiler<'_>,
    actions: &[Action],
    spot: Spot,
    bits: u64,
    sink: &mut impl Sink,
) -> Result<(), Failure> {
    let (tiling, tile) = (&compiler.board.tiling, spot.tile as usize);
    for action @ Action { from, reach, to, effect } in actions {
        let bits = from.as_ref().map_or(bits, |from| bits & from[tile]);
        if bits == 0 || !sink.wants(*effect) {
            continue;
        }
        match reach {
            Reach::Cross(cross) => tiling.spread(
                cross,
                tile,
                bits,
                to,
                #[inline(always)]
                |tile, bits| sink.land(*effect, tile, bits),
            )?,
            Reach::Stencil(stencil) => {
                for part in &stencil.parts {
                    let moved = part.moved(bits);
                    if moved != 0
                        && let Some(target) = part.target(tiling, tile)
                    {
                        sink.land(*effect, target, moved & to[target])?;
                    }
                }
            }
            _ => make_long(compiler, action, spot, bits, sink)?,
        }
    }
    Ok(())
}

/// The same for all the moves of the plane's `program`.
#[inline(always)]
pub(super) fn make_all(
    compiler: &mut Compiler<'_>,
    program: &Program,
    spot: Spot,
    bits: u64,
    sink: &mut impl Sink,
) -> Result<(), Failure> {
    make(compiler, &program.actions, spot, bits, sink)?;
    interpret_all(compiler, program, spot, bits, sink)
}

/// The same for the moves of the plane's `program` that have no actions.
#[inline(always)]
pub(super) fn interpret_all(
    compiler: &mut Compiler<'_>,
    program: &Program,
    spot: Spot,
    bits: u64,
    sink: &mut impl Sink,
) -> Result<(), Failure> {
    for &by in &program.interpreted {
        interpret(compiler, by, spot, bits, sink)?;
    }
    Ok(())
}

/// The rarer kinds of action, kept apart so that the usual ones compile to a tight loop.
#[inline(never)]
fn make_long(
    compiler: &Compiler<'_>,
    action: &Action,
    spot: Spot,
    bits: u64,
    sink: &mut impl Sink,
) -> Result<(), Failure> {
    let (board, tile, Action { to, effect, .. }) = (&compiler.board, spot.tile as usize, action);
    match &action.reach {
        Reach::Square(square) => {
            mark_reached("file: square");
            square.spread(&board.tiling, tile, bits, |tile, bits| {
                sink.land(*effect, tile, bits & to[tile])
            })
        }
        Reach::Run(run) => {
            mark_reached("file: run");
            follow(run, &board.tiling, compiler.allowance, tile, bits, |tile, bits, may_end| {
                if may_end {
                    sink.land(*effect, tile, bits & to[tile])?;
                }
                Ok(if run.is_relayed { sink.relays(spot.plane, tile) } else { 0 })
            })
        }
        Reach::Twin => alike(&board.tiling, board.facts.cells, Reads::SYMBOL, tile, bits)
            .try_for_each(|(group, _)| to_twins(board, *effect, tile, group, sink)),
        Reach::Cross(_) | Reach::Stencil(_) => unreachable!("`make` takes the short moves"),
    }
}

/// Sends cells that share a symbol to their twins. Any two of them reach all that the rest would.
fn to_twins(
    board: &Board<'_>,
    effect: Effect,
    tile: usize,
    group: u64,
    sink: &mut impl Sink,
) -> Result<(), Failure> {
    board
        .tiling
        .cells(tile, group)
        .take(2)
        .try_for_each(|(_, place)| sink.land_on_twins(effect, place, board))
}

/// Follows `run` from the `bits` of `tile`. `pass` gets the cells that it comes to, and whether it may
/// end there. It returns the cells past which the run need not go.
fn follow(
    run: &Run,
    tiling: &Tiling,
    allowance: &Allowance,
    tile: usize,
    bits: u64,
    mut pass: impl FnMut(usize, u64, bool) -> Result<u64, Failure>,
) -> Result<(), Failure> {
    let [least, most] = run.length;
    if least > most {
        return Ok(());
    }
    pass(tile, bits, least == 0)?;
    let mut rays: SmallVec<[_; 8]> = smallvec![(tile, bits, 0)];
    while let Some((tile, bits, steps)) = rays.pop() {
        allowance.spend(1)?;
        for part in run.step.parts.iter().filter(|_| steps < most) {
            let Some(target) = part.target(tiling, tile) else { continue };
            let moved = part.moved(bits) & run.onto[target];
            if moved != 0 {
                let going_on = moved & !pass(target, moved, steps + 1 >= least)?;
                if going_on != 0 && steps + 1 < most {
                    rays.push((target, going_on, steps + 1));
                }
            }
        }
    }
    Ok(())
}

/// Makes move `by` without a compiled action. Its expressions are worked out once for each group of
/// cells that they cannot tell apart, and only where the way is clear.
#[inline(never)]
fn interpret(
    compiler: &mut Compiler<'_>,
    by: usize,
    spot: Spot,
    bits: u64,
    sink: &mut impl Sink,
) -> Result<(), Failure> {
    mark_reached("file: interpreted");
    let Compiler { rules, facts, allowance, .. } = *compiler;
    let (one, tiling, tile) = (&rules.moves[by], compiler.board.tiling, spot.tile as usize);
    let (memory, mut reads) = (compiler.memories[spot.plane as usize].clone(), compiler.reads[by]);
    reads.here |= matches!(one.by, By::Twin);
    let onto = compiler.geometries[by].onto(&one.onto, &compiler.board)?;
    for (group, place) in alike(&tiling, facts.cells, reads, tile, bits) {
        let bound = Bindings { place, memory: &memory, ..Bindings::default() };
        if matches!(one.by, By::Twin) {
            allowance.spend(1)?;
            if facts.occurrences(facts.value(place)).count > 1
                && let Some(effect) = compiler.effect(spot.plane, by, bound, NOWHERE, place)?
            {
                to_twins(&compiler.board, effect, tile, group, sink)?;
            }
            continue;
        }
        let length = compiler.length(by, &bound)?;
        for index in 0..compiler.geometries[by].len() {
            let offset = compiler.geometries[by].offset(index, allowance, facts, &one.by)?;
            let step = compiler.geometries[by].step(index, &tiling);
            let run = Run::new(offset, step, length, Rc::clone(&onto), false);
            follow(&run, &tiling, allowance, tile, group, |tile, bits, may_end| {
                let by_there = if reads.there {
                    Reads::value(facts.shape)
                } else {
                    Reads { here: false, ..Reads::SYMBOL }
                };
                for (ends, end) in
                    alike(&tiling, facts.cells, by_there, tile, if may_end { bits } else { 0 })
                {
                    if let Some(effect) = compiler.effect(spot.plane, by, bound, offset, end)? {
                        sink.land(effect, tile, ends)?;
                    }
                }
                Ok(0)
            })?;
        }
    }
    Ok(())
}

/// Splits the `bits` of a tile into groups that agree in the symbol, the row and the column, as far as
/// those are read. Each comes with its first place.
fn alike<'a>(
    tiling: &'a Tiling,
    cells: &'a [u8],
    reads: Reads,
    tile: usize,
    mut bits: u64,
) -> impl Iterator<Item = (u64, usize)> + 'a {
    iter::from_fn(move || {
        let first = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        let row = if reads.axes[ROW] { FIRST_ROW << (first / SIDE * SIDE) } else { !0 };
        let col = if reads.axes[COL] { FIRST_COL << (first % SIDE) } else { !0 };
        let (mut group, place) = (bits & row & col, tiling.first_place(tile, bits));
        if reads.here {
            let same = tiling.cells(tile, group).filter(|&(_, other)| cells[other] == cells[place]);
            group = same.map(|(bit, _)| bit).sum();
        }
        bits &= !group;
        Some((group, place))
    })
}
